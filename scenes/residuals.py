"""What a fit leaves over, the share that it explains, and why the one number cannot replace the picture."""

from dataclasses import replace

import numpy as np

from fitreel.core.dataset import Column, Floats
from fitreel.core.errors import SceneError
from fitreel.core.models.exact import PolynomialFit
from fitreel.core.studies.residuals import degree_of, leftovers
from fitreel.scenes.film.scene import FilmScene
from fitreel.scenes.props.residuals.notes import Entry, Luck, Spread, Trend, in_the_clear
from fitreel.scenes.props.residuals.quartet import Quartet
from fitreel.scenes.props.residuals.share import Share, r_squared_text
from fitreel.scenes.props.residuals.swing import Swing
from fitreel.scenes.world.line_world import FEW_SQUARES, MOST_SQUARES
from fitreel.scenes.world.scatter import on_top
from fitreel.stage.axis import Axis
from fitreel.stage.frame.layout import GAP
from fitreel.stage.frame.look import Size, em
from fitreel.stage.frame.theme import Color
from fitreel.stage.labels import Note
from fitreel.stage.live import Dial, blend, now
from fitreel.stage.motion import appear, dim, draw, steadily, turn, vanish
from fitreel.stage.numbers import percent
from fitreel.stage.part import Part
from fitreel.stage.series import Function, Squares, squares_on
from fitreel.stage.text import Maths

NEXT_TO_NOTHING = 0.005  # an R² that reads 0.00
THE_WORLDS = ("scatter", "dots", "line")  # parts so named are what the scenes before and after turn into


