"""Five ways downhill from one start, and the user's own run if there is one."""

from collections.abc import Callable
from itertools import chain

import numpy as np

from fitreel.core.dataset import Floats
from fitreel.core.errors import SceneError
from fitreel.core.run import FINISH_SHARE, Run, finish_margin
from fitreel.core.studies.race import Race as Standings
from fitreel.core.studies.race import (
    batch_rows,
    finish,
    hold_race,
    is_jittering,
    last_row,
    rematch,
    step_parts,
    telling_step,
)
from fitreel.scenes.base import STARTING, STEPPING, LessonScene
from fitreel.scenes.props.race.finish_chart import FinishCharts
from fitreel.scenes.props.race.lanes import LaneHead, LaneResult, Lanes
from fitreel.scenes.props.race.racers import Runner, Track, badges
from fitreel.scenes.props.race.step_anatomy import StepAnatomy
from fitreel.scenes.props.shared.escape import until_gone
from fitreel.scenes.props.shared.map_tile import MapTile
from fitreel.stage.contour_map import ContourMap
from fitreel.stage.engine.lesson_scene import MOST_DOTS
from fitreel.stage.frame.layout import GAP, Region
from fitreel.stage.frame.theme import mix
from fitreel.stage.live import Dial
from fitreel.stage.markers import Ring
from fitreel.stage.motion import Turn, appear, dim, draw, steadily, turn, vanish
from fitreel.stage.numbers import count, number
from fitreel.stage.part import Depth, Part
from fitreel.stage.playback import speeding_up
from fitreel.stage.series import Dots, Residuals, straight
from fitreel.stage.terrain.line_landscape import tame_weights

SOLO_STEPS = 12
SLOW_STEPS = 7  # few enough that the batches do not flicker


