"""An axis for weights of both signs and of very different sizes."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from fitreel.core.dataset import Floats
from fitreel.stage.axis import Axis, Ticks
from fitreel.stage.numbers import number, power_of, superscript

_PLAIN = range(-2, 4)  # the powers of ten that are written out


@dataclass(frozen=True)
class SignedLog(Axis):
    """Even within `unit` of 0, and a log scale beyond it on both sides."""

    unit: float = 1.0

    @classmethod
    def holding(cls, values: ArrayLike, unit: float, label: str, pad: float = 0.04) -> "SignedLog":
        spaced = Axis.around(np.arcsinh(np.append(values, 0) / unit), pad=pad)
        return cls(unit * np.sinh(spaced.low), unit * np.sinh(spaced.high), label, unit=unit)

    def _spaced(self, values: ArrayLike) -> Floats:
        return np.arcsinh(np.asarray(values, dtype=float) / self.unit)

    def _candidates(self) -> Iterator[Ticks]:
        """Powers of ten, at about even distances from 0."""
        lowest = power_of(self.unit)
        reach = max(power_of(max(-self.low, self.high)) - lowest, 1)
        for stride in range(1, reach + 1):
            powers = range(lowest + stride, lowest + reach + 1, stride)
            sizes = [
                (10.0**at, number(10.0**at) if at in _PLAIN else f"10{superscript(at)}") for at in powers
            ]
            yield [*((-size, f"−{text}") for size, text in sizes[::-1]), (0.0, "0"), *sizes]
