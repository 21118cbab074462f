"""The curve that a fit has missed, those that luck could make, a funnel, and words that keep clear of the dots."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from fitreel.core.dataset import Floats
from fitreel.scenes.world.scatter import Scatter, on_top
from fitreel.scenes.world.tags import Tag
from fitreel.stage.frame.layout import DOWN, GAP, RIGHT
from fitreel.stage.frame.look import Size, theme
from fitreel.stage.frame.theme import Color
from fitreel.stage.marks import Fill, Mark, Stroke
from fitreel.stage.part import Depth, Part
from fitreel.stage.series import DASHED, Curve, Function

_APART = 1.6 * GAP


class Trend(Curve):
    """It goes only as far as the rows do, on a band that parts it from a crowd of dots."""

    def __init__(self, plot: Scatter, heights: Function, x: Floats) -> None:
        super().__init__(plot, heights, theme().best, 6.5, dashed=True, between=(x.min(), x.max()))
        self.z_index = Depth.LINE + 0.5
        on_top(self)

    def compose(self) -> Iterable[Mark]:
        for line in super().compose():
            assert isinstance(line, Stroke)
            yield replace(line, color=theme().background, width=11, opacity=0.8)
            yield line


class Luck(Part):
    """Drawn in, it fans out from a residual plot's zero, as far as this bend and its mirror image."""

    layer = Depth.AREA

    def __init__(self, plot: Scatter, bend: Function, x: Floats) -> None:
        super().__init__()
        self.plot, self.along = plot, np.linspace(x.min(), x.max(), 80)
        self.heights = np.outer(np.linspace(-1, 1, 9), bend(self.along))
        on_top(self)

    def compose(self) -> Iterable[Mark]:
        curves, ink, area = (
            self.plot.point(self.along, self.drawn() * self.heights),
            theme().quiet,
            self.plot.area,
        )
        yield Fill(np.vstack([curves[0], curves[-1, ::-1]]), ink, opacity=0.1, clip=area)
        yield Stroke(curves, ink, 2, opacity=0.45, clip=area)


class Spread(Part):
    """Drawn in, it opens from a residual plot's zero, as far as this edge on either side."""

    layer = Depth.AREA

    def __init__(self, plot: Scatter, edge: Function, x: Floats) -> None:
        super().__init__()
        self.plot, self.edge, self.along = plot, edge, np.linspace(x.min(), x.max(), 80)
        on_top(self)

    def compose(self) -> Iterable[Mark]:
        edges = self.plot.point(self.along, np.outer([-1, 1], self.drawn() * self.edge(self.along)))
        ink, area = theme().error, self.plot.area
        yield Fill(np.vstack([edges[0], edges[1, ::-1]]), ink, opacity=0.13, clip=area)
        yield Stroke(edges, ink, 4, DASHED, clip=area)


class Entry(NamedTuple):
    text: str
    color: Color
    note: str = ""


def in_the_clear(
    plot: Scatter, x: Floats, y: Floats, curves: Sequence[Function], entries: Sequence[Entry], size: Size
) -> list[Tag]:
    """Together, as near to the middle of the plot's top as these dots and curves allow. In a low plot, side by side."""
    room, along = plot.inside(), np.linspace(plot.x.low, plot.x.high, 60)
    taken = np.vstack([plot.point(x, y), *(plot.point(along, curve(along)) for curve in curves)])
    boxes = [Tag(each.text, room.center, room, size=size, note=each.note).box() for each in entries]
    cell = np.max([(box.width, box.height) for box in boxes], axis=0)
    way = DOWN if len(entries) * (cell[1] + _APART) < 0.7 * room.height else RIGHT
    offsets = np.outer(np.arange(len(entries)) - (len(entries) - 1) / 2, way * (cell + _APART))
    width, height = cell + np.ptp(offsets, axis=0)
    places = plot.clearing(width, height, taken, plot.area.at(0.5, 1)) + offsets
    return [
        Tag(each.text, at, room, each.color, size=size, note=each.note)
        for each, at in zip(entries, places, strict=True)
    ]
