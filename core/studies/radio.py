"""A line through the origin as a radio with one knob: the band of slopes to try, and the static on each."""

import numpy as np
from numpy.typing import ArrayLike

from fitreel.core.dataset import Floats
from fitreel.core.models.polynomial import Polynomial
from fitreel.core.training import Training

_GENTLE_RATE = 0.16  # of the largest stable rate, so that several steps can be told apart
_START = 0.74  # of the way from the station to the end of the band


class Tuning:
    """The band, `low` to `high`, reaches lines that miss by clearly more than the best. The station is off centre."""

    def __init__(self, problem: Polynomial, training: Training) -> None:
        self.problem, self._span = problem, problem.scaling.span
        self.station = best = self.slope(problem.best)
        miss = max(0.5 * float(np.ptp(problem.y)), 2.2 * problem.best_cost**0.5) or problem.y_size / 4
        reach = miss / abs(problem.factor[0, 0] * self._span)
        self.start = best - _START * reach if training.start_slope is None else training.start_slope
        reach = max(reach, abs(self.start - best) / _START)
        self.low, self.high = best - reach, best + (0.8 if self.start <= best else 1) * reach

        plain = training.optimizer == "gd" and not training.batch_size
        self.rate = training.learning_rate or (_GENTLE_RATE * problem.rate_limit if plain else None)

    def slope(self, weights: Floats) -> float:
        return float(weights[0]) / self._span

    def weights(self, slopes: ArrayLike) -> Floats:
        return np.asarray(slopes)[..., None] * self._span

    def cost(self, slopes: ArrayLike) -> Floats:
        return self.problem.cost(self.weights(slopes))

    def derivative(self, slope: float) -> float:
        return float(self.problem.gradient(self.weights(slope))[0]) * self._span

    def static(self, slope: float) -> float:
        """Its amplitude, from 0 at the station to 1 at the band's end. Its power is the cost above the least."""
        return min(abs(slope - self.station) / (self.station - self.low), 1)
