"""A race on the film's bowl, beside the scatter whose line each runner moves."""

from collections.abc import Sequence

import numpy as np

from fitreel.core.batches import dealt_rows
from fitreel.core.dataset import Floats
from fitreel.core.run import finish_margin
from fitreel.core.studies.race.runs import Race
from fitreel.scenes.film.scene import FilmScene
from fitreel.scenes.props.race.chart import Chart
from fitreel.scenes.props.race.course import Course, Picture
from fitreel.scenes.world.scatter import on_top
from fitreel.scenes.world.tags import Tag
from fitreel.stage.engine.lesson_scene import MOST_DOTS
from fitreel.stage.frame.layout import GAP, Region
from fitreel.stage.live import Dial
from fitreel.stage.motion import Turn, dim, turn
from fitreel.stage.part import Part
from fitreel.stage.series import Residuals

_SHADED, NEAR, CLOSEST = 1.3, 1.9, 8  # zooms: the last two on the runners' ways, and on the finish


class LineCourse(Course):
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
        level = cost(best) + finish_margin(self.world.objective)
        ways = self.world.orbit.landscape.around(1) - best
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
