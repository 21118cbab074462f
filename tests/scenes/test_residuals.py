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
from fitreel.core.studies.residuals import funnel_in, margins, pattern_in, unevenness
from fitreel.core.training import Training
from fitreel.data.catalog import bundled
from fitreel.scenes.props.residuals.notes import Luck, Spread, Trend
from fitreel.scenes.props.residuals.share import Share, Working, r_squared_text
from fitreel.scenes.props.residuals.swing import Swing
from fitreel.scenes.residuals import Residuals
from fitreel.scenes.world.mean_square import MeanSquare
from fitreel.scenes.world.tags import Tag
from fitreel.stage.series import Dots, Squares

_random = np.random.default_rng(3)
_x = np.sort(_random.uniform(40, 230, 50))
BENT = Dataset(_x, 57 - 0.47 * _x + 0.0012 * _x**2 + _random.normal(0, 2, 50))
_along = np.linspace(1, 10, 80)
FANNED = Dataset(_along, 3 * _along + _along * _random.normal(size=80))


def fitted(table, degree):
    return np.polyval(np.polyfit(table.x, table.y, degree), table.x)


def verdict(x, y):
    return pattern_in(x, y, fit_polynomial(x, y)).verdict


def heights(moment):
    """Of the dots on the plot that swings, by its ticks."""
    return moment.values(moment.scene.swing, moment.of(Dots)[0][0].points)[1]


@pytest.fixture(scope="module")
def crickets():
    return moments(Residuals, CRICKETS, fps=1)


@pytest.fixture(scope="module")
def bent():
    return moments(Residuals, BENT, fps=1)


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


@pytest.mark.parametrize("fanning", [1, *(pytest.param(power, marks=pytest.mark.sweep) for power in (0, 2))])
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


def test_unevenness_is_rows_times_the_r_squared_of_the_squares_on_the_ranks():
    x, misses = FANNED.x.round(), FANNED.y - fitted(FANNED, 1)
    assert unevenness(x, misses) == pytest.approx(
        80 * stats.linregress(stats.rankdata(x), misses**2).rvalue ** 2
    )


def test_even_noise_one_wild_row_or_a_trifle_is_no_funnel():
    random = np.random.default_rng(0)
    tables = ((x, random.standard_t(4, 60)) for x in random.lognormal(size=(300, 60)))
    assert np.mean([funnel_in(*table) is not None for table in tables]) < 0.03
    assert funnel_in(_along, np.append(random.normal(size=79), 50)) is None
    many = np.linspace(1, 1.2, 20_000)
    misses = many * random.normal(size=len(many))
    assert unevenness(many, misses) > stats.chi2.isf(1e-6, 1)
    assert funnel_in(many, misses) is None
    assert [funnel_in(way * _along, FANNED.y - 3 * _along).side for way in (1, -1)] == ["right", "left"]


def test_a_funnel_is_named_and_its_outline_holds_most_misses(crickets, bent):
    seen = moments(Residuals, FANNED, fps=1)
    moment = seen["funnel"]
    assert "wider on the right" in moment.words
    edge = moment.values(moment.scene.swing, moment.of(Spread)[0][-1].points[1])
    assert np.mean(np.abs(FANNED.y - fitted(FANNED, 1)) < np.interp(FANNED.x, *edge)) == pytest.approx(
        0.95, abs=0.015
    )
    assert "a funnel" in seen["both"].texts
    assert "funnel" not in crickets.keys() | bent.keys()


def test_after_a_curve_the_words_go_back_to_the_line(crickets, bent):
    assert bent["mean_back"].words.startswith("Back to the line")
    assert "mean" in crickets


def test_the_average_square_has_the_plots_scale_and_its_copy_says_how_much_larger_it_is(crickets):
    moment = crickets["squares"]
    true, copy = (marks[-1].points for marks in moment.of(MeanSquare))
    assert np.ptp(moment.values(moment.scene.swing, true)[1]) == pytest.approx(CRICKETS.y.std(), rel=1e-3)
    assert f"{np.ptp(copy[:, 1]) / np.ptp(true[:, 1]):.3g}× zoom" in moment.texts


def test_the_squares_and_their_average_shrink_by_r_squared(crickets):
    share, moment = r2_score(CRICKETS.y, fitted(CRICKETS, 1)), crickets["share"]
    costs = [np.var(CRICKETS.y), np.mean((CRICKETS.y - fitted(CRICKETS, 1)) ** 2)]
    assert crickets["shrink"].after("cost") == pytest.approx(costs, rel=5e-3)
    assert numbers_in(moment.words) == [round(100 * share)]
    working = next(part.source for part in moment.marks if isinstance(part, Working))
    assert [*map(float, working.split('"')[1::2])] == pytest.approx([*costs[::-1], round(share, 2)], rel=5e-3)
    before, after = (moment.of(kind)[0][-1].bounds.width ** 2 for kind in (Share, MeanSquare))
    assert 1 - after / before == pytest.approx(share)
    areas = [
        sum(mark.bounds.height**2 for mark in crickets[key].of(Squares)[0]) for key in ("squares", "shrink")
    ]
    assert 1 - areas[1] / areas[0] == pytest.approx(share, abs=0.01)


def test_the_few_squares_of_a_large_table_shrink_as_all_do(bent):
    before, after = (
        sum(mark.bounds.height**2 for mark in bent[key].of(Squares)[0]) for key in ("squares", "shrink")
    )
    assert 1 - after / before == pytest.approx(r2_score(BENT.y, fitted(BENT, 1)), abs=0.05)


def test_the_flat_line_is_named_just_over_the_mean(crickets):
    moment = crickets["mean"]
    (name,) = (marks[-1] for marks in moment.of(Tag) if marks[-1].text == "the average")
    assert 0 < moment.values(moment.scene.swing, name.points)[1] - CRICKETS.y.mean() < 0.3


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


@pytest.mark.sweep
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
