"""What a part is drawn from. Marks are plain data: equal marks give equal pictures, whichever painter draws them."""

import math
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from fitreel.core.dataset import Floats
from fitreel.stage.frame.brand import InputFile
from fitreel.stage.frame.geometry import Matrix, mapped, size_of
from fitreel.stage.frame.layout import PX, Region
from fitreel.stage.frame.theme import Color, alpha
from fitreel.stage.type.outlines import PIXELS_PER_EM, Outline

RIM = 1.22  # a disc's radius with its border, as a share of that without
HALO = 0.24  # ems


@dataclass(eq=False)
class Mark:
    """Widths and radii of marks are in pixels of a 1080p frame; positions are in scene units."""

    points: Floats  # a third coordinate, as Manim's points have, is dropped
    opacity: float = field(default=1.0, kw_only=True)
    clip: Region | None = field(default=None, kw_only=True)
    breaks: tuple[int, ...] = field(default=(), kw_only=True)  # where in (n, 2) points a new line begins

    def __post_init__(self) -> None:
        self.points = np.asarray(self.points, dtype=float)[..., :2]
        style = (value for name, value in vars(self).items() if name not in ("points", "outline"))
        values = (each.tobytes() if isinstance(each, np.ndarray) else each for each in style)
        self.key: tuple[object, ...] = (type(self), self.points.tobytes(), *values)

    @property
    def erases(self) -> bool:
        """Whether it lets the backdrop of a transparent picture show through what is under it."""
        return any(
            alpha(color) < 1 for color in map(vars(self).get, ("color", "edge", "halo", "stencil")) if color
        )

    @property
    def finite(self) -> bool:
        return bool(np.isfinite(self.points).all())

    @property
    def lines(self) -> list[Floats]:
        """Its points, as separate lines or polygons."""
        if self.points.ndim > 2:
            return list(self.points.reshape(-1, *self.points.shape[-2:])) if self.points.size else []
        return np.split(self.points, self.breaks) if self.breaks else [self.points]

    @cached_property
    def bounds(self) -> Region | None:
        """The room that it takes, if it shows at all."""
        return self._cut(0)

    @cached_property
    def box(self) -> Region | None:
        """Where it can leave ink, if anywhere."""
        return self._cut(self._margin())

    def _cut(self, margin: float) -> Region | None:
        if not self.points.size or self.opacity <= 0 or not self.finite:
            return None
        box = self._extent().inset(-margin)
        if self.clip is None:
            return box
        return box.within(self.clip) if box.overlaps(self.clip) else None

    def _extent(self) -> Region:
        return Region.bounding(self.points)

    def _margin(self) -> float:
        return 0.0

    def moved(self, matrix: Matrix, thickening: float = 1.0) -> "Mark":
        """Under an affine map. Lines keep their width, as Manim's do, but for `thickening`."""
        clip = self.clip and Region.bounding(mapped(self.clip.corners, matrix))
        return self._with(matrix, thickening, points=mapped(self.points, matrix), clip=clip)

    def _with(self, matrix: Matrix, thickening: float, **changes: Any) -> "Mark":
        return replace(self, **changes)


@dataclass(eq=False)
class Stroke(Mark):
    """A line through points (n, 2), or several such lines (lines, n, 2)."""

    color: Color
    width: float = 3
    dash: tuple[float, ...] = ()
    closed: bool = False

    def _margin(self) -> float:
        return self.width * PX / 2

    def _with(self, matrix: Matrix, thickening: float, **changes: Any) -> Self:
        dash = tuple(length * thickening for length in self.dash)
        return replace(self, width=self.width * thickening, dash=dash, **changes)


@dataclass(eq=False)
class Fill(Mark):
    """A polygon (n, 2), or several (polygons, n, 2). One that runs the other way round is a hole."""

    color: Color


@dataclass(eq=False)
class Rules(Mark):
    """Level or upright segments (n, 2, 2), set on whole pixels: crisp, and quick in their hundreds."""

    color: Color
    width: float = 2

    @property
    def lines(self) -> list[Floats]:
        return list(self.points.reshape(-1, 2, 2))

    def _margin(self) -> float:
        return self.width * PX

    def _with(self, matrix: Matrix, thickening: float, points: Any = (), **changes: Any) -> Stroke:
        # On whole pixels they would shiver as they move.
        segments = points.reshape(-1, 2, 2)
        return Stroke(segments, self.color, self.width * thickening, opacity=self.opacity, **changes)


