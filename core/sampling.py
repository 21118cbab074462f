"""Seeded choices of rows."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from fitreel.core.dataset import Dataset, Floats
from fitreel.core.errors import DataError

Indices = NDArray[np.intp]
TEST_SHARE = 0.2
_STRONGEST = 10  # rows
_GRID = 10  # strips each way


def sample_rows(rows: int, limit: int, seed: int) -> Indices:
    """At most `limit` different rows, in their order."""
    if rows <= limit:
        return np.arange(rows)
    return np.sort(np.random.default_rng(seed).choice(rows, limit, replace=False))


def deciding_rows(x: Floats, y: Floats) -> Indices:
    """The extremes of x and of y, and the rows without which the best line would move most."""
    pull = _pulls(x, y)
    strongest = np.argpartition(-pull, min(_STRONGEST, len(x)) - 1)[:_STRONGEST]
    return np.unique([x.argmin(), x.argmax(), y.argmin(), y.argmax(), *strongest])


@lru_cache(maxsize=1)  # every scene asks, and a table may have millions of rows
def rows_to_draw(dataset: Dataset, limit: int, seed: int) -> Indices:
    """A sample that hides nothing: it has the deciding rows, and one from every part of the plot that has any."""
    x, y = dataset.x, dataset.y
    drawn = sample_rows(len(x), limit, seed)
    if len(drawn) == len(x):
        return drawn
    cells = _GRID * _strips(x) + _strips(y)
    sampled, needed = np.isin(cells, cells[drawn]), deciding_rows(x, y)
    lonely = np.flatnonzero(~sampled)[np.unique(cells[~sampled], return_index=True)[1]]
    first_in_cell = drawn[np.unique(cells[drawn], return_index=True)[1]]
    needed = np.unique([*needed, *lonely, *first_in_cell])
    others = np.random.default_rng(seed).permutation(np.setdiff1d(drawn, needed))
    return np.sort(np.append(needed, others)[:limit])


def _strips(values: Floats) -> Indices:
    shares = (values - values.min()) / (np.ptp(values) or 1)
    return np.minimum((shares * _GRID).astype(np.intp), _GRID - 1)


def _pulls(x: Floats, y: Floats) -> Floats:
    """Cook's distance for a line, but for a factor that all rows share."""
    across, up = ((values - values.mean()) / (np.ptp(values) or 1) for values in (x, y))
    spread = float(across @ across) or 1.0
    leverage = 1 / len(x) + across**2 / spread
    misses = up - across * (across @ up) / spread
    return misses**2 * leverage / np.maximum(1 - leverage, 1e-12) ** 2


def split_rows(rows: int, seed: int) -> tuple[Indices, Indices]:
    """The seen rows, at least two, and the unseen rows, at least one. Both are in order."""
    if rows < 3:
        raise DataError(f"Splitting needs at least 3 rows, 2 to fit and 1 to test, and the data has {rows}.")
    unseen = sample_rows(rows, min(max(round(rows * TEST_SHARE), 1), rows - 2), seed)
    return np.delete(np.arange(rows), unseen), unseen
