"""A price on large weights: it tames a curve, and as a lasso it drops inputs."""

from dataclasses import replace
from functools import cached_property

import numpy as np

from fitreel.core import penalties
from fitreel.core.dataset import Column
from fitreel.core.errors import SceneError
from fitreel.core.rounding import tidy
from fitreel.core.studies.penalty.paths import Scarce, paths_for
from fitreel.core.studies.penalty.taming import wild_curve
from fitreel.core.studies.shared.knobs import of_a_line
from fitreel.scenes.film.scene import FilmScene
from fitreel.scenes.props.penalty.fold_chart import FoldChart
from fitreel.scenes.props.penalty.path_chart import PathChart
from fitreel.scenes.props.penalty.price_map import PriceMap
from fitreel.scenes.props.penalty.pull_chart import PullChart
from fitreel.scenes.props.penalty.scarce_chart import ScarceChart
from fitreel.scenes.props.penalty.signed_log import SignedLog
from fitreel.scenes.props.penalty.twin_bars import TwinBars
from fitreel.scenes.props.penalty.unseen_chart import UnseenChart, cost_axis
from fitreel.scenes.props.shared.weight_bars import WeightBars
from fitreel.scenes.world.scatter import ModelLine
from fitreel.scenes.world.tags import Tag
from fitreel.scenes.world.world import World
from fitreel.stage.axis import Axis
from fitreel.stage.formula import Formula
from fitreel.stage.frame.layout import GAP, RIGHT, UP
from fitreel.stage.frame.look import em, symbols
from fitreel.stage.labels import Label
from fitreel.stage.live import Dial
from fitreel.stage.motion import appear, dim, draw, steadily, turn, vanish
from fitreel.stage.numbers import Digits, count, number, read_back, superscript
from fitreel.stage.plot import gutter_for
from fitreel.stage.text import shortened

SQUARE, SIZE = "W^2", "abs(W)"  # what a price is paid on, where W is a weight
LONGEST_SAID = 10  # ems of a name


