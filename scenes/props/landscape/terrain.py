"""A typed cost's ground, seen from where the most of its runs show, and the things that lie on it."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import lru_cache, partial

import numpy as np
from numpy.typing import ArrayLike

from fitreel.core.dataset import Floats
from fitreel.core.run import Run, between_steps
from fitreel.core.studies.landscape import Outing
from fitreel.core.studies.shared.ground import ending_of
from fitreel.core.typed import Typed
from fitreel.stage.bowl import Bowl, SurfaceTrail
from fitreel.stage.frame.geometry import head_of, heading, joined, thinned, where_positive
from fitreel.stage.frame.layout import GAP, LEFT, PX, UP, Region
from fitreel.stage.frame.look import theme
from fitreel.stage.frame.theme import Color
from fitreel.stage.live import Dial
from fitreel.stage.markers import Arrow, Ball
from fitreel.stage.marks import Discs, Mark, Stroke
from fitreel.stage.orbit import HILLS_HEIGHT, Orbit
from fitreel.stage.part import Part
from fitreel.stage.terrain.typed_landscape import TypedLandscape

_TURNS, _TILTS = (20, -20, 35, -35, 65, -65, 160, -160), (38, 46, 54, 64)  # degrees, the most natural first
_SWING = 26
_LONGEST = 16  # half-widths of the ground, for a path


@lru_cache(maxsize=4)
def _surveyed(outing: Outing, aspect: float) -> tuple[TypedLandscape, float, float]:
    """The landscape, and the turn and the tilt that hide the least of what matters."""
    landscape = TypedLandscape(outing.framed, aspect)
    runs = [*outing.runs, *([outing.crossing.run] if outing.crossing else [])]
    grounds = [landscape.ground(run.weights[: landscape.last_step_seen(run) + 1]).clip(-1, 1) for run in runs]
    paths = [each[thinned(each, 0.03)][:100] for each in grounds]
    ends = np.vstack([each[[0, -1]] for each in grounds])
    whole = landscape.grid.lattice(15, 0.95).reshape(-1, 2)

    def worth(view: tuple[int, int]) -> float:
        turn, tilt = view
        seen = [
            _in_sight(landscape, each, aspect, turn, tilt).mean() for each in (np.vstack(paths), ends, whole)
        ]
        return float(np.dot(seen, (1, 1.5, 0.6)) - 0.006 * tilt - 0.0015 * abs(turn))

    return landscape, *max(((turn, tilt) for tilt in _TILTS for turn in _TURNS), key=worth)


def _in_sight(
    landscape: TypedLandscape, ground: Floats, aspect: float, turn: float, tilt: float
) -> np.ndarray:
    """Whether a ray from each point to the viewer clears the hills with some room to spare."""
    grid, travelled = landscape.grid, np.linspace(0.04, 1.2, 40)[:, None]
    along = ground - travelled[..., None] * (np.sin(np.radians(turn)), np.cos(np.radians(turn)) * aspect)
    ray = grid.at(grid.heights, *ground.T) + travelled * np.tan(np.radians(tilt - 4)) / (
        HILLS_HEIGHT * landscape.tallness
    )
    hills = np.minimum(grid.at(grid.heights, along[..., 0], along[..., 1]), 1)
    return ~((hills > ray) & (np.abs(along).max(axis=-1) <= 1)).any(axis=0)


class Terrain(Bowl):
    """Its orbit's swing ends on the best view."""

    def __init__(self, outing: Outing, region: Region) -> None:
        aspect = round(float(np.clip(0.9 * region.width / region.height, 1, 1.3)), 1)
        self.landscape, turn, tilt = _surveyed(outing, aspect)
        tilt = max(tilt, 52 if region.height > 0.9 * region.width else 0)
        side = np.sign(turn) * (1 if abs(turn) % 90 < 45 else -1)  # it stays within one quarter turn
        super().__init__(Orbit(region, self.landscape, (turn + side * _SWING, turn), tilt))

    def place(self, weights: ArrayLike) -> Floats:
        """Of these weights on the surface, or the nearest place that is in the picture."""
        orbit, near = self.orbit, self.landscape.extent.nearest(weights)
        heights = np.fmin(np.nan_to_num(orbit.height(self.landscape.cost(near))), orbit.tallness)
        return orbit.view().project(orbit.on_floor(near), heights)

    def labelled_edges(self) -> Floats:
        """Points all over the bands in which the floor's ticks and the post's may stand."""
        orbit, view = self.orbit, self.orbit.view()
        corners = view.project(orbit.floor.corners, 0.0)
        out = (corners - corners.mean(axis=0)) / np.hypot(*(corners - corners.mean(axis=0)).T)[:, None]
        bands = corners + out * GAP * np.array([1, 2.5, 4])[:, None, None]
        points = np.linspace(bands, np.roll(bands, 1, axis=1), 30).reshape(-1, 2)
        foot, top = view.project(orbit.post_corner(view.turn), np.array([0, orbit.tallness]))
        post = np.linspace(foot, top + 3 * GAP * UP, 10) + GAP * LEFT
        is_near = (points[:, 1] < corners[:, 1].max() - 2 * GAP) & (
            points @ (0.3, 1) < corners.mean(axis=0) @ (0.3, 1) + 4 * GAP
        )
        return np.vstack([points[is_near], post])


