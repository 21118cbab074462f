"""Columns of cells made into a `Dataset`, with how they were read, and the rows left out and why."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime, timedelta

import numpy as np

from fitreel.core.dataset import Column, Dataset, Floats
from fitreel.core.errors import DataError
from fitreel.data.reading.cells import Cells, Mask
from fitreel.data.reading.columns import answering, column_for, is_answer
from fitreel.data.reading.dates import days_in_numbers
from fitreel.data.reading.readings import Spelling, Values


class Observations:
    """The inputs and the y of each row. `kept` is false for rows that are not observations at all."""

    def __init__(self, inputs: Sequence[Cells], y: Cells, spelling: Spelling, kept: Mask) -> None:
        self.cells, self.kept, self.lenient = (*inputs, y), kept, spelling.skip_unreadable
        self.values = [_as_input(cells, spelling) for cells in inputs]
        self.values.append(y.read(spelling) if spelling.positive is None else _as_answers(y, spelling, kept))
        if self.values[-1].days:
            raise DataError(f'Column "{y.header}" holds dates, which can be x but not y.')
        self.complete = kept & np.all([np.isfinite(values.numbers) for values in self.values], axis=0)
        self.skipped: Counter[str] = Counter()

    def skip(self, rows: Mask, reason: str) -> None:
        if count := int((rows & self.kept).sum()):
            self.skipped[reason] += count
            self.kept = self.kept & ~rows

    def _skip_unusable(self, cells: Cells, values: Values) -> None:
        """A word stands in for a value. Anything else that does not fit may be one, and stops the run."""
        empty = np.isnan(values.numbers)
        if (odd := self.kept & cells.filled & empty).any():
            first = cells.cite(int(odd.argmax()))
            if empty.all():
                remedy = ", or name the answer that counts as 1 with --positive" * (cells is self.cells[-1])
                raise DataError(f"{first} is not a number, nor is any of its column. Choose another{remedy}.")
            stops = odd if odd.sum() > (~empty).sum() else odd & ~cells.worded
            if stops.any() and not self.lenient:
                raise DataError(
                    f"{cells.cite(int(stops.argmax()))} does not agree with {cells.cite(int(empty.argmin()))}. "
                    "Write the column one way, or give --skip-unreadable to leave such rows out."
                )
            self.skip(odd, f"not a {'date' if values.days else 'number'}, such as {first}")
        self.skip(empty, f'no value for "{cells.header}"')
        self.skip(np.isinf(values.numbers), f'an infinite value for "{cells.header}"')

    def dataset(self, name: str, remarks: Sequence[str]) -> Dataset:
        columns = [*zip(self.cells, self.values, strict=True)]
        for cells, values in columns:
            self._skip_unusable(cells, values)
        if (rows := self.kept.sum()) < 2:
            why = "".join(f" Left out {count}: {reason}." for reason, count in self.skipped.items())
            raise DataError(f"A fit needs 2 rows with both values, but {name or 'the data'} has {rows}.{why}")
        numbers, named, told = zip(*(self._finished(*column) for column in columns), strict=True)
        (x, x_column), *further, (y, y_column) = zip(numbers, named, strict=True)
        reading = "; ".join(filter(None, [*told, *remarks]))
        return Dataset(x, y, x_column, y_column, name, "", dict(self.skipped), reading, tuple(further))

    def _finished(self, cells: Cells, values: Values) -> tuple[Floats, Column, str]:
        numbers, column = values.numbers[self.kept], values.column or column_for(cells.header, values.unit)
        if not values.how:
            return numbers, column, ""
        rows = np.flatnonzero(self.kept)
        if values.days:
            seconds = (numbers * 86400).round(5)  # undoes the rounding of days counted from 1970
            numbers = (seconds - seconds.min()) / 86400
            column = replace(column, first_date=datetime(1970, 1, 1) + timedelta(seconds=seconds.min()))
        if values.days == "yearless":
            column = Column(column.name, f"days since {cells.text(rows[numbers.argmin()])}")
        examples = zip(map(cells.text, rows[:300]), numbers, strict=False)
        text, number = max(examples, key=lambda example: (len(example[0]), example[1]))
        example = f'"{text}" is {"day " * bool(values.days)}{number:.12g}'
        return numbers, column, f'"{" ".join(cells.header.split())}" as {values.how} ({example})'


def _as_input(cells: Cells, spelling: Spelling) -> Values:
    values = cells.read(spelling)
    days = None if values.how else days_in_numbers(cells.header, values.numbers, spelling.dates)
    return values if days is None else Values(days, "dates", days="dated")


def _as_answers(cells: Cells, spelling: Spelling, kept: Mask) -> Values:
    """1 where a cell is the positive answer, and 0 where it is any other."""
    codes = cells.cells.factorize()[0]
    kinds, firsts = np.unique(np.where(kept & cells.filled, codes, -1), return_index=True)
    answers = {
        kind: cells.text(row) for kind, row in zip(kinds.tolist(), firsts.tolist(), strict=True) if kind >= 0
    }
    positive = [kind for kind, text in answers.items() if is_answer(text, spelling.positive)]
    column = answering(column_for(cells.header), answers.values(), spelling.positive)
    how = f'1 for "{answers[positive[0]]}" and 0 for any other answer'
    return Values(np.where(cells.filled, np.isin(codes, positive), np.nan), how, column=column)
