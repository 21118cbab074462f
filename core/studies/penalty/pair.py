"""A fit with just two weights, which a map can show."""

from collections.abc import Collection
from typing import Literal

import numpy as np

from fitreel.core.dataset import Floats
from fitreel.core.models.priced import FINEST, Priced
from fitreel.core.penalties import Penalty

_FURTHEST = 2.5  # times the weights that the inputs would have alone; a best fit beyond it is off the map
_STRETCHED = 0.15  # a ring's width over its length
_ASKEW = 0.15  # nearer to an axis, a ridge would seem to have dropped a weight
_CIRCLE = 0.55  # of the reach
_SNUG = 0.9  # of the widest diamond that has the fit in its corner
_TIE = 0.02  # of the reach; a corner nearer to 0 than this cannot be told from it


class Pair:
    """The input that a lasso admits first, and the partner that shows its corner best.

    The partner is dropped here, so one that is not among those `kept` later is preferred.
    """

    def __init__(self, whole: Priced, first: int, kept: Collection[int]) -> None:
        def worth(other: int) -> float:
            return _plainness(whole.of([first, other])) / (1 + (other in kept))

        self.inputs = first, max((index for index in range(len(whole.pulls)) if index != first), key=worth)
        self.priced = whole.of(self.inputs)
        self.free, self.reach, path = self.priced.free(), _reach(self.priced), self.priced.lasso()
        steep, gentle = self.priced.axes[1].tolist()
        self.are_alike, self.has_one_best = gentle < _STRETCHED * steep, gentle >= FINEST
        corner, (highest, turning) = np.abs(path.weights[1]).sum(), path.prices[:2].tolist()
        self.is_tie = bool(corner < _TIE * self.reach)

        self._prices = np.geomspace(1e-12, 1e4, 800)
        self._radii = np.linalg.norm(self.priced.ridge(self._prices), axis=-1)

        # The prices at which the picture rests: a circle whose fit is off both axes, and three diamonds.
        circles = [self.ridge_for(share * self.reach) for share in (_CIRCLE, 0.45, 0.35, 0.25)]
        sizes = np.abs(self.priced.ridge(circles))
        self.circle = circles[int((sizes.min(axis=1) > _ASKEW * sizes.max(axis=1)).argmax())]
        if self.is_tie:
            self.diamonds = 0.45 * highest, 0.65 * highest, 1.1 * highest
        else:
            like_the_circle = min(float(np.linalg.norm(self.priced.ridge(self.circle)) / corner), _SNUG)
            wide, small = (highest - share * like_the_circle * (highest - turning) for share in (1, 0.7))
            # The first has the fit on a side, a short slide from the corner, if there is such a price.
            prices = np.linspace(turning, turning / 3, 30)
            sizes = np.abs(path(prices))
            aside = np.flatnonzero(sizes[:, 1] > _ASKEW * sizes[:, 0])
            self.diamonds = float(prices[aside[0]]) if aside.size else (turning + wide) / 2, wide, small

    def ridge_for(self, radius: float) -> float:
        """The price that brings ridge's fit about this near to zero."""
        return float(np.exp(np.interp(-radius, -self._radii, np.log(self._prices))))

    @property
    def ending(self) -> Literal["plain", "tie", "twins"]:
        """The lasso ends in a corner, at zero, or on a side whose points are all as good."""
        return "tie" if self.is_tie else "plain" if self.has_one_best else "twins"

    def weights(self, penalty: Penalty) -> Floats:
        if penalty.l1:
            return self.priced.lasso(penalty.l2)(penalty.l1)
        return self.priced.ridge(penalty.l2) if penalty.l2 else self.free

    def way_to(self, penalty: Penalty) -> Floats:
        """The fit at each lower price of the same kind, from none on."""
        if penalty.l1:
            path = self.priced.lasso()
            return path(np.minimum(path.prices[::-1], penalty.l1))
        return self.priced.ridge(np.minimum(self._prices, max(penalty.l2, self._prices[0])))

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
    """It is high if the rings are round, and ridge's fit is far from the axis on which a lasso's lies."""
    corner, (steep, gentle) = np.abs(pair.lasso().weights[1]).sum(), pair.axes[1]
    radius = min(_SNUG * corner / _reach(pair), _CIRCLE)
    return float(radius * min(abs(pair.pulls[1]), abs(pair.free()[1])) * gentle / steep)