class Penalty(FilmScene):
    honours = frozenset({"l1", "l2", "degree"})
    needs = ("cost",)
    extras = ("pull", "hide", "average")
    labels = {
        "kicker": "Ridge and lasso",
        "title": "A price on large weights",
        "price": "price",
        "price_is": "λ = {price}",
        "faint": "cost on the faint dots",
        "change": "{before} → {cost}",
        "bars": "scaled weight {symbol}, log scale",
        "weight_of": "{symbol}: weight of {name}",
        "both_names": "{name} ({header})",
        "recipe": "with the inputs on one scale, predict mean +",
        "ridge": "ridge",
        "lasso": "lasso",
        "free": "no price",
        "zero": "{name}: weight 0",
        "ridge_pays": "pays the weight's square",
        "lasso_pays": "pays the weight's size",
        "weight": "weight",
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
        "few_title": "A price helps most when rows are few",
        "plenty": "from the whole table",
        "few_rows": "from {rows} rows",
        "low": "chases noise",
        "high": "learns too little",
        "between": "best",
        "unseen": "cost on hidden rows, cross-validated",
        "hidden": "hidden",
        "hidden_cost": "cost on the hidden rows, at λ = {price}",
        "average": "average {cost}",
        "misses": "cost of the misses",
        "priced": "price × weights²",
        "at_best": "best: {cost}",
        "at_given": "here: {cost}",
        "at_none": "no price: {cost}",
    }
    sentences = {
        "lead_in": "A model with many knobs can chase noise. Can we hold it back?",
        "handful": "Keep just a few dots. Fit a curve with a weight for each power of x.",
        "curve_wild": "To chase the dots, the weights grow huge, and the curve swings.",
        "curve_calm": "The cost counts only misses, so nothing limits the size of the weights.",
        "price": "So charge a price, λ, on the weights squared. What will the curve do?",
        "tame_helps": "As the price rises it calms down, and misses the faint dots less. This is ridge regression.",
        "tame_wild": "As the price rises, swings cost too much, so it calms down. This is ridge regression.",
        "tame_calm": "It gives up some fit for smaller weights. This is ridge regression.",
        "pair": "Now predict from just two inputs, with all the rows. Their weights are a point on a map.",
        "map": "Each ring joins weights that miss equally. With no price, the fit goes to the middle.",
        "map_alike": "Each ring joins weights that miss equally. The inputs are alike, so the rings are long.",
        "circle": "The price pulls the fit toward zero. Every point on this circle would pay as much.",
        "touch": "Of those, the fit misses least: a growing ring touches there first.",
        "diamond": "Now charge for size, not its square. Sizes with the same total lie on a diamond. This is the lasso.",
        "corner_plain": "Raise the price, and the ring catches on a corner. There, one weight is exactly zero.",
        "corner_twins": "These inputs are twins, so the ring meets a whole side. A corner will do.",
        "corner_tie": "A ring often meets a corner first. But these two matter equally, so it meets a side.",
        "dearer_stuck": "It sticks there. Ridge's circle has no corner to catch on.",
        "dearer_tie": "Raise the price, and both weights reach exactly zero.",
        "pull": "Ridge's pull fades near zero, so the misses hold the weight back. "
        "The lasso's never fades, so it can pin it at zero.",
        "shrink": "Now take all {inputs} weights, a bar each. Ridge's price shrinks them overall, but drops none.",
        "drop": "Shrink them as much with the lasso, and it drops them one by one.",
        "drop_none": "These inputs matter equally, so the lasso too keeps them all.",
        "paths_lasso": "How high should the price be? Follow each weight as it rises, until the lasso has none left.",
        "paths_ridge": "How high should the price be? Follow each weight as it rises. Ridge never drops one.",
        "hide": "To test a price, hide a part of the rows, and fit the rest.",
        "average": "Score each part in turn, and average. That is cross-validation.",
        "unseen": "To choose, hide some rows from the fit. Score each price on those.",
        "best_helps": "At the best price, the cost on unseen rows is lower than with none.",
        "best_hurts": "Here a price does not help: unseen rows do best with none.",
        "best_level": "Here even the best price hardly changes the cost on unseen rows.",
        "best_fewer": "Here a price hardly helps, though the fit needs fewer weights.",
        "best_empty": "Here unseen rows do best with every weight at zero: just guess the mean.",
        "best_needed": "These rows are too few to decide a fit without a price. This one does best.",
        "given_helps": "At the chosen price, the cost on unseen rows is lower than with none.",
        "given_hurts": "The chosen price does not help: unseen rows do better with none.",
        "given_level": "The chosen price hardly changes the cost on unseen rows.",
        "given_fewer": "The chosen price hardly changes the cost on unseen rows, and needs fewer weights.",
        "given_empty": "The chosen price leaves no weight at all, so the model just guesses the mean.",
        "given_needed": "These rows are too few to decide a fit without a price. Here is the chosen one.",
        "few": "That fit had plenty of rows to learn from. Now give it only {rows}.",
        "between": "Too low a price, and it chases noise. Too high, and it learns too little. "
        "So a price helps most when rows are few.",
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
        self.compare_the_weights()
        self.trace_the_paths()
        if self.plays("hide", "average"):
            self.hide_each_part()
        self.score_on_unseen_rows()
        if self.paths.scarce:
            self.fit_on_few_rows(self.paths.scarce)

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
        columns = (
            [column for _, column in dataset.inputs]
            if dataset.further_inputs
            else [*map(Column, self.powers)]
        )
        self.names = [*map(self.long_and_short, columns)]
        self.said = [shortened(column.name, LONGEST_SAID * em("small")) for column in columns]
        self.symbol = symbols().m[0]  # less any subscript

    def long_and_short(self, column: Column) -> tuple[str, str]:
        both = self.label("both_names", name=column.name, header=column.header)
        return (both, column.header) if column.header else (column.name, column.name)

    def price_term(self, paid: str, *more: str) -> str:
        terms = [*(paid.replace("W", f"{self.symbol}_{place}") for place in (1, 2)), *more]
        return "{{lambda : model}} {{(PAID) : slope}}".replace("PAID", " + ".join(terms))

    def price_text(self, price: float, *rests: float) -> str:
        """Two figures while it moves, and all that it has where it rests."""
        return number(next((rest for rest in rests if abs(price - rest) <= 1e-9 * rest), tidy(price)), 6)

    def fit_a_wild_curve(self) -> None:
        world, scatter, curve, self.taming = self.world, self.world.scatter, self.curve, Dial()
        self.curve_price = price = lambda: curve.price_at(self.taming())
        side, subject = self.layout.split(1, 2.3, upright=(1, 1.5), gap=3 * GAP)
        self.room, room = side.split(1, 1.2 if self.layout.upright else 2)
        name, largest = self.label("bars", symbol=self.symbol), np.abs(curve.weights(0)).max()
        reach = max(largest, 20 * world.problem.y_size) * np.array([-1, 1])
        axis = SignedLog.holding(reach, world.problem.y_size / 10, name)
        bars = WeightBars(room, self.powers, lambda: curve.weights(price()), axis, np.arange(curve.degree))
        up = scatter.home[1]
        swing = np.clip(curve.reach, up.low - 2 * up.span, up.high + 2 * up.span)
        self.open_on(scatter, world.dots, world.fill_the_frame())
        with self.beat("handful", hold=1):
            self.play(
                draw(scatter.dots(curve.x, curve.y, len(curve.x))),
                dim(world.dots, to=0.25),
                turn(scatter.admitting, 0),
                scatter.look_at(y=Axis.around([up.low, up.high, *swing], pad=0.03)),
                run_time=1.2,
            )
            self.cue(2)
            self.play(draw(ModelLine(scatter, lambda x: curve.heights(price(), x), samples=400)), run_time=2)
        with self.beat("curve", says="curve_wild" if curve.is_wild else "curve_calm"):
            self.play(world.fill_the_frame(subject), run_time=0.9)
            self.play(appear(bars, during=(0, 0.3)), draw(bars), run_time=0.9)

    def tame_it(self) -> None:
        curve, price, colors = self.curve, self.curve_price, self.theme
        first, second, third = self.room.rows(1, 1.7, 0.8, gap=GAP / 4)
        misses = Tag(self.label("misses"), first.at(0, 0.5), first, colors.error, RIGHT, "large", gap=0)
        term = Formula("+ " + self.price_term(SQUARE, "⋯"), second, anchor="left")
        in_words = Label(
            self.label("priced"), third.at(0, 0.5), colors.slope, "small", "left", width=third.width
        )

        def price_words() -> str:
            return self.label("price_is", price=self.price_text(price()))

        def cost_words() -> str:
            return self.label(
                "change", before=number(curve.unseen_cost(0)), cost=number(curve.unseen_cost(price()))
            )

        lines = (price_words, "price", self.theme.model), (cost_words, "faint", self.theme.error)
        tags = [
            Tag(words, room.at(0, 0.5), room, ink, RIGHT, note=self.label(key), gap=0)
            for (words, key, ink), room in zip(lines, self.room.rows(1, 1), strict=True)
        ][: 1 + bool(curve.unseen_cost(0))]
        with self.beat("price"):
            self.play(appear(misses), run_time=0.6)
            self.play(appear(term, in_words, during=(0.6, 1)), run_time=2)
        with self.beat("tame", says=f"tame_{curve.outcome}"):
            self.play(
                vanish(misses, term, in_words, during=(0, 0.5)), appear(*tags, during=(0.5, 1)), run_time=0.8
            )
            self.play(
                turn(self.taming, 1, steadily), self.world.scatter.look_at(during=(0.3, 1)), run_time=4.2
            )

    def open_the_map(self) -> None:
        pair = self.paths.pair
        names = [
            self.label("weight_of", symbol=self.symbol + place, name=self.said[index])
            for place, index in zip("₁₂", pair.inputs, strict=True)
        ]
        self.map = ground = PriceMap(self.layout.stage, pair, names)
        guides, recipe = (
            ground.guides(),
            ground.recipe(self.label("recipe"), [self.said[each] for each in pair.inputs]),
        )
        self.next_picture(ground, seconds=1)
        with self.beat("pair", hold=2.2):
            self.play(draw(ground.ball()), appear(guides, recipe), run_time=0.6)
            self.play(turn(ground.wandered, 1, steadily), run_time=5)
        with self.beat("map", says="map_alike" if pair.are_alike else "map", hold=1.5):
            self.play(turn(ground.spread, 1), vanish(guides, recipe, during=(0, 0.4)), run_time=1.5)
            self.cue(2)
            self.play(turn(ground.settled, 1), run_time=1.4)
            self.play(appear(*ground.free_fit(self.label("free"))), run_time=0.5)

    def slide_to_a_circle(self) -> None:
        ground = self.map
        formula, trail = ground.formula(self.price_term(SQUARE)), ground.trail()
        self.ridge = formula, trail, (name := ground.shape_name(self.label("ridge")))
        with self.beat("circle", hold=1):
            self.play(
                ground.raising(ground.l2, ground.pair.circle),
                appear(formula, trail, during=(0, 0.3)),
                run_time=2.2,
            )
            self.cue(2)
            self.play(draw(ground.shape()), appear(name, during=(0.7, 1)), run_time=1.4)
        with self.beat("touch"):
            self.play(draw(ground.touched_ring()), run_time=2.6)

    def slide_into_a_corner(self) -> None:
        ground, pair, formula = self.map, self.paths.pair, self.map.formula(self.price_term(SIZE))
        with self.beat("diamond", hold=1):
            self.play(vanish(*self.ridge), run_time=0.5)
            turning = turn(ground.l2, 0), turn(ground.l1, pair.diamonds[0]), turn(ground.view, 1)
            self.play(*turning, appear(formula, during=(0.6, 0.8)), run_time=3.5)
            self.play(appear(ground.shape_name(self.label("lasso")), ground.trail()), run_time=0.5)
        with self.beat("corner", says=f"corner_{pair.ending}", gif=True):
            self.play(ground.raising(ground.l1, pair.diamonds[1]), turn(ground.view, 2), run_time=3)
            if not pair.is_tie:
                self.play(
                    appear(ground.zero_tag(self.label("zero", name=self.said[pair.inputs[1]]))), run_time=0.5
                )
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
        with self.beat("drop", says="drop" if drops else "drop_none", poster=not self.paths.given):
            self.play(turn(twins.raised[1], 1, steadily), run_time=4.5)

    def retitle(self, key: str) -> None:
        if self.brief.heading:
            self.announce(self.label(key), self.label("title"))

    def kept_words(self) -> str:
        """The count is that of the price as it is written."""
        price = self.price_text(self.chart.price(), self.paths.marked)
        kept = int(np.count_nonzero(self.paths.weights(read_back(price))))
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
        self.retitle(f"{kind}_title")
        self.picture = [chart, *chart.drawings, tag]
        self.next_picture(*self.picture, seconds=1)
        with self.beat("paths", says=f"paths_{kind}", hold=1):
            self.cue(2)
            self.play(turn(chart.traced, 1, steadily), turn(chart.along, 1, steadily), run_time=4.5)

    def score(self, key: str, cost: float) -> str:
        return self.label(key, cost=Digits.of(shown)(shown) if (shown := self.paths.shown(cost)) else "0")

    def hide_each_part(self) -> None:
        price = self.paths.marked
        names = self.label("hidden"), self.label("hidden_cost", price=self.price_text(price, price))
        folds = FoldChart(self.layout.stage, self.paths.folds, self.paths.fold_costs(price), *names)
        with self.beat("hide", hold=1.5):
            self.show(folds, seconds=0.8)
            self.play(turn(folds.turns, 1, steadily), run_time=3)
        with self.beat("average"):
            self.play(turn(folds.turns, len(folds.costs), steadily), run_time=0.4 * (len(folds.costs) - 1))
            self.play(appear(*folds.average(self.score("average", folds.mean))), run_time=0.6)

    def score_on_unseen_rows(self) -> None:
        paths, whose = self.paths, "given" if self.paths.given else "best"
        chart = UnseenChart(self.chart, self.costs)
        self.next_picture(*self.picture, turn(self.chart.raised, 1), seconds=1.2)
        with self.beat("unseen", hold=0.5):
            self.play(appear(chart, chart.cursor()), run_time=0.5)
            self.cue(2)
            self.add(chart.curve())
            self.play(turn(chart.traced, 1), turn(self.chart.along, 0), run_time=3.6)
        scores = self.score(f"at_{whose}", paths.marked_cost), self.score("at_none", paths.free_cost or 0)
        with self.beat("verdict", says=f"{whose}_{paths.verdict}", poster=bool(paths.given)):
            self.play(self.chart.go_to(paths.marked), run_time=1.6)
            self.play(appear(*chart.scores(*scores)), run_time=0.7)

    def fit_on_few_rows(self, scarce: Scarce) -> None:
        rows = count(scarce.rows)
        chart = ScarceChart(self.layout.stage, self.paths, scarce, self.chart.x.label, self.label("unseen"))
        curve, name = chart.few(self.label("few_rows", rows=rows))
        self.retitle("few_title")
        self.next_picture(chart, *chart.plenty(self.label("plenty")), seconds=1)
        with self.beat("few", rows=rows, hold=1):
            self.cue(2)
            self.add(curve)
            self.play(turn(chart.traced, 1, steadily), appear(name, during=(0.3, 0.45)), run_time=3)
        with self.beat("between"):
            for sentence, remark in enumerate(chart.remarks(*map(self.label, ("low", "high", "between"))), 1):
                self.cue(sentence)
                self.play(appear(*remark), run_time=0.6)
