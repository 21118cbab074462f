"""Losses, penalties and several inputs, against scikit-learn and SciPy."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.optimize import linprog, minimize
from sklearn.linear_model import ElasticNet, LassoLars, LinearRegression, LogisticRegression, Ridge
from sklearn.preprocessing import StandardScaler
from tables import AWKWARD

import fitreel
from fitreel.core.regression import regression_for
from fitreel.core.train import train
from fitreel.core.training import Training
from fitreel.data.catalog import bundled

NAMES = ["age", "sex", "bmi", "bp", "s1", "s2", "s3", "s4", "s5", "s6"]
DIABETES = bundled("diabetes", NAMES)
X, Y = np.column_stack([values for values, _ in DIABETES.inputs]), DIABETES.y


def table(seed, rows=60, inputs=3):
    random = np.random.default_rng(seed)
    x = random.normal(size=(rows, inputs)) @ (np.eye(inputs) + 0.5)
    y = x @ random.normal(size=inputs) + random.standard_t(3, rows)
    return (x + random.uniform(-20, 20, inputs)) * 10.0 ** random.integers(-3, 4, inputs), y


def standardised(model, x, y):
    """The constant and weights in the data's units, of a model fitted to the standardised inputs."""
    scaler = StandardScaler().fit(x)
    model.fit(scaler.transform(x), y)
    weights = np.ravel(model.coef_) / scaler.scale_
    return [np.ravel(model.intercept_)[0] - weights @ scaler.mean_, *weights]


def assert_reaches(fit, expected, rtol=1e-5):
    assert_allclose(fit.exact.coefficients, expected, rtol=rtol)
    assert_allclose(fit.run.coefficients, expected, rtol=10 * rtol)
    assert (fit.run.status, fit.run.note) == ("converged", "")


@pytest.mark.parametrize("intercept", [True, False])
@pytest.mark.parametrize("loss", ["mse", "half-mse"])
def test_several_inputs(loss, intercept):
    model = LinearRegression(fit_intercept=intercept).fit(X, Y)
    fit = fitreel.fit(data="diabetes", x=NAMES, loss=loss, no_intercept=not intercept)
    assert_reaches(fit, [model.intercept_, *model.coef_], 1e-7)
    mse = np.mean((Y - model.predict(X)) ** 2)
    assert (fit.exact.mse, fit.exact.r_squared) == pytest.approx((mse, model.score(X, Y)))
    assert fit.run.cost == pytest.approx(mse / 2 if loss == "half-mse" else mse)


@pytest.mark.parametrize("scale", ["auto", "standard", "minmax", "none"])
def test_a_step_on_several_inputs_follows_the_scaled_gradient(scale):
    x, y = table(0)
    start = {"start_slope": 0.5, "start_intercept": 1.0}
    run = fitreel.fit(x=x, y=y, scale=scale, steps=1, learning_rate=1e-3, **start).run
    origin, span = np.array(run.scaling.origin), np.array(run.scaling.span)
    columns = np.column_stack([np.ones(len(y)), (x - origin) / span])
    if run.scaling.kind == "orthonormal":
        columns = np.linalg.qr(columns)[0] * len(y) ** 0.5
    before = 1 + x.sum(axis=1) / 2
    after = before + 1e-3 * 2 * columns @ (columns.T @ (y - before)) / len(y)
    assert_allclose(run.start, [1, 0.5, 0.5, 0.5])
    assert_allclose(run.coefficients[0] + x @ run.coefficients[1:], after)


def test_ridge():
    fit = fitreel.fit(data="diabetes", x=NAMES, l2=0.3)
    assert_reaches(fit, standardised(Ridge(0.3 * len(Y)), X, Y))
    assert fit.exact.cost == pytest.approx(
        fit.exact.mse + 0.3 * np.sum((fit.exact.coefficients[1:] * X.std(0)) ** 2)
    )


@pytest.mark.parametrize("optimizer", ["gd", "momentum", "nesterov", "adam"])
@pytest.mark.parametrize(("l1", "l2"), [(20, 0), (1, 0), (5, 0.5), (500, 0), (1e30, 0)])
def test_a_lasso_has_exact_zeros(l1, l2, optimizer):
    alpha = l1 / 2 + l2
    expected = standardised(ElasticNet(alpha, l1_ratio=l1 / 2 / alpha, tol=1e-14, max_iter=10**6), X, Y)
    assert 0 in expected
    assert_reaches(fitreel.fit(data="diabetes", x=NAMES, l1=l1, l2=l2, optimizer=optimizer), expected)


