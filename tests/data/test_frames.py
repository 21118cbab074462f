import json
from datetime import date, datetime
from decimal import Decimal

import numpy as np
import pandas as pd
import pytest

from fitreel.core.errors import DataError
from fitreel.data.load import load_dataset

X, Y = [1, 2, 4], [3, 5, 6]


@pytest.mark.parametrize(
    "given",
    [
        {"x": X, "y": tuple(Y)},
        {"x": np.array(X)[:, None], "y": pd.Series(Y, index=[9, 8, 7])},
        {"x": np.ma.array([*X, 9], mask=[0, 0, 0, 1]), "y": [*Y, 9]},
        {"x": np.array([*X, 10**400], object), "y": [*Y, 9]},
        {"data": np.column_stack([X, Y])},
        {"data": np.column_stack([Y, Y, X]), "x": 3, "y": 1},
        {"data": {"a": X, "note": ["p", "q", "r"], "b": Y}},
        {"data": {"a": X}, "y": Y},
        {"data": pd.DataFrame({"b": Y, "A": X}), "x": "a"},
        {"data": pd.DataFrame({"a": [*X, None], "b": [*Y, 1]}, dtype="Int64")},
        {"data": pd.DataFrame({"a": ["$1", "$2", "?", "$4"], "b": [Decimal(3), 5, 0, np.float32(6)]})},
        {"data": pd.DataFrame({"a": pd.Categorical(X), "b": Y})},
        {"data": pd.Series(Y, index=pd.Index(X, name="a"))},
    ],
)
def test_tables_in_memory(given):
    data = load_dataset(**given)
    assert (data.x.tolist(), data.y.tolist()) == (X, Y)


@pytest.mark.parametrize(
    "days",
    [
        pd.date_range("2024-01-31", periods=3),
        pd.date_range("2024-01-31", periods=3, tz="UTC"),
        pd.period_range("2024-01-31", periods=3),
        [date(2024, 1, 31), date(2024, 2, 1), date(2024, 2, 2)],
    ],
)
def test_dates(days):
    data = load_dataset({"Price (USD)": Y, "Day": days})
    assert (data.x.tolist(), data.x_column.first_date) == ([0, 1, 2], datetime(2024, 1, 31))
    assert (data.y_column.name, data.y_column.unit) == ("Price", "USD")


def test_the_callers_arrays_are_not_shared():
    x = np.array(X, float)
    data = load_dataset(x=x, y=Y)
    x[0] = 99
    assert data.x.tolist() == X


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"x": X, "y": [1, 2]}, "3 values and y has 2"),
        ({"x": X}, "both x and y"),
        ({"x": [], "y": []}, "needs 2 rows"),
        ({"x": X, "y": np.ones((3, 2))}, "one column"),
        ({"x": [1 + 1j, 2 + 1j, 3 + 1j], "y": Y}, "not a number"),
        ({"data": 5}, "not a table"),
        ({"data": {"a": X, "b": [1]}}, "not a table"),
        ({"data": "crickets", "x": np.array(X)}, "names or numbers"),
        ({"data": np.broadcast_to(1.0, (10_000_001, 2))}, "limit"),
    ],
)
def test_mistakes_are_named(given, message):
    with pytest.raises(DataError, match=message):
        load_dataset(**given)


TABLE = pd.DataFrame({"name": [*"pqr"], "a": X, "b": Y})


@pytest.mark.parametrize(
    "content",
    [
        *(TABLE.to_json(orient=form) for form in ("records", "columns", "split")),
        TABLE.to_json(orient="records", lines=True),
        TABLE.to_json(orient="records", indent=2).encode("utf-16"),
        TABLE.to_json(orient="values"),
        TABLE.to_parquet(),
        json.dumps({"title": "Mine", "a": X, "b": Y}),
        json.dumps({"count": 3, "rows": [{"a": str(a), "in": {"b": b}} for a, b in zip(X, Y, strict=True)]}),
        json.dumps([["a", "b"], *zip(X, Y, strict=True), [None, 9]]),
        "[1, 3]\n[2, 5]\n\n[4, 6]\n",
    ],
)
def test_json_and_parquet(read, content):
    data = read(content)
    assert (data.x.tolist(), data.y.tolist()) == (X, Y)


@pytest.mark.parametrize(
    "content", ['[{"a": 1, "b": 2}, {"a"', '{"a": 1}', "[" * 100_000, TABLE.to_parquet()[:99]]
)
def test_damaged_json_and_parquet_are_named(read, content):
    with pytest.raises(DataError, match="cannot be read as a table"):
        read(content)


def test_answers_and_durations_in_a_frame():
    data = load_dataset({"lap": pd.to_timedelta([90, 120], "s"), "won": [True, False]})
    assert (data.x.tolist(), data.x_column.label, data.y.tolist()) == ([1.5, 2], "lap (minutes)", [1, 0])
