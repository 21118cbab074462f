from fractions import Fraction
from functools import cache

import numpy as np
import pytest
from claims import Said
from claims.penalty import CLAIMS, after, keeps, kept, ours
from sklearn.linear_model import ElasticNet, LassoLars, LinearRegression, Ridge, lars_path
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler, scale
from tables import AWKWARD, CRICKETS
from watching import brief_for, moments, numbers_in

from fitreel.core.dataset import Column, Dataset
from fitreel.core.errors import SceneError
from fitreel.core.penalties import Penalty as Price
from fitreel.core.regression import regression_for
from fitreel.core.studies.penalty.paths import Paths
from fitreel.core.studies.penalty.taming import Taming
from fitreel.core.studies.shared.folds import deal
from fitreel.core.training import Training
from fitreel.data.catalog import bundled
from fitreel.scenes.penalty import Penalty
from fitreel.scenes.props.penalty.fold_strip import FoldStrip
from fitreel.scenes.props.penalty.pull_chart import PullChart
from fitreel.scenes.props.penalty.unseen_chart import UnseenChart
from fitreel.scenes.props.shared.weight_bars import WeightBars
from fitreel.scenes.tables import SUITED
from fitreel.scenes.world.scatter import ModelLine
from fitreel.stage.engine.play import inspect, plan
from fitreel.stage.markers import Ball
from fitreel.stage.marks import Discs, Fill, Letters, Stroke
from fitreel.stage.series import Dots

HEADERS = SUITED["penalty"]["x"]["column"]
DIABETES = bundled("diabetes", HEADERS, "progression")


def table(x, y):
    (first, name), *further = ((values, Column(f"a{place}")) for place, values in enumerate(x.T))
    return Dataset(first, y, name, further_inputs=tuple(further))


_random = np.random.default_rng(0)
_x = _random.normal(size=(120, 50))
_y, (_a, _b) = _x[:, [3, 7, 20]] @ (3, -2, 1) + 2 * _random.normal(size=120), _x.T[:2]
_square = np.array([[across, up] for across in (-2.0, -1, 1, 2) for up in (-2, -1, 1, 2)])
ODD = {
    "fifty": table(_x, _y),
    "more-inputs-than-rows": table(_x[:20], _y[:20]),
    "twins": table(np.column_stack([_a, 2 * _a + 5]), _a + _b),
    "sums": table(np.column_stack([_a, _b, _a + _b, -_b]), _a + 2 * _b + _x[:, 2]),
    "tie": table(_square, _square.sum(axis=1)),
    "dummies": table(np.column_stack([_a > 0, _b, np.arange(120) == 5]), _a + _b),
}


def inputs_of(dataset):
    if dataset.further_inputs:
        return np.column_stack([values for values, _ in dataset.inputs])
    return dataset.x[:, None] ** np.arange(1, 4)


def model(rows, l1=0.0, l2=0.0):
    if l1 and l2:
        return ElasticNet(l1 / 2 + l2, l1_ratio=l1 / (l1 + 2 * l2), tol=1e-12)
    return LassoLars(l1 / 2) if l1 else Ridge(rows * l2) if l2 else LinearRegression()


def weights_of(x, y, **price):
    return model(len(y), **price).fit(scale(x), y).coef_


def hidden_misses(dataset, **price):
    x, y = inputs_of(dataset), dataset.y
    for hidden in deal(len(y), Training().seed):
        fit = make_pipeline(StandardScaler(), model(len(y) - len(hidden), **price))
        yield fit.fit(np.delete(x, hidden, axis=0), np.delete(y, hidden)).predict(x[hidden]) - y[hidden]


def cross_validated(dataset, **price):
    return np.mean(np.concatenate([*hidden_misses(dataset, **price)]) ** 2)


@cache
def played(dataset=DIABETES, **options):
    return moments(Penalty, dataset, fps=1, training=Training(**options))


def strokes(moment, color):
    marks = (mark for marks in moment.marks.values() for mark in marks)
    return [mark.points for mark in marks if isinstance(mark, Stroke) and mark.color == color]


