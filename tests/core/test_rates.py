from dataclasses import replace

import numpy as np
import pytest
from numpy.testing import assert_allclose

from fitreel.core.dataset import Dataset
from fitreel.core.defaults import Recipe
from fitreel.core.errors import SceneError
from fitreel.core.models.polynomial import Polynomial
from fitreel.core.optimizers import RULES
from fitreel.core.run import Run
from fitreel.core.studies.race.finish import NearTheBest, arrival
from fitreel.core.studies.scaling import Rescaling, overflow
from fitreel.core.studies.shared.knobs import knobs_for
from fitreel.core.studies.shared.rates import STEPS_TAKEN, four_rates, limit_of, steps_needed
from fitreel.core.train import train
from fitreel.core.training import Training

X = np.linspace(10, 20, 14)
Y = 3 + 2 * X + np.random.default_rng(3).normal(size=14)
RAW, SCALED = Polynomial(X, Y, scale="none"), Polynomial(X, Y)
LIMITED = [
    Training(),
    *(
        Training(optimizer=name, momentum=kept)
        for name in ("momentum", "nesterov")
        for kept in (None, 0, 0.5, 0.99)
    ),
]


@pytest.mark.parametrize(
    ("method", "share"),
    [
        (Training(), 0.9),
        (Training(optimizer="momentum"), 0.05),
        (Training(optimizer="nesterov"), 0.1),
        (Training(optimizer="nesterov", momentum=0.5), 0.5),
    ],
)
def test_steps_past_the_cap_match_a_run_that_takes_them_all(method, share):
    training = replace(method, learning_rate=share * limit_of(RAW, method))
    needed = steps_needed(RAW, training)
    assert needed > 2 * STEPS_TAKEN
    assert train(RAW, replace(training, steps=needed + 50)).steps_to_within() == needed


@pytest.mark.parametrize("method", LIMITED)
def test_only_the_fourth_rate_blows_up_and_the_first_is_slowest(method):
    rates = [*four_rates(SCALED, method).values()]
    crawl, right, zigzag, blow_up = (
        steps_needed(SCALED, replace(method, learning_rate=rate)) for rate in rates
    )
    assert rates == sorted(rates)
    assert np.inf == blow_up > crawl > 10 * max(right, zigzag)
    assert train(SCALED, replace(method, learning_rate=rates[-1], steps=1000)).status == "diverged"


@pytest.mark.parametrize("optimizer", ["rmsprop", "adam"])
@pytest.mark.parametrize("scale", ["auto", "standard", "none"])
def test_an_adaptive_methods_two_large_rates_overshoot_and_neither_blows_up(optimizer, scale):
    problem, method = Polynomial(X, Y, scale=scale), Training(optimizer=optimizer)
    rates = [*four_rates(problem, method).values()]
    assert rates == sorted(rates)
    for rate in rates[2:]:
        run = train(problem, replace(method, learning_rate=rate, steps=500))
        assert run.gradients[0] @ run.gradients[1] < 0
        assert run.costs[-1] < run.costs[1] > run.costs[0]


def test_momentum_that_never_fades_is_refused():
    with pytest.raises(SceneError, match=r"0\.999 or less"):
        steps_needed(SCALED, Training(optimizer="momentum", momentum=0.99999))


def test_overflow_comes_when_a_textbook_loop_meets_it():
    rate, start = 1.2 * RAW.rate_limit, RAW.default_start
    (c, m), costs = start, []
    with np.errstate(all="ignore"):
        while not np.isnan([m, c]).all():
            errors = Y - (m * X + c)
            costs.append(np.mean(errors**2))
            m, c = m + rate * 2 * np.mean(X * errors), c + rate * 2 * np.mean(errors)
    blast = overflow(RAW, start, Training(), rate)
    assert blast.costs[:1000] == pytest.approx(costs[:1000])
    # The loop's sums overflow a few steps before their means would.
    assert blast.infinite_at == pytest.approx(np.isinf(costs).argmax(), abs=8)
    assert blast.steps == pytest.approx(len(costs), abs=12)
    assert np.isinf(blast.costs[blast.infinite_at])
    assert np.isnan(blast.costs[-1])


@pytest.mark.parametrize(("centred", "divided"), [(0, 0), (0.4, 0), (1, 0), (1, 0.5), (1, 1)])
def test_the_valley_keeps_its_true_shape_all_through_a_rescaling(centred, divided):
    rescaling = Rescaling(knobs_for(Dataset(X, Y), "auto"), centred, divided)
    shift, stretch = rescaling.to_ruler[:, 1]
    x = shift + stretch * rescaling.knobs.ruled(X)
    assert_allclose(rescaling.to_ruler @ np.polyfit(x, Y, 1)[::-1], SCALED.best)
    assert rescaling.elongation == pytest.approx(np.linalg.cond(np.vander(x, 2)))
    assert rescaling.leverage == pytest.approx(np.sqrt(np.mean(x**2)))
    assert centred or divided or np.allclose(x, X)


def test_a_jittering_run_that_happens_to_end_close_has_not_finished():
    near, far, recipe = SCALED.best, SCALED.best + 1, Recipe(RULES["gd"], 0.1, 19, batch_size=2)
    lucky, settled = (
        Run(SCALED, np.array([far, near] * swings + [near] * (20 - 2 * swings)), "stopped", "gd", recipe)
        for swings in (10, 3)
    )
    assert (arrival(lucky, NearTheBest()), arrival(settled, NearTheBest())) == (None, 5)
