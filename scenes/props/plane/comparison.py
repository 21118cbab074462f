"""The plane's two weights as bars: first as they stand in its equation, and then so that they can be compared."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from fitreel.core.studies.shared.fitting import Fitting
from fitreel.scenes.props.shared.many_inputs import ManyInputs, lengths_for
from fitreel.scenes.props.shared.weight_bars import WeightBars
from fitreel.scenes.world.tags import Tag
from fitreel.stage.frame.layout import GAP
from fitreel.stage.frame.look import theme
from fitreel.stage.live import blend

_PLAINLY_LONGER = 1.05


class Comparison:
    """While the bars are not `scaled` they have no common unit, and so no axis: `tags` give their `numbers`."""

    def __init__(self, pair: Fitting, many: ManyInputs, numbers: Sequence[str]) -> None:
        weights, effects = pair.coefficients(pair.best)[1:], pair.effects(pair.best)
        bare = weights * np.abs(effects).max() / (np.abs(weights).max() or 1)
        names = [column.name for _, column in pair.dataset.inputs]
        self.bars = bars = WeightBars(
            many.bars_room,
            names,
            lambda: blend(bare, effects, self.bars.scaled()),
            replace(lengths_for(pair, np.append(bare, effects)), label=many.bars.x.label),
            np.arange(2),
        )
        bars.scaled.value = 0
        zero, self.tags = bars.point(0, 0)[0], []
        for number, (end, level), half, side in zip(
            numbers, bars.ends(bare), bars.halves, (1, -1), strict=True
        ):
            at, room = ((zero + end) / 2, level + side * half), bars.area.inset(0, -2 * GAP)
            self.tags.append(Tag(number, at, room, theme().slope, (0, side), "large", gap=GAP / 2))
        first, second = np.argsort(-np.abs(effects))
        is_reversed = all(
            abs(long) > _PLAINLY_LONGER * abs(short)
            for long, short in (effects[[first, second]], weights[[second, first]])
        )
        self.overtaker = names[first] if is_reversed else None
