"""How the rate changes along a run. The named schedules are PyTorch's, advanced once a step."""

import math
from collections.abc import Callable

import numpy as np

from fitreel.core.dataset import Floats
from fitreel.core.objective import Objective

# The rate of a step, from how many came before it, where it starts, and the gradient there.
Rates = Callable[[int, Floats, Floats], float]

GROWTH = 1.25
_MOST_HALVINGS = 200


def stepped(rate: float, decay: float, every: int) -> Rates:
    """With `every` at 1 it is exponential, and with `decay` at 1 constant."""
    return lambda taken, offset, gradient: rate * decay ** (taken // every)


def cosine(rate: float, steps: int) -> Rates:
    return lambda taken, offset, gradient: rate * (1 + math.cos(math.pi * taken / steps)) / 2


class Searched:
    """Plain descent's rate where the curvature varies: it grows, and halves until a step does not overshoot."""

    def __init__(self, objective: Objective, rate: float) -> None:
        self._objective, self._next = objective, rate
        self._known: tuple[bytes, Floats] | None = None

    def pull(self, offset: Floats) -> Floats:
        """The objective's. The search has mostly found it already."""
        if self._known is None or self._known[0] != offset.tobytes():
            self._known = offset.tobytes(), self._objective.pull(offset)
        return self._known[1]

    def __call__(self, taken: int, offset: Floats, gradient: Floats) -> float:
        rate = self._next
        for _ in range(_MOST_HALVINGS):
            trial = self._objective.shrunk(offset - rate * gradient, rate)
            move = trial - offset
            # Nor may the slope more than double, or the steps would lengthen towards a pole and leap it.
            if rate * abs((self.pull(trial) - gradient).dot(move)) <= move.dot(move):
                break
            rate /= 2
        self._next = min(rate * GROWTH, np.finfo(float).max / 2) if move.any() else rate
        return rate
