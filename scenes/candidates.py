"""The mean, a line and a parabola; then the two knobs of a line."""

from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple

import numpy as np

from fitreel.core.dataset import Floats
from fitreel.core.errors import DataError
from fitreel.core.models.polynomial import Polynomial, problem_for
from fitreel.core.studies.candidates import Knobs, pivot_for
from fitreel.scenes.base import LessonScene
from fitreel.scenes.props.candidates.knob_panel import KnobEquation, Setting
from fitreel.scenes.props.candidates.wrapped_equation import WrappedEquation
from fitreel.scenes.props.shared.card import Card
from fitreel.scenes.props.shared.equation import best_equation
from fitreel.stage.frame.layout import GAP, Region
from fitreel.stage.labels import Label, Note, Panel
from fitreel.stage.live import Dial, blend
from fitreel.stage.markers import Ball
from fitreel.stage.motion import appear, draw, turn, vanish
from fitreel.stage.part import Part
from fitreel.stage.plot import Plot
from fitreel.stage.series import Curve, Dots, Residuals, straight
from fitreel.stage.text import Spans
from fitreel.stage.type.line_digits import LineDigits

WORTHWHILE = 0.03  # a model that takes less than this share off the cost hardly helps
SWING = 0.7  # of a full turn, each way, when a knob is shown off
RIVALS = ((0.3, 0.02), (-0.33, -0.02), (0.06, -0.09), (-0.06, 0.08))  # added rise and height, in plot heights


@dataclass
class Model:
    """A candidate, which starts as the one before it and takes its own shape as `shaped` turns."""

    name: str
    problem: Polynomial
    start: Floats
    end: Floats

    def __post_init__(self) -> None:
        self.shaped, self.digits = Dial(), LineDigits(self.problem, self.end)
        self.cost = float(self.problem.cost(self.end))

    def weights(self) -> Floats:
        return blend(self.start, self.end, self.shaped())

    def predict(self, x: Floats) -> Floats:
        return self.problem.predict(self.weights(), x)

    def cost_text(self) -> str:
        return self.digits.cost(float(self.problem.cost(self.weights())))


class Exhibit(NamedTuple):
    """What shows one model."""

    card: Card
    score: Label
    equation: WrappedEquation
    plot: Plot
    dots: Dots
    curve: Curve
    misses: Residuals

    @property
    def picture(self) -> tuple[Part, ...]:
        return self.plot, self.dots, self.curve, self.misses


