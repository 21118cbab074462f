"""Where the box stands, and what goes with it: at its right, or over and under it in an upright frame."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from fitreel.stage.frame.layout import GAP, Layout, Region
from fitreel.stage.frame.look import em
from fitreel.stage.text import width_of


@dataclass(frozen=True)
class Rooms:
    """The box and its key have one room each before the `side` is needed, and another from then on."""

    boxes: Sequence[Region]
    keys: Sequence[Region]
    side: Region

    @classmethod
    def of(cls, layout: Layout, room: Region, names: Sequence[str]) -> "Rooms":
        """`names` are those that the equation must hold."""
        line = em("small")
        if layout.upright:
            whole, foot = room.cut_bottom(line, gap=GAP / 2)
            side, main = whole.cut_top((4 + 1.2 * layout.tallness) * em("title"), gap=GAP / 2)
            return cls((whole, main), (foot, foot), side)
        wanted = max(width_of(name, "body") for name in names) + 6 * em("title")
        shares = (
            10.5 * line / room.width,
            float(np.clip(wanted / room.width, 0.27, 0.34 + 0.04 * layout.narrow)),
        )
        boxes, columns = zip(
            *(room.columns(1 - share, share, gap=1.7 * GAP) for share in shares), strict=True
        )
        keys = [
            replace(each, left=each.left + GAP).inset(0, line).cut_bottom(3.6 * line)[1] for each in columns
        ]
        side = columns[1].inset(0, 5 * line)
        return cls(boxes, keys, side)
