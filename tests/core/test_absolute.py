import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.optimize import linprog

from fitreel.core.studies.squares import fit_absolute, line_errors


def absolute_cost(line, x, y):
    return np.abs(line_errors(line, x, y)).mean(axis=-1)


def least_absolute_cost(x, y, intercept):
    """From the dual linear program."""
    features = [np.ones_like(x), x] if intercept else [x]
    return -linprog(-y, A_eq=features, b_eq=np.zeros(len(features)), bounds=(-1, 1)).fun / len(x)


@pytest.mark.parametrize("intercept", [True, False])
def test_the_fit_matches_a_linear_program_even_with_ties(table, intercept):
    for x, y in (table, np.round(table), np.array(table)[:, :3]):
        line = fit_absolute(x, y, intercept)
        assert absolute_cost(line, x, y) == pytest.approx(least_absolute_cost(x, y, intercept), abs=1e-10)


def test_one_far_point_does_not_move_the_line():
    x = 1e9 + np.arange(9.0)
    y = 3 * x + 2
    y[6] = 1e15
    assert list(fit_absolute(x, y)) == [2, 3]


def test_signed_errors_cancel_where_absolute_ones_do_not():
    x, y = np.array([0.0, 1, 2]), np.array([0.0, 1, 2])
    lines = [[2, -1], [1, 1]]
    assert_allclose(line_errors(lines, x, y).mean(axis=-1), [0, -1])
    assert_allclose(absolute_cost(lines, x, y), [4 / 3, 1])
