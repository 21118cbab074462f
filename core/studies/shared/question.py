"""The x that a film asks about."""

from functools import lru_cache

import numpy as np

from fitreel.core.dataset import Dataset, Floats

_BULK = (0.15, 0.85)  # quantiles of x
_CROWDED = 100  # different x in the bulk; among so many, no gap can be seen
_CHASM = 5  # times the usual gap: the middle of one so wide is far from any row


@lru_cache(maxsize=1)  # several scenes ask, and a table may have millions of rows
def asked_x(dataset: Dataset) -> float:
    """A round x among the bulk of the rows, and whole if they all are. No row has it, if that can be."""
    x, places = dataset.x, np.unique(dataset.x)
    low, high = np.quantile(x, _BULK[0], method="lower"), np.quantile(x, _BULK[1], method="higher")
    bulk, is_whole = places[(low <= places) & (places <= high)], not (places % 1).any()
    if len(bulk) > _CROWDED:
        bulk = np.quantile(x, np.linspace(0.25, 0.75, 11), method="nearest")
        densest = int(np.argmin(np.diff(bulk) * (1 + np.abs(np.arange(10) - 4.5))))  # and near the middle
        return _roundest(float(bulk[densest]), float(bulk[densest + 1]), is_whole)
    gaps = np.diff(bulk)
    usual = np.quantile(np.diff(places), 0.75, method="lower") if len(places) > 1 else 0
    share = np.searchsorted(np.sort(x), bulk[:-1], side="right") / len(x)
    merits = gaps * (share * (1 - share)) ** 3 * (gaps <= _CHASM * usual) * (gaps > is_whole)
    if not merits.any():
        return float(np.quantile(x, 0.5, method="lower"))
    start, gap = bulk[merits.argmax()], gaps[merits.argmax()]
    return _roundest(float(start + 0.2 * gap), float(start + 0.8 * gap), is_whole)


def is_measured(dataset: Dataset) -> bool:
    return bool((dataset.x == asked_x(dataset)).any())


def _roundest(low: float, high: float, is_whole: bool) -> float:
    middle = (low + high) / 2
    coarsest = -int(np.floor(np.log10(high - low or abs(middle) or 1))) - 1
    roundest_first: Floats = np.array(
        [
            round(round(middle * parts, at) / parts, at + 1)
            for at in range(coarsest, coarsest + 3)
            for parts in (1, 2)
        ]
    )
    fits = (low <= roundest_first) & (roundest_first <= high) & ~(is_whole & (roundest_first % 1 != 0))
    return float(roundest_first[fits][0] if fits.any() else round(middle) if is_whole else middle) + 0.0
