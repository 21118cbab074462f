"""The cost along a radio's band, with a ball at the slope that it is tuned to."""

from collections.abc import Callable

import numpy as np

from fitreel.core.dataset import Floats
from fitreel.core.studies.radio import Tuning
from fitreel.stage.axis import Axis
from fitreel.stage.frame.layout import GAP, Region
from fitreel.stage.frame.look import theme
from fitreel.stage.live import Dial
from fitreel.stage.markers import Arrow, Ball, Ring
from fitreel.stage.marks import Stroke
from fitreel.stage.part import Depth, Sketch
from fitreel.stage.plot import Plot
from fitreel.stage.series import Curve


class TuningCurve(Plot):
    """`curve` is drawn as far as `swept`, and `plumb` hangs from the ball to its slope."""

    def __init__(
        self, region: Region, tuning: Tuning, band: Axis, cost_name: str, slope: Callable[[], float]
    ) -> None:
        colors = theme()
        super().__init__(region, band, Axis(0, 1.12 * float(tuning.cost(band.low)), cost_name, colors.error))
        self.tuning, self.slope, self.swept = tuning, slope, Dial(band.low)
        self.curve = Curve(self, tuning.cost, colors.error, 4, between=lambda: (band.low, self.swept()))
        self.ball = Ball(self._here, within=lambda: self.area)
        self.station = Ring(lambda: self.point(tuning.station, tuning.problem.best_cost))
        self.plumb = Sketch(self._plumb, Depth.ERRORS)

    def touch(self) -> tuple[float, float, float]:
        slope = self.slope()
        return slope, float(self.tuning.cost(slope)), self.tuning.derivative(slope)

    def pointing(self, way: Floats) -> Arrow:
        return Arrow(lambda: self._here() + 1.2 * GAP * way, lambda: self._here() + 3.4 * GAP * way)

    def _here(self) -> Floats:
        return self.point(*self.touch()[:2])

    def _plumb(self) -> list[Stroke]:
        ends = np.array([self.point(self.slope(), 0), self._here()])
        return [Stroke(ends, theme().slope, 3, (6, 9), clip=self.area)]
