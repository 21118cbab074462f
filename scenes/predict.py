"""An honest test on unseen rows, the answer to the film's question, and where to stop trusting it."""

from collections.abc import Sequence

import numpy as np

from fitreel.core.dataset import Floats
from fitreel.core.errors import DataError, SceneError
from fitreel.core.studies.predict import Contest, bend, far_x, swerves
from fitreel.core.studies.shared.holdout import hold_out
from fitreel.core.studies.shared.question import asked_x
from fitreel.scenes.base import LessonScene
from fitreel.scenes.props.predict.beyond_data import NoData, doubts
from fitreel.scenes.props.predict.curve_key import curve_key
from fitreel.scenes.props.predict.query_row import query_row
from fitreel.scenes.props.predict.score_bars import Lead, ScoreBar, Scores
from fitreel.scenes.props.shared.equation import best_equation
from fitreel.scenes.props.shared.query import Query
from fitreel.scenes.props.shared.unseen import Unseen
from fitreel.stage.frame.layout import GAP
from fitreel.stage.labels import Note, Readout
from fitreel.stage.live import Dial, blend
from fitreel.stage.motion import appear, dim, draw, turn, vanish
from fitreel.stage.numbers import count, percent
from fitreel.stage.part import Part
from fitreel.stage.plot import Plot
from fitreel.stage.series import Curve, Dots, Residuals, dot_radius
from fitreel.stage.type.line_digits import LineDigits


