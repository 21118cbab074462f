"""Lines pinned to the centre of the data. Only their slope is free, and the best line is one of them."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from fitreel.core.dataset import Dataset, Floats
from fitreel.core.models.polynomial import Polynomial
from fitreel.core.run import Run
from fitreel.core.train import train
from fitreel.core.training import Scale, Training


class Pivot:
    """Methods take one slope or an array of them, in the data's units however x is scaled for descent."""

    def __init__(self, dataset: Dataset, scale: Scale = "auto") -> None:
        self.center = float(dataset.x.mean()), float(dataset.y.mean())
        x, y = dataset.x - self.center[0], dataset.y - self.center[1]
        self.problem = Polynomial(x, y, intercept=False, scale=scale)
        self._span = self.problem.scaling.span
        self.best = float(self.problem.best[0]) / self._span
        # The spread of y over that of x. No least-squares slope is steeper.
        self.steepest = self.problem.y_size / abs(float(self.problem.factor[0, 0]) * self._span)

    def predict(self, slope: float, x: ArrayLike) -> Floats:
        return self.center[1] + slope * (np.asarray(x) - self.center[0])

    def cost(self, slope: ArrayLike) -> Floats:
        return self.problem.cost(np.asarray(slope)[..., None] * self._span)

    def derivative(self, slope: ArrayLike) -> Floats:
        return self.problem.gradient(np.asarray(slope)[..., None] * self._span)[..., 0] * self._span

    def descend(self, start: float, training: Training, pace: float) -> Run:
        """Plain descent that is given no rate takes `pace`, as a share of the largest stable one."""
        if training.optimizer == "gd" and not (training.batch_size or training.learning_rate):
            training = replace(training, learning_rate=pace * self.problem.rate_limit)
        return train(self.problem, replace(training, no_intercept=True, start_slope=start))


def slopes_by_step(runs: Sequence[Run]) -> Floats:
    """A row for each step and a column for each run. A run that has ended stays where it is."""
    steps = max(run.steps for run in runs)
    return np.column_stack([np.pad(run.coefficients[:, 1], (0, steps - run.steps), "edge") for run in runs])
