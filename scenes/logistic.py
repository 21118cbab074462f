"""Yes or no: a line bends into an S, which the log loss scores and descent fits."""

from functools import cached_property, partial

import numpy as np

from fitreel.core.errors import SceneError
from fitreel.core.studies import logistic as study
from fitreel.core.studies.shared.question import asked_x
from fitreel.data.catalog import BUNDLED
from fitreel.scenes.base import SCORING, STARTING, STEPPING
from fitreel.scenes.film.scene import FilmScene
from fitreel.scenes.film.terms import lay_the_ruler
from fitreel.scenes.props.logistic import formulas
from fitreel.scenes.props.logistic.answers import is_named
from fitreel.scenes.props.logistic.boundary import Bounds
from fitreel.scenes.props.logistic.one_input import AnswerWorld
from fitreel.scenes.props.logistic.pictures import OverTheSum, OverTwoAxes
from fitreel.scenes.props.logistic.price import OneDot
from fitreel.scenes.props.logistic.rings import inner_rings
from fitreel.scenes.props.shared.query import Query, x_pin
from fitreel.scenes.props.shared.rolling import method_tag
from fitreel.scenes.world.chart import PINNED
from fitreel.stage.bowl import SurfaceTrail
from fitreel.stage.live import Dial, blend
from fitreel.stage.motion import appear, dim, draw, turn, vanish
from fitreel.stage.numbers import count, number, percent
from fitreel.stage.part import Part
from fitreel.stage.playback import Playback, speeding_up
from fitreel.stage.terrain.fit_landscape import FitLandscape

SURE, WRONG, UNLIKELY = 0.9, 0.02, 0.3  # the chances of a yes that one dot is given, to show what each costs
NEARLY = 0.25  # a second input "does the work" if, alone, it loses at most this share of the gain
FLAT = 0.8  # an S whose log odds change less across the rows


