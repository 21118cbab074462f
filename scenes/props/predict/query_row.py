"""A question put to an equation: x goes in, and y comes out."""

from collections.abc import Callable, Iterable, Sequence

import numpy as np

from fitreel.stage.frame.geometry import rounded
from fitreel.stage.frame.layout import GAP, Region
from fitreel.stage.frame.look import theme
from fitreel.stage.frame.theme import Color
from fitreel.stage.markers import arrow
from fitreel.stage.marks import Fill, Mark
from fitreel.stage.part import Depth, Part, Sketch
from fitreel.stage.text import Spans, equation_width, write, write_spans

Reading = tuple[str, Callable[[], str]]  # a name, and its value as written


def query_row(region: Region, x: Reading, equation: Spans, y: Reading) -> Sequence[Part]:
    """x going into an equation, and y coming out. An equation too long to read is left out."""
    first, middle, last = region.columns(1, 2, 1, gap=GAP)

    def card(room: Region, reading: Reading, color: Color) -> Part:
        def compose() -> Iterable[Mark]:
            (name, value), inside = reading, room.inset(0.7 * GAP)
            yield Fill(rounded(room), theme().panel)
            yield write(name, inside.at(0.5, 1), theme().quiet, anchor="top", within=inside)
            yield write(value(), inside.at(0.5, 0), color, "value", "bottom", bold=True, within=inside)

        return Sketch(compose, Depth.TEXT)

    def machine() -> Iterable[Mark]:
        start, end, room = middle.at(0, 0.5), middle.at(1, 0.5), middle.width - 6 * GAP
        if not 0 < equation_width(equation) <= room:
            yield from arrow(start, end, theme().quiet, 4)
            return
        written = write_spans(equation, middle.center, "title", bold=True, width=room)
        reach = np.array([written[0].points[0] - start[0] - GAP, 0])
        yield from written
        yield from arrow(start, start + reach, theme().quiet, 4)
        yield from arrow(end - reach, end, theme().quiet, 4)

    return card(first, x, theme().data), Sketch(machine, Depth.TEXT), card(last, y, theme().best)
