"""Whatever a user calls data, turned into a `Dataset`.

The readers are imported late, so that a bundled set loads without pandas.
"""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from fitreel.core.dataset import Dataset, Floats
from fitreel.core.errors import DataError, OptionError
from fitreel.data.catalog import BUNDLED, bundled
from fitreel.data.reading.limits import check_inputs


def load_dataset(
    data: Any = None,
    x: Any = None,
    y: Any = None,
    sheet: str | int | None = None,
    encoding: str | None = None,
    **spelling: Any,
) -> Dataset:
    """`data` is a bundled name, a path, a DataFrame, a mapping of columns or a 2-D array.

    `x` and `y` are headers, numbers counted from 1, or the values themselves; `x` may be a list of columns.
    `spelling` settles cells that can be read in two ways.
    """
    is_named = isinstance(data, str | os.PathLike)
    is_list = isinstance(x, list | tuple) and (is_named or (data is None and isinstance(y, str)))
    inputs = [] if x is None else [*x] if is_list else [x]
    by_name = all(map(_is_name, [*inputs, y])) and not any(isinstance(each, float) for each in inputs)
    if is_named and not by_name:
        raise DataError("With a file or a bundled set, x and y are the names or numbers of its columns.")
    check_inputs(len(inputs))
    name = "crickets" if data is None and by_name else data
    is_bundled = isinstance(name, str) and name.lower() in BUNDLED
    is_file = isinstance(data, str | os.PathLike) and not is_bundled
    if not is_file and (sheet is not None or encoding is not None):
        raise OptionError("--sheet and --encoding are for files. Name one with --data, or leave them out.")
    if is_bundled:
        return bundled(name.lower(), inputs, y, spelling.get("positive"))

    from fitreel.data.reading.files import open_table, table_dataset
    from fitreel.data.reading.frames import Frame, is_array
    from fitreel.data.reading.readings import Spelling

    if is_file:
        path = existing(data, f" Give --data the path of a table, or one of {', '.join(BUNDLED)}.")
        table = open_table(path, sheet, encoding)
    elif (data is None) != (is_array(x) and is_array(y)):
        raise DataError("Give either data with the names of its columns, or both x and y as arrays.")
    else:
        table = Frame({} if data is None else data)
        inputs = [*x] if isinstance(x, list | tuple) and table.names_columns(x) else inputs
    if isinstance(table, Frame):
        return table.dataset(inputs, y, Spelling(**spelling))
    return table_dataset(table, inputs, y, Spelling(**spelling))


def _is_name(column: object) -> bool:
    return isinstance(column, str) or not hasattr(column, "__len__")


def load_log(source: Any, named: Mapping[str, object], decimal: str | None) -> tuple[Floats, list[str]]:
    """`source` is a path, a DataFrame or an array of slope and intercept. `named` is the user's columns."""
    from fitreel.data.reading import files, frames, logs

    if isinstance(source, str | os.PathLike):
        return logs.read_log(files.open_table(existing(source, " Give --run a log's path.")), named, decimal)
    table = frames.Frame(source)
    table.headers = ["slope", "intercept"] if table.headers == ["", ""] else table.headers
    return logs.read_log(table, named, decimal)


def existing(source: str | os.PathLike[str], remedy: str) -> Path:
    path = at_home(source)
    if not source or not os.path.exists(path):  # noqa: PTH110 (pathlib's raises on a name that is too long)
        raise DataError(f'There is no file "{source}".{remedy}')
    return path


def at_home(name: str | os.PathLike[str]) -> Path:
    """The path with a leading ~ filled in."""
    return Path(os.path.expanduser(name))  # noqa: PTH111 (pathlib's raises on a name such as ~$book.xlsx)
