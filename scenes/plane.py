"""A second input gives the scatter depth and makes the line a plane. With more, there is a bar for each weight."""

import numpy as np

from fitreel.core.dataset import Floats
from fitreel.core.errors import DataError, SceneError
from fitreel.core.rounding import round_unit
from fitreel.core.studies.plane import is_better, trade_among
from fitreel.core.studies.shared.fitting import Fitting, fitting_for
from fitreel.scenes.base import SCORING, STARTING, STEPPING
from fitreel.scenes.film.scene import FilmScene
from fitreel.scenes.props.plane.comparison import Comparison
from fitreel.scenes.props.plane.notes import Key, Rise, WeightedSum
from fitreel.scenes.props.plane.rooms import Rooms
from fitreel.scenes.props.plane.space import Space
from fitreel.scenes.props.shared import many_inputs
from fitreel.scenes.props.shared.coefficients import coefficient_texts
from fitreel.scenes.props.shared.hurrying import hurrying
from fitreel.scenes.props.shared.many_inputs import ManyInputs, stage_and_note
from fitreel.scenes.props.shared.weight_bars import BarGoals
from fitreel.scenes.world.tags import Tag
from fitreel.stage.frame.layout import GAP, Region
from fitreel.stage.live import Dial, Live, blend, now
from fitreel.stage.motion import appear, dim, draw, turn, vanish
from fitreel.stage.numbers import about, number
from fitreel.stage.playback import Playback


