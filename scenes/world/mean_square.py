"""The cost as a thing: squares that melt into their average."""

from collections.abc import Callable, Iterable

import numpy as np

from fitreel.core.dataset import Floats
from fitreel.stage.frame.layout import Region
from fitreel.stage.frame.look import theme
from fitreel.stage.live import Live, blend, now, phase, stagger
from fitreel.stage.marks import Fill, Mark, Stroke
from fitreel.stage.part import Depth, Part


class MeanSquare(Part):
    """Drawn in, a copy of each square flies to `at`, and takes the side whose square is their mean."""

    layer = Depth.MARKER

    def __init__(
        self, squares: Callable[[], Floats], side: Live[float], at: Live[Floats], within: Live[Region]
    ) -> None:
        super().__init__()
        self.squares, self.side, self.at, self.within = squares, side, at, within

    def box(self) -> Region:
        return Region.around(now(self.at), *[min(now(self.side), 1e3)] * 2)

    def compose(self) -> Iterable[Mark]:
        ink, goal, clip, drawn = theme().error, self.box().corners, now(self.within), self.drawn()
        landed = phase(drawn, 0.7, 1)
        if drawn < 1:
            squares = np.array([Region.bounding(square).corners for square in self.squares()])
            for square, share in zip(squares, stagger(drawn, len(squares), 0.65).tolist(), strict=True):
                flying, opacity = blend(square, goal, share), phase(share, 0, 0.1) * (1 - landed)
                yield Fill(flying, ink, opacity=opacity * min(0.7 / len(squares), 0.2), clip=clip)
                yield Stroke(flying, ink, 2, closed=True, opacity=0.7 * opacity, clip=clip)
        yield Fill(goal, ink, opacity=0.55 * landed, clip=clip)
        yield Stroke(goal, ink, 4, closed=True, opacity=landed, clip=clip)
