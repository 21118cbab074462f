import ast
import re

import numpy as np
import pytest
from claims.landscape import pushes
from numpy.testing import assert_allclose
from scipy.optimize import minimize, root, rosen, rosen_der
from scipy.signal import find_peaks
from tables import CRICKETS
from watching import brief_for, moments, numbers_in, read_number

import fitreel
from fitreel.core.studies.landscape import outing_for
from fitreel.core.train import train
from fitreel.core.training import Training
from fitreel.core.typed import Typed
from fitreel.scenes.landscape import Landscape
from fitreel.scenes.props.landscape.roller import Dots, Path
from fitreel.scenes.props.landscape.terrain import Axes, GroundLines, Probe, Terrain
from fitreel.scenes.props.shared.written_cost import spelt, written_cost
from fitreel.stage import Ball, Region
from fitreel.stage.engine.play import inspect
from fitreel.stage.frame.look import em

ROSENBROCK = "(1-x)^2 + 100*(y-x^2)^2"
RASTRIGIN = "20 + x^2 + y^2 - 10*cos(2*pi*x) - 10*cos(2*pi*y)"
ACKLEY = "-20*exp(-0.2*sqrt(0.5*(x^2+y^2))) - exp(0.5*(cos(2*pi*x)+cos(2*pi*y))) + e + 20"
LONG = "+".join(f"sin({term}*x/9+y)/{term}" for term in range(1, 55))


def played(**options):
    return moments(Landscape, CRICKETS, fps=1, training=Training(**options))


def hills(point):
    x, y = point
    return 2 + np.cos(x) + np.cos(y) + (x * x + y * y) / 25 + (2 * x - y) / 20


def slope(point):
    return -np.sin(point) + 2 * np.asarray(point) / 25 + (0.1, -0.05)


def on_the_map(moment, points):
    """Weights for scene points, found from the floor's drawn tick labels alone."""
    ticks = [mark for mark in moment.of(Axes)[0] if re.fullmatch(r"[−\d.]+", getattr(mark, "text", ""))]
    places = np.array([(*mark.bounds.center, read_number(mark.text)) for mark in ticks if mark.bounds])
    is_across = places[:, 1] < places[:, 1].min() + 0.01
    lines = [
        np.polyfit(each[:, axis], each[:, 2], 1)
        for axis, each in enumerate((places[is_across], places[~is_across]))
    ]
    return np.stack(
        [np.polyval(line, np.asarray(points)[..., axis]) for axis, line in enumerate(lines)], axis=-1
    )


def paths_and_balls(moment):
    paths = [on_the_map(moment, marks[0].points) for marks in moment.of(Path)]
    return paths, on_the_map(moment, [marks[-1].points.mean(axis=0) for marks in moment.of(Ball)])


@pytest.fixture(scope="module")
def usual():
    return played()


def test_each_start_ends_where_a_textbook_loop_does(usual):
    paths, balls = paths_and_balls(usual["map_ridges"])
    (rate,), (valleys,) = usual["ends_apart"].after("learning rate"), usual["ends_apart"].after("deepest of")
    ends = []
    for path in paths:
        point = path[0]
        for _ in range(2000):
            point = point - rate * slope(point)
        ends.append(point)
    assert_allclose(balls, ends, atol=0.02)
    costs = sorted(minimize(hills, end).fun for end in ends)
    assert valleys == len(set(np.round(costs, 3))) == 4
    assert_allclose(sorted(usual["ends_apart"].after("cost")), [costs[0], costs[-1]], atol=0.005)


def test_the_pillar_is_as_high_as_the_cost_that_it_reads(usual):
    moment = usual["knobs"]
    (probe,) = (part for part in moment.marks if type(part) is Probe)
    assert moment.after("cost") == pytest.approx([hills(probe.tour[-1])], abs=0.01)
    ticks = [mark for mark in moment.of(Axes)[0] if hasattr(mark, "text")][-2:]
    rise = np.diff([mark.bounds.center[1] for mark in ticks]) / np.diff(
        [read_number(mark.text) for mark in ticks]
    )
    above_the_floor = hills(probe.tour[-1]) - minimize(hills, (-3, 3)).fun
    assert np.ptp(moment.marks[probe][1].points[:, 1]) == pytest.approx(rise[0] * above_the_floor, abs=0.01)


