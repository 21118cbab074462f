"""Making a scatter plot and reading it: dots in flight, a row's address, and the band around the cloud."""

from collections.abc import Iterable

import numpy as np

from fitreel.core.dataset import Floats
from fitreel.scenes.props.data.table import Cells, DataTable
from fitreel.scenes.world.scatter import full_radius
from fitreel.stage.frame.geometry import head_of, heading, pairs
from fitreel.stage.frame.layout import GAP, PX, Region
from fitreel.stage.frame.look import em, theme
from fitreel.stage.live import Dial, Live, blend, now, phase, stagger
from fitreel.stage.marks import Discs, Fill, Mark, Stroke
from fitreel.stage.part import Depth, Part
from fitreel.stage.plot import Plot
from fitreel.stage.series import dot_radius
from fitreel.stage.text import width_of, write

_AROUND = heading(np.linspace(0, 2 * np.pi, 120, endpoint=False))
_IN_THE_AIR = 0.25  # the share of the whole flight that one row takes


def clearest(places: Floats, area: Region) -> int:
    """The dot whose guides to both axes are easiest to follow."""
    return int(np.hypot(*(places - area.at(0.55, 0.65)).T).argmin())


class Flight(Part):
    """A dot for each row, flying from the table's margin to its place. One goes `first`, on its own."""

    layer = Depth.MARKER

    def __init__(self, table: DataTable, places: Floats, first: int) -> None:
        super().__init__()
        self.places, self.first, self.listed = places, first, len(table.rows)
        # The rows that the table leaves out stream from its last line, after the others.
        self.starts = table.margin(np.minimum(np.arange(len(places)), table.lines - 1))
        self.listed_share = 0.6 if table.more else 1.0
        self.first_flown, self.flown = Dial(0), Dial(0)

    def compose(self) -> Iterable[Mark]:
        flown, rows = self.flown(), len(self.places)
        shares = np.append(
            stagger(flown / self.listed_share, self.listed, _IN_THE_AIR),
            stagger((flown - 0.45) / 0.55, rows - self.listed),
        )
        shares[self.first] = self.first_flown()
        points = self.starts + (self.places - self.starts) * shares[:, None]
        points += pairs(0, 2 * GAP * np.sin(np.pi * shares))
        # Of those that wait in one spot, only one need be drawn.
        waiting = (shares == 0) & (np.arange(rows) > self.listed)
        size = full_radius(rows)
        radii = np.interp(shares, (0, 1), (dot_radius(self.listed), size))
        radii[self.listed + 1 :] = size
        yield Discs(points[~waiting], theme().data, radii[~waiting], edge=theme().background)


class Address(Part):
    """One line of the table finding its place. Its x, then its y, slides along its axis and draws a guide."""

    layer = Depth.TEXT

    def __init__(self, texts: Cells, plot: Plot, spot: Floats) -> None:
        super().__init__()
        self.texts, self.plot, self.spot = texts, plot, spot
        self.across, self.up = Dial(0), Dial(0)

    def compose(self) -> Iterable[Mark]:
        area, (x, y), colors = self.plot.area, self.spot, theme()
        feet = np.array([[x, area.bottom], [area.left, y]])
        # x is written on the foot of the plot, so y starts a line above it if they could meet.
        meets = x - area.left < width_of(self.texts[1], "large", bold=True) + GAP
        meets |= area.width < sum(width_of(text, "large", bold=True) for text in self.texts) + 2 * GAP
        floors = area.bottom, area.bottom + meets * 1.3 * em("large")
        for text, foot, dial, floor in zip(self.texts, feet, (self.across, self.up), floors, strict=True):
            if not dial():
                continue
            reached = blend(area.at(0, 0), foot, phase(dial(), 0, 0.6))
            yield Stroke(np.array([area.at(0, 0), reached]), colors.data, 4)
            if dial() > 0.6:
                guide = head_of(np.array([foot, self.spot]), phase(dial(), 0.6, 1))
                yield Stroke(guide, colors.data, 3, (9, 11))
            at = np.maximum(reached, (area.left, floor)) + GAP / 2
            # With no room over its guide, it ends under it.
            under = phase(dial(), 0.4, 0.6) * (foot[1] + em("large") + GAP / 4 > area.top)
            yield write(
                text,
                at - pairs(0, under * (GAP + 0.73 * em("large"))),
                colors.data,
                "large",
                "bottom-left",
                bold=True,
                within=area,
                halo=colors.background,
                opacity=phase(dial(), 0, 0.15),
            )


class Band(Part):
    """A rubber band around the dots. Drawn in, it takes them in from left to right."""

    layer = Depth.AREA

    def __init__(self, plot: Plot, x: Floats, y: Live[Floats]) -> None:
        super().__init__()
        self.plot, self.x, self.y = plot, x, y

    def compose(self) -> Iterable[Mark]:
        points = self.plot.point(self.x, now(self.y))
        first = points[points[:, 0].argmin()]
        reach = blend(first[0], points[:, 0].max(), self.drawn())
        # A dot that is not yet reached pulls from part of the way there, so the band never jumps.
        pull = np.minimum((reach - first[0]) / np.maximum(points[:, 0] - first[0], PX), 1)
        points = first + (points - first) * np.where(points[:, 0] <= reach, 1, pull)[:, None]
        outline = points[(points @ _AROUND.T).argmax(axis=0)] + GAP * _AROUND
        yield Fill(outline, theme().data, opacity=0.11)
        yield Stroke(outline, theme().data, 2.5, closed=True, opacity=0.55)
