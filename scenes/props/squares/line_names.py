"""Names for two lines that move, each where the least will come in its way."""

from collections.abc import Sequence

import numpy as np

from fitreel.core.dataset import Floats
from fitreel.scenes.world.scatter import Scatter
from fitreel.scenes.world.tags import Tag
from fitreel.stage.frame.geometry import pairs
from fitreel.stage.frame.layout import GAP
from fitreel.stage.frame.look import em
from fitreel.stage.frame.theme import Color
from fitreel.stage.series import Function
from fitreel.stage.text import width_of

_ALONG = np.linspace(-1, 1, 21)


def line_name(
    scatter: Scatter,
    text: str,
    ink: Color,
    line: Function,
    moments: Sequence[Sequence[Function]],
    dots: Floats,
    clear_of: Sequence[Tag] = (),
) -> Tag:
    """It rides over or under its line, at one place across the plot as that now stands.

    `moments` are this line and the other as they will stand, and `dots` all places that a dot will pass.
    """
    area, axis = scatter.area, scatter.x
    half = np.array([min(width_of(text, "large", bold=True), scatter.inside().width), 0.8 * em("large")]) / 2
    room = scatter.inside().inset(*half.tolist())

    def passing(line: Function, middle: Floats) -> Floats:
        x = axis.low + (middle[..., None] + half[0] * _ALONG - area.left) / area.width * axis.span
        return scatter.point(x, line(x))

    def beside(line: Function, middle: Floats, side: Floats) -> Floats:
        outermost = (side[..., None] * passing(line, middle)[..., 1]).max(axis=-1)
        return pairs(middle, side * (outermost + half[1] + 0.7 * GAP))

    middles, sides = np.tile(room.center[0] + _ALONG * room.width / 2, 2), np.repeat([1.0, -1], len(_ALONG))
    crowding = 0.1 * np.abs(middles - room.center[0]) / area.width
    for own, other in moments:
        places = beside(own, middles, sides)
        crowding += np.abs(places - room.nearest(places))[:, 1] / GAP
        for points in (dots, passing(other, middles)):
            apart = np.maximum(np.abs(points - places[:, None]) - half, 0)
            crowding += np.exp(-np.linalg.norm(apart, axis=-1).min(axis=-1) / GAP)
    middle, side = middles[crowding.argmin()], sides[crowding.argmin()]
    return Tag(text, lambda: beside(line, middle, side), scatter.inside, ink, size="large", clear_of=clear_of)
