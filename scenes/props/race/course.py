"""The ground that a race is run on, seen from above: a line's bowl, or a typed cost."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from fitreel.core.batches import dealt_rows
from fitreel.core.dataset import Floats
from fitreel.core.run import Run, finish_margin
from fitreel.core.studies.race import Race
from fitreel.core.studies.race_finish import Level, Valleys
from fitreel.core.typed import Typed
from fitreel.scenes.film.scene import FilmScene
from fitreel.scenes.props.race.chart import Chart
from fitreel.scenes.props.race.racers import Badge, Track
from fitreel.scenes.props.shared.written_cost import written_cost
from fitreel.scenes.world.bowl import Compass
from fitreel.scenes.world.rooms import Rooms
from fitreel.scenes.world.scatter import on_top
from fitreel.scenes.world.tags import Tag
from fitreel.stage.bowl import Bowl
from fitreel.stage.engine.lesson_scene import MOST_DOTS
from fitreel.stage.floor import CostPost, Floor
from fitreel.stage.frame.geometry import joined, size_of
from fitreel.stage.frame.layout import GAP, Region
from fitreel.stage.frame.look import em
from fitreel.stage.frame.theme import Color
from fitreel.stage.live import Dial
from fitreel.stage.markers import Ball
from fitreel.stage.marks import Stroke
from fitreel.stage.motion import Turn, dim, turn
from fitreel.stage.orbit import Orbit
from fitreel.stage.part import Depth, Part, Sketch
from fitreel.stage.series import Residuals
from fitreel.stage.terrain.grid import Grid
from fitreel.stage.terrain.line_landscape import CIRCLE
from fitreel.stage.terrain.typed_landscape import TypedLandscape

_SHADED, NEAR, CLOSEST = 1.3, 1.9, 8  # zooms: the last two on the runners' ways, and on the finish
_SIDES = (0, -1), (0, 1), (1, 0), (-1, 0), (1, -1), (-1, -1), (1, 1), (-1, 1)

Picture = tuple[Part | Turn, ...]


class Course:
    """`map` is always on stage, `axes` unless the camera is close, and `inset` while the runners are met."""

    bowl: Bowl
    ball: Ball
    map: tuple[Part, ...]
    axes: tuple[Compass, ...] = ()
    inset: tuple[Part, ...] = ()

    def __init__(self, scene: FilmScene, race: Race) -> None:
        self.scene, self.race, self.rooms = scene, race, Rooms.of(scene.layout)
        self._best_path = race.path((*race.winners, *race.runs)[0])
        self.start = self._best_path[0]

    def settle(self) -> None:
        """Once the camera is overhead, measure what it shows."""
        self.room, self.zoom = self.shown(), size_of(self.scene.view.matrix)
        points, breaks = joined([self.place(line) for line in self.finish_lines() or [self._best_path[-1:]]])
        self.goal, self._line = Region.bounding(points), points
        self.finish = Sketch(
            lambda: [
                Stroke(points, self.scene.theme.best, 5 / size_of(self.scene.view.matrix), breaks=breaks)
            ],
            Depth.MARKER,
        )
        self.finish.z_index += 0.5  # no badge hides it

    def place(self, weights: Floats) -> Floats:
        orbit = self.bowl.orbit
        return orbit.view().project(orbit.on_floor(weights), np.zeros(weights.shape[:-1]))

    def tag(
        self, text: str, at: Floats, ink: Color, taken: Floats, clear_of: Sequence[Tag] = (), gap: float = GAP
    ) -> Tag:
        """On whichever side of a point it hides the fewest of the `taken` points."""
        view, room = self.scene.view, self.rooms.subject.inset(GAP / 2)
        others = [*self.axes, *clear_of]
        tags = (
            Tag(text, lambda: view.seen(at), room, ink, side, "large", gap=gap, clear_of=others, plate=True)
            for side in _SIDES
        )
        return min(tags, key=lambda tag: tag.box().inset(-GAP).holds(view.seen(taken)).sum())

    def name_the_finish(self, text: str) -> tuple[Tag, Sketch]:
        """Where the first runner arrives, or comes nearest. A thin line leads to it."""
        view, ink = self.scene.view, self.scene.theme.best
        routes = [self.room.nearest(self.place(self.race.path(name))) for name in self.race.runs]
        taken = np.vstack(
            [self._line, *(np.linspace(each[:-1], each[1:], 5).reshape(-1, 2) for each in routes)]
        )
        if self.inset:  # under the ring, however close the camera comes
            tag = self.tag(text, self.goal.at(0.5, 0), ink, taken[:0], gap=5 * GAP)
        else:
            at = self._line[np.hypot(*(self._line - self.place(self._best_path[-1])).T).argmin()]
            tag = self.tag(text, at, ink, taken, gap=3 * GAP)

        def lead() -> list[Stroke]:
            line, box = view.seen(self._line), tag.box()
            end = line[np.hypot(*(line - box.nearest(line)).T).argmin()]
            return [Stroke(np.array([box.nearest(end), end]), ink, 2.5)]

        leader = Sketch(lead, Depth.LINE)
        leader.fixed_in_frame = True
        return tag, leader

    def track(self, path: Floats, step: Callable[[], float], badge: Badge) -> Track:
        return Track(self.place(path), step, badge, self.room, self.zoom)

    def shown(self) -> Region:
        raise NotImplementedError

    def finish_lines(self) -> list[Floats]:
        raise NotImplementedError

    def look_down(self) -> tuple[Turn, ...]:
        raise NotImplementedError

    def close_in(self) -> tuple[Turn, ...]:
        return ()

    def presenting(self, name: str, chart: Chart, batch: Sequence[Part]) -> Picture:
        """What stands beside the map while a runner is met."""
        return self.finish, *chart.lanes.values(), chart.light(name)

    def following(self, lines: Floats, stepping: Turn) -> Turn:
        return stepping


class LineCourse(Course):
    """The film's bowl, beside the scatter whose line each runner moves."""

    def __init__(self, scene: FilmScene, race: Race) -> None:
        super().__init__(scene, race)
        self.world = world = scene.world
        self.bowl, self.ball, self.axes = world.bowl, world.bowl_ball, (world.compass,)
        self.map, self.inset = (world.bowl, world.floor[-1]), (*scene.plot, world.line)
        if not world.knobs.is_plain:
            room = self.rooms.subject.inset(GAP, GAP / 2)
            name = " ".join(world.cost_names())
            self.map += (Tag(name, room.at(1, 1), room, scene.theme.error, size="body", plate=True),)

    def shown(self) -> Region:
        return self.world.in_view()

    def finish_lines(self) -> list[Floats]:
        """It is too small for the landscape's grid, so it is found along rays from the best line."""
        best, cost = self.world.best, self.world.knobs.drawn_cost
        level, ways = (
            cost(best) + finish_margin(self.world.objective),
            self.world.orbit.landscape.around(1) - best,
        )
        low, high = np.full((len(ways), 1), -30.0), np.zeros((len(ways), 1))
        for _ in range(18):
            middle = (low + high) / 2
            is_in = (cost(best + ways * np.exp2(middle)) <= level)[:, None]
            low, high = np.where(is_in, middle, low), np.where(is_in, high, middle)
        ring = best + ways * np.exp2(high)
        return [np.vstack([ring, ring[0]])]

    def look_down(self) -> tuple[Turn, ...]:
        """On the runners' ways. Short of the zoom at which the bowl is shaded, all of it must clear the column."""
        world, orbit, subject = self.world, self.world.orbit, self.rooms.subject
        rim = Region.bounding(orbit.from_above(orbit.landscape.around(1)))
        tame = [self.race.path(name) for name in self.race.runs if self.race.outcome(name) != "diverged"]
        start, bottom = orbit.from_above(np.array([self.start, world.best]))
        ends = start, (start[0], 2 * bottom[1] - start[1]), bottom + (bottom - start) / 3
        box = Region.bounding(rim.nearest(np.vstack([ends, *map(orbit.from_above, tame)])))
        ways, whole = (max(each.width / subject.width, each.height / subject.height) for each in (box, rim))
        zoom = float(np.clip(0.76 / max(ways, 0.1), _SHADED, NEAR))
        if zoom * ways > 0.97:
            box, zoom = rim, 0.98 / whole
        going = self.scene.view.go_to(world.aim(box.center, zoom), zoom)
        return turn(orbit.swing, 1), turn(orbit.overhead, 1), going

    def close_in(self) -> tuple[Turn, ...]:
        """On the finish, if anyone gets there. A GIF cannot afford a moving view."""
        if self.scene.brief.compact or not self.race.winners:
            return ()
        zoom = float(np.clip(0.3 * self.rooms.subject.width / self.goal.width, self.zoom, CLOSEST))
        return (self.scene.view.go_to(self.world.aim(self.goal.center, zoom), zoom, during=(0.3, 0.65)),)

    def at_the_start(self) -> tuple[Turn, ...]:
        return self.world.step_aside(readouts=True), self.world.move_to(self.start)

    def presenting(self, name: str, chart: Chart, batch: Sequence[Part]) -> Picture:
        world, entry = self.world, chart.entries[name]
        title = world.column_tag(entry.name, entry.rate, entry.badge.color)
        misses, dots = batch or [world.errors], dim(world.dots, to=0.25 if batch else 1)
        return title, world.bottom, *self.inset, *misses, dots, *self.at_the_start()

    def lit_batch(self, size: int, step: Dial, steps: int) -> list[Part]:
        """The rows that each of the first steps looks at, and their misses."""
        world, scene = self.world, self.scene
        dealt = dealt_rows(len(scene.dataset), size, scene.training.seed)
        batches = [next(dealt)[:MOST_DOTS] for _ in range(steps)]
        x, y = (
            lambda values=values: values[batches[min(int(step()), steps - 1)]]
            for values in (scene.dataset.x, scene.dataset.y)
        )
        dots = world.scatter.dots(x, y, len(scene.x), larger=1.5)
        return [dots, on_top(Residuals(world.scatter, x, y, world.heights))]

    def following(self, lines: Floats, stepping: Turn) -> Turn:
        return self.world.following(lines, stepping)


