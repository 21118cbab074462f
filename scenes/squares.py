"""Why errors are squared, and the cost in symbols."""

import numpy as np
from numpy.typing import ArrayLike

from fitreel.core.dataset import Floats
from fitreel.core.studies.squares import Handful, fit_absolute, spread_rows
from fitreel.core.training import LossName
from fitreel.scenes.film.scene import FilmScene
from fitreel.scenes.props.shared.morph import Morph
from fitreel.scenes.props.squares.flying_formula import FlyingFormula, beyond_ends
from fitreel.scenes.props.squares.hops import Hops
from fitreel.scenes.props.squares.side_roads import SideRoads
from fitreel.scenes.props.squares.signed_errors import Chain, SignedErrors
from fitreel.scenes.world.scatter import on_top
from fitreel.scenes.world.tags import Tag
from fitreel.scenes.world.valley import Valley
from fitreel.stage import series
from fitreel.stage.axis import Axis
from fitreel.stage.frame.layout import GAP
from fitreel.stage.frame.look import em
from fitreel.stage.live import Dial
from fitreel.stage.markers import Ring
from fitreel.stage.motion import appear, draw, turn, vanish
from fitreel.stage.numbers import Digits
from fitreel.stage.series import Residuals
from fitreel.stage.text import Maths

FEW = 6  # with many rows, no single error, corner or dragged dot could be seen
SEARCH_STEPS = 7
TALLEST = 0.8  # a plot's height over its width; in a taller one, the squares would hide each other
MSE = (
    "{{ J : error }} {{ = : equals }} {{ 1/N : mean }} {{ display(sum) : sum }} {{ \\( : square }}"
    "{{ y : data }} {{ - : minus }} {{ hat(y) : model }} {{ \\)^2 : square }}"
)


