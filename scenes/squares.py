"""Why errors are squared."""

from functools import partial

import numpy as np

from fitreel.core.dataset import Floats
from fitreel.core.studies.squares import Handful, spread_rows
from fitreel.scenes.base import LessonScene
from fitreel.scenes.props.shared.score_plot import ScorePlot
from fitreel.scenes.props.squares.bells import Bells
from fitreel.scenes.props.squares.flying_formula import FlyingFormula, beyond_ends
from fitreel.scenes.props.squares.rival_fits import RivalFits
from fitreel.scenes.props.squares.signed_errors import Chain, SignedErrors
from fitreel.scenes.props.squares.square_sum import SquareSum
from fitreel.scenes.props.squares.unit_square import UnitSquare
from fitreel.stage import series
from fitreel.stage.axis import Axis
from fitreel.stage.frame.layout import GAP, RIGHT, Region
from fitreel.stage.labels import Label, Panel, Readout
from fitreel.stage.live import Derived, Dial, Live, blend
from fitreel.stage.markers import Arrow, Ring
from fitreel.stage.motion import appear, draw, turn, vanish
from fitreel.stage.numbers import Digits, count, number
from fitreel.stage.part import Part
from fitreel.stage.plot import Plot
from fitreel.stage.series import Dots, Function, straight

FEW = 6  # with many rows, no single error, corner or dragged dot could be seen
LARGE, SMALL = 3, 0.5
MSE = (
    "{{ J : error }} {{ = : equals }} {{ 1/N : mean }} {{ display(sum_(i=1)^N) : sum }} {{ \\( : square }}"
    "{{ y_i : data }} {{ - : minus }} {{ hat(y)_i : model }} {{ \\)^2 : square }}"
)


