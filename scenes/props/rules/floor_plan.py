"""Where the machine and its trays stand: side by side, or one under another on a narrow stage."""

from dataclasses import dataclass

import numpy as np

from fitreel.core.dataset import Floats
from fitreel.stage.frame.layout import DOWN, GAP, PX, RIGHT, UP, Region
from fitreel.stage.frame.look import em
from fitreel.stage.text import width_of

_NARROW = 1240 * PX  # less holds no tray on each side of the machine


@dataclass(frozen=True)
class FloorPlan:
    """Numbers flow from the first tray through the body to the second. Each example has a lane."""

    stacked: bool
    scale: float  # of what is drawn; words keep a size that can be read
    body: Region
    trays: tuple[Region, Region]
    heads: tuple[Region, Region]  # for the trays' names

    @classmethod
    def of(cls, stage: Region) -> "FloorPlan":
        return cls._stacked(stage) if stage.width < _NARROW else cls._side_by_side(stage)

    @classmethod
    def _side_by_side(cls, stage: Region) -> "FloorPlan":
        scale = min(stage.width / (1560 * PX), 1)
        whole = Region.around(stage.center, min(stage.width, 1950 * PX), min(stage.height, 760 * PX * scale))
        first, middle, second = whole.columns(1, 2.1, 1, gap=GAP)
        heads, trays = zip(
            *(tray.inset(GAP).cut_top(em("large"), gap=1.5 * GAP) for tray in (first, second)), strict=True
        )
        px = scale * PX
        width = max(520 * px, screen_width() + 2.5 * GAP)
        return cls(False, scale, Region.around(middle.center + 58 * px * DOWN, width, 590 * px), trays, heads)

    @classmethod
    def _stacked(cls, stage: Region) -> "FloorPlan":
        name = em("large") + 0.9 * GAP
        heights = np.array([290, 90, 280, 90, 124]) * PX
        scale = min((stage.height - 2 * name) / heights.sum(), stage.width / (840 * PX))
        whole = Region.around(stage.center, 840 * PX * scale, 2 * name + scale * heights.sum())
        over, first, _, body, _, second, under = whole.rows(name, *scale * heights, name, gap=0)
        body = Region.around(body.center, min(stage.width - 130 * PX, 940 * PX * scale), body.height)
        heads = over.cut_top(em("small"), gap=0)[0], under.cut_bottom(em("small"), gap=0)[1]
        return cls(True, scale, body, (first, second), heads)

    @property
    def px(self) -> float:
        return self.scale * PX

    @property
    def flow(self) -> Floats:
        return DOWN if self.stacked else RIGHT

    @property
    def sideways(self) -> Floats:
        """From one lane to the next."""
        return RIGHT if self.stacked else DOWN

    def point(self, along: float | Floats, aside: float | Floats = 0.0) -> Floats:
        """So far with the flow and across it, from the middle of the body."""
        return (
            self.body.center + np.multiply.outer(along, self.flow) + np.multiply.outer(aside, self.sideways)
        )

    def along(self, point: Floats) -> float:
        return float((point - self.body.center) @ self.flow)

    def reach(self, region: Region) -> float:
        """Half of its length along the flow."""
        return (region.height if self.stacked else region.width) / 2

    def lane(self, share: float) -> float:
        """How far aside a lane is, from 0 at one edge of the lanes to 1 at the other."""
        tray = self.trays[0]
        edge = tray.at(0.14 + 0.72 * share, 0) if self.stacked else tray.at(0, 0.84 * (1 - share))
        return float((edge - self.body.center) @ self.sideways)

    def way_round(self, lane: float) -> float:
        """How far aside a number from this lane must go to pass the body."""
        if self.stacked:
            return float(np.sign(lane) or 1) * (self.body.width / 2 + 50 * self.px)
        return -self.body.height / 2 - 90 * self.px

    def over(self, region: Region) -> Floats:
        """Clear of the body, over this part of it."""
        return np.array([region.center[0], self.body.top]) + 90 * self.px * UP


def screen_width() -> float:
    """What the machine's three weights need."""
    return 3 * width_of("+ 0.00b", bold=True) + GAP
