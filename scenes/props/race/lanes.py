"""Runs side by side, a lane each: its name and rate, its own map, its cost curve and its result."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

import numpy as np

from fitreel.scenes.props.race.racers import Badge
from fitreel.stage.frame.geometry import rounded
from fitreel.stage.frame.layout import GAP, LEFT, RIGHT, Region
from fitreel.stage.frame.look import em, theme
from fitreel.stage.live import Dial
from fitreel.stage.marks import Discs, Fill, Mark
from fitreel.stage.numbers import count
from fitreel.stage.part import Depth, Part
from fitreel.stage.text import LEADING, lines_of, paragraph, width_of, write


class Lanes:
    """Bands across the stage, from the top: `heads`, `maps`, `charts` and `results`. A slot is a column."""

    def __init__(self, stage: Region, names: Sequence[str], gutter: float) -> None:
        self.slots = replace(stage, left=stage.left + gutter).columns(*[1] * len(names), gap=0.8 * GAP)
        room = self.slots[0].width - LaneHead.indent()
        lines = max(len(lines_of(name, room, most=3, bold=True)) for name in names) + 1
        self.heads, self.below = stage.cut_top((lines * LEADING + 0.5) * em("small"), gap=GAP / 2)
        pictures, self.results = self.below.cut_bottom(1.5 * em("small"), gap=GAP / 2)
        self.maps, self.charts = pictures.rows(1, 1.1, gap=0.8 * GAP)

    def cell(self, band: Region, slot: float) -> Region:
        """Part of the way between two slots, while lanes change places."""
        column = self.slots[0].toward(self.slots[1], slot)
        return replace(band, left=column.left, right=column.right)


class LaneHead(Part):
    """A racer's badge, name and rate. `lit` sets it on a panel."""

    layer = Depth.TEXT

    def __init__(self, region: Callable[[], Region], badge: Badge, name: str, rate: str) -> None:
        super().__init__()
        self.region, self.badge, self.title, self.rate, self.lit = region, badge, name, rate, Dial(0)

    @staticmethod
    def indent() -> float:
        return 1.6 * em("small")

    def compose(self) -> Iterable[Mark]:
        region, size = self.region(), em("small")
        yield Fill(rounded(region, 12), theme().grid, opacity=self.lit())
        words = replace(region.inset(0, size / 4), left=region.left + self.indent())
        name, rate = words.cut_bottom(LEADING * size, gap=0)
        yield from self.badge.marks(name.at(0, 0.5) + self.indent() / 2 * LEFT, 11)
        yield from paragraph(self.title, name, self.badge.color, anchor="left", bold=True)
        yield write(self.rate, rate.at(0, 0.5), anchor="left", within=region)


class LaneResult(Part):
    """The step, which stands out once it is final. `placed` shows its `place`, unless that is 0."""

    layer = Depth.TEXT

    def __init__(
        self,
        region: Callable[[], Region],
        text: Callable[[], str],
        is_final: Callable[[], bool],
        place: Dial,
        placed: Dial,
    ) -> None:
        super().__init__()
        self.region, self.text, self.is_final, self.place, self.placed = region, text, is_final, place, placed

    def compose(self) -> Iterable[Mark]:
        colors, region, text, final = theme(), self.region(), self.text(), self.is_final()
        placed = self.placed() if self.place() else 0.0
        half = min(width_of(text, "body", final) + placed * 2 * em("small"), region.width) / 2
        room = replace(region, left=region.center[0] - half + placed * 2 * em("small"))
        disc = np.array([room.left, region.center[1]]) - 1.2 * em("small") * RIGHT
        yield Discs(disc, colors.best, 21, opacity=placed)
        yield write(count(int(self.place())), disc, colors.background, bold=True, opacity=placed)
        yield write(
            text, room.at(0, 0.5), None if final else colors.quiet, "body", "left", bold=final, within=room
        )
