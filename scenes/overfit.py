"""A curve that memorises its rows, and how unseen rows give it away."""

from typing import Any

import numpy as np

from fitreel.core.dataset import Floats
from fitreel.core.errors import DataError, SceneError
from fitreel.core.models.polynomial import problem_for
from fitreel.core.studies.overfit import Overfitting, every_degree, other_fits
from fitreel.core.studies.shared.holdout import Holdout, with_more_rows
from fitreel.core.training import Training
from fitreel.scenes.film.scene import FilmScene
from fitreel.scenes.props.overfit.degree_chart import DegreeChart
from fitreel.scenes.props.shared.aside import alone_in_the_column
from fitreel.scenes.world.scatter import ModelLine, on_top
from fitreel.scenes.world.tags import Tag
from fitreel.stage.axis import Axis
from fitreel.stage.frame.layout import DOWN, GAP, UP, Region
from fitreel.stage.frame.look import em
from fitreel.stage.frame.theme import Color
from fitreel.stage.live import Dial, Live, blend, now
from fitreel.stage.markers import Ring
from fitreel.stage.motion import appear, dim, draw, steadily, turn, vanish
from fitreel.stage.numbers import count
from fitreel.stage.series import Curve, Dots, Residuals
from fitreel.stage.type.line_digits import LineDigits

MOST_DOTS = 50
WILD = 0.12  # a swing beyond the rows by this share of their range
MANY_ROWS = 60  # enough to show what more rows do


