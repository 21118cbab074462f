from functools import cache
from itertools import islice

import numpy as np
import pytest
from numpy.testing import assert_allclose
from tables import AWKWARD, CRICKETS
from watching import brief_for, moments, numbers_in, ruled

import fitreel
from fitreel.core.batches import dealt_rows
from fitreel.core.dataset import Dataset
from fitreel.core.errors import SceneError
from fitreel.core.models.polynomial import problem_for
from fitreel.core.studies.batches import BatchBowl, batches_for
from fitreel.core.train import train
from fitreel.core.training import Training
from fitreel.scenes.batches import Batches
from fitreel.scenes.props.batches.bending import BendingBowl
from fitreel.scenes.props.batches.floor_map import FadingPath, FloorMap
from fitreel.scenes.world.tags import Tag
from fitreel.stage.engine.play import plan, watch
from fitreel.stage.markers import Arrow, Ball
from fitreel.stage.marks import Fill, Stroke

LECTURE = {"batch_size": 1, "schedule": "cosine", "steps": 600}
FALLING = AWKWARD["falling"]


@cache
def seen(table=CRICKETS, **options):
    return moments(Batches, table, fps=1, training=Training(**options))


def design_of(table):
    return np.column_stack([np.ones(len(table)), ruled(table)])


def textbook(table, size, rates):
    """Each step's (c, m), from the flat line at which the scene opens."""
    design, path = design_of(table), [np.array([seen(table)["every_row"].line[1], 0])]
    for rate, rows in zip(rates, dealt_rows(len(table), size, 0), strict=False):
        errors = design[rows] @ path[-1] - table.y[rows]
        path.append(path[-1] - rate * 2 * design[rows].T @ errors / len(rows))
    return np.array(path)


def on_the_map(moment, points, floor=None):
    """(c, m), read from the drawn ticks."""
    return np.stack(moment.values(floor or moment.scene.floor, points)[::-1], axis=-1)


def lit_rows(moment, table):
    x, y = moment.on_scatter(moment.marks[moment.scene.lit][-1].points)
    return np.hypot(
        (table.x - x[:, None]) / np.ptp(table.x), (table.y - y[:, None]) / np.ptp(table.y)
    ).argmin(axis=1)


def rings_of(moment):
    marks = moment.marks[moment.scene.floor]
    return [mark.points for mark in marks if isinstance(mark, Stroke) and mark.closed]


@pytest.mark.parametrize(("table", "options"), [(CRICKETS, {}), (CRICKETS, LECTURE), (FALLING, {})])
def test_the_lit_rows_move_the_ball_plainly_along_the_arrow(table, options):
    found, design = seen(table, **options), design_of(table)
    rows, rate = lit_rows(found["step"], table), numbers_in(found["calm"].tags["learning rate"])[0]
    before, after = (
        on_the_map(found[key], found[key].of(Ball)[0][-1].points.mean(axis=0))
        for key in ("map_trough" if options else "map", "step")
    )
    assert len(rows) == numbers_in(found["batch"].words)[0]
    gradient = 2 * design[rows].T @ (design[rows] @ before - table.y[rows]) / len(rows)
    assert_allclose(after, before - rate * gradient, rtol=1e-6)
    ((shaft, head),) = found["step"].of(Arrow)
    tail, tip = on_the_map(found["step"], [shaft.points[0], head.points[0]])
    assert_allclose(tail, before, atol=1e-6)
    assert np.linalg.norm(tip - after) < 0.15 * np.linalg.norm(after - before)


def test_the_step_that_is_dwelt_on_sets_out_far_from_its_floor_and_that_floor_misses_the_bottom():
    first, second = islice(dealt_rows(15, 1, 0), 2)
    (row,) = lit_rows(seen(**LECTURE)["step"], CRICKETS)
    from_the_start = np.abs(CRICKETS.y - seen()["every_row"].line[1])
    from_the_best = np.abs(CRICKETS.y - np.polyval(np.polyfit(CRICKETS.x, CRICKETS.y, 1), CRICKETS.x))
    assert max(from_the_start[first], from_the_best[second]) < 0.3
    assert min(from_the_start[row], from_the_best[row]) > 1


def test_the_two_runs_are_compared_in_dots_of_one_size():
    constant, falling = (marks[1] for marks in seen(**LECTURE)["compare_calmer"].of(FadingPath))
    assert constant.radius == falling.radius
    assert np.ptp(constant.points[:, 0]) > 5 * np.ptp(falling.points[:, 0])


@pytest.mark.parametrize("share", [0.3, 0.45])
def test_as_the_map_closes_in_it_keeps_the_ball_and_its_lowest_colour_at_the_bottom(share):
    beats = moments(Batches, CRICKETS, share=share, fps=4)
    for moment in (beats["up_close_jitters"], beats["fall"]):
        ((floor, marks),) = (each for each in moment.marks.items() if isinstance(each[0], FloorMap))
        bands = [mark for mark in marks if isinstance(mark, Fill) and mark.opacity]
        greens = [int(band.color[3:5], 16) for band in bands]
        assert greens == sorted(greens)
        assert sum(band.opacity == 1 for band in bands) > len(bands) / 2
        if floor.area.holds(moment.of(Ball)[0][-1].points.mean(axis=0)):
            assert np.ptp(moment.of(Ball)[0][-1].points[:, 0]) > 0


