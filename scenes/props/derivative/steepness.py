"""Ways to see how steep a graph is: a triangle under it, a needle on its derivative, and signs for the way."""

from collections.abc import Callable, Iterable

import numpy as np

from fitreel.core.dataset import Floats
from fitreel.stage.frame.layout import DOWN, GAP, RIGHT, UP
from fitreel.stage.frame.look import theme
from fitreel.stage.frame.theme import Color
from fitreel.stage.live import Live, now
from fitreel.stage.markers import arrow
from fitreel.stage.marks import Discs, Fill, Mark, Rules, Stroke
from fitreel.stage.part import Depth, Part
from fitreel.stage.plot import Plot
from fitreel.stage.series import Function
from fitreel.stage.text import write


class Climb(Part):
    """A walk of 1 to the right from x, and how far the graph climbs meanwhile."""

    layer = Depth.ERRORS

    def __init__(
        self, plot: Plot, function: Function, x: Callable[[], float], across: str, up: Callable[[], str]
    ) -> None:
        super().__init__()
        self.plot, self.function, self.x, self.across, self.up = plot, function, x, across, up

    def compose(self) -> Iterable[Mark]:
        colors, x = theme(), self.x() + np.array([0, 1, 1])
        low, high, _ = self.function(x)
        start, corner, top = corners = self.plot.point(x, [low, low, high])
        yield Fill(corners, colors.text, opacity=0.1)
        yield Stroke(corners, colors.text, 3, (2, 9))
        yield write(self.across, (start + corner) / 2 + DOWN * GAP, colors.quiet, "body", "top")
        at = (corner + top) / 2 + GAP * (0.7 * RIGHT + 1.2 * UP * (1 - (high - low)))
        yield write(self.up(), at, colors.text, "body", "left", bold=True, width=7 * GAP)


class Needle(Part):
    """A value on a plot, as a stem from the line at zero, with its number."""

    layer = Depth.MARKER

    def __init__(
        self, plot: Plot, x: Callable[[], float], value: Callable[[], float], text: Live[str]
    ) -> None:
        super().__init__()
        self.plot, self.x, self.value, self.text = plot, x, value, text

    def compose(self) -> Iterable[Mark]:
        plot, colors, x = self.plot, theme(), self.x()
        foot, tip = plot.point(x, [0, self.value()])
        yield Rules(plot.point([plot.x.low, plot.x.high], 0)[None], colors.quiet)
        if not plot.x.low <= x <= plot.x.high:
            return
        yield Stroke(np.array([foot, tip]), colors.model, 4)
        yield Discs(tip, colors.model, 10, edge=colors.background)
        # Over the stem and to its left, which a level or rising graph leaves free.
        yield write(
            now(self.text),
            np.maximum(tip, foot) + UP * 1.3 * GAP,
            colors.text,
            "value",
            (0.85, 0),
            bold=True,
            within=plot.area.inset(GAP / 3, -GAP),
            halo=colors.background,
        )


class Signpost(Part):
    """A level arrow beside a point, with a word over or under it. `way` is 1 for right and −1 for left."""

    layer = Depth.TEXT

    def __init__(self, at: Floats, way: int, word: str, color: Color, under: bool = False) -> None:
        super().__init__()
        self.at, self.way, self.word, self.ink, self.under = at, way, word, color, under

    def compose(self) -> Iterable[Mark]:
        along, drawn = self.way * RIGHT * GAP, self.drawn()
        start = self.at + 1.3 * along
        yield from arrow(start, start + 4.2 * along * drawn, self.ink, 6)
        yield write(
            self.word,
            start + 0.3 * along + (DOWN if self.under else UP) * 0.9 * GAP,
            self.ink,
            "body",
            ((1 - self.way) / 2, float(self.under)),
            bold=True,
            width=9 * GAP,
            halo=theme().background,
            opacity=drawn,
        )
