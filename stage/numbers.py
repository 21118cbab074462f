"""Numbers as they are written on screen and in the words, in the lesson's language."""

import math
from dataclasses import dataclass
from datetime import timedelta

import numpy as np
from numpy.typing import ArrayLike

from fitreel.core.dataset import Column
from fitreel.core.rounding import tidy
from fitreel.stage.numerals import numerals

_RAISED = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
_LEVELLED = str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "-0123456789")
_PLAIN_POWERS = range(-4, 7)


def superscript(value: int) -> str:
    return str(value).translate(_RAISED)


def power_of(value: float) -> int:
    """The power of ten of the first digit."""
    return math.floor(math.log10(abs(value)) + 1e-12) if value else 0


def _plain(value: float, places: int) -> str:
    return numerals().written(f"{value:z.{max(places, 0)}f}")


@dataclass(frozen=True)
class Digits:
    """One way to write a quantity whose value changes: the same places and power of ten throughout."""

    places: int  # after the point, in the plain number; negative for tens, hundreds and so on
    power: int  # of the largest value expected

    @classmethod
    def of(cls, values: ArrayLike, figures: int = 3) -> "Digits":
        """With this many figures in the largest of the values."""
        power = power_of(float(np.max(np.abs(values))))
        return cls(figures - 1 - power, power)

    @property
    def plain(self) -> bool:
        long_either_way = 0 < self.power < 13 and self.power + self.places > 5
        return self.power in _PLAIN_POWERS or long_either_way

    def rounded(self, values: ArrayLike) -> np.ndarray:
        """The values that a reader sees."""
        return np.round(np.asarray(values), max(self.places, 0) if self.plain else self.places)

    def __call__(self, value: float) -> str:
        if abs(value) >= 10.0 ** (self.power + 2):
            return number(value)
        if self.plain:
            return _plain(value, self.places)
        mantissa = _plain(value / 10.0**self.power, self.places + self.power)
        return f"{mantissa}×10{superscript(self.power)}" if value else "0"


def number(value: float, figures: int = 3) -> str:
    """A value that stands alone, to this many figures, without zeros trailing after the point."""
    digits = Digits.of(float(f"{value:.{figures - 1}e}"), figures)
    mantissa, times, power = digits(value).partition("×")
    point = numerals().point
    return (mantissa.rstrip("0").rstrip(point) if point in mantissa else mantissa) + times + power


def read_back(text: str) -> float:
    """The value that a reader takes a written number for."""
    return float(numerals().plain(text).replace("×10", "e").translate(_LEVELLED))


def about(shown: str) -> str:
    """A number on the screen, as speech rounds it."""
    return number(tidy(read_back(shown)), 2)


def any_float(value: float) -> str:
    """Three figures, or what is left once a number has overflowed."""
    if math.isnan(value):
        return "NaN"
    if math.isinf(value):
        return "∞" if value > 0 else "−∞"
    return number(tidy(value, 3))


def count(value: int) -> str:
    return numerals().written(str(value))


def large_count(value: int) -> str:
    """In full while that is easy to take in, and then to three figures."""
    return count(value) if value < 10**9 else number(float(value))


def percent(share: float) -> str:
    """Never rounded to all or nothing unless it is."""
    places = 1 if abs(share) < 0.095 and share != round(share, 2) else 0
    while 0 < abs(share) < 1 and round(abs(100 * share), places) in (0, 100):
        places += 1
    before, after = numerals().percent
    if places > 3:
        side, bound = (">", 99.999) if share > 0.5 else ("<", 0.001)
        return side + before + _plain(bound, 3) + after
    return "−" * (share < 0) + before + _plain(abs(100 * share), places) + after


def measure(value: float, column: Column, spread: float, unit: bool = True) -> str:
    """A value of a column as one would say it, fine enough to place it in a range of this width."""
    if column.first_date:
        moment = column.first_date + timedelta(days=float(value))
        if spread > 3:
            return moment.date().isoformat()
        return moment.isoformat(" ", "minutes" if spread > 3 / 1440 else "seconds")
    written = number(value, min(max(power_of(value) - power_of(spread or value) + 3, 3), 15))
    return f"{written}\N{NO-BREAK SPACE}{column.unit}" if unit and column.unit else written
