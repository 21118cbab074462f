"""A plot that can move, zoom, and shrink to an inset."""

from collections.abc import Iterable
from dataclasses import astuple, replace
from typing import Any

import numpy as np

from fitreel.stage.axis import Axis
from fitreel.stage.frame.layout import GAP, Region
from fitreel.stage.frame.look import theme
from fitreel.stage.live import Derived, Dial, phase
from fitreel.stage.marks import Letters, Mark, Rules
from fitreel.stage.motion import Turn
from fitreel.stage.plot import Plot, gutter_for

LETTERED = 0.8  # below this `detail`, a chart has no words
PINNED = 0.4  # at this `ticks`, those of x have gone, to leave room for one value


class Chart(Plot):
    """`detail` falls to 0 as it becomes an inset, which has bare axes. `ticks` dims the ticks' labels."""

    headroom = 0.0  # the share of its heights that an inset adds above and below

    def __init__(self, room: Region, x: Axis, y: Axis) -> None:
        self.home = x, y
        self._room = [Dial(edge) for edge in astuple(room)]
        self._ends = [Dial(end) for axis in self.home for end in (axis.low, axis.high)]
        self.detail, self.ticks, self._more_gutter = Dial(1), Dial(1), Dial(0)
        super().__init__(
            Derived(lambda: Region(*(edge() for edge in self._room))),
            Derived(lambda: replace(x, low=self._ends[0](), high=self._ends[1]())),
            Derived(self._heights),
            grid=False,
        )
        self._full_height = self.area.height

    def _heights(self) -> Axis:
        low, high = self._ends[2](), self._ends[3]()
        spare = self.headroom * (high - low) * (1 - self.nearness())
        return replace(self.home[1], low=low - spare, high=high + spare)

    @property
    def dials(self) -> list[Dial]:
        return [*self._room, *self._ends, self.detail, self.ticks, self._more_gutter]

    def glide_to(self, room: Region, detail: float = 1.0, **timing: Any) -> Turn:
        return Turn([*zip(self._room, astuple(room), strict=True), (self.detail, detail)], **timing)

    def look_at(self, x: Axis | None = None, y: Axis | None = None, **timing: Any) -> Turn:
        """Zoom to these ranges. One that is not given goes back to where it began."""
        x, y = x or self.home[0], y or self.home[1]
        ends = zip(self._ends, (x.low, x.high, y.low, y.high), strict=True)
        needed = gutter_for(replace(self.home[1], low=y.low, high=y.high), self._full_height)
        return Turn([*ends, (self._more_gutter, max(needed - self.gutter, 0))], **timing)

    def nearness(self) -> float:
        """How large what stands on it is, from 0 for a small inset to 1."""
        return self.detail()

    def lettering(self) -> float:
        return phase(self.detail(), LETTERED, 1)

    def _measure(self) -> Region:
        area = super()._measure()
        return self.region.toward(replace(area, left=area.left + self._more_gutter()), self.detail())

    def faults(self) -> Iterable[tuple[str, str]]:
        return super().faults() if self.detail.value == 1 else ()

    def compose(self) -> Iterable[Mark]:
        area, lettering = self.area, self.lettering()
        yield Rules(
            np.array([[area.at(0, 0), area.at(0, 1)], [area.at(0, 0), area.at(1, 0)]]),
            theme().quiet,
            opacity=0.55,
        )
        if not lettering:
            return
        for mark in [*super().compose()][1:]:
            is_tick = isinstance(mark, Letters) and not mark.within
            if is_tick and mark.bounds and mark.bounds.left < self.region.left - 1.5 * GAP:
                continue  # too long for the gutter, on the way through a zoom
            is_under = mark.points.flat[1] < area.bottom - GAP / 2
            dimmed = phase(self.ticks(), PINNED, 1) if is_under else self.ticks()
            yield replace(mark, opacity=lettering * (dimmed if is_tick else 1))

    def inside(self) -> Region:
        return self.area.inset(GAP / 2)
