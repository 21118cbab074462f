"""A typed cost's ground, seen from where the most of its runs show, and the things that lie on it."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cache, lru_cache
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from fitreel.core.dataset import Floats
from fitreel.core.run import between_steps
from fitreel.core.studies.landscape import Crossing, Outing
from fitreel.scenes.world.tags import Tag
from fitreel.stage.bowl import Bowl
from fitreel.stage.engine.lesson_scene import LessonScene
from fitreel.stage.floor import CostPost, Floor
from fitreel.stage.frame.geometry import STILL, head_of, heading, joined, thinned, where_positive
from fitreel.stage.frame.layout import GAP, Region
from fitreel.stage.frame.look import theme
from fitreel.stage.frame.theme import Color
from fitreel.stage.live import Derived, Dial, Live, now, phase
from fitreel.stage.marks import Discs, Fill, Letters, Mark, Stroke
from fitreel.stage.motion import dial_on
from fitreel.stage.orbit import HILLS_HEIGHT, Angle, Orbit
from fitreel.stage.part import Depth, Part
from fitreel.stage.terrain.typed_landscape import TypedLandscape

_TURNS, _TILTS = (
    (20, -20, 35, -35, 57, -57, 160, -160),
    (38, 46, 54, 64, 68),
)  # degrees, the most natural first
_SWING = 26
_SADDLE_TURN, _SADDLE_TILT, _SADDLE_TALLNESS = 162, 28, 2.2  # its ridge lies nearly across the picture


@lru_cache(maxsize=4)
def _surveyed(outing: Outing, aspect: float) -> tuple[TypedLandscape, float, float, float]:
    """The landscape, the turn and the tilt that hide the least of what matters, and the turn to judge a duel from."""
    landscape = TypedLandscape(outing.framed, aspect)
    runs = [*outing.runs, *([outing.crossing.run] if outing.crossing else [])]
    grounds = [landscape.ground(run.weights[: landscape.last_step_seen(run) + 1]).clip(-1, 1) for run in runs]
    paths = [each[thinned(each, 0.03)][:100] for each in grounds]
    ends = np.vstack([each[[0, -1]] for each in grounds])
    whole = landscape.grid.lattice(15, 0.95).reshape(-1, 2)
    close = 0.1 * (outing.kind == "one")  # its first steps are seen from close by, so should face the viewer

    @cache
    def worth(view: tuple[int, int]) -> float:
        turn, tilt = view
        seen = [
            _in_sight(landscape, each, aspect, turn, tilt).mean() for each in (np.vstack(paths), ends, whole)
        ]
        seen += [_in_sight(landscape, paths[0][:8], aspect, turn, tilt - lower).mean() for lower in (15, 30)]
        return float(np.dot(seen, (1, 1.5, 0.6, close, close)) - 0.009 * tilt - 0.0015 * abs(turn))

    def fairness(view: tuple[int, int]) -> float:
        return worth(view) - 5 * outing.is_a_duel * _inversion(
            landscape, paths[0][len(paths[0]) // 2 :], aspect, *view
        )

    def best_at(tilt: int) -> tuple[float, int, int, int]:
        first = max(((turn, tilt) for turn in _TURNS), key=worth)
        last = max(((turn, tilt) for turn in _TURNS if turn // 90 == first[0] // 90), key=fairness)
        return worth(first) + fairness(last), *first, last[0]

    return landscape, *max(map(best_at, _TILTS))[1:]


def _inversion(landscape: TypedLandscape, ground: Floats, aspect: float, turn: float, tilt: float) -> float:
    """The most by which one of these points stands higher in the picture than another that costs more."""
    heights = landscape.grid.at(landscape.grid.heights, *ground.T) * HILLS_HEIGHT * landscape.tallness
    levels = Angle(*np.radians([turn, tilt])).project(ground * (1, 1 / aspect), heights)[:, 1]
    return float(((levels[:, None] - levels) * (heights[:, None] < heights)).max())


def _in_sight(
    landscape: TypedLandscape, ground: Floats, aspect: float, turn: float, tilt: float
) -> np.ndarray:
    """Whether a ray from each point to the viewer clears the hills with some room to spare."""
    grid, travelled = landscape.grid, np.linspace(0.04, 1.2, 40)[:, None]
    along = ground - travelled[..., None] * (np.sin(np.radians(turn)), np.cos(np.radians(turn)) * aspect)
    climb = np.tan(np.radians(tilt - 4)) / (HILLS_HEIGHT * landscape.tallness)
    ray = grid.at(grid.heights, *ground.T) + travelled * climb
    hills = np.minimum(grid.at(grid.heights, along[..., 0], along[..., 1]), 1)
    return ~((hills > ray) & (np.abs(along).max(axis=-1) <= 1)).any(axis=0)


class Terrain(Bowl):
    """Its orbit's swing ends on the best view. From the side it wears a net, and from above its contours.

    A viewer takes up the picture for uphill. `fair_swing` is where that is truest of a duel's finish.
    """

    def __init__(self, landscape: TypedLandscape, orbit: Orbit, fair_swing: float = 1) -> None:
        super().__init__(orbit)
        self.landscape, self.fair_swing = landscape, fair_swing
        self.zoom: Live[float] = 1.0

    @classmethod
    def under(cls, outing: Outing, region: Region) -> "Terrain":
        aspect = round(float(np.clip(0.9 * region.width / region.height, 1, 1.3)), 1)
        landscape, turn, tilt, fair = _surveyed(outing, aspect)
        tilt = max(tilt, 52 if region.height > 0.9 * region.width else 0)
        if fair != turn:
            return cls(landscape, Orbit(region, landscape, (fair, turn), tilt), fair_swing=0)
        side = np.sign(turn) * (1 if abs(turn) % 90 < 45 else -1)  # it stays within one quarter turn
        return cls(landscape, Orbit(region, landscape, (turn + side * _SWING, turn), tilt))

    @classmethod
    def cut_out(cls, crossing: Crossing, region: Region) -> "Terrain":
        """A saddle alone, with its run's start at one side, so that it slides off to the front."""
        landscape = TypedLandscape([crossing.run], ranges=crossing.ranges)
        landscape.tallness = _SADDLE_TALLNESS
        across, back = crossing.run.weights[0] - crossing.saddle.at
        aside = (crossing.run.weights[-1] - crossing.saddle.at) @ (-back, across)
        turn = (_SADDLE_TURN if aside > 0 else 180 - _SADDLE_TURN) - float(
            np.degrees(np.arctan2(back, across))
        )
        tilt = _SADDLE_TILT + 16 * (region.height > region.width)
        return cls(landscape, Orbit(region, landscape, (turn + _SWING, turn), tilt, axes=False))

    @property
    def outline(self) -> Floats:
        """Weights all over the ground."""
        return self.landscape.weights(self.landscape.grid.lattice(15, 1).reshape(-1, 2))

    def filling(self, room: Region) -> float:
        """The zoom at which it just fits, but for its side corners in an upright room."""
        width = room.width * (1.3 if room.height > room.width else 1)
        return float(((width, room.height) / np.ptp(self.place(self.outline), axis=0)).min())

    def slimming(self) -> float:
        """For what lies on it, so that a close view shows more of a path, and not only a thicker one."""
        return float(now(self.zoom) ** -0.7)

    def _seen(self, ground: Floats, *line: Any, opacity: float) -> Any:
        shown = phase(self.orbit.overhead(), 0.3, 1) if ground is self._rings[0] else 1
        return super()._seen(ground, *line, opacity=opacity * shown).moved(STILL, self.slimming())

    def compose(self) -> Iterable[Mark]:
        yield from super().compose()
        # Through the hole where a pole is cut off, scraps of its inside would show.
        grid, relief = self.landscape.grid, self.relief()
        for loop in self.landscape.contour(1.0) if self.drawn() == 1 else ():
            if (loop[0] == loop[-1]).all() and not grid.at(grid.heights, *loop.mean(axis=0)) < 1:
                yield Fill(relief.place(loop, 1.0), theme().panel)
                yield Stroke(relief.place(loop, 1.0), theme().text, 3)

    def clearance(self, weights: Floats) -> Floats:
        """Nothing lies where there is no ground."""
        ground = np.nan_to_num(self.landscape.ground(weights))
        return self.landscape.grid.where_present(super().clearance(weights), *ground.T)

    def place(self, weights: ArrayLike) -> Floats:
        """Of these weights on the surface, or the nearest place that is in the picture."""
        orbit, near = self.orbit, self.landscape.extent.nearest(weights)
        heights = np.fmin(np.nan_to_num(orbit.height(self.landscape.cost(near))), orbit.tallness)
        return orbit.view().project(orbit.on_floor(near), heights)


