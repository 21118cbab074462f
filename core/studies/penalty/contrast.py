"""Ridge and the lasso on all the weights, each at a price that leaves the same total size."""

import numpy as np

from fitreel.core.dataset import Floats
from fitreel.core.models.priced import FINEST, Priced

LEADERS = 4


class Contrast:
    """The lasso's price keeps its first few inputs, and half of them at most unless they tie."""

    def __init__(self, whole: Priced) -> None:
        self._whole, self._path, self.free = whole, whole.lasso(), whole.free()
        entries, inputs = self._path.entries, len(self.free)
        self.order = [*entries, *(index for index in range(inputs) if index not in entries)]
        prices, most = np.array([*entries.values(), 0]), min(LEADERS, (inputs + 1) // 2)
        rests = prices[1:] + 0.2 * (prices[:-1] - prices[1:])  # after each entry
        is_apart = prices[1:] < (1 - 1e-6) * prices[:-1]
        is_whole = np.count_nonzero(self._path(rests), axis=1) > np.arange(len(rests))  # none has left again
        choices = np.flatnonzero((is_apart & is_whole)[:most])
        self.lasso_price = float(rests[choices.max(initial=is_apart.argmax())])
        weights = self._path(self.lasso_price)
        self.kept = [index for index in self.order if weights[index]]
        tried = np.geomspace(1e6, 1e-12, 1800)
        sizes = np.maximum.accumulate(np.abs(whole.ridge(tried)).sum(axis=1))
        self.ridge_price = float(np.exp(np.interp(np.abs(weights).sum(), sizes, np.log(tried))))

    def ridge(self, share: float) -> Floats:
        """This share of the way from no price to its own."""
        felt = max(float(self._whole.axes[1][-1]), FINEST**0.75) ** 2
        return self._whole.ridge(_rising(share, felt, self.ridge_price)) if share else self.free

    def lasso(self, share: float) -> Floats:
        return self._path(_rising(share, self._path.prices[-2], self.lasso_price)) if share else self.free


def _rising(share: float, felt: float, price: float) -> float:
    """Evenly from 0 up to a price that is first felt, and by equal ratios from there."""
    return float(felt * np.expm1(share * np.log1p(price / felt)))
