"""Runs side by side: a lane each, along which a runner moves as its cost nears the lowest."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from fitreel.core.run import Run, between_steps, finish_margin
from fitreel.scenes.props.race.racers import Badge
from fitreel.stage.frame.geometry import rounded
from fitreel.stage.frame.layout import GAP, PX, Region
from fitreel.stage.frame.look import Size, em, theme
from fitreel.stage.frame.theme import mix
from fitreel.stage.live import Dial
from fitreel.stage.marks import Fill, Mark, Stroke
from fitreel.stage.part import Depth, Part
from fitreel.stage.text import width_of, write

_MOST_WORDS = 0.76  # of a lane's width, where they stand in line with its track


class Words(NamedTuple):
    name: str
    rate: str
    result: str


class Cells(NamedTuple):
    room: Region
    name: Region
    rate: Region
    result: Region
    track: Region
    name_size: Size
    result_size: Size


def _under_its_words(room: Region, widths: Sequence[float]) -> Cells:
    """The result stands beside the rate, or in a narrow lane under it."""
    _, rate_width, result_width = widths
    is_narrow = rate_width + result_width + 1.5 * GAP > room.width
    inside = room.inset(GAP / 2, max((room.height - (3 + 0.7 * is_narrow) * em("large")) / 2, GAP / 6))
    name, lower, track = inside.rows(1.25, 1.1 * (1 + is_narrow), 0.6, gap=0)
    rate, result = (
        lower.rows(1, 1, gap=0) if is_narrow else lower.columns(rate_width, result_width, gap=GAP / 2)
    )
    return Cells(room, name, rate, result, track.inset(GAP / 2, 0), "large", "body")


def _between_its_words(room: Region, widths: Sequence[float]) -> Cells:
    inside = room.inset(GAP / 2, max(room.height / 2 - 1.1 * em("body"), 0))
    name_width, rate_width, result_width = widths
    is_low = room.height < 2.3 * em("body")
    words_width = name_width + rate_width + 0.7 * GAP if is_low else max(name_width, rate_width)
    track_width = inside.width - words_width - result_width - 2 * GAP
    words, track, result = inside.columns(words_width, track_width, result_width, gap=GAP)
    name, rate = words.columns(name_width, rate_width, gap=0.7 * GAP) if is_low else words.rows(1, 1, gap=0)
    return Cells(
        room, name, rate, result, Region.around(track.center, track.width, 1.2 * GAP), "body", "small"
    )


def lay_out(column: Region, count: int, words: Sequence[Words]) -> list[Cells]:
    """So many lanes, whose tracks line up whichever of these words they have."""
    rooms = column.rows(*[1] * count, gap=GAP / 4)
    widest = np.max(
        [
            (width_of(name, "body", bold=True), width_of(rate, "small"), width_of(result, "small", bold=True))
            for name, rate, result in words
        ],
        axis=0,
    )
    if column.width < column.height:
        return [_under_its_words(room, (widest + PX).tolist()) for room in rooms]
    widths = (widest + PX) * min(_MOST_WORDS * column.width / widest.sum(), 1)
    return [_between_its_words(room, widths.tolist()) for room in rooms]


class Lane(Part):
    """The way from the first cost to the finish is in equal factors. `lit` sets it on a band."""

    layer, fixed_in_frame = Depth.TEXT, True

    def __init__(self, cells: Cells, run: Run, badge: Badge, words: Words, step: Dial, last: int) -> None:
        """Its result shows from step `last` on."""
        super().__init__()
        self.cells, self.run, self.badge, self.words = cells, run, badge, words
        self.step, self.last, self.lit = step, last, Dial()
        self.z_index = 11  # over the shade
        problem, margin = run.problem, finish_margin(run.problem)
        excess = np.log(np.maximum(problem.excess(run.weights - problem.best), margin) / margin)
        self.come = np.clip(1 - excess / excess[0], -0.02, 1)

    def compose(self) -> Iterable[Mark]:
        colors, (name, rate, result), step = theme(), self.words, min(self.step(), self.last)
        room, names, rates, results, track, name_size, result_size = self.cells
        at = track.at(float(between_steps(self.come, self.run.row_at(step))), 0.5)
        yield Fill(rounded(room, 16), colors.best, opacity=0.16 * self.lit())
        yield write(name, names.at(0, 0.5), self.badge.color, name_size, "left", bold=True, within=names)
        yield write(rate, rates.at(0, 0.5), colors.quiet, "small", "left", within=rates)
        yield Stroke(np.array([track.at(0, 0.5), track.at(1, 0.5)]), colors.grid, 5)
        yield Stroke(np.array([track.at(0, 0.5), at]), self.badge.color, 5)
        yield Stroke(np.array([track.at(1, 0), track.at(1, 1)]), colors.best, 4)
        yield from self.badge.marks(at, 10)
        if step == self.last:
            ink = mix(colors.text, colors.best, self.lit())
            yield write(result, results.at(1, 0.5), ink, result_size, "right", bold=True, within=results)
