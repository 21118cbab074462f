from dataclasses import replace
from functools import cache
from itertools import pairwise, product

import numpy as np
import pytest
from claims import Said
from claims.plane import CLAIMS
from numpy.testing import assert_allclose
from sklearn.linear_model import Lasso, LinearRegression, Ridge
from sklearn.preprocessing import StandardScaler
from tables import AWKWARD, CRICKETS, serving
from watching import brief_for, moments, numbers_in, read_number
from weights_read import DIABETES, bars_of, hollow_in, inputs_of, lengths_of, predictions_of, with_inputs

from fitreel.core.dataset import Column, Dataset
from fitreel.core.errors import SceneError
from fitreel.core.training import Training
from fitreel.scenes.plane import Plane
from fitreel.scenes.props.plane.comparison import Comparison, Strip
from fitreel.scenes.props.plane.costs import CostBars
from fitreel.scenes.props.plane.notes import Reading, WeightedSum
from fitreel.scenes.props.shared.weight_bars import WeightBars
from fitreel.stage.engine.play import inspect, plan
from fitreel.stage.marks import Discs, Fill, Letters, Stroke

CARS = serving("plane", AWKWARD["falling"])
TWO_OF_DIABETES = replace(DIABETES, further_inputs=DIABETES.further_inputs[:1])


@cache
def seen(table, **options):
    return moments(Plane, table, fps=1, training=Training(**options))


def fit(table, inputs=None):
    x = inputs_of(table)[:, :inputs]
    model = LinearRegression().fit(x, table.y)
    return model, model.predict(x)


def costs_in(moment, *notes):
    return [numbers_in(moment.tags[note])[0] for note in notes]


def equation(moment):
    """The two weights, and then the constant if there is one."""
    texts = [mark.text for mark in moment.of(WeightedSum)[0]]
    return [
        read_number(text) * (-1 if sign == "−" else 1)
        for sign, text in pairwise(texts)
        if sign in ("", "+", "−")
    ]


@pytest.mark.parametrize("table", [CARS, DIABETES])
def test_the_costs_and_the_equation_are_those_of_least_squares(table):
    (_, by_line), (plane, by_plane) = fit(table, 1), fit(table, 2)
    costs = [np.mean((table.y - each) ** 2) for each in (by_line, by_plane)]
    assert_allclose(costs_in(seen(table)["better"], "the best line", "the plane"), costs, rtol=5e-3)
    *weights, constant = equation(seen(table)["equation"])
    assert_allclose([*weights, constant], [*plane.coef_, plane.intercept_], rtol=5e-3)
    printed = np.mean((table.y - inputs_of(table)[:, :2] @ weights - constant) ** 2)
    assert float(f"{printed:.2e}") == costs_in(seen(table)["better"], "the plane")[0]


def test_the_rise_is_the_first_weight_times_the_run():
    moment = seen(CARS)["sinks"]
    run, rise = (numbers_in(text)[0] for text in moment.texts[-4:-2])
    assert rise == pytest.approx(run * fit(CARS)[0].coef_[0], rel=5e-3)
    assert CLAIMS["sinks"](Said(seen(CARS), "sinks", CARS))


def test_the_box_begins_as_the_scatter():
    flat = seen(CARS)["line"]
    space, world = flat.scene.space, flat.scene.world
    assert_allclose(space.as_scatter(world.scatter).place(space.cloud.rows), flat.marks[world.dots][0].points)


def drawn_axes(moment):
    """For each axis of the box, where its tick marks stand and what their labels say."""
    feet, values, marks = [], [], moment.marks[moment.scene.box]
    first = next(place for place, mark in enumerate(marks) if isinstance(mark, Letters)) - 1
    for mark in marks[first:]:
        if isinstance(mark, Stroke):
            feet.append(mark.points[:, 0])
            values.append([])
        elif len(values[-1]) < len(feet[-1]):
            values[-1].append(read_number(mark.text))
    return feet, values


