"""A search's steps, as arcs over the ground that they leap."""

import math
from collections.abc import Iterable
from itertools import pairwise

import numpy as np

from fitreel.core.dataset import Floats
from fitreel.stage.frame.geometry import head_of
from fitreel.stage.frame.layout import UP, Region
from fitreel.stage.frame.look import theme
from fitreel.stage.live import Dial
from fitreel.stage.marks import Discs, Mark, Stroke
from fitreel.stage.part import Part


class Hops(Part):
    def __init__(self, stops: Floats, step: Dial, within: Region) -> None:
        super().__init__()
        along = np.linspace(0, 1, 24)[:, None]
        self.stops, self.step, self.within = stops, step, within
        # Each is a little higher than the last, so that equal leaps do not hide each other.
        self.arcs = [
            start
            + (end - start) * along
            + abs(end[0] - start[0]) * (0.9 + 0.16 * taken) * along * (1 - along) * UP
            for taken, (start, end) in enumerate(pairwise(stops))
        ]

    def compose(self) -> Iterable[Mark]:
        step, ink = self.step(), theme().model
        for taken, arc in enumerate(self.arcs[: math.ceil(step)]):
            yield Stroke(head_of(arc, step - taken), ink, 3, opacity=0.8, clip=self.within)
        yield Discs(self.stops[: int(step) + 1], ink, 6, clip=self.within)
