"""What stands beside the terrain: the cost as maths, and how each run was made."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from fitreel.core.run import Run
from fitreel.core.studies.landscape import Outing
from fitreel.core.typed import Typed
from fitreel.scenes.props.shared.written_cost import written_cost
from fitreel.stage.engine.lesson_scene import LessonScene
from fitreel.stage.formula import Formula
from fitreel.stage.frame.layout import DOWN, GAP, Layout, Region
from fitreel.stage.frame.look import Size, em, theme
from fitreel.stage.frame.theme import Color
from fitreel.stage.live import Dial
from fitreel.stage.marks import Mark
from fitreel.stage.numbers import count, number
from fitreel.stage.part import Depth, Part
from fitreel.stage.text import width_of, write

_COLUMN = 21 * GAP


@dataclass(frozen=True)
class Entry:
    name: str
    color: Color
    before: str  # its detail, until it has run
    after: str
    is_note: bool = False

    @property
    def size(self) -> Size:
        return "small" if self.is_note else "body"


def start_text(scene: LessonScene, outing: Outing) -> str:
    """As it was given."""
    across, up = (number(each, 12) for each in outing.runs[0].weights[0].tolist())
    return scene.label("point", across=across, up=up)


def dots_text(scene: LessonScene, outing: Outing) -> str:
    return scene.label("each_step" if outing.stride == 1 else "every", steps=count(outing.stride))


def rate_text(scene: LessonScene, run: Run[Typed], steady: str = "rate") -> str:
    is_steady = run.recipe is not None and run.recipe.schedule == "constant"
    return scene.label(steady if is_steady else "first_rate", rate=number(run.learning_rate or 0))


def entries_for(scene: LessonScene, outing: Outing, inks: Sequence[Color]) -> list[Entry]:
    """One for each runner. Runs from several starts share one."""
    is_tight, entries = outing.kind == "runners" or (outing.kind == "one" and scene.layout.narrow), []
    for run, ink in zip(outing.runs, inks, strict=False):
        rate = rate_text(scene, run, "short_rate" if is_tight else "rate")
        ran = scene.label("ran_once" if run.steps == 1 else "ran", rate=rate, steps=count(run.steps))
        entries.append(Entry(scene.method_name(run), ink, rate, ran))
    if outing.arrival:
        rates, steps = (rate_text(scene, run, "short_rate") for run in outing.runs), count(outing.arrival)
        results = zip(entries, ("arrives", "lags"), rates, strict=True)
        return [
            replace(entry, after=scene.label(key, rate=rate, steps=steps)) for entry, key, rate in results
        ]
    if outing.kind == "runners" or outing.is_a_duel:
        return entries
    if outing.kind == "one":
        start, dots = scene.label("from", point=start_text(scene, outing)), dots_text(scene, outing)
        return [*entries, Entry(start, theme().quiet, dots, dots, is_note=True)]
    rate = entries[0].before if len({each.before for each in entries}) == 1 else scene.label("own_rates")
    return [replace(entries[0], before=rate, after=rate)]


class Key(Part):
    """From the region's top, each name with its detail under it, or beside it. `met` and `done` count entries."""

    layer = Depth.TEXT

    def __init__(self, entries: Sequence[Entry], region: Region, beside: bool) -> None:
        super().__init__()
        self.entries, self.region, self.met, self.done = entries, region, Dial(1), Dial(0)
        names = max(width_of(entry.name, entry.size, bold=not entry.is_note) for entry in entries)
        self.offset = np.array(
            [min(names + GAP, region.width / 2), 0] if beside else [0, -1.25 * em("small")]
        )
        self.pitch = _pitch(beside)

    def compose(self) -> Iterable[Mark]:
        for index, entry in enumerate(self.entries):
            at = self.region.at(0, 1) + DOWN * (index * self.pitch + 0.75 * em("body"))
            line = partial(write, anchor="bottom-left", opacity=min(max(self.met() - index, 0), 1))
            width = self.offset[0] or self.region.width
            yield line(entry.name, at, entry.color, entry.size, bold=not entry.is_note, width=width)
            detail = entry.after if index < self.done() else entry.before
            yield line(detail, at + self.offset, theme().quiet, width=self.region.width - self.offset[0])


def _pitch(beside: bool) -> float:
    return 1.25 * em("body") if beside else 1.5 * em("body") + 1.25 * em("small")


def laid_out(layout: Layout, cost: Typed, entries: Sequence[Entry]) -> tuple[Formula, Key, Region]:
    """The formula and the key, in a column at the left or else at the top, and the room that they leave."""
    on_top = layout.frame.width < 1.25 * layout.frame.height
    stage, tall = layout.stage, len(entries) * _pitch(on_top)
    if on_top:
        formula = written_cost(cost.tree, stage.cut_top(0.17 * stage.height)[0])
        key, room = replace(stage, top=formula.region.bottom - GAP).cut_top(tall, 0)
        return formula, Key(entries, key, beside=True), room
    width = max(_COLUMN, *(width_of(entry.after) for entry in entries))
    column, room = stage.columns(width, max(stage.width - width, width), gap=0)
    formula = written_cost(
        cost.tree, column.inset(0, GAP / 2).cut_bottom(max(tall + GAP, 0.45 * column.height))[0]
    )
    return formula, Key(entries, replace(column, top=formula.region.bottom - 2 * GAP), beside=False), room
