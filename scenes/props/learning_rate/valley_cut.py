"""The valley cut across where it curves most, and seen from the side."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import ArrayLike

from fitreel.core.dataset import Floats
from fitreel.stage.axis import Axis
from fitreel.stage.contour_map import ContourMap
from fitreel.stage.frame.geometry import clip_polyline, head_of
from fitreel.stage.frame.layout import GAP, Region
from fitreel.stage.frame.look import theme
from fitreel.stage.live import Derived, Dial, blend
from fitreel.stage.marks import Mark, Stroke
from fitreel.stage.part import Depth, Part, Sketch
from fitreel.stage.plot import Plot
from fitreel.stage.series import DASHED
from fitreel.stage.terrain.line_landscape import LineLandscape

_ROOM = 1.42  # the cut's half-width, in distances from the floor to the farthest line visited
_ALONG = np.linspace(-1, 1, 81)


class ValleyCut(Plot):
    """A line's distance from the valley's floor, against what that adds to its cost.

    It holds the first weights of `visited`, and at `zoom` 1 the second too. `lit` traces the curve.
    """

    def __init__(
        self,
        region: Region,
        chart: ContourMap,
        across: Floats,
        visited: tuple[Floats, Floats],
        names: tuple[str, str],
    ) -> None:
        assert isinstance(chart.landscape, LineLandscape)
        self.chart, self.problem, self.names = chart, chart.landscape.problem, names
        best = self.problem.best
        self.reaches = np.maximum.accumulate(
            [_ROOM * np.abs((each - best) @ across).max() for each in visited]
        )
        # The start is on the same side here as on the map.
        self.across = across * (
            np.sign(chart.place(best + across * self.reaches[0]) - chart.place(best))[0] or 1
        )
        self.lit, self.zoom = Dial(0), Dial(0)
        axes = Derived(lambda: self._axes(self._reach()))
        gutter = max(Plot(region, *self._axes(reach)).gutter for reach in self.reaches) + GAP / 2
        super().__init__(region, lambda: axes()[0], lambda: axes()[1], grid=False, gutter=gutter)

    def _reach(self) -> float:
        return float(blend(self.reaches[0], self.reaches[1], self.zoom()))

    def _wall(self, distances: ArrayLike) -> Floats:
        return self.problem.excess(np.multiply.outer(distances, self.across))

    def _axes(self, reach: float) -> tuple[Axis, Axis]:
        top = float(self._wall(reach))
        return Axis(-reach, reach, self.names[0]), Axis(-0.06 * top, top, self.names[1], theme().error)

    @property
    def hollow(self) -> Region:
        """Room for words, between the walls and over the lines visited."""
        return Region(*self.area.at(0.14, 0.68).tolist(), *self.area.at(0.86, 0.98).tolist())

    def place(self, weights: ArrayLike) -> Floats:
        distances = (np.asarray(weights) - self.problem.best) @ self.across
        return self.point(distances, self._wall(distances))

    def line_on_map(self, through: Floats) -> Part:
        """The cut, made through these weights. Wherever it is made, the curve has the same shape."""
        floor = through - self.across * ((through - self.problem.best) @ self.across)
        ends = self.chart.place(floor + np.outer([-1, 1], self.across) * self.reaches[0])
        inside = clip_polyline(ends, self.chart.area)[0]
        line: Part = Sketch(
            lambda: [Stroke(head_of(inside, line.drawn()), theme().error, 4, DASHED)], Depth.AREA
        )
        return line

    def compose(self) -> Iterable[Mark]:
        def curve(share: float) -> Floats:
            distances = _ALONG * self._reach() * share
            return self.point(distances, self._wall(distances))

        yield from super().compose()
        yield Stroke(head_of(curve(1), self.drawn()), theme().error, 5)
        if self.lit():
            yield Stroke(curve(self.lit()), theme().error, 22, opacity=0.3)
