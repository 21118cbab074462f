import numpy as np
import pytest
from scipy.stats import pearsonr

from fitreel.core.studies.data import correlation, trend


def test_correlation_matches_scipy_at_any_scale(table):
    x, y = table
    assert correlation(x * 1e90, y * 1e-90) == pytest.approx(pearsonr(x, y).statistic)


@pytest.mark.parametrize(
    ("y", "direction", "strength"),
    [
        ([9, 7, 5, 3, 1], "falling", "perfect"),
        ([1, 2, 3, 4, 5.01], "rising", "strong"),
        ([1, 4, 2, 5, 3], "rising", "moderate"),
        ([3, 5, 1, 4, 2], "falling", "weak"),
        ([4, 1, 0, 1, 4], "flat", "none"),
        ([0.1] * 5, "flat", "none"),
    ],
)
def test_a_trend_is_called_what_it_is(y, direction, strength):
    found = trend(np.arange(5.0), np.array(y))
    assert (found.direction, found.strength) == (direction, strength)
