"""A few rows, on which each error can be seen, and what costs other than the squared error make of them."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from fitreel.core.dataset import Dataset, Floats
from fitreel.core.models.exact import check_fittable, fit_polynomial
from fitreel.core.sampling import Indices
from fitreel.core.train import objective_for, train
from fitreel.core.training import LossName, Training


def line_errors(line: ArrayLike, x: Floats, y: Floats) -> Floats:
    """y − ŷ for each row. `line` is (intercept, slope), or an array of them along leading axes."""
    line = np.asarray(line)
    return y - (line[..., :1] + line[..., 1:] * x)


def fit_absolute(x: Floats, y: Floats, intercept: bool = True) -> Floats:
    """The (intercept, slope) with the least mean absolute error; one of them, if several tie.

    With the best intercept for each slope, the cost is convex and made of straight pieces. Which rows
    lie above the line names a piece. A falling piece and a rising one bracket the minimum, and the
    slope where they cross gives a closer piece, until the two meet at a corner.
    """
    check_fittable(x, y)
    across, up = (x - np.median(x), y - np.median(y)) if intercept else (x, y)
    sides = _sides_of_median if intercept else np.sign
    low, high = -np.inf, np.inf
    falling, rising = sides(across), sides(-across)
    slope = _crossing(falling, rising, across, up)
    while low < slope < high:
        piece = sides(up - slope * across)
        pull = piece @ across
        if pull == 0:
            break
        if pull > 0:
            low, falling = slope, piece
        else:
            high, rising = slope, piece
        slope = _crossing(falling, rising, across, up)
    return np.array([np.median(y - slope * x) if intercept else 0.0, slope])


def _sides_of_median(values: Floats) -> Floats:
    """−1 for the lower half and 1 for the upper half. Ties are shared out so that the halves are equal."""
    half = len(values) // 2
    order = np.argpartition(values, half)
    sides = np.zeros(len(values))
    sides[order[:half]], sides[order[-half:]] = -1, 1
    return sides


def _crossing(falling: Floats, rising: Floats, x: Floats, y: Floats) -> float:
    change = falling - rising
    return float(change @ y / (change @ x))


def spread_rows(x: Floats, count: int) -> Indices:
    """At most `count` different rows, as near to evenly spaced in x as can be, from left to right."""
    places = np.linspace(x.min(), x.max(), min(count, len(x)))
    rows: list[int] = []
    for place in np.roll(places, 1):  # the two ends choose first
        distances = np.abs(x - place)
        distances[rows] = np.inf
        rows.append(int(distances.argmin()))
    return np.array(sorted(rows, key=lambda row: x[row]))


@dataclass(frozen=True, eq=False)
class Handful:
    """x is read on the ruler, and lines are (c, m)."""

    x: Floats
    y: Floats

    @cached_property
    def least_squares(self) -> Floats:
        return fit_polynomial(self.x, self.y).coefficients

    @cached_property
    def least_absolute(self) -> Floats:
        return fit_absolute(self.x, self.y)

    def errors(self, lines: ArrayLike) -> Floats:
        return line_errors(lines, self.x, self.y)

    def cancelling(self, rise: float) -> Floats:
        """A line against the trend, whose errors add up to zero. `rise` over the rows is a big tilt."""
        best = float(self.least_squares[1])
        lean = float(np.copysign(rise / np.ptp(self.x), best))
        slope = min(best - lean, -0.5 * lean, key=lambda slope: slope * lean)
        return np.array([self.y.mean() - slope * self.x.mean(), slope])

    def corners(self, held: float, low: float, high: float) -> Floats:
        """The slopes at which a line with this c meets a row, so that its absolute cost bends."""
        apart = np.abs(self.x) > 1e-9 * np.ptp(self.x)
        slopes = np.unique((self.y - held)[apart] / self.x[apart])
        inside = slopes[np.abs(slopes - (low + high) / 2) < 0.48 * (high - low)]
        return inside[np.diff(inside, prepend=-np.inf) > (high - low) / 100]

    def search(self, held: float, loss: LossName, start: float, stride: float, steps: int) -> Floats:
        """The slopes of a real descent on this loss, at the one rate that makes its first step so long."""
        training = Training(no_intercept=True, scale="none", loss=loss, start_slope=start, steps=steps)
        objective = objective_for(Dataset(self.x, self.y - held), training)
        steepness = abs(float(objective.gradient([start])[0]))
        return train(objective, replace(training, learning_rate=stride / (steepness or 1))).weights[:, 0]

    def likelihood(self, line: Floats, noise: float) -> float:
        """How likely normal noise of this size makes the rows, as a share of the most that any line gives."""
        return float(
            bell(self.errors(line), noise).prod() / bell(self.errors(self.least_squares), noise).prod()
        )

    def moved(self, row: int, to: float) -> "Handful":
        return Handful(self.x, np.where(np.arange(len(self.y)) == row, to, self.y))

    def shifts(self, other: "Handful") -> Floats:
        """How far the least-squares and the least-absolute lines lie from the other's, at most, over the rows."""
        changes = other.least_squares - self.least_squares, other.least_absolute - self.least_absolute
        return np.array([np.abs(line_errors(change, self.x, 0 * self.y)).max() for change in changes])

    def telling_move(self, heights: tuple[float, float]) -> tuple[int, float]:
        """The row, and which of the heights to take it to, that sets the two fits furthest apart."""
        moves = [(row, height) for row in range(len(self.y)) for height in heights]
        return max(moves, key=lambda move: float(self.shifts(self.moved(*move)) @ (1, -2)))


def bell(errors: ArrayLike, noise: float) -> Floats:
    """The normal curve, 1 at its peak."""
    return np.exp(-0.5 * np.square(np.asarray(errors) / noise))
