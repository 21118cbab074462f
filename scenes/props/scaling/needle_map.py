"""The bowl's map as x is rescaled, turned so that the valley lies level."""

from collections.abc import Callable, Iterable

import numpy as np

from fitreel.core.dataset import Floats
from fitreel.core.studies.scaling import Rescaling
from fitreel.scenes.props.shared.bands import RADII, bands
from fitreel.stage.frame.layout import Region
from fitreel.stage.marks import Mark
from fitreel.stage.part import Depth, Part
from fitreel.stage.terrain.line_landscape import CIRCLE

_TO_SCALE = 4.0  # a valley longer than this for its width is drawn wider, or it would be a hair
_START = 0.82  # of the way to the rim


class NeedleMap(Part):
    layer = Depth.AREA

    def __init__(self, room: Region, rescaling: Callable[[], Rescaling], start: Floats) -> None:
        super().__init__()
        self.room, self.rescaling, self.start = room, rescaling, start

    def is_widened(self) -> bool:
        return self.rescaling().elongation > 1.15 * _TO_SCALE

    def _half_axes(self) -> Floats:
        true = self.rescaling().elongation
        drawn = min(true, _TO_SCALE * (true / _TO_SCALE) ** 0.24, 40)
        length = min(self.room.width, 0.62 * self.room.height * drawn) / 2
        return np.array([length, length / drawn])

    def place(self, lines: Floats) -> Floats:
        return (
            self.room.center + _START * self.rescaling().in_the_valley(lines, self.start) * self._half_axes()
        )

    def compose(self) -> Iterable[Mark]:
        return bands([self.room.center + radius * CIRCLE * self._half_axes() for radius in RADII])
