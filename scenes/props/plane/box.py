"""Three axes in a box that can be seen from any side. In it, each coordinate runs from −1 to 1."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import astuple
from itertools import combinations, product
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from fitreel.core.dataset import Floats
from fitreel.stage.axis import Axis, Ticks, unlabelled
from fitreel.stage.frame.geometry import pairs, segments
from fitreel.stage.frame.layout import GAP, Region
from fitreel.stage.frame.look import em, theme
from fitreel.stage.frame.theme import mix
from fitreel.stage.live import Dial, phase
from fitreel.stage.marks import Fill, Mark, Stroke
from fitreel.stage.motion import Turn
from fitreel.stage.part import Depth, Part
from fitreel.stage.plot import Plot
from fitreel.stage.text import shortened, width_of, write

SQUARE = np.array([[-1.0, -1], [1, -1], [1, 1], [-1, 1]])
_CORNERS = np.array([(*corner, height) for height in (-1, 1) for corner in SQUARE])
_USUAL_TURN, _USUAL_DEEP, _LENS = math.radians(36), 0.34, 0.07
_TURNS = np.radians(np.arange(24, 57, 4))  # at each, both of the floor's axes have room for ticks
_DEEPS = (0.28, _USUAL_DEEP, 0.45, 0.56)
_OPENNESS = 0.45  # a plane that is seen more nearly face on no longer has a plain over and under
_FITTINGS = 3
_WIDEST, _TALLEST = 1.9, 1.25  # the box's width over its height, and its height over its width


class Sight(NamedTuple):
    """A way to see the box in which upright lines stay upright."""

    turn: float  # radians; at 0 the first input runs to the right, and the second away
    x: float  # where its middle stands
    y: float
    wide: float  # the lengths on screen of a unit across, a unit up, and a unit away
    tall: float
    deep: float = 0.0
    lens: float = 0.0  # how much smaller a unit away makes things

    def ground(self, points: Floats) -> tuple[Floats, Floats]:
        """How far they lie to the right, and how far away."""
        cos, sin = math.cos(self.turn), math.sin(self.turn)
        return points[..., 0] * cos + points[..., 1] * sin, points[..., 1] * cos - points[..., 0] * sin

    def nearness(self, points: Floats) -> Floats:
        return 1 / (1 + self.lens * self.ground(points)[1])

    def place(self, points: ArrayLike) -> Floats:
        points = np.asarray(points, dtype=float)
        (across, away), scale = self.ground(points), self.nearness(points)
        up = self.tall * points[..., 2] + self.deep * away
        return pairs(self.x + self.wide * across * scale, self.y + up * scale)

    def filling(self, area: Region) -> "Sight":
        """The same angle, at the size that fills this area without being stretched too far."""
        unit = Region.bounding(self.place(_CORNERS))
        tall = min(area.height, _TALLEST * area.width) / unit.height
        wide = min(area.width, _WIDEST * area.height) / unit.width
        x, y = (area.center - unit.center * (wide, tall)).tolist()
        return Sight(self.turn, x, y, wide, tall, self.deep * tall, self.lens)


def angle_on(tilts: Floats, near: Sight | None = None) -> Sight:
    """From where a plane with these two tilts shows best, at unit size.

    It is on the same side as the sight that it is `near`, so that the scales stay on their edges.
    """

    def awkwardness(choice: tuple[float, float]) -> float:
        turn, deep = choice
        openness = deep + tilts[1] * math.cos(turn) - tilts[0] * math.sin(turn)  # below 0, from underneath
        unusual = 0.4 * abs(abs(turn) - _USUAL_TURN) + 0.6 * abs(deep - _USUAL_DEEP) + 0.05 * (turn < 0)
        return float(abs(abs(openness) - _OPENNESS) + 0.3 * (openness < 0) + unusual)

    turns = np.copysign(_TURNS, near.turn) if near else np.append(_TURNS, -_TURNS)
    turn, deep = min(product(turns.tolist(), _DEEPS), key=awkwardness)
    return Sight(turn, 0, 0, 1, 1, deep, _LENS)


class Box(Part):
    """Its floor, its far walls and its scales. These can be read only in the sights that it has `framed`."""

    layer = Depth.AXES

    def __init__(self, room: Region, axes: tuple[Axis, Axis, Axis]) -> None:
        super().__init__()
        self.room, self.axes = room, axes
        self._dials = [Dial() for _ in Sight._fields]
        self.lettered = Dial(0)

    def inward(self, *values: ArrayLike) -> Floats:
        """Points of the box, for values of the first axes."""
        return np.stack([2 * axis.share(each) - 1 for axis, each in zip(self.axes, values, strict=False)], -1)

    def sight(self) -> Sight:
        return Sight(*(dial() for dial in self._dials))

    def turn_to(self, sight: Sight, **timing: Any) -> Turn:
        return Turn(zip(self._dials, sight, strict=True), **timing)

    def as_plot(self, plot: Plot, turn: float, middle: float, reach: float) -> Sight:
        """Level and from afar, so that it is this flat plot, on whose x it spans `reach` each way from `middle`."""
        heights = self.axes[2]
        (x, low), (right, high) = plot.point([middle, middle + reach], [heights.low, heights.high]).tolist()
        return Sight(turn, x, (low + high) / 2, right - x, (high - low) / 2)

    def framed(self, angles: Sequence[Sight], rooms: Sequence[Region]) -> list[Sight]:
        """Each of these as large as its room allows. They are on one side, and the box is lettered to suit them all."""
        self._bearing = self._edges(angles[0])
        sights = [angle.filling(room.inset(2 * GAP)) for angle, room in zip(angles, rooms, strict=True)]
        for _ in range(_FITTINGS):  # its words take room too, and how much depends on its size
            self._choose_ticks(sights)
            for place, (sight, room) in enumerate(zip(sights, rooms, strict=True)):
                bare = Region.bounding(sight.place(_CORNERS))
                boxes = [bare, *(mark.bounds for index in range(3) for mark in self._scale(sight, index, 1))]
                margins = np.subtract(
                    astuple(bare), astuple(Region.bounding([box.corners for box in boxes if box]))
                )
                sights[place] = angles[place].filling(Region(*(astuple(room) + margins).tolist()))
        for sight in sights:
            self._part_the_scales(sight)
        return sights

    def _edges(self, sight: Sight) -> Floats:
        """The ends of the edge that bears each axis: the floor's two near ones, and the upright one at the left."""
        side = math.copysign(1, sight.turn)
        return np.array(
            [
                [(-1, -1, -1), (1, -1, -1)],
                [(side, -1, -1), (side, 1, -1)],
                [(-1, -side, -1), (-1, -side, 1)],
            ]
        )

    def _choose_ticks(self, sights: Sequence[Sight]) -> None:
        spans = np.min([np.ptp(sight.place(self._bearing), axis=1) for sight in sights], axis=0)
        self._ticks: list[Ticks] = []
        for axis, (across, up) in zip(self.axes[:2], (0.9 * spans).tolist(), strict=False):
            self._ticks.append(max(axis.ticks(across), axis.ticks(up, upright=True), key=len))
        self._ticks.append(self.axes[2].ticks(spans[2, 1], upright=True))

    def _part_the_scales(self, sight: Sight) -> None:
        """Where the labels of two axes meet at a corner, the axis that has more gives one up."""
        for pair in combinations(range(3), 2):
            fewer, more = sorted(pair, key=lambda index: len(self._ticks[index]))
            theirs, own = (
                [mark.bounds for mark in self._scale(sight, index, 1)][1:-1] for index in (fewer, more)
            )
            self._ticks[more] = [
                tick
                for tick, box in zip(self._ticks[more], own, strict=True)
                if not any(box and other and box.inset(-GAP / 4).overlaps(other) for other in theirs)
            ]

    def faults(self) -> Iterable[tuple[str, str]]:
        for axis, ticks in zip(self.axes, self._ticks, strict=True):
            yield from unlabelled(axis, ticks)

    def _marked(self, index: int) -> Floats:
        return 2 * self.axes[index].share([value for value, _ in self._ticks[index]]) - 1

    def _face(self, sight: Sight, fixed: int, at: float, ruled: list[int], opacity: float) -> Iterable[Mark]:
        """The face on which one coordinate is `fixed`, with a line at each tick of the `ruled` axes."""
        colors, free = theme(), [index for index in range(3) if index != fixed]
        corners = sight.place(np.insert(SQUARE, fixed, at, axis=1))
        yield Fill(corners, colors.panel, opacity=opacity * (1 if fixed == 2 else 0.7))
        for index in ruled:
            lines = pairs(self._marked(index)[:, None], [-1, 1])[..., :: 1 if index == free[0] else -1]
            yield Stroke(sight.place(np.insert(lines, fixed, at, axis=-1)), colors.grid, 2, opacity=opacity)
        if fixed == 2:
            yield Stroke(corners, mix(colors.grid, colors.quiet, 0.2), 2, closed=True, opacity=opacity)
        else:  # the name of the heights may stand across a wall's top
            uprights = corners[[[0, 3], [1, 2]]]
            yield Stroke(uprights, colors.grid, 2, opacity=opacity)

    def compose(self) -> Iterable[Mark]:
        sight, lettered = self.sight(), self.lettered()
        yield from self._face(sight, 2, -1, [0, 1], 1)
        for fixed, facing in enumerate((-math.sin(sight.turn), math.cos(sight.turn))):
            yield from self._face(sight, fixed, math.copysign(1, facing), [2], phase(abs(facing), 0, 0.2))
        if lettered:
            yield Stroke(sight.place(self._bearing), theme().quiet, 2, opacity=lettered)
            for index in range(3):
                yield from self._scale(sight, index, lettered)

    def _scale(self, sight: Sight, index: int, opacity: float) -> Iterable[Mark]:
        """The tick marks, each one's label, and the axis's name."""
        axis, (start, end), colors, size = self.axes[index], self._bearing[index], theme(), em("small")
        feet = sight.place(start + np.outer((self._marked(index) + 1) / 2, end - start))
        first, last = sight.place([start, end])
        along = (last - first) / np.hypot(*(last - first))
        out = np.array([along[1], -along[0]])
        out *= np.sign(out @ (first - (sight.x, sight.y)))
        anchor, reach = tuple(0.5 - 0.5 * np.clip(2.2 * out, -1, 1)), 0.0
        yield Stroke(segments(feet, feet + out * GAP / 4), colors.quiet, 2, opacity=opacity)
        for (_, label), foot in zip(self._ticks[index], feet, strict=True):
            yield write(label, foot + out * GAP / 2, colors.quiet, anchor=anchor, opacity=opacity)
            reach = max(reach, abs(out[0]) * width_of(label) + abs(out[1]) * 0.75 * size)
        longest = 2 * sight.wide if index == 2 else 0.9 * float(np.hypot(*(last - first)))
        name = shortened(axis.label, longest - width_of(axis.shift, "body"), "body") + axis.shift
        style: dict[str, Any] = {"color": colors.text, "size": "body", "opacity": opacity}
        if index == 2:
            at = last + np.array([-reach - GAP / 2, 1.1 * GAP])
            yield write(name, at, anchor="bottom-left", within=self.room, halo=colors.background, **style)
        else:
            at = (first + last) / 2 + out * (reach + GAP / 2 + 0.8 * size)
            yield write(name, at, angle=math.atan(along[1] / along[0]), **style)
