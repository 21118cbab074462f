"""A number as a thing that can be carried."""

from fitreel.core.dataset import Floats
from fitreel.stage.frame.geometry import rounded
from fitreel.stage.frame.layout import PX, Region
from fitreel.stage.frame.look import em, theme
from fitreel.stage.frame.theme import mix
from fitreel.stage.marks import Fill, Mark, Stroke
from fitreel.stage.numbers import number
from fitreel.stage.text import write

SIDE = 78 * PX


def chip(value: float, at: Floats, scale: float, is_answer: bool, opacity: float = 1.0) -> list[Mark]:
    """An input is square, and an answer is round."""
    colors, side = theme(), scale * SIDE
    ink = colors.text if is_answer else colors.data
    outline = rounded(Region.around(at, side, side), scale * (39 if is_answer else 14))
    size = max(min(scale * em("large"), 0.55 * side), em("small"))
    return [
        Fill(outline, mix(colors.panel, ink, 0.16), opacity=opacity),
        Stroke(outline, ink, 3, closed=True, opacity=opacity),
        write(number(value), at, ink, size, bold=True, opacity=opacity),
    ]
