"""What stands beside the curve and the map: the cost with its price, and a bar for each weight."""

from collections.abc import Callable, Iterable, Sequence

import numpy as np

from fitreel.core.dataset import Floats
from fitreel.core.rounding import tidy
from fitreel.scenes.world.tags import Tag
from fitreel.stage.formula import Formula
from fitreel.stage.frame.geometry import segments
from fitreel.stage.frame.layout import GAP, PX, RIGHT, Layout, Region
from fitreel.stage.frame.look import em, symbols, theme
from fitreel.stage.marks import Fill, Mark, Rules
from fitreel.stage.numbers import Digits, number
from fitreel.stage.part import Depth, Part, Sketch
from fitreel.stage.text import LEADING, width_of, write

_WIDEST_BAR, _NARROWEST_COLUMN = 64 * PX, 400 * PX


class Bill:
    """It stands at the left of the `subject`, or over it."""

    def __init__(self, layout: Layout, price_name: str) -> None:
        self.price_name, self.symbol = price_name, symbols().m[0]  # less any subscript
        self._is_low = layout.upright
        if layout.upright:
            band, self.subject = layout.stage.cut_top(8 * em("small"), gap=1.5 * GAP)
            words, self._bars = band.columns(1.1, 1, gap=1.5 * GAP)
            self._sum, self._price = words.cut_bottom(em("title"), gap=GAP / 2)
        else:
            share = max(0.25, _NARROWEST_COLUMN / layout.stage.width)
            column, self.subject = layout.split(share, 1 - share, gap=3 * GAP)
            self._sum, self._price, self._bars = column.rows(1.15, 0.75, 2, gap=1.5 * GAP)

    def formula(self, is_lasso: bool) -> Formula:
        paid = f"abs({self.symbol}_j)" if is_lasso else f"{self.symbol}_j^2"
        source = r"J = & {{1/N sum (y - hat(y))^2 : error}} \ & + {{lambda : model}} {{sum PAID : slope}}"
        return Formula(source.replace("PAID", paid), self._sum, anchor="left")

    def price_tag(self, price: Callable[[], float], figures: int = 2) -> Tag:
        def text() -> str:
            return f"{self.price_name} = " * self._is_low + number(tidy(price(), figures), figures)

        room, note = self._price, self.price_name * (not self._is_low)
        return Tag(text, room.at(0, 0.5), room, theme().model, RIGHT, "title", note=note, gap=0)

    def log_bars(self, title: str, names: Sequence[str], weights: Callable[[], Floats], unit: float) -> Part:
        """As they now stand, the weights fill the room. The largest has its number."""
        tallest = np.log1p(np.abs(weights()).max() / unit) or 1.0

        def compose() -> Iterable[Mark]:
            now = weights()
            heights, largest = np.sign(now) * np.log1p(np.abs(now) / unit) / tallest, np.abs(now).argmax()
            yield from self._chart(title, names, heights * bars.drawn(), -1, 1)
            at = self._slots(names)[largest].at(0.5, 1)
            yield self._number(number(tidy(now[largest])), at, self._bars)

        bars = Sketch(lambda: compose(), Depth.TEXT)
        return bars

    def two_bars(self, title: str, names: Sequence[str], weights: Callable[[], Floats], span: Floats) -> Part:
        """Each has its number, which is 0 only if the weight is."""
        digits, low, high = Digits.of(span), min(span.min(), 0), max(span.max(), 0)

        def compose() -> Iterable[Mark]:
            now = weights()
            yield from self._chart(title, names, now.clip(low, high), low, high)
            for slot, weight in zip(self._slots(names), now.tolist(), strict=True):
                at = slot.at(0.5, (np.clip(weight, 0, high) - low) / (high - low))
                text = digits(weight) if digits.plain else number(weight, 2)
                if not digits.rounded(weight) or width_of(text, bold=True) > slot.width:
                    text = number(weight, 1)
                yield self._number(text, at, Region(slot.left, slot.bottom, slot.right, self._bars.top))

        return Sketch(compose, Depth.TEXT)

    def _slots(self, names: Sequence[str]) -> list[Region]:
        """Under the title and the numbers, and over the names."""
        room, line = self._bars, LEADING * em("small")
        inside = Region(room.left, room.bottom + line, room.right, room.top - line - 1.3 * em("large"))
        return inside.columns(*[1] * len(names), gap=0)

    def _number(self, text: str, over: Floats, within: Region) -> Mark:
        at = over + np.array([0, GAP / 2])
        return write(text, at, theme().slope, "large", "bottom", bold=True, within=within)

    def _chart(
        self, title: str, names: Sequence[str], heights: Floats, low: float, high: float
    ) -> Iterable[Mark]:
        room, slots, colors = self._bars, self._slots(names), theme()
        zero, *tips = (slots[0].at(0, (height - low) / (high - low))[1] for height in (0, *heights))
        is_crowded = len(slots) > 2 and max(map(width_of, names)) > slots[0].width - GAP / 4
        yield write(title, room.at(0, 1), colors.quiet, anchor="top-left", within=room)
        for slot, tip, name in zip(slots, tips, names, strict=True):
            middle, half = slot.center[0], min(0.6 * slot.width, _WIDEST_BAR) / 2
            yield Fill(Region(middle - half, zero, middle + half, tip).corners, colors.slope, opacity=0.85)
            if not is_crowded or slot in (slots[0], slots[-1]):
                within = (
                    room if is_crowded else Region(slot.left, room.bottom, slot.right - GAP / 4, room.top)
                )
                yield write(name, (middle, room.bottom), colors.quiet, anchor="bottom", within=within)
        yield Rules(segments((room.left, zero), (room.right, zero))[None], colors.quiet)
