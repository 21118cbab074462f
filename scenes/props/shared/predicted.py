"""Each row's answer against what a model predicts for it: a picture that works for any number of inputs."""

import math
from collections.abc import Callable, Iterable
from dataclasses import replace

import numpy as np

from fitreel.core.dataset import Floats
from fitreel.scenes.world.chart import Chart
from fitreel.scenes.world.scatter import full_radius
from fitreel.stage.axis import Axis
from fitreel.stage.frame.layout import GAP, Region
from fitreel.stage.frame.look import theme
from fitreel.stage.live import Derived
from fitreel.stage.marks import Mark
from fitreel.stage.part import Depth, Part, Sketch
from fitreel.stage.series import Dots, Residuals, straight
from fitreel.stage.text import write


class PredictedPlot(Chart):
    """Predictions run across and answers up, so that a miss is upright, as on the scatter. Both have one range.

    `names` are those of the predictions, of the answers, and of the diagonal.
    """

    def __init__(
        self,
        room: Region,
        heights: Axis,
        names: tuple[str, str, str],
        predicted: Callable[[], Floats],
        y: Floats,
    ) -> None:
        across, up, self._diagonal_name = names
        super().__init__(room, replace(heights, label=across), replace(heights, label=up))
        predicted = Derived(predicted)
        self.dots = Dots(self, predicted, y, radius=0.9 * full_radius(len(y)))
        self.errors = Residuals(self, predicted, y, lambda x: x)
        self.diagonal = straight(self, lambda x: x)
        self.diagonal_name = Sketch(self._name_the_diagonal, Depth.TEXT)

    @property
    def parts(self) -> list[Part]:
        return [self, self.errors, self.diagonal, self.dots, self.diagonal_name]

    def _name_the_diagonal(self) -> Iterable[Mark]:
        area = self.area
        angle = math.atan2(area.height, area.width)
        along, out = np.array([[math.cos(angle), math.sin(angle)], [math.sin(angle), -math.cos(angle)]])
        yield write(
            self._diagonal_name,
            area.at(1, 1) - 1.8 * GAP * along + 0.6 * GAP * out,
            theme().model,
            anchor="top-right",
            width=area.width,
            angle=angle,
            halo=theme().background,
        )
