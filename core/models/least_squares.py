"""A model's mean squared error, which is known everywhere once the rows have been read."""

from collections.abc import Iterator
from functools import cached_property, partial

import numpy as np
from numpy.typing import ArrayLike

from fitreel.core.batches import EARLY_NOISE, NOISE, Batch, effective_size, mini_batches
from fitreel.core.dataset import Floats, read_only
from fitreel.core.errors import OptionError
from fitreel.core.models.exact import row_blocks
from fitreel.core.objective import Mask, Objective, Pull
from fitreel.core.training import Training

COEFFICIENT_PRECISION = 1e-6
LOOSEST, TIGHTEST = 1e-7, 1e-13  # shares of y's size


class LeastSquares(Objective):
    """Weights are the coordinates that descent moves in, constant first.

    The cost is exactly `best_cost + |factor @ (weights − best)|²`, so a step reads no rows.
    """

    is_quadratic = True

    x: Floats  # a value for each row, or a row of inputs
    y: Floats
    intercept: bool

    @property
    def factor(self) -> Floats:
        """R, where RᵀR holds the mean products of the features."""
        raise NotImplementedError

    @property
    def best(self) -> Floats:
        raise NotImplementedError

    @property
    def folded(self) -> tuple[Floats, float]:
        """A target and a rest, for which the cost is `|factor @ weights − target|² + rest`."""
        return self.factor @ self.best, self.best_cost

    @property
    def standardising(self) -> Floats:
        """The matrix that turns weights into those of the standardised inputs, which a penalty prices."""
        raise NotImplementedError

    def features(self, x: Floats) -> Floats:
        """What the weights multiply: a row for each row of x."""
        raise NotImplementedError

    def weights(self, coefficients: ArrayLike) -> Floats:
        """The inverse of `coefficients`."""
        raise NotImplementedError

    def best_errors(self) -> Floats:
        return self.predict(self.best, self.x) - self.y

    def predict(self, weights: ArrayLike, x: ArrayLike) -> Floats:
        """The model's heights, shaped as the weights' leading axes followed by those of x's rows."""
        weights, rows = np.asarray(weights, dtype=float), np.reshape(x, (-1, *self.x.shape[1:]))
        heights = np.empty((*weights.shape[:-1], len(rows)))
        for block in row_blocks(len(rows)):
            heights[..., block] = weights @ self.features(rows[block]).T
        return heights.reshape(weights.shape[:-1] + np.shape(x)[: np.ndim(x) - self.x.ndim + 1])[()]

    @property
    def minimum(self) -> Floats:
        return self.best

    @property
    def rows(self) -> int:
        return len(self.y)

    @cached_property
    def variance(self) -> float:
        """The cost of always guessing the mean."""
        return float(np.var(self.y - self.y[0]))

    @property
    def r_squared(self) -> float:
        """The share of `variance` that the best fit removes. Without an intercept it can be negative."""
        share = self.share_removed(self.best_cost)
        return max(share, 0.0) if self.intercept else share

    def share_removed(self, mse: float) -> float:
        return 1 - mse / self.variance if self.variance else float(mse == 0)

    @cached_property
    def y_size(self) -> float:
        """A positive yardstick for errors: y's standard deviation, or its size if the model cannot shift."""
        if self.intercept and self.variance:
            return self.variance**0.5
        return float(np.hypot(self.variance**0.5, self.y.mean())) or 1.0

    @property
    def cost_size(self) -> float:
        return self.y_size**2

    @cached_property
    def curvature(self) -> Floats:
        """The Hessian, which is the same everywhere."""
        return read_only(2 * self.factor.T @ self.factor)

    @cached_property
    def rate_limit(self) -> float:
        return float(np.linalg.norm(self.factor, 2) ** -2)

    @cached_property
    def condition(self) -> float:
        return condition_of(self.factor)

    def excess(self, offsets: ArrayLike) -> Floats:
        return np.square(np.asarray(offsets) @ self.factor.T).sum(axis=-1)

    def cost(self, weights: ArrayLike) -> Floats:
        return self.best_cost + self.excess(np.asarray(weights) - self.best)

    def gradient(self, weights: ArrayLike) -> Floats:
        return 2 * ((np.asarray(weights) - self.best) @ self.factor.T) @ self.factor

    def pull(self, offset: Floats) -> Floats:
        return self.curvature.dot(offset)

    def batches(self, size: int, seed: int) -> Iterator[Batch]:
        """Each batch's features, and the best fit's errors on its rows."""
        errors = self.best_errors()
        return mini_batches(self.rows, size, seed, lambda rows: (self.features(self.x[rows]), errors[rows]))

    def batch_pulls(self, size: int, seed: int) -> Iterator[Pull]:
        def pull(features: Floats, errors: Floats, offset: Floats) -> Floats:
            return (features.dot(offset) + errors).dot(features) * (2 / len(features))

        return (partial(pull, *batch) for batch in self.batches(size, seed))

    def quiet_rate(self, batch_size: int) -> float:
        return self._rate_adding(NOISE, batch_size)

    def bold_rate(self, batch_size: int) -> float:
        return self._rate_adding(EARLY_NOISE, batch_size)

    def _rate_adding(self, noise: float, batch_size: int) -> float:
        """Low enough, too, that no single row can throw the run."""
        size = effective_size(self.rows, batch_size)
        steepest_row = max(
            np.square(self.features(self.x[rows])).sum(axis=1).max() for rows in row_blocks(self.rows)
        )
        return float(min(2 * noise * size / np.trace(self.curvature), size / (2 * steepest_row)))

    @cached_property
    def default_start(self) -> Floats:
        """The flat line at the highest y, or at 0 without an intercept; moved off if that is nearly the best."""
        start = np.zeros(len(self.factor))
        if self.intercept:
            start[0] = max(self.y.max(), self.y.mean() + self.y_size)
        elif np.square(self.folded[0]).sum() < (self.y_size / 2) ** 2:
            start[0] = -np.copysign(self.y_size / self.factor[0, 0], self.best[0])
        return read_only(start)

    def start(self, training: Training, default: Floats | None = None) -> Floats:
        """The default, or the user's line. A slope alone tilts the default about the lowest x."""
        default = self.default_start if default is None else default
        slope, intercept = training.start_slope, training.start_intercept
        if slope is None and intercept is None:
            return default
        lowest = np.ravel(self.x.min(axis=0))
        line = np.zeros_like(self.coefficients(default))
        line[1 : len(lowest) + 1] = slope or 0.0
        with np.errstate(all="ignore"):
            if intercept is not None:
                line[0] = intercept
            elif self.intercept:
                line[0] = default[0] - line[1] * lowest.sum()
            start = self.weights(line)
        if np.array_equal(line, self.coefficients(self.best)):
            return self.best  # the trip through the data's units would round it off the minimum
        if not self.finite_rows(start[None]):
            raise OptionError(
                "The starting line is too far from the data for its cost to be computed. "
                "Use a smaller --start-slope or --start-intercept."
            )
        return start

    @cached_property
    def arrival_excess(self) -> float:
        """The cost above the best at which a run has converged.

        That excess is ½·gᵀH⁻¹g, the gradient measured against the curvature, so unlike the gradient's plain
        length it is not fooled by the flat floor of a narrow valley.
        """
        return self.nearness(self.factor, self.best, self.y_size, TIGHTEST) ** 2

    def nearness(self, factor: Floats, best: Floats, size: float, tightest: float) -> float:
        """The longest `factor @ offset` that holds every coefficient, within limits because one may be 0."""
        kept = slice(0 if self.intercept else 1, None)
        with np.errstate(all="ignore"):
            swings = np.hypot.reduce(self.coefficients(np.linalg.inv(factor).T), axis=0, initial=0)
            room = np.fmin.reduce(np.abs(self.coefficients(best))[kept] / swings[kept], initial=np.inf)
        return float(np.clip(COEFFICIENT_PRECISION * room, tightest * size, LOOSEST * size))

    def has_arrived(self, offsets: Floats, excess: Floats) -> Mask:
        return excess <= self.arrival_excess


def condition_of(factor: Floats) -> float:
    # An eigenvalue solver would lose the smallest to rounding; the triangle's inverse keeps it.
    with np.errstate(over="ignore"):
        return float(np.square(np.linalg.norm(np.linalg.inv(factor), 2) * np.linalg.norm(factor, 2)))
