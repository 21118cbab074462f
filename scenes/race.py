"""Five ways downhill from one start, and the user's own run if there is one."""

from itertools import chain

import numpy as np

from fitreel.core.dataset import Floats
from fitreel.core.errors import SceneError
from fitreel.core.run import FINISH_SHARE, Run, finish_margin
from fitreel.core.studies.race import (
    batch_rows,
    finish,
    hold_race,
    is_jittering,
    last_row,
    rematch,
    telling_step,
)
from fitreel.scenes.base import STARTING, STEPPING
from fitreel.scenes.film.scene import FilmScene
from fitreel.scenes.props.race.lanes import Lane, Words, lay_out
from fitreel.scenes.props.race.racers import Comet, Runner, Track, badges, finish_ring
from fitreel.scenes.props.shared.arrow_tags import ArrowTags
from fitreel.scenes.props.shared.escape import until_gone
from fitreel.scenes.props.shared.pointing import along_the_ground
from fitreel.scenes.world.scatter import on_top
from fitreel.scenes.world.tags import Tag
from fitreel.stage.engine.lesson_scene import MOST_DOTS
from fitreel.stage.frame.geometry import size_of
from fitreel.stage.frame.layout import DOWN, GAP, PX, Region
from fitreel.stage.frame.theme import Color
from fitreel.stage.live import Dial, blend
from fitreel.stage.markers import Arrow
from fitreel.stage.marks import Stroke
from fitreel.stage.motion import Turn, appear, dim, draw, steadily, turn, vanish
from fitreel.stage.numbers import count, number, percent
from fitreel.stage.part import Part, Sketch
from fitreel.stage.playback import speeding_up
from fitreel.stage.series import Residuals

SOLO_STEPS, STAGGERED, EARLY = 150, 30, 10
CLOSEST = 8  # the zoom on the finish
SLOW_STEPS = 7  # few enough that the batches do not flicker


