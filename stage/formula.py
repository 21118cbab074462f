"""Typeset maths whose terms wear the colours of what they mean."""

from collections.abc import Iterable, Mapping

import numpy as np

from fitreel.core.dataset import Floats
from fitreel.stage.frame.layout import Region
from fitreel.stage.frame.look import Size, em, symbols, theme
from fitreel.stage.frame.theme import Color, legible
from fitreel.stage.live import Dial
from fitreel.stage.marks import Letters, Mark
from fitreel.stage.part import Depth, Part
from fitreel.stage.text import Anchor, anchor_shares
from fitreel.stage.type.outlines import UNITS_PER_EM
from fitreel.stage.type.typst_outlines import typeset_maths


class Formula(Part):
    """Typst maths, fitted into a region. It is markup: never put users' text in it.

    `{{ m : slope }}` makes `m` part of the term `slope`. A term takes the theme's colour of its name
    (up to an underscore, so `error_2` is a second term in the error's colour), and has a dial in
    `terms` for its opacity. Terms named in `hidden` start at 0; "" is all that has no tag. `$m` and `$c` stand
    for the symbols of the slope and the intercept.
    """

    layer = Depth.TEXT

    def __init__(
        self,
        source: str,
        region: Region,
        size: Size = "title",
        anchor: Anchor = "center",
        hidden: Iterable[str] = (),
    ) -> None:
        super().__init__()
        source = symbols().in_formula(source)
        self.source, self.region, self.maths = source, region, typeset_maths(source)
        self.size = min(em(size), region.width / self.maths.width, region.height / self.maths.height)
        shares = anchor_shares(anchor)
        self.corner = (
            region.at(*shares) - self.size * np.array([self.maths.width, self.maths.height]) * shares
        )
        unseen = set(hidden)
        self.terms = {tag: Dial(tag not in unseen) for tag in self.maths.terms}

    def start_of(self, tag: str) -> Floats:
        """Where a term's first letter stands, for pointing at it."""
        first = self.maths.terms[tag].glyphs[0]
        return self.corner + np.array([first.x, first.y]) * self.size / UNITS_PER_EM

    def compose(self) -> Iterable[Mark]:
        colors: Mapping[str, Color] = vars(theme())
        for tag, outline in self.maths.terms.items():
            color = legible(theme(), colors.get(tag.partition("_")[0], theme().text))
            name = f"{self.source} [{tag}]"
            yield Letters(
                self.corner,
                name,
                outline,
                color,
                self.size,
                self.maths.height,
                within=self.region,
                maths=True,
                opacity=self.terms[tag](),
            )
