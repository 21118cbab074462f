"""Faults in one frame, found from its marks."""

import math
from collections.abc import Hashable, Iterable, Iterator
from dataclasses import replace

import numpy as np
from manim import Mobject

from fitreel.stage.engine.footer import Footer
from fitreel.stage.engine.headings import Framing, PassingTitle
from fitreel.stage.engine.sight import marks_in_frame, on_stage, view_of
from fitreel.stage.frame.geometry import STILL, Matrix
from fitreel.stage.frame.layout import PX, Layout, Region
from fitreel.stage.frame.look import em
from fitreel.stage.marks import Discs, Letters
from fitreel.stage.part import Part

_LEGIBLE = 0.55  # fainter text is on its way in or out


def drawn_text(mobjects: Iterable[Mobject], view: Matrix = STILL) -> list[tuple[Part, Letters]]:
    """Every piece of text that can be read, with the part that it belongs to."""
    return [
        (part, mark)
        for part, opacity in on_stage(mobjects).items()
        if isinstance(part, Part)
        for mark in marks_in_frame(part, view)
        if isinstance(mark, Letters) and mark.text.strip()
        if mark.opacity * opacity > _LEGIBLE and mark.bounds
    ]


def _boxes(mark: Letters) -> list[Region]:
    """Upright boxes over the letters. Slanted text takes a chain of them."""
    if mark.bounds and not mark.angle:
        return [mark.bounds.inset(PX / 2)]
    links = int(mark.outline.width * 3) + 1
    spans = Region(0, 0, mark.outline.width, mark.rise).columns(*[1] * links, gap=0)
    return [Region.bounding(mark.place(span.corners)).inset(PX / 2) for span in spans]


def _under(part: Part, band: Region) -> Iterator[str]:
    """What the footer hides that a viewer would miss. Lines and scenery may fade out at it."""
    hidden = replace(band, left=-math.inf, bottom=-math.inf, right=math.inf)
    for mark in part.posed_marks():
        if mark.opacity > _LEGIBLE and mark.bounds and mark.bounds.overlaps(hidden):
            if isinstance(mark, Letters) and mark.text.strip():
                yield f"“{mark.text}”"
            elif isinstance(mark, Discs) and band.inset(0, -PX).holds(mark.points).any():
                yield "a dot"


def faults_among(
    mobjects: list[Mobject], drawn: list[tuple[Part, Letters]], layout: Layout, view: Matrix
) -> Iterator[tuple[str, Hashable, str]]:
    """Each fault's kind, what is at fault, and a description."""
    frame, band = layout.frame, layout.footer
    for each, opacity in on_stage(mobjects).items():
        finite = (
            all(mark.finite for mark in each.marks())
            if isinstance(each, Part)
            else np.isfinite(each.points).all()
        )
        if not finite:
            yield "not-finite", each, f"a {type(each).__name__} has coordinates that are not finite"
        elif isinstance(each, Part) and opacity > _LEGIBLE:
            yield from ((kind, (each, detail), detail) for kind, detail in each.faults())
            if band.height and not isinstance(each, Framing) and view_of(each, view) is STILL:
                yield from (("footer", each, f"{name} runs into the footer") for name in _under(each, band))

    texts = [
        (part, mark, _boxes(mark))
        for part, mark in drawn
        if view_of(part, view) is STILL or frame.holds(mark.points)  # a moving view leaves things behind
    ]
    for part, mark, boxes in texts:
        corners = np.array([box.corners for box in boxes])
        if mark.outline.width * mark.size > mark.room + 2 * PX and any(map(str.isdigit, mark.text)):
            yield "number", part, f"the number in “{mark.text}” does not fit its box"
        elif view_of(part, view) is STILL and not frame.holds(corners).all():
            yield "outside", part, f"“{mark.text}” leaves the frame"
        elif view_of(part, view) is STILL and not layout.safe.inset(-PX).holds(corners).all():
            yield "outside", part, f"“{mark.text}” is where a phone's player covers the picture"
        elif mark.within and not mark.within.inset(-2 * PX).holds(corners).all():
            yield "outside", part, f"“{mark.text}” leaves its region"
        if mark.size < em("small") - PX / 10:
            yield (
                "small",
                part,
                f"“{mark.text}” is {mark.size / PX:.0f} px at 1080p, under {em('small') / PX:.0f}",
            )
        if not mark.outline.complete:
            yield "glyph", mark.text, f"no installed font has every letter of “{mark.text}”"

    left, bottom, right, top = np.reshape([[*vars(mark.bounds).values()] for _, mark, _ in texts], (-1, 4)).T
    reaches = (left[:, None] < right) & (bottom[:, None] < top)
    for first, second in np.argwhere(np.triu(reaches & reaches.T, 1)).tolist():
        (part, mark, boxes), (other_part, other, other_boxes) = texts[first], texts[second]
        one_formula = part is other_part and mark.maths
        is_covered = any(
            isinstance(part, veiled) != isinstance(other_part, veiled) for veiled in (PassingTitle, Footer)
        )
        if not (one_formula or is_covered) and any(
            box.overlaps(each) for box in boxes for each in other_boxes
        ):
            yield "overlap", (part, other_part), f"“{mark.text}” overlaps “{other.text}”"
