"""A price on large weights: it tames a curve, and as a lasso it drops inputs."""

from dataclasses import replace
from functools import cached_property, partial

import numpy as np

from fitreel.core import penalties
from fitreel.core.dataset import Column
from fitreel.core.errors import SceneError
from fitreel.core.rounding import tidy
from fitreel.core.studies.penalty.paths import Scarce, paths_for
from fitreel.core.studies.penalty.taming import wild_curve
from fitreel.core.studies.shared.knobs import of_a_line
from fitreel.scenes.film.scene import FilmScene
from fitreel.scenes.props.penalty.fold_strip import FoldStrip
from fitreel.scenes.props.penalty.ledger import Ledger
from fitreel.scenes.props.penalty.path_chart import PathChart
from fitreel.scenes.props.penalty.price_map import PriceMap
from fitreel.scenes.props.penalty.pull_chart import PullChart
from fitreel.scenes.props.penalty.twin_bars import TwinBars
from fitreel.scenes.props.penalty.unseen_chart import UnseenChart, cost_axis
from fitreel.scenes.world.scatter import ModelLine
from fitreel.scenes.world.tags import Tag
from fitreel.scenes.world.world import World
from fitreel.stage.axis import Axis
from fitreel.stage.formula import Formula
from fitreel.stage.frame.layout import GAP, UP
from fitreel.stage.frame.look import em, symbols
from fitreel.stage.live import Dial
from fitreel.stage.motion import appear, dim, draw, steadily, turn, vanish
from fitreel.stage.numbers import Digits, count, number, percent, read_back, superscript
from fitreel.stage.plot import gutter_for
from fitreel.stage.series import Curve
from fitreel.stage.text import shortened

SQUARE, SIZE = "W^2", "abs(W)"  # what a price is paid on, where W is a weight
LONGEST_SAID = 10  # ems of a name


