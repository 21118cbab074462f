import numpy as np
import pytest
from numpy.testing import assert_allclose
from tables import AWKWARD, CRICKETS, PLAIN
from watching import (
    brief_for,
    cost_of,
    gradient_of,
    knobs_of,
    moments,
    numbers_in,
    read_number,
    ruled,
    steps_until_close,
)

from fitreel.core.training import Training
from fitreel.data.catalog import bundled
from fitreel.scenes.descent import Descent
from fitreel.stage.engine.play import plan, watch
from fitreel.stage.markers import Trail
from fitreel.stage.series import Curve, Residuals


@pytest.fixture(scope="module", params=PLAIN, ids=["crickets", "falling"])
def shown(request):
    return request.param, moments(Descent, request.param)


@pytest.mark.parametrize("table", [*PLAIN, AWKWARD["years"], bundled("diabetes")])
def test_a_step_worked_by_hand_from_the_screen_gives_the_next_numbers_on_screen(table):
    seen = moments(Descent, table)
    before, rate = seen["arrow_plain"].knobs, read_number(seen["step"].tags["learning rate"])
    written = [
        text.partition(" = ")[2]
        for knob in "cm"
        for text in seen["step"].texts
        if text.startswith(f"{knob} = ")
    ]
    for by_hand, text in zip(before - rate * gradient_of(table, before), written, strict=True):
        last_place = (
            10.0 ** -len(text.partition(".")[2])
            if "." in text
            else max(10.0 ** (len(text.lstrip("−")) - 3), 10)
        )
        assert read_number(text) == pytest.approx(by_hand, abs=0.501 * last_place)


@pytest.mark.parametrize("key", ["guess", "more_falling", "converged"])
def test_the_line_its_misses_and_the_numbers_agree(shown, key):
    table, moment = shown[0], shown[1][key]
    assert_allclose(moment.knobs, knobs_of(table, moment.line), rtol=0.01, atol=1e-6)
    assert moment.after("cost") == pytest.approx([cost_of(table, knobs_of(table, moment.line))], rel=5e-3)
    assert_allclose(
        moment.on_scatter(moment.of(Residuals)[0][0].points)[1],
        np.column_stack([table.y, np.polyval(moment.line, table.x)]),
    )


def test_the_camera_rides_with_the_ball():
    views = []
    brief = brief_for(Descent, CRICKETS)
    faster = [beat.name for beat in plan(Descent, brief).beats].index("faster")
    watch(
        Descent,
        brief,
        {faster: range(0, 18, 3)},
        lambda scene, *_: views.append([*scene.view.matrix[0], scene.world.in_the_bowl()[0]]),
    )
    zooms, _, shifts, balls = np.transpose(views)
    assert zooms.min() > 1.3
    assert np.corrcoef(shifts, balls)[0, 1] < -0.99


def test_the_count_is_of_steps_until_within_one_percent(shown):
    table, seen = shown
    rate = read_number(seen["step"].tags["learning rate"])
    assert numbers_in(seen["map"].words) == [
        steps_until_close(ruled(table), table.y, seen["guess"].knobs, rate)
    ]


def test_it_lands_on_the_least_squares_line(shown):
    table, moment = shown[0], shown[1]["exact_reached"]
    exact = np.polyfit(*moment.on_scatter(moment.of(Curve)[0][0].points), 1)
    assert_allclose([moment.line, exact], [np.polyfit(table.x, table.y, 1)] * 2, rtol=1e-5)


def test_a_first_step_that_tilts_the_wrong_way_is_noticed_and_no_other(shown):
    table, seen = shown
    assert ("surprise_high" in seen) == (seen["step"].knobs[1] * np.polyfit(table.x, table.y, 1)[0] < 0)


def test_too_large_a_rate_is_shown_unless_its_own_scene_is_coming(shown):
    table, seen = shown
    moment, x = seen["too_far"], ruled(table)
    _, costs = moment.values(moment.scene.world.valley, moment.of(Trail)[0][-1].points)
    assert len(costs) > 3
    assert (np.diff(costs) > 0).all()
    assert read_number(moment.tags["learning rate"]) > 1 / np.mean(x**2)
    assert "too_far" not in moments(Descent, table, later=("learning-rate",))


@pytest.mark.parametrize(
    ("training", "keys"),
    [
        (Training(learning_rate=0.9), {"more_rising", "diverged", "exact_missed"}),
        (Training(steps=8), {"more_falling", "stopped", "exact_missed"}),
        (Training(learning_rate=1e-9, steps=9), {"more_level"}),
        (Training(optimizer="adam"), {"arrow_other", "step_other", "converged"}),
    ],
)
def test_the_words_follow_the_outcome(training, keys):
    assert keys <= set(moments(Descent, CRICKETS, training=training))


def test_a_logged_run_is_credited_with_no_optimiser_or_rate_and_keeps_its_own_steps():
    log = ((0.0, 0.0, 0), (1.0, 0.1, 40), (2.0, 0.17, 80), (1.0, 0.19, 120))
    found = moments(Descent, CRICKETS, training=Training(run=log))
    assert not any("rate" in moment.words or "opposite" in moment.words for moment in found.values())
    assert_allclose(found["stopped"].line, [0.19, 1])
    assert found["stopped"].after("step") == numbers_in(found["stopped"].words) == [120]
