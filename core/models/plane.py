"""A constant and a weight for each of several inputs."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from fitreel.core.dataset import Floats, read_only
from fitreel.core.errors import DataError
from fitreel.core.models.exact import check_fittable, fold, with_ridge
from fitreel.core.models.least_squares import LeastSquares, condition_of
from fitreel.core.penalties import Penalty
from fitreel.core.training import Scale

WORST_AUTO_CONDITION = 10
COLLINEAR = 1e-7  # the share of an input's spread that the others must leave unexplained, as in R


class Plane(LeastSquares):
    """Each input is shifted by its origin and divided by its span, and then `mixing` may make them orthonormal."""

    def __init__(
        self,
        x: Floats,
        y: Floats,
        names: Sequence[str],
        intercept: bool = True,
        scale: Scale = "auto",
        penalty: Penalty = Penalty(),  # noqa: B008 (frozen)
        narrowest: float = WORST_AUTO_CONDITION,  # the condition number above which "auto" mixes the inputs
    ) -> None:
        self.x, self.y, self.names, self.intercept = read_only(x), read_only(y), names, intercept
        for column, name in zip(x.T, names, strict=True):
            check_fittable(column, y, f'"{name}"')
        self._kept = slice(0 if intercept else 1, None)
        self._spreads = np.array([np.std(column) for column in x.T])

        # The rows are read on the standard scale, which keeps their digits whatever scale is trained on.
        standard = self._origins_and_spans("standard")
        floor = y.min() if intercept else 0.0
        size = len(names) + intercept
        factor, target, rest = fold(lambda rows: self._scaled(x[rows], *standard), size, y, floor)
        self._folded = target + floor * factor[:, 0], rest
        if not penalty.l2:
            self._check_independent(factor)
        priced = np.diag(np.append(0, self._spreads / standard[1]))[1:, self._kept]
        whole = with_ridge(factor, priced, penalty.l2)

        # A lasso zeroes one weight at a time, so its inputs are never mixed.
        is_mixed = scale == "auto" and not penalty.l1 and condition_of(whole) > narrowest
        self.kind = "orthonormal" if is_mixed else "standard" if scale == "auto" else scale
        self.origins, self.spans = standard if is_mixed else self._origins_and_spans(self.kind)
        self.mixing = np.linalg.inv(whole) if is_mixed else np.eye(size)
        self._to_coefficients = _unscaling(self.origins, self.spans)[:, self._kept] @ self.mixing
        origins, spans = (self.origins - standard[0]) / standard[1], self.spans / standard[1]
        to_standard = _unscaling(origins, spans)[self._kept, self._kept] @ self.mixing
        self._factor, self._standardising = read_only(factor @ to_standard), priced @ to_standard
        best = np.linalg.lstsq(factor, target, rcond=COLLINEAR**2)[0]
        best[0] += floor
        self._best = read_only(np.linalg.solve(to_standard, best))

    def _origins_and_spans(self, kind: str) -> tuple[Floats, Floats]:
        """Shifting an input would give a model through the origin an intercept, so there it is only stretched."""
        low, high, means = self.x.min(axis=0), self.x.max(axis=0), self.x.mean(axis=0)
        if kind == "none":
            return np.zeros_like(low), np.ones_like(low)
        if self.intercept:
            return (low, high - low) if kind == "minmax" else (means, self._spreads)
        return np.zeros_like(low), np.maximum(-low, high) if kind == "minmax" else np.hypot(
            means, self._spreads
        )

    def _scaled(self, x: Floats, origins: Floats, spans: Floats) -> Floats:
        return np.column_stack([np.ones(len(x)), (x - origins) / spans])[:, self._kept]

    def _check_independent(self, factor: Floats) -> None:
        if self.rows < len(factor):
            raise DataError(
                f"{len(self.names)} inputs need at least {len(factor)} rows, and the data has {self.rows}, so "
                "many fits are equally good. Use fewer inputs, or let --l2 choose among them."
            )
        for place in np.flatnonzero(np.diag(factor) < COLLINEAR).tolist():
            shares = np.linalg.solve(factor[:place, :place], factor[:place, place])[self.intercept :]
            others = ", ".join(
                f'"{self.names[at]}"' for at in np.flatnonzero(np.abs(shares) > 10 * COLLINEAR).tolist()
            )
            raise DataError(
                f'The inputs are collinear: "{self.names[place - self.intercept]}" follows from {others}, so many '
                "fits are equally good. Leave one of them out, or let --l2 choose among the fits."
            )

    @property
    def factor(self) -> Floats:
        return self._factor

    @property
    def best(self) -> Floats:
        return self._best

    @property
    def best_cost(self) -> float:
        return self._folded[1]

    @property
    def folded(self) -> tuple[Floats, float]:
        return self._folded

    @property
    def standardising(self) -> Floats:
        return self._standardising

    def features(self, x: Floats) -> Floats:
        return self._scaled(x, self.origins, self.spans) @ self.mixing

    def coefficients(self, weights: ArrayLike) -> Floats:
        """In the data's units: the constant (0 without an intercept), then each input's."""
        return np.asarray(weights) @ self._to_coefficients.T

    def weights(self, coefficients: ArrayLike) -> Floats:
        scaling = _unscaling(-self.origins / self.spans, 1 / self.spans)[self._kept, self._kept]
        return np.asarray(coefficients)[..., self._kept] @ np.linalg.solve(self.mixing, scaling).T


def _unscaling(origins: Floats, spans: Floats) -> Floats:
    """The matrix that turns a constant and weights on (x − origin) / span into those on x."""
    matrix = np.diag(np.append(1, 1 / spans))
    matrix[0, 1:] = -origins / spans
    return matrix
