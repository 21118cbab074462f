import re
from dataclasses import replace
from functools import cache

import numpy as np
import pytest
from claims import Said
from claims.logistic import CLAIMS, curve, drawn_loss
from scipy.special import expit, logit
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss
from tables import CRICKETS
from watching import brief_for, moments, numbers_in

import fitreel
from fitreel.core.dataset import Column, Dataset
from fitreel.core.errors import SceneError
from fitreel.core.training import Training
from fitreel.data.catalog import bundled
from fitreel.scenes.logistic import Logistic
from fitreel.scenes.props.logistic.answers import AnswerPlot, Key, Rows
from fitreel.scenes.props.logistic.boundary import Boundary
from fitreel.scenes.props.logistic.rings import closed_rings
from fitreel.scenes.world.scatter import Ruler, Scatter
from fitreel.scenes.world.tags import Tag
from fitreel.scenes.world.valley import Valley
from fitreel.stage.engine.brief import Brief
from fitreel.stage.engine.play import inspect, plan
from fitreel.stage.formula import Formula
from fitreel.stage.frame.layout import PX
from fitreel.stage.labels import Label
from fitreel.stage.markers import Ball
from fitreel.stage.marks import Discs, Fill, Stroke
from fitreel.stage.part import Sketch
from fitreel.stage.series import Curve


def penguins(*inputs, positive="Gentoo"):
    return bundled("penguins", [*inputs], "species", positive)


FLIPPERS = penguins("flipper_length_mm")
TWO = penguins("body_mass_g", "flipper_length_mm")
THREE = penguins("bill_depth_mm", "bill_length_mm", "body_mass_g", positive="Chinstrap")
PARTED = penguins("flipper_length_mm", "bill_depth_mm")
_random = np.random.default_rng(3)
_ages = _random.normal(45, 12, 3000)
RARE = Dataset(_ages, 1.0 * (_random.random(3000) < expit((_ages - 45) / 20 - 4)))
UNRELATED = Dataset(np.repeat(np.arange(10.0), 4), np.tile([0.0, 1, 1, 1], 10))
CUT = Dataset(np.arange(20.0), 1.0 * (np.arange(20) < 8))


@cache
def played(table, **options):
    beats = moments(Logistic, table, fps=1, training=Training(**options))
    if not {"l1", "l2"} & options.keys():  # the claims are about the log loss alone
        assert [key for key in beats.keys() & CLAIMS if not CLAIMS[key](Said(beats, key, table))] == []
    return beats


def standardised(table, rows=None):
    inputs = np.column_stack([x for x, _ in table.inputs])
    return (
        (inputs if rows is None else np.reshape(rows, (-1, inputs.shape[1]))) - inputs.mean(0)
    ) / inputs.std(0)


def fitted(table, strength=np.inf):
    """scikit-learn's chances of a yes, at these rows or the table's."""
    model = LogisticRegression(C=strength, tol=1e-10, max_iter=9999).fit(standardised(table), table.y)
    return lambda rows=None: model.predict_proba(standardised(table, rows))[:, 1]


def read(moment, points):
    return moment.values(next(part for part in moment.marks if isinstance(part, Scatter)), points)


def dots(moment, answer):
    return read(moment, moment.of(Rows)[0][answer].points)


def by_the_formula(moment, *inputs):
    source = next(part.source for part in moment.marks if isinstance(part, Formula))
    *slopes, intercept = (
        numbers_in(size)[0] * (-1 if sign else 1) for sign, size in re.findall(r'(- )?\{\{ "(.+?)"', source)
    )
    return expit(np.dot(slopes, inputs) + intercept)


def test_the_rows_begin_in_stacks_and_then_swarm_evenly_about_their_answers():
    stacked = moments(Logistic, FLIPPERS, share=0.2, fps=1)["answers_named"]
    put = played(FLIPPERS)["answers_named"]
    places = np.vstack([mark.points for mark in stacked.of(Rows)[0]])
    assert len(np.unique(places.round(3), axis=0)) == len(FLIPPERS)
    assert not any(
        mark.opacity
        for marks in stacked.of(AnswerPlot)
        for mark in marks
        if getattr(mark, "text", "") == "0.5"
    )
    for answer in (0, 1):
        own, marks = FLIPPERS.x[FLIPPERS.y == answer], [each.of(Rows)[0][answer] for each in (stacked, put)]
        x, heights = dots(put, answer)
        assert x == pytest.approx(own, abs=1e-3)
        for value in np.unique(own):
            aside = np.sort(heights[own == value] - answer)
            assert (
                aside == pytest.approx(-aside[::-1], abs=2e-3) and aside[-1] < 0.171 and np.diff(aside).all()
            )
        assert np.abs(marks[0].points - marks[1].points)[:, 0].max() <= 1.08 * marks[0].radius * PX
    assert [bool(mark.hollow) for mark in put.of(Rows)[0]] == [True, False]
    assert [marks[-1].text for marks in put.of(Key)] == ["not Gentoo", "Gentoo"]


