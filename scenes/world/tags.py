"""A name or a number that stands beside the thing that it measures."""

from collections.abc import Callable, Iterable, Sequence
from typing import Protocol

import numpy as np
from numpy.typing import ArrayLike

from fitreel.stage.frame.geometry import rounded
from fitreel.stage.frame.layout import GAP, Region
from fitreel.stage.frame.look import Size, em, theme
from fitreel.stage.frame.theme import Color
from fitreel.stage.live import Derived, Live, now
from fitreel.stage.marks import Fill, Mark
from fitreel.stage.part import Depth, Part
from fitreel.stage.text import Maths, fitted_size, width_of, write

_ON_TOP = 100
_MATHS_SIZE = 1.22  # that face looks smaller than Inter
_CAPITALS = 0.73  # ems


class Boxed(Protocol):
    @property
    def box(self) -> Callable[[], Region]: ...


class Tag(Part):
    """It keeps its size when the view moves, stays `within` a region, and steps up or down to be `clear_of` others.

    `toward` is the side of the point on which it stands. `note` is a quiet line over it. A `plate` hides what is under it.
    """

    layer, fixed_in_frame = Depth.TEXT, True

    def __init__(
        self,
        text: Live[str],
        at: Live[ArrayLike],
        within: Live[Region],
        color: Color | None = None,
        toward: Live[ArrayLike] = (0, 0),
        size: Size = "value",
        *,
        note: Live[str] = "",
        gap: float = GAP,
        clear_of: Sequence[Boxed] = (),
        plate: bool = False,
        seen: Callable[[], float] = lambda: 1.0,
    ) -> None:
        super().__init__()
        self.text, self.at, self.within, self.ink, self.toward = text, at, within, color, toward
        self.size, self.note, self.margin, self.clear_of = size, note, gap, clear_of
        self.plate, self.seen, self.z_index = plate, seen, _ON_TOP
        self.box = Derived(self._box)

    def _type_size(self, text: str) -> float:
        wanted = em(self.size) * (_MATHS_SIZE if isinstance(text, Maths) else 1)
        return fitted_size(text, wanted, now(self.within).width, bold=True)

    def _box(self) -> Region:
        text, note, within = now(self.text), now(self.note), now(self.within)
        size, toward = self._type_size(text), np.asarray(now(self.toward), dtype=float)
        width = min(max(width_of(text, size, bold=True), width_of(note, "body")), within.width)
        half = np.array([width, _CAPITALS * size + bool(note) * (1.15 * em("body") + 0.16 * size)]) / 2
        room = within.inset(*half.tolist())
        wanted = np.nan_to_num(np.asarray(now(self.at), dtype=float)) + toward * (half + self.margin)
        x, y = room.nearest(wanted).tolist()
        taken = [
            (box.bottom - half[1], box.top + half[1])
            for box in (other.box().inset(-GAP / 2) for other in self.clear_of)
            if box.left < x + half[0] and x - half[0] < box.right
        ]
        free = [
            level
            for level in (y, *(end for ends in taken for end in ends))
            if room.bottom <= level <= room.top and not any(low < level < high for low, high in taken)
        ]
        return Region.around((x, min(free, key=lambda level: abs(level - y), default=y)), *2 * half)

    def compose(self) -> Iterable[Mark]:
        if not (opacity := self.seen()):
            return
        box, text, colors = self.box(), now(self.text), theme()
        across = float(np.clip(0.5 - np.asarray(now(self.toward))[0] / 2, 0, 1))
        halo, width = None if self.plate else colors.background, box.width + GAP / 20
        if self.plate:
            yield Fill(rounded(box.inset(-0.8 * GAP, -GAP / 2), 12), colors.background, opacity=opacity)
        if note := now(self.note):
            yield write(
                note,
                box.at(across, 1),
                self.ink,
                "body",
                (across, 1),
                width=width,
                halo=halo,
                opacity=opacity,
            )
        size = self._type_size(text)
        yield write(
            text,
            box.at(across, 0),
            self.ink,
            size,
            (across, 0),
            bold=True,
            width=width,
            halo=halo,
            opacity=opacity,
        )


class CostName(Part):
    """The loss in bold, and a line for each penalty, at the head of a room."""

    layer, fixed_in_frame = Depth.TEXT, True

    def __init__(self, names: Sequence[str], room: Region) -> None:
        super().__init__()
        self.names, self.room, self.z_index = names, room, _ON_TOP

    def compose(self) -> Iterable[Mark]:
        colors, room = theme(), self.room
        size = min(fitted_size(name, "body", room.width, bold=True) for name in self.names)
        top = room.at(0, 1) - (0, 0.4 * size)
        for line, name in enumerate(self.names):
            at = top - (0, line * 1.3 * size)
            yield write(
                name, at, colors.error, size, (0, 1), bold=True, width=room.width, halo=colors.background
            )
