"""The derivative: how steep a graph is, and which way that says to step."""

import numpy as np

from fitreel.core.dataset import Floats
from fitreel.core.run import between_steps
from fitreel.core.studies.shared.pivot import Pivot
from fitreel.scenes.base import STEPPING, LessonScene
from fitreel.scenes.props.derivative.lens import Lens
from fitreel.scenes.props.derivative.steepness import Climb, Needle, Signpost
from fitreel.scenes.props.shared.escape import until_gone
from fitreel.scenes.props.shared.morph import Morph
from fitreel.scenes.props.shared.score_plot import slope_valley
from fitreel.scenes.props.shared.tangent import Tangent
from fitreel.stage.axis import Axis
from fitreel.stage.formula import Formula
from fitreel.stage.frame.layout import GAP, Region
from fitreel.stage.live import Dial, blend
from fitreel.stage.markers import Ball, Ring, Trail
from fitreel.stage.motion import appear, draw, turn, vanish
from fitreel.stage.numbers import Digits, count, number
from fitreel.stage.playback import Playback
from fitreel.stage.plot import Plot
from fitreel.stage.series import Curve, Dots, Residuals, best_line, straight

GENTLE_PACE = 0.18  # of the largest stable rate, so that several steps can be told apart
LEFT_WALL, NEAR_THE_BOTTOM, RIGHT_WALL = 0.2, 0.38, 0.8  # shares of the valley's width


