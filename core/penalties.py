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

    def pull(self, size: float) -> float:
        """The slope of what a weight of this size pays. At zero, it is what any move would meet."""
        return 2 * self.l2 * size + self.l1

    def settled(self, free: float, firmness: float) -> float:
        """The best weight, if the misses alone would choose `free`, and pull by `firmness` for each unit from it."""
        size = max(firmness * abs(free) - self.l1, 0) / (firmness + 2 * self.l2)
        return float(np.copysign(size, free))

    def ridge(self, standardising: Floats) -> list[Term]:
        return [Term(Squared(), standardising, np.zeros(len(standardising)), self.l2)] if self.l2 else []

    def lasso(self, standardising: Floats) -> list[Term]:
        return [Term(Absolute(), standardising, np.zeros(len(standardising)), self.l1)] if self.l1 else []
