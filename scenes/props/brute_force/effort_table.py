"""A row for each number of knobs: the grid's tries as a bar, and descent's steps as another under it."""

from collections.abc import Iterable, Sequence

import numpy as np

from fitreel.core.studies.brute_force import Effort
from fitreel.stage.frame.geometry import heading, pairs, rounded, segments
from fitreel.stage.frame.layout import GAP, PX, Region
from fitreel.stage.frame.look import em, theme
from fitreel.stage.frame.theme import Color
from fitreel.stage.live import Dial, blend, phase, stagger
from fitreel.stage.marks import Discs, Fill, Mark, Stroke
from fitreel.stage.part import Depth, Part
from fitreel.stage.text import width_of, write

_KNOB = 15  # its radius in pixels

Words = tuple[str, str, str]  # a row's knobs, tries and steps


class EffortTable(Part):
    """All bars share one even scale, which shrinks to hold the newest. `rows` counts those that have come."""

    layer = Depth.TEXT

    def __init__(self, region: Region, efforts: Sequence[Effort], words: Sequence[Words]) -> None:
        super().__init__()
        self.efforts, self.words = efforts, words
        self.rows, self.compared = Dial(1), Dial(0)
        self.cards = region.rows(*[1] * len(efforts), gap=GAP / 2)

    def compose(self) -> Iterable[Mark]:
        colors, rows = theme(), self.rows()
        tries = [effort.tries for effort in self.efforts]
        longest = float(np.exp(np.interp(rows - 1, range(len(tries)), np.log(tries))))
        compared = stagger(self.compared(), len(tries), 0.3)
        for index, (card, effort, words) in enumerate(zip(self.cards, self.efforts, self.words, strict=True)):
            shown = phase(rows - index, 0, 0.5)
            knobs, bars = card.inset(GAP, 0.6 * GAP).columns(1, 3.2, gap=GAP)
            upper, lower = bars.rows(1, 1, gap=0)
            yield Fill(rounded(card, 16), colors.panel, opacity=shown)
            yield from self._knobs(knobs, effort.knobs, words[0], shown)
            moved = phase(compared[index], 0, 0.6)
            yield from self._bar(
                bars.toward(upper, moved), effort.tries / longest, words[1], colors.text, shown
            )
            steps = effort.steps or 0
            yield from self._bar(
                lower, steps / longest, words[2], colors.model, phase(compared[index], 0.5, 1)
            )

    def _knobs(self, room: Region, count: int, name: str, opacity: float) -> Iterable[Mark]:
        colors, pitch = theme(), room.width / self.efforts[-1].knobs
        centers = room.at(0, 0.27) + pairs(_KNOB * PX + pitch * np.arange(count), 0)
        pointers = centers + 0.65 * _KNOB * PX * heading(2.2 - 1.1 * np.arange(count))
        yield write(name, room.at(0, 0.74), None, "body", "left", width=room.width, opacity=opacity)
        yield Discs(centers, colors.quiet, _KNOB, hollow=3, opacity=opacity)
        yield Stroke(segments(centers, pointers), colors.text, 4, opacity=opacity)

    def _bar(self, room: Region, share: float, text: str, color: Color, opacity: float) -> Iterable[Mark]:
        reach = room.width - width_of(self.words[-1][1], "body", bold=True) - GAP / 2
        left, middle = room.at(0, 0.5)
        end, half = left + blend(3 * PX, reach, min(share, 1)), 0.55 * em("body")
        yield Fill(rounded(Region(left, middle - half, end, middle + half), 5), color, opacity=opacity)
        at, width = (end + GAP / 2, middle), room.right - end
        yield write(text, at, color, "body", "left", bold=True, width=width, opacity=opacity)
