"""Rows of yes and no: their plot, their stacks and their names."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import partial

import numpy as np
from numpy.typing import ArrayLike

from fitreel.core.dataset import Floats
from fitreel.core.studies.logistic import stacks
from fitreel.data.reading.cells import are_answers
from fitreel.scenes.base import LessonScene
from fitreel.scenes.world.chart import Chart
from fitreel.scenes.world.scatter import RULER_HEIGHT, Scatter, on_top
from fitreel.stage.axis import Axis, Ticks
from fitreel.stage.frame.geometry import pairs, rounded, segments
from fitreel.stage.frame.layout import GAP, PX, RIGHT, Region
from fitreel.stage.frame.look import em, theme
from fitreel.stage.frame.theme import Color, mix
from fitreel.stage.live import Dial, Live, blend, now
from fitreel.stage.marks import Discs, Fill, Letters, Mark, Rules, Stroke
from fitreel.stage.numbers import number
from fitreel.stage.part import Depth, Part
from fitreel.stage.text import LEADING, width_of, write

_BEYOND = 0.34  # of the way from 0 to 1: the room that a straight line is given past each
_INSET_BEYOND = np.array([0.24, 0.2])  # below, it holds a number
_LARGEST_DOT = 14.0
_SWARM = 0.34  # of the way from 0 to 1: the height of the rows that share an answer and a place
_SMALLEST_DOT = 5.0
_CROWD = 100  # more rows would bury the model


@dataclass(frozen=True)
class Chances(Axis):
    def _candidates(self) -> Iterator[Ticks]:
        yield [(value, number(value)) for value in (0, 0.5, 1)]


def answer_names(scene: LessonScene) -> tuple[str, str]:
    no, yes = scene.dataset.y_column.answers or (scene.label("no"), scene.label("yes"))
    if not any(map(str.isalpha, yes)):  # a bare number would be taken for a tick
        return scene.label("is_not", answer=yes), scene.label("is", answer=yes)
    return no or scene.label("other", yes=yes), yes


def is_named(scene: LessonScene) -> bool:
    """Whether its yes means something without the column's name, as "Gentoo" does and "true" does not."""
    answers = scene.dataset.y_column.answers
    return bool(answers and any(map(str.isalpha, answers[1])) and not are_answers(answers[1:]))


def filling(region: Region, across: int = 30, up: int = 8) -> Floats:
    """Points all over it."""
    x, y = np.linspace(region.left, region.right, across), np.linspace(region.bottom, region.top, up)
    return pairs(x[:, None], y).reshape(-1, 2)


def key_reach() -> float:
    """How far a key stands out from its answer's line."""
    return em("large") + 1.5 * GAP


class Unruled(Scatter):
    """A scatter that keeps no room for a ruler."""

    headroom = 0.0

    def _heights(self) -> Axis:
        return Chart._heights(self)

    def above_the_ruler(self) -> Region:
        return self.inside()


