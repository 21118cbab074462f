import numpy as np
import pytest
from numpy.testing import assert_allclose

from fitreel.core.models.polynomial import Polynomial
from fitreel.core.train import train
from fitreel.core.training import Training


def test_a_log_is_shown_as_given_with_costs_from_the_data(crickets):
    log = ((0.0, 0.0), (1.0, 0.1), (-2.0, 0.3))
    run = train(crickets, Training(run=log))
    assert (run.steps, run.status, run.optimizer, run.learning_rate) == (2, "stopped", None, None)
    assert_allclose(run.coefficients, log, atol=1e-12)
    assert_allclose(run.costs, [np.mean((crickets.y - m * crickets.x - c) ** 2) for c, m in log])


def test_a_rounded_log_that_ends_at_the_minimum_has_converged(crickets):
    assert train(crickets, Training(run=((0, 0), (-0.309144, 0.211925)))).status == "converged"
    assert train(crickets, Training(run=((-0.309144, 0.211925), (0, 0)))).status == "stopped"


@pytest.mark.parametrize("wreck", [np.nan, np.inf, 1e200])
def test_a_log_that_leaves_the_numbers_has_diverged(crickets, wreck):
    run = train(crickets, Training(run=((0, 0), (1, 1), (2, wreck), (0, 0))))
    assert (run.steps, run.status) == (1, "diverged")
    assert np.isfinite(run.costs).all()


def test_a_blow_up_is_cut_early_but_a_spike_is_kept(crickets):
    blow_up = train(crickets, Training(run=tuple((0, (-2.0) ** n) for n in range(60))))
    assert (blow_up.steps, blow_up.status) == (10, "diverged")
    spike = train(crickets, Training(run=((0, 0), (0, 1e9), (0, 0.2))))
    assert (spike.steps, spike.status) == (2, "stopped")


def test_a_log_through_the_origin():
    problem = Polynomial([1, 2], [2, 4], intercept=False)
    run = train(problem, Training(no_intercept=True, run=((0, 1), (0, 2))))
    assert (run.weights.shape, run.status) == ((2, 1), "converged")
