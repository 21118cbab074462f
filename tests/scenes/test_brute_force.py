import numpy as np
import pytest
from tables import AWKWARD
from watching import moments, numbers_in, read_number

from fitreel.core.training import Training
from fitreel.data.catalog import bundled
from fitreel.scenes.brute_force import BruteForce
from fitreel.scenes.props.brute_force.cost_grid import Tiles, TriedSlopes
from fitreel.stage.markers import Ball, Trail


@pytest.fixture(scope="module", params=[bundled("crickets"), AWKWARD["falling"]], ids=["crickets", "falling"])
def shown(request):
    return request.param, moments(BruteForce, request.param)


def costs_at(data, moment, points):
    """Of the lines at these points of the map."""
    slopes, heights = moment.values(moment.scene.map, np.atleast_2d(points))
    return np.mean((data.y - heights[:, None] - np.outer(slopes, data.x - data.x.mean())) ** 2, axis=1)


def test_bars_and_tiles_stand_for_real_costs_and_the_cheapest_wins(shown):
    data, beats = shown
    moment, first = beats["winner"], beats["slopes"]
    centers = np.array([tile.points.mean(axis=0) for tile in moment.of(Tiles)[0]])
    costs = costs_at(data, moment, centers)
    _, bars = first.values(first.scene.chart, [bar.points[2] for bar in first.of(TriedSlopes)[0]])
    assert bars == pytest.approx(costs[:20])
    assert len(np.unique(centers, axis=0)) == 400
    assert costs_at(data, moment, moment.of(Ball)[0][0].points) == pytest.approx(costs.min())  # tiles may tie
    assert numbers_in(moment.words) == pytest.approx([costs.min(), 400], rel=5e-3)
    assert read_number(moment.readouts["cost"]) == pytest.approx(costs.min(), rel=5e-3)
    assert costs.min() < bars.min()  # the words say that the first winner was not the best


def test_the_counted_steps_are_those_that_descent_takes(shown):
    data, beats = shown
    moment = beats["descent"]
    costs = costs_at(data, moment, moment.of(Trail)[0][0].points[-1])
    assert costs[0] <= 1.01 * np.var(data.y - np.polyval(np.polyfit(data.x, data.y, 1), data.x))

    knobs, tries, steps = numbers_in(beats["compare"].words)
    run = moment.scene.runs[-1]
    powers = np.vander((data.x - data.x.mean()) / data.x.std(), int(knobs), increasing=True)
    close = 1.01 * np.linalg.lstsq(powers, data.y)[1][0] / len(data)
    weights, taken = run.weights[0], 0
    while np.mean((errors := data.y - powers @ weights) ** 2) > close:
        weights, taken = weights + run.learning_rate * 2 * errors @ powers / len(data), taken + 1
    assert (knobs, tries, steps) == (5, 20**5, taken)


def test_no_steps_are_claimed_for_curves_that_the_data_cannot_fix():
    moment = moments(BruteForce, AWKWARD["three-rows"])["compare"]
    assert moment.texts.count("too few different x to fit") == 2
    assert numbers_in(moment.words)[:2] == [3, 8000]


@pytest.mark.parametrize(
    ("options", "last_beats", "written"),
    [
        ({"learning_rate": 0.5, "steps": 50}, ["descent", "knobs", "compare"], "descent: one step"),
        ({"optimizer": "adam", "steps": 300}, ["descent_other", "knobs", "compare"], None),
        ({"steps": 2}, ["descent_stopped", "knobs", "compare_lost"], "descent: not close by step 2"),
        (
            {"learning_rate": 2},
            ["descent_diverged", "knobs", "compare_lost"],
            "descent: blows up at this rate",
        ),
    ],
)
def test_the_words_follow_the_chosen_run(options, last_beats, written):
    beats = moments(BruteForce, bundled("crickets"), training=Training(**options))
    assert list(beats)[-3:] == last_beats
    assert written in beats[last_beats[-1]].texts if written else "Adam" in beats["descent_other"].words