def test_the_side_that_guesses_yes_is_shaded_from_the_boundary_on():
    moment = played(FLIPPERS)["boundary_either"]
    (shade,) = (mark for marks in moment.of(Sketch) for mark in marks if isinstance(mark, Fill))
    x, _ = moment.values(moment.scene.world.scatter, shade.points)
    assert x.min() == pytest.approx(numbers_in(moment.tags["even odds at"])[0], abs=0.06)
    assert x.max() > FLIPPERS.x.max()
    names = (marks[-1] for marks in moment.of(Tag) if marks[-1].text.startswith("guess"))
    inside = {name.text: shade.bounds.holds(name.bounds.corners).any() for name in names}
    assert inside == {"guess Gentoo": True, "guess not Gentoo": False}


def test_a_film_leaves_out_the_side_roads():
    beats = plan(Logistic, Brief(TWO, size=(320, 180), fps=5)).beats
    assert {beat.name for beat in beats}.isdisjoint(Logistic.extras)


def test_the_line_is_least_squares():
    x, heights = curve(played(FLIPPERS)["nonsense"])
    assert heights == pytest.approx(np.polyval(np.polyfit(FLIPPERS.x, FLIPPERS.y, 1), x), abs=1e-3)


def test_the_question_names_the_input_and_the_answer():
    assert played(FLIPPERS)["answers_named"].words.startswith(
        "Some of these penguins are Gentoo. Can we tell which by Flipper length?"
    )


def test_the_z_that_is_written_gives_the_balls_height():
    moment = played(FLIPPERS)["power"]
    z, chance = next(numbers_in(text) for text in moment.texts if text.startswith("z ="))
    assert chance == round(100 * expit(z))
    assert read(moment, moment.of(Ball)[0][-1].points)[1] == pytest.approx(expit(z), abs=0.013)


@pytest.mark.parametrize(
    ("key", "price"),
    [
        ("wrong", lambda yes: -np.log(yes)),
        ("no", lambda yes: -np.log(1 - yes)),
    ],
)
def test_one_dots_cost_follows_from_the_chance_shown(key, price):
    moment = played(FLIPPERS)[key]
    yes, *no = (numbers_in(text)[0] / 100 for text in moment.texts if text.endswith("%"))
    assert no == pytest.approx([1 - yes] * (key == "no"))
    assert moment.after("cost") == [pytest.approx(price(yes), rel=5e-3)]


def test_the_dashed_curve_is_the_squared_miss():
    moment = played(FLIPPERS)["square"]
    chart = next(part for part in moment.marks if isinstance(part, Valley))
    dashed = next(marks[0] for part, marks in moment.marks.items() if type(part) is Curve and part.dashed)
    chances, costs = moment.values(chart, dashed.points)
    assert costs == pytest.approx((1 - chances) ** 2, abs=1e-3)


def test_the_knobs_and_the_first_formula_are_on_the_ruler_and_the_last_is_not():
    beats = played(FLIPPERS)
    (zero, unit), x = numbers_in(beats["ruler"].words), curve(beats["fitted_best"])[0]
    for knobs, key in (("knobs", "knobs"), ("descend", "fitted_best")):
        c, m = beats[knobs].knobs
        assert expit(m * (x - zero) / unit + c) == pytest.approx(curve(beats[key])[1], abs=0.04)
    assert by_the_formula(beats["fitted_best"], (x - zero) / unit) == pytest.approx(
        by_the_formula(beats["units"], x), abs=0.02
    )
    assert beats["fitted_best"].of(Ruler) and not any(beats["units"].of(Ruler))


def test_the_ball_begins_as_the_scored_s_and_restarts_from_even_odds():
    beats = played(FLIPPERS)
    assert beats["bowl_long"].after("log loss") == beats["score"].after("log loss")
    assert beats["restart"].after("log loss") == [pytest.approx(np.log(2), abs=1e-3)]


