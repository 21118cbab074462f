"""The part of a plot where nothing was measured."""

from collections.abc import Iterable

from fitreel.stage.frame.geometry import pairs
from fitreel.stage.frame.layout import GAP, Region
from fitreel.stage.frame.look import theme
from fitreel.stage.marks import Fill, Mark, Stroke
from fitreel.stage.part import Depth, Part
from fitreel.stage.plot import Plot
from fitreel.stage.text import write


class NoData(Part):
    """Shades the plot to the right of the last measured x."""

    layer = Depth.AREA

    def __init__(self, plot: Plot, edge: float, name: str) -> None:
        super().__init__()
        self.plot, self.edge, self.title = plot, edge, name

    def compose(self) -> Iterable[Mark]:
        area, colors = self.plot.area, theme()
        left = float(self.plot.point(self.edge, 0)[0])
        yield Fill(Region(left, area.bottom, area.right, area.top).corners, colors.quiet, opacity=0.13)
        yield Stroke(pairs(left, (area.bottom, area.top)), colors.quiet, 2)
        at = left + GAP, area.top - GAP
        yield write(self.title, at, colors.text, "body", "top-left", bold=True, within=area)
