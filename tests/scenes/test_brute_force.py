import numpy as np
import pytest
from numpy.testing import assert_allclose
from tables import PLAIN
from watching import cost_of, moments, numbers_in, read_number

from fitreel.scenes.brute_force import BruteForce
from fitreel.scenes.props.brute_force.cost_grid import Tiles, TriedSlopes
from fitreel.stage.markers import Ring


@pytest.fixture(scope="module", params=PLAIN, ids=["crickets", "falling"])
def shown(request):
    return request.param, moments(BruteForce, request.param)


def test_bars_and_tiles_stand_for_real_costs_and_the_cheapest_wins(shown):
    table, seen = shown
    bars, winner = seen["cheapest"], seen["winner"]
    slopes, costs = bars.values(
        bars.scene.chart, np.array([mark.points[2:].mean(axis=0) for mark in bars.of(TriedSlopes)[0]])
    )
    assert_allclose(costs, [cost_of(table, (bars.knobs[0], slope)) for slope in slopes])
    assert bars.after("cost") == pytest.approx([costs.min()], rel=5e-3)
    tiles = np.transpose(
        winner.values(winner.scene.map, [mark.points.mean(axis=0) for mark in winner.of(Tiles)[0]])
    )[:, ::-1]
    costs = [cost_of(table, tile) for tile in tiles]
    assert_allclose(
        winner.values(winner.scene.map, winner.of(Ring)[0][0].points)[::-1], tiles[np.argmin(costs)]
    )
    assert winner.after("cost") == pytest.approx([min(costs)], rel=5e-3)
    assert numbers_in(winner.words) == [len(tiles)]


def test_it_ends_on_millions_of_tries_with_no_word_of_descent(shown):
    _, seen = shown
    settings = [read_number(text) for text in seen["millions"].texts if text.isdigit()]
    assert read_number(seen["millions"].tags["tries"]) == np.prod(settings) > 2e6
    assert len(settings) == 5
    assert not any("descent" in text for moment in seen.values() for text in (moment.words, *moment.texts))
