"""Yes or no: a line bends into an S, which the log loss scores and descent fits."""

from dataclasses import replace
from functools import cached_property, partial

import numpy as np

from fitreel.core.errors import SceneError
from fitreel.core.objective import Objective
from fitreel.core.run import Run
from fitreel.core.studies import logistic as study
from fitreel.core.studies.logistic import Odds
from fitreel.core.studies.shared.question import asked_x
from fitreel.scenes.base import SCORING, STARTING, STEPPING
from fitreel.scenes.film.scene import FilmScene
from fitreel.scenes.props.logistic import formulas
from fitreel.scenes.props.logistic.answers import Rows
from fitreel.scenes.props.logistic.boundary import Bounds
from fitreel.scenes.props.logistic.pictures import OverOneAxis, OverTheSum, OverTwoAxes, answer_names, filling
from fitreel.scenes.props.logistic.price import OneDot
from fitreel.scenes.props.logistic.rings import inner_rings
from fitreel.scenes.props.shared.aside import alone_in_the_column
from fitreel.scenes.props.shared.query import Query, x_pin
from fitreel.scenes.props.shared.rolling import method_tag
from fitreel.scenes.world.chart import PINNED
from fitreel.scenes.world.scatter import on_top
from fitreel.scenes.world.world import World
from fitreel.stage.bowl import SurfaceTrail
from fitreel.stage.frame.layout import GAP
from fitreel.stage.live import Dial, blend
from fitreel.stage.motion import Turn, appear, dim, draw, turn, vanish
from fitreel.stage.numbers import count, percent
from fitreel.stage.part import Part
from fitreel.stage.playback import Playback, speeding_up
from fitreel.stage.series import Residuals
from fitreel.stage.terrain.fit_landscape import FitLandscape

SURE, WRONG, UNLIKELY = 0.9, 0.02, 0.3  # the chances of a yes that one dot is given, to show what each costs
FLAT = 0.8  # an S whose log odds change less across the rows


