"""The ground that a race is run on, seen from above: a line's bowl, or a typed cost."""

from collections.abc import Callable, Sequence

import numpy as np

from fitreel.core.dataset import Floats
from fitreel.core.studies.race.runs import Race
from fitreel.scenes.film.scene import FilmScene
from fitreel.scenes.props.race.chart import Chart
from fitreel.scenes.props.race.racers import Badge, Track
from fitreel.scenes.world.bowl import Compass
from fitreel.scenes.world.rooms import Rooms
from fitreel.scenes.world.tags import Tag
from fitreel.stage.bowl import Bowl
from fitreel.stage.frame.geometry import joined, size_of
from fitreel.stage.frame.layout import GAP, Region
from fitreel.stage.frame.theme import Color
from fitreel.stage.markers import Ball
from fitreel.stage.marks import Stroke
from fitreel.stage.motion import Turn
from fitreel.stage.part import Depth, Part, Sketch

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
        view, others = self.scene.view, [*self.axes, *clear_of]
        room = Region.bounding(view.seen(self.room.corners)).within(self.rooms.subject).inset(GAP / 2)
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
