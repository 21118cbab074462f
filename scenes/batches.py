"""Mini-batches: each has a bowl of its own, so the path jitters until a falling rate calms it."""

import numpy as np

from fitreel.core.run import Run
from fitreel.core.studies.batches import batches_for
from fitreel.scenes.base import STARTING, STEPPING
from fitreel.scenes.film.scene import FilmScene
from fitreel.scenes.film.terms import unit_text
from fitreel.scenes.props.batches.bending import BatchOrbit, BendingBowl
from fitreel.scenes.props.batches.comparison import rate_at, rate_card, side_by_side
from fitreel.scenes.props.batches.dealing import Deal, rooms_for
from fitreel.scenes.props.batches.floor_map import FloorMap, windows
from fitreel.scenes.world.bowl import Compass, Grid
from fitreel.scenes.world.tags import Tag
from fitreel.stage.frame.layout import GAP, PX, RIGHT
from fitreel.stage.live import Dial, blend
from fitreel.stage.motion import Turn, appear, dim, draw, steadily, turn, vanish
from fitreel.stage.numbers import count, number
from fitreel.stage.playback import speeding_up
from fitreel.stage.text import width_of

MOST_DEALT, FEW_DEALT = 16, 6  # of a short epoch, and of a long one
LATEST_SHOWN, SLOW_STEPS = 4, 2  # the step that is dwelt on, and how many follow it slowly
QUICKEST = 0.4  # seconds for a batch, so that nothing flashes three times in one
UNREAD = 0.28  # how bright such a row is
STRIDE = 190 * PX  # of the step that is dwelt on, once the map has closed in