class Residuals(FilmScene):
    honours = frozenset({"degree", "no_intercept"})
    labels = {
        "kicker": "Residuals and R²",
        "title": "What does the fit leave over?",
        "line": "line",
        "curve": "curve",
        "degree": "curve of degree {degree}",
        "degree_short": "degree {degree}",
        "residual": "Residual",
        "residuals_of": "Residuals of the {model}",
        "bend": "a clear bend",
        "slight": "a slight bend",
        "none": "no clear bend",
        "shaky": "no sure bend",
        "few": "too few to tell",
        "exact": "nothing left",
        "luck": "luck could make any of these",
        "funnel": "a funnel",
        "left": "left",
        "right": "right",
        "magnified": "{times}× zoom",
        "average": "the average",
        "mean": "guessing the average",
        "model": "our {model}",
        "noise": "just noise",
        "curved": "a curve",
        "outlier": "an outlier",
        "lever": "one dot decides",
    }
    sentences = {
        "lead_in": "What can we learn from the misses?",
        "misses": "Even the best {model} misses. Each miss, up or down, is called a residual.",
        "misses_exact": "A dot's miss is called its residual. Here they are all zero.",
        "flatten": "Swing the {model} flat, and let it carry the dots along. This is a residual plot.",
        "ask": "We hope for an even, shapeless band. Is there a pattern?",
        "pattern_bend": "Yes: they follow a curve, too clearly for luck. Our {model} has missed it.",
        "pattern_slight": "They follow a curve, too clearly for luck. But it is a very slight one.",
        "pattern_none": "This curve suits them best. But luck alone could make any of these, so it proves nothing.",
        "pattern_shaky": "This curve suits them best. But it hangs on a few dots, so it proves little.",
        "pattern_few": "These dots are too few, or too bunched, to tell a bend from luck.",
        "pattern_exact": "No: nothing is left at all.",
        "curve_bend": "Swing back, and the pattern comes along. Let our {model} bend to follow it.",
        "curve_weak": "Swing back, and it shows how our {model} would have to bend.",
        "curve_plain": "Swing back, and there is our {model} again.",
        "remains_gone": "Now lay this curve flat. No clear bend is left.",
        "remains_some": "Now lay this curve flat. It fits better, though it too has missed a bend.",
        "remains_few": "Now lay this curve flat. It fits better, but there are too few dots to test it on.",
        "keep_weak": "That is not worth another knob, so we keep our {model}.",
        "keep_plain": "We have no reason to bend it, so we keep it.",
        "funnel": "But the misses form a funnel. They spread wider on the {side}, so a guess there is less sure.",
        "mean": "How much does our {model} explain? Without x, we would guess the average.",
        "mean_back": "Back to the {model} we began with. How much does it explain? Without x, we would guess the average.",
        "squares": "Square those misses, and average them. That square is the cost to beat. Let's zoom in.",
        "shrink": "Now use x, and swing in our {model}. Some squares may grow, but their average shrinks.",
        "shrink_not": "Now use x. Our {model} swings in, but the cost hardly changes.",
        "shrink_grows": "Now use x. Pinned to the origin, our {model} costs even more.",
        "share": "It removes {share} of the cost. That share is called R squared.",
        "share_not": "The share of the cost removed is called R squared. Here it is next to nothing.",
        "share_grows": "The share of the cost removed is called R squared. Here it is below zero.",
        "quartet": "Is that one number enough? Frank Anscombe made up these four sets.",
        "alike": "They have the same best line, and the same R squared.",
        "unlike": "But swing them flat. Only the first leaves plain noise.",
        "both": "So give R squared, but always look at the residuals too.",
    }

    def construct(self) -> None:
        self.set_stage()
        self.swing_flat()
        self.look_for_a_pattern()
        self.try_the_curve()
        self.look_at_the_spread()
        self.guess_the_mean()
        self.shrink_the_squares()
        self.show_the_quartet()
        self.set_side_by_side()

    def set_stage(self) -> None:
        world, problem, scatter = self.world, self.problem, self.world.scatter
        if not problem.variance:
            raise SceneError(
                "The scene residuals needs a y that varies, and every row has the same one. Choose another -y."
            )
        self.study, self.model = leftovers(problem), self.label("line" if problem.degree == 1 else "curve")
        self.verdict, self.curve = self.study.pattern.verdict, self.study.pattern.curve.predict
        self.is_bent, self.is_crowded = self.verdict == "bend", len(self.x) > 2 * MOST_SQUARES
        self.bent, self.fitted = Dial(0), Dial(1)  # on to the curve, and away from the mean
        residuals = self.residual_axis(self.label("residual"))
        self.swing = Swing(world.stage, scatter.x, scatter.y, residuals, self.heights, scatter.note)
        self.dots, self.line, self.errors = self.swing.rows(self.x, self.y)
        self.picture = self.swing, self.dots, self.line, self.errors
        self.open_on(*map(self.named, THE_WORLDS, self.picture), world.move_to(world.problem.best))

    def heights(self, x: Floats) -> Floats:
        fit = blend(self.best_fit(x), self.curve(x), self.bent())
        return blend(np.full_like(x, self.study.mean), fit, self.fitted())

    def residual_axis(self, name: str) -> Axis:
        misses = np.abs([self.y - fit(self.x) for fit in (self.best_fit, self.curve)]).max()
        reach = self.problem.y_size if self.verdict == "exact" else 1.15 * float(misses)
        return Axis(-reach, reach, Column(name, self.dataset.y_column.unit).label)

    def verdict_on(self, plot: Swing, verdict: str, size: Size = "title", note: str = "") -> list[Part]:
        """Its words, after the outline of a funnel, if that is the verdict."""
        inks = {"bend": self.theme.best, "slight": self.theme.best, "funnel": self.theme.error}
        entry = Entry(self.label(verdict), inks.get(verdict, self.theme.text), note)
        curves: list[Function] = [plot.lowered(self.curve), np.zeros_like]
        outline = []
        if verdict == "funnel" and (funnel := self.study.funnel):
            curves += [funnel.edge, lambda x: -funnel.edge(x)]
            outline = [Spread(plot, funnel.edge, self.x)]
        return [*outline, *in_the_clear(plot, self.x, self.y - plot.fit(self.x), curves, [entry], size)]

    def swing_flat(self) -> None:
        with self.beat(
            "misses", says="misses" + "_exact" * (self.verdict == "exact"), model=self.model, hold=1
        ):
            self.play(draw(self.errors), run_time=1.6)
        with self.beat("flatten", model=self.model, gif=True):
            self.wait(0.5)
            self.play(turn(self.swing.flat, 1), run_time=3)

    def look_for_a_pattern(self) -> None:
        swing, luck = self.swing, self.study.pattern.luck
        self.hint = [Trend(swing, swing.lowered(self.curve), self.x)] * (self.verdict not in ("few", "exact"))
        with self.beat("ask", gif=True, hold=2.5):
            self.play(turn(swing.zoom, 1), run_time=1.6)
        note = self.label("luck") if luck and self.brief.compact else ""  # no sentence says so in a GIF
        with self.beat("pattern", says=f"pattern_{self.verdict}", model=self.model, gif=True):
            self.play(draw(*self.hint), run_time=1.6)
            if luck:
                self.cue(2)
                self.play(draw(Luck(swing, luck.predict, self.x)), run_time=1.4)
            self.play(appear(*self.verdict_on(swing, self.verdict, note=note)), run_time=0.5)
            self.wait(1.2)

    def swing_to(self, flat: int, *keeping: Part, seconds: float) -> None:
        """What was found in the last view leaves as it starts."""
        found = (part for part in self.parts if part not in (*self.picture, *keeping))
        self.play(*self.swing.all_the_way(flat), vanish(*found, during=(0, 0.2)), run_time=seconds)

    def try_the_curve(self) -> None:
        kind = "bend" if self.is_bent else "weak" if self.hint else "plain"
        with self.beat("curve", says=f"curve_{kind}", model=self.model):
            self.swing_to(0, *self.hint, seconds=2.6)
            if self.is_bent:
                self.cue(2)
                self.play(turn(self.bent, 1), run_time=1.8)
        if not self.is_bent:
            with self.beat("remains", says=f"keep_{kind}", model=self.model, hold=1):
                self.play(vanish(*self.hint), run_time=1.2)
            return
        left = {"bend": "some", "slight": "some", "few": "few"}.get(self.study.remaining, "gone")
        with self.beat("remains", says=f"remains_{left}"):
            self.swing_to(1, seconds=2.8)
            self.play(appear(*self.verdict_on(self.swing, self.study.remaining)), run_time=0.5)

    def look_at_the_spread(self) -> None:
        if funnel := self.study.funnel:
            with self.beat("funnel", side=self.label(funnel.side)):
                self.swing_to(1, seconds=0.6 if self.swing.flat() else 1.8)
                outline, name = self.verdict_on(self.swing, "funnel")
                self.play(draw(outline), appear(name, during=(0.7, 1)), run_time=1.8)

    def guess_the_mean(self) -> None:
        with self.beat("mean", says="mean_back" if self.is_bent else "mean", model=self.model, hold=1):
            if self.swing.flat():
                self.swing_to(0, seconds=1.6)
            if self.is_bent:
                self.play(turn(self.bent, 0), run_time=1.3)
            self.level, self.level_name = self.swing.level(self.study.mean, self.label("average"))
            self.cue(2 + self.is_bent)
            self.play(turn(self.fitted, 0), run_time=1.6)
            self.play(appear(self.level, self.level_name), dim(self.line, to=0), run_time=0.4)

    def under(self, squares: Squares) -> Floats:
        """Points that the dots, the fit and these squares cover, under the mean and under the fit."""
        swing, along = self.swing, np.linspace(self.x.min(), self.x.max(), 40)
        rows, level = squares.ends()
        fitted = swing.point(now(squares.x), self.best_fit(now(squares.x)))
        corners = np.vstack([squares_on(rows, ends, 1, swing.area) for ends in (level, fitted)])
        lines = (swing.point(along, fit(along)) for fit in (self.best_fit, self.heights))
        return np.vstack([swing.point(self.x, self.y), *corners, corners.mean(axis=1), *lines])

    def shrink_the_squares(self) -> None:
        study, removed = self.study, self.problem.r_squared
        left, right = self.layout.split(2.1, 1, upright=(2.2, 1), gap=3 * GAP)
        rows = study.typical_rows(self.x, self.y, len(self.x) if len(self.x) <= MOST_SQUARES else FEW_SQUARES)
        squares = on_top(Squares(self.swing, self.x[rows], self.y[rows], self.heights))
        names = self.label("mean"), self.label("model", model=self.model)
        outcome = "_not" if abs(removed) < NEXT_TO_NOTHING else "_grows" * (removed < 0)
        with self.beat("squares"):
            quieter = (
                vanish(self.level_name, during=(0, 0.2)),
                dim(self.errors, self.dots, to=1 - 0.5 * self.is_crowded),
            )
            self.play(draw(squares), *quieter, self.swing.glide_to(left), run_time=1.4)
            taken = self.under(squares)
            share = Share(self.world, right, squares, lambda: study.cost_between(self.fitted()), names, taken)
            self.play(draw(share.average), run_time=1.8)
            self.cue(3)
            self.add(share.square, share.rays)
            named = appear(share.tags[0], share.times, during=(0.8, 1))
            self.play(turn(share.enlarged, 1), named, run_time=1.5)
        with self.beat("shrink", says=f"shrink{outcome}", model=self.model):
            self.play(dim(self.line, to=1), dim(self.level, to=0.4), appear(share), run_time=0.8)
            self.play(turn(self.fitted, 1), run_time=3)
            self.play(appear(share.tags[1]), run_time=0.4)
        figures = [*share.tags, *[share.percentage()] * (not outcome)]
        with self.beat("share", says=f"share{outcome}", share=percent(removed), hold=2.5):
            kept = share, share.square, *figures
            self.play(*self.only(*kept, *self.picture[:3], self.level), turn(share.lit, 1), run_time=1.2)
            self.cue(2 - bool(outcome))
            self.show(*kept, seconds=0.6)
            swapped = vanish(*figures, during=(0, 0.08)), appear(*share.names, during=(0.75, 1))
            self.play(draw(share.working(left), rate_func=steadily), *swapped, run_time=2.2)

    def show_the_quartet(self) -> None:
        quartet = Quartet(self)
        with self.beat("quartet", hold=1):
            self.cue(2)
            self.show(*quartet.plots, quartet.credit, seconds=0.9)
            self.play(draw(*quartet.dots), run_time=1.4)
        with self.beat("alike"):
            self.play(draw(*quartet.lines), run_time=1.2)
            self.play(draw(quartet.shared), run_time=1.4)
        with self.beat("unlike", hold=3.5):
            self.play(draw(*quartet.misses), run_time=0.5)
            self.play(
                *(turn(dial, 1) for plot in quartet.plots for dial in (plot.flat, plot.zoom)), run_time=2.4
            )
            self.play(appear(*quartet.names), run_time=0.6)

    def score(self, fit: PolynomialFit, ink: Color) -> Entry:
        degree, share = degree_of(fit), r_squared_text(self.problem.share_removed(fit.cost))
        name = "line" if degree == 1 else "degree_short" if self.layout.narrow else "degree"
        return Entry(Maths(f"R² = {share}"), ink, self.label(name, degree=degree))

    def set_side_by_side(self) -> None:
        x, y, room, note, is_bent = self.x, self.y, self.layout.stage, self.swing.note, self.is_bent
        across, up = self.data_axes(also_y=self.best_fit(x))
        residuals = self.residual_axis(self.label("residuals_of", model=self.model))
        room, foot = room.cut_bottom(em("small"), gap=GAP / 2) if note else (room, room)
        is_stacked = room.width < 1.1 * room.height  # then they share the name of x
        first, second = room.rows(1.1, 1) if is_stacked else room.columns(1, 1)
        scatter = Swing(
            first, replace(across, label="") if is_stacked else across, up, residuals, self.best_fit
        )
        plot = Swing(second, across, up, residuals, self.best_fit)
        plot.flat.value = plot.zoom.value = 1
        (dots, line, _), (left_over, zero, misses) = scatter.rows(x, y), plot.rows(x, y)
        fits = {self.problem.fit: self.theme.model} | (
            {self.study.pattern.curve: self.theme.best} if is_bent else {}
        )
        scores = [*map(self.score, fits, fits.values())]
        size: Size = "large" if self.layout.narrow else "value"
        parts = [*map(self.named, THE_WORLDS, (scatter, dots, line)), plot, left_over, zero]
        parts += [misses] * (not self.is_crowded)
        parts += [Trend(each, each.lowered(self.curve), x) for each in (scatter, plot) if is_bent]
        parts += in_the_clear(scatter, x, y, [fit.predict for fit in fits], scores, size)
        parts += self.verdict_on(
            plot, "funnel" if self.study.funnel and not is_bent else self.verdict, "value"
        )
        parts += [Note(note, foot, self.theme.quiet, "small", "bottom-left")] if note else []
        with self.beat("both", poster=True, hold=5.5 if note else 3.5):
            self.show(*parts, seconds=1.4)
            self.play(dim(dots, left_over, to=0.7 if self.is_crowded and is_bent else 1), run_time=0.4)
