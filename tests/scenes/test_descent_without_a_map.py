from dataclasses import replace
from functools import cache

import numpy as np
import pytest
from claims import Said
from claims.descent import CLAIMS
from numpy.polynomial import Polynomial
from numpy.testing import assert_allclose
from scipy.optimize import linprog
from sklearn.linear_model import Lasso, LogisticRegression, Ridge
from sklearn.preprocessing import StandardScaler
from tables import AWKWARD, CRICKETS, serving
from watching import brief_for, moments, numbers_in
from weights_read import DIABETES, hollow_in, inputs_of, lengths_of, predictions_of, with_inputs

import fitreel
from fitreel.core.errors import SceneError
from fitreel.core.training import Training
from fitreel.scenes.descent import Descent
from fitreel.scenes.props.shared.weight_bars import BarGoals, WeightBars
from fitreel.scenes.props.without_a_map.curves import Footprints
from fitreel.scenes.props.without_a_map.sliders import Sliders
from fitreel.scenes.world.equation import Equation
from fitreel.scenes.world.scatter import ModelLine
from fitreel.stage.engine.brief import Brief
from fitreel.stage.engine.play import inspect, plan, watch
from fitreel.stage.marks import Discs, Fill, Stroke
from fitreel.stage.series import Curve

THREE = with_inputs(3)


@cache
def seen(table, **options):
    return moments(Descent, table, fps=1, training=Training(**options))


def curve(moment, kind=ModelLine):
    return moment.values(moment.scene.world.scatter, moment.of(kind)[0][-1].points)


def standardised(columns):
    return StandardScaler().fit_transform(columns)


@pytest.mark.parametrize("degree", [2, 5])
def test_the_curve_ends_on_the_best_polynomial_when_fit_does(degree):
    found, best = seen(CRICKETS, degree=degree), Polynomial.fit(CRICKETS.x, CRICKETS.y, degree)
    for x, y in (curve(found["blind_converged"]), curve(found["blind_exact_reached"], Curve)):
        assert_allclose(y, best(x), rtol=1e-5)
    cost = np.mean((best(CRICKETS.x) - CRICKETS.y) ** 2)
    assert found["blind_converged"].after("cost") == pytest.approx([cost], rel=5e-3)
    assert found["blind_converged"].after("step") == [fitreel.fit(degree=degree).run.steps]


def test_the_written_curve_has_the_written_cost():
    moment = seen(CRICKETS, degree=2)["blind_converged"]
    written = "".join(mark.text for mark in moment.of(Equation)[0][1:])
    powers = numbers_in(written.replace("− ", "−"))
    assert_allclose(powers, np.polyfit(CRICKETS.x, CRICKETS.y, 2), rtol=5e-3)
    cost = np.mean((np.polyval(powers, CRICKETS.x) - CRICKETS.y) ** 2)
    assert moment.after("cost") == [float(f"{cost:.2e}")]


def test_the_curves_left_behind_are_steps_of_a_textbook_loop():
    def design(x):
        return np.vander((x - CRICKETS.x.mean()) / CRICKETS.x.std(), 3, increasing=True)

    moment = seen(CRICKETS, degree=2, scale="standard", learning_rate=0.1, steps=9)["stopped"]
    rows, steps = design(CRICKETS.x), [np.array([CRICKETS.y.max(), 0, 0])]
    for _ in range(9):
        steps.append(steps[-1] - 0.1 * 2 * rows.T @ (rows @ steps[-1] - CRICKETS.y) / len(rows))
    taken = []
    for mark in [*moment.of(Footprints)[0], moment.of(ModelLine)[0][-1]]:
        x, y = moment.values(moment.scene.world.scatter, mark.points)
        taken += [step for step, weights in enumerate(steps) if np.allclose(design(x) @ weights, y)]
    assert (taken[:2], taken[-1], len(taken)) == ([0, 1], 9, len(moment.of(Footprints)[0]) + 1)


def handles(moment):
    return next(mark.points[:, 0] for mark in moment.of(Sliders)[0] if isinstance(mark, Discs))