def test_each_ring_is_level_and_goes_round_the_lowest_point():
    world = played(FLIPPERS)["map"].scene.world
    for ring in closed_rings(world.orbit.landscape):
        losses = [log_loss(FLIPPERS.y, world.knobs.heights(each, FLIPPERS.x)) for each in ring[::15]]
        assert np.ptp(losses) < 0.05 * (min(losses) - log_loss(FLIPPERS.y, fitted(FLIPPERS)()))
        assert (np.abs(world.orbit.landscape.ground(ring)) < world.orbit.landscape.margin).all()


def test_the_shades_end_at_the_chances_that_they_are_named_for():
    moment = played(TWO)["formula"]
    shade = next(part.shade for part in moment.marks if isinstance(part, Boundary))
    edges = [mark.points for mark in moment.marks[shade] if isinstance(mark, Stroke)]
    for edge, chance in zip(edges, (0.1, 0.9), strict=True):
        assert fitted(TWO)(np.transpose(read(moment, edge))) == pytest.approx([chance] * 2, abs=1e-3)
    names = {mark.text: fitted(TWO)(read(moment, mark.bounds.center))[0] for (mark,) in moment.of(Label)}
    assert names["10%"] < 0.1 < 0.9 < names["90%"]


def test_the_score_is_the_log_loss_of_the_drawn_s():
    moment = played(FLIPPERS)["score"]
    loss = log_loss(FLIPPERS.y, np.interp(FLIPPERS.x, *curve(moment)))
    assert moment.after("log loss") == [pytest.approx(loss, rel=5e-3)]
    chart = next(part for part in moment.marks if isinstance(part, Valley))
    _, costs = moment.values(chart, np.vstack([mark.points for mark in moment.of(Rows)[-1]]))
    assert (len(costs), costs.mean()) == (len(FLIPPERS), pytest.approx(loss, rel=5e-3))


@pytest.mark.parametrize("table", [FLIPPERS, penguins("bill_depth_mm")], ids=["rising", "falling"])
def test_the_s_its_formula_its_boundary_and_its_answer_are_scikit_learns(table):
    beats, chances = played(table), fitted(table)
    poster = beats["boundary_either"]
    x, heights = curve(poster)
    assert heights == pytest.approx(chances(x), abs=1e-3)
    assert beats["descend"].after("log loss") == [pytest.approx(log_loss(table.y, chances()), rel=5e-3)]
    assert chances(numbers_in(poster.tags["even odds at"])) == pytest.approx([0.5], abs=0.01)
    assert by_the_formula(poster, x) == pytest.approx(heights, abs=0.011)
    where, _, answer = numbers_in(beats["ask"].words)
    assert answer == pytest.approx(100 * chances(where)[0], abs=0.5)


def test_a_ridge_gives_scikit_learns_s():
    x, heights = curve(played(FLIPPERS, l2=0.01)["fitted_best"])
    assert heights == pytest.approx(fitted(FLIPPERS, 1 / (2 * len(FLIPPERS) * 0.01))(x), abs=1e-3)


def test_the_boundary_swings_from_the_first_inputs_to_that_of_both():
    beats, chances = played(TWO), fitted(TWO)
    before, after = (
        read(beats[key], beats[key].of(Boundary)[0][-1].points) for key in ("misses", "swing_second")
    )
    assert fitted(TWO.first_input)(before[0]) == pytest.approx([0.5, 0.5], abs=1e-3)
    assert chances(np.transpose(after)) == pytest.approx([0.5, 0.5], abs=1e-3)
    assert np.allclose(dots(beats["swing_second"], 1), [x[TWO.y == 1] for x, _ in TWO.inputs], rtol=1e-4)
    assert by_the_formula(beats["formula"], *(x for x, _ in TWO.inputs)) == pytest.approx(
        chances(), abs=0.011
    )


def test_the_rows_that_are_ringed_and_counted_are_those_that_scikit_learn_gets_wrong():
    beats, rows = played(TWO), np.array([x for x, _ in TWO.inputs])
    for key, table in (("misses", TWO.first_input), ("swing_second", TWO)):
        moment, is_wrong = beats[key], fitted(table)().round() != TWO.y
        marks = (mark for each in moment.marks.values() for mark in each)
        (rings,) = (
            mark for mark in marks if isinstance(mark, Discs) and mark.color == moment.scene.theme.error
        )
        assert np.allclose(read(moment, rings.points), rows[:, is_wrong], rtol=1e-4)
        assert numbers_in(moment.words)[0] == is_wrong.sum()
    before, second = numbers_in(beats["misses"].words)[0], (fitted(FLIPPERS)().round() != TWO.y).sum()
    assert f"x₁ alone: {before:g}    x₂ alone: {second}" in beats["swing_second"].tags


