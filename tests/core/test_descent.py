from dataclasses import FrozenInstanceError

import numpy as np
import pytest
from numpy.testing import assert_allclose

from fitreel.core.errors import OptionError
from fitreel.core.models.polynomial import Polynomial
from fitreel.core.studies.shared.rates import limit_of
from fitreel.core.train import train
from fitreel.core.training import Training

OPTIMIZERS = ["gd", "momentum", "nesterov", "rmsprop", "adam"]
UNITS = [(1, 0, 1, 0), (1e-9, 0, 1e12, 0), (1, 1e9, 1e-6, 0), (-3, 2000, 1, 1e12), (1e6, 0, 1e-14, 0)]


def is_finite(run):
    return all(
        np.isfinite(values).all() for values in (run.weights, run.costs, run.gradients, run.coefficients)
    )


@pytest.mark.parametrize(("degree", "intercept"), [(1, True), (1, False), (5, True), (3, False)])
def test_the_default_run_reaches_the_exact_fit(table, degree, intercept):
    x, y = table
    for x_unit, x_shift, y_unit, y_shift in UNITS:
        problem = Polynomial(x * x_unit + x_shift, y * y_unit + y_shift, degree, intercept)
        run = train(problem, Training())
        assert run.status == "converged"
        assert 10 < run.steps < 12_000
        assert_allclose(run.coefficients[-1], problem.coefficients(problem.best), rtol=2e-6)


@pytest.mark.parametrize("batch_size", [None, 5])
@pytest.mark.parametrize("optimizer", OPTIMIZERS)
@pytest.mark.parametrize("unit", [1e-14, 1e-7, 1, 1e12])
def test_every_optimizer_ends_near_the_best_with_its_defaults(crickets, unit, optimizer, batch_size):
    problem = Polynomial(crickets.x, crickets.y * unit)
    run = train(problem, Training(optimizer=optimizer, batch_size=batch_size))
    assert run.costs[-1] < 1.03 * problem.best_cost
    assert run.steps < 2500
    if batch_size:
        assert run.status == "stopped"
    elif optimizer != "rmsprop":
        assert run.status == "converged"


def test_plain_descent_steps_against_its_recorded_gradient(crickets):
    run = train(crickets, Training(steps=300))
    assert run.learning_rate == float(f"{0.5 / np.linalg.eigvalsh(crickets.curvature).max():.0e}")
    assert list(run.coefficients[0]) == [crickets.y.max(), 0]
    assert_allclose(np.diff(run.weights, axis=0), -run.learning_rate * run.gradients[:-1], atol=1e-13)
    assert (np.diff(run.costs) < 0).all()


@pytest.mark.parametrize(
    ("steps", "status"), [(0, "stopped"), (255, "stopped"), (256, "stopped"), (3000, "converged")]
)
def test_a_number_of_steps_is_taken_exactly(crickets, steps, status):
    run = train(crickets, Training(steps=steps))
    assert (run.steps, run.status) == (steps, status)


@pytest.mark.parametrize("optimizer", OPTIMIZERS[:3])
def test_the_stable_limit_divides_converging_from_diverging(crickets, optimizer):
    limit = limit_of(crickets, Training(optimizer=optimizer))
    below, above = (
        train(crickets, Training(optimizer=optimizer, learning_rate=share * limit)) for share in (0.99, 1.01)
    )
    assert (below.status, above.status) == ("converged", "diverged")
    assert above.costs[-2] <= 1.001e6 * above.costs[0] < 2 * above.costs[-1]


def test_a_short_run_that_is_blowing_up_says_so(crickets):
    run = train(crickets, Training(learning_rate=1.1 * crickets.rate_limit, steps=6))
    assert (run.steps, run.status) == (6, "diverged")


def test_a_blow_up_that_is_still_tiny_is_not_converged(crickets):
    intercept, slope = crickets.coefficients(crickets.best + 1e-11)
    near = Training(
        learning_rate=1.1 * crickets.rate_limit, steps=6, start_intercept=intercept, start_slope=slope
    )
    assert train(crickets, near).status == "diverged"


