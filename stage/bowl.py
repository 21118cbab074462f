"""A landscape as a lit surface, and the ball and the path that lie on it."""

from collections.abc import Iterable, Sequence

import numpy as np

from fitreel.core.dataset import Floats
from fitreel.core.run import between_steps
from fitreel.stage.frame.geometry import joined, thinned, where_positive
from fitreel.stage.frame.layout import PX
from fitreel.stage.frame.look import theme
from fitreel.stage.frame.theme import Color, landscape_color, mix
from fitreel.stage.live import Derived, Dial, Live, blend, now, phase
from fitreel.stage.markers import Ball
from fitreel.stage.marks import Discs, Mark, Stroke
from fitreel.stage.orbit import Orbit
from fitreel.stage.part import Depth, Part
from fitreel.stage.terrain.fit_landscape import FitLandscape
from fitreel.stage.terrain.relief import Relief

_SOFTNESS = 0.45  # slopes are lit as if they were this much gentler
_DRAPE = 0.012  # of the ground, between two points of a path
_MOST_POINTS, _MOST_BEADS, _MOST_VISITS = 3000, 300, 3


class Bowl(Part):
    """Drawn in, it fills from the bottom up. At `closed` 0 the walls that turn their backs on the viewer are cut away.

    A line's bowl starts open, so that a path inside it shows. Any other landscape starts closed.
    """

    layer = Depth.AREA

    def __init__(self, orbit: Orbit, shadow: bool = True, ghost: bool = True) -> None:
        """`shadow` casts a line's rings on the floor. `ghost` keeps a faint rim where a wall is cut away."""
        super().__init__()
        landscape = orbit.landscape
        self.has_shadow, self.has_ghost = shadow and landscape.is_bowl, ghost
        self.orbit, self.closed = orbit, Dial(not landscape.is_bowl)
        self.relief = Derived(self._relief)
        self._rings = self._on_the_surface([line for _, lines in landscape.rings for line in lines])
        self._ribs, self._creases, self._cut = (
            self._on_the_surface(lines) if lines else None
            for lines in (landscape.ribs(), landscape.creases(), landscape.cut())
        )

    def _relief(self) -> Relief:
        orbit, angle = self.orbit, self.orbit.view()
        grid = orbit.landscape.grid
        middle, *edges = orbit.on_floor(orbit.landscape.weights([[0, 0], [1, 0], [0, 1]]))
        to_floor = np.array(edges) - middle
        facing = angle.floor_to_scene / np.hypot(*angle.floor_to_scene)
        return Relief(
            grid,
            angle.project(middle, 0.0),
            to_floor @ angle.floor_to_scene,
            orbit.tallness * angle.upward,
            _SOFTNESS * orbit.tallness * np.linalg.inv(to_floor).T @ facing,
            blend(grid.lowest, 1.0 + 1e-6, max(self.drawn(), 1e-3)),
            self.closed(),
        )

    def _on_the_surface(self, lines: Sequence[Floats]) -> tuple[Floats, Floats, tuple[int, ...]]:
        landscape, (ground, breaks) = self.orbit.landscape, joined(lines)
        return ground, landscape.grid.at(landscape.grid.heights, *ground.T), breaks

    def _seen(
        self, ground: Floats, heights: Floats, breaks: tuple[int, ...], *style: object, opacity: float
    ) -> Stroke:
        relief = self.relief()
        showing = relief.drawing(ground, heights)
        if relief.can_hide:
            showing = np.minimum(showing, relief.clearance(ground, heights) + 1.5 * PX)
        points, breaks = where_positive(relief.place(ground, heights), showing, breaks)
        return Stroke(points, theme().text, *style, breaks=breaks, opacity=opacity)  # type: ignore[arg-type]

    def compose(self) -> Iterable[Mark]:
        landscape, relief, colors = self.orbit.landscape, self.relief(), theme()
        above = phase(self.orbit.overhead(), 0.3, 1)
        rim, rim_breaks = joined(landscape.contour(relief.ceiling))
        if self.has_shadow:
            rings = [*landscape.rings, (1.0, landscape.contour(1.0))]
            for count, (height, (line,)) in enumerate(rings, 1):
                ink = mix(landscape_color(colors, count / len(rings)), colors.text, 0.2)
                shown = 0.8 * (1 - above) * (height <= relief.ceiling)
                yield Stroke(relief.place(line[::2], 0.0), ink, 2, opacity=shown)
        yield from relief.marks()
        is_faceted = bool(
            self._creases and self._creases[2]
        )  # inside it, the rings give way to its many creases
        plain = 0.38 + 0.12 * above
        yield self._seen(
            *self._rings, 1.6, opacity=blend(plain, 0.24, is_faceted * (1 - max(above, self.closed())))
        )
        if self._ribs:
            yield self._seen(*self._ribs, 1.6, opacity=0.2 * (1 - above))
        if self._creases:
            yield self._seen(
                *self._creases,
                2.2 if is_faceted else 4,
                opacity=0.6 - 0.28 * above if is_faceted else 0.9 - 0.3 * above,
            )
        if self._cut:
            yield self._seen(*self._cut, 3.5 - 1.5 * above, opacity=0.9 - 0.4 * above)
        if 0 < relief.lip < relief.ceiling:
            lip, breaks = joined(landscape.contour(relief.lip))
            is_cut = relief.facing(landscape.grid.at(landscape.grid.slopes, *lip.T)) < 0
            points, breaks = where_positive(
                relief.place(lip, relief.lip), np.where(is_cut, 1.0, -1.0), breaks
            )
            yield Stroke(points, colors.text, 3.5, breaks=breaks, opacity=0.9)
        heights = np.full(len(rim), relief.ceiling)
        yield self._seen(rim, heights, rim_breaks, 3.5 - 1.5 * above, opacity=0.9 - 0.4 * above)
        cut_away = 0.42 * self.has_ghost * (1 - self.closed())
        yield Stroke(relief.place(rim, heights), colors.text, 2.4, breaks=rim_breaks, opacity=cut_away)

    def clearance(self, weights: Floats) -> Floats:
        """How far these points on the surface are from being hidden behind it, in scene units. Negative if they are."""
        landscape = self.orbit.landscape
        ground, heights = landscape.ground(weights), landscape.height(landscape.cost(weights))
        if landscape.is_bowl and not (self.closed() and self.drawn()):
            return np.ones(len(ground))
        clear = self.relief().clearance(np.nan_to_num(ground).clip(-9, 9), heights) + 3 * PX
        return (
            clear
            if landscape.is_bowl
            else np.minimum(clear, np.minimum(1 - np.abs(ground).max(axis=1), 1 - heights) + 1e-6)
        )

    def seeing(self, weights: Floats) -> float:
        """1 for a point in plain view, down to 0 for one well hidden."""
        return phase(float(np.nan_to_num(self.clearance(weights[None])[0], nan=-1)), -12 * PX, 0)

    def ball(self, weights: Live[Floats], color: Color | None = None) -> Ball:
        """A lit ball at these weights. Behind a hill, only its faint outline shows."""
        orbit = self.orbit
        return Ball(
            lambda: np.nan_to_num(orbit.place(now(weights)), nan=1e9),
            color,
            17,
            orbit.region,
            lambda: self.seeing(now(weights)),
            lit=True,
        )


