"""A question put to a plot: what is y at this x?"""

from collections.abc import Iterable

import numpy as np

from fitreel.core.dataset import Dataset
from fitreel.stage.frame.geometry import head_of
from fitreel.stage.frame.layout import GAP, Region
from fitreel.stage.frame.look import em, theme
from fitreel.stage.frame.theme import Color
from fitreel.stage.live import Live, now, phase
from fitreel.stage.marks import Discs, Mark, Stroke
from fitreel.stage.part import Depth, Part
from fitreel.stage.plot import Plot
from fitreel.stage.text import paragraph, write


class Query(Part):
    """A guide that rises from x: to a question mark, or to the answer and across to the y axis."""

    layer = Depth.MARKER

    def __init__(
        self,
        plot: Plot,
        x: Live[float],
        answer: Live[float] | None = None,
        color: Color | None = None,
        height: Live[float] = 0.62,  # of the question mark, as a share of the plot
    ) -> None:
        super().__init__()
        self.mark_height = height
        self.plot, self.x, self.answer, self.ink = plot, x, answer, color or theme().model

    def compose(self) -> Iterable[Mark]:
        plot, drawn = self.plot, self.drawn()
        foot = plot.point(now(self.x), plot.y.low)
        if self.answer is None:
            top, arrived = (
                np.array([foot[0], plot.area.at(0, now(self.mark_height))[1]]),
                phase(drawn, 0.6, 1),
            )
            yield Stroke(head_of(np.array([foot, top]), drawn), self.ink, 3, (9, 11))
            yield Discs(top, theme().background, 38 * arrived)
            yield Discs(top, self.ink, 38 * arrived, hollow=4)
            yield write("?", top, self.ink, "title", bold=True, opacity=arrived)
        else:
            top = plot.area.nearest(plot.point(now(self.x), now(self.answer)))
            yield Stroke(
                head_of(np.array([foot, top, (plot.area.left, top[1])]), drawn), self.ink, 3, (9, 11)
            )
            yield Discs(top, self.ink, 14 * phase(drawn, 0.4, 0.6), edge=theme().background)


class QueryCard(Part):
    """The same in words: x's name and value, over y's name and a question mark."""

    layer = Depth.TEXT

    def __init__(self, region: Region, dataset: Dataset, x: str) -> None:
        super().__init__()
        self.region = region
        self.entries = (dataset.x_column.name, x, theme().data), (dataset.y_column.name, "?", theme().model)

    def compose(self) -> Iterable[Mark]:
        for room, (name, value, color) in zip(self.region.rows(1, 1), self.entries, strict=True):
            name_room, value_room = Region.around(
                room.center, room.width, 2.2 * em("body") + em("hero") + GAP
            ).cut_top(2.2 * em("body"))
            yield from paragraph(name, name_room, theme().quiet, "body", "bottom-left")
            yield write(value, value_room.at(0, 1), color, "hero", "top-left", bold=True, within=value_room)
