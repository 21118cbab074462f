"""Any typed cost as terrain: why the start matters, and what a saddle does to descent."""

from functools import partial

import numpy as np

from fitreel.core.dataset import Floats
from fitreel.core.studies.landscape import calms, creeps, opening_of, outing_for, stretch_of, swings_of
from fitreel.core.studies.shared.ground import ending_of
from fitreel.scenes.film.scene import FilmScene
from fitreel.scenes.props.landscape.legend import entries_for, laid_out, start_text
from fitreel.scenes.props.landscape.rival import divide_by_steepness, pushes_of, try_a_large_rate
from fitreel.scenes.props.landscape.roller import Dots, Roller, rolling
from fitreel.scenes.props.landscape.saddle import cross_a_saddle
from fitreel.scenes.props.landscape.signs import Signs
from fitreel.scenes.props.landscape.terrain import Axes, GroundLines, Probe, Terrain
from fitreel.scenes.world.tags import Tag
from fitreel.stage.frame.layout import DOWN, GAP, UP
from fitreel.stage.live import Dial, blend, now
from fitreel.stage.markers import Ring
from fitreel.stage.motion import Turn, appear, dim, draw, turn, vanish
from fitreel.stage.numbers import count, number
from fitreel.stage.part import Part

RIDING, WHOLE = 1.7, 1.4  # zooms


