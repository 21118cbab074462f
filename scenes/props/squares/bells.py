"""Bell-shaped scatter about a line."""

from collections.abc import Iterable

import numpy as np

from fitreel.core.dataset import Floats
from fitreel.core.studies.squares import bell
from fitreel.stage.frame.geometry import segments
from fitreel.stage.frame.layout import RIGHT
from fitreel.stage.frame.look import theme
from fitreel.stage.marks import Fill, Mark, Rules, Stroke
from fitreel.stage.part import Depth, Part
from fitreel.stage.plot import Plot
from fitreel.stage.series import Function


class Bells(Part):
    """A bell on its side at each row, centred on the line, with a bar as long as the bell is high at the row."""

    layer = Depth.AREA

    def __init__(self, plot: Plot, x: Floats, y: Floats, line: Function, noise: float) -> None:
        super().__init__()
        self.plot, self.x, self.y, self.line, self.noise = plot, x, y, line, noise

    def compose(self) -> Iterable[Mark]:
        plot, colors, offsets = self.plot, theme(), np.linspace(-3.2, 3.2, 49) * self.noise
        reach = 0.11 * plot.area.width * self.drawn() * RIGHT
        middles, clip = self.line(self.x), plot.area
        spines = plot.point(self.x[:, None], middles[:, None] + offsets)
        outlines = spines + bell(offsets, self.noise)[:, None] * reach
        yield Fill(outlines, colors.model, opacity=0.14, clip=clip)
        yield Stroke(outlines, colors.model, 2.5, opacity=0.8, clip=clip)
        yield Rules(spines[:, [0, -1]], colors.quiet, opacity=0.6, clip=clip)
        rows = plot.point(self.x, self.y)
        bars = segments(rows, rows + bell(self.y - middles, self.noise)[:, None] * reach)
        yield Stroke(bars, colors.data, 6, clip=clip)
