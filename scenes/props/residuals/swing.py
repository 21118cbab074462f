"""A scatter whose fit can swing flat, and carry the rows along."""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from fitreel.core.dataset import Floats
from fitreel.scenes.world.scatter import ModelLine, Scatter, on_top
from fitreel.scenes.world.tags import Tag
from fitreel.stage.axis import Axis
from fitreel.stage.frame.layout import GAP, UP, Region
from fitreel.stage.frame.look import em, theme
from fitreel.stage.live import Dial, blend, phase
from fitreel.stage.marks import Letters, Mark
from fitreel.stage.motion import Turn, turn
from fitreel.stage.part import Part
from fitreel.stage.plot import gutter_for
from fitreel.stage.series import Function, Residuals, straight

_CURVE_SAMPLES = 160


class Swing(Scatter):
    """As `flat` turns to 1, the fit is taken off every height. `zoom` then closes in on the `residuals` axis."""

    def __init__(
        self, room: Region, x: Axis, y: Axis, residuals: Axis, fit: Function, note: str = ""
    ) -> None:
        self.residuals, self.fit, self.flat, self.zoom = residuals, fit, Dial(), Dial()
        self._least_gutter = gutter_for(residuals, room.height)
        super().__init__(room, x, y, note, apart=True)  # it is too narrow, at times, to share the note's line

    def above_the_ruler(self) -> Region:
        """It has none."""
        return self.inside()

    def lowered(self, heights: Function) -> Function:
        return lambda x: heights(x) - self.flat() * self.fit(x)

    def rows(self, x: Floats, y: Floats, larger: float = 1.0) -> list[Part]:
        """Their dots, the fit, and the misses between."""
        heights, fit = self.lowered(lambda _: y), self.lowered(self.fit)
        return [
            self.dots(x, lambda: heights(x), len(x), larger=larger),
            ModelLine(self, fit, _CURVE_SAMPLES),
            on_top(Residuals(self, x, lambda: heights(x), fit)),
        ]

    def level(self, height: float, name: str) -> list[Part]:
        """A flat line, and its name over the end at which the fit is lower."""
        ends, line = (
            np.array([self.x.low, self.x.high]),
            straight(self, lambda x: np.full_like(x, height), theme().text, 4),
        )
        at = self.point(ends[self.fit(ends).argmin()], height)
        return [on_top(line), Tag(name, at, self.inside(), None, UP, "large", gap=0.8 * GAP)]

    def all_the_way(self, flat: int) -> list[Turn]:
        """To the close view of the residuals, or back. It zooms only while nearly flat, so that no dot leaves."""
        swinging, zooming = ((0, 0.7), (0.6, 1)) if flat else ((0.3, 1), (0, 0.4))
        return [turn(self.flat, flat, during=swinging), turn(self.zoom, flat, during=zooming)]

    def _heights(self) -> Axis:
        data, flat, reach = self.home[1], self.flat(), self.residuals.high
        if not flat:
            return data
        half = blend(data.span / 2, max(data.span / 2, reach), flat)
        half *= (reach / half) ** self.zoom()
        middle = (1 - flat) * (data.low + data.high) / 2
        return replace(self.residuals if flat > 0.5 else data, low=middle - half, high=middle + half)

    def _measure(self) -> Region:
        area = super()._measure()
        return replace(area, left=area.left + max(self._least_gutter - self.gutter, 0) * self.detail())

    def compose(self) -> Iterable[Mark]:
        """On the way the heights are neither y nor residuals, so their ticks and name are hidden."""
        named, foot = phase(abs(2 * self.flat() - 1), 0.9, 1), self.area.bottom - em("small") / 2 - GAP / 4
        for mark in super().compose():
            is_of_y = isinstance(mark, Letters) and mark.points[1] > foot
            yield replace(mark, opacity=mark.opacity * named) if is_of_y else mark
