"""A typed cost as maths. It is spelt out from the checked tree, so nothing that the user wrote is read as markup."""

import ast
import math
from collections.abc import Iterator
from dataclasses import replace

from fitreel.stage.formula import Formula
from fitreel.stage.frame.layout import Region
from fitreel.stage.frame.look import em
from fitreel.stage.numerals import numerals
from fitreel.stage.type.typst_outlines import typeset_maths

_NAME, _LEFT_OUT = "{{J: error}};(x, y)", "dots.c"
_SUM, _PRODUCT, _POWER, _WHOLE = range(4)  # how tightly each holds together
_FUNCTIONS = {"log2": "log_2", "log10": "log_10", "asin": "arcsin", "acos": "arccos", "atan": "arctan"}
_DEPTHS = (100, 8, 6, 5, 4, 3, 2, 1, 0)  # to which a term is written out, until it fits
_LINE, _MOST_TERMS = 1.6, 40  # the first in ems


def spelt(node: ast.expr, depth: int = _DEPTHS[0], is_raised: bool = False) -> tuple[str, int]:
    """Typst maths, and how tightly it holds together. What lies deeper than `depth` becomes three dots."""

    def inner(part: ast.expr, least: int = _SUM, is_raised: bool = is_raised) -> str:
        source, hold = spelt(part, depth - 1, is_raised)
        return source if hold >= least else f"({source})"

    match node:
        case ast.Name(name):
            return name, _WHOLE
        case ast.Constant(value):
            return _number(float(str(value)))
        case _ if depth <= 0:
            return _LEFT_OUT, _SUM
        case ast.UnaryOp(ast.UAdd(), part):
            return spelt(part, depth, is_raised)
        case ast.UnaryOp() | ast.BinOp(_, ast.Add() | ast.Sub()):
            terms = [*terms_of(node, depth - 1, is_raised)]
            return " ".join(terms if len(terms) <= depth + 1 else [*terms[:depth], f"+ {_LEFT_OUT}"]), _SUM
        case ast.BinOp(left, ast.Mult(), right):
            sign = ""
            if isinstance(left, ast.UnaryOp) and isinstance(left.op, ast.USub):
                sign, left = "-", left.operand
            first, second = inner(left, _PRODUCT), inner(right, _PRODUCT)
            needs_a_dot = second.startswith(('"', "frac")) or (is_raised and "slash" in first)
            needs_a_dot |= isinstance(left, ast.Call) and isinstance(right, ast.Name)
            return f"{sign}{first} {'dot ' * needs_a_dot}{second}", _SUM if sign else _PRODUCT
        case ast.BinOp(left, ast.Div(), right):
            if is_raised:
                return f"{inner(left, _PRODUCT)} slash {inner(right, _POWER)}", _PRODUCT
            return f"frac({inner(left)}, {inner(right)})", _POWER
        case ast.BinOp(left, _, right):
            return f"{inner(left, _WHOLE)}^({inner(right, is_raised=True)})", _POWER
        case ast.Call(ast.Name("abs" | "sqrt" as name), [part]):
            return f"{name}({inner(part)})", _WHOLE if name == "abs" else _POWER
        case ast.Call(ast.Name(name), parts):
            return f"{_FUNCTIONS.get(name, name)} ({', '.join(map(inner, parts))})", _POWER
    raise AssertionError(ast.dump(node))


def _number(value: float) -> tuple[str, int]:
    if math.isinf(value):
        return "infinity", _WHOLE
    digits, _, power = (f"{value:g}" if float(f"{value:g}") == value else f"{value:.15g}").partition("e")
    written = '"' + digits.replace(".", numerals().point) + '"'
    if not power:
        return written, _WHOLE
    return f'{written} times "10"^({int(power)})'.removeprefix('"1" times '), _PRODUCT


def terms_of(node: ast.expr, depth: int = _DEPTHS[0], is_raised: bool = False) -> Iterator[str]:
    """Those of its outermost sum, each with its sign."""
    match node:
        case ast.BinOp(left, ast.Add() | ast.Sub() as operator, right):
            yield from terms_of(left, depth, is_raised)
            sign = "+" if isinstance(operator, ast.Add) else "-"
        case ast.UnaryOp(ast.USub(), right):
            sign = "-"
        case _:
            yield spelt(node, depth, is_raised)[0]
            return
    source, hold = spelt(right, depth, is_raised)
    yield f"{sign} {source if hold > _SUM or source == _LEFT_OUT else f'({source})'}"


def written_cost(tree: ast.expr, region: Region) -> Formula:
    """At the region's top left, as large as will fit. One that is too long for any legible size is abridged."""
    for size in (em("value"), em("large"), em("body"), em("small")):
        ems, tall = region.width / size, region.height / size
        lines = _lines([*terms_of(tree)], ems)
        if (len(lines) <= (3 if region.width < 3 * region.height else 1) or size <= em("body")) and _fits(
            lines, ems, tall
        ):
            return _formula(lines, region, size)
    for depth in _DEPTHS:
        lines = _lines([*terms_of(tree, depth)], ems - 2.5)
        for kept in range(min(len(lines), int(tall / _LINE) + 1), 0, -1):
            shown = [*lines[: kept - 1], lines[kept - 1] + f" + {_LEFT_OUT}" * (kept < len(lines))]
            if (kept > 1 or lines[0] != f"{_NAME} =") and _fits(shown, ems, tall):
                return _formula(shown, region, size)
    return _formula([f"{_NAME} = {_LEFT_OUT}"], region, size)


def _lines(terms: list[str], ems: float) -> list[str]:
    """Its name has a line of its own, unless that takes one line more."""
    name = f"{_NAME} ="
    if typeset_maths(whole := " ".join([name, *terms])).width <= ems:
        return [whole]
    return min([name, *_filled(terms, ems)], _filled([name, *terms], ems), key=len)


def _filled(pieces: list[str], ems: float) -> list[str]:
    lines, used = list[str](), math.inf
    for piece in pieces[:_MOST_TERMS]:
        width = typeset_maths(piece).width + 0.55
        if used + width > ems:
            lines, used = [*lines, ""], 0.0
        lines[-1], used = f"{lines[-1]} {piece}".strip(), used + width
    return lines + [f"+ {_LEFT_OUT}"] * (len(pieces) > _MOST_TERMS)


def _source(lines: list[str]) -> str:
    return " \\ ".join([f"& {lines[0]}", *(f"& thick #box[] {line}" for line in lines[1:])])


def _fits(lines: list[str], ems: float, tall: float) -> bool:
    maths = typeset_maths(_source(lines))
    return maths.width <= ems and maths.height <= tall


def _formula(lines: list[str], region: Region, size: float) -> Formula:
    height = typeset_maths(_source(lines)).height * size
    return Formula(_source(lines), replace(region, bottom=region.top - height - 1e-9), size, "top-left")
