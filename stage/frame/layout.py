"""The frame's named regions, in Manim's units: 8 along its shorter side, origin in the middle, y upwards."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike

from fitreel.core.dataset import Floats

PX = 8 / 1080  # one pixel of a 1080p frame
GAP = 24 * PX

UP, DOWN, LEFT, RIGHT = np.array([[0.0, 1], [0, -1], [-1, 0], [1, 0]])


@dataclass(frozen=True)
class Region:
    left: float
    bottom: float
    right: float
    top: float

    @classmethod
    def around(cls, center: ArrayLike, width: float, height: float) -> "Region":
        x, y = np.asarray(center, dtype=float).tolist()[:2]
        return cls(x - width / 2, y - height / 2, x + width / 2, y + height / 2)

    @classmethod
    def bounding(cls, points: ArrayLike) -> "Region":
        flat = np.asarray(points, dtype=float).reshape(-1, 2)
        if len(flat) < 24:  # most marks have few points, and NumPy is slow to start
            x, y = flat.T.tolist()
            return cls(min(x), min(y), max(x), max(y))
        x, y = flat.T
        return cls(float(x.min()), float(y.min()), float(x.max()), float(y.max()))

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.top - self.bottom

    @property
    def center(self) -> Floats:
        return self.at(0.5, 0.5)

    @property
    def corners(self) -> Floats:
        left, bottom, right, top = self.left, self.bottom, self.right, self.top
        return np.array([[left, bottom], [right, bottom], [right, top], [left, top]], dtype=float)

    def at(self, across: float, up: float) -> Floats:
        """The point at these shares of the width and height, from the bottom left."""
        return np.array([self.left + across * self.width, self.bottom + up * self.height])

    def inset(self, sides: float, ends: float | None = None) -> "Region":
        ends = sides if ends is None else ends
        return Region(self.left + sides, self.bottom + ends, self.right - sides, self.top - ends)

    def columns(self, *shares: float, gap: float = 2 * GAP) -> list["Region"]:
        """Side by side from the left, with widths in proportion to the shares."""
        spans = _spans(self.width, shares, gap)
        return [Region(self.left + start, self.bottom, self.left + end, self.top) for start, end in spans]

    def rows(self, *shares: float, gap: float = GAP) -> list["Region"]:
        """Stacked from the top, with heights in proportion to the shares."""
        spans = _spans(self.height, shares, gap)
        return [Region(self.left, self.top - end, self.right, self.top - start) for start, end in spans]

    def split(self, *shares: float, gap: float = 2 * GAP) -> list["Region"]:
        """Along the longer side: columns of a wide region, and rows of a tall one."""
        return (self.columns if self.width >= self.height else self.rows)(*shares, gap=gap)

    def cut_top(self, height: float, gap: float = GAP) -> list["Region"]:
        """A strip of this height, and what is left under it."""
        return self.rows(height, self.height - height - gap, gap=gap)

    def cut_bottom(self, height: float, gap: float = GAP) -> list["Region"]:
        """What is left over a strip of this height, and the strip."""
        return self.rows(self.height - height - gap, height, gap=gap)

    def toward(self, other: "Region", share: float) -> "Region":
        edges = zip(vars(self).values(), vars(other).values(), strict=True)
        return Region(*(start + (end - start) * share for start, end in edges))

    def holds(self, points: ArrayLike) -> np.ndarray:
        x, y = np.asarray(points)[..., 0], np.asarray(points)[..., 1]
        return (self.left <= x) & (x <= self.right) & (self.bottom <= y) & (y <= self.top)

    def nearest(self, points: ArrayLike) -> Floats:
        return np.clip(np.asarray(points, dtype=float), (self.left, self.bottom), (self.right, self.top))

    def within(self, other: "Region") -> "Region":
        """The part that the two share. They must overlap."""
        left, bottom = max(self.left, other.left), max(self.bottom, other.bottom)
        return Region(left, bottom, min(self.right, other.right), min(self.top, other.top))

    def overlaps(self, other: "Region") -> bool:
        across = self.left < other.right and other.left < self.right
        return across and self.bottom < other.top and other.bottom < self.top


def _spans(length: float, shares: tuple[float, ...], gap: float) -> list[tuple[float, float]]:
    sizes = np.array(shares) / sum(shares) * (length - gap * (len(shares) - 1))
    ends = np.cumsum(sizes + gap) - gap
    return list(zip((ends - sizes).tolist(), ends.tolist(), strict=True))


ANYWHERE = Region.around((0, 0), 1e4, 1e4)  # far beyond wherever the view may go


def frame_of(size: tuple[int, int]) -> Region:
    """The frame of a picture that has this many pixels across and up."""
    return Region.around((0, 0), *(1080 * side / min(size) * PX for side in size))


def tallness_of(frame: Region) -> float:
    """0 for 4:3 and anything wider, rising to 1 for 9:16."""
    return float(np.interp(frame.width / frame.height, (9 / 16, 4 / 3), (1, 0)))


def _safe(frame: Region) -> Region:
    """A phone's player covers the top 10% and the bottom 15% of 9:16, and nothing of 4:5."""
    covered = frame.height * float(np.interp(frame.height / frame.width, (1.26, 1.7), (0, 1)))
    return replace(frame, bottom=frame.bottom + 0.15 * covered, top=frame.top - 0.1 * covered)


