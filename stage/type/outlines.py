"""Letters as Cairo paths: what the text shaper and the formula typesetter both produce."""

from typing import NamedTuple

import cairo

UNITS_PER_EM = 2048  # Inter's own grid; Cairo stores paths in fixed point, so they must be large
PIXELS_PER_EM = 128


class Picture(NamedTuple):
    surface: cairo.ImageSurface
    margin: float  # in ems, left of the line's start and below its baseline


class Glyph(NamedTuple):
    path: cairo.Path
    x: float
    y: float


class Outline(NamedTuple):
    glyphs: tuple[Glyph, ...]  # in font units, y upwards from the baseline
    width: float  # in ems
    complete: bool = True  # false when no font has one of the letters
    emoji: Picture | None = None


def scratch_pen() -> cairo.Context:
    return cairo.Context(cairo.ImageSurface(cairo.FORMAT_A8, 1, 1))
