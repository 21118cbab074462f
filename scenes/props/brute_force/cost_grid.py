"""Lines tried by brute force: as bars over their slopes, and as tiles that light up by their cost."""

from collections.abc import Callable, Iterable
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from fitreel.core.dataset import Floats
from fitreel.core.models.polynomial import Polynomial
from fitreel.core.studies.brute_force import Grid
from fitreel.stage.axis import Axis
from fitreel.stage.frame.geometry import rounded
from fitreel.stage.frame.layout import DOWN, GAP, PX, UP, Region
from fitreel.stage.frame.look import em, theme
from fitreel.stage.frame.theme import Color, landscape_color, mix
from fitreel.stage.live import Dial
from fitreel.stage.marks import Fill, Mark
from fitreel.stage.part import Depth, Part
from fitreel.stage.plot import Plot
from fitreel.stage.text import paragraph

_SEAM = 1.5 * PX


def _glow(share: float) -> Color:
    """The landscape's colours, from 0 for the cheapest to 1 for the dearest, fading as the cost rises."""
    colors = theme()
    lit = mix(landscape_color(colors, share), colors.best, 0.55 * max(1 - 4 * share, 0))
    return mix(lit, colors.background, 0.55 * share**2)


def _spanning(values: Floats, name: str, color: Color) -> Axis:
    return Axis.around(values, name, 0.5 / (len(values) - 1), color)


class GridMap(Plot):
    """Slope across and height up, with a tile for each line of the grid."""

    def __init__(
        self, region: Region, problem: Polynomial, search: Grid, height_name: str, slope_name: str
    ) -> None:
        self.search, self.span = search, problem.scaling.span
        super().__init__(
            region,
            _spanning(search.weights[0, :, 1] / self.span, slope_name, theme().slope),
            _spanning(search.weights[:, 0, 0], height_name, theme().intercept),
            grid=False,
        )

    def place(self, weights: ArrayLike) -> Floats:
        height, rise = np.moveaxis(np.asarray(weights), -1, 0)
        return self.point(rise / self.span, height)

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
            bar = Region(tile.left, self.plot.area.bottom, tile.right, top)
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


class GlowKey(Part):
    """What the tiles' colours mean, as an upright strip with the cheapest at its foot."""

    layer = Depth.TEXT

    def __init__(self, region: Region, low: str, high: str) -> None:
        super().__init__()
        self.region, self.low, self.high = region, low, high

    def compose(self) -> Iterable[Mark]:
        region, colors = self.region, theme()
        ramp = Region.around(region.center, 1.3 * GAP, 0.45 * region.height)
        for share, chip in zip(np.linspace(1, 0, 9), ramp.rows(*[1] * 9, gap=2 * _SEAM), strict=True):
            yield Fill(rounded(chip, 3), _glow(share))
        for words, end, way in (self.high, 1, UP), (self.low, 0, DOWN):
            room = Region.around(ramp.at(0.5, end) + 1.7 * em("small") * way, region.width, 2.4 * em("small"))
            yield from paragraph(words, room, colors.quiet)
