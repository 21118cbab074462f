"""What lets the bowl of another cost be read without captions."""

from dataclasses import replace

import numpy as np

from fitreel.core.dataset import Floats
from fitreel.scenes.world.loss_curve import LossCurve
from fitreel.scenes.world.scatter import on_top
from fitreel.scenes.world.tags import Tag
from fitreel.scenes.world.world import World
from fitreel.stage.frame.layout import GAP, PX, RIGHT, UP
from fitreel.stage.frame.look import em, theme
from fitreel.stage.markers import arrow
from fitreel.stage.part import Part, Sketch
from fitreel.stage.series import Dots, dot_radius


def height_key(world: World) -> list[Part]:
    """A third arrow for the compass."""
    foot, ink = world.compass.at, theme().error
    tip = foot + 120 * PX * UP
    name = world.tag(
        world.scene.label("cost"), tip, ink, UP, size="body", gap=0.4 * GAP, clear_of=[world.compass]
    )
    return [on_top(Sketch(lambda: arrow(foot, tip, ink, 4))), name]


def loss_key(world: World, furthest: Floats) -> list[Part]:
    """The loss of one miss, with a dot for each miss of a line that goes this far. It takes the inset's room."""
    scene, room = world.scene, world.inset
    if not scene.layout.upright:
        room = replace(room, top=min(room.bottom + 1.2 * room.width, world.readouts.top - 3 * em("body")))
    reached = [scene.y - world.knobs.heights(line, scene.x) for line in (furthest, world.on_the_wall)]
    chart = LossCurve(world, room, np.abs(reached), is_small=True)

    def misses() -> Floats:
        return np.abs(scene.y - world.heights(scene.x))

    dots = Dots(chart, misses, lambda: chart.loss(misses()), radius=0.8 * dot_radius(len(scene.x)))
    name = Tag(
        scene.label("its_misses"),
        chart.area.at(1, 0.14),
        chart.area.inset(0, GAP / 2),
        theme().data,
        (-1, 1),
        "small",
        gap=0,
    )
    return [chart, chart.square, chart.curve, on_top(dots), on_top(name)]


def ball_key(world: World) -> list[Part]:
    ink, name = theme().model, world.scene.label("this_line")
    return [world.tag(name, world.in_the_bowl, ink, RIGHT, size="large", gap=1.4 * GAP)]
