"""Least squares, solved exactly by QR factorisation."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from fitreel.core.dataset import Floats
from fitreel.core.errors import DataError
from fitreel.core.models.basis import NewtonBasis, newton_basis

BLOCK_ROWS = 8192  # a block of every column stays in the processor's cache
LARGEST_EXPONENT = 100  # squares of such numbers, and of a run that blows up, are still finite
ROUNDING = 4 * float(np.finfo(float).eps)


@dataclass(frozen=True, eq=False)
class PolynomialFit:
    basis: NewtonBasis
    weights: Floats  # on the basis's columns
    factor: Floats  # the triangular R, where RᵀR holds the mean products of those columns
    cost: float

    @property
    def coefficients(self) -> Floats:
        """In the data's units, constant first. At high degrees only `predict` keeps its digits."""
        powers = self.basis.to_powers() @ self.weights
        return powers if self.basis.intercept else np.append(0.0, powers)

    def predict(self, x: ArrayLike) -> Floats:
        flat = np.ravel(x)
        heights = np.empty(len(flat))
        for rows in row_blocks(len(flat)):
            heights[rows] = self.basis.columns(flat[rows]) @ self.weights
        return heights.reshape(np.shape(x))[()]

    def lowered(self, degree: int) -> "PolynomialFit":
        """The best fit of a lower degree to the same rows, without reading them again."""
        basis = NewtonBasis(self.basis.nodes[:degree], self.basis.spans[:degree], self.basis.intercept)
        size = degree + basis.intercept
        factor = self.factor[:size, :size]
        dropped = self.factor[:, size:] @ self.weights[size:]
        weights = self.weights[:size] + np.linalg.solve(factor, dropped[:size])
        return PolynomialFit(basis, weights, factor, self.cost + float(dropped[size:] @ dropped[size:]))


def row_blocks(rows: int) -> Iterator[slice]:
    return (slice(first, first + BLOCK_ROWS) for first in range(0, rows, BLOCK_ROWS))


def fit_polynomial(x: Floats, y: Floats, degree: int = 1, intercept: bool = True) -> PolynomialFit:
    check_fittable(x, y)
    basis = newton_basis(x, degree, intercept)
    floor = y.min() if intercept else 0.0  # taken off first, so that a large offset costs no digits
    factor, target, miss = fold(lambda rows: basis.columns(x[rows]), degree + intercept, y, floor)
    weights = np.linalg.solve(factor, target).astype(float)
    weights[0] += floor
    return PolynomialFit(basis, weights, factor, miss)


def fold(
    columns: Callable[[slice], Floats], size: int, y: Floats, floor: float
) -> tuple[Floats, Floats, float]:
    """The rows folded, a block at a time, into a triangle, a target and the cost that no weights remove."""
    triangle = np.zeros((size + 1, size + 1))
    for rows in row_blocks(len(y)):
        block = np.vstack([columns(rows).T, y[rows] - floor])
        triangle = np.asarray(np.linalg.qr(np.hstack([triangle.T, block]).T, mode="r"))
    triangle *= np.where(np.diag(triangle) < 0, -1, 1)[:, None] / np.sqrt(len(y))
    factor, target, miss = triangle[:size, :size], triangle[:size, size], triangle[size, size]
    return factor, target, 0.0 if miss <= ROUNDING * np.linalg.norm(target) else float(miss**2)


def with_ridge(factor: Floats, priced: Floats, l2: float) -> Floats:
    """The triangle whose squares are those of `factor` and `l2` times those of `priced`."""
    triangle = np.asarray(np.linalg.qr(np.vstack([factor, np.sqrt(l2) * priced]), mode="r"))
    return triangle * np.where(np.diag(triangle) < 0, -1, 1)[:, None]


def check_fittable(x: Floats, y: Floats, x_name: str = "x") -> None:
    if x.ndim != 1 or x.shape != y.shape:
        raise DataError(f"x and y must be two columns of one length, not of shapes {x.shape} and {y.shape}.")
    if len(x) < 2:
        raise DataError(f"A fit needs at least 2 rows, and the data has {len(x)}.")
    for name, values in ((x_name, x), ("y", y)):
        largest = np.maximum(-values.min(), values.max())
        if not np.isfinite(largest):
            raise DataError(f"{name} holds a value that is not a finite number. Leave that row out.")
        if largest and abs(np.log10(largest)) > LARGEST_EXPONENT:
            raise DataError(
                f"{name} reaches {largest:g}, and only sizes from 1e-{LARGEST_EXPONENT} to "
                f"1e{LARGEST_EXPONENT} can be fitted. Give it in another unit."
            )
    if x.min() == x.max():
        raise DataError(
            f"Every row has the same {x_name} ({x[0]:g}), so there is no slope to find. Choose another x."
        )
