import numpy as np
import pytest
from numpy.testing import assert_allclose
from tables import AWKWARD
from watching import moments, numbers_in

from fitreel.core.training import Training
from fitreel.data.catalog import bundled
from fitreel.scenes.props.shared.tangent import Tangent
from fitreel.scenes.radio import Radio
from fitreel.stage.engine.brief import Brief
from fitreel.stage.engine.play import plan
from fitreel.stage.engine.record import SAMPLE_RATE
from fitreel.stage.markers import Trail
from fitreel.stage.marks import Letters
from fitreel.stage.part import Sketch
from fitreel.stage.series import Curve

TABLES = [bundled("crickets"), AWKWARD["many-rows"]]


def mse(table, slope):
    return np.mean((table.y - np.multiply.outer(slope, table.x)) ** 2, axis=-1)


def needle_and_reading(moment):
    needle, _, reading = next(marks for marks in moment.of(Sketch) if isinstance(marks[-1], Letters))
    ticks = [mark for mark in moment.marks[moment.scene.radio] if isinstance(mark, Letters)]
    middles = [mark.points[0] + mark.size * mark.outline.width / 2 for mark in ticks]
    scale = np.polyfit(middles, [numbers_in(mark.text)[0] for mark in ticks], 1)
    return np.polyval(scale, needle.points[0, 0]), numbers_in(reading.text)[0]


@pytest.mark.parametrize("table", TABLES)
@pytest.mark.parametrize(("beat", "share"), [("sweep", 0.5), ("go_right", 1), ("converged", 1)])
def test_needle_line_and_ball_move_together(table, beat, share):
    moment = moments(Radio, table, share)[beat]
    scene = moment.scene
    slope, reading = needle_and_reading(moment)
    assert reading == pytest.approx(slope, rel=2e-3)
    (meter,) = (text for text in moment.texts if text.startswith("cost "))
    assert numbers_in(meter)[0] == pytest.approx(mse(table, slope), rel=0.005)
    (line,), (valley,) = moment.of(Curve)
    x, y = moment.values(scene.plot, line.points)
    assert_allclose(y, slope * x, rtol=1e-6)
    slopes, costs = moment.values(scene.valley, valley.points)
    assert_allclose(costs, mse(table, slopes), rtol=1e-6)
    assert_allclose(
        moment.values(scene.valley, moment.marks[scene.valley.ball][-1].points),
        [slope, mse(table, slope)],
        1e-6,
    )


@pytest.mark.parametrize("table", TABLES)
def test_the_tangent_leads_by_shrinking_steps_to_the_best_slope(table):
    found = moments(Radio, table)
    asking, done = found["go_right"], found["converged"]
    slopes, costs = asking.values(asking.scene.valley, asking.of(Tangent)[0][0].points)
    derivative = -2 * np.mean(table.x * (table.y - slopes.mean() * table.x))
    assert np.diff(costs) / np.diff(slopes) == pytest.approx(derivative, rel=1e-6)

    steps, _ = done.values(done.scene.valley, done.of(Trail)[0][1].points)
    assert_allclose(steps, done.scene.playback.run.coefficients[: len(steps), 1], rtol=1e-6)
    assert len(steps) > 4
    assert (np.diff(steps, 2) < 0).all()
    assert needle_and_reading(done)[0] == pytest.approx(table.x @ table.y / (table.x @ table.x), rel=1e-6)


def test_a_start_past_the_station_turns_left():
    assert "go_left" in moments(Radio, TABLES[0], training=Training(start_slope=0.3))


def test_a_falling_trend_is_said_to_fit_poorly():
    assert "converged_poorly" in moments(Radio, AWKWARD["falling"])


def test_static_is_heard_far_from_the_station_and_a_tone_at_it():
    beats = {beat.sentence: beat for beat in plan(Radio, Brief(TABLES[0], size=(320, 180))).beats}

    def share_in_three_notes(name):
        beat = beats[name]
        power = np.abs(np.fft.rfft(beat.sound.samples(0, beat.frames * SAMPLE_RATE // 30)[:SAMPLE_RATE])) ** 2
        return np.sort(power)[-3:].sum() / power.sum()

    assert share_in_three_notes("go_right") < 0.05
    assert share_in_three_notes("converged") > 0.99
