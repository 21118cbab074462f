import numpy as np
from numpy.testing import assert_allclose

from fitreel.core.models.polynomial import Polynomial
from fitreel.core.studies.brute_force import grid_search, scan_order

X = np.arange(4.0)
PROBLEM = Polynomial(X, 2 * X + 1, scale="none")


def test_every_pair_is_costed_and_the_cheapest_kept():
    intercepts, slopes = [0, 1, 2], [-1, 0, 1, 2, 3]
    grid = grid_search(PROBLEM, intercepts, slopes)
    costs = [[np.mean((PROBLEM.y - m * X - c) ** 2) for m in slopes] for c in intercepts]
    assert_allclose(grid.costs, costs, atol=1e-12)
    assert (grid.tries, grid.best_index, list(grid.best)) == (15, (1, 3), [1, 2])


def test_one_weight_can_be_held_still():
    grid = grid_search(PROBLEM, 0, [1, 2, 3])
    assert list(grid.best) == [0, 2]
    assert_allclose(grid.best_cost, 1)


def test_a_scan_tries_one_row_first_and_then_the_rest_to_and_fro():
    grid = grid_search(PROBLEM, [0, 1, 2], [1, 2])
    assert scan_order(grid, 1).tolist() == [[1, 0], [1, 1], [2, 0], [2, 1], [0, 1], [0, 0]]
