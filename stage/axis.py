"""An axis: its range, its name, and round ticks that fit."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from fitreel.core.dataset import Floats
from fitreel.core.errors import SceneError
from fitreel.stage.frame.layout import GAP
from fitreel.stage.frame.look import em
from fitreel.stage.frame.theme import Color
from fitreel.stage.live import blend
from fitreel.stage.numbers import Digits, count, number, power_of, superscript
from fitreel.stage.numerals import numerals
from fitreel.stage.text import width_of

Ticks = list[tuple[float, str]]
Range = Sequence[float | str]  # the lowest value, the highest, and perhaps a name
Spare = Callable[[str], tuple[float, float]]
_CLOCK_STEPS = [  # seconds
    *(step * unit for unit in (0.001, 0.01, 0.1) for step in (1, 2, 5)),
    *(step * unit for unit in (1, 60) for step in (1, 2, 5, 10, 15, 30)),
    *(3600 * hours for hours in (1, 2, 3, 6, 12, 24, 48, 7 * 24, 14 * 24)),
]
_LONGEST_LABEL = 10  # characters


@dataclass(frozen=True)
class Axis:
    low: float
    high: float
    label: str = ""
    color: Color | None = None
    first_date: datetime | None = None  # values are days since this date, and ticks are dates
    log: bool = False  # equal room for each power of ten; `low` may be 0 for a count, such as steps
    whole: bool = False  # ticks at whole numbers only

    @classmethod
    def around(
        cls,
        values: ArrayLike,
        label: str = "",
        pad: float = 0.08,
        color: Color | None = None,
        first_date: datetime | None = None,
    ) -> "Axis":
        low, high = float(np.min(values)), float(np.max(values))
        flat = high - low <= 1e-13 * abs(high)
        margin = (abs(high) or 1.0) / 4 if flat else pad * (high - low)
        return cls(low - margin, high + margin, label, color, first_date)

    @property
    def span(self) -> float:
        return self.high - self.low

    def toward(self, other: "Axis", share: float) -> "Axis":
        """Part of the way through a zoom to the other's range."""
        return replace(self, low=blend(self.low, other.low, share), high=blend(self.high, other.high, share))

    def share(self, values: ArrayLike) -> Floats:
        """0 at the low end and 1 at the high end."""
        low, high = self._spaced(self.low), self._spaced(self.high)
        return (self._spaced(values) - low) / (high - low)

    def _spaced(self, values: ArrayLike) -> Floats:
        values = np.asarray(values, dtype=float)
        if not self.log:
            return values
        return np.log1p(np.maximum(values, 0)) if self.low == 0 else np.log(np.maximum(values, 1e-300))

    @cached_property
    def origin(self) -> float:
        """Where ticks are counted from. It is not 0 if they would be long and differ only in their last figures."""
        power, nearest = power_of(self.span), min(abs(self.low), abs(self.high))
        if self.first_date or self.log or nearest < 10 * self.span:
            return 0.0
        is_long = len(Digits(1 - power, power_of(nearest))(self.low)) > _LONGEST_LABEL
        return math.floor(self.high / 10.0 ** (power + 1)) * 10.0 ** (power + 1) if is_long else 0.0

    @property
    def shift(self) -> str:
        """What follows the label when the ticks are counted from an origin."""
        if not self.origin:
            return ""
        size = number(abs(self.origin), max(power_of(self.origin) - power_of(self.span), 1))
        return f" {'−' if self.origin > 0 else '+'}\N{NO-BREAK SPACE}{size}"

    def ticks(
        self, length: float, upright: bool = False, most: int = 6, spare: Spare = lambda label: (0.0, 0.0)
    ) -> Ticks:
        """The finest round ticks whose labels stay apart on an axis of this length.

        `spare` gives the lengths that a label needs free at the low end and at the high end.
        """

        def has_room(value: float, label: str) -> bool:
            (before, after), along = spare(label), float(self.share(value)) * length
            return self.low <= value <= self.high and before - 1e-9 <= along <= length - after + 1e-9

        def fit(ticks: Ticks) -> bool:
            gap = GAP * (1 + numerals().separator.isspace())  # or "100 000 200 000" would read as one
            room = 1.7 * em("small") if upright else max(width_of(label) for _, label in ticks) + gap
            return (
                len(ticks) <= most
                and np.diff(self.share([value for value, _ in ticks])).min() * length >= room
            )

        ends: Ticks = []
        for ticks in self._candidates():
            ticks = [(value, label) for value, label in ticks if has_room(value, label)]
            if len(ticks) < 2:
                ends = ends or ticks
                break
            if fit(ticks):
                return ticks
            if not ends or fit([ticks[0], ticks[-1]]):
                ends = [ticks[0], ticks[-1]]
        # No even set fits, but two ticks still give the scale.
        return ends if len(ends) > 1 and fit(ends) else ends[:1]

    def _candidates(self) -> Iterator[Ticks]:
        """Sets of ticks, finest first."""
        if self.first_date:
            yield from _calendar_ticks(self.first_date, self.low, self.high)
        elif self.log and (self.low == 0 or self.high > 30 * self.low):
            yield from _power_ticks(self.low, self.high)
        else:
            for step in _round_steps(max(self.span / 12, 1 if self.whole else 0)):
                values = _multiples(step, self.low - self.origin, self.high - self.origin)
                digits = Digits(-power_of(step), power_of(max(map(abs, values), default=0)))
                if not digits.plain and digits.places + digits.power == 1:
                    digits = Digits(digits.places, digits.power - 1)  # 2×10⁷ reads better than 0.2×10⁸
                signs = ["+" * (bool(self.origin) and value > 0) for value in values]
                yield [(self.origin + at, sign + digits(at)) for at, sign in zip(values, signs, strict=True)]