class Batches(FilmScene):
    honours = STEPPING | STARTING
    needs = ("knobs", "cost", "bowl", "descent")
    labels = {
        "kicker": "Mini-batches",
        "title": "Descent, one batch at a time",
        "kicker_one": "Stochastic gradient descent",
        "title_one": "Descent, one row at a time",
        "calmer_title": "A falling rate calms the jitter",
        "read": "rows read",
        "per_step": "rows per step",
        "some_of": "{read} of {rows}",
        "epochs": "epochs",
        "m_axis": "{m}: slope",
        "m_axis_ruled": "{m}: rise per {unit}",
        "c_axis": "{c}: {height}",
        "bottom": "best for all rows",
        "floor": "best for this batch",
        "best": "lowest cost",
        "stride": "step",
        "nearly_none": "almost 0",
        "constant": "constant rate",
        "falling": "falling rate",
        "last_epochs": "dots and costs: the last {last} epochs, in batches of {size}",
        "last_steps": "dots and costs: the last {last} steps, in batches of {size}",
        "above": "{share} above best",
        "mean_cost": "average cost",
        "blown": "blows up",
    }
    sentences = {
        "lead_in": "What if the table is huge?",
        "every_row": "Start again. Each step reads every row, and with millions, that is slow.",
        "batch": "So shuffle the rows, and deal them {size} at a time. Each step gets one such batch.",
        "batch_whole": "A step could read just a batch of them. Here, the batch is the whole table.",
        "bowl": "All the rows make this bowl.",
        "own_bowl": "The batch makes its own, with the bottom somewhere else.",
        "own_same": "The batch makes its own, here with the same bottom.",
        "own_trough": "One row alone makes a trough.",
        "own_shared": "These rows share one x, so they make a trough.",
        "map": "Here it is from above. These rows want a different line.",
        "map_same": "Here it is from above. These rows want the same line.",
        "map_trough": "From above: every line through that dot is on the dashed floor.",
        "map_shared": "Here it is from above. Along its floor, all lines fit these rows equally well.",
        "step": "The ball feels only this batch, and steps down the wall that it stands on.",
        "step_none": "The ball feels only this batch. It is on that floor already, so it stays.",
        "next": "Each new batch reshapes the ground, and pulls its own way.",
        "next_same": "New batch, new step. On these rows, the bottom stays put.",
        "epoch": "When every row has had its turn, that is one epoch.",
        "epoch_long": "A turn for every row is called an epoch. The ball need not wait for that.",
        "name": "Random pulls, but downhill on average: this is stochastic gradient descent.",
        "name_whole": "Smaller, random batches would make this stochastic gradient descent.",
        "up_close_jitters": "Up close, it never settles. Each batch has its own bottom, so the steps land all around.",
        "up_close_settles": "Up close, this run settles at the bottom.",
        "up_close_agreed": "Here every batch has the same bottom, so the run settles on it.",
        "up_close_short": "This run ends short of the bottom.",
        "up_close_blows_up": "But at this rate, the steps overshoot, and the run blows up.",
        "calm": "The learning rate sets its stride. What would calm it?",
        "calm_other": "The learning rate sets its stride. What if that shrank?",
        "fall": "Run it again with a falling rate. The steps shrink, so each batch has less pull.",
        "fall_higher": "Run it again, from a higher rate that falls. The steps shrink, so each batch has less pull.",
        "fall_blows_up": "Run it again with a falling rate. It blows up before that can help.",
        "compare_calmer": "Big steps get there, and small ones calm the jitter.",
        "compare_nearer": "Here, the falling rate ends nearer the bottom.",
        "compare_further": "Here, the falling rate ends further off. Small steps help only once you are there.",
        "compare_level": "Here, the falling rate makes little difference.",
        "compare_needless": "The constant rate already settles, so there is nothing to calm.",
        "compare_neither": "Both runs blow up. The rate was too large from the start.",
    }

    def label(self, key: str, **values: object) -> str:
        """Words whose key ends in "_one" are for batches of one row, unless a lesson has its own."""
        is_open = f"{key}_one" in self.labels and key not in self.brief.labels.get(self.name, {})
        is_one = is_open and batches_for(self.dataset, self.training).size == 1
        return super().label(key + "_one" * is_one, **values)

    def construct(self) -> None:
        self.study = batches_for(self.dataset, self.training)
        self.world.run = self.run = self.study.constant.run
        self.explain_terms()
        self.set_stage()
        self.pick_a_batch()
        self.bend_the_bowl()
        self.look_from_above()
        self.take_steps()
        self.finish_an_epoch()
        self.jitter()
        self.let_the_rate_fall()
        self.compare()

    def set_stage(self) -> None:
        world, study, self.step, self.rooms = self.world, self.study, Dial(), rooms_for(self.layout)
        dealt = study.per_epoch if study.per_epoch <= MOST_DEALT else FEW_DEALT
        self.deal = deal = Deal(world, study, min(dealt, self.run.steps))
        self.shown = study.first_plain_step(min(max(deal.steps - 1, 1), LATEST_SHOWN))
        slope = self.label("m_axis" if world.knobs.unit == 1 else "m_axis_ruled", unit=unit_text(self, world))
        names = self.label("c_axis", height=self.height_name(study.problem)), slope
        self.floor = FloorMap(
            self.rooms.map, windows(study, deal.floors), names, deal.bowl, self.layout.stage
        )
        self.bottom, self.path, self.ball = self.floor.markers(self.run, self.step)
        self.lit = self.deal.lit_rows()
        start, ticks = world.move_to(self.run.weights[0]), turn(world.scatter.ticks, 1)
        self.open_on(*self.plot, world.line, world.fill_the_frame(), start, ticks)

    def stepping(self, step: Turn) -> Turn:
        return self.world.following(self.run.weights, step)

    def read_text(self, steps: float) -> str:
        return self.label("some_of", read=count(self.study.rows_read(int(steps))))

    def epoch_counter(self, run: Run, step: Dial) -> Tag:
        """In the map's upper right corner. It counts whole ones, once there are any."""

        def epochs() -> str:
            done = self.study.rows_read(min(int(step()), run.steps)) / len(self.dataset)
            return count(int(done)) if done >= 1 else number(min(done, 0.99), 2)

        room, note = self.layout.stage.inset(1.5 * GAP), self.label("epochs")
        return Tag(epochs, room.at(1, 1), room, None, (-1, -1), "title", note=note, gap=0, plate=True)

    def pick_a_batch(self) -> None:
        world, study, note = self.world, self.study, self.label("per_step")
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
            "batch", says="batch" if self.run.batch_size else "batch_whole", hold=1.2, size=count(study.size)
        ):
            self.play(vanish(world.errors, every), dim(world.dots, to=UNREAD), run_time=0.8)
            self.add(self.lit)
            self.play(turn(self.deal.own, 1), appear(some), run_time=0.9)
            for step in range(1, self.shown):
                dealt = turn(self.deal.turn, step + 1, during=(0.55, 1))
                self.play(self.stepping(turn(self.step, step, during=(0, 0.5))), dealt, run_time=1.1)

    def its_kind(self) -> str:
        if self.deal.bowls[self.shown].gentle:
            return "same" if self.deal.agrees[self.shown - 1] else "bowl"
        return "trough" if self.study.size == 1 else "shared"

    def bend_the_bowl(self) -> None:
        world, deal = self.world, self.deal
        orbit = BatchOrbit(world.orbit, deal.bowls[self.shown])
        bowl, compass = BendingBowl(orbit, deal.bowl), Compass(orbit, world.compass.at, world.stage)
        with self.beat("bowl", hold=0.8):
            picture = self.only(*self.plot, world.line, self.lit)
            self.play(*picture, dim(world.dots, to=1), turn(deal.own, 0), run_time=0.4)
            ground = appear(Grid(orbit), compass, bowl, during=(0.45, 1))
            self.play(world.step_aside(during=(0, 0.75)), ground, run_time=1.2)
            name = bowl.tag(world, compass, bowl.best, "bottom", self.theme.best)
            self.play(appear(name), run_time=0.3)
        with self.beat("own_bowl", says=f"own_{self.its_kind()}", hold=1.8):
            bending = turn(deal.own, 1), turn(orbit.swing, 1), dim(world.dots, to=UNREAD)
            self.play(vanish(name, during=(0, 0.2)), *bending, run_time=2)
            self.play(appear(*bowl.bottom(world, compass)), run_time=0.4)

    def name_the_bottoms(self) -> Turn:
        """That of all rows, and that of the batch now dealt."""
        floor, problem, bowl = self.floor, self.study.problem, self.deal.bowls[round(self.deal.turn())]
        lowest = bowl.floor(0 if bowl.gentle else -problem.y_size)
        best, own, ball = floor.place([problem.best, lowest, self.run.at(self.step())])
        trough = floor.place(bowl.floor(np.linspace(-1, 1, 0 if bowl.gentle else 60) * floor.reach()))
        self.names = [floor.tag(self.label("bottom"), best, self.theme.best, np.array([own, ball, *trough]))]
        if floor.area.holds(own):
            self.names.append(
                floor.tag(self.label("floor"), own, None, np.array([best, ball]), self.names[:1])
            )
        return appear(*self.names)

    def look_from_above(self) -> None:
        world, deal, floor, problem = self.world, self.deal, self.floor, self.study.problem
        bowl, kind = deal.bowls[self.shown], self.its_kind()
        self.ground = floor, floor.names, self.bottom, self.path, self.ball
        with self.beat("map", says="map" if kind == "bowl" else f"map_{kind}", hold=1):
            self.play(*self.only(*self.plot, world.line, self.lit), run_time=0.4)
            marks = deal.own_line(), deal.own_floors(floor, self.shown)
            aside = world.scatter.spread_over(self.rooms.scatter, during=(0, 0.7))
            self.play(aside, appear(*self.ground, *marks, during=(0.4, 1)), run_time=1)
            if not bowl.gentle:
                self.play(appear(pointer := deal.pointer(floor)), run_time=0.2)
                for along, seconds in (-1, 0.7), (1, 1.2), (0, 0.7):
                    self.play(turn(deal.slide, along * problem.y_size), run_time=seconds)
                self.play(vanish(pointer), run_time=0.2)
            self.play(self.name_the_bottoms(), run_time=0.4)

    def take_steps(self) -> None:
        deal, floor, stride = self.deal, self.floor, self.run.weights[self.shown - 1 : self.shown + 1]
        with self.beat("step", says="step" if self.study.height(self.shown) else "step_none", hold=1):
            closer = [] if self.brief.compact else [floor.push_in(stride, STRIDE)]
            self.play(vanish(*self.names, during=(0, 0.3)), *closer, run_time=1.2)
            arrow = floor.arrow(stride, self.label("stride")) if self.study.height(self.shown) else []
            self.play(draw(*arrow), run_time=0.8)
            self.play(self.stepping(turn(self.step, self.shown)), run_time=1.4)
        room, note = self.rooms.readout, self.label("read")
        read = Tag(
            lambda: self.read_text(max(round(deal.turn()), self.step())),
            room.at(0, 1),
            room,
            None,
            RIGHT,
            "title",
            note=note,
            gap=0,
        )
        with self.beat("next", says="next_same" if deal.agrees.all() else "next", gif=True, hold=0.5):
            counted = appear(read, deal.read_rows(self.step))
            self.play(vanish(*arrow, during=(0, 0.3)), turn(floor.pushed, 0), counted, run_time=0.8)
            self.deal_up_to(min(self.shown + SLOW_STEPS, deal.steps), 1.7)
            if self.brief.compact:  # a GIF has not met them
                self.play(self.name_the_bottoms(), run_time=0.3)
                self.wait(1.4)

    def deal_up_to(self, last: int, seconds: float) -> None:
        for step in range(round(self.step()) + 1, last + 1):
            stepped = self.stepping(turn(self.step, step, during=(0.55, 1)))
            self.play(turn(self.deal.turn, step, during=(0, 0.55)), stepped, run_time=seconds)

    def finish_an_epoch(self) -> None:
        deal, per_epoch = self.deal, self.study.per_epoch
        is_finished = per_epoch <= max(deal.steps, self.run.steps / 3)
        self.epochs = self.epoch_counter(self.run, self.step)
        with self.beat("epoch", says="epoch" if is_finished else "epoch_long", hold=1.2):
            self.deal_up_to(deal.steps, max(1.6 / max(deal.steps - self.step(), 1), QUICKEST))
            self.play(turn(deal.own, 0), run_time=0.6)
            if is_finished and per_epoch > deal.steps:
                self.play(self.stepping(speeding_up(self.step, per_epoch)), run_time=2)
            self.play(appear(self.epochs), run_time=0.4)

    def jitter(self) -> None:
        run, trial = self.run, self.study.constant
        soonest, latest = (blend(self.step(), run.steps, share) for share in (0.15, 0.8))
        there = round(min(max(self.floor.arrival(trial), soonest), latest))
        with self.beat("name", says="name" if run.batch_size else "name_whole", hold=0.3):
            self.play(*self.only(*self.ground, self.epochs), run_time=0.4)
            self.play(turn(self.floor.spread, 1), run_time=0.9)
            self.play(speeding_up(self.step, there), run_time=3.2)
        ending = "agreed" if trial.ending == "settles" and self.deal.agrees.all() else trial.ending
        with self.beat("up_close", says=f"up_close_{ending}", hold=1):
            self.play(turn(self.floor.closeness, 1), run_time=1.2)
            self.play(turn(self.step, min(there + 6, run.steps), steadily), run_time=1.4)
            self.play(turn(self.step, run.steps, lambda share: share**2), run_time=2.3)

    def let_the_rate_fall(self) -> None:
        floor, run, step = self.floor, self.study.falling.run, Dial()
        level, (_, path, ball) = rate_card(self, floor.area, self.run, self.step), floor.markers(run, step)
        with self.beat(
            "calm", says="calm" if self.study.constant.ending == "jitters" else "calm_other", hold=1.6
        ):
            self.play(appear(*level), run_time=0.6)
        says = "fall_higher" if rate_at(run, 0) > rate_at(self.run, 0) else "fall"
        with self.beat("fall", says="fall_blows_up" if run.status == "diverged" else says, hold=1.5):
            readouts = *rate_card(self, floor.area, run, step), self.epoch_counter(run, step)
            self.play(
                vanish(self.path, self.ball, self.epochs, *level, during=(0, 0.45)),
                appear(*readouts, path, ball, during=(0.5, 1)),
                turn(floor.closeness, 0),
                run_time=1,
            )
            self.play(
                speeding_up(step, min(floor.arrival(self.study.falling), 0.8 * run.steps)), run_time=1.6
            )
            self.play(turn(floor.closeness, 1), run_time=1)
            self.play(turn(step, run.steps, steadily), run_time=3.1)

    def compare(self) -> None:
        step = Dial(self.study.steps // 4)
        panels, results = side_by_side(self, self.study, self.floor, step)
        if self.study.verdict == "calmer":
            self.retitle("calmer_title")
        self.next_picture(*panels, seconds=0.8)
        with self.beat("compare", says=f"compare_{self.study.verdict}", gif=True, poster=True, hold=4.4):
            self.play(turn(step, self.study.steps, steadily), run_time=2.6)
            self.play(appear(*results), run_time=0.4)
