"""Trying every line, and why that does not scale."""

from dataclasses import replace

import numpy as np

from fitreel.core.dataset import Floats
from fitreel.core.run import between_steps
from fitreel.core.studies.brute_force import Effort, efforts, grid_search, scan_order
from fitreel.scenes.base import STEPPING, LessonScene
from fitreel.scenes.props.brute_force.cost_grid import GlowKey, GridMap, Tiles, TriedSlopes
from fitreel.scenes.props.brute_force.effort_table import EffortTable, Words
from fitreel.scenes.props.brute_force.pointer import Pointer
from fitreel.scenes.props.shared.escape import until_gone
from fitreel.stage.axis import Axis
from fitreel.stage.frame.layout import GAP
from fitreel.stage.labels import Readout
from fitreel.stage.live import Dial, blend
from fitreel.stage.markers import Ball, Ring, Trail
from fitreel.stage.motion import appear, draw, steadily, turn, vanish
from fitreel.stage.numbers import count
from fitreel.stage.playback import Playback, speeding_up
from fitreel.stage.plot import Plot
from fitreel.stage.series import Curve, Dots, Residuals, straight
from fitreel.stage.type.line_digits import LineDigits

SETTINGS = 20  # of each knob
FIRST_ROW = 5  # the height at which slopes are tried first: plainly too low
STRIDE = 0.16  # between settings, in standard deviations of y
MOST_KNOBS = 5
SLOW_STEPS = 6


