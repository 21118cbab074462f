"""A line's bowl from above, which can close in on its floor and turn into a batch's own; and a run's path on it."""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from itertools import product

import numpy as np
from numpy.typing import ArrayLike

from fitreel.core.dataset import Floats
from fitreel.core.run import Run
from fitreel.core.studies.batches import LAST_SHARE, BatchBowl, Batches, Trial
from fitreel.scenes.world.tags import Tag
from fitreel.stage.axis import Axis
from fitreel.stage.contour_map import ring_marks
from fitreel.stage.frame.geometry import clip_polyline, pairs, rounded
from fitreel.stage.frame.layout import DOWN, GAP, LEFT, PX, RIGHT, UP, Region
from fitreel.stage.frame.look import em, symbols, theme
from fitreel.stage.frame.theme import Color
from fitreel.stage.live import Derived, Dial, blend, phase
from fitreel.stage.markers import Arrow, Ball
from fitreel.stage.marks import Discs, Fill, Mark, Stroke
from fitreel.stage.motion import Turn, turn
from fitreel.stage.part import Depth, Part, Sketch
from fitreel.stage.plot import Plot, gutter_for
from fitreel.stage.terrain.line_landscape import tame_weights
from fitreel.stage.text import width_of, write

_RINGS = 15
_TRUE_TO_SCALE = (
    1000  # up to this condition, m and c share one scale, so that downhill is square to the rings
)
_MOST_CORNERS = 700
_MOST_MAGNIFIED = 1.8  # any more, and the batch's bottom is far out of view
_SHORTEST_ARROW = 90 * PX
_NEVER_THINNED = 20  # of the latest steps
_TAIL = 8  # the steps of a tangle that stay joined


def windows(batches: Batches, floors: Floats) -> tuple[Floats, Floats]:
    """The lowest and highest weights of two views: of the way down with the nearer floors, and of the jitter."""
    problem, constant = batches.problem, batches.constant
    best, way = problem.best, np.vstack([tame_weights(each.run) for each in (constant, batches.falling)])
    reach = max(float(problem.excess(way - best).max()) ** 0.5, problem.y_size / 2)
    near = floors[problem.excess(floors - best) < (0.7 * reach) ** 2]
    around = 0.3 * reach * np.hypot(*np.linalg.inv(problem.factor).T)
    held = np.vstack([way, near, best - around, best + around])
    wide = np.array([held.min(axis=0), held.max(axis=0)])
    wide += np.outer([-1, 1], (0.17, 0.1) * np.ptp(wide, axis=0))  # c has more, for the axes' names
    if constant.ending == "jitters":
        strays = np.maximum(constant.strays, np.abs(batches.falling.run.weights[-1] - best))
        around = np.maximum(1.25 * strays, 1e-11 * np.abs(best))
    elif constant.ending != "settles":
        return wide, wide
    return wide, np.array([best - around, best + around])


def _zoomed(first: Floats, second: Floats, share: float) -> Floats:
    """A window between two, which shrinks by equal factors."""
    ratio = float(np.ptp(second[:, 0]) / np.ptp(first[:, 0]))
    return blend(first, second, share if np.isclose(ratio, 1) else (1 - ratio**share) / (1 - ratio))