class Derivative(LessonScene):
    honours = STEPPING
    labels = {
        "kicker": "The derivative",
        "title": "Which way is downhill?",
        "derivative": "derivative",
        "across": "1 across",
        "up": "{climb} up",
        "zoom": "×{times}",
        "tangent": "tangent",
        "uphill": "uphill",
        "our_step": "step",
    }
    sentences = {
        "lead_in": "To find the way downhill, we need a number for steepness.",
        "flat": "A graph's steepness is its derivative. This one never climbs, so that is 0.",
        "ramp": "This one climbs 1 for every 1 across. Its derivative is 1, everywhere.",
        "valley": "Now a curve: the cost of a line, as we tilt it. How steep is that?",
        "tangent": "Zoom in, and the curve looks straight. That straight line is its tangent.",
        "slide": "The derivative is the tangent's steepness, and it changes as we slide along.",
        "positive": "Here it is positive: the curve climbs to the right. So step left.",
        "negative": "Here it is negative: the curve climbs to the left. So step right.",
        "steps": "Always step against the sign. As the derivative shrinks, so do the steps.",
        "stepping": "Now a real run takes the steps, using {method}. Watch the derivative.",
        "stopped": "The run ends at step {steps}, with a cost of {cost}. The flat bottom costs {best}.",
        "close": "The run ends at step {steps}, very near the flat bottom. It costs about {cost}.",
        "diverged": "These steps are too big. They overshoot the flat bottom, and the cost climbs.",
        "arrived": "Flat ground means we have arrived. The derivative is 0, at the lowest cost: {cost}.",
    }

    def construct(self) -> None:
        self.set_stage()
        self.slide_along_a_flat_graph()
        self.slide_up_a_ramp()
        self.bend_into_the_cost()
        self.zoom_in_on_the_tangent()
        self.slide_the_tangent()
        self.read_the_sign("positive", uphill=1)
        self.read_the_sign("negative", uphill=-1)
        if self.playback.run.steps:
            self.step_against_the_sign()
        self.arrive()

    def set_stage(self) -> None:
        left, right = self.layout.stage.columns(6, 5, gap=3 * GAP)
        upper, lower = right.rows(1, 1.15)
        name = self.label("derivative")
        self.across, self.tilt, self.raised = Dial(0.3), Dial(0), Dial(0)
        self.graph = Plot(left, Axis(0, 3.5, "x", whole=True), Axis(0, 3.5, "y", whole=True))
        self.graph_steepness = Plot(right, self.graph.x, Axis(-1.3, 2.2, name, whole=True))

        self.pivot = pivot = Pivot(self.dataset, self.training.scale)
        self.valley = valley = slope_valley(left, pivot, self.label("slope"), self.label("cost"))
        extremes = pivot.derivative([valley.x.low, valley.x.high])
        self.steepness, self.digits = Plot(lower, valley.x, Axis.around(extremes, name)), Digits.of(extremes)
        self.plot = self.data_plot(lambda: right.toward(upper, self.raised()))
        self.plot.line_up_with(self.steepness)
        self.playback = Playback(pivot.descend(valley.along(LEFT_WALL), self.training, GENTLE_PACE))
        self.slopes = self.playback.run.coefficients[:, 1]
        self.by_hand = Dial(valley.along(RIGHT_WALL))
        self.signposts: tuple[Signpost, ...] = ()

    def simple(self, x: Floats) -> Floats:
        """y = 1, turning into y = x."""
        return blend(np.ones_like(x), x, self.tilt())

    def slope(self) -> float:
        return float(between_steps(self.slopes, step)) if (step := self.playback.step()) else self.by_hand()

    def derivative(self) -> float:
        return float(self.pivot.derivative(self.slope()))

    def derivative_text(self) -> str:
        value = float(self.digits.rounded(self.derivative()))
        return "+" * (value > 0) + self.digits(value) if value else "0"

    def line(self, x: Floats) -> Floats:
        return self.pivot.predict(self.slope(), x)

    def slide_along_a_flat_graph(self) -> None:
        graph, steepness, across = self.graph, self.graph_steepness, self.across

        def touch() -> tuple[float, float, float]:
            return across(), float(self.simple(np.array(across()))), self.tilt()

        def climb() -> str:
            return number(round(self.tilt(), 1))

        self.curve = Curve(graph, self.simple, self.theme.data, 4)
        self.equation = Formula("y = {{1: data}}", Region.bounding(graph.point([0, 2], [2, 3])), "hero")
        self.riders = (
            Tangent(graph, touch, reach=110),
            Ball(lambda: graph.point(*touch()[:2])),
            Climb(graph, self.simple, across, self.label("across"), lambda: self.label("up", climb=climb())),
            Needle(steepness, across, self.tilt, climb),
        )
        self.traced = Curve(
            steepness, lambda x: np.full_like(x, self.tilt()), self.theme.text, between=lambda: (0, across())
        )
        with self.beat("flat", hold=0.4):
            self.play(appear(graph, self.equation, during=(0, 0.5)), draw(self.curve), run_time=1)
            self.play(appear(steepness, *self.riders, self.traced), run_time=0.7)
            self.play(turn(across, 2), run_time=2.4)

    def slide_up_a_ramp(self) -> None:
        flat, self.equation = self.equation, Formula("y = {{x: data}}", self.equation.region, "hero")
        with self.beat("ramp", hold=0.4):
            self.play(turn(self.across, 0.4), vanish(flat), run_time=0.7)
            self.play(turn(self.tilt, 1), appear(self.equation), run_time=1.3)
            self.play(turn(self.across, 2), run_time=2.2)

    def bend_into_the_cost(self) -> None:
        valley, plot = self.valley, self.plot
        fit = (
            Dots(plot, self.x, self.y),
            straight(plot, self.line),
            Residuals(plot, self.x, self.y, self.line),
        )
        simple = self.graph, self.graph_steepness, self.equation, self.traced, *self.riders
        with self.beat("valley", hold=0.4):
            self.play(vanish(*simple), run_time=0.5)
            self.remove(self.curve)
            self.play(draw(Morph(self.curve, valley.curve)), appear(valley), run_time=1.2)
            self.play(appear(plot, *fit), draw(valley.ball(self.slope)), run_time=0.6)
            self.play(turn(self.by_hand, valley.along(NEAR_THE_BOTTOM)), run_time=1.9)

    def zoom_in_on_the_tangent(self) -> None:
        self.lens = lens = Lens(
            self.valley,
            self.slope(),
            lambda times: self.label("zoom", times=count(times)),
            self.label("tangent"),
        )
        tangent = Tangent(
            self.valley,
            lambda: (self.slope(), float(self.pivot.cost(self.slope())), self.derivative()),
            reach=170,
        )
        with self.beat("tangent", hold=0.6):
            self.play(draw(lens), run_time=0.9)
            self.play(turn(lens.power, 1), run_time=2)
            self.play(draw(tangent), turn(lens.touched, 1), run_time=0.9)

    def slide_the_tangent(self) -> None:
        valley, steepness, start = self.valley, self.steepness, self.slope()
        first, last = valley.along(0.08), valley.along(RIGHT_WALL)
        leftmost, rightmost = Dial(start), Dial(first)
        traced = Curve(
            steepness,
            self.pivot.derivative,
            self.theme.text,
            4,
            between=lambda: (leftmost(), max(start, rightmost())),
        )
        needle = Needle(steepness, self.slope, self.derivative, self.derivative_text)
        with self.beat("slide", hold=0.3):
            self.play(vanish(self.lens), turn(self.raised, 1), run_time=0.7)
            self.play(appear(steepness, needle, traced), run_time=0.5)
            self.play(turn(self.by_hand, first), turn(leftmost, first), run_time=1.2)
            self.play(turn(self.by_hand, last), turn(rightmost, last), run_time=2.6)

    def read_the_sign(self, sign: str, uphill: int) -> None:
        slope = self.valley.along(RIGHT_WALL if uphill > 0 else LEFT_WALL)
        at = self.valley.on_curve(slope)
        posts = (
            Signpost(at, uphill, self.label("uphill"), self.theme.quiet, under=True),
            Signpost(at, -uphill, self.label("our_step"), self.theme.model),
        )
        with self.beat(sign, gif=uphill < 0, poster=uphill < 0, hold=0.6):
            if self.signposts:
                self.play(vanish(*self.signposts, during=(0, 0.3)), turn(self.by_hand, slope), run_time=1.4)
            self.play(draw(posts[0]), run_time=0.8)
            self.wait(0.7)
            self.play(draw(posts[1]), run_time=0.8)
        self.signposts = posts

    def step_against_the_sign(self) -> None:
        playback, run, area = self.playback, self.playback.run, self.valley.area
        shrinks = playback.method == "plain" and playback.cost_shown(1) < playback.cost_shown(0)
        with self.beat(
            "steps", says="steps" if shrinks else "stepping", method=self.method_name(run), gif=True, hold=0.1
        ):
            self.play(vanish(*self.signposts), run_time=0.3)
            self.add(Trail(until_gone(self.valley.on_curve(self.slopes), area), playback.step, within=area))
            for _ in range(min(4, run.steps)):
                self.play(playback.next_step(during=(0, 0.7)), run_time=0.75)
            self.play(playback.to_end(), run_time=1.5)

    def arrive(self) -> None:
        best, playback, run = self.pivot.best, self.playback, self.playback.run
        with self.beat(
            "result",
            says=playback.ending.replace("converged", "arrived"),
            cost=playback.cost_text(),
            best=playback.digits.cost(run.problem.best_cost),
            steps=count(run.steps),
            gif=True,
            hold=1.2,
        ):
            self.play(draw(Ring(self.valley.on_curve(best)), Ring(self.steepness.point(best, 0))), run_time=1)
            self.play(draw(best_line(self.plot, self.best_fit)), run_time=0.8)