class Logistic(FilmScene):
    honours = STEPPING | STARTING | SCORING - {"huber_delta"}
    only_loss = "log"
    labels = {
        "kicker": "Logistic regression",
        "title": "Yes or no",
        "yes": "yes",
        "no": "no",
        "other": "not {yes}",
        "is": "{y} = {answer}",
        "is_not": "{y} ≠ {answer}",
        "chance_axis": "Chance of {yes}",
        "column_axis": "{y}: chance of {yes}",
        "chance": "chance of {yes}",
        "given_axis": "Chance given to the true answer",
        "price_axis": "Cost of one dot",
        "squared": "squared miss",
        "logarithm": "−ln(chance)",
        "for": "{answer}: {chance}",
        "lowest": "lowest point",
        "log_loss": "log loss",
        "even": "even odds",
        "alone": "first input alone: {before}",
        "short": "not the best fit; stopped at step {steps}",
        "endless": "no minimum; stopped at step {steps}",
        "sum_axis": "Weighted sum of all {inputs} inputs (log odds)",
    }
    sentences = {
        "lead_in": "Not every answer is a number.",
        "answers": "Can {x} tell us whether {y} is {answer}? Put yes at 1, and no at 0.",
        "answers_stacked": "Can {x} tell us whether {y} is {answer}? Stack each yes at 1, each no at 0.",
        "line": "Can a straight line give the chance of a yes?",
        "nonsense": "Here it says {chance}. Nonsense! A chance lies between 0 and 1.",
        "bounded": "Here it can. But nothing keeps a line between 0 and 1.",
        "bend": "So squash it into an S: the sigmoid.",
        "power": "As this power of e shrinks, the fraction climbs. But it never passes 1.",
        "knobs": "Here {c} shifts it, and {m} steepens it.",
        "dot": "Now to score it. Take one yes, and read its chance.",
        "square": "Sure and wrong should cost dearly. But a squared miss never passes 1.",
        "wrong": "So use a logarithm. Each halving of the chance adds the same cost, without limit.",
        "no": "A no is given the rest: 1 minus the chance.",
        "score": "Average every dot's cost: that is the log loss.",
        "score_priced": "Average every dot's cost: the log loss. Then add the penalty.",
        "restart": "To find the best S, start afresh from even odds.",
        "restart_given": "To find the best S, start afresh from this one.",
        "bowl": "Over {m} and {c}, the cost makes a bowl. The ball is our S.",
        "bowl_long": "Over {m} and {c}, the cost makes a long trough. The ball is our S.",
        "bowl_open": "Over {m} and {c}, the cost makes a trough with no bottom. The ball is our S.",
        "descend": "Gradient descent steps downhill, just as for a line.",
        "descend_rising": "Gradient descent steps as it does for a line. But this run gains next to nothing.",
        "descend_level": "Gradient descent steps as it does for a line. Here it starts near the bottom.",
        "map": "From above, the rings close around the lowest point.",
        "map_open": "From above, no ring ever closes.",
        "fitted_best": "The S that fits best. This is logistic regression.",
        "fitted_flat": "This is logistic regression. Here the best S is nearly flat.",
        "fitted_short": "This is logistic regression, but the run ends short of a best S.",
        "fitted_endless": "No S is best here: one cut parts yes from no, so a steeper S always costs less.",
        "boundary_either": "At {where}, the odds are even: the boundary between yes and no.",
        "boundary_weak": "The odds are even at {where}, but close to even everywhere. That boundary means little.",
        "boundary_yes": "There is no boundary in sight: yes is likelier all the way.",
        "boundary_no": "There is no boundary in sight: no is likelier all the way.",
        "boundary_neither": "The odds are even all the way, so this S cannot choose.",
        "ask": "And when {x} is {where}? The chance of a yes is {chance}.",
        "second": "Add a second input. The line now marks that boundary, and shading shows the chance.",
        "second_shaded": "Add a second input. Shading now shows the chance, and a line will mark any boundary.",
        "swing_best": "With one more knob, descent swings the boundary into place.",
        "swing_none": "Descent gets one more knob, but the same answer stays likelier for every dot.",
        "swing_short": "Descent gets one more knob, but this run ends short of a best fit.",
        "swing_endless": "Descent swings the boundary. A straight cut parts yes from no, so a surer fit always costs less.",
        "formula": "Their weighted sum goes through the same S.",
        "sum": "Now use all {inputs} inputs. Give each a weight, add them up, and put the sum through the S.",
        "weigh_best": "Descent tunes the weights, to push each yes to the right and each no to the left.",
        "weigh_none": "Descent tunes the weights, but the same answer stays likelier for every dot.",
        "weigh_short": "Descent tunes the weights, but this run ends short of a best fit.",
        "weigh_endless": "Descent tunes the weights. They can part yes from no, so larger ones always cost less.",
    }

    @cached_property
    def world(self) -> World:
        return World(self, training=study.on_the_first_input(self.dataset, self.training))

    def construct(self) -> None:
        self.check_the_task()
        self.set_stage()
        self.try_a_line()
        self.bend_it()
        self.price_one_dot()
        self.score()
        self.descend()
        self.find_the_boundary()
        if self.is_only_input:
            self.ask()
        else:
            self.add_the_other_inputs()

    def check_the_task(self) -> None:
        if not self.dataset.is_yes_or_no:
            raise SceneError(
                f'logistic needs a y that holds both yes and no, or 1 and 0, and "{self.dataset.y_column.name}" '
                "does not. Choose such a column with -y, or name the answer that counts as yes with --positive."
            )

    def set_stage(self) -> None:
        world, line, self.bent, self.piled = self.world, study.straight_line(self.dataset), Dial(), Dial()
        self.line, self.first = line, study.bent(line)
        self.last = Odds.of(world.problem, world.run.weights[-1])
        self.is_flat, self.is_only_input = np.ptp(self.last(self.x)) < FLAT, not self.dataset.further_inputs
        self.move_to(self.first).jump()
        self.one = one = OverOneAxis(
            self, self.data_axes()[0], lambda x: blend(line(x), world.heights(x), self.bent())
        )
        one.name_the_answers(self.x, line, self.last.chances)
        world.scatter, self.stacks = one.plot, one.stacked(self.x)
        self.dots = Rows(
            lambda: one.plot.point(*blend(np.array([self.x, self.y]), self.stacks, self.piled())),
            self.y,
            lambda: one.radius * (one.plot.area.width / self.layout.stage.width * 1.05) ** 0.55,
        )
        self.inset: list[Part] = [one.plot, self.dots, one.model]
        self.picture = [*self.inset, *one.keys]
        self.open_on(self.named("scatter", one.plot), self.named("dots", self.dots))

    def move_to(self, odds: Odds) -> Turn:
        return self.world.move_to(odds.weights(self.world.problem))

    def cost_words(self, playback: Playback | None = None) -> str:
        name = self.label("cost" if self.training.given(["l1", "l2"]) else "log_loss")
        return f"{name} {(playback or self.world).cost_text()}"

    def try_a_line(self) -> None:
        one, line = self.one, self.line
        says = "answers_stacked" if any(self.stacks[1] != self.y) else "answers"
        with self.beat("answers", says=says, answer=(self.dataset.y_column.answers or "01")[1], hold=1):
            self.play(appear(*one.keys, during=(0.5, 1)), run_time=1.6)
            self.cue(2)
            self.play(turn(self.piled, 1), run_time=1.8)
        with self.beat("line", hold=1.6):
            self.play(draw(one.model), run_time=1.8)
        chance, marks = "", []
        if (x := study.wildest(line, one.along[6:-6], 0.3)) is not None:
            chance, marks = percent(float(line(x))), one.point_out(x, float(line(x)))
        with self.beat("bounds", says="nonsense" if marks else "bounded", chance=chance):
            self.play(draw(Bounds(one.plot, line)), appear(*marks, during=(0.6, 1)), run_time=1.4)

    def bend_it(self) -> None:
        one, first = self.one, self.first
        steeper = float(np.copysign(2 * abs(first.slope) + 2 / self.x.std(), first.slope))
        tries = replace(first, height=first.height + 1.8), replace(first, slope=steeper)
        formula = formulas.InSymbols(one, first, *(one.course(each.chances) for each in (first, *tries)))
        self.next_picture(*self.picture)
        with self.beat("bend", hold=1):
            self.play(turn(self.bent, 1), run_time=2.4)
        with self.beat("power", hold=1):
            self.play(appear(formula.formula, *formula.probe), run_time=0.7)
            self.wait(0.6)
            self.play(turn(formula.slid, 1), run_time=3.6)
        with self.beat("knobs", hold=0):
            self.play(vanish(*formula.probe), run_time=0.3)
            for odds in tries:
                self.play(self.move_to(odds), run_time=1.1)
                self.play(self.move_to(first), run_time=0.8)

    def price_one_dot(self) -> None:
        inset, room = self.layout.split(5, 6, gap=3 * GAP)
        dot = OneDot(self.one, self.world.heights, room)
        self.next_picture(*self.picture)
        with self.beat("dot", hold=1.4):
            self.play(
                self.move_to(self.first.giving(dot.x[1], SURE)),
                draw(dot.yes[0]),
                dim(self.dots),
                run_time=1.2,
            )
            self.play(draw(dot.yes[1]), appear(*dot.yes[2:], during=(0.5, 1)), run_time=1)
        with self.beat("square", hold=1.2):
            self.show(*self.inset, *dot.yes, dot.chart, self.one.plot.glide_to(inset, 0), seconds=1.1)
            self.play(draw(dot.curve), appear(*dot.price, dot.square[1], during=(0.6, 1)), run_time=0.9)
            self.play(self.move_to(self.first.giving(dot.x[1], WRONG)), run_time=2.6)
        with self.beat("wrong", hold=1.5):
            self.add(dot.square[0])
            self.play(*dot.take_the_log(), appear(dot.name, during=(0.7, 1)), run_time=1.9)
            self.cue(2)
            self.play(draw(dot.halvings), run_time=2.8)
        with self.beat("no", hold=1.8):
            self.play(vanish(*dot.yes, *dot.square, dot.halvings, *dot.price), run_time=0.4)
            dot.answer.value = 0
            self.play(self.move_to(self.first.giving(dot.x[0], UNLIKELY)), draw(dot.no[0]), run_time=1)
            self.play(draw(dot.no[1]), appear(*dot.no[2:], *dot.price, during=(0.4, 1)), run_time=1.2)

    def score(self) -> None:
        world, one, first, start = self.world, self.one, self.first, self.world.run.weights[0]
        self.errors = on_top(Residuals(one.plot, self.x, self.y, world.heights))
        afresh = Odds.of(world.problem, start)
        with self.beat(
            "score", says="score_priced" if self.training.given(["l1", "l2"]) else "score", hold=1.6
        ):
            self.show(
                *self.picture, world.fill_the_frame(), self.move_to(first), dim(self.dots, to=1), seconds=1.2
            )
            taken = (
                one.course(first.chances),
                one.course(afresh.chances),
                *np.linspace(*self.errors.ends(), 5),
            )
            cost = one.clear_tag(
                self.cost_words, self.theme.error, one.plot.area.center, *taken, size="title", plate=True
            )
            self.play(draw(self.errors), appear(cost, during=(0.7, 1)), run_time=1.5)
        is_even = study.likelier(afresh(one.along)) == "neither"
        with self.beat("restart", says="restart" if is_even else "restart_given", hold=1.2):
            self.wait(1)
            self.play(world.move_to(start), run_time=2)

    def descend(self) -> None:
        world, run, red = self.world, self.world.run, self.theme.error
        playback, ending, has_bottom = Playback(run), study.ending(run), run.problem.minimum is not None
        cost = world.tag(
            self.cost_words,
            world.in_the_bowl,
            red,
            (np.sign(np.diff(world.orbit.place(run.weights[[0, -1]])[:, 0])[0]) or 1, 1),
            size="title",
            gap=2.6 * GAP,
            clear_of=[world.compass],
        )
        is_long = isinstance(ground := world.orbit.landscape, FitLandscape) and ground.is_cut
        with self.beat("bowl", says="bowl" + ("_long" * is_long if has_bottom else "_open"), hold=1):
            self.show(
                *self.inset, self.errors, *world.floor, alone_in_the_column(world, self.one.plot), seconds=1.2
            )
            self.play(draw(world.bowl), run_time=1.6)
            self.cue(2)
            self.play(
                draw(world.bowl_ball), appear(cost, *method_tag(self, run, world.subject)), run_time=0.6
            )
        # An endless run keeps its last steps for the full picture, where the S is seen to steepen.
        pause = round(run.steps**0.55) if ending == "endless" else study.settled(run)
        says = "descend_level" if ending == "best" else "descend_rising"
        says = "descend" if playback.cost_shown(pause) < 0.99 * playback.cost_shown(0) else says
        with self.beat("descend", says=says, gif=self.is_only_input, hold=0.4):
            self.add(SurfaceTrail(world.bowl, run.weights, playback.step))
            self.play(world.following(run.weights, speeding_up(playback.step, pause)), run_time=3.8)
        with self.beat("map", says="map" if has_bottom else "map_open", hold=1.5):
            self.play(turn(world.orbit.overhead, 1), vanish(cost, during=(0, 0.3)), run_time=1.8)
            if has_bottom:
                self.play(appear(*inner_rings(world)), draw(world.bottom), run_time=1)
        is_flat = ending == "best" and self.is_flat
        with self.beat(
            "fitted", says="fitted_flat" if is_flat else f"fitted_{ending}", gif=self.is_only_input, hold=1.5
        ):
            self.show(*self.picture, world.fill_the_frame(), seconds=1.5)
            self.play(
                world.following(run.weights, playback.to_end()), run_time=2.2 if ending == "endless" else 0.5
            )

    def shortfall(self, run: Run[Objective]) -> str:
        """A still has no captions, so the picture itself admits that a run did not end on the best fit."""
        ending = study.ending(run)
        return "" if ending == "best" else self.label(ending, steps=count(run.steps))

    def find_the_boundary(self) -> None:
        one, last, likelier = self.one, self.last, study.likelier(self.last(self.one.along))
        x, (guide, even) = last.even_at if likelier == "either" else one.plot.x.high, one.even_odds(last)
        taken = one.course(last.chances), one.guides(x, 0.5), filling(even.box())
        notes: list[Part] = []
        if admission := self.shortfall(self.world.run):
            notes += [
                one.clear_tag(self.cost_words(), self.theme.error, even.box().center, *taken, note=admission)
            ]
        elif self.is_only_input:
            notes += formulas.in_numbers(one, self.world.run, *taken)
        says = "boundary_weak" if likelier == "either" and self.is_flat else f"boundary_{likelier}"
        with self.beat(
            "boundary",
            says=says,
            where=self.x_text(x),
            gif=self.is_only_input,
            poster=self.is_only_input,
            hold=2.2,
        ):
            self.play(draw(guide), appear(even, during=(0.7, 1)), run_time=1.2)
            self.play(appear(*notes), run_time=0.6)
            self.rest(1.2, sparing=2)  # to read them, with captions or without

    def ask(self) -> None:
        one, x, where = self.one, asked_x(self.dataset), self.asked_text()
        query = Query(one.plot, x, chance := float(self.last.chances(x)))
        taken = one.course(self.last.chances), one.guides(x, chance)
        note = self.label("chance", yes=answer_names(self)[1])
        answer = one.clear_tag(percent(chance), self.theme.model, query.top(), *taken, size="hero", note=note)
        self.next_picture(*self.picture, turn(one.plot.ticks, PINNED))
        with self.beat("ask", where=where, chance=percent(chance), hold=2.5):
            self.play(draw(query), appear(x_pin(self.world, where, x)), run_time=1.2)
            self.cue(2)
            self.play(turn(query.answered, 1), turn(query.across, 1), appear(answer), run_time=1)

    def add_the_other_inputs(self) -> None:
        run, inputs = study.run_on_all(self.dataset, self.training, self.last), len(self.dataset.inputs)
        playback, gone, are_two = Playback(run), Dial(), inputs == 2
        more = OverTwoAxes(self, playback) if are_two else OverTheSum(self, playback)
        dots = Rows(lambda: blend(self.dots.places(), more.places(), gone()), self.y, more.radius)
        note = self.shortfall(run) or self.label("alone", before=self.world.cost_text())
        near = more.plot.area.at(1, 0.3)
        cost = more.clear_tag(
            partial(self.cost_words, playback), self.theme.error, near, size="title", note=note
        )
        cost.note = lambda: note * (playback.index() == run.steps)
        has_boundary = study.likelier(self.last(self.one.along)) == "either"
        says = "sum" if not are_two else "second" if has_boundary else "second_shaded"
        with self.beat("more", says=says, inputs=count(inputs), gif=True, hold=1.5):
            self.remove(self.dots).add(dots)
            self.play(*self.only(dots, more.plot, *more.backdrop, *more.keys), turn(gone, 1), run_time=2.4)
            self.play(draw(more.model), appear(*more.at_first, during=(0.5, 1)), run_time=1.1)
        says = f"{'swing' if are_two else 'weigh'}_{study.outcome(run)}"
        with self.beat("refit", says=says, gif=True, poster=True):
            self.play(
                speeding_up(playback.step, study.settled(run)),
                vanish(*more.at_first, during=(0, 0.05)),
                appear(cost, during=(0.05, 0.15)),
                run_time=3.4,
            )
            self.play(playback.to_end(), appear(*more.evens), run_time=0.5)
        if are_two and not self.shortfall(run) and (formula := formulas.in_numbers(more, run)):
            with self.beat("formula", poster=True, hold=3):
                self.play(vanish(cost, during=(0, 0.4)), appear(*formula, during=(0.5, 1)), run_time=1.2)
