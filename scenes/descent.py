"""A whole run: the line, the map and the cost, on one clock."""

from fitreel.scenes.base import STARTING, STEPPING, LessonScene
from fitreel.scenes.props.descent.exact_answer import ExactAnswer
from fitreel.scenes.props.shared.equation import best_equation
from fitreel.scenes.props.shared.height_mark import height_mark
from fitreel.stage.contour_map import ContourMap
from fitreel.stage.cost_history import CostHistory
from fitreel.stage.frame.layout import GAP
from fitreel.stage.labels import Label, Readout, readout_row
from fitreel.stage.live import Dial
from fitreel.stage.markers import Arrow, Ball, Ring, Trail, step_arrow
from fitreel.stage.motion import appear, draw, turn, vanish
from fitreel.stage.numbers import number
from fitreel.stage.part import Part
from fitreel.stage.playback import Playback
from fitreel.stage.series import Dots, Residuals, best_line, straight
from fitreel.stage.terrain.line_landscape import tame_weights
from fitreel.stage.text import width_of

SLOW_STEPS = 4


class Descent(LessonScene):
    honours = STEPPING | STARTING | {"run"}
    labels = {
        "kicker": "Gradient descent",
        "title": "Walking downhill to the best line",
        "converged": "flat ground: arrived",
        "stopped": "out of steps",
        "diverged": "blown up",
        "log_axis": "{name} (log scale)",
        "exact": "exact answer",
    }
    sentences = {
        "lead_in": "Let's follow one whole run, a step at a time.",
        "guess": "Start with a guess. This line costs {cost}.",
        "map": "On this map, the line is one point. Each ring joins lines of equal cost.",
        "arrow_plain": "The ground's tilt is called the gradient. Go against it: straight downhill.",
        "arrow_other": "This run uses {method}. The arrow shows the way of its first step.",
        "arrow_logged": "The arrow shows the way of the first step in the log.",
        "step": "Take a step, and the line moves. The learning rate, {rate}, sets how far.",
        "step_logged": "Take that step, and the line moves.",
        "more_falling": "Step again, and again. The cost falls from {before} to {cost}.",
        "more_rising": "Step again, and again. The cost does not fall: it goes from {before} to {cost}.",
        "more_level": "Step again, and again. The cost stays at about {cost}.",
        "faster_settling": "Now let time speed up. The line closes in on the data.",
        "faster_wandering": "Now let time speed up, and see where the run goes.",
        "converged": "After {steps} steps the gradient is almost zero, so we stop.",
        "stopped": "The run ends at step {steps}, without reaching flat ground.",
        "close": "The run ends at step {steps}, very near the bottom.",
        "overflowed": "After step {steps} the numbers overflow. The run has diverged.",
        "diverged": "By step {steps}, the cost has blown up. The run has diverged.",
        "no_steps": "This line is already at the bottom. The gradient is zero, so there is no step to take.",
        "exact_reached": "Algebra gives this very line. But descent also works where no formula does.",
        "exact_close": "For a line, algebra gives the exact answer. Like this run's, it costs about {best}.",
        "exact_missed": "For a line, algebra gives the exact answer. It costs {best}; this run ended on {cost}.",
    }

    def construct(self) -> None:
        self.set_stage()
        self.make_a_guess()
        self.open_the_map()
        if self.run.steps:
            self.point_downhill()
            self.take_the_first_step()
        if self.run.steps > 1:
            self.take_more_steps()
        if self.playback.index() < self.run.steps:
            self.speed_up()
        self.say_why_it_stopped()
        self.compare_with_algebra()

    def set_stage(self) -> None:
        self.run = run = self.train()
        self.playback = playback = Playback(run)
        stage = self.layout.stage
        left, right = stage.columns(5, 6, gap=3 * GAP)
        upper, lower = left.rows(3, 2)
        map_room, readout_room = right.cut_bottom(Readout.height_at())
        wide = stage.cut_bottom(Readout.height_at())[0]
        narrow, self.equation_room = left.cut_bottom(Readout.height_at())

        ground = self.landscape(run.problem, tame_weights(run))
        self.aside, self.raised = Dial(0), Dial(0)
        self.plot = self.data_plot(
            lambda: wide.toward(narrow, self.aside()).toward(upper, self.raised()),
            ground.heights_to_show(run.weights[0]),
        )
        self.history = CostHistory(
            lower, run, self.label("step"), self.label("cost"), lambda name: self.label("log_axis", name=name)
        )
        self.plot.line_up_with(self.history)
        self.map = ContourMap(map_room, ground)
        self.map.spread.value = 0
        self.path = Trail(self.map.place(run.weights), playback.step, within=self.map.area)
        gauges = [self.step_gauge(playback), *self.line_gauges(playback.digits, playback.recorded)]
        self.charted: list[Part] = []
        self.readouts = readout_row(readout_room, gauges)

    def make_a_guess(self) -> None:
        plot, line = self.plot, self.playback.predict
        with self.beat("guess", cost=self.playback.cost_text(), hold=0.5):
            self.play(appear(plot, during=(0, 0.6)), draw(Dots(plot, self.x, self.y)), run_time=0.8)
            self.play(
                draw(straight(plot, line), height_mark(plot, self.problem, self.playback.weights)),
                run_time=0.7,
            )
            self.play(draw(Residuals(plot, self.x, self.y, line)), appear(*self.readouts), run_time=0.8)

    def open_the_map(self) -> None:
        with self.beat("map", hold=0.4):
            self.play(turn(self.aside, 1, during=(0, 0.7)), appear(self.map, during=(0.7, 1)), run_time=1.1)
            self.play(draw(Ball(self.path.tip, within=self.map.area)), appear(self.path), run_time=0.6)
            self.play(turn(self.map.spread, 1), run_time=1.5)
            self.play(appear(self.map.level(self.playback.weights)), run_time=0.7)

    def next_arrow(self) -> Arrow:
        return step_arrow(self.path, self.playback.index(), SLOW_STEPS, self.map.area)

    def point_downhill(self) -> None:
        self.arrow = self.next_arrow()
        with self.beat("arrow", says=f"arrow_{self.playback.method}", method=self.method_name(self.run)):
            self.wait(1)
            self.play(draw(self.arrow), run_time=2.2)

    def take_the_first_step(self) -> None:
        rate = self.run.learning_rate
        with self.beat("step", says="step" if rate else "step_logged", rate=number(rate or 0)):
            self.play(self.playback.next_step(), vanish(self.arrow, during=(0.6, 1)), run_time=2.6)

    def take_more_steps(self) -> None:
        playback, history, last = self.playback, self.history, min(SLOW_STEPS, self.run.steps)
        costs = Trail(history.route, playback.step, self.theme.error, within=history.area)
        self.charted = [history, costs, Ball(costs.tip, self.theme.error, 9, history.area)]
        before, after = playback.cost_shown(0), playback.cost_shown(last)
        name = "more_falling" if after < before else "more_rising" if after > before else "more_level"
        with self.beat(
            "more", says=name, before=playback.cost_text(0), cost=playback.cost_text(last), gif=True, hold=0.4
        ):
            self.play(
                turn(self.raised, 1, during=(0, 0.7)), appear(*self.charted, during=(0.7, 1)), run_time=1
            )
            for _ in range(last - 1):
                arrow = self.next_arrow()
                self.play(draw(arrow), run_time=0.45)
                self.play(playback.next_step(during=(0.15, 1)), vanish(arrow, during=(0.5, 1)), run_time=0.65)

    def speed_up(self) -> None:
        settles = self.run.steps_to_within() is not None
        with self.beat("faster", says="faster_settling" if settles else "faster_wandering", gif=True, hold=0):
            self.play(self.playback.to_end(), run_time=4.2)

    def say_why_it_stopped(self) -> None:
        name, colors, room = str(self.playback.ending), self.theme, self.map.region
        # A log that turns to NaN has diverged, whatever its last number was.
        if self.run.status == "diverged" != name and (self.run.optimizer is None or not self.run.steps):
            name = "overflowed"
        status = {"close": "stopped", "overflowed": "diverged"}.get(name, name)
        ink = {"converged": colors.best, "stopped": colors.text, "diverged": colors.error}[status]
        is_free = width_of(self.map.y.label + self.map.y.shift) < 0.58 * room.width
        at = room.at(1, 1) if is_free else self.map.area.inset(GAP / 2).at(1, 1)
        style = {"bold": True, "width": room.width * 0.4, "halo": colors.background}
        verdict = Label(self.label(status), at, ink, "small", "top-right", **style)
        name = "no_steps" if status == "converged" and not self.run.steps else name
        with self.beat("result", says=name, steps=self.playback.step_text(-1), gif=True, poster=True):
            self.play(appear(verdict), draw(Ring(self.map.place(self.problem.best))), run_time=1)

    def compare_with_algebra(self) -> None:
        problem, playback = self.problem, self.playback
        equation = best_equation(problem, beside=playback.digits)
        # The readout's height is taken at another x, so the equation's says where it is taken too.
        is_at_zero = problem.scaling.origin and not any("(" in text for text, _ in equation)
        height = self.label("height", where="x = 0") if is_at_zero else ""
        answer = ExactAnswer(self.equation_room, self.label("exact"), equation, height)
        name = {"converged": "exact_reached", "close": "exact_close"}.get(playback.ending, "exact_missed")
        best = playback.digits.cost(problem.best_cost)
        with self.beat("exact", says=name, best=best, cost=playback.cost_text(), hold=1.5):
            self.play(
                vanish(*self.charted, during=(0, 0.3)), turn(self.raised, 0, during=(0.3, 1)), run_time=1
            )
            self.play(draw(best_line(self.plot, self.best_fit)), appear(answer), run_time=1.2)
