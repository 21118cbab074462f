"""A fit with just two weights, which a map can show."""

from collections.abc import Callable
from typing import Literal

import numpy as np

from fitreel.core.dataset import Floats
from fitreel.core.models.priced import FINEST, Priced
from fitreel.core.penalties import Penalty
from fitreel.core.rounding import tidy

_FURTHEST = 2.5  # times the weights that the inputs would have alone; a best fit beyond it is off the map
_STRETCHED = 0.15  # a ring's width over its length
_ASKEW = 0.15  # nearer to an axis, a ridge would seem to have dropped a weight
_TIE = 0.02  # of the reach; a corner nearer to 0 than this cannot be told from it


class Pair:
    """The input that a lasso admits first, and the partner that shows its corner best."""

    def __init__(self, whole: Priced, first: int) -> None:
        others = (index for index in range(len(whole.pulls)) if index != first)
        self.inputs = first, max(others, key=lambda other: _plainness(whole.of([first, other])))
        self.priced = whole.of(self.inputs)
        self.free, self.reach, path = self.priced.free(), _reach(self.priced), self.priced.lasso()
        steep, gentle = self.priced.axes[1].tolist()
        self.are_alike, self.has_one_best = gentle < _STRETCHED * steep, gentle >= FINEST
        corner, (highest, turning) = np.abs(path.weights[1]).sum(), path.prices[:2].tolist()
        self.is_tie = bool(corner < _TIE * self.reach)

        # The prices at which the picture rests: two circles, a diamond's side and its corner.
        wide, narrow = self._circle((0.8, 0.7, 0.62)), self._circle((0.5, 0.4, 0.3))
        self.circles = wide, max(narrow, tidy(1.2 * wide))
        side = 0.45 * corner + 0.55 * min(np.abs(self.free).sum(), self.reach)
        self.side = _price_for(lambda share: np.abs(path(share * highest)).sum(axis=-1), side, highest)
        self.corner = (
            tidy(1.1 * highest) if self.is_tie else round_between(max(turning, highest / 5), highest, 0.15)
        )
        self.side = min(self.side, tidy(self.corner / 1.2))

    def _circle(self, shares: tuple[float, ...]) -> float:
        """The ridge price for the first of these shares of the reach that leaves the fit off both axes."""

        def size_at(prices: Floats) -> Floats:
            sizes: Floats = np.linalg.norm(self.priced.ridge(prices), axis=-1)
            return sizes

        prices = [_price_for(size_at, share * self.reach) for share in shares]
        sizes = np.abs(self.priced.ridge(prices))
        return prices[int((sizes.min(axis=1) > _ASKEW * sizes.max(axis=1)).argmax())]

    @property
    def ending(self) -> Literal["plain", "tie", "twins"]:
        """The lasso ends in a corner, at zero, or on a side whose points are all as good."""
        return "tie" if self.is_tie else "plain" if self.has_one_best else "twins"

    def weights(self, penalty: Penalty) -> Floats:
        if penalty.l1:
            return self.priced.lasso(penalty.l2)(penalty.l1)
        return self.priced.ridge(penalty.l2) if penalty.l2 else self.free

    def same_price(self, penalty: Penalty, ways: Floats) -> Floats:
        """In each of these directions, the weights that pay as much as the fit does."""
        weights, l1, l2 = self.weights(penalty), penalty.l1, penalty.l2 if penalty else 1.0
        paid, straight = l2 * weights @ weights + l1 * np.abs(weights).sum(), l1 * np.abs(ways).sum(axis=-1)
        outline: Floats = ways * (2 * paid / (straight + np.sqrt(straight**2 + 4 * l2 * paid)))[:, None]
        return outline

    def ring(self, misses: float, within: float) -> Floats:
        """The weights that miss by this much. It is cut straight across where it goes further from 0 than `within`."""
        left, (steep, gentle), right = self.priced.axes
        across, along = self.priced.target @ left
        room = max(misses, along**2 * (gentle < FINEST)) ** 0.5
        ends = np.clip((along + np.array([-room, room])) / max(gentle, 1e-100), -within, within)
        ends = ends if gentle >= FINEST else np.array([-within, within])
        places = ends.mean() + np.ptp(ends) / 2 * np.cos(np.linspace(0, np.pi, 120))
        widths = np.sqrt(np.maximum(misses - (gentle * places - along) ** 2, 0))
        sides = np.append(across + widths, (across - widths)[::-1]) / steep
        ring: Floats = np.column_stack([sides, np.append(places, places[::-1])]) @ right
        return ring


def _reach(pair: Priced) -> float:
    return float(min(np.linalg.norm(pair.free()), _FURTHEST * np.linalg.norm(pair.pulls)))


def _plainness(pair: Priced) -> float:
    """It is high if the corner is far from 0, the best fit well off its axis, and the rings round."""
    free, corner = pair.free(), np.abs(pair.lasso().weights[1]).sum()
    roundness = float(pair.axes[1][1] / pair.axes[1][0])
    return float(min(corner, abs(free[1])) / np.linalg.norm(free) * roundness)


def _price_for(size_at: Callable[[Floats], Floats], size: float, unit: float = 1.0) -> float:
    """A round price at which the weights have about this size."""
    prices = np.geomspace(1e-12, 10, 600)
    return tidy(unit * float(prices[np.abs(size_at(prices) - size).argmin()]))


def round_between(low: float, high: float, share: float) -> float:
    """About this share of the way, with as few figures as keep it between them."""
    aim = low + share * (high - low)
    return next((price for figures in range(2, 9) if low < (price := tidy(aim, figures)) < high), aim)
