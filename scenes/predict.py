"""An honest test on unseen rows, where to stop trusting the fit, and the answer to the film's question."""

from collections.abc import Callable
from functools import partial

import numpy as np
from numpy.typing import ArrayLike

from fitreel.core.dataset import Floats
from fitreel.core.errors import DataError, SceneError
from fitreel.core.sampling import Indices
from fitreel.core.studies.predict import Contest, bend, far_x, swerves, trial
from fitreel.core.studies.shared.holdout import Holdout
from fitreel.core.studies.shared.question import asked_x, is_measured
from fitreel.scenes.film.scene import FilmScene
from fitreel.scenes.props.predict.beyond_data import NoData
from fitreel.scenes.props.predict.scores import Guesses, scores
from fitreel.scenes.props.shared.equation import best_equation
from fitreel.scenes.props.shared.query import Answer, Query, answer_text, x_pin
from fitreel.scenes.world.chart import PINNED
from fitreel.scenes.world.equation import Equation, Term, equation_rooms
from fitreel.scenes.world.scatter import ModelLine, on_top
from fitreel.scenes.world.tags import Tag
from fitreel.stage.frame.layout import GAP, LEFT
from fitreel.stage.frame.look import em
from fitreel.stage.frame.theme import Color
from fitreel.stage.labels import Label
from fitreel.stage.live import Dial, blend
from fitreel.stage.motion import appear, dim, draw, steadily, turn, vanish
from fitreel.stage.numbers import about, count, number, percent
from fitreel.stage.series import Curve, Residuals, straight
from fitreel.stage.text import width_of


