"""Fits judged on rows that they never saw."""

from dataclasses import dataclass

import numpy as np

from fitreel.core.dataset import Floats
from fitreel.core.models.exact import PolynomialFit, check_fittable, fit_polynomial
from fitreel.core.sampling import Indices, split_rows


@dataclass(frozen=True, eq=False)
class Holdout:
    seen: Indices
    unseen: Indices
    fit: PolynomialFit  # to the seen rows
    unseen_cost: float
    mean: float  # of the seen y
    mean_cost: float  # of guessing that mean for the unseen rows

    @property
    def degree(self) -> int:
        return self.fit.basis.degree

    @property
    def seen_cost(self) -> float:
        return self.fit.cost


def hold_out(x: Floats, y: Floats, seed: int, degree: int = 1, intercept: bool = True) -> Holdout:
    """A fit to a seeded share of the rows, with its error on the rest beside that of guessing the mean."""
    seen, unseen = _fittable_split(x, y, seed)
    return _judge(fit_polynomial(x[seen], y[seen], degree, intercept), x, y, seen, unseen)


def with_more_rows(few: Holdout, x: Floats, y: Floats, seed: int) -> Holdout:
    """The same model, fitted to most of its unseen rows as well."""
    added, unseen = (few.unseen[rows] for rows in split_rows(len(few.unseen), seed))
    seen = np.union1d(few.seen, added)
    return _judge(fit_polynomial(x[seen], y[seen], few.degree, few.fit.basis.intercept), x, y, seen, unseen)


def leave_out(x: Floats, y: Floats, row: int, degree: int, intercept: bool) -> Holdout:
    seen = np.delete(np.arange(len(x)), row)
    return _judge(fit_polynomial(x[seen], y[seen], degree, intercept), x, y, seen, np.array([row]))


def sweep_degrees(x: Floats, y: Floats, seen: Indices, highest: int, intercept: bool = True) -> list[Holdout]:
    """The seen rows fitted at degrees 1 to `highest`, or up to the degree that threads them all."""
    unseen = np.delete(np.arange(len(x)), seen)
    places = np.unique(x[seen])
    highest = min(highest, len(places) - 1 if intercept else int(np.count_nonzero(places)))
    top = fit_polynomial(x[seen], y[seen], highest, intercept)
    with np.errstate(over="ignore", invalid="ignore"):
        sweep = [_judge(top.lowered(degree), x, y, seen, unseen) for degree in range(1, highest + 1)]
    return [holdout for holdout in sweep if np.isfinite(holdout.unseen_cost)]


def _fittable_split(x: Floats, y: Floats, seed: int) -> tuple[Indices, Indices]:
    check_fittable(x, y)
    seen, unseen = split_rows(len(x), seed)
    if np.ptp(x[seen]) == 0:  # no line fits one x, so trade a row for one that differs
        other = (x[unseen] != x[seen[0]]).argmax()
        seen[0], unseen[other] = unseen[other], seen[0]
    return np.sort(seen), np.sort(unseen)


def _judge(fit: PolynomialFit, x: Floats, y: Floats, seen: Indices, unseen: Indices) -> Holdout:
    answers = y[unseen]
    mean = float(y[0] + np.mean(y[seen] - y[0]))  # exact for a constant y
    unseen_cost = float(np.mean((answers - fit.predict(x[unseen])) ** 2))
    return Holdout(seen, unseen, fit, unseen_cost, mean, float(np.mean((answers - mean) ** 2)))
