"""What is worth saying of a fit with more inputs."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from fitreel.core.dataset import Floats
from fitreel.core.models.exact import row_blocks
from fitreel.core.studies.shared.fitting import Fitting

_WORTH_A_WORD = 0.01  # of the cost; any input at all takes a little off
_ALIKE = 0.7  # a correlation that is called strong
_HARDLY_MORE = 1.02  # times the best cost
_SHARES = np.linspace(1, 0.15, 18)  # of the longest bar; a smaller trade would not be seen


class Trade(NamedTuple):
    inputs: tuple[int, int]
    weights: Floats


def is_better(cost: float, before: float) -> bool:
    return cost < (1 - _WORTH_A_WORD) * before


@lru_cache(maxsize=1)  # a scene is played once for each piece of its film, and this reads every row
def trade_among(fitting: Fitting, among: tuple[int, ...]) -> Trade | None:
    """A fit that costs hardly more than the best, though the two most correlated of these have traded weight."""
    columns, spreads = [fitting.dataset.inputs[index][0] for index in among], fitting.spreads[[*among]]
    means, products = np.array([*map(np.mean, columns)]), np.zeros((len(among), len(among)))
    for rows in row_blocks(len(fitting.dataset)):
        block = (np.column_stack([column[rows] for column in columns]) - means) / spreads
        products += block.T @ block
    correlations = np.triu(products, 1) / len(fitting.dataset)
    pair = [*np.unravel_index(np.abs(correlations).argmax(), correlations.shape)]
    if abs(correlation := correlations[*pair]) < _ALIKE or not fitting.coefficients(fitting.best)[1:].any():
        return None

    inputs, effects = np.array(among)[pair], fitting.effects(fitting.best)
    way = np.array([1, -np.sign(correlation)])
    longer = np.abs(effects[inputs]).argmax()
    way *= -np.sign(effects[inputs][longer]) * way[longer]  # the longer bar gives
    change = np.zeros(len(effects) + 1)
    change[1 + inputs] = way / spreads[pair]
    change[0] = -change[1 + inputs] @ means[pair]
    tried = fitting.best + np.outer(_SHARES * np.abs(effects).max(), fitting.model.weights(change))
    is_cheap = fitting.objective.cost(tried) <= _HARDLY_MORE * fitting.objective.best_cost
    is_cheap &= _SHARES * np.abs(effects).max() <= np.abs(effects[inputs]).max()
    return Trade((int(inputs[0]), int(inputs[1])), tried[is_cheap.argmax()]) if is_cheap.any() else None
