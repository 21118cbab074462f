"""What is worth saying of a fit with more inputs."""

from functools import lru_cache

import numpy as np

from fitreel.core.dataset import Floats
from fitreel.core.sampling import Indices
from fitreel.core.studies.shared.fitting import Fitting
from fitreel.core.studies.shared.sharing import ALIKE, sharing_in

_WORTH_A_WORD = 0.01  # of the cost; any input at all takes a little off
_PLAINLY_MORE = 1.2
_HARDLY_MORE = 1.02  # times the best cost
_SHARES = np.linspace(1, 0.1, 10)  # of a weight
_LEAST_TRADE = 0.15  # of the longest bar; a smaller one would not be seen


def is_better(cost: float, before: float) -> bool:
    return cost < (1 - _WORTH_A_WORD) * before


def plainly_larger(two: Floats) -> int | None:
    """Which is larger in size, unless they all but tie."""
    sizes = np.abs(two)
    return int(sizes.argmax()) if sizes.max() > _PLAINLY_MORE * sizes.min() else None


def alike_among(fitting: Fitting, among: Indices) -> tuple[int, int] | None:
    """Of these inputs, the weightiest that has a close partner, and that partner."""
    closeness = np.abs(sharing_in(fitting).correlations[np.ix_(among, among)]) - np.eye(len(among))
    sizes = np.where(closeness.max(axis=1) >= ALIKE, np.abs(fitting.effects(fitting.best)[among]), -1)
    first = sizes.argmax()
    return (int(among[first]), int(among[closeness[first].argmax()])) if sizes[first] >= 0 else None


@lru_cache(maxsize=1)  # a scene is played once for each piece of its film, and this reads every row
def handed_over(fitting: Fitting, giver: int) -> Floats | None:
    """A fit that costs hardly more than the best, though this input has left much of its weight to the others."""
    effects = fitting.effects(fitting.best)
    shares = _SHARES[_SHARES * abs(effects[giver]) >= _LEAST_TRADE * np.abs(effects).max()]
    if not (len(shares) and fitting.coefficients(fitting.best)[1 + giver]):
        return None
    way = sharing_in(fitting).stand_ins[giver] - (np.arange(len(effects)) == giver)
    change = effects[giver] * way / fitting.spreads
    lift = -change @ [values.mean() for values, _ in fitting.dataset.inputs]
    tried = fitting.best + np.outer(shares, fitting.model.weights(np.append(lift, change)))
    is_cheap = fitting.objective.cost(tried) <= _HARDLY_MORE * fitting.objective.best_cost
    return tried[is_cheap.argmax()] if is_cheap.any() else None
