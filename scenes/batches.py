"""Mini-batches: each has a bowl of its own, so the path jitters until a falling rate calms it."""

from dataclasses import replace

import numpy as np

from fitreel.core.run import Run
from fitreel.core.studies.batches import batches_for
from fitreel.scenes.base import STARTING, STEPPING
from fitreel.scenes.film.scene import FilmScene
from fitreel.scenes.film.terms import unit_text
from fitreel.scenes.props.batches.comparison import RateCurve, rate_at, side_by_side
from fitreel.scenes.props.batches.dealing import Deal, rooms_for
from fitreel.scenes.props.batches.floor_map import FloorMap, windows
from fitreel.scenes.world.tags import Tag
from fitreel.stage.frame.layout import GAP, PX, RIGHT
from fitreel.stage.frame.theme import Color
from fitreel.stage.live import Dial, Live, blend
from fitreel.stage.markers import Arrow
from fitreel.stage.motion import Turn, appear, dim, draw, steadily, turn, vanish
from fitreel.stage.numbers import Digits, count, number
from fitreel.stage.playback import speeding_up
from fitreel.stage.text import width_of

SLOW_STEPS, MOST_DEALT = 3, 16
QUICKEST = 0.4  # seconds for a batch, so that nothing flashes three times in one
UNREAD = 0.28  # how bright such a row is
SHORTEST_ARROW = 110 * PX