class Landscape(FilmScene):
    honours = frozenset(
        {"objective", "start_x", "start_y", "runners", "optimizer", "learning_rate", "steps", "momentum"}
        | {"schedule", "decay", "decay_every"}
    )
    draws_the_rows = False
    extras = ("map",)  # only after a duel with plain descent, which ends on its result
    labels = {
        "kicker": "Gradient descent",
        "title": "A cost is a landscape",
        "versus": "Plain descent against {method}",
        "log_scale": "log scale",
        "rate": "learning rate {rate}",
        "short_rate": "rate {rate}",
        "first_rate": "starting rate {rate}",
        "own_rates": "a rate for each start",
        "start": "start",
        "point": "x = {across}, y = {up}",
        "from": "from {point}",
        "ran": "{rate}; {steps} steps",
        "arrives": "{rate}; arrives in {steps} steps",
        "lags": "{rate}; still crawling",
        "ran_once": "{rate}; one step",
        "knob": "{knob}: steepness {steepness}",
        "moves": "moves {length}",
        "off_the_map": "off the map",
        "deepest": "deepest of {valleys}",
        "overshoot": "overshoot",
        "step_number": "step {step}",
        "each_step": "a dot for each step",
        "every": "a dot every {steps} steps",
        "up": "curves up",
        "down": "curves down",
        "steepness": "steepness",
        "saddle_name": "saddle",
        "saddle": "level, but no valley",
        "level": "level ground",
        "endless": "falls for ever",
        "edge": "stopped by the edge",
        "blown_up": "blown up",
        "out_of_steps": "out of steps",
    }
    sentences = {
        "lead_in": "Descent works on other costs too, whatever their shape.",
        "knobs": "Here x and y are not data, but two knobs. Each setting has a cost, drawn as a height.",
        "ground": "Do that everywhere, and the formula becomes a landscape.",
        "ground_squeezed": "Do that everywhere, and the formula becomes a landscape, here on a log scale.",
        "ask": "The ball sees none of this. It only feels the steepness under it. Where will it end up?",
        "leap_away": "Plain descent steps by the steepness times a rate. Try {rate}. "
        "It overshoots onto steeper ground, so each leap is longer.",
        "leap_climbs": "Plain descent steps by the steepness times a rate. Try {rate}. "
        "It overshoots, and the cost goes up.",
        "rival": "First try plain descent. Each step is the steepness times a rate. Can {method} do better?",
        "rival_smaller": "So it needs a smaller rate, such as {rate}. Can {method} do better?",
        "rival_crawls": "The steep walls need a tiny rate: {rate}. But on the gentle floor, that rate only crawls.",
        "divide": "Another rule, {method}, divides each knob's step by its recent steepness. "
        "So steepness no longer sets the length of a step.",
        "roll_gd": "It steps downhill, feels again, and repeats. This is gradient descent.",
        "roll_momentum": "This ball uses {method}. Like a heavy ball, it keeps some speed from each step to the next.",
        "roll_nesterov": "This ball uses {method}'s rule. It keeps some speed, and feels the ground a little way ahead.",
        "roll_rmsprop": "As it goes, {method} keeps dividing by the recent steepness.",
        "roll_adam": "It also steers by the average of the ground's recent pushes.",
        "roll_none": "From here, it has no step to take.",
        "onward_gd": "Now let it run. Each step is the steepness times a learning rate.",
        "onward_momentum": "Now race them, step for step. While the ground keeps pushing one way, the speed builds up.",
        "onward_nesterov": "Now race them, step for step. Speed builds up downhill, and looking ahead helps it to brake.",
        "onward_rmsprop": "Now race them, step for step. Thanks to the division, gentle ground need not mean tiny steps.",
        "onward_adam": "Now race them, step for step. Thanks to the division, gentle ground need not mean tiny steps.",
        "onward_calmed": "Now race them, step for step. Safe from the walls, {method} can afford a far higher rate.",
        "onward_none": "More steps would change nothing.",
        "end_valley": "It settles at the bottom of a valley: a local minimum. No small step leads any lower.",
        "end_lowest": "It settles at the lowest point of this ground. No small step leads any lower.",
        "end_saddle": "It stops where the ground is level. Yet this is no valley: there is lower ground beside it.",
        "end_level": "The ground here is level all round, so there is no way down to follow.",
        "end_endless": "It never settles. This way, the ground goes down for ever.",
        "end_edge": "It can go no further. The way down leads to where this cost does not exist.",
        "end_blown_up": "Its steps are too long for this ground. The cost blows up.",
        "end_out_of_steps": "Its steps run out before it settles.",
        "back_steady": "So far, the cost has never jumped up.",
        "back_calms": "The walls push in opposite ways, so their pushes cancel. What is left leads along the floor.",
        "back_overshoot": "But here the cost went up! The ground pushed back, yet the ball's speed carried it on.",
        "back_too_long": "But here the cost went up! The step set off downhill, but was too long, and hit the far side.",
        "whole_creeping": "Why {steps} steps? The walls are steep, but the floor is nearly flat, so it creeps along.",
        "whole": "Here is the whole run of {method}, and the formula that shaped its ground.",
        "rival_creeping": "The walls need a small rate, but the floor a large one. Such ground is what {method} is for.",
        "rival_passed": "{method} arrives in {steps} steps, with plain descent still crawling. "
        "Steep walls and a gentle floor are what {method} is for.",
        "rival_higher": "Plain descent is left higher up. At these rates, {method} does more with its steps.",
        "rival_lower": "Plain descent gets lower. On this ground, and at these rates, {method} is no help.",
        "rival_sooner": "At these rates, plain descent gets there in fewer steps. Not all ground needs {method}.",
        "rival_alike": "They end in much the same way. Here, the choice of rule matters little.",
        "rival_elsewhere": "They part ways. So the rule for stepping can change where a run ends.",
        "more_starts": "Now keep the rule, and change only the start. Will these end in the same place?",
        "more_runners": "Now keep the start, and change the way of stepping. Will they end in the same place?",
        "spread": "Each follows the ground under it.",
        "ends_together": "Yes. They all reach the same valley.",
        "ends_apart": "No. They find {valleys} valleys, and none can tell whether another is deeper.",
        "ends_tied": "No. They settle in different places, all equally low.",
        "ends_mixed": "No. They do not even end in the same way.",
        "ends_saddle": "Each stops on level ground, with lower ground beside it.",
        "ends_level": "Each stops on level ground, with no way down to follow.",
        "ends_endless": "None of them settles. For each, the ground goes down for ever.",
        "ends_edge": "None finds a valley. Each comes to the edge of where the cost exists.",
        "ends_blown_up": "They all blow up. Their steps are too long for this ground.",
        "ends_out_of_steps": "We cannot tell. Their steps run out before any of them settles.",
        "saddle": "Cut out this piece of the ground. One way, it curves up. The other way, it curves down. "
        "This level spot is a saddle.",
        "stall": "Send a ball down the ridge. The ground levels out, so it all but stops.",
        "stall_not": "Send a ball down the ridge. Small, plain steps would stall here, but this run does not.",
        "escape": "But it is a hair to one side, so in time it slides off. A saddle only delays it.",
        "map": "From above, it is a map. Each thin line joins points of equal cost.",
        "map_ridges": "From above, ridges part the valleys. The side that a ball starts on decides where it ends.",
    }

    def construct(self) -> None:
        self.outing = outing = outing_for(self.training)
        self.set_stage()
        self.raise_the_ground()
        self.ask()
        if self.rival:
            self.try_plain_descent(self.rival)
        self.roll_the_first()
        if outing.kind == "one":
            self.show_the_run()
        else:
            self.roll_the_others()
        if outing.crossing:
            cross_a_saddle(self, self.signs, outing.crossing)
        if not self.rival or self.plays("map"):
            self.look_down()

    def set_stage(self) -> None:
        outing, colors = self.outing, self.theme
        inks = [colors.model, colors.text, colors.error, colors.best, colors.intercept, colors.data]
        inks = [colors.model] * len(outing.runs) if outing.kind == "starts" else inks
        self.formula, self.key, room = laid_out(self.layout, outing.cost, entries_for(self, outing, inks))
        self.terrain = terrain = Terrain.under(outing, room)
        terrain.zoom = lambda: float(self.view.matrix[0, 0])
        self.axes, self.orbit = Axes(self, terrain), terrain.orbit
        self.signs = Signs(self, outing, terrain, self.axes)
        steps = [Dial(), *[Dial()] * len(outing.runs)]  # the first runs alone, and then the others together
        wider = np.linspace(0, {"runners": 1.7, "one": 0.8, "starts": 0}[outing.kind], len(outing.runs))[::-1]
        stops = [None, *[outing.arrival] * len(outing.runs)]
        self.rollers = [*map(partial(Roller, terrain), outing.runs, steps, inks, wider, stops)]
        self.rival = self.rollers[1] if outing.is_a_duel else None
        self.opener = self.rival or self.rollers[0]
        self.dots = [Dots(self.opener, outing.stride, self.opener.last)] if outing.kind == "one" else []
        self.notes: list[Part] = []  # what a beat leaves for the next to clear away
        self.pace = 0.3 if self.brief.compact else 1.0
        if self.rival:
            self.key.met.value = 2
            self.announce(self.label("versus", method=self.method_name(outing.runs[0])), self.label("title"))
        self.legend: list[Part] = [self.axes, self.formula, self.key]
        self.open_on(self.axes)

    def play(self, *args: object, **kwargs: object) -> None:
        self.axes.plays.value += 1
        super().play(*args, **kwargs)

    def close_in(self, zoom: float, *weights: Floats) -> list[Turn]:
        """The terrain takes the frame, with these in the middle. A GIF cannot afford a moving view."""
        if self.brief.compact:
            return self.stand_back()
        zoom = blend(1.0, zoom, 0.8 if self.layout.upright else 1)
        leaving = vanish(*(each for each in self.legend if each in self.parts), during=(0, 0.3))
        return [leaving, self.view.follow(partial(self.terrain.place, np.vstack(weights)), zoom)]

    def frame(self, *weights: Floats, closest: float = 1.9) -> list[Turn]:
        """The same, as close as leaves room round them."""
        points, room = np.vstack(weights), self.view.room
        share = (np.ptp(self.terrain.place(points), axis=0) / (room.width, room.height)).max()
        return self.close_in(float(np.clip(0.75 / max(share, 0.01), 1, closest)), points)

    def fill_the_frame(self) -> list[Turn]:
        return self.close_in(self.terrain.filling(self.view.room), self.terrain.outline)

    def stand_back(self) -> list[Turn]:
        return [
            self.view.home(),
            appear(*(each for each in self.legend if each not in self.parts), during=(0.8, 1)),
        ]

    def raise_the_ground(self) -> None:
        signs, first = self.signs, self.opener
        probe = Probe(self.terrain, first.route[0])
        cost = signs.tag(
            lambda: signs.cost_text(float(self.outing.cost.cost(probe.weights()))),
            probe.place,
            self.theme.error,
            plate=False,
        )
        with self.beat("knobs", hold=1):
            self.play(appear(probe), turn(probe.way, 0.3), run_time=2.2)
            self.cue(2)
            self.play(appear(cost, self.formula, during=(0, 0.15)), turn(probe.way, 1), run_time=3.4)
        with self.beat(
            "ground", says="ground_squeezed" if self.terrain.landscape.squeeze else "ground", hold=3.2
        ):
            self.play(
                draw(self.terrain),
                vanish(probe, cost, during=(0, 0.4)),
                draw(first.ball, during=(0.7, 1)),
                run_time=2.6,
            )

    def ask(self) -> None:
        where = start_text(self, self.outing) * (self.outing.kind != "starts")
        downhill, ball = self.opener.downhill(), self.opener.place

        def away() -> Floats:
            return DOWN if any(now(arrow.end)[1] > ball()[1] for arrow in downhill) else UP

        start = self.signs.tag(self.label("start"), ball, None, away, note=where)
        self.notes = [start, *downhill]
        with self.beat("ask", hold=1.5):
            self.play(
                turn(self.orbit.swing, self.terrain.fair_swing if self.brief.compact else 1), run_time=2
            )
            self.play(*self.fill_the_frame(), run_time=1)
            self.play(appear(start), draw(*downhill), run_time=0.8)

    def try_plain_descent(self, plain: Roller) -> None:
        """The problem, which the chosen rule then has to answer."""
        first, rate = self.rollers[0], number(plain.run.learning_rate or 0)
        cost, says = self.signs.readout(plain, True), "rival"
        if self.outing.leap:
            try_a_large_rate(self, self.signs, self.outing.leap, plain, self.notes, self.frame)
            says = "rival_crawls" if self.outing.rivalry == "creeping" else "rival_smaller"
        setting = self.signs.setting(plain)
        with self.beat("rival", says=says, rate=rate, method=self.method_name(first.run), hold=1):
            wider = self.fill_the_frame()
            self.show(self.terrain, *self.in_view, plain.ball, *setting, *wider, seconds=1)
            self.add(plain.trail, *self.dots)
            self.play(appear(cost, during=(0, 0.1)), rolling([plain]), run_time=5.5)
            self.name_the_dots(plain, cost)
        self.notes, self.dots = [*setting, cost, plain.trail, *self.dots, plain.ball], []

    @property
    def in_view(self) -> list[Part]:
        return [each for each in self.legend if each in self.parts]

    def name_the_dots(self, roller: Roller, cost: Tag) -> None:
        if roller.has_moved and roller.last >= self.outing.stride and not self.brief.compact:
            meaning = self.signs.dots(roller, cost)
            self.play(appear(*meaning), run_time=0.3)
            self.wait(1.8)
            self.play(vanish(*meaning), run_time=0.3)

    def roll_the_first(self) -> None:
        signs, first, is_alone = self.signs, self.rollers[0], self.outing.kind == "one"
        run, ending, method = first.run, ending_of(first.run), self.method_name(first.run)
        cost, rule = signs.readout(first, is_alone), run.optimizer if run.steps else "none"
        last = opening_of(run, first.last) if is_alone else first.final
        closest, middle = np.interp(last, (15, 60), (2, 4)), self.terrain.landscape.extent.center
        closer = partial(self.frame, first.route[: last + 1], closest=closest) if is_alone else list
        if is_alone and run.steps and run.recipe and run.recipe.rule.stability is None:
            self.notes = divide_by_steepness(self, signs, first, self.notes, closer())
        with self.beat("roll", says=f"roll_{rule}", method=method, hold=0.3):
            arriving = appear(cost, *[first.ball] * (first.ball not in self.parts), during=(0.5, 1))
            self.add(first.trail, *self.dots)
            self.play(vanish(*self.notes, during=(0, 0.5)), arriving, *closer(), run_time=0.5 + is_alone / 2)
            riding = [] if is_alone else self.close_in(RIDING, middle, first.last_seen)
            self.play(rolling([first], last=last), *riding, run_time=4.5)
        readouts = [cost]
        if is_alone:
            own, plain = (self.outing.runs[each].learning_rate or 0 for each in (0, -1))
            is_calmed = self.look_back(last, cost) == "calms" and self.outing.arrival and own > 5 * plain
            with self.beat(
                "onward",
                says="onward_calmed" if is_calmed else f"onward_{rule}",
                method=method,
                gif=True,
                hold=0.3,
            ):
                readouts = self.race() if self.rival else self.run_on(cost)
        ring = [Ring(first.place, radius=22)] * (ending == "valley" and first.stays)
        self.notes = [*signs.outcome(first, self.rollers if is_alone else [first]), *ring]
        is_lowest = (
            is_alone and ring and run.costs[-1] <= self.terrain.landscape.lowest + self.outing.negligible
        )
        with self.beat(
            "end", says="end_lowest" if is_lowest else f"end_{ending}", gif=len(self.rollers) == 1
        ):
            self.play(vanish(*readouts), turn(first.step, first.final), run_time=0.3)
            self.play(appear(*self.notes), draw(*first.onward), run_time=0.6)
            self.wait(1.2 * self.pace)

    def look_back(self, step: int, cost: Tag) -> str:
        """Over the steps so far. Returns its remark on them."""
        roller, run = self.rollers[0], self.outing.runs[0]
        remark, first, last = stretch_of(run, step)
        remark = "calms" if remark != "steady" and run.optimizer == "adam" and calms(run, step) else remark
        with self.beat("back", says=f"back_{remark}", hold=1):
            self.play(vanish(cost), run_time=0.3)
            if remark == "calms":
                swings = swings_of(run, step)
                onward = roller.heading(swings[-2:][0], step)
                self.notes = [*pushes_of(roller, step, self.theme.text)]
                for push in self.notes:
                    self.play(draw(push), run_time=0.3)
                self.cue(2)
                self.play(dim(*self.notes), draw(onward), run_time=0.8)
                self.notes.append(onward)
            else:
                self.notes = self.signs.stretch(roller, first, last, climbs=remark != "steady")
                self.play(appear(*self.notes), run_time=0.6)
            self.wait(1.2)
        if self.brief.compact:  # a GIF leaves those steps out
            self.remove(*self.notes)
            roller.step.value, self.notes = 0, []
        return remark

    def run_on(self, cost: Tag) -> list[Tag]:
        """Returns the tags that it leaves on stage, as a race does."""
        roller = self.rollers[0]
        self.play(
            vanish(*self.notes, during=(0, 0.2)), appear(cost), *self.frame(roller.track), run_time=self.pace
        )
        self.play(rolling([roller], round(roller.step.value)), run_time=4.5 * self.pace)
        self.name_the_dots(roller, cost)
        return [cost]

    def face_the_finish(self) -> list[Turn]:
        swing, now_at = self.orbit.swing, self.orbit.swing.value
        swing.value = self.terrain.fair_swing  # so that it is the view after the turn that fills the frame
        turns, swing.value = self.fill_the_frame(), now_at
        return [*turns, turn(swing, self.terrain.fair_swing)]

    def race(self) -> list[Tag]:
        first, plain = self.rollers
        plain.step.value, wider = 0, self.face_the_finish()
        self.play(vanish(*self.notes, during=(0, 0.2)), turn(first.step, 0), *wider, run_time=2.2 * self.pace)
        self.add(plain.trail)
        names = self.signs.racing(first, plain)
        self.play(appear(plain.ball, *names), run_time=0.6 * self.pace)
        self.play(
            rolling(self.rollers, last=self.outing.arrival, evenly=0.5), run_time=7 * max(self.pace, 0.5)
        )
        return names

    def show_the_run(self) -> None:
        signs, rollers, outing, run = self.signs, self.rollers, self.outing, self.outing.runs[0]
        says, method = "whole_creeping" if creeps(run) else "whole", self.method_name(run)
        says = says if not self.rival else "rival_passed" if outing.arrival else f"rival_{outing.rivalry}"
        ends = [] if outing.arrival else signs.outcomes(rollers)
        taken = [each.tag for each in ends] or signs.balls(rollers)
        leaving = [each for each in self.notes if not isinstance(each, Ring)]
        self.notes = [*taken, *(each.line for each in ends)]
        arrows = [arrow for each in rollers[1:] for arrow in each.onward]
        if rollers[0].has_moved:
            name, at = self.label("start"), run.weights[0]
            self.notes.append(
                signs.beside(name, at, rollers, size="body", plate=False, gap=GAP, clear_of=taken)
            )
        steps = count(outing.arrival or outing.runs[-1].steps)
        with self.beat("whole", says=says, method=method, steps=steps, gif=True, poster=True):
            known = turn(self.key.met, len(self.key.entries)), turn(self.key.done, len(self.key.entries))
            self.play(*self.stand_back(), vanish(*leaving, during=(0, 0.2)), *known, run_time=1)
            self.play(appear(*self.notes), draw(*arrows), run_time=0.5)
            self.wait(3 * self.pace)

    def roll_the_others(self) -> None:
        outing, signs, rollers, others = self.outing, self.signs, self.rollers, self.rollers[1:]
        with self.beat("more", says=f"more_{outing.kind}", hold=1.5):
            tracks = (each.track for each in rollers)
            wider = self.stand_back() if outing.kind == "runners" else self.close_in(WHOLE, *tracks)
            self.play(vanish(*self.notes, during=(0, 0.3)), *wider, turn(self.key.done, 1), run_time=1.2)
            self.play(draw(*(each.ball for each in others)), turn(self.key.met, len(rollers)), run_time=1)
        with self.beat("spread", gif=True, hold=0.3):
            self.add(*(each.trail for each in others))
            self.play(rolling(others), run_time=4.5)
        ends = signs.outcomes(rollers)
        tags = [each.tag for each in ends]
        if outing.kind == "runners":
            tags.append(signs.beside(self.label("start"), rollers[0].route[0], rollers, clear_of=[*tags]))
            tags += signs.names(rollers, tags)
        self.notes = [*tags, *(each.line for each in ends)]
        arrows = [arrow for each in others for arrow in each.onward]
        says, valleys = f"ends_{outing.verdict}", count(len(outing.valleys))
        with self.beat("ends", says=says, valleys=valleys, gif=True, poster=True):
            self.play(*self.stand_back(), run_time=1.2)
            self.play(appear(*self.notes), draw(*arrows), turn(self.key.done, len(rollers)), run_time=0.6)
            self.wait(min(0.8 + 0.8 * len(tags), 4))

    def look_down(self) -> None:
        ridges = self.outing.ridges
        runs = [*(each.trail for each in self.rollers), *self.dots, *(each.ball for each in self.rollers)]
        kept = self.in_view
        missing = [each for each in self.legend if each not in kept]
        lines = GroundLines(self.terrain, ridges, self.theme.text, 4, (12, 12))
        rising = self.view.home(), turn(self.orbit.overhead, 1)
        with self.beat("map", says="map_ridges" if ridges else "map"):
            self.show(self.terrain, *runs, *kept, *rising, seconds=2.4)
            self.play(
                draw(lines) if ridges else appear(*self.notes),
                appear(*missing, during=(0, 0.4)),
                run_time=1.2,
            )
            self.wait(1.2)
