"""What a run leaves on the scatter when it trains a curve: where the curve has been, and its equation."""

from collections.abc import Iterable

import numpy as np

from fitreel.core.studies.shared.fitting import Fitting
from fitreel.scenes.base import LessonScene
from fitreel.scenes.props.shared.coefficients import coefficient_texts
from fitreel.scenes.world.equation import Equation, Term
from fitreel.scenes.world.scatter import Scatter, on_top
from fitreel.scenes.world.tags import Tag
from fitreel.stage.frame.layout import GAP, PX, Region
from fitreel.stage.frame.look import em, theme
from fitreel.stage.labels import Label
from fitreel.stage.live import Dial, phase
from fitreel.stage.marks import Mark, Stroke
from fitreel.stage.numbers import superscript
from fitreel.stage.part import Depth, Part
from fitreel.stage.playback import Playback
from fitreel.stage.text import Maths, width_of

SAMPLES = 160
_MOST_FOOTPRINTS = 6
_APART = 0.03  # of the plot's height; curves that are nearer would read as one


class Footprints(Part):
    """Faint copies of the curve at steps that it has left, which are far enough apart to be told apart.

    `names` are those of the start and of the first step. Each is a tag in `tags`, if that curve is kept.
    """

    def __init__(self, scatter: Scatter, fitting: Fitting, step: Dial, names: tuple[str, str]) -> None:
        super().__init__()
        self.scatter, self.step, self.z_index = scatter, step, Depth.AREA
        on_top(self)
        self.x = np.linspace(scatter.x.low, scatter.x.high, SAMPLES)
        run, heights = fitting.run, scatter.y
        steps = np.unique(np.geomspace(1, run.steps + 1, 120).round().astype(int)) - 1
        curves = fitting.predict(run.weights[steps], self.x)
        shares = heights.share(curves).clip(-0.1, 1.1)
        kept = [len(steps) - 1]
        for index in range(len(steps) - 1):
            least = _APART * (1 if steps[index] < _MOST_FOOTPRINTS else 2)
            if np.abs(shares[kept] - shares[index]).mean(axis=1).min() > least:
                kept.append(index)
        self.curves = {int(steps[index]): curves[index] for index in kept[1 : 1 + _MOST_FOOTPRINTS]}
        self.tags: list[Tag] = []
        for taken, name in enumerate(names):
            if taken in self.curves:
                self._name(taken, name, bool(shares[-1, -1] > shares[-1, 0]))

    def _name(self, taken: int, name: str, at_the_left: bool) -> None:
        scatter, sample = self.scatter, round(SAMPLES * (0.12 if at_the_left else 0.88))
        if 0.05 < scatter.y.share(height := self.curves[taken][sample]) < 0.97:
            tag = Tag(
                name,
                lambda: scatter.point(self.x[sample], height),
                scatter.above_the_ruler,
                theme().quiet,
                (0, 1),
                "small",
                gap=0.7 * GAP,
                clear_of=[*self.tags],
                seen=lambda: phase(self.step(), taken + 0.6, taken + 1),
            )
            self.tags.append(tag)

    def _left(self, taken: int) -> float:
        return phase(self.step(), taken + 0.1, taken + 0.6)

    def compose(self) -> Iterable[Mark]:
        area = self.scatter.area.inset(-PX)
        for taken, heights in self.curves.items():
            points = self.scatter.point(self.x, heights)
            yield Stroke(points, theme().model, 3, opacity=0.42 * self._left(taken), clip=area)


def equation_note(scene: LessonScene, fitting: Fitting) -> str:
    column, training = scene.dataset.x_column, fitting.training
    name = scene.label("date_axis", date=column.first_date.date()) if column.first_date else column.label
    note = scene.label("curve_x" if training.scale == "none" else "curve_x_rescaled", name=name)
    return f"{scene.label('curve_odds')}, {note}" if training.loss == "log" else note


def curve_equation(scene: LessonScene, fitting: Fitting, playback: Playback, room: Region) -> list[Part]:
    """Of the run's last curve, in the data's units, over its note. There is none if it is too long to be read."""
    colors, is_odds = theme(), fitting.training.loss == "log"
    texts = coefficient_texts(fitting, fitting.run.weights[-1], playback.digits.shown)
    terms = [Term("z" if is_odds else "ŷ", colors.model)]
    for power, text in reversed([*enumerate(texts)]):
        is_first, is_negative = len(terms) == 1, text.startswith("−")
        terms.append(Term(" = " if is_first else " − " if is_negative else " + "))
        terms.append(
            Term(text if is_first else text.removeprefix("−"), colors.slope if power else colors.intercept)
        )
        if power:
            terms.append(Term(" x" + (superscript(power) if power > 1 else "")))
    if width_of(Maths("".join(term.text for term in terms)), 1.15 * em("small")) > room.width:
        return []
    room, foot = room.cut_bottom(em("small"), gap=0)
    note = Label(equation_note(scene, fitting), foot.center, colors.quiet, "small", within=foot)
    return [Equation(terms, room, "title"), note]
