"""The place on a line that its height readout measures."""

from collections.abc import Callable

from fitreel.core.dataset import Floats
from fitreel.core.models.polynomial import Polynomial
from fitreel.stage.frame.look import theme
from fitreel.stage.markers import Ball
from fitreel.stage.part import Depth
from fitreel.stage.plot import Plot


def height_mark(plot: Plot, problem: Polynomial, weights: Callable[[], Floats]) -> Ball:
    mark = Ball(
        lambda: plot.point(problem.scaling.origin, weights()[0]), theme().intercept, 8, lambda: plot.area
    )
    mark.z_index = Depth.DOTS - 0.25  # it must hide no row
    return mark
