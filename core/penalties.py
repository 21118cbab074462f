"""A price on large weights. The constant is free."""

from dataclasses import dataclass

import numpy as np

from fitreel.core.dataset import Floats
from fitreel.core.losses import Absolute, Squared, Term


@dataclass(frozen=True)
class Penalty:
    """l2 × Σβ² + l1 × Σ|β|, where β are the weights of the standardised inputs."""

    l2: float = 0.0
    l1: float = 0.0

    def __bool__(self) -> bool:
        return bool(self.l2 or self.l1)

    def paid(self, weights: Floats) -> Floats:
        """By each weight."""
        return self.l2 * weights**2 + self.l1 * np.abs(weights)

    def pull(self, weight: float) -> float:
        """Toward zero: the slope of what this weight pays."""
        return 2 * self.l2 * weight + self.l1 * float(np.sign(weight))

    def drained(self, size: float, time: float) -> float:
        """What is left of a weight's size after it has followed that pull alone for this long."""
        fading = 2 * self.l2
        lasting = -np.expm1(-fading * time) / fading if fading else time
        return max(float(size - self.pull(size) * lasting), 0.0)

    def ridge(self, standardising: Floats) -> list[Term]:
        return [Term(Squared(), standardising, np.zeros(len(standardising)), self.l2)] if self.l2 else []

    def lasso(self, standardising: Floats) -> list[Term]:
        return [Term(Absolute(), standardising, np.zeros(len(standardising)), self.l1)] if self.l1 else []
