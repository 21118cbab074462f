"""A cost that the user typed, in x and y. Nothing is known of its minima."""

from functools import cached_property
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from fitreel.core.dataset import Floats, read_only
from fitreel.core.errors import OptionError
from fitreel.core.expression import parse
from fitreel.core.objective import Mask, Objective

NEAR = 1e-7  # of a point's distance from 0, or of 1
_STARTS = (
    (1.5, 2),
    (0.5, 0.25),
    (-1.5, 2),
    (1.5, -2),
    (-1.5, -2),
    (15, 20),
)  # the first with a slope is taken
_ANGLES = np.linspace(0, 2 * np.pi, 12, endpoint=False) + 0.1
_RING = np.column_stack([np.cos(_ANGLES), np.sin(_ANGLES)])

Hindrance = Literal["", "endless", "edge", "saddle", "level"]
_OBSTACLES = {
    "endless": "The cost falls without end from this start, so there is no minimum to reach.",
    "edge": "The run reached the edge of where the cost is defined.",
    "saddle": "The run rests on a saddle or a hilltop, which is level but no minimum. Start a little aside.",
    "level": "The cost is level all round the run's end, so there is no slope to follow.",
}


class Typed(Objective):
    """Its weights are the point (x, y). Where it is undefined, the cost is not a number."""

    def __init__(self, text: str, start_x: float | None = None, start_y: float | None = None) -> None:
        self.tree, self._function, self.has_corners = parse(text)
        self.text, self._asked = text, (start_x, start_y)

    @cached_property
    def default_start(self) -> Floats:
        start_x, start_y = self._asked
        starts = np.array(
            [[x if start_x is None else start_x, y if start_y is None else start_y] for x, y in _STARTS]
        )
        usable = [start for start in starts if self.finite_rows(start[None])]
        if not usable:
            raise OptionError(
                "--objective has no finite value and slope at x = {:g}, y = {:g}. ".format(*starts[0])
                + "Choose another start with --start-x and --start-y."
            )
        return read_only(next((start for start in usable if self.gradient(start).any()), usable[0]))

    def _evaluated(self, weights: ArrayLike) -> tuple[Floats, np.ndarray]:
        points = np.asarray(weights, dtype=float)
        with np.errstate(all="ignore"):
            value, slope = self._function(points[..., 0][()], points[..., 1][()])
            return value, slope + 0j * value  # where there is no value there is no slope

    def cost(self, weights: ArrayLike) -> Floats:
        return self._evaluated(weights)[0]

    def gradient(self, weights: ArrayLike) -> Floats:
        return np.ascontiguousarray(np.asarray(self._evaluated(weights)[1])[..., None]).view(float)

    def bends(self, weights: Floats, step: float) -> Floats:
        """The second derivatives, as a 2 × 2 matrix at each point, measured over such a step."""
        ahead, behind = (self.gradient(weights[..., None, :] + side * step * np.eye(2)) for side in (1, -1))
        with np.errstate(all="ignore"):
            return (ahead - behind) / (2 * step)

    def way_to_go(self, start: Floats) -> float:
        return max(float(np.abs(start).max()), 1.0)

    @cached_property
    def rate_limit(self) -> float:
        """By the curvature round the start, and such that the first step is a small part of the way."""
        start, way = self.default_start, self.way_to_go(self.default_start)
        here = self.gradient(start)
        bends = np.hypot(*(self.gradient(start + 1e-3 * way * _RING) - here).T) / (1e-3 * way)
        return 2 / (float(np.fmax.reduce(bends, initial=5 * np.hypot(*here) / way)) or 1.0)

    def has_arrived(self, offsets: Floats, excess: Floats) -> Mask:
        """The gradients on a tiny ring do not all lean one way. Unlike a small gradient, that holds at a corner."""
        angles = np.sort(np.angle(self._evaluated(self._ring(offsets, NEAR))[1]), axis=-1)
        widest = np.diff(angles, append=angles[:, :1] + 2 * np.pi).max(axis=-1)
        return (widest <= np.pi + 1e-12) | ~self.gradient(offsets).any(axis=-1)

    def _ring(self, points: Floats, share: float) -> Floats:
        """Its radius is a share of the point's size, unless that would swallow the whole way from the start."""
        sizes, start = np.abs(points).max(axis=-1), self.default_start
        ways = np.maximum(np.abs(points - start).max(axis=-1), min(np.abs(start).max() or 1, 1))
        radii = share * np.minimum(np.maximum(sizes, 1), np.maximum(1000 * ways, 1e-6 * sizes))
        return points[..., None, :] + radii[..., None, None] * _RING

    def obstacle(self, weights: Floats) -> str:
        return _OBSTACLES.get(self.hindrance(weights), "")

    def hindrance(self, weights: Floats) -> Hindrance:
        """What keeps a run that ended here from a minimum, if the cost itself does."""
        start, cost = self.default_start, float(self.cost(weights))
        around = self.cost(self._ring(weights, 1e-3))
        if np.abs(weights).max() > 1e6 * self.way_to_go(start) or cost < -self.blown_up_excess(start):
            return "endless" if cost < self.cost(start) else ""
        if not np.isfinite(around).all():
            return "edge"
        if not self.has_arrived(weights[None], around)[0]:
            return ""
        if around.min() < cost - 1e-12 * abs(cost):
            return "saddle"
        return "level" if (around == cost).all() else ""
