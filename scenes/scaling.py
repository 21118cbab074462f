"""Why x as it comes makes descent explode or stall, and how scaling it mends both."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from fitreel.core.dataset import Floats
from fitreel.core.defaults import default_rate, stable_rate_limit
from fitreel.core.models.polynomial import problem_for
from fitreel.core.run import Run, between_steps
from fitreel.core.studies.scaling import (
    Rescaling,
    elongation,
    is_near_one,
    nudged,
    overflow,
    share_of_the_way,
    slow_knob,
    typical_x,
)
from fitreel.core.studies.shared.rates import far_from_the_intercept, off_the_floor, steps_needed, tidy
from fitreel.core.training import Scale, Training
from fitreel.scenes.base import STARTING, LessonScene
from fitreel.scenes.props.scaling.moved_lines import Nudge, PastLines
from fitreel.scenes.props.scaling.needle_map import NeedleMap
from fitreel.scenes.props.scaling.rescaled_plot import RescaledPlot
from fitreel.scenes.props.shared.bars import Bars
from fitreel.scenes.props.shared.escape import until_gone
from fitreel.scenes.props.shared.stand_in import able_to_blow_up, admit_stand_in
from fitreel.stage.frame.layout import GAP
from fitreel.stage.frame.theme import Color
from fitreel.stage.labels import Gauge, Label, Readout, readout_row
from fitreel.stage.live import Derived, Dial
from fitreel.stage.markers import Ball, Ring, Trail
from fitreel.stage.motion import appear, dim, draw, steadily, turn, vanish
from fitreel.stage.numbers import any_float, count, large_count, number
from fitreel.stage.part import Part
from fitreel.stage.playback import speeding_up
from fitreel.stage.series import Dots, best_line, straight

TOO_FAST = 1.2  # times the stable limit
MOST_SWINGS = 60  # steps of the explosion that may be drawn
SLOW_SWINGS = 11  # the last and widest, which would flicker if they were hurried
PATIENCE = 1000  # steps
NEEDLE = 10  # the least elongation that earns the name


class Scaling(LessonScene):
    honours = STARTING | {"optimizer"}
    labels = {
        "kicker": "Feature scaling",
        "title": "The units of x shape the valley",
        "rate": "learning rate",
        "nudged_intercept": "add {nudge} to the intercept",
        "nudged_slope": "add {nudge} to the slope",
        "moves": "the line moves {distance}",
        "moves_at": "at {where}, it moves {distance}",
        "stand_in": "plain descent, in place of {method}",
        "shifted": "{x}, shifted",
        "scaled": "{x}, shifted and rescaled",
        "shifted_height": "height at the new 0",
        "scaled_slope": "slope on the new x",
        "across": "stretched {factor}× across",
        "up": "stretched {factor}× upwards",
        "before": "x as given",
        "after": "x scaled",
        "steps": "steps: {steps}",
        "unknown": "steps: ?",
    }
    sentences = {
        "lead_in": "How well descent works also depends on the units of x.",
        "raw": "Take x as it comes. The intercept is the line's height at 0.",
        "nudge": "Nudge the intercept, then the slope. The slope moves the line {times} times as far.",
        "nudge_even": "Nudge the intercept, then the slope. Both move the line about as far.",
        "needle": "On the cost's map, the valley is a needle, {ratio} times longer than wide.",
        "oval": "On the cost's map, the valley is only an oval, {ratio} times longer than wide.",
        "round": "On the cost's map, the valley is already nearly round.",
        "stand_in": "{method}'s steps cannot run away, so here we use plain descent.",
        "explode": "Even a rate of {rate} is too much for its walls. The swings grow.",
        "explode_mild": "A rate of {rate} is too much for its walls. The swings grow.",
        "nan": "The cost overflows to infinity, and then to NaN: not a number.",
        "stall_intercept": "A smaller rate is safe. But in {steps} steps, the intercept has hardly moved.",
        "stall_slope": "A smaller rate is safe. But in {steps} steps, the slope has hardly moved.",
        "slow": "A smaller rate is safe. But after {steps} steps, it is still on its way.",
        "arrives": "A smaller rate is safe, and on this data it does not stall.",
        "pace": "At this pace, it would get close at step {before}.",
        "centre": "Now subtract the mean, {mean}, from x. The valley loses its tilt.",
        "centre_little": "Now subtract the mean from x. It is near 0 already, so little changes.",
        "divide": "Then divide x by its spread, {spread}. The valley becomes a round bowl.",
        "divide_little": "Then divide x by its spread. That is near 1 already, so the bowl stays round.",
        "faster": "Now downhill points at the bottom. At step {after}, the run is close.",
        "no_faster": "At step {after}, the run is close. Here, scaling has saved no steps.",
    }

    def construct(self) -> None:
        self.train_three_runs()
        self.set_stage()
        self.find_the_intercept()
        self.nudge_both_knobs()
        self.show_the_valley()
        admit_stand_in(self)
        self.explode()
        self.overflow_to_nan()
        self.stall()
        self.count_the_steps()
        self.subtract_the_mean()
        self.divide_by_the_spread()
        self.run_again()

    def train_three_runs(self) -> None:
        self.raw, self.standard = (
            problem_for(self.dataset, Training(scale=scale)) for scale in ("none", "standard")
        )
        self.as_given = Rescaling(self.standard)
        self.training = off_the_floor(
            self.raw, far_from_the_intercept(self.raw, able_to_blow_up(self.training))
        )
        optimizer = self.training.optimizer
        self.slow, self.before = self.safe_run("none")
        self.quick, self.after = self.safe_run("standard")
        self.fast_rate = tidy(TOO_FAST * stable_rate_limit(self.raw, optimizer))
        self.blast = overflow(self.raw, self.slow.weights[0], optimizer, self.fast_rate)

    def safe_run(self, scale: Scale) -> tuple[Run, int]:
        """At the same share of the limit on either scale, and the steps that it needs."""
        training = replace(self.training, scale=scale)
        problem = problem_for(self.dataset, training)
        rate = tidy(default_rate(problem, training.optimizer))
        needed = steps_needed(problem, replace(training, learning_rate=rate)) or 0
        return self.train(scale=scale, learning_rate=rate, steps=min(needed, PATIENCE)), needed

    def set_stage(self) -> None:
        self.centred, self.divided, self.raised, self.aside = Dial(0), Dial(0), Dial(0), Dial(0)
        rescaling = Derived(lambda: Rescaling(self.standard, self.centred(), self.divided()))
        upper, self.strip = self.layout.stage.cut_bottom(1.15 * Readout.height_at(), gap=1.3 * GAP)
        left, right = upper.columns(5, 6, gap=2.5 * GAP)
        self.start = self.quick.weights[0]
        self.plot = RescaledPlot(
            lambda: self.layout.stage.toward(upper, self.raised()).toward(left, self.aside()),
            rescaling,
            self.x,
            self.y,
            np.array([self.start, self.standard.best]),
            self.x_name,
            self.dataset.y_column.label,
        )
        self.map = NeedleMap(
            right, rescaling, self.start, self.knob_names, lambda way, factor: self.label(way, factor=factor)
        )
        self.map.spread.value = 0

    def x_name(self) -> str:
        if self.centred():
            return self.label("scaled" if self.divided() else "shifted")
        return self.data_axes()[0].label

    def knob_names(self) -> tuple[str, str]:
        return (
            self.label("scaled_slope" if self.divided() else "slope"),
            self.label("shifted_height" if self.centred() else "intercept"),
        )

    def on_the_plot(self, line: Callable[[], Floats]) -> list[Part]:
        plot = self.plot
        return [straight(plot, lambda u: plot.rescaling().predict(line(), u)), plot.intercept(line)]

    def runner(self, lines: Floats, step: Dial) -> list[Part]:
        """A run through these standardised weights: its line, its path and its ball."""
        area = self.map.area
        path = Trail(lambda: self.map.place(lines), step, width=3, within=area)
        return [*self.on_the_plot(lambda: between_steps(lines, step())), path, Ball(path.tip, None, 10, area)]

    def readouts(self, rate: float, weights: Floats, costs: Floats, step: Dial) -> list[Readout]:
        def gauge(name: str, values: Floats, color: Color) -> Gauge:
            return Gauge(
                self.label(name), lambda: any_float(values[round(step())]), color, [any_float(-8.888e-88)]
            )

        colors, last = self.theme, count(self.blast.steps)
        gauges = [
            Gauge(self.label("rate"), number(rate), colors.model, [number(self.fast_rate / 9)]),
            Gauge(self.label("step"), lambda: count(round(step())), colors.text, [last]),
            gauge("slope", weights[:, 1], colors.slope),
            gauge("intercept", weights[:, 0], colors.intercept),
            gauge("cost", costs, colors.error),
        ]
        return readout_row(self.strip, gauges)

    def find_the_intercept(self) -> None:
        plot, best = self.plot, self.standard.best
        self.cast = self.on_the_plot(lambda: best)
        line, crossing = self.cast
        with self.beat("raw", hold=0.3):
            self.play(appear(plot, during=(0, 0.6)), draw(Dots(plot, plot.u, self.y), line), run_time=1)
            self.play(turn(plot.widened, 1, during=(0.15, 1)), run_time=2.2)
            self.play(appear(crossing), run_time=0.4)

    def nudge_both_knobs(self) -> None:
        plot, best, times, x = self.plot, self.standard.best, self.as_given.size, typical_x(self.standard)
        nudge, lines = nudged(self.standard)
        results = (
            self.label("moves", distance=number(nudge)),
            self.label("moves_at", distance=number(nudge * times, 2), where=self.x_text(x)),
        )
        knobs = ("nudged_intercept", self.theme.intercept), ("nudged_slope", self.theme.slope)
        with self.beat(
            "nudge", says="nudge_even" if is_near_one(times) else "nudge", times=number(times, 2), hold=0.8
        ):
            dashes = best_line(plot, lambda u: plot.rescaling().predict(best, u))
            self.play(turn(self.raised, 1), vanish(self.cast.pop(0)), appear(dashes), run_time=0.6)
            for (key, ink), line, result, room in zip(
                knobs, lines, results, self.strip.columns(2, 3), strict=True
            ):
                moved = Nudge(plot, (best, line), x, ink)
                readout = Readout(self.label(key, nudge=number(nudge)), result, room, ink)
                self.play(appear(moved, readout, during=(0, 0.3)), draw(moved, during=(0.2, 1)), run_time=1.6)
                self.cast += [moved, readout]

    def show_the_valley(self) -> None:
        ratio, blast, area = elongation(self.raw), self.blast, self.map.area
        self.shape = "needle" if ratio >= NEEDLE else "round" if is_near_one(ratio) else "oval"
        self.step = step = Dial(0)
        lines = self.standard.weights(blast.weights[: MOST_SWINGS + 1])
        self.lines = lines[: len(until_gone(self.map.place(lines), area))]
        old, self.cast = self.cast, self.runner(self.lines, step)
        self.numbers = self.readouts(self.fast_rate, blast.weights, blast.costs, step)
        with self.beat("valley", says=self.shape, ratio=number(ratio, 2), hold=0.3):
            self.play(
                vanish(*old, during=(0, 0.3)),
                turn(self.aside, 1, during=(0, 0.7)),
                appear(self.map, during=(0.7, 1)),
                run_time=1.2,
            )
            self.play(turn(self.map.spread, 1), draw(Ring(area.center, radius=15)), run_time=1.6)
            self.play(appear(*self.cast, *self.numbers), run_time=0.6)

    def explode(self) -> None:
        name = "explode" if self.shape == "needle" and self.fast_rate < 0.1 else "explode_mild"
        with self.beat("explode", says=name, rate=number(self.fast_rate), hold=0.1):
            self.cast.append(PastLines(self.plot, self.lines, self.step))
            self.add(self.cast[-1])
            last = len(self.lines) - 1
            self.play(turn(self.step, max(last - SLOW_SWINGS, 1), steadily), run_time=0.6)
            self.play(turn(self.step, last, steadily), run_time=3.6)

    def overflow_to_nan(self) -> None:
        blast, area = self.blast, self.map.area
        line, crossing, path, ball, past = self.cast
        cost = Label(
            lambda: any_float(blast.costs[round(self.step())]),
            area.at(0.5, 0.2),
            self.theme.error,
            "hero",
            bold=True,
            within=area,
            halo=self.theme.background,
        )
        with self.beat("nan", hold=0.8):
            self.play(
                vanish(line, crossing, ball, during=(0, 0.1)),
                dim(path, past, to=0.5, during=(0, 0.2)),
                appear(cost, during=(0, 0.2)),
                speeding_up(self.step, blast.infinite_at),
                run_time=1.8,
            )
            self.wait(0.6)
            self.play(turn(self.step, blast.steps), run_time=0.7)
        self.cast = [path, past, cost]

    def stall(self) -> None:
        run, knob, step = self.slow, slow_knob(self.raw), Dial(0)
        name = "arrives" if self.before <= PATIENCE else "slow"
        if name == "slow" and share_of_the_way(self.raw, run.weights, knob) < 0.1:
            name = ("stall_intercept", "stall_slope")[knob]
        old = [*self.cast, *self.numbers]
        self.cast = self.runner(self.standard.weights(run.weights), step)
        self.numbers = self.readouts(run.learning_rate or 0, run.weights, run.costs, step)
        with self.beat("stall", says=name, steps=count(run.steps)):
            self.play(
                vanish(*old, during=(0, 0.5)),
                appear(*self.cast, *self.numbers, during=(0.5, 1)),
                run_time=0.8,
            )
            self.play(speeding_up(step, run.steps), run_time=3.2)

    def count_the_steps(self) -> None:
        self.step = Dial(0)
        with self.beat("pace", before=large_count(self.before), hold=0.8):
            self.play(vanish(*self.numbers), run_time=0.4)
            tally = self.tally()
            self.play(appear(tally, during=(0, 0.2)), draw(tally), run_time=1.6)

    def subtract_the_mean(self) -> None:
        old, self.cast = self.cast, self.runner(self.quick.weights, self.step)
        name = "centre_little" if self.as_given.is_centred else "centre"
        with self.beat(
            "centre", says=name, mean=self.x_text(self.standard.scaling.origin), gif=True, hold=0.4
        ):
            self.play(vanish(*old), appear(*self.cast), run_time=0.6)
            self.play(turn(self.centred, 1), run_time=3.2)

    def tally(self) -> Bars:
        def texts() -> list[str]:
            after = (
                self.label("steps", steps=count(round(self.step()))) if self.step() else self.label("unknown")
            )
            return [before, after]

        before = self.label("steps", steps=large_count(self.before))
        return Bars(
            self.strip,
            [self.label("before"), self.label("after")],
            lambda: np.array([float(self.before), self.step()]),
            texts,
            float(max(self.before, self.after)),
            max(before, self.label("steps", steps=count(self.after)), key=len),
            [self.theme.model] * 2,
        )

    def divide_by_the_spread(self) -> None:
        spread = self.as_given.spread
        with self.beat(
            "divide",
            says="divide_little" if is_near_one(spread) else "divide",
            spread=number(spread),
            gif=True,
            hold=0.4,
        ):
            self.play(turn(self.divided, 1), run_time=3)

    def run_again(self) -> None:
        name = "faster" if self.after < self.before else "no_faster"
        with self.beat("again", says=name, after=count(self.after), gif=True, poster=True, hold=1.5):
            self.play(speeding_up(self.step, self.quick.steps), run_time=2.8)