class Overfit(FilmScene):
    honours = frozenset({"degree", "no_intercept"})
    needs = ("cost",)
    labels = {
        "kicker": "Overfitting",
        "title": "Is a closer fit a better one?",
        "degree": "degree",
        "seen": "seen dots",
        "unseen": "unseen dots",
        "off_chart": "{cost}: off the chart",
        "seen_cost": "cost on seen dots",
        "unseen_cost": "cost on unseen dots",
        "line_cost": "a line's cost",
        "bias": "bias",
        "variance": "variance",
        "rows": "fitted to {seen} rows",
    }
    sentences = {
        "lead_in": "Why stop at a line? A curve could get closer to the dots.",
        "split": "Let the fit see just a few dots, from end to end. Hide the rest for a test.",
        "line": "A line can't touch them all, so it has a cost.",
        "bend": "Add a knob for x squared, and it can bend. The highest power is its degree.",
        "climb_threads": "Raise the degree, and it threads every dot. The cost is zero! Is it perfect?",
        "climb_closer": "Raise the degree, and it chases the dots. The cost falls. Is it better?",
        "climb_level": "Raise the degree, and the cost stays much the same.",
        "swing_wild": "Look between the dots. Where none holds it, the curve swings wide.",
        "swing_calm": "Look between the dots. This curve stays fairly calm.",
        "test_overfits": "On the unseen dots it does worse than the line. It only memorised its dots: that is overfitting.",
        "test_one_miss": "On the unseen dots it costs more than the line, though only because of one wild miss.",
        "test_holds": "On the unseen dots it holds up. This time, the extra powers did little harm.",
        "test_open": "Now score it on the unseen dots. Would a lower degree do better?",
        "again": "So score every degree on the unseen dots too. Only that cost counts.",
        "best_line": "Often it falls, then rises, in a U. This table has no U: no curve beats the line.",
        "best_curve": "Too few knobs cost more, and so can too many. In this small test, degree {degree} is lowest.",
        "best_top": "Often it falls, then rises, in a U. This table has no U: the highest degree wins.",
        "bias": "Whichever dots it sees, a line stays straight, right or wrong. That stiffness is called bias.",
        "variance": "A high degree chases whichever dots it sees. That jumpiness is called variance.",
        "more_rows": "More rows hold it in place. The same curve now does far better on unseen ones.",
        "more_rows_idle": "Now give the same curve most of the rows. Here that changes little.",
    }
    also_filled = {
        "split": "seen",
        "best_top": "degree",
        **dict.fromkeys(("line", "test_overfits", "test_one_miss", "test_holds", "test_open"), "cost"),
        **dict.fromkeys(("climb_threads", "climb_closer", "climb_level"), "degree cost"),
    }

    def construct(self) -> None:
        self.fit_every_degree()
        self.explain_terms()
        self.set_stage()
        self.hide_some_rows()
        self.start_with_a_line()
        self.climb()
        self.look_between_the_dots()
        self.bring_the_rest_back()
        self.chart_every_degree()
        self.name_bias_and_variance()
        if len(self.dataset) >= MANY_ROWS:
            self.add_rows()

    def fit_every_degree(self) -> None:
        dataset, training = self.dataset, self.training
        highest = training.degree if training.degree > 1 else None
        line = problem_for(dataset, Training(no_intercept=training.no_intercept))
        try:
            fits = every_degree(dataset.x, dataset.y, training.seed, highest, line.intercept)
        except DataError as error:
            raise SceneError(f"The scene overfit cannot split this table. {error}") from error
        self.digits = LineDigits(line, line.best)
        self.sweep = sweep = Overfitting(fits, line.y_size, self.digits.shown)
        if sweep.top.degree < (highest or 2):
            remedy = f"--degree {sweep.top.degree} or lower" if sweep.top.degree > 1 else "a table with more"
            raise SceneError(
                f"The rows that overfit trains on have too few different x values for a curve of degree "
                f"{highest or 2}. Use {remedy}."
            )

    def set_stage(self) -> None:
        """Every seen row is drawn, with few enough of the others that the curve still shows among them."""
        scatter, x, y, seen = self.world.scatter, self.dataset.x, self.dataset.y, self.sweep.top.seen
        unseen = self.sweep.unseen_sample(x, y, MOST_DOTS - len(seen), self.training.seed)
        self.degree, stage = Dial(1), self.layout.stage
        # A narrow plot has no free corner, so the costs stand in a band over it.
        self.band, under = stage.cut_top(em("title") + em("body"))
        self.room = under if self.layout.narrow else stage
        self.seen = scatter.dots(x[seen], y[seen], len(seen), larger=1.1)
        self.unseen = scatter.dots(x[unseen], y[unseen], len(unseen), hollow=True)
        self.curve = ModelLine(scatter, self.heights, samples=500)
        self.axes = [part for part in self.plot if part is not self.world.dots]
        line = self.world.problem.best if self.knows("descent") else self.world.guess
        self.open_on(*self.plot, self.world.line, self.world.fill_the_frame(), self.world.move_to(line))

    def fit_shown(self) -> Holdout:
        return self.sweep.fits[round(self.degree()) - 1]

    def heights(self, x: Floats) -> Floats:
        fits, view = self.sweep.fits, self.world.scatter.y
        first = min(int(self.degree()), len(fits) - 1)
        before, after = (each.fit.predict(x) for each in fits[first - 1 : first + 1])
        return np.clip(
            blend(before, after, self.degree() - first), view.low - view.span, view.high + view.span
        )

    def cost_tag(self, text: Live[str], key: str, across: float = 0.5) -> Tag:
        """So far across the band, or else in the plot's lower corner that the dots leave free."""
        if self.layout.narrow:
            return Tag(
                text,
                self.band.at(across, 0.5),
                self.band,
                self.theme.error,
                size="title",
                note=self.label(key),
            )
        side, room = float(self.world.problem.best[1] >= 0), self.world.scatter.above_the_ruler
        return self.world.scatter_tag(
            text,
            lambda: room().at(0.12 + 0.76 * side, 0.06),
            self.theme.error,
            (1 - 2 * side, 1),
            size="title",
            note=self.label(key),
        )

    def top_tag(self, text: Live[str], color: Color) -> Tag:
        return self.world.scatter_tag(
            text, lambda: self.world.scatter.area.at(0.5, 1), color, DOWN, size="title"
        )

    def misses(self, dots: Dots) -> Residuals:
        return on_top(Residuals(self.world.scatter, dots.x, dots.y, self.heights))

    def hide_some_rows(self) -> None:
        with self.beat("split", seen=count(len(self.sweep.top.seen)), hold=1):
            self.play(
                draw(self.seen),
                vanish(self.world.line, during=(0, 0.4)),
                dim(self.world.dots, to=0.45),
                run_time=2,
            )
            self.cue(2)
            self.play(
                vanish(self.world.dots),
                appear(self.unseen),
                turn(self.world.scatter.admitting, 0),
                run_time=0.7,
            )
            self.play(dim(self.unseen, to=0.16), run_time=1.2)

    def start_with_a_line(self) -> None:
        self.seen_cost = self.cost_tag(lambda: self.digits.cost(self.fit_shown().seen_cost), "seen_cost")
        with self.beat("line", cost=self.digits.cost(self.sweep.fits[0].seen_cost)):
            self.play(draw(self.curve), self.world.fill_the_frame(self.room), run_time=1.5)
            self.play(draw(self.misses(self.seen)), appear(self.seen_cost), run_time=1.2)

    def advance(self, to: int, seconds: float) -> None:
        stops = range(round(self.degree.value) + 1, to + 1)
        for degree in stops:
            self.play(turn(self.degree, degree, during=(0, 0.8)), run_time=seconds / len(stops))

    def climb(self) -> None:
        top, self.degree_tag = (
            self.sweep.top,
            self.top_tag(lambda: f"{self.label('degree')} {self.fit_shown().degree}", self.theme.model),
        )
        with self.beat("bend"):
            self.advance(2, 3)
            self.cue(2)
            self.play(appear(self.degree_tag), run_time=0.6)
        if top.degree > 2:
            with self.beat(
                "climb",
                says=f"climb_{self.sweep.closeness}",
                degree=top.degree,
                cost=self.digits.cost(top.seen_cost),
                gif=True,
            ):
                self.advance(top.degree, 3.4)

    def look_between_the_dots(self) -> None:
        """The view takes in all of the curve between the rows, so its worst miss is in it."""
        scatter, x, y = self.world.scatter, self.dataset.x, self.dataset.y
        low, high = self.sweep.reach(x.min(), x.max())
        seen, up = y[self.sweep.top.seen], scatter.home[1]
        is_wild = max(high - seen.max(), seen.min() - low) > WILD * np.ptp(seen)
        self.wide = Axis.around([up.low, up.high, low - 0.12 * (high - low), high], pad=0.04)
        with self.beat("swing", says="swing_wild" if is_wild else "swing_calm"):
            self.play(scatter.look_at(y=self.wide), run_time=2.4)

    def rival_tag(self, line: Holdout, ours: Tag) -> Tag:
        """The line's cost: in the band, or else by the line, where it hides fewest dots."""
        scatter, cost, ink = self.world.scatter, self.digits.cost(line.unseen_cost), self.theme.quiet
        style: dict[str, Any] = {"note": self.label("line_cost"), "gap": 2 * GAP}
        if self.layout.narrow:
            return Tag(cost, self.band.at(0.78, 0.5), self.band, ink, size="title", **style)
        x = scatter.x.low + np.array([0.3, 0.45, 0.6, 0.15, 0.75]) * scatter.x.span
        tags = (
            self.world.scatter_tag(cost, at, ink, UP, clear_of=[ours, self.degree_tag], **style)
            for at in scatter.point(x, line.fit.predict(x))
        )
        dots = np.vstack([scatter.point(now(each.x), now(each.y)) for each in (self.seen, self.unseen)])
        return min(tags, key=lambda tag: int(tag.box().inset(-GAP / 2).holds(dots).sum()))

    def bring_the_rest_back(self) -> None:
        top, cost = self.sweep.top, self.digits.cost(self.sweep.top.unseen_cost)
        world, line, ours = self.world, self.sweep.fits[0], self.cost_tag(cost, "unseen_cost", 0.3)
        ghost = on_top(Curve(world.scatter, line.fit.predict, self.theme.quiet, 3, dashed=True, samples=2))
        rival = self.rival_tag(line, ours)
        self.unseen_misses = self.misses(self.unseen)
        with self.beat(
            "test",
            says=f"test_{self.sweep.verdict(self.dataset.x, self.dataset.y)}",
            cost=self.digits.cost(top.unseen_cost),
            gif=True,
            poster=True,
        ):
            self.play(dim(self.unseen, to=1), vanish(self.seen_cost), run_time=1)
            self.play(draw(self.unseen_misses), appear(ours, during=(0.6, 1)), run_time=1.4)
            self.play(draw(ghost), appear(rival, during=(0.5, 1)), run_time=1)

    def chart_every_degree(self) -> None:
        world, sweep, traced = self.world, self.sweep, Dial()
        chart, last = (
            DegreeChart(world.subject, sweep, self.label("degree"), self.label("cost")),
            len(sweep.fits) - 1,
        )
        names = (
            world.tag(
                self.label("seen"),
                at,
                self.theme.quiet,
                side,
                gap=gap,
                size="large",
                within=chart.area.inset(0, GAP / 2),
            )
            for at, side, gap in chart.beside_the_seen()
        )
        seen = min(names, key=lambda name: chart.crosses(name.box()))
        unseen = world.tag(
            self.label("unseen"),
            chart.spot(sweep.top.degree, sweep.top.unseen_cost),
            self.theme.error,
            (-1, 0),
            size="large",
            note=self.label("off_chart", cost=self.digits.cost(sweep.top.unseen_cost))
            * bool(sweep.top.unseen_cost > chart.y.high),
            gap=2 * GAP,
            within=chart.area,
            clear_of=[seen],
        )
        inset = *self.axes, self.seen, self.unseen, self.curve, self.unseen_misses
        record = (
            chart,
            chart.cursor(self.degree),
            chart.series(False, lambda: last),
            chart.series(True, traced),
            seen,
        )
        with self.beat("again"):
            self.show(
                *inset, *record, alone_in_the_column(world, world.scatter), turn(self.degree, 1), seconds=1.3
            )
            self.play(
                turn(self.degree, last + 1, steadily),
                turn(traced, last, steadily),
                appear(unseen, during=(0.85, 1)),
                run_time=3.8,
            )
        words, spot = (
            f"{self.label('degree')} {sweep.best.degree}",
            chart.spot(sweep.best.degree, sweep.best.unseen_cost),
        )
        names = (
            world.tag(
                words,
                spot,
                self.theme.best,
                side,
                gap=2.5 * GAP,
                plate=True,
                within=chart.area,
                clear_of=[seen, unseen],
            )
            for side in (UP, DOWN)
        )
        named = min(names, key=lambda name: name.box().overlaps(Region.around(spot, 4 * GAP, 4 * GAP)))
        with self.beat("best", says=f"best_{sweep.shape}", degree=sweep.best.degree):
            self.cue(2)
            self.play(
                draw(Ring(spot, radius=30)),
                turn(self.degree, sweep.best.degree),
                appear(named, during=(0.7, 1)),
                run_time=1.6,
            )

    def name_bias_and_variance(self) -> None:
        world, top, scatter = self.world, self.sweep.top, self.world.scatter
        for name, degree in (("bias", 1), ("variance", top.degree)):
            fits = other_fits(
                self.dataset, len(top.seen), degree, not self.training.no_intercept, self.training.seed
            )
            curves = [on_top(Curve(scatter, fit.predict, width=3, samples=300)) for fit in fits]
            self.next_picture(
                *self.plot,
                world.fill_the_frame(),
                scatter.look_at(),
                dim(world.dots, to=1),
                seconds=1.1 if degree == 1 else 0.5,
            )
            with self.beat(name):
                for curve in curves:
                    self.play(draw(curve), run_time=0.5)
                self.cue(2)
                self.play(
                    appear(self.top_tag(self.label(name), self.theme.text)),
                    run_time=0.6,
                )

    def add_rows(self) -> None:
        top, dataset, grown = self.sweep.top, self.dataset, Dial()
        many = with_more_rows(top, dataset.x, dataset.y, self.training.seed)
        curve = ModelLine(
            self.world.scatter, lambda x: blend(top.fit.predict(x), many.fit.predict(x), grown()), samples=500
        )
        helps = self.digits.shown(many.unseen_cost) < 0.7 * self.digits.shown(top.unseen_cost)
        cost = self.cost_tag(
            lambda: self.digits.cost((many if grown() > 0.5 else top).unseen_cost), "unseen_cost"
        )
        rows = self.top_tag(
            lambda: self.label("rows", seen=count(len((many if grown() > 0.5 else top).seen))),
            self.theme.data,
        )
        self.next_picture(*self.plot, curve, cost, rows, self.world.fill_the_frame(self.room))
        with self.beat("more_rows", says="more_rows" if helps else "more_rows_idle"):
            self.play(turn(grown, 1, during=(0.25, 1)), run_time=3.2)