def test_each_row_stands_over_its_inputs_and_its_miss_is_upright_and_true():
    moment = seen(CARS)["equation"]
    box, (_, predicted) = moment.scene.box, fit(CARS)
    rows = np.column_stack([inputs_of(CARS), CARS.y])
    sight = moment.scene.space.aside
    for index, (feet, values) in enumerate(zip(*drawn_axes(moment), strict=True)):
        # The ticks' own values lead to them along an edge of the box, by the map that places the rows.
        ends = [np.full(len(values), axis.low) for axis in box.axes]
        corners = product(
            *([values] if at == index else [low, low + box.axes[at].span] for at, low in enumerate(ends))
        )
        assert any(np.allclose(sight.place(box.inward(*corner)), feet) for corner in corners)
    for side, is_over in zip(moment.scene.cloud.sides, (False, True), strict=True):
        own = (predicted < CARS.y) == is_over
        misses, *_, dots = moment.marks[side]
        assert isinstance(misses, Stroke) and isinstance(dots, Discs)
        assert bool(dots.hollow) != is_over
        assert_allclose(misses.points[:, 0], dots.points)
        assert_allclose(misses.points[:, 0, 0], misses.points[:, 1, 0])
        assert_allclose(dots.points, sight.place(box.inward(*rows[own].T)))
        assert_allclose(misses.points[:, 1], sight.place(box.inward(*rows[own, :2].T, predicted[own])))


@pytest.mark.parametrize("table", [CARS, TWO_OF_DIABETES])
def test_seen_along_the_plane_the_cloud_is_the_plot_of_actual_against_predicted(table):
    flat = seen(table)["edge"]
    space = flat.scene.space
    assert_allclose(predictions_of(flat), (fit(table, 2)[1], table.y), rtol=1e-6)
    plot = flat.scene.many.plot
    assert_allclose(
        space.as_predicted(plot).place(space.cloud.rows), flat.marks[plot.dots][0].points, atol=1e-9
    )
    assert len(flat.marks[plot.errors][0].points) == len(table)


def test_the_row_that_is_read_off_is_one_of_the_table():
    moment = seen(TWO_OF_DIABETES)["predicted"]
    read = [read_number(moment.tags[name]) for name in ("predicted", "actual")]
    assert np.abs(np.column_stack([fit(DIABETES, 2)[1], DIABETES.y]) - read).max(axis=1).min() <= 0.5
    assert_allclose(moment.values(moment.scene.many.plot, moment.of(Reading)[0][-1].points), read, atol=0.5)


def test_on_diabetes_the_bars_are_the_weights_of_standardised_inputs():
    moment, x = seen(DIABETES)["all_better"], StandardScaler().fit_transform(inputs_of(DIABETES))
    model = LinearRegression().fit(x, DIABETES.y)
    names = [column.name for _, column in DIABETES.inputs]
    assert bars_of(moment) == pytest.approx(dict(zip(names, model.coef_, strict=True)), rel=1e-6)
    assert_allclose(predictions_of(seen(DIABETES)["recap_shared"])[0], model.predict(x), rtol=1e-6)
    assert costs_in(moment, "one input", "two inputs", "all the inputs") == [3890, 3210, 2860]
    lengths = np.array([np.ptp(bar.points[..., 0]) for bar in moment.of(CostBars)[0]])
    costs = np.array([np.var(DIABETES.y - fit(DIABETES, inputs)[1]) for inputs in (1, 2, 10)])
    assert_allclose(lengths / lengths[0], costs / costs[0])
    assert CLAIMS["all_better"](Said(seen(DIABETES), "all_better", DIABETES))


def test_the_inputs_that_the_others_predict_are_hollow_and_a_still_says_why():
    x = inputs_of(DIABETES)
    others = [np.delete(x, at, axis=1) for at in range(10)]
    scores = [
        LinearRegression().fit(rest, own).score(rest, own) for rest, own in zip(others, x.T, strict=True)
    ]
    still = moments(Plane, DIABETES, fps=1, heading=True, captions=False)["recap_shared"]
    assert (
        hollow_in(still) == hollow_in(seen(DIABETES)["caution"]) == [*np.flatnonzero(np.sqrt(scores) >= 0.7)]
    )
    assert any("can mislead" in text for text in still.texts)
    assert CLAIMS["alike"](Said(seen(DIABETES), "alike", DIABETES))
    *_, (last, moment) = seen(with_inputs(3)).items()
    assert last == "recap" and not hollow_in(moment)


