"""A landscape seen from above, with a ring for each level."""

from collections.abc import Callable, Iterable, Sequence

import numpy as np
from numpy.typing import ArrayLike

from fitreel.core.dataset import Floats
from fitreel.stage.frame.geometry import joined
from fitreel.stage.frame.layout import PX, Region
from fitreel.stage.frame.look import theme
from fitreel.stage.frame.theme import landscape_color, mix
from fitreel.stage.live import Derived, Dial, stagger
from fitreel.stage.marks import Fill, Mark, Stroke
from fitreel.stage.part import Depth, Sketch
from fitreel.stage.plot import Plot
from fitreel.stage.terrain.grid import loops_above
from fitreel.stage.terrain.landscape import Landscape

_CELL = 7 * PX


class ContourMap(Plot):
    """A plot of one knob against the other, which holds all that the landscape was given."""

    def __init__(self, region: Region, landscape: Landscape, pad: float = 0.2, rings: int = 12) -> None:
        self.landscape, self.rings = landscape, rings
        self.spread = Dial(1)  # from 0 to 1, the rings spread out from the lowest point
        # The room for the ticks sets the area's shape, and the shape sets the ticks: measure twice.
        area, gutter = region, 0.0
        for _ in range(2):
            self.window = landscape.window(landscape.visited, area.width / area.height, pad)
            gutter = max(gutter, Plot(region, *landscape.axes(self.window)).gutter)
            area = Plot(region, *landscape.axes(self.window), gutter=gutter).area
        self.window = landscape.window(landscape.visited, area.width / area.height, pad)
        super().__init__(region, *landscape.axes(self.window), grid=False, gutter=gutter)
        self._outlines = Derived(lambda: self.outlines(self.shown_window(), self.area, self.window))

    def shown_window(self) -> Region:
        """What the area shows at this moment. The rings' levels stay those of `window`."""
        return self.window

    def place(self, weights: ArrayLike) -> Floats:
        """Where weights stand on the map."""
        window, area = self.shown_window(), self.area
        shares = (self.landscape.flat(weights) - window.at(0, 0)) / (window.width, window.height)
        return area.at(0, 0) + shares * (area.width, area.height)

    def outlines(self, window: Region, area: Region, levels_of: Region) -> list[list[Floats]]:
        """Each ring's polygons, innermost first, with this window drawn on this area."""
        # The samples reach past the area, so that a ring which it cuts is closed out of sight.
        counts = np.ceil(np.array([area.width, area.height]) / _CELL).clip(2, 400).astype(int)
        shares = np.stack(np.meshgrid(*(np.arange(-1, count + 2) / count for count in counts)), axis=-1)
        depths = -self._tones(window, shares)
        top = (
            np.nanmax(self._tones(levels_of, shares[1:-1, 1:-1][[0, -1]][:, [0, -1]]))
            if self.landscape.is_bowl
            else 1.0
        )
        cell = np.array([area.width, area.height]) / counts
        rings = loops_above(depths, *-top * ring_shares(self.rings))
        return [[area.at(0, 0) + (loop - 1) * cell for loop in ring] for ring in rings]

    def _tones(self, window: Region, shares: Floats) -> Floats:
        weights = self.landscape.flat(window.at(0, 0) + shares * (window.width, window.height))
        tones = self.landscape.tone(self.landscape.cost(weights))
        return tones if self.landscape.is_bowl else np.minimum(tones, 1)

    def level(self, weights: Callable[[], Floats]) -> Sketch:
        """The ring of all weights that cost the same as these."""

        def marks() -> Iterable[Mark]:
            landscape = self.landscape
            ground, breaks = joined(landscape.contour(float(landscape.height(landscape.cost(weights())))))
            ring = self.place(landscape.weights(ground))
            yield Stroke(ring, theme().text, 2.5, breaks=breaks, clip=self.area, opacity=0.75)

        return Sketch(marks, Depth.ERRORS)

    def compose(self) -> Iterable[Mark]:
        yield from ring_marks(self._outlines(), self.area, self.spread())
        yield from super().compose()


def ring_shares(rings: int) -> Floats:
    """Even steps outwards, of which the last just passes 1."""
    return (np.arange(rings) + 0.6) / (rings - 0.41)


def ring_marks(
    rings: Sequence[Sequence[Floats]], area: Region, spread: float = 1.0, shares: Floats | None = None
) -> Iterable[Mark]:
    """Coloured bands inside these rings, each of some polygons. They come innermost first, at these `shares` of the rim."""
    colors = theme()
    yield Fill(area.corners, colors.panel, clip=area)
    bands = zip(
        rings, ring_shares(len(rings)) if shares is None else shares, stagger(spread, len(rings)), strict=True
    )
    for ring, share, shown in reversed(list(bands)):
        color, (points, breaks) = landscape_color(colors, min(share, 1)), joined(ring)
        yield Fill(
            points,
            mix(color, colors.background, 0.3 + 0.3 * min(share, 1)),
            breaks=breaks,
            clip=area,
            opacity=shown,
        )
        yield Stroke(
            points, mix(color, colors.text, 0.12), 2, closed=True, breaks=breaks, clip=area, opacity=shown
        )
