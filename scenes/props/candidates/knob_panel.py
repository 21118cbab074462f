"""ŷ = mx + c with a knob in place of each number, and the rows that read them out."""

from collections.abc import Callable, Iterable

import numpy as np

from fitreel.scenes.props.shared.knob import knob
from fitreel.stage.frame.layout import GAP, PX, Region
from fitreel.stage.frame.look import em, theme
from fitreel.stage.frame.theme import Color
from fitreel.stage.live import Live, now, phase
from fitreel.stage.marks import Mark, Rules
from fitreel.stage.part import Depth, Part
from fitreel.stage.text import width_of, write


class KnobEquation(Part):
    """ŷ = mx + c. As it is drawn, a knob grows around m and another around c. Each is turned −1 to 1."""

    layer = Depth.TEXT

    def __init__(self, region: Region, slope: Callable[[], float], intercept: Callable[[], float]) -> None:
        super().__init__()
        self.region, self.turns = region, {"m": slope, "c": intercept}

    def compose(self) -> Iterable[Mark]:
        colors, size, grown = theme(), 1.2 * em("title"), phase(self.drawn(), 0.3, 1)
        inks, words = {"m": colors.slope, "c": colors.intercept}, ("ŷ =", "m", "x +", "c")
        widths = np.array([width_of(word, size, bold=True) for word in words])
        across = (self.region.width - widths[::2].sum() - 3 * GAP / 2) / 2
        widths[1::2] += (across - widths[1::2]) * grown
        row = Region.around(self.region.center, widths.sum() + 3 * GAP / 2, self.region.height)
        for word, cell in zip(words, row.columns(*widths, gap=GAP / 2), strict=True):
            if word in inks:
                yield from knob(
                    cell.center,
                    across / 2.6 / PX * (0.6 + 0.4 * grown),
                    self.turns[word](),
                    inks[word],
                    grown,
                )
            # Small letters stand on the baseline, so they are raised to the knob's middle.
            yield write(
                word,
                cell.center,
                inks.get(word),
                size,
                (0.5, 0.37),
                bold=True,
                opacity=phase(self.drawn(), 0, 0.2),
            )


class Setting(Part):
    """A row under a rule: a name on the left, and its value on the right."""

    layer = Depth.TEXT

    def __init__(self, name: str, value: Live[str], region: Region, color: Color) -> None:
        super().__init__()
        self.title, self.value, self.region, self.ink = name, value, region, color

    def compose(self) -> Iterable[Mark]:
        region = self.region
        name_room, value_room = region.columns(1, 2, gap=0)
        yield Rules(region.corners[None, 2:], theme().grid)
        yield write(self.title, region.at(0, 0.42), theme().quiet, "body", "left", within=name_room)
        yield write(
            now(self.value), region.at(1, 0.42), self.ink, "title", "right", bold=True, within=value_room
        )
