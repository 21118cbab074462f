"""The cost seen from above, with a ring for each level."""

from collections.abc import Callable, Iterable

import numpy as np
from numpy.typing import ArrayLike

from fitreel.core.dataset import Floats
from fitreel.stage.frame.geometry import heading
from fitreel.stage.frame.layout import Region
from fitreel.stage.frame.look import theme
from fitreel.stage.frame.theme import landscape_color, mix
from fitreel.stage.live import Dial, stagger
from fitreel.stage.marks import Fill, Mark, Stroke
from fitreel.stage.part import Depth, Sketch
from fitreel.stage.plot import Plot
from fitreel.stage.terrain.landscape import Landscape

_FINE_CIRCLE = heading(np.linspace(0, 2 * np.pi, 240, endpoint=False))


class ContourMap(Plot):
    """A plot of slope against height that holds all that the landscape was given."""

    def __init__(self, region: Region, landscape: Landscape, pad: float = 0.2, rings: int = 12) -> None:
        self.landscape, self.rings = landscape, rings
        self.spread = Dial(1)  # from 0 to 1, the rings spread out from the best line
        # The room for the ticks sets the area's shape, and the shape sets the ticks: measure twice.
        area, gutter = region, 0.0
        for _ in range(2):
            self.window = landscape.window(landscape.visited, area.width / area.height, pad)
            gutter = max(gutter, Plot(region, *landscape.axes(self.window)).gutter)
            area = Plot(region, *landscape.axes(self.window), gutter=gutter).area
        self.window = landscape.window(landscape.visited, area.width / area.height, pad)
        super().__init__(region, *landscape.axes(self.window), grid=False, gutter=gutter)

    def place(self, weights: ArrayLike) -> Floats:
        """Where lines stand on the map."""
        height, rise = np.moveaxis(np.asarray(weights), -1, 0)
        return self.point(rise / self.landscape.problem.scaling.span, height)

    def outlines(self, window: Region) -> Floats:
        """The weights round each ring, innermost first, out to the farthest corner of a window."""
        farthest = float(np.hypot(*self.landscape.disc(window.corners[:, ::-1]).T).max())
        return self.landscape.weights(_FINE_CIRCLE * farthest * ring_shares(self.rings)[:, None, None])

    def level(self, weights: Callable[[], Floats]) -> Sketch:
        """The ring of all lines that cost the same as this one."""

        def marks() -> Iterable[Mark]:
            radius = np.hypot(*self.landscape.disc(weights()))
            ring = self.place(self.landscape.weights(_FINE_CIRCLE * radius))
            yield Stroke(ring, theme().text, 2.5, closed=True, clip=self.area, opacity=0.75)

        return Sketch(marks, Depth.ERRORS)

    def compose(self) -> Iterable[Mark]:
        yield from ring_marks(self.place(self.outlines(self.window)), self.area, self.spread())
        yield from super().compose()


def ring_shares(rings: int) -> Floats:
    """Even steps outwards, of which the last just passes 1."""
    return (np.arange(rings) + 0.6) / (rings - 0.41)


def ring_marks(rings: Floats, area: Region, spread: float = 1.0) -> Iterable[Mark]:
    """Coloured bands inside these outlines, which come innermost first."""
    colors = theme()
    yield Fill(area.corners, colors.panel, clip=area)
    bands = zip(rings, ring_shares(len(rings)), stagger(spread, len(rings)), strict=True)
    for ring, share, shown in reversed(list(bands)):
        color = landscape_color(colors, min(share, 1))
        yield Fill(ring, mix(color, colors.background, 0.3 + 0.3 * share), clip=area, opacity=shown)
        yield Stroke(ring, mix(color, colors.text, 0.12), 2, closed=True, clip=area, opacity=shown)
