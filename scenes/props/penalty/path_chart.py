"""Every weight against the price, and a key to those that matter most."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike

from fitreel.core.dataset import Column, Floats
from fitreel.core.studies.penalty.paths import Paths
from fitreel.stage.axis import Axis, Ticks
from fitreel.stage.frame.geometry import pairs
from fitreel.stage.frame.layout import GAP, PX, Region
from fitreel.stage.frame.look import em, theme
from fitreel.stage.frame.theme import Color, mix
from fitreel.stage.live import Dial, Live, now, phase, stagger
from fitreel.stage.marks import Discs, Letters, Mark, Rules, Stroke
from fitreel.stage.motion import Turn, gently, turn
from fitreel.stage.numbers import number, power_of
from fitreel.stage.part import Depth, Part, Sketch
from fitreel.stage.plot import Plot
from fitreel.stage.text import LEADING, shortened, width_of, write

MOST_NAMED = 12  # of more inputs, only the leaders are named
_ROOMY = 1.2  # times the height that the names would fill
_NAMES_SHARE, _WIDEST_NAME = 0.28, 300 * PX


@dataclass(frozen=True)
class _SignedLog(Axis):
    """Even within `unit` of 0, and a log scale beyond it on both sides."""

    unit: float = 1.0

    def _spaced(self, values: ArrayLike) -> Floats:
        return np.arcsinh(np.asarray(values, dtype=float) / self.unit)

    def _candidates(self) -> Iterator[Ticks]:
        for stride in (1, 2, 3, 4):
            sizes = 10.0 ** np.arange(power_of(max(-self.low, self.high)), np.log10(self.unit), -stride)
            yield [(value, number(value)) for value in (*-sizes, 0.0, *sizes[::-1])]


class PricePlot(Plot):
    """Prices run along a log scale. What is drawn on it goes as far along as `traced`."""

    def __init__(self, region: Live[Region], paths: Paths, price_name: str, y: Axis, grid: bool) -> None:
        self.paths, self.traced = paths, Dial()
        low, high = paths.prices[[0, -1]].tolist()
        super().__init__(region, Axis(low, high, price_name, log=True), y, grid)

    def price_at(self, share: float) -> float:
        return float(self.x.low * (self.x.high / self.x.low) ** share)

    def trace(self, prices: Floats, values: Floats) -> Floats:
        reached = min(self.price_at(self.traced()), prices[-1])
        behind = prices < reached
        last = np.interp(reached, prices, values)
        return self.point(np.append(prices[behind], reached), np.append(values[behind], last))

    def upright_at(self, price: float) -> Floats:
        return self.point(price, [self.y.low, self.y.high])


class PathChart(PricePlot):
    """The cursor stands `along` it, and `lit` brings each leader forward in turn."""

    def __init__(
        self, region: Live[Region], paths: Paths, columns: Sequence[Column], price_name: str, weight_name: str
    ) -> None:
        self.columns, self.leaders, self.along, self.lit = columns, paths.leading[0], Dial(), Dial()
        widest, weights = min(_NAMES_SHARE * now(region).width, _WIDEST_NAME), paths.drawn[1]
        self.names = [shortened(column.header or column.name, widest) for column in columns]
        others = [index for index in np.argsort(-np.abs(weights[0])).tolist() if index not in self.leaders]
        self._named = self.leaders + others * (len(columns) <= MOST_NAMED)
        self._names_room = max(width_of(self.names[index], bold=True) for index in self._named) + 1.6 * GAP
        heights = _weight_axis(weights, paths.squeeze, weight_name)
        super().__init__(region, paths, price_name, heights, grid=True)

    def _measure(self) -> Region:
        area = super()._measure()
        return replace(area, left=area.left + self._names_room, top=area.top - 1.3 * em("body"))

    def price(self) -> float:
        return self.price_at(self.along())

    def go_to(self, price: float) -> Turn:
        return turn(self.along, float(self.x.share(price)), gently)

    def compose(self) -> Iterable[Mark]:
        """The paths' names stand between the ticks and the paths."""
        for mark in super().compose():
            is_tick = isinstance(mark, Letters) and not mark.within
            is_at_left = is_tick and mark.bounds and mark.bounds.right < self.area.left
            yield replace(mark, points=mark.points - (self._names_room, 0)) if is_at_left else mark
        yield Rules(self.point([self.x.low, self.x.high], 0)[None], theme().quiet)

    def _leading(self) -> list[tuple[int, Color, float]]:
        """Each leader, with its colour and how far it has come forward."""
        colors, count = theme(), len(self.leaders)
        inks = colors.slope, colors.intercept, colors.data, colors.text
        return [*zip(self.leaders, inks, stagger(self.lit(), count, 1 / count).tolist(), strict=False)]

    def _all(self) -> list[tuple[int, Color, float]]:
        """The same for every input, with the first leader last so that it is on top."""
        plain = mix(theme().slope, theme().quiet, phase(self.lit(), 0, 0.3))
        others = ((index, plain, 0.0) for index in range(len(self.names)) if index not in self.leaders)
        return [*others, *((index, mix(plain, ink, lit), lit) for index, ink, lit in self._leading()[::-1])]

    def _lines(self) -> Iterable[Mark]:
        """Each ends where its weight is zero for good."""
        (prices, weights), faint = self.paths.drawn, 1 - 0.4 * phase(self.lit(), 0, 0.3)
        for index, ink, lit in self._all():
            if (alive := np.flatnonzero(weights[:, index])).size:
                line = self.trace(prices[: alive[-1] + 2], weights[: alive[-1] + 2, index])
                yield Stroke(line, mix(theme().background, ink, max(faint, lit)), 3 + 3 * lit)

    def _line_names(self) -> Iterable[Mark]:
        area, gap, starts = self.area, 1.08 * em("small"), self.point(self.x.low, self.paths.drawn[1][0])
        named = self._named if area.height > _ROOMY * gap * len(self._named) else self.leaders
        heights = dict(zip(named, _apart(starts[named, 1], gap, area.bottom, area.top), strict=True))
        for index, ink, lit in self._all():
            if index in heights:
                end, foot = pairs(area.left - np.array([1.25, 1]) * GAP, heights[index])
                yield Stroke(np.array([foot, starts[index]]), ink, 1.5, opacity=0.6)
                yield write(self.names[index], end, ink, anchor="right", bold=lit > 0.5)

    def _cursor(self) -> Iterable[Mark]:
        """With a bead on each weight that is not zero."""
        price, colors = self.price(), theme()
        weights = self.paths.weights(price)
        yield Stroke(self.upright_at(price), colors.model, 3)
        for index, ink, lit in self._all():
            if weights[index] and index in self._named:
                yield Discs(self.point(price, weights[index]), ink, 6.5 + 2 * lit, edge=colors.background)

    @property
    def drawings(self) -> list[Part]:
        return [Sketch(self._lines), Sketch(self._line_names, Depth.TEXT), Sketch(self._cursor, Depth.MARKER)]

    def key(self, region: Region, title: str) -> Part:
        """The leaders in order, by header and by name. Each comes on as its path is lit."""
        pitch = min((region.height - em("small")) / len(self.leaders), 1.45 * em("body"))
        size = float(np.clip(min(pitch / LEADING, region.width / 14), em("small"), em("body")))
        widest = max(width_of(self.columns[index].header, size, bold=True) for index in self.leaders)
        starts = region.left + np.cumsum([0, 1.1 * size, widest and widest + 0.5 * size])

        def compose() -> Iterable[Mark]:
            yield write(title, region.at(0, 1), theme().quiet, anchor="top-left", within=region)
            for rank, (index, ink, lit) in enumerate(self._leading(), 1):
                column, foot = self.columns[index], region.top - 0.8 * em("small") - rank * pitch
                for start, text in zip(starts, (str(rank), column.header, column.name), strict=True):
                    is_bold, width = text == (column.header or column.name), region.right - start
                    yield write(
                        text, (start, foot), ink, size, (0, 0), bold=is_bold, width=width, opacity=lit
                    )

        return Sketch(compose, Depth.TEXT)


def _weight_axis(weights: Floats, squeeze: float, name: str) -> Axis:
    ends = np.array([0, weights.min(), weights.max()])
    if not squeeze:
        return Axis.around(ends, name, pad=0.04)
    spaced = Axis.around(np.arcsinh(ends / squeeze), pad=0.04)
    return _SignedLog(squeeze * np.sinh(spaced.low), squeeze * np.sinh(spaced.high), name, unit=squeeze)


def _apart(wanted: Floats, gap: float, low: float, high: float) -> Floats:
    """Heights near these, in the same order, and at least `gap` apart."""
    order, steps = np.argsort(wanted, kind="stable"), gap * np.arange(len(wanted))
    packed = wanted[order] - steps
    packed = (np.maximum.accumulate(packed) + np.minimum.accumulate(packed[::-1])[::-1]) / 2
    heights: Floats = (packed.clip(low, high - steps[-1]) + steps)[np.argsort(order)]
    return heights
