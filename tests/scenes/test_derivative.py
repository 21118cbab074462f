import numpy as np
import pytest
from tables import AWKWARD
from watching import moments, numbers_in

from fitreel.core.training import Training
from fitreel.data.catalog import bundled
from fitreel.scenes.derivative import Derivative
from fitreel.scenes.props.derivative.lens import Lens
from fitreel.scenes.props.derivative.steepness import Needle, Signpost
from fitreel.scenes.props.shared.tangent import Tangent
from fitreel.stage.markers import Ball, Trail


@pytest.fixture(scope="module", params=[bundled("crickets"), AWKWARD["falling"]], ids=["crickets", "falling"])
def shown(request):
    return request.param, moments(Derivative, request.param)


def cost(data, slope):
    return np.mean((data.y - data.y.mean() - slope * (data.x - data.x.mean())) ** 2)


def drawn(moment, plot):
    """The ball's place, the tangent's steepness and the number on the needle."""
    (ball,), (tangent,), (needle,) = (moment.of(kind) for kind in (Ball, Tangent, Needle))
    x, y = moment.values(plot, tangent[0].points)
    return *moment.values(plot, ball[0].points), (y[1] - y[0]) / (x[1] - x[0]), *numbers_in(needle[-1].text)


@pytest.mark.parametrize(("beat", "steepness"), [("flat", 0), ("ramp", 1)])
def test_the_straight_graphs_have_their_derivatives(shown, beat, steepness):
    moment = shown[1][beat]
    x, y, tangent, written = drawn(moment, moment.scene.graph)
    assert (y, tangent, written) == pytest.approx((x if steepness else 1, steepness, steepness), abs=1e-6)


@pytest.mark.parametrize(("beat", "sign"), [("positive", 1), ("negative", -1)])
def test_the_step_goes_against_the_derivative_of_the_real_cost(shown, beat, sign):
    data, moment = shown[0], shown[1][beat]
    slope, height, tangent, written = drawn(moment, moment.scene.valley)
    derivative = (cost(data, slope + 1e-5) - cost(data, slope - 1e-5)) / 2e-5
    assert (height, tangent) == pytest.approx((cost(data, slope), derivative))
    assert written == pytest.approx(derivative, rel=5e-3)
    ways = {marks[-1].text: np.sign(np.diff(marks[0].points[:, 0])[0]) for marks in moment.of(Signpost)}
    assert (np.sign(derivative), ways) == (sign, {"uphill": sign, "step": -sign})


def test_it_arrives_at_the_least_squares_slope(shown):
    data, moment = shown[0], shown[1]["arrived"]
    slope, _, _, written = drawn(moment, moment.scene.valley)
    best = np.polyfit(data.x, data.y, 1)[0]
    assert (slope, written) == (pytest.approx(best, rel=1e-5), 0)
    assert numbers_in(moment.words)[-1] == pytest.approx(cost(data, best), rel=5e-3)


def test_the_zoom_ends_on_a_straight_piece_that_lies_along_the_tangent(shown):
    moment = shown[1]["tangent"]
    curve = max(moment.of(Lens)[0], key=lambda mark: mark.points.size).points
    steepness = np.polyfit(*moment.of(Tangent)[0][0].points.T, 1)[0]
    assert np.diff(curve[:, 1]) / np.diff(curve[:, 0]) == pytest.approx(steepness, rel=0.05)


def test_the_steps_are_those_of_the_chosen_optimiser():
    data, training = (
        bundled("crickets"),
        Training(scale="none", optimizer="momentum", learning_rate=0.002, steps=3),
    )
    beats = moments(Derivative, data, training=training)
    slopes, _ = beats["stopped"].values(
        beats["stopped"].scene.valley, beats["stopped"].of(Trail)[0][-1].points
    )
    slope, velocity = slopes[0], 0
    for drawn_slope in slopes[1:]:
        velocity = 0.9 * velocity + (cost(data, slope + 1e-5) - cost(data, slope - 1e-5)) / 2e-5
        slope -= 0.002 * velocity
        assert drawn_slope == pytest.approx(slope, abs=1e-6)
    assert "momentum" in beats["stepping"].words
    assert numbers_in(beats["stopped"].words)[:2] == pytest.approx([3, cost(data, slope)], rel=5e-3)


def test_a_run_that_blows_up_is_not_said_to_arrive():
    beats = moments(Derivative, bundled("crickets"), training=Training(learning_rate=9))
    assert list(beats)[-2:] == ["stepping", "diverged"]
