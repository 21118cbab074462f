"""A line's two knobs: one tilts it about a pivot, and the other lifts it."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from fitreel.core.dataset import Floats
from fitreel.core.models.polynomial import Polynomial

_FAR = 6  # times the range of x: a view that reached back to 0 would squash the dots


def pivot_for(x: Floats) -> float:
    """Where x is counted from: 0, or a round value just below the rows when 0 is far from them."""
    if np.abs(x).min() <= _FAR * np.ptp(x):
        return 0.0
    unit = 10.0 ** np.floor(np.log10(np.ptp(x)))
    return float(np.floor(x.min() / unit) * unit)


@dataclass(frozen=True)
class Knobs:
    """A turn of 1 adds `slope` to the line's slope, or `height` to its height at the pivot."""

    line: Polynomial
    pivot: float
    slope: float
    height: float

    @cached_property
    def counted(self) -> Polynomial:
        """The line with x counted from the pivot. Scaling gives it the same weights."""
        return replace(self.line, x=self.line.x - self.pivot) if self.pivot else self.line

    def change(self, tilt: float, lift: float) -> Floats:
        """What these turns add to the weights."""
        return self.counted.weights([lift * self.height, tilt * self.slope])

    def turns(self, slopes: Floats, heights: Floats, at: float) -> Floats:
        """The tilt and lift that add each slope, and each height at this x."""
        return np.column_stack([slopes / self.slope, (heights - slopes * (at - self.pivot)) / self.height])
