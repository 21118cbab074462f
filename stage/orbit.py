"""A camera that circles a landscape and rises over it. It has no perspective, so heights compare truly."""

import math
from copy import copy
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from fitreel.core.dataset import Floats
from fitreel.core.errors import SceneError
from fitreel.stage.frame.layout import GAP, Region
from fitreel.stage.frame.look import em
from fitreel.stage.live import Derived, Dial, blend
from fitreel.stage.numbers import number
from fitreel.stage.terrain.landscape import Landscape
from fitreel.stage.text import width_of

_CORNERS = np.array([0.07, 0.03])  # shares of an edge without ticks, since a corner belongs to two axes
# The swing and the tilt in degrees, and the rim's height in half-widths of the floor.
HILLS_HEIGHT = 0.55
_FOR_A_BOWL, _FOR_HILLS = ((9, 40), 34, 0.86), ((14, 50), 44, HILLS_HEIGHT)


@dataclass(frozen=True)
class Angle:
    turn: float
    tilt: float
    scale: float = 1.0
    center: tuple[float, float] = (0.0, 0.0)

    @property
    def floor_to_scene(self) -> Floats:
        cos, sin, lean = math.cos(self.turn), math.sin(self.turn), math.sin(self.tilt)
        return self.scale * np.array([[cos, sin * lean], [-sin, cos * lean]])

    @property
    def upward(self) -> float:
        return self.scale * math.cos(self.tilt)

    def project(self, floor: Floats, height: ArrayLike) -> Floats:
        return self.center + floor @ self.floor_to_scene + np.multiply.outer(height, (0.0, self.upward))


def framing_of(room: Region, points: Floats) -> Floats:
    """The largest scale at which these points fit the room, and the centre that it needs."""
    box = Region.bounding(points)
    scale = min(room.width / box.width, room.height / box.height)
    return np.array([scale, *(room.center - scale * box.center)])


