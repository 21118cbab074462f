import numpy as np
import pytest
from numpy.testing import assert_allclose
from tables import CRICKETS, PLAIN
from watching import cost_of, gradient_of, knobs_of, moments, read_number

from fitreel.core.training import Training
from fitreel.scenes.derivative import Derivative
from fitreel.scenes.props.derivative.triangle import Triangle
from fitreel.stage.frame.theme import DARK
from fitreel.stage.markers import Arrow


@pytest.fixture(scope="module", params=PLAIN, ids=["crickets", "falling"])
def shown(request):
    return request.param, moments(Derivative, request.param)


def test_rise_over_run_is_the_triangles_and_settles_on_the_derivative(shown):
    table, seen = shown
    c, m = knobs_of(table, seen["ratio"].line)
    for key in ("ratio", "shrink"):
        run, rise, ratio = (read_number(seen[key].tags[name]) for name in ("run", "rise", "rise ÷ run"))
        true = cost_of(table, (c, m + run)) - cost_of(table, (c, m))
        assert (rise, ratio) == pytest.approx((true, true / run), rel=6e-3)
    slopes, costs = seen["ratio"].values(
        seen["ratio"].scene.world.valley, seen["ratio"].of(Triangle)[0][0].points
    )
    assert_allclose(costs[[0, 2]], [cost_of(table, (c, slope)) for slope in slopes[[0, 2]]])
    assert ratio == pytest.approx(gradient_of(table, (c, m))[1], rel=0.012)


@pytest.mark.parametrize(("key", "sign"), [("positive", 1), ("negative", -1)])
def test_the_step_goes_against_the_derivative_of_the_real_cost(shown, key, sign):
    table, moment = shown[0], shown[1][key]
    derivative = gradient_of(table, knobs_of(table, moment.line))[1]
    assert read_number(moment.tags["derivative"]) == pytest.approx(derivative, rel=6e-3)
    (step,) = (
        np.diff(marks[0].points[:, 0])[0] for marks in moment.of(Arrow) if marks[0].color == DARK.model
    )
    assert np.sign(derivative) == sign == -np.sign(step)


def test_it_arrives_where_the_derivative_is_zero(shown):
    table, moment = shown[0], shown[1]["arrived"]
    assert moment.tags["derivative"] == "0"
    assert gradient_of(table, knobs_of(table, moment.line))[1] == pytest.approx(0, abs=1e-4 * table.y.std())


@pytest.mark.parametrize(
    ("options", "key"),
    [
        ({"optimizer": "momentum"}, "stepping"),
        ({"learning_rate": 2.0}, "diverged"),
        ({"steps": 2}, "stopped"),
    ],
)
def test_the_words_follow_the_run(options, key):
    assert key in moments(Derivative, CRICKETS, fps=1, training=Training(**options))
