"""Several models at once, as points on the curve of their cost."""

from collections.abc import Iterable

import numpy as np

from fitreel.core.dataset import Floats
from fitreel.core.run import between_steps
from fitreel.scenes.world.valley import Valley
from fitreel.stage.frame.geometry import pairs
from fitreel.stage.frame.layout import GAP
from fitreel.stage.frame.look import theme
from fitreel.stage.live import Dial, stagger
from fitreel.stage.marks import Discs, Mark, Stroke
from fitreel.stage.part import Depth, Part


class Balls(Part):
    """`path` has a row for each step and a column for each ball. Drawn in, they drop one after another.

    Each marks the ground that it has covered, from a small ring at its start.
    """

    layer = Depth.MARKER

    def __init__(self, plot: Valley, path: Floats) -> None:
        super().__init__()
        self.plot, self.path, self.step, self.steps = plot, path, Dial(), len(path) - 1
        self._reached = np.minimum.accumulate(path), np.maximum.accumulate(path)

    def settings(self) -> Floats:
        return between_steps(self.path, self.step())

    def compose(self) -> Iterable[Mark]:
        colors, plot, settings = theme(), self.plot, self.settings()
        if self.step():
            least, most = (each[int(self.step())] for each in self._reached)
            left, right = np.clip(
                [np.minimum(least, settings), np.maximum(most, settings)], plot.x.low, plot.x.high
            )
            yield Stroke(plot.on_curve(np.linspace(left, right, 60, axis=-1)), colors.model, 6)
            yield Discs(plot.on_curve(self.path[0]), colors.background, 7)
            yield Discs(plot.on_curve(self.path[0]), colors.model, 7, hollow=3)
        inside = (plot.x.low <= settings) & (settings <= plot.x.high)
        landed = stagger(self.drawn(), len(settings))[inside]
        falling = plot.on_curve(settings[inside]) + pairs(0, 3 * GAP * (1 - landed))
        yield Discs(falling, colors.model, 17 * landed**0.5, edge=colors.background)
