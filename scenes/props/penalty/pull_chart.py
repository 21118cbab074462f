"""What one weight pays, and how hard that pulls it toward zero."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import ArrayLike

from fitreel.core.dataset import Floats
from fitreel.core.penalties import Penalty
from fitreel.stage.frame.geometry import pairs
from fitreel.stage.frame.layout import GAP, PX, Region
from fitreel.stage.frame.look import em, theme
from fitreel.stage.live import Dial
from fitreel.stage.markers import Ball, arrow
from fitreel.stage.marks import Discs, Mark, Rules, Stroke
from fitreel.stage.part import Part
from fitreel.stage.text import write

_START = 0.9  # of a weight, and so also the time that a unit lasso takes to bring it to zero
_TRACES = np.linspace(0, 1, 4)[:-1]
_ARROW = 0.24  # the length of a unit of pull, in units of weight


class PullChart(Part):
    """A weight slides down this price alone as far as `slid`, and leaves its pull behind it at equal times."""

    def __init__(self, room: Region, price: Penalty, name: str, paid: str, weight: str, pull: str) -> None:
        super().__init__()
        self.room, self.price, self.names, self.slid = room, price, (name, paid, weight, pull), Dial()
        inner = room.inset(0, 1.6 * em("body"))
        height = min(inner.height - 2 * em("body"), 0.8 * inner.width)
        self.area = Region.around(inner.center - (0, em("body")), inner.width - GAP, height)

    def place(self, weights: ArrayLike) -> Floats:
        area, weights = self.area, np.asarray(weights)
        paid = self.price.paid(weights)
        return pairs(area.center[0] + weights * area.width / 2, area.bottom + paid * area.height)

    def weight(self, share: float) -> float:
        return self.price.drained(_START, _START * share)

    def ball(self) -> Ball:
        return Ball(lambda: self.place(self.weight(self.slid())), radius=15, lit=True)

    def _pull(self, share: float) -> list[Mark]:
        at = self.place(weight := self.weight(share))
        length = self.price.pull(weight) * _ARROW * self.area.width / 2
        return arrow(at, at - (length, 0), theme().model)

    def compose(self) -> Iterable[Mark]:
        area, colors, (name, paid, weight, pull) = self.area, theme(), self.names
        top, width = area.at(0.5, 1), self.room.width
        yield write(name, top + pairs(0, 1.7 * em("body")), colors.slope, "large", "bottom", bold=True)
        yield write(paid, top + pairs(0, 0.4 * em("body")), colors.quiet, "body", "bottom", width=width)
        yield Rules(np.array([[area.at(0, 0), area.at(1, 0)]]), colors.quiet)
        yield Rules(np.array([[area.at(0.5, 0), area.at(0.5, 0.95)]]), colors.grid)
        yield write("0", area.at(0.5, 0) - (0, GAP), colors.quiet, "body", "top")
        yield write(weight, area.at(1, 0) - (0, GAP), colors.quiet, "body", "top-right", width=0.4 * width)
        yield Stroke(self.place(np.linspace(-1, 1, 101)), colors.slope, 6)
        for share in _TRACES[self.slid() > _TRACES]:
            yield Discs(self.place(self.weight(share)), colors.model, 7, edge=colors.background)
            yield from self._pull(share)
        yield from self._pull(self.slid())
        tip = self.place(_START) - (self.price.pull(_START) * _ARROW * area.width / 2 + 12 * PX, 0)
        yield write(pull, tip, colors.model, "body", "right", bold=True, width=0.3 * width)
