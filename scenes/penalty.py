"""A price on large weights: it tames a curve, and as a lasso it drops inputs."""

from dataclasses import replace
from functools import cached_property

import numpy as np

from fitreel.core import penalties
from fitreel.core.dataset import Column
from fitreel.core.errors import SceneError
from fitreel.core.rounding import tidy
from fitreel.core.studies.penalty.paths import paths_for
from fitreel.core.studies.penalty.taming import wild_curve
from fitreel.core.studies.shared.knobs import of_a_line
from fitreel.scenes.film.scene import FilmScene
from fitreel.scenes.props.penalty.bill import Bill
from fitreel.scenes.props.penalty.path_chart import PathChart
from fitreel.scenes.props.penalty.price_map import PriceMap
from fitreel.scenes.props.penalty.unseen_chart import UnseenChart
from fitreel.scenes.world.scatter import ModelLine
from fitreel.scenes.world.tags import Tag
from fitreel.scenes.world.world import World
from fitreel.stage.axis import Axis
from fitreel.stage.frame.layout import GAP, UP
from fitreel.stage.frame.look import em
from fitreel.stage.live import Dial
from fitreel.stage.motion import appear, dim, draw, steadily, turn, vanish
from fitreel.stage.numbers import count, number, superscript


class Penalty(FilmScene):
    honours = frozenset({"l1", "l2", "degree"})
    needs = ("cost",)
    labels = {
        "kicker": "Ridge and lasso",
        "title": "A price on large weights",
        "price": "price λ",
        "kept": "λ = {price} keeps {kept} of {inputs}",
        "log_weights": "weights {symbol}, log scale",
        "weights": "weights {symbol}",
        "weight_of": "weight of {name}",
        "both_names": "{name} ({header})",
        "lasso_price": "price λ, on Σ|weight|",
        "ridge_price": "price λ, on Σ weight²",
        "ridge": "ridge",
        "lasso": "lasso",
        "free": "no price",
        "lasso_weights": "lasso: standardised weights",
        "ridge_weights": "ridge: standardised weights",
        "held_weights": "lasso plus ridge at {price}: standardised weights",
        "log_scale": "{name}, log scale",
        "admitted": "first in, as λ falls",
        "largest": "largest at λ = {price}",
        "unseen": "cross-validated cost",
        "hidden": "hidden",
        "at_best": "at the best λ",
        "at_given": "at this λ",
        "at_none": "with no price",
        "two_names": "{first} and {last}",
        "more_names": "{first}, {last}",
    }
    sentences = {
        "lead_in": "A model with many knobs, or weights, can chase noise. Can we hold it back?",
        "curve_wild": "Fit a few dots, with a weight for each power of x. They grow huge, and the curve swings wide.",
        "curve_calm": "Fit a few dots, with a weight for each power of x. Nothing limits their size.",
        "price": "So add a price to the cost, for the square of each weight. What will the curve do?",
        "tame_wild": "As the price rises, swings cost too much, so it calms down. This is ridge regression.",
        "tame_calm": "It gives up some fit for smaller weights. This is ridge regression.",
        "map": "Now take every row, but just two inputs. On a map of their weights, each ring is one level of misses.",
        "map_alike": "Now take every row, but just two inputs. They are so alike that the rings of equal misses are long.",
        "circle": "All points on this circle pay the same. The fit is where it touches the lowest ring.",
        "shrink": "A higher price draws the fit in toward zero.",
        "diamond": "Charge for size, not its square, and the circle becomes a diamond: the lasso.",
        "corner_twins": "Raise the price. These inputs are twins, so a whole side ties, and a corner will do.",
        "corner_plain": "Raise the price, and the fit ends in a corner. One weight is exactly zero.",
        "corner_tie": "Raise the price. These two matter so equally that both reach exactly zero.",
        "paths_lasso": "Now fit all {inputs} weights. As the price rises, the lasso drops them until none is left.",
        "paths_ridge": "Now fit all {inputs} weights by ridge. They fade as the price rises, but none is dropped.",
        "order_lasso": "Ease the price, and {names} come in first.",
        "order_one": "Ease the price, and {names} comes in first.",
        "order_ridge": "At a high price, the largest belong to {names}.",
        "unseen": "Which price is right? Hide each part of the rows in turn, and test on it. That is cross-validation.",
        "best_helps": "At the best price, the cost on unseen rows is lower than with none.",
        "best_hurts": "Here a price does not help: unseen rows do best with none.",
        "best_level": "Here even the best price hardly changes the cost on unseen rows.",
        "best_fewer": "Here a price hardly helps on unseen rows. But fewer weights do about as well.",
        "best_empty": "Here unseen rows do best with every weight at zero: just guess the mean.",
        "best_needed": "These rows are too few to decide a fit without a price. This one does best.",
        "given_helps": "At the chosen price, the cost on unseen rows is lower than with none.",
        "given_hurts": "The chosen price does not help: unseen rows do better with none.",
        "given_level": "The chosen price hardly changes the cost on unseen rows.",
        "given_fewer": "The chosen price hardly changes the cost on unseen rows, and needs fewer weights.",
        "given_empty": "The chosen price leaves no weight at all, so the model just guesses the mean.",
        "given_needed": "These rows are too few to decide a fit without a price. Here is the chosen one.",
    }

    @cached_property
    def world(self) -> World:
        """Its line pays no price."""
        return World(self, training=of_a_line(self.brief.training))

    def construct(self) -> None:
        self.study()
        self.explain_terms()
        self.fit_a_wild_curve()
        self.tame_it()
        self.open_the_map()
        self.slide_to_a_circle()
        self.slide_into_a_corner()
        self.trace_the_paths()
        self.name_the_leaders()
        self.score_on_unseen_rows()

    def study(self) -> None:
        dataset, degree, seed = self.dataset, self.training.degree, self.training.seed
        self.curve = wild_curve(self.x, self.y, degree if degree > 1 else None, seed)
        if self.curve.degree < 2 and not dataset.further_inputs:
            raise SceneError(
                "The scene penalty needs two weights or more, and two different x values decide only one. "
                "Add an input with another -x, or use a table with more x values."
            )
        given = penalties.Penalty(self.training.l2, self.training.l1)
        self.paths = paths_for(dataset, self.curve.degree, given, seed)
        self.powers = ["x", *(f"x{superscript(power)}" for power in range(2, self.curve.degree + 1))]
        inputs = [column for _, column in dataset.inputs]
        self.columns = inputs if dataset.further_inputs else [*map(Column, self.powers)]
        self.bill = Bill(self.layout, self.label("price"))

    def fit_a_wild_curve(self) -> None:
        world, scatter, curve, self.taming = self.world, self.world.scatter, self.curve, Dial()
        self.curve_price = price = lambda: curve.price_at(self.taming())
        title, unit = self.label("log_weights", symbol=self.bill.symbol), world.problem.y_size / 10
        bars = self.bill.log_bars(title, self.powers, lambda: curve.weights(price()), unit)
        up = scatter.home[1]
        swing = np.clip(curve.reach, up.low - 2 * up.span, up.high + 2 * up.span)
        self.open_on(scatter, world.dots, world.fill_the_frame())
        with self.beat("curve", says="curve_wild" if curve.is_wild else "curve_calm", hold=1.5):
            self.play(
                draw(scatter.dots(curve.x, curve.y, len(curve.x))),
                dim(world.dots, to=0.25),
                turn(scatter.admitting, 0),
                scatter.look_at(y=Axis.around([up.low, up.high, *swing], pad=0.03)),
                run_time=1.2,
            )
            self.play(draw(ModelLine(scatter, lambda x: curve.heights(price(), x), samples=400)), run_time=2)
            self.play(world.fill_the_frame(self.bill.subject), run_time=0.9)
            self.play(draw(bars), run_time=0.9)

    def tame_it(self) -> None:
        self.ridge = self.bill.formula(is_lasso=False)
        with self.beat("price"):
            self.play(appear(self.ridge), run_time=0.9)
            self.play(appear(self.bill.price_tag(self.curve_price)), run_time=0.6)
        with self.beat("tame", says="tame_wild" if self.curve.is_wild else "tame_calm"):
            self.play(
                turn(self.taming, 1, steadily), self.world.scatter.look_at(during=(0.3, 1)), run_time=4.5
            )

    def open_the_map(self) -> None:
        pair, title = self.paths.pair, self.label("weights", symbol=self.bill.symbol)
        columns = [self.columns[index] for index in pair.inputs]
        names = [
            self.label("both_names", name=each.name, header=each.header) if each.header else each.name
            for each in columns
        ]
        self.map = PriceMap(self.bill.subject, pair, [self.label("weight_of", name=name) for name in names])
        short = [column.header or column.name for column in columns]
        bars = self.bill.two_bars(title, short, self.map.weights, pair.span)
        self.l2_tag = self.bill.price_tag(self.map.l2)
        self.next_picture(self.ridge, self.map, self.l2_tag, bars, seconds=1)
        with self.beat("map", says="map_alike" if pair.are_alike else "map", hold=1):
            self.play(turn(self.map.spread, 1), run_time=1.5)
            self.play(draw(self.map.ball()), appear(*self.map.free_fit(self.label("free"))), run_time=0.6)

    def slide_to_a_circle(self) -> None:
        ground, (first, second) = self.map, self.paths.pair.circles
        self.shape_name = ground.shape_name(self.label("ridge"))
        with self.beat("circle", hold=1.5):
            self.play(ground.raising(ground.l2, first), draw(ground.shape(), during=(0.4, 1)), run_time=2)
            self.play(appear(self.shape_name), run_time=0.5)
            self.cue(2)
            self.play(appear(ground.touched_ring()), run_time=0.7)
        with self.beat("shrink", gif=True, hold=1):
            self.play(ground.raising(ground.l2, second), run_time=2.4)

    def slide_into_a_corner(self) -> None:
        ground, pair = self.map, self.paths.pair
        with self.beat("diamond", gif=True):
            self.play(vanish(self.ridge, self.l2_tag, self.shape_name), run_time=0.4)
            self.play(appear(self.bill.formula(is_lasso=True)), run_time=0.5)
            self.play(turn(ground.l2, 0), turn(ground.l1, pair.side), run_time=2.2)
            price = self.bill.price_tag(ground.l1, pair.figures)
            self.play(appear(price, ground.shape_name(self.label("lasso"))), run_time=0.5)
        with self.beat("corner", says=f"corner_{pair.ending}", gif=True):
            self.play(ground.raising(ground.l1, pair.corner), turn(ground.closer, 1), run_time=3.2)

    def price_words(self) -> str:
        """The count is that of the price as it is written."""
        paths, price = self.paths, self.chart.price()
        rests = (each for each in (paths.marked, paths.leading[1]) if abs(price / each - 1) < 1e-9)
        price = next(rests, tidy(price))
        kept, inputs = count(int(np.count_nonzero(paths.weights(price)))), count(len(self.columns))
        return self.label("kept", price=number(price, 6), kept=kept, inputs=inputs)

    def trace_the_paths(self) -> None:
        paths, layout, self.aside = self.paths, self.layout, Dial()
        main, self.side = layout.split(1.85, 1, upright=(1.2 + 0.3 * layout.tallness, 1), gap=3 * GAP)
        kind = "lasso" if paths.is_lasso else "ridge"
        name = "held_weights" if paths.given.l1 and paths.given.l2 else f"{kind}_weights"
        name = self.label(name, price=number(paths.given.l2))
        self.chart = chart = PathChart(
            lambda: layout.stage.toward(main, self.aside()),
            paths,
            self.columns,
            self.label(f"{kind}_price"),
            self.label("log_scale", name=name) if paths.squeeze else name,
        )
        tag = Tag(
            self.price_words,
            lambda: chart.upright_at(chart.price())[1],
            lambda: replace(chart.region, left=chart.area.left - GAP),
            self.theme.model,
            UP,
            "body",
            gap=GAP / 2,
        )
        self.next_picture(chart, *chart.drawings, tag, seconds=1)
        with self.beat("paths", says=f"paths_{kind}", inputs=count(len(self.columns)), hold=1):
            self.play(turn(chart.traced, 1, steadily), turn(chart.along, 1, steadily), run_time=4.5)

    def name_the_leaders(self) -> None:
        paths, chart, side, (leaders, price) = self.paths, self.chart, self.side, self.paths.leading
        is_row = self.layout.upright
        room, self.under = (
            side.columns(1, 1.1, gap=GAP)
            if is_row
            else side.cut_top((0.9 + 1.45 * len(leaders)) * em("body"), 2 * GAP)
        )
        *firsts, names = (chart.names[index] for index in leaders)
        for place, name in enumerate(reversed(firsts)):
            names = self.label("more_names" if place else "two_names", first=name, last=names)
        key = chart.key(room, self.label("admitted" if paths.is_lasso else "largest", price=number(price)))
        says = "order_ridge" if not paths.is_lasso else "order_lasso" if firsts else "order_one"
        with self.beat("order", says=says, names=names):
            self.play(turn(self.aside, 1), run_time=0.9)
            self.play(
                appear(key, during=(0, 0.1)), chart.go_to(price), turn(chart.lit, 1, steadily), run_time=3
            )

    def score_on_unseen_rows(self) -> None:
        paths, hiding, whose = self.paths, Dial(), "given" if self.paths.given else "best"
        chart = UnseenChart(self.under, paths, self.label("price"), self.label("unseen"))
        folds = chart.folds(hiding, self.label("hidden"))
        with self.beat("unseen", hold=1):
            self.play(appear(chart), run_time=0.7)
            self.cue(2)
            self.play(appear(folds), run_time=0.4)
            self.play(turn(hiding, 1, steadily), run_time=3.4)
            self.add(chart.curve())
            self.play(turn(chart.traced, 1), run_time=1.6)
        with self.beat("verdict", says=f"{whose}_{paths.verdict}", poster=True):
            self.play(self.chart.go_to(paths.marked), vanish(folds), run_time=1.4)
            self.play(appear(chart.scores(self.label(f"at_{whose}"), self.label("at_none"))), run_time=0.7)
