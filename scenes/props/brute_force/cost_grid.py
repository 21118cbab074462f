"""Lines tried by brute force: as bars over their slopes, and as tiles that light up by their cost."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from fitreel.core.dataset import Floats
from fitreel.core.studies.brute_force import Grid
from fitreel.stage.axis import Axis
from fitreel.stage.frame.layout import GAP, PX, RIGHT, UP, Region
from fitreel.stage.frame.look import em, symbols, theme
from fitreel.stage.frame.theme import Color, landscape_color, mix
from fitreel.stage.live import Dial
from fitreel.stage.marks import Fill, Mark
from fitreel.stage.part import Depth, Part
from fitreel.stage.plot import Plot
from fitreel.stage.text import Maths, width_of, write

_SEAM = 1.5 * PX


def _glow(share: float) -> Color:
    """The landscape's colours, from 0 for the cheapest to 1 for the dearest, fading as the cost rises."""
    colors = theme()
    lit = mix(landscape_color(colors, share), colors.best, 0.55 * max(1 - 4 * share, 0))
    return mix(lit, colors.background, 0.55 * share**2)


def _spanning(values: Floats) -> Axis:
    return Axis.around(values, pad=0.5 / (len(values) - 1))


class GridMap(Plot):
    """m across and c up, with a tile for each line of the grid."""

    def __init__(self, region: Region, search: Grid) -> None:
        self.search = search
        self.lettering = 1.2 * em("title")
        self.descent = 0.25 * self.lettering * (len(symbols().c) > 1)  # a subscript hangs under the line
        beside = max(1.4 * em("title"), width_of(Maths(symbols().m), self.lettering) + GAP / 2)
        region = replace(region, top=region.top - em("title") - self.descent, right=region.right - beside)
        super().__init__(
            region, _spanning(search.weights[0, :, 1]), _spanning(search.weights[:, 0, 0]), grid=False
        )

    def compose(self) -> Iterable[Mark]:
        yield from super().compose()
        over = (self.region if self.y.shift else self.area).at(0, 1) + (GAP / 2 + self.descent) * UP
        beside = self.area.at(1, 0) + GAP / 2 * RIGHT
        for symbol, at, ink in zip(
            symbols(), (over, beside), (theme().intercept, theme().slope), strict=True
        ):
            yield write(Maths(symbol), at, ink, self.lettering, "bottom-left")

    def place(self, weights: ArrayLike) -> Floats:
        c, m = np.moveaxis(np.asarray(weights), -1, 0)
        return self.point(m, c)

    def tile(self, row: int, column: int) -> Region:
        rows, columns = self.search.costs.shape
        center = self.place(self.search.weights[row, column])
        return Region.around(center, self.area.width / columns, self.area.height / rows).inset(_SEAM)

    @cached_property
    def levels(self) -> Floats:
        """The root parts the costs near the bottom, where the eye is looking."""
        costs = self.search.costs
        return np.sqrt((costs - costs.min()) / np.ptp(costs))


class TriedSlopes(Part):
    """A bar for each line tried in one row of the grid. `sunk` turns the bars into that row's tiles."""

    def __init__(self, plot: Plot, grid_map: GridMap, row: int, tried: Callable[[], float]) -> None:
        super().__init__()
        self.plot, self.map, self.row, self.tried, self.sunk = plot, grid_map, row, tried, Dial(0)

    def compose(self) -> Iterable[Mark]:
        tops = self.plot.point(0, self.map.search.costs[self.row])[:, 1]
        for column, top in enumerate(tops[: int(self.tried()) + 1].tolist()):
            tile = self.map.tile(self.row, column)
            middle = float(self.plot.point(self.map.search.weights[self.row, column, 1], 0)[0])
            bar = Region(middle - tile.width / 2, self.plot.point(0, 0)[1], middle + tile.width / 2, top)
            yield Fill(bar.toward(tile, self.sunk()).corners, _glow(self.map.levels[self.row, column]))


class Tiles(Part):
    """Tiles light up in this order of (row, column), as far as `tried`. The rest wait unlit."""

    layer = Depth.AREA

    def __init__(self, grid_map: GridMap, order: np.ndarray, tried: Callable[[], float]) -> None:
        super().__init__()
        self.tried = tried
        places = [(grid_map.tile(*cell).corners, grid_map.levels[tuple(cell)]) for cell in order.tolist()]
        self.lit = [Fill(corners, _glow(level)) for corners, level in places]
        self.unlit = [Fill(corners, theme().panel) for corners, _ in places]

    def compose(self) -> Iterable[Mark]:
        reached = int(self.tried()) + 1
        return self.lit[:reached] + self.unlit[reached:]
