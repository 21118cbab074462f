"""The mean squared error of a line over its two weights: a bowl, cut off at a rim."""

from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from fitreel.core.dataset import Floats
from fitreel.core.models.polynomial import Polynomial
from fitreel.core.run import Run
from fitreel.stage.axis import Axis
from fitreel.stage.frame.geometry import heading
from fitreel.stage.frame.layout import Region
from fitreel.stage.frame.look import theme
from fitreel.stage.terrain.landscape import Landscape

CIRCLE = heading(np.linspace(0, 2 * np.pi, 120, endpoint=False))
_MOST_TRUE_CONDITION = 1000  # past this a valley drawn to scale is a hairline, and shows nothing


def tame_weights(run: Run) -> Floats:
    """The steps that a picture should make room for: not those of a run that is blowing up."""
    excess = run.problem.excess(run.weights - run.problem.best)
    return run.weights[excess <= 4 * max(excess[0], run.problem.y_size**2 / 4)]


class LineLandscape(Landscape):
    """Its ground is stretched so that the best line is at 0, the rim is the unit circle and contours are circles.

    So the narrowest valley is sampled as well as the roundest.
    """

    is_bowl, ring_count, margin = True, 8, 1.04

    def __init__(self, problem: Polynomial, visited: Floats, height_name: str, slope_name: str) -> None:
        self.problem, self.visited = problem, np.vstack([visited, problem.best])
        self.height_name, self.slope_name = height_name, slope_name
        self.reach = max(
            1.07 * float(np.sqrt(problem.excess(self.visited - problem.best).max())), problem.y_size / 4
        )
        self._cost, self.squeeze, self.floor_cost = problem, 0.0, 0.0
        self.lowest, self.rim_cost = problem.best_cost, problem.best_cost + self.reach**2
        self._from_ground = np.linalg.inv(problem.factor).T * self.reach
        self.extent = Region.bounding(self.flat(self.weights(CIRCLE)))

    def tone(self, costs: ArrayLike) -> Floats:
        return np.sqrt(np.maximum(np.asarray(costs) - self.lowest, 0)) / self.reach

    def flat(self, weights: ArrayLike) -> Floats:
        return np.asarray(weights, dtype=float)[..., ::-1]

    @cached_property
    def outline(self) -> Floats:
        return CIRCLE

    @cached_property
    def rings(self) -> list[tuple[float, list[Floats]]]:
        radii = np.arange(1, self.ring_count) / self.ring_count
        return [
            (height, self.contour(height)) for height in self.height(self.lowest + (radii * self.reach) ** 2)
        ]

    def contour(self, height: float) -> list[Floats]:
        return [np.vstack([CIRCLE, CIRCLE[:1]]) * self.tone(height * self.rim_cost)]

    def ribs(self) -> list[Floats]:
        return list(np.linspace(0, CIRCLE[3::8], 25, axis=1))

    def weights(self, ground: ArrayLike) -> Floats:
        return self.problem.best + np.asarray(ground) @ self._from_ground

    def ground(self, weights: ArrayLike) -> Floats:
        return (np.asarray(weights) - self.problem.best) @ self.problem.factor.T / self.reach

    def window(self, weights: Floats, aspect: float, pad: float) -> Region:
        """A box round these weights, the slope's across and the height's up.

        Both weights get one scale where that shows anything, so that downhill is square to the contours.
        """
        box = Region.bounding(weights[:, ::-1])
        least = np.abs(self._from_ground).max(axis=0) / 4
        width, height = max(box.width, least[1]) * (1 + 2 * pad), max(box.height, least[0]) * (1 + 2 * pad)
        if self.problem.condition <= _MOST_TRUE_CONDITION:
            width, height = max(width, height * aspect), max(height, width / aspect)
        return Region.around(box.center, width, height)

    def axes(self, window: Region) -> tuple[Axis, Axis]:
        """The slope's axis and the height's, in the data's units."""
        span = self.problem.scaling.span
        return (
            Axis(window.left / span, window.right / span, self.slope_name, theme().slope),
            Axis(window.bottom, window.top, self.height_name, theme().intercept),
        )
