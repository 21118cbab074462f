"""The beats that show a cost other than the squared error, and a change from one cost to another."""

import numpy as np

from fitreel.core.dataset import Floats
from fitreel.core.losses import HUBER_DELTA
from fitreel.scenes.base import LessonScene
from fitreel.scenes.world.loss_curve import LossCurve
from fitreel.scenes.world.scatter import on_top
from fitreel.scenes.world.tags import Tag
from fitreel.scenes.world.world import World
from fitreel.stage.frame.layout import GAP
from fitreel.stage.live import Dial, blend
from fitreel.stage.marks import Discs
from fitreel.stage.motion import appear, draw, turn
from fitreel.stage.numbers import number
from fitreel.stage.part import Depth, Part, Sketch
from fitreel.stage.series import Curve, dot_radius


def leave_the_squares(scene: LessonScene, world: World, fit: list[Part]) -> None:
    """The squares that the film has used so far, for `show_the_loss` to reshape or replace."""
    world.squares.shaped.value = 0
    with scene.beat("new_cost", hold=0.6):
        scene.play(*scene.only(*fit), run_time=0.5)
        scene.play(draw(world.squares), run_time=0.9)


def _plot_the_loss(scene: LessonScene, world: World, fit: list[Part]) -> None:
    """Each dot flies to the cost of its miss."""
    beside, room = scene.layout.split(1, 1, gap=3 * GAP)
    misses, landed = np.abs(scene.y - world.heights(scene.x)), Dial()
    chart, colors, weights = LossCurve(world, room, misses), scene.theme, world.weights()
    cost = float(world.objective.cost(weights) - world.knobs.price(weights))

    def dots() -> list[Discs]:
        places = blend(
            world.scatter.point(scene.x, scene.y), chart.point(misses, chart.loss(misses)), landed()
        )
        return [Discs(places, colors.data, dot_radius(len(misses)), edge=colors.background)]

    level = on_top(Curve(chart, lambda miss: 0 * miss + cost, colors.text, 2.5, samples=2))
    words = f"{scene.label('cost')} {world.digits.cost(cost)}"
    tag = Tag(words, chart.point(chart.x.high, cost), chart.inside, colors.text, (-1, 1), gap=0.6 * GAP)
    chart.square.drawn.value = 0
    scene.play(*scene.only(*fit, chart), world.scatter.glide_to(beside, not scene.layout.upright))
    scene.play(draw(chart.curve))
    scene.add(on_top(Sketch(dots, Depth.MARKER)))
    scene.play(turn(landed, 1), run_time=1.6)
    scene.cue(2)
    scene.play(draw(chart.square), run_time=1.4)
    scene.cue(3)
    scene.play(draw(level), appear(tag), run_time=0.7)


def show_the_loss(scene: LessonScene, world: World, fit: list[Part]) -> None:
    training, areas = world.training, world.squares
    says = "about_cost" if training.loss == "mse" else f"about_{training.loss.replace('-', '_')}"
    with scene.beat("about_cost", says=says, delta=number(training.huber_delta or HUBER_DELTA), hold=1.5):
        if world.runs_straight:
            _plot_the_loss(scene, world, fit)
            return
        tag, is_squared = world.loss_tag(penalised=False), areas in scene.parts
        if not is_squared:
            areas.shaped.value = training.loss != "mse"
        scene.play(*scene.only(*fit, *[areas] * is_squared), run_time=0.5)
        scene.play(turn(areas.shaped, 1) if is_squared else draw(areas), run_time=1.8)
        scene.cue(2)
        scene.play(appear(tag), run_time=0.5)


def show_the_penalty(scene: LessonScene, world: World, fit: list[Part]) -> None:
    """The price is laid under the valley of m, and lifts it."""
    valley, cut, training, colors, added = (
        world.valley,
        world.knobs.valley,
        world.training,
        scene.theme,
        Dial(),
    )

    def price(slopes: Floats) -> Floats:
        return world.knobs.price(cut.lines(slopes))

    def lifted(slopes: Floats) -> Floats:
        return cut.cost(slopes) - (1 - added()) * price(slopes)

    free = Curve(valley, lambda slopes: cut.cost(slopes) - price(slopes), colors.quiet, 3, dashed=True)
    priced, rising = (
        Curve(valley, price, colors.slope, 5, samples=600),
        Curve(valley, lifted, colors.error, 6, samples=600),
    )
    ends = np.array([valley.along(0.1), valley.along(0.9)])
    at = ends[free.function(ends).argmax()]  # where there is most room under the valley
    name = world.tag(
        scene.label("penalty"),
        lambda: valley.point(at, price(at)),
        colors.slope,
        (-np.sign(at), 1),
        within=valley.inside,
    )
    kind = "penalties" if training.l1 and training.l2 else "lasso" if training.l1 else "ridge"
    with scene.beat("about_penalty", says=f"about_{kind}", hold=2):
        scene.play(*scene.only(*fit, world.pivot, world.m_tag, valley), world.step_aside(), run_time=1.1)
        scene.play(draw(rising), world.tilt_to(cut.best), run_time=1.5)
        scene.cue(2)
        scene.play(draw(priced), appear(name, during=(0.5, 1)), run_time=1.2)
        scene.add(free, rising)
        scene.play(turn(added, 1), run_time=1.5)
        scene.remove(rising)
        scene.add(valley.curve)
        scene.play(draw(world.valley_ball), run_time=0.5)
