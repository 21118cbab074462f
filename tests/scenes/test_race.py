from functools import cache

import numpy as np
import pytest
from tables import AWKWARD
from watching import moments, numbers_in, read_number

from fitreel.core.errors import SceneError
from fitreel.core.training import Training
from fitreel.data.catalog import bundled
from fitreel.scenes.props.race.lanes import LaneHead, LaneResult
from fitreel.scenes.props.race.racers import Track
from fitreel.scenes.race import Race
from fitreel.stage.marks import Letters, Stroke

CRICKETS = bundled("crickets")
TABLES = [CRICKETS, AWKWARD["falling"]]


@cache
def watched(table, **training):
    return moments(Race, table, training=Training(**training))


def board(moment):
    """The lanes from the left, each as its name and rate, and then its place and result."""

    def texts(kind):
        lanes = [[mark for mark in marks if isinstance(mark, Letters)] for marks in moment.of(kind)]
        lanes.sort(key=lambda marks: marks[0].points[0])
        return [[mark.text for mark in marks if mark.text and mark.opacity] for marks in lanes]

    heads = [" ".join(lines).split(" rate ") for lines in texts(LaneHead)]
    return [head + result for head, result in zip(heads, texts(LaneResult) or [[]] * len(heads), strict=True)]


def descend(table, method, rate):
    """By the textbook's formulas: the weights at each step, and the step from which they stay within 1%."""
    rows = np.column_stack([np.ones(len(table)), (table.x - table.x.min()) / np.ptp(table.x)])
    path, mean, square = [np.array([table.y.max(), 0])], 0, 0
    for step in range(1, 301):
        move = gradient = 2 * rows.T @ (rows @ path[-1] - table.y) / len(rows)
        if method == "momentum":
            move = mean = 0.9 * mean + gradient
        elif method == "RMSProp":
            square = 0.99 * square + 0.01 * gradient**2
            move = gradient / (square**0.5 + 1e-8)
        elif method == "Adam":
            mean, square = 0.9 * mean + 0.1 * gradient, 0.999 * square + 0.001 * gradient**2
            move = mean / (1 - 0.9**step) / ((square / (1 - 0.999**step)) ** 0.5 + 1e-8)
        path.append(path[-1] - rate * move)
    squares = np.square(np.array(path) @ rows.T - table.y).sum(axis=1)
    return np.array(path), np.flatnonzero(squares > 1.01 * np.linalg.lstsq(rows, table.y)[1][0])[-1] + 1


@pytest.mark.parametrize("table", TABLES)
def test_the_stated_rates_give_the_finishing_order(table):
    moment = watched(table)["winner"]
    *finishers, last = board(moment)
    arrivals = [descend(table, name, read_number(rate))[1] for name, rate, _, _ in finishers]
    assert [numbers_in(row[3])[0] for row in finishers] == arrivals == sorted(arrivals)
    assert [row[2] for row in finishers] == ["1", "2", "3", "4"]
    assert moment.words == f"First is {finishers[0][0]}, at step {arrivals[0]}."
    assert last[0].startswith("mini-batches")
    assert last[2] == "still jitters"


@pytest.mark.parametrize("table", TABLES)
@pytest.mark.parametrize(("beat", "row"), [("gd", 0), ("momentum", 2), ("rmsprop", 3), ("adam", 4)])
def test_each_racer_is_drawn_where_its_first_steps_take_it(table, beat, row):
    moment = watched(table)[beat]
    name, rate = board(moment)[row]
    path = descend(table, name, read_number(rate))[0][1:13]
    stamps = moment.marks[moment.scene.tracks[beat]][-1].points.mean(axis=1)
    slopes, heights = moment.values(moment.scene.map, stamps)
    assert np.column_stack([heights, slopes * np.ptp(table.x)]) == pytest.approx(path, rel=1e-4)


@pytest.mark.parametrize("table", TABLES)
def test_momentum_s_close_up_is_of_a_step_that_rolls_on(table):
    moment = watched(table)["momentum"]
    (step,) = next(numbers_in(text) for text in moment.texts if "close up" in text)
    path = descend(table, "momentum", read_number(board(moment)[2][1]))[0]
    before, taken = np.diff(path[: int(step) + 1], axis=0)[-2:]
    assert before @ (taken - 0.9 * before) > 0


@pytest.mark.parametrize("table", TABLES)
def test_the_rematch_is_a_real_run(table):
    rate, steps = numbers_in(watched(table)["rematch"].words)
    assert descend(table, "plain descent", rate)[1] == steps
    *finishers, _ = board(watched(table)["rematch"])
    arrivals = [numbers_in(row[3])[0] for row in finishers]
    assert steps in arrivals == sorted(arrivals)


def test_the_rematch_breaks_a_tie_without_moving_a_lane():
    seen = watched(AWKWARD["three-rows"])
    assert [[row[2] for row in board(seen[beat])[:3]] for beat in ("tie", "rematch")] == [[*"111"], [*"122"]]


def test_a_lane_s_cost_curve_ends_under_the_dashed_line_at_its_finish():
    moment = watched(CRICKETS)["winner"]
    chart = moment.marks[moment.scene.charts]
    dashes = next(mark for mark in chart if isinstance(mark, Stroke)).points
    zero, hundred = (
        next(mark for mark in chart if getattr(mark, "text", "") == text) for text in ("0", "100")
    )
    left, right = (mark.place(np.array([mark.outline.width / 2, 0]))[0] for mark in (zero, hundred))
    curve = min((marks[0].points for marks in moment.of(Track)), key=lambda points: points[0].sum())
    assert curve[-1, 1] <= dashes[0, 1] < curve[:-2, 1].max()
    assert 100 * (curve[-1, 0] - left) / (right - left) == pytest.approx(numbers_in(moment.words)[0], abs=0.5)


def test_a_run_that_crosses_its_map_thousands_of_times_is_not_painted_solid():
    for marks in watched(CRICKETS, scale="none")["race"].of(Track):
        for stroke in (mark for mark in marks if isinstance(mark, Stroke)):
            length = np.hypot(*np.diff(stroke.clip.nearest(stroke.points), axis=0).T).sum()
            assert length < 31 * stroke.clip.width


def test_a_logged_run_joins_without_a_rate_and_sets_the_start():
    slope, intercept = np.polyfit(CRICKETS.x, CRICKETS.y, 1)
    seen = watched(CRICKETS, run=((5.0, 0.1), (2.0, 0.15), (intercept, slope)))
    assert board(seen["winner"])[0] == ["your run", "1", "step 2"]
    for run in seen["winner"].scene.runs.values():
        assert run.coefficients[0] == pytest.approx([5, 0.1])


def test_a_chosen_rate_joins_and_may_blow_up():
    assert board(watched(CRICKETS, learning_rate=0.9)["winner"])[-1] == [
        "your plain descent",
        "0.9",
        "blown up",
    ]


def test_only_a_method_that_is_not_racing_yet_adds_a_racer():
    assert len(board(watched(CRICKETS, optimizer="adam")["start"])) == 5
    assert board(watched(CRICKETS, optimizer="nesterov")["start_six"])[-1][0] == "your Nesterov"


def test_a_short_race_has_no_winner():
    assert watched(CRICKETS, steps=5)["nobody"].words == "By step 5, nobody has finished."


def test_a_batch_must_be_smaller_than_the_table():
    with pytest.raises(SceneError, match="below 15"):
        watched(CRICKETS, batch_size=15)
