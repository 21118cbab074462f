"""The S in symbols, and in numbers."""

import numpy as np

from fitreel.core.dataset import Floats
from fitreel.core.studies.logistic import rounded
from fitreel.scenes.props.logistic.one_input import AnswerWorld
from fitreel.scenes.world.scatter import on_top
from fitreel.scenes.world.tags import Tag
from fitreel.stage.formula import Formula
from fitreel.stage.frame.layout import DOWN, GAP, Region
from fitreel.stage.frame.look import em, symbols
from fitreel.stage.live import Dial, blend
from fitreel.stage.markers import Ball
from fitreel.stage.marks import Stroke
from fitreel.stage.numbers import number
from fitreel.stage.part import Part, Sketch
from fitreel.stage.text import Maths
from fitreel.stage.type.typst_outlines import typeset_maths

_LINE = "{{ $m : slope }} x + {{ $c : intercept }}"
_SIGMOID = "{{ hat(y) : model }} = 1 / (1 + {{ e : text }}^(-(" + _LINE + ")))"


def squashed(band: Region, weighted: str = _LINE) -> list[Part]:
    """There is none if it would be too small to read."""
    source = f'{{{{ hat(y) : model }}}} = "sigmoid"({weighted})'
    fits = typeset_maths(symbols().in_formula(source)).width * em("small") <= band.width
    return [on_top(Formula(source, band, "title"))] * fits


def in_numbers(band: Region, coefficients: Floats, *inputs: Floats) -> list[Part]:
    """With enough figures for the chances at these inputs. There is none if that takes too many."""
    if not (found := rounded(coefficients, np.column_stack(inputs))):
        return []
    (intercept, *slopes), figures = found

    def term(value: float, role: str) -> str:
        return f'{"-" if value < 0 else "+"} {{{{ "{number(abs(value), figures)}" : {role} }}}}'

    names = ["x"] if len(slopes) == 1 else ["x_1", "x_2"]
    terms = [f"{term(slope, 'slope')} thin {name}" for slope, name in zip(slopes, names, strict=True)]
    return squashed(band, " ".join([*terms, term(intercept, "intercept")]).removeprefix("+ "))


class Fraction:
    """The sigmoid's `parts`: its formula, and a ball that is `slid` up the S, with the power of e there."""

    def __init__(self, world: AnswerWorld) -> None:
        plot, colors, odds, self.slid = world.scatter, world.scene.theme, world.first, Dial()
        maths, area = typeset_maths(symbols().in_formula(_SIGMOID)), plot.area
        fitting = min(0.42 * area.width / maths.width, 0.19 * area.height / maths.height)
        size, near = max(min(em("title"), fitting), em("small")), area.at(0.15 + 0.7 * (odds.slope >= 0), 0.5)
        width, height = 1.01 * size * np.array([maths.width, maths.height]) + (0, em("value") + GAP)
        room = Region.around(plot.clearing(width, height, world.course(odds), near), width, height)
        formula, ends = on_top(Formula(_SIGMOID, room, size, "top")), world.along[[12, -12]]
        low, high = ends[odds(ends).argsort()].tolist()

        def x() -> float:
            return blend(low, high, self.slid())

        left, right, foot = formula.start_of("text")[0], formula.region.right, formula.corner[1] - GAP / 3
        brace = np.array([(left, foot + GAP / 3), (left, foot), (right, foot), (right, foot + GAP / 3)])
        self.parts = [
            formula,
            on_top(Ball(lambda: plot.point(x(), odds.chances(x())), None, 13)),
            on_top(Sketch(lambda: [Stroke(brace, colors.text, 2.5)])),
            Tag(
                lambda: number(float(np.exp(-odds(x()).clip(-99, 99))), 2),
                brace[1:3].mean(axis=0),
                plot.inside,
                None,
                DOWN,
                gap=0.6 * GAP,
            ),
            Tag(
                Maths(f"e ≈ {number(np.e)}"),
                (formula.corner[0], foot - GAP),
                plot.inside,
                colors.quiet,
                (1, -1),
                "body",
                gap=0,
            ),
        ]
