"""The first batches, one after another: their rows on the scatter, and their floors on the map."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from fitreel.core.dataset import Floats
from fitreel.core.run import between_steps
from fitreel.core.sampling import Indices
from fitreel.core.studies.batches import BatchBowl, Batches, bowls_in_turn
from fitreel.scenes.props.batches.floor_map import FloorMap
from fitreel.scenes.world.scatter import full_radius, on_top
from fitreel.scenes.world.world import World
from fitreel.stage.frame.geometry import clip_polyline, heading, segments
from fitreel.stage.frame.layout import GAP, PX, Layout, Region
from fitreel.stage.frame.look import em, theme
from fitreel.stage.live import Derived, Dial, blend, phase
from fitreel.stage.marks import Discs, Fill, Mark, Rules, Stroke
from fitreel.stage.part import Depth, Part, Sketch
from fitreel.stage.series import DASHED

_ALWAYS_LIT = 40  # rows of a batch; of any others, only those that the scatter draws


class Rooms(NamedTuple):
    map: Region
    scatter: Region
    readout: Region


def rooms_for(layout: Layout) -> Rooms:
    """While rows light up they are half of the story, so the scatter has more room than an inset's."""
    high = 1.2 * em("body") + em("title")
    if layout.upright:
        column, subject = layout.split(0.36, 0.64)
        scatter, words = column.columns(1.55, 1)
        return Rooms(subject, scatter, words.cut_bottom(high)[1])
    column, subject = layout.split(*((0.37, 0.63) if layout.narrow else (0.3, 0.7)))
    words, scatter = column.cut_bottom(min(1.15 * column.width, column.height - high - 2 * GAP), gap=2 * GAP)
    return Rooms(subject, scatter, words.cut_bottom(high, gap=0)[1])


class Deal:
    """`turn` is the step whose batch is dealt, and `own` goes from all the rows to that batch alone.

    `slide` moves along a trough, from one of its lines to another.
    """

    def __init__(self, world: World, batches: Batches, steps: int) -> None:
        self.world, self.batches, self.steps = world, batches, steps
        self.turn, self.own, self.slide = Dial(1), Dial(), Dial()
        self.bowls, problem = bowls_in_turn(batches, steps), batches.problem
        shapes = np.array([bowl.shape for bowl in self.bowls.values()])
        self.bowl = Derived(
            lambda: BatchBowl(problem, *between_steps(shapes, self.turn() - 1)).partly(self.own())
        )
        self.floors = np.array([bowl.floor() for bowl in self.bowls.values()])
        self.agrees = problem.excess(self.floors - problem.best) <= 1e-12 * problem.cost_size  # with all rows
        self._lit = {step: self._drawn_of(batches.batch(step)) for step in self.bowls}

    def _drawn_of(self, rows: Indices) -> Indices:
        return rows[(np.arange(len(rows)) < _ALWAYS_LIT) | np.isin(rows, self.world.scene.rows)]

    def _showing(self) -> list[tuple[int, float]]:
        """The step whose batch is lit, or the two between which the light passes, and how brightly."""
        lights = ((step, self.own() * phase(abs(self.turn() - step), 1, 0)) for step in self.bowls)
        return [(step, light) for step, light in lights if light]

    def lit_rows(self) -> Part:
        """Each has a ring, so that colour is not the only cue, and its miss."""
        world, problem, scatter = self.world, self.batches.problem, self.world.scatter

        def marks() -> Iterable[Mark]:
            colors = theme()
            for step, light in self._showing():
                x, y = problem.x[self._lit[step]], problem.y[self._lit[step]]
                points, radius = (
                    scatter.point(x, y),
                    full_radius(len(x)) * blend(0.7, 1.1, scatter.nearness()),
                )
                misses = segments(points, scatter.point(x, world.heights(x)))
                yield Rules(misses, colors.error, 2 + 2 * (len(x) < 30), opacity=light, clip=scatter.area)
                yield Discs(points, colors.text, 1.4 * radius, opacity=light)
                yield Discs(points, colors.data, radius, opacity=light)

        return on_top(Sketch(marks, Depth.MARKER))

    def read_rows(self, step: Dial) -> Part:
        """The drawn rows that the first epoch has read by this step."""
        batches, scene = self.batches, self.world.scene
        read_at = np.argsort(batches.first_epoch)[scene.rows] // batches.size + 1
        return self.world.scatter.dots(
            lambda: scene.x[read_at <= step()], lambda: scene.y[read_at <= step()], len(scene.x)
        )

    def own_line(self) -> Part:
        """The batch's best line. Where many are as good, it has a fan of them."""
        world, scatter = self.world, self.world.scatter

        def line(weights: Floats) -> Floats:
            x = np.array([scatter.x.low, scatter.x.high])
            return clip_polyline(scatter.point(x, world.knobs.heights(weights, x)), scatter.area)

        def marks() -> Iterable[Mark]:
            for step, light in self._showing():
                bowl, ink = self.bowls[step], theme().text
                for along in () if bowl.gentle else np.array([-1, -0.5, 0.5, 1]) * world.problem.y_size:
                    yield Stroke(line(bowl.floor(along)), ink, 2, opacity=0.3 * light)
                yield Stroke(line(bowl.floor(self.slide())), ink, 3.5, DASHED, opacity=light)

        return on_top(Sketch(marks))

    def own_floors(self, floor: FloorMap, first: int) -> Part:
        """The lit batch's lowest point, or its line of them. Those since the `first` stay, faintly."""

        def marks() -> Iterable[Mark]:
            colors, area, turn = theme(), floor.area, self.turn()
            for step, bowl in [*self.bowls.items()][first - 1 :]:
                light, seen = self.own() * phase(abs(turn - step), 0.5, 0), phase(turn, step - 0.5, step)
                if not bowl.gentle:
                    ends = floor.place(bowl.floor(np.array([-1.1, 1.1]) * floor.reach()))
                    dash, opacity = DASHED if light else (), blend(0.3 * seen, 1.0, light)
                    yield Stroke(clip_polyline(ends, area), colors.text, 2 + 2 * light, dash, opacity=opacity)
                elif area.holds(at := floor.place(bowl.floor())):
                    yield from diamond(at, blend(10.0, 17.0, light), seen)

        return Sketch(marks, Depth.ERRORS)

    def pointer(self, floor: FloorMap) -> Part:
        """Where the sliding line stands in the batch's trough."""

        def marks() -> Iterable[Mark]:
            at = floor.place(self.bowls[round(self.turn())].floor(self.slide()))
            return diamond(at, 17, float(floor.area.holds(at)))

        return Sketch(marks)


def diamond(at: Floats, size: float, opacity: float) -> list[Mark]:
    corners = heading(np.arange(4) * np.pi / 2) * PX
    return [
        Fill(at + (size + 3) * corners, theme().background, opacity=0.6 * opacity),
        Fill(at + size * corners, theme().text, opacity=opacity),
    ]
