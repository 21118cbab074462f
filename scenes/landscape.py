"""Any typed cost as terrain: why the start matters, and what a saddle does to descent."""

from functools import partial

import numpy as np

from fitreel.core.dataset import Floats
from fitreel.core.studies.landscape import Crossing, creeps, outing_for, worst_overshoot
from fitreel.core.studies.shared.ground import ending_of
from fitreel.scenes.film.scene import FilmScene
from fitreel.scenes.props.landscape.legend import entries_for, laid_out
from fitreel.scenes.props.landscape.roller import Roller, rolling
from fitreel.scenes.props.landscape.signs import Signs
from fitreel.scenes.props.landscape.terrain import Axes, GroundLines, Probe, Terrain
from fitreel.stage.frame.layout import DOWN, UP
from fitreel.stage.live import Dial, blend
from fitreel.stage.markers import Ring
from fitreel.stage.motion import Turn, appear, dim, draw, steadily, turn, vanish
from fitreel.stage.numbers import count, number
from fitreel.stage.part import Part

RIDING, WHOLE, ON_THE_SADDLE = 1.7, 1.4, 2.1  # zooms


class Landscape(FilmScene):
    honours = frozenset(
        {"objective", "start_x", "start_y", "runners", "optimizer", "learning_rate", "steps", "momentum"}
        | {"schedule", "decay", "decay_every"}
    )
    draws_the_rows = False
    labels = {
        "kicker": "Gradient descent",
        "title": "A cost is a landscape",
        "log_scale": "log scale",
        "rate": "learning rate {rate}",
        "short_rate": "rate {rate}",
        "first_rate": "starting rate {rate}",
        "own_rates": "a rate for each start",
        "start": "start",
        "point": "x = {across}, y = {up}",
        "ran": "{rate}; {steps} steps",
        "ran_once": "{rate}; one step",
        "deepest": "deepest of {valleys}",
        "overshoot": "overshoot",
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
        "ask": "The ball sees none of this. It only feels the steepness under it. Where will it end up?",
        "roll_gd": "It steps downhill, feels again, and repeats. This is gradient descent.",
        "roll_momentum": "It steps by {method}: each step keeps some of the speed of the last.",
        "roll_nesterov": "It steps by {method}'s rule: it keeps some speed, and looks ahead.",
        "roll_rmsprop": "It steps by {method}, which scales each knob's step by its recent steepness.",
        "roll_adam": "It steps by {method}, which keeps some speed, and scales each knob's step.",
        "roll_none": "From here, it has no step to take.",
        "end_valley": "It settles in a valley. No small step from here leads any lower.",
        "end_saddle": "It stops where the ground is level. Yet this is no valley: there is lower ground beside it.",
        "end_level": "The ground here is level all round, so there is no way down to follow.",
        "end_endless": "It never settles. This way, the ground goes down for ever.",
        "end_edge": "It can go no further. The way down leads to where this cost does not exist.",
        "end_blown_up": "Its steps are too long for this ground. The cost blows up.",
        "end_out_of_steps": "Its steps run out before it settles.",
        "back_steady": "Look back to the start. Along this path, the cost never jumped up.",
        "back_overshoot": "Look back: here the cost went up! The ball was carried past the low ground, and up a wall.",
        "whole_creeping": "Why {steps} steps? The walls are steep, but the floor is nearly flat, so it creeps along.",
        "whole": "Here is the whole run of {method}, and the formula that shaped its ground.",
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
        "saddle": "Look at this spot. One way, the ground curves up. The other way, it curves down. It is a saddle.",
        "stall": "Send a ball down the ridge. The ground levels out, so it all but stops.",
        "stall_not": "Send a ball down the ridge. Small, plain steps would stall here, but this run does not.",
        "escape": "But the least lean to one side grows, and it slides off. A saddle only delays it.",
        "map": "From above, it is a map. Each ring joins points of equal cost.",
        "map_ridges": "From above, ridges part the valleys. The side that a ball starts on decides where it ends.",
    }

    def construct(self) -> None:
        self.outing = outing = outing_for(self.training)
        self.set_stage()
        self.raise_the_ground()
        self.roll_the_first()
        if outing.kind == "one":
            self.show_the_run()
        else:
            self.roll_the_others()
        if outing.crossing:
            self.cross_a_saddle(outing.crossing)
        self.look_down()

    def set_stage(self) -> None:
        outing, colors = self.outing, self.theme
        inks = [colors.model, colors.text, colors.error, colors.best, colors.intercept, colors.data]
        inks = inks if outing.kind == "runners" else [colors.model] * len(outing.runs)
        self.formula, self.key, room = laid_out(self.layout, outing.cost, entries_for(self, outing, inks))
        self.terrain = terrain = Terrain(outing, room)
        self.axes, self.orbit = Axes(self, terrain), terrain.orbit
        self.signs = Signs(self, outing, terrain, self.axes)
        steps = [Dial(), *[Dial()] * len(outing.runs)]  # the first runs alone, and then the others together
        wider = np.linspace(1.7, 0, len(outing.runs)) * (outing.kind == "runners")
        self.rollers = [*map(partial(Roller, terrain), outing.runs, steps, inks, wider)]
        self.legend = self.axes, self.formula, self.key
        self.open_on(self.axes)

    def play(self, *args: object, **kwargs: object) -> None:
        self.axes.plays.value += 1
        super().play(*args, **kwargs)

    def close_in(self, zoom: float, *weights: Floats) -> list[Turn]:
        """The terrain takes the frame, with these in the middle. A GIF cannot afford a moving view."""
        if self.brief.compact:
            return self.stand_back()
        zoom = blend(1.0, zoom, 0.6 if self.layout.upright else 1)
        leaving = vanish(*(each for each in self.legend if each in self.parts), during=(0, 0.3))
        return [leaving, self.view.follow(partial(self.terrain.place, np.vstack(weights)), zoom)]

    def stand_back(self) -> list[Turn]:
        return [
            self.view.home(),
            appear(*(each for each in self.legend if each not in self.parts), during=(0.8, 1)),
        ]

    def raise_the_ground(self) -> None:
        signs, first = self.signs, self.rollers[0]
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
        with self.beat("ground", hold=3.2):
            self.play(
                draw(self.terrain),
                vanish(probe, cost, during=(0, 0.4)),
                draw(first.ball, during=(0.7, 1)),
                run_time=2.6,
            )

    def roll_the_first(self) -> None:
        signs, first, is_alone = self.signs, self.rollers[0], self.outing.kind == "one"
        run, ending = first.run, ending_of(first.run)
        end = signs.outcome(first, [first])
        where = signs.start_text() * (self.outing.kind != "starts")
        start = signs.beside(self.label("start"), run.weights[0], self.rollers, note=where, clear_of=[end])
        downhill, middle = first.downhill(), self.terrain.landscape.extent.center
        with self.beat("ask", hold=1.5):
            self.play(turn(self.orbit.swing, 1), *self.close_in(RIDING, middle, first.route[0]), run_time=2.6)
            self.play(appear(start), draw(*downhill), run_time=0.8)
        cost = signs.tag(
            lambda: signs.cost_text(run.costs[first.row()]), first.place, None, end.toward, plate=False
        )
        says = f"roll_{run.optimizer if run.steps else 'none'}"
        with self.beat("roll", says=says, method=self.method_name(run), gif=is_alone, hold=0.3):
            self.add(first.trail)
            self.play(vanish(start, *downhill, during=(0, 0.5)), appear(cost, during=(0.5, 1)), run_time=0.5)
            self.play(rolling([first]), *self.close_in(RIDING, middle, first.last_seen), run_time=4.5)
        ring = [Ring(first.place, radius=27)] * (ending == "valley" and first.stays)
        self.notes: list[Part] = [end, *ring]
        self.start: list[Part] = [start, signs.leader(start, first.route[0])] * first.has_moved
        with self.beat("end", says=f"end_{ending}", gif=is_alone):
            self.play(vanish(cost), run_time=0.3)
            self.play(appear(*self.notes), draw(*first.onward), run_time=0.6)
            self.wait(1.2)

    def show_the_run(self) -> None:
        (roller,), signs, ink = self.rollers, self.signs, self.theme.error
        run, row, marked = roller.run, worst_overshoot(roller.run, roller.last), list[Part]()
        if row is not None:
            at, cost = roller.route[row], signs.cost_text(run.costs[row])
            marked += [Ring(partial(self.terrain.place, at), ink, 12)]
            marked += [signs.beside(cost, at, [roller], ink, note=self.label("overshoot"))]
        with self.beat("back", says="back_steady" if row is None else "back_overshoot"):
            view = self.close_in(RIDING, self.terrain.landscape.extent.center, roller.route[row or 0])
            self.play(*view, vanish(*self.notes, during=(0, 0.4)), run_time=1)
            self.play(appear(*marked or self.start), run_time=0.5)
            self.wait(1.2)
        self.notes += self.start
        self.key.done.value, says = 1, "whole_creeping" if creeps(run) else "whole"
        with self.beat("whole", says=says, method=self.method_name(run), steps=count(run.steps), poster=True):
            self.play(*self.stand_back(), vanish(*marked, during=(0, 0.4)), run_time=1.2)
            self.play(appear(*(each for each in self.notes if each not in self.parts)), run_time=0.5)
            self.wait(1.5)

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
        tags = signs.outcomes(rollers)
        if outing.kind == "runners":
            tags.append(signs.beside(self.label("start"), rollers[0].route[0], rollers, clear_of=[*tags]))
            tags += signs.names(rollers, tags)
        self.notes, arrows = [*tags], [arrow for each in others for arrow in each.onward]
        says, valleys = f"ends_{outing.verdict}", count(len(outing.valleys))
        with self.beat("ends", says=says, valleys=valleys, gif=True, poster=True):
            self.play(*self.stand_back(), run_time=1.2)
            self.play(appear(*tags), draw(*arrows), turn(self.key.done, len(rollers)), run_time=0.6)
            self.wait(min(0.8 + 0.8 * len(tags), 4))

    def cross_a_saddle(self, crossing: Crossing) -> None:
        saddle, run, colors, terrain = crossing.saddle, crossing.run, self.theme, self.terrain
        roller = Roller(terrain, run, Dial(), colors.model)
        spot = partial(terrain.place, saddle.at)
        up, up_name = self.signs.curve(saddle.at, saddle.rising, self.label("up"), colors.error, UP)
        down, down_name = self.signs.curve(saddle.at, saddle.falling, self.label("down"), colors.best, DOWN)
        curves, names, ring = [up, down], [up_name, down_name], Ring(spot, colors.text, 10)
        name = self.signs.tag(self.label("saddle_name"), spot, None, DOWN, clear_of=names)
        with self.beat("saddle"):
            low = terrain.lowered_over(saddle.at)
            self.show(terrain, self.view.follow(spot, ON_THE_SADDLE), *low, seconds=1.6)
            self.play(draw(ring), run_time=0.4)
            for sentence, curve, tag in zip((2, 3), curves, names, strict=True):
                self.cue(sentence)
                self.play(draw(curve), appear(tag, during=(0.6, 1)), run_time=1)
            self.cue(4)
            self.play(appear(name), run_time=0.5)
            self.wait(1.2)
        side = np.array([np.sign(spot()[0] - roller.points()[0, 0]) or 1, 1])  # away from its path
        steepness = self.signs.tag(
            lambda: number(np.hypot(*run.gradients[roller.row()]), 2),
            roller.place,
            None,
            side,
            note=self.label("steepness"),
        )
        with self.beat("stall", says="stall" if crossing.stalls else "stall_not", hold=1):
            self.play(vanish(name, ring, *names), dim(*curves), draw(roller.ball), run_time=0.8)
            self.add(roller.trail)
            self.play(
                appear(steepness, during=(0, 0.1)),
                turn(roller.step, min(crossing.nearest, roller.last), steadily),
                run_time=4,
            )
        with self.beat("escape", says="escape" if crossing.slides_off else f"end_{ending_of(run)}"):
            self.play(turn(roller.step, roller.last, steadily), run_time=4.5)
            self.play(vanish(steepness), run_time=0.4)

    def look_down(self) -> None:
        ridges = self.outing.ridges
        runs = [part for each in self.rollers for part in (each.trail, each.ball)]
        kept = [each for each in self.legend if each in self.parts]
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
