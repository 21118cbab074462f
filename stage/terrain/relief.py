"""A landscape's surface from one point of view: its outline, its colours, and what it hides.

With no perspective, each column of the picture is an upright slice of the ground. Slices are walked from near
to far, which gives the colours, and the horizon behind which a line is hidden. Colours change slowly, so they are
sampled coarsely; only edges must be sharp, and those are traced as polygons.
"""

from collections.abc import Iterator
from functools import cached_property

import numpy as np

from fitreel.core.dataset import Floats
from fitreel.stage.frame.geometry import joined, pairs
from fitreel.stage.frame.layout import PX, Region
from fitreel.stage.live import blend
from fitreel.stage.marks import Raster
from fitreel.stage.terrain.edges import FAINT
from fitreel.stage.terrain.grid import Grid, bilinear, loops_above
from fitreel.stage.terrain.lighting import colors_of, sunlight

CELL = 5 * PX
_DEPTHS = 128  # samples along a slice
_OWN_GROUND = 2  # such samples just before a point are the ground that it lies on
_LEAP = 5 * CELL  # between two cells' depths, where one hill stands before another
_FAR = np.float32(20)  # scene units
_EMPTY = np.iinfo(np.int64).max


class Relief:
    """The ground point g at height h is seen at `origin + g @ flat + (0, rise × h)`.

    It is drawn up to the height `ceiling`. `closed` from 0 to 1 raises the walls that turn their backs on the
    viewer. `to_slopes` turns a slope over the ground into a true one, to the viewer's right and away.
    """

    def __init__(
        self,
        grid: Grid,
        origin: Floats,
        flat: Floats,
        rise: float,
        to_slopes: Floats,
        ceiling: float,
        closed: float,
    ) -> None:
        self.grid, self.origin, self.flat, self.rise, self.to_slopes = grid, origin, flat, rise, to_slopes
        self.ceiling, self._unflat = ceiling, np.linalg.inv(flat)
        self._facing = self.facing(grid.slopes)
        backs = grid.heights[self._facing < 0] if closed else ()
        self.lip = blend(min(float(np.nanmin(backs)), ceiling), ceiling, closed) if len(backs) else -1.0

    @property
    def can_hide(self) -> bool:
        """No part of a bowl that is cut open stands before another."""
        return self.lip > 0 or not self.grid.is_bowl

    def facing(self, slopes: np.ndarray) -> np.ndarray:
        """Positive where the ground shows its upper side."""
        across, up = (self.rise * self._unflat[1]).tolist()
        return 1 + slopes.real * across + slopes.imag * up

    def place(self, ground: Floats, heights: Floats | float) -> Floats:
        points = self.origin + ground @ self.flat
        points[..., 1] += self.rise * heights
        return points

    @cached_property
    def _outline(self) -> tuple[Floats, tuple[int, ...]]:
        """Polygons round the upper side and round the underside. All run the same way, so they add up."""
        grid = self.grid
        return joined(
            [
                self.place(loop, np.fmin(grid.at(grid.heights, *loop.T), top))[::side]
                for side, top in ((1, self.ceiling), (-1, self.lip))
                if top > 0
                for loop in grid.loops(np.minimum(side * self._facing, top - grid.heights))
            ]
        )

    @cached_property
    def _box(self) -> Region:
        return Region.bounding(self._outline[0] if len(self._outline[0]) else self.origin).inset(-3 * CELL)

    @cached_property
    def _columns(self) -> np.ndarray:
        return np.arange(self._box.left + CELL / 2, self._box.right, CELL, dtype=np.float32)

    @cached_property
    def _crossings(self) -> np.ndarray:
        """The depth, and the ground's x and y, at which each slice enters the ground; then the same where it leaves.

        A depth is how far up the picture the floor under a point is. All else along a slice is blended from
        these, which keeps single precision good however narrow a valley is.
        """
        depths = np.array(self._ends(self._columns))
        x, y = np.moveaxis((pairs(self._columns, depths) - self.origin) @ self._unflat, -1, 0)
        return np.stack([depths, x, y], axis=1).astype(np.float32)

    def _ends(self, x: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The depths at which these slices enter the ground, and leave it."""
        ways = np.where(np.abs(self._unflat[1]) < 1e-9, 1e-9, self._unflat[1])
        reach = np.abs(self.flat[:, 0]).sum() * self.grid.margin * (1 - 1e-6)
        middles = (
            -np.clip(x - self.origin[0], -reach, reach)[:, None] * self._unflat[0] / ways + self.origin[1]
        )
        halves = self.grid.margin / np.abs(ways)
        return (middles - halves).max(axis=1), (middles + halves).min(axis=1)

    @cached_property
    def _slices(self) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """A row for each step from near to far: where it is seen.

        Then the lowest and the highest that is drawn of the stretch to the next step. If none is, they are far apart.
        """
        near, far = self._crossings[:, :, None]
        depths, x, y = near + (far - near) * np.linspace(0, 1, _DEPTHS, dtype=np.float32)[:, None]
        heights = self.grid.at(self.grid.heights, x, y)
        seen = depths + np.float32(self.rise) * heights
        climb = np.diff(seen, axis=0)
        spare = np.where(climb < 0, np.float32(self.lip), np.float32(self.ceiling)) - (
            heights[:-1],
            heights[1:],
        )
        if self.grid.presence is not None:
            presence = np.minimum(self.grid.at(self.grid.presence, x, y), FAINT / 2)
            ends = np.array([presence[:-1], presence[1:]])
            spare = np.where(ends.min(axis=0) > 0, spare, np.minimum(np.nan_to_num(spare, nan=-1), ends))
        with np.errstate(all="ignore"):
            cut = seen[:-1] + climb * spare[0] / (spare[0] - spare[1])
        first, last = np.where(spare > 0, (seen[:-1], seen[1:]), cut)
        is_drawn = np.maximum(*spare) > 0
        return (
            seen,
            np.where(is_drawn, np.minimum(first, last), _FAR),
            np.where(is_drawn, np.maximum(first, last), -_FAR),
        )

    @cached_property
    def _horizons(self) -> tuple[np.ndarray, np.ndarray]:
        """The lowest and the highest that the surface has come, up to each step."""
        lows, highs = self._slices[1:]
        none = np.full_like(lows[:2], _FAR)
        return np.minimum.accumulate(np.vstack([none, lows])), np.maximum.accumulate(
            np.vstack([-none, highs])
        )

    def _clear(self, x: np.ndarray, y: np.ndarray, depths: np.ndarray, ignored: int = 0) -> Floats:
        near, far = self._ends(x)
        rows = (depths - near) / np.maximum(far - near, 1e-9) * (_DEPTHS - 1) + 1 - ignored
        low, high = (bilinear(each, (x - self._columns[0]) / CELL, rows) for each in self._horizons)
        return np.maximum(y - high, low - y)

    def clearance(self, ground: Floats, heights: Floats) -> Floats:
        """How far these points are from being hidden by nearer ground, in scene units. Negative if they are."""
        x, depths = (self.origin + ground @ self.flat).T
        return self._clear(x, depths + self.rise * heights, depths, _OWN_GROUND)

    def drawing(self, ground: Floats, heights: Floats) -> Floats:
        """Positive where the surface is drawn at these points on it."""
        facing = self.facing(self.grid.at(self.grid.slopes, *ground.T))
        drawn = np.minimum(
            np.maximum(facing, 10 * (self.lip - heights) + 1e-3), 10 * (self.ceiling - heights) + 1e-3
        )
        return self.grid.where_present(drawn, *ground.T)

    @cached_property
    def _cells(self) -> np.ndarray:
        """Rows from the bottom. Each cell has its depth above its colour, so that the nearer of two is the smaller."""
        seen, *drawn = self._slices
        columns, rows = len(self._columns), int(self._box.height / CELL) + 1
        places, *ends = (
            (each - np.float32(self._box.bottom + CELL / 2)) / np.float32(CELL) for each in (seen, *drawn)
        )
        firsts, lasts = (np.ceil(each).clip(0, rows).astype(np.int32).ravel() for each in ends)
        # Each stretch fills the cells that it spans. They are laid from far to near, and the last to land stays.
        stretches = np.flatnonzero(lasts > firsts)[::-1]
        counts, firsts = lasts[stretches] - firsts[stretches], firsts[stretches]
        row = np.arange(counts.sum()) + np.repeat(firsts - np.cumsum(counts) + counts, counts)
        stretch = np.repeat(stretches, counts)
        column = stretch % columns
        start, end = places.take(stretch), places.take(stretch + columns)
        steps = (stretch // columns).astype(np.float32) + (row.astype(np.float32) - start) / (end - start)
        near, far = self._crossings.take(column, axis=2)
        depth, *ground = near + (far - near) * (steps / (_DEPTHS - 1))
        slopes, ((a, b), (c, d)) = self.grid.at(self.grid.slopes, *ground), self.to_slopes.tolist()
        right, away = slopes.real * a + slopes.imag * c, slopes.real * b + slopes.imag * d
        tones = self.grid.at(self.grid.tones, *ground)
        if self.grid.is_bowl:
            light = sunlight(right, away, end < start) * np.where(end < start, 1, self._daylight(row, column))
        else:  # Gentler slopes need more light to show, and a hill that is darker than its valleys looks like a pit.
            light = 0.2 + 0.8 * sunlight(-1.8 * right, 0.4 * away, end < start) ** 0.8
            light = np.minimum(light * np.fmin(0.74 + 0.7 * np.fmax(tones, 0), 1.1), 1)
        colors = colors_of(tones, light)
        cells = np.full(rows * columns, _EMPTY)
        cells[row * columns + column] = _in_fine_steps(depth + _FAR) | colors
        return cells.reshape(rows, columns)

    def _daylight(self, rows: np.ndarray, columns: np.ndarray) -> np.ndarray | float:
        """The inside of a bowl falls into shadow as it sinks behind the near wall."""
        if self.lip < 0:
            return 1.0
        seen, _, highs = self._slices
        lip = np.where(np.diff(seen, axis=0) < 0, highs, -_FAR).max(axis=0)
        above = (self._box.bottom + (rows + 0.5) * CELL - lip[columns]) / (0.4 * self.rise + CELL)
        return np.minimum(np.maximum(above, 0) + 1.2 * (1 - self.lip**0.5), 1)

    def marks(self) -> Iterator[Raster]:
        points, breaks = self._outline
        if not len(points):
            return
        cells = self._cells
        for _ in range(2):  # colours reach a little past the outline
            cells = np.where(cells == _EMPTY, _spread(cells, np.minimum), cells)
        if not self.can_hide:
            yield self._raster(points, cells, breaks)
            return
        # Along a crest, the far ground's colours are spread under the edge, and the hill's are laid over them.
        leap = _in_fine_steps(np.array(_LEAP))
        nearest, farthest = (
            _spread(cells, np.minimum),
            _spread(np.where(cells == _EMPTY, 0, cells), np.maximum),
        )
        yield self._raster(points, np.where(farthest - cells > leap, farthest, cells), breaks)
        points, breaks = self._hill_edges(nearest, farthest, leap)
        yield self._raster(points, np.where(cells - nearest > leap, nearest, cells), breaks)

    def _hill_edges(
        self, nearest: np.ndarray, farthest: np.ndarray, leap: np.ndarray
    ) -> tuple[Floats, tuple[int, ...]]:
        """Polygons over what the nearer ground covers, in the cells about each leap in depth."""
        is_leap = farthest - nearest > leap
        middles = np.where(is_leap, nearest // 2 + farthest // 2, 0)
        middles = np.where(is_leap, middles, _spread(middles, np.maximum))
        rows, columns = np.nonzero(middles)
        depths = middles[rows, columns] / _in_fine_steps(np.array(1.0)) - _FAR
        covered = np.full(middles.shape, -CELL)
        covered[rows, columns] = -self._clear(
            self._columns[columns], self._box.bottom + (rows + 0.5) * CELL, depths
        )
        return joined([self._box.at(0, 0) + (loop + 0.5) * CELL for loop in loops_above(covered, 0)[0]])

    def _raster(self, points: Floats, cells: np.ndarray, breaks: tuple[int, ...] = ()) -> Raster:
        colors = np.where(cells == _EMPTY, colors_of(*np.full((2, 1), 0.5)), cells).astype(np.uint32)
        rows, columns = colors.shape
        corners = self._box.at(0, 0) + CELL * np.array([[0, 0], [columns, 0], [0, rows]])
        return Raster(points, colors.view(np.uint8).reshape(rows, columns, 4), corners, breaks=breaks)


def _in_fine_steps(depths: np.ndarray) -> np.ndarray:
    return (depths * 4096).astype(np.int64) << 32


def _spread(cells: np.ndarray, pick: np.ufunc) -> np.ndarray:
    """The least, or the greatest, of each cell and its eight neighbours."""
    tall = cells.copy()
    pick(tall[1:], cells[:-1], out=tall[1:])
    pick(tall[:-1], cells[1:], out=tall[:-1])
    wide = tall.copy()
    pick(wide[:, 1:], tall[:, :-1], out=wide[:, 1:])
    pick(wide[:, :-1], tall[:, 1:], out=wide[:, :-1])
    return wide
