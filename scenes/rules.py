"""A program follows a rule; learning finds one."""

import numpy as np

from fitreel.core.dataset import Floats
from fitreel.core.run import between_steps
from fitreel.core.studies import rules as toys
from fitreel.core.studies.rules import apply_weights, find_groups, fits_so_far, practise
from fitreel.scenes.film.scene import FilmScene
from fitreel.scenes.props.rules.floor_plan import FloorPlan
from fitreel.scenes.props.rules.machine import Machine, rule_text
from fitreel.scenes.props.rules.rule_card import RuleCard, Trial
from fitreel.scenes.props.rules.sums import Sums
from fitreel.scenes.props.rules.vignettes import Groups, MazeWalks, Probe, TwoKinds
from fitreel.scenes.world.tags import Tag
from fitreel.stage.axis import Axis
from fitreel.stage.frame.layout import Region
from fitreel.stage.frame.look import em
from fitreel.stage.labels import Label
from fitreel.stage.live import Dial, blend
from fitreel.stage.motion import appear, draw, steadily, turn, vanish
from fitreel.stage.numbers import count
from fitreel.stage.plot import Plot
from fitreel.stage.series import Dots, straight

NAMES = ("a", "b")
GIVEN_RULE = "a + b"
MAZE_SEED, TRIES_SHOWN = 20, (1, 9, 12)