class BruteForce(LessonScene):
    honours = STEPPING - {"scale"}
    labels = {
        "kicker": "Brute force",
        "title": "Why not try every line?",
        "tried": "tries",
        "low_cost": "low cost",
        "high_cost": "high cost",
        "knobs": "{knobs} knobs",
        "tries": "{tries} tries",
        "steps": "descent: {steps} steps",
        "one_step": "descent: one step",
        "steps_over": "descent: not close by step {steps}",
        "blows_up": "descent: blows up at this rate",
        "too_few": "too few different x to fit",
    }
    sentences = {
        "lead_in": "We can score any line. So how do we find the best one?",
        "slopes": "The simplest plan is to try them all. Take {settings} slopes, and note each cost.",
        "cheapest": "Then keep the cheapest. It costs {cost}. Is that the best line?",
        "pairs": "No: we never moved it up or down. Each slope needs {settings} heights as well.",
        "scan": "Each tile is one line. Try them all, and light each up by its cost.",
        "winner": "The winner costs {cost}. It took {tries} tries, and most were nowhere near.",
        "descent": (
            "A smarter way is coming: descent. It heads downhill. "
            "Here, with x centred and rescaled, it is close by step {steps}."
        ),
        "descent_other": (
            "A smarter way is coming: descent. This run uses {method}. "
            "Here, with x centred and rescaled, it is close by step {steps}."
        ),
        "descent_stopped": "A smarter way is coming: descent. But this run ends at step {steps}, and is not close.",
        "descent_diverged": "A smarter way is coming: descent. But these steps are too big, and it blows up.",
        "knobs": "More knobs let the line bend. Each one multiplies the tries by {settings}.",
        "compare": "With {knobs} knobs, the grid takes {tries} tries. Descent is close by step {steps}.",
        "compare_lost": "With {knobs} knobs, the grid takes {tries} tries. As it is set here, descent never gets close.",
    }

    def construct(self) -> None:
        self.plan_the_search()
        self.set_stage()
        self.try_every_slope()
        self.keep_the_cheapest()
        self.lay_out_the_pairs()
        self.try_every_pair()
        self.pick_the_winner()
        self.walk_downhill_instead()
        self.add_knobs()
        self.compare_with_descent()

    def plan_the_search(self) -> None:
        # Standardised, the height is taken at the mean x, and no best line rises more than y's deviation.
        self.training = replace(self.training, scale="standard")
        problem = self.problem
        offsets = STRIDE * problem.y_size * (np.arange(SETTINGS) - (SETTINGS - 1) / 2)
        self.search = search = grid_search(problem, self.dataset.y.mean() + offsets, offsets)
        self.order = scan_order(search, FIRST_ROW)
        self.lines = search.weights[tuple(self.order.T)]
        intercept, slope = problem.coefficients(search.worst).tolist()
        start = replace(self.training, start_slope=slope, start_intercept=intercept)
        self.efforts = efforts(self.dataset, start, SETTINGS, MOST_KNOBS)
        self.runs = [effort.run for effort in self.efforts if effort.run]

    def set_stage(self) -> None:
        left, self.right = self.layout.stage.columns(5, 6, gap=3 * GAP)
        map_room, self.key_room = self.right.columns(8.5, 1, gap=GAP / 2)
        above, readout_room = left.cut_bottom(Readout.height_at())
        self.tried, self.grown = Dial(0), Dial(0)
        self.plot = self.data_plot(lambda: above.toward(left, self.grown()), also_y=self.lines[:, 0])
        self.map = GridMap(
            map_room, self.problem, self.search, self.height_name(self.problem), self.label("slope")
        )
        costs = Axis(
            0, 1.08 * float(self.search.costs[FIRST_ROW].max()), self.label("cost"), self.theme.error
        )
        self.chart = Plot(map_room, self.map.x, costs)
        self.chart.line_up_with(self.map)
        self.digits = LineDigits(self.problem, self.lines)
        self.pointer = Pointer(self.lines, self.tried)
        counter_room, cost_room = readout_room.columns(1, 2)
        self.counter = Readout(self.label("tried"), lambda: count(int(self.tried()) + 1), counter_room)
        self.cost = Readout(self.label("cost"), self.cost_text, cost_room, self.theme.error)

    def cost_text(self) -> str:
        return self.digits.cost(float(self.problem.cost(self.pointer.recorded())))

    def line(self, x: Floats) -> Floats:
        return self.problem.predict(self.pointer.weights(), x)

    def marked(self) -> Floats:
        """On top of the line's bar, and then on its tile."""
        weights = self.pointer.weights()
        tile = self.map.place(weights)
        top = self.chart.point(weights[1] / self.problem.scaling.span, self.problem.cost(weights))
        return blend(top, tile, self.bars.sunk())

    def try_every_slope(self) -> None:
        plot = self.plot
        self.bars, self.ball = (
            TriedSlopes(self.chart, self.map, FIRST_ROW, self.tried),
            Ball(self.marked, radius=11, within=self.chart.area.inset(-GAP)),
        )
        self.model = straight(plot, self.line), Residuals(plot, self.x, self.y, self.line)
        with self.beat("slopes", settings=count(SETTINGS), hold=0.3):
            self.play(
                appear(plot, Dots(plot, self.x, self.y), *self.model, self.counter, self.cost), run_time=0.7
            )
            self.play(appear(self.chart, self.bars, self.ball), run_time=0.5)
            for _ in range(3):
                self.play(turn(self.tried, self.tried.value + 1, during=(0, 0.6)), run_time=0.45)
            self.play(turn(self.tried, SETTINGS - 1, steadily), run_time=2.4)

    def keep_the_cheapest(self) -> None:
        costs = self.search.costs[FIRST_ROW]
        self.column = self.search.weights[:, costs.argmin()]
        self.ring = Ring(self.marked, self.theme.text, 24)
        with self.beat("cheapest", cost=self.digits.cost(costs.min()), hold=0.5):
            self.play(self.pointer.go_to(self.column[FIRST_ROW]), run_time=1.2)
            self.play(draw(self.ring), run_time=0.7)

    def lay_out_the_pairs(self) -> None:
        self.tiles, height = Tiles(self.map, self.order, self.tried), Dial(0)
        self.heights = Trail(self.map.place(self.column), height)
        with self.beat("pairs", settings=count(SETTINGS), hold=0.2):
            self.play(turn(self.bars.sunk, 1), vanish(self.chart, self.ring, during=(0, 0.4)), run_time=1.3)
            self.play(appear(self.map, self.tiles), run_time=0.7)
            self.remove(self.bars)
            self.play(self.pointer.go_to(self.column[0]), run_time=0.9)
            self.add(self.heights)
            self.pointer.follow(self.column, height)
            self.play(turn(height, SETTINGS - 1), run_time=1.8)

    def try_every_pair(self) -> None:
        self.key = GlowKey(self.key_room, self.label("low_cost"), self.label("high_cost"))
        with self.beat("scan", gif=True, hold=0.1):
            self.play(
                self.pointer.go_to(self.lines[SETTINGS]), vanish(self.heights), appear(self.key), run_time=0.6
            )
            self.tried.value = SETTINGS
            self.pointer.follow(self.lines, self.tried)
            self.play(turn(self.tried, len(self.lines) - 1, steadily), run_time=5.2)

    def pick_the_winner(self) -> None:
        search = self.search
        self.ring = Ring(self.map.place(search.best), self.theme.text, 24)
        with self.beat(
            "winner", tries=count(search.tries), cost=self.digits.cost(search.best_cost), gif=True
        ):
            self.play(self.pointer.go_to(search.best), run_time=1.2)
            self.play(draw(self.ring), run_time=0.8)

    def walk_downhill_instead(self) -> None:
        playback, run, close = Playback(self.runs[0]), self.runs[0], self.efforts[0].steps
        steps, area, tries = run.steps if close is None else close, self.map.area, self.counter
        self.path = Trail(until_gone(self.map.place(run.weights), area), playback.step, within=area)
        self.counter = Readout(
            self.label("step"), lambda: count(playback.index()), tries.region, self.theme.model
        )
        words = "descent" if playback.method == "plain" else "descent_other"
        if close is None:
            words = "descent_diverged" if run.status == "diverged" else "descent_stopped"
        with self.beat(
            "descent", says=words, steps=count(steps), method=self.method_name(run), poster=True, hold=0.6
        ):
            self.play(
                self.pointer.go_to(run.weights[0]),
                vanish(tries, during=(0, 0.4)),
                appear(self.counter, during=(0.6, 1)),
                run_time=1.2,
            )
            self.add(self.path)
            self.pointer.follow(run.weights, playback.step)
            for _ in range(min(steps, SLOW_STEPS)):
                self.play(playback.next_step(during=(0, 0.75)), run_time=0.55)
            if steps > SLOW_STEPS:
                self.play(speeding_up(playback.step, steps), run_time=1.8)

    def words_for(self, effort: Effort) -> Words:
        if not effort.run:
            steps = self.label("too_few")
        elif effort.run.status == "diverged":
            steps = self.label("blows_up")
        elif effort.steps is None:
            steps = self.label("steps_over", steps=count(effort.run.steps))
        else:
            steps = self.label("one_step" if effort.steps == 1 else "steps", steps=count(effort.steps))
        return (
            self.label("knobs", knobs=count(effort.knobs)),
            self.label("tries", tries=count(effort.tries)),
            steps,
        )

    def add_knobs(self) -> None:
        plot, table = self.plot, EffortTable(self.right, self.efforts, [*map(self.words_for, self.efforts)])
        self.table = table

        def bent(x: Floats) -> Floats:
            fits = np.array([run.problem.predict(run.problem.best, x) for run in self.runs])
            return between_steps(fits, table.rows() - 1)

        searched = self.map, self.tiles, self.key, self.ball, self.ring, self.path, self.counter, self.cost
        with self.beat("knobs", settings=count(SETTINGS), hold=0.5):
            self.play(vanish(*searched), self.pointer.go_to(self.problem.best), run_time=0.5)
            self.remove(*self.model)
            self.add(Curve(plot, bent), Residuals(plot, self.x, self.y, bent))
            self.play(appear(table), turn(self.grown, 1), run_time=0.7)
            for rows in range(2, len(self.efforts) + 1):
                self.play(turn(table.rows, rows, during=(0.25, 1)), run_time=1.4)

    def compare_with_descent(self) -> None:
        close = [effort for effort in self.efforts if effort.steps is not None]
        last = (close or self.efforts)[-1]
        knobs, tries, steps = map(count, (last.knobs, last.tries, last.steps or 0))
        with self.beat(
            "compare", says="compare" if close else "compare_lost", knobs=knobs, tries=tries, steps=steps
        ):
            self.play(turn(self.table.compared, 1, steadily), run_time=3.6)