class Plane(FilmScene):
    honours = STEPPING | STARTING | SCORING | {"no_intercept"}
    needs = ("cost",)
    labels = {
        "kicker": "Several inputs",
        "title": "From a line to a plane",
        "title_bars": "A weight for each input",
        "line": "the best line",
        "two": "two inputs",
        "all": "all the inputs",
        "over": "over the plane",
        "under": "under it",
        "weight": "weight {weight}",
        "sum": "Predicted {name} =",
        "in_days": "days since {date}",
        **many_inputs.LABELS,
    }
    sentences = {
        "lead_in": "What if we know more than one thing?",
        "line": "With {x} alone, this is the best line. Could a second input do better?",
        "line_cost": "With {x} alone, this is the best line. Its cost is its average squared miss. Can we do better?",
        "depth": "Give {second} a direction of its own. Our plot was one side of a cloud.",
        "plane": "The line on the back wall spreads into a plane. Misses are still upright.",
        "knobs": "It has three knobs: a lift, and a tilt for each input.",
        "knobs_pinned": "Pinned to the origin, it has two knobs: a tilt for each input.",
        "train": "Start anywhere, and let gradient descent turn them.",
        "better": "The cost falls to about {cost}: the second input explains some misses.",
        "same": "The cost ends near {cost}, like the line's. The second input adds next to nothing.",
        "stopped": "This run ends short. Here is the best plane, which costs about {cost}.",
        "diverged": "This run has blown up. Here is the best plane, which costs about {cost}.",
        "rises": "Hold {second} still. Add {amount} to {x}, and the plane rises {change}. Per unit, that is its weight.",
        "sinks": "Hold {second} still. Add {amount} to {x}, and the plane sinks {change}. Per unit, that is its weight.",
        "level": "Hold {second} still. Add {amount} to {x}, and the plane stays level. So its weight is zero.",
        "equation": "To predict, multiply each input by its weight, and add up.",
        "edge": "A third input would need a fourth direction. So look along these lines of equal prediction.",
        "predicted": "Now across is the prediction. This plot works for any number of inputs.",
        "weights": "Which input counts more? Bare weights can't say, since scales differ.",
        "bars": "So compare them over a typical change: one standard deviation.",
        "bars_reversed": "Over a typical change, one standard deviation, {overtaker} wins: it varies more.",
        "all": "Now bring in the rest, and train afresh.",
        "all_better": "The cost is lower, though only unseen rows could prove the gain.",
        "all_same": "The other inputs add next to nothing.",
        "all_stopped": "This run ends short. Here are the best weights.",
        "all_diverged": "This run has blown up. Here are the best weights.",
        "caution": "These two are so alike that trading weight costs little. So a bar is no proof of cause.",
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
        rows = self.whole.rows_in_place_of(self.rows)
        self.space = space = Space(single, self.pair, rows, self.playback.step, *rooms.boxes)
        self.box, self.cloud = space.box, space.cloud
        self.key = Key(
            lambda: rooms.keys[0].toward(rooms.keys[1], space.moved_aside()),
            self.label("over"),
            self.label("under"),
        )
        c, further = single.predict(single.best, world.knobs.origin + np.array([0, world.knobs.unit]))
        self.open_on(world.scatter, world.dots, world.line, world.errors, world.move_to([c, further - c]))

    def best_cost(self, fitting: Fitting) -> str:
        return self.playback.digits.cost(fitting.objective.best_cost)

    def cost_words(self, playback: Playback, settled: Dial, end: Live[Floats]) -> str:
        """Of the run's steps, and of the `end` once the picture has settled there."""
        cost = playback.problem.cost(now(end)) if settled() > 0.5 else playback.run.costs[playback.index()]
        return f"{self.label('cost')} {playback.digits.cost(float(cost))}"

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
        world, self.line_cost = self.world, f"{self.label('cost')} {self.best_cost(self.single)}"
        with self.beat("line", says="line_cost" if self.tells_the_cost else "line", hold=1):
            at = world.scatter.clearing(13 * GAP, 3 * GAP, world.points(), world.scatter.area.at(0.1, 0.9))
            cost = world.scatter_tag(self.line_cost, at, self.theme.error, (0, 0), size="title")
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
        with self.beat("plane", hold=1.2):
            self.play(turn(cloud.spread, 1), run_time=1.8)
            self.cue(2)
            self.play(turn(cloud.sided, 1), appear(self.key), run_time=0.8)
            self.play(turn(cloud.misses, 1), run_time=1)

    def turn_the_knobs(self) -> None:
        with self.beat("knobs", says="knobs_pinned" if self.training.no_intercept else "knobs", hold=0.2):
            self.wait(0.6)
            for stop in range(self.space.tries):
                self.play(turn(self.space.tried, stop + 1), run_time=0.6 if stop % 2 else 0.8)

    def train_the_plane(self) -> None:
        playback, space, halves, colors = self.playback, self.space, self.rooms.costs, self.theme
        cost = Tag(
            lambda: self.cost_words(playback, space.settled, self.pair.best),
            halves[0].center,
            halves[0],
            colors.error,
            size="title",
        )
        was = Tag(self.line_cost, halves[1].center, halves[1], colors.quiet, note=self.label("line"))
        self.costs = cost, was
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
        with self.beat("result", says=says, cost=about(self.best_cost(self.pair)), gif=True):
            self.play(turn(space.settled, 1), appear(was, during=(0.5, 1)), run_time=1.5)

    def read_a_weight(self) -> None:
        across, column, side = self.box.axes[0], self.dataset.x_column, self.rooms.side
        step = round_unit(across.span / 2.2)
        change = step * float(self.pair.coefficients(self.pair.best)[1])
        amount = f"{number(step)}\N{NO-BREAK SPACE}{column.unit}".strip()
        amount = self.label("days", days=number(step)) if column.first_date else amount
        rise = Rise(self.cloud, 2 * step / across.span)
        run, up = rise.tags(f"+{amount}", "+" * (change > 0) + number(change))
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
        equation = WeightedSum(
            self.rooms.side,
            heading,
            [*self.weights, *[self.constant] * self.pair.model.intercept],
            self.names,
        )
        reading = len(" ".join([heading, *self.names]).split()) / 3.5
        with self.beat("equation", poster=self.whole is self.pair, hold=max(reading, 2)):
            self.play(vanish(*self.rise), dim(*self.cloud.sides, to=1), appear(self.key), run_time=0.7)
            self.play(draw(equation), run_time=2)

    def look_along_the_plane(self) -> None:
        box, cloud, room = self.box, self.cloud, self.room
        self.many = many = ManyInputs(
            self, self.whole, room, self.pair.objective.coefficients(self.pair.best)
        )
        plot, self.plot_room = many.plot, many.plot.region
        plot.glide_to(Region.around(room.center, min(room.width, 1.5 * room.height), room.height)).jump()
        with self.beat("edge", hold=0.3):
            self.play(*self.only(box, *cloud.parts, *self.note), run_time=0.7)
            self.play(turn(cloud.levelled, 1), dim(*cloud.sides, to=0.45), run_time=1)
            self.cue(2)
            self.play(turn(box.lettered, 0, during=(0.6, 1)), run_time=1)
            self.play(box.turn_to(self.space.as_predicted(plot)), dim(*cloud.sides, to=1), run_time=3)
        with self.beat("predicted", hold=1):
            self.play(
                appear(*plot.parts, during=(0, 0.6)), vanish(box, *cloud.parts, during=(0.3, 1)), run_time=1.2
            )

    def compare_the_weights(self) -> None:
        self.two = two = Comparison(self.pair, self.many, self.weights)
        if self.brief.heading:
            self.announce(self.label("title_bars"), self.label("kicker"))
        with self.beat("weights", hold=1):
            self.play(self.many.plot.glide_to(self.plot_room), vanish(self.many.plot.errors), run_time=1.2)
            self.play(draw(two.bars), appear(*two.tags, during=(0.7, 1)), run_time=1.2)
        with self.beat("bars", says="bars_reversed" if two.overtaker else "bars", overtaker=two.overtaker):
            self.play(
                vanish(*two.tags, during=(0, 0.2)), turn(two.bars.scaled, 1, during=(0.2, 1)), run_time=2.4
            )

    def train_every_weight(self) -> None:
        many, bars, best, traded = self.many, self.many.bars, self.whole.best, Dial()
        if trade := trade_among(self.whole, tuple(bars.order[: bars.named].tolist())):
            many.end = lambda: blend(best, trade.weights, traded())
        cost = many.tag(lambda: self.cost_words(many.playback, many.settled, many.end), self.label("all"))
        was = many.aside(f"{self.label('cost')} {self.best_cost(self.pair)}", self.label("two"))
        with self.beat("all", hold=0.2):
            self.play(
                *self.only(bars, *(each for each in self.parts if each is not self.two.bars)), run_time=1
            )
            self.play(turn(many.started, 1), appear(cost, during=(0.8, 1)), run_time=1)
            self.follow(many.playback, 1)
        with self.beat("verdict", says=f"all_{self.verdict(many.playback, self.pair)}", poster=True):
            self.play(turn(many.settled, 1), appear(was, during=(0.5, 1)), run_time=1.2)
        if not trade:
            return
        bars.singled_out, goals = trade.inputs, BarGoals(bars, self.whole.effects(best))
        with self.beat("caution", hold=1):
            self.play(turn(bars.others_lit, 0.2), vanish(was), draw(goals), run_time=1)
            for share in (1, 0, 1):
                self.play(turn(traded, share), run_time=1.3)
