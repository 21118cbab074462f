"""Four runs from one start, and the limit that parts the third from the fourth."""

import math
from dataclasses import replace

import numpy as np

from fitreel.core.dataset import Floats
from fitreel.core.rounding import tidy
from fitreel.core.run import between_steps
from fitreel.core.studies.shared.rates import (
    across_the_valley,
    first_step,
    four_rates,
    is_adaptive,
    kept_by,
    leaping_rate,
    limit_of,
    off_the_floor,
    rule_of,
    steps_needed,
)
from fitreel.scenes.base import STARTING
from fitreel.scenes.film.scene import FilmScene
from fitreel.scenes.props.learning_rate.tiles import four_rooms, tile
from fitreel.scenes.props.shared import method
from fitreel.scenes.props.shared.escape import until_gone
from fitreel.scenes.props.shared.morph import Morph
from fitreel.scenes.props.shared.pointing import rate_tag
from fitreel.scenes.world.tags import Tag
from fitreel.scenes.world.valley import Valley
from fitreel.stage.axis import Axis
from fitreel.stage.frame.layout import DOWN, GAP
from fitreel.stage.live import Derived, Dial
from fitreel.stage.markers import Arrow, Trail
from fitreel.stage.marks import Stroke
from fitreel.stage.motion import appear, dim, draw, steadily, turn, vanish
from fitreel.stage.numbers import about, number
from fitreel.stage.part import Sketch
from fitreel.stage.playback import speeding_up

STEPS = 20  # of each run; five a second, a line that swings at each is still short of flashing
HOPS = {"gd": 8, "momentum": 8, "nesterov": 12, "rmsprop": 8, "adam": 12}  # that are drawn across the valley
LEVELLING = 3  # times 1 / (1 − momentum), the steps in which momentum's swings level off at the limit
RUN_ON = {"rmsprop": 500, "adam": 100}  # steps, by which the one has begun to rattle and the other has calmed
LONG_HAUL = 1000  # steps; a rate that needs more is not called right without saying why
A_LITTLE = 1.25  # times one rate, the most that is still a little more
NARROWER = 2.5  # times the curvature


