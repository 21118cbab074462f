"""What a fit leaves over, the share that it explains, and why the one number cannot replace the picture."""

from dataclasses import replace

import numpy as np

from fitreel.core.dataset import Column, Floats
from fitreel.core.errors import SceneError
from fitreel.core.studies.residuals import Funnel, degree_of, leftovers
from fitreel.scenes.film.scene import FilmScene
from fitreel.scenes.props.residuals.notes import Entry, Luck, Spread, Trend, in_the_clear
from fitreel.scenes.props.residuals.quartet import Quartet
from fitreel.scenes.props.residuals.share import Share, r_squared_text
from fitreel.scenes.props.residuals.swing import Swing
from fitreel.scenes.world.line_world import MOST_SQUARES
from fitreel.scenes.world.scatter import on_top
from fitreel.stage.axis import Axis
from fitreel.stage.frame.layout import GAP
from fitreel.stage.frame.look import Size, em
from fitreel.stage.labels import Note
from fitreel.stage.live import Dial, blend, now
from fitreel.stage.motion import appear, dim, draw, steadily, turn, vanish
from fitreel.stage.numbers import percent
from fitreel.stage.part import Part
from fitreel.stage.series import Function, Squares, squares_on, straight
from fitreel.stage.text import Maths

NEXT_TO_NOTHING = 0.005  # an R² that reads 0.00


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
        "funnel": "a funnel",
        "left": "left",
        "right": "right",
        "magnified": "{times}× zoom",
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
        "shrink": "Now use x. As our {model} swings in, the cost shrinks.",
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
        self.name_the_misses()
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
        self.is_crowded = len(self.x) > 2 * MOST_SQUARES
        self.bent, self.fitted = Dial(0), Dial(1)  # on to the curve, and away from the mean
        residuals = self.residual_axis(self.label("residual"))
        self.swing = Swing(world.stage, scatter.x, scatter.y, residuals, self.heights, scatter.note)
        self.dots, self.line, self.errors = self.swing.rows(self.x, self.y)
        self.open_on(*self.as_the_worlds(self.swing, self.dots, self.line), world.move_to(world.problem.best))

    def as_the_worlds(self, *parts: Part) -> list[Part]:
        """A plot, its dots and its fit, named so that the scenes before and after turn into them."""
        return [*map(self.named, ("scatter", "dots", "line"), parts)]

    def heights(self, x: Floats) -> Floats:
        fit = blend(self.best_fit(x), self.curve(x), self.bent())
        return blend(np.full_like(x, self.study.mean), fit, self.fitted())

    def residual_axis(self, name: str) -> Axis:
        misses = np.abs([self.y - fit(self.x) for fit in (self.best_fit, self.curve)]).max()
        reach = self.problem.y_size if self.verdict == "exact" else 1.15 * float(misses)
        return Axis(-reach, reach, Column(name, self.dataset.y_column.unit).label)

    def verdict_on(
        self, plot: Swing, verdict: str, size: Size = "title", funnel: Funnel | None = None
    ) -> list[Part]:
        """Its words, after the outline of any funnel."""
        entries = [
            Entry(self.label(verdict), self.theme.best if verdict in ("bend", "slight") else self.theme.text)
        ]
        curves: list[Function] = [plot.lowered(self.curve), np.zeros_like]
        if funnel:
            entries = [Entry(self.label("funnel"), self.theme.error)]
            curves += [funnel.edge, lambda x: -funnel.edge(x)]
        names = in_the_clear(plot, self.x, self.y - plot.fit(self.x), curves, entries, size)
        return [Spread(plot, funnel.edge, self.x), *names] if funnel else [*names]

    def name_the_misses(self) -> None:
        with self.beat(
            "misses", says="misses_exact" if self.verdict == "exact" else "misses", model=self.model, hold=1
        ):
            self.play(draw(self.errors), run_time=1.6)

    def swing_flat(self) -> None:
        with self.beat("flatten", model=self.model, gif=True):
            self.wait(0.5)
            self.play(turn(self.swing.flat, 1), run_time=3)

    def look_for_a_pattern(self) -> None:
        swing = self.swing
        self.hint = [Trend(swing, swing.lowered(self.curve), self.x)] * (self.verdict not in ("few", "exact"))
        with self.beat("ask", gif=True, hold=2.5):
            self.play(turn(swing.zoom, 1), run_time=1.6)
        luck = self.study.pattern.luck
        fan = [Luck(swing, luck.predict, self.x)] if luck else []
        self.found = [*self.verdict_on(swing, self.verdict), *fan]
        with self.beat("pattern", says=f"pattern_{self.verdict}", model=self.model, gif=True):
            self.play(draw(*self.hint), run_time=1.6)
            if fan:
                self.cue(2)
                self.play(draw(*fan), run_time=1.4)
            self.play(appear(self.found[0]), run_time=0.5)
            self.wait(1.2)

    def try_the_curve(self) -> None:
        kind = "bend" if self.verdict == "bend" else "weak" if self.hint else "plain"
        with self.beat("curve", says=f"curve_{kind}", model=self.model):
            self.play(*self.swing.all_the_way(0), vanish(*self.found, during=(0, 0.2)), run_time=2.6)
            if kind == "bend":
                self.cue(2)
                self.play(turn(self.bent, 1), run_time=1.8)
        if kind != "bend":
            with self.beat("remains", says=f"keep_{kind}", model=self.model, hold=1):
                self.play(vanish(*self.hint), run_time=1.2)
            return
        left = {"bend": "some", "slight": "some", "few": "few"}.get(self.study.remaining, "gone")
        with self.beat("remains", says=f"remains_{left}"):
            self.play(*self.swing.all_the_way(1), vanish(*self.hint, during=(0, 0.2)), run_time=2.8)
            self.found = [*self.verdict_on(self.swing, self.study.remaining)]
            self.play(appear(*self.found), run_time=0.5)

    def look_at_the_spread(self) -> None:
        if not (funnel := self.study.funnel):
            return
        with self.beat("funnel", side=self.label(funnel.side)):
            if not self.swing.flat():
                self.play(*self.swing.all_the_way(1), run_time=1.8)
            outline, name = found = self.verdict_on(self.swing, self.study.remaining, funnel=funnel)
            self.play(
                vanish(*(each for each in self.found if each in self.parts), during=(0, 0.3)),
                draw(outline),
                appear(name, during=(0.7, 1)),
                run_time=1.8,
            )
            self.found = found

    def guess_the_mean(self) -> None:
        swing = self.swing
        self.level = on_top(straight(swing, lambda x: np.full_like(x, self.study.mean), self.theme.text, 4))
        is_bent = self.verdict == "bend"
        with self.beat("mean", says="mean_back" if is_bent else "mean", model=self.model, hold=1):
            if swing.flat():
                self.play(*swing.all_the_way(0), vanish(*self.found, during=(0, 0.2)), run_time=1.6)
            if is_bent:
                self.play(turn(self.bent, 0), run_time=1.3)
            self.cue(2 + is_bent)
            self.play(turn(self.fitted, 0), run_time=1.6)
            self.play(appear(self.level), dim(self.line, to=0), run_time=0.4)

    def under(self, squares: Squares) -> Floats:
        """Points that the dots, the fit and these squares cover, under the mean and under the fit."""
        swing, along = self.swing, np.linspace(self.x.min(), self.x.max(), 40)
        rows, level = squares.ends()
        fitted = swing.point(now(squares.x), self.best_fit(now(squares.x)))
        corners = np.vstack([squares_on(rows, ends, 1, swing.area) for ends in (level, fitted)])
        lines = (swing.point(along, fit(along)) for fit in (self.best_fit, self.heights))
        return np.vstack([swing.point(self.x, self.y), *corners, corners.mean(axis=1), *lines])

    def shrink_the_squares(self) -> None:
        world, removed = self.world, self.problem.r_squared
        left, right = self.layout.split(2.1, 1, upright=(2.2, 1), gap=3 * GAP)
        squares = on_top(Squares(self.swing, world.squares.x, world.squares.y, self.heights))
        names = self.label("mean"), self.label("model", model=self.model)
        outcome = "_not" if abs(removed) < NEXT_TO_NOTHING else "_grows" * (removed < 0)
        with self.beat("squares"):
            self.play(
                draw(squares),
                dim(self.errors, self.dots, to=1 - 0.5 * self.is_crowded),
                self.swing.glide_to(left),
                run_time=1.4,
            )
            share = Share(
                world,
                right,
                squares,
                lambda: self.study.cost_between(self.fitted()),
                names,
                self.under(squares),
            )
            self.play(draw(share.average), run_time=1.8)
            self.cue(3)
            self.add(share.square, share.rays)
            self.play(
                turn(share.enlarged, 1), appear(share.tags[0], share.times, during=(0.8, 1)), run_time=1.5
            )
        with self.beat("shrink", says=f"shrink{outcome}", model=self.model):
            self.play(dim(self.line, to=1), dim(self.level, to=0.4), appear(share), run_time=0.8)
            self.play(turn(self.fitted, 1), run_time=3)
            self.play(appear(share.tags[1]), run_time=0.4)
        percentage = [share.percentage()] * (not outcome)
        band, below = left.cut_top(2.5 * em("title"))
        with self.beat("share", says=f"share{outcome}", share=percent(removed), hold=2.5):
            self.play(
                vanish(squares, share.average, share.rays, share.times, during=(0, 0.5)),
                turn(share.lit, 1),
                appear(*percentage, during=(0.5, 1)),
                run_time=1.2,
            )
            self.play(self.swing.glide_to(below), run_time=0.8)
            self.cue(2 - bool(outcome))
            self.play(
                draw(share.working(band), rate_func=steadily),
                vanish(*share.tags, *percentage, during=(0.3, 0.7)),
                appear(*share.names, during=(0.7, 1)),
                run_time=2.4,
            )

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

    def set_side_by_side(self) -> None:
        problem, colors, x, is_bent = self.problem, self.theme, self.x, self.verdict == "bend"
        across, up = self.data_axes(also_y=self.best_fit(x))
        residuals = self.residual_axis(self.label("residuals_of", model=self.model))
        room, note, footnote = self.layout.stage, self.swing.note, []
        if note:
            room, foot = room.cut_bottom(em("small"), gap=GAP / 2)
            footnote = [Note(note, foot, colors.quiet, "small", "bottom-left")]
        is_stacked = room.width < 1.1 * room.height
        first, second = room.rows(1.1, 1) if is_stacked else room.columns(1, 1)
        # One over the other, they share the name of x.
        scatter = Swing(
            first, replace(across, label="") if is_stacked else across, up, residuals, self.best_fit
        )
        plot = Swing(second, across, up, residuals, self.best_fit)
        plot.flat.value = plot.zoom.value = 1
        (dots, line, _), (left_over, zero, misses) = (each.rows(x, self.y) for each in (scatter, plot))
        parts = [
            *self.as_the_worlds(scatter, dots, line),
            plot,
            left_over,
            zero,
            *[misses] * (not self.is_crowded),
        ]
        fits = [(problem.fit, colors.model), *[(self.study.pattern.curve, colors.best)] * is_bent]
        parts += [Trend(each, each.lowered(self.curve), x) for each in (scatter, plot) if is_bent]
        curve_name = "degree_short" if self.layout.narrow else "degree"
        scores = [
            Entry(
                Maths(f"R² = {r_squared_text(problem.share_removed(fit.cost))}"),
                ink,
                self.label("line" if degree_of(fit) == 1 else curve_name, degree=degree_of(fit)),
            )
            for fit, ink in fits
        ]
        parts += in_the_clear(
            scatter,
            x,
            self.y,
            [fit.predict for fit, _ in fits],
            scores,
            "large" if self.layout.narrow else "value",
        )
        parts += self.verdict_on(plot, self.verdict, "value", None if is_bent else self.study.funnel)
        with self.beat("both", poster=True, hold=5.5 if note else 3.5):
            self.show(*parts, *footnote, seconds=1.4)
            self.play(dim(dots, left_over, to=0.7 if self.is_crowded and is_bent else 1), run_time=0.4)
