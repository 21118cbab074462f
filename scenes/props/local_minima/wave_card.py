"""A small picture of the waves whose balls are in one valley of the cost."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from fitreel.core.dataset import Floats
from fitreel.core.studies.local_minima import Wave
from fitreel.scenes.props.local_minima.balls import Balls
from fitreel.stage.frame.geometry import pairs, rounded
from fitreel.stage.frame.layout import DOWN, GAP, UP, Region
from fitreel.stage.frame.look import em, theme
from fitreel.stage.frame.theme import mix
from fitreel.stage.live import Dial
from fitreel.stage.marks import Discs, Fill, Mark, Stroke
from fitreel.stage.part import Depth, Part
from fitreel.stage.text import write


class WaveCard(Part):
    """Turning `judged` up writes the verdict under the waves, and rings the card if it is the best."""

    def __init__(self, region: Region, wave: Wave, valley: int, balls: Balls, verdict: str) -> None:
        super().__init__()
        self.region, self.wave, self.valley, self.balls = region, wave, valley, balls
        self.verdict, self.is_best, self.judged = verdict, valley == wave.deepest, Dial(0)

    def compose(self) -> Iterable[Mark]:
        colors, wave, judged = theme(), self.wave, self.judged()
        inside = self.region.inset(0.7 * GAP)
        above, foot = inside.cut_bottom(em("small"), gap=GAP / 2)
        area, reach = inside.toward(above, judged), np.abs(wave.y).max()

        def place(x: Floats, y: Floats) -> Floats:
            return area.at(0, 0.5) + pairs(x / wave.x.max() * area.width, y / reach * area.height / 2)

        yield Fill(rounded(self.region), colors.panel)
        yield Discs(place(wave.x, wave.y), colors.data, 4)
        x, frequencies = np.linspace(0, wave.x.max(), 110), self.balls.settings()
        here = frequencies[wave.valley_of(frequencies) == self.valley]
        yield Stroke(place(x, wave.predict(here, x)), colors.model, 3, opacity=self.balls.drawn())
        if self.is_best:
            yield Stroke(rounded(self.region), mix(colors.panel, colors.best, judged), 4, closed=True)
        color = colors.best if self.is_best else colors.error
        yield write(self.verdict, foot.center, color, "body", bold=True, width=foot.width, opacity=judged**3)


class ValleyTag(Part):
    """Names the floor of a card's valley. `pile` says how many balls lie on one another there."""

    layer = Depth.TEXT

    def __init__(self, card: WaveCard, text: str, pile: str) -> None:
        super().__init__()
        self.card, self.text, self.pile = card, text, pile
        self.floor = card.balls.plot.on_curve(card.wave.floors[card.valley])

    def compose(self) -> Iterable[Mark]:
        colors, drawn, card = theme(), self.drawn(), self.card
        style: dict[str, Any] = {"bold": True, "halo": colors.background, "opacity": drawn}
        yield write(self.pile, self.floor + (2.4 if card.is_best else 1.7) * GAP * UP, colors.model, **style)
        if card.is_best:
            yield Discs(self.floor, colors.best, 22, hollow=4.5, opacity=drawn)
            yield write(
                self.text, self.floor + GAP * np.array([2.6, 0.7]), colors.best, "body", "left", **style
            )
        else:
            yield write(self.text, self.floor + 2.2 * GAP * DOWN, width=card.region.width, **style)
