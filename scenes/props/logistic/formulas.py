"""The S in symbols, and in numbers."""

import numpy as np

from fitreel.core import losses
from fitreel.core.dataset import Floats
from fitreel.core.studies.logistic import rounded
from fitreel.scenes.props.logistic.one_input import AnswerWorld
from fitreel.scenes.world.scatter import on_top
from fitreel.stage.formula import Formula
from fitreel.stage.frame.layout import GAP, Region
from fitreel.stage.frame.look import em, symbols
from fitreel.stage.live import Dial, blend
from fitreel.stage.markers import Ball
from fitreel.stage.numbers import number, percent
from fitreel.stage.part import Part
from fitreel.stage.type.typst_outlines import typeset_maths

_LINE = "{{ $m : slope }} x + {{ $c : intercept }}"
_SIGMOID = "1 / (1 + e^(-z))"
_CHANCE = "{{ hat(y) : model }}"


def sigmoid(band: Region) -> Part:
    return on_top(Formula(f'"sigmoid"(z) = {_SIGMOID}', band, "title"))


def squashed(band: Region, weighted: str = _LINE) -> list[Part]:
    """The sigmoid is spelled out if there is room. There is no formula if it would be too small to read."""
    sources = f"{_CHANCE} = {_SIGMOID} wide z = {weighted}", f'{_CHANCE} = "sigmoid"({weighted})'
    for source in sources:
        if typeset_maths(symbols().in_formula(source)).width * em("small") <= band.width:
            return [on_top(Formula(source, band, "title"))]
    return []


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


def rider(world: AnswerWorld, slid: Dial) -> list[Part]:
    """A ball that is `slid` up the first S, with its z and its chance."""
    plot, odds, ink = world.scatter, world.first, world.scene.theme.model
    low, high = world.along[:: 1 if odds.slope >= 0 else -1][[110, -130]].tolist()

    def z() -> float:
        return round(float(odds(blend(low, high, slid()))), 1)

    def at() -> Floats:
        return plot.point(x := blend(low, high, slid()), odds.chances(x))

    def reading() -> str:
        return world.scene.label(
            "z_gives", z=number(z()), chance=percent(round(float(losses.sigmoid(np.array(z()))), 2))
        )

    ahead = 1 if odds.slope >= 0 else -1

    def side() -> Floats:
        """Under the S once there is room, and over it until then."""
        return np.array([ahead, -1]) * (1 if z() > -0.5 else -1)

    return [
        on_top(Ball(at, None, 13)),
        world.scatter_tag(reading, at, ink, side, gap=1.4 * GAP),
    ]
