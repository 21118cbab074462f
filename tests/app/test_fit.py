"""The wider course's options, through the command line."""

import json
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

import fitreel

BIRDS = "kind;wing;bill;mass\nGull;3,5;2;10\ntern;2;1;6\nGULL;3;4;11\nAuk;4;2;13\n;9;9;9\nGull;1;;4\nAuk;2,5;3;8\n"
WING, BILL, MASS = [3.5, 2, 3, 4, 9, 2.5], [2, 1, 4, 2, 9, 3], [10, 6, 11, 13, 9, 8]


@pytest.fixture
def birds():
    Path("birds.csv").write_text(BIRDS)
    return "fit", "--data", "birds.csv"


def test_inputs_keep_the_order_given(command, birds):
    fit = json.loads(command(*birds, "-x", "bill", "-x", "WING", "--json").out)
    expected = np.linalg.lstsq(np.column_stack([np.ones(6), BILL, WING]), MASS)[0]
    assert_allclose([fit["exact"]["coefficients"], fit["run"]["coefficients"]], [expected] * 2, rtol=1e-5)
    assert (fit["x"], fit["y"], fit["skipped"]) == ("bill, wing", "mass", {'no value for "bill"': 1})


def test_the_printed_plane_has_the_printed_cost(command, birds):
    lines = command(*birds, "-x", "wing", "-x", "bill").out.splitlines()
    terms = lines[1].partition("= ")[2].replace("- ", "-").replace("+ ", "").split()
    heights = float(terms[0]) * np.array(WING) + float(terms[2]) * np.array(BILL) + float(terms[4])
    assert terms[1::2] == ["wing", "bill"]
    assert f"MSE {np.mean((heights - MASS) ** 2):.6g}," in lines[2]


def test_python_takes_names_numbers_or_an_array():
    frame = pd.DataFrame({"wing": WING, "bill": BILL, "mass": MASS})
    fits = [
        fitreel.fit(data=frame, x=["wing", "bill"], y="mass"),
        fitreel.fit(data=frame, x=(1, 2)),
        fitreel.fit(x=frame[["wing", "bill"]], y=frame.mass),
        fitreel.fit(x=np.column_stack([WING, BILL]).tolist(), y=MASS),
    ]
    assert len({fit.exact.coefficients for fit in fits}) == 1
    assert len(fitreel.fit(data=frame, x=BILL, y="mass").exact.coefficients) == 2


def test_the_positive_answer_counts_as_one_in_any_letter_case(command, birds):
    result = command(*birds, "-x", "wing", "-y", "kind", "--positive", "gull", "--loss", "log", "--json")
    expected = fitreel.fit(x=[3.5, 2, 3, 4, 1, 2.5], y=[1, 0, 1, 0, 1, 0], loss="log")
    assert json.loads(result.out)["exact"] == expected.to_dict()["exact"]
    assert '"kind" as 1 for "Gull"' in result.err


def test_a_typed_objective_may_start_with_a_minus(command):
    result = command(
        "fit", "--objective", "-exp(-(x+1)^2-y^2)", "--start-x", "-1.5", "--start-y", "-.5", "--json"
    )
    run = json.loads(result.out)["run"]
    assert_allclose([*run["coefficients"], run["cost"], *run["start"]], [-1, 0, -1, -1.5, -0.5], atol=1e-6)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("-x wing -x wing -y mass", 'Column 2 "wing" is given twice'),
        ("-x wing -x mass -y mass", "given twice"),
        ("-x wing -x kind -y mass", '"Gull" (line 2, column "kind") is not a number'),
        ("-x wing -y kind --loss log", "--positive"),
        ("-x wing -y mass --loss log", "holds 4, 6, 8, 9, 10, …"),
        ("-x wing -y kind --positive owl", 'one of: "Gull", "tern", "GULL", "Auk"'),
        ("-x wing -x bill --degree 2", "--degree takes one input"),
        ("--objective x", "leave out --data"),
        ("--objective x --l2 1", "leave out --l2"),
        ("-x wing -y mass --start-x 1", "--start-x needs --objective"),
        ("--huber-delta 2", "--huber-delta needs --loss huber"),
        ("--momentum 0.5", "--momentum needs --optimizer momentum or nesterov or adam"),
        ("--optimizer momentum --momentum 1", "below 1"),
        ("--decay 0.5", "--decay needs --schedule"),
        ("--schedule step --decay 2", "at most 1"),
        ("--l1 -1", "--l1 must be from 0"),
        ("--l2 nan", "finite"),
    ],
)
def test_mistakes(command, birds, options, message):
    result = command(*birds, *options.split())
    assert (result.code, result.out) == (2, "")
    assert message in result.err
