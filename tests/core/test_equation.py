import re
from fractions import Fraction

import numpy as np
import pytest

from fitreel.core.equation import equation
from fitreel.core.models.polynomial import Polynomial


def cost_of(text, x, y, number):
    """The printed equation worked out on every row, in this kind of number."""
    sums = re.sub(r"(?<![\^\d])\d[\d.]*(e[-+]\d+)?", r"number('\g<0>')", text.removeprefix("y = "))
    code = compile(re.sub(r"\) (?=[x(])", ") * ", sums).replace("^", "**"), "equation", "eval")
    misses = (eval(code, {"number": number, "x": number(a)}) - number(b) for a, b in zip(x, y, strict=True))
    return float(sum(miss**2 for miss in misses) / len(x))


@pytest.mark.parametrize("seed", range(40))
def test_the_printed_equation_gives_the_printed_cost(seed):
    random = np.random.default_rng(seed)
    along = np.sort(random.random(30))
    x = random.choice([0, -40, 1990, 1.7e9]) + along * random.choice([1e-2, 30, 1e5])
    y = random.choice([0, 1e6]) + 50 * along**2 + random.normal(size=30) * random.choice([1e-3, 1])
    problem = Polynomial(x, y, degree=int(random.choice([1, 2, 4, 9, 20])), intercept=seed % 5 > 0)
    for weights in (problem.best, problem.default_start):
        assert cost_of(equation(problem, weights), x, y, Fraction) == pytest.approx(
            problem.cost(weights), 1e-5
        )


@pytest.mark.parametrize("degree", [1, 4, 8])
def test_a_curve_through_years_can_be_worked_out_in_doubles(degree):
    x = np.arange(1985.0, 2021)
    y = 340 + 1.5 * (x - 1985) + np.sin(x)
    problem = Polynomial(x, y, degree)
    expected = np.mean((np.polynomial.Polynomial.fit(x, y, degree)(x) - y) ** 2)
    assert cost_of(equation(problem, problem.best), x, y, float) == pytest.approx(expected, 1e-5)