@pytest.mark.parametrize(("degree", "l2"), [(1, 0.01), (1, 1e6), (6, 0.01)])
def test_a_penalty_prices_the_standardised_powers(degree, l2):
    crickets = bundled("crickets")
    powers = crickets.x[:, None] ** np.arange(1, degree + 1)
    assert_reaches(fitreel.fit(degree=degree, l2=l2), standardised(Ridge(l2 * 15), powers, crickets.y))


@pytest.mark.parametrize(("seed", "inputs", "l1"), [(0, 1, 0), (1, 2, 0), (2, 3, 0), (3, 2, 0.1)])
def test_the_least_absolute_error(seed, inputs, l1):
    x, y = table(seed, 41, inputs)
    columns = np.column_stack([np.ones(len(y)), (x - x.mean(0)) / x.std(0), np.eye(len(y))])
    prices = np.concatenate([[0], np.full(inputs, l1), np.full(len(y), 1 / len(y))])
    best = linprog(np.tile(prices, 2), A_eq=np.hstack([columns, -columns]), b_eq=y)
    weights = np.subtract(*best.x.reshape(2, -1))[: inputs + 1]
    slopes = weights[1:] / x.std(0)
    fit = fitreel.fit(x=x, y=y, loss="mae", l1=l1)
    assert_reaches(fit, [weights[0] - slopes @ x.mean(0), *slopes])
    assert fit.exact.cost == pytest.approx(best.fun, rel=1e-10)


@pytest.mark.parametrize("start", [None, -1e7])
def test_the_least_absolute_error_is_reached_from_far_off(start):
    x, y = table(4, 5001, 1)
    y[0] = 1e4  # the default start is at the highest y
    fit = fitreel.fit(x=x, y=y, loss="mae", start_intercept=start)
    assert fit.run.status == "converged"
    assert abs(np.sign(y - fit.run.coefficients[0] - x @ fit.run.coefficients[1:]).sum()) <= 2


def test_any_of_several_tied_fits_is_a_minimum():
    fit = fitreel.fit(x=[0, 0, 1, 1], y=[0, 2, 1, 5], loss="mae")
    assert (fit.exact.cost, fit.run.cost, fit.run.status) == (
        pytest.approx(1.5),
        pytest.approx(1.5),
        "converged",
    )


@pytest.mark.parametrize(("delta", "unit"), [(None, 1), (0.2, 1), (None, 1e4), (None, 1e-3)])
def test_huber_is_pytorchs(delta, unit):
    x, y = table(5, inputs=2)
    columns, edge = np.column_stack([np.ones(len(y)), (x - x.mean(0)) / x.std(0)]), delta or 1

    def cost(errors):
        return np.where(abs(errors) <= edge, errors**2 / 2, edge * (abs(errors) - edge / 2)).mean()

    fit = fitreel.fit(x=x, y=y * unit, loss="huber", huber_delta=delta)
    errors = y * unit - fit.exact.coefficients[0] - x @ fit.exact.coefficients[1:]
    other = minimize(lambda weights: cost((y - columns @ weights) * unit), np.zeros(3), method="Powell")
    assert fit.exact.cost == pytest.approx(cost(errors))
    assert other.fun >= fit.exact.cost * (1 - 1e-12)
    assert_allclose(errors.clip(-edge, edge) @ columns / len(y), 0, atol=1e-8 * min(unit, 1))
    assert_reaches(fit, fit.exact.coefficients, 1e-4)


@pytest.mark.parametrize("l2", [0, 0.05])
@pytest.mark.parametrize("inputs", [1, 4])
def test_logistic(inputs, l2):
    x, y = table(7, 200, inputs)
    model = LogisticRegression(C=1 / (2 * l2 * len(y)) if l2 else np.inf, solver="newton-cholesky", tol=1e-12)
    expected = standardised(model, x, y > 0)
    fit = fitreel.fit(x=x, y=y > 0, loss="log", l2=l2)
    assert_reaches(fit, expected)
    chance = 1 / (1 + np.exp(-expected[0] - x @ expected[1:]))
    loss = -np.log(np.where(y > 0, chance, 1 - chance)).mean()
    assert fit.exact.cost == pytest.approx(loss + l2 * np.sum((expected[1:] * x.std(0)) ** 2))


