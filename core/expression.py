"""Arithmetic in x and y, as a user types it. It is parsed into functions of arrays, and never run as code."""

import ast
import warnings
from collections.abc import Callable
from typing import Any

import numpy as np

from fitreel.core.errors import OptionError

LONGEST, DEEPEST = 1000, 100  # characters, and operations inside one another

# A value, and its two partial derivatives as the real and imaginary parts of one number.
Dual = tuple[Any, Any]
Function = Callable[[Any, Any], Dual]

_SPELLINGS = str.maketrans(
    {"^": "**", "−": "-", "×": "*", "·": "*", "²": "**2", "³": "**3", "π": "pi", "\n": " "}
)
_CONSTANTS = {"pi": np.pi, "e": np.e}
# Each operation, then its derivative by each argument, given the arguments and the result.
_FUNCTIONS: dict[str, tuple[Callable[..., Any], ...]] = {
    "abs": (np.abs, lambda a, _: np.sign(a)),
    "sqrt": (np.sqrt, lambda a, root: 0.5 / root),
    "exp": (np.exp, lambda a, power: power),
    "log": (np.log, lambda a, _: 1 / a),
    "ln": (np.log, lambda a, _: 1 / a),
    "log2": (np.log2, lambda a, _: 1 / (a * np.log(2))),
    "log10": (np.log10, lambda a, _: 1 / (a * np.log(10))),
    "sin": (np.sin, lambda a, _: np.cos(a)),
    "cos": (np.cos, lambda a, _: -np.sin(a)),
    "tan": (np.tan, lambda a, tan: 1 + tan * tan),
    "asin": (np.arcsin, lambda a, _: (1 - a * a) ** -0.5),
    "acos": (np.arccos, lambda a, _: -((1 - a * a) ** -0.5)),
    "atan": (np.arctan, lambda a, _: 1 / (1 + a * a)),
    "sinh": (np.sinh, lambda a, _: np.cosh(a)),
    "cosh": (np.cosh, lambda a, _: np.sinh(a)),
    "tanh": (np.tanh, lambda a, tanh: 1 - tanh * tanh),
    "min": (np.minimum, lambda a, b, _: a <= b, lambda a, b, _: a > b),
    "max": (np.maximum, lambda a, b, _: a >= b, lambda a, b, _: a < b),
}
_OPERATORS: dict[type, tuple[Callable[..., Any], ...]] = {
    ast.UAdd: (lambda a: a, lambda *_: 1),
    ast.USub: (lambda a: -a, lambda *_: -1),
    ast.Add: (lambda a, b: a + b, lambda *_: 1, lambda *_: 1),
    ast.Sub: (lambda a, b: a - b, lambda *_: 1, lambda *_: -1),
    ast.Mult: (lambda a, b: a * b, lambda a, b, _: b, lambda a, b, _: a),
    ast.Div: (lambda a, b: a / b, lambda a, b, _: 1 / b, lambda a, b, share: -share / b),
    ast.Pow: (
        lambda a, b: a**b,
        lambda a, b, _: b * a ** (b - (b != 0)),
        lambda a, b, power: power * np.log(a),
    ),
}
_WITH_CORNERS = {"abs", "min", "max", "sqrt"}


def parse(text: str) -> tuple[ast.expr, Function, bool]:
    """The checked tree, its function of x and y, and whether that can have corners."""
    if len(text) > LONGEST:
        raise OptionError(f"--objective may have {LONGEST:,} characters, and this has {len(text):,}.")
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(text.translate(_SPELLINGS).strip(), mode="eval").body
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        raise OptionError(
            f"--objective {text!r} is not arithmetic that can be read. Close each bracket, nest at most "
            f'{DEEPEST} deep, and write out each product, as in "(1-x)^2 + 2*y".'
        ) from None
    function, names = _built(tree, 0), {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}
    if not names & {"x", "y"}:
        raise OptionError(f"--objective {text!r} has neither x nor y in it, so there is nothing to descend.")
    return tree, function, bool(names & _WITH_CORNERS)


def _built(node: ast.expr, depth: int) -> Function:
    if depth > DEEPEST:
        raise OptionError(f"--objective is too deep: it may nest {DEEPEST} operations inside one another.")
    match node:
        case ast.Name("x"):
            return lambda x, y: (x, 1)
        case ast.Name("y"):
            return lambda x, y: (y, 1j)
        case ast.Name(name) if name in _CONSTANTS:
            return _constant(_CONSTANTS[name])
        case ast.Constant(number) if type(number) in (int, float):
            return _constant(float(str(number)))  # a huge whole number becomes infinite, and does not raise
        case ast.UnaryOp(operator, argument) if type(operator) in _OPERATORS:
            return _applied(_OPERATORS[type(operator)], [argument], depth)
        case ast.BinOp(left, operator, right) if type(operator) in _OPERATORS:
            return _applied(_OPERATORS[type(operator)], [left, right], depth)
        case ast.Call(ast.Name(name), arguments, []) if name in _FUNCTIONS:
            if len(arguments) != (count := len(_FUNCTIONS[name]) - 1):
                raise OptionError(f"In --objective, {name} takes {count} argument{'s' * (count > 1)}.")
            return _applied(_FUNCTIONS[name], arguments, depth)
        case ast.Name(name) | ast.Call(ast.Name(name)) if name not in {*_FUNCTIONS, *_CONSTANTS, "x", "y"}:
            known = ", ".join(["x", "y", *_CONSTANTS, *_FUNCTIONS])
            raise OptionError(f"--objective has the unknown name {name!r}. It may use: {known}.")
    raise OptionError(
        "--objective takes numbers, x, y, + - * / ^ and functions such as sin(x), with every product written "
        f"out. It cannot use {ast.unparse(node)[:60]!r}."
    )


def _constant(number: float) -> Function:
    dual = np.float64(number), None
    return lambda x, y: dual


def _applied(rules: tuple[Callable[..., Any], ...], arguments: list[ast.expr], depth: int) -> Function:
    operation, *derivatives = rules
    inner = [_built(argument, depth + 1) for argument in arguments]

    def function(x: Any, y: Any) -> Dual:
        values, slopes = zip(*[each(x, y) for each in inner], strict=True)
        result, total = operation(*values), None
        for derivative, slope in zip(derivatives, slopes, strict=True):
            if slope is not None:
                part = derivative(*values, result) * slope
                total = part if total is None else total + part
        return result, total

    return function