def test_the_lasso_admits_efrons_four_first_and_ridge_spreads_as_much_over_all():
    moment, x = played()["sparse"], scale(inputs_of(DIABETES))
    _, order, path = lars_path(x, DIABETES.y - DIABETES.y.mean(), method="lar")
    assert [HEADERS[index] for index in order[:4]] == ["bmi", "s5", "bp", "s3"]
    sides, contrast = moment.of(WeightBars), moment.scene.paths.contrast
    names = [mark for mark in sides[0] if isinstance(mark, Letters) and mark.text[0].isalpha()]
    for name, index in zip(sorted(names, key=lambda mark: -mark.points[1]), order, strict=True):
        assert HEADERS[index] in name.text.lower()
    drawn = []
    for marks in sides:
        ticks = {mark.text: mark.bounds.center[0] for mark in marks if isinstance(mark, Letters)}
        tips = next(mark.points[:, 1, 0] for mark in marks if isinstance(mark, Fill))
        drawn.append(20 * (tips - ticks["0"]) / (ticks["20"] - ticks["0"]))
    ridge, lasso = drawn
    assert ridge == pytest.approx(weights_of(x, DIABETES.y, l2=contrast.ridge_price), abs=1e-6)
    assert lasso == pytest.approx(weights_of(x, DIABETES.y, l1=contrast.lasso_price), abs=1e-6)
    assert contrast.free == pytest.approx(path[:, -1])
    assert set(np.flatnonzero(lasso.round(9))) == set(order[:4])
    assert np.abs(ridge).sum() == pytest.approx(np.abs(lasso).sum(), rel=1e-3)
    assert (keeps(moment, "ridge"), keeps(moment, "lasso")) == ([10, 10], [4, 10])
    assert moment.texts.count("dropped") == 6


def test_the_drawn_paths_are_the_lassos():
    moment = played()["best_trade"]
    chart, x = moment.scene.chart, inputs_of(DIABETES)
    axes = [*moment.marks[chart], *moment.of(UnseenChart)[0]]
    ticks = {mark.text: mark.bounds.center for mark in axes if isinstance(mark, Letters)}
    marks = (mark for marks in moment.marks.values() for mark in marks if isinstance(mark, Stroke))
    lines = [
        mark.points[::10] for mark in marks if len(mark.points) > 2 and mark.color != moment.scene.theme.error
    ]
    found = []
    for line in lines:
        prices = 10 ** ((line[:, 0] - ticks["1"][0]) / (ticks["10"][0] - ticks["1"][0]))
        drawn = 20 * (line[:, 1] - ticks["0"][1]) / (ticks["20"][1] - ticks["0"][1])
        true = np.array([weights_of(x, DIABETES.y, l1=price) for price in prices])
        found += np.flatnonzero(np.abs(true - drawn[:, None]).max(axis=0) < 1e-6).tolist()
    assert sorted(found) == [*range(10)]


def test_the_still_keeps_efrons_four_and_rings_each_other_input_where_it_drops_out():
    moment, x = played()["drop"], inputs_of(DIABETES)
    price, count, _ = kept(moment)
    weights = weights_of(x, DIABETES.y, l1=price)
    assert {HEADERS[index] for index in np.flatnonzero(weights)} == {"bmi", "s5", "bp", "s3"}
    axes = (mark for mark in moment.marks[moment.scene.chart] if isinstance(mark, Letters))
    ticks = {mark.text: mark.bounds.center[0] for mark in axes}
    rings = [mark.points for mark in moment.marks[moment.scene.cursor[0]] if getattr(mark, "hollow", 0)]
    assert len(rings) == 10 - count
    for across, _ in np.reshape(rings, (-1, 2)):
        price = 10 ** ((across - ticks["1"]) / (ticks["10"] - ticks["1"]))
        before, beyond = (np.count_nonzero(weights_of(x, DIABETES.y, l1=price * by)) for by in (0.999, 1.001))
        assert beyond == before - 1


def test_the_strip_holds_every_row_and_hides_one_part():
    (marks,) = played()["hide"].of(FoldStrip)
    parts = [(len(mark.points), bool(mark.hollow)) for mark in marks if isinstance(mark, Discs)]
    assert [rows for rows, _ in parts] == [*map(len, deal(len(DIABETES), Training().seed))]
    assert sum(is_hidden for _, is_hidden in parts) == 1


