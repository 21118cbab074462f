"""A rule on a card, and new inputs that try it."""

from collections.abc import Iterable

import numpy as np

from fitreel.core.dataset import Floats
from fitreel.scenes.props.rules.chip import chip
from fitreel.scenes.props.rules.floor_plan import FloorPlan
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

    def __init__(self, at: Live[Floats], scale: float, text: str, back: str = "") -> None:
        super().__init__()
        self.at, self.px, self.texts, self.flipped = at, scale * PX, (text, back), Dial()

    def compose(self) -> Iterable[Mark]:
        colors, at, facing = theme(), now(self.at), abs(float(np.cos(np.pi * self.flipped())))
        outline = rounded(Region.around(at, max(310 * self.px * facing, PX), 124 * self.px), 20)
        yield Fill(outline, mix(colors.background, colors.model, 0.16))
        yield Stroke(outline, colors.model, 4, closed=True)
        text = self.texts[self.flipped() > 0.5]
        yield write(
            text,
            at,
            colors.model,
            88 * self.px,
            bold=True,
            width=280 * self.px,
            opacity=phase(facing, 0.7, 1),
        )


class Trial(Part):
    """New inputs that pass through the rule card in the middle of the second tray, and the answer that comes out."""

    layer = Depth.MARKER

    def __init__(self, plan: FloorPlan, inputs: Floats, answer: float) -> None:
        super().__init__()
        self.plan, self.inputs, self.answer = plan, inputs, answer

    def compose(self) -> Iterable[Mark]:
        plan, drawn, card = self.plan, self.drawn(), self.plan.trays[1].center
        sunk, fallen = phase(drawn, 0.3, 0.6), phase(drawn, 0.65, 1)
        way = plan.px * plan.sideways
        # In pixels: an arrow's ends and a chip's rest, from the card's middle, and how far a chip travels.
        near, far, rest, depth = (170, 232, 286, 150) if plan.stacked else (102, 185, 255, 200)
        offsets = (-90 * way, 0 * way) if plan.stacked else np.outer((-61, 61), plan.px * plan.flow)
        for value, offset in zip(self.inputs, offsets, strict=True):
            home = card - rest * way + offset
            opacity = blend(_GHOST, 1.0, fallen) if sunk else phase(drawn, 0, 0.15)
            yield from chip(value, home, plan.scale, False, opacity)
            if 0 < sunk < 1:
                yield from chip(value, home + sunk * depth * way, plan.scale, False, phase(sunk, 0.95, 0.7))
        for start, end in ((-far, -near), (near, far)):
            yield from arrow(
                card + start * way, card + end * way, theme().quiet, 4, opacity=phase(drawn, 0.9, 1)
            )
        out = card + (rest - (1 - fallen) * depth) * way
        yield from chip(self.answer, out, plan.scale, True, phase(fallen, 0.15, 0.5))