class Race(FilmScene):
    honours = STEPPING | STARTING | {"run"}
    needs = ("knobs", "cost", "bowl", "descent")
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
        "downhill": "downhill",
        "taken": "its step",
        "finish_line": "within {share} of the lowest cost",
        "clock": "step {step}",
    }
    sentences = {
        "lead_in": "There is more than one way to walk downhill.",
        "start": "Five runners will start from here. Meet them one by one.",
        "start_six": "Six runners will start from here. Meet them one by one.",
        "gd": "Plain descent steps straight downhill. Where the ground flattens, it slows to a crawl.",
        "mini_batch": "On a huge table, checking every dot is slow. Mini-batches check just a few, and so they stagger.",
        "momentum": "Momentum cures the crawl by keeping its speed, like a heavy ball. That can carry it too far.",
        "rmsprop": "One knob can be steeper than another. RMSProp divides that out, so both move about equally far.",
        "adam": "Adam does both: it keeps its speed, and it divides out the steepness.",
        "logged": "And this is your run, as it was logged.",
        "chosen": "And this is your choice: {method}, at {rate}.",
        "lanes": "Now they race. Which would you bet on?",
        "race": "To finish, a runner must get inside the small ring, and stay there.",
        "winner": "At these rates, {winner} is first, at step {steps}.",
        "tie": "It is a tie for first place, at step {steps}.",
        "nobody": "By step {steps}, nobody has finished.",
        "rematch": "But so much depends on the rate. With a larger one, plain descent finishes at step {steps}.",
        "caveat": "But with other rates, or other data, the order can change.",
    }
    also_filled = {"mini_batch": "size", "rematch": "rate", "finish_line": "percent"}

    def construct(self) -> None:
        self.run_the_race()
        self.explain_terms()
        self.line_up()
        for name in self.runs:
            self.meet(name)
        self.deal_the_lanes()
        self.race_all()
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

    def racer_name(self, name: str) -> str:
        run = self.runs[name]
        if name == "mini_batch":
            return self.label("mini_batches")
        if name != "guest":
            return self.method_name(run)
        return self.label("chosen", method=self.method_name(run)) if run.optimizer else self.label("logged")

    def rate_text(self, run: Run) -> str:
        return self.label("rate", rate=number(run.learning_rate, 6)) if run.learning_rate else ""

    def line_up(self) -> None:
        world, self.start = self.world, self.runs["gd"].weights[0]
        self.badges = dict(zip(self.runs, badges(), strict=False))
        self.tracks: list[Track] = []
        self.map = *self.plot, world.line, *world.floor, world.bowl, world.bottom
        self.open_on(
            *self.map,
            world.bowl_ball,
            world.step_aside(readouts=True),
            world.move_to(self.start),
            turn(world.orbit.swing, 1),
            *world.look_down(),
        )
        self.room = world.in_view()
        with self.beat("start", says="start_six" if "guest" in self.runs else "start", hold=0.6):
            self.play(draw(world.bottom), run_time=1.2)

    def lit_batch(self, run: Run, step: Dial) -> list[Part]:
        """The rows that each of the first steps looks at, and their misses."""
        world, batches = (
            self.world,
            batch_rows(run, self.training.seed, min(SLOW_STEPS, run.steps), MOST_DOTS),
        )
        x, y = (
            lambda column=column: batches[min(int(step()), len(batches) - 1)][column] for column in (0, 1)
        )
        return [
            world.scatter.dots(x, y, len(self.x), larger=1.5),
            on_top(Residuals(world.scatter, x, y, world.heights)),
        ]

    def meet(self, name: str) -> None:
        world, run, step, badge = self.world, self.runs[name], Dial(), self.badges[name]
        is_batched = name == "mini_batch"
        most = STAGGERED if is_batched else SOLO_STEPS
        lines = run.weights[: last_row(run, run.number(-1)) + 1][: most + 1]
        track = Track(until_gone(world.orbit.place(lines), self.room), step, badge, self.room)
        title = world.column_tag(self.racer_name(name), self.rate_text(run), badge.color)
        misses = self.lit_batch(run, step) if is_batched else [world.errors]
        says = name if name != "guest" else "chosen" if run.optimizer else "logged"
        plain = self.tracks[:1]  # for comparison
        self.next_picture(
            *self.map,
            *plain,
            *misses,
            title,
            track,
            Runner(track, 10),
            dim(*plain, to=0.35),
            dim(world.dots, to=0.25 if is_batched else 1),
            world.move_to(self.start),
            seconds=0.7,
        )
        with self.beat(
            name,
            says=says,
            size=count(run.batch_size or 0),
            method=self.method_name(run),
            rate=number(run.learning_rate or 0, 6),
            hold=1.5,
        ):
            if is_batched:
                slowly = turn(step, min(SLOW_STEPS, len(lines) - 1), steadily)
                self.wait(1.5)
                self.play(world.following(lines, slowly), run_time=3.5)
                self.play(vanish(*misses), dim(world.dots, to=1), run_time=0.3)
            elif name == "rmsprop":
                self.even_out_the_knobs(run)
            elif (moment := telling_step(run, EARLY)) is not None:
                self.pause_at_a_step(run, moment, step, badge.color)
            self.play(
                world.following(lines, turn(step, len(lines) - 1, steadily)),
                run_time=5 if name == "gd" else 2.8,
            )
        self.tracks.append(track)

    def even_out_the_knobs(self, run: Run) -> None:
        """An arrow along each knob: as long as its steepness, and then as long as its first move."""
        world, evened = self.world, Dial()
        start, moves = (
            world.orbit.place(self.start),
            np.array([-run.gradients[0], run.weights[1] - self.start]),
        )
        before, after = 100 * PX * moves / np.abs(moves).max(axis=1, keepdims=True)

        def along(knob: int, ink: Color) -> Arrow:
            way = along_the_ground(world, self.start, np.eye(2)[knob] * world.problem.y_size)
            way /= np.hypot(*way)
            return Arrow(start, lambda: start + way * blend(before[knob], after[knob], evened()), ink, 6)

        arrows = along(0, self.theme.intercept), along(1, self.theme.slope)
        self.play(draw(*arrows), run_time=0.8)
        self.cue(2)
        self.play(turn(evened, 1), run_time=1.2)
        self.wait(0.6)
        self.play(vanish(*arrows), run_time=0.3)

    def pause_at_a_step(self, run: Run, moment: int, step: Dial, ink: Color) -> None:
        """Where the run's own step and straight downhill part ways."""
        world = self.world
        here, after = run.weights[moment : moment + 2]
        ways = (
            along_the_ground(world, here, -run.gradients[moment] * world.problem.rate_limit),
            np.diff(world.orbit.place([here, after]), axis=0)[0],
        )
        moves = np.array([85 * PX * way / (np.hypot(*way) or 1) for way in ways])
        tags = ArrowTags(world, world.orbit.place(here), moves)
        downhill = tags.arrow(moves[0], self.label("downhill"), self.theme.quiet, [])
        taken = tags.arrow(moves[1], self.label("taken"), ink, [downhill[1]])
        self.play(world.following(run.weights, turn(step, moment, steadily)), run_time=0.9)
        self.play(draw(downhill[0], taken[0]), appear(downhill[1], taken[1], during=(0.3, 1)), run_time=0.6)
        self.wait(1.8)
        self.play(vanish(*downhill, *taken), run_time=0.3)

    def lane_words(self, name: str, run: Run) -> Words:
        arrival = finish(run)
        failure = (
            "diverged" if run.status == "diverged" else "jittering" if is_jittering(run) else "unfinished"
        )
        result = self.label("clock", step=count(arrival)) if arrival else self.label(failure)
        return Words(self.racer_name(name), self.rate_text(run), result)

    def lane(self, name: str, run: Run, step: Dial) -> Lane:
        last = max(run.number(last_row(run, self.race.steps)), 1)
        return Lane(self.cells[name], run, self.badges[name], self.lane_words(name, run), step, last)

    def route(self, run: Run) -> Floats:
        """On the map. One that finishes stays where it crossed the line."""
        lines = run.weights[: last_row(run, self.race.steps) + 1]
        return until_gone(self.world.orbit.place(lines), self.room)

    def comet(self, name: str, run: Run) -> Comet:
        return Comet(
            self.route(run), lambda: run.row_at(self.step()), self.badges[name], self.room, self.view
        )

    def deal_the_lanes(self) -> None:
        world, self.step, self.rematch = self.world, Dial(), rematch(self.race)
        words = [self.lane_words(name, run) for name, run in self.runs.items()]
        words += [self.lane_words("gd", self.rematch.runs["gd"])] if self.rematch else []
        self.cells = dict(zip(self.runs, lay_out(world.column, len(self.runs), words), strict=True))
        self.lanes = {name: self.lane(name, run, self.step) for name, run in self.runs.items()}
        self.comets = [self.comet(name, run) for name, run in self.runs.items()]
        ring = finish_ring(world.orbit)
        self.goal = Region.bounding(ring)
        self.course = (
            world.bowl,
            world.floor[-1],
            Sketch(lambda: [Stroke(ring, self.theme.best, 5 / size_of(self.view.matrix))]),
        )
        self.goal_tag = world.tag(
            self.label("finish_line", share=percent(FINISH_SHARE), percent=number(100 * FINISH_SHARE)),
            self.goal.at(0.5, 0),
            self.theme.best,
            DOWN,
            size="large",
            gap=6 * GAP,
            plate=True,
        )
        with self.beat("lanes", hold=3.5):
            self.show(
                *self.course,
                *self.lanes.values(),
                *self.tracks,
                dim(*self.tracks, to=1),
                dim(world.bowl, to=0.7),
                seconds=1.3,
            )

    def close_in(self) -> list[Turn]:
        """On the finish, if anyone gets there. A GIF cannot afford a moving view."""
        if self.brief.compact or not self.race.winners:
            return []
        subject, usual = self.world.subject, size_of(self.view.matrix)
        zoom = float(np.clip(0.3 * subject.width / self.goal.width, usual, CLOSEST))
        return [self.view.go_to(self.world.aim(self.goal.center, zoom), zoom, during=(0.3, 0.65))]

    def race_all(self) -> None:
        world, race, winners = self.world, self.race, self.race.winners
        is_uneven = race.steps > 15 * (race.finishes[winners[0]] or 1 if winners else race.steps)
        clock = Tag(
            lambda: self.label("clock", step=count(round(self.step()))),
            world.subject.at(1, 1),
            world.subject.inset(GAP),
            size="title",
            plate=True,
        )
        with self.beat("race", gif=True, hold=0.3):
            self.show(*self.course, *self.lanes.values(), *self.comets, self.goal_tag, clock, seconds=0.8)
            self.play(
                speeding_up(self.step, race.steps)
                if is_uneven
                else turn(self.step, race.steps, lambda share: share**1.6),
                *self.close_in(),
                run_time=7,
            )
        steps = (race.finishes[winners[0]] or 0) if winners else race.steps
        says = "nobody" if not winners else "winner" if len(winners) == 1 else "tie"
        first = [self.whole_way(name, self.runs[name], self.step) for name in winners]
        with self.beat(
            "winner",
            says=says,
            winner=self.racer_name((*winners, "gd")[0]),
            steps=count(steps),
            gif=True,
            poster=True,
        ):
            self.show(
                *self.course,
                *self.lanes.values(),
                *self.tracks,
                dim(*self.tracks, to=0.3, during=(0.5, 1)),
                *(chain(*first) if winners else (*self.comets, clock)),
                *(turn(self.lanes[name].lit, 1) for name in winners),
                *world.look_down(),
                seconds=1.5,
            )

    def whole_way(self, name: str, run: Run, step: Dial) -> tuple[Track, Runner]:
        track = Track(self.route(run), lambda: run.row_at(step()), self.badges[name], self.room)
        return track, Runner(track, 10)

    def mind_the_rates(self) -> None:
        again, unlit = self.rematch, [turn(lane.lit, 0) for lane in self.lanes.values()]
        if again is None:
            with self.beat("rematch", says="caveat"):
                self.play(*unlit, dim(self.world.bowl, to=0.5), run_time=1.2)
            return
        run, step = again.runs["gd"], Dial()
        lanes = self.lanes | {"gd": self.lane("gd", run, step)}
        with self.beat("rematch", rate=number(run.learning_rate or 0, 6), steps=count(finish(run) or 0)):
            self.show(*self.course, *lanes.values(), *self.whole_way("gd", run, step), *unlit, seconds=1.2)
            self.cue(2)
            self.play(turn(step, lanes["gd"].last, steadily), run_time=2.6)
            self.play(turn(lanes["gd"].lit, 1), run_time=0.6)
