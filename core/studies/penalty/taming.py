"""A curve through a few rows, at every ridge price."""

from functools import cached_property
from typing import Literal

import numpy as np

from fitreel.core.dataset import Floats
from fitreel.core.errors import SceneError
from fitreel.core.models.exact import fit_polynomial
from fitreel.core.models.priced import Priced
from fitreel.core.rounding import round_unit, tidy
from fitreel.core.studies.overfit import SEEN_ROWS, spread_rows

_WILD, _PLAIN = 0.12, 0.7  # swings
_HUGE = 20  # times y's spread
_ROUNDING = 1e-16  # of y's variance
_HANDFULS = 12
_FLATTEST = 1e-120  # of the cost's axes; its square must still be a number


class Taming:
    """The weights are those of standardised powers of x. The curve is kept in Newton's form, which holds its digits."""

    def __init__(self, x: Floats, y: Floats, degree: int | None, seed: int) -> None:
        rows = spread_rows(x, max(SEEN_ROWS, (degree or 0) + 1), seed)
        self.others = np.delete(x, rows), np.delete(y, rows)
        self.x, self.y, self.degree = x[rows], y[rows], degree or len(rows) - 1
        if self.degree >= len(rows):
            raise SceneError(
                f"The scene penalty needs {self.degree + 1} different x values for a curve of degree "
                f"{self.degree}, and the data has {len(rows)}. Use --degree {len(rows) - 1} or lower."
            )
        self._fit = fit = fit_polynomial(self.x, self.y, self.degree)
        powers = (fit.factor @ fit.basis.from_powers(0.0, float(np.abs(self.x).max())))[1:, 1:]
        self._priced = Priced(powers / np.linalg.norm(powers, axis=0), (fit.factor @ fit.weights)[1:])
        sizes = self._priced.axes[1]
        if sizes[-1] < _FLATTEST:
            raise SceneError(
                f"The scene penalty cannot price the powers of an x so far from 0 up to degree {self.degree}. "
                "Use a lower --degree, or subtract a round number from x."
            )
        # The first price that shows, and one that leaves little more than a line.
        self._least, self.price = float(sizes[-1] ** 2 / 20), round_unit(float(sizes[:2].min() ** 2))

    def price_at(self, share: float) -> float:
        """From none at 0 to `price` at 1, by equal ratios once it shows."""
        return float(self._least * np.expm1(share * np.log1p(self.price / self._least)))

    def weights(self, price: float) -> Floats:
        return self._priced.ridge(price)

    def heights(self, price: float, x: Floats) -> Floats:
        fit = self._fit
        change = np.append(0, self._priced.ridge_fitted(price) - self._priced.target)
        heights: Floats = fit.basis.columns(x) @ (fit.weights + np.linalg.solve(fit.factor, change))
        return heights

    def unseen_cost(self, price: float) -> float:
        """On the rows that it was not fitted to, as a viewer reads it. Without any, 0."""
        x, y = self.others
        cost = float(np.mean((self.heights(price, x) - y) ** 2)) if len(x) else 0.0
        return tidy(cost) if cost > _ROUNDING * np.var(self.y) else 0.0

    @property
    def outcome(self) -> Literal["helps", "wild", "calm"]:
        """Whether the price calms a wild curve, and that clearly lowers its unseen cost."""
        if not self.is_wild:
            return "calm"
        return "helps" if self.unseen_cost(self.price) < 0.9 * self.unseen_cost(0) else "wild"

    @property
    def reach(self) -> tuple[float, float]:
        """The lowest and highest that it goes between the rows, with no price."""
        heights = self.heights(0, np.linspace(self.x.min(), self.x.max(), 500))
        return float(heights.min()), float(heights.max())

    @cached_property
    def swing(self) -> float:
        """How far it goes beyond the rows, as a share of their range."""
        low, high = self.reach
        return float(max(high - self.y.max(), self.y.min() - low) / (np.ptp(self.y) or np.inf))

    @property
    def is_wild(self) -> bool:
        return bool(self.swing > _WILD and np.abs(self.weights(0)).max() > _HUGE * np.std(self.y))


def wild_curve(x: Floats, y: Floats, degree: int | None, seed: int) -> Taming:
    """Through a handful of these rows that is like the rest, and makes it swing without dwarfing the dots."""
    curves = (Taming(x, y, degree, seed + other) for other in range(_HANDFULS))

    def oddness(curve: Taming) -> tuple[bool, float]:
        aside = abs(float(np.mean(curve.heights(curve.price, x) - y))) / (float(np.std(y)) or 1.0)
        return not curve.is_wild, abs(curve.swing - _PLAIN) + 2 * aside

    return min(curves, key=oddness)
