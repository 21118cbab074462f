"""What the ruler was for: without it, descent explodes or stalls."""

import math
from dataclasses import replace
from functools import cached_property, partial

import numpy as np

from fitreel.core.dataset import Floats
from fitreel.core.models.polynomial import problem_for
from fitreel.core.rounding import tidy
from fitreel.core.run import Run
from fitreel.core.studies.scaling import (
    PATIENCE,
    Attempt,
    Overflow,
    Rescaling,
    attempts,
    is_near_one,
    overflow,
)
from fitreel.core.studies.shared.knobs import knobs_for
from fitreel.core.studies.shared.rates import (
    far_from_the_intercept,
    is_adaptive,
    leaping_rate,
    limit_of,
    off_the_floor,
    usual_rate,
)
from fitreel.core.train import train
from fitreel.core.training import Training
from fitreel.scenes.base import STARTING
from fitreel.scenes.film.scene import FilmScene
from fitreel.scenes.film.terms import pivot_text
from fitreel.scenes.props.scaling.comparison import Case, to_scale
from fitreel.scenes.props.scaling.needle_map import Counting, NeedleMap
from fitreel.scenes.props.shared import method
from fitreel.scenes.props.shared.escape import until_gone
from fitreel.scenes.props.shared.pointing import rate_tag
from fitreel.scenes.world.scatter import Pivot, on_top
from fitreel.scenes.world.tags import Tag
from fitreel.scenes.world.world import World
from fitreel.stage.axis import Axis
from fitreel.stage.frame.layout import DOWN, GAP, PX, RIGHT
from fitreel.stage.frame.look import em
from fitreel.stage.frame.theme import Color
from fitreel.stage.live import Derived, Dial, Live, blend
from fitreel.stage.markers import Ball, Ring, Trail
from fitreel.stage.motion import appear, gently, steadily, turn
from fitreel.stage.numbers import about, any_float, count, number
from fitreel.stage.playback import speeding_up
from fitreel.stage.series import Curve

TOO_FAST = 1.2  # times the stable limit
LEAPING = 2.4  # times the rate at which an adaptive first step is as long as the way to go
MOST_SWINGS = 18  # steps of the explosion that may be drawn
RUN_ON = 300  # steps of an adaptive run, to see that it does not explode
NEEDLE = 10  # the least elongation that earns the name
WORTHWHILE = 1.5  # times fewer steps
MILD = 4  # times more steps