class Candidates(LessonScene):
    labels = {
        "kicker": "Choosing a model",
        "title": "What shape should the rule be?",
        "mean": "The mean",
        "line": "A line",
        "parabola": "A parabola",
        "scored": "cost {cost}",
        "m": "slope, m",
        "c": "intercept, c",
        "counted": "x is counted from {pivot}",
    }
    sentences = {
        "lead_in": "To predict, we need a rule that turns x into y. We call it a model.",
        "mean": "The simplest model always guesses the mean of y. We call a guess ŷ.",
        "cost": "Its cost is a score for how far it misses the dots. Lower is better.",
        "line_helps": "A line can tilt to follow the dots. The cost drops to {cost}.",
        "line_idle": "A line can tilt, but on this data that gains little or nothing.",
        "parabola_helps": "A parabola can bend too. It costs {cost}, but needs a third number.",
        "parabola_idle": "A parabola can bend too, but here that gains little or nothing.",
        "knobs": "We will work with the line. Its equation has just two knobs.",
        "knobs_far": "We will work with the line, and count x from {pivot}. It has just two knobs.",
        "slope": "The slope, m, tilts the line about the point where x is zero.",
        "slope_far": "The slope, m, tilts the line about the point that we count from.",
        "intercept": "The intercept, c, is the height of that point. It lifts the whole line.",
        "question": "Each setting has its cost. But how is that worked out, and which setting is best?",
    }

    def construct(self) -> None:
        self.fit_the_models()
        self.set_stage()
        self.guess_the_mean()
        self.score_it()
        for index in range(1, len(self.models)):
            self.try_the_next_model(index)
        self.keep_the_line()
        self.turn_the_slope()
        self.turn_the_intercept()
        self.ask_which_is_best()

    def fit_the_models(self) -> None:
        line = self.problem
        flat = line.weights([self.dataset.y.mean(), 0])
        self.models = [Model("mean", line, flat, flat), Model("line", line, flat, line.best)]
        try:
            parabola = problem_for(self.dataset, replace(self.training, degree=2))
        except DataError:  # two values of x settle no parabola
            return
        unbent = parabola.weights([*line.coefficients(line.best), 0])
        self.models.append(Model("parabola", parabola, unbent, parabola.best))

    def equation(self, model: Model) -> Spans:
        if model.name == "mean":
            mean = model.digits.coefficients[0](float(self.dataset.y.mean()))
            return [("ŷ = ", self.theme.text), (mean, self.theme.intercept)]
        return best_equation(model.problem)

    def set_stage(self) -> None:
        self.kept, self.zoom, self.tilt, self.lift = (Dial() for _ in range(4))
        self.plot_room, self.side = self.layout.stage.columns(3, 2, gap=1.5 * GAP)
        self.near = self.data_axes(also_y=self.best_fit(self.x))
        pivot = pivot_for(self.dataset.x)
        across, up = self.data_axes(also_x=pivot, also_y=self.best_fit(np.append(self.x, pivot)))
        margin = up.span / 8
        reach = (up.span + 2 * margin) / 3  # how far a full turn of either knob moves the line
        # The pivot stays in view, with room to spare, while it is lifted and lowered.
        lowest, highest = float(self.best_fit(pivot)) + (SWING + 0.2) * reach * np.array([-1, 1])
        self.far = across, replace(up, low=min(up.low - margin, lowest), high=max(up.high + margin, highest))
        self.knobs = Knobs(self.problem, pivot, reach / max(pivot - across.low, across.high - pivot), reach)
        self.narrowest = self.layout.stage.width / len(self.models) - 4 * GAP
        self.equation_height = max(
            WrappedEquation.height_for(self.equation(model), self.narrowest) for model in self.models
        )
        # Plots measure their names when they are made, so they are made at their narrowest.
        self.split = Dial(len(self.models))
        self.exhibits = [self.exhibit(index, model) for index, model in enumerate(self.models)]
        self.plot, self.split.value = self.exhibits[1].plot, 1

    def card_room(self, index: int) -> Region:
        """The cards share the stage, and make room as `split` counts up."""
        shown, stage = max(self.split(), index + 1), self.layout.stage
        fewer, more = (stage.columns(*[1] * int(cards), gap=GAP)[index] for cards in (shown, np.ceil(shown)))
        return fewer.toward(more, shown % 1)

    def exhibit(self, index: int, model: Model) -> Exhibit:
        card = Card(partial(self.card_room, index), self.label(model.name))

        def room(which: int) -> Region:
            return card.inside().cut_bottom(self.equation_height)[which]

        # The line's plot will leave its card, and zoom out until its pivot is in view.
        plot = Plot(
            lambda: room(0).toward(self.plot_room, self.kept()),
            lambda: self.near[0].toward(self.far[0], self.zoom()),
            lambda: self.near[1].toward(self.far[1], self.zoom()),
        )
        plot.line_up_with(Plot(self.plot_room, *self.far))
        predict = self.line if model.name == "line" else model.predict
        score = Label(
            lambda: self.label("scored", cost=model.cost_text()),
            lambda: card.head().at(1, 1),
            self.theme.error,
            "large",
            "top-right",
            bold=True,
            width=self.narrowest * 0.54,
        )
        return Exhibit(
            card,
            score,
            WrappedEquation(self.equation(model), partial(room, 1), self.narrowest),
            plot,
            Dots(plot, self.x, self.y),
            Curve(plot, predict) if model.name == "parabola" else straight(plot, predict),
            Residuals(plot, self.x, self.y, predict),
        )

    def guess_the_mean(self) -> None:
        mean = self.exhibits[0]
        with self.beat("mean"):
            self.play(appear(mean.card, mean.plot, during=(0, 0.5)), draw(mean.dots), run_time=1)
            self.play(draw(mean.curve), run_time=1.4)
            self.play(appear(mean.equation), run_time=0.6)

    def score_it(self) -> None:
        with self.beat("cost"):
            self.play(draw(self.exhibits[0].misses), run_time=1.8)
            self.play(appear(self.exhibits[0].score), run_time=0.6)

    def try_the_next_model(self, index: int) -> None:
        (before, model), shown = self.models[index - 1 : index + 1], self.exhibits[index]
        helps = model.digits.shown(model.cost) < (1 - WORTHWHILE) * before.digits.shown(before.cost)
        name, cost = f"{model.name}_{'helps' if helps else 'idle'}", model.digits.cost(model.cost)
        with self.beat(model.name, says=name, cost=cost, poster=True, hold=1.3):
            self.play(turn(self.split, index + 1), run_time=0.9)
            self.play(appear(shown.card, shown.score, *shown.picture), run_time=0.5)
            self.play(turn(model.shaped, 1), run_time=1.6)
            self.play(appear(shown.equation), run_time=0.5)

    def turned(self, tilt: float, lift: float) -> Floats:
        return self.models[1].weights() + self.knobs.change(tilt, lift)

    def weights(self) -> Floats:
        return self.turned(self.tilt(), self.lift())

    def line(self, x: Floats) -> Floats:
        return self.problem.predict(self.weights(), x)

    def rival_settings(self) -> Floats:
        """The knobs' turns for lines that stay among the dots."""
        across, up = self.near
        rises, lifts = np.transpose(RIVALS) * up.span
        return self.knobs.turns(rises / across.span, lifts, at=float(self.x.mean()))

    def settings(self, rooms: list[Region]) -> list[Setting]:
        """The readouts of m, c and the cost."""
        problem, colors = self.knobs.counted, self.theme
        tried = [(0, 0), *self.rivals, *np.eye(2), *-np.eye(2)]
        digits = LineDigits(problem, np.array([self.turned(*setting) for setting in tried]))

        def coefficient(power: int) -> str:
            return digits.coefficients[power](float(problem.coefficients(self.weights())[power]))

        def cost() -> str:
            return digits.cost(float(problem.cost(self.weights())))

        return [
            Setting(self.label("m"), partial(coefficient, 1), rooms[0], colors.slope),
            Setting(self.label("c"), partial(coefficient, 0), rooms[1], colors.intercept),
            Setting(self.label("cost"), cost, rooms[2], colors.error),
        ]

    def keep_the_line(self) -> None:
        panel, self.rivals = Panel(self.side), self.rival_settings()
        knob_room, *rooms = panel.inside.rows(2.3, 1, 1, 1, gap=0)
        tilts, lifts = np.maximum(np.abs(self.rivals).max(axis=0), 1)
        knobs = KnobEquation(knob_room, lambda: self.tilt() / tilts, lambda: self.lift() / lifts)
        shown: list[Part] = [panel, *self.settings(rooms)]
        pivot = self.x_text(self.knobs.pivot)
        if self.knobs.pivot:
            note_room = knob_room.rows(5, 1, gap=0)[1]
            shown.append(Note(self.label("counted", pivot=pivot), note_room, self.theme.quiet, "small"))
        leaving = [part for each in self.exhibits for part in each if part not in self.exhibits[1].picture]
        with self.beat("knobs", says="knobs_far" if self.knobs.pivot else "knobs", pivot=pivot, hold=0.5):
            self.play(vanish(*leaving), run_time=0.6)
            self.play(turn(self.kept, 1), run_time=0.9)
            self.play(appear(*shown, during=(0, 0.3)), draw(knobs), run_time=2)

    def leave_a_trace(self) -> Curve:
        """A faint copy of the line where it now lies."""
        trace = straight(self.plot, partial(self.problem.predict, self.weights()), width=3)
        trace.shown.value = 0.45
        self.add(trace)
        return trace

    def swing(self, knob: Dial) -> None:
        self.traces = []
        for to, seconds in ((SWING, 0.9), (-SWING, 1.4)):
            self.play(turn(knob, to), run_time=seconds)
            self.traces.append(self.leave_a_trace())
        self.play(turn(knob, 0), run_time=0.8)

    def turn_the_slope(self) -> None:
        plot, pivot = self.plot, np.array(self.knobs.pivot)
        self.pivot = Ball(
            lambda: plot.point(pivot, self.line(pivot)), self.theme.intercept, within=lambda: plot.area
        )
        with self.beat("slope", says="slope_far" if self.knobs.pivot else "slope", gif=True, hold=0.5):
            self.play(turn(self.zoom, 1), draw(self.pivot, during=(0.7, 1)), run_time=1.4)
            self.swing(self.tilt)

    def turn_the_intercept(self) -> None:
        with self.beat("intercept", gif=True, hold=0.5):
            self.play(vanish(*self.traces), run_time=0.5)
            self.swing(self.lift)

    def ask_which_is_best(self) -> None:
        with self.beat("question", hold=1.3):
            self.play(turn(self.zoom, 0), vanish(self.pivot, *self.traces, during=(0, 0.4)), run_time=1.1)
            for tilt, lift in self.rivals:
                self.leave_a_trace()
                self.play(turn(self.tilt, tilt), turn(self.lift, lift), run_time=0.8)
