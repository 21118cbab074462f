"""A score, such as the cost, against one knob of a model."""

from collections.abc import Callable

import numpy as np

from fitreel.core.dataset import Floats
from fitreel.core.studies.shared.pivot import Pivot
from fitreel.stage.axis import Axis
from fitreel.stage.frame.layout import Region
from fitreel.stage.frame.look import theme
from fitreel.stage.frame.theme import Color
from fitreel.stage.live import Live
from fitreel.stage.markers import Ball
from fitreel.stage.plot import Plot
from fitreel.stage.series import Curve, Function

_REACH = 1.8  # to each side of the best slope, in the steepest that a best slope can be


class ScorePlot(Plot):
    """`curve` is a part of its own. It is traced over `sweep`, which by default is the whole axis."""

    def __init__(
        self,
        region: Live[Region],
        knob: Axis,
        score: Function,
        name: str,
        color: Color | None = None,
        sweep: tuple[float, float] | None = None,
    ) -> None:
        scores, color = score(np.linspace(knob.low, knob.high, 101)), color or theme().error
        top = 1.08 * float(scores.max())
        bottom = min(0, float(scores.min()) - 0.05 * top)  # a ball on the floor stays clear of the ticks
        super().__init__(region, knob, Axis(bottom, top, name, color))
        self.score, self.curve = score, Curve(self, score, color, between=sweep)

    def along(self, share: float) -> float:
        """The knob's setting this far along the axis."""
        return self.x.low + share * self.x.span

    def on_curve(self, setting: float | Floats) -> Floats:
        return self.point(setting, self.score(np.asarray(setting)))

    def ball(self, setting: Callable[[], float]) -> Ball:
        return Ball(lambda: self.on_curve(setting()), within=lambda: self.area)


def slope_valley(region: Live[Region], pivot: Pivot, slope_name: str, cost_name: str) -> ScorePlot:
    """The cost of a pinned line, with its lowest point in the middle."""
    reach = _REACH * pivot.steepest
    slopes = Axis(pivot.best - reach, pivot.best + reach, slope_name, theme().slope)
    return ScorePlot(region, slopes, pivot.cost, cost_name)
