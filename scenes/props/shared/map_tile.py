"""A small copy of a contour map, for setting runs side by side."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import ArrayLike

from fitreel.core.dataset import Floats
from fitreel.stage.contour_map import ContourMap, ring_marks
from fitreel.stage.frame.layout import Region
from fitreel.stage.frame.look import theme
from fitreel.stage.live import Dial, blend, phase
from fitreel.stage.marks import Mark, Stroke
from fitreel.stage.part import Depth, Part


class MapTile(Part):
    """It has no axes. As `dealt` goes from 0 to 1, it moves from on top of the map to its own room."""

    layer = Depth.AXES

    def __init__(self, chart: ContourMap, room: Region, dealt: Dial) -> None:
        super().__init__()
        self.chart, self.room, self.dealt = chart, room, dealt
        held = Region.bounding(chart.place(chart.landscape.visited))
        self.shrunk = 0.8 / max(held.width / room.width, held.height / room.height, 0.8)

    def settled(self, weights: ArrayLike) -> Floats:
        """Where lines stand once the tile is in its room."""
        return self.room.center + (self.chart.place(weights) - self.chart.area.center) * self.shrunk

    def compose(self) -> Iterable[Mark]:
        chart, dealt = self.chart, self.dealt()
        area, zoom = chart.area.toward(self.room, dealt), blend(1.0, self.shrunk, dealt)
        seen = np.array([area.width / chart.area.width, area.height / chart.area.height]) / zoom
        window = Region.around(chart.window.center, *seen * (chart.window.width, chart.window.height))
        if 0 < dealt < 1:  # an edge, so that tiles on top of each other read as cards
            yield Stroke(area.corners, theme().background, 16 * phase(dealt, 0, 0.03), closed=True)
        yield from ring_marks(chart.outlines(window, area, window), area)
