import numpy as np
import pytest
from numpy.polynomial import Chebyshev
from tables import AWKWARD, CRICKETS, PLAIN
from watching import moments, read_number

from fitreel.core.dataset import Dataset
from fitreel.core.errors import SceneError
from fitreel.core.training import Training
from fitreel.data.catalog import bundled
from fitreel.scenes.overfit import Overfit
from fitreel.stage.series import Curve


@pytest.fixture(scope="module", params=[*PLAIN, bundled("diabetes")], ids=["crickets", "falling", "diabetes"])
def shown(request):
    return request.param, moments(Overfit, request.param)


def starting(seen, prefix):
    return next(moment for key, moment in seen.items() if key.startswith(prefix))


def rows(moment):
    """The seen rows' x and y, and those of the unseen ones that are drawn."""
    scene = moment.scene
    return (
        moment.values(scene.world.scatter, moment.marks[dots][0].points)
        for dots in (scene.seen, scene.unseen)
    )


def unseen_cost(table, seen, degree):
    misses = table.y - Chebyshev.fit(*seen, degree)(table.x)
    return ((misses**2).sum() - ((seen[1] - Chebyshev.fit(*seen, degree)(seen[0])) ** 2).sum()) / (
        len(table) - len(seen[0])
    )


def test_the_seen_rows_hold_both_ends_so_no_test_is_an_extrapolation(shown):
    table, moment = shown[0], starting(shown[1], "test")
    (x, _), _ = rows(moment)
    assert (x.min(), x.max()) == pytest.approx((table.x.min(), table.x.max()))


def test_the_curve_threads_its_dots_and_is_scored_beside_the_line(shown):
    table, moment = shown[0], starting(shown[1], "test")
    seen, _ = rows(moment)
    assert starting(shown[1], "climb").tags["cost on seen dots"] == "0"
    written = [read_number(moment.tags[name]) for name in ("cost on unseen dots", "a line's cost")]
    assert written == pytest.approx([unseen_cost(table, seen, degree) for degree in (6, 1)], rel=6e-3)


def test_the_worst_miss_is_drawn_and_stays_in_view(shown):
    table, moment = shown[0], starting(shown[1], "test")
    seen, (x, y) = rows(moment)
    fit = Chebyshev.fit(*seen, 6)
    assert np.abs(y - fit(x)).max() == pytest.approx(np.abs(table.y - fit(table.x)).max(), rel=1e-4)
    misses = moment.marks[moment.scene.unseen_misses][0]
    assert misses.clip.holds(misses.points).all()


def test_overfitting_is_not_claimed_on_one_row_alone(shown):
    table, seen = shown
    shown_rows, _ = rows(starting(seen, "test"))
    hidden = ~np.isin(np.arange(len(table)), starting(seen, "test").scene.sweep.top.seen)
    curve, line = ((table.y - Chebyshev.fit(*shown_rows, degree)(table.x))[hidden] ** 2 for degree in (6, 1))
    assert ("test_overfits" in seen) == (
        curve.mean() > 1.25 * line.mean() and np.delete(curve - line, curve.argmax()).sum() > 0
    )


def test_the_chart_picks_the_degree_with_the_least_unseen_cost_and_says_if_there_is_no_u(shown):
    table, seen = shown
    shown_rows, _ = rows(starting(seen, "test"))
    best = 1 + np.argmin([unseen_cost(table, shown_rows, degree) for degree in range(1, 7)])
    assert starting(seen, "best").after("degree") == [best]
    assert ("no U" in starting(seen, "best").words) == (best in (1, 6))


def test_lines_agree_where_curves_part_and_only_a_large_table_shows_more_rows(shown):
    table, seen = shown
    lines, curves = (
        np.ptp([marks[0].points[:, 1] for marks in seen[key].of(Curve)], axis=0).mean()
        for key in ("bias", "variance")
    )
    assert curves > 1.5 * lines
    assert any(key.startswith("more_rows") for key in seen) == (len(table) > 100)


@pytest.mark.parametrize(
    ("dataset", "degree", "message"),
    [(AWKWARD["three-rows"], 1, "curve of degree 2"), (CRICKETS, 14, "--degree 11 or lower")],
)
def test_a_degree_that_the_rows_cannot_carry_is_refused(dataset, degree, message):
    with pytest.raises(SceneError, match=message):
        moments(Overfit, dataset, training=Training(degree=degree))


@pytest.mark.parametrize(("curve", "degree"), [(lambda x: x**3 - x, 3), (lambda x: 2 * x, 1)])
def test_the_best_degree_is_the_lowest_that_explains_the_data(curve, degree):
    x = np.linspace(-2, 3, 40)
    assert starting(moments(Overfit, Dataset(x, curve(x)), fps=1), "best").after("degree") == [degree]


def test_a_curve_that_beats_the_line_is_not_called_overfitting():
    x = np.array([1.0, 1, 2, 2, 3, 3, 4, 4, 5])
    seen = moments(Overfit, Dataset(x, 40 * (x - 2.5) ** 2 + np.cos(9 * np.arange(9))), fps=1)
    assert "overfitting" not in " ".join(moment.words for moment in seen.values())
