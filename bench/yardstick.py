"""The peers' two scenes on fitreel's stage, with the same data, run, length and contents."""

import os

import numpy as np

from fitreel.core.models.polynomial import Polynomial
from fitreel.core.train import train
from fitreel.core.training import Training
from fitreel.scenes.base import LessonScene
from fitreel.stage import bowl
from fitreel.stage.axis import Axis
from fitreel.stage.floor import CostPost, Floor
from fitreel.stage.frame.layout import GAP
from fitreel.stage.labels import Label, Readout
from fitreel.stage.markers import Ball, Trail
from fitreel.stage.marks import Stroke
from fitreel.stage.motion import appear, draw, steadily, turn
from fitreel.stage.orbit import Orbit
from fitreel.stage.part import Depth, Sketch
from fitreel.stage.playback import Playback
from fitreel.stage.plot import Plot
from fitreel.stage.series import Dots, Residuals, straight
from fitreel.stage.terrain.line_landscape import CIRCLE

ROWS = int(os.environ.get("ROWS", "15"))
rng = np.random.default_rng(0)
X = rng.normal(size=ROWS).clip(-2.4, 2.4)
Y = 0.8 * X + rng.normal(scale=0.5, size=ROWS).clip(-1, 1)
RUN = train(
    Polynomial(X, Y, scale="none"),
    Training(learning_rate=0.03, steps=100, start_slope=-1.5, start_intercept=1.6),
)


class Descent(LessonScene):
    """12 s: a 2 s build-up, 8 s of line, residuals, path and four readouts, a 2 s hold."""

    sentences = {"build": "", "run": ""}

    def construct(self) -> None:
        playback = Playback(RUN)
        head, page = self.layout.stage.cut_top(Readout.height_at())
        title = Label("Gradient descent", head.at(0, 0.5), size="title", anchor="left", bold=True)
        plots, row = page.cut_bottom(Readout.height_at())
        left, right = plots.columns(1, 1)
        data, space = Plot(left, Axis(-3, 3), Axis(-6, 6)), Plot(right, Axis(-2, 3), Axis(-2, 2))
        ellipses = np.linspace(0.2, 2, 10)[:, None, None] * CIRCLE * (1, 0.95) + (0.8, 0)
        rings = Sketch(
            lambda: [Stroke(space.point(*ellipses.T).swapaxes(0, 1), self.theme.low, 2, closed=True)],
            Depth.AREA,
        )
        with self.beat("build", gif=True, hold=0):
            self.play(appear(title, data, space, rings), draw(Dots(data, X, Y)), run_time=2)
        path = Trail(space.point(*RUN.weights.T[::-1]), playback.step, beads=False)
        digits, line = playback.digits, playback.recorded
        values = {
            "step": playback.step_text,
            "slope": lambda: digits.slope(line()),
            "intercept": lambda: digits.height(line()),
            "cost": playback.cost_text,
        }
        readouts = map(Readout, values, values.values(), row.columns(1, 1, 1, 1))
        self.add(straight(data, playback.predict), Residuals(data, X, Y, playback.predict))
        self.add(path, Ball(path.tip), *readouts)
        with self.beat("run", gif=True, hold=0):
            self.play(turn(playback.step, RUN.steps, steadily), run_time=8)
            self.wait(2)


class Bowl(LessonScene):
    """8 s: the cost surface and its axes under an orbiting camera, with the path growing on it."""

    sentences = {"orbit": ""}

    def construct(self) -> None:
        playback = Playback(RUN)
        orbit = Orbit(self.layout.frame.inset(GAP), self.landscape(RUN.problem, RUN.weights))
        path = Trail(lambda: orbit.place(RUN.weights), playback.step, beads=False)
        self.add(Floor(orbit), CostPost(orbit, self.label("cost")), bowl.Bowl(orbit), path, Ball(path.tip))
        with self.beat("orbit", hold=0):
            self.play(turn(playback.step, RUN.steps, steadily), turn(orbit.swing, 1, steadily), run_time=8)
