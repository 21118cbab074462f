"""A line's cost over its two weights: a bowl, cut off at a rim."""

from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from fitreel.core.dataset import Floats
from fitreel.core.models.polynomial import Polynomial
from fitreel.core.objective import Objective
from fitreel.core.regression import Regression
from fitreel.core.run import Run
from fitreel.stage.axis import Axis
from fitreel.stage.frame.geometry import heading
from fitreel.stage.frame.layout import Region
from fitreel.stage.frame.look import theme
from fitreel.stage.terrain.landscape import Landscape

CIRCLE = heading(np.linspace(0, 2 * np.pi, 120, endpoint=False))
_MOST_TRUE_CONDITION = 1000  # past this a valley drawn to scale is a hairline, and shows nothing


def tame_weights(run: Run[Objective]) -> Floats:
    """The steps that a picture should make room for: not those of a run that is blowing up."""
    return run.weights[run.excess <= 4 * max(run.excess[0], run.problem.cost_size / 4)]


class KnobLandscape(Landscape):
    """A convex cost of a line's two weights, cut off at a rim.

    Its ground is stretched until the rim is about the unit circle, so the narrowest valley is sampled as well
    as the roundest.
    """

    is_bowl, ring_count, margin = True, 8, 1.04

    problem: Polynomial | Regression
    _middle: Floats  # the weights at 0 on the ground
    _from_ground: Floats

    def __init__(self, line: Polynomial, best: Floats, visited: Floats, names: tuple[str, str]) -> None:
        self._line, self.best, self.visited = line, best, np.vstack([visited, best])
        self.height_name, self.slope_name = names
        self.squeeze, self.floor_cost = 0.0, 0.0

    def around(self, tone: float, ways: Floats = CIRCLE) -> Floats:
        """The weights at which the ground reaches this tone, or its edge, going each way from the best line."""
        raise NotImplementedError

    def chord(self, knob: int, value: float, reach: float = 1.0, points: int = 2) -> Floats:
        """The lines whose knob has this value, from rim to rim, or none. `reach` widens the rim."""
        raise NotImplementedError

    def flat(self, weights: ArrayLike) -> Floats:
        return np.asarray(weights, dtype=float)[..., ::-1]

    def weights(self, ground: ArrayLike) -> Floats:
        return self._middle + np.asarray(ground) @ self._from_ground

    def window(self, weights: Floats, aspect: float, pad: float) -> Region:
        """A box round these weights, the slope's across and the height's up.

        Both weights get one scale where that shows anything, so that downhill is square to the contours.
        """
        box = Region.bounding(weights[:, ::-1])
        least = np.abs(self._from_ground).max(axis=0) / 4
        width, height = max(box.width, least[1]) * (1 + 2 * pad), max(box.height, least[0]) * (1 + 2 * pad)
        if np.linalg.cond(self._from_ground) <= _MOST_TRUE_CONDITION**0.5:
            width, height = max(width, height * aspect), max(height, width / aspect)
        return Region.around(box.center, width, height)

    def axes(self, window: Region) -> tuple[Axis, Axis]:
        """The slope's axis and the height's, in the data's units."""
        span = self._line.scaling.span
        return (
            Axis(window.left / span, window.right / span, self.slope_name, theme().slope),
            Axis(window.bottom, window.top, self.height_name, theme().intercept),
        )


class LineLandscape(KnobLandscape):
    """The mean squared error. The best line is at 0 on its ground, and contours are circles."""

    problem: Polynomial

    def __init__(self, problem: Polynomial, visited: Floats, height_name: str, slope_name: str) -> None:
        super().__init__(problem, problem.best, visited, (height_name, slope_name))
        self.problem, self._middle = problem, problem.best
        self.reach = max(
            1.07 * float(np.sqrt(problem.excess(self.visited - problem.best).max())), problem.y_size / 4
        )
        self._cost = problem
        self.lowest, self.rim_cost = problem.best_cost, problem.best_cost + self.reach**2
        self._from_ground = np.linalg.inv(problem.factor).T * self.reach
        self.extent = Region.bounding(self.flat(self.weights(CIRCLE)))

    def tone(self, costs: ArrayLike) -> Floats:
        return np.sqrt(np.maximum(np.asarray(costs) - self.lowest, 0)) / self.reach

    def around(self, tone: float, ways: Floats = CIRCLE) -> Floats:
        return self.weights(tone * ways)

    def chord(self, knob: int, value: float, reach: float = 1.0, points: int = 2) -> Floats:
        through, way = np.where(np.arange(2) == knob, value, self.best), np.eye(2)[1 - knob]
        here, along = self.ground(through), self.problem.factor[:, 1 - knob] / self.reach
        middle = -(here @ along) / (along @ along)
        spare = reach**2 - np.square(here + middle * along).sum()
        shares = np.linspace(-1, 1, points * bool(spare > 0))
        return through + np.outer(middle + shares * np.sqrt(max(spare, 0) / (along @ along)), way)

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

    def ground(self, weights: ArrayLike) -> Floats:
        return (np.asarray(weights) - self.problem.best) @ self.problem.factor.T / self.reach
