"""A polynomial of one input: by default, a line."""

from dataclasses import dataclass
from functools import cached_property
from math import comb
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import ArrayLike

from fitreel.core.dataset import Dataset, Floats, read_only
from fitreel.core.errors import DataError
from fitreel.core.models.exact import PolynomialFit, fit_polynomial
from fitreel.core.models.least_squares import LeastSquares
from fitreel.core.models.scaling import Scaling, choose_scaling, scaled_factor
from fitreel.core.rounding import multiple_of, round_unit, tidy
from fitreel.core.training import Scale, Training

LARGEST_POWER_EXPONENT = 200  # beyond it a coefficient in the data's units may round to 0


@dataclass(frozen=True, eq=False)
class Polynomial(LeastSquares):
    """A line's weights are its height at `scaling.origin` and its rise over `scaling.span`."""

    x: Floats
    y: Floats
    degree: int = 1
    intercept: bool = True
    scale: Scale = "auto"
    ruler: Scaling | None = None  # in place of the one that `scale` would choose

    def __post_init__(self) -> None:
        Training(degree=self.degree, scale=self.scale)  # raises on a wrong degree or scale
        object.__setattr__(self, "x", read_only(self.x))
        object.__setattr__(self, "y", read_only(self.y))
        with np.errstate(all="ignore"):
            in_range = self.degree * abs(np.log10(self.fit.basis.spans[0])) <= LARGEST_POWER_EXPONENT
            if not (in_range and np.isfinite(self.coefficients(self.best)).all()):
                raise DataError(
                    f"x to the power {self.degree} is too large or too small to compute with. "
                    "Use a lower --degree, or give x in another unit."
                )
            if not (np.isfinite(self.curvature).all() and np.isfinite(self.gradient(0 * self.best)).all()):
                raise DataError(
                    f"With --scale {self.scale}, degree {self.degree} makes the cost too steep to compute "
                    "with. Use --scale auto."
                )

    @cached_property
    def fit(self) -> PolynomialFit:
        return fit_polynomial(self.x, self.y, self.degree, self.intercept)

    @cached_property
    def scaling(self) -> Scaling:
        return self.ruler or choose_scaling(self.x, self.fit, self.scale)

    @cached_property
    def factor(self) -> Floats:
        return read_only(scaled_factor(self.fit, self.scaling))

    @cached_property
    def best(self) -> Floats:
        if self.scaling.kind == "orthonormal":
            return read_only(self.fit.factor @ self.fit.weights)
        return read_only(self.fit.basis.to_powers(self.scaling.origin, self.scaling.span) @ self.fit.weights)

    @property
    def best_cost(self) -> float:
        return self.fit.cost

    @property
    def standardising(self) -> Floats:
        """Of a line. A curve that is to be penalised is a `Plane` in the powers of x."""
        return np.eye(len(self.best))[-1:] * np.std(self.x) / self.scaling.span

    @cached_property
    def default_start(self) -> Floats:
        """On a ruler, its height is round too."""
        start = super().default_start.copy()
        if self.scaling.kind == "ruler" and self.intercept:
            start[0] = multiple_of(round_unit(self.y_size / 3), start[0])
        return read_only(start)

    def usual_rate(self, rate: float) -> float:
        return tidy(rate, 1) if self.scaling.kind == "ruler" else rate

    def best_errors(self) -> Floats:
        return self.fit.predict(self.x) - self.y

    def features(self, x: Floats) -> Floats:
        if self.scaling.kind == "orthonormal":
            return self.fit.basis.columns(x) @ self._orthonormal_to_basis
        scaled = (x - self.scaling.origin) / self.scaling.span
        return np.vander(scaled, self.degree + 1, increasing=True)[:, self.fit.basis.kept]

    def coefficients(self, weights: ArrayLike) -> Floats:
        """The polynomial in the data's units, constant first (0 without an intercept)."""
        return np.asarray(weights) @ self._to_coefficients.T

    def weights(self, coefficients: ArrayLike) -> Floats:
        kept = self.fit.basis.kept
        if self.scaling.kind == "orthonormal":
            matrix = self.fit.factor @ self.fit.basis.from_powers()
        else:
            matrix = _substitution(self.scaling.origin, self.scaling.span, self.degree)[kept, kept]
        return np.asarray(coefficients)[..., kept] @ matrix.T

    @cached_property
    def _orthonormal_to_basis(self) -> Floats:
        return read_only(np.linalg.inv(self.fit.factor))

    @cached_property
    def _to_coefficients(self) -> Floats:
        if self.scaling.kind == "orthonormal":
            matrix = self.fit.basis.to_powers() @ self._orthonormal_to_basis
            return matrix if self.intercept else np.vstack([np.zeros(self.degree), matrix])
        origin, span = self.scaling.origin, self.scaling.span
        return _substitution(-origin / span, 1 / span, self.degree)[:, self.fit.basis.kept]


def _substitution(shift: float, stretch: float, degree: int) -> Floats:
    """Column j holds the coefficients of (shift + stretch·t)ʲ."""
    matrix = np.zeros((degree + 1, degree + 1))
    for j in range(degree + 1):
        for i in range(j + 1):
            matrix[i, j] = comb(j, i) * np.float64(shift) ** (j - i) * np.float64(stretch) ** i
    return matrix


_problems: WeakKeyDictionary[Dataset, dict[tuple[int, bool, Scale], Polynomial]] = WeakKeyDictionary()


def problem_for(dataset: Dataset, training: Training) -> Polynomial:
    """The problem that these settings pose, kept for as long as the data set lives."""
    known = _problems.setdefault(dataset, {})
    model = (training.degree, not training.no_intercept, training.scale)
    if model not in known:
        known[model] = Polynomial(dataset.x, dataset.y, *model)
    return known[model]
