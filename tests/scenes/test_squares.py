import numpy as np
import pytest
from numpy.testing import assert_allclose
from tables import CRICKETS, PLAIN
from watching import moments, read_number, ruled

from fitreel.scenes.props.squares.hops import Hops
from fitreel.scenes.squares import Squares
from fitreel.scenes.world.scatter import ModelLine
from fitreel.scenes.world.tags import Tag
from fitreel.scenes.world.valley import Valley
from fitreel.stage.series import Curve, Dots


@pytest.fixture(scope="module", params=PLAIN, ids=["crickets", "falling"])
def shown(request):
    return request.param, moments(Squares, request.param)


def rows(moment):
    return moment.values(moment.scene.world.scatter, moment.of(Dots)[-1][0].points)


def test_errors_cancel_for_a_line_that_leans_the_wrong_way(shown):
    table, seen = shown
    (x, y), line = rows(seen["cancel"]), seen["cancel"].line
    assert np.isclose(x[:, None], table.x).any(axis=1).all()
    assert line[0] * np.polyfit(x, y, 1)[0] < 0
    assert (seen["cancel"].tags["sum of the errors"], np.mean(y - np.polyval(line, x))) == (
        "0",
        pytest.approx(0, abs=1e-6),
    )
    assert read_number(seen["absolute"].tags["sum of their sizes"]) == pytest.approx(
        np.abs(y - np.polyval(line, x)).sum(), rel=5e-3
    )


@pytest.mark.parametrize(("key", "power", "settles"), [("bounce", 1, False), ("smooth", 2, True)])
def test_a_search_keeps_jumping_at_a_corner_and_settles_on_squares(shown, key, power, settles):
    table, moment = shown[0], shown[1][key]
    (x, y), held = rows(shown[1]["errors"]), moment.scene.world.guess[0]
    (valley,) = (part for part in moment.marks if isinstance(part, Valley))
    slopes, scores = moment.values(valley, moment.of(Hops)[0][-1].points)
    across = np.polyval(np.polyfit(table.x, ruled(table), 1), x)
    assert_allclose(scores, np.mean(np.abs(y - held - np.outer(slopes, across)) ** power, axis=1), rtol=1e-5)
    strides = np.abs(np.diff(slopes))
    assert (strides[-3:].max() < 0.15 * strides[0]) == settles


def test_it_ends_on_j_which_is_the_mean_square_of_all_rows(shown):
    table, seen = shown
    assert [*seen][-1] == "mean"
    assert seen["mean"].after("J") == pytest.approx(
        [np.mean((table.y - np.polyval(seen["mean"].line, table.x)) ** 2)], rel=5e-3
    )


def test_both_fits_answer_the_dragged_dot(shown):
    (moment,) = (moment for key, moment in shown[1].items() if key.startswith("drag"))
    x, y = rows(moment)
    absolute = np.polyfit(*moment.on_scatter(moment.of(Curve)[0][0].points), 1)
    through_two = [np.polyfit(x[[a, b]], y[[a, b]], 1) for a in range(len(x)) for b in range(a)]
    assert_allclose(moment.line, np.polyfit(x, y, 1), rtol=1e-6)
    assert np.abs(y - np.polyval(absolute, x)).sum() == pytest.approx(
        min(np.abs(y - np.polyval(line, x)).sum() for line in through_two)
    )


def test_the_likelihood_peaks_at_least_squares(shown):
    moment = shown[1]["bell"]
    assert [*moment.tags.values()] == ["1.00"]
    assert_allclose(moment.line, np.polyfit(*rows(moment), 1), rtol=1e-6)


@pytest.mark.parametrize("size", [(320, 180), (180, 320)])
@pytest.mark.parametrize("share", [0, 0.35, 1])
def test_no_line_crosses_a_name_while_the_dot_is_dragged(size, share):
    moment = moments(Squares, CRICKETS, share, size=size, extras=("drag",))["drag_apart"]
    lines = [np.linspace(*moment.of(kind)[0][-1].points, 400) for kind in (ModelLine, Curve)]
    names = [marks[0] for marks in moment.of(Tag)]
    assert [name.text for name in names] == ["least squares", "least absolute error"]
    for name, own in zip(names, lines, strict=True):
        assert not name.bounds.holds(lines).any()
        assert name.bounds.inset(-name.size).holds(own).any()