class Axes(Part):
    """The floor and the post. Their labels give way to the tags that are laid `over` them."""

    layer = Depth.AXES

    def __init__(self, scene: LessonScene, terrain: Terrain) -> None:
        super().__init__()
        scale = scene.label("log_scale") * bool(terrain.landscape.squeeze)
        self.scene, self.orbit, self.over = scene, terrain.orbit, list[Tag]()
        self.pieces = Floor(terrain.orbit), CostPost(terrain.orbit, scene.label("cost"), scale)
        self.bare = Derived(lambda: [mark for piece in self.pieces for mark in piece.compose()])
        self.plays = Dial()  # the scene counts them, since tags come and go between two

    def give_way_to(self, tag: Tag) -> Tag:
        self.over.append(tag)
        return tag

    def labels(self) -> list[Region]:
        return [mark.bounds for mark in self.bare() if isinstance(mark, Letters) and mark.bounds]

    def faults(self) -> Iterable[tuple[str, str]]:
        return (fault for piece in self.pieces for fault in piece.faults())

    def compose(self) -> Iterable[Mark]:
        tags = [tag for tag in self.over if tag in self.scene.mobjects] if self.plays() else []
        covers = [(tag.box().inset(-0.6 * GAP), dial_on(tag, "shown")()) for tag in tags]
        for mark in self.bare():
            bounds = mark.bounds if isinstance(mark, Letters) else None
            hidden = max((shown for box, shown in covers if bounds and box.overlaps(bounds)), default=0)
            if bounds and self.orbit.overhead():  # a map keeps no room for labels on its right
                hidden = max(hidden, phase(bounds.right - self.orbit.region.right, 0, GAP / 2))
            yield replace(mark, opacity=mark.opacity * (1 - hidden)) if hidden else mark


