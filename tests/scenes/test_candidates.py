import numpy as np
import pytest
from numpy.testing import assert_allclose
from tables import AWKWARD, CRICKETS, PLAIN
from watching import cost_of, knobs_of, moments, numbers_in, read_number, ruled

from fitreel.core.dataset import Dataset
from fitreel.scenes.candidates import Candidates
from fitreel.scenes.props.shared.query import Query
from fitreel.scenes.world.scatter import ModelLine, Ruler


@pytest.fixture(scope="module", params=PLAIN, ids=["crickets", "falling"])
def shown(request):
    return request.param, moments(Candidates, request.param)


def test_the_prediction_is_the_lines_height_at_the_question(shown):
    moment = shown[1]["line"]
    x, y = moment.on_scatter(moment.of(Query)[0][0].points[-1])
    assert read_number(moment.tags["prediction"].split()[0]) == pytest.approx(y, rel=5e-3)
    assert y == pytest.approx(np.polyval(moment.line, x))


@pytest.mark.parametrize(
    ("table", "origin", "unit"),
    [
        (CRICKETS, 70, 10),
        (AWKWARD["falling"], 0, 100_000),
        (AWKWARD["years"], 2000, 10),
        (AWKWARD["far-offsets"], 2000, 1),
    ],
)
def test_the_ruler_is_round_and_is_drawn_as_it_is_told(table, origin, unit):
    (told,) = (moment for key, moment in moments(Candidates, table).items() if key.startswith("ruler"))
    assert numbers_in(told.words) == [value for value in (origin, unit) if value not in (0, 1)]
    assert_allclose(ruled(table), (table.x - origin) / unit, atol=1e-6)


def test_an_x_near_zero_and_near_one_in_size_gets_no_ruler():
    x = np.linspace(0, 3, 9)
    seen = moments(Candidates, Dataset(x, x + np.sin(9 * x)))
    assert not any(key.startswith("ruler") or moment.of(Ruler) for key, moment in seen.items())


@pytest.mark.parametrize("table", PLAIN)
def test_c_lifts_the_line_and_m_tilts_it_about_the_rulers_zero(table):
    resting, seen = moments(Candidates, table)["knobs"].knobs, moments(Candidates, table, 0.45)
    lifted, tilted = (knobs_of(table, seen[key].line) for key in ("intercept", "slope"))
    assert [np.isclose(line, resting).tolist() for line in (lifted, tilted)] == [[False, True], [True, False]]
    assert_allclose(seen["slope"].knobs, tilted, rtol=0.02)


def test_the_line_is_plainly_imperfect_and_has_no_cost_yet(shown):
    table, seen = shown
    assert cost_of(table, seen["knobs"].knobs) > 1.5 * np.var(
        table.y - np.polyval(np.polyfit(table.x, table.y, 1), table.x)
    )
    assert not any("cost" in text for moment in seen.values() for text in (moment.words, *moment.texts))


def test_the_side_roads_show_the_mean_and_the_best_parabola(shown):
    table, seen = shown
    assert_allclose(seen["mean"].line, [0, table.y.mean()], atol=1e-6)
    bent = moments(Candidates, table, 0.33)["parabola"]
    x, y = bent.on_scatter(bent.of(ModelLine)[0][-1].points)
    assert_allclose(y, np.polyval(np.polyfit(table.x, table.y, 2), x), rtol=1e-3)
