import numpy as np
import pytest
from numpy.testing import assert_allclose

from fitreel.core.studies.local_minima import FREQUENCY_RANGE, TRUE_FREQUENCY, noisy_wave
from fitreel.core.training import Training


def test_the_derivative_matches_finite_differences():
    wave, frequencies = noisy_wave(), np.linspace(*FREQUENCY_RANGE, 20)
    assert wave.cost(2) == pytest.approx(np.mean((wave.y - np.sin(2 * wave.x)) ** 2))
    slopes = (wave.cost(frequencies + 1e-6) - wave.cost(frequencies - 1e-6)) / 2e-6
    assert_allclose(wave.derivative(frequencies), slopes, atol=1e-7)


@pytest.mark.parametrize("seed", range(5))
def test_balls_roll_down_into_different_valleys(seed):
    wave = noisy_wave(seed)
    path = wave.descend(np.linspace(*FREQUENCY_RANGE, 9), Training())
    ends = path[-1]
    assert (np.diff(wave.cost(path), axis=0) < 1e-12).all()
    assert (wave.cost(ends) < np.minimum(wave.cost(ends - 0.001), wave.cost(ends + 0.001))).all()
    assert len(set(ends.round(2))) >= 4
    assert wave.floors[wave.deepest] == pytest.approx(TRUE_FREQUENCY, abs=0.03)
    assert_allclose(wave.floors[wave.valley_of(path[0])], ends, atol=0.002)


def test_momentum_on_mini_batches_follows_a_textbook_loop():
    wave, training = noisy_wave(), Training(optimizer="momentum", learning_rate=0.01, batch_size=20, steps=3)
    order, frequency, velocity = np.random.default_rng(0).permutation(len(wave.x)), 2.5, 0
    for rows in order[:20], order[20:40], order[40:]:
        x, y = wave.x[rows], wave.y[rows]
        velocity = 0.9 * velocity - 2 * np.mean((y - np.sin(frequency * x)) * x * np.cos(frequency * x))
        frequency -= 0.01 * velocity
    assert wave.descend(2.5, training)[-1] == pytest.approx([frequency])
