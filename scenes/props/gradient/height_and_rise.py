"""What a line's two weights measure on the data's plot."""

from collections.abc import Iterable, Sequence

import numpy as np

from fitreel.core.dataset import Floats
from fitreel.stage.frame.geometry import head_of
from fitreel.stage.frame.layout import GAP, LEFT, UP
from fitreel.stage.frame.look import theme
from fitreel.stage.live import blend, phase
from fitreel.stage.markers import arrow
from fitreel.stage.marks import Discs, Mark, Stroke
from fitreel.stage.part import Depth, Part
from fitreel.stage.plot import Plot
from fitreel.stage.series import DASHED
from fitreel.stage.text import write


class HeightAndRise(Part):
    """Drawn in: a dot on the line at the first `x`, then an arrow for how far it has risen by the second."""

    layer = Depth.MARKER

    def __init__(self, plot: Plot, x: Floats, weights: Floats, names: Sequence[str]) -> None:
        super().__init__()
        self.plot, self.x, self.weights, self.names = plot, x, weights, names

    def compose(self) -> Iterable[Mark]:
        colors, area, (height, rise) = theme(), self.plot.area, self.weights
        dotted, across, risen = (phase(self.drawn(), *span) for span in ((0, 0.2), (0.35, 0.65), (0.65, 1)))
        start, corner, top = self.plot.point(self.x[[0, 1, 1]], [height, height, height + rise])
        yield Stroke(head_of(np.array([start, corner]), across), colors.intercept, 3, DASHED, clip=area)
        yield from arrow(corner, blend(corner, top, risen), colors.slope, 6, area)
        yield Discs(start, colors.intercept, 13 * dotted, edge=colors.background, clip=area)
        # The height is named on the side of the dashes that the line leaves free.
        places = start - np.copysign(1.45 * GAP, rise) * UP, blend(corner, top, 0.3) + GAP * LEFT
        styles = (colors.intercept, "left", dotted), (colors.slope, "right", risen)
        for name, at, (color, anchor, opacity) in zip(self.names, places, styles, strict=True):
            yield write(
                name,
                at,
                color,
                "large",
                anchor,
                bold=True,
                within=area,
                halo=colors.background,
                opacity=opacity,
            )
