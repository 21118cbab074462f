"""A camera that circles a landscape and rises over it. It has no perspective, so heights compare truly."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from fitreel.core.dataset import Floats
from fitreel.stage.frame.layout import Region
from fitreel.stage.frame.look import em
from fitreel.stage.live import Derived, Dial, blend
from fitreel.stage.terrain.landscape import CIRCLE, Landscape
from fitreel.stage.text import width_of

_TILT = math.radians(34)
_SWING = (math.radians(9), math.radians(40))  # the same two edges of the floor face the viewer throughout
_CORNERS = np.array([0.07, 0.03])  # shares of an edge without ticks, since a corner belongs to two axes
_TALLNESS = 0.86  # of the rim, in half-widths of the floor


@dataclass(frozen=True)
class View:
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


class Orbit:
    """`swing` from 0 to 1 carries the camera round; `overhead` from 0 to 1 lifts it until it looks straight down."""

    def __init__(self, region: Region, landscape: Landscape) -> None:
        self.region, self.landscape = region, landscape
        self.swing, self.overhead = Dial(0), Dial(0)
        rim = landscape.weights(CIRCLE)
        outline = Region.bounding(rim[:, ::-1])
        self.depth = float(np.clip(outline.height / outline.width, 0.55, 0.8))
        self.window = landscape.window(rim, 1 / self.depth, pad=0.03)
        self.slope_axis, self.height_axis = landscape.axes(self.window)
        self.floor = Region.around((0, 0), 2, 2 * self.depth)
        self.tallness = _TALLNESS / landscape.rim_cost

        # Chosen once, for the shortest that each edge gets, so that ticks never jump.
        across, back = 0.66 * region.width, 0.3 * region.height
        self.slope_ticks = self.slope_axis.ticks(across, most=7, spare=lambda _: tuple(across * _CORNERS))
        self.height_ticks = self.height_axis.ticks(
            back, upright=True, most=4, spare=lambda _: tuple(back * _CORNERS)
        )
        self._aside = [self._framing(View(turn, _TILT)) for turn in _SWING]
        self._above = self._framing(View(0, math.pi / 2))
        self.view = Derived(self._view)

    def on_floor(self, weights: ArrayLike) -> Floats:
        """Floor coordinates: the slope from −1 to 1 across, and the height in depth."""
        spread = np.array([self.window.width, self.window.height / self.depth]) / 2
        return (np.asarray(weights)[..., ::-1] - self.window.center) / spread

    def place(self, weights: ArrayLike, lifted: ArrayLike = 1.0) -> Floats:
        """Where lines stand in the scene: on the bowl, or `lifted` part of the way up to it from the floor."""
        heights = self.landscape.problem.cost(weights) * self.tallness * np.asarray(lifted)
        return self.view().project(self.on_floor(weights), heights)

    def _framing(self, view: View) -> Floats:
        """The largest scale at which this view and its labels fit the region, and the centre that it needs."""
        line, region = em("small"), self.region
        height_tick, slope_tick = (
            max((width_of(label) for _, label in ticks), default=0)
            for ticks in (self.height_ticks, self.slope_ticks)
        )
        # A turned floor's edges slant inwards, and make some of the room that their labels need.
        left = max(height_tick + 2.4 * line - 3 * line * math.sin(view.turn), 3 * line)
        room = Region(
            region.left + left,
            region.bottom + 2.8 * line * (1 - math.sin(view.turn)),
            region.right - slope_tick / 2,
            region.top - line / 4,
        )
        rim = self.on_floor(self.landscape.weights(CIRCLE))
        named_post = view.project(self.floor.at(0, 1), _TALLNESS + 0.17)
        box = Region.bounding(
            np.vstack([view.project(self.floor.corners, 0.0), view.project(rim, _TALLNESS), named_post])
        )
        scale = min(room.width / box.width, room.height / box.height)
        return np.array([scale, *(room.center - scale * box.center)])

    def _view(self) -> View:
        up = self.overhead()
        scale, x, y = blend(blend(self._aside[0], self._aside[1], self.swing()), self._above, up).tolist()
        # Half way up, the floor is tall and the bowl still is too: step back to keep both in the frame.
        scale *= 1 - 0.14 * math.sin(math.pi * up)
        return View(blend(*_SWING, self.swing()) * (1 - up), blend(_TILT, math.pi / 2, up), scale, (x, y))
