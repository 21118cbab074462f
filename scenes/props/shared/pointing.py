"""Arrows from the ball, on the bowl or on its map, each with its name."""

from collections.abc import Sequence

import numpy as np

from fitreel.core.dataset import Floats
from fitreel.core.rounding import tidy
from fitreel.core.run import Run
from fitreel.scenes.film.scene import FilmScene
from fitreel.scenes.world.tags import Tag
from fitreel.scenes.world.world import World
from fitreel.stage.frame.layout import GAP, PX, RIGHT, UP
from fitreel.stage.frame.theme import Color
from fitreel.stage.live import Live, now
from fitreel.stage.markers import Arrow
from fitreel.stage.numbers import count, large_count, number

_SHORTEST, _LONGEST = 90 * PX, 150 * PX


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
    clear_of: Sequence[Tag] = (),
    longest: float = _LONGEST,
) -> tuple[Arrow, Tag]:
    """In the direction of `move`, at a length that is easy to see."""
    start, length = world.orbit.place(weights), float(np.hypot(*move)) or 1.0
    way = move / length
    tip = start + way * np.clip(length, _SHORTEST, longest)
    arrow = Arrow(start, tip, color, 6)
    arrow.z_index -= 0.5  # it starts under the ball
    side = np.array([1.0 if way[0] > -0.3 else -1.0, way[1] / 2])
    return arrow, world.tag(name, tip, color, side, clear_of=clear_of)


def close_tag(
    scene: FilmScene, run: Run, at: Live[Floats], toward: Floats = UP, clear_of: Sequence[Tag] = ()
) -> list[Tag]:
    """The one way in which the film counts steps: until the cost is within 1% of the lowest, and stays there."""
    row = run.steps_to_within()
    if row is None:
        return []
    words = scene.label("close", step=count(run.number(row)))
    return [
        scene.world.tag(
            words, at, scene.theme.text, toward, note=scene.close_note, gap=2.2 * GAP, clear_of=clear_of
        )
    ]


def rate_tag(scene: FilmScene, rate: Live[float], color: Color | None = None) -> Tag:
    """In the corner over the inset, since a rate belongs to no one place on the map."""
    room = scene.world.column
    return Tag(
        lambda: number(now(rate)),
        room.at(0, 0.86),
        room,
        color or scene.theme.model,
        RIGHT,
        "hero",
        note=scene.label("learning_rate"),
        gap=0,
    )


def steps_text(steps: int) -> str:
    """In full while that is short, and then to three figures."""
    return count(steps) if steps < 10_000 else large_count(round(tidy(steps, 3)))
