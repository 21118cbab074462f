import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.optimize import linprog, rosen_der
from tables import CRICKETS, PLAIN
from watching import gradient_of, knobs_of, moments, numbers_in, ruled, steps_until_close

from fitreel.core.errors import FitreelError
from fitreel.core.studies.race.runs import race_for
from fitreel.core.training import Training
from fitreel.scenes.descent import Descent
from fitreel.scenes.props.race.lanes import Lane
from fitreel.scenes.props.race.racers import Comet, Runner
from fitreel.scenes.race import Race
from fitreel.scenes.world.scatter import Scatter
from fitreel.stage.floor import Floor
from fitreel.stage.marks import Letters

NAME, TRACK, BAR = 3, 5, 7  # among a lane's marks
ROSENBROCK = {"objective": "(1-x)^2 + 100*(y-x^2)^2", "start_x": -1.5, "start_y": 2}


@pytest.fixture(scope="module", params=PLAIN, ids=["crickets", "falling"])
def shown(request):
    return request.param, moments(Race, request.param, fps=1)


def lanes(moment):
    return sorted(moment.of(Lane), key=lambda marks: -marks[NAME].points[1])


def board(moment):
    """Each lane's name, rate and result, from the top, whether or not they show."""
    return [[mark.text for mark in marks if isinstance(mark, Letters)] for marks in lanes(moment)]


def results(moment):
    return {name: (*numbers_in(result), result)[0] for name, _, result in board(moment)}


def watched(**options):
    return moments(Race, CRICKETS, fps=1, training=Training(**options))


def lit(moment):
    return [marks[NAME].text for marks in lanes(moment) if marks[0].opacity]


def numbers_shown(moment):
    marks = (mark for marks in moment.marks.values() for mark in marks if isinstance(mark, Letters))
    return [number for mark in marks if mark.opacity for number in numbers_in(mark.text)]


def finish_line(moment):
    return moment.marks[moment.scene.course.finish][0].points


def on_the_map(moment, points):
    """x and y, by the floor's drawn corners and the ranges that its axes name."""
    corners, orbit = moment.of(Floor)[0][0].points, moment.scene.course.bowl.orbit
    shares = (points - corners[0]) / (corners[2] - corners[0])
    return (orbit.x_axis.low, orbit.y_axis.low) + shares * (orbit.x_axis.span, orbit.y_axis.span)


def textbook(gradient, start, rate, steps, kept=0.0, adam=False):
    path, speed, squares = [np.array(start, float)], 0, 0
    for step in range(1, steps + 1):
        slope = gradient(path[-1])
        speed, squares = kept * speed + slope, 0.999 * squares + 0.001 * slope**2
        scale = (1 - kept) / (1 - kept**step) / (np.sqrt(squares / (1 - 0.999**step)) + 1e-8) if adam else 1
        path.append(path[-1] - rate * speed * scale)
    return np.array(path)


def test_plain_descent_takes_the_steps_that_it_takes_in_every_scene(shown):
    table, seen = shown
    start = knobs_of(table, seen["start"].line)
    for key in ("race", "rematch"):
        rate, steps = (numbers_in(text)[0] for text in board(seen[key])[0][1:])
        assert steps == steps_until_close(ruled(table), table.y, start, rate)
    assert numbers_in(board(seen["race"])[0][2]) == numbers_in(moments(Descent, table, fps=1)["map"].words)


def test_lanes_stay_put_and_the_winner_is_lit_as_it_is_named(shown):
    _, seen = shown
    moment = seen.get("winner", seen.get("tie"))
    finishes = {name: step for name, step in results(moment).items() if not isinstance(step, str)}
    assert lit(moment) == [name for name, step in finishes.items() if step == min(finishes.values())]
    assert numbers_in(moment.words) == [min(finishes.values())]
    assert [*results(moment)] == [lane[0] for lane in board(seen["lanes"])] == [*results(seen["rematch"])]
    assert (lit(seen["race"]), lit(seen["rematch"])) == ([], ["plain descent"])


def test_bars_are_as_long_as_their_steps(shown):
    moment = shown[1]["race"]
    clock = max(moment.after("step"))
    for marks, step in zip(lanes(moment), results(moment).values(), strict=True):
        share = np.ptp(marks[BAR].points[:, 0]) / np.ptp(marks[TRACK].points[:, 0])
        assert share * clock == pytest.approx(clock if isinstance(step, str) else step)


def test_a_film_shows_three_numbers_at_most_and_a_figure_all(shown):
    table, seen = shown
    assert max(len(numbers_shown(moment)) for moment in seen.values()) <= 3
    figure = moments(Race, table, fps=1, heading=True, captions=False)["winner"]
    assert {number for lane in board(figure) for number in numbers_in(" ".join(lane))} <= {
        *numbers_shown(figure)
    }


