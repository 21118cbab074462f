"""A fit written out as text, finely enough that what is printed has the printed cost."""

from collections.abc import Iterator
from decimal import Context, Decimal
from fractions import Fraction

import numpy as np

from fitreel.core.dataset import Floats
from fitreel.core.problem import Problem

FIGURES = 6  # of the cost, and the fewest of a coefficient
CALCULATOR_FIGURES, MOST_FIGURES = 14, 400


def equation(problem: Problem, weights: Floats) -> str:
    """In powers of x or, where these cancel past a calculator's digits, of x less a value in its range."""
    fit, cost = problem.fit, float(problem.cost(weights))
    offset = problem.factor @ (weights - problem.best)
    # Fractions, since the cancelling would swallow a double's digits too.
    own = np.array([*map(Fraction, fit.weights + np.linalg.solve(fit.factor, offset))])
    noise = 1e-14 * float(np.abs(problem.y).max())
    for origin, columns, written in _spellings(problem, weights, own):
        text, slips = _joined(written, origin), _on_columns([*map(Fraction, written)], columns) - own
        if np.abs(slips).max() < 1e150:
            moved = fit.factor @ slips.astype(float)
            seen = problem.best_cost + np.square(offset + moved).sum()
            if f"{seen:.{FIGURES}g}" == f"{cost:.{FIGURES}g}" or np.hypot.reduce(abs(moved)) <= noise:
                break
    return text


def _spellings(
    problem: Problem, weights: Floats, own: np.ndarray
) -> Iterator[tuple[Decimal, np.ndarray, list[Decimal]]]:
    """Shortest first: the origin, the basis about it, and the rounded coefficients."""
    low, high = Decimal(problem.x.min()), Decimal(problem.x.max())
    middle = round((low + high) / 2, 1 - (high - low).adjusted()) if problem.intercept else Decimal(0)
    for origin, most in ((Decimal(0), CALCULATOR_FIGURES), (middle, MOST_FIGURES)):
        columns = _columns(problem, Fraction(origin))
        exact = own @ columns if most == MOST_FIGURES else [*map(Fraction, problem.coefficients(weights))]
        for figures in range(FIGURES, most + 1):
            yield origin, columns, [Context(figures).divide(*each.as_integer_ratio()) for each in exact]


def _columns(problem: Problem, origin: Fraction) -> np.ndarray:
    """A row for each column of the fit's basis, holding its coefficients in powers of x − origin."""
    basis = problem.fit.basis
    rows = np.full((basis.degree + 1,) * 2, Fraction(0))
    rows[0, 0] = Fraction(1)
    for j, (node, span) in enumerate(zip(basis.nodes, basis.spans, strict=True)):
        rows[j + 1] = (np.roll(rows[j], 1) - (Fraction(node) - origin) * rows[j]) / Fraction(span)
    return rows[basis.kept]


def _on_columns(coefficients: list[Fraction], columns: np.ndarray) -> np.ndarray:
    """The weights on these columns that give this polynomial, taken off from the highest power down."""
    left, weights = np.array(coefficients), []
    for back, column in enumerate(columns[::-1], 1):
        weights.append(left[-back] / column[-back])
        left = left - weights[-1] * column
    return np.array(weights[::-1])


def _joined(coefficients: list[Decimal], origin: Decimal) -> str:
    x = f"(x - {_text(origin)})".replace("- -", "+ ") if origin else "x"
    powers = ["", f" {x}", *(f" {x}^{power}" for power in range(2, len(coefficients)))]
    terms = [_text(value) + power for value, power in zip(coefficients, powers, strict=True)]
    return "y = " + " + ".join(reversed(terms)).replace("+ -", "- ")


def _text(value: Decimal) -> str:
    value = value.normalize(Context(MOST_FIGURES))
    is_plain = -5 < value.adjusted() < max(FIGURES, len(value.as_tuple().digits))
    return f"{value:f}" if is_plain else f"{value:e}"