class Race(LessonScene):
    honours = STEPPING | STARTING | {"run"}
    labels = {
        "kicker": "Optimisers",
        "title": "A race to the bottom",
        "rate": "rate {rate}",
        "mini_batches": "mini-batches",
        "logged": "your run",
        "chosen": "your {method}",
        "jittering": "still jitters",
        "unfinished": "not there yet",
        "diverged": "blown up",
        "excess": "cost above the best",
        "finish_line": "within {percent}% of the best",
        "finish_line_exact": "close enough",
        "clock": "step {step}",
        "close_up": "step {step}, close up",
        "carried": "speed kept",
        "downhill": "downhill",
        "taken": "the step",
        "knobs": "each knob rescaled",
    }
    sentences = {
        "lead_in": "There is more than one way to walk downhill.",
        "start": "Five ways down, from one start. Which is quickest?",
        "start_six": "Six runs, from one start. Which is quickest?",
        "gd": "Plain descent checks every row, then steps straight downhill.",
        "mini_batch": "Mini-batches check just {size} of the rows: cheaper steps, but less sure.",
        "momentum": "Momentum keeps most of its speed, like a heavy ball.",
        "rmsprop": "RMSProp gives each knob its own step size, so that both move alike.",
        "adam": "Adam does both: it keeps its speed, and rescales each knob.",
        "logged": "And this is your run, as it was logged.",
        "chosen": "And this is your choice: {method}, at {rate}.",
        "lanes": "Now they race, each in its own lane.",
        "race": "To finish, the cost must get under the dashed line, and stay there.",
        "winner": "First is {winner}, at step {steps}.",
        "tie": "It is a tie for first place, at step {steps}.",
        "nobody": "By step {steps}, nobody has finished.",
        "rematch": "But much depends on the rate. At {rate}, plain descent finishes at step {steps}.",
        "caveat": "But with other rates, or other data, the order can change.",
    }

    def construct(self) -> None:
        self.run_the_race()
        self.set_stage()
        self.line_up()
        self.meet_plain_descent()
        self.meet_mini_batches()
        for name in ("momentum", "rmsprop", "adam"):
            self.look_closely_at(name)
        if "guest" in self.runs:
            self.meet_the_guest()
        self.deal_the_lanes()
        self.race_all()
        self.rank_them()
        self.mind_the_rates()

    def run_the_race(self) -> None:
        self.race = hold_race(self.problem, self.training)
        self.runs = self.race.runs
        if not self.runs["mini_batch"].batch_size:
            raise SceneError(
                f"race needs mini-batches smaller than the table. Use a --batch-size below {len(self.dataset):,}."
            )
        if self.runs["gd"].costs[0] <= self.problem.best_cost + finish_margin(self.problem):
            raise SceneError(
                "race would start at its finish, since the first line is already as good as the best. "
                "Choose another --start-slope or --start-intercept, or a --run that starts further off."
            )
        if not self.runs["gd"].steps:
            raise SceneError("race needs steps to take. Use --steps 1 or more.")

    def set_stage(self) -> None:
        runs = self.runs
        self.lanes = Lanes(self.layout.stage, [self.racer_name(name) for name in runs], FinishCharts.gutter())
        left, self.inset = self.lanes.below.inset(0, GAP / 4).columns(1, 1, gap=2 * GAP)
        visited = np.vstack([tame_weights(run) for run in runs.values()])
        self.map = ContourMap(left, self.landscape(self.problem, visited), pad=0.08)
        self.bottom = Ring(self.map.place(self.problem.best))
        self.plot = self.data_plot(self.inset)
        self.solo, self.slots = (
            {name: Dial(0) for name in runs},
            {name: Dial(slot) for slot, name in enumerate(runs)},
        )
        self.badges = dict(zip(runs, badges(), strict=False))
        self.heads = {name: self.head(name, run) for name, run in runs.items()}
        self.tracks = {name: self.solo_track(name) for name in runs}
        self.runners = {name: Runner(track) for name, track in self.tracks.items()}
        self.in_the_inset: list[Part] = []

    def cell(self, band: Region, name: str) -> Callable[[], Region]:
        return lambda: self.lanes.cell(band, self.slots[name]())

    def head(self, name: str, run: Run) -> LaneHead:
        rate = self.label("rate", rate=number(run.learning_rate, 6)) if run.learning_rate else ""
        return LaneHead(self.cell(self.lanes.heads, name), self.badges[name], self.racer_name(name), rate)

    def solo_track(self, name: str) -> Track:
        route = until_gone(self.map.place(self.runs[name].weights[: SOLO_STEPS + 1]), self.map.area)
        return Track(route, self.solo[name], self.badges[name], SOLO_STEPS, self.map.area)

    def light(self, *names: str) -> list[Turn]:
        return [turn(head.lit, name in names) for name, head in self.heads.items()]

    def racer_name(self, name: str) -> str:
        run = self.runs[name]
        if name == "mini_batch":
            return self.label("mini_batches")
        if name != "guest":
            return self.method_name(run)
        return self.label("chosen", method=self.method_name(run)) if run.optimizer else self.label("logged")

    def line_of(self, name: str) -> Callable[[Floats], Floats]:
        return lambda x: self.problem.predict(self.runs[name].at(self.solo[name]()), x)

    def call_up(self, name: str, *inset: Part) -> None:
        """Light a racer's name, fade the paths before it, and give it the inset."""
        index = list(self.runs).index(name)
        earlier = [
            part for other in list(self.runs)[:index] for part in (self.tracks[other], self.runners[other])
        ]
        self.play(
            *self.light(name),
            dim(*earlier, to=0.4),
            vanish(*(part for part in self.in_the_inset if part not in inset), during=(0, 0.5)),
            appear(*(part for part in inset if part not in self.in_the_inset), during=(0.5, 1)),
            appear(self.tracks[name], self.runners[name]),
            run_time=0.6,
        )
        self.in_the_inset = list(inset)

    def line_up(self) -> None:
        self.dots = Dots(self.plot, self.x, self.y)
        self.plain_line = straight(self.plot, self.line_of("gd"))
        self.in_the_inset = [self.plot, self.dots, self.plain_line]
        with self.beat("start", says="start_six" if "guest" in self.runs else "start", hold=0.4):
            self.play(appear(self.map, *self.heads.values(), *self.in_the_inset), run_time=0.8)
            self.play(draw(self.runners["gd"]), run_time=0.6)
            self.play(draw(self.bottom), run_time=0.9)

    def meet_plain_descent(self) -> None:
        gaps = Residuals(self.plot, self.x, self.y, self.line_of("gd"))
        with self.beat("gd", hold=0.3):
            self.call_up("gd", *self.in_the_inset, gaps)
            self.play(speeding_up(self.solo["gd"], SOLO_STEPS), run_time=3)

    def meet_mini_batches(self) -> None:
        name, plot = "mini_batch", self.plot
        run, step, line = self.runs[name], self.solo[name], self.line_of(name)
        batches = batch_rows(run, self.training.seed, min(SLOW_STEPS, run.steps), MOST_DOTS)

        def x() -> Floats:
            return batches[min(int(step()), len(batches) - 1)][0]

        def y() -> Floats:
            return batches[min(int(step()), len(batches) - 1)][1]

        others = Dots(plot, self.x, self.y, mix(self.theme.data, self.theme.background, 0.72))
        chosen = Dots(plot, x, y, radius=self.dots.radius * 1.15)
        with self.beat(name, size=count(run.batch_size or 0), hold=0.3):
            self.call_up(
                name,
                plot,
                others,
                straight(plot, line, self.badges[name].color),
                Residuals(plot, x, y, line),
                chosen,
            )
            self.play(turn(step, len(batches), steadily), run_time=3.8)

    def look_closely_at(self, name: str) -> None:
        run, step = self.runs[name], self.solo[name]
        moment = telling_step(run, SOLO_STEPS)
        keys = ("carried", "downhill", "taken", *(() if name == "momentum" else ("knobs",)))
        words = {key: self.label(key) for key in keys} | {"title": self.label("close_up", step=moment + 1)}
        close_up = StepAnatomy(self.inset, step_parts(run, moment), self.badges[name], words)
        with self.beat(name, hold=0.3):
            self.call_up(name, close_up)
            if moment:
                self.play(turn(step, moment, steadily), run_time=0.7)
            self.play(turn(close_up.told, 1, steadily), run_time=2.3)
            self.play(speeding_up(step, SOLO_STEPS), run_time=0.9 if moment else 1.4)

    def meet_the_guest(self) -> None:
        run, line = self.runs["guest"], straight(self.plot, self.line_of("guest"), self.badges["guest"].color)
        name = "chosen" if run.optimizer else "logged"
        with self.beat(
            "guest", says=name, method=self.method_name(run), rate=number(run.learning_rate or 0, 6), hold=0.3
        ):
            self.call_up("guest", self.plot, self.dots, line)
            self.play(turn(self.solo["guest"], min(SOLO_STEPS, run.steps), steadily), run_time=2)

    def lane(self, name: str, run: Run, step: Dial) -> list[Part]:
        """A run's path and cost curve, each as far as its finish, and its result."""
        tile, charts, slot, badge = self.tiles[name], self.charts, self.slots[name], self.badges[name]
        arrival, room = finish(run), self.cell(self.lanes.maps, name)
        row = last_row(run, self.race.steps)
        last = max(run.number(row), 1)
        failure = (
            "diverged" if run.status == "diverged" else "jittering" if is_jittering(run) else "unfinished"
        )

        def place(weights: Floats) -> Floats:
            return tile.settled(weights) + room().center - tile.room.center

        def reached() -> float:
            return run.row_at(step())

        def result() -> str:
            if step() >= last and not arrival:
                return self.label(failure)
            return self.label("clock", step=count(run.number(min(round(reached()), row))))

        path = Track(lambda: until_gone(place(run.weights[: row + 1]), room()), reached, badge, 0, room)
        curve = Track(lambda: charts.route(run, slot()), reached, badge, 0, lambda: charts.area(slot()))
        return [
            Ring(lambda: place(self.problem.best), radius=16),
            *(part for track in (path, curve) for part in (track, Runner(track, 11))),
            LaneResult(
                self.cell(self.lanes.results, name),
                result,
                lambda: step() >= last,
                self.places[name],
                self.placed,
            ),
        ]

    def deal_the_lanes(self) -> None:
        is_exact = finish_margin(self.problem) > FINISH_SHARE * self.problem.best_cost
        line = self.label(
            "finish_line_exact" if is_exact else "finish_line", percent=number(100 * FINISH_SHARE)
        )
        self.charts = FinishCharts(self.lanes, self.race, (self.label("step"), self.label("excess"), line))
        self.step, dealt, self.placed = Dial(0), Dial(0), Dial(0)
        self.places = {name: Dial(0) for name in self.runs}
        self.tiles = {
            name: MapTile(self.map, self.cell(self.lanes.maps, name)(), dealt) for name in self.runs
        }
        self.in_lane = {name: self.lane(name, run, self.step) for name, run in self.runs.items()}
        solos = *self.in_the_inset, *self.tracks.values(), *self.runners.values(), self.bottom
        with self.beat("lanes", hold=0.3):
            self.add(*self.tiles.values())
            self.play(vanish(self.map, *solos), *self.light(), run_time=0.4)
            self.play(turn(dealt, 1), run_time=0.9)
            self.play(appear(self.charts, *chain(*self.in_lane.values())), run_time=0.5)

    def race_all(self) -> None:
        with self.beat("race", gif=True, hold=0.3):
            self.play(self.charts.run_clock(self.step), run_time=6)

    def sort_the_lanes(self, race: Standings) -> None:
        """Lanes pass through each other on the way, so their words go and their curves dim meanwhile."""
        winners = [name for name, place in race.places.items() if place == 1]
        for name, place in race.places.items():
            self.places[name].value = place
        moves = {name: slot for slot, name in enumerate(race.order) if self.slots[name].value != slot}
        moving = [part for name in moves for part in (self.heads[name], *self.in_lane[name])]
        if moves:
            self.play(
                *(dim(part, to=0 if part.layer == Depth.TEXT else 0.45, during=(0, 0.2)) for part in moving),
                *(turn(self.slots[name], slot, during=(0.2, 1)) for name, slot in moves.items()),
                run_time=1.2,
            )
        self.play(dim(*moving, to=1), turn(self.placed, 1), *self.light(*winners), run_time=0.5)

    def rank_them(self) -> None:
        winners, first = list(self.race.places.values()).count(1), self.race.order[0]
        name = "nobody" if not winners else "winner" if winners == 1 else "tie"
        steps = self.race.finishes[first] or self.runs["gd"].steps
        with self.beat(
            "winner",
            says=name,
            winner=self.racer_name(first),
            steps=count(steps),
            gif=True,
            poster=True,
            hold=1.2,
        ):
            self.sort_the_lanes(self.race)

    def mind_the_rates(self) -> None:
        again = rematch(self.race)
        if again is None:
            with self.beat("rematch", says="caveat"):
                self.play(*self.light(*self.runs), run_time=1.2)
            return
        run, step, old = again.runs["gd"], Dial(0), [self.heads["gd"], *self.in_lane["gd"]]
        steps = finish(run) or 0
        with self.beat("rematch", rate=number(run.learning_rate or 0, 6), steps=count(steps), hold=0.8):
            self.play(*self.light("gd"), turn(self.placed, 0), run_time=0.6)
            self.heads["gd"], self.in_lane["gd"] = self.head("gd", run), self.lane("gd", run, step)
            self.heads["gd"].lit.value = 1
            self.play(
                vanish(*old, during=(0, 0.5)),
                appear(self.heads["gd"], *self.in_lane["gd"], during=(0.5, 1)),
                run_time=0.8,
            )
            self.play(speeding_up(step, steps), run_time=2.2)
            self.sort_the_lanes(again)
