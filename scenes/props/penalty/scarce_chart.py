"""The cost on unseen rows against the price: of a fit to plenty of rows, and of one to few."""

from collections.abc import Iterable, Sequence

import numpy as np

from fitreel.core.studies.penalty.paths import Paths, Scarce
from fitreel.scenes.props.penalty.path_chart import PricePlot
from fitreel.scenes.world.tags import Tag
from fitreel.stage.axis import Axis
from fitreel.stage.frame.geometry import pairs
from fitreel.stage.frame.layout import GAP, UP, Region
from fitreel.stage.frame.look import theme
from fitreel.stage.live import blend
from fitreel.stage.markers import Ball
from fitreel.stage.marks import Mark, Stroke
from fitreel.stage.part import Part, Sketch
from fitreel.stage.series import DASHED
from fitreel.stage.text import width_of

_ARMS = 2  # the longer arm of the U is cut off at this many times the shorter


class ScarceChart(PricePlot):
    def __init__(self, room: Region, paths: Paths, scarce: Scarce, price_name: str, cost_name: str) -> None:
        (first, last), lowest = scarce.costs[[0, -1]], scarce.costs.min()
        top = min(max(first, last), blend(lowest, min(first, last), _ARMS))
        heights = Axis.around([paths.costs.min(), top], cost_name, 0.14, theme().error)
        super().__init__(room, paths, price_name, heights)
        self._costs = np.minimum(scarce.costs, heights.high + 9 * heights.span)
        line = self.point(paths.prices, self._costs)
        self._lowest = line[self._costs.argmin()]
        across = np.linspace(line[0, 0], line[-1, 0], 400)
        line = pairs(across, np.interp(across, *line.T))
        self._line = line[line[:, 1] <= self.area.top]

    def plenty(self, name: str) -> list[Part]:
        line, colors = self.point(self.paths.prices, self.paths.costs), theme()
        curve = Sketch(lambda: [Stroke(line, colors.quiet, 4, DASHED, clip=self.area)])
        at = self.area.nearest(line[0] + (GAP, 0))
        return [curve, Tag(name, at, self.area, colors.quiet, (1, -1), "body", gap=GAP / 2)]

    def few(self, name: str) -> list[Part]:
        """The curve, and its name under its left end."""

        def compose() -> Iterable[Mark]:
            yield Stroke(self.trace(self.paths.prices, self._costs), theme().error, 6, clip=self.area)

        fall = self._line[self._line[:, 0] <= self._lowest[0]]
        is_clear = fall[:, 0] > self.area.left + width_of(name, "body", bold=True) + GAP
        is_clear &= fall[:, 1] < self.area.top - 3 * GAP
        at = fall[is_clear.argmax() if is_clear.any() else -1]
        self._curve_name = Tag(name, at, self.area, theme().error, (-1, -1), "body", gap=GAP / 2)
        return [Sketch(compose), self._curve_name]

    def remarks(self, low: str, high: str, best: str) -> list[Sequence[Part]]:
        """On the curve's two ends, and at its lowest point."""
        room, ink, taken = self.area.inset(GAP / 2, 0), theme().text, [self._curve_name]
        for words, at, side in ((low, self._line[0], (1, 1)), (high, self._line[-1], (-1, 1))):
            taken.append(Tag(words, at, room, ink, side, "body", gap=0.8 * GAP, clear_of=[*taken]))
        ours = Tag(best, self._lowest, room, theme().model, UP, "large", gap=1.6 * GAP, clear_of=taken)
        return [taken[1:2], taken[2:], [Ball(self._lowest, radius=15, lit=True), ours]]
