"""Rise over run, between the valley's ball and a point further along."""

from collections.abc import Iterable

import numpy as np

from fitreel.core.dataset import Floats
from fitreel.scenes.world.valley import Valley
from fitreel.stage.frame.geometry import head_of
from fitreel.stage.frame.look import theme
from fitreel.stage.live import Dial, phase
from fitreel.stage.marks import Fill, Mark, Stroke
from fitreel.stage.part import Depth, Part


class Triangle(Part):
    layer = Depth.ERRORS

    def __init__(self, valley: Valley, slope: float, run: float) -> None:
        super().__init__()
        self.valley, self.slope, self.run = valley, slope, Dial(run)

    def rise(self) -> float:
        return float(np.diff(self.valley.score(self.slope + np.array([0, self.run()])))[0])

    def corners(self) -> Floats:
        start, end = self.valley.on_curve(self.slope + np.array([0, self.run()]))
        return np.array([start, (end[0], start[1]), end])

    def compose(self) -> Iterable[Mark]:
        corners, colors, drawn = self.corners(), theme(), self.drawn()
        yield Fill(corners, colors.text, opacity=0.08 * phase(drawn, 0.8, 1))
        for ends, ink, start in ((corners[:2], colors.slope, 0.0), (corners[1:], colors.error, 0.5)):
            share = phase(drawn, start, start + 0.5)
            yield Stroke(head_of(ends, share), ink, 7, opacity=float(share > 0))
        yield Stroke(corners[[0, 2]], colors.text, 3, opacity=phase(drawn, 0.8, 1))