@dataclass(frozen=True)
class Layout:
    frame: Region
    safe: Region  # words and numbers stay in it, and so do the regions below
    title: Region
    stage: Region
    caption: Region
    footer: Region  # for the logo and the footer; it has no height without them

    @classmethod
    def of(
        cls, frame: Region, captions: bool, compact: bool, heading: bool, branded: bool = False
    ) -> "Layout":
        safe, tallness = _safe(frame), tallness_of(frame)
        margins = (48 * PX, 36 * PX) if compact else (max(96 - 120 * tallness, 54) * PX, 54 * PX)
        page = frame.inset(*margins).within(safe.inset(0, 0.7 * GAP))
        foot = max(frame.bottom + 20 * PX, safe.bottom)
        footer = Region(page.left, foot, page.right, foot + 52 * PX * branded)
        page = replace(page, bottom=footer.top + GAP) if branded else page
        title, stage = page.cut_top(((64 if compact else 104) + 14 * tallness) * PX, gap=32 * PX)
        stage = stage if heading else page
        # A tall frame has larger captions, and breaks them over more lines.
        low = footer.top + 0.6 * GAP * tallness * branded
        caption = Region(page.left, low, page.right, low + (100 + 120 * tallness) * PX)
        if captions:
            stage = replace(stage, bottom=caption.top + 16 * PX)
        return cls(frame, safe, title, stage, caption, footer)

    @property
    def tallness(self) -> float:
        return tallness_of(self.frame)

    @property
    def narrow(self) -> bool:
        """Whether it is 4:3 or upright."""
        return self.frame.width < 1.5 * self.frame.height

    @property
    def upright(self) -> bool:
        """Whether things stand one over another, as in a square frame or a taller one, and not side by side."""
        return self.frame.width < 1.2 * self.frame.height

    def split(self, *shares: float, upright: Sequence[float] = (), gap: float = 2 * GAP) -> list[Region]:
        """The stage as columns, or in an upright frame as rows, which may have shares of their own."""
        if self.upright:
            return self.stage.rows(*(upright or shares), gap=min(gap, 1.5 * GAP))
        return self.stage.columns(*shares, gap=gap)

    @property
    def main(self) -> Region:
        """The stage less the side panel."""
        return self.split(5, 2, gap=1.5 * GAP)[0]

    @property
    def side(self) -> Region:
        return self.split(5, 2, gap=1.5 * GAP)[1]