class Orbit:
    """`swing` from 0 to 1 carries the camera round, between the two angles given in degrees, however far apart.

    `overhead` from 0 to 1 lifts it from `tilt` until it looks straight down. Without `axes`, no room is kept
    for a `Floor` and its labels.
    """

    def __init__(
        self,
        region: Region,
        landscape: Landscape,
        swing: tuple[float, float] | None = None,
        tilt: float | None = None,
        axes: bool = True,
    ) -> None:
        self.region, self.landscape, self._has_axes = region, landscape, axes
        self.swing, self.overhead = Dial(0), Dial(0)
        usual_swing, usual_tilt, tallness = _FOR_A_BOWL if landscape.is_bowl else _FOR_HILLS
        self.tallness = tallness * landscape.tallness
        if not 5 <= (tilt := usual_tilt if tilt is None else tilt) <= 90:
            raise SceneError(f"An orbit's tilt is from 5 to 90 degrees, not {tilt:g}.")
        self.turns, self._tilt = np.radians(swing or usual_swing).tolist(), math.radians(tilt)
        extent = landscape.extent
        self.depth = float(np.clip(extent.height / extent.width, 0.55, 0.8 if landscape.is_bowl else 1))
        self.window = landscape.window(landscape.weights(landscape.outline), 1 / self.depth, pad=0.03)
        self.x_axis, self.y_axis = landscape.axes(self.window)
        self.floor = Region.around((0, 0), 2, 2 * self.depth)

        # Chosen once, for the shortest that each edge gets, so that ticks never jump.
        across, back = (
            min(0.66 * region.width, math.inf if landscape.is_bowl else 0.8 * region.height),
            0.3 * region.height,
        )
        self.x_ticks = self.x_axis.ticks(across, most=7, spare=lambda _: tuple(across * _CORNERS))
        self.y_ticks = self.y_axis.ticks(back, upright=True, most=5, spare=lambda _: tuple(back * _CORNERS))
        ends = (
            landscape.floor_cost,
            landscape.rim_cost,
        )  # on a log scale, the post's ticks are written in full
        self._post_room = bool(landscape.squeeze) * max(
            4.2 * em("small"), *(width_of(number(end, 2)) + GAP for end in ends)
        )
        # Over a long swing the picture keeps one size, that of its worst moment, and does not breathe.
        self.is_long = len({math.floor(turn / (math.pi / 2)) for turn in self.turns}) > 1
        framings = np.array(
            [
                self._framing(Angle(turn, self._tilt))
                for turn in np.linspace(self.turns[0], self.turns[1], 37 if self.is_long else 2)
            ]
        )
        self._aside = [framings[framings[:, 0].argmin()]] * 2 if self.is_long else list(framings)
        if self.is_long:
            self._aside[0][1] = framings[:, 1].mean()
        self._above = self._framing(Angle(0, math.pi / 2))
        self.view = Derived(self._view)

    def over(self, landscape: Landscape) -> Self:
        """The same camera, on the same dials, over other ground with the same floor and rim."""
        other = copy(self)
        other.landscape = landscape
        return other

    def end_swing_on(self, turn: float, weights: Floats, heights: Floats) -> None:
        """The swing will end at this turn, in radians, with these weights at these heights filling the region."""
        self.turns[1] = turn
        self._aside[1] = framing_of(
            self.region, Angle(turn, self._tilt).project(self.on_floor(weights), heights)
        )

    def on_floor(self, weights: ArrayLike) -> Floats:
        """Floor coordinates: from −1 to 1 across, and in depth."""
        spread = np.array([self.window.width, self.window.height / self.depth]) / 2
        return (self.landscape.flat(weights) - self.window.center) / spread

    def height(self, costs: ArrayLike) -> Floats:
        """In the floor's units."""
        return self.landscape.height(costs) * self.tallness

    def place(self, weights: ArrayLike, lifted: ArrayLike = 1.0) -> Floats:
        """Where weights stand in the scene: on the surface, or `lifted` part of the way up to it from the floor."""
        return self.view().project(
            self.on_floor(weights), self.height(self.landscape.cost(weights)) * np.asarray(lifted)
        )

    @property
    def post_length(self) -> float:
        """The least that the rim stands over the floor, all through the swing."""
        return self.tallness * math.cos(self._tilt) * min(float(scale) for scale, *_ in self._aside)

    def post_corner(self, turn: float) -> Floats:
        """The corner of the floor that is furthest to the left."""
        return self.floor.at(math.cos(turn) < 0, math.sin(turn) >= 0)

    def _framing(self, view: Angle) -> Floats:
        """Of this view and its labels."""
        line, region = em("small"), self.region
        y_tick, x_tick = (
            max((width_of(label) for _, label in ticks), default=0) for ticks in (self.y_ticks, self.x_ticks)
        )
        weights = self.landscape.weights(self.landscape.outline)
        room, held = region, [view.project(self.on_floor(weights), self.height(self.landscape.cost(weights)))]
        if self._has_axes:
            # A turned floor's edges slant inwards, and make some of the room that their labels need.
            slant = 0.0 if self.is_long else math.sin(view.turn % (math.pi / 2))
            left = max(y_tick + 2.4 * line - 3 * line * slant, 3 * line, self._post_room)
            room = Region(
                region.left + left,
                region.bottom + 2.8 * line * max(1 - 2 * slant, 0.2),
                region.right - x_tick / 2,
                region.top - line / 4,
            )
            held += [
                view.project(self.floor.corners, 0.0),
                view.project(self.post_corner(view.turn), self.tallness + 0.17),
            ]
        return framing_of(room, np.vstack(held))

    def _view(self) -> Angle:
        up, turn = self.overhead(), blend(self.turns[0], self.turns[1], self.swing())
        scale, x, y = blend(blend(self._aside[0], self._aside[1], self.swing()), self._above, up).tolist()
        # Half way up, the floor is tall and the bowl still is too: step back to keep both in the frame.
        scale *= 1 - 0.14 * math.sin(math.pi * up)
        return Angle(
            turn - up * math.remainder(turn, math.tau), blend(self._tilt, math.pi / 2, up), scale, (x, y)
        )
