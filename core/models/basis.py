"""A basis of polynomials that stays well conditioned on any x: offset, clustered or with far outliers."""

from dataclasses import dataclass

import numpy as np

from fitreel.core.dataset import Floats
from fitreel.core.errors import DataError


@dataclass(frozen=True, eq=False)
class NewtonBasis:
    """Column 0 is 1, and column j + 1 is column j times (x − nodes[j]) / spans[j].

    Each node is the row where the column before is largest, and each span brings the new column's
    peak to 1 (Leja's ordering). Without an intercept the first node is 0, and column 0 is left out.
    """

    nodes: Floats
    spans: Floats
    intercept: bool

    @property
    def degree(self) -> int:
        return len(self.nodes)

    @property
    def kept(self) -> slice:
        return slice(0 if self.intercept else 1, None)

    def columns(self, x: Floats) -> Floats:
        columns = np.ones((self.degree + 1, len(x)))
        for j, (node, span) in enumerate(zip(self.nodes, self.spans, strict=True)):
            columns[j + 1] = columns[j] * ((x - node) / span)
        return columns[self.kept].T

    def to_powers(self, origin: float = 0.0, span: float = 1.0) -> Floats:
        """The matrix that turns weights on these columns into weights on powers of (x − origin) / span."""
        matrix = np.eye(self.degree + 1)
        for j in range(self.degree):
            matrix[:, j + 1] = (origin - self.nodes[j]) / self.spans[j] * matrix[:, j]
            matrix[1:, j + 1] += span / self.spans[j] * matrix[:-1, j]
        return matrix[self.kept, self.kept]

    def from_powers(self, origin: float = 0.0, span: float = 1.0) -> Floats:
        """The inverse of `to_powers`, built without solving an ill-conditioned system."""
        matrix = np.eye(self.degree + 1)
        for j in range(self.degree):
            power = matrix[:-1, j]
            matrix[:, j + 1] = np.append((self.nodes - origin) / span * power, 0.0)
            matrix[1:, j + 1] += self.spans / span * power
        return matrix[self.kept, self.kept]


def newton_basis(x: Floats, degree: int, intercept: bool) -> NewtonBasis:
    nodes, spans = np.zeros(degree), np.zeros(degree)
    node = x.min() if intercept else 0.0
    column = np.ones_like(x)
    for j in range(degree):
        column *= np.abs(x - node)
        peak = column.argmax()
        if column[peak] == 0:
            found, other = (j + 1, "") if intercept else (j, " other than 0")
            raise DataError(
                f"A curve of degree {degree} needs {degree + intercept} different x values{other}, "
                f"and the data has {found}. Use --degree {j} or lower."
            )
        nodes[j], spans[j], node = node, column[peak], x[peak]
        column /= spans[j]
    return NewtonBasis(nodes, spans, intercept)