class Path(SurfaceTrail):
    """It is `wider` by some pixels, so as to show on both sides of those that are drawn over it.

    One that wanders far is thinner, and stops before it buries the ground.
    """

    def __init__(self, terrain: Terrain, route: Floats, step: Dial, color: Color, wider: float) -> None:
        travelled = np.cumsum(np.hypot(*np.diff(terrain.landscape.ground(route), axis=0).T))
        super().__init__(
            terrain, route[: (travelled < _LONGEST).sum() + 2], step, color, beads=len(route) <= 40
        )
        self.wider = wider - 1.5 * (travelled.max(initial=0) > _LONGEST / 2)

    def compose(self) -> Iterable[Mark]:
        for mark in super().compose():
            yield (
                replace(mark, width=mark.width + self.wider)
                if isinstance(mark, Stroke) and mark.opacity == 1
                else mark
            )


class Roller:
    """A run as a ball and its path, on a dial of steps. `last` is the last step that there is any sign of."""

    def __init__(self, terrain: Terrain, run: Run[Typed], step: Dial, color: Color, wider: float = 0) -> None:
        self.terrain, self.run, self.step, self.color = terrain, run, step, color
        landscape = terrain.landscape
        self.last = landscape.last_step_seen(run)
        self.route = _within_reach(run.weights[: self.last + 1], landscape.extent)
        self.track = _track(landscape, self.route)
        self.last_seen, self.stays = self.track[-1], bool(landscape.extent.holds(run.weights[-1]))
        self.has_moved = bool(np.ptp(landscape.ground(self.track[[0, -1]]), axis=0).max() > 0.1)
        self.ball = Ball(
            self.place, color, 17, seen=lambda: 0.4 + 0.6 * terrain.seeing(self.weights()), lit=True
        )
        self.trail = Path(terrain, self.route, step, color, wider)

    def weights(self) -> Floats:
        return between_steps(self.route, self.step())

    def row(self) -> int:
        """The recorded step nearest to the picture."""
        return min(round(self.step()), self.last)

    def place(self) -> Floats:
        return self.terrain.place(self.weights())

    def points(self) -> Floats:
        return self.terrain.place(self.track)

    def onward(self) -> list[Arrow]:
        """If the run goes on beyond the picture, or would go on beyond the cost."""
        if (self.stays and ending_of(self.run) != "edge") or self.terrain.seeing(self.last_seen) < 1:
            return []

        def ahead(pixels: float) -> Floats:
            before, last = self.points()[[-4, -1]]
            return last + (last - before) / (np.hypot(*(last - before)) or 1) * pixels * PX

        return [Arrow(partial(ahead, 20), partial(ahead, 56), self.color)] if len(self.track) > 3 else []


