"""A beat for each term of the film, for a scene that comes without the one that teaches it."""

from collections.abc import Callable

import numpy as np

from fitreel.core.train import train
from fitreel.core.training import Training
from fitreel.scenes.base import LessonScene
from fitreel.scenes.film.costs import show_the_loss, show_the_penalty
from fitreel.scenes.world.chart import PINNED
from fitreel.scenes.world.scatter import RULER_HEIGHT, on_top
from fitreel.scenes.world.tags import Tag
from fitreel.scenes.world.world import World
from fitreel.stage.bowl import SurfaceTrail
from fitreel.stage.frame.geometry import pairs
from fitreel.stage.frame.layout import DOWN, GAP, UP
from fitreel.stage.live import Dial
from fitreel.stage.markers import arrow
from fitreel.stage.motion import appear, draw, turn
from fitreel.stage.numbers import number
from fitreel.stage.part import Part, Sketch
from fitreel.stage.playback import speeding_up


def unit_text(scene: LessonScene, world: World) -> str:
    column, size = scene.dataset.x_column, number(world.knobs.unit)
    return (
        scene.label("days", days=size)
        if column.first_date
        else f"{size}\N{NO-BREAK SPACE}{column.unit}".strip()
    )


def pivot_text(scene: LessonScene, world: World) -> str:
    return scene.x_text(world.knobs.origin, finer=float(np.ptp(scene.x)) / world.knobs.unit)


def ruler_notes(scene: LessonScene, world: World) -> tuple[list[Part], list[Part]]:
    """What shows where its zero is, and what shows its unit. Each is empty if the ruler leaves that as it was."""
    scatter, knobs, ink = world.scatter, world.knobs, scene.theme.text

    def feet() -> np.ndarray:
        return scatter.area.nearest(scatter.point(knobs.origin + np.array([0, knobs.unit]), scatter.y.low))

    def ends() -> np.ndarray:
        return feet() + pairs(0, RULER_HEIGHT + GAP)

    zero = Tag(
        pivot_text(scene, world),
        lambda: feet()[0],
        world.stage,
        ink,
        DOWN,
        "large",
        gap=0.7 * GAP,
        plate=True,
    )
    span = Sketch(lambda: [mark for end in ends() for mark in arrow(ends().mean(axis=0), end, ink, 3)])
    unit = world.scatter_tag(
        unit_text(scene, world), lambda: ends().mean(axis=0), ink, UP, size="large", gap=GAP / 2
    )
    return [zero] if knobs.origin else [], [on_top(span), unit] if knobs.unit != 1 else []


def lay_the_ruler(scene: LessonScene, world: World) -> None:
    if not world.knobs.has_ruler:
        return
    (zero, unit), ticks = ruler_notes(scene, world), world.scatter.ticks
    says = "ruler" if zero and unit else "ruler_zero" if zero else "ruler_unit"
    with scene.beat(
        "ruler", says=says, pivot=pivot_text(scene, world), unit=unit_text(scene, world), hold=0.3
    ):
        scene.play(draw(world.ruler), run_time=1.6)
        scene.play(appear(*zero), turn(ticks, PINNED if zero else 1), run_time=0.6)
        scene.play(appear(*unit, during=(0.4, 1)), run_time=1)
        scene.rest(1.6, sparing=0.3)


def _knobs(scene: LessonScene, world: World, fit: list[Part]) -> None:
    lift, tilt = world.knobs.size * np.array([[0.8, 0], [0, 0.8 / world.knobs.leverage]])
    with scene.beat("about_knobs", hold=1):
        plot = [part for part in fit if part is not world.errors]
        marks = [world.pivot, world.c_tag, world.m_tag]
        scene.play(
            *scene.only(*plot, *marks * (world.bent.value == 1)),
            turn(world.scatter.ticks, 1),
            run_time=0.8,
        )
        if world.bent.value < 1:
            scene.play(turn(world.bent, 1), run_time=1.6)
            scene.cue(2)
            scene.play(appear(*marks), run_time=0.3)
        for change in (lift, tilt * np.sign(world.best[1] or 1) * (1 + world.is_logistic)):
            scene.play(world.move_to(world.guess + change), run_time=0.9)
            scene.play(world.move_to(world.guess), run_time=0.7)


def show_the_cost(scene: LessonScene, world: World, fit: list[Part], says: str = "about_cost") -> None:
    if not world.knobs.is_plain:
        show_the_loss(scene, world, fit)
        return
    square, tag = world.score
    with scene.beat("about_cost", says=says, hold=1.5):
        scene.play(*scene.only(*fit), run_time=0.5)
        scene.play(draw(world.squares), run_time=0.9)
        scene.play(draw(square), appear(tag, during=(0.8, 1)), run_time=1.6)


def _valley(scene: LessonScene, world: World, fit: list[Part]) -> None:
    valley = world.valley
    with scene.beat("about_valley", hold=1):
        picture = scene.only(*fit, world.pivot, world.m_tag, valley, world.valley_ball)
        scene.play(*picture, world.step_aside(), world.tilt_to(valley.along(0)), run_time=1.2)
        scene.play(draw(valley.curve), world.tilt_to(valley.along(1)), run_time=2.4)


def _bowl(scene: LessonScene, world: World, fit: list[Part]) -> None:
    with scene.beat("about_bowl", hold=1.5):
        scene.play(
            *scene.only(*fit, *world.floor, *world.named_cost),
            world.step_aside(),
            world.move_to(world.guess),
            run_time=1.2,
        )
        scene.play(draw(world.bowl), run_time=1.6)
        scene.cue(2)
        scene.play(draw(world.bowl_ball), run_time=0.6)


def _descent(scene: LessonScene, world: World, fit: list[Part]) -> None:
    intercept, slope = world.problem.coefficients(world.guess).tolist()
    run = train(world.objective, Training(start_slope=slope, start_intercept=intercept, steps=150))
    step = Dial()
    with scene.beat("about_descent", hold=1):
        if world.bowl not in scene.parts:
            scene.play(
                *scene.only(*fit, *world.floor, world.bowl, world.bowl_ball, *world.named_cost),
                world.step_aside(),
                run_time=1,
            )
        scene.add(SurfaceTrail(world.bowl, run.weights, step))
        scene.play(world.following(run.weights, speeding_up(step, run.steps)), run_time=2.6)


TERMS: dict[str, Callable[[LessonScene, World, list[Part]], None]] = {
    "knobs": _knobs,
    "cost": show_the_cost,
    "penalty": show_the_penalty,
    "valley": _valley,
    "bowl": _bowl,
    "descent": _descent,
}
