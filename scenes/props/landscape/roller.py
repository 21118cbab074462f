"""A run as a ball and its path on the terrain."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cached_property, partial

import numpy as np

from fitreel.core.dataset import Floats
from fitreel.core.run import Run, between_steps
from fitreel.core.studies.shared.ground import ending_of
from fitreel.core.typed import Typed
from fitreel.scenes.props.landscape.terrain import Terrain
from fitreel.stage.bowl import SurfaceTrail
from fitreel.stage.frame.layout import PX, Region
from fitreel.stage.frame.look import theme
from fitreel.stage.frame.theme import Color
from fitreel.stage.live import Dial
from fitreel.stage.markers import Arrow, Ball
from fitreel.stage.marks import Discs, Mark, Stroke
from fitreel.stage.motion import Turn
from fitreel.stage.part import Part
from fitreel.stage.terrain.typed_landscape import TypedLandscape

_LONGEST = 16  # half-widths of the ground, for a path
_MOST_DOTS = 400


class Path(SurfaceTrail):
    """It is `wider` by some share, so as to show on both sides of those that are drawn over it.

    One that wanders far is thinner, and stops before it buries the ground.
    """

    def __init__(self, terrain: Terrain, route: Floats, step: Dial, color: Color, wider: float) -> None:
        travelled = _travelled(terrain.landscape, route)
        super().__init__(
            terrain, route[: (travelled < _LONGEST).sum() + 1], step, color, beads=len(route) <= 40
        )
        self.slimming = terrain.slimming
        self.has_dots = False  # if so, its own beads would be taken for them
        self.wider = wider - 0.4 * (travelled[-1] > _LONGEST / 2)

    def compose(self) -> Iterable[Mark]:
        for mark in super().compose():
            if isinstance(mark, Stroke):
                is_core = mark.opacity == 1  # and not its glow
                width = mark.width * (1 + self.wider * is_core) * self.slimming()
                yield replace(mark, width=width)
            elif isinstance(mark, Discs) and not self.has_dots:
                yield replace(mark, radius=mark.radius * self.slimming())


class Dots(Part):
    """One on the start and on every `stride` steps that the ball has passed. They are smaller where they crowd."""

    def __init__(self, roller: "Roller", stride: int, until: int) -> None:
        super().__init__()
        roller.trail.has_dots = True
        self.roller, self.rows = roller, np.arange(0, until + 1, stride)[:_MOST_DOTS]

    def compose(self) -> Iterable[Mark]:
        roller, terrain = self.roller, self.roller.terrain
        weights = roller.route[self.rows[self.rows <= roller.step()]]
        places, slim = terrain.place(weights), terrain.slimming()
        gaps = np.append(np.inf, np.hypot(*np.diff(places, axis=0).T)) / PX
        radii, is_seen = np.clip(gaps / 2.2, 4.5 * slim, 7 * slim), terrain.clearance(weights) > 0
        yield Discs(places[is_seen], roller.color, radii[is_seen], edge=theme().background)


class Roller:
    """A run as a ball and its path, on a dial of steps. `last` is the last step that there is any sign of.

    It may be stopped short, at the step `until`.
    """

    def __init__(
        self,
        terrain: Terrain,
        run: Run[Typed],
        step: Dial,
        color: Color,
        wider: float = 0,
        until: int | None = None,
    ) -> None:
        self.terrain, self.run, self.step, self.color = terrain, run, step, color
        landscape = terrain.landscape
        until = until or run.steps
        self.last = min(landscape.last_step_seen(run), until)
        self.route = _within_reach(run.weights[: self.last + 1], landscape.extent)
        self.track = _track(landscape, self.route)
        self.last_seen, self.stays = self.track[-1], bool(landscape.extent.holds(run.weights[until]))
        self.final = until if self.stays else self.last
        self.has_moved = bool(np.ptp(landscape.ground(self.track[[0, -1]]), axis=0).max() > 0.1)
        self.ball = Ball(
            self.place,
            color,
            lambda: 17 * terrain.slimming(),
            seen=lambda: 0.4 + 0.6 * terrain.seeing(self.weights()),
            lit=True,
        )
        self.trail = Path(terrain, self.route, step, color, wider)

    def weights(self) -> Floats:
        return between_steps(self.route, self.step())

    def row(self) -> int:
        """The recorded step nearest to the picture."""
        return min(round(self.step()), self.final)

    def place(self) -> Floats:
        return self.terrain.place(self.weights())

    def points(self) -> Floats:
        return self.terrain.place(self.track)

    def downhill(self) -> list[Arrow]:
        """The steepest way down from its start, if there is one."""
        start, slope, extent = self.route[0], self.run.gradients[0], self.terrain.landscape.extent
        if not slope.any():
            return []
        near = start - slope / np.abs(slope).max() * 1e-3 * min(extent.width, extent.height)
        return [self._arrow(start, near, start, 90)]

    def heading(self, first: int, last: int) -> Arrow:
        """On from the last of these steps, the way that they led together."""
        return self._arrow(self.route[first], self.route[last], self.route[last], 85)

    def _arrow(self, first: Floats, second: Floats, at: Floats, pixels: float) -> Arrow:
        """From beside a ball at these weights, the way that the ground leads from the first to the second."""

        def ahead(far: float) -> Floats:
            way = self.terrain.place(second) - self.terrain.place(first)
            return self.terrain.place(at) + way / (np.hypot(*way) or 1) * far * PX * self.terrain.slimming()

        return Arrow(partial(ahead, 20), partial(ahead, pixels), self.color)

    @cached_property
    def onward(self) -> list[Arrow]:
        """If the run goes on beyond the picture, or would go on beyond the cost."""
        goes_on = len(self.track) > 3 and (not self.stays or ending_of(self.run) == "edge")
        return [self._arrow(self.track[-4], self.last_seen, self.last_seen, 56)] if goes_on else []


def rolling(rollers: Sequence[Roller], first: int = 0, last: int | None = None, evenly: float = 0) -> Turn:
    """Turn their dials as one. Time goes partly to ground covered, and partly to each tenfold of steps.

    The share `evenly` of it goes to all steps alike, so that a crawl looks slow.
    """
    last = max(each.final for each in rollers) if last is None else last
    steps = np.arange(first, last + 1)
    ways = (_travelled(each.terrain.landscape, each.route) for each in rollers)
    covered = np.sum([along[steps.clip(0, len(along) - 1)] for along in ways], axis=0)
    spent = (each - each[0] for each in (covered, np.log1p(steps)))
    times = np.dot((0.6, 0.4), [each / (each[-1] or 1) for each in spent])
    shares = np.linspace(0, 1, len(steps))
    times += evenly * (shares - times)
    return Turn([(each.step, last) for each in rollers], lambda share: float(np.interp(share, times, shares)))


def _travelled(landscape: TypedLandscape, route: Floats) -> Floats:
    """Up to each step, in half-widths of the ground."""
    return np.append(0, np.cumsum(np.hypot(*np.diff(landscape.ground(route), axis=0).T)))


def _within_reach(weights: Floats, extent: Region) -> Floats:
    """Each step that leaves the picture ends at its border if it is the last, and otherwise not far beyond."""
    route = weights.copy()
    for row in np.flatnonzero(~extent.holds(weights[1:]) & extent.holds(weights[:-1])) + 1:
        move, margin = weights[row] - weights[row - 1], 1e-3 if row == len(route) - 1 else -0.5
        room = extent.inset(margin * extent.width, margin * extent.height)
        with np.errstate(all="ignore"):
            shares = np.where(move > 0, room.at(1, 1) - route[row - 1], room.at(0, 0) - route[row - 1]) / move
        route[row] = weights[row - 1] + move * np.clip(shares[move != 0].min(), 0, 1)
    return extent.inset(-extent.width, -extent.height).nearest(route)


def _track(landscape: TypedLandscape, route: Floats) -> Floats:
    """Weights at even distances along a route, as far as it is in the picture."""
    along = _travelled(landscape, route)
    even = np.column_stack([np.interp(np.linspace(0, along[-1], 150), along, knob) for knob in route.T])
    return np.vstack([route[0], even[landscape.extent.holds(even)]])
