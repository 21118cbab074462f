"""The way from x as it was given to x standardised, and the unscaled run that is left to blow up."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from fitreel.core.dataset import Floats
from fitreel.core.defaults import Recipe
from fitreel.core.models.polynomial import Polynomial
from fitreel.core.optimizers import RULES
from fitreel.core.studies.shared.rates import tidy
from fitreel.core.train import walk
from fitreel.core.training import Optimizer


@dataclass(frozen=True, eq=False)
class Rescaling:
    """u is x, shifted by `centred` and shrunk by `divided`. Both run from 0 (x itself) to 1 (x standardised).

    Lines are given by their weights in the standardised problem, whose contours are circles.
    """

    standard: Polynomial
    centred: float = 0.0
    divided: float = 0.0

    @property
    def offset(self) -> float:
        """The mean of u, in its standard deviations. It closes on 0 by equal factors, however far it starts."""
        scaling = self.standard.scaling
        return math.sinh(math.asinh(scaling.origin / scaling.span) * (1 - self.centred))

    @property
    def spread(self) -> float:
        """The standard deviation of u."""
        return float(self.standard.scaling.span ** (1 - self.divided))

    @property
    def size(self) -> float:
        """The root mean square of u: how much more the slope moves the line than the height does."""
        return self.spread * math.hypot(1, self.offset)

    @property
    def is_centred(self) -> bool:
        return abs(self.offset) <= 0.1

    def u(self, x: Floats) -> Floats:
        scaling = self.standard.scaling
        return ((x - scaling.origin) / scaling.span + self.offset) * self.spread

    def knobs(self, lines: ArrayLike) -> Floats:
        """Each line's height where u is 0, and its rise for each unit of u."""
        return np.asarray(lines) @ np.array([[1, 0], [-self.offset, 1 / self.spread]])

    def predict(self, line: Floats, u: Floats) -> Floats:
        heights: Floats = line[0] + line[1] * (u / self.spread - self.offset)
        return heights


def is_near_one(ratio: float) -> bool:
    return 1 / 1.15 <= ratio <= 1.15


def nudged(standard: Polynomial) -> tuple[float, Floats]:
    """A round nudge, and the best line with it added to the intercept, and then to the slope instead."""
    raw = Rescaling(standard)
    reach = standard.y_size + abs(float(standard.best[1] * raw.offset)) / 12
    nudge = tidy(reach / max(raw.size, 1), 1)
    return nudge, standard.best + nudge * np.array([[1, 0], [raw.offset * raw.spread, raw.spread]])


def typical_x(standard: Polynomial) -> float:
    """The root mean square of x, on the side of 0 where x reaches farthest."""
    return math.copysign(Rescaling(standard).size, standard.x.max() + standard.x.min())


def elongation(problem: Polynomial) -> float:
    """How many times longer than wide each contour is."""
    return math.sqrt(problem.condition)


def slow_knob(problem: Polynomial) -> int:
    """The weight that the cost feels least: 0 for the intercept, 1 for the slope."""
    return int(np.diag(problem.curvature).argmin())


def share_of_the_way(problem: Polynomial, weights: Floats, knob: int) -> float:
    """How far one weight has moved over these steps, against the distance from its start to its best value."""
    moved, way = (abs(float(end[knob] - weights[0, knob])) for end in (weights[-1], problem.best))
    return moved / way if way else math.inf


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


def overflow(problem: Polynomial, start: Floats, optimizer: Optimizer, rate: float) -> Overflow:
    """Steps at a rate above the stable limit, from a start off the valley's floor, until every weight is NaN."""
    with np.errstate(all="ignore"):
        rows = []
        for offset, _ in walk(problem, start, Recipe(RULES[optimizer], rate, MOST_STEPS)):
            rows.append(problem.best + offset)
            if np.isnan(offset).all():
                break
        return Overflow(np.array(rows), problem.cost(np.array(rows)))
