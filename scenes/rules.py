"""A program follows a rule; learning finds one."""

import numpy as np

from fitreel.core.dataset import Floats
from fitreel.core.run import between_steps
from fitreel.core.studies import rules as toys
from fitreel.core.studies.rules import apply_weights, find_groups, fits_so_far, practise
from fitreel.scenes.base import LessonScene
from fitreel.scenes.props.rules.machine import Machine, rule_text
from fitreel.scenes.props.rules.rule_card import RuleCard, Trial
from fitreel.scenes.props.rules.sums import Sums
from fitreel.scenes.props.rules.vignettes import Groups, MazeWalks, Probe, TwoKinds
from fitreel.scenes.props.shared.card import Card
from fitreel.stage.axis import Axis
from fitreel.stage.frame.layout import GAP, Region
from fitreel.stage.labels import Label, Panel
from fitreel.stage.live import Dial, Live, blend
from fitreel.stage.motion import appear, draw, steadily, turn, vanish
from fitreel.stage.numbers import count
from fitreel.stage.plot import Plot
from fitreel.stage.series import Dots, straight

NAMES = ("a", "b")
GIVEN_RULE = "a + b"
MAZE_SEED, TRIES_SHOWN = 20, (1, 9, 12)


class Rules(LessonScene):
    draws_the_rows = False  # none of them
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
        "regression_note": "What mark will this pupil get?",
        "classification": "Classification",
        "classification_note": "Will this pupil pass (●) or fail (×)?",
        "study": "hours of study",
        "sleep": "hours of sleep",
        "mark": "mark",
        "pass": "pass",
        "fail": "fail",
    }
    sentences = {
        "lead_in": "First, what does it mean for a machine to learn?",
        "program": "A program is given a rule. Numbers go in, and answers come out.",
        "swap": "But what if we have the answers, and nobody knows the rule?",
        "learn": "Then give it both. The machine turns its knobs until every example fits.",
        "found": "Out comes the rule, {rule}. It even works on new inputs.",
        "supervised": "Learning from given answers is supervised learning.",
        "unsupervised": "Unsupervised learning gets no answers. It looks for groups.",
        "reinforcement": "Reinforcement learning tries things, and repeats what earns a reward.",
        "classification": "When the answer is a category, we call it classification.",
        "regression": "When it is a number, we call it regression. That is our subject.",
    }

    def construct(self) -> None:
        self.set_stage()
        self.run_a_program()
        self.lose_the_rule()
        self.learn_from_examples()
        self.try_the_found_rule()
        self.name_supervised_learning()
        self.find_groups()
        self.practise_in_a_maze()
        self.pick_a_category()
        self.predict_a_number()

    def set_stage(self) -> None:
        stage = self.layout.stage
        left, middle, right = stage.columns(1, 2.1, 1, gap=GAP)
        self.thirds = stage.columns(1, 1, 1, gap=1.5 * GAP)
        self.widened = Dial()
        self.left_room: Live[Region] = lambda: left.toward(self.thirds[0], self.widened())
        self.left, self.right = Card(self.left_room), Card(right)
        self.machine = Machine(middle)
        self.sums = Sums(
            toys.SUM_INPUTS, toys.SUM_ANSWERS, NAMES, (self.left.inside, self.right.inside()), self.machine
        )
        self.fits, self.learned = fits_so_far(toys.SUM_INPUTS, toys.SUM_ANSWERS), Dial()
        self.gears = self.machine.gears(lambda: self.sums.made() + self.learned())
        self.lanes_in, self.lanes_out = self.sums.lanes(0), self.sums.lanes(1)
        self.left_name, self.right_name = (
            self.heading(self.left, "inputs"),
            self.heading(self.right, "answers"),
        )
        self.plate = self.name_plate("program")

    def heading(self, tray: Card, key: str) -> Label:
        room = tray.head()
        return Label(self.label(key), room.at(0, 1), None, "large", "top-left", bold=True, width=room.width)

    def name_plate(self, key: str) -> Label:
        plate = self.machine.plate
        return Label(self.label(key), plate.center, None, "body", bold=True, within=plate.inset(2 * GAP, 0))

    def rename(self, *pairs: tuple[Label, Label]) -> None:
        old, new = zip(*pairs, strict=True)
        self.play(vanish(*old, during=(0, 0.5)), appear(*new, during=(0.5, 1)), run_time=0.5)

    def run_a_program(self) -> None:
        machine, sums, rows = self.machine, self.sums, len(toys.SUM_INPUTS)
        route, self.carried = (
            np.array([machine.above, machine.screen.center, self.right.inside().center]),
            Dial(),
        )
        self.card = RuleCard(lambda: between_steps(route, self.carried()), GIVEN_RULE, back="?")
        with self.beat("program", hold=0.5):
            fittings = (self.left, self.right, self.left_name, self.right_name, self.lanes_in, self.lanes_out)
            self.play(appear(machine, self.gears, self.plate, self.card, *fittings), draw(sums), run_time=0.7)
            self.play(turn(self.carried, 1), run_time=0.8)
            self.play(
                turn(sums.fed, rows, steadily, (0, 0.82)),
                turn(sums.made, rows, steadily, (0.18, 1)),
                run_time=3.3,
            )

    def lose_the_rule(self) -> None:
        examples, rule = self.heading(self.left, "examples"), self.heading(self.right, "rule")
        with self.beat("swap", hold=0.6):
            self.play(turn(self.sums.spread, 1), vanish(self.lanes_out), run_time=0.4)
            self.add(crossing := self.sums.crossing())
            self.play(turn(self.sums.joined, 1, steadily), run_time=2.2)
            self.remove(crossing)
            self.rename((self.left_name, examples), (self.right_name, rule))
            self.play(turn(self.carried, 2), run_time=0.8)
            self.play(turn(self.card.flipped, 1), run_time=0.5)
        self.left_name, self.right_name = examples, rule

    def learn_from_examples(self) -> None:
        self.knobs = self.machine.knobs(lambda: between_steps(self.fits, self.learned()), NAMES)
        learner = self.name_plate("learner")
        self.sums.fed.value = 0
        with self.beat("learn", gif=True, hold=0.3):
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
        rule, tray, slid = rule_text(self.fits[-1], NAMES), self.right.inside(), Dial()
        outlet = self.machine.body.at(1, 0.5)
        found = RuleCard(lambda: blend(outlet, tray.center, slid()), rule)
        answer = float(apply_weights(self.fits[-1], toys.UNSEEN_INPUTS))
        with self.beat("found", rule=rule, gif=True, poster=True):
            self.play(
                appear(found, during=(0, 0.3)),
                turn(slid, 1),
                vanish(self.card, during=(0.1, 0.5)),
                run_time=1.1,
            )
            self.wait(0.4)
            self.play(draw(Trial(tray, toys.UNSEEN_INPUTS, answer)), run_time=2.2)

    def kind(self, key: str, region: Live[Region]) -> Card:
        return Card(region, self.label(key), self.label(f"{key}_note"))

    def name_supervised_learning(self) -> None:
        self.supervised = self.kind("supervised", self.left_room)
        with self.beat("supervised", hold=0.7):
            self.play(
                vanish(self.left_name, during=(0, 0.4)),
                appear(self.supervised, during=(0.3, 1)),
                run_time=0.7,
            )
            self.remove(self.left)
            self.play(turn(self.sums.ticked, 1), run_time=1.6)

    def find_groups(self) -> None:
        _, middle, right = self.thirds
        both, self.narrowed = Region.bounding([middle.corners, right.corners]), Dial()
        card = self.kind("unsupervised", lambda: both.toward(middle, self.narrowed()))
        points = toys.three_clumps()
        groups = Groups(card.inside, points, find_groups(points, toys.FIRST_CENTRES))
        works = [part for part in self.parts if part not in (self.supervised, self.sums)]
        with self.beat("unsupervised", hold=0.7):
            self.play(vanish(*works, during=(0, 0.6)), turn(self.widened, 1, during=(0.3, 1)), run_time=0.7)
            self.play(appear(card, during=(0, 0.5)), draw(groups), run_time=0.7)
            self.play(turn(groups.played, 1, steadily), run_time=2.5)

    def practise_in_a_maze(self) -> None:
        card, tries = (
            self.kind("reinforcement", self.thirds[2]),
            practise(toys.MAZE, max(TRIES_SHOWN), MAZE_SEED),
        )
        walks = [tries[number - 1] for number in TRIES_SHOWN]
        texts = [
            self.label("try", number=number, moves=len(walk) - 1)
            for number, walk in zip(TRIES_SHOWN, walks, strict=True)
        ]
        maze = MazeWalks(card.inside, toys.MAZE, walks, texts)
        with self.beat("reinforcement", hold=0.8):
            self.play(
                turn(self.narrowed, 1, during=(0, 0.7)), appear(card, maze, during=(0.6, 1)), run_time=0.9
            )
            for shown, seconds in enumerate((1.9, 1.2, 1.1), 1):
                self.play(turn(maze.played, shown, steadily, (0, 0.85)), run_time=seconds)

    def pupils_plot(self, card: Card, up: Axis) -> Plot:
        return Plot(card.inside, Axis(0, 10, self.label("study")), up)

    def pick_a_category(self) -> None:
        self.pupils = pupils = toys.Pupils.made_up()
        stage, self.halved, moved = self.layout.stage, Dial(), Dial()
        self.halves = stage.columns(1, 1, gap=1.5 * GAP)
        card = self.kind("classification", lambda: stage.toward(self.halves[0], self.halved()))
        plot = self.pupils_plot(card, Axis(4, 9.9, self.label("sleep")))

        def case() -> Floats:
            return np.array([blend(1.5, 8.0, moved()), 7.0])

        probe = Probe(
            plot, case, lambda: self.label("pass" if apply_weights(pupils.pass_rule, case()) > 0 else "fail")
        )
        backing = Panel(stage)  # the three cards melt into one, while their lettering takes turns
        with self.beat("classification", hold=0.6):
            self.play(
                vanish(*self.parts, during=(0, 0.5)),
                appear(backing, during=(0, 0.4)),
                draw(TwoKinds(plot, pupils.hours, pupils.passed), during=(0.15, 0.9)),
                appear(card, plot, during=(0.4, 0.9)),
                run_time=1.1,
            )
            self.remove(backing)
            self.play(draw(straight(plot, pupils.sleep_to_pass)), appear(probe, during=(0.6, 1)), run_time=1)
            self.play(turn(moved, 1), run_time=2)

    def predict_a_number(self) -> None:
        pupils, study = self.pupils, Dial(1.5)
        card = self.kind("regression", self.halves[1])
        plot = self.pupils_plot(card, Axis(0, 115, self.label("mark")))

        def mark(hours: Floats | float) -> Floats:
            return apply_weights(pupils.mark_line, np.expand_dims(hours, -1))

        probe = Probe(
            plot, lambda: np.array([study(), mark(study())]), lambda: count(round(float(mark(study()))))
        )
        with self.beat("regression", hold=1.2):
            self.play(turn(self.halved, 1), run_time=0.7)
            self.play(appear(card, plot), draw(Dots(plot, pupils.hours[:, 0], pupils.marks)), run_time=0.6)
            self.play(draw(straight(plot, mark)), appear(probe, during=(0.6, 1)), run_time=0.8)
            self.play(turn(study, 8), turn(card.chosen, 1, during=(0.7, 1)), run_time=2)
