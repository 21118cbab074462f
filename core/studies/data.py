"""What can be said of a scatter plot before anything is fitted, and how it would look at another correlation."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from fitreel.core.dataset import Floats
from fitreel.core.sampling import Indices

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


def can_recorrelate(y: Floats) -> bool:
    """Two dots always lie on a line, and a constant has no correlation."""
    return len(y) > 2 and bool(np.ptp(y))


def _standard(values: Floats) -> Floats:
    shares = (values - values[0]) / np.ptp(values)
    return (shares - shares.mean()) / shares.std()


class Cloud:
    """y taken apart into what follows x and what does not, to be mixed again in other proportions."""

    def __init__(self, x: Floats, y: Floats, rows: Indices, seed: int) -> None:
        along = _standard(x)
        # A perfect line has no scatter of its own to give.
        perfect = trend(x, y).strength == "perfect"
        scatter = np.random.default_rng(seed).normal(size=len(y)) if perfect else _standard(y)
        self._along = along[rows]
        self._scatter = _standard(scatter - along * np.mean(along * scatter))[rows]
        self._range = y[rows].min(), y[rows].max()

    def heights(self, correlation: float) -> Floats:
        """The chosen rows' y, over the same range. At the data's own correlation they are the data."""
        mixed = correlation * self._along + np.sqrt(max(1 - correlation**2, 0)) * self._scatter
        return np.interp(mixed, (mixed.min(), mixed.max()), self._range)