class Batches(FilmScene):
    honours = STEPPING | STARTING
    needs = ("knobs", "cost", "bowl", "descent")
    labels = {
        "kicker": "Mini-batches",
        "title": "A few rows at a time",
        "read": "rows read",
        "some_of": "{read} of {rows}",
        "epochs": "epochs",
        "m_axis": "{m}: slope",
        "m_axis_ruled": "{m}: rise per {unit}",
        "c_axis": "{c}: {height}",
        "bottom": "best for all rows",
        "floor": "best for this batch",
        "best": "best line",
        "latest": "last tenth",
        "constant": "constant rate",
        "falling": "falling rate",
        "rate_falling": "from {rate}",
        "epochs_axis": "epochs, in batches of {size}",
        "excess": "cost above the lowest",
        "late": "mean of the last tenth",
        "late_short": "mean {excess}",
        "blown": "blows up",
    }
    sentences = {
        "lead_in": "What if the table is huge?",
        "every_row": "Each step reads every row. With millions, that is slow.",
        "batch": "So shuffle the rows, and read just {size}. That is a batch.",
        "batch_whole": "A step could read just a batch of them. Here, the batch is the whole table.",
        "map": "From above: the bowl that all rows make.",
        "own_bowl": "The batch has a bowl of its own, with its floor in another place.",
        "own_same": "The batch has a bowl of its own, but here its floor is the true one.",
        "own_trough": "One row makes a trough instead. Every line through its dot fits it perfectly.",
        "own_shared": "These rows share one x, so they make a trough. Many lines fit them equally well.",
        "step": "The ball feels only this batch, and steps downhill for it.",
        "step_none": "The ball feels only this batch. It is on that floor already, so it stays.",
        "next": "New batch, new floor. It jumps about the true one.",
        "next_same": "New batch, new step. On these rows, the floor stays put.",
        "epoch": "When every row has had its turn, that is one epoch.",
        "epoch_long": "A turn for every row is called an epoch. The ball need not wait for that.",
        "name": "Chance picks each batch, so this is stochastic gradient descent.",
        "name_whole": "Smaller, random batches would make this stochastic gradient descent.",
        "up_close_jitters": "Up close, it never settles. Each batch pulls it toward a different floor.",
        "up_close_settles": "Up close, this run settles at the bottom.",
        "up_close_agreed": "Here every batch has the same floor, so the run settles on it.",
        "up_close_short": "This run ends short of the bottom.",
        "up_close_blows_up": "But at this rate, the steps overshoot, and the run blows up.",
        "calm": "What would calm it?",
        "calm_other": "What if the steps got smaller?",
        "fall": "Run the same batches again, and let the learning rate fall. As it does, each batch has less pull.",
        "fall_higher": "Run the same batches again, from a higher rate that falls. As it does, each batch has less pull.",
        "compare_calmer": "Big steps get there, and small ones calm the jitter.",
        "compare_nearer": "Here, the falling rate ends nearer the bottom.",
        "compare_further": "Here, the falling rate ends further off. Small steps help only once you are there.",
        "compare_level": "Here, the falling rate makes little difference.",
        "compare_needless": "The constant rate already settles, so there is nothing to calm.",
        "compare_neither": "Both runs blow up. The rate was too large from the start.",
    }

    def construct(self) -> None:
        self.study = batches_for(self.dataset, self.training)
        self.world.run = self.run = self.study.constant.run
        self.explain_terms()
        self.set_stage()
        self.pick_a_batch()
        self.show_its_bowl()
        self.take_steps()
        self.finish_an_epoch()
        self.jitter()
        self.let_the_rate_fall()
        self.compare()

    def set_stage(self) -> None:
        world, study, self.step, self.rooms = self.world, self.study, Dial(), rooms_for(self.layout)
        dealt = study.per_epoch if study.per_epoch <= MOST_DEALT else 2 * SLOW_STEPS
        self.deal = Deal(world, study, min(dealt, self.run.steps))
        slope = self.label("m_axis" if world.knobs.unit == 1 else "m_axis_ruled", unit=unit_text(self, world))
        names = self.label("c_axis", height=self.height_name(study.problem)), slope
        self.floor = FloorMap(self.rooms.map, windows(study, self.deal.floors), names, self.deal.bowl)
        self.bottom, self.path, self.ball = self.floor.markers(self.run, self.step)
        self.lit = self.deal.lit_rows()
        start, ticks = world.move_to(self.run.weights[0]), turn(world.scatter.ticks, 1)
        self.open_on(*self.plot, world.line, world.fill_the_frame(), start, ticks)

    def stepping(self, step: Turn) -> Turn:
        return self.world.following(self.run.weights, step)

    def readout(self, text: Live[str], key: str, place: int = 0, color: Color | None = None) -> Tag:
        room = self.rooms.readouts[place]
        return Tag(text, room.at(0, 1), room, color, RIGHT, "title", note=self.label(key), gap=0)

    def read_text(self, steps: float) -> str:
        return self.label("some_of", read=count(int(self.study.rows_read(int(steps)))))

    def counters(self, run: Run, step: Dial) -> tuple[Tag, Tag]:
        """The rate and the epochs, which are whole ones once there are any."""
        digits = Digits.of(rate_at(run, 0))

        def epochs() -> str:
            done = self.study.rows_read(min(int(step()), run.steps)) / len(self.dataset)
            return count(int(done)) if done >= 1 else number(min(float(done), 0.99), 2)

        rate = self.readout(lambda: digits(float(rate_at(run, step()))), "learning_rate", 0, self.theme.model)
        return rate, self.readout(epochs, "epochs", 1)

    def pick_a_batch(self) -> None:
        world, study, note = self.world, self.study, self.label("read")
        width = max(width_of(self.read_text(study.per_epoch), "value", bold=True), width_of(note, "body"))
        with self.beat("every_row", hold=1):
            taken = np.vstack([world.points(), *np.linspace(*world.errors.ends(), 9)])
            at = world.scatter.clearing(width + GAP, 4.5 * GAP, taken, world.scatter.area.at(0.9, 0.2))
            every, some = (
                world.scatter_tag(self.read_text(steps), at, None, (0, 0), note=note, plate=True)
                for steps in (study.per_epoch, 1)
            )
            self.play(draw(world.errors), appear(every, during=(0.6, 1)), run_time=1.8)
        with self.beat(
            "batch", says="batch" if self.run.batch_size else "batch_whole", size=count(study.size)
        ):
            self.play(vanish(world.errors, every), dim(world.dots, to=UNREAD), run_time=0.8)
            self.add(self.lit)
            self.play(turn(self.deal.turn, 1), appear(some), run_time=0.9)

    def show_its_bowl(self) -> None:
        world, deal, floor, problem = self.world, self.deal, self.floor, self.study.problem
        bowl = deal.bowls[1]
        best, own = floor.place([problem.best, bowl.floor(0 if bowl.gentle else -problem.y_size)])
        self.names = [floor.tag(self.label("bottom"), best, self.theme.best, own)]
        with self.beat("map", hold=2.8):
            picture = self.only(*self.plot, world.line, self.lit)
            self.play(*picture, dim(world.dots, to=1), turn(deal.turn, 0), run_time=0.5)
            aside = world.scatter.spread_over(self.rooms.scatter, during=(0, 0.6))
            self.play(aside, draw(floor, during=(0.5, 1)), appear(floor.names, during=(0.8, 1)), run_time=1.6)
            self.play(draw(self.ball), appear(self.bottom, *self.names), run_time=0.6)

        self.read = self.readout(lambda: self.read_text(max(deal.lit_step(), self.step())), "read")
        if floor.area.holds(own):
            self.names.append(floor.tag(self.label("floor"), own, None, best, self.names[:1]))
        trough = "own_trough" if self.study.size == 1 else "own_shared"
        says = trough if not bowl.gentle else "own_same" if deal.agrees[0] else "own_bowl"
        with self.beat("own_bowl", says=says):
            self.add(deal.own_line(), deal.own_floors(floor))
            self.play(turn(deal.turn, 1), dim(world.dots, to=UNREAD), appear(self.read), run_time=1.8)
            if not bowl.gentle:
                self.play(appear(pointer := deal.pointer(floor)), run_time=0.2)
                for along, seconds in (-1, 0.8), (1, 1.4), (0, 0.8):
                    self.play(turn(deal.slide, along * problem.y_size), run_time=seconds)
                self.play(vanish(pointer), run_time=0.2)
            self.play(appear(*self.names[1:]), run_time=0.4)

    def take_steps(self) -> None:
        deal, (start, end) = self.deal, self.floor.place([self.run.at(0), self.run.at(1)])
        longer = max(SHORTEST_ARROW / (float(np.hypot(*(end - start))) or 1), 1)
        arrow = Arrow(start, start + longer * (end - start), None, 6, self.floor.area)
        arrow.z_index -= 0.5  # it starts under the ball
        with self.beat("step", says="step" if self.study.is_pulled_at_first else "step_none", hold=1):
            self.add(self.path, deal.read_rows(self.step))
            self.play(vanish(*self.names, during=(0, 0.4)), draw(arrow), run_time=1.2)
            self.play(self.stepping(turn(self.step, 1)), vanish(arrow, during=(0.6, 1)), run_time=1.6)
        if deal.steps > 1:
            with self.beat("next", says="next_same" if deal.agrees.all() else "next", gif=True, hold=0.3):
                self.deal_up_to(min(SLOW_STEPS, deal.steps), 1.9)

    def deal_up_to(self, last: int, seconds: float) -> None:
        for step in range(round(self.step()) + 1, last + 1):
            stepped = self.stepping(turn(self.step, step, during=(0.55, 1)))
            self.play(turn(self.deal.turn, step, during=(0, 0.55)), stepped, run_time=seconds)

    def finish_an_epoch(self) -> None:
        deal, per_epoch = self.deal, self.study.per_epoch
        is_finished = per_epoch <= max(deal.steps, self.run.steps / 3)
        self.rate, self.epochs = self.counters(self.run, self.step)
        with self.beat("epoch", says="epoch" if is_finished else "epoch_long"):
            self.deal_up_to(deal.steps, max(1.6 / max(deal.steps - SLOW_STEPS, 1), QUICKEST))
            self.play(turn(deal.turn, deal.steps + 1), run_time=0.7)
            if is_finished and per_epoch > deal.steps:
                self.play(self.stepping(speeding_up(self.step, per_epoch)), run_time=2)
            self.play(appear(self.epochs), run_time=0.5)

    def jitter(self) -> None:
        world, run, trial = self.world, self.run, self.study.constant
        ground = self.floor, self.floor.names, self.bottom, self.path, self.ball
        picture = *self.plot, world.line, *ground, self.rate, self.epochs
        soonest, latest = (blend(self.step(), run.steps, share) for share in (0.15, 0.8))
        there = round(min(max(self.floor.arrival(trial), soonest), latest))
        with self.beat("name", says="name" if run.batch_size else "name_whole", hold=0.3):
            self.play(*self.only(*picture), dim(world.dots, to=1), run_time=0.5)
            self.play(self.stepping(speeding_up(self.step, there)), run_time=4)
        ending = "agreed" if trial.ending == "settles" and self.deal.agrees.all() else trial.ending
        with self.beat("up_close", says=f"up_close_{ending}", hold=1):
            self.play(turn(self.floor.closeness, 1), run_time=1.5)
            self.play(self.stepping(turn(self.step, min(there + 8, run.steps), steadily)), run_time=1.8)
            self.play(self.stepping(turn(self.step, run.steps, lambda share: share**2)), run_time=3)

    def let_the_rate_fall(self) -> None:
        run, step = self.study.falling.run, Dial()
        room = replace(self.rooms.readouts[0], top=self.rate.box().bottom - 0.8 * GAP)
        level, (_, path, ball) = RateCurve(room, self.run, self.step), self.floor.markers(run, step)
        with self.beat(
            "calm", says="calm" if self.study.constant.ending == "jitters" else "calm_other", hold=1.6
        ):
            self.play(appear(level), run_time=0.6)
        is_higher = rate_at(run, 0) > rate_at(self.run, 0)
        with self.beat("fall", says="fall_higher" if is_higher else "fall", hold=1.5):
            self.play(
                vanish(self.path, self.ball, self.rate, self.epochs, level, during=(0, 0.45)),
                appear(*self.counters(run, step), RateCurve(room, run, step), path, ball, during=(0.5, 1)),
                self.world.move_to(run.weights[0]),
                turn(self.floor.closeness, 0),
                run_time=1.2,
            )
            there = min(self.floor.arrival(self.study.falling), 0.8 * run.steps)
            self.play(self.world.following(run.weights, speeding_up(step, there)), run_time=1.9)
            self.play(turn(self.floor.closeness, 1), run_time=1.1)
            self.play(self.world.following(run.weights, turn(step, run.steps, steadily)), run_time=4)

    def compare(self) -> None:
        step = Dial()
        panels, results = side_by_side(self, self.study, self.floor, step)
        self.next_picture(*panels, seconds=0.8)
        with self.beat("compare", says=f"compare_{self.study.verdict}", gif=True, poster=True):
            self.play(turn(step, self.study.steps, steadily), run_time=4.2)
            self.play(appear(*results), run_time=0.4)
