import numpy as np
import pytest
from numpy.testing import assert_allclose

from fitreel.core.studies.saddles import saddles_in
from fitreel.core.studies.shared.ground import ending_of, last_step_seen, ranges_for
from fitreel.core.train import train
from fitreel.core.training import Training
from fitreel.core.typed import Typed


def run_on(text, x=1.5, y=2.0, **options):
    return train(Typed(text, x, y), Training(**options), patience=500)


@pytest.mark.parametrize(
    ("text", "options", "ending"),
    [
        ("x^2 + y^2", {}, "valley"),
        ("x^2 + y^2", {"steps": 2}, "out_of_steps"),
        ("x^4 + y^4", {"learning_rate": 1}, "blown_up"),
        ("x^2 + y^2", {"learning_rate": 1e300}, "blown_up"),
        ("x^2 - y^2", {"y": 0}, "saddle"),
        ("x + y", {}, "endless"),
        ("log(x) + y^2", {"learning_rate": 0.3}, "edge"),
        ("max(x, 0)", {}, "level"),
    ],
)
def test_how_a_run_ends(text, options, ending):
    run = run_on(text, **options)
    assert ending_of(run) == ending
    ranges = ranges_for([run], aspect=1.5)
    assert (ranges[:, 0] < run.weights[0]).all() and (run.weights[0] < ranges[:, 1]).all()
    assert np.ptp(ranges, axis=1).max() < 15  # a run that flies off is not followed
    later = run.weights[last_step_seen(run, ranges) :]
    is_inside = ((ranges[:, 0] <= later) & (later <= ranges[:, 1])).all(axis=1)
    assert_allclose(later[is_inside] - run.weights[-1], 0, atol=0.02)


@pytest.mark.parametrize(
    ("text", "start", "end"), [("x^2 + y^2", 1e-8, 0), ("(x - 1e9)^2 + y^2", 1e9 + 3, 1e9)]
)
def test_a_short_way_is_still_walked_and_fills_the_picture(text, start, end):
    run, way = run_on(text, start, 0), abs(start - end)
    assert run.status == "converged" and abs(run.weights[-1, 0] - end) < 1e-3 * way
    assert way < np.ptp(ranges_for([run])[0]) < 3 * way


def test_both_axes_have_one_scale_unless_that_would_flatten_one():
    assert np.divide(*np.ptp(ranges_for([run_on("x^2 + y^2", y=0)], 1.5), axis=1)) == pytest.approx(1.5)
    stretched = run_on("(x/1000)^2 + y^2", 2000, optimizer="adam", learning_rate=1)
    assert np.divide(*np.ptp(ranges_for([stretched]), axis=1)) > 20


def test_himmelblaus_four_saddles_are_found():
    found = saddles_in(Typed("(x^2 + y - 11)^2 + (x + y^2 - 7)^2"), np.array([[-5.0, 5], [-5, 5]]))
    known = [(-3.0730, -0.0814), (-0.1280, -1.9537), (0.0867, 2.8843), (3.3852, 0.0739)]
    assert_allclose(sorted(saddle.at.tolist() for saddle in found), known, atol=1e-4)
