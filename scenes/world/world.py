"""One world: every scene builds the same one, so that a join has only to turn its dials."""

from collections.abc import Sequence
from functools import cached_property, partial

import numpy as np

from fitreel.core.dataset import Floats
from fitreel.scenes.world.bowl import USUAL_DEPTH, Compass, Grid, Shade, SideOrbit
from fitreel.scenes.world.line_world import LineWorld
from fitreel.scenes.world.tags import Boxed, Tag
from fitreel.scenes.world.valley import Valley
from fitreel.stage.axis import Axis
from fitreel.stage.bowl import Bowl
from fitreel.stage.frame.geometry import mapped, size_of
from fitreel.stage.frame.layout import DOWN, GAP, RIGHT, Region
from fitreel.stage.frame.look import em, symbols
from fitreel.stage.frame.theme import Color
from fitreel.stage.live import Live, blend
from fitreel.stage.markers import Ball, Ring
from fitreel.stage.motion import Turn, turn
from fitreel.stage.terrain.fit_landscape import landscape_of
from fitreel.stage.terrain.line_landscape import tame_weights

_INSIDE = 1.2  # the rim is so much further out than the start, so that the ball is plainly in the bowl


class World(LineWorld):
    """The line's world, with the valley and the bowl of its cost."""

    # The valley of m, with c held.

    @cached_property
    def valley(self) -> Valley:
        cut, scene = self.knobs.valley, self.scene
        slopes = Axis(cut.best - cut.reach, cut.best + 0.85 * cut.reach)
        samples = 160 if self.knobs.is_plain else 600  # enough to keep a corner sharp
        valley = Valley(self.subject, slopes, cut.cost, scene.label("cost"), samples)
        self._dials(f"valley{self._cost_kind}", *valley.dials)
        self._shared(f"valley curve{self._cost_kind}", valley.curve)
        return self._shared(f"valley{self._cost_kind}", valley)

    @cached_property
    def valley_ball(self) -> Ball:
        return self._shared(f"valley ball{self._cost_kind}", self.valley.ball(self.m))

    # The bowl.

    @cached_property
    def orbit(self) -> SideOrbit:
        best, lowest = self.best, self.knobs.valley.lines(self.knobs.valley.wall(-0.5))
        visited = np.vstack([tame_weights(self.run), self.guess, lowest, *self.visits])
        visited = best + _INSIDE * (visited - best) if self.knobs.is_plain else visited
        is_round = not (self.runs_straight or self.is_logistic)  # only then does it curve away from the inset
        room = self.rooms.bowl if is_round else self.subject
        deeper = float(np.interp(room.width / room.height, (1.1, 2), (0.3, 0))) * self.scene.layout.narrow
        orbit = SideOrbit(room, landscape_of(self.knobs, visited, *symbols()), USUAL_DEPTH + deeper)
        self._dials("orbit", orbit.swing, orbit.overhead)
        return orbit

    @cached_property
    def bowl(self) -> Bowl:
        bowl = Bowl(self.orbit, shadow=False, ghost=self.knobs.is_plain)
        self._dials("bowl", bowl.closed)
        return self._shared(f"bowl{self._cost_kind}", bowl)

    @cached_property
    def floor(self) -> tuple[Grid, Compass, Shade]:
        corner = self.subject.at(0, 0) + np.array([max(0.12 * self.subject.width, 6 * GAP), 3 * GAP])
        shade = Shade(self.rooms.shaded, self.rooms.away, self.scene.view)
        return (
            self._shared(f"floor{self._cost_kind}", Grid(self.orbit)),
            self._shared("compass", Compass(self.orbit, corner, self.stage)),
            self._shared("shade", shade),
        )

    @property
    def compass(self) -> Compass:
        return self.floor[1]

    @property
    def above_the_compass(self) -> Region:
        return self.subject.cut_bottom(max(0.28 * self.subject.height, 8 * GAP))[0]

    def in_view(self) -> Region:
        """What the stage shows of the scene, wherever the camera is, less a column that stands over the subject."""
        shown = self.subject.inset(-GAP) if self.scene.layout.upright else self.stage
        return Region.bounding(mapped(shown.corners, np.linalg.inv(self.scene.view.matrix).astype(float)))

    def column_tag(self, text: Live[str], note: str, color: Color | None = None, row: int = 0) -> Tag:
        """For a number that belongs to no one place in the subject. Make room with `step_aside(readouts=True)`."""
        size = min(em("hero"), self.readouts.height / 3.6)
        at = self.readouts.at(0, 1) + (0.7 + 2.1 * row) * size * DOWN
        return Tag(text, at, self.readouts, color, RIGHT, size, note=note, gap=0)

    def aim(self, point: Floats, zoom: float) -> Floats:
        """Where the view must go, at this zoom, for the point to stand in the middle of the subject."""
        return point - (self.subject.center - self.stage.center) / zoom

    @property
    def on_the_wall(self) -> Floats:
        """Where the ball waits for descent: most of the way up to the run's start."""
        return blend(self.best, self.orbit.landscape.visited[0], 0.66 if self.knobs.is_plain else 0.8)

    def in_the_bowl(self) -> Floats:
        return np.nan_to_num(self.orbit.place(self.weights()), nan=1e9)

    @cached_property
    def bowl_ball(self) -> Ball:
        return self._shared(
            f"bowl ball{self._cost_kind}",
            Ball(
                self.in_the_bowl,
                None,
                lambda: 19 / size_of(self.scene.view.matrix) ** 0.6,
                self.in_view,
                lambda: self.bowl.seeing(self.weights()),
                lit=True,
            ),
        )

    @cached_property
    def bottom(self) -> Ring:
        return self._shared(f"bottom{self._cost_kind}", Ring(lambda: self.orbit.place(self.best), radius=27))

    def bottom_tag(self, clear_of: Sequence[Boxed] = ()) -> Tag:
        """Names the lowest point, as a corner if it is one."""
        name = self.scene.label(f"corner_{self.knobs.corner}" if self.knobs.corner else "bottom")
        at = partial(self.orbit.place, self.best)
        return self.tag(
            name,
            at,
            self.scene.theme.best,
            RIGHT if self.is_logistic else (-1, -0.5) if self.knobs.corner == "lasso" else DOWN,
            size="large",
            gap=2.2 * GAP,
            clear_of=[self.compass, *clear_of],
        )

    def look_down(self) -> tuple[Turn, Turn]:
        """The camera rises until the bowl is a map, and closes in on the way from the start to the bottom."""
        best, orbit = self.best, self.orbit
        start, bottom = orbit.from_above(np.array([orbit.landscape.visited[0], best]))
        way = Region.bounding(
            [start, bottom, (start[0], 2 * bottom[1] - start[1]), bottom + (bottom - start) / 3]
        )
        zoom = float(
            np.clip(0.8 / max(way.width / self.subject.width, way.height / self.subject.height, 0.1), 1, 1.9)
        )
        middle = blend(orbit.region.center, way.center, min(2 * (zoom - 1), 1))
        middle = middle + 2 * GAP * RIGHT / zoom * (not self.scene.layout.upright)
        return turn(orbit.overhead, 1), self.scene.view.go_to(self.aim(middle, zoom), zoom)
