"""A model tested on rows that it never saw, against guessing the mean, and what it says beyond the last measured x."""

from contextlib import suppress
from dataclasses import dataclass
from typing import Literal

import numpy as np

from fitreel.core.dataset import Floats
from fitreel.core.errors import DataError
from fitreel.core.studies.shared.holdout import Holdout, hold_out, leave_out

MOST_LEFT_OUT = 50  # rows; of a larger table, a fifth is a fair test
_FEW_ROWS, _BEYOND_LUCK = 12, 0.99  # a test on fewer is easily won or lost by luck, though not by such a lead
_LEVEL = 0.01  # a smaller lead is no win
_LITTLE, _MOST, _ALL = 0.1, 0.5, 0.9995


@dataclass(frozen=True, eq=False)
class Trial:
    """Each fit is judged on its own unseen rows."""

    fits: list[Holdout]

    @property
    def rows(self) -> int:
        return sum(len(fit.unseen) for fit in self.fits)

    @property
    def cost(self) -> float:
        return float(np.mean([fit.unseen_cost for fit in self.fits]))

    @property
    def mean_cost(self) -> float:
        return float(np.mean([fit.mean_cost for fit in self.fits]))


def trial(x: Floats, y: Floats, seed: int, degree: int, intercept: bool) -> Trial:
    """A small table leaves out each row in turn, from the left, unless one cannot be spared."""
    if 2 < len(x) <= MOST_LEFT_OUT:
        with suppress(DataError):
            return Trial(
                [leave_out(x, y, int(row), degree, intercept) for row in np.argsort(x, kind="stable")]
            )
    return Trial([hold_out(x, y, seed, degree, intercept)])


@dataclass(frozen=True)
class Contest:
    model_cost: float
    mean_cost: float

    @property
    def lead(self) -> float:
        """The share by which the lower cost is below the higher."""
        low, high = sorted((self.model_cost, self.mean_cost))
        return 1 - low / high if high else 0.0

    @property
    def winner(self) -> Literal["model", "mean", "neither"]:
        if self.lead < _LEVEL:
            return "neither"
        return "model" if self.model_cost < self.mean_cost else "mean"

    def may_be_luck(self, rows: int) -> bool:
        return rows < _FEW_ROWS and self.lead < _BEYOND_LUCK

    @property
    def explained(self) -> Literal["all", "most", "some", "little", "nothing", "less"]:
        """How much of the mean's cost the model removes. Only a fit without an intercept adds to it."""
        if self.winner != "model":
            return "less" if self.winner == "mean" else "nothing"
        if self.lead > _ALL:
            return "all"
        return "most" if self.lead > _MOST else "some" if self.lead >= _LITTLE else "little"


def far_x(x: Floats) -> float:
    """A round x past the largest, by about the width of the data."""
    span = float(np.ptp(x))
    return round(float(x.max()) + span, -int(np.floor(np.log10(span / 2))))


def bend(x: Floats, edge: float, far: float) -> Floats:
    """0 up to the edge, then rising smoothly to 1 at `far`. Adding it to a fit changes no row's error."""
    return (np.maximum(x - edge, 0) / (far - edge)) ** 2


def swerves(climb: float, height: float) -> Floats:
    """How far three bent curves end from a fit that climbs this much: one races on, and two turn back."""
    return np.copysign(max(abs(climb), height / 2), climb) * np.array([0.5, -0.6, -1.5])