class TypedCourse(Course):
    """A typed cost, under its formula."""

    def __init__(self, scene: FilmScene, race: Race) -> None:
        super().__init__(scene, race)
        if scene.layout.upright:  # with no scatter in it, the column needs only a line for each lane
            column, subject = scene.layout.stage.cut_top((len(race.runs) + 1) * 1.5 * em("body"))
            self.rooms = replace(self.rooms, column=column, subject=subject)
        tree, (strip, _) = (
            Typed(scene.training.objective or "").tree,
            self.rooms.subject.cut_top(2.6 * em("value")),
        )
        formula = written_cost(tree, replace(strip, left=strip.left + 3 * GAP))
        room = replace(self.rooms.subject, top=formula.region.bottom - GAP)
        aspect = float(np.clip((room.width - 5 * GAP) / (room.height - 3.5 * GAP), 1, 1.8))
        orbit = Orbit(room, TypedLandscape(self._worth_framing(), aspect))
        self.bowl, floor = Bowl(orbit), Floor(orbit)
        self.ball, self.map = self.bowl.ball(self.start), (floor, self.bowl, formula)
        post = CostPost(orbit, scene.label("cost"), scene.label("log_scale") * bool(orbit.landscape.squeeze))
        # Until the lanes come, the formula has their room, clear of the passing title.
        beside = self.rooms.column.rows(1, 2)[1]
        self.bare = floor, post, written_cost(tree, beside)

    def _worth_framing(self) -> list[Run[Any]]:
        """Each run as far as it is shown, and the way to each valley. A leap far past a level is not followed."""
        race, runs = self.race, []
        for name, run in race.runs.items():
            path, leash = race.path(name), 1.5 * run.problem.way_to_go(self.start)
            if isinstance(race.finish, Level):
                path = path.clip(self.start - leash, self.start + leash)
            shown = Run(run.problem, path, "converged" if race.finishes[name] else "stopped")
            runs.append(run if run.status == "diverged" and not race.finishes[name] else shown)
        floors = race.finish.floors if isinstance(race.finish, Valleys) else ()
        return runs + [Run(runs[0].problem, np.array([self.start, floor]), "converged") for floor in floors]

    def shown(self) -> Region:
        return Region.bounding(self.place(self.bowl.orbit.landscape.extent.corners))

    def finish_lines(self) -> list[Floats]:
        finish, ground = self.race.finish, self.bowl.orbit.landscape
        if isinstance(finish, Valleys):
            return [floor + finish.radius * np.vstack([CIRCLE, CIRCLE[0]]) for floor in finish.floors]
        assert isinstance(finish, Level)
        costs = ground.cost(ground.weights(Grid.lattice(len(ground.grid.heights), ground.margin)))
        return [ground.weights(line) for line in ground.grid.lines(costs, finish.cost)]

    def look_down(self) -> tuple[Turn, ...]:
        return (turn(self.bowl.orbit.overhead, 1),)