@pytest.mark.parametrize("price", [{}, {"l1": 20.0}, {"l2": 0.5}, {"l1": 3.0, "l2": 0.2}])
def test_the_marked_price_agrees_with_fit_and_its_costs_with_scikit_learn(price):
    beats = played(**price)
    (name,) = (name for name in beats if name.startswith("given" if price else "best"))
    moment, x = beats[name], inputs_of(DIABETES)
    marked, count, _ = kept(moment)
    assert CLAIMS[name](Said(beats, name, DIABETES))
    assert ("ridge: standardised weights" in moment.texts) == ([*price] == ["l2"])
    assert marked == next(iter(price.values()), marked)
    price = price or {"l1": marked}
    fit = regression_for(DIABETES, Training(**price))
    fitted = fit.coefficients(fit.minimum)[1:] * x.std(axis=0)
    assert moment.scene.paths.weights(marked) == pytest.approx(fitted, abs=1e-7)
    assert fitted == pytest.approx(weights_of(x, DIABETES.y, **price), abs=1e-6)
    assert count == np.count_nonzero(fitted)
    assert ours(moment) == pytest.approx(cross_validated(DIABETES, **price), abs=5)
    assert after(moment, "no price: ") == pytest.approx(cross_validated(DIABETES), abs=5)


def test_the_drawn_unseen_cost_is_cross_validated():
    moment = played()["best_trade"]
    ticks = {mark.text: mark.bounds.center for mark in moment.of(UnseenChart)[0] if isinstance(mark, Letters)}
    across, up = strokes(moment, moment.scene.theme.error)[0][:-20:25].T
    prices = 10 ** ((across - ticks["1"][0]) / (ticks["10"][0] - ticks["1"][0]))
    drawn = 3000 + 3000 * (up - ticks["3,000"][1]) / (ticks["6,000"][1] - ticks["3,000"][1])
    assert drawn == pytest.approx([cross_validated(DIABETES, l1=price) for price in prices])


def test_no_other_price_does_better_on_unseen_rows_than_the_best():
    best = kept(played(ODD["fifty"])["best_helps"])[0]
    costs = [cross_validated(ODD["fifty"], l1=best * times) for times in (1, 0.7, 1.4)]
    assert np.argmin(costs) == 0


def test_where_no_price_helps_the_stills_price_is_judged_by_what_it_adds():
    moment = played()["best_trade"]
    assert kept(moment) == kept(played()["drop"])
    added = cross_validated(DIABETES, l1=kept(moment)[0]) / cross_validated(DIABETES) - 1
    assert numbers_in(moment.words)[-1] == pytest.approx(100 * added, abs=0.5)


def test_where_no_price_helps_a_handful_of_rows_shows_that_one_would():
    moment, x, y = played()["between"], inputs_of(DIABETES), DIABETES.y
    folds, rows = moment.scene.paths.folds, int(after(moment, "from "))
    draws = [(folds.dealt[place], few) for place, few in folds.handfuls(rows, 6)]
    assert all(len({*few} - {*hidden}) == rows for hidden, few in draws)

    def unseen(price):
        fit = make_pipeline(StandardScaler(), LassoLars(price / 2))
        return np.mean(
            [np.mean((fit.fit(x[few], y[few]).predict(x[out]) - y[out]) ** 2) for out, few in draws]
        )

    ticks = {mark.text: mark.bounds.center for mark in moment.of(UnseenChart)[0] if isinstance(mark, Letters)}
    across, up = strokes(moment, moment.scene.theme.error)[0][::40].T
    prices = 10 ** ((across - ticks["1"][0]) / (ticks["10"][0] - ticks["1"][0]))
    drawn = 3000 + 1000 * (up - ticks["3,000"][1]) / (ticks["4,000"][1] - ticks["3,000"][1])
    assert drawn == pytest.approx([*map(unseen, prices)])
    assert "few" not in played(ODD["fifty"]) | played(l1=20.0)


@pytest.mark.parametrize(
    ("beat", "kind"), [("touch", "l2"), ("diamond", "l1"), ("corner_plain", "l1"), ("dearer_stuck", "l1")]
)
def test_on_the_map_the_fit_is_where_a_true_shape_touches_its_ring(beat, kind):
    moment = played()[beat]
    ground, colors = moment.scene.map, moment.scene.theme
    x, y = scale(inputs_of(DIABETES)[:, [HEADERS.index("bmi"), HEADERS.index("s6")]]), DIABETES.y
    pair = moment.scene.paths.pair
    prices = dict(
        zip(("touch", "diamond", "corner_plain", "dearer_stuck"), (pair.circle, *pair.diamonds), strict=True)
    )
    true = weights_of(x, y, **{kind: prices[beat]})
    ball = moment.of(Ball)[0][0].points.mean(axis=0)
    assert moment.values(ground, ball) == pytest.approx(true, abs=1e-6)
    written = [numbers_in(moment.tags[name])[0] for name in ("m₁: Body mass index", "m₂: Blood sugar")]
    assert written == pytest.approx(true, abs=0.05)
    assert ("m₂ drops out" in moment.texts) == (true[1] == 0) == (beat not in ("touch", "diamond"))

    def misses(points):
        return np.mean((np.column_stack(moment.values(ground, points)) @ x.T - y + y.mean()) ** 2, axis=1)

    (shape,), (ring, *_) = strokes(moment, colors.slope), strokes(moment, colors.error)
    zero = (shape.min(axis=0) + shape.max(axis=0)) / 2
    assert moment.values(ground, zero) == pytest.approx((0, 0), abs=1e-6)
    size = np.linalg.norm(np.vstack([shape, ball]) - zero, int(kind[1]), axis=1)
    assert size == pytest.approx(size[-1])  # on screen, so the circle is round
    assert misses(ring) == pytest.approx(misses(ball[None])[0])
    assert misses(shape).min() >= misses(ball[None])[0] - 1e-6