@pytest.mark.sweep
def test_a_gif_names_the_two_bottoms():
    assert {"best for all rows", "best for this batch"} <= {
        *moments(Batches, CRICKETS, fps=1, compact=True)["next"].texts
    }


@pytest.mark.parametrize("options", [{}, LECTURE])
def test_the_bent_bowl_is_as_high_as_the_lit_rows_cost(options):
    rows, drawn = lit_rows(seen(**options)["step"], CRICKETS), []
    brief = brief_for(Batches, CRICKETS, fps=1, training=Training(**options))
    beats = enumerate(plan(Batches, brief).beats)
    wanted = {index: [beat.frames - 1] for index, beat in beats if beat.name == "own_bowl"}

    def look(scene, *_):
        drawn.extend(part.bent().orbit.landscape for part in scene.parts if isinstance(part, BendingBowl))

    watch(Batches, brief, wanted, look)
    (landscape,) = drawn
    ground = np.random.default_rng(0).uniform(-0.5, 0.5, (20, 2))
    costs = np.mean((landscape.weights(ground) @ design_of(CRICKETS)[rows].T - CRICKETS.y[rows]) ** 2, axis=1)
    heights = landscape.grid.at(landscape.grid.heights, *ground.T)
    assert_allclose(heights, costs / landscape.rim_cost, atol=1e-3)


@pytest.mark.parametrize("key", ["map", "next"])
def test_the_rings_and_the_floor_are_those_of_the_lit_rows_alone(key):
    moment = seen()[key]
    rows = lit_rows(moment, CRICKETS)
    design, y = design_of(CRICKETS)[rows], CRICKETS.y[rows]
    levels = [
        np.mean((on_the_map(moment, ring) @ design.T - y) ** 2, axis=1) for ring in rings_of(moment)[-3:]
    ]
    assert all(np.ptp(costs) < 1e-6 for costs in levels)
    assert levels[0][0] > levels[1][0] > levels[2][0]
    diamonds = [
        mark
        for marks in moment.marks.values()
        for mark in marks
        if type(mark) is Fill and len(mark.points) == 4
    ]
    middles = on_the_map(moment, [mark.points.mean(axis=0) for mark in diamonds])
    assert np.abs(middles - np.linalg.lstsq(design, y)[0]).max(axis=1).min() < 1e-6


def test_one_row_makes_a_trough_of_perfect_fits():
    moment = seen(**LECTURE)["map_trough"]
    (row,) = lit_rows(moment, CRICKETS)
    area = moment.scene.floor.area
    dashed = [
        mark.points[0] for marks in moment.marks.values() for mark in marks if getattr(mark, "dash", ())
    ]
    trough = max(dashed, key=lambda ends: ends[:, 0].min())  # the other is its line, on the scatter
    assert_allclose(on_the_map(moment, trough) @ design_of(CRICKETS)[row], CRICKETS.y[row], rtol=1e-6)
    assert np.hypot(*np.diff(trough, axis=0)[0]) > 0.9 * area.height
    for ring in rings_of(moment):
        misses = on_the_map(moment, ring) @ design_of(CRICKETS)[row] - CRICKETS.y[row]
        assert np.ptp(np.abs(misses)) < 1e-6


def test_rows_that_share_an_x_make_a_trough_through_their_mean():
    table = AWKWARD["repeated"]
    problem = problem_for(table, Training())
    lines = BatchBowl.of(problem, np.array([0, 1, 2])).floor(np.array([-1.0, 0, 2]))
    assert_allclose(problem.predict(lines, table.x[0]), table.y[:3].mean())
    assert np.ptp(lines[:, 1]) > 1


def test_the_lectures_figure_follows_a_textbook_loop_and_ends_where_fit_does():
    moment, design = seen(**LECTURE)["compare_calmer"], design_of(CRICKETS)
    fit = fitreel.fit(data="crickets", **LECTURE).run
    lowest = np.linalg.lstsq(design, CRICKETS.y)[1][0] / 15
    schedules = np.ones(600), (1 + np.cos(np.pi * np.arange(600) / 600)) / 2
    maps = [part for part in moment.marks if isinstance(part, FloorMap)]
    results = [numbers_in(marks[-1].text)[0] for marks in moment.of(Tag)[-2:]]
    panels = zip(schedules, maps, moment.of(FadingPath), results, strict=True)
    for shares, floor, marks, result in panels:
        path = textbook(CRICKETS, 1, fit.learning_rate * shares)
        costs = np.mean((path @ design.T - CRICKETS.y) ** 2, axis=1)
        dots = marks[1]
        assert_allclose(on_the_map(moment, dots.points, floor), path[-150:], rtol=1e-6)
        assert result == round(100 * (costs[-150:].mean() / lowest - 1), 0 if result > 10 else 1)
    assert costs[-1] == pytest.approx(fit.mse)
    assert fit.mse < 1.01 * lowest
    assert "dots and costs: the last 10 epochs, in batches of 1" in moment.texts
    rates = [seen(**LECTURE)[key].tags["learning rate"] for key in ("calm", "fall")]
    assert rates == [f"{fit.learning_rate:g}", "almost 0"]


