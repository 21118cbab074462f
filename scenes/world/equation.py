"""A line of maths with the run's numbers in it, each flown in from the picture."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from fitreel.stage.frame.geometry import rounded
from fitreel.stage.frame.layout import ANYWHERE, GAP, PX, Layout, Region
from fitreel.stage.frame.look import Size, em, theme
from fitreel.stage.frame.theme import Color
from fitreel.stage.live import Live, blend, now, phase, stagger
from fitreel.stage.marks import Fill, Mark
from fitreel.stage.part import Depth, Part
from fitreel.stage.text import Maths, fitted_size, width_of, write

_LONGEST_NAME = 610 * PX  # more could not be read in the time


class Term(NamedTuple):
    text: str
    color: Color | None = None
    origin: Live[ArrayLike] | None = None  # where it stands in the picture
    name: str = ""  # written under it


def bracketed(number: str) -> str:
    """As it must be written after another sign."""
    return f"({number})" if number.startswith("−") else number


def equation_rooms(layout: Layout) -> list[Region]:
    """A band for one, and the rest of the stage. In a narrow frame its names would meet those of a plot's axis."""
    return layout.stage.cut_top(1.35 * em("hero"), gap=GAP + 0.8 * em("small") * layout.narrow)


class Equation(Part):
    """Drawn in, its terms come one after another, from the left."""

    layer, fixed_in_frame = Depth.TEXT, True

    def __init__(self, terms: Sequence[Term], room: Region, size: Size = "hero") -> None:
        super().__init__()
        self.terms, self.room, self.z_index = terms, room, 101
        self.size = fitted_size(Maths("".join(term.text for term in terms)), size, room.width)
        widths = np.array([width_of(Maths(term.text), self.size) for term in terms])
        self._middles = room.center[0] + np.cumsum(widths) - widths / 2 - widths.sum() / 2
        self._margin = max(widths[0], widths[-1]) / 2 + GAP
        self._level = room.center[1] + 0.7 * em("small") * any(term.name for term in terms)

    def place_of(self, term: int) -> np.ndarray:
        return np.array([self._middles[term], self._level])

    def _name_width(self) -> float:
        """What each name may take. They are cut alike, and only if some two would meet."""
        named = self._middles[[bool(term.name) for term in self.terms]]
        widths = np.array([width_of(term.name) for term in self.terms if term.name])
        longest, apart = min(0.6 * self.room.width, _LONGEST_NAME), np.diff(named)
        do_meet = (apart < (widths[:-1] + widths[1:] + GAP) / 2).any()
        return min(0.92 * float(apart.min()), longest) if do_meet else longest

    def compose(self) -> Iterable[Mark]:
        shares = stagger(self.drawn(), len(self.terms), 0.45).tolist()
        has_names, room = any(term.name for term in self.terms), self._name_width()
        ends = np.array([self.place_of(0), self.place_of(-1)])
        plate = Region.bounding(ends).inset(-self._margin, -0.6 * self.size - 0.3 * em("small") * has_names)
        plate = replace(plate, bottom=plate.bottom - em("small") * has_names)
        yield Fill(rounded(plate, 16), theme().background, opacity=0.88 * phase(self.drawn(), 0, 0.2))
        for index, (term, share) in enumerate(zip(self.terms, shares, strict=True)):
            at, opacity, size = self.place_of(index), phase(share, 0.5, 1), self.size
            if term.name:
                under = at - (0, 0.62 * size + 0.3 * em("small"))
                yield write(
                    term.name,
                    under,
                    term.color or theme().quiet,
                    "small",
                    "top",
                    width=room,
                    within=replace(ANYWHERE, left=self.room.left, right=self.room.right),
                    opacity=phase(share, 0.9, 1),
                )
            if term.origin is not None and share < 1:
                # In flight it is a ghost, since it may cross other words.
                at, size = (
                    blend(np.asarray(now(term.origin)), at, share),
                    blend(min(em("title"), size), size, share),
                )
                opacity = 0.54 * phase(share, 0, 0.1) + 0.46 * phase(share, 0.998, 1)
            yield write(Maths(term.text), at, term.color, size, opacity=opacity)