@dataclass(eq=False)
class Discs(Mark):
    """Discs at a point (2,) or at points (n, 2), with one radius or a radius each."""

    color: Color
    radius: float | Floats = 10
    edge: Color | None = None  # a thin border that parts them from what is under them
    hollow: float = 0  # if set, rings of this width

    @property
    def coats(self) -> list[tuple[Color, Floats]]:
        """Colours, each with a row of x, y and radius for every disc. All borders come first, so none erases a disc."""
        centers = self.points.reshape(-1, 2)
        discs = np.column_stack([centers, np.broadcast_to(self.radius, len(centers)) * PX])
        discs = discs[discs[:, 2] > 0]
        return [*([(self.edge, discs * (1, 1, RIM))] if self.edge else []), (self.color, discs)]

    def _extent(self) -> Region:
        return super()._extent().inset(-float(np.max(self.radius, initial=0)) * PX)

    def _margin(self) -> float:
        return (float(np.max(self.radius, initial=0)) / 4 + self.hollow) * PX

    def _with(self, matrix: Matrix, thickening: float, **changes: Any) -> Self:
        return replace(self, radius=self.radius * size_of(matrix), hollow=self.hollow * thickening, **changes)


@dataclass(eq=False)
class Raster(Mark):
    """A picture, smoothly stretched, and seen through the polygons of `points`."""

    pixels: NDArray[np.uint8]  # rows of RGBA from the top, premultiplied
    corners: Floats  # where its top left, top right and bottom left lie
    stencil: Color | None = None  # if set, its alpha says how much of this one colour is laid
    file: InputFile | None = None  # what it shows, for a painter to draw again at the size that it needs

    @property
    def placing(self) -> Matrix:
        """From a column and a row of its pixels to the scene."""
        (rows, columns, _), (origin, right, down) = self.pixels.shape, self.corners
        return np.vstack(
            [np.column_stack([(right - origin) / columns, (down - origin) / rows, origin]), (0, 0, 1)]
        )

    def _with(self, matrix: Matrix, thickening: float, **changes: Any) -> Self:
        return replace(self, corners=mapped(self.corners, matrix), **changes)


def picture_over(region: Region, pixels: NDArray[np.uint8], **style: Any) -> Raster:
    return Raster(region.corners, pixels, region.corners[[3, 2, 0]], **style)


@dataclass(eq=False)
class Letters(Mark):
    """A line of text or a formula's term, whose baseline starts at `points`. Made by `text.write`."""

    text: str
    outline: Outline
    color: Color
    size: float  # an em, in scene units
    rise: float  # the height of its capitals, in ems
    angle: float = 0.0
    halo: Color | None = None  # drawn around the letters, to part them from a busy picture
    within: Region | None = None  # where it is meant to stay
    maths: bool = False
    room: float = math.inf  # the width that it was given

    def place(self, along: Floats) -> Floats:
        """Scene points for points given in ems along and above the baseline."""
        cos, sin = math.cos(self.angle), math.sin(self.angle)
        return self.points + self.size * along @ np.array([[cos, sin], [-sin, cos]])

    @property
    def emoji(self) -> Raster | None:
        if self.outline.emoji is None:
            return None
        pixels, margin = self.outline.emoji
        height, width = np.array(pixels.shape[:2]) / PIXELS_PER_EM
        corners = self.place(Region(0, 0, width, height).corners - margin)
        return Raster(corners, pixels, corners[[3, 2, 0]], opacity=self.opacity)

    def _extent(self) -> Region:
        if not self.angle:
            x, y = self.points.tolist()
            return Region(x, y, x + self.outline.width * self.size, y + self.rise * self.size)
        return Region.bounding(self.place(Region(0, 0, self.outline.width, self.rise).corners))

    def _margin(self) -> float:
        return 0.5 * self.size

    def _with(self, matrix: Matrix, thickening: float, points: Any = (), **changes: Any) -> Self:
        """Letters turn and grow about their middle, but are never stretched or mirrored."""
        scale, middle = size_of(matrix), np.array([self.outline.width, self.rise]) / 2
        across, up = matrix[:2, :2] @ (math.cos(self.angle), math.sin(self.angle))
        within = self.within and Region.bounding(mapped(self.within.corners, matrix))
        sized = replace(self, size=self.size * scale, angle=math.atan2(up, across), within=within, **changes)
        start = mapped(self.place(middle), matrix) - (sized.place(middle) - sized.points)
        return replace(sized, points=start, room=self.room * scale if scale else 0.0)