class Squares(LessonScene):
    draws_the_rows = False  # a handful, and says so itself
    labels = {
        "kicker": "The cost, up close",
        "title": "Why square the errors?",
        "few": "{shown} of the {rows} rows",
        "sum": "sum of these arrows",
        "absolute_cost": "mean absolute error",
        "squared_cost": "mean squared error",
        "least_squares": "least squares",
        "least_absolute": "least absolute error",
        "likelihood": "how likely these dots are (best = 1)",
    }
    sentences = {
        "lead_in": "Why square the errors? Why not just add them up?",
        "errors": "Here is a bad line. Each miss is an error, plus or minus.",
        "cancel": "Add them up, and they cancel. This bad line scores a perfect zero.",
        "absolute": "Absolute values drop the signs, so nothing cancels.",
        "corners": "But tilt the line, and their mean turns sharp corners.",
        "corner": "But tilt the line, and their mean turns a sharp corner.",
        "smooth": "Squares drop the signs too, and their mean is smooth.",
        "large": "Squaring makes big errors bigger: {error} becomes {square}.",
        "small": "Errors below 1 shrink: {error} becomes {square}.",
        "terms": "In symbols: each dot's height, minus the line's guess, squared.",
        "mean": "Add all N squares, and divide by N. This mean is our cost, J.",
        "fits": "Squared or absolute: each has its own best line.",
        "drag_apart": "Drag one dot away. Least squares follows it, but the other line resists.",
        "drag_alike": "Drag one dot away. With these dots, both lines follow it.",
        "bell": "Still, if dots scatter in a bell shape, least squares is the likeliest line.",
    }

    def construct(self) -> None:
        self.choose_the_rows()
        self.set_stage()
        self.show_signed_errors()
        self.let_them_cancel()
        self.drop_the_signs()
        self.find_the_corners()
        self.smooth_them_with_squares()
        self.square_a_large_error()
        self.square_a_small_error()
        self.write_one_term()
        self.take_the_mean()
        self.fit_by_both_costs()
        self.drag_one_dot()
        self.ring_the_bells()

    def choose_the_rows(self) -> None:
        rows = spread_rows(self.dataset.x, FEW)
        self.few = few = Handful(self.dataset.x[rows], self.dataset.y[rows])
        self.best = float(few.least_squares[1])
        self.bad, self.fair, self.beyond = few.tilts(Axis.around(few.y).span)
        self.slope = Dial(self.bad)

    def line(self, x: Floats) -> Floats:
        return self.few.predict(self.few.pivoted(self.slope()), x)

    def set_stage(self) -> None:
        few, stage = self.few, self.layout.stage
        self.left, self.right = stage.columns(7, 6, gap=2.5 * GAP)
        reached = [few.predict(few.pivoted(slope), few.x) for slope in (self.bad, self.beyond)]
        named_x, named_y = self.data_axes()
        self.thirds = stage.columns(4, 3, 3, gap=2.5 * GAP)
        self.aside, self.narrowed, self.keyed, self.dragged = (Dial() for _ in range(4))
        over_key, self.key_room = stage.cut_bottom(Readout.height_at())
        across = Axis.around(np.append(few.x, few.x.max() + 0.06 * np.ptp(few.x)))
        up = Axis.around([few.y, *reached])
        self.plot = Plot(
            lambda: (
                stage.toward(self.left, self.aside())
                .toward(self.thirds[0], self.narrowed())
                .toward(over_key, self.keyed())
            ),
            named_x.toward(across, 1),
            named_y.toward(up, 1),
        )
        self.row, self.far = few.telling_move((up.low + 0.04 * up.span, up.high - 0.04 * up.span))
        self.moved = Derived(lambda: few.moved(self.row, blend(few.y[self.row], self.far, self.dragged())))
        self.dots = Dots(self.plot, few.x, lambda: self.moved().y, radius=12)
        self.model = straight(self.plot, self.line)
        self.notes = []
        if len(few.x) < len(self.dataset):
            note, corner = self.label("few", shown=count(len(few.x))), self.layout.title.at(1, 0.2)
            self.notes.append(
                Label(note, corner, self.theme.quiet, "small", "bottom-right", width=self.right.width / 2)
            )

    def show_signed_errors(self) -> None:
        self.arrows = SignedErrors(self.plot, self.few.x, self.few.y, self.line)
        with self.beat("errors", hold=0.5):
            self.play(appear(self.plot, *self.notes, during=(0, 0.5)), draw(self.dots), run_time=0.9)
            self.play(draw(self.model), run_time=0.9)
            self.play(draw(self.arrows), run_time=1.4)

    def let_them_cancel(self) -> None:
        self.panel, errors = Panel(self.right), self.few.errors(self.bad)
        head, room = self.panel.inside.cut_top(Readout.height_at("hero"), gap=1.5 * GAP)
        self.chain, digits = Chain(self.arrows, errors, room), Digits.of(np.abs(errors).sum())
        self.sum = Readout(self.label("sum"), lambda: self.total(digits), head, self.theme.error, "hero")
        with self.beat("cancel", hold=0.7):
            self.play(turn(self.aside, 1, during=(0, 0.8)), appear(self.panel, during=(0.6, 1)), run_time=0.8)
            self.play(draw(self.chain), run_time=2.2)
            self.play(appear(self.sum), run_time=0.4)

    def total(self, digits: Digits) -> str:
        total = float(digits.rounded(self.chain.terms().sum()))
        return digits(total) if total else "0"

    def drop_the_signs(self) -> None:
        with self.beat("absolute", hold=0.6):
            self.wait(0.5)
            self.play(turn(self.chain.unsigned, 1), run_time=1.8)

    def score_plot(
        self, region: Live[Region], key: str, score: Function, sweep: tuple[float, float], color: str = ""
    ) -> ScorePlot:
        slopes = Axis.around(sweep, self.label("slope"), 0.03, self.theme.slope)
        return ScorePlot(region, slopes, score, self.label(key), color, sweep)

    def find_the_corners(self) -> None:
        few, sweep = self.few, (self.bad, self.beyond)
        self.gaps, corners = series.Residuals(self.plot, few.x, few.y, self.line), few.corners_between(*sweep)
        self.absolute = chart = self.score_plot(
            lambda: self.right.toward(self.thirds[1], self.narrowed()),
            "absolute_cost",
            few.absolute_cost,
            sweep,
        )
        rings = [Ring(partial(chart.on_curve, corner), self.theme.quiet, 18) for corner in corners]
        self.charts: list[Part] = [chart, chart.ball(self.slope)]
        with self.beat("corners", says="corners" if len(corners) > 1 else "corner", gif=True, hold=0.4):
            self.play(vanish(self.panel, self.chain, self.sum, self.arrows), appear(self.gaps), run_time=0.3)
            self.play(appear(*self.charts), run_time=0.3)
            self.play(turn(self.slope, self.beyond), draw(chart.curve), run_time=2.4)
            self.play(draw(*rings), run_time=0.5)
        self.charts += [chart.curve, *rings]

    def smooth_them_with_squares(self) -> None:
        few, sweep = self.few, (self.beyond, self.bad)
        self.squared = chart = self.score_plot(self.thirds[2], "squared_cost", few.squared_cost, sweep)
        self.squares, ball = series.Squares(self.plot, few.x, few.y, self.line), chart.ball(self.slope)
        self.charts += [chart, chart.curve, ball]
        with self.beat("smooth", gif=True, hold=0.5):
            self.play(
                turn(self.narrowed, 1, during=(0, 0.7)), appear(chart, ball, during=(0.7, 1)), run_time=0.7
            )
            self.play(draw(self.squares), run_time=0.6)
            self.play(turn(self.slope, self.bad), draw(chart.curve), run_time=2.2)
            self.play(turn(self.slope, self.fair), run_time=0.7)

    def square_a_large_error(self) -> None:
        with self.beat("large", error=number(LARGE), square=number(LARGE**2), hold=0.7):
            self.play(
                vanish(*self.charts, during=(0, 0.4)), turn(self.narrowed, 0, during=(0.3, 1)), run_time=0.7
            )
            self.board = UnitSquare(self.right, LARGE, self.squares)
            self.play(draw(self.board), run_time=0.8)
            self.play(turn(self.board.size, LARGE), run_time=1.3)

    def square_a_small_error(self) -> None:
        with self.beat("small", error=number(SMALL), square=number(SMALL**2), hold=0.8):
            self.play(turn(self.board.size, SMALL), run_time=1.3)
            self.play(turn(self.board.most, 1), run_time=0.9)

    def write_one_term(self) -> None:
        row = int(np.abs(self.few.errors(self.fair)).argmax())
        dots, guesses = self.gaps.ends()
        dot, guess = beyond_ends(dots[row], guesses[row], self.plot.area)
        room, sum_room = self.panel.inside.rows(2, 3)
        self.formula = formula = FlyingFormula(MSE, room, {"data": dot, "model": guess}, "square")
        terms, self.row_of_squares = formula.terms, SquareSum(self.squares, sum_room)
        with self.beat("terms", hold=0.3):
            self.play(vanish(self.board, self.squares), appear(self.panel, formula), run_time=0.4)
            self.play(turn(terms["data"], 1), turn(terms["model"], 1), run_time=0.4)
            self.wait(0.3)
            self.play(turn(formula.flown["data"], 1), run_time=0.7)
            self.play(turn(formula.flown["model"], 1), turn(terms["minus"], 1), run_time=0.7)
            self.play(draw(self.squares), turn(terms["square"], 1), run_time=0.7)
            self.play(draw(self.row_of_squares), run_time=0.9)

    def take_the_mean(self) -> None:
        terms, row = self.formula.terms, self.row_of_squares
        cost = number(float(self.few.squared_cost(self.fair)))
        room = Region.around(row.beside_mean.center, row.beside_mean.width, Readout.height_at("title"))
        readout = Readout(self.label("squared_cost"), f"J = {cost}", room, self.theme.error, "title")
        with self.beat("mean", poster=True, hold=1.2):
            self.play(turn(self.formula.whole, 1), turn(row.raised, 1), run_time=0.5)
            self.play(turn(row.added, 1), turn(terms["sum"], 1), run_time=0.8)
            self.play(turn(row.averaged, 1), turn(terms["mean"], 1, during=(0, 0.5)), run_time=1.2)
            self.play(appear(readout), turn(terms["error"], 1), turn(terms["equals"], 1), run_time=0.5)

    def fit_by_both_costs(self) -> None:
        digits = Digits.of([self.bad, self.beyond, self.few.moved(self.row, self.far).least_squares[1]])
        self.fits = fits = RivalFits(
            self.plot,
            self.moved,
            self.key_room,
            (self.label("least_squares"), self.label("least_absolute")),
            lambda slope: f"{self.label('slope')} {digits(slope)}",
        )
        leaving = [part for part in self.parts if part not in (self.plot, self.dots, *self.notes)]
        with self.beat("fits", hold=0.5):
            self.play(vanish(*leaving, during=(0, 0.4)), turn(self.keyed, 1, during=(0.3, 1)), run_time=0.9)
            self.play(draw(fits.squares), appear(fits.squares_key), run_time=0.8)
            self.play(draw(fits.absolute), appear(fits.absolute_key), run_time=0.8)

    def drag_one_dot(self) -> None:
        few, row, colors = self.few, self.row, self.theme
        by_squares, by_absolute = few.shifts(few.moved(row, self.far))

        def dot() -> Floats:
            return self.plot.point(few.x[row], self.moved().y[row])

        home = partial(self.plot.point, few.x[row], few.y[row])
        self.hand = Ring(dot, colors.data, 24), Arrow(home, dot, colors.quiet, 2)
        with self.beat("drag", says="drag_apart" if by_absolute < 0.7 * by_squares else "drag_alike"):
            self.play(draw(*self.hand), run_time=0.5)
            self.play(turn(self.dragged, 1), run_time=2.6)

    def ring_the_bells(self) -> None:
        few, plot, fits = self.few, self.plot, self.fits
        # The likeliest line is the same for any size of noise, so a near-perfect fit is given a visible one.
        noise = max(float(few.squared_cost(self.best)) ** 0.5, plot.y.span / 16)
        start, end = self.best + np.array([-3, 3]) * few.slope_doubt(noise)
        self.slope.value, likelihood = start, partial(few.likelihood, noise=noise)
        self.likely = chart = self.score_plot(
            self.right, "likelihood", likelihood, (start, end), self.theme.data
        )
        peak, bells = chart.on_curve(self.best), Bells(plot, few.x, few.y, self.line, noise)
        beside, words = peak + 2 * GAP * RIGHT, self.label("least_squares")
        name = Label(words, beside, self.theme.best, anchor="left", bold=True, within=chart.area)
        with self.beat("bell"):
            self.play(
                vanish(fits.absolute, fits.absolute_key, fits.squares_key, *self.hand, during=(0, 0.3)),
                turn(self.dragged, 0),
                turn(self.keyed, 0, during=(0.2, 1)),
                run_time=0.8,
            )
            self.play(appear(self.model, chart, chart.ball(self.slope)), draw(bells), run_time=0.8)
            self.play(turn(self.slope, end), draw(chart.curve), run_time=1.9)
            self.play(turn(self.slope, self.best), run_time=0.7)
            self.play(draw(Ring(peak)), appear(name), run_time=0.3)