def test_ridges_fit_beside_the_corner_is_the_best_on_its_circle():
    moment = played()["dearer_stuck"]
    ground, ink = moment.scene.map, moment.scene.theme.text
    marks = (mark for marks in moment.marks.values() for mark in marks)
    dot = next(mark.points for mark in marks if isinstance(mark, Discs) and mark.color == ink)
    weights = np.column_stack(moment.values(ground, np.vstack([dot, strokes(moment, ink)[0]])))
    x = scale(inputs_of(DIABETES)[:, [HEADERS.index("bmi"), HEADERS.index("s6")]])
    assert np.hypot(*weights.T) == pytest.approx(np.hypot(*weights[0]))
    misses = np.var(weights @ x.T - DIABETES.y, axis=1)
    assert misses.argmin() == 0
    ring = np.column_stack(moment.values(ground, strokes(moment, ink)[1]))
    assert np.var(ring @ x.T - DIABETES.y, axis=1) == pytest.approx(misses[0])


def test_ridges_pull_balances_the_misses_and_the_lassos_beats_them_at_zero():
    moment, scales = played()["pull"], []
    for marks, ball, power in zip(moment.of(PullChart), moment.of(Ball), (2, 1), strict=True):
        curve = next(mark.points for mark in marks if isinstance(mark, Stroke))
        zero = curve[curve[:, 1].argmin()]
        unit = curve[-1] - zero
        weights, paid = ((curve - zero) / unit).T
        assert paid == pytest.approx(np.abs(weights) ** power)
        across = ball[0].points.mean(axis=0)[0]
        weight = round((across - zero[0]) / unit[0], 12)
        price, misses = (abs(mark.points[0, 0] - across) for mark in marks if isinstance(mark, Fill))
        assert (
            (weight > 0 and price == pytest.approx(misses)) if power == 2 else (weight == 0 < price - misses)
        )
        scales.append(price / (power * weight ** (power - 1)))
    assert scales[0] == pytest.approx(scales[1])


@pytest.mark.parametrize("price", [Price(l2=1), Price(l1=1), Price(0.3, 0.2)])
@pytest.mark.parametrize("free", [-2, 0.4])
def test_a_weight_settles_where_its_misses_and_price_are_least(price, free):
    weights = np.linspace(-2, 2, 40_001)
    costs = 1.5 / 2 * (weights - free) ** 2 + price.l2 * weights**2 + price.l1 * abs(weights)
    assert price.settled(free, 1.5) == pytest.approx(weights[costs.argmin()], abs=1e-4)


@pytest.mark.parametrize("beat", ["price", "tame_wild"])
def test_the_drawn_curve_is_the_ridge_fit_to_the_bright_dots(beat):
    moment = played(degree=5)[beat]
    x, y = moment.on_scatter(min((marks[0].points for marks in moment.of(Dots)), key=len))
    along, heights = moment.on_scatter(moment.of(ModelLine)[0][-1].points)
    ridge = Ridge(len(x) * (after(moment, "price λ = ") if beat != "price" else 0), solver="svd")
    fit = make_pipeline(StandardScaler(), ridge).fit(np.vander(x, 6)[:, :-1], y)
    assert heights == pytest.approx(fit.predict(np.vander(along, 6)[:, :-1]), abs=1e-3)
    if beat != "price":
        faint = ~np.isclose(DIABETES.x[:, None] + 1j * DIABETES.y[:, None], x + 1j * y).any(axis=1)
        misses = fit.predict(np.vander(DIABETES.x[faint], 6)[:, :-1]) - DIABETES.y[faint]
        assert numbers_in(moment.tags["cost on the faint dots"])[0] == pytest.approx(
            np.mean(misses**2), rel=0.02
        )
    largest = numbers_in(moment.tags["largest weight"])[0]
    assert largest == pytest.approx(np.abs(ridge.coef_).max(), rel=5e-3)


