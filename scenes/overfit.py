"""A curve that memorises its rows, and how unseen rows give it away."""

from collections.abc import Callable

import numpy as np

from fitreel.core.dataset import Floats
from fitreel.core.errors import DataError, SceneError
from fitreel.core.models.polynomial import problem_for
from fitreel.core.run import between_steps
from fitreel.core.studies.overfit import Overfitting, every_degree
from fitreel.core.studies.shared.holdout import Holdout
from fitreel.core.training import Training
from fitreel.scenes.base import LessonScene
from fitreel.scenes.props.overfit.degree_chart import DegreeChart, even_zoom, polynomial
from fitreel.scenes.props.shared.unseen import Unseen
from fitreel.stage.axis import Axis
from fitreel.stage.frame.layout import GAP, Region
from fitreel.stage.frame.look import em
from fitreel.stage.labels import Gauge, Label, Readout, readout_row
from fitreel.stage.live import Dial, blend
from fitreel.stage.markers import Ring
from fitreel.stage.motion import appear, dim, draw, turn, vanish
from fitreel.stage.numbers import count
from fitreel.stage.part import Part
from fitreel.stage.plot import Plot
from fitreel.stage.series import Curve, Dots, Residuals, dot_radius
from fitreel.stage.type.line_digits import LineDigits

MOST_DOTS = 50
WILD = 2.5  # a swing of this many times the plot's height


