"""A second input gives the scatter depth and makes the line a plane. With more, there is a bar for each weight."""

from functools import partial

import numpy as np

from fitreel.core.dataset import Column, Floats
from fitreel.core.errors import DataError, SceneError
from fitreel.core.rounding import round_unit
from fitreel.core.studies.plane import alike_among, is_better, plainly_larger
from fitreel.core.studies.shared.fitting import Fitting, fitting_for
from fitreel.scenes.base import SCORING, STARTING, STEPPING
from fitreel.scenes.film.scene import FilmScene
from fitreel.scenes.props.plane.comparison import Comparison, signed
from fitreel.scenes.props.plane.costs import CostBars
from fitreel.scenes.props.plane.notes import Key, Reading, Rise, WeightedSum
from fitreel.scenes.props.plane.rooms import Rooms
from fitreel.scenes.props.plane.space import Space
from fitreel.scenes.props.plane.trade import Trade
from fitreel.scenes.props.shared import many_inputs
from fitreel.scenes.props.shared.coefficients import coefficient_texts
from fitreel.scenes.props.shared.hurrying import hurrying
from fitreel.scenes.props.shared.many_inputs import ManyInputs, reading_time, stage_and_note
from fitreel.scenes.world.tags import Tag
from fitreel.stage.frame.layout import GAP, Region
from fitreel.stage.live import Dial, Live, now
from fitreel.stage.motion import appear, dim, draw, steadily, turn, vanish
from fitreel.stage.numbers import about, number
from fitreel.stage.playback import Playback


