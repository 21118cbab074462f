"""A line's cost from a few hundred stand-ins for its rows, for a picture that needs it at very many points."""

import numpy as np

from fitreel.core.dataset import Floats
from fitreel.core.losses import Term

BANDS = 28  # along x, and again along the misses
_LEVELS = (
    1 - np.cos(np.linspace(0, np.pi, BANDS + 1)[1:-1])
) / 2  # narrower in the tails, where rows lie apart


def condensed(fit: Term) -> tuple[Term, Floats]:
    """A term of mean rows, and how many rows each stands for. Every row counts, so none is sampled away.

    Rows are merged where both their x and their misses are alike. A miss is linear in its row, so a mean row
    costs what its rows do wherever the loss is straight across them, and a little less where it bends.
    """
    if len(fit.base) <= BANDS**2:
        return fit, np.ones(len(fit.base))
    signs, across = fit.matrix.T  # the log loss turns the rows of one answer round
    cells = (signs > 0).astype(np.intp)
    for values in (across * signs, fit.base):
        cells = cells * BANDS + np.searchsorted(np.quantile(values, _LEVELS), values)
    counts, *sums = (np.bincount(cells, each) for each in (None, signs, across, fit.base))
    means = np.column_stack(sums)[counts > 0] / counts[counts > 0, None]
    return Term(fit.loss, means[:, :2], means[:, 2], fit.price), counts[counts > 0].astype(float)