def _on_fresh_ground(ground: Floats) -> np.ndarray:
    """A path's points, but for later returns to one spot. A run into a corner makes thousands, which add no ink."""
    cells = np.round(ground / _DRAPE) @ (1, 1j)
    order = np.argsort(cells, kind="stable")
    visits = np.arange(len(cells)) - np.searchsorted(cells[order], cells[order])
    return np.sort(order[visits < _MOST_VISITS])


class SurfaceTrail(Part):
    """The path through a run's weights up to the current step. It follows the ground, and is hidden behind hills."""

    def __init__(
        self, bowl: Bowl, weights: Floats, step: Live[float], color: Color | None = None, beads: bool = True
    ) -> None:
        super().__init__()
        self.bowl, self.run, self.step, self.ink, self.beads = (
            bowl,
            np.asarray(weights),
            step,
            color or theme().model,
            beads,
        )
        landscape = bowl.orbit.landscape
        ground = landscape.ground(self.run).clip(-4, 4)
        strides = np.hypot(*np.diff(ground, axis=0).T)
        corners = thinned(ground, _DRAPE / 3)
        long = np.flatnonzero(strides > _DRAPE)[:_MOST_BEADS]
        # A step that leaves a bowl is a leap, drawn straight. Laid along the walls, many would bury the bowl.
        is_out = landscape.is_bowl & (landscape.height(landscape.cost(self.run)) > 1)
        draped = long[~(is_out[long] | is_out[long + 1])]
        between = [first + np.arange(0, 1, _DRAPE / min(strides[first], 2)) for first in draped]
        self._steps = np.unique(
            np.concatenate([corners[:: len(corners) // _MOST_POINTS + 1], long, long + 1, *between])
        )
        self._weights = np.column_stack(
            [np.interp(self._steps, np.arange(len(self.run)), knob) for knob in self.run.T]
        )
        if isinstance(landscape, FitLandscape) and landscape.problem.has_corners:
            kept = _on_fresh_ground(landscape.ground(self._weights).clip(-4, 4))
            self._steps, self._weights = self._steps[kept], self._weights[kept]
        self._beads = np.append(0, np.flatnonzero(strides > _DRAPE / 8)[:_MOST_BEADS] + 1)

    def compose(self) -> Iterable[Mark]:
        orbit, step = self.bowl.orbit, min(now(self.step), len(self.run) - 1)
        weights = np.vstack([self._weights[self._steps <= step], between_steps(self.run, step)])
        points, breaks = where_positive(orbit.place(weights), self.bowl.clearance(weights))
        clip = orbit.region.inset(-2 * PX)
        yield Stroke(points, self.ink, 13, breaks=breaks, clip=clip, opacity=0.16)
        yield Stroke(points, self.ink, 4, breaks=breaks, clip=clip)
        reached = self._beads[self._beads <= step][: None if self.beads else 1]
        beads, before = orbit.place(self.run[reached]), orbit.place(self.run[reached - 1])
        # Beads shrink with their steps, so that a run is seen to slow down and not to end in one long stride.
        radii = np.where(reached == 0, 6, np.minimum(1.8 + np.hypot(*(beads - before).T) / PX / 3, 6))
        is_seen = (self.bowl.clearance(self.run[reached]) > 0) & clip.holds(beads)
        yield Discs(beads[is_seen], self.ink, radii[is_seen])
