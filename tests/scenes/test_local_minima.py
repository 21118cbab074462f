import numpy as np
import pytest
from numpy.testing import assert_allclose
from tables import CRICKETS, PLAIN
from watching import moments, numbers_in, ruled

from fitreel.core.studies.local_minima import noisy_wave
from fitreel.core.training import Training
from fitreel.scenes.local_minima import LocalMinima
from fitreel.scenes.props.local_minima.balls import Balls
from fitreel.scenes.props.local_minima.chord import Chord
from fitreel.stage.markers import Ball


@pytest.fixture(scope="module", params=PLAIN, ids=["crickets", "falling"])
def shown(request):
    return request.param, moments(LocalMinima, request.param)


def wave_cost(frequencies):
    wave = noisy_wave()
    return np.mean((wave.y - np.sin(np.multiply.outer(frequencies, wave.x))) ** 2, axis=-1)


def is_a_floor(frequencies):
    return (
        (wave_cost(frequencies) < wave_cost(frequencies - 1e-3))
        & (wave_cost(frequencies) < wave_cost(frequencies + 1e-3))
    ).all()


def test_the_chord_stays_over_the_lines_cost_and_dips_under_the_waves(shown):
    dips = [
        np.ptp(np.diff(shown[1][key].of(Chord)[0][1].points[:90], axis=0)[:, 1])
        for key in ("convex", "not_convex")
    ]
    assert (
        dips[0] < 1e-9 < dips[1]
    )  # the edge of the part that is shaded as dipping is straight if there is none


def test_the_first_ball_stops_in_a_true_valley_that_is_not_the_deepest(shown):
    moment = shown[1]["trapped"]
    frequency, cost = moment.values(moment.scene.hills, moment.of(Ball)[0][-1].points.mean(axis=0))
    assert is_a_floor(np.array(frequency))
    assert cost == pytest.approx(wave_cost(frequency))
    assert cost > 10 * wave_cost(3.0)


def test_ten_balls_settle_in_true_valleys_and_the_words_count_them(shown):
    moment = shown[1]["stuck"]
    frequencies, _ = moment.values(moment.scene.hills, moment.of(Balls)[0][-1].points)
    assert len(frequencies) == 10
    assert is_a_floor(frequencies)
    assert numbers_in(moment.words) == [np.isclose(frequencies, 3, atol=0.05).sum()]


def test_on_the_lines_cost_every_ball_reaches_the_one_bottom(shown):
    table, moment = shown[0], shown[1]["together"]
    slopes, _ = moment.values(moment.scene.world.valley, moment.of(Balls)[0][-1].points)
    x, held = ruled(table), moment.scene.world.guess[0]
    assert_allclose(slopes, x @ (table.y - held) / (x @ x), rtol=1e-4)


@pytest.mark.parametrize(
    ("options", "keys"),
    [
        ({"learning_rate": 9.0}, {"thrown", "diverged"}),
        ({"steps": 2}, {"wandered", "step", "ended", "stopped"}),
        ({"optimizer": "adam"}, {"step"}),
    ],
)
def test_the_words_follow_the_chosen_run(options, keys):
    assert keys <= moments(LocalMinima, CRICKETS, fps=1, training=Training(**options)).keys()
