import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import stats
from sklearn.metrics import r2_score
from tables import AWKWARD, CRICKETS
from watching import moments, numbers_in

from fitreel.core.dataset import Dataset
from fitreel.core.errors import SceneError
from fitreel.core.models.exact import fit_polynomial
from fitreel.core.studies.residuals import margins, pattern_in
from fitreel.core.training import Training
from fitreel.data.catalog import bundled
from fitreel.scenes.props.residuals.notes import Luck, Trend
from fitreel.scenes.props.residuals.share import Share, r_squared_text
from fitreel.scenes.props.residuals.swing import Swing
from fitreel.scenes.residuals import Residuals
from fitreel.scenes.world.mean_square import MeanSquare
from fitreel.stage.series import Dots, Squares

_random = np.random.default_rng(3)
_x = np.sort(_random.uniform(40, 230, 50))
BENT = Dataset(_x, 57 - 0.47 * _x + 0.0012 * _x**2 + _random.normal(0, 2, 50))


def fitted(table, degree):
    return np.polyval(np.polyfit(table.x, table.y, degree), table.x)


def verdict(x, y):
    return pattern_in(x, y, fit_polynomial(x, y)).verdict


def heights(moment):
    """Of the dots on the plot that swings, by its ticks."""
    return moment.values(moment.scene.swing, moment.of(Dots)[0][0].points)[1]


@pytest.fixture(scope="module")
def crickets():
    return moments(Residuals, CRICKETS)


@pytest.fixture(scope="module")
def bent():
    return moments(Residuals, BENT)


def test_the_flat_plot_shows_each_rows_residual(crickets):
    for key in ("flatten", "ask"):
        assert_allclose(heights(crickets[key]), CRICKETS.y - fitted(CRICKETS, 1), atol=0.01)


def test_the_pattern_is_what_a_parabola_adds_and_it_leaves_with_that(bent):
    moment = bent["pattern_bend"]
    x, y = moment.values(moment.scene.swing, moment.of(Trend)[0][-1].points)
    assert_allclose(y, np.polyval(np.polyfit(BENT.x, BENT.y - fitted(BENT, 1), 2), x), atol=0.02)
    assert_allclose(heights(bent["remains_gone"]), BENT.y - fitted(BENT, 2), atol=0.02)


def test_the_fan_of_luck_ends_where_the_t_test_would_pass(crickets):
    moment, design = crickets["pattern_none"], np.vander(CRICKETS.x, 3)
    spread = np.sum((CRICKETS.y - fitted(CRICKETS, 2)) ** 2) / 12
    margin = stats.t.ppf(1 - 0.025 / 2, 12) * np.sqrt(spread * np.linalg.inv(design.T @ design)[0, 0])
    outermost = moment.values(moment.scene.swing, moment.of(Luck)[0][-1].points[-1])
    assert np.polyfit(*outermost, 2)[0] == pytest.approx(margin, rel=0.005)
    assert abs(np.polyfit(CRICKETS.x, CRICKETS.y, 2)[0]) < margin


