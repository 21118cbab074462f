"""The best fit's equation, with the places that it needs to give the cost and the answers shown beside it."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np
from numpy.polynomial.polynomial import polyval

from fitreel.core.dataset import Floats
from fitreel.core.errors import DataError
from fitreel.core.models.polynomial import Polynomial
from fitreel.stage.frame.look import theme
from fitreel.stage.numbers import Digits, number, power_of, superscript
from fitreel.stage.text import Spans
from fitreel.stage.type.line_digits import LineDigits

_MOST_PLAIN_FIGURES = 9
_MOST_EXTRA_PLACES = 12


def best_equation(
    problem: Polynomial,
    beside: LineDigits | None = None,
    asked: Sequence[float] = (),
    written: Callable[[float], str] = str,
) -> Spans:
    """ŷ = 0.212x − 0.309, with each number in the colour of its meaning. Empty if no true one can be written.

    Where the terms would nearly cancel, x is counted from a round value in its range.
    """
    answers = [*map(written, problem.predict(problem.best, asked))]
    middle = round(float(problem.x.min() + problem.x.max()) / 2, -power_of(float(np.ptp(problem.x))))
    origins = [0.0, middle] if problem.intercept and middle else [0.0]
    for origin in origins:
        try:
            fit = replace(problem, x=problem.x - origin) if origin else problem
        except DataError:
            break
        costs, values = LineDigits(fit, fit.best, beside), fit.coefficients(fit.best)
        digits = _answering(costs.coefficients, values, np.subtract(asked, origin), answers, written)
        if not digits:
            continue
        cost = float(fit.cost(fit.weights(_read(digits, values))))
        is_short = max(each.places + each.power + 1 for each in digits) <= _MOST_PLAIN_FIGURES
        if costs.shown(cost) == costs.shown(fit.best_cost) and (is_short or origin == origins[-1]):
            return _spans(digits, values, origin, problem.intercept)
    return []


def _read(digits: Sequence[Digits], values: Floats) -> Floats:
    return np.array([each.rounded(value) for each, value in zip(digits, values, strict=True)])


def _answering(
    digits: Sequence[Digits],
    values: Floats,
    asked: Floats,
    answers: list[str],
    written: Callable[[float], str],
) -> list[Digits]:
    """With places added until the answers come out, or none if they never do."""
    digits, reach = list(digits), np.abs(asked).max(initial=1e-300) ** np.arange(len(values))
    for _ in range(_MOST_EXTRA_PLACES):
        read = _read(digits, values)
        if [*map(written, polyval(asked, read))] == answers:
            return digits
        worst = int((np.abs(read - values) * reach).argmax())
        digits[worst] = Digits(digits[worst].places + 1, digits[worst].power)
    return []


def _spans(digits: Sequence[Digits], values: Floats, origin: float, intercept: bool) -> Spans:
    colors = theme()
    x = f" (x {'−' if origin > 0 else '+'} {number(abs(origin), 15)})" if origin else "x"
    spans = [("ŷ", colors.model), (" = ", colors.text)]
    for power in reversed(range(0 if intercept else 1, len(values))):
        text = digits[power](float(values[power]))
        if len(spans) > 2:
            spans.append((" − " if text.startswith("−") else " + ", colors.text))
            text = text.removeprefix("−")
        spans.append((text, {0: colors.intercept, 1: colors.slope}.get(power, colors.text)))
        if power:
            gap = " " * (not origin)
            spans.append((gap + x + (superscript(power) if power > 1 else ""), colors.text))
    return spans
