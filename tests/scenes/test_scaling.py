from functools import cache

import numpy as np
import pytest
from tables import AWKWARD
from watching import moments, numbers_in, read_number

from fitreel.core.dataset import Dataset
from fitreel.core.training import Training
from fitreel.data.catalog import bundled
from fitreel.scenes.props.scaling.moved_lines import Nudge
from fitreel.scenes.scaling import Scaling
from fitreel.stage.markers import Ball, Trail
from fitreel.stage.marks import Stroke
from fitreel.stage.series import Dots

CRICKETS = bundled("crickets")
TABLES = [CRICKETS, AWKWARD["falling"]]
STANDARD = (CRICKETS.x - CRICKETS.x.mean()) / CRICKETS.x.std()


@cache
def watched(table, share=1.0):
    return moments(Scaling, table, share)


def descend(table, rate, steps):
    best = np.polyfit(table.x, table.y, 1)[1]
    slope, intercept = 0.0, max(table.y.min(), table.y.max(), key=lambda flat: abs(flat - best))
    for _ in range(steps):
        errors = table.y - (slope * table.x + intercept)
        slope, intercept = slope + rate * 2 * np.mean(table.x * errors), intercept + rate * 2 * errors.mean()
    return slope, intercept


def rings(moment):
    marks = moment.marks[moment.scene.map]
    return [mark.points for mark in marks if isinstance(mark, Stroke) and mark.closed]


@pytest.mark.parametrize("table", TABLES)
@pytest.mark.parametrize("beat", ["explode", "stall_intercept"])
def test_the_readouts_are_those_of_a_textbook_loop_on_raw_x(table, beat):
    shown = {name: read_number(text) for name, text in watched(table)[beat].readouts.items()}
    line = descend(table, shown["learning rate"], int(shown["step"]))
    assert (shown["slope"], shown["intercept"]) == pytest.approx(line, rel=1e-3)


@pytest.mark.parametrize("table", TABLES)
def test_the_needle_and_the_stalled_ball_are_the_data_s(table):
    ratio = np.linalg.cond(np.vander(table.x, 2))
    assert numbers_in(watched(table)["needle"].words) == pytest.approx([ratio], rel=0.05)
    moment = watched(table)["stall_intercept"]
    line = descend(table, read_number(moment.readouts["learning rate"]), 1000)
    assert moment.values(moment.scene.map, moment.of(Ball)[0][0].points) == pytest.approx(line, rel=1e-4)


def test_the_overflow_shows_infinity_and_then_nan():
    assert watched(CRICKETS, 0.5)["nan"].readouts["cost"] == "∞"
    shown = watched(CRICKETS)["nan"].readouts
    assert [shown[name] for name in ("slope", "intercept", "cost")] == ["NaN"] * 3


@pytest.mark.parametrize(("beat", "share"), [("needle", 1), ("centre", 0.5), ("divide", 0.5), ("divide", 1)])
def test_all_through_the_morph_each_ring_joins_lines_of_equal_cost_on_the_drawn_dots(beat, share):
    moment = watched(CRICKETS, float(share))[beat]
    x, y = moment.values(moment.scene.plot, moment.of(Dots)[0][0].points)
    slopes, heights = moment.values(moment.scene.map, rings(moment)[-2])
    costs = np.mean((y - np.outer(slopes, x) - heights[:, None]) ** 2, axis=1)
    assert costs == pytest.approx(costs[0], rel=1e-4)


@pytest.mark.parametrize("table", TABLES)
def test_it_ends_on_a_round_bowl_and_standardised_dots(table):
    moment = watched(table)["faster"]
    x, _ = moment.values(moment.scene.plot, moment.of(Dots)[0][0].points)
    assert x == pytest.approx((table.x - table.x.mean()) / table.x.std(), abs=1e-6)
    radii = np.hypot(*(rings(moment)[5] - moment.scene.map.area.center).T)
    assert radii == pytest.approx(radii[0])


def test_on_a_standardised_x_it_says_that_nothing_is_gained():
    beats = moments(Scaling, Dataset(STANDARD, CRICKETS.y))
    assert {"nudge_even", "round", "arrives", "centre_little", "divide_little", "no_faster"} <= set(beats)


def test_on_a_tiny_x_it_is_the_slope_that_stalls():
    assert "stall_slope" in moments(Scaling, Dataset(STANDARD / 1000, CRICKETS.y))


def test_a_symmetric_table_gets_a_start_that_can_overshoot():
    x = np.arange(-20.0, 21, 10)
    assert moments(Scaling, Dataset(x, x**2))["nan"].readouts["slope"] == "NaN"


def test_plain_descent_openly_stands_in_for_an_optimiser_that_cannot_overflow():
    beats = moments(Scaling, CRICKETS, training=Training(optimizer="rmsprop"))
    assert beats["stand_in"].words.startswith("RMSProp")
    assert "plain descent, in place of RMSProp" in beats["faster"].texts
    assert beats["explode"].readouts == watched(CRICKETS)["explode"].readouts


@pytest.mark.parametrize("table", TABLES)
def test_the_exploding_path_joins_the_run_s_own_steps(table):
    moment = watched(table)["explode"]
    rate, steps = (read_number(moment.readouts[name]) for name in ("learning rate", "step"))
    run = np.array([descend(table, rate, step) for step in range(int(steps) + 1)])
    for corner in np.transpose(moment.values(moment.scene.map, moment.of(Trail)[0][0].points)):
        assert np.isclose(run, corner, rtol=1e-4, atol=1e-7).all(axis=1).any()


@pytest.mark.parametrize("table", TABLES)
def test_both_nudged_lines_stay_on_the_plot(table):
    moment = watched(table)["nudge"]
    (nudge,), _ = map(numbers_in, moment.readouts)
    lines = [np.polyfit(*moment.values(moment.scene.plot, marks[1].points), 1) for marks in moment.of(Nudge)]
    assert lines - np.polyfit(table.x, table.y, 1) == pytest.approx(nudge * np.eye(2)[::-1], abs=nudge / 1000)
