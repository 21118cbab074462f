"""The film's one pair of knobs: ŷ = mx + c, with x read on a ruler. Weights are (c, m)."""

import math
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

import numpy as np
from numpy.typing import ArrayLike

from fitreel.core.dataset import Dataset, Floats
from fitreel.core.models.polynomial import Polynomial, problem_for
from fitreel.core.rounding import multiple_of, round_unit, tidy
from fitreel.core.run import Run
from fitreel.core.train import train
from fitreel.core.training import Scale, Training

_GENTLE = 0.16  # of the largest stable rate, so that several steps can be told apart
_LINE_OPTIONS = (
    "scale",
    "optimizer",
    "learning_rate",
    "steps",
    "batch_size",
    "start_slope",
    "start_intercept",
    "seed",
    "run",
)


@dataclass(frozen=True, eq=False)
class Knobs:
    problem: Polynomial
    origin: float
    unit: float
    is_pinned: bool = False  # to the origin, so c is 0

    @property
    def has_ruler(self) -> bool:
        return (self.origin, self.unit) != (0, 1)

    def ruled(self, x: ArrayLike) -> Floats:
        return (np.asarray(x, dtype=float) - self.origin) / self.unit

    def heights(self, weights: Floats, x: ArrayLike) -> Floats:
        heights: Floats = weights[0] + weights[1] * self.ruled(x)
        return heights

    @cached_property
    def leverage(self) -> float:
        """The root mean square of x on the ruler: how far a change of 1 in m moves the line."""
        return math.sqrt(self.problem.curvature[1, 1] / 2)

    def best_slope(self, held: float) -> float:
        (c, m), curvature = self.problem.best, self.problem.curvature
        return float(m - (held - c) * curvature[0, 1] / curvature[1, 1])

    @cached_property
    def guess(self) -> Floats:
        """A round line, plainly too flat. Its c is far enough off that no m makes up for it."""
        problem = self.problem
        (c, m), size = problem.best, problem.y_size
        off = 0.5 * size * self.leverage / abs(problem.factor[1, 1])
        toward_the_mean = math.copysign(off, m * problem.curvature[0, 1])
        held = 0.0 if self.is_pinned else multiple_of(round_unit(off / 2), c + toward_the_mean)
        short = 0.55 * size / self.leverage
        slope = self.best_slope(held) - math.copysign(short, m)
        return np.array([held, multiple_of(round_unit(short / 2), slope)])

    @cached_property
    def valley(self) -> "Slice":
        return Slice(self, float(self.guess[0]))


@dataclass(frozen=True, eq=False)
class Slice:
    """The cost of every m, with c held. Methods take one slope or an array of them."""

    knobs: Knobs
    held: float

    @cached_property
    def best(self) -> float:
        return self.knobs.best_slope(self.held)

    @cached_property
    def reach(self) -> float:
        """From the best slope to one that plainly misses the dots."""
        lowest = math.sqrt(float(self.cost(self.best)))
        size = 0 if self.knobs.is_pinned and lowest else 1.9 * self.knobs.problem.y_size
        return max(size, 2.2 * lowest) / self.knobs.leverage

    def lines(self, slopes: ArrayLike) -> Floats:
        return np.stack(np.broadcast_arrays(self.held, np.asarray(slopes, dtype=float)), axis=-1)

    def cost(self, slopes: ArrayLike) -> Floats:
        return self.knobs.problem.cost(self.lines(slopes))

    def steepness(self, slopes: ArrayLike) -> Floats:
        return self.knobs.problem.gradient(self.lines(slopes))[..., 1]

    def wall(self, side: float) -> float:
        """A round slope, at about this share of the way from the floor to the right-hand rim."""
        return multiple_of(round_unit(self.reach / 8), self.best + side * self.reach)

    @cached_property
    def _problem(self) -> Polynomial:
        knobs, problem = self.knobs, self.knobs.problem
        across = problem.x if knobs.is_pinned else knobs.ruled(problem.x)
        return Polynomial(across, problem.y - self.held, intercept=False, scale="none")

    def descend(self, start: float, training: Training) -> Run:
        """Its one weight is m."""
        problem = self._problem
        if training.optimizer == "gd" and not (training.batch_size or training.learning_rate):
            training = replace(training, learning_rate=tidy(_GENTLE * problem.rate_limit, 1))
        return train(problem, replace(training, no_intercept=True, start_slope=start, start_intercept=None))


@lru_cache(maxsize=2)  # every scene asks, and a table may have millions of rows
def knobs_for(dataset: Dataset, scale: Scale, is_pinned: bool = False) -> Knobs:
    problem = problem_for(dataset, Training(scale=scale, no_intercept=is_pinned))
    origin, unit = problem.scaling.origin, problem.scaling.span
    if is_pinned:
        problem = Polynomial(dataset.x / unit, dataset.y, scale="none")
    return Knobs(problem, origin, unit, is_pinned)


def of_a_line(training: Training) -> Training:
    """The options that say how the two knobs are trained."""
    return Training(**{name: getattr(training, name) for name in _LINE_OPTIONS})


@lru_cache(maxsize=1)  # a scene is played once for each piece of its film, and a run may be long
def main_run(dataset: Dataset, training: Training) -> Run:
    return train(problem_for(dataset, training), training)
