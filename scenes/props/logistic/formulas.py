"""The S in symbols, and in numbers."""

import numpy as np

from fitreel.core.dataset import Floats
from fitreel.core.objective import Objective
from fitreel.core.run import Run
from fitreel.core.studies.logistic import Odds, rounded
from fitreel.scenes.props.logistic.pictures import OverOneAxis, OverTwoAxes, Picture
from fitreel.scenes.world.scatter import on_top
from fitreel.scenes.world.tags import Tag
from fitreel.stage.formula import Formula
from fitreel.stage.frame.layout import DOWN, GAP
from fitreel.stage.frame.look import em, symbols
from fitreel.stage.live import Dial, blend
from fitreel.stage.markers import Ball
from fitreel.stage.marks import Stroke
from fitreel.stage.numbers import number
from fitreel.stage.part import Sketch
from fitreel.stage.text import Maths
from fitreel.stage.type.typst_outlines import typeset_maths

_SIGMOID = "{{ hat(y) : model }} = 1 / (1 + {{ e : text }}^(-(SUM)))"


def _placed(picture: Picture, weighted: str, is_rising: bool, *taken: Floats, under: float = 0) -> Formula:
    """On the side that the model leaves free, if it can be, with so much room `under` it."""
    source, area = _SIGMOID.replace("SUM", weighted), picture.plot.area
    maths = typeset_maths(symbols().in_formula(source))
    fitting = min(0.42 * area.width / maths.width, 0.19 * area.height / maths.height)
    size, near = max(min(1.1 * em("title"), fitting), em("small")), area.at(0.85 if is_rising else 0.15, 0.4)
    room = picture.clearing(1.01 * size * np.array([maths.width, maths.height]) + (0, under), near, *taken)
    return on_top(Formula(source, room, size, "top"))


class InSymbols:
    """The `formula`, and a `probe`: a ball that is `slid` up the S, with the value of the power of e there."""

    def __init__(self, picture: OverOneAxis, odds: Odds, *taken: Floats) -> None:
        plot, colors, self.slid = picture.plot, picture.scene.theme, Dial()
        line = "{{ $m : slope }} x + {{ $c : intercept }}"
        self.formula = formula = _placed(picture, line, odds.slope >= 0, *taken, under=em("value") + GAP)
        ends = picture.along[[12, -12]]
        low, high = ends[odds(ends).argsort()].tolist()

        def x() -> float:
            return blend(low, high, self.slid())

        left, right, foot = formula.start_of("text")[0], formula.region.right, formula.corner[1] - GAP / 3
        brace = np.array([(left, foot + GAP / 3), (left, foot), (right, foot), (right, foot + GAP / 3)])
        self.probe = [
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