class Overfit(LessonScene):
    honours = frozenset({"degree", "no_intercept"})
    labels = {
        "kicker": "Overfitting",
        "title": "Is a closer fit a better one?",
        "sample": "{shown} of the {rows} rows are drawn",
        "tray": "Unseen rows: {unseen}",
        "degree": "degree",
        "seen": "seen",
        "unseen": "unseen",
        "seen_cost": "seen cost",
        "unseen_cost": "unseen cost",
    }
    sentences = {
        "lead_in": "Why stop at a line? A curve could get closer to the dots.",
        "split": "Let the model see just {seen} rows, spread along x. Hide the rest for a test.",
        "line": "Start with the best line. On these rows, it costs {cost}.",
        "bend": "Add an x squared, and it can bend. The highest power is called the degree.",
        "climb_threads": "Now raise the degree. At {degree}, the curve threads every dot. The cost is zero!",
        "climb_closer": "Now raise the degree. At {degree}, the curve chases the dots, and costs only {cost}.",
        "climb_level": "Now raise the degree. At {degree}, the cost is much the same: {cost}.",
        "swing_wild": "But step back. Where no dot holds it in place, the curve swings wildly.",
        "swing_calm": "Now step back. Away from the dots, this curve stays fairly calm.",
        "test_overfits": "On the unseen rows its cost is {cost}. It memorised its dots: that is overfitting.",
        "test_holds": "On the unseen rows its cost is {cost}. This time, the extra powers did little harm.",
        "test_open": "On the unseen rows its cost is {cost}. Would a lower degree do better?",
        "again": "So climb again, and score each degree on the unseen rows too.",
        "best_line": "Only the unseen cost counts. In this test, no curve beats the plain line.",
        "best_curve": "Only the unseen cost counts. In this test, it is lowest at degree {degree}.",
    }

    def setup(self) -> None:
        self.fit_every_degree()
        # Every seen row is drawn, with few enough of the others that the curve still shows among them.
        seen, x, y = self.sweep.top.seen, self.dataset.x, self.dataset.y
        self.rows = np.append(seen, self.sweep.unseen_sample(x, y, MOST_DOTS - len(seen), self.training.seed))
        self.x, self.y = x[self.rows], y[self.rows]
        super().setup()

    def construct(self) -> None:
        self.set_stage()
        self.hide_some_rows()
        self.start_with_a_line()
        self.let_it_bend()
        if self.sweep.top.degree > 2:
            self.climb()
        self.step_back()
        self.bring_the_rest_back()
        self.climb_again()
        self.pick_the_best()

    def fit_every_degree(self) -> None:
        dataset, training = self.dataset, self.training
        highest = training.degree if training.degree > 1 else None
        self.problem = line = problem_for(dataset, Training(no_intercept=training.no_intercept))
        try:
            fits = every_degree(dataset.x, dataset.y, training.seed, highest, line.intercept)
        except DataError as error:
            raise SceneError(f"The scene overfit cannot split this table. {error}") from error
        digits = LineDigits(line, line.best)
        self.sweep = sweep = Overfitting(fits, line.y_size, digits.shown)
        if sweep.top.degree < (highest or 2):
            remedy = f"--degree {sweep.top.degree} or lower" if sweep.top.degree > 1 else "a table with more"
            raise SceneError(
                f"The rows that overfit trains on have too few different x values for a curve of degree "
                f"{highest or 2}. Use {remedy}."
            )
        self.cost_text = digits.cost
        # The curve climbs through the degrees twice, and ends on the best.
        self.stops, self.stop = [*sweep.fits, *sweep.fits, sweep.best], Dial(0)

    def shown(self) -> Holdout:
        return self.stops[round(self.stop())]

    def curve(self, x: Floats) -> Floats:
        first = min(int(self.stop()), len(self.stops) - 2)
        before, after = (each.fit.predict(x) for each in self.stops[first : first + 2])
        view = self.plot.y
        return np.clip(blend(before, after, self.stop() - first), view.low - view.span, view.high + view.span)

    def set_stage(self) -> None:
        stage, seen = self.layout.stage, self.sweep.top.seen
        left, self.right = stage.columns(7, 5, gap=2.5 * GAP)
        self.aside, self.lowered, self.zoom = Dial(0), Dial(0), Dial(0)
        (across, up), (wide, tall) = self.data_axes(), self.distant_axes()

        def rooms() -> list[Region]:
            return stage.toward(left, self.aside()).cut_bottom(1.4 * Readout.height_at())

        def heights(zoom: float) -> Axis:
            return up.toward(tall, even_zoom(zoom, tall.span / up.span))

        self.plot = plot = Plot(
            lambda: rooms()[0].toward(left, self.lowered()),
            lambda: across.toward(wide, self.zoom()),
            lambda: heights(self.zoom()),
            gutter=max(Plot(left, across, heights(zoom)).gutter for zoom in np.linspace(0, 1, 25)),
        )
        self.seen = Dots(plot, self.x[: len(seen)], self.y[: len(seen)])
        self.unseen = Unseen(
            plot, self.x[len(seen) :], self.y[len(seen) :], 0.85 * dot_radius(len(self.x)), lambda: rooms()[1]
        )

    def distant_axes(self) -> tuple[Axis, Axis]:
        """A view that takes in all of the highest degree's swings between the seen rows, and some past them."""
        across, up = self.data_axes()
        ends = across.low - 0.08 * across.span, across.high + 0.08 * across.span
        seen = self.dataset.x[self.sweep.top.seen]
        between, outside = self.sweep.reach(seen.min(), seen.max()), self.sweep.reach(*ends)
        self.wild = np.ptp(outside) > WILD * up.span
        return self.data_axes(ends, [*between, *np.clip(outside, up.low - up.span, up.high + up.span)])

    def hide_some_rows(self) -> None:
        top = self.sweep.top
        self.tray = self.unseen.tray(self.label("tray", unseen=count(len(top.unseen))))
        self.seen.z_index += 2  # never lost among the others
        with self.beat("split", seen=count(len(top.seen)), hold=0.4):
            self.play(appear(self.plot, self.seen, self.unseen), run_time=0.7)
            self.wait(0.8)
            self.play(turn(self.unseen.marked, 1), appear(self.tray), run_time=1)
            self.play(turn(self.unseen.away, 1), run_time=1.6)

    def cost_gauge(self, name: str, cost: Callable[[Holdout], float], known: Callable[[], float]) -> Gauge:
        samples = [self.cost_text(cost(each)) for each in self.sweep.fits]
        return Gauge(
            self.label(name),
            lambda: self.cost_text(cost(self.shown())) if known() else "?",
            self.theme.error,
            samples,
        )

    def start_with_a_line(self) -> None:
        self.line = Curve(self.plot, self.curve, samples=700)
        with self.beat("line", cost=self.cost_text(self.sweep.fits[0].seen_cost), hold=0.5):
            self.play(draw(self.line), run_time=1.5)
            self.play(draw(Residuals(self.plot, self.seen.x, self.seen.y, self.curve)), run_time=1.2)

    def scoreboard(self) -> list[Part]:
        """The polynomial, the chart of its costs, and their readouts."""
        sweep, last, self.tested = self.sweep, len(self.sweep.fits) - 1, Dial(0)
        formula_room, rest = self.right.cut_top(1.3 * em("value"), gap=1.3 * GAP)
        chart_room, readout_room = rest.cut_bottom(Readout.height_at())
        self.chart = chart = DegreeChart(chart_room, sweep, self.label("degree"), self.label("cost"))
        formula = Label(
            lambda: polynomial(self.shown().degree, self.problem.intercept),
            formula_room.center,
            size="value",
            bold=True,
            within=formula_room,
        )
        gauges = [
            Gauge(self.label("degree"), lambda: count(self.shown().degree), self.theme.model, ["20"]),
            self.cost_gauge("seen_cost", lambda fit: fit.seen_cost, lambda: True),
            self.cost_gauge("unseen_cost", lambda fit: fit.unseen_cost, self.tested),
        ]
        degrees = np.array([each.degree for each in self.stops], dtype=float)
        cursor = chart.cursor(lambda: float(between_steps(degrees, self.stop())))
        record = (
            chart.series(False, lambda: min(self.stop(), last)),
            chart.key(False, self.label("seen"), self.label("unseen")),
        )
        self.description: list[Part] = [formula, *readout_row(readout_room, gauges)]
        return [chart, cursor, *record, *self.description]

    def advance(self, stops: int, seconds: float) -> None:
        for _ in range(stops):
            self.play(turn(self.stop, self.stop.value + 1, during=(0, 0.8)), run_time=seconds / stops)

    def rewind(self, seconds: float) -> None:
        """On the way back the curve is none of the fits, so no formula or cost describes it."""
        stays = self.stops[round(self.stop.value) + 1] is self.shown()
        self.play(dim(*self.description, to=float(stays)), run_time=0.25)
        self.play(turn(self.stop, self.stop.value + 1), run_time=seconds)
        self.play(dim(*self.description, to=1), run_time=0.25)

    def let_it_bend(self) -> None:
        with self.beat("bend"):
            self.play(turn(self.aside, 1), run_time=0.8)
            self.play(appear(*self.scoreboard()), run_time=0.6)
            self.advance(1, 2.2)

    def climb(self) -> None:
        top = self.sweep.top
        with self.beat(
            "climb",
            says=f"climb_{self.sweep.closeness}",
            degree=top.degree,
            cost=self.cost_text(top.seen_cost),
        ):
            self.advance(len(self.sweep.fits) - 2, 4.2)

    def step_back(self) -> None:
        with self.beat("swing", says="swing_wild" if self.wild else "swing_calm"):
            self.play(turn(self.zoom, 1), run_time=2.4)

    def bring_the_rest_back(self) -> None:
        top, unseen = self.sweep.top, self.unseen
        with self.beat("test", says=f"test_{self.sweep.verdict}", cost=self.cost_text(top.unseen_cost)):
            self.play(turn(unseen.away, 0), vanish(self.tray, during=(0.7, 1)), run_time=1.3)
            self.play(turn(self.lowered, 1), run_time=0.4)
            self.play(draw(Residuals(self.plot, unseen.x, unseen.y, self.curve)), run_time=0.9)
            self.tested.value = 1

    def climb_again(self) -> None:
        chart, fits = self.chart, len(self.sweep.fits)
        record = (
            chart.series(True, lambda: min(self.stop() - fits, fits - 1)),
            chart.key(True, self.label("unseen")),
        )
        with self.beat("again", gif=True, hold=0.4):
            self.rewind(0.7)
            self.play(turn(self.zoom, 0), appear(*record), run_time=0.8)
            self.advance(fits - 1, min(4, 1.5 * fits))

    def pick_the_best(self) -> None:
        best = self.sweep.best
        name = "best_line" if best.degree == 1 else "best_curve"
        chosen = Curve(self.plot, self.curve, self.theme.best, dashed=True, samples=700)
        with self.beat("best", says=name, degree=best.degree, gif=True, poster=True, hold=1.5):
            self.play(draw(Ring(self.chart.spot(best.degree, best.unseen_cost), radius=22)), run_time=0.8)
            self.rewind(1.3)
            self.play(appear(chosen), dim(self.line, to=0), run_time=0.6)
