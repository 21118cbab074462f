import numpy as np
import pytest
from scipy.stats import pearsonr

from fitreel.core.studies.data import Cloud

X = np.random.default_rng(1).normal(1e6, 3, 40)
NOISY = 5 - 2 * X + np.random.default_rng(2).normal(0, 4, 40)


@pytest.mark.parametrize("y", [NOISY, 3 * X + 1], ids=["noisy", "perfect"])
@pytest.mark.parametrize("wanted", [-1, -0.3, 0, 0.8, 1])
def test_an_imagined_cloud_has_the_wanted_correlation_and_the_real_range(y, wanted):
    heights = Cloud(X, y, np.arange(40), seed=0).heights(wanted)
    assert pearsonr(X, heights).statistic == pytest.approx(wanted, abs=1e-6)
    assert (heights.min(), heights.max()) == (y.min(), y.max())


def test_at_the_tables_own_correlation_a_sample_is_the_real_rows():
    rows = np.arange(0, 40, 3)
    heights = Cloud(X, NOISY, rows, seed=0).heights(pearsonr(X, NOISY).statistic)
    np.testing.assert_allclose(heights, NOISY[rows], atol=1e-6, rtol=0)
