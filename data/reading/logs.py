"""The columns of someone else's training log."""

import re
from collections.abc import Mapping, Sequence

import numpy as np

from fitreel.core.dataset import Floats
from fitreel.core.errors import DataError
from fitreel.data.reading.columns import find_name, folded, listed
from fitreel.data.reading.frames import Frame
from fitreel.data.reading.readings import Spelling
from fitreel.data.reading.table import Table

# The first that fits any header decides. "a" is in none, since books write both ax + b and a + bx.
NAMES = {
    "slope": ("slope", r"(\w+_)?(w|weights?|coef|coefficients?)_?1?|m|k|(theta|beta|[θβba])_?1"),
    "intercept": ("intercept", r"(\w+_)?(bias|intercept|const|constant)|b|c|(theta|beta|[θβbaw])_?0"),
    "step": (r"(global_)?steps?", r"iter(ation)?s?|it|i|t", r"epochs?"),
}


def read_log(table: Table | Frame, given: Mapping[str, object], mark: str | None) -> tuple[Floats, list[str]]:
    """A row for each line, holding the slope, the intercept and any counters. And the headers of these."""
    found = [at for role in NAMES for at in _columns(table.headers, role, given.get(role))]
    if found[0] == found[1]:
        raise DataError(
            "The log's slope and intercept must be two columns. Give --run-slope and --run-intercept."
        )
    columns = table.read({f"column {at + 1}": at for at in found}, mark)
    read = [cells.read(Spelling(mark)) for cells in columns]
    for cells, values in zip(columns, read, strict=True):
        if (odd := cells.filled & (np.isnan(values.numbers) | bool(values.days))).any():
            raise DataError(f"{cells.cite(int(odd.argmax()))} in the logged run is not a number.")
    log = np.column_stack([values.numbers for values in read])
    if isinstance(table, Table):
        table.check_aligned(~table.ignored)
        # pandas writes NaN as an empty cell, so a row of two of them stays if the log has no more columns.
        log = log[~table.ignored | (table.rows_beginning(rb"[,;\t]\n") & (table.width == 2))]
    return log, [cells.header for cells in columns]


def _columns(headers: Sequence[str], role: str, wanted: object) -> list[int]:
    if wanted is not None:
        return [find_name(headers, wanted, f"--run-{role}")]
    words = [re.sub(r"\W+", "_", folded(header)).strip("_") for header in headers]
    found = [[at for at, word in enumerate(words) if re.fullmatch(name, word)] for name in NAMES[role]]
    if role == "step":
        return [at for columns in found for at in columns]
    if len(best := found[0] or found[1]) != 1:
        choices = listed(headers, best or range(len(headers)))
        raise DataError(f"Which column of the log is the {role}? Give --run-{role} one of: {choices}.")
    return best