class Rules(FilmScene):
    draws_the_rows = False  # none of them
    extras = ("supervised", "unsupervised", "reinforcement", "classification")
    labels = {
        "kicker": "Machine learning",
        "title": "Following a rule, or finding one",
        "inputs": "Inputs",
        "answers": "Answers",
        "examples": "Examples",
        "rule": "Rule",
        "program": "Program",
        "learner": "Learner",
        "supervised": "Supervised",
        "supervised_note": "answers are given",
        "unsupervised": "Unsupervised",
        "unsupervised_note": "no answers, only patterns",
        "reinforcement": "Reinforcement",
        "reinforcement_note": "a reward for doing well",
        "try": "try {number}: {moves} moves",
        "regression": "Regression",
        "regression_note": "What result will this pupil get?",
        "classification": "Classification",
        "classification_note": "Will this pupil pass (●) or fail (×)?",
        "study": "hours of study",
        "sleep": "hours of sleep",
        "mark": "result",
        "pass": "pass",
        "fail": "fail",
    }
    sentences = {
        "lead_in": "What does it mean for a machine to learn?",
        "program": "A program is given a rule. Numbers go in, and answers come out.",
        "swap": "But what if we have the answers, and nobody knows the rule?",
        "learn": "Then give it both. The machine turns its knobs until every example fits.",
        "found": "Out comes the rule, {rule}. It even works on new inputs.",
        "supervised": "We gave it the right answers to learn from. That is supervised learning.",
        "unsupervised": "Unsupervised learning gets no answers. It has to find the groups all by itself.",
        "reinforcement": "Reinforcement learning tries things. At first it wanders. Then it repeats what paid off.",
        "classification": "Learning to predict a category, such as pass or fail, is called classification.",
        "regression": "Learning to predict a number, like an exam result, is called regression.",
    }

    def construct(self) -> None:
        self.set_stage()
        self.run_a_program()
        self.lose_the_rule()
        self.learn_from_examples()
        self.try_the_found_rule()
        for name, side_road in zip(
            self.extras,
            (self.tick_the_answers, self.find_groups, self.practise_in_a_maze, self.pick_a_category),
            strict=True,
        ):
            if self.plays(name):
                side_road()
        self.predict_a_number()

    def set_stage(self) -> None:
        stage = self.layout.stage
        self.plan = plan = FloorPlan.of(stage)
        self.machine = Machine(plan)
        self.sums = Sums(toys.SUM_INPUTS, toys.SUM_ANSWERS, NAMES, plan)
        self.fits, self.learned = fits_so_far(toys.SUM_INPUTS, toys.SUM_ANSWERS), Dial()
        self.lanes_out, self.plate = self.sums.lanes(1), self.name_plate("program")
        self.first_name, self.second_name = (
            self.heading(0, "inputs"),
            self.heading(1, "answers"),
        )
        gears = self.machine.gears(lambda: self.sums.made() + self.learned())
        self.add(
            self.machine,
            gears,
            self.plate,
            self.sums,
            self.first_name,
            self.second_name,
            self.sums.lanes(0),
            self.lanes_out,
        )
        self.name_room, self.room = stage.cut_top(em("title") + 1.6 * em("body"))

    def heading(self, tray: int, key: str) -> Label:
        room = self.plan.heads[tray]
        return Label(self.label(key), room.center, self.theme.quiet, "large", width=room.width)

    def name_plate(self, key: str) -> Label:
        plate = self.machine.plate
        return Label(
            self.label(key), plate.center, None, "body", bold=True, within=plate.inset(plate.width / 10, 0)
        )

    def rename(self, *pairs: tuple[Label, Label]) -> None:
        old, new = zip(*pairs, strict=True)
        self.play(vanish(*old, during=(0, 0.5)), appear(*new, during=(0.5, 1)), run_time=0.5)

    def run_a_program(self) -> None:
        machine, sums, rows = self.machine, self.sums, len(toys.SUM_INPUTS)
        route, self.carried = (
            np.array([self.plan.over(machine.screen), machine.screen.center, self.plan.trays[1].center]),
            Dial(),
        )
        self.card = RuleCard(
            lambda: between_steps(route, self.carried()), self.plan.scale, GIVEN_RULE, back="?"
        )
        with self.beat("program"):
            self.play(appear(self.card), run_time=0.5)
            self.play(turn(self.carried, 1), run_time=0.8)
            self.play(
                turn(sums.fed, rows, steadily, (0, 0.82)),
                turn(sums.made, rows, steadily, (0.18, 1)),
                run_time=3.3,
            )

    def lose_the_rule(self) -> None:
        examples, rule = self.heading(0, "examples"), self.heading(1, "rule")
        with self.beat("swap"):
            self.play(turn(self.sums.spread, 1), vanish(self.lanes_out), run_time=0.4)
            self.add(crossing := self.sums.crossing())
            self.play(turn(self.sums.joined, 1, steadily), run_time=2.2)
            self.remove(crossing)
            self.rename((self.first_name, examples), (self.second_name, rule))
            self.play(turn(self.carried, 2), run_time=0.8)
            self.play(turn(self.card.flipped, 1), run_time=0.5)
        self.first_name, self.second_name = examples, rule

    def learn_from_examples(self) -> None:
        self.knobs = self.machine.knobs(lambda: between_steps(self.fits, self.learned()), NAMES)
        learner = self.name_plate("learner")
        self.sums.fed.value = 0
        with self.beat("learn", gif=True):
            self.play(
                vanish(self.plate, during=(0, 0.5)),
                appear(learner, self.knobs, during=(0.5, 1)),
                run_time=0.6,
            )
            for seen in range(1, len(self.fits)):
                self.play(
                    turn(self.sums.fed, seen, steadily, (0, 0.7)),
                    turn(self.learned, seen, during=(0.55, 1)),
                    run_time=1.25,
                )
        self.plate = learner

    def try_the_found_rule(self) -> None:
        rule, plan, slid = rule_text(self.fits[-1], NAMES), self.plan, Dial()
        outlet = plan.point(plan.reach(plan.body))
        found = RuleCard(lambda: blend(outlet, plan.trays[1].center, slid()), plan.scale, rule)
        answer = float(apply_weights(self.fits[-1], toys.UNSEEN_INPUTS))
        trial = Trial(plan, toys.UNSEEN_INPUTS, answer)
        self.result = found, trial, self.second_name
        with self.beat("found", rule=rule, gif=True, poster=True):
            self.play(
                appear(found, during=(0, 0.3)),
                turn(slid, 1),
                vanish(self.card, during=(0.1, 0.5)),
                run_time=1.1,
            )
            self.wait(0.4)
            self.play(draw(trial), run_time=2.2)

    def kind(self, key: str, room: Region | None = None) -> Tag:
        room = room or self.name_room
        return Tag(self.label(key), room.at(0.5, 1), room, size="title", note=self.label(f"{key}_note"))

    def tick_the_answers(self) -> None:
        """Where the machine fills the stage, the name takes the place of the second tray."""
        stacked, over = self.plan.stacked, self.name_room.inset(self.name_room.width / 4, 0)
        under = Region.around(self.plan.trays[1].at(0.5, 0.3), self.name_room.width, self.name_room.height)
        with self.beat("supervised"):
            self.play(turn(self.sums.ticked, 1), run_time=2)
            self.cue(2)
            if stacked:
                self.play(vanish(*self.result), run_time=0.3)
            self.play(appear(self.kind("supervised", under if stacked else over)), run_time=0.6)

    def at_most(self, wide: float, tall: float) -> Region:
        """The room under the name, no more than so many times as wide as high, or as high as wide."""
        room = self.room
        return Region.around(
            room.center, min(room.width, wide * room.height), min(room.height, tall * room.width)
        )

    def find_groups(self) -> None:
        points = toys.three_clumps()
        groups = Groups(self.at_most(1.52, 1), points, find_groups(points, toys.FIRST_CENTRES))
        with self.beat("unsupervised"):
            self.show(groups, self.kind("unsupervised"), seconds=1)
            self.cue(2)
            self.play(turn(groups.played, 1, steadily), run_time=3.4)

    def practise_in_a_maze(self) -> None:
        tries = practise(toys.MAZE, max(TRIES_SHOWN), MAZE_SEED)
        walks = [tries[number - 1] for number in TRIES_SHOWN]
        texts = [
            self.label("try", number=number, moves=len(walk) - 1)
            for number, walk in zip(TRIES_SHOWN, walks, strict=True)
        ]
        maze = MazeWalks(self.room, toys.MAZE, walks, texts)
        with self.beat("reinforcement"):
            self.show(maze, self.kind("reinforcement"), seconds=1)
            for shown, seconds in enumerate((2.8, 1.6, 1.4), 1):
                self.play(turn(maze.played, shown, steadily, (0, 0.85)), run_time=seconds)

    def pupils_plot(self, up: Axis) -> Plot:
        return Plot(self.at_most(1.82, 1.1), Axis(0, 10, self.label("study")), up, grid=False)

    def pick_a_category(self) -> None:
        pupils, moved, plot = (
            toys.Pupils.made_up(),
            Dial(),
            self.pupils_plot(Axis(4, 9.9, self.label("sleep"))),
        )

        def case() -> Floats:
            return np.array([blend(1.5, 8.0, moved()), 7.0])

        probe = Probe(
            plot, case, lambda: self.label("pass" if apply_weights(pupils.pass_rule, case()) > 0 else "fail")
        )
        with self.beat("classification"):
            self.show(plot, TwoKinds(plot, pupils.hours, pupils.passed), seconds=1)
            self.play(
                draw(straight(plot, pupils.sleep_to_pass)), appear(probe, during=(0.6, 1)), run_time=1.2
            )
            self.play(turn(moved, 1), appear(self.kind("classification"), during=(0.5, 0.8)), run_time=2.6)

    def predict_a_number(self) -> None:
        pupils, study, plot = (
            toys.Pupils.made_up(),
            Dial(1.5),
            self.pupils_plot(Axis(0, 115, self.label("mark"))),
        )

        def mark(hours: Floats | float) -> Floats:
            return apply_weights(pupils.mark_line, np.expand_dims(hours, -1))

        probe = Probe(
            plot, lambda: np.array([study(), mark(study())]), lambda: count(round(float(mark(study()))))
        )
        with self.beat("regression", hold=2.4):
            self.show(plot, Dots(plot, pupils.hours[:, 0], pupils.marks), seconds=1)
            self.play(draw(straight(plot, mark)), appear(probe, during=(0.6, 1)), run_time=1)
            self.play(turn(study, 8), appear(self.kind("regression"), during=(0.7, 1)), run_time=2.4)
