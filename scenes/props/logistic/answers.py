"""Rows of yes and no: their plot, their stacks and their names."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

import numpy as np

from fitreel.core.dataset import Floats
from fitreel.core.studies.logistic import stacks
from fitreel.scenes.world.chart import Chart
from fitreel.scenes.world.scatter import Scatter, on_top
from fitreel.stage.axis import Axis, Ticks
from fitreel.stage.frame.geometry import rounded, segments
from fitreel.stage.frame.layout import GAP, PX, RIGHT, Region
from fitreel.stage.frame.look import em, theme
from fitreel.stage.frame.theme import Color, mix
from fitreel.stage.live import Live, now
from fitreel.stage.marks import Discs, Fill, Mark, Rules, Stroke
from fitreel.stage.numbers import number
from fitreel.stage.part import Depth, Part
from fitreel.stage.text import width_of, write

_BAND, _STACK = 0.44, 0.39  # of the way from 0 to 1: the room beyond each, and what a stack may take of it
_CROWD = 100  # more rows would bury the model


@dataclass(frozen=True)
class Chances(Axis):
    """It has no ticks beyond 0 and 1, where the stacks' heights are counts."""

    def _candidates(self) -> Iterator[Ticks]:
        yield [(value, number(value)) for value in (0, 0.5, 1)]


class Unruled(Scatter):
    """A scatter that keeps no room for a ruler."""

    headroom = 0.0

    def _heights(self) -> Axis:
        return Chart._heights(self)

    def above_the_ruler(self) -> Region:
        return self.inside()


class AnswerPlot(Unruled):
    def __init__(self, room: Region, x: Axis, name: str, note: str, apart: bool) -> None:
        super().__init__(room, x, Chances(-_BAND, 1 + _BAND, name), note, apart)

    def compose(self) -> Iterable[Mark]:
        yield from super().compose()
        ends = (self.point(end, [0, 1]) for end in (self.x.low, self.x.high))
        yield Rules(segments(*ends), theme().quiet, opacity=0.4)

    def stacked(self, x: Floats, y: Floats, radius: float) -> Floats:
        """Where each row stands to be seen, in stacks that grow outwards. Those that would be too tall close up."""
        wide, area = 2 * radius * PX, self.area
        columns, levels = stacks(x, y, wide / area.width * self.x.span)
        tall = wide / area.height * self.y.span
        foot = 0.8 * tall * levels.any()  # they stand on their line, so that the S hides none of them
        rise = min(1.08 * tall, max(_STACK - foot, 0) / (levels.max() or 1))
        return np.array([columns, y + (2 * y - 1) * (foot + levels * rise)])


def ink_of(answer: int) -> Color:
    return theme().data if answer else mix(theme().quiet, theme().text, 0.4)


def answer_marks(answer: int, points: Floats, radius: float) -> Discs:
    """A yes is a disc, and a no a ring."""
    if answer:
        return Discs(points, ink_of(1), radius, edge=theme().background)
    return Discs(points, ink_of(0), 0.82 * radius, hollow=0.36 * radius)


class Rows(Part):
    layer = Depth.DOTS

    def __init__(self, points: Callable[[], Floats], answers: Floats, radius: Live[float]) -> None:
        super().__init__()
        self.places, self.answers, self.radius = points, answers, radius
        if len(answers) > _CROWD:
            self.z_index = Depth.LINE - 0.5
        on_top(self)

    def compose(self) -> Iterable[Mark]:
        points = self.places()
        return [answer_marks(answer, points[self.answers == answer], now(self.radius)) for answer in (0, 1)]


class Key(Part):
    """An answer's mark and its name, in a frame, so that the mark is not taken for a row."""

    layer = Depth.TEXT

    def __init__(self, answer: int, name: str, plot: Scatter) -> None:
        super().__init__()
        self.answer, self.text, self.plot = answer, name, plot
        self.room = min(width_of(name, "large", bold=True), 0.42 * plot.area.width)
        self.size = np.array([self.room + 2.7 * GAP, em("large") + GAP / 2])
        self.at = plot.area.center
        on_top(self)

    def settle(self, places: Floats, taken: Floats) -> "Key":
        """At the first of these places that is as free as any."""
        places = self.plot.inside().inset(*(self.size / 2 + (GAP / 2, 0)).tolist()).nearest(places)
        covered = (np.abs(places[:, None] - taken) < self.size / 2 + 0.6 * GAP).all(axis=-1).sum(axis=1)
        self.at = places[covered.argmin()]
        return self

    def box(self) -> Region:
        return Region.around(self.at, *self.size)

    def compose(self) -> Iterable[Mark]:
        left, ink, ground = self.box().at(0, 0.5) + 0.6 * GAP * RIGHT, ink_of(self.answer), theme().background
        at = left + 1.5 * GAP * RIGHT
        frame = rounded(self.box(), 14)
        yield Fill(frame, ground, opacity=0.85)
        yield Stroke(frame, ink, 2, closed=True, opacity=0.6)
        yield answer_marks(self.answer, left + GAP / 2 * RIGHT, 12)
        yield write(self.text, at, ink, "large", "left", bold=True, width=self.room + PX)
