"""A file opened as a table, whatever its kind, and a `Dataset` from one."""

import io
import json
import re
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pandas as pd

from fitreel.core.dataset import Dataset
from fitreel.core.errors import DataError
from fitreel.data.reading import limits, margins, workbook
from fitreel.data.reading.assemble import Observations
from fitreel.data.reading.cells import MISSING, is_value, kinds_of
from fitreel.data.reading.columns import choose, find_name, matches
from fitreel.data.reading.frames import Frame
from fitreel.data.reading.layout import is_comment
from fitreel.data.reading.readings import Spelling
from fitreel.data.reading.splitting import split
from fitreel.data.reading.table import Table
from fitreel.data.reading.text import as_utf8

JSON_START = re.compile(rb'\s*(\[\s*\[|\[?\s*\{\s*"|\[[^\n\]]*,[^\n]*\]\s*\n\s*\[)')
PLAIN_PAIR = re.compile(r"(?!-0,)-?[\d.]+,(?!0\d)[\d.]+")  # nobody writes -0 or 05 as a cell
LONGEST_PREAMBLE = 10_000


def open_table(path: Path, sheet: str | int | None = None, encoding: str | None = None) -> Table | Frame:
    name = path.name
    try:
        limits.check_bytes(path.stat().st_size, name)
        raw = path.read_bytes()
    except OSError as error:
        raise DataError(f"{path} cannot be read: {error.strerror}.") from None
    if raw.startswith(workbook.SIGNATURES):
        sheets = {title: split(text, ",") for title, text in workbook.sheets(raw, name, sheet).items()}
        tables = {title: found for title, found in sheets.items() if found and len(found.layout.kinds) > 1}
        if len(tables) > 1:
            titles = ", ".join(f'"{title}"' for title in tables)
            raise DataError(f"{name} has numbers on several sheets. Give --sheet one of these: {titles}.")
        return Table(name, next(filter(None, [*tables.values(), *sheets.values()]), None), is_sheet=True)
    if sheet is not None:
        raise DataError(f"{name} has no sheets. Leave out --sheet.")
    try:
        if raw.startswith(b"PAR1") and b"\0" in raw:
            return Frame(pd.read_parquet(io.BytesIO(raw)), name)
        if not JSON_START.match(raw):
            limits.check_rows((raw.count(b"\n") or raw.count(b"\r")) - LONGEST_PREAMBLE, name)
        raw, remarks = as_utf8(raw, name, encoding)
        if JSON_START.match(raw):
            return Frame(_from_json(raw), name, remarks)
    except ImportError:
        raise DataError(f"{name} is a Parquet file. To read those, run: pip install pyarrow") from None
    except (ValueError, TypeError, OSError, RecursionError, NotImplementedError) as error:
        raise DataError(f"{name} cannot be read as a table: {error}") from None
    if not raw.strip():
        raise DataError(f"{name} is empty.")
    return Table(name, split(raw), remarks=remarks)


def _from_json(text: bytes) -> pd.DataFrame:
    """Columns, or else records or rows: in a list, which may lie inside an object, or one on each line."""
    if re.match(rb"\s*[\[{].*[\]}]\s*\n\s*[\[{]", text):
        text = b"[" + b",\n".join(line for line in text.split(b"\n") if line.strip()) + b"]"
    found = json.loads(text)
    if isinstance(found, dict):
        lists = {key: value for key, value in found.items() if value and isinstance(value, list)}
        nested = [value for value in lists.values() if isinstance(value[0], dict | list)]
        if len(nested) != 1:
            return pd.DataFrame(lists or found)
        found = [lists["columns"], *nested[0]] if "columns" in lists else nested[0]
    if isinstance(found[0], dict):
        return pd.json_normalize(found) if dict in map(type, found[0].values()) else pd.DataFrame(found)
    has_header = not any(is_value(str(cell)) for cell in found[0])
    return pd.DataFrame(found[1:], columns=found[0]) if has_header else pd.DataFrame(found)


def table_dataset(table: Table, inputs: Sequence[object], y: object, spelling: Spelling) -> Dataset:
    _check_not_one_column(table, spelling)
    wanted = [_find(table, x, "-x") for x in inputs]
    columns = choose(table.headers, table.kinds, wanted, None if y is None else _find(table, y, "-y"))
    *cells, up = table.read(columns, spelling.decimal)
    across, rows = cells[0], Observations(cells, up, spelling, ~table.ignored)
    remarks = margins.leave_out(table, rows)
    table.check_aligned(rows.kept & (rows.complete | (table.too_long & (across.filled | up.filled))))
    for row in np.flatnonzero(across.worded & up.worded & np.roll(table.ignored, 1)).tolist():
        if rows.complete[:row].any() and rows.complete[row:].any():
            raise DataError(f"A second table begins at {across.cite(row)}. Save each table by itself.")
    return rows.dataset(table.name, [*remarks, *table.remarks])


def _find(table: Table, wanted: object, option: str) -> int:
    """The wanted column. Named from the other row of a two-row header, it takes that name."""
    for other in table.layout.other_headers:
        found = matches(other[table.first : table.width], str(wanted))
        if len(found) == 1 and not (matches(table.headers, str(wanted)) or str(wanted).isdecimal()):
            table.headers[found[0]] = other[table.first + found[0]]
    try:
        return find_name(table.headers, wanted, option)
    except DataError as error:
        raise DataError(". Read ".join([str(error).removesuffix("."), *table.remarks]) + ".") from None


def _check_not_one_column(table: Table, spelling: Spelling) -> None:
    """Lines such as 1,5 are a row of two numbers, unless something hints that the comma is inside one."""
    if spelling.decimal == "point" or table.is_sheet or table.separator != "," or any(table.headers):
        return
    lines = [",".join(row) for row in table.sample if row and not is_comment(row)]
    numbers = [line for line in lines if kinds_of(line) != (MISSING,)]
    is_hinted = spelling.decimal or any(row and not is_comment(row) for row in table.rows_above)
    if all(map(is_value, numbers)) and (is_hinted or not all(map(PLAIN_PAIR.fullmatch, numbers))):
        raise DataError(
            f'{table.name} looks like one column of numbers such as "{max(numbers, key=len)}", and a fit needs two. '
            "If the comma separates two columns, give --decimal point, or put a header above each."
        )