class LearningRate(FilmScene):
    honours = STARTING | {"scale", "optimizer", "momentum"}
    needs = ("knobs", "cost", "bowl", "descent")
    labels = {
        "kicker": "The learning rate",
        "title": "How big should a step be?",
        "across": "across the valley",
        "wall": "cost above its floor",
        **method.LABELS,
        "no_limit": "no rate blows up",
        "limit": "the rate's limit: {limit}",
        "crawl": "crawls",
        "right": "about right",
        "right_far": "safe, but slow",
        "zigzag": "zigzags",
        "blow_up": "blows up",
        "crawl_never": "crawls",
        "right_never": "safe, but not close",
        "overshoots": "overshoots",
        "thrown": "swings wildly",
        "rattles": "rattles",
        "card_rate": "rate {rate}",
    }
    sentences = {
        "lead_in": "One number decides whether descent works at all.",
        "ask": "The learning rate scales every step. How big should it be?",
        **method.SENTENCES,
        "crawl": "Too small, and it crawls. It would need about {needed} steps.",
        "right": "A larger one drops into the valley, and is soon close.",
        "right_far": "A larger one drops into the valley. But the way along it takes about {needed} steps.",
        "zigzag": "Larger still, it overshoots to the far wall, again and again.",
        "blow_up": "A little more, and each overshoot lands higher, where it is steeper. So it blows up.",
        "blow_up_far": "Raise it again, and each overshoot lands higher, where it is steeper. So it blows up.",
        "valley": "Cut across the valley, and look from the side.",
        "sides": "Below a certain rate, the hops die down. Above it, they climb.",
        "sides_coasting": "Below a certain rate, the hops die down in the end. Above it, they climb.",
        "limit_plain": "That rate is the limit. There, each hop lands just as high as it began.",
        "limit_other": "With {method}, the limit is the rate at which the swings level off.",
        "curvature": "A narrower valley has steeper walls, so its limit is lower.",
        "crawl_never": "Too small, and it crawls. Even {needed} steps would not get it close.",
        "right_never": "A larger one drops into the valley. But even {needed} steps do not get it close.",
        "overshoots": "Larger still, it overshoots to the far wall, and has to swing back.",
        "thrown": "Far larger, it is thrown high up the walls. Yet it does not blow up.",
        "rattles": "Far larger, it is thrown up the walls. It does not blow up, but keeps rattling about.",
        "sides_adaptive": "Here are {method}'s hops. A higher rate makes them longer.",
        "no_limit": "The rate caps them, so they cannot run away. There is no limit to cross.",
        "curvature_adaptive": "Even with steeper walls, it takes the very same steps: it divides the steepness out.",
        "four": "Here are all four at once.",
        "together": "From one start, four different rates give four very different runs.",
    }
    also_filled = {
        **dict.fromkeys(("crawl", "right", "right_far", "zigzag", "blow_up"), "rate needed"),
        "curvature": "limit",
    }

    def construct(self) -> None:
        self.choose_rates()
        self.explain_terms()
        self.set_stage()
        self.ask_how_far()
        method.meet_the_method(self)
        for name in self.rates:
            self.try_rate(name)
        self.cut_the_valley()
        self.find_the_limit()
        self.narrow_the_valley()
        self.run_all_four()

    def choose_rates(self) -> None:
        problem = self.problem
        self.training = training = off_the_floor(problem, method.as_it_behaves(self))
        self.limit, self.adapts = limit_of(problem, training), is_adaptive(training)
        self.start, self.rates = problem.start(training), four_rates(problem, training)
        self.leap, self.method = leaping_rate(problem, training), self.label(training.optimizer)
        self.needed = {
            name: steps_needed(problem, replace(training, learning_rate=self.rates[name]))
            for name in ("crawl", "right")
        }
        self.steps = RUN_ON.get(training.optimizer, STEPS)
        self.runs = {
            name: self.train(learning_rate=rate, steps=self.steps) for name, rate in self.rates.items()
        }
        if self.steps < self.needed["right"] <= LONG_HAUL:
            self.runs["right"] = self.train(learning_rate=self.rates["right"], steps=self.needed["right"])
        if not self.adapts:
            self.runs["blow_up"] = self.train(learning_rate=self.rates["blow_up"], steps=LONG_HAUL)
        self.world.visits.append(self.start)
        method.name_in_the_heading(self)

    def verdict(self, name: str) -> str:
        if name not in self.needed:
            wildest = "thrown" if rule_of(self.training).settles else "rattles"
            return {"zigzag": "overshoots", "blow_up": wildest}[name] if self.adapts else name
        if self.needed[name] == math.inf:
            return f"{name}_never"
        return "right_far" if name == "right" and self.needed[name] > LONG_HAUL else name

    def set_stage(self) -> None:
        world, self.rate = self.world, Dial(self.rates["crawl"])
        grid, compass, shade = world.floor
        self.compass = [compass] * (not self.layout.upright)  # the count of steps needs its place
        self.map = (
            *self.fit,
            grid,
            *self.compass,
            shade,
            world.bowl,
            world.bottom,
            world.bowl_ball,
            rate_tag(self, lambda: tidy(self.rate(), 3)),
        )
        self.open_on(
            *self.map,
            world.step_aside(readouts=True),
            world.move_to(self.start),
            turn(world.orbit.swing, 1),
            *world.look_down(),
        )

    def ask_how_far(self) -> None:
        orbit, step = self.world.orbit, first_step(self.problem, self.training)
        most = 1.6 * self.leap if self.adapts else self.limit
        with self.beat("ask", hold=1):
            self.add(
                Arrow(
                    orbit.place(self.start),
                    lambda: orbit.place(self.start + self.rate() * step),
                    self.theme.model,
                    5,
                )
            )
            self.play(turn(self.rate, 0.85 * most), run_time=2.2)
            self.play(turn(self.rate, 0.25 * most), run_time=1.4)

    def try_rate(self, name: str) -> None:
        world, run, step, needed = self.world, self.runs[name], Dial(), self.needed.get(name, 0)
        runs_on = self.adapts and not needed
        route = world.orbit.place(run.weights[: None if name == "right" or runs_on else STEPS + 1])
        route = route if self.adapts else until_gone(route, world.in_view())
        last, words = STEPS if runs_on else len(route) - 1, method.steps_label(self, needed)
        bottom = world.orbit.place(self.problem.best)
        bottom[1] = route[np.abs(route - bottom)[:, 0] < 12 * GAP, 1].min(
            initial=bottom[1]
        )  # under any swings
        close = world.tag(words, bottom, None, DOWN, note=self.close_note, gap=3 * GAP, plate=True)
        cost = (
            []
            if needed
            else [
                world.column_tag(
                    lambda: world.cost_text(between_steps(run.weights, round(step()))),
                    self.label("cost"),
                    self.theme.error,
                    row=1,
                )
            ]
        )
        self.next_picture(
            *self.map, *cost, turn(self.rate, self.rates[name]), world.move_to(self.start), seconds=0.8
        )
        says = self.verdict(name)
        with self.beat(
            name,
            says=says + "_far" * (says == "blow_up" and self.rates[name] > A_LITTLE * self.rates["zigzag"]),
            rate=number(self.rates[name]),
            needed=about(method.counted(needed)),
            hold=1 if needed else 2,
        ):
            self.add(Trail(route, step, width=2.6, within=world.in_view))
            stepping = speeding_up(step, last) if name == "right" else turn(step, last, steadily)
            self.play(world.following(run.weights, stepping), run_time=2.6 if needed else max(last / 5, 2))
            if needed:
                self.play(appear(close), vanish(*self.compass), run_time=0.4)
                self.wait(2)  # time to read it, even without captions
            elif runs_on:
                self.play(world.following(run.weights, speeding_up(step, run.steps)), run_time=2.4)
            elif name == "blow_up":  # out of sight, the cost runs on
                self.play(
                    speeding_up(step, run.steps), dim(world.bowl_ball, to=0, during=(0, 0.1)), run_time=2.4
                )

    def cut_the_valley(self) -> None:
        world, problem, self.sharpness = self.world, self.problem, Dial(1)
        across, steps = -across_the_valley(problem, self.start), HOPS[self.training.optimizer]
        if self.training.optimizer == "momentum":
            steps = max(steps, round(LEVELLING / (1 - kept_by(self.training))))
        # The rates at which the hops begin, to which they are raised, and at which they are left.
        shares, size = ((1.3, 2.2, 3.2), self.leap) if self.adapts else ((0.9, 1.03, 1), self.limit)
        self.hop_rates = [tidy(share * size) if self.adapts else share * size for share in shares]
        self.hops = Derived(
            lambda: (self.train(learning_rate=self.rate(), steps=steps).weights - problem.best) @ across
        )
        first = float((self.start - problem.best) @ across)
        low, _, level = (
            float(np.abs((self.train(learning_rate=rate, steps=steps).weights - problem.best) @ across).max())
            for rate in self.hop_rates
        )
        # At its limit momentum swells so far that the hops that die down would be specks. So that run starts lower.
        reach, self.lowered = 1.6 * (level if self.adapts else low), Dial(1)
        self.swell = 1.6 * level / reach

        rim = float(problem.excess(reach * across)) or 1.0

        def wall(distances: Floats) -> Floats:
            """As a share of the rim, so that the hidden ticks take the same room on any table."""
            return self.sharpness() * problem.excess(np.multiply.outer(distances, across)) / rim

        self.valley = Valley(
            world.subject, Axis(-reach, reach, self.label("across")), wall, self.label("wall")
        )
        self.valley.ticks.value = 0
        floor = self.start - across * first
        knife = Sketch(
            lambda: [
                Stroke(
                    self.view.seen(
                        world.orbit.place(floor + np.outer(np.linspace(-1.6, 1.6, 160) * abs(first), across))
                    ),
                    self.theme.error,
                    6,
                )
            ]
        )
        knife.fixed_in_frame = True
        self.ball = self.valley.ball(lambda: first / self.narrowing())
        self.next_picture(*self.map[:-1], dim(world.bowl_ball, to=1), world.move_to(self.start), seconds=0.6)
        with self.beat("valley"):
            self.play(draw(knife), run_time=1.2)
            bending = Morph(knife.copy(), self.valley.curve)
            self.show(*self.fit, knife, seconds=0.7)
            self.view.home().jump()
            self.remove(knife)
            self.play(draw(bending), appear(self.valley, during=(0.6, 1)), run_time=1.4)
            self.play(draw(self.ball), run_time=0.3)
            self.remove(bending)
            self.add(self.valley.curve)

    def narrowing(self) -> float:
        """At its lower limit a run hops as high as before, and so less far. An adaptive one keeps its steps."""
        return 1.0 if self.adapts else float(self.sharpness() ** 0.5 * self.lowered())

    def find_the_limit(self) -> None:
        valley, step, (low, high, last) = self.valley, Dial(), self.hop_rates
        path = Trail(lambda: valley.on_curve(self.hops() / self.narrowing()), step, within=valley.area)
        limit = Tag(
            self.label("no_limit")
            if self.adapts
            else lambda: self.label("limit", limit=number(self.limit / self.sharpness())),
            valley.area.at(0.5, 0.92),
            valley.area.inset(0.23 * valley.area.width, 0),  # between the walls, once they have closed in
            self.theme.model,
            size="title",
        )
        self.rate.value = low
        kind = "_adaptive" if self.adapts else "_coasting" * bool(kept_by(self.training))
        with self.beat("sides", says=f"sides{kind}", method=self.method):
            self.play(
                appear(path, self.map[-1], during=(0, 0.2)),
                turn(step, len(self.hops()) - 1, steadily),
                run_time=2.6,
            )
            self.cue(2)
            self.play(turn(self.rate, high), run_time=1.6)
        says = (
            "no_limit" if self.adapts else "limit_plain" if self.training.optimizer == "gd" else "limit_other"
        )
        with self.beat("limit", says=says, method=self.method):
            self.play(turn(self.rate, last), turn(self.lowered, self.swell), run_time=1.8)
            self.play(appear(limit), vanish(self.map[-1]), run_time=0.5)

    def narrow_the_valley(self) -> None:
        before = self.valley.curve.copy()
        before.shown.value = 0.3
        says = "curvature" + "_adaptive" * self.adapts
        with self.beat("curvature", says=says, limit="" if self.adapts else number(self.limit)):
            self.add(before)
            self.play(turn(self.sharpness, NARROWER, during=(0.15, 1)), run_time=3)

    def run_all_four(self) -> None:
        step, rooms = Dial(), four_rooms(self.world)
        parts = [
            part
            for (name, run), room in zip(self.runs.items(), rooms, strict=True)
            for part in tile(
                self.world,
                room,
                run,
                step,
                self.label(self.verdict(name)),
                self.label("card_rate", rate=number(self.rates[name])),
            )
        ]
        with self.beat("four", hold=3.6):
            self.show(*parts, seconds=1.2)
        with self.beat("together", gif=True, poster=True):
            self.play(
                speeding_up(step, self.steps) if self.adapts else turn(step, STEPS, steadily), run_time=4.6
            )
