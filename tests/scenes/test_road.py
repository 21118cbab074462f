import numpy as np
import pytest
from numpy.testing import assert_allclose
from tables import CRICKETS, PLAIN
from watching import moments, read_number

from fitreel.core.studies.road import EAST, NORTH
from fitreel.scenes.props.road.village import Houses
from fitreel.scenes.props.road.walks import Shortcuts, Walks
from fitreel.scenes.road import Road
from fitreel.scenes.world.mean_square import MeanSquare


@pytest.fixture(scope="module", params=PLAIN, ids=["crickets", "falling"])
def shown(request):
    return request.param, moments(Road, request.param)


def walks(moment):
    """In the village's own units."""
    (lines,) = (mark for mark in moment.of(Walks)[0] if getattr(mark, "width", 0) == 7)
    return np.diff(lines.points[..., 1])[:, 0] / moment.scene.green.unit


def test_one_road_leaves_the_third_house_out_and_the_next_suits_it_alone(shown):
    first, second = (np.abs(walks(shown[1][key])) for key in ("first_road", "second_road"))
    assert (first.argmax(), second.argmin()) == (2, 2)
    assert first[2] > 2 * np.delete(first, 2).max()


def test_the_areas_and_the_cost_are_those_of_the_drawn_walks(shown):
    _, seen = shown
    sums = [text.split("² = ") for text in seen["squares"].texts]
    assert_allclose([read_number(each[0]) for each in sums], np.abs(walks(seen["squares"])), atol=1e-9)
    assert_allclose([read_number(each[-1]) for each in sums], walks(seen["squares"]) ** 2, atol=1e-9)
    for key in ("cost", "run_converged"):
        side = np.ptp(seen[key].of(MeanSquare)[0][-1].points[:, 0]) / seen[key].scene.green.unit
        assert [side**2, *seen[key].after("cost")] == pytest.approx(
            [np.mean(walks(seen[key]) ** 2)] * 2, rel=5e-3
        )


def test_the_run_settles_on_the_least_squares_road(shown):
    assert_allclose(
        walks(shown[1]["run_converged"]), np.polyval(np.polyfit(EAST, NORTH, 1), EAST) - NORTH, atol=1e-4
    )


def test_the_shortcuts_are_square_to_the_road():
    moment = moments(Road, CRICKETS, 0.25)["due_north"]
    ways, road = (
        np.diff(moment.of(Shortcuts)[0][0].points, axis=1)[:, 0],
        np.diff(moment.marks[moment.scene.road][0].points, axis=0)[0],
    )
    assert_allclose(ways @ road, 0, atol=1e-9)


def test_the_houses_grow_out_of_dots_and_our_line_gets_its_true_cost(shown):
    table, seen = shown
    start = moments(Road, table, 0)["houses"]
    assert np.isclose(start.on_scatter(start.of(Houses)[0][-1].points)[0][:, None], table.x).any(axis=1).all()
    assert seen["score"].after("cost") == pytest.approx(
        [np.mean((table.y - np.polyval(seen["score"].line, table.x)) ** 2)], rel=5e-3
    )
