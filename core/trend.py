"""What can be said of a scatter plot before anything is fitted."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from fitreel.core.dataset import Floats

Direction = Literal["rising", "falling", "flat"]
Strength = Literal["perfect", "strong", "moderate", "weak", "none"]

LEAST_CORRELATION: dict[Strength, float] = {
    "perfect": 1 - 1e-12,
    "strong": 0.7,
    "moderate": 0.4,
    "weak": 0.1,
    "none": 0.0,
}


@dataclass(frozen=True)
class Trend:
    direction: Direction
    strength: Strength
    correlation: float


def correlation(x: Floats, y: Floats) -> float:
    """Pearson's r, or 0 when either column is constant."""
    if np.ptp(x) == 0 or np.ptp(y) == 0:
        return 0.0
    return float(np.corrcoef((x - x[0]) / np.ptp(x), (y - y[0]) / np.ptp(y))[0, 1])


def trend(x: Floats, y: Floats) -> Trend:
    """Judged by r to the two places that are shown."""
    r = correlation(x, y)
    shown = min(round(abs(r), 2), max(abs(r), 0.99))  # but never rounded up to a perfect score
    strength = next(name for name, least in LEAST_CORRELATION.items() if shown >= least)
    return Trend("flat" if strength == "none" else "rising" if r > 0 else "falling", strength, r)