def test_only_the_two_inputs_that_are_plotted_together_stay_lit():
    moment = seen(DIABETES)["alike"]
    lit, faded = (mark for mark in moment.of(WeightBars)[0] if isinstance(mark, Fill))
    assert (len(lit.points), len(faded.points), hollow_in(moment)) == (2, 8, [])
    bars = moment.scene.many.bars
    names = {bars.names[np.abs(bars.levels - bar[:, 1].mean()).argmin()] for bar in lit.points}
    assert names == {"Total cholesterol", "LDL cholesterol"}


def test_of_a_crowd_every_row_is_drawn_but_only_a_few_misses():
    moment = seen(DIABETES)["better"]
    sides = [moment.marks[side] for side in moment.scene.cloud.sides]
    assert sum(len(misses.points) for _, misses, *_ in sides) == 50
    assert sum(len(faint.points) + len(dots.points) for faint, *_, dots in sides) == len(DIABETES)


def test_an_outlier_in_a_crowd_keeps_its_miss():
    y = TWO_OF_DIABETES.y.copy()
    y[7] = 30 * y.max()
    moment = seen(replace(TWO_OF_DIABETES, y=y))["plane_few"]
    sides = [moment.marks[side] for side in moment.scene.cloud.sides]
    misses = np.vstack([mark.points for side in sides for mark in side if isinstance(mark, Stroke)])
    lengths = np.sort(np.linalg.norm(misses[:, 1] - misses[:, 0], axis=1))
    assert lengths[-1] > 10 * lengths[-2]


def test_with_total_cholesterol_cut_the_bars_are_those_of_a_fit_without_it():
    moment, x = seen(DIABETES)["caution"], StandardScaler().fit_transform(inputs_of(DIABETES))
    x[:, [column.name for _, column in DIABETES.inputs].index("Total cholesterol")] = 0
    model = LinearRegression().fit(x, DIABETES.y)
    assert_allclose(lengths_of(moment), model.coef_, atol=1e-4)
    assert costs_in(moment, "barely changed", "before") == pytest.approx(
        [np.var(DIABETES.y - model.predict(x)), 2860], rel=2e-3
    )
    assert CLAIMS["caution"](Said(seen(DIABETES), "caution", DIABETES))


@pytest.mark.parametrize(("table", "says"), [(CARS, "bars_reversed"), (DIABETES, "bars_tied")])
def test_each_bar_is_its_weight_times_the_step_drawn_beside_it(table, says):
    x, weights = inputs_of(table)[:, :2], fit(table, 2)[0].coef_
    for key, steps in [("weights", np.ones(2)), (says, x.std(axis=0))]:
        moment = seen(table)[key]
        bars, *marks = moment.of(Comparison)[0]
        changes = [read_number(mark.text) for mark in marks[-2:]]
        assert_allclose(changes, weights * steps, rtol=5e-3)
        lengths = bars.points[:, 1, 0] - bars.points[:, 0, 0]
        assert_allclose(lengths / np.abs(lengths).max(), changes / np.abs(changes).max(), rtol=1e-2)
        rows = moment.marks[moment.scene.strips[-1]]
        for strip, dots, values, step in zip(moment.of(Strip), rows, x.T, steps, strict=True):
            band = next(mark.points for mark in strip if isinstance(mark, Fill))
            ends = np.polyval(np.polyfit(dots.points[:, 0], values, 1), np.unique(band[:, 0]))
            assert_allclose(ends, values.mean() + np.array([0, step]))
            assert numbers_in(strip[-1].text)[0] == pytest.approx(step, rel=5e-3)
    assert CLAIMS[says](Said(seen(table), says, table))


