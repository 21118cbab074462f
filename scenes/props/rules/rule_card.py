"""A rule on a card, and new inputs that try it."""

from collections.abc import Iterable

import numpy as np

from fitreel.core.dataset import Floats
from fitreel.scenes.props.rules.chip import chip
from fitreel.stage.frame.geometry import rounded
from fitreel.stage.frame.layout import PX, Region
from fitreel.stage.frame.look import theme
from fitreel.stage.frame.theme import mix
from fitreel.stage.live import Dial, Live, blend, now, phase
from fitreel.stage.markers import arrow
from fitreel.stage.marks import Fill, Mark, Stroke
from fitreel.stage.part import Depth, Part
from fitreel.stage.text import write

_GHOST = 0.25  # how much of a chip stays in its place while it is away


class RuleCard(Part):
    """A rule on a card. `flipped` at 1 has turned it over to its second text."""

    layer = Depth.TEXT

    def __init__(self, at: Live[Floats], text: str, back: str = "") -> None:
        super().__init__()
        self.at, self.texts, self.flipped = at, (text, back), Dial()

    def compose(self) -> Iterable[Mark]:
        colors, at, facing = theme(), now(self.at), abs(float(np.cos(np.pi * self.flipped())))
        outline = rounded(Region.around(at, max(310 * PX * facing, PX), 124 * PX), 20)
        yield Fill(outline, mix(colors.background, colors.model, 0.16))
        yield Stroke(outline, colors.model, 4, closed=True)
        text = self.texts[self.flipped() > 0.5]
        yield write(text, at, colors.model, "hero", bold=True, width=280 * PX, opacity=phase(facing, 0.7, 1))


class Trial(Part):
    """New inputs that drop through the rule card in the middle of a tray, and the answer that falls out."""

    layer = Depth.MARKER

    def __init__(self, tray: Region, inputs: Floats, answer: float) -> None:
        super().__init__()
        self.tray, self.inputs, self.answer = tray, inputs, answer

    def compose(self) -> Iterable[Mark]:
        tray, drawn = self.tray, self.drawn()
        sunk, fallen = phase(drawn, 0.3, 0.6), phase(drawn, 0.65, 1)
        for value, across in zip(self.inputs, (0.33, 0.67), strict=True):
            home = tray.at(across, 0.9)
            yield from chip(value, home, False, blend(_GHOST, 1.0, fallen) if sunk else phase(drawn, 0, 0.15))
            if 0 < sunk < 1:
                yield from chip(value, blend(home, tray.at(across, 0.5), sunk), False, phase(sunk, 0.95, 0.7))
        for start, end in ((0.79, 0.66), (0.34, 0.21)):
            yield from arrow(
                tray.at(0.5, start), tray.at(0.5, end), theme().quiet, 4, opacity=phase(drawn, 0.9, 1)
            )
        yield from chip(self.answer, tray.at(0.5, blend(0.5, 0.1, fallen)), True, phase(fallen, 0.15, 0.5))
