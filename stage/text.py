"""Text marks: a line, a line in several colours, and a paragraph."""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from fitreel.stage.frame.layout import Region
from fitreel.stage.frame.look import Size, current_look, em, theme
from fitreel.stage.frame.theme import Color, legible
from fitreel.stage.marks import Letters
from fitreel.stage.type.faces import MATHS, Face
from fitreel.stage.type.typeset import cap_height, shorten, typeset, wrap

LEADING = 1.3  # ems from one baseline to the next

Spans = Sequence[tuple[str, Color]]
Anchor = str | tuple[float, float]  # "center", "left", "top-right" and so on, or shares of width and height


class Maths(str):
    """Text that is set in the face of formulas: numbers, signs and one-letter symbols."""

    __slots__ = ()


def _face(text: str = "", bold: bool = False) -> Face:
    return MATHS if isinstance(text, Maths) else current_look.get().brand.faces[bool(bold)]


def capitals() -> float:
    """Their height in the scene's font, in ems."""
    return cap_height(_face())


def anchor_shares(anchor: Anchor) -> tuple[float, float]:
    if not isinstance(anchor, str):
        return anchor
    return 0.5 + ("right" in anchor) / 2 - ("left" in anchor) / 2, 0.5 + ("top" in anchor) / 2 - (
        "bottom" in anchor
    ) / 2


def width_of(text: str, size: Size = "small", bold: bool = False) -> float:
    return typeset(text, _face(text, bold)).width * em(size)


def shortened(text: str, width: float, size: Size = "small", prose: bool = False) -> str:
    return shorten(text, width / em(size), _face(text), prose)


def fitted_size(text: str, size: Size, width: float, bold: bool = False) -> float:
    """The size, made smaller if the text is too wide, but never too small to read."""
    ems = width_of(text, 1.0, bold)
    return em(size) if ems * em(size) <= width else min(max(width / ems, em("small")), em(size))


def write(
    text: str,
    at: ArrayLike,
    color: Color | None = None,
    size: Size = "small",
    anchor: Anchor = "center",
    *,
    bold: bool = False,
    width: float = math.inf,
    within: Region | None = None,
    halo: Color | None = None,
    angle: float = 0.0,
    opacity: float = 1.0,
    whole: bool = False,
) -> Letters:
    """One line with its anchor at a point. It shrinks to fit `width`, and is nudged to stay `within`.

    If it is still too wide its words are cut, unless it must be `whole`.
    """
    face, width = _face(text, bold), min(width, within.width if within else math.inf)
    size = fitted_size(text, size, width, bold)
    text = text if whole else shorten(text, width / size + 1e-6, face)
    outline = typeset(text, face)
    (across, up), rise = anchor_shares(anchor), capitals()
    back, down = across * outline.width * size, up * rise * size
    x, y = np.asarray(at, dtype=float).tolist()[:2]
    x, y = (
        x - back * math.cos(angle) + down * math.sin(angle),
        y - back * math.sin(angle) - down * math.cos(angle),
    )
    if within and not angle:
        x = min(max(x, within.left), within.right - outline.width * size)
        y = min(max(y, within.bottom), within.top - rise * size)
    color = legible(theme(), color or theme().text)
    return Letters(
        np.array([x, y]),
        text,
        outline,
        color,
        size,
        rise,
        angle,
        halo,
        within,
        room=width,
        opacity=opacity,
    )


def write_spans(
    spans: Spans, at: ArrayLike, size: Size = "small", anchor: Anchor = "center", **style: Any
) -> list[Letters]:
    """One line in several colours, such as an equation with the run's numbers in it."""
    line = "".join(text for text, _ in spans)
    line = Maths(line) if all(isinstance(text, Maths) for text, _ in spans) else line
    whole = write(line, at, None, size, anchor, whole=len(spans) > 1, **style)
    face = _face(line, style.get("bold", False))
    marks, along = [], 0.0
    for text, color in spans:
        shown = text if len(spans) > 1 else whole.text
        outline, start = typeset(shown, face), whole.place(np.array([along, 0]))
        room = whole.room - along * whole.size
        ink = legible(theme(), color)
        marks.append(replace(whole, points=start, text=shown, outline=outline, color=ink, room=room))
        along += outline.width
    return marks


def lines_of(text: str, width: float, size: Size = "small", most: int = 2, bold: bool = False) -> list[str]:
    return wrap(text, width / em(size), most, _face(bold=bold))


def paragraph(
    text: str,
    region: Region,
    color: Color | None = None,
    size: Size = "small",
    anchor: Anchor = "center",
    *,
    bold: bool = False,
    opacity: float = 1.0,
) -> list[Letters]:
    """Text wrapped into a region, as large as it can be up to `size`."""
    for trial in np.linspace(em(size), min(em("small"), em(size)), 6).tolist():
        room = max(int((region.height / trial - capitals()) / LEADING + 1e-6) + 1, 1)
        lines = lines_of(text, region.width, trial, room, bold)
        is_cut = any("…" in line and line not in text for line in lines)  # the text may have its own
        if not is_cut and all(width_of(line, trial, bold) <= region.width for line in lines):
            break
    across, up = anchor_shares(anchor)
    x, y = region.at(across, up)
    first = y + (1 - up) * (len(lines) - 1) * LEADING * trial
    return [
        write(
            line,
            (x, first - row * LEADING * trial),
            color,
            trial,
            anchor,
            bold=bold,
            within=region,
            opacity=opacity,
        )
        for row, line in enumerate(lines)
    ]