class Plane(FilmScene):
    honours = STEPPING | STARTING | SCORING | {"no_intercept"}
    needs = ("cost",)
    labels = {
        "kicker": "Several inputs",
        "title": "From a line to a plane",
        "title_bars": "Which inputs count most?",
        "line": "the best line",
        "plane": "the plane",
        "one": "one input",
        "two": "two inputs",
        "all": "all the inputs",
        "over": "over the plane",
        "under": "under it",
        "faint": "other rows",
        "weight": "weight {weight}",
        "sum": "Predicted {name} =",
        "in_days": "days since {date}",
        "predicted": "predicted",
        "actual": "actual",
        "change": "Change in predicted {name}",
        "traded": "barely changed",
        "before": "before",
        **many_inputs.LABELS,
    }
    sentences = {
        "lead_in": "What if we know more than one thing?",
        "line": "With {x} alone, this is the best line. Could a second input do better?",
        "line_cost": "Here is the best line. Its cost is its average squared miss. Can we do better?",
        "depth": "Give {second} its own direction. Our plot was one side of a cloud.",
        "plane": "The line spreads into a plane. Misses are still upright.",
        "plane_few": "The line spreads into a plane. Misses are still upright: here are a few.",
        "knobs": "It has three knobs: a lift, and a tilt for each input.",
        "knobs_pinned": "Pinned to the origin, it has two knobs: a tilt for each input.",
        "train": "Start anywhere, and let gradient descent turn them.",
        "better": "The cost falls to about {cost}: the second input explains some misses.",
        "same": "The cost ends near {cost}, like the line's. The second input adds next to nothing.",
        "stopped": "This run ends short. Here is the best plane, which costs about {cost}.",
        "diverged": "This run has blown up. Here is the best plane, which costs about {cost}.",
        "rises": "Hold {second} still. Add {amount} to {x}: the plane rises {change}. Per unit, that's its weight.",
        "sinks": "Hold {second} still. Add {amount} to {x}: the plane sinks {change}. Per unit, that's its weight.",
        "level": "Hold {second} still. Add {amount} to {x}: the plane stays level. So its weight is zero.",
        "equation": "To predict, multiply each input by its weight, and add up.",
        "edge": "A third input would need a fourth direction. So go flat: look at the plane edge on.",
        "predicted": "Across is the prediction, and up is the truth. That works for any number of inputs.",
        "weights": "Which input counts more? Bare weights can't say: one unit may be tiny, or huge.",
        "bars": "So give each a typical step instead: one standard deviation. The longer bar counts more.",
        "bars_reversed": "So give each a typical step: one standard deviation. For such a step, {overtaker} counts more.",
        "bars_tied": "So give each a typical step instead: one standard deviation. They count about the same.",
        "all": "Now give every input a bar, and train afresh.",
        "all_better": "The cost is lower, though only unseen rows could prove the gain.",
        "all_same": "The other inputs add next to nothing.",
        "all_stopped": "This run ends short. Here are the best weights.",
        "all_diverged": "This run has blown up. Here are the best weights.",
        "alike": "But some inputs move together, like these two.",
        "caution": "Cut this bar, and the others make up for it. And no bar at all proves a cause.",
        "recap": "Several inputs, each with its weight, make one prediction. This is multiple regression.",
        "recap_shared": "So trust the prediction more than any one bar. This is multiple regression.",
    }

    def construct(self) -> None:
        self.fit_the_models()
        # The usual cost takes only a sentence, which is said over the best line.
        self.tells_the_cost = self.world.knobs.is_plain and not self.knows("cost")
        if not self.tells_the_cost:
            self.explain_terms()
        self.set_stage()
        self.ask_for_more()
        self.gain_depth()
        self.turn_the_knobs()
        self.train_the_plane()
        self.read_a_weight()
        self.write_the_equation()
        self.look_along_the_plane()
        self.compare_the_weights()
        if self.whole is not self.pair:
            self.train_every_weight()
            if self.trade:
                self.share_a_weight(self.trade)
        self.sum_up()

    def fit_the_models(self) -> None:
        if not self.dataset.further_inputs:
            raise SceneError("The scene plane needs two inputs or more, and has one. Give a second -x.")
        if self.training.loss == "log":
            raise SceneError("The scene plane predicts amounts, not chances. For --loss log, use logistic.")
        try:
            self.whole, self.pair, self.single = (
                fitting_for(self.dataset, self.training, inputs)
                for inputs in (len(self.dataset.inputs), 2, 1)
            )
        except DataError as error:
            raise SceneError(f"The scene plane cannot fit these inputs. {error}") from error
        self.second, self.playback = self.dataset.inputs[1][1].name, Playback(self.pair.run)

    def set_stage(self) -> None:
        world, single = self.world, self.single
        self.room, self.note = stage_and_note(self)
        self.names = [
            self.label("in_days", date=column.first_date.date()) if column.first_date else column.label
            for _, column in self.pair.dataset.inputs
        ]
        self.rooms = rooms = Rooms.of(self.layout, self.room, self.names)
        self.drawn_rows = rows = self.whole.rows_in_place_of(self.rows)
        self.space = space = Space(single, self.pair, rows, self.playback.step, *rooms.boxes)
        self.box, self.cloud = space.box, space.cloud
        self.key = Key(
            lambda: rooms.keys[0].toward(rooms.keys[1], space.moved_aside()),
            self.label("over"),
            self.label("under"),
            *[self.label("faint")] * (not self.cloud.followed.all()),
        )
        c, further = single.predict(single.best, world.knobs.origin + np.array([0, world.knobs.unit]))
        self.open_on(world.scatter, world.dots, world.line, world.errors, world.move_to([c, further - c]))

    def amount(self, step: float, column: Column) -> str:
        if column.first_date:
            return self.label("days", days=number(step))
        return f"{number(step)}\N{NO-BREAK SPACE}{column.unit}".strip()

    def cost_now(self, playback: Playback, settled: Dial, end: Live[Floats]) -> float:
        """Of the run's steps, and of the `end` once the picture has settled there."""
        cost = playback.problem.cost(now(end)) if settled() > 0.5 else playback.run.costs[playback.index()]
        return float(cost)

    def cost_words(self, cost: float) -> str:
        return f"{self.label('cost')} {self.playback.digits.cost(cost)}"

    def cost_bars(self, room: Region, **costs: Live[float]) -> CostBars:
        """Each goes by the key of its label."""
        return CostBars(room, [(self.label(key), cost) for key, cost in costs.items()], self.cost_words)

    def verdict(self, playback: Playback, before: Fitting) -> str:
        """How the run failed or, if it arrived, how its cost reads beside that with fewer inputs."""
        if playback.ending in ("stopped", "diverged"):
            return playback.ending
        costs = map(playback.digits.shown, (playback.problem.best_cost, before.objective.best_cost))
        return "better" if is_better(*costs) else "same"

    def follow(self, playback: Playback, slow: int) -> None:
        """So many steps one at a time, then those that bring it close, and then the rest."""
        run = playback.run
        for _ in range(min(slow, run.steps)):
            self.play(playback.next_step(during=(0, 0.8)), run_time=0.85)
        close = max(run.steps_to_within() or run.steps, playback.index())
        self.play(hurrying(playback, close), run_time=1.8)
        self.play(hurrying(playback, run.steps), run_time=0.5)

    def ask_for_more(self) -> None:
        world, words = self.world, self.cost_words(self.single.objective.best_cost)
        with self.beat("line", says="line_cost" if self.tells_the_cost else "line", hold=1):
            at = world.scatter.clearing(13 * GAP, 3 * GAP, world.points(), world.scatter.area.at(0.1, 0.9))
            cost = world.scatter_tag(words, at, self.theme.error, (0, 0), size="title")
            self.play(appear(cost), run_time=0.8)

    def gain_depth(self) -> None:
        box, cloud = self.box, self.cloud
        box.turn_to(self.space.as_scatter(self.world.scatter)).jump()
        with self.beat("depth", second=self.second, hold=1):
            self.play(
                appear(box, *cloud.parts, during=(0, 0.5)), vanish(*self.parts, during=(0.3, 1)), run_time=0.7
            )
            self.play(box.turn_to(self.space.first), run_time=3)
            self.play(turn(box.lettered, 1), appear(*self.note), run_time=0.5)
        with self.beat("plane", says="plane" if cloud.followed.all() else "plane_few", hold=1.2):
            self.play(turn(cloud.spread, 1), run_time=1.8)
            self.cue(2)
            self.play(turn(cloud.sided, 1), turn(cloud.thinned, 1), appear(self.key), run_time=0.8)
            self.play(turn(cloud.misses, 1), run_time=1)

    def turn_the_knobs(self) -> None:
        with self.beat("knobs", says="knobs_pinned" if self.training.no_intercept else "knobs", hold=0.2):
            self.wait(0.6)
            for stop in range(self.space.tries):
                self.play(turn(self.space.tried, stop + 1), run_time=0.6 if stop % 2 else 0.8)

    def train_the_plane(self) -> None:
        playback, space = self.playback, self.space
        costs = self.cost_bars(
            self.rooms.side,
            line=self.single.objective.best_cost,
            plane=lambda: self.cost_now(playback, space.settled, self.pair.best),
        )
        self.costs = _, was, cost = costs, *costs.tags
        starting = [turn(space.tried, space.tries + 1), self.box.turn_to(space.aside)]
        with self.beat("train", gif=True, hold=0.3):
            if self.brief.compact:  # a GIF stores a moving view frame by frame, and pays with its frame rate
                for each in starting:
                    each.jump()
            else:
                self.play(*starting, run_time=1.5)
            self.play(appear(cost, during=(0, 0.5)), run_time=0.6)
            self.follow(playback, 3)
        says = self.verdict(playback, self.single)
        best = playback.digits.cost(self.pair.objective.best_cost)
        with self.beat("result", says=says, cost=about(best), gif=True):
            self.play(turn(space.settled, 1), appear(was), draw(costs, during=(0.5, 1)), run_time=1.5)

    def read_a_weight(self) -> None:
        across, column, side = self.box.axes[0], self.dataset.x_column, self.rooms.side
        step = round_unit(across.span / 2.2)
        change = step * float(self.pair.coefficients(self.pair.best)[1])
        amount = self.amount(step, column)
        rise = Rise(self.cloud, 2 * step / across.span)
        run, up = rise.tags(f"+{amount}", signed(change))
        self.constant, *self.weights = coefficient_texts(
            self.pair, self.pair.best, self.playback.digits.shown
        )
        words, working = self.label("weight", weight=self.weights[0]), f"{number(change)} ÷ {number(step)}"
        weight = Tag(words, side.center, side, self.theme.slope, size="title", note=working)
        self.rise = rise, run, up, weight
        says = "rises" if change > 0 else "sinks" if change else "level"
        with self.beat("weight", says=says, second=self.second, amount=amount, change=number(abs(change))):
            self.play(vanish(*self.costs, self.key), dim(*self.cloud.sides, to=0.16), run_time=0.7)
            self.cue(2)
            self.play(draw(rise), appear(run, during=(0.5, 0.65)), appear(up, during=(0.85, 1)), run_time=3)
            self.cue(3)
            self.play(appear(weight), run_time=0.5)

    def write_the_equation(self) -> None:
        heading = self.label("sum", name=self.dataset.y_column.label)
        self.equation = equation = WeightedSum(
            self.rooms.side,
            heading,
            [*self.weights, *[self.constant] * self.pair.model.intercept],
            self.names,
        )
        with self.beat(
            "equation", poster=self.whole is self.pair, hold=max(reading_time(heading, *self.names), 2)
        ):
            self.play(vanish(*self.rise), dim(*self.cloud.sides, to=1), appear(self.key), run_time=0.7)
            self.play(draw(equation), run_time=2)

    def look_along_the_plane(self) -> None:
        box, cloud, room = self.box, self.cloud, self.room
        self.many = many = ManyInputs(
            self, self.whole, room, self.pair.objective.coefficients(self.pair.best)
        )
        plot, self.plot_room = many.plot, many.plot.region
        plot.glide_to(Region.around(room.center, min(room.width, 1.5 * room.height), room.height)).jump()
        with self.beat("edge", hold=1):
            self.wait(1.5)  # the equation is still being read
            self.play(*self.only(box, *cloud.parts, *self.note), run_time=0.7)
            self.play(
                box.turn_to(self.space.as_predicted(plot)),
                turn(box.lettered, 0, during=(0.1, 0.3)),
                turn(cloud.thinned, 0, during=(0.6, 1)),
                appear(plot, during=(0.55, 0.8)),
                run_time=4.5,
            )
            self.play(
                appear(*plot.parts[1:], during=(0, 0.6)),
                vanish(box, *cloud.parts, during=(0.3, 1)),
                run_time=0.8,
            )
        reading = Reading(plot)
        across, up = reading.tags(
            [*map(self.y_text, reading.values)], [*map(self.label, ("predicted", "actual"))]
        )
        with self.beat("predicted"):
            self.play(
                dim(plot.dots, plot.errors, to=0.4, during=(0, 0.15)),
                draw(reading, rate_func=steadily),
                appear(across, during=(0.35, 0.5)),
                appear(up, during=(0.85, 1)),
                run_time=3.4,
            )

    def compare_the_weights(self) -> None:
        pair, heading = self.pair, self.label("change", name=self.dataset.y_column.label)
        self.two = two = Comparison(pair, self.drawn_rows, self.room, self.many.bars, heading, self.amount)
        if self.brief.heading:
            self.announce(self.label("title_bars"), self.label("kicker"))
        plot = self.many.plot
        self.strips = *two.strips, two.dots_from(plot.point(now(plot.dots.x), now(plot.dots.y)))
        with self.beat("weights", hold=reading_time(heading, *self.names) + 1):
            self.play(*self.only(*self.note), draw(self.strips[-1], during=(0.1, 1)), run_time=1.4)
            self.play(appear(*two.strips), draw(two), run_time=1)
        leader, before = (
            plainly_larger(pair.effects(pair.best)),
            plainly_larger(pair.coefficients(pair.best)[1:]),
        )
        says = "bars_tied" if leader is None else "bars" if before in (None, leader) else "bars_reversed"
        with self.beat("bars", says=says, overtaker=pair.dataset.inputs[leader or 0][1].name):
            for dial in two.typical:
                self.play(turn(dial, 1, during=(0.25, 1)), run_time=1.9)

    def train_every_weight(self) -> None:
        many, bars, plot = self.many, self.many.bars, self.many.plot
        plot.glide_to(self.plot_room).jump()
        alike = alike_among(self.whole, bars.order[: bars.named])
        self.trade = alike and Trade(many, alike, self.drawn_rows)
        self.whole_cost = partial(self.cost_now, many.playback, many.settled, lambda: now(many.end))
        cost = many.tag(lambda: self.cost_words(self.whole_cost()))
        with self.beat("all", hold=0.2):
            self.play(
                vanish(*self.strips, during=(0, 0.3)),
                turn(self.two.joined, 1, during=(0, 0.7)),
                appear(bars, *plot.parts, during=(0.6, 1)),
                run_time=1.5,
            )
            self.remove(self.two)
            self.wait(0.7)
            self.play(turn(many.started, 1), appear(cost, during=(0.8, 1)), run_time=1.2)
            self.follow(many.playback, 1)
        one, two = self.single.objective.best_cost, self.pair.objective.best_cost
        costs = self.cost_bars(self.plot_room, one=one, two=two, all=self.whole_cost)
        with self.beat("verdict", says=f"all_{self.verdict(many.playback, self.pair)}"):
            self.play(turn(many.settled, 1), *self.only(bars, *self.note, *costs.tags), run_time=1.2)
            self.play(draw(costs), run_time=0.8)

    def share_a_weight(self, trade: Trade) -> None:
        bars = self.many.bars
        with self.beat("alike", hold=3):
            self.play(*self.only(bars, *self.note), turn(bars.focus, 1), run_time=0.8)
            self.play(appear(trade.chart), draw(trade.dots), run_time=1.2)
        if trade.end is None:
            return
        costs = self.cost_bars(self.plot_room, before=self.whole.objective.best_cost, traded=self.whole_cost)
        with self.beat("caution", hold=self.many.key.reading_time + 1.5):
            self.play(vanish(trade.chart, trade.dots, during=(0, 0.5)), draw(trade.cut), run_time=0.9)
            self.play(appear(costs, *costs.tags, *trade.answers), turn(bars.focus, 0), run_time=0.4)
            self.play(*self.many.warning(), run_time=0.4)
            self.play(turn(trade.made, 1), run_time=2.6)

    def sum_up(self) -> None:
        """On the plane, if it holds every input. Otherwise on the bars and their predictions."""
        if self.whole is self.pair:
            box, cloud = self.box, self.cloud
            if self.brief.heading:
                self.announce(self.label("title"), self.label("kicker"))
            with self.beat("recap"):
                self.play(*self.only(*self.note), run_time=0.6)
                for each in (box.turn_to(self.space.aside), turn(box.lettered, 1), turn(cloud.thinned, 1)):
                    each.jump()
                self.play(appear(box, *cloud.parts, self.key, self.equation), run_time=0.8)
            return
        many, trade = self.many, self.trade
        kept = [part for part in many.plot.parts if part is not many.plot.errors]
        kept += {many.key}.intersection(self.parts)
        undoing = [turn(trade.made, 0), turn(many.bars.focus, 0)] if trade else []
        with self.beat("recap", says="recap_shared" if trade else "recap", poster=True):
            self.play(*self.only(many.bars, *self.note, *kept), *undoing, run_time=1.4)
            if warning := many.warning():
                self.play(*warning, run_time=0.8)
                self.wait(many.key.reading_time)
