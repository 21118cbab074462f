"""Every weight against the price."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np

from fitreel.core.dataset import Floats
from fitreel.core.studies.penalty.contrast import LEADERS
from fitreel.core.studies.penalty.paths import Paths
from fitreel.scenes.props.penalty.signed_log import SignedLog
from fitreel.stage.axis import Axis
from fitreel.stage.frame.geometry import pairs
from fitreel.stage.frame.layout import GAP, PX, Region
from fitreel.stage.frame.look import em, theme
from fitreel.stage.frame.theme import Color, mix
from fitreel.stage.live import Dial, Live, blend, phase
from fitreel.stage.marks import Discs, Letters, Mark, Rules, Stroke
from fitreel.stage.motion import Turn, turn
from fitreel.stage.part import Depth, Part, Sketch
from fitreel.stage.plot import Plot
from fitreel.stage.text import shortened, width_of, write

MOST_NAMED = 12  # of more inputs, only the leaders are named
_MOST_LASTING = 6
_ROOMY = 1.15  # times the height that the names would fill
_NAMES_SHARE, _WIDEST_NAME = 0.31, 450 * PX


class PricePlot(Plot):
    """Prices run along a log scale. What is drawn on it goes as far along as `traced`."""

    def __init__(
        self, region: Live[Region], paths: Paths, price_name: str, y: Live[Axis], gutter: float | None = None
    ) -> None:
        self.paths, self.traced = paths, Dial()
        low, high = paths.prices[[0, -1]].tolist()
        super().__init__(region, Axis(low, high, price_name, log=True), y, gutter is None, gutter)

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
    """Its names are at the left, and its ticks at the right. The cursor stands `along` it.

    At `raised` 1, it leaves the room `under` it and the price axis to another chart, whose ticks need `least_left`.
    There it names only the leaders, or the few that the marked price keeps.
    Each input has a long name and a short one.
    """

    def __init__(
        self,
        room: Region,
        paths: Paths,
        names: Sequence[tuple[str, str]],
        price_name: str,
        weight_name: str,
        least_left: float,
    ) -> None:
        self.leaders, self.along, self.raised = paths.contrast.kept[:LEADERS], Dial(), Dial()
        self._top, self.under = room.rows(1.3, 1, gap=GAP)
        widest, weights = min(_NAMES_SHARE * room.width, _WIDEST_NAME), paths.drawn[1]
        others = [index for index in range(len(names)) if index not in self.leaders]
        kept = {*self.leaders, *np.flatnonzero(paths.weights(paths.marked)).tolist()}
        self._lasting = kept if len(kept) <= _MOST_LASTING else {*self.leaders}
        self._named = self.leaders + others * (len(names) <= MOST_NAMED)
        is_roomy = all(width_of(names[index][0], bold=True) <= widest for index in self._named)
        self._names = [long if is_roomy else shortened(short, 0.9 * widest) for long, short in names]
        needed = max(width_of(self._names[index], bold=True) for index in self._named) + 1.3 * GAP
        self._left = room.left + max(needed, least_left)
        low, high = min(weights.min(), 0), max(weights.max(), 0)
        heights = (
            SignedLog.holding([low, high], paths.squeeze, weight_name)
            if paths.squeeze
            else Axis.around([low, high], weight_name, pad=0.04)
        )
        super().__init__(lambda: room.toward(self._top, self.raised()), paths, price_name, heights)

    def _measure(self) -> Region:
        area, region = super()._measure(), self.region
        bottom = blend(area.bottom, region.bottom, self.raised())
        return Region(self._left, bottom, region.right - self.gutter, area.top - 1.1 * em("body"))

    def price(self) -> float:
        return self.price_at(self.along())

    def go_to(self, price: float) -> Turn:
        return turn(self.along, float(self.x.share(price)))

    def compose(self) -> Iterable[Mark]:
        area, staying = self.area, phase(self.raised(), 0.25, 0)
        for mark in super().compose():
            if not (box := mark.bounds):
                continue
            if isinstance(mark, Letters) and not mark.within and box.right < area.left:
                yield replace(mark, points=pairs(area.right + 0.6 * GAP, mark.points[1]))
            elif box.bottom > area.bottom + PX:
                yield mark
            elif staying:
                yield replace(mark, opacity=staying)
        yield Rules(self.point([self.x.low, self.x.high], 0)[None], theme().quiet)

    def _ink(self, index: int) -> Color:
        """The leaders are told apart by colour, as well as by the names at their heads."""
        colors = theme()
        inks = colors.slope, colors.data, colors.intercept, colors.text
        return inks[self.leaders.index(index)] if index in self.leaders else colors.quiet

    def _lines(self) -> Iterable[Mark]:
        """Each ends where its weight is zero for good. One that the cursor's price drops is faint."""
        (prices, weights), kept = self.paths.drawn, self.paths.weights(self.price()).astype(bool)
        for index in self.paths.contrast.order[::-1]:
            if (alive := np.flatnonzero(weights[:, index])).size:
                line = self.trace(prices[: alive[-1] + 2], weights[: alive[-1] + 2, index])
                is_leader = index in self.leaders
                strength = (1 if is_leader else 0.7) if kept[index] else 0.4
                yield Stroke(line, mix(theme().background, self._ink(index), strength), 2.5 + 3 * is_leader)

    def _name_levels(self) -> dict[int, float]:
        area, gap, starts = self.area, 1.1 * em("small"), self.point(self.x.low, self.paths.drawn[1][0])
        named = [index for index in self._named if index in self._lasting or not self.raised()]
        named = named if area.height > _ROOMY * gap * len(named) else self.leaders
        return dict(zip(named, _apart(starts[named, 1], gap, area.bottom, area.top), strict=True))

    def _line_names(self) -> Iterable[Mark]:
        starts = self.point(self.x.low, self.paths.drawn[1][0])
        for index, level in self._name_levels().items():
            end, foot = pairs(self.area.left - np.array([1.25, 1]) * GAP, level)
            yield Stroke(np.array([foot, starts[index]]), self._ink(index), 1.5, opacity=0.6)
            yield write(self._names[index], end, self._ink(index), anchor="right", bold=index in self.leaders)

    def _cursor(self) -> Iterable[Mark]:
        """With a bead on each weight that is not zero, and a ring where each of the others was dropped."""
        price, colors, (prices, weights) = self.price(), theme(), self.paths.drawn
        yield Stroke(self.upright_at(price), colors.model, 3)
        for index, weight in enumerate(self.paths.weights(price)):
            alive = np.flatnonzero(weights[prices < price, index])
            if weight and index in self._named:
                yield Discs(self.point(price, weight), self._ink(index), 6.5 + 3.5 * (index in self.leaders))
            elif not weight and alive.size:
                yield Discs(self.point(prices[alive[-1] + 1], 0), colors.model, 8, hollow=3)

    @property
    def drawings(self) -> list[Part]:
        """Like ticks, the names are there to be looked up."""
        return [Sketch(self._lines), Sketch(self._line_names, Depth.AXES)]

    def cursor(self) -> Part:
        return Sketch(self._cursor, Depth.MARKER)


def _apart(wanted: Floats, gap: float, low: float, high: float) -> Floats:
    """Places near these, in the same order, and at least `gap` apart."""
    order, steps = np.argsort(wanted, kind="stable"), gap * np.arange(len(wanted))
    packed = wanted[order] - steps
    packed = (np.maximum.accumulate(packed) + np.minimum.accumulate(packed[::-1])[::-1]) / 2
    places: Floats = (packed.clip(low, high - steps[-1]) + steps)[np.argsort(order)]
    return places
