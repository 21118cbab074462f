"""What the trainer descends: a cost, its gradient, and its minimum where that is known."""

from collections.abc import Callable, Iterator
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike, NDArray

from fitreel.core.dataset import Floats
from fitreel.core.training import Training

BLOWN_UP = 1e6  # times the first cost
FEWEST_DIVERGING_STEPS = 4  # enough to draw a zigzag
LARGEST_VALUE = 1e300

Mask = NDArray[np.bool_]
Pull = Callable[[Floats], Floats]  # a gradient at one offset


class Objective:
    """Weights lie along the last axis, and methods broadcast over the others.

    The trainer works in *offsets* from `anchor`, since a large weight would swallow a small step.
    """

    is_quadratic = False  # so one rate suits it everywhere, and `rate_limit` is exact
    has_corners = False  # so steps of one size would hop about the minimum for ever

    def cost(self, weights: ArrayLike) -> Floats:
        raise NotImplementedError

    def gradient(self, weights: ArrayLike) -> Floats:
        raise NotImplementedError

    def coefficients(self, weights: ArrayLike) -> Floats:
        """The weights as the user knows them."""
        return np.asarray(weights, dtype=float)

    @property
    def minimum(self) -> Floats | None:
        return None

    @property
    def best_cost(self) -> float:
        """Not a number, if the minimum is unknown."""
        return np.nan

    @property
    def cost_size(self) -> float:
        """A positive yardstick for costs."""
        return 1.0

    @property
    def rows(self) -> int:
        """How many there are to deal into mini-batches."""
        return 0

    @property
    def rows_read(self) -> int:
        """By a step that takes no mini-batch."""
        return 0

    # Where a run starts, and how fast it may go.

    @property
    def default_start(self) -> Floats:
        raise NotImplementedError

    def start(self, training: Training) -> Floats:
        return self.default_start

    def way_to_go(self, start: Floats) -> float:
        """The furthest that a weight has to move, from this start or the default one."""
        return float(np.abs(np.array([self.default_start, start]) - self.anchor).max()) or 1.0

    @property
    def rate_limit(self) -> float:
        """Plain descent converges below this rate: 2 over the largest curvature."""
        raise NotImplementedError

    def usual_rate(self, rate: float) -> float:
        """A default rate as it is taken: rounded, where a step is meant to be checked by hand."""
        return rate

    def rate_limit_from(self, start: Floats) -> float:
        return self.rate_limit

    @property
    def condition(self) -> float:
        """The largest curvature over the smallest, as far as it is known."""
        return 1.0

    def quiet_rate(self, batch_size: int) -> float:
        """The largest rate at which such mini-batches add little to the cost."""
        raise NotImplementedError

    def bold_rate(self, batch_size: int) -> float:
        """The rate that such mini-batches may set out with, if it is going to fall."""
        return self.quiet_rate(batch_size)

    # A step.

    @cached_property
    def anchor(self) -> Floats:
        return np.zeros_like(self.default_start) if self.minimum is None else self.minimum

    def pull(self, offset: Floats) -> Floats:
        """The gradient of all the cost but what `shrunk` deals with."""
        return self.gradient(self.anchor + offset)

    def batch_pulls(self, size: int, seed: int) -> Iterator[Pull]:
        raise NotImplementedError

    def shrunk(self, offset: Floats, reach: float | Floats) -> Floats:
        """The offset after a lasso has drawn its weights towards 0, by `reach` times its force."""
        return offset

    # How a run ends.

    def excess(self, offsets: ArrayLike) -> Floats:
        """The cost at `anchor + offsets`, less the best if that is known."""
        return self.cost(self.anchor + np.asarray(offsets)) - np.nan_to_num(self.best_cost)

    def has_arrived(self, offsets: Floats, excess: Floats) -> Mask:
        raise NotImplementedError

    def blown_up_excess(self, start: Floats) -> float:
        return BLOWN_UP * max(abs(float(self.cost(start))), self.cost_size)

    def finite_rows(self, weights: Floats) -> int:
        """How many leading rows of weights have a cost, gradient and coefficients that can be recorded."""
        with np.errstate(all="ignore"):
            finite = np.abs(self.cost(weights)) < LARGEST_VALUE
            for values in (self.gradient(weights), self.coefficients(weights)):
                finite &= (np.abs(values) < LARGEST_VALUE).all(axis=-1)
        return len(weights) if finite.all() else int(finite.argmin())

    def obstacle(self, weights: Floats) -> str:
        """Why a run that ended here is not at a minimum, if the objective itself is the cause."""
        return ""
