import numpy as np
import pytest
from numpy.polynomial import Chebyshev
from tables import AWKWARD
from watching import moments, numbers_in, read_number

from fitreel.core.dataset import Dataset
from fitreel.core.errors import SceneError
from fitreel.core.training import Training
from fitreel.data.catalog import bundled
from fitreel.scenes.overfit import Overfit
from fitreel.scenes.props.shared.unseen import Unseen
from fitreel.stage.engine.brief import Brief
from fitreel.stage.engine.play import plan
from fitreel.stage.frame.layout import PX
from fitreel.stage.markers import Ring
from fitreel.stage.series import Curve, Dots

THREE_FIGURES = 5e-3


@pytest.fixture(
    scope="module",
    params=[(bundled("crickets"), 1, 6), (AWKWARD["falling"], 9, 9)],
    ids=["default", "given"],
)
def played(request):
    """The beats' pictures, and each degree's fit and two costs, worked out from the drawn dots."""
    dataset, option, highest = request.param
    seen = moments(Overfit, dataset, training=Training(degree=option))
    moment = seen["again"]
    rows = [
        np.round(moment.values(moment.scene.plot, moment.of(kind)[0][0].points), 8) for kind in (Dots, Unseen)
    ]
    np.testing.assert_allclose(np.sort([*rows[0][1], *rows[1][1]]), np.sort(dataset.y))
    fits = [Chebyshev.fit(*rows[0], degree) for degree in range(1, highest + 1)]
    return seen, fits, np.array([[np.mean((y - fit(x)) ** 2) for x, y in rows] for fit in fits])


def words(dataset, **options):
    brief = Brief(dataset, Training(**options), size=(320, 180))
    return {beat.sentence: beat.words for beat in plan(Overfit, brief).beats}


def assert_shows(moment, fit, costs):
    x, y = moment.values(moment.scene.plot, moment.of(Curve)[-1][0].points)
    inside = (moment.scene.plot.y.low < y) & (y < moment.scene.plot.y.high)
    np.testing.assert_allclose(y[inside], fit(x[inside]), rtol=1e-5)
    readouts = [read_number(moment.readouts[name]) for name in ("degree", "seen cost", "unseen cost")]
    assert readouts == pytest.approx([fit.degree(), *costs], rel=THREE_FIGURES)


def test_the_highest_degree_is_drawn_and_scored(played):
    seen, fits, costs = played
    assert seen["bend"].readouts["unseen cost"] == "?"
    assert_shows(seen["test_overfits"], fits[-1], costs[-1])
    assert numbers_in(seen["test_overfits"].words) == pytest.approx([costs[-1, 1]], rel=THREE_FIGURES)


def test_the_degree_with_the_least_unseen_cost_is_picked(played):
    seen, fits, costs = played
    best = costs[:, 1].argmin()
    moment = seen["best_curve" if best else "best_line"]
    assert_shows(moment, fits[best], costs[best])
    np.testing.assert_allclose(
        moment.of(Ring)[0][0].points, moment.scene.chart.point(best + 1, costs[best, 1]), atol=1e-5
    )


def test_the_chart_plots_both_costs_at_every_degree(played):
    seen, fits, costs = played
    moment = seen["again"]
    chart = moment.scene.chart
    lines = [
        marks[0].points
        for marks in moment.marks.values()
        if hasattr(marks[0], "dash") and len(marks[0].points) == len(fits)
    ]
    expected = chart.area.nearest(chart.point(np.arange(len(fits)) + 1, costs.T))
    np.testing.assert_allclose(lines, expected, atol=1e-5)


@pytest.mark.parametrize(
    ("dataset", "names"),
    [
        (bundled("crickets"), {"climb_threads", "swing_wild", "test_overfits", "best_line"}),
        (bundled("diabetes"), {"climb_threads", "swing_wild", "test_overfits"}),
        (bundled("anscombe", "x2", "y2"), {"best_curve"}),
        (AWKWARD["perfect"], {"climb_level", "swing_calm", "test_holds", "best_line"}),
    ],
)
def test_the_words_follow_the_outcome(dataset, names):
    assert names <= words(dataset).keys()


@pytest.mark.parametrize("name", ["crickets", "diabetes"])
def test_the_threading_curve_stays_near_the_plot_between_its_dots(name):
    dataset = bundled(name)
    moment = moments(Overfit, dataset)["climb_threads"]
    x, y = moment.values(moment.scene.plot, moment.of(Dots)[0][0].points)
    assert np.ptp(Chebyshev.fit(x, y, len(x) - 1).linspace()[1]) < 1.5 * np.ptp(dataset.y)


@pytest.mark.parametrize(
    ("dataset", "degree", "message"),
    [(AWKWARD["three-rows"], 1, "curve of degree 2"), (bundled("crickets"), 14, "--degree 11 or lower")],
)
def test_a_degree_that_the_rows_cannot_carry_is_refused(dataset, degree, message):
    with pytest.raises(SceneError, match=message):
        words(dataset, degree=degree)


def test_the_rows_that_cost_the_most_are_among_those_drawn():
    data = bundled("diabetes")
    moment = moments(Overfit, data)["test_overfits"]
    seen, (x, y) = (moment.values(moment.scene.plot, moment.of(kind)[0][0].points) for kind in (Dots, Unseen))
    fit = Chebyshev.fit(*seen, len(seen[0]) - 1)
    drawn, every = np.sort(np.abs(y - fit(x))), np.sort(np.abs(data.y - fit(data.x)))
    np.testing.assert_allclose(drawn[-5:], every[-5:], rtol=1e-4)


def test_no_ring_in_the_tray_hides_another(played):
    rings = played[0]["split"].of(Unseen)[0][0]
    assert np.diff(np.sort(rings.points[:, 0])).min() > 10 * PX


@pytest.mark.parametrize(("curve", "degree"), [(lambda x: x**3 - x, "3"), (lambda x: 2 * x, "1")])
def test_the_best_degree_is_the_lowest_that_explains_the_data(curve, degree):
    x = np.linspace(-2, 3, 40)
    seen = moments(Overfit, Dataset(x, curve(x)), fps=1)
    assert seen["best_line" if degree == "1" else "best_curve"].readouts["degree"] == degree
