"""Where a model crosses a level: a line's bounds of 0 and 1, and a classifier's even odds."""

from collections.abc import Iterable

import numpy as np

from fitreel.core.dataset import Floats
from fitreel.core.studies.logistic import EVEN, log_odds
from fitreel.scenes.world.scatter import Scatter, on_top
from fitreel.stage.frame.geometry import head_of, pairs, where_positive
from fitreel.stage.frame.layout import PX, Region
from fitreel.stage.frame.look import theme
from fitreel.stage.live import Dial, blend, phase
from fitreel.stage.marks import Fill, Mark, Stroke
from fitreel.stage.part import Depth, Part, Sketch
from fitreel.stage.series import DASHED, Function

SHADED = (0.1, 0.5, 0.9)  # the shade deepens at each of these chances


class Bounds(Part):
    """Drawn in, it traces 0 and 1, and then marks where a straight line leaves them."""

    def __init__(self, plot: Scatter, line: Function) -> None:
        super().__init__()
        self.plot, self.line, self.z_index = plot, line, Depth.LINE + 0.3
        on_top(self)

    def compose(self) -> Iterable[Mark]:
        plot, colors, lit = self.plot, theme(), phase(self.drawn(), 0.5, 1)
        x = np.array([plot.x.low, plot.x.high])
        heights = self.line(x)
        for bound, over in ((0, -heights), (1, heights - 1)):
            level = plot.point(x, bound)
            yield Stroke(head_of(level, phase(self.drawn(), 0, 0.6)), colors.text, 2.5, opacity=0.8)
            if len(ends := where_positive(plot.point(x, heights), over)[0]):
                wedge = np.vstack([ends, pairs(ends[::-1, 0], level[0, 1])])
                yield Fill(wedge, colors.error, opacity=0.22 * lit, clip=plot.area)
                yield Stroke(ends, colors.error, 9, opacity=lit, clip=plot.area.inset(-6 * PX))


class Boundary(Part):
    """The line of even odds, given the log odds at rows of x and y. Its `shade` is on the side of yes.

    Once that is `graded`, it deepens with the chance.
    """

    def __init__(self, plot: Scatter, odds: Function) -> None:
        super().__init__()
        self.plot, self.odds, self.graded = plot, odds, Dial()
        self.shade = on_top(Sketch(self._shades, Depth.AREA))
        on_top(self)

    def _beyond(self, chance: float, odds: Function) -> tuple[Floats, Floats]:
        """The outline of the plot's part where a yes is likelier than this, and the ends of its inner edge."""
        x, y = self.plot.x, self.plot.y
        corners = Region(x.low, y.low, x.high, y.high).corners[[0, 1, 2, 3, 0]]
        over, points = odds(corners) - log_odds(chance), self.plot.point(*corners.T)
        outline = where_positive(points, over * (np.abs(over).max() > EVEN))[0]
        return outline, outline[~(outline[:, None] == points).all(axis=-1).any(axis=1)]

    def ends(self, odds: Function, chance: float = 0.5) -> Floats:
        """Of the line on which these odds give this chance: two, or none if it is out of sight."""
        return self._beyond(chance, odds)[1]

    def _shades(self) -> Iterable[Mark]:
        for chance in SHADED:
            outline, edge = self._beyond(chance, self.odds)
            graded, is_even = self.graded(), chance == 0.5
            if len(outline):
                yield Fill(outline, theme().data, opacity=blend(0.14 * is_even, 0.07, graded))
            if len(edge) and not is_even:
                yield Stroke(edge, theme().data, 2, DASHED, opacity=0.7 * graded, clip=self.plot.area)

    def compose(self) -> Iterable[Mark]:
        if len(ends := self.ends(self.odds)):
            for width, opacity in ((17, 0.13), (6, 1)):
                yield Stroke(
                    head_of(ends, self.drawn()), theme().model, width, opacity=opacity, clip=self.plot.area
                )