@pytest.mark.parametrize("rows", [5, 15, 50])
def test_the_robust_margin_is_that_of_leaving_each_row_out(rows):
    x, y = BENT.x[:: 50 // rows][:rows], BENT.y[:: 50 // rows][:rows]
    top, fit = np.polyfit(x, y, 2)[0], fit_polynomial(x, y, 2)
    moves = [np.polyfit(np.delete(x, row), np.delete(y, row), 2)[0] - top for row in range(rows)]
    bend = x**2 - np.polyval(np.polyfit(x, x**2, 1), x)
    freedom = min(rows - 3, np.sum(bend**2) ** 2 / np.sum(bend**4))
    margin = stats.t.ppf(1 - 0.025 / 2, freedom) * np.linalg.norm(moves)
    assert margins(x, y, fit)[1] / fit.weights[-1] == pytest.approx(margin / top, rel=1e-3)


@pytest.mark.parametrize("fanning", [0, 1, 2])
def test_noise_seldom_passes_for_a_bend_even_if_it_fans_out(fanning):
    random = np.random.default_rng(0)
    tables = ((x, x + x**fanning * random.normal(size=40)) for x in random.lognormal(0, 0.5, (300, 40)))
    assert np.mean([verdict(*table) == "bend" for table in tables]) < 0.1


def test_an_s_is_found_and_one_far_row_or_a_trifle_is_not():
    x, noise = np.linspace(-1, 1, 40), np.random.default_rng(1).normal(size=100_000)
    s = x**3 + 0.05 * noise[:40]
    assert len(pattern_in(x, s, fit_polynomial(x, s)).curve.weights) == 4
    assert verdict(np.append(x, 9), np.append(x + 0.1 * noise[:40], -20)) == "shaky"
    many = np.linspace(-1, 1, len(noise))
    assert verdict(many, 0.1 * many**2 + noise) == "slight"


def test_the_squares_and_their_average_shrink_by_r_squared(crickets):
    share, moment = r2_score(CRICKETS.y, fitted(CRICKETS, 1)), crickets["share"]
    costs = [np.var(CRICKETS.y), np.mean((CRICKETS.y - fitted(CRICKETS, 1)) ** 2)]
    assert crickets["shrink"].after("cost") == pytest.approx(costs, rel=5e-3)
    assert numbers_in(moment.words) == [round(100 * share)]
    assert f"{share:.2f}" in moment.texts
    before, after = (moment.of(kind)[0][-1].bounds.width ** 2 for kind in (Share, MeanSquare))
    assert 1 - after / before == pytest.approx(share)
    areas = [
        sum(mark.bounds.height**2 for mark in crickets[key].of(Squares)[0]) for key in ("squares", "shrink")
    ]
    assert 1 - areas[1] / areas[0] == pytest.approx(share, abs=0.01)


def test_anscombes_sets_share_what_is_written_and_are_credited(crickets):
    moment = crickets["unlike"]
    assert {"ŷ = 0.50x + 3.00", "R² = 0.67"} <= {*moment.texts}
    assert any("Anscombe" in text and "1973" in text for text in moment.texts)
    plots = [part for part in moment.marks if isinstance(part, Swing)]
    for number, plot, (dots,) in zip("1234", plots, moment.of(Dots), strict=True):
        table = bundled("anscombe", f"x{number}")
        fit = stats.linregress(table.x, table.y)
        assert np.round([fit.slope, fit.intercept, fit.rvalue**2], 2).tolist() == [0.5, 3, 0.67]
        assert_allclose(moment.values(plot, dots.points), [table.x, table.y - fitted(table, 1)], atol=0.01)


def test_the_poster_scores_the_line_and_the_curve_that_it_missed(bent):
    assert bent["both"].tags == {
        name: f"R² = {r2_score(BENT.y, fitted(BENT, degree)):.2f}"
        for name, degree in (("line", 1), ("curve of degree 2", 2))
    }


@pytest.mark.parametrize(
    ("table", "options", "keys"),
    [
        (BENT, {"degree": 2}, {"pattern_none", "keep_weak"}),
        (BENT, {"no_intercept": True}, {"shrink_grows", "share_grows"}),
        (AWKWARD["perfect"], {}, {"misses_exact", "pattern_exact", "keep_plain"}),
        (AWKWARD["three-rows"], {}, {"pattern_few", "curve_plain"}),
        (AWKWARD["no-trend"], {}, {"shrink_not", "share_not"}),
    ],
)
def test_the_words_follow_the_table_and_the_beats_keep_their_names(crickets, table, options, keys):
    seen = moments(Residuals, table, fps=1, training=Training(**options))
    assert keys <= seen.keys()
    assert [beat.name for beat in seen["both"].scene.beats] == [
        beat.name for beat in crickets["both"].scene.beats
    ]


def test_only_a_perfect_fit_reads_as_one():
    assert [*map(r_squared_text, (0.9949, 0.9962, 1.0, -1e-9))] == ["0.99", "0.996", "1", "0.00"]


def test_a_y_that_never_varies_is_refused():
    with pytest.raises(SceneError, match="residuals needs a y that varies"):
        moments(Residuals, AWKWARD["constant"])
