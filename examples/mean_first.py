"""A scene of your own: the flat line at the mean tilts into the best fit.

fitreel render examples/mean_first.py -o mean.mp4    (or .gif, .png, .pptx, .html, .pdf)
"""

import numpy as np

from fitreel.scenes.base import LessonScene
from fitreel.stage.labels import Label, Panel, Readout
from fitreel.stage.live import Dial, blend
from fitreel.stage.motion import appear, draw, turn
from fitreel.stage.numbers import number, percent
from fitreel.stage.series import Dots, Residuals, Squares, straight


class MeanFirst(LessonScene):
    labels = {"kicker": "R squared", "title": "How much better than the mean?"}
    sentences = {
        "mean": "Ignore {x}, and the best guess for {y} is its mean.",
        "tilt": "Let the line tilt, and {share} of the cost is gone.",
    }

    def construct(self) -> None:
        tilt = Dial(0)  # all that moves is a function of dials
        flat = self.problem.weights([self.dataset.y.mean(), 0])

        def weights() -> np.ndarray:
            return blend(flat, self.problem.best, tilt())

        def line(x: np.ndarray) -> np.ndarray:
            return self.problem.predict(weights(), x)

        plot, panel = self.data_plot(self.layout.main), Panel(self.layout.side)
        cost = Readout(
            self.label("cost"), lambda: number(self.problem.cost(weights())), panel.inside, self.theme.error
        )
        gaps = Residuals(plot, self.x, self.y, line), Squares(plot, self.x, self.y, line)

        with self.beat("mean", gif=True):
            self.play(appear(plot, panel), draw(Dots(plot, self.x, self.y), straight(plot, line)))
            self.play(draw(*gaps), appear(cost), run_time=1.5)
        with self.beat("tilt", share=(share := percent(self.problem.r_squared)), gif=True):
            self.play(turn(tilt, 1), run_time=3)
            self.play(appear(Label(f"−{share}", panel.inside.center, self.theme.best, "hero", bold=True)))
