"""A fit written out as text, finely enough that what is printed has the printed cost."""

from collections.abc import Iterator
from decimal import Context, Decimal
from fractions import Fraction

import numpy as np

from fitreel.core.dataset import Floats
from fitreel.core.models.least_squares import LeastSquares
from fitreel.core.models.plane import Plane
from fitreel.core.models.polynomial import Polynomial

FIGURES = 6  # of the cost, and the fewest of a coefficient
CALCULATOR_FIGURES, MOST_FIGURES = 14, 400


def equation(model: LeastSquares, weights: Floats) -> str:
    """Its right side."""
    if isinstance(model, Polynomial):
        return _in_powers(model, weights)
    assert isinstance(model, Plane)
    for figures in range(FIGURES, 18):
        written = [Context(figures).create_decimal(each) for each in model.coefficients(weights).tolist()]
        moved = model.weights([*map(float, written)]) - weights
        if model.excess(moved) <= max(0.01**FIGURES * float(model.cost(weights)), 1e-28 * model.cost_size):
            break
    terms = [f"{_text(value)} {name}" for value, name in zip(written[1:], model.names, strict=True)]
    return _summed([*terms, _text(written[0])])


def _in_powers(problem: Polynomial, weights: Floats) -> str:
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
    problem: Polynomial, weights: Floats, own: np.ndarray
) -> Iterator[tuple[Decimal, np.ndarray, list[Decimal]]]:
    """Shortest first: the origin, the basis about it, and the rounded coefficients."""
    low, high = Decimal(problem.x.min()), Decimal(problem.x.max())
    middle = round((low + high) / 2, 1 - (high - low).adjusted()) if problem.intercept else Decimal(0)
    for origin, most in ((Decimal(0), CALCULATOR_FIGURES), (middle, MOST_FIGURES)):
        columns = _columns(problem, Fraction(origin))
        exact = own @ columns if most == MOST_FIGURES else [*map(Fraction, problem.coefficients(weights))]
        for figures in range(FIGURES, most + 1):
            yield origin, columns, [Context(figures).divide(*each.as_integer_ratio()) for each in exact]


def _columns(problem: Polynomial, origin: Fraction) -> np.ndarray:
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
    return _summed(terms[::-1])


def _summed(terms: list[str]) -> str:
    return " ".join([terms[0], *(f"- {term[1:]}" if term[0] == "-" else f"+ {term}" for term in terms[1:])])


def _text(value: Decimal) -> str:
    value = value.normalize(Context(MOST_FIGURES))
    is_plain = -5 < value.adjusted() < max(FIGURES, len(value.as_tuple().digits))
    return f"{value:f}" if is_plain else f"{value:e}"
