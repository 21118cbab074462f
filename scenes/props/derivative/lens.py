"""A magnified view of one point of a curve."""

from collections.abc import Callable, Iterable

import numpy as np

from fitreel.core.dataset import Floats
from fitreel.scenes.props.shared.score_plot import ScorePlot
from fitreel.stage.frame.geometry import heading, segments
from fitreel.stage.frame.layout import GAP, PX, RIGHT, UP
from fitreel.stage.frame.look import theme
from fitreel.stage.live import Dial, blend, phase
from fitreel.stage.marks import Discs, Mark, Stroke
from fitreel.stage.part import Depth, Part
from fitreel.stage.text import write

_STRONGEST = 50  # magnification
_SMALLEST_RING = 28 * PX  # just clear of a ball


class Lens(Part):
    """Drawn in, it lifts a round piece of the curve into the open space above the valley.

    As `power` goes from 0 to 1, the bend in it becomes a straight line. `touched` lays the tangent on that.
    """

    layer = Depth.DOTS

    def __init__(self, plot: ScorePlot, x: float, times: Callable[[int], str], tangent: str) -> None:
        super().__init__()
        self.plot, self.x, self.times, self.tangent = plot, x, times, tangent
        self.radius, self.power, self.touched = 0.21 * plot.area.height, Dial(0), Dial(0)

    def compose(self) -> Iterable[Mark]:
        plot, colors, radius, drawn = self.plot, theme(), self.radius, self.drawn()
        magnified, source, solid = _STRONGEST ** self.power(), plot.on_curve(self.x), phase(drawn, 0, 0.3)
        center = blend(source, plot.area.at(0.5, 0.7), phase(drawn, 0.3, 1))
        x = self.x + np.linspace(-1, 1, 401) * radius / plot.area.width * plot.x.span / magnified
        offsets = (plot.on_curve(x) - source) * magnified
        along = offsets[201] - offsets[199]

        yield from self._leader(source, radius / magnified, center, phase(drawn, 0.3, 0.6))
        yield Discs(center, colors.panel, radius / PX, opacity=solid)
        yield Stroke(center + offsets[np.hypot(*offsets.T) <= radius], colors.error, 5 + 9 * self.power())
        half = along / np.hypot(*along) * radius * self.touched()
        yield Stroke(np.array([center - half, center + half]), colors.text, 3.5)
        yield Discs(center, colors.model, 10, edge=colors.background)
        yield Discs(center, colors.quiet, radius / PX, hollow=5, opacity=solid)
        yield write(
            self.tangent,
            center - 0.55 * radius * UP - GAP * RIGHT,
            None,
            "body",
            bold=True,
            width=1.2 * radius,
            opacity=self.touched(),
        )
        times, shown = self.times(round(magnified)), phase(self.power(), 0, 0.1)
        yield write(times, center + 0.55 * radius * UP + GAP * RIGHT, colors.quiet, "body", opacity=shown)

    def _leader(self, source: Floats, reach: float, center: Floats, opacity: float) -> Iterable[Mark]:
        """A ring on the piece that is shown, tied to the lens."""
        ring, (across, up) = max(reach, _SMALLEST_RING), center - source
        sides = heading(np.arctan2(up, across) + np.array([-0.5, 0.5]) * np.pi)
        yield Discs(source, theme().quiet, ring / PX, hollow=3, opacity=opacity)
        yield Stroke(
            segments(source + ring * sides, center + self.radius * sides), theme().quiet, 2, opacity=opacity
        )
