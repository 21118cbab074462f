"""Where the subject stands, and the column that goes with it: at its left, or over it in an upright frame."""

from dataclasses import dataclass, replace

from fitreel.core.dataset import Floats
from fitreel.stage.frame.layout import DOWN, GAP, PX, RIGHT, UP, Layout, Region
from fitreel.stage.frame.look import em

_NARROWEST = 350 * PX  # for a number with its name
_FLATTEST = 2.5  # a plot's width over its height


@dataclass(frozen=True)
class Rooms:
    column: Region
    subject: Region
    inset: Region  # the column's plot
    readouts: Region  # the rest of the column
    spread: (
        Region | None
    )  # the whole column, if it is high enough for a plot with ticks over a line of numbers
    bowl: Region  # the subject, and as much around it as a bowl can take without touching the rest
    shaded: Region  # what a bowl keeps out of when the camera closes in
    away: Floats  # from the column to the subject

    @classmethod
    def of(cls, layout: Layout) -> "Rooms":
        stage, frame = layout.stage, layout.frame
        if layout.upright:
            share = 0.27 + 0.19 * layout.tallness
            column, subject = layout.split(share, 1 - share)
            inset, readouts = column.columns(column.width - _NARROWEST, _NARROWEST, gap=GAP)
            spread = column if column.width < _FLATTEST * column.height else None
            shaded = replace(frame, bottom=column.bottom + GAP * (1 if spread else -0.3))
            return cls(column, subject, inset, readouts, spread, subject.inset(-GAP, 0), shaded, DOWN)
        share = max(1 / 3.9, _NARROWEST / (stage.width - 2.5 * GAP))
        column, subject = layout.split(share, 1 - share, gap=2.5 * GAP)
        readouts, inset = column.cut_bottom(min(0.78 * column.width, column.height / 2), gap=1.2 * GAP)
        bowl = replace(subject, left=column.at(0.62, 0)[0])
        shaded = replace(frame, right=column.right - 2 * GAP)
        return cls(column, subject, inset, readouts, None, bowl.inset(0, GAP / 2), shaded, RIGHT)

    def knob(self, knob: int, spread: float) -> tuple[Floats, Region]:
        """Where a knob's number starts, and its room: at the foot of the readouts, or under a plot that has spread."""
        room = self.readouts
        at = room.at(0, 0) + (knob + 0.3) * 1.4 * em("value") * UP
        if not (spread and self.spread):
            return at, room
        under = self.spread.inset(GAP, 0).columns(1, 1, gap=GAP)[1 - knob]
        start = under.at(0.15, 0) + 0.7 * em("value") * UP
        return at + (start - at) * spread, room.toward(under, spread)
