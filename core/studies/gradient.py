"""A line's cost with one weight held still: a parabola in the other."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from fitreel.core.dataset import Floats
from fitreel.core.models.polynomial import Polynomial


def in_scaled_x(problem: Polynomial) -> Polynomial:
    """The same weights and cost, for data whose x is already u: the line's slope is then its second weight."""
    scaling = problem.scaling
    return Polynomial((problem.x - scaling.origin) / scaling.span, problem.y, scale="none")


def unit_span(problem: Polynomial) -> Floats:
    """The x at which u is 0, and 1."""
    return problem.scaling.origin + problem.scaling.span * np.arange(2)


def clearly_tilted(problem: Polynomial) -> Floats:
    """A line near the best that plainly rises or falls, so that both of its weights can be pointed at."""
    return problem.best + np.copysign(problem.y_size, problem.best[1]) * np.array([-0.3, 0.6])


@dataclass(frozen=True, eq=False)
class Cut:
    """It passes through the weights `through`, and only the weight numbered `knob` changes along it."""

    problem: Polynomial
    through: Floats
    knob: int

    @property
    def here(self) -> float:
        return float(self.through[self.knob])

    @property
    def derivative(self) -> float:
        """The partial derivative at `here`."""
        return float(self.problem.gradient(self.through)[self.knob])

    @property
    def lowest(self) -> float:
        """The value at the bottom of the parabola."""
        return self.here - self.derivative / float(self.problem.curvature[self.knob, self.knob])

    def weights(self, values: ArrayLike) -> Floats:
        return np.where(
            np.arange(len(self.through)) == self.knob, np.asarray(values)[..., None], self.through
        )

    def cost(self, values: ArrayLike) -> Floats:
        return self.problem.cost(self.weights(values))

    def ends(self, cost: float) -> tuple[float, float]:
        """The two values at which the parabola has risen to this cost."""
        half = (
            2 * (cost - float(self.cost(self.lowest))) / self.problem.curvature[self.knob, self.knob]
        ) ** 0.5
        return self.lowest - half, self.lowest + half
