"""A fit whose cost is not convex: the frequency f of the wave ŷ = sin(f·x)."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from fitreel.core.batches import mini_batches
from fitreel.core.dataset import Floats, read_only
from fitreel.core.objective import Mask, Objective, Pull
from fitreel.core.optimizers import RULES
from fitreel.core.train import train
from fitreel.core.training import Training

TRUE_FREQUENCY = 3.0
FREQUENCY_RANGE = (0.4, 5.6)  # holds the true valley and false ones on each side
ROWS = 48
NOISE = 0.15
ARRIVED = 1e-6  # the derivative
PATIENCE = 1000  # steps
WAY_DOWN = 0.5  # from a hilltop to a valley's floor, roughly


@dataclass(frozen=True, eq=False)
class Wave:
    """Methods take one frequency or an array of them."""

    x: Floats
    y: Floats

    def predict(self, frequency: ArrayLike, x: ArrayLike) -> Floats:
        return np.sin(np.multiply.outer(frequency, x))

    def cost(self, frequency: ArrayLike) -> Floats:
        return np.square(self.y - self.predict(frequency, self.x)).mean(axis=-1)

    def derivative(self, frequency: ArrayLike) -> Floats:
        phase = np.multiply.outer(frequency, self.x)
        return -2 * ((self.y - np.sin(phase)) * self.x * np.cos(phase)).mean(axis=-1)

    @cached_property
    def _turns(self) -> tuple[Floats, Floats]:
        frequencies = np.linspace(*FREQUENCY_RANGE, 5000)
        turns = np.diff(np.sign(self.derivative(frequencies)), prepend=np.nan)
        return frequencies[turns > 0], frequencies[turns < 0]

    @property
    def floors(self) -> Floats:
        """The frequency at the bottom of each valley in FREQUENCY_RANGE, from the left."""
        return self._turns[0]

    @property
    def deepest(self) -> int:
        return int(self.cost(self.floors).argmin())

    def valley_of(self, frequency: Floats) -> np.ndarray:
        """An index into `floors`, or −1 outside FREQUENCY_RANGE."""
        floors, tops = self._turns
        between = tops[(floors[0] < tops) & (tops < floors[-1])]
        inside = (FREQUENCY_RANGE[0] <= frequency) & (frequency <= FREQUENCY_RANGE[1])
        return np.where(inside, np.searchsorted(between, frequency), -1)

    def is_flat(self, frequency: ArrayLike) -> bool:
        return bool(np.abs(self.derivative(frequency)).max() <= ARRIVED)

    def default_rate(self, training: Training) -> float:
        """The optimiser's usual pace, slowed by the share of the rows that a mini-batch leaves out."""
        rule, rows = RULES[training.optimizer], len(self.x)
        limit = 2 / float(np.mean(self.x**2))  # that mean is about the deepest valley's curvature
        return (
            rule.pace
            * (limit if rule.stability else WAY_DOWN)
            * min(training.batch_size or rows, rows)
            / rows
        )

    def descend(self, starts: ArrayLike, training: Training) -> Floats:
        """A row for each step, from the start, and a column for each ball. It ends once all have settled."""
        balls = _Balls(self, np.array(starts, dtype=float, ndmin=1))
        rate, steps = training.learning_rate or self.default_rate(training), training.steps
        path = train(
            balls, replace(training, learning_rate=rate, steps=PATIENCE if steps is None else steps)
        ).weights
        settled = np.flatnonzero(balls.has_arrived(path, path))
        return path[: settled[0] + 1] if len(settled) else path


class _Balls(Objective):
    """Each ball's frequency is one weight. Their costs add up, so no ball feels another."""

    def __init__(self, wave: Wave, starts: Floats) -> None:
        self.wave, self.starts = wave, starts

    def cost(self, weights: ArrayLike) -> Floats:
        return self.wave.cost(weights).sum(axis=-1)

    def gradient(self, weights: ArrayLike) -> Floats:
        return self.wave.derivative(weights)

    @property
    def rows(self) -> int:
        return len(self.wave.x)

    @property
    def default_start(self) -> Floats:
        return self.starts

    def batch_pulls(self, size: int, seed: int) -> Iterator[Pull]:
        batches = mini_batches(self.rows, size, seed, lambda rows: (self.wave.x[rows], self.wave.y[rows]))
        return (Wave(*batch).derivative for batch in batches)

    def has_arrived(self, offsets: Floats, excess: Floats) -> Mask:
        return np.abs(self.gradient(offsets)).max(axis=-1) <= ARRIVED


def noisy_wave(seed: int = 0) -> Wave:
    """Points on a wave of TRUE_FREQUENCY, evenly spaced from 0 to 2π, with bell-shaped noise."""
    x = np.linspace(0, 2 * np.pi, ROWS)
    noise = np.random.default_rng(seed).normal(0, NOISE, ROWS)
    return Wave(read_only(x), read_only(np.sin(TRUE_FREQUENCY * x) + noise))
