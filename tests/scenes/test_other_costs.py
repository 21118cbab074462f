"""The shared world under another loss or a penalty, read back from the picture and recomputed from the rows."""

from functools import cache

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.optimize import minimize
from scipy.special import expit, huber
from tables import CRICKETS
from watching import brief_for, moments

import fitreel
from fitreel.core import train
from fitreel.core.dataset import Dataset
from fitreel.core.errors import SceneError
from fitreel.core.studies.shared.knobs import knobs_under
from fitreel.core.training import Training
from fitreel.scenes import scene_class
from fitreel.scenes.descent import Descent
from fitreel.scenes.surface import Surface
from fitreel.scenes.world.areas import LossAreas
from fitreel.scenes.world.chart import Chart
from fitreel.scenes.world.loss_curve import LossCurve
from fitreel.scenes.world.scatter import ModelLine
from fitreel.stage.engine.play import plan
from fitreel.stage.markers import Ring
from fitreel.stage.marks import Stroke
from fitreel.stage.part import Sketch
from fitreel.stage.series import Dots
from fitreel.stage.terrain.fit_landscape import landscape_of

ANSWERS = Dataset(CRICKETS.x, np.isin(np.argsort(np.argsort(CRICKETS.x)), [5, *range(8, 15)]).astype(float))
RULED = (CRICKETS.x - 70) / 10
COSTS = {
    "mae": {"loss": "mae", "steps": 2500},
    "lasso": {"l1": 3.0},
    "log": {"loss": "log"},
    "huber": {"loss": "huber", "huber_delta": 0.5},
    "ridge": {"loss": "half-mse", "l2": 0.5},
}
EACH = [pytest.param(name, marks=[pytest.mark.sweep] * (name in ("huber", "ridge"))) for name in COSTS]


def table_for(name):
    return ANSWERS if name == "log" else CRICKETS


def cost_of(name, knobs, x=RULED, y=None):
    y = table_for(name).y if y is None else y
    heights, standardised = knobs[0] + knobs[1] * x, knobs[1] * x.std()
    return {
        "mae": lambda: np.abs(y - heights).mean(),
        "lasso": lambda: np.mean((y - heights) ** 2) + 3 * abs(standardised),
        "log": lambda: np.mean(np.logaddexp(0, heights) - y * heights),
        "huber": lambda: huber(0.5, y - heights).mean(),
        "ridge": lambda: np.mean((y - heights) ** 2) / 2 + 0.5 * standardised**2,
    }[name]()


@cache
def shown(scene, name):
    return moments(scene, table_for(name), fps=1, training=Training(**COSTS[name]))


def starting(beats, *prefixes):
    return next(moment for key, moment in beats.items() if key.startswith(prefixes))


@pytest.mark.parametrize("name", EACH)
def test_the_surface_stands_as_high_as_the_cost_and_its_ring_is_at_the_least(name):
    world = starting(shown(Surface, name), "cut").scene.world
    landscape = world.orbit.landscape
    lines = landscape.weights(np.random.default_rng(0).uniform(-1, 1, (60, 2)))
    costs = np.array([cost_of(name, line) for line in lines])
    assert_allclose(landscape.height(landscape.cost(lines)), costs / landscape.rim_cost, atol=2e-3)
    least = minimize(lambda line: cost_of(name, line), world.guess, method="Nelder-Mead", tol=1e-9).fun
    assert cost_of(name, world.best) <= least + 1e-9


@pytest.mark.parametrize("name", EACH)
def test_descent_plays_the_run_that_fit_prints(name):
    beats, table = shown(Descent, name), table_for(name)
    fit, ended = fitreel.fit(x=table.x, y=table.y, **COSTS[name]).run, starting(beats, "exact", "search")
    intercept, slope = fit.coefficients
    knobs = intercept + 70 * slope, 10 * slope
    assert ended.scene.run.steps == fit.steps
    assert ended.after("cost") == pytest.approx([cost_of(name, knobs)], rel=5e-3)
    x, y = ended.on_scatter(ended.of(ModelLine)[0][-1].points)
    assert_allclose(y, expit(intercept + slope * x) if name == "log" else intercept + slope * x, atol=1e-6)
    first = starting(beats, "guess")
    assert first.after("cost") == pytest.approx([cost_of(name, first.knobs)], rel=5e-3)


@pytest.mark.parametrize(
    ("name", "keys"),
    [
        ("mae", {"faster_hopping", "converged_creases", "map_other", "search_reached"}),
        ("lasso", {"arrow_lasso", "step_lasso", "converged_lasso", "map_other", "exact_priced"}),
        ("log", {"guess_s", "faster_searched", "converged", "map", "search_reached_s"}),
    ],
)
def test_descent_says_what_is_true_of_each_cost(name, keys):
    said = shown(Descent, name).keys()
    assert keys <= said and "too_far" not in said


def test_each_crease_of_the_absolute_error_holds_the_lines_through_one_dot():
    moment = shown(Surface, "mae")["shape_creases"]
    landscape = moment.scene.world.orbit.landscape
    rows = set()
    for crease in landscape.creases():
        c, m = landscape.weights(crease).T
        misses = np.abs(c[:, None] + m[:, None] * RULED - CRICKETS.y).max(axis=0)
        assert misses.min() < 1e-9
        rows.add(misses.argmin())
    assert len(rows) == len(CRICKETS)
    x, y = moment.on_scatter(moment.of(Ring)[0][0].points)
    assert np.hypot(CRICKETS.x - x, CRICKETS.y - y).min() < 1e-6
    assert np.polyval(moment.line, x) == pytest.approx(y)


