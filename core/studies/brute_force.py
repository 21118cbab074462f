"""Trying every combination of weights."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from fitreel.core.dataset import Floats
from fitreel.core.models.polynomial import Polynomial, read_only
from fitreel.core.studies.shared.knobs import Knobs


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


def search_around(knobs: Knobs, settings: int) -> tuple[Grid, int]:
    """A grid that holds the best line, and the row in it whose c is the first guess."""
    held, (c, m) = knobs.valley.held, knobs.problem.best
    row = round(settings * (0.72 if held > c else 0.28))
    heights = held + abs(held - c) / (0.22 * settings) * (np.arange(settings) - row)
    reach = 0.6 * knobs.valley.reach + abs(m - knobs.valley.best) / 2
    return grid_search(
        knobs.problem, heights, (m + knobs.valley.best) / 2 + np.linspace(-reach, reach, settings)
    ), row
