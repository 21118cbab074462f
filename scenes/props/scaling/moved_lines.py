"""Lines that stay on the data's plot, to show how far the model has moved."""

from collections.abc import Callable, Iterable

import numpy as np

from fitreel.core.dataset import Floats
from fitreel.scenes.props.scaling.rescaled_plot import RescaledPlot
from fitreel.stage.frame.geometry import clip_polyline
from fitreel.stage.frame.look import theme
from fitreel.stage.frame.theme import Color
from fitreel.stage.live import blend
from fitreel.stage.markers import arrow
from fitreel.stage.marks import Fill, Mark, Stroke
from fitreel.stage.part import Depth, Part


def _points(plot: RescaledPlot, line: Floats, x: float | None = None) -> Floats:
    """The line at the plot's two edges, or at one x."""
    u = np.array([plot.x.low, plot.x.high] if x is None else x)
    return plot.point(u, plot.rescaling().predict(line, u))


class Nudge(Part):
    """Drawn in, a line moves from the first of `lines` to the second, with an arrow for how far at `x`."""

    def __init__(self, plot: RescaledPlot, lines: tuple[Floats, Floats], x: float, color: Color) -> None:
        super().__init__()
        self.plot, self.lines, self.x, self.ink = plot, lines, x, color

    def compose(self) -> Iterable[Mark]:
        plot, old, new = self.plot, self.lines[0], blend(*self.lines, self.drawn())
        swept = np.vstack([_points(plot, old), _points(plot, new)[::-1]])
        yield Fill(swept, self.ink, opacity=0.16, clip=plot.area)
        yield Stroke(swept[2:], self.ink, 5, clip=plot.area)
        yield from arrow(_points(plot, old, self.x), _points(plot, new, self.x), self.ink, 6, plot.area)


class PastLines(Part):
    """A faint line for each step that a run has taken."""

    layer = Depth.AREA

    def __init__(self, plot: RescaledPlot, lines: Floats, step: Callable[[], float]) -> None:
        super().__init__()
        self.plot, self.lines, self.step = plot, lines, step

    def compose(self) -> Iterable[Mark]:
        for line in self.lines[: int(self.step()) + 1]:
            for inside in clip_polyline(_points(self.plot, line), self.plot.area):
                yield Stroke(inside, theme().model, 2, opacity=0.45)