class Logistic(FilmScene):
    honours = STEPPING | STARTING | SCORING - {"huber_delta"}
    only_loss = "log"
    extras = ("power", "restart", "map")
    labels = {
        "kicker": "Logistic regression",
        "title": "Yes or no",
        "penguins": "penguins",
        "rows": "rows",
        "yes": "yes",
        "no": "no",
        "other": "not {yes}",
        "is": "{y} = {answer}",
        "is_not": "{y} ≠ {answer}",
        "chance_axis": "Chance of {yes}",
        "column_axis": "{y}: chance of {yes}",
        "chance": "chance of {yes}",
        "z_gives": "z = {z} → {chance}",
        "given_axis": "Chance given to the true answer",
        "price_axis": "Cost of one dot",
        "squared": "squared miss",
        "logarithm": "−ln(chance)",
        "for": "{answer}: {chance}",
        "lowest": "lowest point",
        "log_loss": "log loss",
        "guess": "guess {answer}",
        "even": "even odds",
        "even_at": "even odds at",
        "wrong": "{wrong} guessed wrong",
        "alone": "before: {before}",
        "each_alone": "x₁ alone: {before}    x₂ alone: {second}",
        "short": "not the best fit; stopped at step {steps}",
        "endless": "no minimum; stopped at step {steps}",
        "sum_axis": "Weighted sum of all {inputs} inputs (log odds)",
    }
    sentences = {
        "lead_in": "Not every answer is a number.",
        "answers": "Can {x} tell us whether {y} is {answer}? Gather each yes around 1, and each no around 0.",
        "answers_named": "Some of these {things} are {answer}. Can we tell which by {x}? "
        "Gather each yes around 1, and each no around 0.",
        "line": "Can a straight line give the chance of a yes?",
        "nonsense": "Here it says {chance}. Nonsense! A chance lies between 0 and 1.",
        "bounded": "Here it can. But nothing keeps a line between 0 and 1.",
        "bend": "So squash it into an S that stays inside: the sigmoid.",
        "power": "Give it any number, z, and it gives back a chance.",
        "knobs": "The sigmoid turns a line's height, z, into a chance. So {c} slides the S, and {m} steepens it.",
        "dot": "How good is an S? Take one yes, and read its chance.",
        "wrong": "A high chance costs little. But being sure and wrong costs without limit.",
        "square": "That is a logarithm. A squared miss would stop at 1: too forgiving.",
        "no": "For a no, take the rest of the chance.",
        "score": "Average every dot's cost: that is the log loss.",
        "score_priced": "Average every dot's cost: the log loss. Then add the penalty.",
        "restart": "Start afresh, from even odds.",
        "restart_given": "Start afresh, from this S.",
        "bowl": "Over {m} and {c}, the cost makes a bowl. This ball is our S.",
        "bowl_long": "Over {m} and {c}, the cost makes a trough. This ball is our S.",
        "bowl_open": "Over {m} and {c}, the cost makes a trough with no bottom. This ball is our S.",
        "descend": "From any start, gradient descent steps downhill, just as for a line.",
        "descend_rising": "Gradient descent steps as it does for a line. But this run gains next to nothing.",
        "descend_level": "Gradient descent steps as it does for a line. Here it starts near the bottom.",
        "map": "From above, the rings close around the lowest point.",
        "map_open": "From above, no ring ever closes.",
        "fitted_best": "The S that fits best. This is logistic regression.",
        "fitted_flat": "This is logistic regression. Here the best S is nearly flat.",
        "fitted_short": "This is logistic regression, but the run ends short of a best S.",
        "fitted_endless": "No S is best here: one cut parts yes from no, so a steeper S always costs less.",
        "units": "Lift off the ruler, and read the S in real units.",
        "boundary_either": "At {where}, the odds are even. That is the boundary: on its shaded side, we guess yes.",
        "boundary_weak": "The odds are even at {where}, but close to even everywhere. That boundary means little.",
        "boundary_yes": "There is no boundary in sight: yes is likelier all the way.",
        "boundary_no": "There is no boundary in sight: no is likelier all the way.",
        "boundary_neither": "The odds are even all the way, so this S cannot choose.",
        "ask": "And when {x} is {where}? Then z is about {z}, so the chance of a yes is {chance}.",
        "second": "Now add {second}. Let it set each dot's height.",
        "second_shaded": "Now try {second}. Let it set each dot's height.",
        "misses": "Our boundary ignores that height, and leaves {wrong} on the wrong side.",
        "misses_alike": "So far, every dot gets the same guess. That is wrong for {wrong}.",
        "swing_best": "Give the new input a knob. Descent swings the boundary, leaving {wrong} wrong.",
        "swing_second": "Give the new input a knob. That leaves {wrong} wrong. By itself, it would leave {second}.",
        "swing_idle": "Give the new input a knob. Here that brings no fewer mistakes: {wrong}.",
        "swing_none": "Descent gets one more knob, but the same answer stays likelier for every dot.",
        "swing_short": "Descent gets one more knob, but stops short of a best fit.",
        "swing_endless": "Descent swings the boundary. A straight cut parts yes from no, so a surer fit always costs less.",
        "formula": "The S now weighs both, in real units. Away from the boundary, it grows surer.",
        "sum": "Now use all {inputs} inputs. Give each a weight, add them up, and put the sum through the S.",
        "weigh_best": "Descent tunes the weights, to push each yes to the right and each no to the left.",
        "weigh_none": "Descent tunes the weights, but the same answer stays likelier for every dot.",
        "weigh_short": "Descent tunes the weights, but stops short of a best fit.",
        "weigh_endless": "Descent tunes the weights. They can part yes from no, so larger ones always cost less.",
    }

    @cached_property
    def world(self) -> AnswerWorld:
        return AnswerWorld(self)

    def construct(self) -> None:
        if not self.dataset.is_yes_or_no:
            raise SceneError(
                f'logistic needs a y that holds both yes and no, or 1 and 0, and "{self.dataset.y_column.name}" '
                "does not. Choose such a column with -y, or name the answer that counts as yes with --positive."
            )
        world, self.is_only_input = self.world, not self.dataset.further_inputs
        self.is_flat, self.is_priced = np.ptp(world.last(self.x)) < FLAT, self.training.given(["l1", "l2"])
        self.inset = [world.scatter, world.rows, world.line]
        self.picture = [*self.inset, *world.keys]
        self.try_a_line()
        self.bend_it()
        self.price_one_dot()
        self.descend(playback := Playback(world.run))
        formula = self.read_the_s(playback)
        if self.is_only_input:
            self.ask(formula)
        else:
            go_on = self.add_a_second_input if len(self.dataset.inputs) == 2 else self.weigh_all_inputs
            go_on(Playback(study.run_on_all(self.dataset, self.training, world.last)))

    def cost_words(self, playback: Playback | None = None) -> str:
        return (
            f"{self.label('cost' if self.is_priced else 'log_loss')} {(playback or self.world).cost_text()}"
        )

    def note(self, playback: Playback, later: str = "") -> str:
        """A still has no captions, so the picture itself admits that a run did not end on the best fit."""
        if playback.index() == playback.run.steps and (ending := study.ending(playback.run)) != "best":
            return self.label(ending, steps=playback.step_text())
        return later if playback.step() else ""

    def try_a_line(self) -> None:
        world, plot, line = self.world, self.world.scatter, self.world.straight
        self.open_on(plot, world.rows, *world.stack_keys())
        things = self.label("penguins" if self.dataset.credit == BUNDLED["penguins"].credit else "rows")
        yes = answers[1] if (answers := self.dataset.y_column.answers) else self.label("yes")
        with self.beat(
            "answers", says="answers" + "_named" * is_named(self), answer=yes, things=things, hold=1
        ):
            self.wait(1.6)
            self.cue(2 + is_named(self))
            self.show(plot, world.rows, *world.keys, turn(plot.scaled, 1), turn(world.parted, 1), seconds=2.2)
        with self.beat("line", hold=1.2):
            self.play(draw(world.line), run_time=1.8)
        x = study.wildest(line, world.along[6:-6], 0.3)
        chance, marks = ("", []) if x is None else (percent(float(line(x))), world.point_out(x))
        with self.beat("bounds", says="nonsense" if marks else "bounded", chance=chance):
            self.play(draw(Bounds(plot, line)), appear(*marks, during=(0.6, 1)), run_time=1.4)

    def bend_it(self) -> None:
        world, plot = self.world, self.world.scatter
        self.next_picture(*self.picture)
        with self.beat("bend", hold=1):
            self.play(turn(world.bent, 1, during=(0, 0.7)), turn(plot.loose, 0, during=(0.7, 1)), run_time=3)
        if self.plays("power"):
            self.next_picture(*self.inset, world.fill_the_frame(world.below))  # notes need the keys' room
            with self.beat("power", hold=1):
                self.play(appear(formulas.sigmoid(world.band), *formulas.rider(world, slid := Dial())))
                self.play(turn(slid, 1, during=(0.15, 1)), run_time=2.6)
        self.next_picture(*self.inset, dim(world.rows))
        lay_the_ruler(self, world)
        self.picture += [world.ruler] * world.knobs.has_ruler
        self.next_picture(
            *self.picture,
            world.fill_the_frame(world.below),
            turn(plot.ticks, 1),
            dim(world.rows, to=1),
            seconds=0.7,
        )
        with self.beat("knobs", hold=0.4):
            self.play(appear(*formulas.squashed(world.band), *world.knob_tags()), run_time=0.6)
            self.cue(2)
            for odds in world.tries():
                self.play(world.take(odds), run_time=1.1)
                self.play(world.take(world.first), run_time=0.7)

    def price_one_dot(self) -> None:
        world, dot = self.world, OneDot(self.world)
        self.next_picture(*self.picture, dim(world.rows), world.fill_the_frame(), seconds=0.8)
        with self.beat("dot", hold=1.4):
            self.play(dot.give(SURE), run_time=1.2)
            self.play(appear(*dot.yes))
        self.next_picture(*self.inset, *dot.yes, dot.chart, dot.make_room(), seconds=1.1)
        with self.beat("wrong", hold=1):
            self.play(draw(dot.curve), appear(*dot.price, during=(0.4, 1)), run_time=0.9)
            self.play(dot.give(WRONG, during=(0.25, 0.9)), appear(dot.name, during=(0.9, 1)), run_time=3.6)
        with self.beat("square"):
            self.play(draw(dot.square[0]), appear(dot.square[1]), run_time=1.5)
        self.next_picture(*(priced := [*self.inset, dot.chart, dot.curve]), dot.name)
        with self.beat("no", hold=2):
            dot.answer.value = 0
            self.play(dot.give(UNLIKELY))
            self.play(appear(*dot.no), appear(*dot.price, during=(0.5, 1)), run_time=1.2)
        zoom, rows, level = dot.average(self.cost_words, landed := Dial())
        self.next_picture(*priced, zoom, world.take(world.first), dim(world.rows, to=1), seconds=1)
        with self.beat("score", says="score_priced" if self.is_priced else "score", hold=1.4):
            self.play(appear(rows, during=(0, 0.1)), turn(landed, 1), run_time=1.8)
            self.play(draw(level[0]), appear(level[1]), run_time=0.7)

    def descend(self, playback: Playback) -> None:
        world, run, ending = self.world, playback.run, study.ending(playback.run)
        method, has_bottom = method_tag(self, run, world.subject), run.problem.minimum is not None
        cost = world.by_the_ball(self.cost_words, *method)
        is_long = isinstance(ground := world.orbit.landscape, FitLandscape) and ground.is_cut
        inset = *self.inset, world.m_tag, world.c_tag
        self.next_picture(*inset, *world.floor, world.step_aside(), seconds=1.2)
        with self.beat("bowl", says="bowl" + ("_long" * is_long if has_bottom else "_open"), hold=1):
            self.play(draw(world.bowl), run_time=1.6)
            self.cue(2)
            self.play(draw(world.bowl_ball), appear(cost, *method))
        if self.plays("restart"):
            with self.beat("restart", says="restart" if world.starts_even() else "restart_given", hold=1):
                self.play(world.move_to(run.weights[0]), run_time=2)
        # An endless run keeps its last steps for the full picture, where the S is seen to steepen.
        pause = round(run.steps**0.55) if ending == "endless" else run.steps
        says = "descend_level" if ending == "best" else "descend_rising"
        says = "descend" if playback.cost_shown(pause) < 0.99 * playback.cost_shown(0) else says
        lowest = [world.bottom, world.bottom_tag([cost])] * has_bottom
        with self.beat("descend", says=says, gif=self.is_only_input, hold=1.2):
            self.play(world.move_to(run.weights[0], during=(0, 0.8)), run_time=1.3)
            self.add(SurfaceTrail(world.bowl, run.weights, playback.step))
            stepping = world.following(run.weights, speeding_up(playback.step, pause))
            self.play(stepping, appear(*lowest, during=(0.85, 1)), run_time=3.6)
        if self.plays("map"):
            with self.beat("map", says="map" if has_bottom else "map_open", hold=1.5):
                self.play(
                    turn(world.orbit.overhead, 1), vanish(cost, *lowest[1:], during=(0, 0.3)), run_time=1.8
                )
                self.play(appear(*inner_rings(world) if has_bottom else []))

    def read_the_s(self, playback: Playback) -> list[Part]:
        """Returns the formula that it leaves on stage, if any."""
        world, run, is_last = self.world, playback.run, self.is_only_input
        is_best = (ending := study.ending(run)) == "best"
        formula = formulas.in_numbers(world.band, run.weights[-1], world.knobs.ruled(self.x)) * is_best
        admission = [] if is_best else [world.over_it(self.cost_words, partial(self.note, playback))]
        says = "fitted_flat" if is_best and self.is_flat else f"fitted_{ending}"
        self.next_picture(*self.picture, world.fill_the_frame(world.below), seconds=1.5)
        with self.beat("fitted", says=says, gif=is_last, hold=1.2):
            if ending == "endless":
                self.play(world.following(run.weights, playback.to_end()), run_time=2.2)
            self.play(appear(*formula, *admission), run_time=0.5)
        real = formulas.in_numbers(world.band, run.problem.coefficients(run.weights[-1]), self.x)
        if is_last and world.knobs.has_ruler:
            with self.beat("units", gif=is_best):
                self.play(turn(world.ruler.drawn, 0), vanish(*formula, during=(0.6, 1)), run_time=1.2)
                self.play(appear(*(formula := real * is_best)), turn(world.scatter.ruled, 0), run_time=0.7)
            self.picture.remove(world.ruler)
        (guide, even), likelier = world.even_odds(), world.likelier
        where = self.x_text(world.last.even_at if likelier == "either" else world.scatter.x.high)
        says = "boundary_weak" if likelier == "either" and self.is_flat else f"boundary_{likelier}"
        with self.beat("boundary", says=says, where=where, gif=is_last, poster=is_last, hold=1.4):
            self.play(draw(guide), appear(even, during=(0.7, 1)), run_time=0.9)
            if says == "boundary_either":
                self.cue(2)
                self.play(vanish(*world.keys, during=(0, 0.5)), appear(*world.guesses(even)), run_time=0.6)
        return formula

    def ask(self, formula: list[Part]) -> None:
        world, x, where = self.world, asked_x(self.dataset), self.asked_text()
        query = Query(world.scatter, x, chance := float(world.last.chances(x)))
        self.next_picture(*self.picture, *formula, turn(world.scatter.ticks, PINNED), dim(world.rows))
        z = number(round(float(world.last(x)), 1))
        with self.beat("ask", where=where, z=z, chance=percent(chance), hold=2.5):
            self.play(draw(query), appear(x_pin(world, where, x)), run_time=1.2)
            self.cue(2)
            self.play(
                turn(query.answered, 1), turn(query.across, 1), appear(world.answer_to(query, z, chance))
            )

    def add_a_second_input(self, playback: Playback) -> None:
        world, run, outcome = self.world, playback.run, study.outcome(playback.run)
        more, second = OverTwoAxes(world, playback), self.dataset.further_inputs[0][1].name
        asks, finds = (
            ("second", "misses") if world.likelier == "either" else ("second_shaded", "misses_alike")
        )
        with self.beat("more", says=asks, second=second, hold=1):
            self.cue(2)
            self.show(world.rows, more.plot, *more.keys, world.send_rows(more.places), seconds=2.6)
        before, says = count(more.before), f"swing_{outcome}"
        alone, second = self.label("alone", before=before), ""
        if outcome == "best" and more.after >= more.before:
            says = "swing_idle"
        elif outcome == "best":
            second = count(rival := study.mistakes_of_the_second(self.dataset, self.training))
            if rival <= blend(more.after, more.before, NEARLY):
                says, alone = "swing_second", self.label("each_alone", before=before, second=second)
        note = partial(self.note, playback, alone)
        wrong = world.over_it(lambda: self.label("wrong", wrong=more.wrong()), note)
        with self.beat("misses", says=finds, wrong=before, gif=True):
            self.play(draw(more.boundary), appear(more.boundary.shade), run_time=1.4)
            self.play(appear(more.rings, wrong, during=(0.4, 1)), run_time=1.4)
        with self.beat("refit", says=says, wrong=count(more.after), second=second, gif=True, poster=True):
            self.play(turn(more.begun, 1))
            self.cue(2)
            self.play(more.swing(), appear(*more.last_name, during=(0.9, 1)), run_time=3)
        inputs = (x[self.rows] for x, _ in self.dataset.inputs)
        formula = formulas.in_numbers(world.band, run.problem.coefficients(run.weights[-1]), *inputs)
        if formula and outcome == "best":
            with self.beat("formula", poster=True):
                self.play(vanish(wrong, more.rings, during=(0, 0.4)), appear(*formula, during=(0.5, 1)))
                self.cue(2)
                self.play(turn(more.boundary.graded, 1), appear(*more.shade_names))

    def weigh_all_inputs(self, playback: Playback) -> None:
        world, more = self.world, OverTheSum(self.world, playback)
        cost = world.over_it(
            partial(self.cost_words, playback),
            partial(self.note, playback, self.label("alone", before=world.cost_text())),
        )
        self.next_picture(world.rows, more.plot, *more.keys, world.send_rows(more.places), seconds=2.6)
        with self.beat("more", says="sum", inputs=count(len(self.dataset.inputs)), gif=True, hold=1.5):
            self.play(draw(more.curve, more.guide), appear(more.even, cost, during=(0.5, 1)))
        with self.beat("refit", says=f"weigh_{study.outcome(playback.run)}", gif=True, poster=True, hold=3):
            self.play(playback.to_end(), run_time=3.9)
