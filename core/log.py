"""One run picked out of a training log, with the log's own step numbers."""

import numpy as np

from fitreel.core.dataset import Floats
from fitreel.core.errors import DataError, OptionError

Log = tuple[tuple[float, ...], ...]  # in each row the intercept, the slope and, if known, the step's number


def pick_run(table: Floats, headers: list[str], number: int | None) -> tuple[Log, str]:
    """`table` holds the slope, the intercept and any counters. Also says how it was read, unless that is plain."""
    runs = _runs(table)
    if number is None and len(runs) > 1:
        raise DataError(
            f'The log holds {len(runs)} runs: its "{headers[2]}" starts again after {len(runs[0]):,} rows. '
            f"Pick one with --run-number, from 1 to {len(runs)}."
        )
    if number is not None and not 1 <= number <= len(runs):
        raise OptionError(f"--run-number must be from 1 to {len(runs)} for this log, not {number}.")
    rows = runs[(number or 1) - 1]
    # No run comes back from NaN, so a gap before the end is only a row in which nothing was logged.
    gaps = np.isnan(rows[:, :2]).any(axis=1)
    rows = rows[~gaps | (np.arange(len(rows)) > np.flatnonzero(~gaps).max(initial=-1))]
    if not len(rows):
        raise DataError("The logged run is empty. It needs a row for each step.")
    counters = [at for at in range(2, len(headers)) if _numbers_the_rows(rows[:, at])][:1]
    roles = zip(("slope", "intercept", "step"), (headers[at] for at in (0, 1, *counters)), strict=False)
    told = [f'"{header}" as the {role}' for role, header in roles if header.casefold() != role]
    told += [f"run {number} of {len(runs)}"] * (len(runs) > 1)
    return tuple(map(tuple, rows[:, [1, 0, *counters]].tolist())), ", ".join(told)


def _runs(table: Floats) -> list[Floats]:
    """A new one starts where a counter falls, unless another rises, as the epoch does when its batches start again."""
    counted = np.flatnonzero(~np.isnan(table[:, 2:]).all(axis=1))
    moves = np.diff(table[counted, 2:], axis=0)
    return np.split(table, counted[1:][(moves < 0).any(axis=1) & ~(moves > 0).any(axis=1)])


def _numbers_the_rows(counter: Floats) -> bool:
    is_whole = (counter == np.clip(counter.round(), 0, 1e15)).all()
    return bool(is_whole and (np.diff(counter) > 0).all())
