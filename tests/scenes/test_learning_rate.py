from functools import cache

import numpy as np
import pytest
from tables import AWKWARD
from watching import moments, numbers_in, read_number

from fitreel.core.training import Training
from fitreel.data.catalog import bundled
from fitreel.scenes.learning_rate import LearningRate
from fitreel.scenes.props.learning_rate.run_card import RunCard
from fitreel.stage.markers import Ball, Trail

CRICKETS = bundled("crickets")
TABLES = [CRICKETS, AWKWARD["falling"]]


@cache
def watched(table, **training):
    return moments(LearningRate, table, training=Training(**training))


def design(table):
    return np.column_stack([np.ones(len(table)), (table.x - table.x.min()) / np.ptp(table.x)])


def descend(table, rate, steps):
    """The textbook loop: the last weights, and the cost at each step."""
    rows, weights, costs = design(table), np.array([table.y.max(), 0]), []
    for _ in range(steps + 1):
        last, errors = weights, rows @ weights - table.y
        costs.append(np.mean(errors**2))
        weights = weights - rate * 2 * rows.T @ errors / len(rows)
    return last, np.array(costs)


@pytest.mark.parametrize("table", TABLES)
@pytest.mark.parametrize("beat", ["crawl", "right", "zigzag"])
def test_the_ball_and_cost_are_those_of_the_stated_rate(table, beat):
    moment = watched(table)[beat]
    rate, steps = (read_number(moment.readouts[name]) for name in ("learning rate", "step"))
    (height, rise), costs = descend(table, rate, int(steps))
    assert numbers_in(moment.words)[0] == rate
    assert read_number(moment.readouts["cost"]) == pytest.approx(costs[-1], rel=5e-3)
    on_map = moment.values(moment.scene.map, moment.of(Ball)[0][0].points)
    assert on_map == pytest.approx((rise / np.ptp(table.x), height), rel=1e-5)


@pytest.mark.parametrize("table", TABLES)
@pytest.mark.parametrize("beat", ["crawl", "right"])
def test_the_steps_needed_are_the_first_within_one_percent(table, beat):
    rate, needed = numbers_in(watched(table)[beat].words)
    best = np.linalg.lstsq(design(table), table.y)[1][0] / len(table)
    costs = descend(table, rate, int(needed))[1]
    assert costs[-1] <= 1.01 * best < costs[-2]


@pytest.mark.parametrize("table", TABLES)
def test_the_limit_is_two_over_the_curvature_and_keeps_the_ball_level(table):
    moment, rows = watched(table)["curvature"], design(table)
    curvature = np.linalg.eigvalsh(2 * rows.T @ rows / len(rows)).max()
    (worked,) = (numbers_in(text) for text in moment.texts if text.startswith("2 ÷"))
    assert worked == pytest.approx([2, curvature, 2 / curvature], rel=1e-3)
    across, up = moment.of(Trail)[1][0].points.T
    assert np.ptp(up) < 1e-9 < np.ptp(across)


@pytest.mark.parametrize("table", TABLES)
def test_the_map_holds_the_run_at_the_limit(table):
    moment = watched(table)["curvature"]
    path = moment.of(Trail)[0][0].points
    assert len(path) > 8 and moment.scene.map.area.holds(path).all()


def test_of_the_four_only_the_last_ends_above_its_start():
    cards = [
        numbers_in(" ".join(mark.text for mark in marks[1:]))
        for marks in watched(CRICKETS)["together"].of(RunCard)
    ]
    for place, rate, cost in cards:
        costs = descend(CRICKETS, rate, 50)[1]
        assert cost == pytest.approx(costs[-1], rel=5e-3)
        assert (cost > costs[0]) == (place == 4)
    assert len(cards) == 4


def test_the_words_follow_the_run():
    assert "right_far" in watched(CRICKETS, scale="none")
    momentum = watched(CRICKETS, optimizer="momentum")
    assert "momentum" in momentum["limit_other"].words
    assert momentum["limit_other"].readouts["step"] == "30"
    assert "limit = 3.8 ÷ curvature" in momentum["curvature"].texts


def test_the_ball_stands_on_the_u_at_its_cost_above_the_valley_s_floor():
    moment, rows = watched(CRICKETS)["crawl"], design(CRICKETS)
    weights, costs = descend(CRICKETS, read_number(moment.readouts["learning rate"]), 50)
    across = rows @ np.linalg.eigh(rows.T @ rows)[1][:, -1]
    (distance,), (squares,), *_ = np.linalg.lstsq(across[:, None], CRICKETS.y - rows @ weights)
    x, y = moment.values(moment.scene.cut, moment.of(Ball)[1][0].points)
    assert (abs(x), y) == pytest.approx((abs(distance), costs[-1] - squares / len(rows)), rel=1e-4)


def test_plain_descent_openly_stands_in_for_an_optimiser_without_a_limit():
    adam, plain = watched(CRICKETS, optimizer="adam"), watched(CRICKETS)
    assert adam["stand_in"].words.startswith("Adam")
    assert set(adam["together"].texts) - set(plain["together"].texts) == {"plain descent, in place of Adam"}
    assert "stand_in" not in plain
