"""A line is a predictor with two knobs."""

from functools import partial

import numpy as np

from fitreel.core.models.exact import fit_polynomial
from fitreel.core.studies.shared.question import asked_x
from fitreel.scenes.film.scene import FilmScene
from fitreel.scenes.film.terms import lay_the_ruler, pivot_text
from fitreel.scenes.props.shared.query import Query, answer_text, x_pin
from fitreel.scenes.world.chart import PINNED
from fitreel.scenes.world.equation import Equation, Term, equation_rooms
from fitreel.scenes.world.scatter import ModelLine, on_top
from fitreel.stage.frame.look import symbols
from fitreel.stage.live import Dial, blend
from fitreel.stage.motion import appear, dim, draw, turn, vanish
from fitreel.stage.part import Part
from fitreel.stage.series import straight


class Candidates(FilmScene):
    honours = frozenset({"scale"})
    teaches = {"knobs": "line"}
    extras = ("mean", "parabola")
    labels = {"kicker": "A rule for guessing", "title": "A line with two knobs", "prediction": "prediction"}
    sentences = {
        "lead_in": "A machine needs a rule for that.",
        "mean": "The simplest rule ignores the input, and always guesses the average.",
        "line": "Try a straight line. Go up to it, then across: a prediction.",
        "parabola": "A curve could bend to follow the dots, but it is harder to choose. We will stay straight.",
        "intercept": "The line has two knobs. One lifts it: {c}, its height at zero.",
        "slope": "The other tilts it: {m}, the slope, its rise per mark.",
        "slope_plain": "The other tilts it: {m}, the slope, its rise per unit.",
        "knobs": "So it predicts {m} times x, plus {c}.",
        "question": "Finding the best {m} and {c} is linear regression. But what is best?",
    }
    also_filled = {"line": "cost", "parabola": "cost", "knobs": "pivot"}

    def construct(self) -> None:
        world = self.world
        self.lift, self.tilt = world.problem.y_size * np.array([[0.9, 0], [0, 0.9 / world.knobs.leverage]])
        self.tilt *= np.sign(world.problem.best[1] or 1)
        self.open_on(*self.plot)
        if self.plays("mean"):
            self.guess_the_mean()
        self.predict_with_a_line()
        if self.plays("parabola") and len(np.unique(self.dataset.x)) > 2:
            self.try_a_curve()
        if not self.knows("knobs", here=True):
            lay_the_ruler(self, world)
        self.lift_it()
        self.tilt_it()
        self.write_the_equation()
        self.ask_which_is_best()

    def guess_the_mean(self) -> None:
        self.world.move_to([self.dataset.y.mean(), 0]).jump()
        with self.beat("mean"):
            self.play(draw(self.world.line), run_time=2)

    def predict_with_a_line(self) -> None:
        world, where, scatter = self.world, asked_x(self.dataset), self.world.scatter
        query = Query(scatter, where, lambda: float(world.heights(where)), answered=True)
        value = answer_text(self, float(world.knobs.heights(world.guess, where)))
        side = 1 if world.guess[1] >= 0 else -1
        reading = world.scatter_tag(
            value,
            lambda: (scatter.area.left, query.top()[1]),
            self.theme.model,
            (1, side),
            note=self.label("prediction"),
        )
        with self.beat("line", cost=world.cost_text(world.problem.best)):
            self.play(
                world.move_to(world.guess) if world.line in self.parts else draw(world.line), run_time=1.3
            )
            self.cue(2)
            self.play(
                draw(query),
                appear(x_pin(world, self.asked_text(), where)),
                turn(scatter.ticks, PINNED),
                run_time=1.1,
            )
            self.play(turn(query.across, 1), appear(reading, during=(0.7, 1)), run_time=1.3)
        self.next_picture(*self.plot, world.line, turn(scatter.ticks, 1))

    def try_a_curve(self) -> None:
        world, bent = self.world, Dial()
        fit = fit_polynomial(self.dataset.x, self.dataset.y, degree=2)
        curve = ModelLine(
            world.scatter, lambda x: blend(world.heights(x), fit.predict(x), bent()), samples=120
        )
        with self.beat("parabola", cost=world.digits.cost(fit.cost), hold=0.5):
            self.remove(world.line)
            self.add(curve)
            self.play(turn(bent, 1), run_time=2)
            self.cue(2)
            self.play(turn(bent, 0), run_time=1.2)
            self.remove(curve)
            self.add(world.line)

    @property
    def ruled(self) -> list[Part]:
        world = self.world
        return [world.scatter, world.dots, world.line, *[world.ruler] * world.knobs.has_ruler]

    def lift_it(self) -> None:
        world = self.world
        self.next_picture(*self.ruled, world.pivot, turn(world.scatter.ticks, 1), dim(world.dots, to=0.35))
        with self.beat("intercept", gif=True, hold=0.8):
            self.cue(2)
            self.play(appear(world.c_tag), run_time=0.4)
            for way, seconds in ((1, 0.9), (-1, 1.3), (0, 0.9)):
                self.play(world.move_to(world.guess + way * self.lift), run_time=seconds)

    def tilt_it(self) -> None:
        world = self.world
        with self.beat("slope", says="slope" if world.knobs.has_ruler else "slope_plain", gif=True, hold=0.8):
            self.play(
                appear(world.rise, world.m_tag, during=(0, 0.4)),
                world.move_to(world.guess + 2 * self.tilt),
                run_time=1.6,
            )
            self.wait(0.6)
            for way, seconds in ((-0.8, 1.3), (0, 0.8)):
                self.play(world.move_to(world.guess + way * self.tilt), run_time=seconds)

    def write_the_equation(self) -> None:
        world, colors = self.world, self.theme
        band, below = equation_rooms(self.layout)
        terms = [
            Term("ŷ", colors.model, name=self.label("prediction")),
            Term(" = "),
            Term(symbols().m, colors.slope, lambda: world.m_tag.box().at(0, 0.5)),
            Term("x", None, lambda: world.scatter.area.at(1, 0)),
            Term(" + "),
            Term(symbols().c, colors.intercept, lambda: world.c_tag.box().at(0, 0.5)),
        ]
        with self.beat("knobs", pivot=pivot_text(self, world), poster=True):
            self.play(
                world.fill_the_frame(below, during=(0, 0.35)),
                draw(Equation(terms, band), during=(0.15, 1)),
                run_time=2.4,
            )

    def ask_which_is_best(self) -> None:
        world = self.world
        with self.beat("question", hold=1):
            self.play(dim(world.dots, to=1), vanish(world.rise, world.m_tag, world.c_tag), run_time=0.4)
            for lift, tilt in ((-1.7, 2.6), (0.6, -0.6), (-1.2, 0.6), (0, 0)):
                ghost = straight(world.scatter, partial(world.knobs.heights, world.weights()), width=3)
                ghost.shown.value = 0.35
                self.add(on_top(ghost))
                self.play(
                    world.move_to(
                        world.guess + lift * self.lift * np.sign(self.tilt[1]) + tilt * self.tilt,
                        during=(0, 0.8),
                    ),
                    run_time=1.1,
                )
