"""One knob: tuning the slope by its static."""

import math
from dataclasses import replace
from functools import cached_property

import numpy as np
from manim import there_and_back

from fitreel.core.dataset import Floats
from fitreel.core.studies.shared.knobs import knobs_for
from fitreel.scenes.base import STEPPING
from fitreel.scenes.film.scene import FilmScene
from fitreel.scenes.props.radio.radio_set import RadioSet
from fitreel.scenes.props.shared import sound
from fitreel.scenes.props.shared.rolling import method_tag, steps_down, steps_shrink, way_arrow
from fitreel.scenes.world.scatter import on_top
from fitreel.scenes.world.tags import Tag
from fitreel.scenes.world.valley import Tangent
from fitreel.scenes.world.world import World
from fitreel.stage.axis import Axis
from fitreel.stage.frame.geometry import rounded
from fitreel.stage.frame.layout import GAP, RIGHT
from fitreel.stage.frame.look import em, symbols
from fitreel.stage.live import Dial
from fitreel.stage.marks import Stroke
from fitreel.stage.motion import appear, dim, draw, turn, vanish
from fitreel.stage.numbers import count, number
from fitreel.stage.part import Depth, Part, Sketch
from fitreel.stage.playback import Playback
from fitreel.stage.series import Curve


class Radio(FilmScene):
    honours = STEPPING | {"start_slope", "no_intercept"}
    needs, teaches = ("knobs", "cost"), {"valley": "sweep"}
    labels = {"kicker": "One knob", "title": "Tuning a line like a radio", "static": "static"}
    sentences = {
        "lead_in": "Which line costs least? Try one knob first.",
        "knob": "Hold {c} still, and tune {m} like a radio.",
        "knob_pinned": "Pin the line to the origin, and tune {m} like a radio.",
        "static": "The higher the cost, the louder the static.",
        "sweep": "Sweep the dial, and the cost traces a valley.",
        "lost": "But sweeping is slow, so a machine works blind. Left, or right?",
        "go_right": "A tiny nudge reveals the steepness. Downhill is to the right.",
        "go_left": "A tiny nudge reveals the steepness. Downhill is to the left.",
        "stay": "A tiny nudge reveals the steepness. Here it is level.",
        "shrinking": "It steps in proportion to the steepness, so the steps shrink.",
        "stepping": "So it turns the knob a step at a time, using {method}.",
        "converged": "The bottom, yet static is left. Could {c} remove some?",
        "converged_pinned": "The bottom. No other line through the origin costs less.",
        "converged_poorly": "The bottom. That is the best this knob can do, but it fits poorly.",
        "stopped": "The run ends before it reaches the bottom.",
        "diverged": "These steps are too big. They overshoot more each time, and the station is lost.",
    }
    also_filled = {
        **dict.fromkeys(("converged", "converged_pinned", "converged_poorly"), "slope"),
        "stopped": "slope best steps",
    }

    @cached_property
    def world(self) -> World:
        return World(self, knobs_for(self.dataset, self.training.scale, self.training.no_intercept))

    def construct(self) -> None:
        self.plan_the_tuning()
        self.explain_terms()
        self.set_stage()
        self.hold_c()
        self.switch_on()
        self.sweep_the_dial()
        self.lose_the_way()
        self.feel_the_steepness()
        if self.playback.run.steps:
            self.tune_in()
        self.listen_to_the_result()

    def plan_the_tuning(self) -> None:
        world, given = self.world, self.training.start_slope
        self.cut = cut = world.knobs.valley
        self.start = cut.wall(-0.8) if given is None else given * world.knobs.unit
        self.playback = Playback(cut.descend(self.start, self.training))
        self.clearest = float(cut.cost(cut.best)) if world.knobs.is_pinned else world.problem.best_cost

    def static(self) -> float:
        """Its power is the cost above the least that any line has."""
        cost, worst = self.cut.cost([self.world.m(), self.world.valley.along(0)]) - self.clearest
        return min(math.sqrt(max(cost, 0) / worst), 1.0)

    def set_stage(self) -> None:
        world, valley = self.world, self.world.valley
        self.radio, self.power, self.lowered = RadioSet(world.subject, valley.home[0]), Dial(0), Dial(0)
        self.set = (
            self.radio,
            self.radio.tuner(world.m),
            self.radio.waveform(self.static, self.clock, self.lowered),
        )
        self.inset = *self.fit, world.pivot, world.m_tag, world.c_tag
        self.cost = world.tag(
            world.cost_words,
            lambda: valley.on_curve(world.m()),
            self.theme.error,
            self.inwards,
            gap=2 * GAP,
            within=valley.inside,
        )
        valley.glide_to(self.radio.screen, 0).jump()
        self.open_on(*self.inset, *self.set, world.step_aside())

    def inwards(self) -> Floats:
        """The side of the ball on which the valley is open."""
        return np.array([-np.tanh(5 * (self.world.m() - self.cut.best) / self.cut.reach), 1])

    def hold_c(self) -> None:
        world = self.world
        self.hear(sound.radio, lambda: (self.power(), self.static()))
        with self.beat("knob", says="knob_pinned" if world.knobs.is_pinned else "knob", hold=0.4):
            self.play(turn(self.power, 1), run_time=0.5)
            for share in (0.75, 0.45):
                self.play(world.tilt_to(world.valley.along(share)), run_time=1.3)

    def switch_on(self) -> None:
        world = self.world
        self.meter = Tag(
            world.cost_words, self.radio.screen.at(0.5, 1), self.radio.screen, self.theme.error, size="title"
        )
        with self.beat("static", hold=0.6):
            self.play(appear(self.meter), run_time=0.6)
            self.play(world.tilt_to(world.valley.along(0)), run_time=2.2)

    def sweep_the_dial(self) -> None:
        world = self.world
        with self.beat("sweep", poster=True):
            self.play(
                turn(self.lowered, 1),
                vanish(self.meter, during=(0, 0.4)),
                appear(world.valley_ball, self.cost, during=(0.5, 1)),
                run_time=0.7,
            )
            self.play(draw(world.valley.curve), world.tilt_to(world.valley.along(1)), run_time=2.9)

    def lose_the_way(self) -> None:
        world, valley = self.world, self.world.valley
        self.ways = {"go_left": way_arrow(world, -1), "go_right": way_arrow(world, 1)}
        self.near = Curve(
            valley,
            valley.score,
            self.theme.error,
            6,
            between=lambda: (world.m() - self.cut.reach / 14, world.m() + self.cut.reach / 14),
        )
        around = Axis.around([valley.x.low, valley.x.high, self.start], pad=0)
        heights = replace(valley.y, high=max(valley.y.high, 1.1 * float(self.cut.cost(self.start))))
        with self.beat("lost"):
            self.play(
                vanish(*self.set, self.cost, during=(0, 0.4)),
                turn(self.power, 0.6),
                valley.glide_to(world.subject),
                valley.look_at(around, heights),
                world.tilt_to(self.start),
                appear(valley, during=(0.5, 1)),
                run_time=1.5,
            )
            self.play(dim(valley.curve, to=0.14), appear(self.near), run_time=0.8)
            self.cue(2)
            self.play(draw(*self.ways.values()), run_time=0.6)

    def feel_the_steepness(self) -> None:
        world, steepness = self.world, float(self.cut.steepness(self.start))
        is_level = abs(self.start - self.cut.best) < 1e-6 * self.cut.reach
        way = "stay" if is_level else "go_right" if steepness < 0 else "go_left"
        self.tangent = Tangent(world.valley, world.m, lambda: float(self.cut.steepness(world.m())))
        with self.beat("tangent", says=way, gif=True, hold=1):
            self.play(world.tilt_to(self.start + self.cut.reach / 16, ease=there_and_back), run_time=1)
            self.play(draw(self.tangent), run_time=0.7)
            self.cue(2)
            self.play(vanish(*(arrow for name, arrow in self.ways.items() if name != way)), run_time=0.6)

    def tune_in(self) -> None:
        playback = self.playback
        says, method = (
            "shrinking" if steps_shrink(playback) else "stepping",
            method_tag(self, playback.run, self.world.subject),
        )
        with self.beat("steps", says=says, method=self.method_name(playback.run), gif=True, hold=0.3):
            self.play(vanish(*self.ways.values()), appear(*method), run_time=0.3)
            steps_down(self, self.world, playback, slow=4, seconds=0.75)

    def listen_to_the_result(self) -> None:
        world, cut, run = self.world, self.cut, self.playback.run
        slope, best = (world.knob_text(1, cut.lines(each)) for each in (run.weights[-1, 0], cut.best))
        says = "converged" if slope == best else self.playback.ending.replace("close", "converged")
        if says == "converged" and world.knobs.is_pinned:
            says = "converged_poorly" if self.clearest > self.problem.variance else "converged_pinned"
        in_units = (number(float(each) / world.knobs.unit) for each in (run.weights[-1, 0], cut.best))
        with self.beat(
            "result",
            says=says,
            **dict(zip(("slope", "best"), in_units, strict=True)),
            steps=count(run.steps),
            gif=True,
            hold=0,
        ):
            self.play(
                dim(world.valley.curve, to=1), vanish(self.tangent, self.near), appear(self.cost), run_time=1
            )
            if says == "converged":
                self.play(draw(self.left_over()), run_time=0.8)
                self.cue(2)
                self.play(draw(self.around_c()), run_time=0.7)
            self.rest(1, sparing=0.5)
            self.play(turn(self.power, 0), run_time=0.5)

    def left_over(self) -> Part:
        """Static, from the ground up to the ball."""
        valley, ink = self.world.valley, self.theme.error
        foot, top = valley.point(self.world.m(), 0), valley.on_curve(self.world.m())
        crackle = np.linspace(foot, top, 40) + np.outer(
            np.random.default_rng(0).uniform(-1, 1, 40), 1.2 * GAP * RIGHT
        )
        name = self.world.tag(
            self.label("static"),
            (foot + top) / 2,
            ink,
            size="large",
            gap=2 * GAP,
            clear_of=[self.cost],
            within=valley.inside,
        )
        return Sketch(lambda: [Stroke(crackle, ink, 2.5), *name.compose()])

    def around_c(self) -> Part:
        box = self.world.c_tag.box().inset(-0.6 * GAP, -0.25 * GAP)
        lowered = 0.3 * em("value") * (len(symbols().c) - 1)  # a subscript
        outline = rounded(replace(box, bottom=box.bottom - lowered), 12)
        return on_top(Sketch(lambda: [Stroke(outline, self.theme.intercept, 3, closed=True)], Depth.MARKER))
