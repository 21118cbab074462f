"""Costs to be compared, one under another, each with a bar of its length."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from fitreel.scenes.world.tags import Tag
from fitreel.stage.frame.layout import Region
from fitreel.stage.frame.look import em, theme
from fitreel.stage.live import Live, now
from fitreel.stage.marks import Fill, Mark
from fitreel.stage.part import Depth, Part


class CostBars(Part):
    """`costs` has each one's note and value, the newest last. `tags` write them in `words`."""

    layer = Depth.LINE

    def __init__(
        self, room: Region, costs: Sequence[tuple[str, Live[float]]], words: Callable[[float], str]
    ) -> None:
        super().__init__()
        notes, self.costs = zip(*costs, strict=True)
        pitch = min(room.height / len(costs), 3.5 * em("title"))
        room = Region.around(room.center, min(room.width, 11 * em("title")), pitch * len(costs))
        size = float(np.clip(0.29 * pitch, em("body"), em("title")))
        self.inks = [*[theme().quiet] * (len(costs) - 1), theme().error]
        self.bars, self.tags = [], []

        def text(cost: Live[float]) -> str:
            return words(now(cost))

        for index, cell in enumerate(room.rows(*[1] * len(costs), gap=0)):
            head, bar = cell.cut_bottom(0.11 * pitch, gap=0.33 * size)
            written, ink = partial(text, self.costs[index]), self.inks[index]
            self.tags.append(Tag(written, head.at(0, 0), head, ink, (1, 1), size, note=notes[index], gap=0))
            self.bars.append(bar)

    def compose(self) -> Iterable[Mark]:
        costs = [now(cost) for cost in self.costs]
        for bar, cost, ink in zip(self.bars, costs, self.inks, strict=True):
            length = bar.width * self.drawn() * cost / (max(costs) or 1)
            yield Fill(replace(bar, right=bar.left + length).corners, ink)