class Scaling(FilmScene):
    honours = STARTING | {"optimizer", "momentum"}
    needs = ("knobs", "cost", "bowl", "descent")
    extras = ("divide", "centre")  # only where the ruler has just a zero or just a unit, and so no halves
    labels = {
        "kicker": "Feature scaling",
        "title": "What was the ruler for?",
        "nudged_intercept": "add {nudge} to {c}",
        "nudged_slope": "add {nudge} to {m}",
        "times": "{times}× as far",
        **method.LABELS,
        "ratio": "{ratio}× longer than wide",
        "widened": "not to scale: it is really",
        "drawn_wider": "{case} (map not to scale)",
        "before": "with no ruler",
        "unit": "with the unit changed",
        "zero": "with zero moved",
        "after": "with the ruler",
    }
    sentences = {
        "lead_in": "How well descent works also depends on how x is counted.",
        "raw": "Take the ruler away. Now the pivot is far from the dots.",
        "raw_near": "Take the ruler away, and count x as it comes.",
        "raw_plain": "This x needs no ruler: it is near zero, and modest in size.",
        "nudge": "Nudge {c}, then {m}. The same nudge to {m} moves the line about {times} times as far.",
        "nudge_even": "Nudge {c}, then {m}. Both move the line about as far.",
        "needle": "With knobs so unequal, the bowl is squeezed into a needle.",
        "oval": "Here the bowl's map is only an oval.",
        "round": "Here the bowl's map is nearly round.",
        **method.SENTENCES,
        "explode": "The walls are so steep that even a tiny rate overshoots.",
        "explode_mild": "Too large a rate overshoots the walls.",
        "nan": "The cost overflows to infinity, and then to NaN: not a number.",
        "stall": "A safer rate reaches the floor, and then hardly moves along it.",
        "slow": "A safer rate reaches the floor, and then creeps along it.",
        "arrives": "A smaller rate is safe, and on this data it does not stall.",
        "pace": "It needs about {before} steps to get close.",
        "divide": "Count x in the ruler's unit, but leave its zero. That cuts it to about {steps} steps.",
        "divide_little": "Count x in the ruler's unit, but leave its zero. That is little help: about {steps} steps.",
        "centre": "Or keep the unit, and only move zero to the dots. That takes about {steps} steps.",
        "centre_little": "Or keep the unit, and only move zero. That is little help: about {steps} steps.",
        "faster": "With the whole ruler, {after} steps are enough. That is what it was for.",
        "no_faster": "With the whole ruler, it takes {after} steps. Here it saves none.",
        "compare": "Here they are to scale, with the steps that each one needs.",
        "explode_adaptive": "At this rate, its very first step overshoots the far wall.",
        "bounded": "But the rate caps its steps, so the cost never overflows.",
        "adapts": "At this rate, {method} finds the floor, and gets to the bottom.",
        "adapts_slowly": "At this rate, {method} finds the floor, and then creeps along it to the bottom.",
        "adapts_never": "At this rate, {method} finds the floor, but does not settle at the bottom.",
        "pace_never": "Even {before} steps do not get it close.",
        "divide_never": "Count x in the ruler's unit, but leave its zero. Then {steps} steps do not get it close.",
        "centre_never": "Or keep the unit, and only move zero. Then {steps} steps do not get it close.",
        "again_never": "With the whole ruler, {after} steps do not get {method} close.",
        "compare_zero": "{method} sizes each knob's steps, so the unit matters less to it than a far-off zero does.",
        "compare_mild": "{method} sizes each knob's steps, so it shrugs off even so narrow a valley.",
    }
    also_filled = {
        **dict.fromkeys(("needle", "oval"), "ratio"),
        **dict.fromkeys(("explode", "explode_mild"), "rate"),
        **dict.fromkeys(("stall", "slow"), "steps"),
        **dict.fromkeys(("centre", "centre_little"), "mean"),
        **dict.fromkeys(("divide", "divide_little"), "spread"),
    }

    @cached_property
    def world(self) -> World:
        return World(self, knobs_for(self.dataset, "auto"))

    def construct(self) -> None:
        self.plan_the_runs()
        self.explain_terms()
        self.open_on(
            *self.plot,
            self.world.line,
            self.world.pivot,
            self.world.fill_the_frame(),
            self.world.move_to(self.world.guess),
        )
        self.take_the_ruler_away()
        self.nudge_both_knobs()
        self.show_the_valley()
        self.next_picture(*self.picture)
        method.meet_the_method(self)
        self.explode()
        knobs = self.world.knobs
        has_halves = (knobs.origin != 0 and knobs.unit != 1) or self.plays(*self.extras)
        self.stall(in_gif=not has_halves)
        if has_halves:
            self.bring_back("divide", self.unit, "unit")
            self.bring_back("centre", self.zero, "zero")
        self.run_with_the_ruler()
        halves = {"unit": self.unit, "zero": self.zero} if has_halves else {}
        self.compare({"before": self.raw, **halves, "after": self.ruled})

    def plan_the_runs(self) -> None:
        raw = problem_for(self.dataset, Training(scale="none"))
        self.training = training = method.as_it_behaves(self)
        self.adapts, self.method = is_adaptive(training), self.label(training.optimizer)
        rule = Training(optimizer=training.optimizer, momentum=training.momentum)
        if not training.given(STARTING):
            training = far_from_the_intercept(raw, training, float(self.world.problem.default_start[0]))
        self.start = self.world.problem.start(off_the_floor(raw, training))
        self.raw, self.unit, self.zero, self.ruled = attempts(self.world.knobs, tuple(self.start), rule)
        problem, training = self.raw.problem, self.raw.training
        self.blast: Overflow | Run
        if self.adapts:
            self.fast_rate = max(
                tidy(LEAPING * leaping_rate(problem, training)), tidy(usual_rate(problem, training), 1)
            )
            self.blast = train(problem, replace(training, learning_rate=self.fast_rate, steps=RUN_ON))
        else:
            self.fast_rate = tidy(TOO_FAST * limit_of(raw, training))
            self.blast = overflow(problem, self.raw.start, rule, self.fast_rate)
        method.name_in_the_heading(self)

    def take_the_ruler_away(self) -> None:
        world, scatter, moved = self.world, self.world.scatter, Dial()
        knobs, (across, up) = world.knobs, scatter.home
        wide = (
            Axis.around([across.low, across.high, 0], pad=0.04),
            Axis.around([up.low, up.high, float(knobs.heights(world.guess, 0))], pad=0.05),
        )
        growth = math.log(max(wide[0].span / across.span, 1.01))

        def evenly(share: float) -> float:
            return math.expm1(growth * gently(share)) / math.expm1(growth)

        def pivot() -> Floats:
            x = blend(knobs.origin, 0.0, moved())
            return scatter.point(x, world.heights(x))

        self.bare = scatter, world.dots, world.line, Pivot(scatter, pivot)
        with self.beat("raw", says="raw" if knobs.origin else "raw_near" if knobs.has_ruler else "raw_plain"):
            self.play(turn(world.ruler.drawn, 0), run_time=1.2)
            self.remove(world.pivot, world.ruler)
            self.add(self.bare[-1])
            self.play(scatter.look_at(*wide, ease=evenly), turn(moved, 1, evenly), run_time=2.6)
        world.ruler.drawn.value = 1

    def nudge_both_knobs(self) -> None:
        world, scatter, times = self.world, self.world.scatter, self.raw.rescaling.leverage
        nudge = tidy(scatter.y.span / 5 / max(times, 1), 1)
        ghost = on_top(
            Curve(
                scatter,
                partial(world.knobs.heights, world.guess),
                self.theme.quiet,
                3,
                dashed=True,
                samples=2,
            )
        )
        area, far = scatter.inside(), number(tidy(times), 2)
        inks, keys = (self.theme.intercept, self.theme.slope), ("nudged_intercept", "nudged_slope")
        first = Tag(self.label(keys[0], nudge=number(nudge)), area.at(0, 1), area, inks[0], RIGHT)
        second = Tag(
            self.label(keys[1], nudge=number(nudge)),
            area.at(0, 1) + 1.5 * em("value") * DOWN,
            area,
            inks[1],
            RIGHT,
            clear_of=[first],
        )
        with self.beat("nudge", says="nudge_even" if is_near_one(times) else "nudge", times=far):
            self.add(ghost)
            for tag, change in zip((first, second), nudge * self.raw.rescaling.to_ruler.T, strict=True):
                self.play(
                    appear(tag, during=(0, 0.3)),
                    world.move_to(world.guess + change, during=(0.3, 1)),
                    run_time=1.7,
                )
            self.play(appear(self.by_the_line(self.label("times", times=far), [first, second])), run_time=0.5)

    def by_the_line(self, text: str, clear_of: list[Tag]) -> Tag:
        """Over its middle, or if that would hide a dot, at the nearest free place."""
        world, scatter, middle = self.world, self.world.scatter, float(self.x.mean())
        at = scatter.point(middle, world.heights(middle))
        placed = partial(
            world.scatter_tag, text, color=self.theme.slope, size="title", clear_of=clear_of, plate=True
        )
        box = (tag := placed(at, toward=(-1, 1))).box().inset(-GAP / 2)
        if not box.holds(scatter.point(self.x, self.y)).any():
            return tag
        taken = np.vstack([world.points(), *(other.box().corners for other in clear_of)])
        return placed(scatter.clearing(box.width, box.height, taken, at), toward=(0, 0))

    def show_the_valley(self) -> None:
        world, self.centred, self.divided = self.world, Dial(1), Dial(1)
        rescaling = Derived(lambda: Rescaling(world.knobs, self.centred(), self.divided()))
        self.room, strip = world.subject.cut_bottom(120 * PX)
        tallest = 0.62 * self.room.height
        if self.layout.upright:  # the subject is low, and its words need a strip of their own
            self.room = self.room.cut_top(em("title") + em("body"))[1]
            tallest = 0.96 * self.room.height
        self.map = NeedleMap(self.room, tallest, rescaling, self.start)
        self.ball = Ball(lambda: self.map.place(world.weights()[None])[0], None, 16, self.room, lit=True)
        self.picture = (
            world.scatter,
            world.dots,
            world.line,
            self.map,
            Counting(strip, self.x, rescaling),
            self.ball,
            Ring(self.room.center, radius=22),
        )
        ratio = self.raw.rescaling.elongation
        self.shape = "needle" if ratio >= NEEDLE else "round" if is_near_one(ratio) else "oval"
        with self.beat("valley", says=self.shape, ratio=number(tidy(ratio), 2), hold=0):
            self.show(
                *self.picture,
                world.step_aside(),
                world.scatter.look_at(),
                world.move_to(self.start),
                seconds=1.3,
            )
            self.play(turn(self.centred, 0), turn(self.divided, 0), run_time=2.4)
            self.play(
                appear(
                    self.over_the_map(
                        self.label("ratio", ratio=number(tidy(ratio), 2)),
                        self.label("widened") * self.map.is_widened(),
                    )
                ),
                run_time=0.4,
            )
            self.rest(2)  # time to read it, even without captions

    def over_the_map(self, text: Live[str], note: str, color: Color | None = None) -> Tag:
        room = self.world.subject
        return Tag(text, room.at(0.5, 1), room, color, size="title", note=note, plate=True)

    def explode(self) -> None:
        world, blast, step = self.world, self.blast, Dial()
        with np.errstate(all="ignore"):
            lines = self.raw.on_the_ruler(blast.weights[: None if self.adapts else MOST_SWINGS + 1])
        route = self.map.place(lines) if self.adapts else until_gone(self.map.place(lines), self.room)
        cost = self.over_the_map(
            lambda: any_float(blast.costs[round(step())]), self.label("cost"), self.theme.error
        )
        self.next_picture(
            *self.picture, cost, rate_tag(self, self.fast_rate), world.step_aside(readouts=True)
        )
        says = "explode" if self.shape == "needle" and self.fast_rate < 0.1 else "explode_mild"
        with self.beat(
            "explode",
            says="explode_adaptive" if self.adapts else says,
            rate=number(self.fast_rate),
            hold=1.6,
        ):
            self.add(Trail(route, step, width=3, within=self.room))
            self.play(
                world.following(lines[: len(route)], turn(step, min(len(route) - 1, MOST_SWINGS), steadily)),
                run_time=3.6,
            )
        if isinstance(blast, Run):
            with self.beat("nan", says="bounded"):
                self.play(world.following(lines, speeding_up(step, blast.steps)), run_time=3)
            return
        with self.beat("nan"):
            self.play(speeding_up(step, blast.infinite_at), run_time=2)
            self.wait(0.8)
            self.play(turn(step, blast.steps), run_time=0.7)

    def run(self, attempt: Attempt, seconds: float) -> None:
        step, route = Dial(), self.map.place(attempt.lines)
        self.add(Trail(route, step, width=3, within=self.room))
        self.play(self.world.following(attempt.lines, speeding_up(step, len(route) - 1)), run_time=seconds)

    def verdict(self, attempt: Attempt, key: str) -> Tag:
        case = self.label("drawn_wider", case=self.label(key)) if self.map.is_widened() else self.label(key)
        return self.over_the_map(method.steps_label(self, attempt.needed), case)

    def stall(self, in_gif: bool) -> None:
        first, last = self.raw.rescaling.in_the_valley(self.raw.lines[[0, -1]], self.start)[:, 0]
        says = (
            "arrives" if self.raw.needed <= PATIENCE else "stall" if abs(last) > 0.9 * abs(first) else "slow"
        )
        never = "_never" * (self.raw.needed == math.inf)
        if self.adapts:
            says = "adapts" + (never or "_slowly" * (says != "arrives"))
        self.next_picture(
            *self.picture, rate_tag(self, self.raw.rate), self.world.move_to(self.start), seconds=0.7
        )
        with self.beat("stall", says=says, method=self.method, steps=count(len(self.raw.lines) - 1), hold=1):
            self.run(self.raw, 3.4)
        with self.beat(
            "pace", says=f"pace{never}", before=about(method.counted(self.raw.needed)), gif=in_gif
        ):
            self.play(appear(self.verdict(self.raw, "before")), run_time=0.6)
            self.wait(2.2 + bool(never))

    def rescale(self, attempt: Attempt) -> None:
        self.show(*self.picture, self.world.move_to(self.start), self.world.step_aside(), seconds=0.5)
        goal = attempt.rescaling
        self.play(turn(self.centred, goal.centred), turn(self.divided, goal.divided), run_time=2)

    def bring_back(self, name: str, attempt: Attempt, key: str) -> None:
        knobs, says = (
            self.world.knobs,
            name if WORTHWHILE * attempt.needed < self.raw.needed else f"{name}_little",
        )
        says = says if attempt.needed < math.inf else f"{name}_never"
        with self.beat(
            name,
            says=says,
            steps=about(method.counted(attempt.needed)),
            mean=pivot_text(self, self.world),
            spread=number(knobs.unit),
            gif=name == "centre",
        ):
            self.rescale(attempt)
            self.play(appear(self.verdict(attempt, key)), run_time=0.4)
            self.run(attempt, 1.5)

    def run_with_the_ruler(self) -> None:
        says = "faster" if self.ruled.needed < self.raw.needed else "no_faster"
        says = says if self.ruled.needed < math.inf else "again_never"
        with self.beat(
            "again", says=says, method=self.method, after=method.counted(self.ruled.needed), gif=True
        ):
            self.rescale(self.ruled)
            self.add(self.verdict(self.ruled, "after"))
            self.run(self.ruled, 2.8)

    def compare(self, cases: dict[str, Attempt]) -> None:
        parts = to_scale(
            self.layout,
            [
                Case(
                    self.label(key),
                    method.steps_label(self, attempt.needed),
                    attempt.rescaling.elongation,
                )
                for key, attempt in cases.items()
            ],
        )
        says, knobs = "compare", self.world.knobs
        if (
            self.adapts
            and knobs.origin
            and knobs.unit != 1
            and WORTHWHILE * self.zero.needed < self.unit.needed
        ):
            says = "compare_zero"
        elif self.adapts and self.shape == "needle" and self.raw.needed < MILD * self.ruled.needed < math.inf:
            says = "compare_mild"
        with self.beat("compare", says=says, method=self.method, poster=True, hold=6):
            self.show(*parts, seconds=1.4)
