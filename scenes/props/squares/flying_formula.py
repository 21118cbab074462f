"""A formula whose terms come out of the picture."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

import numpy as np

from fitreel.core.dataset import Floats
from fitreel.stage.formula import Formula
from fitreel.stage.frame.layout import GAP, RIGHT, UP, Region
from fitreel.stage.frame.look import em
from fitreel.stage.live import Dial, blend, phase
from fitreel.stage.marks import Letters, Mark
from fitreel.stage.type.outlines import UNITS_PER_EM, Glyph, Outline
from fitreel.stage.type.typst_outlines import typeset_maths

_SYMBOL = 0.8  # ems across and up, for a letter with a subscript


class FlyingFormula(Formula):
    """Every term starts hidden. One in `origins` stands at that point until its dial in `flown` turns.

    It is built from the right: until `whole` turns, the part from the term `first` onwards is centred.
    """

    def __init__(self, source: str, region: Region, origins: Mapping[str, Floats], first: str) -> None:
        super().__init__(source, region, 0.95 * em("hero"), hidden=typeset_maths(source).terms)
        self.origins, self.flown, self.whole = origins, {tag: Dial() for tag in origins}, Dial()
        self.to_centre = (self.corner - self.start_of(first)) * RIGHT / 2

    def compose(self) -> Iterable[Mark]:
        shift = self.to_centre * (1 - self.whole())
        for tag, mark in zip(self.maths.terms, super().compose(), strict=True):
            assert isinstance(mark, Letters)
            if tag in self.origins:
                flown = self.flown[tag]()
                at = blend(self.origins[tag], self.start_of(tag) + shift, flown)
                # In flight it is a ghost, since it may cross other words.
                opacity = mark.opacity * (1 - 0.46 * phase(flown, 0, 0.05) * phase(flown, 1, 0.95))
                yield replace(
                    mark, points=at, outline=_alone(mark.outline), rise=_SYMBOL, within=None, opacity=opacity
                )
            else:
                yield _trimmed(replace(mark, points=mark.points + shift, within=None))


def _trimmed(term: Letters) -> Letters:
    """Without the room at its left for the terms before it, which may lie outside a narrow frame."""
    left = min((glyph.x for glyph in term.outline.glyphs), default=0)
    glyphs = tuple(Glyph(each.path, each.x - left, each.y) for each in term.outline.glyphs)
    outline = Outline(glyphs, term.outline.width - left / UNITS_PER_EM)
    return replace(term, points=term.points + RIGHT * term.size * left / UNITS_PER_EM, outline=outline)


def _alone(term: Outline) -> Outline:
    """A one-symbol term measured from its own first letter, not from the formula's corner."""
    _, x, y = term.glyphs[0]
    return Outline(tuple(Glyph(each.path, each.x - x, each.y - y) for each in term.glyphs), _SYMBOL)


def beyond_ends(first: Floats, second: Floats, area: Region) -> Floats:
    """Where a symbol starts, to stand just beyond each end of an upright gap."""
    away = np.sign(first[1] - second[1]) * 2.2 * GAP * UP
    return area.inset(GAP, 1.6 * GAP).nearest(np.array([first + away, second - away]) - (GAP, GAP / 3))
