"""Descent with the ruler, without it, and with half of it; and the run that is left to blow up."""

import math
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

import numpy as np

from fitreel.core.dataset import Floats
from fitreel.core.defaults import Recipe
from fitreel.core.models.polynomial import Polynomial
from fitreel.core.studies.shared.knobs import Knobs
from fitreel.core.studies.shared.rates import (
    MOST_ADAPTIVE_STEPS,
    is_adaptive,
    rule_of,
    steps_needed,
    usual_rate,
    workable_rate,
)
from fitreel.core.train import train, walk
from fitreel.core.training import Training


@dataclass(frozen=True, eq=False)
class Rescaling:
    """x with this share of the ruler's zero, and of its unit. At 0 and 0 it is x as given, and at 1 and 1 the ruler's."""

    knobs: Knobs
    centred: float = 0.0
    divided: float = 0.0

    @cached_property
    def to_ruler(self) -> Floats:
        """The matrix that turns weights on this x into c and m. The zero comes by equal factors, however far off it is."""
        knobs = self.knobs
        apart = math.sinh(math.asinh(knobs.origin / knobs.unit) * (1 - self.centred))
        stretch = knobs.unit ** (1 - self.divided)
        return np.array([[1, apart * stretch], [0, stretch]])

    @cached_property
    def _shape(self) -> tuple[Floats, float]:
        factor = self.knobs.problem.factor
        ways, (steepest, _), _ = np.linalg.svd(factor @ self.to_ruler)
        return ways, float(steepest**2 / abs(factor[0, 0] * factor[1, 1] * self.to_ruler[1, 1]))

    @property
    def elongation(self) -> float:
        """How many times longer than wide each contour is."""
        return self._shape[1]

    def in_the_valley(self, lines: Floats, start: Floats) -> Floats:
        """How far along the valley and across it these lines are, where the start's contour is a unit circle."""
        problem = self.knobs.problem
        first, *rest = (np.vstack([start, lines]) - problem.best) @ problem.factor.T @ self._shape[0][:, ::-1]
        return np.array(rest) * np.where(first < 0, -1, 1) * (-1, 1) / np.hypot(*first)

    @property
    def leverage(self) -> float:
        """How many times further m moves the line than c does."""
        return float(np.linalg.norm(self.knobs.problem.factor @ self.to_ruler[:, 1]))


class Attempt:
    """Descent from one line at the default rate, or less for RMSProp, with or without the ruler's zero and unit."""

    def __init__(self, knobs: Knobs, start: Floats, method: Training, centred: bool, divided: bool) -> None:
        self.rescaling, rows = Rescaling(knobs, centred, divided), knobs.problem
        self.problem = Polynomial(
            (rows.x - knobs.origin * centred) / knobs.unit**divided, rows.y, scale="none"
        )
        self.start: Floats = np.linalg.solve(self.rescaling.to_ruler, start).astype(float)
        self.training = replace(
            method, scale="none", start_intercept=self.start[0], start_slope=self.start[1]
        )
        self.rate = workable_rate(self.problem, self.training, usual_rate(self.problem, self.training))
        training = replace(self.training, learning_rate=self.rate)
        self.needed = steps_needed(self.problem, training)
        drawn = int(min(self.needed, MOST_ADAPTIVE_STEPS if is_adaptive(method) else PATIENCE))
        self.lines = self.on_the_ruler(train(self.problem, replace(training, steps=drawn)).weights)

    def on_the_ruler(self, weights: Floats) -> Floats:
        return self.rescaling.knobs.problem.best + (weights - self.problem.best) @ self.rescaling.to_ruler.T


@lru_cache(maxsize=1)  # each reads every row, and a scene is played once for each piece of its film
def attempts(knobs: Knobs, start: tuple[float, float], method: Training) -> list[Attempt]:
    """With neither, with the unit, with the zero, and with both."""
    return [
        Attempt(knobs, np.array(start), method, centred, divided)
        for centred in (False, True)
        for divided in (False, True)
    ]


def is_near_one(ratio: float) -> bool:
    return 1 / 1.15 <= ratio <= 1.15


PATIENCE = 1000  # steps
MOST_STEPS = 20_000


@dataclass(frozen=True, eq=False)
class Overflow:
    """A row for each step, as in a `Run`, but the last rows are not finite."""

    weights: Floats
    costs: Floats

    @property
    def infinite_at(self) -> int:
        """The first step whose cost is too large for a float."""
        return int(np.isfinite(self.costs).argmin())

    @property
    def steps(self) -> int:
        return len(self.weights) - 1


def overflow(problem: Polynomial, start: Floats, method: Training, rate: float) -> Overflow:
    """Steps at a rate above the stable limit, from a start off the valley's floor, until every weight is NaN."""
    with np.errstate(all="ignore"):
        rows = []
        for offset, _ in walk(problem, start, Recipe(rule_of(method), rate, MOST_STEPS)):
            rows.append(problem.best + offset)
            if np.isnan(offset).all():
                break
        return Overflow(np.array(rows), problem.cost(np.array(rows)))