class Probe(Part):
    """A point that wanders over the floor as `way` turns, towards high ground, with a pillar up to its cost."""

    def __init__(self, terrain: Terrain, start: Floats) -> None:
        super().__init__()
        self.terrain, self.way = terrain, Dial()
        landscape, shares = terrain.landscape, np.linspace(0, 1, 240)

        def tour(bearing: float) -> Floats:
            curl = 0.85 * shares[:, None] * heading(3.5 * shares + bearing)
            weights = landscape.weights(landscape.ground(start) * (1 - shares[:, None]) + curl)
            costs = landscape.cost(weights[1:])
            is_on = (landscape.lowest <= costs) & (costs <= landscape.rim_cost)
            return np.vstack([start, weights[1:][np.logical_and.accumulate(is_on)]])

        self.tour = max(
            map(tour, range(6)), key=lambda each: len(each) * landscape.height(landscape.cost(each[-1]))
        )

    def weights(self) -> Floats:
        return between_steps(self.tour, self.way() * (len(self.tour) - 1))

    def place(self) -> Floats:
        return self.terrain.place(self.weights())

    def compose(self) -> Iterable[Mark]:
        orbit, colors = self.terrain.orbit, theme()
        across, back = orbit.on_floor(self.weights())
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
        places = self.bowl.orbit.place(weights)
        points, breaks = where_positive(places, self.bowl.clearance(weights), breaks)
        yield Stroke(points, self.ink, self.thickness, self.dash, breaks=breaks)
