from itertools import islice

import numpy as np
import pytest
from numpy.testing import assert_allclose

from fitreel.core.dataset import Dataset
from fitreel.core.models.polynomial import Polynomial
from fitreel.core.train import objective_for, train
from fitreel.core.training import Training

X, Y = np.array([0.0, 1, 2, 4, 5, 7]), np.array([1.0, 3, 2, 6, 5, 9])

# (intercept, slope) after steps 1, 2 and 200, recorded from torch.optim 2.13.0 in float64.
# With y in units of 1e-8, the adaptive rules' epsilon decides the steps.
PYTORCH = {
    ("gd", 1): [(-1.04, 1.653333333), (-1.034488889, 1.531288889), (0.8767387972, 1.077844756)],
    ("momentum", 1): [(-1.04, 1.653333333), (-1.070488889, 1.219288889), (1.000053825, 1.052610012)],
    ("nesterov", 1): [(-1.076, 1.341333333), (-1.020104889, 1.212752889), (1.000007883, 1.052629966)],
    ("rmsprop", 1): [(-1.19999999, 1.800000001), (-1.233040921, 1.701700774), (0.9991577649, 1.052814678)],
    ("adam", 1): [(-1.02, 1.98), (-1.039935832, 1.960028387), (0.8156235558, 1.093121446)],
    ("rmsprop", 1e-08): [
        (-1.033333333, 1.873170732),
        (-1.051725884, 1.790381861),
        (0.587441975, 1.137641402),
    ],
    ("adam", 1e-08): [(-1.013333333, 1.981090909), (-1.026467497, 1.96222594), (0.2863756352, 1.202895784)],
}


@pytest.mark.parametrize(("optimizer", "unit"), PYTORCH)
def test_steps_match_pytorch(optimizer, unit):
    training = Training(
        optimizer=optimizer, learning_rate=0.02 * unit, steps=200, start_intercept=-unit, start_slope=2 * unit
    )
    run = train(Polynomial(X, Y * unit, scale="none"), training)
    assert_allclose(run.coefficients[[1, 2, 200]] / unit, PYTORCH[optimizer, unit], rtol=1e-9)


@pytest.mark.parametrize(("rows", "size"), [(10, 4), (20_000, 3000)])
def test_each_epoch_deals_every_row_once_in_a_new_order(rows, size):
    x = np.arange(float(rows))
    batches = Polynomial(x, x, scale="none").batches(size, seed=0)
    sizes = [size] * (rows // size) + [rows % size]
    epochs = [[features[:, 1] for features, _ in islice(batches, len(sizes))] for _ in range(2)]
    for epoch in epochs:
        assert [len(batch) for batch in epoch] == sizes
        assert np.array_equal(np.sort(np.concatenate(epoch)), x)
    assert not np.array_equal(epochs[0][0], epochs[1][0])


def test_a_mini_batch_step_follows_the_gradient_of_its_own_rows():
    problem = Polynomial(X, Y, scale="none")
    run = train(problem, Training(batch_size=4, learning_rate=0.01, steps=20, seed=3))
    for step, (features, _) in enumerate(islice(problem.batches(4, seed=3), 20)):
        x = features[:, 1]
        intercept, slope = run.coefficients[step]
        errors = Y[np.searchsorted(X, x)] - (slope * x + intercept)
        gradient = -2 * np.array([errors.mean(), (errors * x).mean()])
        assert_allclose(run.coefficients[step + 1], run.coefficients[step] - 0.01 * gradient)


def test_the_seed_decides_the_batches(crickets):
    first, again, other = (train(crickets, Training(batch_size=4, steps=9, seed=seed)) for seed in (1, 1, 2))
    assert np.array_equal(first.weights, again.weights)
    assert not np.array_equal(first.weights, other.weights)


def test_a_batch_of_every_row_is_plain_descent(crickets):
    whole = train(crickets, Training(batch_size=99))
    assert whole.batch_size is None
    assert np.array_equal(whole.weights, train(crickets, Training()).weights)


# The intercept, the slope and the last rate after 30 steps, recorded from the same PyTorch with its schedulers.
@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({"schedule": "exponential", "decay": 0.9}, (-0.9227241546, 1.446088797, 0.0009420257394)),
        (
            {
                "loss": "mae",
                "optimizer": "momentum",
                "momentum": 0.5,
                "schedule": "step",
                "decay": 0.5,
                "decay_every": 7,
            },
            (-1.030856998, 1.434268984, 0.00125),
        ),
        (
            {"loss": "huber", "huber_delta": 0.5, "optimizer": "adam", "momentum": 0.7, "schedule": "cosine"},
            (-1.305340319, 1.720206421, 5.478104632e-05),
        ),
        (
            {"loss": "huber", "optimizer": "nesterov", "momentum": 0.6, "schedule": "step"},
            (-1.041396975, 1.434600907, 0.0002),
        ),
    ],
)
def test_schedules_losses_and_momentum_match_pytorch(options, expected):
    training = Training(
        scale="none", learning_rate=0.02, steps=30, start_intercept=-1.1, start_slope=2, **options
    )
    run = train(objective_for(Dataset(X, Y), training), training)
    assert (len(run.rates), run.rates[0]) == (30, 0.02)
    assert_allclose([*run.coefficients[-1], run.rates[-1]], expected, rtol=1e-9)


@pytest.mark.parametrize("schedule", ["constant", "exponential", "step", "cosine"])
def test_a_schedule_needs_no_other_option_to_arrive(crickets, schedule):
    assert train(crickets, Training(schedule=schedule)).status == "converged"