def test_the_ridges_part_the_valleys(usual):
    ridges = on_the_map(usual["map_ridges"], usual["map_ridges"].of(GroundLines)[0][0].points)
    hilltop = root(slope, (0, 0)).x  # the cost is a sum of two curves, so its ridges are straight
    assert np.abs(ridges - hilltop).min(axis=1).max() < 0.02
    assert (np.ptp(ridges, axis=0) > 7).all()


def test_the_ball_stalls_on_a_true_saddle_and_then_slides_off(usual):
    crossing = usual["stall"].scene.outing.crossing
    saddle, nearest = root(slope, crossing.saddle.at).x, crossing.run.weights[crossing.nearest]
    assert np.prod(0.08 - np.cos(saddle)) < 0
    assert_allclose(nearest, saddle, atol=0.05)
    assert read_number(usual["stall"].tags["steepness"]) == pytest.approx(np.hypot(*slope(nearest)), rel=0.05)
    for key, weights in (("stall", saddle), ("escape", minimize(hills, crossing.run.weights[-1]).x)):
        (terrain,) = (part for part in usual[key].marks if type(part) is Terrain)
        terrain.orbit.overhead.value = 0
        assert_allclose(usual[key].of(Ball)[0][-1].points.mean(axis=0), terrain.place(weights), atol=0.08)


def test_with_a_start_it_shows_the_run_that_fit_prints_beside_plain_descent():
    options = {"objective": ROSENBROCK, "start_x": -1.5, "start_y": 2, "optimizer": "adam"}
    beats, run = played(**options), fitreel.fit(**options).run
    assert beats["end_lowest"].tags == {"x = 1, y = 1": "cost 0"}
    whole = beats["rival_passed"]
    (arrival,) = map(int, numbers_in(whole.words))
    assert beats["ask"].tags == {"x = −1.5, y = 2": "start"}

    finish = whole.of(Path)[0][0].points[-40:, 1]
    assert finish[-1] - finish.min() < 0.02 * np.ptp(
        whole.of(Path)[0][0].points[:, 1]
    )  # it never seems to climb

    def descent(rate, steps):
        points = [np.array([-1.5, 2])]
        for _ in range(steps):
            points.append(points[-1] - rate * rosen_der(points[-1]))
        return points

    plain = descent(0.001, arrival)
    assert (np.diff([*map(rosen, plain)]) < 0).all() and rosen(descent(0.002, 1)[-1]) > rosen(plain[0])
    assert beats["leap_away"].after("learning rate") == [0.005]
    assert beats["leap_away"].after("cost") == pytest.approx([rosen(descent(0.005, 2)[-1])], rel=1e-3)
    assert "off the map" in beats["leap_away"].tags
    assert beats["rival_crawls"].tags[f"step {arrival}"] == f"cost {rosen(plain[-1]):.3g}"
    assert {f"rate 0.2; arrives in {arrival} steps", "rate 0.001; still crawling"} < {*whole.texts}
    point, mean, square, steps = np.array([-1.5, 2]), 0, 0, []
    for step in range(1, run.steps + 1):
        mean, square = 0.9 * mean + 0.1 * rosen_der(point), 0.999 * square + 0.001 * rosen_der(point) ** 2
        point = point - 0.2 * mean / (1 - 0.9**step) / (np.sqrt(square / (1 - 0.999**step)) + 1e-8)
        steps.append(point)
    for knob, steepness, move in zip("xy", rosen_der(plain[0]), steps[0] - plain[0], strict=True):
        assert beats["divide"].tags[f"{knob}: steepness {abs(steepness):g}"] == f"moves {move:.3g}"
    away = (np.abs(np.array(steps) - 1) / np.ptp(whole.scene.outing.ranges, axis=1)).max(axis=1)
    assert away[arrival - 2] > 0.005 >= away[arrival - 1 :].max() - 1e-5
    assert beats["onward_calmed"].tags[f"step {arrival}"] == "Adam"
    peaks = find_peaks([*map(rosen, [plain[0], *steps])])[0][:8] - 1
    slopes, arrows = np.array([rosen_der(steps[row]) for row in peaks]), pushes(beats["back_calms"])
    assert_allclose(np.hypot(*arrows.T) / np.hypot(*arrows[0]), np.hypot(*slopes.T) / np.hypot(*slopes[0]))
    assert ((arrows @ arrows[0] > 0) == (slopes @ slopes[0] > 0)).all()
    (path, _), balls = paths_and_balls(beats["map"])
    assert np.linalg.norm(np.array(steps)[:, None] - path, axis=-1).min(axis=1).max() < 0.02
    assert_allclose(balls, [(1, 1), plain[-1]], atol=0.01)


