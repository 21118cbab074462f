import re

import numpy as np
import pytest
from numpy.testing import assert_allclose
from tables import AWKWARD, CRICKETS, PLAIN
from textbook import steps_of
from watching import brief_for, gradient_of, knobs_of, moments, numbers_in, read_number, ruled

from fitreel.core.training import Training
from fitreel.data.catalog import bundled
from fitreel.scenes.gradient import Gradient
from fitreel.scenes.props.gradient.tugs import Tugs
from fitreel.scenes.world.equation import Equation
from fitreel.scenes.world.tags import Tag
from fitreel.stage.engine.play import plan
from fitreel.stage.frame.theme import DARK
from fitreel.stage.markers import Arrow
from fitreel.stage.marks import Stroke
from fitreel.stage.type.notation import NOTATIONS


@pytest.fixture(scope="module", params=PLAIN, ids=["crickets", "falling"])
def shown(request):
    return request.param, moments(Gradient, request.param)


def test_the_pulls_are_those_of_the_drawn_tugs(shown):
    table, seen = shown
    moment = seen["tilt_up"]
    pulls = [read_number(moment.tags[name]) for name in ("average pull", "turning pull")]
    assert pulls == pytest.approx(gradient_of(table, knobs_of(table, moment.line)) / -2, rel=5e-3)
    shafts = np.array([mark.points for mark in moment.of(Tugs)[0] if isinstance(mark, Stroke)])
    x, y = moment.on_scatter(shafts[:, 0])
    in_view = np.polyval(moment.line, x) > table.y.min()
    assert_allclose(y[in_view], np.polyval(moment.line, x[in_view]))


def test_the_gradient_is_drawn_uphill_and_the_step_against_it(shown):
    table, seen = shown
    moment, knobs = seen["flip"], knobs_of(table, seen["flip"].line)
    gradient, orbit = gradient_of(table, knobs), moment.scene.world.orbit
    assert [*seen["sum"].after("∂J/∂c"), *seen["sum"].after("∂J/∂m")] == pytest.approx(gradient, rel=5e-3)
    ways = {marks[0].color: np.diff(marks[0].points, axis=0)[0] for marks in moment.of(Arrow)}
    up, down = (ways[color] / np.hypot(*ways[color]) for color in (DARK.text, DARK.model))
    (true,) = np.diff(orbit.from_above(np.array([knobs, knobs + gradient])), axis=0)
    assert_allclose([up, -down], [true / np.hypot(*true)] * 2, atol=1e-6)
    assert {"gradient: uphill", "step: downhill"} <= {*moment.texts}


@pytest.mark.parametrize("table", [*PLAIN, AWKWARD["tiny"], AWKWARD["years"], bundled("diabetes")])
def test_the_update_worked_by_hand_gives_the_next_numbers_on_screen(table):
    seen = moments(Gradient, table)
    before = [*seen["update"].after("c"), *seen["update_slope"].after("m")]
    for knob, key in enumerate(("update", "update_slope")):
        written = [
            mark.text for mark in seen[key].of(Equation)[0] if re.search(r"\d", getattr(mark, "text", ""))
        ]
        old, rate, derivative, new = (numbers_in(text)[0] for text in written)
        assert (old, new) == (before[knob], seen["fell"].knobs[knob])
        assert derivative == pytest.approx(gradient_of(table, before)[knob], rel=5e-3)
        assert new == pytest.approx(old - rate * derivative, abs=0.051 * table.y.std())
        assert seen[key].scene.world.knob_text(knob, np.full(2, old - rate * derivative)) == written[-1]


@pytest.mark.parametrize(
    ("options", "keys"),
    [
        ({"learning_rate": 0.9}, {"rose"}),
        ({"learning_rate": 1e-9}, {"stayed"}),
        ({"start_slope": 0, "start_intercept": 20}, {"lift_down", "tilt_down", "fell"}),
        (
            dict(zip(("start_slope", "start_intercept"), np.polyfit(CRICKETS.x, CRICKETS.y, 1), strict=True)),
            {"lift_none", "tilt_none", "no_arrows", "no_sum", "no_flip"},
        ),
    ],
)
def test_the_words_follow_the_outcome(options, keys):
    assert keys <= moments(Gradient, CRICKETS, fps=1, training=Training(**options)).keys()


@pytest.mark.parametrize(
    ("optimizer", "kept"), [("momentum", None), ("nesterov", 0.5), ("rmsprop", None), ("adam", None)]
)
def test_another_optimisers_first_step_is_worked_drawn_and_taken(optimizer, kept):
    seen = moments(Gradient, CRICKETS, fps=1, training=Training(optimizer=optimizer, momentum=kept))
    start = knobs_of(CRICKETS, seen["sum"].line)
    for knob, key in enumerate((f"update_{optimizer}", "update_slope")):
        texts = [getattr(mark, "text", "") for mark in seen[key].of(Equation)[0]]
        old, rate, derivative, *gain, new = (
            numbers_in(text)[0] for text in texts if re.match(r"[(−\d]", text)
        )
        end = steps_of(optimizer, ruled(CRICKETS), CRICKETS.y, start, rate, 1, kept or 0.9)[1]
        by_hand = old - rate * derivative * np.prod(gain) ** (-1 if "  ÷  " in texts else 1)
        assert [by_hand, new, seen["fell"].knobs[knob]] == pytest.approx([end[knob]] * 3, rel=5e-3)
    flip = seen.get("flip") or seen["flip_adaptive"]
    (drawn,) = (
        np.diff(marks[0].points, axis=0)[0] for marks in flip.of(Arrow) if marks[0].color == DARK.model
    )
    (true,) = np.diff(flip.scene.world.orbit.from_above(np.array([start, end])), axis=0)
    assert_allclose(drawn / np.hypot(*drawn), true / np.hypot(*true), atol=1e-6)


@pytest.mark.parametrize("table", ["billions", "tiny"])
def test_long_numbers_cut_no_name_in_an_upright_frame(table):
    seen = moments(Gradient, AWKWARD[table], size=(180, 320), fps=1)
    assert not any("…" in text for key in ("update", "update_slope") for text in seen[key].texts)


def test_a_start_at_the_bottom_has_the_same_beats():
    slope, intercept = np.polyfit(CRICKETS.x, CRICKETS.y, 1)
    usual, level = (
        [beat.name for beat in plan(Gradient, brief_for(Gradient, CRICKETS, training=training)).beats]
        for training in (Training(), Training(start_slope=slope, start_intercept=intercept))
    )
    assert level == usual


@pytest.mark.parametrize("size", [(180, 320), (180, 180), (240, 180)])
def test_no_name_hides_an_arrow_in_a_narrow_frame(size):
    moment = moments(Gradient, CRICKETS, size=size, fps=1, notation=NOTATIONS["beta"])["sum"]
    shafts = moment.scene.view.seen([np.linspace(*marks[0].points, 50) for marks in moment.of(Arrow)])
    assert (len(shafts), len(moment.of(Tag))) == (3, 3)
    assert not any(mark.bounds.holds(shafts).any() for marks in moment.of(Tag) for mark in marks)