@pytest.mark.parametrize("batch_size", [None, 4])
@pytest.mark.parametrize(("rate", "steps"), [(1e4, 4), (1e60, 2), (1e308, 0)])
def test_a_violent_blow_up_keeps_the_finite_steps(crickets, rate, steps, batch_size):
    run = train(crickets, Training(learning_rate=rate, steps=1000, batch_size=batch_size))
    assert (run.steps, run.status) == (steps, "diverged")
    assert is_finite(run)


def test_adam_may_come_back_from_a_huge_first_step(crickets):
    run = train(crickets, Training(optimizer="adam", learning_rate=1e4))
    assert run.costs.max() > 1e6 * run.costs[0]
    assert run.status == "converged"


def test_stalling_on_the_floor_of_a_narrow_valley_is_not_converged(crickets):
    run = train(Polynomial(crickets.x + 1e9, crickets.y, scale="none"), Training(steps=200))
    assert np.linalg.norm(run.gradients[-1]) < 1e-6 * np.linalg.norm(run.gradients[0])
    assert run.status == "stopped"


@pytest.mark.parametrize("optimizer", OPTIMIZERS)
@pytest.mark.parametrize("shift", [0, 1e12])
def test_a_run_from_the_minimum_has_no_steps(crickets, shift, optimizer):
    problem = Polynomial(crickets.x + shift, crickets.y)
    intercept, slope = problem.coefficients(problem.best)
    run = train(problem, Training(optimizer=optimizer, start_slope=slope, start_intercept=intercept))
    assert (run.steps, run.status, run.steps_to_within()) == (0, "converged", 0)
    assert run.learning_rate > 0
    assert_allclose(run.at(2.5), problem.best)


@pytest.mark.parametrize("intercept", [True, False])
@pytest.mark.parametrize("y", [[0, 0, 0], [7, 7, 7], [-1, 0, 1], [-1, 2, -1], [1, -2, 1]])
def test_the_default_start_is_clearly_off_the_best(y, intercept):
    problem = Polynomial([-1, 0, 1], y, intercept=intercept)
    gap = problem.predict(problem.default_start, problem.x) - problem.predict(problem.best, problem.x)
    assert np.abs(gap).max() >= 0.5 * max(*np.abs(y), 1)
    assert train(problem, Training()).status == "converged"


def test_the_start_is_given_in_the_units_of_the_data(crickets):
    assert_allclose(train(crickets, Training(start_slope=-1, start_intercept=90)).coefficients[0], [90, -1])
    assert_allclose(train(crickets, Training(start_intercept=3)).coefficients[0], [3, 0])
    intercept, slope = train(crickets, Training(start_slope=2)).coefficients[0]
    assert_allclose([slope, intercept + slope * crickets.x.min()], [2, crickets.y.max()])
    curve = train(Polynomial(crickets.x, crickets.y, 2), Training(start_slope=-1, start_intercept=90))
    assert_allclose(curve.coefficients[0], [90, -1, 0], atol=1e-9)


def test_impossible_runs_are_refused(crickets):
    with pytest.raises(OptionError, match="smaller --start-slope"):
        train(crickets, Training(start_slope=1e300))
    x = np.arange(5000.0)
    with pytest.raises(OptionError, match="--steps times --batch-size"):
        train(Polynomial(x, x), Training(steps=1_000_000, batch_size=4000))


def test_a_run_interpolates_and_cannot_be_changed(crickets):
    run = train(crickets, Training(steps=4))
    assert_allclose(run.at(1.25), 0.75 * run.weights[1] + 0.25 * run.weights[2])
    assert np.array_equal([run.at(-1), run.at(9)], run.weights[[0, 4]])
    with pytest.raises(FrozenInstanceError):
        run.status = "converged"
    for values in (run.weights, run.costs, run.gradients, run.coefficients, crickets.best, crickets.x):
        with pytest.raises(ValueError, match="read-only"):
            values[0] = 0


def test_steps_to_within_waits_until_the_cost_stays_there(crickets):
    run = train(crickets, Training(optimizer="momentum"))
    step, bound = run.steps_to_within(0.05), 1.05 * crickets.best_cost
    assert run.costs[step - 1] > bound >= run.costs[step:].max()
    assert train(crickets, Training(steps=3)).steps_to_within() is None
    perfect = train(Polynomial(crickets.x, 2 * crickets.x), Training())
    assert 0 < perfect.steps_to_within() < perfect.steps