def test_the_dots_on_a_lone_run_are_as_many_steps_apart_as_is_said():
    moment = played(objective="x^2 + 5*y^2", start_x=2, start_y=1, learning_rate=0.01)["map"]
    (stride,) = moment.after("a dot every")
    dots = on_the_map(moment, moment.of(Dots)[0][0].points)
    assert_allclose(
        dots, (2, 1) * np.array([0.98, 0.9]) ** (stride * np.arange(len(dots)))[:, None], atol=0.01
    )


def test_speed_is_blamed_for_a_climb_against_the_slope():
    beats = played(objective="x^2 + y^2", start_x=3, start_y=0, optimizer="momentum", learning_rate=0.05)
    x, speed, costs = 3, 0, []
    for _ in range(12):
        speed = 0.9 * speed + 2 * x
        x -= 0.05 * speed
        costs.append(x * x)
    low = int(np.argmin(costs[:7]))
    assert beats["back_overshoot"].tags == {"overshoot": f"cost {costs[low]:.3g} → {max(costs[low:]):.3g}"}


@pytest.mark.parametrize(
    ("objective", "options", "rivalry"),
    [
        ("x^2 + y^2", {"optimizer": "adam"}, "sooner"),
        ("x^2 + y^2", {"optimizer": "momentum", "learning_rate": 0.005, "steps": 20}, "higher"),
        ("x^2 + y^2", {"optimizer": "adam", "learning_rate": 0.001, "steps": 20}, "lower"),
        ("x^2 + y^2", {"optimizer": "nesterov", "learning_rate": 3}, "alike"),
        ("(x^2+y-11)^2 + (x+y^2-7)^2", {"optimizer": "rmsprop", "start_x": 0, "start_y": -1}, "elsewhere"),
    ],
)
def test_plain_descent_is_judged_by_where_it_ends(objective, options, rivalry):
    assert outing_for(Training(objective=objective, **{"start_x": 2} | options)).rivalry == rivalry


@pytest.mark.parametrize(("objective", "pole"), [("tan(x)*y", -np.pi / 2), ("y/(x - 1) + y^2", 1)])
def test_a_searched_rate_leaps_no_pole(objective, pole):
    run = train(Typed(objective, 0, 2), Training(steps=60))
    assert run.weights[-1, 0] == pytest.approx(pole, abs=1e-3)
    assert (np.diff(run.costs) <= 0).all()


def test_each_runner_is_the_run_that_fit_prints():
    options = {"objective": "x^2 + 5*y^2", "start_x": 2, "start_y": 1, "steps": 6, "schedule": "cosine"}
    beats = played(runners="gd=0.05,momentum=0.02,adam", momentum=0.5, **options)
    own = [
        {"learning_rate": 0.05},
        {"optimizer": "momentum", "learning_rate": 0.02, "momentum": 0.5},
        {"optimizer": "adam", "momentum": 0.5},
    ]
    ends = [fitreel.fit(**options, **each).run.coefficients for each in own]
    assert_allclose(paths_and_balls(beats["map"])[1], ends, atol=0.01)
    assert "ends_out_of_steps" in beats


