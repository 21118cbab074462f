import numpy as np
import pytest
from numpy.testing import assert_allclose
from tables import CRICKETS, PLAIN
from watching import cost_of, knobs_of, moments

from fitreel.scenes.props.surface.pillars import Pillar
from fitreel.scenes.radio import Radio
from fitreel.scenes.surface import Surface
from fitreel.stage.markers import Ball, Ring


@pytest.fixture(scope="module", params=PLAIN, ids=["crickets", "falling"])
def shown(request):
    return request.param, moments(Surface, request.param)


def test_each_pillar_is_as_tall_as_the_cost_of_its_line(shown):
    table, seen = shown
    heights = [np.ptp(marks[0].points[0, :, 1]) for marks in seen["pillar"].of(Pillar)]
    under_the_ball, first = (
        cost_of(table, knobs_of(table, seen["pillar"].line)),
        cost_of(table, knobs_of(table, seen["floor"].line)),
    )
    assert heights[0] / heights[1] == pytest.approx(under_the_ball / first)
    assert seen["pillar"].after("cost") == pytest.approx([under_the_ball], rel=5e-3)


def test_the_first_slice_is_the_radios_valley(shown):
    table, seen = shown
    assert_allclose(seen["knobs"].knobs, moments(Radio, table)["converged"].knobs)
    lowest = seen["knobs"].of(Ball)[0][-1].points.mean(axis=0)
    assert np.hypot(*(seen["knobs"].marks[seen["knobs"].scene.slices[0]][0].points - lowest).T).min() < 1e-6


def test_the_ball_rolls_into_the_ring_as_the_line_becomes_the_best(shown):
    table, seen = shown
    moment = seen["roll_converged"]
    assert_allclose(moment.line, np.polyfit(table.x, table.y, 1), rtol=1e-5)
    assert_allclose(moment.of(Ball)[0][-1].points.mean(axis=0), moment.of(Ring)[0][0].points, atol=1e-4)


def test_from_above_the_rim_joins_lines_of_one_cost(shown):
    table, seen = shown
    landscape = seen["map"].scene.world.orbit.landscape
    costs = [cost_of(table, line) for line in landscape.weights(landscape.outline)]
    assert np.ptp(costs) < 1e-6 * costs[0]


def test_in_a_film_that_goes_on_to_descent_the_ball_waits():
    assert [*moments(Surface, CRICKETS, extras=(), later=("descent",))][-1] == "cut"
    assert [*moments(Surface, CRICKETS, extras=())][-1] == "map"
