"""Seeded mini-batches: each epoch shuffles the rows and deals them out, the last batch taking the rest."""

from collections.abc import Callable, Iterator

import numpy as np

from fitreel.core.dataset import Floats

NOISE = 0.01  # the share of the best cost that mini-batches may add at the default rate
EARLY_NOISE = 0.2  # the same at first, where a schedule will take the rate away
_ROWS_AT_ONCE = 8192

Batch = tuple[Floats, Floats]


def mini_batches(rows: int, size: int, seed: int, fetch: Callable[[np.ndarray], Batch]) -> Iterator[Batch]:
    """Endless batches. `fetch` gives two arrays for row numbers, such as their inputs and their answers."""
    random = np.random.default_rng(seed)
    # Rows are fetched about a block at a time: many epochs of a small table, or part of a large one.
    epochs, stride = max(_ROWS_AT_ONCE // rows, 1), size * (_ROWS_AT_ONCE // size + 1)
    while True:
        orders = random.permuted(np.tile(np.arange(rows), (epochs, 1)), axis=1)
        for first in range(0, rows, stride):
            chosen = orders[:, first : first + stride]
            fetched = (each.reshape(chosen.shape + each.shape[1:]) for each in fetch(chosen.ravel()))
            for inputs, answers in zip(*fetched, strict=True):
                for row in range(0, len(answers), size):
                    yield inputs[row : row + size], answers[row : row + size]


def dealt_rows(rows: int, size: int, seed: int) -> Iterator[np.ndarray]:
    """The row numbers of those same batches."""
    return (chosen for chosen, _ in mini_batches(rows, size, seed, lambda chosen: (chosen, chosen)))


def effective_size(rows: int, size: int) -> float:
    """The harmonic mean of an epoch's batch sizes: a short last batch adds more than its share of noise."""
    full, rest = divmod(rows, size)
    return (full + 1) / (full / size + 1 / rest) if rest else size