class Penalty(FilmScene):
    honours = frozenset({"l1", "l2", "degree"})
    needs = ("cost",)
    extras = ("pull", "shrink", "sparse", "hide", "few", "between")
    labels = {
        "kicker": "Ridge and lasso",
        "title": "A price on large weights",
        "map_title": "A circle, or a diamond",
        "largest": "largest weight",
        "faint": "cost on the faint dots",
        "misses": "cost of the misses",
        "price_is": "price λ = {price}",
        "weight_of": "{symbol}: weight of {name}",
        "both_names": "{name} ({header})",
        "ridge": "ridge",
        "lasso": "lasso",
        "free": "no price",
        "zero": "{symbol} drops out",
        "ridge_pays": "pays the weight's square",
        "lasso_pays": "pays the weight's size",
        "weight": "weight",
        "price": "price",
        "misses_pull": "misses",
        "lasso_title": "Which inputs the lasso keeps",
        "ridge_title": "How ridge shrinks the weights",
        "weights": "{kind}: standardised weights",
        "held_weights": "lasso plus ridge at {price}: standardised weights",
        "log_scale": "{name}, log scale",
        "lasso_price": "the lasso's price, λ",
        "ridge_price": "ridge's price, λ",
        "kept": "λ = {price} keeps {kept} of {inputs}",
        "contrast_title": "Ridge keeps every input; the lasso picks a few",
        "tie_title": "Ridge beside the lasso",
        "keeps": "{kind} keeps {kept} of {inputs}",
        "gone": "dropped",
        "bars_mean": "{name}, in the order that the lasso admits them. Faint bars: with no price",
        "standardised": "standardised weights",
        "rows": "all {rows} rows, shuffled into {parts} parts",
        "hidden": "hidden",
        "unseen": "cost on hidden rows",
        "at_best": "best: {cost}",
        "at_given": "here: {cost}",
        "at_trade": "here: {cost}, or {share} more",
        "at_none": "no price: {cost}",
        "few_title": "A price helps most when rows are few",
        "plenty": "from the whole table",
        "few_rows": "from {rows} rows",
        "low": "chases noise",
        "high": "learns too little",
        "between": "best",
    }
    sentences = {
        "lead_in": "A model with many knobs can chase noise. Can we hold it back?",
        "handful": "Keep just a few dots, and try a curve. Each power of x, scaled alike, gets a weight.",
        "curve_wild": "To chase the dots, the weights grow huge, and the curve swings.",
        "curve_calm": "The cost counts only misses, so nothing limits the size of the weights.",
        "price": "So add a price on the weights, squared. What will the curve do?",
        "tame_helps": "It calms down, and misses the faint dots less. This is ridge regression.",
        "tame_wild": "Swings now cost too much, so it calms down. This is ridge regression.",
        "tame_calm": "It gives up some fit for smaller weights. This is ridge regression.",
        "pair": "Now fit all the rows with two inputs, scaled alike. Their weights are a point on a map.",
        "map": "Each ring joins points that miss equally. With no price, their centre is best.",
        "map_alike": "Each ring joins points that miss equally. The inputs are alike, so the rings are long.",
        "circle": "Now the price. Every point on this circle pays the same. Which of them misses least?",
        "touch": "Grow the ring until it touches. That is ridge's fit, drawn in toward zero.",
        "diamond": "Now charge for size, not its square. The circle becomes a diamond. This is the lasso.",
        "corner_plain": "At a higher price, the fit affords a smaller diamond. "
        "It catches on a corner, where one weight is exactly zero.",
        "corner_twins": "These inputs are twins, so the ring meets a whole side. A corner will do.",
        "corner_tie": "A ring often meets a corner first. But these two matter equally, so it meets a side.",
        "dearer_stuck": "It sticks there. Ridge's circle has no corner to catch on.",
        "dearer_tie": "Raise the price, and both weights reach exactly zero.",
        "pull": "Ridge's pull fades near zero, so the misses hold the weight back. "
        "The lasso's never fades, so it can pin it at zero.",
        "shrink": "Here are all {inputs} weights, a bar each. Ridge shrinks them overall, but drops none.",
        "sparse": "Shrink them as much with the lasso, and it drops them one by one.",
        "sparse_not": "These inputs matter equally, so the lasso too keeps them all.",
        "paths": "Now bring in every input, and trace each weight against the price.",
        "drop": "As it rises, inputs hit zero and drop out. This price keeps {kept}.",
        "drop_none": "They shrink overall, but this price drops none.",
        "hide": "To test a price, hide each part of the rows in turn, and fit the rest. That is cross-validation.",
        "unseen": "How high can we go? Test each price on rows hidden from the fit.",
        "best_helps": "At the best price, the cost on hidden rows is lower than with none.",
        "best_hurts": "Here a price does not help: hidden rows do best with none.",
        "best_level": "Here even the best price hardly changes the cost on hidden rows.",
        "best_fewer": "Keeping {kept} of the {inputs} inputs predicts about as well. That is a simpler model for free.",
        "best_trade": "Keeping just {kept} of the {inputs} inputs adds only {share} to the cost. "
        "The lasso buys a simpler model, cheaply.",
        "best_empty": "Here hidden rows do best with every weight at zero: just guess the mean.",
        "best_needed": "These rows are too few to decide a fit without a price. This one does best.",
        "given_helps": "At the chosen price, the cost on hidden rows is lower than with none.",
        "given_hurts": "The chosen price does not help: hidden rows do better with none.",
        "given_level": "The chosen price hardly changes the cost on hidden rows.",
        "given_fewer": "The chosen price scores about the same as none, with fewer weights.",
        "given_empty": "The chosen price leaves no weight at all, so the model just guesses the mean.",
        "given_needed": "These rows are too few to decide a fit without a price. Here is the chosen one.",
        "few": "But that fit had plenty of rows. What if it had only {rows}?",
        "between": "Too low a price chases noise. Too high, and it learns too little. "
        "A price helps most when rows are few.",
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
        if self.plays("pull"):
            self.compare_the_pulls()
        if self.plays("shrink", "sparse"):
            self.compare_the_weights()
        self.trace_the_paths()
        if self.plays("hide"):
            self.hide_each_part()
        scarce = self.paths.scarce if self.plays("few", "between") else None  # it takes many more fits
        self.score_on_unseen_rows(scarce)
        if scarce:
            self.fit_on_few_rows(scarce)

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
        powers = ["x", *(f"x{superscript(power)}" for power in range(2, self.curve.degree + 1))]
        columns = (
            [column for _, column in dataset.inputs] if dataset.further_inputs else [*map(Column, powers)]
        )
        self.names = [*map(self.long_and_short, columns)]
        self.said = [shortened(column.name, LONGEST_SAID * em("small")) for column in columns]
        self.ledger = Ledger(self.layout)
        self.misses = self.ledger.misses(self.label("misses"))
        self.symbol = symbols().m[0]  # less any subscript

    def long_and_short(self, column: Column) -> tuple[str, str]:
        both = self.label("both_names", name=column.name, header=column.header)
        return (both, column.header) if column.header else (column.name, column.name)

    def charge(self, paid: str, *more: str) -> Formula:
        terms = " + ".join([*(paid.replace("W", f"{self.symbol}_{place}") for place in (1, 2)), *more])
        return self.ledger.charge("+ {{lambda : model}} {{(PAID) : slope}}".replace("PAID", terms))

    def model(self, *inputs: str) -> Formula:
        terms = [f"{{{{{self.symbol}_{place} : slope}}}} {each}" for place, each in enumerate(inputs, 1)]
        terms = [*terms[:2], "⋯", terms[-1]] if len(terms) > 3 else terms
        lines = [" + ".join(each) for each in (terms[:1], terms[1:3], terms[3:]) if each]
        return self.ledger.model("{{hat(y) : model}} &= {{$c : intercept}} + " + r" \ &+ thick ".join(lines))

    def price_text(self, price: float, *rests: float) -> str:
        """Two figures while it moves, and all that it has where it rests."""
        return number(next((rest for rest in rests if abs(price - rest) <= 1e-9 * rest), tidy(price)), 6)

    def fit_a_wild_curve(self) -> None:
        world, scatter, curve, self.taming = self.world, self.world.scatter, self.curve, Dial(1)
        self.curve_price = price = lambda: curve.price_at(self.taming())
        ledger, colors = self.ledger, self.theme
        self.polynomial = self.model("x", *(f"x^{power}" for power in range(2, curve.degree + 1)))
        largest = ledger.reading(
            0,
            self.label("largest"),
            lambda: number(tidy(np.abs(curve.weights(price())).max(), 3)),
            colors.slope,
        )
        faint = ledger.reading(
            1, self.label("faint"), lambda: number(curve.unseen_cost(price())), colors.error
        )
        up = scatter.home[1]
        swing = np.clip(curve.reach, up.low - 2 * up.span, up.high + 2 * up.span)
        self.open_on(scatter, world.dots, world.fill_the_frame())
        with self.beat("handful", hold=1):
            self.play(
                draw(scatter.dots(curve.x, curve.y, len(curve.x))),
                dim(world.dots, to=0.25),
                turn(scatter.admitting, 0),
                scatter.look_at(y=Axis.around([up.low, up.high, *swing], pad=0.03)),
                world.fill_the_frame(ledger.subject),
                run_time=1.4,
            )
            self.play(draw(ModelLine(scatter, lambda x: curve.heights(price(), x), samples=400)), run_time=2)
            self.cue(2)
            self.play(appear(self.polynomial), run_time=0.6)
        with self.beat("curve", says="curve_wild" if curve.is_wild else "curve_calm"):
            self.play(appear(largest, *[faint] * bool(curve.unseen_cost(0))), run_time=0.6)
            self.play(turn(self.taming, 0, steadily), run_time=3.4)

    def tame_it(self) -> None:
        curve, scatter = self.curve, self.world.scatter
        price = self.ledger.price(lambda: self.label("price_is", price=self.price_text(self.curve_price())))
        before = Curve(scatter, partial(curve.heights, 0), self.theme.quiet, 2.5, dashed=True, samples=400)
        before.z_index -= 0.1
        with self.beat("price"):
            self.play(
                vanish(self.polynomial, during=(0, 0.5)), appear(self.misses, during=(0.5, 1)), run_time=0.9
            )
            self.play(appear(self.charge(SQUARE, "⋯"), price), run_time=0.8)
        with self.beat("tame", says=f"tame_{curve.outcome}"):
            self.play(turn(self.taming, 1, steadily), appear(before, during=(0, 0.2)), run_time=4.6)

    def open_the_map(self) -> None:
        pair, ledger = self.paths.pair, self.ledger
        knobs = [
            (self.symbol + place, self.said[index]) for place, index in zip("₁₂", pair.inputs, strict=True)
        ]
        names = [self.label("weight_of", symbol=symbol, name=name) for symbol, name in knobs]
        self.map = ground = PriceMap(ledger.subject, pair, names)
        guides = ground.guides()
        weights = [
            ledger.reading(knob, f"{symbol}: {name}", partial(ground.weight_text, knob), self.theme.slope)
            for knob, (symbol, name) in enumerate(knobs)
        ]
        self.announce(self.label("map_title"), self.label("title"))
        self.next_picture(ground, model := self.model("x_1", "x_2"), seconds=1)
        with self.beat("pair", hold=1):
            self.play(draw(ground.ball()), appear(guides, *weights), run_time=0.6)
            self.play(
                turn(ground.wandered, 1, steadily), turn(ground.spread, 1, during=(0.6, 1)), run_time=4.6
            )
        with self.beat("map", says="map_alike" if pair.are_alike else "map", hold=1):
            leaving = vanish(guides, model, during=(0, 0.4))
            self.play(draw(ground.ring()), leaving, appear(self.misses, during=(0.4, 0.8)), run_time=1.5)
            self.cue(2)
            self.play(turn(ground.settled, 1), run_time=1.6)
            self.play(appear(*ground.free_fit(self.label("free"))), run_time=0.5)

    def slide_to_a_circle(self) -> None:
        ground, charge = self.map, self.charge(SQUARE)
        self.ridge = charge, (trail := ground.trail()), (name := ground.shape_name(self.label("ridge")))
        with self.beat("circle"):
            self.play(appear(charge), run_time=0.6)
            self.cue(2)
            self.play(draw(ground.shape()), appear(name, during=(0.7, 1)), run_time=1.6)
        with self.beat("touch"):
            self.add(trail)
            self.play(ground.raising(ground.l2, ground.pair.circle), run_time=3.2)

    def slide_into_a_corner(self) -> None:
        ground, pair = self.map, self.paths.pair
        with self.beat("diamond", hold=1):
            self.play(vanish(*self.ridge), run_time=0.5)
            self.play(appear(self.charge(SIZE)), run_time=0.6)
            self.play(turn(ground.l2, 0), turn(ground.l1, pair.diamonds[0]), run_time=3.4)
            self.play(appear(ground.shape_name(self.label("lasso")), ground.trail()), run_time=0.5)
        with self.beat("corner", says=f"corner_{pair.ending}", gif=True):
            self.play(ground.raising(ground.l1, pair.diamonds[1]), turn(ground.view, 1), run_time=3)
            if not pair.is_tie:
                self.play(appear(ground.zero_tag(self.label("zero", symbol=f"{self.symbol}₂"))), run_time=0.5)
        with self.beat("dearer", says="dearer_tie" if pair.is_tie else "dearer_stuck", gif=True):
            self.play(ground.raising(ground.l1, pair.diamonds[2]), run_time=1.6)
            if not pair.is_tie:
                self.cue(2)
                self.play(appear(*ground.rival(self.label("ridge"))), run_time=0.6)

    def compare_the_pulls(self) -> None:
        prices = {"ridge": penalties.Penalty(l2=1), "lasso": penalties.Penalty(l1=1)}
        charts = [
            PullChart(room, price, *map(self.label, (kind, f"{kind}_pays", "weight", "price", "misses_pull")))
            for room, (kind, price) in zip(self.layout.split(1, 1, gap=3 * GAP), prices.items(), strict=True)
        ]
        self.next_picture(*charts, *(each.ball() for each in charts), seconds=0.9)
        with self.beat("pull"):
            for sentence, chart in enumerate(charts, 1):
                self.cue(sentence)
                self.play(turn(chart.slid, 1), run_time=3.2)

    def compare_the_weights(self) -> None:
        contrast = self.paths.contrast
        twins, drops = TwinBars(self, contrast, self.names), len(contrast.kept) < len(self.names)
        self.retitle("contrast_title" if drops else "tie_title")
        self.next_picture(*twins.sides, *twins.notes, seconds=1)
        with self.beat("shrink", inputs=count(len(self.names))):
            self.cue(2)
            self.play(turn(twins.raised[0], 1), run_time=3)
        with self.beat("sparse", says="sparse" if drops else "sparse_not"):
            self.play(turn(twins.raised[1], 1, steadily), run_time=4.5)

    def kept_words(self) -> str:
        """The count is that of the price as it is written."""
        price = self.price_text(self.chart.price(), self.paths.marked)
        kept = self.paths.kept_at(read_back(price))
        return self.label("kept", price=price, kept=count(kept), inputs=count(len(self.names)))

    def trace_the_paths(self) -> None:
        paths, stage, kind = self.paths, self.layout.stage, "lasso" if self.paths.is_lasso else "ridge"
        is_held, self.costs = paths.given.l1 and paths.given.l2, cost_axis(paths, self.label("unseen"))
        name = self.label(
            "held_weights" if is_held else "weights", kind=self.label(kind), price=number(paths.given.l2)
        )
        name = self.label("log_scale", name=name) if paths.squeeze else name
        ticks = gutter_for(self.costs, stage.height / 4)
        self.chart = chart = PathChart(stage, paths, self.names, self.label(f"{kind}_price"), name, ticks)
        tag = Tag(
            self.kept_words,
            lambda: chart.upright_at(chart.price())[1],
            replace(stage, left=chart.area.left - GAP),
            self.theme.model,
            UP,
            "body",
            gap=GAP / 2,
        )
        self.announce(self.label(f"{kind}_title"), self.label("title"))
        self.cursor, kept = (chart.cursor(), tag), paths.kept_at(paths.telling)
        self.lines = chart.drawings
        self.next_picture(chart, *self.lines, seconds=1)
        with self.beat("paths", hold=1):
            self.play(turn(chart.traced, 1, steadily), run_time=3.6)
        says = "drop" if kept < len(self.names) else "drop_none"
        with self.beat("drop", says=says, kept=count(kept), poster=not paths.given):
            self.play(appear(*self.cursor), run_time=0.4)
            self.play(chart.go_to(paths.telling), run_time=4.2)

    def score(self, key: str, cost: float, **more: str) -> str:
        shown = self.paths.shown(cost)
        return self.label(key, cost=Digits.of(shown)(shown) if shown else "0", **more)

    def hide_each_part(self) -> None:
        chart, folds = self.chart, self.paths.folds
        rows = self.label("rows", rows=count(folds.rows), parts=count(parts := len(folds.dealt)))
        strip = FoldStrip(chart.under, folds, rows, self.label("hidden"))
        self.next_picture(chart, *self.lines, turn(chart.raised, 1), turn(chart.along, 0), seconds=1.2)
        with self.beat("hide"):
            self.play(appear(strip), run_time=0.5)
            self.play(turn(strip.turns, parts, lambda share: share**1.4), run_time=5)

    def score_on_unseen_rows(self, scarce: Scarce | None) -> None:
        paths, above, whose = self.paths, self.chart, "given" if self.paths.given else "best"
        self.unseen = chart = UnseenChart(above, self.costs, self.layout.stage, scarce)
        self.cost_curve = chart.curve()
        self.next_picture(
            above, *self.lines, *self.cursor, turn(above.raised, 1), turn(above.along, 0), seconds=1.2
        )
        with self.beat("unseen", hold=0.8):
            self.play(appear(chart, chart.cursor()), run_time=0.5)
            self.add(self.cost_curve)
            self.play(turn(chart.traced, 1), turn(above.along, 1), run_time=4)
        ours = {"fewer": "at_given", "trade": "at_trade"}.get(paths.verdict, f"at_{whose}")
        share = percent(round(paths.excess, 2))
        scores = self.score(ours, paths.marked_cost, share=share), self.score("at_none", paths.free_cost or 0)
        counts = {
            "kept": count(paths.kept_at(paths.marked)),
            "inputs": count(len(self.names)),
        }
        with self.beat(
            "verdict",
            says=f"{whose}_{paths.verdict}",
            poster=bool(paths.given),
            share=share,
            **counts,
        ):
            self.play(above.go_to(paths.marked), run_time=1.6)
            self.play(appear(*chart.scores(*scores)), run_time=0.7)

    def fit_on_few_rows(self, scarce: Scarce) -> None:
        rows, chart = count(scarce.rows), self.unseen
        self.retitle("few_title")
        self.next_picture(chart, self.cost_curve, seconds=0.5)
        with self.beat("few", rows=rows, hold=1):
            self.play(turn(chart.grown, 1), run_time=1.2)
            self.play(appear(*chart.plenty(self.label("plenty"))), run_time=0.5)
            name, *remarks = chart.remarks(
                self.label("few_rows", rows=rows), *map(self.label, ("low", "high", "between"))
            )
            self.cue(2)
            self.play(turn(chart.starved, 1), appear(*name, during=(0.8, 1)), run_time=2.4)
        with self.beat("between"):
            for sentence, remark in enumerate(remarks, 1):
                self.cue(sentence)
                self.play(appear(*remark), run_time=0.6)
