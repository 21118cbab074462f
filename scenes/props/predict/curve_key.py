"""The name of a plot's only curve."""

from collections.abc import Iterable

import numpy as np

from fitreel.stage.frame.geometry import pairs
from fitreel.stage.frame.layout import GAP
from fitreel.stage.frame.look import theme
from fitreel.stage.frame.theme import Color
from fitreel.stage.marks import Mark, Stroke
from fitreel.stage.part import Depth, Part, Sketch
from fitreel.stage.plot import Plot
from fitreel.stage.text import width_of, write


def curve_key(plot: Plot, name: str, color: Color, on_right: bool) -> Part:
    """A dash and a name in a top corner, in the margin that the dots leave free."""

    def compose() -> Iterable[Mark]:
        room = plot.area.inset(GAP / 2, 0)
        left = room.right - min(width_of(name, bold=True) + 2 * GAP, room.width) if on_right else room.left
        at = left + 2 * GAP, room.top
        text = write(name, at, color, anchor="top-left", bold=True, within=room, halo=theme().background)
        middle = text.place(np.array([0, text.rise / 2]))[1]
        yield Stroke(pairs((left, left + 1.4 * GAP), middle), color, 5)
        yield text

    return Sketch(compose, Depth.TEXT)
