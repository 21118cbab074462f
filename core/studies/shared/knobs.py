"""The film's one pair of knobs: ŷ = mx + c, with x read on a ruler. Weights are (c, m)."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import cast

import numpy as np
from numpy.typing import ArrayLike

from fitreel.core.dataset import Dataset, Floats
from fitreel.core.errors import SceneError
from fitreel.core.losses import Absolute, sigmoid
from fitreel.core.models.polynomial import Polynomial, problem_for
from fitreel.core.regression import Regression, regression_for
from fitreel.core.rounding import multiple_of, round_unit, tidy
from fitreel.core.run import Run
from fitreel.core.train import train
from fitreel.core.training import Scale, Training

_GENTLE = 0.16  # of the largest stable rate, so that several steps can be told apart
_SURE = 2.0  # log odds that plainly favour one answer
COST_OPTIONS = ("loss", "huber_delta", "l2", "l1")
_LINE_OPTIONS = (
    "scale",
    "optimizer",
    "momentum",
    "schedule",
    "decay",
    "decay_every",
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
    """`problem` is the line's squared error, whatever the `objective` that it is trained under."""

    problem: Polynomial
    origin: float
    unit: float
    is_pinned: bool = False  # to the origin, so c is 0

    @property
    def objective(self) -> Polynomial | Regression:
        return self.problem

    @property
    def is_plain(self) -> bool:
        """Whether the cost is the mean squared error, and nothing else."""
        return self.objective is self.problem

    @property
    def best(self) -> Floats:
        return self.problem.best

    @property
    def size(self) -> float:
        """A change of c that plainly moves the model."""
        return self.problem.y_size

    def drawn_cost(self, weights: ArrayLike) -> Floats:
        """For curves and surfaces. A number on screen comes from `objective`."""
        return self.problem.cost(weights)

    @property
    def corner(self) -> str:
        """Why the lowest point is a corner, if it is one: a "lasso" holds m at 0, or the "creases" of two rows meet."""
        return ""

    def price(self, weights: ArrayLike) -> Floats:
        """A penalty's part of the cost."""
        return np.zeros(np.shape(weights)[:-1])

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

    def slope_reach(self, held: float, best: float) -> float:
        """From the best slope to one that plainly misses the dots."""
        lowest = math.sqrt(float(self.problem.cost([held, best])))
        size = 0 if self.is_pinned and lowest else 1.9 * self.problem.y_size
        return max(size, 2.2 * lowest) / self.leverage

    @cached_property
    def valley(self) -> "Slice":
        return Slice(self, float(self.guess[0]))


