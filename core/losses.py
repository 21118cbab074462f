"""What one row adds to the cost, as a function of its miss: the model's output less the answer."""

from dataclasses import dataclass

import numpy as np

from fitreel.core.dataset import Floats
from fitreel.core.training import Training

HUBER_DELTA = 1.0  # PyTorch's


class Loss:
    is_squared = False
    is_straight_far_out = False  # so its minimum may be a whole flat stretch

    def value(self, miss: Floats) -> Floats:
        raise NotImplementedError

    def slope(self, miss: Floats) -> Floats:
        raise NotImplementedError

    def rounded(self, miss: Floats, softness: float) -> tuple[Floats, Floats]:
        """The slope and the curvature, with any corner rounded over about `softness`."""
        raise NotImplementedError

    def bend(self, typical: float) -> float:
        """The curvature that a rate must allow for, among misses of about this size."""
        raise NotImplementedError


@dataclass(frozen=True)
class Squared(Loss):
    share: float = 1.0
    is_squared = True

    def value(self, miss: Floats) -> Floats:
        return self.share * np.square(miss)

    def slope(self, miss: Floats) -> Floats:
        return 2 * self.share * miss

    def rounded(self, miss: Floats, softness: float) -> tuple[Floats, Floats]:
        return self.slope(miss), np.full_like(miss, 2 * self.share)

    def bend(self, typical: float) -> float:
        return 2 * self.share


class Absolute(Loss):
    is_straight_far_out = True

    def value(self, miss: Floats) -> Floats:
        return np.abs(miss)

    def slope(self, miss: Floats) -> Floats:
        return np.sign(miss)

    def rounded(self, miss: Floats, softness: float) -> tuple[Floats, Floats]:
        length = np.sqrt(miss * miss + softness**2)
        return miss / length, np.square(softness / length) / length

    def bend(self, typical: float) -> float:
        return 1 / typical


@dataclass(frozen=True)
class Huber(Loss):
    """Half the square up to `delta`, and straight from there on."""

    delta: float
    is_straight_far_out = True

    def value(self, miss: Floats) -> Floats:
        slope = self.slope(miss)
        return slope * (miss - slope / 2)

    def slope(self, miss: Floats) -> Floats:
        return np.minimum(np.maximum(miss, -self.delta), self.delta)

    def rounded(self, miss: Floats, softness: float) -> tuple[Floats, Floats]:
        # The slope is (|miss + delta| − |miss − delta|) / 2, written so that a small delta keeps its digits.
        above, below = np.hypot(miss + self.delta, softness), np.hypot(miss - self.delta, softness)
        share = 2 * self.delta / (above + below)
        bend = 1 - miss * ((miss + self.delta) / above + (miss - self.delta) / below) / (above + below)
        return miss * share, share * np.maximum(bend, 0)

    def bend(self, typical: float) -> float:
        return min(self.delta / typical, 1.0)


class Logistic(Loss):
    """The log loss. A row's miss is the log odds that the model gives to the wrong answer."""

    def value(self, miss: Floats) -> Floats:
        return np.maximum(miss, 0) + np.log1p(np.exp(-np.abs(miss)))

    def slope(self, miss: Floats) -> Floats:
        return sigmoid(miss)

    def rounded(self, miss: Floats, softness: float) -> tuple[Floats, Floats]:
        wrong = sigmoid(miss)
        return wrong, wrong * (1 - wrong)

    def bend(self, typical: float) -> float:
        return 0.25


def sigmoid(odds: Floats) -> Floats:
    return 1 / (1 + np.exp(np.minimum(-odds, 700)))


def loss_for(training: Training) -> Loss:
    return {
        "mse": Squared(),
        "half-mse": Squared(0.5),
        "mae": Absolute(),
        "huber": Huber(training.huber_delta or HUBER_DELTA),
        "log": Logistic(),
    }[training.loss]


@dataclass(frozen=True, eq=False)
class Term:
    """`price` times the summed loss of the misses `matrix @ offset + base`. A cost is a sum of these."""

    loss: Loss
    matrix: Floats
    base: Floats
    price: float

    def misses(self, offsets: Floats) -> Floats:
        return offsets @ self.matrix.T + self.base

    def cost(self, offsets: Floats) -> Floats:
        return self.price * self.loss.value(self.misses(offsets)).sum(axis=-1)

    def gradient(self, offsets: Floats) -> Floats:
        return self.price * (self.loss.slope(self.misses(offsets)) @ self.matrix)

    def about(self, offset: Floats) -> "Term":
        """The same term, for offsets from this one."""
        return Term(self.loss, self.matrix, self.misses(offset), self.price)
