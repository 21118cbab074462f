"""The derivative: how steep the valley is at one spot, and which way that says to step."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

import numpy as np

from fitreel.core.dataset import Floats
from fitreel.core.rounding import round_unit, tidy
from fitreel.scenes.base import STEPPING
from fitreel.scenes.film.scene import FilmScene
from fitreel.scenes.props.derivative.triangle import Triangle
from fitreel.scenes.props.shared.rolling import method_tag, steps_down, steps_shrink, way_arrow
from fitreel.scenes.world.tags import Tag
from fitreel.scenes.world.valley import Tangent
from fitreel.stage.axis import Axis
from fitreel.stage.frame.layout import DOWN, GAP, RIGHT
from fitreel.stage.frame.theme import Color
from fitreel.stage.markers import Ring
from fitreel.stage.motion import Turn, appear, draw, gently, turn
from fitreel.stage.numbers import Digits, number
from fitreel.stage.part import Part
from fitreel.stage.playback import Playback
from fitreel.stage.text import width_of

SHRINKINGS = (100, 1000, 10_000)  # times


class Derivative(FilmScene):
    honours = STEPPING
    needs = ("knobs", "cost", "valley")
    labels = {
        "kicker": "The derivative",
        "title": "How steep is it here?",
        "derivative": "derivative",
        "run": "run",
        "rise": "rise",
        "ratio": "rise ÷ run",
        "uphill": "uphill",
        "our_step": "step",
    }
    sentences = {
        "lead_in": "To know which way is down, we need a number for steepness.",
        "valley": "How steep is the valley, right here?",
        "ramp": "Go a little way along, and see how far it climbs.",
        "ratio": "Rise over run is a steepness. But it is only an average, as the curve bends.",
        "shrink": "So shrink the run. Up close the curve looks straight, and the ratio settles.",
        "tangent": "That number is the derivative: the steepness of the tangent.",
        "slide": "It changes as we slide along the valley.",
        "positive": "Here it is positive: uphill is to the right. So step left.",
        "negative": "Here it is negative: uphill is to the left. So step right.",
        "steps": "Always step against its sign, and in proportion to its size.",
        "stepping": "Now a real run takes the steps, using {method}. Watch the derivative.",
        "stopped": "The run ends before the ground is flat.",
        "close": "The run ends very near the flat bottom.",
        "diverged": "These steps are too big. They overshoot the flat bottom, and the cost climbs.",
        "arrived": "At the bottom the derivative is zero, so the steps stop.",
    }
    also_filled = dict.fromkeys(("stopped", "close", "arrived"), "steps cost best")

    def construct(self) -> None:
        self.explain_terms()
        self.set_stage()
        self.pick_a_spot()
        self.divide_rise_by_run()
        self.shrink_the_run()
        self.slide_the_tangent()
        self.read_the_sign("positive", uphill=1)
        self.read_the_sign("negative", uphill=-1)
        if self.playback.run.steps:
            self.step_against_the_sign()
        self.arrive()

    def set_stage(self) -> None:
        world, self.cut = self.world, self.world.knobs.valley
        self.spot, self.run = self.cut.wall(0.3), round_unit(self.cut.reach / 3.6)
        self.playback = Playback(self.cut.descend(self.cut.wall(-0.6), self.training))
        self.digits = Digits.of(self.cut.steepness(self.cut.wall(0.6)))
        self.picture: tuple[Part, ...] = (
            *self.fit,
            world.pivot,
            world.valley,
            world.valley.curve,
            world.valley_ball,
        )
        if self.layout.upright:  # the column has a place for it, which would else be bare
            self.picture += (world.m_tag,)
        self.open_on(*self.picture, world.step_aside(), world.tilt_to(self.cut.best))

    def signed(self, value: float) -> str:
        shown = round(value, self.digits.places)
        return "+" * (shown > 0) + self.digits(shown) if shown else "0"

    def pick_a_spot(self) -> None:
        with self.beat("valley", hold=1.2):
            self.play(self.world.tilt_to(self.spot), run_time=1.6)

    def divide_rise_by_run(self) -> None:
        world, valley, colors = self.world, self.world.valley, self.theme
        self.triangle = triangle = Triangle(valley, self.spot, self.run)

        def side(
            text: Callable[[], str], first: int, ink: Color, toward: Floats, key: str, others: Sequence[Tag]
        ) -> Tag:
            return world.tag(
                text,
                lambda: triangle.corners()[first : first + 2].mean(axis=0),
                ink,
                toward,
                note=self.label(key),
                within=valley.inside,
                clear_of=others,
            )

        run = side(lambda: number(tidy(triangle.run(), 3)), 0, colors.slope, DOWN, "run", ())
        rise = side(lambda: number(tidy(triangle.rise(), 3)), 1, colors.error, RIGHT, "rise", [run])
        self.ratio = world.tag(
            lambda: self.signed(triangle.rise() / triangle.run()),
            lambda: triangle.corners()[[0, 2]].mean(axis=0),
            None,
            (-1, 1),
            size="title",
            note=self.label("ratio"),
            gap=2 * GAP,
            within=valley.inside,
            clear_of=[run, rise],
        )
        with self.beat("ramp"):
            self.play(self.closing_in(self.run), run_time=1.2)
            self.play(
                draw(triangle), appear(run, during=(0.3, 0.5)), appear(rise, during=(0.8, 1)), run_time=2.4
            )
        with self.beat("ratio"):
            self.play(appear(self.ratio), run_time=0.8)

    def rise_over(self, run: float) -> float:
        return float(np.diff(self.cut.cost([self.spot, self.spot + run]))[0])

    @cached_property
    def room_for_the_rise(self) -> float:
        """In runs, to the right of the triangle, where its height is written."""
        rises = (self.rise_over(self.run / times) for times in (1, 10, *SHRINKINGS[:2]))
        width = max(width_of(number(tidy(rise, 3)), "value", bold=True) for rise in rises) + 2.5 * GAP
        return float(np.clip(3 * width / self.world.valley.area.width, 0.9, 1.5))

    def closing_in(self, run: float, **timing: Any) -> Turn:
        """The view in which a triangle with this run is about a third as wide as the chart."""
        cost, rise = float(self.cut.cost(self.spot)), self.rise_over(self.run) * run / self.run
        valley, beyond = self.world.valley, self.room_for_the_rise
        heights = replace(valley.y, low=cost - 0.75 * rise, high=cost + 1.3 * rise)
        return valley.look_at(
            Axis(self.spot - (2 - beyond) * run, self.spot + (1 + beyond) * run), heights, **timing
        )

    def settles(self, times: int) -> bool:
        """Whether rise over run reads as the derivative does, once the run is so many times shorter."""
        run = self.run / times
        return self.signed(self.rise_over(run) / run) == self.signed(float(self.cut.steepness(self.spot)))

    def shrink_the_run(self) -> None:
        world, times = self.world, next(filter(self.settles, SHRINKINGS), SHRINKINGS[-1])
        small = self.run / times

        def evenly(share: float) -> float:
            return (1 - math.pow(times, -gently(share))) / (1 - 1 / times)

        self.tangent = Tangent(world.valley, world.m, lambda: float(self.cut.steepness(world.m())))
        self.derivative = world.tag(
            lambda: self.signed(float(self.cut.steepness(world.recorded()[1]))),
            lambda: world.valley.on_curve(world.m()),
            None,
            lambda: (-np.tanh(5 * (world.m() - self.cut.best) / self.cut.reach), 1),
            size="title",
            note=self.label("derivative"),
            gap=3 * GAP,
            within=world.valley.inside,
        )
        with self.beat("shrink", gif=True):
            self.play(
                turn(self.triangle.run, small, evenly),
                self.closing_in(small, ease=evenly),
                turn(world.valley.ticks, 0, during=(0, 0.1)),
                run_time=4.6,
            )
        with self.beat("tangent", gif=True, poster=True):
            self.show(*self.picture, self.tangent, self.derivative, seconds=1)
            self.play(
                world.valley.look_at(ease=lambda share: 1 - evenly(1 - share)),
                turn(world.valley.ticks, 1, during=(0.9, 1)),
                run_time=2.4,
            )

    def slide_the_tangent(self) -> None:
        with self.beat("slide", hold=0.4):
            self.play(self.world.tilt_to(self.cut.wall(-0.4)), run_time=1.5)
            self.play(self.world.tilt_to(self.cut.wall(0.55)), run_time=1.7)

    def read_the_sign(self, sign: str, uphill: int) -> None:
        world = self.world
        self.next_picture(
            *self.picture,
            self.tangent,
            self.derivative,
            world.tilt_to(self.cut.wall(0.55 if uphill > 0 else -0.6)),
            seconds=0.3 if uphill > 0 else 1.4,
        )
        with self.beat(sign, hold=1.5):
            named: list[Tag] = [self.derivative]
            for sentence, (way, key, ink) in enumerate(
                ((uphill, "uphill", self.theme.quiet), (-uphill, "our_step", self.theme.model)), 1
            ):
                arrow = way_arrow(world, way, ink)
                named.append(
                    world.tag(
                        self.label(key),
                        arrow.end,
                        ink,
                        (0, -1) if way == uphill else (way, 0),
                        size="large",
                        clear_of=[*named],
                        within=lambda: replace(world.valley.inside(), right=world.valley.area.right + GAP),
                    )
                )
                self.cue(sentence)
                self.play(draw(arrow), appear(named[-1]), run_time=0.8)

    def step_against_the_sign(self) -> None:
        playback = self.playback
        says = "steps" if steps_shrink(playback) else "stepping"
        self.next_picture(
            *self.picture,
            self.tangent,
            self.derivative,
            *method_tag(self, playback.run, self.world.subject),
            seconds=0.3,
        )
        with self.beat("steps", says=says, method=self.method_name(playback.run), hold=0.3):
            steps_down(self, self.world, playback, slow=4, seconds=0.75)

    def arrive(self) -> None:
        world, playback = self.world, self.playback
        says, best = playback.ending.replace("converged", "arrived"), self.cut.lines(self.cut.best)
        with self.beat(
            "result",
            says=says,
            cost=world.cost_text(),
            best=world.cost_text(best),
            steps=playback.step_text(-1),
        ):
            self.play(draw(Ring(world.valley.on_curve(self.cut.best), radius=30)), run_time=1)
