"""Two knobs: every line is a point on a bowl."""

import numpy as np

from fitreel.core.dataset import Floats
from fitreel.scenes.base import STARTING, STEPPING, LessonScene
from fitreel.scenes.props.shared.height_mark import height_mark
from fitreel.scenes.props.surface.pillars import Guides, Pillar, Scaffold
from fitreel.stage.bowl import Bowl, SurfaceTrail
from fitreel.stage.floor import CostPost, Floor
from fitreel.stage.frame.layout import GAP
from fitreel.stage.labels import Readout, readout_row
from fitreel.stage.live import Dial
from fitreel.stage.markers import Ball, Ring, Trail
from fitreel.stage.motion import appear, dim, draw, turn, vanish
from fitreel.stage.orbit import Orbit
from fitreel.stage.playback import Playback, Tour
from fitreel.stage.series import Dots, Residuals, best_line, straight
from fitreel.stage.terrain.line_landscape import tame_weights
from fitreel.stage.type.line_digits import LineDigits


class Surface(LessonScene):
    honours = STEPPING | STARTING | {"run"}
    labels = {"kicker": "Two knobs", "title": "Every line is a point on a bowl"}
    sentences = {
        "lead_in": "A line that can go anywhere needs a second knob.",
        "knobs": "A line has two knobs. One slides it up and down, and the other tilts it.",
        "floor": "Give each knob an axis. Now every line is one point on this floor.",
        "pillar": "On each point, stand a pillar as tall as that line's cost.",
        "pillars": "Now take many more lines, and join the tops that are equally high.",
        "bowl": "They make a bowl.",
        "cut": "Cut it open: at the bottom is the best line, which costs {best}.",
        "start": "Now go back to the line we started with.",
        "roll_converged": "Training rolls a ball to the bottom, and the line follows.",
        "roll_stopped": "Training moves the ball, and the line follows, until the run ends at step {steps}.",
        "roll_diverged": "This training run blows up, and throws the ball out of the bowl.",
        "roll_nowhere": "This run starts at the bottom, so the ball has nowhere to roll.",
        "map": "From above, the bowl is a map, with a ring for each level of cost.",
    }

    def construct(self) -> None:
        self.plan_the_tour()
        self.set_stage()
        self.turn_both_knobs()
        self.lay_the_floor()
        self.raise_pillars()
        self.raise_many_pillars()
        self.fill_the_bowl()
        self.cut_it_open()
        self.return_to_the_start()
        self.roll_the_ball()
        self.rise_to_a_map()

    def plan_the_tour(self) -> None:
        """Lines tried by hand: each knob turned, both turned back, two more pillars, and the run's start."""
        self.playback = Playback(run := self.train())
        self.ground = ground = self.landscape(run.problem, tame_weights(run))
        start = run.weights[0]
        slid = ground.knob_turned(start, knob=0)
        tilted = ground.knob_turned(slid, knob=1)
        self.tried = np.vstack([start, ground.weights([[0.45, 0.4], [-0.1, -0.25]])])
        self.tour = Tour(np.vstack([start, slid, tilted, slid, self.tried, start]), then=self.playback)

    def set_stage(self) -> None:
        stage, tour = self.layout.stage, self.tour
        wide, strip = stage.cut_bottom(Readout.height_at(), gap=1.5 * GAP)
        narrow, readout_room, right = (
            room.columns(1, 2, gap=1.5 * GAP)[side] for room, side in ((wide, 0), (strip, 0), (stage, 1))
        )
        self.orbit, self.aside, self.lift = Orbit(right, self.ground), Dial(0), Dial(0)
        self.orbit.overhead.value = 1
        self.plot = self.data_plot(
            lambda: wide.toward(narrow, self.aside()), self.ground.heights_to_show(tour.stops[:3])
        )
        digits = LineDigits(self.problem, np.vstack([tour.examples(), self.playback.run.weights]))
        self.readouts = readout_row(readout_room.toward(strip, 0.06), self.line_gauges(digits, tour.recorded))
        step = self.step_gauge(self.playback)
        self.step_readout = Readout(
            step.name, step.value, strip.columns(12, 1)[1], size=self.readouts[0].size
        )

    def line(self, x: Floats) -> Floats:
        return self.problem.predict(self.tour.weights(), x)

    def turn_both_knobs(self) -> None:
        plot, x, y = self.plot, self.x, self.y
        line = straight(plot, self.line), height_mark(plot, self.problem, self.tour.weights)
        with self.beat("knobs", hold=0.5):
            self.play(
                appear(plot, Dots(plot, x, y), *line, Residuals(plot, x, y, self.line), *self.readouts),
                run_time=0.8,
            )
            self.wait(0.5)
            self.play(self.tour.next_stop(), run_time=1.4)
            self.play(self.tour.next_stop(), run_time=1.4)

    def lay_the_floor(self) -> None:
        orbit = self.orbit
        self.guides = Guides(orbit, self.tour.weights)
        self.bowl = Bowl(orbit)
        self.bowl.closed.value, self.bowl.drawn.value = 1, 0
        ball = Ball(
            lambda: orbit.place(self.tour.weights(), self.lift()),
            within=orbit.region,
            seen=lambda: self.bowl.seeing(self.tour.weights()),
        )
        with self.beat("floor", hold=0.3):
            self.play(turn(self.aside, 1), run_time=0.9)
            self.play(appear(Floor(orbit), self.guides), draw(ball, during=(0.5, 1)), run_time=0.9)
            self.play(self.tour.next_stop(), run_time=1.2)
            self.play(self.tour.next_stop(), run_time=1.2)

    def raise_pillars(self) -> None:
        orbit = self.orbit
        self.under_ball = Pillar(orbit, self.tour.weights)
        self.left_standing = [Pillar(orbit, line) for line in self.tried[:-1]]
        with self.beat("pillar", hold=0.3):
            self.add(CostPost(orbit, self.label("cost")))
            self.play(turn(orbit.overhead, 0), run_time=1.3)
            self.play(draw(self.under_ball), turn(self.lift, 1), run_time=1)
            for pillar in self.left_standing:
                self.add(pillar)
                self.play(self.tour.next_stop(during=(0.2, 1)), run_time=1.1)

    def raise_many_pillars(self) -> None:
        self.scaffold = Scaffold(self.orbit)
        with self.beat("pillars", hold=0.6):
            self.play(
                draw(self.scaffold), vanish(self.guides, *self.left_standing, during=(0, 0.5)), run_time=1.8
            )
            self.play(turn(self.scaffold.joined, 1), run_time=1.6)

    def fill_the_bowl(self) -> None:
        with self.beat("bowl", hold=1.2):
            self.play(draw(self.bowl), vanish(self.scaffold, during=(0.5, 1)), run_time=1.3)

    def cut_it_open(self) -> None:
        orbit, problem = self.orbit, self.problem
        with self.beat("cut", best=self.playback.digits.cost(problem.best_cost), hold=0):
            self.play(turn(self.bowl.closed, 0), run_time=1.3)
            best = Ring(lambda: orbit.place(problem.best)), best_line(self.plot, self.best_fit)
            self.play(draw(*best), run_time=0.7)
            self.play(turn(orbit.swing, 1), run_time=1.7)
            self.play(turn(orbit.swing, 0), run_time=1.5)

    def return_to_the_start(self) -> None:
        with self.beat("start", hold=0.4):
            self.play(self.tour.next_stop(), dim(self.under_ball, to=0.6), run_time=1.6)
            self.play(appear(self.step_readout), run_time=0.5)

    def roll_the_ball(self) -> None:
        orbit, playback, run = self.orbit, self.playback, self.playback.run
        path = SurfaceTrail(self.bowl, run.weights, playback.step)
        shadow = Trail(
            lambda: orbit.place(run.weights, 0), playback.step, width=2.5, beads=False, within=orbit.region
        )
        ending = playback.ending.replace("close", "stopped")
        name = "roll_nowhere" if ending == "converged" and not run.steps else f"roll_{ending}"
        with self.beat("roll", says=name, steps=playback.step_text(-1), gif=True, poster=True, hold=0.3):
            self.wait(0.4)
            self.add(shadow, path)
            self.play(playback.to_end(), run_time=4.6)

    def rise_to_a_map(self) -> None:
        with self.beat("map", gif=True, hold=1.5):
            self.play(
                turn(self.orbit.overhead, 1),
                vanish(self.under_ball, self.step_readout, during=(0, 0.2)),
                run_time=2.8,
            )