def _within_reach(weights: Floats, extent: Region) -> Floats:
    """Each step that leaves the picture ends at its border if it is the last, and otherwise not far beyond."""
    route = weights.copy()
    for row in np.flatnonzero(~extent.holds(weights[1:]) & extent.holds(weights[:-1])) + 1:
        move, room = (
            weights[row] - weights[row - 1],
            extent.inset(
                *np.multiply((extent.width, extent.height), 1e-3 if row == len(route) - 1 else -0.5)
            ),
        )
        with np.errstate(all="ignore"):
            shares = np.where(move > 0, room.at(1, 1) - route[row - 1], room.at(0, 0) - route[row - 1]) / move
        route[row] = weights[row - 1] + move * np.clip(shares[move != 0].min(), 0, 1)
    return extent.inset(-extent.width, -extent.height).nearest(route)


def _track(landscape: TypedLandscape, route: Floats) -> Floats:
    """Weights at even distances along a route, as far as it is in the picture."""
    along = np.append(0, np.cumsum(np.hypot(*np.diff(landscape.ground(route), axis=0).T)))
    even = np.column_stack([np.interp(np.linspace(0, along[-1], 150), along, knob) for knob in route.T])
    return np.vstack([route[0], even[landscape.extent.holds(even)]])


class Probe(Part):
    """A point that wanders over the floor as `way` turns, with a pillar up to its cost."""

    def __init__(self, terrain: Terrain, end: Floats) -> None:
        super().__init__()
        self.terrain, self.way = terrain, Dial()
        landscape, left = terrain.landscape, np.linspace(1, 0, 240)[:, None]
        tour = landscape.weights(
            landscape.ground(end) * (1 - left) + 0.8 * left * heading(3.5 * left[:, 0] - 2)
        )
        costs = landscape.cost(tour)
        is_off = ~((landscape.lowest <= costs) & (costs <= landscape.rim_cost))
        self.tour = np.vstack([tour[np.flatnonzero(is_off).max(initial=-1) + 1 : -1], end])

    def weights(self) -> Floats:
        return between_steps(self.tour, self.way() * (len(self.tour) - 1))

    def place(self) -> Floats:
        return self.terrain.place(self.weights())

    def compose(self) -> Iterable[Mark]:
        orbit, colors, (x, y) = self.terrain.orbit, theme(), self.weights()
        across, back = orbit.on_floor([x, y])
        lines = [[(-1, back), (1, back)], [(across, -orbit.depth), (across, orbit.depth)]]
        foot = orbit.view().project(np.array([across, back]), 0.0)
        yield Stroke(orbit.view().project(np.array(lines), 0.0), colors.quiet, 2.5, (8, 10))
        yield Stroke(np.array([foot, self.place()]), colors.error, 7)
        yield Discs(foot, colors.text, 7)
        yield Discs(self.place(), colors.model, 14)


class GroundLines(Part):
    """Lines of weights that lie on the surface. Drawn in, each grows from its first point."""

    def __init__(
        self,
        bowl: Bowl,
        lines: Sequence[Floats],
        color: Color,
        width: float = 5,
        dash: tuple[float, ...] = (),
    ) -> None:
        super().__init__()
        self.bowl, self.lines, self.ink, self.thickness, self.dash = bowl, lines, color, width, dash

    def compose(self) -> Iterable[Mark]:
        weights, breaks = joined([head_of(line, self.drawn()) for line in self.lines])
        points, breaks = where_positive(self.bowl.orbit.place(weights), self.bowl.clearance(weights), breaks)
        yield Stroke(points, self.ink, self.thickness, self.dash, breaks=breaks)
