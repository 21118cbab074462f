import numpy as np
import pytest
from numpy.testing import assert_allclose
from tables import AWKWARD, CRICKETS
from textbook import costs_of, settles_at, steps_of
from watching import moments, numbers_in, read_number

from fitreel.core.dataset import Dataset
from fitreel.core.training import Training
from fitreel.scenes.props.scaling.needle_map import Counting
from fitreel.scenes.scaling import Scaling
from fitreel.stage.markers import Trail
from fitreel.stage.part import Sketch


@pytest.fixture(scope="module")
def seen():
    return moments(Scaling, CRICKETS)


def steps(moment):
    return next(numbers_in(text)[0] for text in moment.tags.values() if text.endswith("steps"))


def test_the_zero_and_the_unit_each_get_the_credit_that_they_earn_alone(seen):
    counts = []
    for key, origin, unit in (("pace", 0, 1), ("divide", 0, 10), ("centre", 70, 1), ("faster", 70, 10)):
        design = np.column_stack([np.ones(15), (CRICKETS.x - origin) / unit])
        curvatures, ways = np.linalg.eigh(2 * design.T @ design / 15)
        best = np.linalg.lstsq(design, CRICKETS.y)[0]
        rate, least = float(f"{0.5 / curvatures[1]:.0e}"), np.mean((design @ best - CRICKETS.y) ** 2)
        excess = (
            curvatures[0] / 2 * (ways[:, 0] @ ([20, 0] - best)) ** 2
        )  # along the floor, which is all that lasts
        counts.append(np.log(0.01 * least / excess) / 2 / np.log1p(-rate * curvatures[0]))
        assert steps(seen[key]) == pytest.approx(counts[-1], rel=0.012)
        marks = [
            read_number(mark.text)
            for mark in seen[key].of(Counting)[0]
            if getattr(mark, "text", "").isdigit()
        ]
        assert marks == [(x - origin) / unit for x in (70, 80, 90)]


def test_the_needle_is_as_long_for_its_width_as_the_datas(seen):
    said = next(numbers_in(text)[0] for text in seen["needle"].tags.values() if "longer" in text)
    assert said == pytest.approx(np.linalg.cond(np.vander(CRICKETS.x, 2)), rel=0.02)


def test_m_is_nudged_about_the_far_pivot(seen):
    nudge = next(numbers_in(text)[0] for text in seen["nudge"].texts if text.endswith("to m"))
    assert_allclose(seen["nudge"].line - seen["raw"].line, [nudge, 0], atol=1e-9)
    assert numbers_in(seen["nudge"].words) == [round(np.sqrt(np.mean(CRICKETS.x**2)))]


def test_the_cost_of_a_textbook_loop_is_read_out_until_it_is_no_number(seen):
    moment, weights, design = seen["explode"], np.array([0.0, 20]), np.vander(CRICKETS.x, 2)
    for _ in range(len(moment.of(Trail)[0][0].points) - 2):
        weights -= (
            read_number(moment.tags["learning rate"]) * 2 * design.T @ (design @ weights - CRICKETS.y) / 15
        )
    assert read_number(moment.tags["cost"]) == pytest.approx(
        np.mean((design @ weights - CRICKETS.y) ** 2), rel=5e-3
    )
    assert (moments(Scaling, CRICKETS, 0.42)["nan"].tags["cost"], seen["nan"].tags["cost"]) == ("∞", "NaN")


@pytest.mark.parametrize(
    ("table", "keys"),
    [
        (AWKWARD["falling"], {"raw_near", "stall", "faster"}),
        (AWKWARD["far-offsets"], {"raw", "divide_little", "centre"}),
        (
            Dataset(np.linspace(-1.6, 1.6, 9), np.linspace(-1.6, 1.6, 9) ** 2),
            {"raw_plain", "nudge_even", "round", "arrives", "no_faster"},
        ),
    ],
)
def test_the_words_follow_the_data(table, keys):
    assert keys <= moments(Scaling, table, fps=1).keys()


def test_a_ruler_that_leaves_zero_alone_is_not_credited_with_moving_it():
    seen = moments(Scaling, AWKWARD["falling"], fps=1, extras=())
    assert not any("zero" in " ".join([moment.words, *moment.texts]) for moment in seen.values())


def test_adam_never_overflows_and_minds_the_zero_more_than_the_unit():
    seen = moments(Scaling, CRICKETS, fps=1, training=Training(optimizer="adam"))
    rows, rate = (CRICKETS.x, CRICKETS.y), read_number(seen["bounded"].tags["learning rate"])
    costs = costs_of(steps_of("adam", *rows, [20, 0], rate, 300), *rows)
    assert read_number(seen["bounded"].tags["cost"]) == pytest.approx(costs[-1], rel=5e-3)
    for key, origin, unit in (("pace", 0, 1), ("divide", 0, 10), ("centre", 70, 1), ("faster", 70, 10)):
        rows = (CRICKETS.x - origin) / unit, CRICKETS.y
        rate = float(f"{0.1 * np.abs(np.polyfit(*rows, 1) - [0, 20]).max():.0e}")
        assert steps(seen[key]) == settles_at(steps_of("adam", *rows, [20, 0], rate, 2000), *rows)
    assert "compare_zero" in seen


def test_a_run_that_was_given_up_is_not_counted_as_close():
    seen = moments(Scaling, CRICKETS, fps=1, training=Training(optimizer="rmsprop"))
    assert seen["compare_zero"].tags["with no ruler"] == "over 10,000 steps"
    assert {"adapts_never", "pace_never"} <= seen.keys()


def test_a_mark_at_zero_reads_zero_and_not_its_rounding_error():
    marks = moments(Scaling, AWKWARD["many-rows"], fps=1)["pace"].of(Counting)[0]
    assert "0" in [getattr(mark, "text", "") for mark in marks]


def test_upright_each_valley_is_to_scale_across_the_whole_frame():
    moment = moments(Scaling, CRICKETS, size=(180, 320), fps=1)["compare"]
    rims = [np.ptp(marks[0].points, axis=0) for marks in moment.of(Sketch)]
    counted = [(CRICKETS.x - origin) / unit for origin, unit in ((0, 1), (0, 10), (70, 1), (70, 10))]
    assert_allclose(
        [across / up for across, up in rims], [np.linalg.cond(np.vander(x, 2)) for x in counted], rtol=0.01
    )
    assert min(across for across, _ in rims) > 0.85 * moment.scene.layout.frame.width
