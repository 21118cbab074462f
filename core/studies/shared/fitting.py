"""A model with any number of weights, under the user's options: its run, and what its weights mean."""

from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

import numpy as np
from numpy.typing import ArrayLike

from fitreel.core.dataset import Dataset, Floats
from fitreel.core.models.least_squares import LeastSquares
from fitreel.core.models.plane import Plane
from fitreel.core.regression import Regression, regression_for
from fitreel.core.run import Run
from fitreel.core.sampling import Indices, sample_rows
from fitreel.core.train import train
from fitreel.core.training import Training

_WORST_SHOWN = 10  # rows
_NOISE = 1e-6  # of y's size; a run that has converged may still be a tenth of this off


@dataclass(frozen=True, eq=False)
class Fitting:
    dataset: Dataset
    training: Training
    objective: LeastSquares | Regression

    @property
    def model(self) -> LeastSquares:
        return self.objective.model if isinstance(self.objective, Regression) else self.objective

    @cached_property
    def run(self) -> Run[LeastSquares | Regression]:
        return train(self.objective, self.training)

    @property
    def best(self) -> Floats:
        """The minimum or, where there is none, the run's end."""
        return self.run.weights[-1] if self.objective.minimum is None else self.objective.minimum

    @cached_property
    def _worst_missed(self) -> Indices:
        misses = np.abs(self.objective.predict(self.best, self.model.x) - self.dataset.y)
        return np.argpartition(-misses, _WORST_SHOWN)[:_WORST_SHOWN]

    def rows_in_place_of(self, drawn: Indices) -> Indices:
        """As many rows as the scatter draws, and mostly the same: an even sample, and those that are missed worst.

        The scatter favours rows of extreme y, which would make true predictions look too timid.
        """
        if len(drawn) == len(self.dataset):
            return drawn
        even = np.setdiff1d(
            sample_rows(len(self.dataset), len(drawn), self.training.seed), self._worst_missed
        )
        kept = even[sample_rows(len(even), len(drawn) - _WORST_SHOWN, self.training.seed)]
        wanted, rows = np.append(kept, self._worst_missed), drawn.copy()
        rows[~np.isin(drawn, wanted)] = np.setdiff1d(wanted, drawn)
        return rows

    def inputs_of(self, rows: Indices) -> Floats:
        """A row of inputs for each of these rows of the table."""
        return np.column_stack([values[rows] for values, _ in self.dataset.inputs])

    def predict(self, weights: ArrayLike, inputs: ArrayLike) -> Floats:
        """For rows of inputs or, if the table has one input, for plain values of it."""
        return self.objective.predict(weights, self._rows(inputs))

    def features(self, inputs: ArrayLike) -> Floats:
        """What the weights multiply, for the same."""
        return self.model.features(self._rows(inputs))

    def _rows(self, inputs: ArrayLike) -> Floats:
        if self.dataset.further_inputs:
            return np.asarray(inputs, dtype=float)
        x = np.ravel(inputs)
        in_powers = isinstance(self.model, Plane)  # as a penalised curve is
        return x[:, None] ** self._powers[1:] if in_powers else x

    @property
    def _powers(self) -> Indices:
        return np.arange(self.training.degree + 1)

    @cached_property
    def spreads(self) -> Floats:
        """Each input's standard deviation."""
        return np.array([np.std(values) for values, _ in self.dataset.inputs])

    def effects(self, weights: ArrayLike) -> Floats:
        """How far the model rises when one input grows by its standard deviation, and the others stay."""
        return self.objective.coefficients(weights)[..., 1:] * self.spreads

    def coefficients(self, weights: Floats) -> Floats:
        """In the data's units, constant first. One too small to move any prediction is rounding error, and is 0."""
        sizes = np.array([max(-values.min(), values.max()) for values, _ in self.dataset.inputs])
        reach = np.append(1, sizes) if self.dataset.further_inputs else sizes**self._powers
        values = self.objective.coefficients(weights)
        return np.where(np.abs(values) * reach < _NOISE * self.model.y_size, 0.0, values)


@lru_cache(maxsize=3)  # a scene is played once for each piece of its film, and may fit three models
def fitting_for(dataset: Dataset, training: Training, inputs: int) -> Fitting:
    """On so many of the table's inputs, from the first."""
    if inputs < len(dataset.inputs):
        dataset = replace(dataset, further_inputs=dataset.further_inputs[: inputs - 1])
    return Fitting(dataset, training, regression_for(dataset, training))
