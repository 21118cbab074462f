"""Anscombe's four sets, each on a plot of its own."""

from functools import cache

import numpy as np

from fitreel.core.models.polynomial import Polynomial
from fitreel.data.catalog import BUNDLED, bundled
from fitreel.scenes.base import LessonScene
from fitreel.scenes.props.residuals.share import r_squared_text
from fitreel.scenes.props.residuals.swing import Swing
from fitreel.scenes.world.equation import Equation, Term
from fitreel.scenes.world.scatter import on_top
from fitreel.scenes.world.tags import Tag
from fitreel.stage.axis import Axis
from fitreel.stage.frame.layout import GAP, RIGHT
from fitreel.stage.frame.look import em
from fitreel.stage.labels import Note
from fitreel.stage.numbers import Digits
from fitreel.stage.text import LEADING, lines_of

_KINDS = ("noise", "curved", "outlier", "lever")  # the keys of their names, in Anscombe's order


@cache
def four_sets() -> list[Polynomial]:
    tables = (bundled("anscombe", f"x{number}") for number in "1234")
    return [Polynomial(table.x, table.y) for table in tables]


class Quartet:
    """In a row or two by two, to one scale, between what they share and their credit."""

    def __init__(self, scene: LessonScene) -> None:
        colors, stage, sets = scene.theme, scene.layout.stage, four_sets()
        source = scene.label("credit", credit=BUNDLED["anscombe"].credit)
        band, rest = stage.cut_top(1.3 * em("title"))
        room, foot = rest.cut_bottom(len(lines_of(source, stage.width)) * LEADING * em("small"))
        self.credit = on_top(Note(source, foot, colors.quiet, "small", "bottom-right"))

        x, y = Axis.around([each.x for each in sets]), Axis.around([each.y for each in sets], pad=0.1)
        reach = 1.4 * float(np.abs([each.best_errors() for each in sets]).max())
        grid = [cell for row in room.rows(1, 1, gap=GAP / 2) for cell in row.columns(1, 1, gap=1.5 * GAP)]
        cells = grid if scene.layout.narrow else room.columns(1, 1, 1, 1, gap=1.5 * GAP)
        self.plots, self.names, rows = [], [], []
        for each, cell, kind in zip(sets, cells, _KINDS, strict=True):
            self.plots.append(plot := Swing(cell, x, y, Axis(-reach, reach), each.fit.predict))
            self.names.append(
                Tag(scene.label(kind), plot.area.at(0, 1), plot.inside(), None, RIGHT, "large", gap=0)
            )
            rows.append(plot.rows(each.x, each.y, larger=0.8))
        self.dots, self.lines, self.misses = zip(*rows, strict=True)

        c, m = map(Digits(2, 0), sets[0].fit.coefficients)
        line, share = f"ŷ = {m}x + {c}", f"R² = {r_squared_text(sets[0].r_squared)}"
        terms = [Term(line, colors.model), Term("      "), Term(share, colors.best)]
        self.shared = Equation(terms, band, 1.2 * em("title"))
