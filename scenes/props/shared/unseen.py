"""Rows that are held out of a fit, and the tray where they wait."""

from collections.abc import Iterable

import numpy as np

from fitreel.core.dataset import Floats
from fitreel.stage.frame.geometry import pairs, rounded
from fitreel.stage.frame.layout import GAP, PX, Region
from fitreel.stage.frame.look import theme
from fitreel.stage.live import Dial, Live, now, stagger
from fitreel.stage.marks import RIM, Discs, Fill, Mark
from fitreel.stage.part import Depth, Part, Sketch
from fitreel.stage.plot import Plot
from fitreel.stage.series import Dots
from fitreel.stage.text import write


def _side_by_side(places: Floats, gap: float, room: Region) -> Floats:
    """Rising places, nudged apart until there is this gap between them, or as much as the room allows."""
    taken = np.arange(len(places)) * min(gap, room.width / len(places))
    slack = places - taken
    rising = (np.maximum.accumulate(slack) + np.minimum.accumulate(slack[::-1])[::-1]) / 2
    return np.clip(rising, room.left, room.right - taken[-1]) + taken


class Unseen(Dots):
    """The held-out rows. `marked` turns them into rings, and `away` drops them into a tray."""

    x: Floats
    y: Floats

    def __init__(self, plot: Plot, x: Floats, y: Floats, radius: float, tray: Live[Region]) -> None:
        super().__init__(plot, x, y, radius=radius)
        self.room, self.z_index = tray, Depth.MARKER
        self.marked, self.away = Dial(0), Dial(0)

    def tray(self, name: str) -> Part:
        def compose() -> Iterable[Mark]:
            yield Fill(rounded(now(self.room)), theme().panel)
            inside = now(self.room).inset(GAP, 0.7 * GAP)
            yield write(name, inside.at(0, 1), theme().quiet, anchor="top-left", within=inside)

        return Sketch(compose, Depth.PANEL)

    def compose(self) -> Iterable[Mark]:
        colors, marked, points = theme(), self.marked(), self.plot.point(self.x, self.y)
        radius = self.radius * (1 + 0.35 * marked + 0.6 * np.sin(np.pi * marked))
        if self.away() and len(points):
            order, room = np.argsort(self.x), now(self.room)
            across = _side_by_side(points[order, 0], 2.3 * radius * PX, room.inset(GAP, 0))
            fallen = stagger(self.away(), len(points), 0.6)[:, None]
            points[order] += (pairs(across, room.bottom + 1.2 * GAP) - points[order]) * fallen
        hole = 0.66 * radius * marked
        yield Discs(points, colors.background, RIM * radius)
        yield Discs(points, colors.data, (radius + hole) / 2, hollow=radius - hole)