@pytest.mark.parametrize(
    "x", [[1, 2, 3, 4, 5, 6], [1, 2, 3, 3, 4, 5]], ids=["a gap", "a tie on the boundary"]
)
def test_separable_answers_have_no_minimum(x):
    options = {"x": x, "y": [0, 0, 0, 1, 1, 1], "loss": "log"}
    with pytest.raises(fitreel.DataError, match=r"perfectly separable.*--l2"):
        fitreel.fit(**options)
    fit = fitreel.fit(**options, steps=50)
    assert (fit.exact, fit.run.status, fit.run.steps) == (None, "stopped", 50)
    assert "separable" in fit.run.note
    assert fitreel.fit(**options, l2=0.01).run.status == "converged"


@pytest.mark.parametrize("boundary", [0.5, 0.8])
def test_answers_that_barely_overlap_have_one(boundary):
    along = np.linspace(0, 1, 200)
    x, y = np.append(along, boundary - 0.01), np.append(along > boundary, True)
    model = LogisticRegression(C=np.inf, solver="newton-cholesky", tol=1e-14)
    assert_reaches(fitreel.fit(x=x, y=y, loss="log"), standardised(model, x[:, None], y))


def test_collinear_inputs_are_named():
    x, y = table(1)
    data = {"a": x[:, 0], "b": x[:, 1], "c": x[:, 2], "sum": x[:, 0] + 2 * x[:, 2] + 7, "y": y}
    with pytest.raises(fitreel.DataError, match='collinear: "sum" follows from "a", "c"'):
        fitreel.fit(data=data, x=["a", "b", "c", "sum"])
    expected = standardised(Ridge(0.1 * len(y)), np.column_stack([*data.values()][:4]), y)
    assert_reaches(fitreel.fit(data=data, x=["a", "b", "c", "sum"], l2=0.1), expected)
    with pytest.raises(fitreel.DataError, match="3 inputs need at least 4 rows"):
        fitreel.fit(x=x[:3], y=y[:3])


def test_a_run_that_cannot_arrive_says_why():
    assert "Use --scale auto" in fitreel.fit(scale="none").run.note
    assert "jitter" in fitreel.fit(batch_size=2).run.note
    assert fitreel.fit(steps=3).run.note == ""


@pytest.mark.parametrize("loss", ["half-mse", "mae", "huber", "log"])
def test_an_epoch_of_small_batches_adds_up_to_the_whole_gradient(loss):
    dataset = bundled("diabetes", ["bmi", "bp"], "sex", positive=2)
    training = Training(loss=loss, l2=0.2, batch_size=221, steps=2, learning_rate=1e-7, start_slope=0.01)
    objective = regression_for(dataset, training)
    run = train(objective, training)
    start, nudges = run.weights[0], 1e-6 * np.eye(3)
    gradient = (objective.cost(start + nudges) - objective.cost(start - nudges)) / 2e-6
    assert_allclose(run.gradients[0], gradient, atol=1e-7)
    assert_allclose((start - run.weights[2]) / 2e-7, gradient, atol=1e-5)


def test_a_lasso_finds_its_minimum_among_nearly_collinear_powers():
    table = AWKWARD["markup"]
    powers = table.x[:, None] ** np.arange(1, 13)
    powers = (powers - powers.mean(axis=0)) / powers.std(axis=0)
    model = LassoLars(0.014, eps=1e-16).fit(powers, table.y)
    least = np.mean((model.predict(powers) - table.y) ** 2) + 0.028 * np.abs(model.coef_).sum()
    assert fitreel.fit(x=table.x, y=table.y, degree=12, l1=0.028, steps=1).exact.cost == pytest.approx(least)


def test_a_line_keeps_its_ruler_unless_descent_would_take_too_long():
    def ruler(**options):
        run = fitreel.fit(**options).run
        assert run.status == "converged"
        return run.scaling.origin, run.scaling.span

    assert ruler() == ruler(loss="huber") == ruler(l1=3) == ruler(l2=1) == (70, 10)
    assert ruler(l2=1e4) == (70, 1000)
    x = np.linspace(60, 100, 10_001)
    assert ruler(x=x, y=np.sin(x) + x, loss="huber")[0] == 80 != ruler(x=x, y=np.sin(x) + x)[0]
