"""A row of knobs, each of which multiplies the tries."""

import math
from collections.abc import Iterable

from fitreel.scenes.props.shared.knob import knob
from fitreel.stage.frame.layout import DOWN, LEFT, PX, RIGHT, Region
from fitreel.stage.frame.look import em, symbols, theme
from fitreel.stage.live import Dial, phase
from fitreel.stage.marks import Mark
from fitreel.stage.numbers import count
from fitreel.stage.part import Depth, Part
from fitreel.stage.text import Maths, write


class KnobRow(Part):
    """`knobs` counts those that have come. The first two are m and c."""

    layer = Depth.TEXT

    def __init__(self, room: Region, most: int, settings: int) -> None:
        super().__init__()
        self.room, self.most, self.settings, self.knobs = room, most, settings, Dial(2)

    def compose(self) -> Iterable[Mark]:
        colors, knobs, pitch = theme(), self.knobs(), self.room.width / self.most
        radius = min(0.27 * pitch, 0.26 * self.room.height)
        letters = min(em("title"), 0.85 * radius)
        for index in range(math.ceil(knobs)):
            at = self.room.at(0.5, 0.62) + (index - (knobs - 1) / 2) * pitch * RIGHT
            ink, opacity = (
                [colors.slope, colors.intercept, colors.model][min(index, 2)],
                phase(knobs - index, 0.5, 1),
            )
            yield from knob(at, radius / PX, math.sin(2.2 * index + 1), ink, opacity)
            yield write(
                Maths((symbols().m, symbols().c, "")[min(index, 2)]), at, ink, letters, opacity=opacity
            )
            under = at + max(1.9 * radius, 1.28 * radius + 0.8 * em("title")) * DOWN
            yield write(Maths(count(self.settings)), under, colors.text, "title", opacity=opacity)
            if index:
                yield write(Maths("×"), under + pitch / 2 * LEFT, colors.quiet, "title", opacity=opacity)
