"""Cross-validation at one price: the rows in parts, and under each part its cost while it was hidden."""

from collections.abc import Iterable

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from fitreel.core.dataset import Floats
from fitreel.core.studies.shared.folds import Folds
from fitreel.scenes.world.tags import Tag
from fitreel.stage.frame.geometry import pairs, rounded
from fitreel.stage.frame.layout import GAP, PX, UP, Region
from fitreel.stage.frame.look import em, theme
from fitreel.stage.live import Dial, phase
from fitreel.stage.marks import Discs, Fill, Mark, Rules, Stroke
from fitreel.stage.part import Depth, Part, Sketch
from fitreel.stage.series import DASHED
from fitreel.stage.text import width_of, write

_MOST_DOTS = 48  # in a part; they stand for its rows


class FoldChart(Part):
    """`turns` counts the parts that have been hidden. A part's bar grows in the second half of its turn."""

    def __init__(self, room: Region, folds: Folds, costs: Floats, hidden: str, costs_name: str) -> None:
        super().__init__()
        self.room, self.costs, self.names, self.turns = room, costs, (hidden, costs_name), Dial()
        self.mean = float(folds.average(costs))
        rows, self._bars = room.inset(0, 2 * em("body")).rows(1, 1.1, gap=GAP)
        self._cells = rows.columns(*[1] * len(costs), gap=min(GAP, room.width / 80))
        sizes = [min(len(each), _MOST_DOTS) for each in folds.dealt]
        cell = self._cells[0].inset(GAP / 4)
        across = max(round((max(sizes) * cell.width / cell.height) ** 0.5), 1)
        down = -(-max(sizes) // across)
        self._pitch = pitch = min(cell.width / across, cell.height / down, 2 * GAP)
        places = np.arange(max(sizes))
        grid = pitch * pairs(places % across - (across - 1) / 2, (down - 1) / 2 - places // across)
        self._dots = [each.center + grid[:size] for each, size in zip(self._cells, sizes, strict=True)]

    def _level(self, cost: float) -> float:
        return float(self._bars.bottom + self._bars.height * cost / (self.costs.max() or 1))

    def compose(self) -> Iterable[Mark]:
        colors, turns, floor, radius = theme(), self.turns(), self._bars.bottom, 0.3 * self._pitch / PX
        hidden = int(np.ceil(turns)) - 1
        for place, (cell, dots, cost) in enumerate(zip(self._cells, self._dots, self.costs, strict=True)):
            if place == hidden:
                yield Discs(dots, colors.error, radius, hollow=max(radius / 3, 1.5))
                yield Stroke(rounded(cell, 10), colors.error, 3, closed=True)
                at = cell.at(0.5, 1) + pairs(0, GAP / 2)
                yield write(self.names[0], at, colors.error, "body", "bottom", bold=True, within=self.room)
            else:
                yield Discs(dots, colors.data, radius)
            if grown := phase(turns - place, 0.5, 1):
                bar = Region(cell.at(0.15, 0)[0], floor, cell.at(0.85, 0)[0], self._level(grown * cost))
                yield Fill(bar.corners, colors.error, opacity=0.9 if place == hidden else 0.5)
        if turns:
            yield Rules(pairs([self._bars.left, self._bars.right], floor)[None], colors.quiet)
            at = self._bars.at(0, 0) - (0, GAP / 2)
            yield write(self.names[1], at, colors.error, "body", "top-left", width=self.room.width)

    def average(self, words: str) -> list[Part]:
        """Its words stand over the lowest run of bars that is as wide as they are."""
        bars, parts = self._bars, len(self.costs)
        ends = pairs([bars.left, bars.right], self._level(self.mean))
        run = min(int(np.ceil(parts * width_of(words, "value", bold=True) / bars.width)), parts)
        tops = sliding_window_view(self.costs, run).max(axis=1)
        across = bars.at((tops.argmin() + run / 2) / parts, 0)[0]
        at = pairs(across, self._level(max(self.mean, tops.min())))
        tag = Tag(words, at, bars, theme().text, UP, "value", gap=GAP / 2)
        return [Sketch(lambda: [Stroke(ends, theme().text, 4, DASHED)], Depth.MARKER), tag]
