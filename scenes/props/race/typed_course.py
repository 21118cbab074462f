"""A race on a typed cost, under its formula."""

from dataclasses import replace
from typing import Any

import numpy as np

from fitreel.core.dataset import Floats
from fitreel.core.run import Run
from fitreel.core.studies.race.finish import Level, Valleys
from fitreel.core.studies.race.runs import Race
from fitreel.core.typed import Typed
from fitreel.scenes.film.scene import FilmScene
from fitreel.scenes.props.race.course import Course
from fitreel.scenes.props.shared.written_cost import written_cost
from fitreel.stage.bowl import Bowl
from fitreel.stage.floor import CostPost, Floor
from fitreel.stage.frame.layout import GAP, Region
from fitreel.stage.frame.look import em
from fitreel.stage.motion import Turn, turn
from fitreel.stage.orbit import Orbit
from fitreel.stage.terrain.grid import Grid
from fitreel.stage.terrain.line_landscape import CIRCLE
from fitreel.stage.terrain.typed_landscape import TypedLandscape


class TypedCourse(Course):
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
