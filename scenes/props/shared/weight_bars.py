"""A bar for each weight of a model."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np

from fitreel.core.dataset import Floats
from fitreel.core.sampling import Indices
from fitreel.stage.axis import Axis, Ticks, unlabelled
from fitreel.stage.frame.geometry import pairs, segments
from fitreel.stage.frame.layout import GAP, PX, Region
from fitreel.stage.frame.look import em, theme
from fitreel.stage.frame.theme import mix
from fitreel.stage.live import Dial, Live, now
from fitreel.stage.marks import Fill, Mark, Rules
from fitreel.stage.part import Depth, Part
from fitreel.stage.plot import Plot, gutter_for
from fitreel.stage.text import paragraph, width_of

_TIGHTEST, _LOOSEST = 1.12, 5.5  # ems from one named bar to the next
_PACKED = 0.36  # the most of the height that bars without names take
_FEW = 4  # bars, which have room for larger names
_THICKNESS = 0.62  # of a named bar's row


class WeightBars(Plot):
    """From the top in this `order`. Those that have no room for a name are packed thin, under the rest.

    `rest` names them together. The axis must hold 0.
    `others_lit` dims the bars that are not `singled_out`, and `scaled` the axis.
    """

    def __init__(
        self,
        region: Region,
        names: Sequence[str],
        values: Live[Floats],
        axis: Axis,
        order: Indices,
        rest: str = "…",
    ) -> None:
        self.names, self.values, self.order, self.rest = names, values, order, rest
        self._name_size = em("large" if len(names) <= _FEW else "small")
        widths = [width_of(rest), *(width_of(name, self._name_size) for name in names)]
        spare = np.clip(
            region.width - 3.6 * gutter_for(axis, region.height), 0.5 * region.width, 0.57 * region.width
        )
        gutter = min(max(widths) + 0.7 * GAP, spare)
        highest = (len(names) * _LOOSEST + 4) * em("small")
        region = Region.around(region.center, region.width, min(region.height, highest))
        self.singled_out: Sequence[int] = ()
        self.others_lit, self.scaled = Dial(1), Dial(1)
        super().__init__(region, axis, Axis(0, 1), grid=False, gutter=gutter)
        height, total, tightest = self.area.height, len(names), _TIGHTEST * em("small")
        if total * tightest <= height:
            self.named, pitch = total, height / total
        else:
            packed = max(min(total * 6 * PX, _PACKED * height), 1.3 * tightest)
            self.named = max(int((height - packed) / (1.1 * tightest)), 1)
            pitch = (height - packed) / self.named
        self._pitch = 0.85 * pitch  # two lines of one name stay nearer than two names
        thin = (height - self.named * pitch) / max(total - self.named, 1)
        pitches = np.where(np.arange(total) < self.named, pitch, thin)
        places = np.argsort(order)
        self.levels: Floats = (self.area.top - np.cumsum(pitches) + pitches / 2)[places]  # by input
        self.halves: Floats = np.maximum(_THICKNESS * pitches, np.minimum(pitches, 2 * PX))[places] / 2

    def _choose_ticks(self) -> tuple[Ticks, Ticks]:
        return super()._choose_ticks()[0], []

    def faults(self) -> Iterable[tuple[str, str]]:
        return unlabelled(self.x, self._ticks()[0])

    def ends(self, values: Floats) -> Floats:
        """Where bars of these lengths end, which is at the plot's edge at most."""
        return pairs(self.point(np.clip(values, self.x.low, self.x.high), 0)[:, 0], self.levels)

    def compose(self) -> Iterable[Mark]:
        area, colors = self.area, theme()
        feet = self.point([value for value, _ in self._ticks()[0]], 0)
        grid = Rules(segments(feet, feet + pairs(0, area.height)), colors.grid)
        yield from (replace(mark, opacity=self.scaled()) for mark in (grid, *super().compose()))
        zero, tips = self.point(0, [0, 1]), self.ends(now(self.values) * self.drawn())
        roots, half = pairs(zero[0, 0], self.levels), pairs(0, self.halves)
        bars = np.stack([roots - half, tips - half, tips + half, roots + half], axis=1)
        lights = np.where(np.isin(np.arange(len(bars)), self.singled_out), 1.0, self.others_lit())
        for light in {*lights.tolist()}:
            yield Fill(bars[lights == light], colors.slope, opacity=light)
        yield Rules(zero[None], colors.quiet)
        named, packed = np.split(self.order, [self.named])
        rows = [(self.names[at], self.levels[at], mix(colors.quiet, colors.text, lights[at])) for at in named]
        rows += [(self.rest, self.levels[packed].mean(), colors.quiet)] if len(packed) else []
        for name, level, ink in rows:
            cell = Region(
                self.region.left, level - self._pitch / 2, area.left - 0.6 * GAP, level + self._pitch / 2
            )
            yield from paragraph(name, cell, ink, self._name_size, "right")


class BarGoals(Part):
    """A mark across each of the bars that are singled out, or else across all, where the best fit has its end."""

    layer = Depth.MARKER

    def __init__(self, bars: WeightBars, values: Floats) -> None:
        super().__init__()
        self.bars, self.values = bars, values

    def compose(self) -> Iterable[Mark]:
        ends, reach = self.bars.ends(self.values), pairs(0, 1.35 * self.bars.halves * self.drawn())
        marks = segments(ends - reach, ends + reach)
        yield Rules(marks[[*self.bars.singled_out] or slice(None)], theme().best, 6)