def test_an_input_that_tells_nothing_is_said_to_add_nothing():
    table = with_inputs(3)
    misses = table.y - fit(table, 2)[1]
    third, column = table.further_inputs[1]
    idle = third - misses * (third @ misses) / (misses @ misses), column
    table = replace(table, further_inputs=(table.further_inputs[0], idle))
    assert CLAIMS["all_same"](Said(seen(table), "all_same", table))


@pytest.mark.parametrize(
    ("options", "model"),
    [({"l2": 0.5}, Ridge(0.5 * len(CARS))), ({"l1": 900.0}, Lasso(450, tol=1e-12))],
)
def test_a_penalty_shrinks_the_plane(options, model):
    x = inputs_of(CARS)
    model.fit(StandardScaler().fit_transform(x), CARS.y)
    assert_allclose(equation(seen(CARS, **options)["equation"])[:2], model.coef_ / x.std(axis=0), rtol=5e-3)


def test_through_the_origin_there_is_no_lift_and_no_constant():
    found = seen(CARS, no_intercept=True)
    assert "knobs_pinned" in found
    assert_allclose(equation(found["equation"]), np.linalg.lstsq(inputs_of(CARS), CARS.y)[0], rtol=5e-3)


@pytest.mark.parametrize(("rate", "says"), [(0.1, "stopped"), (3.0, "diverged")])
def test_a_run_that_fails_shows_its_own_cost_and_then_the_best_plane(rate, says):
    design = np.column_stack([np.ones(len(CARS)), StandardScaler().fit_transform(inputs_of(CARS))])
    weights = np.array([CARS.y.max(), 0, 0])
    for _ in range(3):
        weights -= rate * 2 * design.T @ (design @ weights - CARS.y) / len(CARS)
    found = seen(CARS, scale="standard", learning_rate=rate, steps=3)
    assert found["train"].after("cost") == pytest.approx(
        [np.mean((design @ weights - CARS.y) ** 2)], rel=5e-3
    )
    assert found[says].after("cost") == seen(CARS)["better"].after("cost")


def test_of_fifty_inputs_each_has_its_bar_and_the_largest_have_names():
    table = with_inputs(50)
    moment = seen(table)["all_better"]
    effects = fit(table)[0].coef_ * inputs_of(table).std(axis=0)
    named = [int(name.split()[1]) for name in bars_of(moment)]
    assert 10 <= len(named) < 50
    assert named == [0, 1, *(2 + np.argsort(-np.abs(effects[2:])))[: len(named) - 2]]
    assert_allclose(lengths_of(moment), effects, atol=1e-6)


def test_of_a_large_table_the_rows_drawn_lie_evenly_about_the_diagonal_and_hold_the_worst_miss():
    x, z, noise = np.random.default_rng(0).normal(size=(3, 50_000))
    noise[123] = 9
    table = Dataset(x, z + noise, further_inputs=((z, Column("z")),))
    predicted, actual = predictions_of(seen(table)["predicted"])
    assert np.polyfit(predicted, actual, 1)[0] == pytest.approx(1, abs=0.12)
    assert (actual - predicted).max() == pytest.approx(9, abs=0.1)


@pytest.mark.sweep
@pytest.mark.parametrize("size", [(320, 180), (180, 320), (180, 180)])
@pytest.mark.parametrize("inputs", [3, 10, 50, 200])
def test_no_layout_faults_with_many_inputs(inputs, size):
    assert inspect(Plane, brief_for(Plane, with_inputs(inputs), size=size, fps=1)) == []


@pytest.mark.parametrize(
    ("table", "options", "remedy"),
    [
        (CRICKETS, {}, "Give a second -x"),
        (CARS, {"loss": "log"}, "use logistic"),
        (replace(CARS, further_inputs=((2 * CARS.x, CARS.y_column),)), {}, "collinear"),
    ],
)
def test_what_it_cannot_show_is_refused(table, options, remedy):
    with pytest.raises(SceneError, match=f"The scene plane .*{remedy}"):
        plan(Plane, replace(brief_for(Plane, CARS, training=Training(**options)), dataset=table))