def unlabelled(axis: Axis, ticks: Ticks) -> Iterator[tuple[str, str]]:
    """The fault, if these are too few to read a value by."""
    if len({label for _, label in ticks}) < 2:
        yield "ticks", f"the axis “{axis.label}” has fewer than two labelled ticks"


def _round_steps(least: float) -> list[float]:
    steps = (lead * 10.0 ** (power_of(least) + power) for power in range(4) for lead in (1, 2, 5))
    return [step for step in steps if step >= least]


def _multiples(step: float, low: float, high: float) -> list[float]:
    counts = range(math.ceil(low / step - 1e-9), math.floor(high / step + 1e-9) + 1)
    return [min(max(each * step, low), high) for each in counts]


def _power_ticks(low: float, high: float) -> Iterator[Ticks]:
    powers = range(power_of(low), power_of(high) + 1)
    plain = powers[0] >= -3 and powers[-1] <= 5
    labels = {
        power: (count(10**power) if power >= 0 else number(10.0**power))
        if plain
        else f"10{superscript(power)}"
        for power in powers
    }
    for stride in (1, 2, 3, 5, 10, 20, 50, 100):
        ticks = [(10.0**power, label) for power, label in labels.items() if power % stride == 0]
        if low == 0:
            yield [(0.0, "0"), *ticks]
            yield [(0.0, "0"), *ticks[1:]]
        else:
            yield ticks


def _calendar_ticks(first: datetime, low: float, high: float) -> Iterator[Ticks]:
    """Dates in ISO form, which reads the same in every language."""
    midnight = first.replace(hour=0, minute=0, second=0, microsecond=0)

    def day(moment: datetime) -> float:
        return (moment - first) / timedelta(days=1)

    for seconds in _CLOCK_STEPS:
        if (high - low) * 86400 / seconds <= 12:
            # Of 2024-01-31 06:15:30.250, the part that tells the ticks apart.
            shown = slice(5 if high - low >= 1 else 11, 23 if seconds < 1 else 19 if seconds < 60 else 16)
            offsets = _multiples(seconds / 86400, low - day(midnight), high - day(midnight))
            moments = [midnight + timedelta(seconds=round(offset * 86400, 3)) for offset in offsets]
            written = (moment.isoformat(" ", "milliseconds") for moment in moments)
            labels = (text[shown] if seconds < 86400 else text[:10] for text in written)
            yield [*zip(map(day, moments), labels, strict=True)]
    start, end = (first.year * 12 + first.month + value / 30.44 for value in (low, high))
    for months in (1, 2, 3, 6, *(12 * years for years in _round_steps(1))):
        if (end - start) / months <= 12:
            counts = map(round, _multiples(months, max(start - 3, 12), min(end + 3, 9999 * 12)))
            moments = [first.replace(each // 12, each % 12 + 1, 1, 0, 0, 0, 0) for each in counts]
            yield [(day(moment), moment.isoformat()[: 7 if months < 12 else 4]) for moment in moments]


def axis_of(given: Axis | Range) -> Axis:
    """A third number, the step that Manim's ranges have, is left aside: ticks are chosen to fit."""
    if isinstance(given, Axis):
        return given
    if len(given) not in (2, 3) or not -math.inf < float(given[0]) < float(given[1]) < math.inf:
        raise SceneError(
            f'A range is a low number, a higher one and perhaps a name, as in (0, 10, "x"), not {given}.'
        )
    return Axis(float(given[0]), float(given[1]), given[-1] if isinstance(given[-1], str) else "")
