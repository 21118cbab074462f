"""The film's question put to the scatter, and its answer."""

from collections.abc import Iterable

import numpy as np

from fitreel.core.dataset import Floats
from fitreel.scenes.base import LessonScene
from fitreel.scenes.world.scatter import on_top
from fitreel.scenes.world.tags import Tag
from fitreel.scenes.world.world import World
from fitreel.stage.frame.geometry import head_of
from fitreel.stage.frame.layout import DOWN, GAP, PX
from fitreel.stage.frame.look import em, theme
from fitreel.stage.live import Dial, Live, blend, now, phase
from fitreel.stage.marks import Discs, Mark, Stroke
from fitreel.stage.numbers import measure
from fitreel.stage.part import Depth, Part
from fitreel.stage.plot import Plot
from fitreel.stage.text import fitted_size, width_of, write

_DASHES = (9.0, 11.0)


def question_mark(at: Floats, radius: float, opacity: float = 1.0) -> list[Mark]:
    colors = theme()
    return [
        Discs(at, colors.background, radius, opacity=opacity),
        Discs(at, colors.model, radius, hollow=4, opacity=opacity),
        write("?", at, colors.model, em("title") * max(radius / 38, 0.6), bold=True, opacity=opacity),
    ]


class Query(Part):
    """A guide from x up to a question mark. `answered` turns that into a point, and `across` reads it off."""

    layer = Depth.MARKER

    def __init__(self, plot: Plot, x: Live[float], height: Live[float], answered: bool = False) -> None:
        super().__init__()
        self.plot, self.x, self.level, self.answered = plot, x, height, Dial(answered)
        self.across = Dial(0)
        on_top(self)

    def top(self) -> Floats:
        return self.plot.area.nearest(self.plot.point(now(self.x), now(self.level)))

    def compose(self) -> Iterable[Mark]:
        area, top, colors = self.plot.area, self.top(), theme()
        arrived, answered = phase(self.drawn(), 0.7, 1), self.answered()
        yield Stroke(
            head_of(np.array([(top[0], area.bottom), top]), self.drawn()),
            colors.text,
            3,
            _DASHES,
            opacity=0.8,
        )
        if across := self.across():
            yield Stroke(
                head_of(np.array([top, (area.left, top[1])]), across), colors.text, 3, _DASHES, opacity=0.8
            )
        yield Discs(top, colors.model, 32 * answered * arrived, opacity=0.2)
        yield Discs(top, colors.model, 16 * answered * arrived)
        if answered < 1:
            yield from question_mark(top, blend(38.0, 16.0, answered) * arrived, arrived * (1 - answered))


def x_pin(world: World, text: Live[str], x: Live[float]) -> Tag:
    """An x on the axis, over its ticks. Dim those while it shows."""
    scatter = world.scatter
    return Tag(
        text,
        lambda: scatter.point(now(x), scatter.y.low),
        world.stage,
        None,
        DOWN,
        "large",
        gap=0.7 * GAP,
        plate=True,
        seen=scatter.lettering,
    )


def answer_text(scene: LessonScene, value: float, unit: bool = True) -> str:
    """Three figures, or as many as tell it from the other rows' y."""
    return measure(value, scene.dataset.y_column, float(np.ptp(scene.y)) * 10, unit)


class Answer(Part):
    """The answer, large, over what it is of. Drawn in, it grows out of the query's point."""

    layer = Depth.TEXT

    def __init__(self, world: World, query: Query, value: float, taken: Floats) -> None:
        super().__init__()
        scene, area = world.scene, world.scatter.area
        self.query, self.text, self.of = (
            query,
            answer_text(scene, value, unit=False),
            world.scatter.y.label,
        )
        widest = float(np.clip(0.42 * area.width, 480 * PX, 760 * PX))
        size = min(2.15 * em("hero"), 0.2 * (area.width * area.height) ** 0.5)
        self.size = fitted_size(self.text, size, widest, bold=True)
        self.room = max(width_of(self.text, self.size, bold=True), min(width_of(self.of, "value"), widest))
        point = world.scatter.point(now(query.x), value)
        guides = np.vstack(
            [np.linspace(point, end, 14) for end in ((point[0], area.bottom), (area.left, point[1]))]
        )
        self.at = world.scatter.clearing(
            self.room,
            0.8 * self.size + 2 * em("value"),
            np.vstack([taken, *[guides] * 3]),
            point + np.array([0, 2]),
        )
        self.fixed_in_frame, self.z_index = True, 100

    def compose(self) -> Iterable[Mark]:
        colors, drawn = theme(), self.drawn()
        at, size = (
            blend(self.query.top(), self.at + np.array([0, 0.8 * em("value")]), drawn),
            blend(em("body"), self.size, drawn),
        )
        yield write(
            self.text, at, colors.model, size, bold=True, halo=colors.background, opacity=phase(drawn, 0, 0.6)
        )
        under = at - (0, 0.37 * size + 0.8 * em("value"))
        yield write(
            self.of,
            under,
            colors.text,
            "value",
            "top",
            width=self.room + GAP / 9,
            halo=colors.background,
            opacity=phase(drawn, 0.8, 1),
        )
