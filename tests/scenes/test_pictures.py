"""Pictures that could mislead, on tables in which several things are odd at once."""

from dataclasses import replace

import numpy as np
import pytest
from tables import extreme
from watching import brief_for, moments, read_number

from fitreel.core.dataset import Column, Dataset
from fitreel.core.errors import SceneError
from fitreel.scenes import SUMMARIES, scene_class
from fitreel.scenes.links import linked
from fitreel.stage.engine.play import draw_frames, inspect, plan
from fitreel.stage.frame.theme import DARK
from fitreel.stage.series import Dots

SCENES = [name for name in SUMMARIES if name != "rules"]  # which draws no table


def faults_in(name, dataset):
    """As `check` finds them: in the whole film, and in the beats of the GIF."""
    scene = scene_class(name)
    film = linked(brief_for(scene, dataset, fps=1), opens=name == "data", closes=name == "predict")
    gif = linked(replace(film, captions=False, compact=True, heading=True, extras=()))
    try:
        looped = {beat.name for beat in plan(scene, gif).beats if beat.in_gif}
    except SceneError:
        assert name == "overfit"  # it needs several different x
        return []
    return [*inspect(scene, film), *(fault for fault in inspect(scene, gif) if fault.beat in looped)]


@pytest.mark.parametrize("seed", range(len(SCENES)))
def test_a_scene_in_turn_has_no_fault(seed):
    assert faults_in(SCENES[seed % len(SCENES)], extreme(seed)) == []


@pytest.mark.sweep
@pytest.mark.parametrize("name", SCENES)
@pytest.mark.parametrize("seed", range(100))
def test_no_scene_has_a_fault(seed, name):
    assert faults_in(name, extreme(seed)) == []


@pytest.mark.parametrize("name", ["data", "descent", "overfit"])
def test_the_few_rows_that_decide_the_fit_are_drawn(name):
    random = np.random.default_rng(3)
    x = random.uniform(0, 10, 50_000)
    y = 3 * x + random.normal(size=len(x))
    x[[7, 20_000, 41_000]], y[[7, 20_000, 41_000]] = [900, 1000, 400], [12, 15, -80]
    drawn = set()
    for moment in moments(scene_class(name), Dataset(x, y), fps=1).values():
        for part in moment.marks:
            drawn.update(part.x.tolist() if isinstance(part, Dots) else ())
    assert {900, 1000, 400} < drawn
    assert len(drawn) <= 550  # overfit adds the rows that it tests on


def test_the_table_shows_small_values_beside_large_ones():
    x, y = [0.012, 0.36, 0.44, 7.5, 3150], [1000.01, 1000.02, 0.5, 1 / 3, 2e9]
    texts = moments(scene_class("data"), Dataset(np.array(x), np.array(y)), fps=1)["scan"].texts
    shown = [read_number(text) for text in texts if text[0].isdigit()]
    assert {*x, *y[:3], 2e9} <= {*shown}
    assert any(value == pytest.approx(1 / 3, 0.002) for value in shown)


def test_a_dense_series_stays_bright():
    x = np.arange(450.0)
    dataset, frames, scene = Dataset(x, np.sin(x / 90)), [], scene_class("candidates")
    brief = brief_for(scene, dataset, size=(960, 540), fps=1, captions=False, extras=())
    draw_frames(scene, brief, {0: {0}}, lambda frame: frames.append(frame.pixels.copy()))
    (discs,) = moments(scene, dataset, 0, fps=1, captions=False, extras=())["line"].of(Dots)[0]
    columns, rows = (discs.points * (67.5, -67.5) + (480, 270)).astype(int).T
    is_bright = (frames[0][rows, columns, :3] == [*bytes.fromhex(DARK.data[1:])]).all(axis=1)
    assert is_bright.mean() > 0.8  # the line passes over a few


def test_long_ticks_are_counted_from_a_value_that_the_axis_names():
    x = 1_800_000_000_000 + 250 * np.arange(20.0)
    moment = moments(scene_class("data"), Dataset(x, np.sqrt(x - x[0]), Column("ms")), fps=1)["rising"]
    plot = moment.scene.world.scatter
    (origin,) = (
        read_number(mark.text[5:])
        for mark in moment.marks[plot]
        if getattr(mark, "text", "").startswith("ms −")
    )
    assert moment.values(plot, moment.of(Dots)[0][0].points)[0] + origin == pytest.approx(x, abs=10, rel=0)
