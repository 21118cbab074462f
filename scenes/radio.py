"""One knob: tuning the slope of a line through the origin by its static."""

from dataclasses import replace

import numpy as np

from fitreel.core.dataset import Floats
from fitreel.core.models.polynomial import problem_for
from fitreel.core.studies.radio import Tuning
from fitreel.scenes.base import STEPPING, LessonScene
from fitreel.scenes.props.radio.radio_set import RadioSet
from fitreel.scenes.props.radio.tuning_curve import TuningCurve
from fitreel.scenes.props.shared import sound
from fitreel.scenes.props.shared.tangent import Tangent
from fitreel.stage.axis import Axis
from fitreel.stage.frame.layout import GAP, LEFT, RIGHT
from fitreel.stage.live import Dial
from fitreel.stage.markers import Ball, Trail
from fitreel.stage.motion import appear, dim, draw, turn, vanish
from fitreel.stage.numbers import count
from fitreel.stage.playback import Playback, Tour
from fitreel.stage.plot import Plot
from fitreel.stage.series import Dots, Residuals, straight
from fitreel.stage.type.line_digits import LineDigits

BY_HAND = np.array([0.2, 0.95, 0.56, 0, 1])  # the places along the band that are tried before the run


class Radio(LessonScene):
    honours = STEPPING | {"start_slope", "no_intercept"}
    labels = {
        "kicker": "One knob",
        "title": "Tuning a line like a radio",
        "reading": "slope {slope}",
        "meter": "cost {cost}",
    }
    sentences = {
        "lead_in": "How can a machine find the best line by itself?",
        "knob": "Pin the line to the origin. Now its slope is the only knob.",
        "static": "The worse the line fits, the higher its cost, and the louder the static.",
        "sweep": "Sweep the dial, and the cost traces a valley. The station is at the bottom.",
        "lost": "But a machine cannot see the valley. Should it turn left, or right?",
        "go_right": "It can feel the tilt where it stands: the tangent. Downhill is to the right.",
        "go_left": "It can feel the tilt where it stands: the tangent. Downhill is to the left.",
        "stay": "It can feel the tilt where it stands: the tangent. It is level, so no need to turn.",
        "shrinking": "The steeper the tilt, the bigger the turn. So the steps shrink by themselves.",
        "stepping": "Now training turns the knob a step at a time, using {method}.",
        "converged": "Clear, at a slope of {slope}. No other setting costs less.",
        "converged_poorly": "Clear, at a slope of {slope}. That is the best this knob can do, but it fits poorly.",
        "stopped": "The run ends at step {steps}, on a slope of {slope}. The station is at {best}.",
        "diverged": "These steps are too big. They overshoot more each time, and the station is lost.",
    }

    def construct(self) -> None:
        self.plan_the_tuning()
        self.set_stage()
        self.hear(sound.radio, lambda: (self.power() * self.volume(), self.static()))
        self.pin_the_line()
        self.switch_on()
        self.sweep_the_dial()
        self.lose_the_way()
        self.ask_the_tangent()
        if self.playback.run.steps:
            self.tune_in()
        self.listen_to_the_result()

    def plan_the_tuning(self) -> None:
        self.training = replace(self.training, no_intercept=True)
        self.problem = problem_for(self.dataset, self.training)
        self.tuning = tuning = Tuning(self.problem, self.training)
        self.playback = Playback(self.train(start_slope=tuning.start, learning_rate=tuning.rate))
        stops = np.append(tuning.low + (tuning.high - tuning.low) * BY_HAND, tuning.start)
        self.tour = Tour(tuning.weights(stops), then=self.playback)
        self.digits = LineDigits(self.problem, np.vstack([self.tour.examples(), self.playback.run.weights]))

    def slope(self) -> float:
        return self.tuning.slope(self.tour.weights())

    def line(self, x: Floats) -> Floats:
        return self.slope() * x

    def static(self) -> float:
        return self.tuning.static(self.slope())

    def set_stage(self) -> None:
        tuning, ends = self.tuning, (self.x.min(), self.x.max())
        left, right = self.layout.stage.columns(9, 10, gap=3 * GAP)
        upper, lower = right.rows(1, 1, gap=0)
        self.power, self.volume, self.zoom, self.raised = Dial(0), Dial(1), Dial(0), Dial(0)
        band = Axis(tuning.low, tuning.high, self.label("slope"), self.theme.slope)
        self.radio = RadioSet(left, band)
        self.valley = TuningCurve(lower, tuning, band, self.label("cost"), self.slope)
        wide = self.data_axes([0], np.outer((0, band.low, band.high), ends))
        close = self.data_axes(also_y=np.outer((tuning.start, tuning.high), ends))
        self.plot = Plot(
            lambda: right.toward(upper, self.raised()),
            lambda: wide[0].toward(close[0], self.zoom()),
            lambda: wide[1].toward(close[1], self.zoom()),
            gutter=max(Plot(right, *axes).gutter for axes in (wide, close)),
        )
        self.plot.line_up_with(self.valley)
        self.station = self.valley.station, self.radio.station(tuning.station)

    def pin_the_line(self) -> None:
        radio, plot = self.radio, self.plot
        tuner = radio.tuner(
            self.slope, lambda: self.label("reading", slope=self.digits.slope(self.tour.recorded()))
        )
        waveform = radio.waveform(self.static, self.power, self.clock)
        pin = Ball(lambda: plot.point(0, 0), self.theme.text, 8, lambda: plot.area)
        with self.beat("knob", hold=0.3):
            self.play(appear(radio, tuner, waveform, plot, Dots(plot, self.x, self.y)), run_time=0.7)
            self.play(draw(pin, during=(0, 0.4)), draw(straight(plot, self.line)), run_time=1.2)
            self.play(self.tour.next_stop(), run_time=1.8)

    def switch_on(self) -> None:
        meter = self.radio.meter(
            lambda: self.label("meter", cost=self.digits.cost(float(self.problem.cost(self.tour.recorded()))))
        )
        gaps = Residuals(self.plot, self.x, self.y, self.line)
        with self.beat("static", hold=0.3):
            self.play(turn(self.zoom, 1), run_time=1.1)
            self.play(draw(gaps), appear(meter), turn(self.power, 1), run_time=0.7)
            self.play(self.tour.next_stop(during=(0, 0.8)), run_time=1.3)
            self.play(self.tour.next_stop(), run_time=1.5)

    def sweep_the_dial(self) -> None:
        valley = self.valley
        with self.beat("sweep", hold=0.7):
            self.play(
                turn(self.raised, 1, during=(0, 0.7)),
                appear(valley, valley.ball, valley.plumb, during=(0.7, 1)),
                run_time=1,
            )
            self.add(valley.curve)
            self.play(self.tour.next_stop(), turn(valley.swept, self.tuning.high), run_time=3)
            self.play(appear(*self.station), run_time=0.5)

    def lose_the_way(self) -> None:
        self.ways = {"go_left": self.valley.pointing(LEFT), "go_right": self.valley.pointing(RIGHT)}
        with self.beat("lost"):
            self.play(
                self.tour.next_stop(), dim(self.valley.curve, to=0.15), vanish(*self.station), run_time=1.8
            )
            self.play(draw(*self.ways.values(), during=(0.4, 1)), run_time=1.3)

    def ask_the_tangent(self) -> None:
        way = (
            "stay"
            if self.static() < 1e-6
            else "go_right"
            if self.tuning.derivative(self.slope()) < 0
            else "go_left"
        )
        wrong = [arrow for name, arrow in self.ways.items() if name != way]
        with self.beat("tangent", says=way, gif=True):
            self.play(draw(Tangent(self.valley, self.valley.touch)), run_time=1.2)
            self.play(vanish(*wrong, during=(0.7, 1)), run_time=2)

    def tune_in(self) -> None:
        playback, run = self.playback, self.playback.run
        stops = self.valley.point(run.coefficients[:, 1], run.costs)
        shrinks = playback.method == "plain" and playback.cost_shown(1) < playback.cost_shown(0)
        with self.beat(
            "steps",
            says="shrinking" if shrinks else "stepping",
            method=self.method_name(run),
            gif=True,
            hold=0.2,
        ):
            self.play(vanish(*self.ways.values()), dim(self.valley.curve, to=0.45), run_time=0.4)
            self.add(Trail(stops, playback.step, within=self.valley.area))
            for _ in range(min(5, run.steps)):
                self.play(playback.next_step(during=(0, 0.7)), run_time=0.7)
            self.play(playback.to_end(), run_time=1.4)

    def listen_to_the_result(self) -> None:
        run = self.playback.run
        digits = LineDigits(self.problem, np.vstack([self.problem.best, run.weights[-1]]))
        slope, best = digits.slope(run.weights[-1]), digits.slope(self.problem.best)
        ending = "converged" if slope == best else self.playback.ending.replace("close", "stopped")
        with self.beat(
            "result",
            says="converged_poorly" if ending == "converged" and self.problem.r_squared < 0 else ending,
            slope=slope,
            best=best,
            steps=count(run.steps),
            gif=True,
            poster=True,
            hold=0,
        ):
            self.play(dim(self.valley.curve, to=1), appear(*self.station), run_time=1)
            self.rest(0.5, sparing=0.6)
            self.play(turn(self.volume, 0), run_time=0.6)