def test_a_steeper_s_along_the_trough_costs_much_the_same():
    moment = shown(Surface, "log")["shape_trough"]
    world = moment.scene.world
    assert moment.knobs / world.best == pytest.approx([1.3, 1.3], rel=0.02)
    assert cost_of("log", moment.knobs) < 1.1 * cost_of("log", world.best)


@pytest.mark.parametrize("name", ["mae", "huber"])
def test_each_dot_lands_on_the_loss_of_its_miss_and_the_far_ones_lie_under_the_square(name):
    moment = shown(Surface, name)[f"about_{name}"]
    chart = next(part for part in moment.marks if isinstance(part, LossCurve))
    dots = next(marks[0] for part, marks in moment.marks.items() if type(part) is Sketch)
    misses = np.abs(CRICKETS.y - np.polyval(moment.line, CRICKETS.x))
    losses = misses if name == "mae" else huber(0.5, misses)
    assert_allclose(moment.values(chart, dots.points), [misses, losses], atol=1e-3)
    assert moment.after("cost") == pytest.approx([losses.mean()], rel=5e-3)
    along, square = moment.values(chart, moment.marks[chart.square][0].points)
    assert_allclose(square, along**2 * (0.5 if name == "huber" else square[-1] / along[-1] ** 2), atol=1e-3)
    assert np.interp(misses.max(), along, square) > losses.max()


def test_hubers_still_has_one_inset_whose_dots_are_the_misses_of_the_balls_line():
    moment = shown(Surface, "huber")["cut"]
    world, ((dots,),) = moment.scene.world, moment.of(Dots)
    (chart,) = (part for part in moment.marks if isinstance(part, Chart))
    misses = np.abs(CRICKETS.y - world.knobs.heights(world.on_the_wall, CRICKETS.x))
    foot, bend = next(mark.points for mark in moment.marks[chart] if isinstance(mark, Stroke))
    corner = chart.area.at(0, 0)
    drawn = (dots.points - corner) / (foot[0] - corner[0], bend[1] - corner[1]) * (0.5, huber(0.5, 0.5))
    assert_allclose(drawn.T, [misses, huber(0.5, misses)], atol=1e-6)


@pytest.mark.parametrize("name", ["mae", pytest.param("huber", marks=pytest.mark.sweep)])
def test_each_area_is_in_proportion_to_its_loss(name):
    moment = next(each for each in shown(Descent, name).values() if each.of(LossAreas))
    corners = np.array([mark.points for mark in moment.of(LossAreas)[0][::2]])
    x, y = np.moveaxis(corners, -1, 0)
    areas = np.abs((x * np.roll(y, 1, axis=1) - y * np.roll(x, 1, axis=1)).sum(axis=1))
    misses = np.abs(CRICKETS.y - np.polyval(moment.line, CRICKETS.x))
    losses = np.sort(misses if name == "mae" else huber(0.5, misses))
    assert_allclose(np.sort(areas) / areas.max(), losses / losses.max(), atol=1e-6)
    assert moment.after("cost") == pytest.approx([losses.mean()], rel=5e-3)


def said_by(name, earlier, **options):
    scene = scene_class(name)
    brief = brief_for(scene, CRICKETS, fps=1, earlier=earlier, training=Training(**options))
    return [beat.sentence for beat in plan(scene, brief).beats]


def test_a_film_says_when_its_cost_changes_and_when_it_changes_back():
    taught = "candidates", "road", "radio"
    assert [*shown(Surface, "mae")][:3] == ["new_cost", "about_mae", "about_valley"]
    assert [*shown(Surface, "lasso")][:2] == ["about_lasso", "knobs"]
    assert next(iter(shown(Descent, "mae"))) == "guess"
    assert said_by("gradient", (*taught, "surface"), loss="mae")[0] == "old_cost"
    assert "old_cost" not in said_by("gradient", taught, loss="mae")


@pytest.mark.parametrize("steps", [None, 20])
def test_separable_answers_are_refused(steps):
    table = Dataset(CRICKETS.x, (CRICKETS.x > 80).astype(float))
    with pytest.raises(SceneError, match=r"separable.*--l2"):
        moments(Surface, table, training=Training(loss="log", steps=steps))


@pytest.mark.parametrize("name", ["mae", "huber", "log"])
def test_merged_rows_draw_a_long_tables_cost_to_within_a_pixel_or_two(name):
    random = np.random.default_rng(1)
    x = random.lognormal(size=12_000)
    y = (x + random.logistic(size=len(x)) > 2) * 1.0 if name == "log" else x + random.standard_t(2, len(x))
    knobs = knobs_under(Dataset(x, y), Training(**COSTS[name]))
    landscape = landscape_of(knobs, knobs.objective.default_start[None], "c", "m")
    lines = np.vstack([knobs.best, *(landscape.around(tone)[::12] for tone in (0.1, 0.5, 1))])
    costs = np.array([cost_of(name, line, knobs.ruled(x), y) for line in lines])
    assert_allclose(knobs.drawn_cost(lines), costs, atol=3e-3 * landscape.rim_cost)


@pytest.mark.parametrize("name", ["road", "radio", "derivative", "surface", "descent", "local-minima"])
def test_a_scene_that_steps_obeys_the_schedule_and_the_momentum(name, monkeypatch):

    recipes, recipe_for = [], train.recipe_for
    monkeypatch.setattr(train, "recipe_for", lambda *given: recipes.append(given[1]) or recipe_for(*given))
    options = {"optimizer": "momentum", "momentum": 0.6, "schedule": "step", "decay": 0.7, "decay_every": 9}
    said_by(name, ("candidates", "road", "radio", "surface"), steps=sum(name.encode()) % 50 + 5, **options)
    assert any(options.items() <= vars(each).items() for each in recipes)
