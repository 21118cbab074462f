"""Two columns of cells made into a `Dataset`, with how they were read, and the rows left out and why."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime, timedelta

import numpy as np

from fitreel.core.dataset import Column, Dataset, Floats
from fitreel.core.errors import DataError
from fitreel.data.reading.cells import Cells, Mask
from fitreel.data.reading.columns import column_for
from fitreel.data.reading.dates import days_in_numbers
from fitreel.data.reading.readings import Spelling, Values


class Pair:
    """The x and y of each row. `kept` is false for rows that are not observations at all."""

    def __init__(self, x: Cells, y: Cells, spelling: Spelling, kept: Mask) -> None:
        self.cells, self.kept, self.lenient = (x, y), kept, spelling.skip_unreadable
        self.x, self.y = x.read(spelling), y.read(spelling)
        if not self.x.how and (days := days_in_numbers(x.header, self.x.numbers, spelling.dates)) is not None:
            self.x = Values(days, "dates", days="dated")
        if self.y.days:
            raise DataError(f'Column "{y.header}" holds dates, which can be x but not y.')
        self.complete = kept & np.isfinite(self.x.numbers) & np.isfinite(self.y.numbers)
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
                raise DataError(f"{first} is not a number, nor is any of its column. Choose another.")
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
        columns = [*zip(self.cells, (self.x, self.y), strict=True)]
        for cells, values in columns:
            self._skip_unusable(cells, values)
        if (rows := self.kept.sum()) < 2:
            why = "".join(f" Left out {count}: {reason}." for reason, count in self.skipped.items())
            raise DataError(f"A fit needs 2 rows with both values, but {name or 'the data'} has {rows}.{why}")
        (x, x_column, x_told), (y, y_column, y_told) = (self._finished(*column) for column in columns)
        reading = "; ".join(filter(None, [x_told, y_told, *remarks]))
        return Dataset(x, y, x_column, y_column, name, skipped=dict(self.skipped), reading=reading)

    def _finished(self, cells: Cells, values: Values) -> tuple[Floats, Column, str]:
        numbers, column = values.numbers[self.kept], column_for(cells.header, values.unit)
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