@pytest.mark.parametrize(
    ("options", "says"),
    [
        ({"start_x": 4, "start_y": -1}, "end_valley"),
        ({"objective": "x^2 - y^2", "start_x": 1, "start_y": 0}, "end_saddle"),
        ({"objective": "sqrt(1-x^2-y^2)"}, "ends_edge"),
        ({"objective": "x^2 + y^2", "learning_rate": 1.5}, "ends_blown_up"),
        *(
            pytest.param(*case, marks=pytest.mark.sweep)
            for case in [
                ({"objective": "x"}, "ends_endless"),
                ({"objective": "x^2 - y^2"}, "ends_endless"),
                ({"objective": "1/(x^2+y^2)"}, "ends_endless"),
                ({"objective": "log(x) + y^2"}, "ends_edge"),
                ({"objective": "abs(x) + abs(y)"}, "ends_together"),
                ({"objective": "(x^2 + y^2 - 1)^2"}, "ends_tied"),
                ({"objective": "0*x + 3"}, "ends_level"),
                ({"objective": "exp(x*y)"}, "ends_out_of_steps"),
                ({"objective": "tan(x)*y"}, "ends_endless"),
                ({"objective": "x^3 - 3*x + y^2"}, "ends_mixed"),
                ({"objective": RASTRIGIN}, "ends_apart"),
                ({"objective": ACKLEY, "start_x": 20, "start_y": 20}, "end_valley"),
                ({"objective": LONG, "steps": 20}, "more_starts"),
                ({"objective": "x^2 + y^2", "start_x": 1e100, "start_y": -1e100}, "end_lowest"),
                ({"objective": "1e-30*(x^2 + y^2)", "start_x": 1e-8, "start_y": 2e-8}, "end_lowest"),
                ({"objective": "0*x + 3", "start_x": 1, "optimizer": "adam"}, "rival_alike"),
                ({"objective": "log(x) + y^2", "start_x": 1, "optimizer": "momentum"}, "end_edge"),
                ({"objective": "abs(x) + 3*abs(y)", "start_x": 2, "optimizer": "nesterov"}, "rival"),
                ({"runners": "adam=0.1", "schedule": "cosine", "steps": 50}, "rival_smaller"),
                ({"start_x": 4, "start_y": -1, "optimizer": "rmsprop"}, "leap_climbs"),
                ({"objective": "x^2 + y^2", "start_x": 2, "start_y": 0, "optimizer": "adam"}, "divide"),
                ({"objective": "x^2 - y^2", "start_x": 1, "start_y": 0.1, "optimizer": "rmsprop"}, "rival"),
                ({"runners": "gd,momentum,nesterov,rmsprop,adam,adam=1"}, "more_runners"),
            ]
        ),
    ],
)
def test_any_ending_is_told_and_drawn_without_faults(options, says):
    assert says in played(**options)
    assert inspect(Landscape, brief_for(Landscape, CRICKETS, fps=1, training=Training(**options))) == []


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"objective": "x + z"}, "unknown name 'z'"),
        ({"objective": "x+" * 600 + "x"}, "1,000 characters"),
        ({"objective": "-" * 900 + "x"}, "too deep"),
        ({"objective": "log(x)", "start_x": -1}, "no finite value"),
        ({"runners": "gd,mini-batch"}, "no rows to deal"),
        ({"momentum": 0.5}, "--momentum needs"),
    ],
)
def test_bad_input_is_refused_before_the_first_beat(options, message):
    with pytest.raises(fitreel.OptionError, match=message):
        played(**options)


@pytest.mark.parametrize(
    ("text", "maths"),
    [
        ("x - (y - 1)", 'x - (y - "1")'),
        ("(x + y)*x*2", '(x + y) x dot "2"'),
        ("x*-y", "x (- y)"),
        ("(-x)^2 - -y", '(- x)^("2") - (- y)'),
        ("(x^y)^2", '(x^(y))^("2")'),
        ("(x/y)^(x/2*y)", '(frac(x, y))^(x slash "2" dot y)'),
        ("sin(x)*y", "sin (x) dot y"),
        ("2.5e-9*abs(x) # $ #panic()", '"2.5" times "10"^(-9) abs(x)'),
    ],
)
def test_the_written_cost_means_what_was_typed(text, maths):
    assert spelt(Typed(text).tree)[0] == maths


@pytest.mark.parametrize("text", ["sin(" * 90 + "x" + ")" * 90, "*".join(["(x+1)"] * 90), "x^" * 90 + "y"])
def test_a_long_cost_is_abridged_and_stays_legible(text):
    room = Region(0, 0, 4, 3)
    formula = written_cost(ast.parse(text.replace("^", "**"), mode="eval").body, room)
    assert "dots.c" in formula.source and formula.size >= em("small") - 1e-9
    assert all(room.inset(-1e-6).holds(mark.bounds.corners).all() for mark in formula.marks())
