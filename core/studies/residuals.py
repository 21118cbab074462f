"""What a fit leaves over: whether its residuals follow a curve or fan out, and its cost on the way from the mean."""

import math
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Literal

import numpy as np

from fitreel.core.dataset import Floats
from fitreel.core.errors import DataError
from fitreel.core.models.exact import PolynomialFit, fit_polynomial, row_blocks
from fitreel.core.models.polynomial import Polynomial
from fitreel.core.sampling import Indices

LUCK = 0.025  # for each of two tests, so that noise passes for a curve about one time in twenty
_SLIGHT = 0.01  # a curve that removes less of the cost is not worth its knob, however many rows prove it
_ROUNDING = 1e-13  # of the largest y
_ALONE = 0.01  # a row whose leverage is so near to 1 is fitted whatever its y
_UNEVEN = 6.635  # luck takes a χ² with one degree of freedom past this one time in a hundred
_PLAINLY_WIDER = 1.5  # times, at one end of a funnel than at the other

Verdict = Literal["bend", "slight", "none", "shaky", "few", "exact"]


@dataclass(frozen=True, eq=False)
class Pattern:
    """`curve` is the fit of a higher degree that was tried. It is the fit itself where none could be."""

    verdict: Verdict
    curve: PolynomialFit
    luck: PolynomialFit | None = None  # if the bend may be luck, the largest one that could be


def degree_of(fit: PolynomialFit) -> int:
    return len(fit.weights) - fit.basis.intercept


def pattern_in(x: Floats, y: Floats, fit: PolynomialFit) -> Pattern:
    """Tries the next power of x and the one after it, since a U needs the one and an S the other."""
    if fit.cost <= (_ROUNDING * np.abs(y).max()) ** 2:
        return Pattern("exact", fit)
    tried: list[tuple[PolynomialFit, float, float]] = []
    with suppress(DataError):  # there are too few values of x
        for more in range(1, min(3, len(x) - len(fit.weights))):
            curve = fit_polynomial(x, y, degree_of(fit) + more, fit.basis.intercept)
            tried.append((curve, *margins(x, y, curve)))
    if not tried:
        return Pattern("few", fit)
    gains = -np.diff([fit.cost, *(curve.cost for curve, _, _ in tried)])
    for curve, usual, robust in (tried[place] for place in np.argsort(-gains)):
        if abs(curve.weights[-1]) > max(usual, robust):
            return Pattern("bend" if curve.cost < (1 - _SLIGHT) * fit.cost else "slight", curve)
    curve, usual, _ = tried[0]
    if abs(curve.weights[-1]) > usual:
        return Pattern("shaky", curve)
    bend = np.linalg.inv(curve.factor)[
        :, -1
    ]  # the part of the highest power that no lower one can stand in for
    return Pattern("none", curve, replace(curve, weights=usual / bend[-1] * bend))


def margins(x: Floats, y: Floats, fit: PolynomialFit) -> tuple[float, float]:
    """How large the highest power's weight must be to pass a t-test: the usual one, and a robust one.

    That has MacKinnon and White's HC3 standard error, and a degree of freedom for each row that in effect
    decides the weight. So an uneven spread, or one far row, seldom passes for a curve.
    """
    to_orthonormal, rows = np.linalg.inv(fit.factor), len(x)
    squares = fourths = 0.0
    for block in row_blocks(rows):
        columns = fit.basis.columns(x[block])
        orthonormal = columns @ to_orthonormal
        free, top = 1 - np.square(orthonormal).sum(axis=1) / rows, orthonormal[:, -1]
        misses = y[block] - columns @ fit.weights
        squares += float(np.square(top * misses / free).sum()) if free.min() > _ALONE else math.inf
        fourths += float((top**4).sum())
    scale, freedom = float(to_orthonormal[-1, -1]), rows - len(fit.weights)
    usual = _critical_t(freedom) * math.sqrt(fit.cost / freedom)
    robust = _critical_t(min(freedom, max(rows**2 / fourths, 1))) * math.sqrt(squares) / rows
    return scale * usual, scale * robust


