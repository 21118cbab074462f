"""A table that is already in memory: a DataFrame, a mapping of columns or arrays."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd

from fitreel.core.dataset import Dataset
from fitreel.core.errors import DataError
from fitreel.data.reading.assemble import Observations
from fitreel.data.reading.cells import Cells
from fitreel.data.reading.columns import choose, find_name, matches
from fitreel.data.reading.layout import column_kinds
from fitreel.data.reading.limits import check_inputs, check_rows
from fitreel.data.reading.readings import Spelling
from fitreel.data.reading.splitting import SAMPLE_LINES


def is_array(value: object) -> bool:
    return hasattr(value, "__len__") and not isinstance(value, str) and getattr(value, "ndim", 1) > 0


class Frame:
    """Columns that pandas would number from 0 are left unnamed, since ours are counted from 1."""

    def __init__(self, data: Any, name: str = "", remarks: Sequence[str] = ()) -> None:
        self.name, self.remarks = name, remarks
        check_rows(len(data) if is_array(data) else 0, name or "The data")
        try:
            if hasattr(data, "columns") and not isinstance(data, pd.DataFrame):  # Polars and the like
                data = {name: np.asarray(data[name]) for name in data.columns}
            elif hasattr(data, "__array__") and not isinstance(data, pd.DataFrame | pd.Series | pd.Index):
                data = np.asanyarray(data)
            frame = pd.DataFrame(dict(data) if isinstance(data, Mapping) else data)
        except (ValueError, TypeError, RuntimeError) as error:
            raise DataError(
                f"This {type(data).__name__} is not a table ({error}). "
                "Give a path, a DataFrame, a mapping of equally long columns or a 2-D array."
            ) from None
        check_rows(len(frame), name or "The data")
        self.index, self.columns = frame.index, [series for _, series in frame.items()]
        is_numbered = list(frame.columns) == list(range(len(self.columns)))
        self.headers = ["" if is_numbered else _header(name) for name in frame.columns]

    def read(self, columns: Mapping[str, int], decimal: str | None = None) -> list[Cells]:
        """Each key names its column, if that has no header."""
        named = ((self.headers[at] or name, self.columns[at]) for name, at in columns.items())
        return [Cells(name, _unboxed(cells), lambda row: f"row {row + 1}") for name, cells in named]

    def dataset(self, inputs: Sequence[Any], y: Any, spelling: Spelling) -> Dataset:
        samples = ([[str(cell)] for cell in cells.dropna().iloc[:SAMPLE_LINES]] for cells in self.columns)
        kinds = {at: kind for at, rows in enumerate(samples) if (kind := column_kinds(rows, True).get(0))}
        if self.index.name is not None or isinstance(self.index, pd.DatetimeIndex | pd.PeriodIndex):
            self.columns.append(self.index.to_series())
            self.headers.append(_header(self.index.name))
            inputs = inputs or [len(self.columns)] * (len(kinds) == 1)
        wanted, ups = [at for x in inputs for at in self._find(x, "-x")], self._find(y, "-y")
        if len(ups) > 1:
            raise DataError(f"y must be one column of values, but it has {len(ups)}.")
        check_inputs(len(wanted))
        *cells, up = self.read(choose(self.headers, kinds, wanted, next(iter(ups), None)))
        for across in cells:
            if len(across.cells) != len(up.cells):
                raise DataError(
                    f"x has {len(across.cells)} values and y has {len(up.cells)}. They must pair up."
                )
        return Observations(cells, up, spelling, np.ones(len(up.cells), bool)).dataset(
            self.name, self.remarks
        )

    def names_columns(self, x: Sequence[Any]) -> bool:
        """Whether a list is of this table's columns. Otherwise it is x's own values."""
        is_headers = all(isinstance(each, str) and matches(self.headers, each) for each in x)
        could_name = all(isinstance(each, str | int) for each in x) and 0 < len(x) <= len(self.columns)
        return could_name and (is_headers or len(x) != len(self.index))

    def _find(self, wanted: Any, option: str) -> list[int]:
        if not is_array(wanted):
            return [] if wanted is None else [find_name(self.headers, wanted, option)]
        own, first = Frame(wanted), len(self.columns)
        self.columns += own.columns or [pd.Series(dtype=float)]
        self.headers += own.headers or [""]
        return list(range(first, len(self.columns)))


def _header(name: object) -> str:
    return "" if name is None else " ".join(map(str, name)).strip() if isinstance(name, tuple) else str(name)


def _unboxed(cells: pd.Series) -> pd.Series:
    """scikit-learn's coef_ and PyTorch's weight are arrays that hold one number, and so are their lists."""
    if cells.dtype != object or not len(cells) or isinstance(cells.iloc[0], str):
        return cells
    return cells.map(lambda cell: np.asarray(cell).item() if set(np.shape(cell)) <= {1} else cell)