def test_a_runner_that_finishes_stands_just_inside_the_ring(shown):
    moment = shown[1]["race"]
    ring = finish_line(moment)
    to_circle = np.linalg.inv(np.linalg.cholesky(2 * np.cov(ring[:-1].T, bias=True)))
    for marks, step in zip(moment.of(Comet), results(moment).values(), strict=True):
        radius = np.hypot(*to_circle @ (marks[0].points[-1] - ring[:-1].mean(axis=0)))
        assert isinstance(step, str) or 0.4 < radius <= 1


def test_a_lit_batch_holds_the_rows_that_give_its_step():
    seen = moments(Race, CRICKETS, share=0.12, fps=4, training=Training(seed=4, runners="mini-batch,gd"))
    moment = seen["mini_batch"]
    (dots,) = (
        marks[0].points for marks in moment.of(type(moment.scene.world.dots)) if len(marks[0].points) == 3
    )
    x, y = moment.on_scatter(dots)
    run, design = moment.scene.race.runs["mini_batch"], np.vander((x - 70) / 10, 2, increasing=True)
    step = run.learning_rate * 2 * design.T @ (design @ run.weights[0] - y) / 3
    assert_allclose(run.weights[1], run.weights[0] - step)


def test_named_runners_race_in_their_order_at_their_rates_and_momentum():
    seen = watched(runners="momentum=0.02,gd=0.3,gd,adam", momentum=0.7)
    names = ["momentum", "plain descent at 0.3", "plain descent at 0.1", "Adam"]
    assert [*results(seen["race"])] == names
    assert [*seen][:5] == ["start_four", "momentum_alone", "gd", "again", "adam_alone"]
    start, steps = knobs_of(CRICKETS, seen["start_four"].line), int(results(seen["race"])["momentum"])
    path = textbook(lambda knobs: gradient_of(CRICKETS, knobs), start, 0.02, steps, kept=0.7)
    assert_allclose(knobs_of(CRICKETS, seen["momentum_alone"].line), path[-1], rtol=1e-5)
    assert results(seen["race"])[names[1]] == steps_until_close(ruled(CRICKETS), CRICKETS.y, start, 0.3)


def test_every_runner_follows_the_schedule():
    race = race_for(CRICKETS, Training(schedule="step", decay=0.5, decay_every=40))
    for run in race.runs.values():
        assert_allclose(run.rates[[39, 40, 80]], run.learning_rate * np.array([1, 0.5, 0.25]))


def test_under_the_absolute_error_the_ring_is_its_true_contour():
    moment, x, y = watched(loss="mae", runners="gd,adam")["race"], ruled(CRICKETS), CRICKETS.y
    design, rows = np.vander(x, 2, increasing=True), np.eye(len(x))
    bounds = [(None, None)] * 2 + [(0, None)] * 2 * len(x)
    least = linprog(
        [0, 0, *[1 / len(x)] * 2 * len(x)], A_eq=np.hstack([design, rows, -rows]), b_eq=y, bounds=bounds
    )
    origin, *ways = moment.scene.course.place(np.array([[0.0, 0], [1, 0], [0, 1]]))
    ring = (finish_line(moment) - origin) @ np.linalg.inv(ways - origin)
    assert_allclose(np.abs(ring @ design.T - y).mean(axis=1), 1.01 * least.fun, rtol=1e-5)
    assert all("falling" in rate and result.startswith("step") for _, rate, result in board(moment))


def test_a_typed_cost_is_raced_to_its_valley_without_a_table():
    seen = watched(**ROSENBROCK, runners="gd=0.001,adam=0.2")
    moment, (radius,) = seen["winner"], numbers_in(next(t for t in seen["race_valley"].texts if "floor" in t))
    assert not any(each.of(Scatter) for each in seen.values())
    assert_allclose(np.hypot(*(on_the_map(moment, finish_line(moment)) - 1).T), radius, rtol=1e-3)
    (steps,) = map(int, numbers_in(moment.words))
    adam = textbook(rosen_der, (-1.5, 2), 0.2, 2 * steps, kept=0.9, adam=True)
    assert np.flatnonzero(np.hypot(*(adam - 1).T) > radius).max() + 1 == steps
    plain = textbook(rosen_der, (-1.5, 2), 0.001, int(max(seen["race_valley"].after("step"))))
    badges = np.array([marks[0].points.reshape(-1, 2).mean(axis=0) for marks in moment.of(Runner)])
    assert_allclose(on_the_map(moment, badges), [plain[-1], adam[steps]], atol=1e-3)
    assert results(moment)["plain descent"] == "not there yet"