def _critical_t(freedom: float) -> float:
    """Student's t is √freedom times the tangent of an angle whose density is a power of its cosine."""
    angles = np.linspace(0, min(math.pi / 2, 12 / math.sqrt(freedom)), 2001)
    density = np.cos(angles) ** (freedom - 1)
    within = np.append(0, np.cumsum(density[1:] + density[:-1]))
    return math.sqrt(freedom) * math.tan(np.interp((1 - LUCK) * within[-1], within, angles))


def unevenness(x: Floats, misses: Floats) -> float:
    """Breusch and Pagan's statistic in Koenker's form. It is taken on the ranks of x, so that no one row decides."""
    _, place, ties = np.unique(x, return_inverse=True, return_counts=True)
    ranks, squares = (np.cumsum(ties) - ties / 2)[place], np.square(misses / np.abs(misses).max())
    return len(x) * float(np.corrcoef(ranks, squares)[0, 1]) ** 2 if squares.std() > 1e-9 else 0.0


@dataclass(frozen=True, eq=False)
class Funnel:
    """Its straight edges have these heights at the two ends of x, and hold 19 misses in 20."""

    ends: Floats
    heights: Floats

    @property
    def side(self) -> Literal["left", "right"]:
        """The wide one."""
        return "left" if self.heights[0] > self.heights[1] else "right"

    def edge(self, x: Floats) -> Floats:
        return np.interp(x, self.ends, self.heights)


def funnel_in(x: Floats, misses: Floats) -> Funnel | None:
    """If the spread is too uneven for luck, and plainly so between the first tenth of the rows and the last."""
    sizes, (low, high), ends = np.abs(misses), np.quantile(x, [0.1, 0.9]), np.array([x.min(), x.max()])
    usual = np.array([sizes[x <= low].mean(), sizes[x >= high].mean()])
    narrow, wide = usual if (x - x.mean()) @ sizes > 0 else usual[::-1]
    if wide <= _PLAINLY_WIDER * narrow or unevenness(x, misses) < _UNEVEN:
        return None
    usual = np.maximum(usual, wide / 20)
    return Funnel(ends, usual * np.quantile(sizes / np.interp(x, ends, usual), 0.95))


@dataclass(frozen=True, eq=False)
class Leftovers:
    problem: Polynomial
    mean: float
    apart: float  # the mean square gap between the fit and the mean
    pattern: Pattern
    remaining: Verdict  # of the curve's own residuals, if it is taken up
    funnel: Funnel | None  # in those, or else in the fit's

    def typical_rows(self, x: Floats, y: Floats, count: int) -> Indices:
        """Of these rows, so many, spread evenly from the one that the fit helps least to the one that it helps most."""
        gains = (y - self.mean) ** 2 - (y - self.problem.fit.predict(x)) ** 2
        return np.argsort(gains)[((np.arange(count) + 0.5) * len(x) / count).astype(int)]

    def cost_between(self, share: float) -> float:
        """Of the guess that is this share of the way from the mean to the fit."""
        ends = (1 - share) * self.problem.variance + share * self.problem.best_cost
        return max(ends - share * (1 - share) * self.apart, 0.0)


@lru_cache(maxsize=1)  # it reads every row, and a scene is played once for each piece of its film
def leftovers(problem: Polynomial) -> Leftovers:
    x, y, fit = problem.x, problem.y, problem.fit
    mean, pattern = float(y.mean()), pattern_in(x, y, fit)
    remaining = pattern_in(x, y, pattern.curve) if pattern.verdict == "bend" else pattern
    misses = y - (pattern.curve if pattern.verdict == "bend" else fit).predict(x)
    # A bend that is still left would pass for an uneven spread.
    funnel = None if remaining.verdict in ("exact", "bend") else funnel_in(x, misses)
    apart = float(np.mean((fit.predict(x) - mean) ** 2))
    return Leftovers(problem, mean, apart, pattern, remaining.verdict, funnel)
