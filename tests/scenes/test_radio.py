import numpy as np
import pytest
from tables import AWKWARD, CRICKETS, PLAIN
from watching import brief_for, cost_of, gradient_of, knobs_of, moments, ruled

from fitreel.core.training import Training
from fitreel.scenes.radio import Radio
from fitreel.scenes.world.valley import Tangent
from fitreel.stage.engine.play import plan
from fitreel.stage.engine.record import SAMPLE_RATE
from fitreel.stage.markers import Ball, Trail


@pytest.fixture(scope="module", params=PLAIN, ids=["crickets", "falling"])
def shown(request):
    return request.param, moments(Radio, request.param)


@pytest.mark.parametrize("table", PLAIN)
@pytest.mark.parametrize(("key", "share"), [("go_right", 1), ("shrinking", 0.3), ("converged", 1)])
def test_the_line_and_the_ball_are_those_of_the_knobs(table, key, share):
    moment = moments(Radio, table, share)[key]
    c, m = knobs_of(table, moment.line)
    ball = moment.values(moment.scene.world.valley, moment.of(Ball)[0][-1].points.mean(axis=0))
    assert c == pytest.approx(moment.knobs[0])
    assert ball == pytest.approx((m, cost_of(table, (c, m))))


def test_the_tangent_is_as_steep_as_the_cost_and_the_steps_shrink(shown):
    table, seen = shown
    moment = seen["go_right"]
    steepness = np.polyfit(*moment.values(moment.scene.world.valley, moment.of(Tangent)[0][0].points), 1)[0]
    assert steepness == pytest.approx(gradient_of(table, moment.knobs)[1])
    assert (np.diff(seen["shrinking"].of(Trail)[0][-1].points[:, 0], 2) < 0).all()


def test_it_ends_on_the_best_m_for_its_round_c_with_static_left(shown):
    table, seen = shown
    (c, m), x = seen["converged"].knobs, ruled(table)
    assert m == pytest.approx(x @ (table.y - c) / (x @ x), rel=5e-3)
    assert seen["converged"].after("cost")[0] > 1.2 * np.var(
        table.y - np.polyval(np.polyfit(x, table.y, 1), x)
    )
    assert float(f"{c:.2g}") == c


@pytest.mark.parametrize(
    ("table", "key"), [(CRICKETS, "converged_pinned"), (AWKWARD["falling"], "converged_poorly")]
)
def test_without_an_intercept_the_line_goes_through_the_origin(table, key):
    slope, intercept = moments(Radio, table, training=Training(no_intercept=True))[key].line
    assert (slope, intercept) == pytest.approx(
        (table.x @ table.y / (table.x @ table.x), 0), rel=1e-4, abs=1e-6
    )


def test_a_start_past_the_station_turns_left():
    assert "go_left" in moments(Radio, CRICKETS, training=Training(start_slope=0.3))


def test_static_is_heard_far_from_the_station_and_less_of_it_at_the_bottom():
    beats = {beat.sentence: beat for beat in plan(Radio, brief_for(Radio, CRICKETS, fps=30)).beats}

    def share_in_three_notes(name):
        beat = beats[name]
        power = np.abs(np.fft.rfft(beat.sound.samples(0, beat.frames * SAMPLE_RATE // 30)[:SAMPLE_RATE])) ** 2
        return np.sort(power)[-3:].sum() / power.sum()

    assert share_in_three_notes("go_right") < 0.05 < share_in_three_notes("converged") < 0.9
