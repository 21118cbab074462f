import gc
import tracemalloc
import weakref
from dataclasses import astuple
from fractions import Fraction

import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.linear_model import LinearRegression

from fitreel.core.dataset import Dataset
from fitreel.core.errors import DataError
from fitreel.core.models.polynomial import Polynomial, problem_for
from fitreel.core.training import Training
from fitreel.data.catalog import bundled

SCALES = ["auto", "minmax", "standard", "none"]


def exact(problem):
    return problem.coefficients(problem.best)


def rational_fit(x, y, degree):
    """The normal equations solved without rounding."""
    powers = np.array([[Fraction(value) ** j for j in range(degree + 1)] for value in x])
    system = np.column_stack([powers.T @ powers, powers.T @ [Fraction(value) for value in y]])
    for j in range(degree + 1):
        pivot = system[j] / system[j, j]
        system -= np.outer(system[:, j], pivot)
        system[j] = pivot
    return system[:, -1].astype(float), (powers @ system[:, -1]).astype(float)


def test_the_crickets_give_their_known_figures(crickets):
    assert_allclose(exact(crickets), [-0.309144391, 0.211925009], rtol=1e-8)
    assert crickets.best_cost == pytest.approx(0.81800047)
    assert astuple(crickets.scaling) == ("ruler", 70, 10)
    assert round(Polynomial(crickets.x, crickets.y, scale="minmax").condition, 2) == 19.95
    parabola = Polynomial(crickets.x, crickets.y, degree=2)
    assert_allclose(exact(parabola), [57.21230731, -1.234008596, 0.009027225], rtol=1e-7)
    assert parabola.best_cost == pytest.approx(0.59774703)
    unscaled = Polynomial(crickets.x, crickets.y, scale="none")
    assert (round(unscaled.condition), round(unscaled.rate_limit, 6)) == (990_604, 0.000155)
    assert Polynomial(crickets.x, crickets.y, scale="standard").condition == pytest.approx(1)


def test_diabetes_and_anscombe_give_their_known_figures():
    by_age = problem_for(bundled("diabetes", "age", "progression"), Training())
    assert_allclose([*exact(by_age), by_age.best_cost], [98.5230843, 1.10495671, 5720.547], rtol=1e-7)
    assert round(by_age.r_squared, 3) == 0.035
    assert round(problem_for(bundled("diabetes", "bmi", "progression"), Training()).r_squared, 3) == 0.344
    for n in "1234":
        assert_allclose(
            exact(problem_for(bundled("anscombe", f"x{n}", f"y{n}"), Training())), [3, 0.5], atol=3e-3
        )


@pytest.mark.parametrize("intercept", [True, False])
@pytest.mark.parametrize("degree", [1, 3])
def test_fits_match_scikit_learn_at_every_scale(table, degree, intercept):
    x, y = table
    powers = np.vander(x, degree + 1, increasing=True)[:, 1:]
    model = LinearRegression(fit_intercept=intercept).fit(powers, y)
    fitted, r_squared = model.predict(powers), model.score(powers, y)
    for scale in SCALES:
        problem = Polynomial(x, y, degree, intercept, scale)
        assert_allclose(exact(problem), [model.intercept_, *model.coef_], rtol=1e-7)
        assert_allclose(problem.fit.coefficients, exact(problem), rtol=1e-7)
        assert_allclose(problem.predict(problem.best, x), fitted, atol=1e-9)
        assert problem.r_squared == pytest.approx(r_squared)


@pytest.mark.parametrize("scale", SCALES)
@pytest.mark.parametrize("intercept", [True, False])
@pytest.mark.parametrize("degree", [1, 3])
def test_cost_gradient_and_curvature_match_the_rows(degree, intercept, scale):
    random = np.random.default_rng(0)
    x, y = random.uniform(1, 3, 30), random.normal(size=30)
    problem = Polynomial(x, y, degree, intercept, scale)
    weights = random.normal(size=(5, degree + intercept))
    coefficients = problem.coefficients(weights)
    assert_allclose(
        problem.cost(weights), [np.mean((y - np.polynomial.Polynomial(c)(x)) ** 2) for c in coefficients]
    )
    assert_allclose(problem.weights(coefficients), weights)
    assert problem.predict(weights, x).shape == (5, 30)
    nudges = 1e-3 * np.eye(weights.shape[1])
    ahead, behind = weights[0] + nudges, weights[0] - nudges
    assert_allclose(problem.gradient(weights[0]), (problem.cost(ahead) - problem.cost(behind)) / 2e-3)
    bends = (problem.gradient(ahead) - problem.gradient(behind)) / 2e-3
    assert_allclose(problem.curvature, bends, atol=1e-7)
    assert problem.condition == pytest.approx(np.linalg.cond(bends), rel=1e-4)


