"""What is worth saying of a fit with more inputs."""

from functools import lru_cache

import numpy as np

from fitreel.core.dataset import Dataset
from fitreel.core.models.exact import row_blocks

_WORTH_A_WORD = 0.01  # of the cost; any input at all takes a little off
_ALIKE = 0.7  # a correlation that is called strong


def is_better(cost: float, before: float) -> bool:
    return cost < (1 - _WORTH_A_WORD) * before


@lru_cache(maxsize=1)  # a scene is played once for each piece of its film, and this reads every row
def most_alike(dataset: Dataset, among: tuple[int, ...]) -> tuple[int, ...]:
    """The two of these inputs that are most strongly correlated, or none if no two are strongly so."""
    columns = [dataset.inputs[index][0] for index in among]
    means, spreads = (np.array([*map(measure, columns)]) for measure in (np.mean, np.std))
    products = np.zeros((len(among), len(among)))
    for rows in row_blocks(len(dataset)):
        block = (np.column_stack([column[rows] for column in columns]) - means) / spreads
        products += block.T @ block
    strengths = np.triu(np.abs(products), 1) / len(dataset)
    first, second = np.unravel_index(strengths.argmax(), strengths.shape)
    return (among[first], among[second]) if strengths.max() >= _ALIKE else ()
