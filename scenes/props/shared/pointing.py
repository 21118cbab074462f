"""Arrows from the ball, on the bowl or on its map, each with its name."""

from collections.abc import Sequence

import numpy as np

from fitreel.core.dataset import Floats
from fitreel.core.rounding import tidy
from fitreel.scenes.film.scene import FilmScene
from fitreel.scenes.world.tags import Tag
from fitreel.scenes.world.world import World
from fitreel.stage.frame.layout import DOWN, GAP
from fitreel.stage.frame.theme import Color
from fitreel.stage.live import Live, now
from fitreel.stage.markers import Arrow
from fitreel.stage.numbers import count, large_count, number


def along_the_ground(world: World, weights: Floats, way: Floats) -> Floats:
    """A move of the knobs from these weights, as it lies along the surface there."""
    ends = world.orbit.place(weights + np.outer([1e-3, -1e-3], way))
    moved: Floats = (ends[0] - ends[1]) * 500
    return moved


def named_arrow(
    world: World,
    weights: Floats,
    move: Floats,
    name: str,
    color: Color,
    length: float,
    clear_of: Sequence[Tag] = (),
) -> tuple[Arrow, Tag]:
    """In the direction of `move`."""
    start, way = world.orbit.place(weights), move / (float(np.hypot(*move)) or 1.0)
    tip = start + way * length
    arrow = Arrow(start, tip, color, 6)
    arrow.z_index -= 0.5  # it starts under the ball
    side = np.array([1.0 if way[0] > -0.3 else -1.0, way[1] / 2])
    return arrow, world.tag(
        name, tip, color, side, gap=2.2 * GAP, clear_of=clear_of, within=world.above_the_compass
    )


def close_tag(scene: FilmScene, steps: int, at: Live[Floats]) -> Tag:
    """The one way in which the film counts steps: until the cost is within 1% of the lowest, and stays there."""
    words = scene.label("close", step=steps_text(steps))
    return scene.world.tag(words, at, None, DOWN, note=scene.close_note, gap=3 * GAP, plate=True)


def rate_tag(scene: FilmScene, rate: Live[float], color: Color | None = None) -> Tag:
    return scene.world.column_tag(
        lambda: number(now(rate)), scene.label("learning_rate"), color or scene.theme.model
    )


def steps_text(steps: int) -> str:
    """In full while that is short, and then to three figures."""
    return count(steps) if steps < 10_000 else large_count(round(tidy(steps, 3)))
