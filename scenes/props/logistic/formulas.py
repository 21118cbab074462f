"""The S in symbols, and in numbers."""

import numpy as np

from fitreel.core.dataset import Floats
from fitreel.core.studies.logistic import Odds
from fitreel.scenes.props.logistic.pictures import OverOneAxis
from fitreel.scenes.world.scatter import on_top
from fitreel.stage.formula import Formula
from fitreel.stage.frame.look import em, symbols
from fitreel.stage.numbers import number
from fitreel.stage.type.typst_outlines import typeset_maths

_SIGMOID = "{{ hat(y) : model }} = 1 / (1 + e^(-(SUM)))"


def _placed(picture: OverOneAxis, weighted: str, odds: Odds, *taken: Floats) -> Formula:
    """Under the S where it is high, or else over it where it is low."""
    source, area = _SIGMOID.replace("SUM", weighted), picture.plot.area
    maths = typeset_maths(symbols().in_formula(source))
    size = max(
        min(1.1 * em("title"), 0.48 * area.width / maths.width, 0.19 * area.height / maths.height),
        em("small"),
    )
    near = area.at(0.85 if odds.slope >= 0 else 0.15, 0.45)
    room = picture.clearing(size * np.array([maths.width, maths.height]) * 1.01, near, *taken)
    return on_top(Formula(source, room, size))


def in_symbols(picture: OverOneAxis, odds: Odds, *taken: Floats) -> Formula:
    return _placed(picture, "{{ $m : slope }} x + {{ $c : intercept }}", odds, *taken)


def in_numbers(picture: OverOneAxis, odds: Odds, *taken: Floats) -> list[Formula]:
    """In the data's units. There is none if its numbers would be long."""
    if not (rounded := odds.rounded(picture.along)):
        return []
    slope, intercept, figures = rounded
    m, c, sign = number(slope, figures), number(abs(intercept), figures), "-" if intercept < 0 else "+"
    return [
        _placed(picture, f'{{{{ "{m}" : slope }}}} thin x {sign} {{{{ "{c}" : intercept }}}}', odds, *taken)
    ]
