"""Cross-validation that reads each row once: every fold is kept as a small triangle."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from fitreel.core.dataset import Floats
from fitreel.core.models.exact import fold
from fitreel.core.models.priced import FINEST, Priced
from fitreel.core.sampling import Indices

FOLDS = 10


def deal(rows: int, seed: int) -> list[Indices]:
    """The rows, shuffled into folds. A small table has one row in each."""
    shuffled = np.random.default_rng(seed).permutation(rows)
    return [np.sort(each) for each in np.array_split(shuffled, min(FOLDS, rows))]


@dataclass(frozen=True, eq=False)
class Fitted:
    """Some folds, with the inputs standardised on their rows alone."""

    priced: Priced
    means: Floats  # of the inputs, and then y
    spreads: Floats

    @classmethod
    def to(cls, triangles: Sequence[Floats]) -> "Fitted":
        triangle = np.asarray(np.linalg.qr(np.vstack(triangles), mode="r"))
        triangle /= triangle[0, 0]  # the root of the number of rows
        means, centred = triangle[0, 1:], triangle[1:, 1:-1]
        spreads = np.linalg.norm(centred, axis=0)
        spreads[spreads <= FINEST * np.abs(means[:-1])] = np.inf  # an input that never varies has no weight
        return cls(Priced(centred / spreads, triangle[1:, -1]), means, spreads)

    def squared_misses(self, triangle: Floats, weights: Floats) -> Floats:
        """Summed over the rows of a fold, for each row of weights."""
        centred = triangle[:, 1:] - triangle[:, :1] * self.means
        misses: Floats = np.square((weights / self.spreads) @ centred[:, :-1].T - centred[:, -1]).sum(axis=-1)
        return misses


class Folds:
    """`inputs` gives those of some rows, a column each, near to 0 for a usual row."""

    def __init__(self, inputs: Callable[[Indices], Floats], y: Floats, seed: int) -> None:
        self.rows, self.dealt, middle = len(y), deal(len(y), seed), float(np.median(y))
        self._seed = seed
        self._triangle_of = lambda rows: _triangle(inputs, y[rows] - middle, rows)
        self._triangles = [*map(self._triangle_of, self.dealt)]
        self.whole = Fitted.to(self._triangles).priced
        self._others = [
            Fitted.to(self._triangles[:place] + self._triangles[place + 1 :])
            for place in range(len(self.dealt))
        ]

    @property
    def fewest_seen(self) -> int:
        return self.rows - len(self.dealt[0])

    def unseen_cost(self, solve: Callable[[Priced], Floats]) -> Floats:
        """The mean squared miss of each row, by weights that were solved for without its fold."""
        folds = zip(self._others, self._triangles, strict=True)
        misses = [others.squared_misses(triangle, solve(others.priced)) for others, triangle in folds]
        cost: Floats = np.sum(misses, axis=0) / self.rows
        return cost

    def handfuls(self, rows: int, draws: int) -> Iterator[tuple[int, Indices]]:
        """For each fold, so many seeded draws of rows from the others."""
        random = np.random.default_rng(self._seed)
        for place in range(len(self.dealt)):
            others = np.concatenate(self.dealt[:place] + self.dealt[place + 1 :])
            for _ in range(draws):
                yield place, random.choice(others, rows, replace=False)

    def scarce_cost(self, solve: Callable[[Priced], Floats], rows: int, draws: int) -> Floats:
        """The unseen cost if each fit has only a handful of the other folds' rows."""
        fits = ((place, Fitted.to([self._triangle_of(few)])) for place, few in self.handfuls(rows, draws))
        costs = [
            fit.squared_misses(self._triangles[place], solve(fit.priced)) / len(self.dealt[place])
            for place, fit in fits
        ]
        return np.mean(costs, axis=0)


def _triangle(inputs: Callable[[Indices], Floats], y: Floats, rows: Indices) -> Floats:
    """Its columns have the same products as the rows' 1, inputs and y."""

    def columns(block: slice) -> Floats:
        return np.vstack([np.ones(len(rows[block])), inputs(rows[block]).T]).T

    factor, target, rest = fold(columns, columns(slice(1)).shape[1], y, 0.0)
    triangle: Floats = np.block([[factor, target[:, None]], [0 * target, np.sqrt(rest)]]) * np.sqrt(len(y))
    return triangle
