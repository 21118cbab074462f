"""Mini-batches: each has a bowl of its own, so the path jitters until a falling rate calms it."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from fitreel.core.studies.batches import BatchBowl, Trial, batches_for
from fitreel.scenes.base import STARTING, STEPPING
from fitreel.scenes.film.scene import FilmScene
from fitreel.scenes.film.terms import unit_text
from fitreel.scenes.props.batches.dealing import Deal
from fitreel.scenes.props.batches.floor_map import FadingPath, FloorMap, windows
from fitreel.scenes.props.batches.histories import ExcessCurve, RateCurve, excess_plot, rate_at
from fitreel.scenes.world.tags import Tag
from fitreel.stage.frame.layout import DOWN, GAP, PX, RIGHT, UP, Region
from fitreel.stage.frame.look import em
from fitreel.stage.live import Dial
from fitreel.stage.markers import Arrow, Ball, Ring
from fitreel.stage.motion import Turn, appear, dim, draw, steadily, turn, vanish
from fitreel.stage.numbers import count, number
from fitreel.stage.part import Part
from fitreel.stage.playback import speeding_up

SLOW_STEPS, MOST_DEALT = 4, 16
QUICKEST = 0.4  # seconds for a batch, so that nothing flashes three times in one
UNREAD = 0.28  # how bright such a row is


class Batches(FilmScene):
    honours = STEPPING | STARTING | {"schedule", "decay", "decay_every", "momentum"}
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
        "constant": "constant rate",
        "falling": "falling rate",
        "setting": "batches of {size}, rate {rate}",
        "setting_falling": "batches of {size}, from {rate}",
        "excess": "cost above the lowest",
        "late": "late average",
        "blown": "blows up",
    }
    sentences = {
        "lead_in": "What if the table is huge?",
        "every_row": "Each step reads every row. With millions, that is slow.",
        "batch": "So shuffle the rows, and read just {size}. That is a batch.",
        "batch_whole": "A step could read just a batch of them. Here, the batch is the whole table.",
        "map": "From above, this is the bowl that all the rows make.",
        "own_bowl": "The batch has a bowl of its own, with its floor in another place.",
        "own_same": "The batch has a bowl of its own, but here its floor is the true one.",
        "own_trough": "One row makes a trough instead. Every line through its dot fits it perfectly.",
        "own_shared": "These rows share one x, so they make a trough. Many lines fit them equally well.",
        "step": "The ball feels only this batch, and steps downhill for it.",
        "next": "New batch, new floor. It jumps about the true one.",
        "next_same": "New batch, new step. On these rows, the floor stays put.",
        "epoch": "When every row has had its turn, that is one epoch.",
        "epoch_long": "A turn for every row is called an epoch. The ball need not wait for that.",
        "name": "Chance picks each batch, so this is stochastic gradient descent.",
        "name_whole": "Smaller, random batches would make this stochastic gradient descent.",
        "up_close_jitters": "Up close, it never settles. Each batch pulls it toward a different floor.",
        "up_close_settles": "Up close, this run settles at the bottom.",
        "up_close_short": "At this rate, the run ends short of the bottom.",
        "up_close_blows_up": "But at this rate, the steps overshoot, and the run blows up.",
        "calm": "What would calm it?",
        "calm_other": "What if the steps got smaller?",
        "fall": "Run the same batches again, and let the learning rate fall.",
        "compare_calmer": "Big steps get there, and small ones calm the jitter.",
        "compare_nearer": "Here, the falling rate ends nearer the bottom.",
        "compare_further": "Here, the falling rate ends further off. Small steps help only once you are there.",
        "compare_level": "Here, the falling rate makes little difference.",
        "compare_neither": "Both runs blow up. The rate was too large from the start.",
    }

    def construct(self) -> None:
        self.study = batches_for(self.dataset, self.training)
        self.explain_terms()
        self.set_stage()
        self.pick_a_batch()
        self.show_its_bowl()
        self.take_a_step()
        self.finish_an_epoch()
        self.jitter()
        self.let_the_rate_fall()
        self.compare()

    def set_stage(self) -> None:
        world, study, self.step = self.world, self.study, Dial()
        self.run = study.constant.run
        dealt = study.per_epoch if study.per_epoch <= MOST_DEALT else SLOW_STEPS + 2
        self.deal = deal = Deal(world, study, max(min(dealt, self.run.steps), 1))
        self.views, self.is_whole = windows(study, deal.floors), study.per_epoch == 1
        slope = self.label("m_axis" if world.knobs.unit == 1 else "m_axis_ruled", unit=unit_text(self, world))
        self.names = self.label("c_axis", height=self.height_name(study.problem)), slope
        self.floor = FloorMap(world.subject, self.views, self.names, deal.bowl)
        self.bottom, self.path, self.ball = self.on_the_map(self.floor, study.constant, self.step)
        self.lit, self.own_line, self.floors = deal.lit_rows(), deal.own_line(), deal.own_floors(self.floor)
        self.open_on(*self.plot, world.line, world.fill_the_frame(), world.move_to(self.run.weights[0]))

    def on_the_map(self, floor: FloorMap, trial: Trial, step: Dial) -> tuple[Part, Part, Part]:
        return (
            Ring(lambda: floor.place(self.study.problem.best), radius=24),
            FadingPath(floor, trial.run, step),
            Ball(lambda: floor.place(trial.run.at(step())), None, 14, floor.area, lit=True),
        )

    def stepping(self, step: Turn) -> Turn:
        return self.world.following(self.run.weights, step)

    def read_text(self, steps: int) -> str:
        return self.label("some_of", read=count(int(self.study.rows_read(steps))))

    def epochs_text(self) -> str:
        """Whole ones, once there are any."""
        epochs = self.study.rows_read(min(int(self.step()), self.run.steps)) / len(self.dataset)
        return count(int(epochs)) if epochs >= 1 else number(min(float(epochs), 0.99), 2)

    def pick_a_batch(self) -> None:
        world, study, deal = self.world, self.study, self.deal
        spanned = np.linspace(
            world.scatter.point(self.x, self.y), world.scatter.point(self.x, world.heights(self.x)), 9
        )
        at = world.scatter.clearing(14 * GAP, 5 * GAP, np.vstack([world.points(), *spanned]))
        every, some = (
            world.scatter_tag(self.read_text(steps), at, None, (0, 0), note=self.label("read"), plate=True)
            for steps in (study.per_epoch, 1)
        )
        with self.beat("every_row", hold=1):
            self.play(draw(world.errors), appear(every, during=(0.6, 1)), run_time=1.8)
        with self.beat("batch", says="batch_whole" if self.is_whole else "batch", size=count(study.size)):
            self.play(vanish(world.errors, every), dim(world.dots, to=UNREAD), run_time=0.8)
            self.add(self.lit)
            self.play(turn(deal.turn, 1), appear(some), run_time=0.9)

    def map_tag(self, key: str, weights: np.ndarray, color: str, *clear_of: Tag) -> Tag:
        """On the side of its point that faces away from the other floor."""
        at, other = (
            self.floor.place(weights),
            self.floor.place(self.study.problem.best + self.deal.floors[0] - weights),
        )
        side = UP if at[1] > other[1] else DOWN
        room = self.floor.area.inset(GAP)
        return Tag(
            self.label(key), at, room, color, side, "body", gap=1.8 * GAP, clear_of=clear_of, plate=True
        )

    def show_its_bowl(self) -> None:
        world, deal, problem = self.world, self.deal, self.study.problem
        bowl, bottom = deal.bowls[1], self.map_tag("bottom", problem.best, self.theme.best)
        is_on_the_map = self.floor.area.holds(self.floor.place(bowl.floor()))
        self.named_floors = [
            bottom,
            *[self.map_tag("floor", bowl.floor(), self.theme.text, bottom)]
            * bool(is_on_the_map and bowl.gentle),
        ]
        self.read = world.column_tag(lambda: self.read_text(self.steps_read()), self.label("read"))
        with self.beat("map", hold=1):
            self.play(
                dim(world.dots, to=1),
                turn(deal.turn, 0),
                *self.only(*self.plot, world.line, self.lit),
                run_time=0.5,
            )
            self.play(
                world.step_aside(readouts=True, during=(0, 0.6)),
                draw(self.floor, during=(0.5, 1)),
                run_time=1.6,
            )
            self.play(draw(self.bottom, self.ball), appear(bottom), run_time=0.6)
        self.agree = problem.excess(deal.floors - problem.best) <= 1e-12 * problem.cost_size
        trough = "own_trough" if self.study.size == 1 else "own_shared"
        with self.beat(
            "own_bowl", says=trough if not bowl.gentle else "own_same" if self.agree[0] else "own_bowl"
        ):
            self.add(self.own_line, self.floors)
            self.play(turn(deal.turn, 1), dim(world.dots, to=UNREAD), appear(self.read), run_time=1.8)
            self.play(appear(*self.named_floors[1:]), run_time=0.4)
            for along, seconds in () if bowl.gentle else ((-1, 0.9), (1, 1.5), (0, 0.9)):
                self.play(turn(deal.slide, along * problem.y_size), run_time=seconds)

    def steps_read(self) -> int:
        return max(min(round(self.deal.turn()), self.deal.steps), int(self.step()), 1)

    def take_a_step(self) -> None:
        start, end = self.floor.place([self.run.at(0), self.run.at(1)])
        way = (end - start) / (float(np.hypot(*(end - start))) or 1)
        arrow = Arrow(
            start,
            start + way * np.clip(np.hypot(*(end - start)), 110 * PX, 400 * PX),
            None,
            6,
            self.floor.area,
        )
        arrow.z_index -= 0.5  # it starts under the ball
        with self.beat("step", hold=1):
            self.add(self.path, self.deal.read_rows(self.step))
            self.play(vanish(*self.named_floors, during=(0, 0.4)), draw(arrow), run_time=1.2)
            self.play(self.stepping(turn(self.step, 1)), vanish(arrow, during=(0.6, 1)), run_time=1.6)
        if self.deal.steps > 1:
            with self.beat("next", says="next_same" if self.agree.all() else "next", gif=True, hold=0.3):
                self.deal_up_to(min(SLOW_STEPS, self.deal.steps), 1.5)

    def deal_up_to(self, last: int, seconds: float) -> None:
        for step in range(round(self.step()) + 1, last + 1):
            stepped = self.stepping(turn(self.step, step, during=(0.55, 1)))
            self.play(turn(self.deal.turn, step, during=(0, 0.55)), stepped, run_time=seconds)

    def finish_an_epoch(self) -> None:
        world, deal, per_epoch = self.world, self.deal, self.study.per_epoch
        is_finished = per_epoch <= max(deal.steps, self.run.steps / 3)
        self.epochs = world.column_tag(self.epochs_text, self.label("epochs"))
        with self.beat("epoch", says="epoch" if is_finished else "epoch_long"):
            self.deal_up_to(deal.steps, max(1.3 / max(deal.steps - SLOW_STEPS, 1), QUICKEST))
            self.play(turn(deal.turn, deal.steps + 1), run_time=0.7)
            if is_finished and per_epoch > deal.steps:
                self.play(self.stepping(speeding_up(self.step, per_epoch)), run_time=2)
            self.play(vanish(self.read, during=(0.3, 0.6)), appear(self.epochs, during=(0.6, 1)), run_time=1)

    def jitter(self) -> None:
        world, run, trial = self.world, self.run, self.study.constant
        self.picture = *self.plot, world.line, self.floor, self.bottom, self.epochs
        there = max(min(trial.arrival or run.steps, 0.7 * run.steps), self.step())
        with self.beat("name", says="name_whole" if self.is_whole else "name", hold=0.3):
            self.play(*self.only(*self.picture, self.path, self.ball), dim(world.dots, to=1), run_time=0.5)
            self.play(self.stepping(speeding_up(self.step, there)), run_time=4)
        with self.beat("up_close", says=f"up_close_{trial.ending}", hold=1):
            self.play(turn(self.floor.closeness, 1), run_time=1.5)
            slowly = min(there + 10, run.steps)
            self.play(self.stepping(turn(self.step, slowly, steadily)), run_time=1.7)
            self.play(self.stepping(turn(self.step, run.steps, lambda share: share**2)), run_time=3)

    def let_the_rate_fall(self) -> None:
        world, trial, step = self.world, self.study.falling, Dial()
        rate = world.column_tag(
            lambda: number(float(rate_at(trial.run, step())), 2),
            self.label("learning_rate"),
            self.theme.model,
            1,
        )
        box = rate.box()
        room = Region(box.left, box.bottom - 4 * GAP, world.readouts.right - GAP, box.bottom - GAP)
        schedule = [RateCurve(room, trial.run, step)] * bool(room.bottom > world.readouts.bottom - GAP)
        with self.beat(
            "calm", says="calm" if self.study.constant.ending == "jitters" else "calm_other", hold=1.6
        ):
            self.play(appear(rate), run_time=0.6)
        _, path, ball = self.on_the_map(self.floor, trial, step)
        with self.beat("fall", hold=1.5):
            rewound = vanish(self.path, self.ball, self.epochs), world.move_to(trial.run.weights[0])
            self.play(*rewound, appear(*schedule), run_time=0.8)
            self.run, self.step = trial.run, step
            self.add(path, ball, self.epochs)
            self.play(self.stepping(turn(step, trial.run.steps, steadily)), run_time=6)

    def compare(self) -> None:
        study, step = self.study, Dial()
        columns = self.layout.stage.columns(1, 1, gap=(1.2 if self.layout.upright else 3) * GAP)
        cases = {"constant": study.constant, "falling": study.falling}
        panels = [[*self.panel(room, *case, step)] for room, case in zip(columns, cases.items(), strict=True)]
        steps = max(trial.run.steps for trial in cases.values())
        self.next_picture(*(part for panel in panels for part in panel[:-1]), seconds=0.8)
        with self.beat("compare", says=f"compare_{study.verdict}", gif=True, poster=True):
            self.play(turn(step, steps, steadily), run_time=4.2)
            self.play(appear(*(panel[-1] for panel in panels)), run_time=0.4)

    def panel(self, room: Region, name: str, trial: Trial, step: Dial) -> Iterator[Part]:
        """A run's name, its path and its cost, and last of all its result."""
        study = self.study
        head, rest = room.cut_top(1.1 * em("value"), gap=GAP / 2)
        above, below = rest.rows(1.7, 1, gap=GAP / 2)
        floor = FloorMap(above, self.views, self.names, lambda: BatchBowl(study.problem), closeness=1)
        plot = excess_plot(below, study, self.label("epochs"), self.label("excess"))
        title = Tag(self.label(name), head.at(0, 0.5), head, self.theme.model, RIGHT, gap=0)
        yield from (
            title,
            floor,
            *self.on_the_map(floor, trial, step),
            plot,
            ExcessCurve(plot, study, trial, step),
        )
        yield RateCurve(
            replace(
                head, left=title.box().right + GAP, right=min(title.box().right + 8 * GAP, head.right)
            ).inset(0, GAP / 4),
            trial.run,
            step,
        )
        result = self.label("blown") if trial.ending == "blows_up" else number(trial.left, 2)
        note = "" if trial.ending == "blows_up" else self.label("late")
        yield Tag(
            result,
            plot.area.at(1, 1),
            replace(below, bottom=plot.area.bottom),
            self.theme.error,
            (-1, -0.2),
            note=note,
            gap=0,
        )
