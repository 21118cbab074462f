"""Every weight of a table as the price rises, and the cost on unseen rows."""

from collections.abc import Callable
from functools import cached_property, lru_cache
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from fitreel.core.dataset import Dataset, Floats
from fitreel.core.errors import DataError, SceneError
from fitreel.core.models.exact import check_fittable, fit_polynomial
from fitreel.core.models.priced import FINEST, Priced
from fitreel.core.penalties import Penalty
from fitreel.core.rounding import tidy
from fitreel.core.sampling import Indices
from fitreel.core.studies.penalty.contrast import Contrast
from fitreel.core.studies.penalty.pair import Pair
from fitreel.core.studies.shared.folds import Folds

CLEARLY = 0.02  # the share by which two unseen costs must differ
_SHOWN, _SEARCHED = 3e-3, 1e-7  # how far below the strong price the chart starts, and the search for the best
_PRICES_A_DECADE = 30
_DWARFING = 10
_PLAINLY = 1.1  # times the lowest cost
_FITTED_WEIGHTS = 60  # for each fold, in all of its fits to a handful of rows


class Scarce(NamedTuple):
    rows: int
    costs: Floats  # on unseen rows, at each of the chart's prices


class Paths:
    """Those of the lasso, unless only `l2` is given. With both, `l2` is held. One input is taken to `degree` powers."""

    def __init__(self, dataset: Dataset, degree: int, given: Penalty, seed: int) -> None:
        self.given, self.is_lasso = given, bool(given.l1 or not given.l2)
        self.folds = folds = Folds(_inputs_of(dataset, degree), dataset.y, seed)
        whole, self._size = folds.whole, float(np.std(dataset.y))
        if not np.ptp(dataset.y) or np.abs(whole.pulls).max() <= FINEST * self._size:
            raise SceneError(
                f'The scene penalty has no weights to shrink: no input tells anything of "{dataset.y_column.name}". '
                "Choose other columns with -x and -y."
            )
        self.weights, self._lasso = self._solver(whole), whole.lasso(given.l2)
        self.contrast = Contrast(whole)
        self.pair = Pair(whole, self.contrast.order[0], self.contrast.kept)
        # At the strong price a lasso has no weight left, and ridge has halved the fit or more.
        self._strong = float(self._lasso.prices[0] if self.is_lasso else whole.axes[1][0] ** 2)
        self._score(given.l1 or given.l2)
        self.free_cost = _free_cost(dataset, degree, folds)
        if not given and self.verdict in ("level", "fewer", "hurts"):
            self._mark_a_bargain()

    def _solver(self, priced: Priced) -> Callable[[ArrayLike], Floats]:
        return priced.lasso(self.given.l2) if self.is_lasso else priced.ridge

    def _score(self, given: float) -> None:
        """The chart holds the marked price: the given one, or else the one with the lowest unseen cost."""
        strong = self._strong
        if 0 < given < (least := 10 * FINEST * strong):
            raise SceneError(
                f"The scene penalty cannot tell a price of {given:g} from none on this table. "
                f"Give --l{1 if self.is_lasso else 2} {tidy(2 * least, 1):g} or more, or leave it out."
            )
        low, high = strong * _SHOWN * (1 if self.is_lasso else 0.03), strong * (1.5 if self.is_lasso else 100)
        low, high = min(low, given / 5 or low), max(high, 2 * given)
        lowest = min(low, strong * _SEARCHED)
        spaced = np.geomspace(lowest, high, round(_PRICES_A_DECADE * np.log10(high / lowest)))
        prices = np.unique([*map(tidy, spaced), *[given] * bool(given)])
        costs = self.folds.unseen_cost(lambda priced: self._solver(priced)(prices))
        enough = prices[costs <= costs.min() * (1 + CLEARLY)].max()
        shown = prices >= (low if given or enough >= low else enough / 10)
        self.prices, self.costs = prices[shown], costs[shown]
        marked = np.flatnonzero(self.prices == given)[0] if given else self.costs.argmin()
        self.marked, self.marked_cost = float(self.prices[marked]), float(self.costs[marked])

    def kept_at(self, price: float) -> int:
        return int(np.count_nonzero(self.weights(price)))

    def _mark_a_bargain(self) -> None:
        """No price clearly helps, so the one that keeps only a few inputs is marked, if it does little harm."""
        cost = float(self.costs[self.prices == self.telling][0])
        is_sparser = 0 < self.kept_at(self.telling) < len(self.contrast.free)
        if is_sparser and 0 < self.shown(cost) <= _PLAINLY * self.shown(self.free_cost or 0):
            self.marked, self.marked_cost = self.telling, cost

    @property
    def excess(self) -> float:
        """The share that the marked price adds to the cost with none, as they are shown."""
        free = self.shown(self.free_cost or 0)
        return self.shown(self.marked_cost) / free - 1 if free else 0.0

    @cached_property
    def scarce(self) -> Scarce | None:
        """Where the best price does no better than none: a handful of rows on which it plainly does."""
        inputs = len(self.contrast.free)
        rows = 5 * -(-inputs // 2)
        if (
            self.given
            or self.verdict not in ("trade", "fewer", "level", "hurts")
            or 3 * rows > self.folds.rows
        ):
            return None
        draws = max(_FITTED_WEIGHTS // inputs, 1)
        costs = self.folds.scarce_cost(lambda priced: self._solver(priced)(self.prices), rows, draws)
        return Scarce(rows, costs) if min(costs[0], costs[-1]) > _PLAINLY * costs.min() else None

    @cached_property
    def drawn(self) -> tuple[Floats, Floats]:
        """The chart's prices, with every turn of a lasso among them, and the weights at each."""
        turns = self._lasso.prices.clip(*self.prices[[0, -1]]) if self.is_lasso else []
        prices = np.union1d(self.prices, turns)
        return prices, self.weights(prices)

    @cached_property
    def squeeze(self) -> float:
        """If huge weights would hide the usual ones, the size beyond which they need a log scale. Or else 0."""
        usual = float(np.abs(self.folds.whole.pulls).max())
        return usual / 2 if np.abs(self.drawn[1]).max() > _DWARFING * usual else 0.0

    @property
    def telling(self) -> float:
        """The given price, or else the chart's nearest to one that keeps only the lasso's first few inputs."""
        nearest = np.abs(np.log(self.prices / self.contrast.lasso_price)).argmin()
        return self.marked if self.given else float(self.prices[nearest])

    def shown(self, cost: float) -> float:
        """The cost that a viewer reads. A perfect fit's is rounding error, and reads 0."""
        return tidy(cost, 3) if cost > (100 * FINEST * self._size) ** 2 else 0.0

    @property
    def verdict(self) -> Literal["needed", "empty", "helps", "hurts", "trade", "fewer", "level"]:
        """On the marked price against none, by the costs as they are shown."""
        weights = self.weights(self.marked)
        if not weights.any():
            return "empty"
        if self.free_cost is None:
            return "needed"
        ours, free = self.shown(self.marked_cost), self.shown(self.free_cost)
        if (
            not self.given
            and self.marked == self.telling
            and CLEARLY < self.excess <= _PLAINLY - 1
            and not weights.all()
        ):
            return "trade"
        if abs(ours - free) > CLEARLY * free or (ours > free and not self.given and weights.all()):
            return "helps" if ours < free else "hurts"
        return "level" if weights.all() else "fewer"


def _inputs_of(dataset: Dataset, degree: int) -> Callable[[Indices], Floats]:
    """Each is counted from a middling row, so that neither an offset nor an outlier costs digits."""
    columns = [values for values, _ in dataset.inputs]
    for values, column in dataset.inputs:
        check_fittable(values, dataset.y, f'"{column.name}"')
    if len(columns) == 1:
        x = dataset.x / np.abs(dataset.x).max()
        columns = [x**power for power in range(1, degree + 1)]
    middles = [np.median(values[:: len(values) // 1000 + 1]) for values in columns]
    return lambda rows: np.array([values[rows] for values in columns]).T - middles


def _free_cost(dataset: Dataset, degree: int, folds: Folds) -> float | None:
    """On unseen rows with no price, unless the seen rows are too few to decide the fit."""
    if dataset.further_inputs:
        return float(folds.unseen_cost(Priced.free)) if len(dataset.inputs) < folds.fewest_seen else None
    # Unpriced powers are too nearly alike for the folds' triangles.
    x, y, misses = dataset.x, dataset.y, 0.0
    try:
        for rows in folds.dealt:
            fit = fit_polynomial(np.delete(x, rows), np.delete(y, rows), degree)
            misses += float(np.square(fit.predict(x[rows]) - y[rows]).sum())
    except DataError:
        return None
    return misses / len(y)


@lru_cache(maxsize=1)  # a scene is played once for each piece of its film
def paths_for(dataset: Dataset, degree: int, given: Penalty, seed: int) -> Paths:
    return Paths(dataset, degree, given, seed)