class Squares(FilmScene):
    honours = frozenset({"scale"})
    needs, teaches = ("knobs",), {"cost": "smooth"}
    extras = ("large", "small", "fits", "drag", "bell")
    labels = {
        "kicker": "The cost, up close",
        "title": "Why square the errors?",
        "sum": "sum of the errors",
        "sizes": "sum of their sizes",
        "absolute_cost": "average size of an error",
        "squared_cost": "average square",
        "least_squares": "least squares",
        "least_absolute": "least absolute error",
        "likelihood": "how likely these dots are (best = 1)",
    }
    sentences = {
        "lead_in": "But must it be squares? Why not just add up the misses?",
        "errors": "Take a few dots, and a bad line. Each miss is an error, plus or minus.",
        "cancel": "Added up, they cancel. This bad line would score a perfect zero.",
        "absolute": "Drop the signs, and nothing cancels.",
        "corners": "But tilt the line, and their average turns sharp corners.",
        "corner": "But tilt the line, and their average turns a sharp corner.",
        "bounce": "A search will feel its way by the steepness. A corner never flattens, so it keeps jumping across.",
        "smooth": "Squares drop the signs too, but their valley is smooth. The search slows down by itself.",
        "large": "Squaring makes big errors bigger: {error} becomes {square}.",
        "small": "Errors below 1 shrink: {error} becomes {square}.",
        "fits": "Squared or absolute: each has its own best line.",
        "drag_apart": "Drag one dot away. Least squares follows it, but the other line resists.",
        "drag_alike": "Drag one dot away. With these dots, both lines follow it.",
        "bell": "Still, if dots scatter in a bell shape, least squares gives the likeliest line.",
        "terms": "In symbols: a dot's height, minus y hat, the line's prediction, squared.",
        "sum": "This sign, sigma, means: add that up for every dot.",
        "mean": "Divide by N, the number of dots. That is our cost, written J.",
    }

    def construct(self) -> None:
        self.explain_terms()
        self.set_stage()
        self.show_signed_errors()
        self.let_them_cancel()
        self.find_the_corners()
        self.smooth_them_with_squares()
        side_roads = SideRoads(self, self.few, self.few_x, self.dots)
        if self.plays("large", "small"):
            side_roads.square_two_errors(self.inset, self.squares)
        if self.plays("fits", "drag"):
            side_roads.drag_an_outlier()
        if self.plays("bell"):
            side_roads.ring_the_bells()
        self.write_one_term()
        self.add_and_divide()

    def set_stage(self) -> None:
        world, rows = self.world, spread_rows(self.dataset.x, FEW)
        self.few_x, y = self.dataset.x[rows], self.dataset.y[rows]
        self.few = Handful(world.knobs.ruled(self.few_x), y)
        self.dots = world.scatter.dots(self.few_x, y, FEW)
        self.bad = self.few.cancelling(Axis.around(y).span)
        self.open_on(*self.plot, world.line)

    def show_signed_errors(self) -> None:
        world = self.world
        self.arrows = on_top(SignedErrors(world.scatter, self.few_x, self.few.y, world.heights))
        self.bare = [*(part for part in self.plot if part is not world.dots), self.dots, world.line]
        with self.beat("errors"):
            self.add(self.dots)
            self.play(
                vanish(world.dots, during=(0, 0.5)),
                turn(world.scatter.admitting, 0),
                world.move_to(self.bad, during=(0.4, 1)),
                run_time=2.4,
            )
            self.cue(2)
            self.play(draw(self.arrows), run_time=1.4)

    def let_them_cancel(self) -> None:
        world, errors = self.world, self.few.errors(self.bad)
        left, right = self.layout.split(1, 1, upright=(1.25, 1), gap=4 * GAP)
        if self.layout.upright:
            room, head = right.columns(1.7, 1, gap=GAP)
        else:
            head, room = right.cut_top(em("hero") + 1.5 * em("body"), gap=1.5 * GAP)
        chain, digits = (
            on_top(Chain(self.arrows, errors, room.inset(0, min(2 * GAP, room.height / 14)))),
            Digits.of(np.abs(errors).sum()),
        )

        def total() -> str:
            return digits(value) if (value := round(float(chain.terms().sum()), digits.places)) else "0"

        with self.beat("cancel", gif=True):
            self.play(world.fill_the_frame(left), run_time=0.8)
            self.play(draw(chain), run_time=2.2)
            self.play(
                appear(
                    Tag(
                        total,
                        head.center,
                        head,
                        self.theme.error,
                        size="hero",
                        note=lambda: self.label("sizes" if chain.unsigned() > 0.5 else "sum"),
                    )
                ),
                run_time=0.4,
            )
        with self.beat("absolute", gif=True):
            self.play(turn(chain.unsigned, 1), run_time=1.8)

    def lines(self, slopes: ArrayLike) -> Floats:
        return self.world.knobs.valley.lines(slopes)

    def valley_of(self, power: int, name: str, around: float) -> Valley:
        def score(slopes: Floats) -> Floats:
            return (np.abs(self.few.errors(self.lines(slopes))) ** power).mean(axis=-1)

        reach = 0.4 * self.world.scatter.home[1].span / np.sqrt(np.mean(self.few.x**2))
        return Valley(self.world.subject, Axis(around - reach, around + reach), score, self.label(name))

    def search(self, valley: Valley, loss: LossName, stride: float, seconds: float) -> None:
        slopes = self.few.search(
            self.world.guess[0], loss, valley.along(0.04), stride * valley.x.span, SEARCH_STEPS
        )
        self.add(Hops(valley.on_curve(slopes), step := Dial(), valley.area))
        for taken in range(1, len(slopes)):
            self.play(self.world.following(self.lines(slopes), turn(step, taken)), run_time=seconds)

    def find_the_corners(self) -> None:
        world, few, held = self.world, self.few, float(self.world.guess[0])
        self.absolute = valley = self.valley_of(
            1, "absolute_cost", fit_absolute(few.x, few.y - held, intercept=False)[1]
        )
        corners = few.corners(held, valley.x.low, valley.x.high)
        rings = [Ring(valley.on_curve(corner), self.theme.quiet, 24) for corner in corners]
        self.inset = [
            *self.bare,
            world.pivot,
            world.m_tag,
            on_top(Residuals(world.scatter, self.few_x, few.y, world.heights)),
        ]
        self.ball = valley.ball(world.m)
        with self.beat("corners", says="corners" if len(corners) > 1 else "corner"):
            self.show(
                *self.inset,
                valley,
                self.ball,
                world.step_aside(),
                world.move_to(self.lines(valley.x.low)),
                seconds=1.1,
            )
            self.play(world.tilt_to(valley.x.high), draw(valley.curve), run_time=2.4)
            self.play(draw(*rings), run_time=0.5)
        with self.beat("bounce"):
            self.play(vanish(*rings), world.tilt_to(valley.along(0.04)), run_time=1.2)
            self.cue(2)
            self.search(valley, "mae", 0.34, 0.6)

    def smooth_them_with_squares(self) -> None:
        world, few = self.world, self.few
        valley = self.valley_of(2, "squared_cost", float(few.x @ (few.y - world.guess[0]) / (few.x @ few.x)))
        self.squares = on_top(series.Squares(world.scatter, self.few_x, few.y, world.heights))
        self.inset.append(self.squares)
        bending = Morph(self.absolute.curve, valley.curve)
        with self.beat("smooth"):
            self.remove(self.absolute.curve)
            self.add(bending)
            self.play(
                *self.only(*self.inset, valley, bending, valley.ball(world.m)),
                draw(bending),
                world.tilt_to(valley.along(0.04)),
                run_time=2,
            )
            self.cue(2)
            self.search(valley, "mse", 0.22, 0.36)

    def write_one_term(self) -> None:
        world, scatter = self.world, self.world.scatter
        stage = self.layout.stage
        band, below = stage.cut_top(max(1.9 * em("hero"), stage.height - TALLEST * stage.width))
        row = int(np.abs(self.y - world.knobs.heights(world.guess, self.x)).argmax())
        one = self.x[row : row + 1], self.y[row : row + 1], world.heights
        gap = on_top(Residuals(scatter, *one))
        with self.beat("terms"):
            self.show(
                *self.plot,
                world.line,
                gap,
                turn(scatter.admitting, 1),
                world.fill_the_frame(below),
                world.move_to(world.guess),
                seconds=1.1,
            )
            (top,), (foot,) = gap.ends()
            dot, guess = beyond_ends(top, foot, scatter.above_the_ruler())
            self.formula = formula = on_top(FlyingFormula(MSE, band, {"data": dot, "model": guess}, "square"))
            self.add(formula)
            self.play(turn(formula.terms["data"], 1), turn(formula.terms["model"], 1), run_time=0.4)
            self.play(turn(formula.flown["data"], 1), run_time=0.9)
            self.play(turn(formula.flown["model"], 1), turn(formula.terms["minus"], 1), run_time=0.9)
            self.first = on_top(series.Squares(scatter, *one))
            self.play(draw(self.first), turn(formula.terms["square"], 1), run_time=0.8)

    def add_and_divide(self) -> None:
        world, terms = self.world, self.formula.terms
        with self.beat("sum"):
            self.play(turn(self.formula.whole, 1), turn(terms["sum"], 1), run_time=1.2)
            self.play(draw(world.errors, world.squares), vanish(self.first), run_time=1.8)
        square, words = world.score
        cost = world.scatter_tag(
            Maths(f"J = {world.cost_text()}"), words.at, self.theme.error, words.toward, size="title"
        )
        with self.beat("mean", poster=True):
            self.play(draw(square), turn(terms["mean"], 1, during=(0, 0.4)), run_time=2.2)
            self.cue(2)
            self.play(appear(cost), turn(terms["error"], 1), turn(terms["equals"], 1), run_time=0.7)
