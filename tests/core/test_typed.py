import math

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.optimize import minimize

import fitreel
from fitreel.core.typed import Typed

ROSENBROCK, HIMMELBLAU = "(1-x)^2 + 100*(y-x^2)^2", "(x**2 + y - 11)**2 + (x + y**2 - 7)**2"


@pytest.mark.parametrize(
    ("text", "function"),
    [
        ("-x^2 + 2^-y/3 - x^y", lambda x, y: -(x**2) + 2**-y / 3 - x**y),
        ("x² − π×y", lambda x, y: x * x - math.pi * y),
        ("sin(x)*cos(y) + tan(x/e)", lambda x, y: math.sin(x) * math.cos(y) + math.tan(x / math.e)),
        (
            "log(x) + ln(y)*log2(x) + log10(y)",
            lambda x, y: math.log(x) + math.log(y) * math.log2(x) + math.log10(y),
        ),
        ("sqrt(x)*exp(y) + abs(x-y)", lambda x, y: x**0.5 * math.exp(y) + abs(x - y)),
        ("asin(x) * acos(y) + atan(x*y)", lambda x, y: math.asin(x) * math.acos(y) + math.atan(x * y)),
        ("sinh(x) / cosh(y) + tanh(x)", lambda x, y: math.sinh(x) / math.cosh(y) + math.tanh(x)),
        ("min(x, y) + max(x, 2*y)^2", lambda x, y: min(x, y) + max(x, 2 * y) ** 2),
        ("y", lambda x, y: y),
    ],
)
def test_values_and_gradients(text, function):
    points, typed, h = np.random.default_rng(0).uniform(0.1, 0.9, (20, 2)), Typed(text), 1e-6
    slopes = [
        (function(x + h, y) - function(x - h, y), function(x, y + h) - function(x, y - h)) for x, y in points
    ]
    assert_allclose(typed.cost(points), [function(*point) for point in points])
    assert_allclose(typed.gradient(points), np.array(slopes) / (2 * h), atol=1e-6)
    assert_allclose(typed.gradient(points[0]), typed.gradient(points)[0])


@pytest.mark.parametrize(
    ("text", "start", "end"),
    [
        (ROSENBROCK, (-1.5, 2), (1, 1)),
        ("(x-1000)^2/1e9 + (y+500)^2/1e8", (None, None), (1000, -500)),
        ("x - log(x) + (y-3)^2", (20, 0), (1, 3)),
        ("abs(x-2) + 3*abs(y+x)", (None, None), (2, -2)),
        ("x^4 + y^4", (None, None), (0, 0)),
        ("sqrt(1 + x^2 + y^2)", (40, 3), (0, 0)),
    ],
)
def test_defaults_reach_the_minimum(text, start, end):
    run = fitreel.fit(objective=text, start_x=start[0], start_y=start[1]).run
    assert run.status == "converged"
    assert_allclose(run.coefficients, end, atol=1e-6, rtol=1e-6)


@pytest.mark.parametrize("optimizer", ["gd", "momentum", "nesterov", "adam"])
@pytest.mark.parametrize("start", [(2, 1), (-2, 2), (-3, -2), (3, -2)])
def test_each_start_finds_its_own_valley(start, optimizer):
    best = minimize(lambda p: (p[0] ** 2 + p[1] - 11) ** 2 + (p[0] + p[1] ** 2 - 7) ** 2, start)
    fit = fitreel.fit(objective=HIMMELBLAU, start_x=start[0], start_y=start[1], optimizer=optimizer)
    assert (fit.exact, fit.run.start, fit.run.status) == (None, start, "converged")
    assert_allclose(fit.run.coefficients, best.x, atol=1e-5)


@pytest.mark.parametrize(
    ("text", "start", "why"),
    [
        ("x + y", None, "falls without end"),
        ("x^2 - y^2", 1, "falls without end"),
        ("x^2 - y^2", 0, "saddle"),
        ("log(x) + y^2", None, "edge"),
        ("-exp(-x^2 - y^2)", 100, "level"),
    ],
)
def test_a_run_with_no_minimum_to_reach_says_so(text, start, why):
    run = fitreel.fit(objective=text, start_x=start, start_y=start).run
    assert run.status != "converged"
    assert why in run.note
    assert np.isfinite([*run.coefficients, run.cost]).all()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("x + z", "unknown name 'z'"),
        ("open('made', 'w') and x", "cannot use"),
        ("exec(x)", "unknown name 'exec'"),
        ("x.real", "cannot use"),
        ("2x", "write out each product"),
        ("x(y+1)", "every product"),
        ("", "not arithmetic"),
        ("3 + 4", "neither x nor y"),
        ("sin(x, y)", "sin takes 1 argument"),
        ("x+" * 600 + "x", "1,000 characters"),
        ("-" * 900 + "x", "deep"),
        ("(" * 300 + "x" + ")" * 300, "deep"),
        ("x + 9^9^9^9", "no finite value"),
        ("sqrt(-1 - x^2)", "no finite value"),
    ],
)
def test_what_is_not_arithmetic_is_refused(text, message):
    with pytest.raises(fitreel.OptionError, match=message):
        fitreel.fit(objective=text)
