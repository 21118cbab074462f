"""The S in symbols, and in numbers."""

import numpy as np

from fitreel.core.dataset import Floats
from fitreel.core.objective import Objective
from fitreel.core.run import Run
from fitreel.core.studies.logistic import rounded
from fitreel.scenes.props.logistic.pictures import OverTwoAxes, Picture
from fitreel.scenes.world.scatter import on_top
from fitreel.stage.formula import Formula
from fitreel.stage.frame.look import em, symbols
from fitreel.stage.numbers import number
from fitreel.stage.type.typst_outlines import typeset_maths

_SIGMOID = "{{ hat(y) : model }} = 1 / (1 + e^(-(SUM)))"


def _placed(picture: Picture, weighted: str, is_rising: bool, *taken: Floats) -> Formula:
    """On the side that the model leaves free, if it can be."""
    source, area = _SIGMOID.replace("SUM", weighted), picture.plot.area
    maths = typeset_maths(symbols().in_formula(source))
    fitting = min(0.48 * area.width / maths.width, 0.19 * area.height / maths.height)
    size, near = max(min(1.1 * em("title"), fitting), em("small")), area.at(0.85 if is_rising else 0.15, 0.4)
    room = picture.clearing(1.01 * size * np.array([maths.width, maths.height]), near, *taken)
    return on_top(Formula(source, room, size))


def in_symbols(picture: Picture, is_rising: bool, *taken: Floats) -> Formula:
    return _placed(picture, "{{ $m : slope }} x + {{ $c : intercept }}", is_rising, *taken)


def in_numbers(picture: Picture, run: Run[Objective], *taken: Floats) -> list[Formula]:
    """Where the run ended, in the data's units. There is none if its numbers would be long."""
    scene, coefficients = picture.scene, run.problem.coefficients(run.weights[-1])
    if not (
        found := rounded(coefficients, np.column_stack([x[scene.rows] for x, _ in scene.dataset.inputs]))
    ):
        return []
    (intercept, *slopes), figures = found

    def term(value: float, role: str) -> str:
        return f'{"-" if value < 0 else "+"} {{{{ "{number(abs(value), figures)}" : {role} }}}}'

    names = ["x"] if len(slopes) == 1 else ["x_1", "x_2"]
    terms = [f"{term(slope, 'slope')} thin {name}" for slope, name in zip(slopes, names, strict=True)]
    weighted = " ".join([*terms, term(intercept, "intercept")]).removeprefix("+ ")
    if isinstance(picture, OverTwoAxes):
        source = f'{{{{ hat(y) : model }}}} = "sigmoid"({weighted})'
        fits = typeset_maths(source).width * em("small") <= picture.band.width
        return [on_top(Formula(source, picture.band, "value"))] * fits
    return [_placed(picture, weighted, slopes[0] >= 0, *taken)]