class Predict(LessonScene):
    honours = frozenset({"degree", "no_intercept"})
    labels = {
        "kicker": "Prediction",
        "title": "Can we trust the answer?",
        "sample": "{shown} of the {rows} rows are drawn",
        "line": "line",
        "curve": "curve",
        "tray": "Unseen rows: {unseen}",
        "model": "our {model}",
        "mean": "the mean",
        "on_unseen": "Cost on the unseen rows",
        "on_all": "Cost on all {rows} rows",
        "less": "{share} less",
        "level": "about the same",
        "no_data": "no data here",
    }
    sentences = {
        "lead_in": "Before we trust a prediction, let's test it.",
        "split": "For a fair test, hide {unseen} of the {rows} rows, picked at random.",
        "fit": "Fit a {model} to the other {seen}.",
        "test": "Now score it on the rows that it never saw. It costs {cost}.",
        "baseline": "Is that good? Always guessing the mean costs {cost}.",
        "model_wins": "So on unseen rows, our {model} costs {share} less.",
        "model_wins_few": "Our {model} costs {share} less. In so small a test, it may be luck.",
        "mean_wins": "The mean wins: here our {model} does worse than ignoring x.",
        "mean_wins_few": "The mean wins. In so small a test, it may be luck.",
        "neither_wins": "It is a tie: here, knowing x made next to no difference.",
        "neither_wins_few": "It is a tie, though a test this small cannot say much.",
        "explains_all": "Refitted on all rows, our {model} removes nearly all of the mean's cost.",
        "explains_most": "Refitted on all rows, our {model} removes {share} of the mean's cost.",
        "explains_some": "Refitted on all rows, our {model} removes {share} of the mean's cost.",
        "explains_little": "Refitted on all rows, our {model} costs just {share} less. It explains very little.",
        "explains_nothing": "Refitted on all rows, our {model} ties with the mean. It explains next to nothing.",
        "explains_less": "Refitted on all rows, our {model} loses to the mean: it is pinned to the origin.",
        "answer": "So, what if x is {where}? The {model} says about {answer}.",
        "beyond": "Far past the data, at {far}, it still answers: {answer}.",
        "warning": "But these curves fit just as well. Don't trust a fit beyond its data.",
    }

    def construct(self) -> None:
        self.hold_rows_out()
        self.set_stage()
        self.hide_some_rows()
        self.fit_the_rest()
        self.bring_them_back()
        self.guess_the_mean()
        self.give_the_verdict()
        self.refit_on_every_row()
        self.answer_the_question()
        self.go_past_the_data()
        self.show_other_futures()

    def hold_rows_out(self) -> None:
        dataset, problem = self.dataset, self.problem
        try:
            self.test = test = hold_out(
                dataset.x, dataset.y, self.training.seed, problem.degree, problem.intercept
            )
        except DataError as error:
            raise SceneError(
                f"The scene predict cannot fit the rows that it keeps for training. {error}"
            ) from error
        self.hidden = np.isin(self.rows, test.unseen)
        self.digits = digits = LineDigits(problem, problem.best)
        self.on_unseen = Contest(digits.shown(test.unseen_cost), digits.shown(test.mean_cost))
        self.on_all = Contest(digits.shown(problem.best_cost), digits.shown(problem.variance))
        self.model = self.label("line" if problem.degree == 1 else "curve")
        self.where, self.far = asked_x(dataset), far_x(dataset.x)
        self.where_text = self.asked_text()
        self.mean = float(dataset.y.mean())

    def set_stage(self) -> None:
        wide, self.strip = self.layout.stage.cut_bottom(1.5 * Readout.height_at())
        left, right = wide.columns(1, 1, gap=2.5 * GAP)
        # A plot measures its names when it is made, so it is made aside, where it must match its rival.
        self.aside, self.zoom, self.refitted, self.flattened = Dial(1), Dial(0), Dial(0), Dial(0)
        answer, self.far_answer = self.best_fit([self.where, self.far])
        close = self.data_axes([self.where], [answer])
        self.swerves = swerves(self.far_answer - self.best_fit(self.x.max()), close[1].span)
        distant = self.data_axes([self.where, self.far], [answer, *self.far_answer + self.swerves])
        self.plot = Plot(
            lambda: wide.toward(left, self.aside()),
            lambda: close[0].toward(distant[0], self.zoom()),
            lambda: close[1].toward(distant[1], self.zoom()),
            gutter=max(Plot(left, *axes).gutter for axes in (close, distant)),
        )
        self.rival_plot = Plot(right, *close, gutter=self.plot.gutter)
        self.aside.value = 0
        self.seen, self.unseen = self.rows_on(self.plot)

    def rows_on(self, plot: Plot) -> tuple[Dots, Unseen]:
        x, y, hidden, radius = self.x, self.y, self.hidden, dot_radius(len(self.x))
        seen = Dots(plot, x[~hidden], y[~hidden], radius=radius)
        return seen, Unseen(plot, x[hidden], y[hidden], radius, self.strip)

    def fit(self, x: Floats) -> Floats:
        return blend(self.test.fit.predict(x), self.best_fit(x), self.refitted())

    def rival(self, x: Floats) -> Floats:
        """A copy of the fit, which flattens into the mean."""
        mean = blend(self.test.mean, self.mean, self.refitted())
        return blend(self.fit(x), np.full_like(x, mean), self.flattened())

    def misses(self, rows: np.ndarray) -> tuple[Residuals, Residuals]:
        x, y = self.x[rows], self.y[rows]
        return Residuals(self.plot, x, y, self.fit), Residuals(self.rival_plot, x, y, self.rival)

    def hide_some_rows(self) -> None:
        unseen = count(len(self.test.unseen))
        self.tray = self.unseen.tray(self.label("tray", unseen=unseen))
        with self.beat("split", unseen=unseen, hold=0.4):
            self.play(appear(self.plot, self.seen, self.unseen), run_time=0.6)
            self.wait(0.6)
            self.play(turn(self.unseen.marked, 1), appear(self.tray), run_time=0.9)
            self.play(turn(self.unseen.away, 1), run_time=1.3)

    def fit_the_rest(self) -> None:
        self.line = Curve(self.plot, self.fit)
        with self.beat("fit", model=self.model, seen=count(len(self.test.seen)), hold=0.5):
            self.play(draw(self.line), run_time=1.4)

    def scores_heading(self, key: str) -> Note:
        return Note(self.label(key), self.heading_room, self.theme.quiet, "body", "left")

    def bring_them_back(self) -> None:
        self.heading_room, bar_room = self.strip.columns(1, 5.5, gap=GAP)
        self.names = self.label("model", model=self.model), self.label("mean")
        self.scores = Scores(
            bar_room, self.names, (self.on_unseen, self.on_all), self.refitted, self.digits.cost
        )
        self.heading, bar = self.scores_heading("on_unseen"), ScoreBar(self.scores, 0, self.theme.model)
        self.unseen_misses = self.misses(self.hidden)
        with self.beat("test", cost=self.digits.cost(self.test.unseen_cost), gif=True, hold=0.5):
            self.play(dim(self.seen), run_time=0.4)
            self.play(turn(self.unseen.away, 0), vanish(self.tray, during=(0.7, 1)), run_time=1.2)
            self.play(draw(self.unseen_misses[0]), appear(self.heading), run_time=0.7)
            self.play(draw(bar), run_time=0.9)
        self.contest: list[Part] = [bar, *self.unseen_misses]

    def guess_the_mean(self) -> None:
        colors, plot = self.theme, self.rival_plot
        self.rival_seen, self.rival_unseen = self.rows_on(plot)
        self.rival_unseen.marked.value, self.rival_seen.shown.value = 1, 0
        self.add(self.rival_seen)
        rival = plot, self.rival_unseen, Curve(plot, self.rival, colors.text)
        falling = self.best_fit(self.x.min()) > self.best_fit(self.x.max())
        ours = curve_key(self.plot, self.names[0], colors.model, on_right=bool(falling))
        theirs = curve_key(plot, self.names[1], colors.text, on_right=bool(falling))
        bar = ScoreBar(self.scores, 1, colors.text)
        with self.beat("baseline", cost=self.digits.cost(self.test.mean_cost), gif=True, hold=0.5):
            self.play(turn(self.aside, 1), run_time=0.7)
            self.play(appear(*rival, ours, self.unseen_misses[1]), dim(self.rival_seen), run_time=0.5)
            self.play(turn(self.flattened, 1), appear(theirs, during=(0.7, 1)), run_time=1.1)
            self.play(draw(bar), run_time=0.8)
        self.contest += [*rival, self.rival_seen, ours, theirs, bar]

    def lead(self, contest: Contest) -> Lead:
        key = "level" if contest.winner == "neither" else "less"
        return Lead(self.scores, self.label(key, share=percent(contest.lead)))

    def give_the_verdict(self) -> None:
        contest = self.on_unseen
        name = f"{contest.winner}_wins" + "_few" * contest.may_be_luck(len(self.test.unseen))
        self.verdict = self.lead(contest)
        with self.beat("verdict", says=name, model=self.model, share=percent(contest.lead), gif=True):
            self.play(draw(self.verdict), run_time=1.4)

    def refit_on_every_row(self) -> None:
        heading, verdict = self.scores_heading("on_all"), self.lead(self.on_all)
        misses, name = self.misses(~self.hidden), f"explains_{self.on_all.explained}"
        with self.beat("explains", says=name, model=self.model, share=percent(self.on_all.lead), poster=True):
            self.play(
                vanish(self.verdict, self.heading),
                dim(self.seen, self.rival_seen, to=1),
                *(turn(rows.marked, 0) for rows in (self.unseen, self.rival_unseen)),
                run_time=0.6,
            )
            self.play(appear(heading, during=(0, 0.3)), draw(*misses), turn(self.refitted, 1), run_time=1.4)
            self.play(draw(verdict), run_time=0.8)
        self.contest += [heading, verdict, *misses]

    def answer(self) -> float:
        return float(self.best_fit(self.asked()))

    def answer_the_question(self) -> None:
        self.asked = Dial(self.where)
        self.query = Query(self.plot, self.asked, self.answer, self.theme.best)
        self.best = Curve(self.plot, self.best_fit, self.theme.best, dashed=True)
        question, equation, answer = self.read_out()
        with self.beat("answer", model=self.model, where=self.where_text, answer=self.y_text(self.answer())):
            self.play(vanish(*self.contest), run_time=0.4)
            self.play(
                turn(self.aside, 0), vanish(self.line), appear(self.best, question, equation), run_time=0.8
            )
            self.play(draw(self.query), appear(answer, during=(0.7, 1)), run_time=1.5)

    def read_out(self) -> Sequence[Part]:
        """x, the fit's equation, and y, from left to right."""
        dataset, asked = self.dataset, self.asked
        return query_row(
            self.strip,
            (
                dataset.x_column.name,
                lambda: self.where_text if asked() == self.where else self.x_text(asked()),
            ),
            best_equation(self.problem, asked=(self.where, self.far), written=self.y_text),
            (dataset.y_column.name, lambda: self.y_text(self.answer())),
        )

    def go_past_the_data(self) -> None:
        self.edge = float(self.dataset.x.max())
        with self.beat("beyond", far=self.x_text(self.far), answer=self.y_text(self.far_answer), hold=0.6):
            self.play(turn(self.zoom, 1), run_time=1.1)
            self.play(appear(NoData(self.plot, self.edge, self.label("no_data"))), run_time=0.4)
            self.play(turn(self.asked, self.far), run_time=1.4)

    def show_other_futures(self) -> None:
        bent = Dial(0)

        def future(swerve: float) -> Curve:
            curve = Curve(
                self.plot,
                lambda x: self.best_fit(x) + bent() * swerve * bend(x, self.edge, self.far),
                width=4,
            )
            curve.z_index -= 0.5  # under the fit, which it follows through the data
            return curve

        ends = self.plot.point(self.far, self.far_answer + self.swerves)
        with self.beat("warning", hold=1.4):
            self.play(appear(*map(future, self.swerves)), run_time=0.6)
            self.play(turn(bent, 1), run_time=1.9)
            self.play(appear(doubts(ends)), run_time=0.6)