def test_epochs_are_counted_in_rows_read():
    moment = seen()["fall"]
    study = moment.scene.study
    read = sum(map(len, islice(dealt_rows(15, study.size, 0), study.steps)))
    assert numbers_in(moment.tags["epochs"]) == [read // 15]


@pytest.mark.parametrize(("rows", "size"), [(15, 4), (15, 1), (9000, 7), (20_000, 9000)])
def test_the_first_epoch_is_dealt_as_the_run_dealt_it(rows, size):
    table = AWKWARD["many-rows"]
    table = Dataset(table.x[:rows], table.y[:rows])
    study = batches_for(table, Training(batch_size=size, steps=2))
    used = [*islice(study.problem.batches(size, 0), study.per_epoch)]
    for step in (1, 2, study.per_epoch):
        assert_allclose(study.problem.features(table.x[study.batch(step)]), used[step - 1][0])
    assert sorted(study.first_epoch) == [*range(rows)]


@pytest.mark.parametrize(
    ("options", "own"),
    [
        ({"batch_size": 4, "seed": 3}, "constant"),
        ({"batch_size": 15, "scale": "standard"}, "constant"),
        ({"batch_size": 2, "schedule": "exponential", "decay": 1.0, "steps": 50}, "constant"),
        ({"batch_size": 3, "schedule": "step", "decay": 0.5, "decay_every": 40, "steps": 200}, "falling"),
        ({"batch_size": 5, "schedule": "exponential", "optimizer": "momentum", "momentum": 0.5}, "falling"),
        ({"batch_size": 2, "schedule": "cosine", "optimizer": "adam", "start_slope": 1.0}, "falling"),
    ],
)
def test_the_users_own_run_is_one_of_the_two(options, own):
    study = batches_for(CRICKETS, Training(**options))
    run = getattr(study, own).run
    assert_allclose(run.coefficients[-1], fitreel.fit(data="crickets", **options).run.coefficients)
    assert study.constant.run.steps == study.falling.run.steps
    assert np.ptp(study.constant.run.rates) == 0 < -np.diff(study.falling.run.rates).sum()


@pytest.mark.parametrize("table", sorted(AWKWARD.keys() - {"constant", "perfect"}))
def test_without_options_the_lesson_shows_on_any_noisy_table(table):
    study = batches_for(AWKWARD[table], Training())
    assert (study.constant.ending, study.verdict) == ("jitters", "calmer")
    assert study.falling.left < 0.01 * study.problem.best_cost


@pytest.mark.parametrize(
    ("table", "options", "said"),
    [
        (CRICKETS, {"batch_size": 99}, "batch_whole own_same name_whole up_close_agreed compare_needless"),
        (AWKWARD["perfect"], {}, "own_same next_same up_close_agreed compare_needless"),
        (AWKWARD["many-rows"], {}, "epoch_long up_close_jitters compare_calmer"),
        (CRICKETS, {"batch_size": 1, "steps": 1, "start_intercept": 19.8}, "own_trough step_none"),
        (CRICKETS, {"learning_rate": 0.9}, "up_close_blows_up compare_neither"),
        (CRICKETS, {"learning_rate": 0.02, "steps": 200}, "up_close_short compare_further"),
    ],
)
def test_the_words_follow_the_runs(table, options, said):
    assert {*said.split()} <= seen(table, **options).keys()


def test_no_more_than_three_batches_light_up_in_a_second():
    brief, lit = brief_for(Batches, CRICKETS, fps=12, captions=False, training=Training(**LECTURE)), []
    beats = plan(Batches, brief).beats
    wanted = {index: range(beat.frames) for index, beat in enumerate(beats) if beat.name in ("next", "epoch")}
    watch(Batches, brief, wanted, lambda scene, *_: lit.append(scene.deal.turn.value))
    assert max(lit) == 15
    assert max(np.subtract(lit[12:], lit[:-12])) <= 3


def test_a_run_without_a_step_is_refused():
    with pytest.raises(SceneError, match=r"batches needs .* --steps"):
        seen(steps=0)


def test_only_a_rate_that_will_fade_sets_out_boldly():
    def rate(**options):
        return train(
            problem_for(CRICKETS, Training()), Training(batch_size=1, steps=1, **options)
        ).learning_rate

    assert rate() == rate(schedule="constant") == rate(schedule="exponential", decay=0.9999)
    assert rate(schedule="cosine") == rate(schedule="step") > 10 * rate()
