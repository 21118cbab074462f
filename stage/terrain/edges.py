"""The edge of where a cost exists. Traced through a grid's own samples, it would be a staircase."""

import numpy as np

from fitreel.core.dataset import Floats
from fitreel.stage.terrain.grid import HIGHEST

FINER = 3  # fine samples to one of the grid's, along each side
_REACH = 3 * FINER
_BELL = np.exp(-0.5 * (np.arange(-_REACH, _REACH + 1) / FINER) ** 2)
FAINT = 0.01  # so that near the edge, presence is the least of the fields that it is traced with


def across_poles(costs: Floats, reach: int) -> np.ndarray:
    """The samples within this reach of where the cost leaps against its slope, as tan(x) does."""
    near = np.zeros(costs.shape, bool)
    for values, marks in ((costs, near), (costs.T, near.T)):
        with np.errstate(all="ignore"):
            moves = np.diff(values, axis=0)
            before, leap, after = moves[1:-3], moves[2:-2], moves[3:-1]
            is_steepening = (before / moves[:-4] > 1.5) & (after / moves[4:] > 1.5)
            rows, columns = np.nonzero(is_steepening & (leap / before < -2) & (leap / after < -2))
        for shift in range(3 - reach, 3 + reach):
            marks[(rows + shift).clip(0, len(values) - 1), columns] = True
    return near


def with_a_clean_edge(is_ground: np.ndarray, *fields: Floats) -> tuple[Floats, list[Floats]]:
    """From fine samples, a grid's presence and its fields. Those are smoothed near the edge, and run on past it."""
    cover = _blurred(is_ground.astype(float))
    own_share = ((cover - 0.7) / 0.3).clip(0, 1) ** 2 * is_ground[::FINER, ::FINER]
    known = [np.where(is_ground, np.minimum(field, HIGHEST), 0) for field in fields]
    with np.errstate(all="ignore"):
        smooth = [
            own_share * each[::FINER, ::FINER] + (1 - own_share) * _blurred(each) / cover for each in known
        ]
    return np.where(cover > 0.999, HIGHEST, FAINT * (cover - 0.5)), smooth


def _blurred(fine: Floats) -> Floats:
    """At the grid's samples."""
    for _ in range(2):
        padded = np.pad(fine, ((_REACH, _REACH), (0, 0)), mode="edge")
        shifted = (padded[at : at + len(fine) : FINER] for at in range(len(_BELL)))
        fine = np.transpose(
            sum(weight * each for weight, each in zip(_BELL / _BELL.sum(), shifted, strict=True))
        )
    return fine