@pytest.mark.parametrize(("tilt", "verdict"), [("0", "apart"), ("0.2*x", "deeper"), ("-0.2*x", "apart")])
def test_runners_may_settle_in_different_valleys(tilt, verdict):
    seen = watched(
        objective=f"(x^2-1)^2 + y^2 + {tilt}", start_x=1.8, start_y=0.3, runners="gd=0.03,momentum=0.02"
    )
    ends = [marks[0].points.reshape(-1, 2).mean(axis=0) for marks in seen[verdict].of(Runner)]
    assert_allclose(on_the_map(seen[verdict], np.array(ends)), [[1, 0], [-1, 0]], atol=0.15)
    assert (lit(seen["winner"]), lit(seen[verdict])) == (
        ["plain descent"],
        ["momentum"] * (verdict == "deeper"),
    )


def test_without_a_valley_the_finish_is_a_level():
    moment = watched(objective="x^2 - y^2", start_x=1.5, start_y=0.001, runners="gd=0.05,adam")["race_level"]
    (level,), (x, y) = moment.after("cost"), on_the_map(moment, finish_line(moment)).T
    assert_allclose(x**2 - y**2, level, atol=0.01)
    steps = np.arange(500)
    costs = (1.5 * 0.9**steps) ** 2 - (0.001 * 1.1**steps) ** 2
    assert results(moment)["plain descent"] == (costs <= level).argmax()


@pytest.mark.parametrize(
    ("options", "floor", "outcomes"),
    [
        ({"objective": "abs(x) + abs(y)", "runners": "gd,gd=0.3"}, (0, 0), ["finished", "jittering"]),
        ({"objective": "x - log(x) + y^2", "runners": "gd,adam=3"}, (1, 0), ["finished", "gone"]),
        ({"objective": "x^2 + y^2", "runners": "gd=2,gd=1e-6"}, (0, 0), ["diverged", "unfinished"]),
    ],
)
def test_a_floor_is_found_at_a_corner_by_an_edge_and_when_nobody_gets_there(options, floor, outcomes):
    race = race_for(CRICKETS, Training(**options, steps=600))
    assert_allclose(race.finish.floors, [floor], atol=1e-6)
    assert [*map(race.outcome, race.runs)] == outcomes


def test_a_decided_race_takes_no_more_steps():
    long, usual = (race_for(CRICKETS, Training(steps=steps)) for steps in (1_000_000, None))
    assert long.finishes == usual.finishes
    assert max(run.steps for run in long.runs.values()) <= 3000


def test_a_logged_run_joins_without_a_rate_and_sets_the_start():
    slope, intercept = np.polyfit(CRICKETS.x, CRICKETS.y, 1)
    seen = watched(run=((5.0, 0.1, 0), (intercept + 0.03, slope, 10), (intercept, slope, 20)), runners="adam")
    assert board(seen["winner"])[-1] == ["your run", "", "step 10"]
    assert_allclose(seen["logged"].line, [slope, intercept + 0.03], atol=1e-6)
    for run in seen["winner"].scene.race.runs.values():
        assert run.coefficients[0] == pytest.approx([5, 0.1])


def test_only_a_method_that_is_not_racing_yet_adds_a_racer():
    assert len(race_for(CRICKETS, Training(optimizer="adam")).runs) == 5
    assert race_for(CRICKETS, Training(optimizer="nesterov")).runs["guest"].optimizer == "nesterov"
    assert [*race_for(CRICKETS, Training(runners="momentum,adam")).runs] == ["momentum", "adam"]


def test_a_short_race_has_no_winner():
    assert watched(steps=5)["nobody"].words == "By step 5, nobody has finished."


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"batch_size": 15}, "below 15"),
        ({"steps": 0}, "steps to take"),
        ({"runners": "adam"}, "2 to 6 runners, and has 1"),
        ({"runners": "gd,gd=0.2,gd=0.3,adam,momentum,rmsprop", "optimizer": "nesterov"}, "has 7"),
        ({"start_x": 1.0}, "needs --objective"),
        ({"objective": "x^2 + y^2", "start_x": 0, "start_y": 0}, "nowhere to go"),
    ],
)
def test_a_race_that_cannot_be_held_says_why(options, message):
    with pytest.raises(FitreelError, match=message):
        watched(**options)


@pytest.mark.parametrize("size", [(180, 320), (180, 180), (240, 180)])
def test_six_lanes_keep_their_words_and_line_up_in_a_narrow_frame(size):
    narrow = moments(Race, CRICKETS, fps=1, size=size, training=Training(learning_rate=0.9))["winner"]
    assert board(narrow)[-1] == ["your plain descent", "rate 0.9", "blown up"]
    assert "…" not in str(board(narrow))
    ends = np.array([marks[TRACK].points[:, 0] for marks in narrow.of(Lane)])
    assert np.ptp(ends, axis=0) == pytest.approx([0, 0])
    assert np.ptp(ends) > 0.14 * narrow.scene.layout.frame.width