def test_each_knob_steps_by_its_gradient_arrow_reversed_times_the_rate_shown():
    found = seen(CRICKETS, degree=2)
    moment, start = found["blind_step"], handles(found["blind_guess"])
    (uphill,) = (
        marks
        for marks in moment.marks.values()
        if getattr(marks[-1] if marks else 0, "text", "") == "gradient"
    )
    tips = np.array([mark.points[0, 0] for mark in uphill if isinstance(mark, Fill)])
    (rate,) = (numbers_in(text)[0] for text in moment.texts if "learning rate" in text)
    assert_allclose(handles(moment) - start, -rate * (tips - start))


def test_the_shapes_beside_the_knobs_are_bare_powers_and_then_uncorrelated_on_the_rows():
    def shapes(key):
        moment = seen(CRICKETS, degree=2)[key]
        (sliders,) = (part for part in moment.marks if isinstance(part, Sliders))
        icons = next(mark.points for mark in moment.marks[sliders] if isinstance(mark, Stroke))
        across = moment.scene.world.scatter.home[0]
        x = np.linspace(across.low, across.high, icons.shape[1])
        drawn = np.array(
            [Polynomial.fit(x, each, 2)(CRICKETS.x) for each in icons[..., 1] - sliders.levels[:, None]]
        )
        return drawn / np.linalg.norm(drawn, axis=1, keepdims=True)

    powers, remixed = np.vander(CRICKETS.x, 3, increasing=True), shapes("curve_remixed")
    assert_allclose(shapes("curve_knobs").T, powers / np.linalg.norm(powers, axis=0))
    assert_allclose(remixed @ remixed.T, np.eye(3), atol=1e-9)


def test_only_remixed_knobs_are_said_to_keep_one_pace():
    found = seen(CRICKETS, degree=2)
    start, third, end = (handles(found[key]) for key in ("blind_guess", "more_falling", "curve_even"))
    assert_allclose((third - end) / (start - end), 1 / 8, rtol=1e-3)
    standard = seen(CRICKETS, degree=2, scale="standard", learning_rate=0.1, steps=9)
    assert "curve_rescaled" in standard and "curve_even" not in standard
    raw = seen(CRICKETS, degree=2, scale="none", steps=3)
    assert not any("rescal" in text for moment in raw.values() for text in [moment.words, *moment.texts])


def test_a_curve_under_absolute_errors_costs_what_a_linear_programme_gives():
    design, rows = np.vander(standardised(CRICKETS.x[:, None])[:, 0], 3), len(CRICKETS)
    least = linprog(
        np.append(np.zeros(3), np.ones(2 * rows)),
        A_eq=np.hstack([design, np.eye(rows), -np.eye(rows)]),
        b_eq=CRICKETS.y,
        bounds=[(None, None)] * 3 + [(0, None)] * 2 * rows,
    )
    *_, last = seen(CRICKETS, degree=2, loss="mae", steps=2000).values()
    assert last.after("cost") == pytest.approx([least.fun / rows], rel=5e-3)


def test_a_ridge_prices_the_standardised_powers():
    powers = StandardScaler().fit(np.vander(CRICKETS.x, 4)[:, :3])
    model = Ridge(0.1 * len(CRICKETS)).fit(powers.transform(np.vander(CRICKETS.x, 4)[:, :3]), CRICKETS.y)
    x, y = curve(seen(CRICKETS, degree=3, l2=0.1)["blind_converged"])
    assert_allclose(y, model.predict(powers.transform(np.vander(x, 4)[:, :3])), rtol=1e-5)


def test_the_bars_and_predictions_end_on_the_lasso():
    x = standardised(inputs_of(DIABETES))
    model, moment = Lasso(5, tol=1e-12).fit(x, DIABETES.y), seen(DIABETES, l1=10.0)["blind_exact_reached"]
    assert_allclose(lengths_of(moment), model.coef_, atol=1e-4)
    assert_allclose(lengths_of(moment, moment.of(BarGoals)[0][0].points[:, 0]), model.coef_, atol=1e-4)
    assert_allclose(predictions_of(moment), (model.predict(x), DIABETES.y), rtol=1e-5)
    assert hollow_in(moment) == [*np.flatnonzero(np.linalg.inv(np.corrcoef(x.T)).diagonal() > 2)]


