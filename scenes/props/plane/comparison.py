"""Each of two inputs takes a step among its own values, and a bar shows what that does to the prediction."""

from collections.abc import Callable, Iterable
from dataclasses import replace

import numpy as np

from fitreel.core.dataset import Column, Floats
from fitreel.core.sampling import Indices
from fitreel.core.studies.shared.fitting import Fitting
from fitreel.scenes.props.shared.weight_bars import NumberLine, WeightBars, bar_corners, lengths_for
from fitreel.scenes.world.scatter import full_radius
from fitreel.stage.axis import Axis
from fitreel.stage.frame.geometry import pairs, segments
from fitreel.stage.frame.layout import GAP, PX, Region
from fitreel.stage.frame.look import em, theme
from fitreel.stage.live import Dial, blend, phase
from fitreel.stage.markers import arrow
from fitreel.stage.marks import Discs, Fill, Mark, Rules
from fitreel.stage.numbers import number
from fitreel.stage.part import Depth, Part, Sketch
from fitreel.stage.text import paragraph, width_of, write

_GOLDEN = 0.618034  # its multiples spread the dots evenly up a strip
_CROWD = 150  # dots, which need all of its height


def signed(change: float) -> str:
    return "+" * bool(change > 0) + number(change)


class Strip(NumberLine):
    """One input's scale, the `places` of its values, and a step from their mean."""

    layer = Depth.MARKER

    def __init__(
        self, room: Region, column: Column, values: Floats, mean: float, step: Callable[[], tuple[float, str]]
    ) -> None:
        self.column, self.mean, self.step = column, mean, step
        super().__init__(room, Axis.around(values, pad=0.04, first_date=column.first_date), 0.5 * GAP)
        self.head, self.band = replace(self.area, top=room.top).cut_top(2.55 * em("large"), gap=0)
        thickness = (self.band.height - 1.4 * GAP) * min(len(values) / _CROWD, 1)
        heights = self.band.bottom + GAP / 2 + thickness * (np.arange(len(values)) * _GOLDEN % 1)
        self.places = pairs(self.point(values, 0)[:, 0], heights)

    def compose(self) -> Iterable[Mark]:
        colors, head, band, (step, words) = theme(), self.head, self.band, self.step()
        yield from super().compose()
        yield write(self.column.name, head.at(0, 1), None, "large", "top-left", width=head.width)
        start, end = self.point([self.mean, min(self.mean + step, self.x.high)], 0)[:, 0].tolist()
        drawn, level = self.drawn(), band.top - GAP / 3
        end = blend(start, end, drawn)
        yield Fill(Region(start, band.bottom, end, level).corners, colors.text, opacity=0.16)
        yield Rules(segments(pairs([start, end], band.bottom), pairs([start, end], level)), colors.text)
        yield from arrow((start, level), (end, level), colors.text)
        at = (start + end) / 2, level + 0.6 * GAP
        yield write(words, at, None, "large", "bottom", bold=True, within=head, opacity=drawn)


class Comparison(Part):
    """Each step is one unit, and once `typical` one standard deviation. Once `joined`, the bars are in the `chart`.

    `amount` words a step of an input.
    """

    layer = Depth.LINE

    def __init__(
        self,
        pair: Fitting,
        rows: Indices,
        room: Region,
        chart: WeightBars,
        heading: str,
        amount: Callable[[float, Column], str],
    ) -> None:
        super().__init__()
        self.pair, self.chart, self.heading = pair, chart, heading
        self.typical, self.joined = (Dial(), Dial()), Dial()
        room = Region.around(room.center, min(room.width, 54 * em("body")), min(room.height, 20 * em("body")))
        left, self.room = room.columns(3, 2, gap=(3 if room.width > room.height else 1.5) * GAP)

        def strip(index: int, cell: Region) -> Strip:
            values, column = pair.dataset.inputs[index]

            def step() -> tuple[float, str]:
                size = float(self.steps()[index])
                return size, "+" + amount(size, column)

            return Strip(cell, column, values[rows], float(values.mean()), step)

        self.strips = [strip(index, cell) for index, cell in enumerate(left.rows(1, 1, gap=room.height / 14))]

    def dots_from(self, starts: Floats) -> Part:
        """Each row on both strips. Drawn in, it flies there from its start."""

        def marks() -> Iterable[Mark]:
            for strip in self.strips:
                places = blend(starts, strip.places, dots.drawn())
                yield Discs(places, theme().data, 0.75 * full_radius(len(starts)), edge=theme().background)

        dots = Sketch(marks, Depth.DOTS)
        return dots

    def steps(self) -> Floats:
        steps: Floats = self.pair.spreads ** [dial() for dial in self.typical]
        return steps

    def compose(self) -> Iterable[Mark]:
        colors, room, pair, joined = theme(), self.room, self.pair, self.joined()
        weights, effects = pair.coefficients(pair.best)[1:], pair.effects(pair.best)
        changes, most = weights * self.steps(), 2 * np.abs(effects).max()
        texts = [*map(signed, changes)]
        # One scale for both steps, unless the first bars would dwarf the last.
        lengths = lengths_for(pair, np.array([changes, effects, weights.clip(-most, most)]))
        zero, *tips = (room.left + room.width * lengths.share([0, *changes * self.drawn()])).tolist()
        half, chart = 0.9 * em("large"), self.chart
        levels = np.array([strip.area.bottom + GAP / 2 + half for strip in self.strips])
        there = bar_corners(
            chart.point(0, 0)[0], chart.ends(np.resize(effects, len(chart.levels))), chart.halves
        )
        yield Fill(blend(bar_corners(zero, pairs(tips, levels), half), there[:2], joined), colors.slope)
        opacity = phase(self.drawn(), 0, 0.5) * (1 - phase(joined, 0, 0.3))
        ends = pairs(zero, levels[:, None] + np.array([-1, 1]) * (half + 8 * PX))
        yield Rules(ends, colors.quiet, opacity=opacity)
        head = Region(room.left, levels[0] + half + 1.2 * em("title") + GAP, room.right, room.top)
        yield from paragraph(self.heading, head, colors.quiet, "body", "top-left", opacity=opacity)
        for text, tip, level in zip(texts, tips, levels, strict=True):
            left = zero - width_of(text, "title", bold=True) * (tip < zero)
            at = left, level + half + 0.7 * GAP
            yield write(
                text, at, colors.slope, "title", "bottom-left", bold=True, within=room, opacity=opacity
            )
