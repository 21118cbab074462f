"""A cut through the bowl: where it stands, and laid flat on a plot of its own."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np

from fitreel.core.dataset import Floats
from fitreel.core.studies.gradient import Cut
from fitreel.stage.axis import Axis
from fitreel.stage.frame.geometry import head_of
from fitreel.stage.frame.layout import GAP, PX, Region
from fitreel.stage.frame.look import theme
from fitreel.stage.frame.theme import Color
from fitreel.stage.live import Dial, phase
from fitreel.stage.marks import Fill, Mark, Stroke
from fitreel.stage.orbit import Orbit
from fitreel.stage.part import Part
from fitreel.stage.plot import Plot
from fitreel.stage.series import Curve

_SAMPLES = 80
_NARROW = 0.53  # of its plot; such a parabola leaves more room beside it than inside it


class BowlCut(Part):
    """Drawn in, a pane of glass comes down through the bowl, and then the edge that it cuts is traced."""

    def __init__(self, orbit: Orbit, cut: Cut, color: Color) -> None:
        super().__init__()
        self.orbit, self.cut, self.ink = orbit, cut, color
        self.glass, self.touched = Dial(1), Dial(0)  # the pane's opacity, and the tangent's length
        self.lines = cut.weights(np.linspace(*cut.ends(orbit.landscape.rim_cost), _SAMPLES))

    def compose(self) -> Iterable[Mark]:
        drawn, ends, edge = self.drawn(), self.lines[[0, -1]], self.orbit.place(self.lines)
        pane = np.vstack([edge[[0, -1]], self.orbit.place(ends[::-1], 1 - phase(drawn, 0, 0.5))])
        yield Fill(pane, self.ink, opacity=0.2 * self.glass())
        yield Stroke(pane, self.ink, 2, closed=True, opacity=0.6 * phase(drawn, 0, 0.15) * self.glass())
        if drawn > 0.4:
            traced = head_of(edge, phase(drawn, 0.4, 1))
            yield Stroke(traced, theme().background, 10, opacity=0.6)
            yield Stroke(traced, self.ink, 6)
        if self.touched():
            yield Stroke(self._tangent(), theme().text, 3.5)

    def _tangent(self) -> Floats:
        # On a parabola, the chord between two points equally far from a third is parallel to its tangent.
        cut, stride = self.cut, np.ptp(self.lines[:, self.cut.knob])
        before, at, after = self.orbit.place(cut.weights(cut.here + stride * np.arange(-1, 2)))
        half = (after - before) / np.hypot(*(after - before)) * 80 * PX * self.touched()
        return np.array([at - half, at + half])


class CutPlot(Plot):
    """`curve` is a part of its own, with as many points as the cut in the bowl.

    The plots of all `cuts` share one scale, so that the larger derivative is drawn steeper.
    """

    def __init__(
        self,
        region: Region,
        cut: Cut,
        cuts: Sequence[Cut],
        rim_cost: float,
        name: str,
        cost_name: str,
        color: Color,
    ) -> None:
        ends, bottom = cut.ends(rim_cost), min(float(each.cost(each.lowest)) for each in cuts)
        span = max(float(np.ptp(each.ends(rim_cost))) for each in cuts)
        self.filled = (ends[1] - ends[0]) / span
        # A narrow parabola stands to one side, with its tangent outermost.
        side = (-1 if cut.derivative < 0 else 1) if self.filled < _NARROW else 0
        middle = cut.lowest - side * (1 - self.filled) * span / 2
        super().__init__(
            replace(region, right=region.right - 1.2 * GAP),  # the last tick's number may hang over
            Axis.around((middle - span / 2, middle + span / 2), name, 0.04, color),
            Axis(max(bottom - 0.25 * (rim_cost - bottom), 0), rim_cost, cost_name, theme().error),
            grid=False,
        )
        self.cut, self.ink = cut, color
        self.curve = Curve(self, cut.cost, color, between=ends, samples=_SAMPLES)

    @property
    def clearing(self) -> Region:
        """Room for words, inside the parabola or beside it."""
        top = self.area.cut_top(self.area.height * 0.42, gap=0)[0]
        if self.filled >= _NARROW:
            return top.inset(top.width * (1 - 0.9 * self.filled) / 2, 0)
        if self.cut.derivative < 0:
            return top.columns(self.filled, 1 - self.filled, gap=0)[1]
        return top.columns(1 - self.filled, self.filled, gap=0)[0]

    def touch(self) -> tuple[float, float, float]:
        return self.cut.here, float(self.cut.cost(self.cut.here)), self.cut.derivative
