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

    def ridge(self, standardising: Floats) -> list[Term]:
        return [Term(Squared(), standardising, np.zeros(len(standardising)), self.l2)] if self.l2 else []

    def lasso(self, standardising: Floats) -> list[Term]:
        return [Term(Absolute(), standardising, np.zeros(len(standardising)), self.l1)] if self.l1 else []