class AnswerPlot(Scatter):
    """Past 0 and 1 it has room for the keys, at `ruled` for a ruler, and at `loose` for a straight line.

    Until it is `scaled`, its heights are not named, since they may be those of stacks.
    """

    def __init__(self, scene: LessonScene, room: Region, x: Axis, note: str, is_ruled: bool = False) -> None:
        yes = answer_names(scene)[1]
        name = scene.label("chance_axis" if is_named(scene) else "column_axis", yes=yes)
        self.loose, self.scaled, self.ruled = Dial(0), Dial(1), Dial(is_ruled)
        super().__init__(room, x, Chances(0, 1, name), note, scene.layout.narrow)

    def _heights(self) -> Axis:
        beyond = key_reach() + GAP / 2 + np.array([RULER_HEIGHT * self.ruled(), 0])
        between = max(self.region.height - 3.5 * LEADING * em("small") - beyond.sum(), 2 * GAP)
        shares = np.maximum(beyond / between, 0.56 * _SWARM + (beyond - beyond[1]) / between)
        below, above = np.maximum(blend(_INSET_BEYOND, shares, self.detail()), _BEYOND * self.loose())
        return replace(self.home[1], low=-below, high=1 + above)

    def compose(self) -> Iterable[Mark]:
        for mark in super().compose():
            is_of_y = isinstance(mark, Letters) and mark.points.flat[1] > self.area.bottom
            yield replace(mark, opacity=mark.opacity * self.scaled()) if is_of_y else mark
        ends = (self.point(end, [0, 1]) for end in (self.x.low, self.x.high))
        yield Rules(segments(*ends), theme().quiet, opacity=0.4 * self.scaled())

    def stacked(self, x: Floats, y: Floats, least: float) -> tuple[Floats, float]:
        """Where each row stands in stacks from 0, and the largest radius that keeps them under 1.

        If the `least` does not, they close up.
        """
        for radius in np.linspace(max(least, _LARGEST_DOT), least, 8).tolist():
            wide = 2.15 * radius * PX
            columns, levels = stacks(x, y, wide / self.area.width * self.x.span)
            if (rise := wide / self.area.height * self.y.span) * levels.max() <= 1:
                break
        return np.array([columns, levels * min(rise, 1 / (levels.max() or 1))]), radius

    def swarmed(self, x: Floats, y: Floats, most: float) -> tuple[Floats, float]:
        """The same once each row is at its answer, where those that would hide one another spread evenly about it."""
        places = np.array([x, y], dtype=float)
        for radius in np.linspace(most, _SMALLEST_DOT, 6).tolist():
            wide, levels = 2 * radius * PX, np.zeros(len(x))
            for own in (y == 0, y == 1):
                places[0, own], levels[own] = stacks(x[own], y[own], wide / self.area.width * self.x.span)
            if (rise := wide / self.area.height * self.y.span) * levels.max() <= _SWARM:
                break
        _, column, sizes = np.unique(places, axis=1, return_inverse=True, return_counts=True)
        places[1] += (levels - (sizes[column] - 1) / 2) * min(rise, _SWARM / (levels.max() or 1))
        return places, radius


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

    def __init__(self, answer: int, name: str, plot: Scatter, at: Live[ArrayLike]) -> None:
        super().__init__()
        self.answer, self.text, self.plot, self.at = answer, name, plot, at
        self.room = min(width_of(name, "large", bold=True), 0.42 * plot.area.width)
        self.size = np.array([self.room + 2.7 * GAP, em("large") + GAP / 2])
        on_top(self)

    def box(self) -> Region:
        within = self.plot.area.inset(*(self.size / 2 + (GAP, 0)).tolist())
        return Region.around(within.nearest(np.asarray(now(self.at))), *self.size)

    def compose(self) -> Iterable[Mark]:
        left, ink, ground = self.box().at(0, 0.5) + 0.6 * GAP * RIGHT, ink_of(self.answer), theme().background
        at = left + 1.5 * GAP * RIGHT
        frame = rounded(self.box(), 14)
        yield Fill(frame, ground, opacity=0.85)
        yield Stroke(frame, ink, 2, closed=True, opacity=0.6)
        yield answer_marks(self.answer, left + GAP / 2 * RIGHT, 12)
        yield write(self.text, at, ink, "large", "left", bold=True, width=self.room + PX)


def keys_on(scene: LessonScene, plot: AnswerPlot, is_rising: bool) -> list[Key]:
    """Each just beyond its line, at the end where that answer is rarer."""

    def place(answer: int) -> Floats:
        end = plot.point(plot.x.low if answer == is_rising else plot.x.high, answer)
        return end + pairs(0, (2 * answer - 1) * (key_reach() - em("large") / 2 - GAP / 4))

    return [
        Key(answer, name, plot, partial(place, answer)) for answer, name in enumerate(answer_names(scene))
    ]
