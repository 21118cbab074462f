"""The rows in parts, which take turns to be hidden."""

from collections.abc import Iterable

import numpy as np

from fitreel.core.studies.shared.folds import Folds
from fitreel.stage.frame.geometry import pairs, rounded
from fitreel.stage.frame.layout import GAP, PX, Region
from fitreel.stage.frame.look import em, theme
from fitreel.stage.live import Dial
from fitreel.stage.marks import Discs, Mark, Stroke
from fitreel.stage.part import Part
from fitreel.stage.text import write

_MOST_DOTS = 48  # in a part; they stand for its rows


class FoldStrip(Part):
    """`turns` counts the parts that have been hidden."""

    def __init__(self, room: Region, folds: Folds, rows_name: str, hidden_name: str) -> None:
        super().__init__()
        self.room, self.names, self.turns = room, (rows_name, hidden_name), Dial()
        strip = room.inset(0, 1.5 * em("body"))
        self._cells = strip.columns(*[1] * len(folds.dealt), gap=min(GAP, room.width / 80))
        sizes = [min(len(each), _MOST_DOTS) for each in folds.dealt]
        cell = self._cells[0].inset(GAP / 4)
        across = max(round((max(sizes) * cell.width / cell.height) ** 0.5), 1)
        down = -(-max(sizes) // across)
        self._pitch = pitch = min(cell.width / across, cell.height / down, 2 * GAP)
        places = np.arange(max(sizes))
        grid = pitch * pairs(places % across - (across - 1) / 2, (down - 1) / 2 - places // across)
        self._dots = [each.center + grid[:size] for each, size in zip(self._cells, sizes, strict=True)]

    def compose(self) -> Iterable[Mark]:
        colors, room, radius = theme(), self.room, 0.3 * self._pitch / PX
        yield write(self.names[0], room.at(0, 0), colors.data, "body", "bottom-left", width=room.width)
        for place, (cell, dots) in enumerate(zip(self._cells, self._dots, strict=True), 1):
            if place == np.ceil(self.turns()):
                yield Discs(dots, colors.error, radius, hollow=max(radius / 3, 1.5))
                yield Stroke(rounded(cell, 10), colors.error, 3, closed=True)
                at = cell.at(0.5, 1) + pairs(0, GAP / 2)
                yield write(self.names[1], at, colors.error, "body", "bottom", bold=True, within=room)
            else:
                yield Discs(dots, colors.data, radius)