@pytest.mark.sweep
def test_two_inputs_that_need_each_other_share_the_credit():
    assert "swing_best" in played(penguins("bill_length_mm", "flipper_length_mm", positive="Chinstrap"))


@pytest.mark.sweep
def test_a_second_input_that_mends_nothing_is_not_praised():
    twice = Dataset(np.tile(FLIPPERS.x, 2), np.tile(FLIPPERS.y, 2))
    idle = np.repeat([0.0, 1.0], len(FLIPPERS)), Column("Copy")
    assert "swing_idle" in played(replace(twice, further_inputs=(idle,)))


def test_more_inputs_all_go_into_the_sum():
    moment, chances = played(THREE)["weigh_best"], fitted(THREE)()
    sums = logit(chances[THREE.y == 0])
    assert dots(moment, 0)[0] == pytest.approx(sums, abs=0.01 * np.ptp(sums))
    assert moment.after("log loss") == [pytest.approx(log_loss(THREE.y, chances), rel=5e-3)]


def test_a_run_that_the_options_describe_is_that_of_fit():
    options = {"optimizer": "adam", "steps": 6, "batch_size": 50, "schedule": "cosine", "start_slope": 1e-4}
    table = {
        "data": "penguins",
        "x": ["body_mass_g", "flipper_length_mm"],
        "y": "species",
        "positive": "Gentoo",
    }
    run = fitreel.fit(**table, loss="log", **options).run
    moment = played(TWO, **options)["swing_short"]
    assert drawn_loss(Said({"": moment}, "", TWO), TWO) == pytest.approx(run.cost)
    assert "not the best fit; stopped at step 6" in moment.tags


@pytest.mark.sweep
def test_separable_answers_get_an_ever_steeper_s_and_no_best_fit():
    beats = played(CUT)
    early = moments(Logistic, CUT, share=0.2, fps=2)["fitted_endless"]
    steepness = [np.abs(np.diff(curve(each)[1])).max() for each in (early, beats["fitted_endless"])]
    assert steepness[1] > 1.5 * steepness[0]
    moment = played(PARTED)["swing_endless"]
    x, y = read(moment, moment.of(Boundary)[0][-1].points)
    is_under = PARTED.further_inputs[0][0] < np.polyval(np.polyfit(x, y, 1), PARTED.x)
    assert (is_under == PARTED.y).all()
    for poster in (beats["boundary_either"], moment):
        assert any(note.startswith("no minimum") for note in poster.tags)


def test_rare_and_unrelated_answers_get_no_boundary():
    assert {"fitted_best", "boundary_no"} <= played(RARE).keys()
    assert {"bounded", "fitted_flat", "boundary_yes"} <= played(UNRELATED).keys()
    x, heights = curve(played(RARE)["boundary_no"])
    assert heights == pytest.approx(fitted(RARE)(x), abs=1e-3)


def test_other_answers_and_other_losses_are_refused():
    with pytest.raises(SceneError, match="--positive"):
        plan(Logistic, Brief(CRICKETS))
    with pytest.raises(SceneError, match="leave out --loss mae"):
        plan(Logistic, Brief(FLIPPERS, Training(loss="mae")))


_LONG = "a very long answer, such as the name of a rare disease 病"
SEVERAL = [
    TWO,
    THREE,
    PARTED,
    replace(TWO, y_column=Column("Diagnosis", answers=("", _LONG))),
    replace(RARE, further_inputs=((_random.normal(size=3000), Column("Noise")),)),
    replace(UNRELATED, further_inputs=tuple((x, Column("w")) for x in _random.normal(size=(30, 40)))),
]


@pytest.mark.parametrize(
    "size", [(320, 180), *(pytest.param(size, marks=pytest.mark.sweep) for size in [(180, 320), (180, 180)])]
)
@pytest.mark.parametrize(
    "table", [pytest.param(table, marks=[pytest.mark.sweep] * (at > 0)) for at, table in enumerate(SEVERAL)]
)
def test_no_layout_faults_with_several_inputs(table, size):
    assert inspect(Logistic, brief_for(Logistic, table, fps=1, size=size)) == []


@pytest.mark.sweep
@pytest.mark.parametrize("table", [TWO, THREE])
@pytest.mark.parametrize(
    "options", [{"steps": 0}, {"learning_rate": 1e4}, {"l1": 9.0}, {"scale": "none"}, {"batch_size": 1}]
)
def test_no_layout_faults_whatever_becomes_of_the_run(table, options):
    assert inspect(Logistic, brief_for(Logistic, table, fps=1, training=Training(**options))) == []
