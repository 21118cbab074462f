"""What lets the bowl of another cost be read without captions."""

from dataclasses import replace

import numpy as np

from fitreel.scenes.world.loss_curve import LossCurve
from fitreel.scenes.world.scatter import on_top
from fitreel.scenes.world.tags import Tag
from fitreel.scenes.world.world import World
from fitreel.stage.frame.layout import GAP, PX, UP
from fitreel.stage.frame.look import em, theme
from fitreel.stage.markers import arrow
from fitreel.stage.part import Part, Sketch

_LOWEST, _TALLEST = 170 * PX, 290 * PX


def height_key(world: World) -> list[Part]:
    """A third arrow for the compass."""
    foot, ink = world.compass.at, theme().error
    tip = foot + 120 * PX * UP
    name = world.tag(
        world.scene.label("cost"), tip, ink, UP, size="body", gap=0.4 * GAP, clear_of=[world.compass]
    )
    return [on_top(Sketch(lambda: arrow(foot, tip, ink, 4))), name]


def loss_key(world: World) -> list[Part]:
    """The loss of one miss, between the cost's name and the knobs, if there is room."""
    free = world.readouts
    top = free.top - (1.3 * len(world.cost_names()) + 0.9) * em("body")
    bottom = max(free.bottom + 3 * em("value"), top - _TALLEST)
    if not world.runs_straight or top - bottom < _LOWEST:
        return []
    chart = LossCurve(world, replace(free, top=top, bottom=bottom), np.zeros(1), is_small=True)
    return [chart, chart.square, chart.curve]


def purpose(world: World) -> list[Tag]:
    """What such a loss is for, in the corner that a wide frame leaves free."""
    if not world.runs_straight or world.scene.layout.upright:
        return []
    words, room = world.scene.label(f"point_{world.training.loss}"), world.subject.columns(1, 2.4)[1]
    return [Tag(words, room.at(1, 0), room, theme().error, (-1, 1), "body", gap=0)]
