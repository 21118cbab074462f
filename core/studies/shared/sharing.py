"""Inputs that move together, and so share their weight."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from fitreel.core.dataset import Floats
from fitreel.core.models.exact import row_blocks
from fitreel.core.sampling import Indices
from fitreel.core.studies.shared.fitting import Fitting

ALIKE = 0.7  # a correlation that is called strong
_SLACK = 1e-9  # a penalty allows inputs that are exactly collinear


class Sharing(NamedTuple):
    correlations: Floats
    stand_ins: Floats  # row i: the mix of the others that is most like input i, all in standard deviations
    inputs: Indices  # those that such a mix follows closely


@lru_cache(maxsize=1)  # a scene is played once for each piece of its film, and this reads every row
def sharing_in(fitting: Fitting) -> Sharing:
    columns = [values for values, _ in fitting.dataset.inputs]
    means, same = np.array([*map(np.mean, columns)]), np.eye(len(columns))
    correlations = np.zeros_like(same)
    for rows in row_blocks(len(fitting.dataset)):
        block = (np.column_stack([column[rows] for column in columns]) - means) / fitting.spreads
        correlations += block.T @ block / len(fitting.dataset)
    inverse = np.linalg.inv(correlations + _SLACK * same)
    unexplained = 1 / inverse.diagonal()
    stand_ins = same - inverse * unexplained[:, None]
    return Sharing(correlations, stand_ins, np.flatnonzero(1 - unexplained >= ALIKE**2))