def test_under_the_log_loss_bars_are_log_odds_and_predictions_are_chances():
    table = serving("logistic", THREE)
    x, moment = standardised(inputs_of(table)), seen(table, loss="log", l2=0.05)["blind_converged"]
    model = LogisticRegression(C=1 / (2 * len(table) * 0.05), tol=1e-10).fit(x, table.y)
    assert_allclose(lengths_of(moment), model.coef_[0], atol=1e-4)
    assert_allclose(predictions_of(moment)[0], model.predict_proba(x)[:, 1], atol=1e-4)
    assert any("log odds" in text for text in moment.texts)


def test_separable_answers_need_steps_and_have_no_best_fit():
    table = serving("logistic", replace(THREE, y=standardised(inputs_of(THREE)).sum(axis=1)))
    with pytest.raises(SceneError, match=r"separable.*--steps"):
        seen(table, loss="log")
    assert [*seen(table, loss="log", steps=20)][-1] == "stopped"


@pytest.mark.parametrize(("table", "model"), [(CRICKETS, {"degree": 2}), (THREE, {})])
@pytest.mark.parametrize(
    ("options", "said"),
    [
        ({"steps": 3}, ["more_falling", "stopped", "blind_exact_missed"]),
        ({"steps": 17}, ["close", "blind_exact_close"]),
        ({"learning_rate": 3.0}, ["more_rising", "faster_wandering", "diverged", "blind_exact_missed"]),
    ],
)
def test_the_words_follow_how_the_run_ends(table, model, options, said):
    found = seen(table, **model, **options)
    assert [*found][-len(said) :] == said
    assert all(
        CLAIMS[key](Said({"guess": found["blind_guess"], **found}, key, table))
        for key in found.keys() & CLAIMS
    )


def test_bars_that_blow_up_do_not_flash_from_side_to_side():
    brief, sides = brief_for(Descent, THREE, training=Training(learning_rate=1.2), fps=30), []
    faster = [beat.name for beat in plan(Descent, brief).beats].index("faster")

    def look(scene, *_):
        (bars,) = (part for part in scene.parts if isinstance(part, WeightBars))
        sides.append(np.sign(bars.values()[0]))

    watch(Descent, brief, {faster: range(90)}, look)
    assert len(sides) == 90
    assert np.count_nonzero(np.diff(sides)) <= 1


def test_alone_it_explains_the_cost_but_lays_no_ruler_and_draws_no_bowl():
    beats = plan(Descent, Brief(CRICKETS, Training(degree=2), size=(320, 180), fps=1)).beats
    names = [
        "line",
        "about_cost",
        "knobs",
        "rescaled",
        "guess",
        "uphill",
        "step",
        "more",
        "faster",
        "result",
        "exact",
    ]
    assert [beat.name for beat in beats] == names


@pytest.mark.parametrize(("table", "degree"), [(CRICKETS, 2), (THREE, 1)])
def test_the_gif_is_short_and_has_no_fault(table, degree):
    look = {"size": (320, 180), "captions": False, "compact": True, "heading": True}
    beats = plan(Descent, Brief(table, Training(degree=degree), fps=25, **look)).beats
    assert 5 <= sum(beat.frames for beat in beats if beat.in_gif) / 25 <= 12
    assert inspect(Descent, Brief(table, Training(degree=degree), fps=1, **look)) == []


@pytest.mark.sweep
@pytest.mark.parametrize("size", [(320, 180), (180, 320), (180, 180)])
@pytest.mark.parametrize("degree", [1, 2])
@pytest.mark.parametrize("name", AWKWARD)
def test_no_layout_faults_on_any_table(name, degree, size):
    table = AWKWARD[name] if degree > 1 else serving("plane", AWKWARD[name])
    assert (
        inspect(Descent, brief_for(Descent, table, training=Training(degree=degree), size=size, fps=1)) == []
    )
