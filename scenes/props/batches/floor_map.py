"""A line's bowl from above, which can close in on its floor and turn into a batch's own; and a run's path on it."""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from fitreel.core.dataset import Floats
from fitreel.core.run import Run
from fitreel.core.studies.batches import LAST_SHARE, BatchBowl, Batches, Trial
from fitreel.scenes.world.tags import Tag
from fitreel.stage.axis import Axis
from fitreel.stage.contour_map import ring_marks, ring_shares
from fitreel.stage.frame.geometry import clip_polyline, rounded
from fitreel.stage.frame.layout import DOWN, GAP, LEFT, PX, RIGHT, UP, Region
from fitreel.stage.frame.look import em, symbols, theme
from fitreel.stage.frame.theme import Color
from fitreel.stage.live import Derived, Dial, blend, phase
from fitreel.stage.markers import Ball
from fitreel.stage.marks import Discs, Fill, Letters, Mark, Stroke
from fitreel.stage.part import Depth, Part, Sketch
from fitreel.stage.plot import Plot, gutter_for
from fitreel.stage.terrain.line_landscape import tame_weights
from fitreel.stage.text import write

_RINGS = 11
_TRUE_TO_SCALE = (
    1000  # up to this condition, m and c share one scale, so that downhill is square to the rings
)
_MOST_CORNERS, _SHADES = 700, 8
_NEVER_THINNED = 20  # of the latest steps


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


class FloorMap(Plot):
    """m across and c up. `closeness` takes it from the first window to the second."""

    def __init__(
        self,
        region: Region,
        views: tuple[Floats, Floats],
        names: tuple[str, str],
        bowl: Callable[[], BatchBowl],
        closeness: float = 0.0,
    ) -> None:
        self.bowl, self.problem, self.closeness = bowl, bowl().problem, Dial(closeness)
        self._given, self.names = (views, names), Sketch(self._names, Depth.TEXT)
        # The room for the ticks sets the area's shape, and the shape sets the ticks: measure twice.
        area, gutter = region, 0.0
        for _ in range(2):
            self.views = [self._filling(view, area) for view in views]
            gutter = max(gutter, *(gutter_for(self._axes(view)[1], area.height) for view in self.views))
            area = Plot(region, *self._axes(self._window()), gutter=gutter).area
        self.views = [self._filling(view, area) for view in views]
        axes = Derived(lambda: self._axes(self._window()))
        super().__init__(region, lambda: axes()[0], lambda: axes()[1], grid=False, gutter=gutter)

    def _filling(self, view: Floats, area: Region) -> Floats:
        size, sides = np.ptp(view, axis=0), np.array([area.height, area.width])
        if self.problem.condition <= _TRUE_TO_SCALE:
            size = sides * (size / sides).max()
        filled: Floats = view.mean(axis=0) + np.outer([-0.5, 0.5], size)
        return filled

    def _window(self) -> Floats:
        """It shrinks by equal factors."""
        (wide, close), share = self.views, self.closeness()
        ratio = float(np.ptp(close[:, 0]) / np.ptp(wide[:, 0]))
        return blend(wide, close, share if np.isclose(ratio, 1) else (1 - ratio**share) / (1 - ratio))

    def _axes(self, window: Floats) -> tuple[Axis, Axis]:
        (c_low, m_low), (c_high, m_high) = window.tolist()
        return Axis(m_low, m_high), Axis(c_low, c_high)

    def _measure(self) -> Region:
        """The axes' names stand on the map, and take none of its room."""
        region = self.region
        return replace(region, left=region.left + self.gutter, bottom=region.bottom + 1.5 * em("small"))

    def _name(self, axis: Axis, most: int = 2) -> list[str]:
        return []

    def _names(self) -> Iterable[Mark]:
        colors, room = theme(), self.area.inset(0.7 * GAP)
        styles = (self.y, colors.intercept, (0, 1)), (self.x, colors.slope, (1, 0))
        for name, symbol, (axis, ink, corner) in zip(self._given[1], symbols(), styles, strict=True):
            # After a name that ends in a number, the ticks' origin would read as part of it.
            text = symbol + axis.shift if axis.shift else name
            yield from plated(write(text, room.at(*corner), ink, anchor=corner, within=room))

    def place(self, weights: ArrayLike) -> Floats:
        weights = np.asarray(weights)
        return self.point(weights[..., 1], weights[..., 0])

    def tag(
        self, text: str, at: Floats, color: Color | None, other: Floats, clear_of: Sequence[Tag] = ()
    ) -> Tag:
        """Beside its point, on a side where it covers neither that nor the other."""
        room = self.area.inset(GAP, 2.2 * em("small") + GAP / 2)  # clear of the axes' names
        away = UP if at[1] > other[1] else DOWN
        tags = [
            Tag(text, at, room, color, side, "body", gap=1.8 * GAP, clear_of=clear_of, plate=True)
            for side in (away, LEFT, RIGHT, -away)
        ]
        return min(tags, key=lambda tag: tag.box().inset(-1.4 * GAP).holds([at, other]).sum())

    def markers(self, run: Run, step: Dial) -> tuple[Part, Part, Part]:
        """The ring on the bottom, and a run's path and ball."""
        return (
            Sketch(lambda: bottom_ring(self.place(self.problem.best), 24), Depth.MARKER),
            FadingPath(self, run, step),
            Ball(lambda: self.place(run.at(step())), None, 14, self.area, lit=True),
        )

    def up_close(self, region: Region) -> "FloorMap":
        """Another map, of the true bowl in the closer window."""
        return FloorMap(region, *self._given, lambda: BatchBowl(self.problem), closeness=1)

    def arrival(self, trial: Trial) -> int:
        """The step by which it is well inside the closer window."""
        return trial.arrival(np.ptp(self.views[1], axis=0) / 2)

    def reach(self, window: Floats | None = None) -> float:
        """From the bottom to the window's highest corner, as the root of the cost between them."""
        corners = Region.bounding(self._window() if window is None else window).corners
        return float(self.problem.excess(corners - self.problem.best).max()) ** 0.5

    def compose(self) -> Iterable[Mark]:
        bowl, reach, closer = self.bowl(), self.reach(), phase(self.closeness(), 0.35, 1)
        # Each window has its own levels, and those of the closer one fade in over the others.
        for view, opacity in zip(self.views, (float(closer < 1), closer), strict=True):
            if opacity:
                radii = self.reach(view) * ring_shares(_RINGS)
                rings = [[self.place(bowl.ring(radius, 1.1 * reach))] for radius in radii]
                ground, *bands = ring_marks(rings, self.area, self.drawn())
                beyond = replace(bands[0], points=ground.points, opacity=self.drawn() * opacity)
                yield beyond  # a batch's walls may be steeper than the last ring allows for
                yield from (replace(band, opacity=band.opacity * opacity) for band in bands)
        yield from (replace(mark, opacity=self.drawn()) for mark in super().compose())


