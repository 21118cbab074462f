"""Names at the tips of arrows that start from one point of the map."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from fitreel.core.dataset import Floats
from fitreel.scenes.world.tags import Tag
from fitreel.scenes.world.world import World
from fitreel.stage.frame.layout import GAP
from fitreel.stage.frame.theme import Color
from fitreel.stage.markers import Arrow
from fitreel.stage.marks import Stroke

_SIDES = (1, 0), (-1, 0), (1, 1), (-1, 1), (1, -1), (-1, -1), (0, 1), (0, -1)


class ArrowTags:
    """Each tag stands on the side that it is given, unless it would hide an arrow there, or the compass's."""

    def __init__(self, world: World, start: Floats, moves: Floats) -> None:
        self.world, self.start = world, start
        ends = [
            *(world.scene.view.seen([start, start + move]) for move in moves),
            *(mark.points for mark in world.compass.marks() if isinstance(mark, Stroke)),
        ]
        self.shafts = np.vstack([np.linspace(tail, tip, 16) for tail, tip in ends])

    def at(
        self, move: Floats, text: str, ink: Color, side: ArrayLike, clear_of: Sequence[Tag], **style: Any
    ) -> Tag:
        world, tip = self.world, self.start + move
        seen = world.scene.view.seen(tip)
        style["clear_of"] = [world.compass, *clear_of]

        def harm(tag: Tag) -> tuple[bool, float]:
            box = tag.box().inset(-0.8 * GAP, -0.4 * GAP)
            is_hiding = any(box.overlaps(other.box()) for other in tag.clear_of)
            strayed = np.hypot(*(box.nearest(seen) - seen)) // (3 * GAP)
            return is_hiding, float(box.holds(self.shafts).sum() + 2 * strayed)

        return min((world.tag(text, tip, ink, toward, **style) for toward in (side, *_SIDES)), key=harm)

    def arrow(self, move: Floats, name: str, ink: Color, clear_of: Sequence[Tag]) -> tuple[Arrow, Tag]:
        arrow, way = Arrow(self.start, self.start + move, ink, 6), move / (np.hypot(*move) or 1)
        arrow.z_index -= 0.5  # it starts under the ball
        side = 1 if way[0] > -0.3 else -1, way[1] / 2
        return arrow, self.at(move, name, ink, side, gap=2.2 * GAP, clear_of=clear_of)
