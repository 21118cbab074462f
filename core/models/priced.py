"""The exact minimum of a squared error at every price on its weights."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from fitreel.core.dataset import Floats

FINEST = 1e-10  # a smaller share of an input's spread, or of the highest price, is rounding error
_TURNS_AN_INPUT = 20  # a path has two or three, and must end even if rounding makes it dither


@dataclass(frozen=True, eq=False)
class LassoPath:
    """Weights run straight from one turn to the next, so the turns give the minimum at every price."""

    prices: Floats  # falling, from the one that zeroes every weight
    weights: Floats  # a row for each
    entries: dict[int, float]  # the price below which each input first has a weight, in that order

    def __call__(self, prices: ArrayLike) -> Floats:
        rising = self.prices[::-1]
        return np.stack(
            [np.interp(np.asarray(prices), rising, each[::-1]) for each in self.weights.T], axis=-1
        )


@dataclass(frozen=True, eq=False)
class Priced:
    """‖factor β − target‖² is the mean squared error, less what no weights remove. The constant is already fitted."""

    factor: Floats
    target: Floats

    @cached_property
    def axes(self) -> tuple[Floats, Floats, Floats]:
        """The factor's singular value decomposition."""
        left, sizes, right = np.linalg.svd(self.factor, full_matrices=False)
        return left, sizes, right

    @property
    def pulls(self) -> Floats:
        """The weight that each standardised input would have alone."""
        return self.factor.T @ self.target

    def misses(self, weights: Floats) -> Floats:
        misses: Floats = np.square(weights @ self.factor.T - self.target).sum(axis=-1)
        return misses

    def of(self, inputs: ArrayLike) -> "Priced":
        """The fit that has only these inputs."""
        basis, factor = np.linalg.qr(self.factor[:, np.asarray(inputs)])
        return Priced(factor, basis.T @ self.target)

    def free(self) -> Floats:
        """With no price. Of several fits that tie, the one with the smallest weights."""
        return np.linalg.lstsq(self.factor, self.target, rcond=FINEST)[0].astype(float)

    def ridge(self, prices: ArrayLike) -> Floats:
        left, sizes, right = self.axes
        weights: Floats = (self.target @ left * sizes / (sizes**2 + np.asarray(prices)[..., None])) @ right
        return weights

    def ridge_fitted(self, price: float) -> Floats:
        """`factor` times those weights. Unlike that product, it keeps its digits where huge weights cancel."""
        left, sizes, _ = self.axes
        fitted: Floats = left @ (self.target @ left * sizes**2 / (sizes**2 + price))
        return fitted

    def lasso(self, l2: float = 0.0) -> LassoPath:
        """Follows the minimum down from the highest price (Osborne, Presnell and Turlach, 2000). `l2` is paid too."""
        size = self.factor.shape[1]
        both = Priced(
            np.vstack([self.factor, np.sqrt(l2) * np.eye(size)]), np.append(self.target, [0] * size)
        )
        signs, entries, turns = np.zeros(size), dict[int, float](), []
        price = highest = 2 * float(np.abs(self.pulls).max())
        for _ in range(_TURNS_AN_INPUT * size):
            free, shrinking, turning, new_signs = both._stretch(signs)
            index = int(turning.argmax())
            is_last = turning[index] <= FINEST * highest
            price = 0.0 if is_last else min(float(turning[index]), price)
            weights = free - price * shrinking
            weights[index] *= is_last
            turns.append((price, np.where(weights * signs > 0, weights, 0.0)))
            if is_last:
                break
            signs[index] = new_signs[index]
            entries.setdefault(index, price)
        prices, rows = zip(*turns, strict=True)
        return LassoPath(np.array(prices), np.array(rows), entries)

    def _stretch(self, signs: Floats) -> tuple[Floats, Floats, Floats, Floats]:
        """While the weights keep these signs, they are the first result less the price times the second.

        The others give, for each input, the price at which it would enter or leave, and its sign from there on.
        """
        kept, (free, shrinking, turning) = signs != 0, np.zeros((3, len(signs)))
        basis, triangle = np.linalg.qr(self.factor[:, kept])
        along, push = basis.T @ self.factor, np.linalg.solve(triangle.T, signs[kept] / 2)
        free[kept], shrinking[kept] = np.linalg.solve(triangle, np.array([self.target @ basis, push]).T).T
        apart = self.factor - basis @ along
        pulls = (self.target - basis @ (self.target @ basis)) @ apart
        closing = 0.5 - np.sign(pulls) * (push @ along)
        enters = ~kept & (np.linalg.norm(apart, axis=0) > FINEST) & (closing > 0)
        leaves = (free * signs < 0) & (shrinking * signs < 0)
        turning[enters], turning[leaves] = (
            np.abs(pulls[enters]) / closing[enters],
            free[leaves] / shrinking[leaves],
        )
        return free, shrinking, turning, np.where(kept, 0, np.sign(pulls))
