"""A few rows fitted at every degree, and what can be said of the result."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Literal

import numpy as np

from fitreel.core.dataset import Dataset, Floats
from fitreel.core.errors import DataError
from fitreel.core.models.exact import PolynomialFit, check_fittable, fit_polynomial
from fitreel.core.sampling import Indices, deciding_rows, sample_rows, split_rows
from fitreel.core.studies.shared.holdout import Holdout, sweep_degrees

SEEN_ROWS = 7  # few enough for a curve to memorise them, and for the eye to check that it has
_EDGE = 0.02  # the share of the different x, at each end, that is too far out to aim for
_JITTER = 0.15  # of the gap between two aims
_WORST_ROWS, _OTHER_FITS, _POOL = 5, 6, 2000
_CLEARLY = 1.25  # times another cost
_ROUNDING = 1e-6  # of y's variance: a smaller cost is too small to chart


@dataclass(frozen=True, eq=False)
class Overfitting:
    fits: list[Holdout]  # from degree 1 up
    y_size: float
    shown: Callable[[float], float]  # a cost as the viewer reads it, by which every verdict is made

    @property
    def top(self) -> Holdout:
        return self.fits[-1]

    @cached_property
    def best(self) -> Holdout:
        """The lowest degree with the least cost on unseen rows."""
        return min(self.fits, key=lambda fit: self.shown(fit.unseen_cost))

    @property
    def negligible(self) -> float:
        return _ROUNDING * self.y_size**2

    @property
    def closeness(self) -> Literal["threads", "closer", "level"]:
        """How the highest degree meets the seen rows, compared with a line."""
        line, top = self.shown(self.fits[0].seen_cost), self.shown(self.top.seen_cost)
        return "level" if top >= 0.8 * line else "closer" if top else "threads"

    def verdict(self, x: Floats, y: Floats) -> Literal["overfits", "one_miss", "holds", "open"]:
        """On the highest degree's unseen cost. It must follow from the costs shown, and not from a single row."""
        top, line = self.shown(self.top.unseen_cost), self.fits[0]
        seen, unseen, best = map(self.shown, (line.seen_cost, line.unseen_cost, self.best.unseen_cost))
        if top > _CLEARLY * max(seen, unseen) and self.closeness != "level":
            curved, straight = (
                (y[line.unseen] - fit.fit.predict(x[line.unseen])) ** 2 for fit in (self.top, line)
            )
            rest = np.delete(curved - straight, curved.argmax())
            return "overfits" if rest.sum() > 0 or not len(rest) else "one_miss"
        return "holds" if top <= _CLEARLY * min(seen, best) else "open"

    @property
    def shape(self) -> Literal["line", "curve", "top"]:
        """Where the unseen cost is lowest. Only between the two ends does its chart make a U."""
        return "line" if self.best.degree == 1 else "top" if self.best is self.top else "curve"

    def reach(self, low: float, high: float) -> tuple[float, float]:
        """The lowest and highest that the highest degree goes between these x."""
        heights = self.top.fit.predict(np.linspace(low, high, 500))
        return float(heights.min()), float(heights.max())

    def unseen_sample(self, x: Floats, y: Floats, most: int, seed: int) -> Indices:
        """Unseen rows, always with those that can make up most of the line's cost or the highest degree's."""
        unseen = self.top.unseen
        misses = np.abs(y[unseen] - self.top.fit.predict(x[unseen]))
        worst = unseen[np.argsort(-misses, kind="stable")[:_WORST_ROWS]]
        needed = np.union1d(worst, np.setdiff1d(deciding_rows(x, y), self.top.seen))
        rest = np.setdiff1d(unseen, needed, assume_unique=True)
        return np.sort(np.append(needed, rest[sample_rows(len(rest), most - len(needed), seed)]))


def spread_rows(x: Floats, most: int, seed: int, jitter: float = _JITTER) -> Indices:
    """Both ends of x, so that no test is an extrapolation, and different x at roughly even gaps between.

    Through a clump, a curve's swings are too steep to see.
    """
    random = np.random.default_rng(seed)
    shuffled = random.permutation(len(x))
    places, first = np.unique(x[shuffled], return_index=True)
    low, high = np.quantile(places, [_EDGE, 1 - _EDGE])
    aims, gap = np.linspace(low, high, min(most, len(places)), retstep=True)
    chosen = [0, len(places) - 1]
    for aim in (aims + gap * random.uniform(-jitter, jitter, len(aims)))[1:-1]:
        distances = np.abs(places - aim)
        distances[chosen] = np.inf
        chosen.append(int(distances.argmin()))
    return np.sort(shuffled[first[chosen]])


@lru_cache(
    maxsize=1
)  # each choice of rows sorts them all, and a scene is played once for each piece of its film
def other_fits(dataset: Dataset, rows: int, degree: int, intercept: bool, seed: int) -> list[PolynomialFit]:
    """To other handfuls of as many rows."""
    pool = np.union1d(sample_rows(len(dataset), _POOL, seed), [dataset.x.argmin(), dataset.x.argmax()])
    x, y, fits = dataset.x[pool], dataset.y[pool], []
    for other in range(1, _OTHER_FITS + 1):
        seen = spread_rows(x, rows, seed + other, jitter=0.7)
        with suppress(DataError):
            fits.append(fit_polynomial(x[seen], y[seen], degree, intercept))
    return fits


def every_degree(x: Floats, y: Floats, seed: int, highest: int | None, intercept: bool) -> list[Holdout]:
    """A few rows are seen, and all the rest test the fits: at least as many as in any other split."""
    check_fittable(x, y)
    wanted = max(SEEN_ROWS, (highest or 0) + intercept)
    seen = spread_rows(x, min(wanted, len(split_rows(len(x), seed)[0])), seed)
    return sweep_degrees(x, y, seen, highest or len(seen), intercept)