class Predict(FilmScene):
    honours = frozenset({"degree", "no_intercept"})
    extras = ("explains",)
    labels = {
        "kicker": "Prediction",
        "title": "Can we trust the answer?",
        "line": "line",
        "curve": "curve",
        "model": "our {model}",
        "mean": "always guessing the average",
        "on_unseen": "On hidden dots",
        "on_ruler": "on the ruler",
        "less": "{share} less",
        "no_data": "no data here",
    }
    sentences = {
        "other_cost": "Back to the squared error, and its best fit. Can we trust that? Let's test it.",
        "lead_in": "Can we trust our fit? Let's test it.",
        "split_one": "Hide one dot.",
        "split": "Hide a fifth of the dots.",
        "fit_one": "Fit a {model} to the rest, and see how far it misses.",
        "fit": "Fit a {model} to the rest.",
        "test_each": "Do that for every dot: a cost of about {cost}.",
        "test": "Score it on the dots that it never saw: a cost of about {cost}.",
        "baseline": "Just guessing the average would cost about {cost}.",
        "model_wins": "So our {model} really helps.",
        "model_wins_few": "Our {model} wins, though in so small a test it may be luck.",
        "mean_wins": "The average wins: here our {model} does worse than ignoring x.",
        "mean_wins_few": "The average wins. In so small a test, it may be luck.",
        "neither_wins": "It is a tie: here, knowing x made next to no difference.",
        "neither_wins_few": "It is a tie, though a test this small cannot say much.",
        "explains_all": "On the rows it was fitted to, our {model} removes nearly all of the cost. That's no test.",
        "explains_most": "On the rows it was fitted to, our {model} removes {share} of the cost. That's no test.",
        "explains_some": "On the rows it was fitted to, our {model} removes {share} of the cost. That's no test.",
        "explains_little": "Even on the rows that it was fitted to, our {model} costs just {share} less than the average.",
        "explains_nothing": "Even on the rows that it was fitted to, our {model} ties with the average.",
        "explains_less": "Even on its own rows, our {model} loses to the average: it is pinned to the origin.",
        "beyond": "Far from the dots, it still answers.",
        "warning": "But these curves fit equally well. So stay near the data.",
        "units": "Lift off the ruler, and here is our {model} in real units.",
        "equation": "Here is our {model}, fitted to every row.",
        "answer": "So, at {where}? Nobody measured it, but the {model} says {answer}.",
        "answer_again": "So, at {where}? The {model} says {answer}.",
    }
    also_filled = {
        **dict.fromkeys(("split", "split_one"), "unseen"),
        **dict.fromkeys(("fit", "fit_one"), "seen"),
        **dict.fromkeys(("model_wins", "model_wins_few"), "share"),
        "beyond": "far answer",
    }

    def construct(self) -> None:
        self.plan_the_test()
        self.set_stage()
        self.hide_dots()
        self.fit_the_rest()
        self.score_the_unseen()
        self.guess_the_mean()
        self.give_the_verdict()
        if self.plays("explains"):
            self.score_the_seen()
        self.go_past_the_data()
        self.write_the_equation()
        self.answer_the_question()

    def plan_the_test(self) -> None:
        dataset, problem = self.dataset, self.problem
        try:
            self.trial = trial(dataset.x, dataset.y, self.training.seed, problem.degree, problem.intercept)
        except DataError as error:
            raise SceneError(
                f"The scene predict cannot fit the rows that it keeps for training. {error}"
            ) from error
        self.fits, self.digits = self.trial.fits, self.world.digits
        self.is_each = len(self.fits) > 1
        if self.is_each:  # it starts with a row whose miss is plain to see
            first = sorted(self.fits, key=lambda fit: fit.unseen_cost)[-1 - (len(self.fits) > 5)]
            self.fits = [first, *(fit for fit in self.fits if fit is not first)]
        self.model = self.label("line" if problem.degree == 1 else "curve")

    def set_stage(self) -> None:
        world, problem = self.world, self.problem
        self.place = Dial(0)  # 0 is the fit to all rows; then come the test's, and that one again
        self.is_plain = problem.degree == 1 and problem.intercept
        self.line = self.named(
            "line", ModelLine(world.scatter, self.heights, 2 if problem.degree == 1 else 160)
        )
        rows = np.concatenate([fit.unseen for fit in self.fits])
        self.unseen = rows[np.isin(rows, self.rows)]
        self.open_on(*self.plot, self.line, world.move_to(world.problem.best))

    def heights(self, x: Floats) -> Floats:
        models = [self.best_fit, *(fit.fit.predict for fit in self.fits), self.best_fit]
        first = min(int(self.place()), len(models) - 2)
        return blend(models[first](x), models[first + 1](x), self.place() - first)

    def tested(self) -> Indices:
        """The hidden rows so far."""
        return self.unseen[: max(round(self.place()), 1)] if self.is_each else self.unseen

    def misses(self, guess: Callable[[Holdout, Floats], ArrayLike], ink: Color) -> Residuals:
        """From each tested row to what was guessed for it without it."""
        x, y = self.dataset.x, self.dataset.y
        parts = [
            np.broadcast_to(guess(fit, x[rows]), len(rows))
            for fit in self.fits
            for rows in [np.intersect1d(fit.unseen, self.unseen)]
        ]
        guesses = np.concatenate(parts)
        return on_top(
            Guesses(
                self.world.scatter,
                lambda: x[self.tested()],
                lambda: y[self.tested()],
                lambda at: guesses[: len(at)],
                ink,
            )
        )

    def hide_dots(self) -> None:
        x, y, scatter = self.dataset.x, self.dataset.y, self.world.scatter

        def hidden() -> Indices:
            return self.tested()[-1:] if self.is_each else self.unseen

        self.rings = scatter.dots(
            lambda: x[hidden()], lambda: y[hidden()], len(self.x), hollow=True, larger=1.35
        )
        self.rings.z_index = self.world.line.z_index + 1.5
        with self.beat(
            "split",
            says="split_one" if self.is_each else "split",
            unseen=count(len(self.fits[0].unseen)),
            hold=1,
        ):
            self.play(draw(self.rings), dim(self.line, to=0), run_time=0.9)

    def fit_the_rest(self) -> None:
        self.ours = self.misses(lambda fit, x: fit.fit.predict(x), self.theme.model)
        self.place.value = 1
        with self.beat(
            "fit",
            says="fit_one" if self.is_each else "fit",
            model=self.model,
            seen=count(len(self.fits[0].seen)),
        ):
            self.play(draw(self.line), run_time=1.3)
            if self.is_each:
                self.play(draw(self.ours, during=(0.4, 1)), run_time=1.8)

    def score_the_unseen(self) -> None:
        world, trial = self.world, self.trial
        self.names = self.label("model", model=self.model), self.label("mean")
        share = np.clip(max(map(width_of, self.names)) / (self.layout.stage.width - 4 * GAP), 0.25, 0.4)
        self.left, right = self.layout.split(1 - share, share, upright=(1.5, 1), gap=3 * GAP)
        head, self.right = right.cut_top(em("large"))
        hidden = Label(
            self.label("on_unseen"), head.at(0, 0.5), None, "large", "left", bold=True, within=head
        )
        self.theirs = self.misses(lambda fit, x: fit.mean, self.theme.text)
        self.scores = scores(
            world, (self.ours, self.theirs), (trial.cost, trial.mean_cost), self.names, self.right
        )
        square, tag = self.scores[0]
        with self.beat(
            "test",
            says="test_each" if self.is_each else "test",
            cost=about(self.digits.cost(trial.cost)),
            gif=True,
        ):
            testing = turn(self.place, len(self.fits), steadily) if self.is_each else draw(self.ours)
            self.play(
                testing,
                dim(world.dots, to=1 if self.is_each else 0.3),
                world.fill_the_frame(self.left, during=(0, 0.4)),
                run_time=2.6,
            )
            self.play(
                draw(square),
                appear(tag, hidden, during=(0.7, 1)),
                vanish(*[self.rings] * self.is_each),
                run_time=1.3,
            )

    def guess_the_mean(self) -> None:
        mean = float(np.mean([fit.mean for fit in self.fits]))
        self.flat = on_top(straight(self.world.scatter, lambda x: np.full_like(x, mean), self.theme.text, 4))
        square, tag = self.scores[1]
        with self.beat("baseline", cost=about(self.digits.cost(self.trial.mean_cost)), gif=True):
            self.play(dim(self.line, to=0.2), vanish(self.ours), draw(self.flat), run_time=0.8)
            self.play(draw(self.theirs), run_time=0.6)
            self.play(draw(square), appear(tag, during=(0.7, 1)), run_time=1.3)

    def give_the_verdict(self) -> None:
        contest = Contest(self.digits.shown(self.trial.cost), self.digits.shown(self.trial.mean_cost))
        says = f"{contest.winner}_wins" + "_few" * contest.may_be_luck(self.trial.rows)
        losers = {"model": [self.flat, *self.scores[1]], "mean": [self.line, *self.scores[0]], "neither": []}[
            contest.winner
        ]
        with self.beat("verdict", says=says, model=self.model, share=percent(contest.lead), gif=True):
            self.play(
                vanish(self.theirs),
                dim(self.line, to=1),
                dim(*losers, to=0.6),
                turn(self.place, len(self.fits) + 1),
                run_time=0.8,
            )

    def score_the_seen(self) -> None:
        world, problem, scatter = self.world, self.problem, self.world.scatter
        contest = Contest(self.digits.shown(problem.best_cost), self.digits.shown(problem.variance))
        misses = [
            on_top(Residuals(scatter, self.x, self.y, line.function)) for line in (self.line, self.flat)
        ]
        ours, theirs = scores(world, misses, (problem.best_cost, problem.variance), self.names, self.right)
        at = self.right.at(0.4, 0.2) if self.layout.upright else self.right.at(1, 0.56)
        share = Tag(
            self.label("less", share=percent(contest.lead)), at, self.right, None, LEFT, "large", gap=0
        )
        with self.beat(
            "explains", says=f"explains_{contest.explained}", model=self.model, share=percent(contest.lead)
        ):
            self.show(*self.plot, self.line, self.flat, misses[0], seconds=0.8)
            self.play(draw(ours[0], theirs[0]), appear(ours[1], theirs[1], during=(0.7, 1)), run_time=1.6)
            self.play(appear(*[share] * (contest.winner == "model")), run_time=0.5)

    def go_past_the_data(self) -> None:
        world, scatter, bent = self.world, self.world.scatter, Dial()
        edge, far = float(self.dataset.x.max()), far_x(self.dataset.x)
        reached = float(self.best_fit(far))
        turns = swerves(reached - float(self.best_fit(edge)), scatter.home[1].span)
        distant = self.data_axes([scatter.x.low, far], [scatter.y.low, reached, *reached + turns])
        query = Query(scatter, far, reached, answered=True)

        def future(swerve: float) -> Curve:
            return on_top(
                Curve(
                    scatter,
                    lambda x: self.best_fit(x) + bent() * swerve * bend(x, edge, far),
                    self.theme.quiet,
                    4,
                )
            )

        with self.beat("beyond", far=self.x_text(far), answer=answer_text(self, reached), hold=0.5):
            self.show(
                *self.plot,
                self.line,
                world.fill_the_frame(),
                scatter.look_at(*distant),
                dim(world.dots, to=1),
                dim(self.line, to=1),
                seconds=1.6,
            )
            self.play(appear(on_top(NoData(scatter, edge, self.label("no_data")))), draw(query), run_time=0.9)
        with self.beat("warning"):
            self.add(*map(future, turns), self.line)
            self.play(turn(bent, 1), turn(query.answered, 0, during=(0.6, 1)), run_time=2.2)

    def write_the_equation(self) -> None:
        world, colors = self.world, self.theme
        self.band, below = equation_rooms(self.layout)
        spans = best_equation(self.problem, asked=[asked_x(self.dataset)], written=partial(answer_text, self))
        names = {" x": "" if self.dataset.x_column.first_date else self.dataset.x_column.label}
        self.equation = Equation(
            [Term(text, ink, name=names.get(text, "")) for text, ink in spans or [("", colors.text)]],
            self.band,
        )
        is_ruled = world.ruler in self.plot
        working = self.working() if is_ruled and self.is_plain else []
        with self.beat("units", says="units" if is_ruled else "equation", model=self.model):
            self.show(
                *self.plot,
                self.line,
                *working[:1],
                world.fill_the_frame(below),
                world.scatter.look_at(),
                seconds=1.2,
            )
            if is_ruled:
                self.play(turn(world.ruler.drawn, 0), vanish(*working[:1], during=(0.75, 1)), run_time=1.3)
                self.remove(world.ruler)
            for substituted in working[1:]:
                self.play(appear(substituted, during=(0, 0.15)), run_time=2.2)
                self.play(vanish(substituted), run_time=0.3)
            self.play(draw(self.equation), run_time=0.9)

    def working(self) -> list[Equation]:
        """The line on the ruler, and then with the ruler's x spelt out in the column's own numbers."""
        world, colors, column = self.world, self.theme, self.dataset.x_column
        c, m, origin, unit = world.knob_text(0), world.knob_text(1), world.knobs.origin, world.knobs.unit
        moved = f"(x {'−' if origin > 0 else '+'} {number(abs(origin), 15)})" if origin else "x"
        spelt = Term(f" {moved}" + f" ÷ {number(unit)}" * (unit != 1), name=column.label)
        return [
            Equation(
                [
                    Term("ŷ", colors.model),
                    Term(" ≈ "),  # the knobs are rounded, and the line in real units is not worked from them
                    Term(m, colors.slope),
                    x,
                    Term(" − " if c.startswith("−") else " + "),
                    Term(c.removeprefix("−"), colors.intercept),
                ],
                self.band,
            )
            for x in [Term(" x", name=self.label("on_ruler")), *[spelt] * (not column.first_date)]
        ]

    def answer_the_question(self) -> None:
        world, scatter, where = self.world, self.world.scatter, asked_x(self.dataset)
        value = float(self.best_fit(where))
        level = Dial(scatter.y.low + 0.8 * scatter.y.span)
        query = Query(scatter, where, level)
        says = "answer_again" if is_measured(self.dataset) else "answer"
        with self.beat(
            "answer",
            says=says,
            model=self.model,
            where=self.asked_text(),
            answer=answer_text(self, value),
            poster=True,
            hold=2.4,
        ):
            self.show(
                scatter,
                world.dots,
                self.line,
                x_pin(world, self.asked_text(), where),
                world.fill_the_frame(),
                turn(scatter.ticks, PINNED),
                dim(world.dots, to=0.45),
                seconds=0.7,
            )
            self.play(draw(query), run_time=0.9)
            self.play(turn(level, value), run_time=1.3)
            along = np.linspace(scatter.x.low, scatter.x.high, 30)
            taken = scatter.point(np.append(self.x, along), np.append(self.y, self.best_fit(along)))
            self.play(
                turn(query.answered, 1, during=(0, 0.3)),
                turn(query.across, 1),
                draw(Answer(world, query, value, taken)),
                run_time=1.2,
            )