@pytest.mark.parametrize("share", [0, 0.4, 1])
def test_the_curve_keeps_its_digits_far_from_zero(share):
    curve = Taming(AWKWARD["billions"].x, AWKWARD["billions"].y, None, 0)
    price, (x, y) = curve.price_at(share), (np.array([*map(Fraction, each)]) for each in (curve.x, curve.y))
    powers = np.array([x**power - (x**power).sum() / len(x) for power in range(1, 7)])
    system = np.column_stack([powers @ powers.T, powers @ y])
    system[range(6), range(6)] *= 1 + Fraction(price)
    for row in range(6):
        pivot = system[row] / system[row, row]
        system -= np.outer(system[:, row], pivot)
        system[row] = pivot
    exact = (system[:, -1] @ powers + y.sum() / len(y)).astype(float)
    assert curve.heights(price, curve.x) == pytest.approx(exact, rel=1e-10)


@pytest.mark.parametrize("name", [*ODD, "crickets"])
def test_every_lasso_is_a_true_minimum(name):
    dataset = ODD.get(name, CRICKETS)
    x, (prices, weights) = scale(inputs_of(dataset)), Paths(dataset, 3, Price(), 0).drawn
    pulls = 2 * (dataset.y - dataset.y.mean() - weights @ x.T) @ x / len(x) / prices[:, None]
    assert np.abs(pulls).max() <= 1 + 1e-6
    assert pulls[weights != 0] == pytest.approx(np.sign(weights[weights != 0]), abs=1e-6)


@pytest.mark.parametrize(
    ("name", "price"),
    [("crickets", {"l1": 0.01}), ("dummies", {"l2": 0.1}), ("more-inputs-than-rows", {"l2": 0.1})],
)
def test_unseen_costs_on_other_tables(name, price):
    dataset = ODD.get(name, CRICKETS)
    paths = Paths(dataset, 3, Price(**price), Training().seed)
    assert paths.marked_cost == pytest.approx(cross_validated(dataset, **price), rel=1e-6)
    assert paths.free_cost == (
        None if name == "more-inputs-than-rows" else pytest.approx(cross_validated(dataset))
    )


@pytest.mark.parametrize(
    ("name", "sentence"),
    [
        ("fifty", "best_helps"),
        ("more-inputs-than-rows", "best_needed"),
        ("twins", "corner_twins"),
        ("tie", "corner_tie"),
        ("tie", "sparse_not"),
        ("tie", "drop_none"),
        pytest.param("sums", "best_fewer", marks=pytest.mark.sweep),
        pytest.param("dummies", "curve_calm", marks=pytest.mark.sweep),
    ],
)
def test_odd_inputs_get_true_words(name, sentence):
    beats = played(ODD[name])
    assert sentence in beats
    assert all(CLAIMS[key](Said(beats, key, ODD[name])) for key in beats.keys() & CLAIMS.keys())


def test_of_fifty_inputs_only_the_leaders_are_named():
    names = {
        text for text in played(ODD["fifty"])["best_helps"].texts if text[0] == "a" and text[1:].isdigit()
    }
    assert len(names) == 4
    assert names > {"a3", "a7", "a20"}


@pytest.mark.sweep
@pytest.mark.parametrize("size", [(320, 180), (180, 320), (180, 180)])
@pytest.mark.parametrize("dataset", [DIABETES, *ODD.values()], ids=["diabetes", *ODD])
def test_no_layout_faults_with_several_inputs(dataset, size):
    assert inspect(Penalty, brief_for(Penalty, dataset, fps=1, size=size)) == []


@pytest.mark.parametrize(
    ("dataset", "options", "remedy"),
    [
        (AWKWARD["constant"], {}, "Choose other columns"),
        (Dataset(np.arange(8.0) % 2, np.arange(8.0)), {}, "another -x"),
        (CRICKETS, {"degree": 20}, "--degree 13 or lower"),
        (AWKWARD["billions"], {"degree": 20}, "lower --degree"),
        (DIABETES, {"l1": 1e-30}, "--l1 2e-07 or more"),
    ],
)
def test_what_cannot_be_shown_is_refused_with_a_remedy(dataset, options, remedy):
    with pytest.raises(SceneError, match=f"The scene penalty .*{remedy}"):
        plan(Penalty, brief_for(Penalty, dataset, training=Training(**options)))
