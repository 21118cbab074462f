"""The straight line that touches a curve."""

from collections.abc import Callable, Iterable

import numpy as np

from fitreel.stage.frame.layout import GAP, PX
from fitreel.stage.frame.look import theme
from fitreel.stage.frame.theme import Color
from fitreel.stage.marks import Mark, Stroke
from fitreel.stage.part import Part
from fitreel.stage.plot import Plot


class Tangent(Part):
    """`touch` gives x, y and the derivative there. The line keeps its length on screen as it tilts."""

    def __init__(
        self,
        plot: Plot,
        touch: Callable[[], tuple[float, float, float]],
        color: Color | None = None,
        reach: float = 120,
    ) -> None:
        super().__init__()
        self.plot, self.touch, self.ink, self.reach = plot, touch, color or theme().text, reach

    def compose(self) -> Iterable[Mark]:
        x, y, derivative = self.touch()
        plot, area = self.plot, self.plot.area
        along = np.array([area.width / plot.x.span, derivative * area.height / plot.y.span])
        half = along / np.hypot(*along) * self.reach * PX * self.drawn()
        at = plot.point(x, y)
        yield Stroke(np.array([at - half, at + half]), self.ink, 3.5, clip=area.inset(-GAP / 3))
