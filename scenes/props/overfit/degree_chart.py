"""The costs on seen and unseen rows against the degree."""

from collections.abc import Callable, Iterable

import numpy as np

from fitreel.core.dataset import Floats
from fitreel.core.studies.overfit import Overfitting
from fitreel.stage.axis import Axis
from fitreel.stage.frame.geometry import head_of
from fitreel.stage.frame.layout import GAP, PX, Region
from fitreel.stage.frame.look import theme
from fitreel.stage.marks import Discs, Fill, Mark, Stroke
from fitreel.stage.part import Depth, Part, Sketch
from fitreel.stage.plot import Plot
from fitreel.stage.series import DASHED

_ROOM = 2.2  # times the line's cost
_POINTER = GAP * np.array([[-0.5, -0.4], [0.5, -0.4], [0, 0.45]])


class DegreeChart(Plot):
    """A cost far above the line's is marked at the edge."""

    def __init__(self, region: Region, sweep: Overfitting, degree_name: str, cost_name: str) -> None:
        self.degrees = np.array([each.degree for each in sweep.fits])
        self.seen = np.array([each.seen_cost for each in sweep.fits])
        self.unseen = np.array([each.unseen_cost for each in sweep.fits])
        highest = min(max(*self.seen, *self.unseen), _ROOM * max(self.seen[0], self.unseen[0]))
        top = 1.15 * highest if highest > sweep.negligible else sweep.y_size**2
        heights = Axis(-0.05 * top, top, cost_name, theme().error)
        super().__init__(
            region, Axis(0.5, self.degrees[-1] + 0.5, degree_name, whole=True), heights, grid=False
        )

    def spot(self, degree: float, cost: float) -> Floats:
        return self.area.nearest(self.point(degree, cost))

    def beside_the_seen(self) -> Iterable[tuple[Floats, tuple[int, int], float]]:
        """Places for the name of the seen rows' line, best first: a point, the side of it, and the gap."""
        yield self.spot(0.5, self.seen[:2].min()), (1, -1), 1.5 * GAP
        for side in ((0, -1), (0, 1)):
            for degree, cost in zip(self.degrees, self.seen, strict=True):
                yield self.spot(degree, cost), side, GAP

    def crosses(self, box: Region) -> bool:
        """Whether either line runs through the box, or close by."""
        lines = (self.area.nearest(self.point(self.degrees, costs)) for costs in (self.seen, self.unseen))
        return any(box.inset(-GAP / 2).holds(np.linspace(line[:-1], line[1:], 30)).any() for line in lines)

    def _marker(self, points: Floats, unseen: bool) -> Iterable[Mark]:
        """Discs and rings, like the rows that they stand for."""
        yield Discs(points, theme().error, 14 if unseen else 10, edge=theme().background)
        if unseen:
            yield Discs(points, theme().background, 9)

    def series(self, unseen: bool, traced: Callable[[], float]) -> Part:
        """Joined up as far as `traced`, counted from the first degree."""
        exact = self.point(self.degrees, self.unseen if unseen else self.seen)
        points = self.area.nearest(exact)
        beyond = np.sign(exact[:, 1] - points[:, 1])

        def compose() -> Iterable[Mark]:
            reached, error = np.arange(len(points)) <= traced() + 0.02, theme().error
            line = head_of(points, traced() / (len(points) - 1))
            yield Stroke(
                line, error, 6 if unseen else 3.5, () if unseen else DASHED, opacity=1 if unseen else 0.7
            )
            yield from self._marker(points[reached & (beyond == 0)], unseen)
            for point, way in zip(points[reached], beyond[reached], strict=True):
                if way:
                    yield Fill(point + way * _POINTER, error)

        return Sketch(compose, Depth.DOTS)

    def cursor(self, degree: Callable[[], float]) -> Part:
        """A column behind the degree that the curve has now."""

        def compose() -> Iterable[Mark]:
            area, across = self.area, float(self.point(degree(), self.y.high)[0])
            width = min(area.width / len(self.degrees), 56 * PX)
            yield Fill(
                Region.around((across, area.center[1]), width, area.height).corners,
                theme().model,
                opacity=0.14,
            )

        return Sketch(compose, Depth.PANEL)
