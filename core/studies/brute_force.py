"""Trying every combination of weights, and what that and descent each spend on so many knobs."""

from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np
from numpy.typing import ArrayLike

from fitreel.core.dataset import Dataset, Floats
from fitreel.core.errors import DataError
from fitreel.core.models.polynomial import Polynomial, problem_for, read_only
from fitreel.core.run import Run
from fitreel.core.train import train
from fitreel.core.training import Training


@dataclass(frozen=True, eq=False)
class Grid:
    weights: Floats  # weights[i, j] holds the first axis's value i and the second's value j
    costs: Floats  # costs[i, j]

    @property
    def tries(self) -> int:
        return self.costs.size

    @property
    def best_index(self) -> tuple[int, ...]:
        return tuple(map(int, np.unravel_index(self.costs.argmin(), self.costs.shape)))

    @property
    def best(self) -> Floats:
        return self.weights[self.best_index]

    @property
    def worst(self) -> Floats:
        return self.weights[np.unravel_index(self.costs.argmax(), self.costs.shape)]

    @property
    def best_cost(self) -> float:
        return float(self.costs.min())


def grid_search(problem: Polynomial, *axes: ArrayLike) -> Grid:
    """Each axis lists the values to try for one weight, in order. A single value holds that weight still."""
    weights = np.stack(np.meshgrid(*axes, indexing="ij"), axis=-1)
    return Grid(read_only(weights), read_only(problem.cost(weights)))


def scan_order(grid: Grid, first_row: int) -> np.ndarray:
    """The (row, column) of each try: one row from the left, then the rest from the last, to and fro."""
    rows, columns = grid.costs.shape
    ordered = [first_row, *(row for row in reversed(range(rows)) if row != first_row)]
    return np.array(
        [
            (row, column)
            for turn, row in enumerate(ordered)
            for column in range(columns)[:: 1 if turn % 2 or not turn else -1]
        ]
    )


@dataclass(frozen=True)
class Effort:
    knobs: int
    tries: int
    run: Run | None  # None if the data has too few different x for such a curve

    @property
    def steps(self) -> int | None:
        """Those that descent needed to get close to the best cost, if it did."""
        return self.run.steps_to_within() if self.run else None


@lru_cache(maxsize=1)  # its runs may be long, and a scene is played once for each piece of its film
def efforts(dataset: Dataset, training: Training, settings: int, most_knobs: int) -> list[Effort]:
    """For a line and then for polynomials, against a grid with this many settings of each knob."""

    def descend(degree: int) -> Run | None:
        curved = replace(training, degree=degree)
        try:
            return train(problem_for(dataset, curved), curved)
        except DataError:
            return None

    return [Effort(knobs, settings**knobs, descend(knobs - 1)) for knobs in range(2, most_knobs + 1)]
