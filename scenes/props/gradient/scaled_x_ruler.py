"""The scaled x, u, as a ruler along the foot of the data's plot."""

from collections.abc import Iterable

import numpy as np

from fitreel.core.dataset import Floats
from fitreel.stage.frame.geometry import head_of, pairs, segments
from fitreel.stage.frame.layout import GAP
from fitreel.stage.frame.look import theme
from fitreel.stage.marks import Mark, Rules, Stroke
from fitreel.stage.part import Depth, Part
from fitreel.stage.plot import Plot
from fitreel.stage.text import width_of, write


def room_for_a_ruler(y: Floats) -> float:
    """How low a small plot must reach, for the ruler to lie under these heights."""
    return float(y.min() - 0.45 * np.ptp(y))


class ScaledXRuler(Part):
    """`x` is where u is 0, and where it is 1."""

    layer = Depth.MARKER

    def __init__(self, plot: Plot, x: Floats) -> None:
        super().__init__()
        self.plot, self.x = plot, x

    def compose(self) -> Iterable[Mark]:
        colors, area, drawn = theme(), self.plot.area, self.drawn()
        ends = self.plot.point(self.x, self.plot.y.low)
        notches = np.linspace(ends[0], ends[1], 11)[: int(10 * drawn) + 1]
        lengths = np.where(np.arange(len(notches)) % 5, 0.4, 0.8) * GAP
        yield Stroke(head_of(ends, drawn), colors.text, 4)
        yield Rules(segments(notches, notches + pairs(0, lengths)), colors.text, 3)
        # The names stand between the ends, or outside them if they are close.
        width = width_of("u = 0", "body")
        inward = np.ptp(ends[:, 0]) > 2 * width + GAP
        starts = ends[:, 0] + width * (np.array([0, -1]) if inward else np.array([-1, 0]))
        starts[1] = max(starts[1], starts[0] + width + GAP)
        starts += max(area.left - starts[0], 0) - max(starts[1] + width - area.right, 0)
        for u, start in enumerate(starts):
            yield write(
                f"u = {u}",
                (start, area.bottom + 1.3 * GAP),
                size="body",
                anchor="bottom-left",
                within=area,
                halo=colors.background,
                opacity=drawn ** (1 + 5 * u),
            )
