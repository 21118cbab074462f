"""A run's rate, and the ends of the two runs side by side."""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from fitreel.core.dataset import Floats
from fitreel.core.run import Run
from fitreel.core.studies.batches import LAST_SHARE, Batches, Trial
from fitreel.scenes.base import LessonScene
from fitreel.scenes.props.batches.floor_map import FloorMap
from fitreel.scenes.world.tags import Tag
from fitreel.stage.frame.geometry import pairs, rounded
from fitreel.stage.frame.layout import GAP, RIGHT, Region
from fitreel.stage.frame.look import em, theme
from fitreel.stage.live import Dial
from fitreel.stage.marks import Discs, Fill, Mark, Stroke
from fitreel.stage.numbers import Digits, any_float, count, number, percent
from fitreel.stage.part import Depth, Part, Sketch
from fitreel.stage.text import width_of

_MOST_AS_A_SHARE = 10  # times the lowest cost; beyond that, a percentage says little


def rate_at(run: Run, step: float | Floats) -> Floats:
    """Of the step that is under way, or has just been taken."""
    assert run.rates is not None
    rates = np.append(run.learning_rate or 0.0, run.rates)
    return rates[np.minimum(np.ceil(step), run.steps).astype(int)]


class RateCurve(Part):
    """The whole schedule in a small box, filled in up to the step."""

    layer = Depth.TEXT

    def __init__(self, room: Region, run: Run, step: Dial) -> None:
        super().__init__()
        shares = np.linspace(0, 1, 121)
        heights = rate_at(run, shares * run.steps) / rate_at(run, 0)
        self.room, self.steps, self.step = room, run.steps, step
        self.curve = room.at(0, 0) + pairs(shares, heights) * (room.width, room.height)

    def compose(self) -> Iterable[Mark]:
        colors, foot = theme(), self.room.at(0, 0)
        past = self.curve[: round(min(self.step() / self.steps, 1) * (len(self.curve) - 1)) + 1]
        yield Stroke(self.room.corners[:2], colors.quiet, 2, opacity=0.6)
        yield Stroke(self.curve, colors.quiet, 2, opacity=0.6)
        yield Fill(np.vstack([foot, past, (past[-1, 0], foot[1])]), colors.model, opacity=0.22)
        yield Stroke(past, colors.model, 4)
        yield Discs(past[-1], colors.model, 6)


def rate_card(scene: LessonScene, area: Region, run: Run, step: Dial) -> list[Part]:
    """The rate over its schedule, in a map's lower left corner."""
    first, name, least = float(rate_at(run, 0)), scene.label("learning_rate"), scene.label("nearly_none")

    def text() -> str:
        rate = float(rate_at(run, step()))
        shown = rate if rate == first else round(rate, Digits.of(first, 2).places)
        return number(shown) if shown else least

    width = max(
        width_of(name, "body"), *(width_of(each, "title", bold=True) for each in (least, number(first)))
    )
    left, bottom = area.inset(1.5 * GAP).at(0, 0).tolist()
    curve = Region(left, bottom, left + width, bottom + 2.2 * GAP)
    tag = Tag(text, curve.at(0, 1) + pairs(0, GAP), area, theme().model, (1, 1), "title", note=name, gap=0)
    plate = rounded(replace(curve, top=tag.box().top).inset(-0.8 * GAP), 12)
    return [Sketch(lambda: [Fill(plate, theme().background)], Depth.TEXT), RateCurve(curve, run, step), tag]


def _result(scene: LessonScene, batches: Batches, trial: Trial) -> str:
    """The two are put the same way, so that they can be compared."""
    lowest, trials = batches.problem.best_cost, (batches.constant, batches.falling)
    if trial.ending == "blows_up":
        return scene.label("blown")
    is_share = max(each.left for each in trials if each.ending != "blows_up") < _MOST_AS_A_SHARE * lowest
    cost = (
        scene.label("above", share=percent(trial.left / lowest))
        if is_share
        else any_float(lowest + trial.left)
    )
    return f"{scene.label('mean_cost')} {cost}"


def _stretch(scene: LessonScene, batches: Batches) -> str:
    """Says which part of the runs is dotted and scored: in epochs, if they are whole and enough."""
    epochs, size = batches.rows_read(batches.steps) / batches.problem.rows, count(batches.size)
    if LAST_SHARE * epochs < 1 or epochs % 1:
        return scene.label("last_steps", size=size, last=count(len(batches.falling.late)))
    return scene.label("last_epochs", size=size, last=number(LAST_SHARE * epochs))


def side_by_side(
    scene: LessonScene, batches: Batches, floor: FloorMap, step: Dial
) -> tuple[list[Part], list[Tag]]:
    """The parts of the two panels, and each one's result."""
    stage, colors = scene.layout.stage, theme()
    panels, foot = stage.cut_bottom(em("body"), gap=0.8 * GAP)
    stretch = Tag(_stretch(scene, batches), foot.center, foot, colors.quiet, size="body")
    parts: list[Part] = [] if batches.verdict == "neither" else [stretch]
    trials, results = {"constant": batches.constant, "falling": batches.falling}, list[Tag]()
    rooms = panels.rows(1, 1, gap=1.5 * GAP) if scene.layout.tallness > 0.6 else panels.columns(1, 1)
    for room, (name, trial) in zip(rooms, trials.items(), strict=True):
        head, rest = room.cut_top(em("value"), gap=0.6 * GAP)
        above, below = rest.cut_bottom(em("large"), gap=0.6 * GAP)
        close, run = floor.up_close(above), trial.run
        head, below = (replace(each, left=close.area.left) for each in (head, below))
        words, shape = head.columns(2.8, 1, gap=GAP)
        title = Tag(scene.label(name), words.at(0, 0.5), words, colors.model, RIGHT, "large", gap=0)
        left = title.box().right + 1.2 * GAP
        shape = replace(shape, left=left, right=left + shape.width).inset(GAP / 4)
        parts += [title, RateCurve(shape, run, step), close, *close.markers(run, step, is_bare=True)]
        parts.append(close.key(scene.label("best")) if results else close.names)  # both maps share both
        results.append(Tag(_result(scene, batches, trial), below.center, below, colors.error, size="large"))
    return parts, results