class FloorMap(Plot):
    """m across and c up. `closeness` takes it from the first view to the second, and `spread` to its `whole` room."""

    def __init__(
        self,
        region: Region,
        views: tuple[Floats, Floats],
        names: tuple[str, str],
        bowl: Callable[[], BatchBowl],
        whole: Region | None = None,
    ) -> None:
        self.bowl, self.problem, self.views, self._axis_names = bowl, bowl().problem, views, names
        self.closeness, self.spread, self.pushed, self._detail = Dial(), Dial(), Dial(), views[0]
        self.names, whole = Sketch(self._names, Depth.TEXT), whole or region
        # The room for the ticks sets the area's shape, and the shape sets the ticks: measure twice.
        self.gutter = 0.0
        for room, view in product((region, whole) * 2, views):
            up = self._axes(self._filling(view, room))[1]
            self.gutter = max(self.gutter, gutter_for(up, self._area_in(room).height))
        self._wholes = [self._filling(view, whole) for view in views]
        self._room = Derived(lambda: region.toward(whole, self.spread()))
        axes = Derived(lambda: self._axes(self._window()))
        super().__init__(self._room, lambda: axes()[0], lambda: axes()[1], grid=False, gutter=self.gutter)

    def _filling(self, view: Floats, room: Region) -> Floats:
        area = self._area_in(room)
        size, sides = np.ptp(view, axis=0), np.array([area.height, area.width])
        if self.problem.condition <= _TRUE_TO_SCALE:
            size = sides * (size / sides).max()
        filled: Floats = view.mean(axis=0) + np.outer([-0.5, 0.5], size)
        return filled

    def _window(self) -> Floats:
        wide, close, detail = (self._filling(view, self._room()) for view in (*self.views, self._detail))
        return _zoomed(_zoomed(wide, detail, self.pushed()), close, self.closeness())

    def push_in(self, stride: Floats, length: float) -> Turn:
        """On the step between two weights, until it is about so long."""
        seen = float(np.hypot(*np.diff(self.place(stride), axis=0)[0]))
        zoom = float(np.clip(length / (seen or length), 1, _MOST_MAGNIFIED))
        if zoom > 1:
            self._detail = stride.mean(axis=0) + np.outer([-0.5, 0.5], np.ptp(self._window(), axis=0) / zoom)
        return turn(self.pushed, 1)

    def _axes(self, window: Floats) -> tuple[Axis, Axis]:
        (c_low, m_low), (c_high, m_high) = window.tolist()
        return Axis(m_low, m_high), Axis(c_low, c_high)

    def _measure(self) -> Region:
        return self._area_in(self.region)

    def _area_in(self, region: Region) -> Region:
        """The axes' names stand on the map, and take none of its room."""
        return replace(region, left=region.left + self.gutter, bottom=region.bottom + 1.5 * em("small"))

    def _name(self, axis: Axis, most: int = 2) -> list[str]:
        return []

    def _names(self) -> Iterable[Mark]:
        colors, room = theme(), self.area.inset(0.7 * GAP)
        styles = (self.y, colors.intercept, (0, 1)), (self.x, colors.slope, (1, 0))
        for name, symbol, (axis, ink, corner) in zip(self._axis_names, symbols(), styles, strict=True):
            # After a name that ends in a number, the ticks' origin would read as part of it.
            text = symbol + axis.shift if axis.shift or width_of(name) > room.width else name
            words = write(text, room.at(*corner), ink, anchor=corner, within=room)
            yield from (_plate(words.bounds), words) if words.bounds else ()

    def key(self, name: str) -> Part:
        """Names the ring from a corner that no axis's name has, where the words hide no path."""
        room = self.area.inset(0.7 * GAP)
        words = write(name, room.at(0, 0) + 40 * PX * RIGHT, theme().best, anchor=(0, 0), within=room)
        box = replace(words.bounds or room, left=room.left)
        ring = _bottom_ring(box.at(0, 0.5) + 14 * PX * RIGHT, room, 1)
        return Sketch(lambda: [_plate(box), *ring, words], Depth.TEXT)

    def place(self, weights: ArrayLike) -> Floats:
        weights = np.asarray(weights)
        return self.point(weights[..., 1], weights[..., 0])

    def tag(
        self, text: str, at: Floats, color: Color | None, others: Floats, clear_of: Sequence[Tag] = ()
    ) -> Tag:
        """Beside its point, on a side where it covers neither that nor the others. It tries away from the first."""
        room = self.area.inset(GAP, 2.2 * em("small") + GAP / 2)  # clear of the axes' names
        away = UP if at[1] > others[0, 1] else DOWN
        tags = [
            Tag(text, at, room, color, side, "body", gap=1.8 * GAP, clear_of=clear_of, plate=True)
            for side in (away, LEFT, RIGHT, -away)
        ]
        return min(tags, key=lambda tag: tag.box().inset(-1.4 * GAP).holds([at, *others]).sum())

    def arrow(self, stride: Floats, name: str) -> list[Part]:
        """A step, and its name. One too short for an arrow gets the shortest that shows its way."""
        start, end = self.place(stride)
        way = (end - start) / (length := float(np.hypot(*(end - start))) or 1)
        tip = start + way * max(length - 14 * PX, _SHORTEST_ARROW)  # where the ball's edge will be
        side = pairs(way[1], -way[0]) * np.copysign(1, way[0])
        tag = Tag(name, (start + tip) / 2, self.area.inset(GAP), None, side, "large", gap=1.2 * GAP)
        return [Arrow(start, tip, None, 7, self.area), tag]

    def markers(self, run: Run, step: Dial, is_bare: bool = False) -> tuple[Part, Part, Part]:
        """The ring on the bottom, and a run's path, and its ball. A tangle that `is_bare` shows only its dots."""
        path = FadingPath(self, run, step, is_bare)
        return (
            Sketch(
                lambda: _bottom_ring(self.place(self.problem.best), self.area, path.tangled()), Depth.MARKER
            ),
            path,
            Ball(lambda: self.place(run.at(step())), None, path.ball_radius, lambda: self.area, lit=True),
        )

    def up_close(self, region: Region) -> "FloorMap":
        """Another map, of the true bowl in the closer window."""
        close = self.views[1]
        return FloorMap(region, (close, close), self._axis_names, lambda: BatchBowl(self.problem))

    def arrival(self, trial: Trial) -> int:
        """The step by which it is well inside the closer window."""
        return trial.arrival(np.ptp(self.views[1], axis=0) / 2)

    def reach(self, window: Floats | None = None) -> float:
        """From the bottom to the window's highest corner, as the root of the cost between them."""
        corners = Region.bounding(self._window() if window is None else window).corners
        return float(self.problem.excess(corners - self.problem.best).max()) ** 0.5

    def compose(self) -> Iterable[Mark]:
        """As the window closes in, a new ring fades in between each two."""
        bowl, reach = self.bowl(), self.reach()
        rim = self.reach(_zoomed(self._wholes[0], self._wholes[1], self.closeness()))
        halvings, newest = divmod(math.log2(self.reach(self._wholes[0]) / rim), 1)
        gap = self.reach(self._wholes[0]) / _RINGS / 2 ** (halvings + 1)
        radii = gap * np.arange(1, rim / gap + 3)
        rings = [[self.place(bowl.ring(radius, 1.1 * reach))] for radius in radii]
        ground, *bands = ring_marks(rings, self.area, self.drawn(), radii / rim)
        # A batch's walls may be steeper than the last ring allows for.
        yield replace(bands[0], points=ground.points, opacity=self.drawn())
        for place, band in zip(np.arange(len(bands))[::-1] // 2, bands, strict=True):
            if shown := 1.0 if place % 2 else phase(newest, 0.5, 1):
                yield replace(band, opacity=band.opacity * shown)
        yield from (replace(mark, opacity=self.drawn()) for mark in super().compose())


def _plate(box: Region) -> Mark:
    return Fill(rounded(box.inset(-0.45 * GAP), 8), theme().background)


def _bottom_ring(at: Floats, area: Region, tangled: float) -> list[Mark]:
    """In a tangle it is small, so as to hide no knot. Its dark border keeps it from being swallowed."""
    if not area.holds(at):
        return []
    radius, colors = blend(24.0, 12.0, tangled), theme()
    return [
        Discs(at, colors.background, radius, hollow=10, opacity=0.8),
        Discs(at, colors.best, radius, hollow=5),
    ]


def _telling_steps(last: int) -> np.ndarray:
    """All of a short run's steps. Of a long run, an even spread, with more at the start, where it moves most."""
    spread = np.append(np.linspace(0, last, _MOST_CORNERS), np.geomspace(1, last, _MOST_CORNERS // 4))
    return np.unique(spread.round().astype(int))


class FadingPath(Part):
    """A run's path up to a step. Once it is a tangle, only a tail is left, and a dot for as many steps as are scored."""

    def __init__(self, floor: FloorMap, run: Run, step: Dial, is_bare: bool) -> None:
        super().__init__()
        self.floor, self.run, self.step, self.is_bare = floor, run, step, is_bare
        self.corners, self.stretches = _telling_steps(run.steps), Derived(self._stretches)

    def _stretches(self) -> list[Floats]:
        """The strides on the map: the oldest, those that are scored, and the tail."""
        run, step = self.run, min(self.step(), self.run.steps)
        newest = np.arange(max(math.ceil(step) - _NEVER_THINNED, 0), math.ceil(step))
        steps = np.union1d(self.corners[self.corners < step], newest)
        points = self.floor.place(np.vstack([run.weights[steps], run.at(step)]))
        ages = np.array([np.inf, max(math.ceil(LAST_SHARE * run.steps), _TAIL), _TAIL])
        firsts = np.maximum(np.searchsorted(steps, step - ages, "right") - 1, 0).tolist()
        return [
            clip_polyline(points[first : last + 1], self.floor.area.inset(PX))
            for first, last in zip(firsts, [*firsts[1:], len(steps)], strict=True)
        ]

    def tangled(self) -> float:
        length = sum(np.hypot(*np.diff(strides, axis=1).T).sum() for strides in self.stretches())
        return phase(float(length) / self.floor.area.height, 1.5, 4) * (self.run.status != "diverged")

    def calm(self) -> float:
        """1 for a tangle that has drawn together into a knot, which a whole ball would hide."""
        ends = np.vstack(self.stretches()[1:]).reshape(-1, 2)
        return self.tangled() * phase(
            float(np.ptp(ends, axis=0).max()) if len(ends) else 0, 260 * PX, 90 * PX
        )

    def ball_radius(self) -> float:
        return blend(14.0, 5.0, self.calm()) * self.joined()

    def joined(self) -> float:
        return phase(self.tangled() * self.is_bare, 0.9, 0.4)

    def compose(self) -> Iterable[Mark]:
        (*older, tail), colors, tangled = self.stretches(), theme(), self.tangled()
        yield Stroke(np.vstack(older), colors.model, 3, opacity=0.9 * phase(tangled, 0.9, 0.3))
        landings = np.vstack([older[1], tail])[: None if self.is_bare else -1, 1]
        landings = landings[self.floor.area.inset(4 * PX).holds(landings) & (tangled > 0.4)]
        yield Discs(landings, colors.model, 4.5, opacity=0.8 * tangled)
        yield Stroke(tail, colors.model, 3.5, opacity=self.joined())
        if self.floor.area.holds(
            at := self.floor.place(self.run.at(self.step()))
        ):  # to part the ball from it
            yield Discs(at, colors.background, 1.35 * self.ball_radius(), opacity=0.8 * tangled)
