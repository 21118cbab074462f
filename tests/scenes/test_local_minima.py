import numpy as np
import pytest
from tables import AWKWARD
from watching import moments, numbers_in

from fitreel.core.studies.local_minima import noisy_wave
from fitreel.core.training import Training
from fitreel.data.catalog import bundled
from fitreel.scenes.local_minima import LocalMinima
from fitreel.scenes.props.local_minima.balls import Balls
from fitreel.scenes.props.local_minima.chord import Chord
from fitreel.scenes.props.local_minima.wave_card import WaveCard

WAVE = noisy_wave()


@pytest.fixture(scope="module", params=[bundled("crickets"), AWKWARD["falling"]], ids=["crickets", "falling"])
def shown(request):
    return request.param, moments(LocalMinima, request.param)


def wave_cost(frequencies):
    return np.array([np.mean((WAVE.y - np.sin(each * WAVE.x)) ** 2) for each in frequencies])


def along_the_chord(moment, plot):
    (chord,) = moment.of(Chord)
    return moment.values(plot, np.linspace(*chord[-1].points, 30))


def test_the_chord_stays_over_the_lines_cost_and_dips_under_the_waves(shown):
    data, beats = shown
    slopes, heights = along_the_chord(beats["convex"], beats["convex"].scene.valley)
    costs = np.var(data.y - np.outer(slopes, data.x), axis=1)
    assert heights[[0, -1]] == pytest.approx(costs[[0, -1]])
    assert (heights > costs)[1:-1].all()

    frequencies, heights = along_the_chord(beats["not_convex"], beats["not_convex"].scene.hills)
    assert (wave_cost(frequencies) - heights).max() > 0.3


def test_balls_settle_in_true_valleys_and_the_words_count_them(shown):
    moment = shown[1]["stuck"]
    frequencies, heights = moment.values(moment.scene.hills, moment.of(Balls)[0][-1].points)
    assert heights == pytest.approx(wave_cost(frequencies), abs=1e-6)
    assert all((wave_cost(frequencies + nudge) > heights).all() for nudge in (-0.01, 0.01))

    valleys = np.unique(frequencies.round(3))
    assert numbers_in(shown[1]["roll"].words) == [len(valleys)]
    assert numbers_in(moment.words) == [np.isclose(frequencies, 3, atol=0.05).sum(), 10]
    on_cards = [numbers_in(card[-1].text)[0] for card in moment.of(WaveCard)]
    assert on_cards == pytest.approx(wave_cost(valleys), abs=0.005)


def test_on_the_lines_cost_every_ball_reaches_the_least_squares_slope(shown):
    data, moment = shown[0], shown[1]["together"]
    *_, starts, balls = moment.of(Balls)[0]
    assert len(np.unique(starts.points[:, 0])) == 10
    slopes, _ = moment.values(moment.scene.valley, balls.points)
    assert slopes == pytest.approx(np.polyfit(data.x, data.y, 1)[0], rel=1e-5)


@pytest.mark.parametrize(
    ("options", "last_beats"),
    [
        ({"optimizer": "adam"}, ["step", "stuck", "line_again", "together"]),
        ({"batch_size": 4, "steps": 3}, ["step", "ended", "line_again", "stopped"]),
        ({"learning_rate": 9, "steps": 20}, ["thrown", "ended", "line_again", "diverged"]),
    ],
)
def test_the_words_follow_the_chosen_run(options, last_beats):
    beats = moments(LocalMinima, bundled("crickets"), training=Training(**options))
    assert list(beats)[-4:] == last_beats
    if "thrown" in beats:
        lost, balls = numbers_in(beats["thrown"].words)
        assert len(beats["thrown"].of(Balls)[0][-1].points) == balls - lost
