"""A few rows fitted at every degree, and what can be said of the result."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import numpy as np

from fitreel.core.dataset import Floats
from fitreel.core.models.exact import check_fittable
from fitreel.core.sampling import Indices, deciding_rows, sample_rows, split_rows
from fitreel.core.studies.shared.holdout import Holdout, sweep_degrees

SEEN_ROWS = 7  # few enough for a curve to memorise them, and for the eye to check that it has
_EDGE = 0.02  # the share of the different x, at each end, that is too far out to aim for
_JITTER = 0.15  # of the gap between two aims
_WORST_ROWS = 5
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

    @property
    def verdict(self) -> Literal["overfits", "holds", "open"]:
        """On the highest degree's unseen cost. It must follow from the seen costs, and outlast the unseen ones."""
        top, line = self.shown(self.top.unseen_cost), self.fits[0]
        seen, unseen, best = map(self.shown, (line.seen_cost, line.unseen_cost, self.best.unseen_cost))
        if top > _CLEARLY * max(seen, unseen) and self.closeness != "level":
            return "overfits"
        return "holds" if top <= _CLEARLY * min(seen, best) else "open"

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


def spread_rows(x: Floats, most: int, seed: int) -> Indices:
    """Rows with different x, at roughly even gaps. Through a clump, a curve's swings are too steep to see."""
    random = np.random.default_rng(seed)
    shuffled = random.permutation(len(x))
    places, first = np.unique(x[shuffled], return_index=True)
    if len(places) >= most + 2:  # the two ends stay unseen, so that the test reaches past the seen rows
        places, first = places[1:-1], first[1:-1]
    low, high = np.quantile(places, [_EDGE, 1 - _EDGE])
    aims, gap = np.linspace(low, high, min(most, len(places)), retstep=True)
    chosen: list[int] = []
    for aim in aims + gap * random.uniform(-_JITTER, _JITTER, len(aims)):
        distances = np.abs(places - aim)
        distances[chosen] = np.inf
        chosen.append(int(distances.argmin()))
    return np.sort(shuffled[first[chosen]])


def every_degree(x: Floats, y: Floats, seed: int, highest: int | None, intercept: bool) -> list[Holdout]:
    """A few rows are seen, and all the rest test the fits: at least as many as in any other split."""
    check_fittable(x, y)
    wanted = max(SEEN_ROWS, (highest or 0) + intercept)
    seen = spread_rows(x, min(wanted, len(split_rows(len(x), seed)[0])), seed)
    return sweep_degrees(x, y, seen, highest or len(seen), intercept)
