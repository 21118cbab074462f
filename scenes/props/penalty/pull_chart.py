"""What one weight pays, and its tug of war with the misses."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import ArrayLike

from fitreel.core.dataset import Floats
from fitreel.core.penalties import Penalty
from fitreel.stage.frame.geometry import pairs
from fitreel.stage.frame.layout import GAP, Region
from fitreel.stage.frame.look import em, theme
from fitreel.stage.live import Dial, blend
from fitreel.stage.markers import Ball, arrow
from fitreel.stage.marks import Discs, Mark, Rules, Stroke
from fitreel.stage.part import Part
from fitreel.stage.series import DASHED
from fitreel.stage.text import write

_FREE, _FIRMNESS = 0.72, 1.0  # of a weak input, which a unit lasso drops
_ARROW = 0.5  # the length of a unit of pull, in units of weight


class PullChart(Part):
    """As far as it has `slid`, a weight has gone from where it would be with no price to where it settles."""

    def __init__(self, room: Region, price: Penalty, name: str, paid: str, weight: str, *pulls: str) -> None:
        super().__init__()
        self.room, self.price, self.names, self.pulls = room, price, (name, paid, weight), pulls
        self.slid = Dial()
        inner = room.inset(0, 1.6 * em("body"))
        height = min(inner.height - 3.6 * em("body"), 0.8 * inner.width)
        self.area = Region.around(inner.center, inner.width - GAP, height)

    def place(self, weights: ArrayLike) -> Floats:
        area, weights = self.area, np.asarray(weights)
        paid = self.price.paid(weights)
        return pairs(area.center[0] + weights * area.width / 2, area.bottom + paid * area.height)

    def weight(self) -> float:
        return blend(_FREE, self.price.settled(_FREE, _FIRMNESS), self.slid())

    def ball(self) -> Ball:
        return Ball(lambda: self.place(self.weight()), radius=15, lit=True)

    def _tug_of_war(self) -> Iterable[Mark]:
        """Under the axis, where it is clear of the curve."""
        area, colors, weight = self.area, theme(), self.weight()
        ball = self.place(weight)
        knot = pairs(ball[0], area.bottom - 2.1 * em("body"))
        yield Stroke(np.array([ball, pairs(ball[0], area.bottom)]), colors.quiet, 2.5, DASHED)
        pulls = -self.price.pull(weight), _FIRMNESS * (_FREE - weight)
        for pull, name, ink, side in zip(
            pulls, self.pulls, (colors.slope, colors.error), (-1, 1), strict=True
        ):
            yield from arrow(knot, knot + pairs(pull * _ARROW * area.width / 2, 0), ink, 7)
            at, anchor = knot + pairs(side * GAP / 2, -0.8 * em("body")), (0.5 - side / 2, 1)
            yield write(
                name, at, ink, "body", anchor, bold=True, opacity=min(5 * abs(pull), 1), within=self.room
            )
        yield Discs(knot, colors.model, 9, edge=colors.background)

    def compose(self) -> Iterable[Mark]:
        area, colors, (name, paid, weight) = self.area, theme(), self.names
        top, width = area.at(0.5, 1), self.room.width
        yield write(name, top + pairs(0, 1.7 * em("body")), colors.slope, "large", "bottom", bold=True)
        yield write(paid, top + pairs(0, 0.4 * em("body")), colors.quiet, "body", "bottom", width=width)
        yield Rules(np.array([[area.at(0, 0), area.at(1, 0)]]), colors.quiet)
        yield Rules(np.array([[area.at(0.5, 0), area.at(0.5, 0.95)]]), colors.grid)
        yield write("0", area.at(0.5, 0) - (0, GAP), colors.quiet, "body", "top")
        yield write(weight, area.at(0, 0) - (0, GAP), colors.quiet, "body", "top-left", width=0.4 * width)
        yield Stroke(self.place(np.linspace(-1, 1, 101)), colors.slope, 6)
        yield from self._tug_of_war()