@dataclass(frozen=True, eq=False, kw_only=True)
class ScoredKnobs(Knobs):
    """The same knobs under another loss, or a penalty. Under the log loss, mx + c is the log odds of a yes."""

    regression: Regression
    lowest: Floats  # the minimum, or the end of a run if there is none

    @property
    def objective(self) -> Regression:
        return self.regression

    @property
    def best(self) -> Floats:
        return self.lowest

    @property
    def size(self) -> float:
        return _SURE if self.regression.is_logistic else super().size

    def drawn_cost(self, weights: ArrayLike) -> Floats:
        return self.regression.drawn_cost(weights)

    def price(self, weights: ArrayLike) -> Floats:
        return self.regression.price(weights)

    def heights(self, weights: Floats, x: ArrayLike) -> Floats:
        heights = super().heights(weights, x)
        return sigmoid(heights) if self.regression.is_logistic else heights

    def creased_rows(self, most: int) -> Floats:
        """The x on the ruler and the y of rows whose misses fold the cost. Of too many, an even choice.

        It holds the two that are nearest to the best line, whose creases make the corner.
        """
        if not isinstance(self.regression.loss, Absolute):
            return np.zeros((0, 2))
        x, y = self.ruled(self.problem.x), self.problem.y
        order = np.argsort(misses := self.heights(self.best, self.problem.x) - y)
        rows = np.append(
            order
            if len(y) <= most
            else order[np.linspace(0, len(y) - 1, most // 2).round().astype(int)[1:-1]],
            np.abs(misses).argsort()[:2],
        )
        return np.unique(np.column_stack([x[rows], y[rows]]), axis=0)

    @property
    def corner(self) -> str:
        if self.regression.penalty.l1 and not self.best[1]:
            return "lasso"
        if not isinstance(self.regression.loss, Absolute):
            return ""
        x, y = self.problem.x, self.problem.y
        met = x[np.abs(self.heights(self.best, x) - y) <= 1e-7 * self.regression.typical]
        return "creases" if len(met) and np.ptp(met) else ""

    @cached_property
    def _poor_cost(self) -> float:
        return float(self.drawn_cost(self.regression.default_start))

    def best_slope(self, held: float) -> float:
        unit, start = self.size / self.leverage, float(self.best[1])

        low, high = start + np.array([-4, 4]) * (abs(start) + unit + abs(held - self.best[0]) / self.leverage)
        for _ in range(12):  # the cost is convex, so its lowest point is next to the lowest of any samples
            slopes = np.linspace(low, high, 17)
            at = int(self.drawn_cost(np.column_stack([np.full(17, held), slopes])).argmin())
            low, high = slopes[np.clip([at - 1, at + 1], 0, 16)]
        return float(slopes[at])

    def slope_reach(self, held: float, best: float) -> float:
        top = max(self._poor_cost, 2.5 * float(self.drawn_cost([held, best])))
        return _how_far(
            lambda far: bool(self.drawn_cost([[held, best - far], [held, best + far]]).mean() < top),
            self.size / self.leverage,
        )

    @cached_property
    def guess(self) -> Floats:
        """The guess of the squared error, made flatter if a penalty would price it out of the picture."""
        if self.regression.is_logistic:
            sizes = np.maximum(np.abs(self.best), self.size / np.array([1, self.leverage]))
            rough = zip(sizes / 10, 0.4 * self.best, strict=True)
            return np.array([multiple_of(round_unit(size), value) for size, value in rough])
        held, slope = Knobs(self.problem, self.origin, self.unit).guess
        flatter = ([held, tidy(slope * share, 1) + 0.0] for share in (0.5, 0.2, 0.1))
        cheap = (line for line in ([held, slope], *flatter) if self.drawn_cost(line) <= self._poor_cost)
        return np.array(next(cheap, [held, 0.0]))


def _how_far(holds: Callable[[float], bool], unit: float) -> float:
    """The distance up to which something holds, however far that is from the unit."""
    low, high = -400.0, 40.0
    for _ in range(36):
        middle = (low + high) / 2
        low, high = (middle, high) if holds(unit * 2**middle) else (low, middle)
    return float(unit * 2**low)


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
        return self.knobs.slope_reach(self.held, self.best)

    def lines(self, slopes: ArrayLike) -> Floats:
        return np.stack(np.broadcast_arrays(self.held, np.asarray(slopes, dtype=float)), axis=-1)

    def cost(self, slopes: ArrayLike) -> Floats:
        return self.knobs.drawn_cost(self.lines(slopes))

    def steepness(self, slopes: ArrayLike) -> Floats:
        return self.knobs.objective.gradient(self.lines(slopes))[..., 1]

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


def knobs_under(dataset: Dataset, training: Training) -> Knobs:
    """For the cost that this training of a line minimises."""
    return (
        _scored_knobs(dataset, training)
        if training.given(COST_OPTIONS)
        else knobs_for(dataset, training.scale)
    )


@lru_cache(maxsize=2)
def _scored_knobs(dataset: Dataset, training: Training) -> ScoredKnobs:
    regression = _objective(dataset, training)
    assert isinstance(regression, Regression) and isinstance(regression.model, Polynomial)
    line = regression.model
    if regression.minimum is None and training.steps is None:
        raise SceneError(regression.obstacle(regression.default_start))
    lowest = main_run(dataset, training).weights[-1] if regression.minimum is None else regression.minimum
    return ScoredKnobs(line, line.scaling.origin, line.scaling.span, regression=regression, lowest=lowest)


_objective = lru_cache(maxsize=2)(regression_for)


def cost_options(training: Training) -> Training:
    return Training(**{name: getattr(training, name) for name in COST_OPTIONS})


def under_its_cost(training: Training) -> Training:
    """The options that say how the two knobs are trained, and what they minimise."""
    return replace(of_a_line(training), **{name: getattr(training, name) for name in COST_OPTIONS})


def of_a_line(training: Training) -> Training:
    """The options that say how the two knobs are trained."""
    return Training(**{name: getattr(training, name) for name in _LINE_OPTIONS})


@lru_cache(maxsize=1)  # a scene is played once for each piece of its film, and a run may be long
def main_run(dataset: Dataset, training: Training) -> Run:
    return cast(Run, train(_objective(dataset, training), training))
