"""A bar for each weight of a model."""

from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import ArrayLike

from fitreel.core.dataset import Floats
from fitreel.core.sampling import Indices
from fitreel.core.studies.shared.fitting import Fitting
from fitreel.stage.axis import Axis, Ticks, unlabelled
from fitreel.stage.frame.geometry import pairs, segments
from fitreel.stage.frame.layout import GAP, PX, Region
from fitreel.stage.frame.look import em, theme
from fitreel.stage.frame.theme import mix
from fitreel.stage.live import Dial, Live, now
from fitreel.stage.marks import Fill, Mark, Rules, Stroke
from fitreel.stage.part import Depth, Part
from fitreel.stage.plot import Plot, gutter_for
from fitreel.stage.text import paragraph, width_of

_TIGHTEST, _LOOSEST = 1.12, 5.5  # ems from one named bar to the next
_PACKED = 0.36  # the most of the height that bars without names take
_FEW = 4  # bars, which have room for larger names
_THICKNESS = 0.62  # of a named bar's row
_LEAST_REACH = 0.05  # of y's size, so that weights which do nothing are not drawn long


def lengths_for(fitting: Fitting, effects: Floats) -> Axis:
    return Axis.around([*effects.flat, 0, _LEAST_REACH * fitting.model.y_size])


def bar_corners(zero: float, tips: Floats, halves: ArrayLike) -> Floats:
    roots, half = pairs(zero, tips[:, 1]), pairs(0, halves)
    return np.stack([roots - half, tips - half, tips + half, roots + half], axis=1)


def hollow_bars(corners: Floats, hollow: float) -> list[Mark]:
    ink = theme().slope
    return [
        Fill(corners, ink, opacity=1 - 0.86 * hollow),
        Stroke(corners, ink, 2.5, closed=True, opacity=hollow),
    ]


class NumberLine(Plot):
    """A plot with no scale of heights."""

    def __init__(self, region: Region, axis: Axis, gutter: float) -> None:
        super().__init__(region, axis, Axis(0, 1), grid=False, gutter=gutter)

    def _choose_ticks(self) -> tuple[Ticks, Ticks]:
        return super()._choose_ticks()[0], []

    def faults(self) -> Iterable[tuple[str, str]]:
        return unlabelled(self.x, self._ticks()[0])


class WeightBars(NumberLine):
    """From the top in this `order`. Those that have no room for a name are packed thin, under the rest.

    `rest` names them together. The axis must hold 0. `hollow` empties the bars that are `singled_out`.
    `focus` fades all but those that are `lit`.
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
        self.singled_out: Indices = np.arange(0)
        self.lit: Indices = np.arange(0)
        self.hollow, self.focus = Dial(0), Dial(0)
        super().__init__(region, axis, gutter)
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

    def ends(self, values: Floats) -> Floats:
        """Where bars of these lengths end, which is at the plot's edge at most."""
        return pairs(self.point(np.clip(values, self.x.low, self.x.high), 0)[:, 0], self.levels)

    def compose(self) -> Iterable[Mark]:
        area, colors = self.area, theme()
        feet = self.point([value for value, _ in self._ticks()[0]], 0)
        yield Rules(segments(feet, feet + pairs(0, area.height)), colors.grid)
        yield from super().compose()
        zero, tips = self.point(0, [0, 1]), self.ends(now(self.values) * self.drawn())
        bars = bar_corners(zero[0, 0], tips, self.halves)
        is_hollow = np.isin(np.arange(len(bars)), self.singled_out) & bool(self.hollow())
        is_faded = ~np.isin(np.arange(len(bars)), self.lit) & bool(self.focus())
        yield Fill(bars[~is_hollow & ~is_faded], colors.slope)
        if is_faded.any():
            yield Fill(bars[is_faded], colors.slope, opacity=1 - 0.82 * self.focus())
        if is_hollow.any():
            yield from hollow_bars(bars[is_hollow], self.hollow())
        yield Rules(zero[None], colors.quiet)
        named, packed = np.split(self.order, [self.named])
        inks = colors.text, mix(colors.text, colors.quiet, self.focus())
        rows = [(self.names[at], self.levels[at], inks[int(is_faded[at])]) for at in named]
        rows += [(self.rest, self.levels[packed].mean(), colors.quiet)] if len(packed) else []
        for name, level, ink in rows:
            cell = Region(
                self.region.left, level - self._pitch / 2, area.left - 0.6 * GAP, level + self._pitch / 2
            )
            yield from paragraph(name, cell, ink, self._name_size, "right")


class BarGoals(Part):
    """A mark across each bar, where the best fit has its end."""

    layer = Depth.MARKER

    def __init__(self, bars: WeightBars, values: Floats) -> None:
        super().__init__()
        self.bars, self.values = bars, values

    def compose(self) -> Iterable[Mark]:
        ends, reach = self.bars.ends(self.values), pairs(0, 1.35 * self.bars.halves * self.drawn())
        yield Rules(segments(ends - reach, ends + reach), theme().best, 6)