@pytest.mark.parametrize(
    ("x", "coefficients", "noise"),
    [
        (np.arange(21.0), [1] * 6, 0),
        (np.arange(21.0), [10.0**-j for j in range(6)], 0),
        (np.arange(21.0), [1] * 6, 2000),
        (np.linspace(1.5e5, 3e6, 20), [7e-4, 7e-7, -3e-15], 2e-4),
        (np.linspace(-9, -3, 40), [1] * 11, 1e7),
        (1e9 + np.arange(20.0), [0, 1, 0], 1),
    ],
)
def test_ill_conditioned_polynomials_keep_seven_digits(x, coefficients, noise):
    y = np.polynomial.Polynomial(coefficients)(x) + noise * np.random.default_rng(0).normal(size=len(x))
    degree = len(coefficients) - 1
    assert_allclose(exact(Polynomial(x, y, degree)), rational_fit(x, y, degree)[0], rtol=1e-7)


def test_a_far_outlier_in_x_does_not_spoil_a_high_degree():
    x, y = np.append(np.arange(20.0), 1e7), np.random.default_rng(0).normal(size=21)
    problem = Polynomial(x, y, 10)
    assert_allclose(problem.predict(problem.best, x), rational_fit(x, y, 10)[1], atol=1e-10)


@pytest.mark.parametrize("degree", [1, 4])
def test_rescaling_or_shifting_changes_no_prediction(table, degree):
    x, y = table
    plain = Polynomial(x, y, degree)
    for x_unit, x_shift, y_unit, y_shift in [(1e-9, 0, 1e12, 0), (-1e3, 1e9, 1e-6, 0), (1, 2000, -1, 1e6)]:
        moved = Polynomial(x * x_unit + x_shift, y * y_unit + y_shift, degree)
        heights = (moved.predict(moved.best, moved.x) - y_shift) / y_unit
        assert_allclose(heights, plain.predict(plain.best, x), atol=1e-7)
        assert moved.best_cost / y_unit**2 == pytest.approx(plain.best_cost)


def test_an_outlier_does_not_narrow_the_rulers_valley():
    x = np.append(np.linspace(0, 1, 400), 1000)
    assert Polynomial(x, x, scale="minmax").condition > 200
    assert Polynomial(x, x).condition < 30


def test_a_large_table_is_fitted_without_holding_its_powers():
    x = np.random.default_rng(0).uniform(-1, 1, 200_000)
    y = np.exp(x)
    tracemalloc.start()
    problem = Polynomial(x, y, 20)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 8 * x.nbytes
    assert_allclose(problem.predict(problem.best, x), y, rtol=1e-10)


def test_flat_and_perfect_data_have_no_error():
    x = np.array([0.1, 0.2, 0.7])
    flat, perfect = Polynomial(x, np.full(3, 0.1)), Polynomial(x, 2 * x + 1)
    assert list(exact(flat)) == [0.1, 0]
    assert (flat.best_cost, flat.r_squared, perfect.best_cost, perfect.r_squared) == (0, 1, 0, 1)


@pytest.mark.parametrize(
    ("x", "y", "options", "message"),
    [
        ([2, 2, 2], [1, 2, 3], {}, "same x"),
        ([1], [1], {}, "at least 2 rows"),
        ([1, 2], [1, 2, 3], {}, "one length"),
        ([1, 2, 3], [1, np.nan, 3], {}, "y holds"),
        ([1, 2, 3], [1, 2, 1e200], {}, "another unit"),
        ([1, 1, 2, 3], [1, 2, 3, 4], {"degree": 3}, "needs 4 different x values, and the data has 3"),
        ([0, 1, 2], [1, 2, 3], {"degree": 3, "intercept": False}, "other than 0, and the data has 2"),
        (np.arange(30) * 1e40, np.arange(30), {"degree": 20}, "lower --degree"),
        (np.arange(30) * 1e7, np.arange(30), {"degree": 20, "scale": "none"}, "--scale auto"),
    ],
)
def test_data_that_cannot_be_fitted_is_refused(x, y, options, message):
    with pytest.raises(DataError, match=message):
        Polynomial(x, y, **options)


def test_a_problem_is_shared_while_its_data_set_lives(crickets):
    data = Dataset(crickets.x, crickets.y)
    problem = weakref.ref(problem_for(data, Training()))
    assert problem_for(data, Training(optimizer="adam")) is problem()
    assert problem_for(data, Training(degree=2)).degree == 2
    del data
    gc.collect(0)
    assert problem() is None
