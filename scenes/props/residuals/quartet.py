"""Anscombe's four sets, each on a plot of its own."""

from functools import cache

import numpy as np

from fitreel.core.models.polynomial import Polynomial
from fitreel.data.catalog import BUNDLED, bundled
from fitreel.scenes.props.residuals.swing import Swing
from fitreel.stage.axis import Axis
from fitreel.stage.frame.layout import GAP, Region

CREDIT = BUNDLED["anscombe"].credit


@cache
def four_sets() -> list[Polynomial]:
    tables = (bundled("anscombe", f"x{number}") for number in "1234")
    return [Polynomial(table.x, table.y) for table in tables]


def four_plots(room: Region) -> list[Swing]:
    """Two by two, to one scale, with bare axes."""
    sets = four_sets()
    x, y = Axis.around([each.x for each in sets]), Axis.around([each.y for each in sets], pad=0.1)
    reach = 1.25 * float(np.abs([each.best_errors() for each in sets]).max())
    cells = (cell for row in room.rows(1, 1, gap=1.5 * GAP) for cell in row.columns(1, 1, gap=2.5 * GAP))
    plots = [
        Swing(cell, x, y, Axis(-reach, reach), each.fit.predict)
        for each, cell in zip(sets, cells, strict=True)
    ]
    for plot in plots:
        plot.detail.value = 0
    return plots
