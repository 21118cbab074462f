"""The race as a chart: for each runner, a bar that grows with the clock until it finishes."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from fitreel.scenes.props.race.racers import Badge
from fitreel.stage.frame.geometry import rounded
from fitreel.stage.frame.layout import GAP, PX, RIGHT, Region
from fitreel.stage.frame.look import Size, em, theme
from fitreel.stage.frame.theme import mix
from fitreel.stage.live import Dial, blend
from fitreel.stage.marks import Fill, Mark, Stroke
from fitreel.stage.part import Depth, Part
from fitreel.stage.text import width_of, write

_MOST_WORDS = 0.8  # of a lane's width, where they stand in line with its bar
_BADGE, _TICK_ROOM = 1.6 * GAP, 1.5 * GAP
_TICK = np.array([[12, 1], [19, -8], [33, 10]]) * PX


@dataclass(frozen=True)
class Entry:
    badge: Badge
    method: str
    name: str  # which tells it from another of that method
    rate: str
    result: str
    last: int  # the step at which its bar stops
    has_finished: bool


class Cells(NamedTuple):
    room: Region
    name: Region
    rate: Region
    result: Region
    bar: Region
    name_size: Size
    result_size: Size


def _stacked(room: Region, widths: Sequence[float]) -> Cells:
    """The result stands beside the rate, or in a narrow lane under it."""
    _, rate_width, result_width = widths
    is_narrow = rate_width + result_width + 1.5 * GAP > room.width
    inside = room.inset(GAP / 2, max((room.height - (2.7 + 0.8 * is_narrow) * em("large")) / 2, GAP / 8))
    name, bar, lower = inside.rows(1.2, 0.6, 0.9 * (1 + is_narrow), gap=0)
    rate, result = (
        lower.rows(1, 1, gap=0) if is_narrow else lower.columns(rate_width, result_width, gap=GAP / 2)
    )
    return Cells(room, name, rate, result, bar, "large", "body")


def _in_line(room: Region, widths: Sequence[float]) -> Cells:
    """The rate stands under the name, or in a low lane beside it."""
    inside = room.inset(GAP / 2, max(room.height / 2 - 1.1 * em("body"), 0))
    most = _MOST_WORDS * inside.width
    name_width, rate_width, result_width = np.minimum(widths, (most, most / 2.5, most / 2.5)).tolist()
    is_low = room.height < 2.3 * em("body")
    wanted = name_width + rate_width + GAP / 2 if is_low else max(name_width, rate_width + _BADGE)
    words_width = min(wanted, max(most - result_width, rate_width + 5 * GAP))
    bar_width = inside.width - words_width - result_width - GAP / 2
    words, bar, result = inside.columns(words_width, bar_width, result_width, gap=GAP / 4)
    if is_low:
        name, rate = words.columns(words_width - rate_width - GAP / 2, rate_width, gap=GAP / 2)
    else:
        name, rate = words.rows(1, 1, gap=0)
    return Cells(
        room, name, replace(rate, left=rate.left + _BADGE * (not is_low)), result, bar, "body", "small"
    )


def lay_out(column: Region, count: int, entries: Sequence[Entry]) -> list[Cells]:
    """So many lanes, whose bars line up whichever of these entries they show."""
    widths = [
        (
            _BADGE + width_of(each.name, "body", bold=True),
            width_of(each.rate),
            width_of(each.result, bold=True),
        )
        for each in entries
    ]
    arrange = _stacked if column.width < column.height else _in_line
    return [
        arrange(room, (np.max(widths, axis=0) + PX).tolist())
        for room in column.rows(*[1] * count, gap=GAP / 4)
    ]


class Lane(Part):
    """Its numbers show only as far as it is `told`. `lit` sets it on a band."""

    layer, fixed_in_frame = Depth.TEXT, True

    def __init__(self, cells: Cells, entry: Entry, step: Dial, steps: int, before: int = 0) -> None:
        """A full bar is so many `steps`. A faint one shows how many it took `before`."""
        super().__init__()
        self.cells, self.entry, self.step, self.steps, self.before = cells, entry, step, steps, before
        self.lit, self.told = Dial(), Dial()
        self.z_index = 11  # over the shade

    def _bar(self, steps: float) -> np.ndarray:
        bar = replace(self.cells.bar, right=self.cells.bar.right - _TICK_ROOM).inset(6 * PX, 0)
        return np.array([bar.at(0, 0.5), bar.at(min(steps / self.steps, 1), 0.5)])

    def compose(self) -> Iterable[Mark]:
        colors, entry, (room, names, rates, results, _, name_size, result_size) = (
            theme(),
            self.entry,
            self.cells,
        )
        ink, is_over, has_finished = entry.badge.color, self.step() >= entry.last, entry.has_finished
        yield Fill(
            rounded(room, 16),
            colors.best if is_over and has_finished else colors.quiet,
            opacity=0.16 * self.lit(),
        )
        yield from entry.badge.marks(names.at(0, 0.5) + 0.55 * GAP * RIGHT, 11)
        names = replace(names, left=names.left + _BADGE)
        yield write(entry.name, names.at(0, 0.5), ink, name_size, "left", bold=True, within=names)
        yield write(
            entry.rate, rates.at(0, 0.5), colors.quiet, "small", "left", within=rates, opacity=self.told()
        )
        yield Stroke(self._bar(self.steps), colors.grid, 3)
        yield Stroke(self._bar(self.before), ink, 12, opacity=0.25 * bool(self.before))
        # One that never finishes has no count to show, and a short bar would pass for a good one.
        bar = self._bar(min(self.step(), entry.last))
        strength = 1.0 if has_finished or not is_over else 0.25 * (entry.last >= self.steps)
        yield Stroke(bar, ink, 12, opacity=strength * min(self.step(), 1))
        if is_over:
            yield Stroke(bar[1] + _TICK, colors.best, 5, opacity=float(has_finished))
            yield write(
                entry.result,
                results.at(1, 0.5),
                mix(colors.text, colors.best, self.lit()) if has_finished else colors.quiet,
                result_size if has_finished else "small",
                "right",
                bold=has_finished,
                within=results,
                opacity=blend(1.0, self.told(), has_finished),
            )
