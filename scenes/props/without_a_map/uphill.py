"""The gradient, where it has too many parts for one arrow."""

from collections.abc import Iterable

import numpy as np

from fitreel.core.dataset import Floats
from fitreel.stage.frame.layout import GAP, PX, Region
from fitreel.stage.frame.look import theme
from fitreel.stage.live import phase
from fitreel.stage.markers import arrow
from fitreel.stage.marks import Mark
from fitreel.stage.part import Depth, Part
from fitreel.stage.text import write

_LONGEST = 85 * PX


class Uphill(Part):
    """A level arrow from each start: how its bar moves, going uphill. Their lengths are in proportion."""

    layer = Depth.TEXT

    def __init__(self, starts: Floats, moves: Floats, name: str, within: Region) -> None:
        super().__init__()
        lengths = np.hypot(*moves.T)
        self.starts, self.moves = starts, moves * _LONGEST / (lengths.max() or 1)
        self.words, self.within, self.longest = name, within, int(lengths.argmax())

    def compose(self) -> Iterable[Mark]:
        colors, drawn = theme(), self.drawn()
        for start, move in zip(self.starts, self.moves, strict=True):
            yield from arrow(start, start + drawn * move, colors.text, 5, self.within)
        start, move = self.starts[self.longest], self.moves[self.longest]
        leftward = move[0] > 0  # behind the arrow
        at = start[0] + 0.7 * (-GAP if leftward else GAP), start[1]
        yield write(
            self.words,
            at,
            size="body",
            anchor="right" if leftward else "left",
            bold=True,
            within=self.within,
            halo=colors.background,
            opacity=phase(drawn, 0.5, 1),
        )
