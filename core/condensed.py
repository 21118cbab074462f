"""A line's cost from a few hundred stand-ins for its rows, for a picture that needs it at very many points."""

import numpy as np

from fitreel.core.dataset import Floats
from fitreel.core.losses import Term

BANDS = 28  # along x, and again along the misses
_STAGGER = (5**0.5 - 1) / 2


def _in_bands(values: Floats) -> Floats:
    """Each value's rank, from 0 to `BANDS`. Bands hold fewer rows in the tails, where those lie further apart."""
    places = np.linspace(0, BANDS, 4 * BANDS + 1)
    return np.interp(values, np.quantile(values, (1 - np.cos(np.pi * places / BANDS)) / 2), places)


def condensed(fit: Term) -> tuple[Term, Floats]:
    """A term of mean rows, and how many rows each stands for. Every row counts, so none is sampled away.

    Rows are merged where both their x and their misses are alike. A miss is linear in its row, so a mean row
    costs what its rows do wherever the loss is straight across them, and a little less where it bends.
    """
    if len(fit.base) <= BANDS**2:
        return fit, np.ones(len(fit.base))
    signs, across = fit.matrix.T  # the log loss turns the rows of one answer round
    bands = _in_bands(fit.base).astype(np.intp)
    # Each band of misses is cut at other x, as bricks are laid, or the cuts would show as folds in the picture.
    bricks = (_in_bands(across * signs) + bands * _STAGGER % 1).astype(np.intp)
    cells = 2 * (bands * (BANDS + 1) + bricks) + (signs > 0)
    counts, *sums = (np.bincount(cells, each) for each in (None, signs, across, fit.base))
    means = np.column_stack(sums)[counts > 0] / counts[counts > 0, None]
    return Term(fit.loss, means[:, :2], means[:, 2], fit.price), counts[counts > 0].astype(float)
