import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.linear_model import LinearRegression

from fitreel.core.errors import DataError
from fitreel.core.studies.rules import fit_inputs


def test_example_sums_give_a_plus_b():
    assert_allclose(fit_inputs([[1, 2], [4, 1], [3, 5], [6, 2]], [3, 5, 8, 8]), [0, 1, 1], atol=1e-12)


def test_noisy_inputs_match_scikit_learn():
    random = np.random.default_rng(0)
    inputs, answers = random.normal(5, [1, 100, 0.1], (30, 3)), random.normal(size=30)
    model = LinearRegression().fit(inputs, answers)
    assert_allclose(fit_inputs(inputs, answers), [model.intercept_, *model.coef_])


@pytest.mark.parametrize("inputs", [[[1, 2], [2, 4], [3, 6]], [[1, 0.1], [2, 0.1], [3, 0.1]]])
def test_examples_that_fit_many_rules_are_refused(inputs):
    with pytest.raises(DataError, match=r"collinear|the same"):
        fit_inputs(inputs, [3, 6, 9])
