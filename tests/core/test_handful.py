import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.stats import norm

from fitreel.core.studies.squares import Handful, spread_rows

FEW = Handful(np.array([1.0, 2, 4, 5, 8, 9]), np.array([2.0, 5, 4, 9, 9, 13]))


@pytest.mark.parametrize(
    ("x", "chosen"), [(np.arange(11.0)[::-1], [0, 5, 10]), ([8.0, 8, 19, 8], [8, 8, 19]), ([3.0, 1], [1, 3])]
)
def test_spread_rows_differ_and_reach_both_ends(x, chosen):
    rows = spread_rows(np.array(x), 3)
    assert np.array(x)[rows].tolist() == chosen
    assert len(set(rows)) == len(rows)


def test_the_absolute_cost_is_straight_between_corners_and_bends_at_each():
    def cost(slopes):
        return np.abs(FEW.y - 1.5 - np.outer(slopes, FEW.x)).mean(axis=1)

    slopes = np.concatenate([[-2], FEW.corners(1.5, -2, 2.2), [2.2]])
    assert_allclose(cost((slopes[1:] + slopes[:-1]) / 2), (cost(slopes)[1:] + cost(slopes)[:-1]) / 2)
    assert (np.diff(np.diff(cost(slopes)) / np.diff(slopes)) > 1e-6).all()


def test_likelihood_is_the_normal_density_as_a_share_of_its_peak():
    def density(line):
        return norm.pdf(FEW.y, np.polyval(line, FEW.x), 1.5).prod()

    assert FEW.likelihood(np.array([2, 0.8]), 1.5) == pytest.approx(
        density([0.8, 2]) / density(np.polyfit(FEW.x, FEW.y, 1))
    )
