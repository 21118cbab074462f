"""A table in a file. Its first rows give its shape; pandas then reads only the columns in use."""

import csv
import io
import re
import warnings
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property

import numpy as np
import pandas as pd

from fitreel.core.errors import DataError
from fitreel.data.reading import limits
from fitreel.data.reading.cells import ANSWER, NUMBER, WORD, Cells, Mask, is_value, kinds_of
from fitreel.data.reading.layout import COMMENT, Row, column_kinds, fitting, is_comment
from fitreel.data.reading.numerals import MARKS, marks_shown
from fitreel.data.reading.shapes import Rows, grouped
from fitreel.data.reading.splitting import Split, records

# Only a short cut: any other missing-value mark is read as text and recognised later.
USUAL_MISSING = ["", "NA", "N/A", "n/a", "NaN", "nan", "NULL", "null", "None", "?", "-", ".", "#N/A"]
EMPTY_ROW = rb'[-\t ,;|"=:+]*---[-\t ,;|"=:+]*\n|[\t ,;|"]*\n'


class Table:
    """Rows are counted from the first one under the header, empty ones included."""

    def __init__(self, name: str, found: Split | None, is_sheet: bool = False, remarks: Sequence[str] = ()):
        if not found:
            raise DataError(f"{name} has no rows of numbers. It needs two columns of them, side by side.")
        self.first = int(found.layout.has_row_names)
        self.remarks = [*["the first column as the rows' names"] * self.first, *remarks]
        self.headers = found.layout.headers[self.first :]  # columns are counted without the rows' names
        self.name, self.separator, self.layout, self.is_sheet = name, found.separator, found.layout, is_sheet
        self.rows_above, self.sample = found.rows[: self.layout.start], found.rows[self.layout.start :]
        self.width = len(self.layout.headers)
        self.lines_above = found.lines[self.layout.start]
        source = io.BytesIO(found.data)
        above = [source.readline() for _ in range(self.lines_above)]
        self.last_line_above = above[-1] if above else b""
        # A made-up header with one column to spare lets pandas show which rows are too long.
        numbering = self.separator.join(map(str, range(self.width + 1))) + "\n"
        self.body = numbering.encode() + memoryview(found.data)[source.tell() :]
        self.line_starts = np.flatnonzero(np.frombuffer(self.body, np.uint8) == ord("\n"))[:-1] + 1
        self.length = len(self.line_starts)  # fewer once read, if quoted cells hold line breaks
        limits.check_rows(self.length, name)
        self.too_long = self.doubtful = np.zeros(self.length, bool)  # known once read

    @property
    def kinds(self) -> dict[int, str]:
        """Of the columns to choose from. One may begin below the sample, if there would be too few without it."""
        rows = [row[self.first : self.width] for row in self.sample]
        worded = {at for row in rows for at, cell in enumerate(row) if kinds_of(cell) == (WORD,)}
        unseen = [at for at, header in enumerate(self.headers) if header and at not in worded]
        kinds = {at: kind for at, kind in column_kinds(rows, True).items() if kind == ANSWER}
        kinds |= {at - self.first: kind for at, kind in self.layout.kinds.items() if at >= self.first}
        return dict.fromkeys(unseen if len(kinds) < 2 else (), NUMBER) | kinds

    @cached_property
    def row_lines(self) -> Rows:
        if self.length == len(self.line_starts):
            return np.arange(self.length)
        lines = np.array([line for line, _ in self._records(0)])
        # Two stray quotation marks, such as ditto marks, would swallow the rows between them.
        for line in lines[np.diff(lines, append=len(self.line_starts)) > 1].tolist():
            if self._looks_like_a_row(line) and self._looks_like_a_row(line + 1):
                raise self._open_quote(self.lines_above + line + 1)
        return lines

    def _looks_like_a_row(self, line: int) -> bool:
        start = self.line_starts[line]
        text = self.body[start : self.body.index(b"\n", start)].decode()
        cells = text.split(self.separator.strip(" ") or None)
        return len(cells) == self.width and fitting(cells, self.layout.kinds) > 1

    def place(self, row: int) -> str:
        if self.is_sheet:
            return f"row {self.layout.start + row + 1}"
        return f"line {self.lines_above + self.row_lines[row] + 1}"

    def row(self, row: int) -> Row:
        return next(self._records(self.row_lines[row]))[1]

    def _records(self, line: int) -> Iterator[tuple[int, Row]]:
        source = io.BytesIO(self.body)
        source.seek(self.line_starts[line])
        try:
            yield from records(map(bytes.decode, source), self.separator)
        except csv.Error:
            raise self._open_quote() from None

    def _open_quote(self, line: int = 0) -> DataError:
        lines = enumerate(io.BytesIO(self.body), self.lines_above)
        line = line or next((at for at, text in lines if text.count(b'"') % 2), self.lines_above + 1)
        return DataError(
            f"{self.name} has a quotation mark left open at or after line {line}. Close or remove it."
        )

    def rows_beginning(self, pattern: bytes) -> Mask:
        return self.rows_holding(b"\n(?=" + pattern + b")", self.body)

    def rows_holding(self, pattern: bytes, text: bytes = b"") -> Mask:
        ends = [found.end() for found in re.finditer(pattern, text or self.body.lower())]
        lines = np.zeros(len(self.line_starts), bool)
        lines[np.searchsorted(self.line_starts, ends, side="right") - 1] = True
        return lines[self.row_lines]

    @cached_property
    def ignored(self) -> Mask:
        """Empty rows, comments, and the header again where files were joined."""
        patterns = [EMPTY_ROW, *[COMMENT.pattern.encode()] * self.layout.has_comments]
        if any(self.layout.headers) and len(self.last_line_above.strip()) > 1:
            patterns.append(re.escape(self.last_line_above))
        return self.rows_beginning(b"|".join(patterns))

    def read(self, columns: Mapping[str, int], decimal: str | None) -> list[Cells]:
        """Each key names its column, if that has no header."""
        kinds, wanted = self.layout.kinds, [at + self.first for at in columns.values()]
        rows = [row for row in self.sample if not self.layout.has_comments or not is_comment(row)]
        sample = [row[at] for row in rows for at in kinds if at < len(row)]
        marks = marks_shown(grouped(sample, np.arange(len(sample))))
        # pandas converts what it can, which is right once the decimal mark is known.
        mark = decimal or (min(marks) if len(marks) == 1 else None)
        frame = self._parse(wanted, mark or "point")
        self.length = len(frame)
        if not mark and any(self._may_group(frame[at], at) for at in wanted):
            frame = self._parse(wanted, None)
        self.too_long = frame[self.width].notna().to_numpy()
        # Without separators, a missing cell leaves no trace but a gap at the end of its row.
        self.doubtful = self.too_long | (self.separator == " " and frame[max(kinds)].isna().to_numpy())
        named = (
            (self.headers[at] or name, frame[at + self.first].mask(self.ignored))
            for name, at in columns.items()
        )
        return [Cells(name, cells, self.place, mark, self.separator == ";") for name, cells in named]

    def _may_group(self, cells: pd.Series, at: int) -> bool:
        """Whether the 1.234 that pandas converted needs a look: it does if its column also has a bare 950."""
        if cells.dtype.kind != "f":
            return cells.dtype == object
        pointed = ["." in self.row(row)[at] for row in np.flatnonzero(cells % 1 == 0)[:1000]]
        return (any(pointed) or (cells % 1).any()) and (self.separator == ";" or not all(pointed))

    def _parse(self, columns: list[int], mark: str | None) -> pd.DataFrame:
        guards = [self.width, max(self.layout.kinds)] if self.separator == " " else [self.width]
        try:
            with warnings.catch_warnings(action="ignore", category=pd.errors.DtypeWarning):
                frame = pd.read_csv(
                    io.BytesIO(self.body),
                    sep=r"\s+" if self.separator == " " else self.separator,
                    usecols=sorted({*columns, *guards}),
                    index_col=False,
                    dtype=None if mark else object,
                    decimal=MARKS[mark or "point"],
                    na_values=USUAL_MISSING,
                    keep_default_na=False,
                    skipinitialspace=True,
                    skip_blank_lines=False,
                )
        except pd.errors.ParserError as error:
            raise (MemoryError if "memory" in str(error) else self._open_quote()) from None
        return frame.rename(columns=int)

    def check_aligned(self, used: Mask) -> None:
        """Refuse a row whose numbers may have slid into the wrong columns."""
        last = max(self.layout.kinds)
        for row in np.flatnonzero(used & self.doubtful).tolist():
            cells = self.row(row)
            if len(cells) <= last:
                remedy = "Write NA where a value is missing."
            elif len(cells) > self.width and is_value(cells[last + 1]):
                remedy = "Put quotes round a value that holds the separator, or name the extra column."
            else:
                continue
            raise DataError(
                f'{self.name}, {self.place(row)}: "{self.separator.join(cells)[:80]}" has {len(cells)} cells, '
                f"but the table has {self.width} columns. {remedy}"
            )
