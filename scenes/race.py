"""Several ways downhill from one start: the usual five, or those that the user names."""

from functools import partial

from fitreel.core.run import FINISH_SHARE
from fitreel.core.studies.race.finish import Level, Valleys
from fitreel.core.studies.race.runs import race_for, rematch
from fitreel.core.studies.race.traits import introduction, keeps_to_plain, telling_step
from fitreel.scenes.base import SCORING, STARTING, STEPPING
from fitreel.scenes.film.scene import FilmScene
from fitreel.scenes.props.race.arrows import even_out_the_knobs, parting_ways
from fitreel.scenes.props.race.chart import Chart
from fitreel.scenes.props.race.course import Course
from fitreel.scenes.props.race.line_course import LineCourse
from fitreel.scenes.props.race.racers import Comet, Runner, Track
from fitreel.scenes.props.race.typed_course import TypedCourse
from fitreel.stage.live import Dial
from fitreel.stage.motion import Turn, appear, dim, draw, steadily, turn, vanish
from fitreel.stage.numbers import count, number, percent
from fitreel.stage.part import Part
from fitreel.stage.playback import speeding_up

STEADY_STEPS = 150  # a longer run speeds up as it goes
STAGGERED, SLOW_STEPS = 30, 7  # of mini-batches: those shown, and those slow enough not to flicker
STARTS = {2: "start_two", 3: "start_three", 4: "start_four", 5: "start", 6: "start_six"}


