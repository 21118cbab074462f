"""What a cell may hold, and a column of cells read as the one kind that they all hold."""

import re
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from fitreel.data.reading.dates import date_in, days_of, read_dates
from fitreel.data.reading.numerals import MARKS, number_in, read_numbers
from fitreel.data.reading.readings import Place, Spelling, Values
from fitreel.data.reading.shapes import Group, grouped, shape_of
from fitreel.data.reading.times import in_their_unit, read_times, time_in

Mask = NDArray[np.bool_]

# A kind is one of these, or NUMBER followed by the unit typed beside it.
EMPTY, MISSING, WORD = "empty", "missing", "word"
ANSWER, DATE, TIME, NUMBER = "answer", "date", "time", "number"
SHEET_ERROR = r"#(?:N/A|NV|[A-Z/]+0?[!?])"
STATUS = r" (?!bn)[bcdefnprsuz]{1,3}| [EPR]"  # how statistical offices mark a break, an estimate and so on
MISSING_MARK = re.compile(
    rf"[-—?*._…:/=]+(?:{STATUS})?|n[./]?[ad]\.?|[-+]?nan|nat|null|none|nil|missing|unknown|<na>|\\n|{SHEET_ERROR}",
    re.IGNORECASE,
)
INFINITY = re.compile(r"\s*[-+]?(?:inf|infinity|∞)\s*", re.IGNORECASE)
ANSWERS = {
    **dict.fromkeys(("yes", "y", "true", "t", "ja", "wahr", "oui", "vrai", "sí", "si", "sim", "да"), 1.0),
    **dict.fromkeys(("no", "n", "false", "f", "nein", "falsch", "non", "faux", "nee", "não", "нет"), 0.0),
}


def kinds_of(cell: str) -> tuple[str, ...]:
    return shape_kinds(shape_of(cell))


def is_value(cell: str) -> bool:
    return kinds_of(cell)[0] not in (EMPTY, MISSING, WORD)


def are_answers(cells: Iterable[str]) -> bool:
    """Whether there are some, and most say yes or no."""
    said = [cell.strip().casefold() in ANSWERS for cell in cells if kinds_of(cell)[0] not in (EMPTY, MISSING)]
    return 2 * sum(said) > len(said)


@lru_cache(maxsize=4096)
def shape_kinds(shape: str) -> tuple[str, ...]:
    """All that a cell could be, likeliest first: "5 s" has a unit, is a duration, or has a status letter."""
    text, number = shape.strip(), number_in(shape)
    kinds = {
        DATE: "0" in text and date_in(shape),
        NUMBER + (number.unit if number else ""): number or INFINITY.fullmatch(text),
        TIME: "0" in text and time_in(shape),
    }
    is_marked = number and re.fullmatch(rf".*0(?:{STATUS})", text)
    found = (*(kind for kind, fits in kinds.items() if fits), *([NUMBER] if is_marked else []))
    return found or (EMPTY if not text else MISSING if MISSING_MARK.fullmatch(text) else WORD,)


class Cells:
    """One column, which may mix text with ready numbers. `mark` is its table's decimal mark, if that shows."""

    def __init__(
        self, header: str, cells: pd.Series, place: Place, mark: str | None = None, european: bool = False
    ) -> None:
        self.header, self.cells, self.place, self.mark, self.european = header, cells, place, mark, european
        self.ready = np.full(len(cells), np.nan)
        self.groups: list[Group] = []
        if cells.dtype.kind in "iuf":
            self.ready = cells.to_numpy(float, na_value=np.nan, copy=True)
        elif cells.dtype.kind not in "mM":
            objects = cells.to_numpy(object, na_value=np.nan)
            is_ready = np.frompyfunc(type, 1, 1)(objects) == np.array(float)
            self.ready[is_ready] = objects[is_ready]
            self.groups = grouped(list(map(str, objects[~is_ready])), np.flatnonzero(~is_ready))
        self.groups = [group for group in self.groups if shape_kinds(group.shape)[0] not in (EMPTY, MISSING)]
        self.filled, self.worded = ~np.isnan(self.ready), np.zeros(len(cells), bool)
        for group in self.groups:
            self.filled[group.rows] = True
            self.worded[group.rows] = shape_kinds(group.shape) == (WORD,) and group.shape.strip()[0].isalpha()

    def text(self, row: int) -> str:
        cell = self.cells.iloc[row]
        text = f"{cell:.15g}".replace(".", MARKS[self.mark or "point"]) if isinstance(cell, float) else cell
        return " ".join(str(text).split())[:60]

    def cite(self, row: int) -> str:
        return f'"{self.text(row)}" ({self.place(row)}, column "{self.header}")'

    def read(self, spelling: Spelling) -> Values:
        """A cell that is not of the column's kind gets no value."""
        if self.cells.dtype.kind == "M":
            return Values(days_of(self.cells), "dates", days="dated")
        if self.cells.dtype.kind == "m":
            return in_their_unit(self.cells.dt.total_seconds().to_numpy(float) / 3600)
        seen: Counter[str] = Counter()
        for group in self.groups:
            seen.update(dict.fromkeys(shape_kinds(group.shape), len(group.rows)))
        seen[NUMBER] += int((~np.isnan(self.ready)).sum())
        words = seen.pop(WORD, 0)
        kind = max(seen, key=seen.__getitem__)
        numbers = self.ready.copy() if kind == NUMBER else np.full(len(self.ready), np.nan)
        if words > seen[kind] and are_answers(group.shape for group in self.groups for _ in group.rows[:99]):
            numbers[:], self.worded[:] = np.nan, False
            for group in self.groups:
                numbers[group.rows] = ANSWERS.get(group.shape.strip().casefold(), np.nan)
            return Values(numbers, "yes or no")
        own = [group for group in self.groups if kind in shape_kinds(group.shape)]
        for group in own:
            if INFINITY.fullmatch(group.shape):
                numbers[group.rows] = -np.inf if "-" in group.shape else np.inf
        if kind in (DATE, TIME):
            return (read_dates if kind == DATE else read_times)(own, numbers, spelling, self.cite)
        return read_numbers(own, numbers, spelling.decimal, self.mark, self.european, self.cite)
