"""The cost on unseen rows against the price."""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from fitreel.core.studies.penalty.paths import Paths
from fitreel.scenes.props.penalty.path_chart import PricePlot
from fitreel.stage.axis import Axis
from fitreel.stage.frame.geometry import rounded
from fitreel.stage.frame.layout import GAP, Region
from fitreel.stage.frame.look import em, theme
from fitreel.stage.frame.theme import Color
from fitreel.stage.live import Dial
from fitreel.stage.marks import Discs, Fill, Mark, Stroke
from fitreel.stage.numbers import Digits
from fitreel.stage.part import Depth, Part, Sketch
from fitreel.stage.series import DASHED
from fitreel.stage.text import LEADING, width_of, write

_HIGHEST = 1.25  # times the cost of guessing the mean; what is higher is cut off


class UnseenChart(PricePlot):
    """Over it are two lines of room: first for the folds, and then for two costs."""

    def __init__(self, region: Region, paths: Paths, price_name: str, cost_name: str) -> None:
        costs = np.append(paths.costs, [] if paths.free_cost is None else paths.free_cost)
        highest = min(costs.max(), _HIGHEST * max(paths.costs[-1], paths.marked_cost))
        heights = Axis.around([costs.min(), highest], cost_name, 0.12, theme().error)
        heights = replace(heights, low=max(heights.low, -0.04 * highest))
        self._line = 1.15 * em("body")
        super().__init__(region, paths, price_name, heights, grid=False)

    def _measure(self) -> Region:
        area = super()._measure()
        return replace(area, top=area.top - 2 * self._line)

    def curve(self) -> Part:
        costs = np.minimum(self.paths.costs, self.y.high + 9 * self.y.span)
        return Sketch(
            lambda: [Stroke(self.trace(self.paths.prices, costs), theme().error, 5, clip=self.area)]
        )

    def folds(self, turned: Dial, name: str) -> Part:
        """The rows as a strip, in which each part in turn is hollow."""
        foot, count = self.area.top + 0.2 * self._line, len(self.paths.folds.dealt)
        strip = replace(self.area, bottom=foot + LEADING * em("small"), top=foot + 2 * self._line)
        cells, within = strip.columns(*[1] * count, gap=GAP / 4), replace(strip, bottom=foot)

        def compose() -> Iterable[Mark]:
            hidden, ink = cells[min(int(turned() * count), count - 1)], theme().data
            yield Fill(np.array([rounded(cell, 6) for cell in cells if cell != hidden]), ink, opacity=0.75)
            yield Stroke(rounded(hidden, 6), ink, 3, closed=True)
            yield write(name, (hidden.center[0], foot), ink, anchor="bottom", within=within)

        return Sketch(compose, Depth.TEXT)

    def scores(self, marked_name: str, free_name: str) -> Part:
        """At the marked price, and with none."""
        paths, colors = self.paths, theme()

        def compose() -> Iterable[Mark]:
            if (free := paths.free_cost) is not None:
                yield from self._score(0, free, free_name, colors.quiet)
                level = self.point([self.x.low, self.x.high], min(free, 2 * self.y.high))
                yield Stroke(level, colors.quiet, 2.5, DASHED, clip=self.area)
            yield from self._score(1, paths.marked_cost, marked_name, colors.model)
            yield Stroke(self.upright_at(paths.marked), colors.model, 3)
            yield Discs(self.point(paths.marked, paths.marked_cost), colors.model, 10, edge=colors.background)

        return Sketch(compose, Depth.TEXT)

    def _score(self, row: int, cost: float, name: str, ink: Color) -> Iterable[Mark]:
        number = Digits.of(shown)(shown) if (shown := self.paths.shown(cost)) else "0"
        foot, after = self.area.top + (1.5 - row) * self._line, width_of(number, "body", bold=True) + GAP / 2
        yield write(number, (self.region.left, foot), ink, "body", (0, 0), bold=True)
        yield write(
            name, (self.region.left + after, foot), ink, anchor=(0, 0), width=self.region.width - after
        )