class Race(FilmScene):
    honours = STEPPING | STARTING | SCORING | {"run", "runners", "objective", "start_x", "start_y"}
    needs = ("knobs", "cost", "bowl", "descent")
    labels = {
        "kicker": "Optimisers",
        "title": "A race to the bottom",
        "rate": "rate {rate}",
        "mini_batches": "mini-batches",
        "logged": "your run",
        "chosen": "your {method}",
        "jittering": "still jitters",
        "unfinished": "not there yet",
        "diverged": "blown up",
        "downhill": "downhill",
        "taken": "its step",
        "finish_line": "within {share} of the lowest cost",
        "clock": "step {step}",
        "falling_rate": "rate {rate}, falling",
        "with_rate": "{method} at {rate}",
        "stuck": "stuck on the flat",
        "gone": "off the map",
        "finish_valley": "within {distance} of the floor",
        "finish_level": "cost {cost}",
        "steepness": "steepness",
        "log_scale": "log scale",
        "chart": "steps to finish",
    }
    sentences = {
        "lead_in": "There is more than one way to walk downhill.",
        "start": "Five runners will start from here. Meet them one by one.",
        "start_six": "Six runners will start from here. Meet them one by one.",
        "gd": "Plain descent steps straight downhill. Where the ground flattens, it slows to a crawl.",
        "mini_batch": "On a huge table, checking every dot is slow. Mini-batches check just a few, and so they stagger.",
        "momentum": "Momentum cures the crawl by keeping its speed, like a heavy ball. That can carry it too far.",
        "rmsprop": "One knob can be steeper than another. RMSProp divides that out, so both move about equally far.",
        "adam": "Adam does both: it keeps its speed, and it divides out the steepness.",
        "logged": "And this is your run, as it was logged.",
        "chosen": "And this is your choice: {method}, at {rate}.",
        "lanes": "Now they race. Which would you bet on?",
        "race": "To finish, a runner must get inside the small ring, and stay there.",
        "winner": "At these rates, {winner} is first, at step {steps}.",
        "tie": "It is a tie for first place, at step {steps}.",
        "nobody": "By step {steps}, nobody has finished.",
        "rematch": "But so much depends on the rate. With a larger one, plain descent finishes at step {steps}.",
        "caveat": "But with other rates, or other data, the order can change.",
        # For other runners than the usual ones, and for runs that the sentences above would not be true of.
        "start_two": "Two runners will start from here. Meet them one by one.",
        "start_three": "Three runners will start from here. Meet them one by one.",
        "start_four": "Four runners will start from here. Meet them one by one.",
        "gd_brisk": "Plain descent steps straight downhill. The steeper the ground, the longer its step.",
        "momentum_alone": "Momentum keeps its speed, like a heavy ball. That can carry it too far.",
        "nesterov": "Nesterov keeps its speed, but feels the ground a little way ahead. So it brakes sooner.",
        "adam_alone": "Adam keeps its speed, like a heavy ball, and it evens out the steepness of the knobs.",
        "next": "Next is {method}, at {rate}.",
        "again": "And {method} once more, this time at {rate}.",
        "paths_alike": "But this valley slants across both knobs, so it keeps to plain descent's path.",
        "paths": "Compare its path with plain descent's.",
        # For a typed cost.
        "ground": "This cost has two knobs, x and y. Over them, it makes a landscape.",
        "race_valley": "To finish, a runner must reach a valley's floor, and stay there.",
        "race_level": "No runner finds a valley here. So they race down to this line.",
        "deeper": "But first is not best. It is {method} that finds the deepest valley.",
        "apart": "But look: from one start, they have settled in different places.",
        "caveat_typed": "But with other rates, or another start, it could end differently.",
    }
    also_filled = {"mini_batch": "size", "rematch": "rate", "finish_line": "percent"}

    def construct(self) -> None:
        self.race = race = race_for(self.dataset, self.training)
        self.rematch = rematch(race, self.training)
        self.course = self.enter_the_bowl() if self.training.objective is None else self.raise_the_ground()
        self.course.settle()
        self.chart = Chart(self, self.course.rooms.column, race, self.rematch)
        self.met: dict[str, Track] = {}
        for name in race.runs:
            self.meet(name)
        self.race_all()
        self.name_the_winner()
        self.think_again()

    def enter_the_bowl(self) -> Course:
        self.explain_terms()
        course = LineCourse(self, self.race)
        picture = *course.map, *course.axes, *course.inset, course.ball
        self.open_on(*picture, *course.at_the_start(), *course.look_down())
        with self.beat("start", says=STARTS[len(self.race.runs)], hold=0.6):
            self.play(draw(self.world.bottom), run_time=1.2)
        return course

    def raise_the_ground(self) -> Course:
        course = TypedCourse(self, self.race)
        self.open_on(*course.bare)
        with self.beat("ground", hold=1):
            self.play(draw(course.bowl), turn(course.bowl.orbit.swing, 0.6), run_time=3.5)
        with self.beat("start", says=STARTS[len(self.race.runs)], hold=0.6):
            self.play(draw(course.ball, during=(0, 0.3)), *course.look_down(), run_time=2.5)
        return course

    def meet(self, name: str) -> None:
        course, run, entry, step = self.course, self.race.runs[name], self.chart.entries[name], Dial()
        path, batch = self.race.path(name), []
        if isinstance(course, LineCourse) and name.startswith("mini_batch"):
            path, batch = path[: STAGGERED + 1], course.lit_batch(run.batch_size or 1, step, SLOW_STEPS)
        track, says = course.track(path, step, entry.badge), introduction(self.race, name, self.training)
        runner, plain = Runner(track), [self.met["gd"]] if "gd" in self.met else []  # for comparison
        beside = *course.map, *course.axes, *course.presenting(name, self.chart, batch)
        self.next_picture(*beside, *plain, dim(*plain, to=0.35), track, runner, seconds=0.7)

        def walk(to: int, seconds: float) -> None:
            stepping = speeding_up(step, to) if to > STEADY_STEPS else turn(step, to, steadily)
            self.play(course.following(path, stepping), run_time=seconds)

        rate, size = number(run.learning_rate or 0, 6), count(run.batch_size or 0)
        with self.beat(name, says=says, hold=1.5, method=entry.method, rate=rate, size=size):
            if batch:
                self.wait(1.5)
                walk(min(SLOW_STEPS, len(path) - 1), 3.5)
                self.play(vanish(*batch), dim(self.world.dots, to=1), run_time=0.3)
            elif says == "rmsprop":
                even_out_the_knobs(course, name, runner)
            elif (moment := telling_step(run)) is not None and moment < len(path) - 1:
                ways, tags = parting_ways(course, name, moment, entry.badge.color)
                walk(moment, 0.9)
                self.play(draw(*ways), appear(*tags, during=(0.3, 1)), run_time=0.6)
                self.wait(1.8)
                self.play(vanish(*ways, *tags), run_time=0.3)
            walk(len(path) - 1, 5 if name == "gd" else 2.8)
        if name == "rmsprop" and plain:
            says = "paths_alike" if keeps_to_plain(self.race, name) else "paths"
            with self.beat("paths", says=says, hold=1):
                self.play(dim(*plain, to=1), dim(track, to=0.6), run_time=0.8)
        self.met[name] = track

    def finish_words(self) -> tuple[str, str]:
        """The key of the sentence that says where the finish is, and its name on the map."""
        finish = self.race.finish
        if isinstance(finish, Valleys):
            return "race_valley", self.label("finish_valley", distance=number(finish.radius))
        if isinstance(finish, Level):
            return "race_level", self.label("finish_level", cost=number(finish.cost, 12))
        share, hundredths = percent(FINISH_SHARE), number(100 * FINISH_SHARE)
        return "race", self.label("finish_line", share=share, percent=hundredths)

    def show_course(self, *picture: Part | Turn, seconds: float) -> None:
        self.show(*self.course.map, self.course.finish, *self.chart.lanes.values(), *picture, seconds=seconds)

    def race_all(self) -> None:
        course, race, chart, met = self.course, self.race, self.chart, self.met.values()
        with self.beat("lanes", hold=3.5):
            lights = dim(*met, to=1), dim(course.bowl, to=0.7), chart.light()
            self.show_course(*course.axes, *met, *lights, seconds=1.3)
        self.tracks = {
            name: course.track(race.path(name), partial(chart.row_of, run), chart.entries[name].badge)
            for name, run in race.runs.items()
        }
        comets = [Comet(track, self.view) for track in self.tracks.values()]
        clock = chart.heading(lambda: self.label("clock", step=count(round(chart.step()))))
        says, words = self.finish_words()
        self.finish_name = course.name_the_finish(words)
        ticking = turn(chart.step, race.steps, lambda share: share**1.6)
        if race.winners and race.steps > 15 * race.last_step(race.winners[0]):
            ticking = speeding_up(chart.step, race.steps)
        with self.beat("race", says=says, gif=True, hold=0.3):
            self.show_course(*comets, *self.finish_name, clock, seconds=0.8)
            self.play(ticking, *course.close_in(), run_time=7)

    def show_paths(self, lit: list[str], *more: Part | Turn) -> None:
        """These stand out. A badge marks each end, unless it would be one more in a heap at the finish."""
        race, paths = self.race, list[Part | Turn]()
        faint = 1 if not lit else 0.7 if self.chart.is_figure else 0.4
        for name, track in sorted(self.tracks.items(), key=lambda each: each[0] in lit):
            paths += [track, dim(track, to=1 if name in lit else faint, during=(0.5, 1))]
            if name in lit or race.depths or race.outcome(name) not in ("finished", "jittering"):
                paths.append(Runner(track))
        self.show_course(*self.course.axes, self.heading, *paths, *more, seconds=1.5)

    def name_the_winner(self) -> None:
        race, chart, winners = self.race, self.chart, self.race.winners
        steps = count(race.last_step(winners[0]) if winners else race.steps)
        self.heading = chart.heading(self.label("chart") if winners else self.label("clock", step=steps))
        says = "nobody" if not winners else "winner" if len(winners) == 1 else "tie"
        winner, named = chart.entries[(*winners, *race.runs)[0]].name, self.finish_name * chart.is_figure
        with self.beat("winner", says=says, winner=winner, steps=steps, gif=True, poster=True):
            self.show_paths(winners, chart.light(*winners), *self.course.look_down(), *named)

    def think_again(self) -> None:
        """What the result does not prove."""
        race, course, chart = self.race, self.course, self.chart
        if race.deepest:
            with self.beat("rematch", says="deeper", method=chart.entries[race.deepest].name):
                self.show_paths([race.deepest], chart.light(race.deepest))
        elif race.depths:
            with self.beat("rematch", says="apart"):
                self.show_paths([*race.depths], chart.light())
        elif self.rematch is None:
            with self.beat("rematch", says="caveat" if course.inset else "caveat_typed"):
                self.play(chart.light(), dim(course.bowl, to=0.5), run_time=1.2)
        else:
            chart.lanes["gd"] = lane = chart.again
            track = course.track(self.rematch.path("gd"), lane.step, lane.entry.badge)
            rate = number(self.rematch.runs["gd"].learning_rate or 0, 6)
            with self.beat("rematch", rate=rate, steps=count(lane.entry.last)):
                picture = *course.axes, self.heading, track, Runner(track)
                self.show_course(*picture, chart.light("gd"), seconds=1.2)
                self.cue(2)
                self.play(turn(lane.step, lane.entry.last, steadily), run_time=2.6)