def plated(letters: Letters, before: float = 0.0) -> list[Mark]:
    """On a plate, which has so much more room at its left."""
    box = (letters.bounds or Region.around(letters.points, 0, 0)).inset(-0.45 * GAP)
    return [Fill(rounded(replace(box, left=box.left - before), 8), theme().background), letters]


def bottom_ring(at: Floats, radius: float) -> list[Mark]:
    """With a dark border, since the path's tangle would swallow a plain ring."""
    return [
        Discs(at, theme().background, radius, hollow=10, opacity=0.8),
        Discs(at, theme().best, radius, hollow=5),
    ]


def telling_steps(steps: int) -> np.ndarray:
    """All of a short run's steps. Of a long run, an even spread, with more at the start, where it moves most."""
    spread = np.append(np.linspace(0, steps, _MOST_CORNERS), np.geomspace(1, steps, _MOST_CORNERS // 4))
    return np.unique(spread.round().astype(int))


class FadingPath(Part):
    """A run's path up to a step. Once it is a tangle, only the latest stretch is bright, to show the jitter's size now."""

    def __init__(self, floor: FloorMap, run: Run, step: Dial) -> None:
        super().__init__()
        self.floor, self.run, self.step, self.corners = floor, run, step, telling_steps(run.steps)

    def compose(self) -> Iterable[Mark]:
        run, colors, area = self.run, theme(), self.floor.area
        step = min(self.step(), run.steps)
        upto = math.ceil(step)
        steps = np.union1d(self.corners[self.corners < step], np.arange(max(upto - _NEVER_THINNED, 0), upto))
        points = self.floor.place(np.vstack([run.weights[steps], run.at(step)]))
        ages = LAST_SHARE * run.steps * np.append(np.inf, np.geomspace(4, 1, _SHADES - 1))
        firsts = np.maximum(np.searchsorted(steps, step - ages, "right") - 1, 0).tolist()
        stretches = zip(firsts, [*firsts[1:], len(steps)], strict=True)
        *older, latest = (
            clip_polyline(points[first : last + 1], area.inset(PX)) for first, last in stretches
        )
        length = sum(np.hypot(*np.diff(pieces, axis=1).T).sum() for pieces in older)
        tangled = phase(float(length) / area.height, 1.5, 5)
        for shade, pieces in enumerate(older):
            opacity = blend(0.8, 0.26 + 0.04 * shade, tangled)
            yield Stroke(pieces, colors.model, blend(3.2, 2.2, tangled), opacity=opacity)
        yield Stroke(latest, colors.model, 4)
        if area.holds(points[-1]):  # to part the ball from the tangle
            yield Discs(points[-1], colors.background, 19, opacity=0.8 * tangled)
