"""What a part is drawn from. Marks are cheap records: equal marks give equal pixels."""

import math
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from functools import cached_property, lru_cache

import cairo
import numpy as np

from fitreel.core.dataset import Floats
from fitreel.stage.frame.geometry import clip_polyline
from fitreel.stage.frame.layout import FRAME, PX, Region
from fitreel.stage.frame.theme import Color, channels
from fitreel.stage.type.outlines import PIXELS_PER_EM, UNITS_PER_EM, Outline, Picture

RIM = 1.22  # a disc's radius with its border, as a share of that without
_REACH = FRAME.inset(-200)  # well inside the range of Cairo's fixed-point coordinates


@lru_cache(maxsize=1024)
def ink(color: Color, opacity: float = 1.0) -> cairo.Pattern:
    red, green, blue = channels(color)
    return cairo.SolidPattern(blue, green, red, opacity)  # Cairo writes BGRA into Manim's RGBA array


def trace(pen: cairo.Context, points: Floats) -> None:
    pen.new_sub_path()
    line_to = pen.line_to
    for x, y in points.tolist():
        line_to(x, y)


@dataclass(eq=False)
class Mark:
    """Widths and radii of marks are in pixels of a 1080p frame; positions are in scene units."""

    points: Floats
    opacity: float = field(default=1.0, kw_only=True)
    clip: Region | None = field(default=None, kw_only=True)

    def __post_init__(self) -> None:
        self.points = np.asarray(self.points, dtype=float)
        style = (value for name, value in vars(self).items() if name not in ("points", "outline", "shade"))
        values = (each.tobytes() if isinstance(each, np.ndarray) else each for each in style)
        self.key: tuple[object, ...] = (type(self), self.points.tobytes(), *values)

    @property
    def finite(self) -> bool:
        return bool(np.isfinite(self.points).all())

    @cached_property
    def box(self) -> Region | None:
        """Where it can leave ink, if anywhere."""
        if not self.points.size or self.opacity <= 0 or not self.finite:
            return None
        box, limit = self._extent(), self.clip or FRAME
        if not box.overlaps(limit):
            return None
        left, bottom = max(box.left, limit.left), max(box.bottom, limit.bottom)
        return Region(left, bottom, min(box.right, limit.right), min(box.top, limit.top))

    def paint(self, pen: cairo.Context) -> None:
        pen.save()
        if self.clip:
            # Cairo clips many times faster at whole pixels.
            matrix = pen.get_matrix()
            left, top = map(round, matrix.transform_point(self.clip.left, self.clip.top))
            right, bottom = map(round, matrix.transform_point(self.clip.right, self.clip.bottom))
            pen.identity_matrix()
            pen.rectangle(left, top, right - left, bottom - top)
            pen.clip()
            pen.set_matrix(matrix)
        self._paint(pen)
        pen.restore()

    def _extent(self) -> Region:
        return Region.bounding(self.points)

    def _paint(self, pen: cairo.Context) -> None:
        raise NotImplementedError


@dataclass(eq=False)
class Stroke(Mark):
    """A line through points (n, 2), or several such lines (lines, n, 2)."""

    color: Color
    width: float = 3
    dash: tuple[float, ...] = ()
    closed: bool = False

    def _extent(self) -> Region:
        return super()._extent().inset(-self.width * PX / 2)

    def _paint(self, pen: cairo.Context) -> None:
        far = np.abs(self.points).max() > 2 * FRAME.width
        for line in self.points.reshape(-1, *self.points.shape[-2:]):
            if far:
                whole = np.vstack([line, line[:1]]) if self.closed else line
                for segment in clip_polyline(whole, FRAME.inset(-1)):
                    trace(pen, segment)
                continue
            trace(pen, line)
            if self.closed:
                pen.close_path()
        pen.set_source(ink(self.color, self.opacity))
        pen.set_line_width(self.width * PX)
        pen.set_dash([length * PX for length in self.dash])
        # Hairlines show no joins, and round ones are costly.
        pen.set_line_join(cairo.LINE_JOIN_ROUND if self.width > 2.5 else cairo.LINE_JOIN_BEVEL)
        pen.set_line_cap(cairo.LINE_CAP_ROUND)
        pen.stroke()


@dataclass(eq=False)
class Fill(Mark):
    """A polygon (n, 2), or several (polygons, n, 2)."""

    color: Color

    def _paint(self, pen: cairo.Context) -> None:
        for polygon in _REACH.nearest(self.points).reshape(-1, *self.points.shape[-2:]):
            trace(pen, polygon)
        pen.set_source(ink(self.color, self.opacity))
        pen.fill()


@dataclass(eq=False)
class Rules(Mark):
    """Level or upright segments (n, 2, 2), set on whole pixels: crisp, and quick in their hundreds."""

    color: Color
    width: float = 2

    def _extent(self) -> Region:
        return super()._extent().inset(-self.width * PX)

    def _paint(self, pen: cairo.Context) -> None:
        matrix = pen.get_matrix()
        exact = self.width * PX * matrix.xx
        width = max(round(exact), 1)
        ends = _REACH.nearest(self.points).reshape(-1, 2, 2) * (matrix.xx, matrix.yy) + (matrix.x0, matrix.y0)
        corners = np.floor(ends.min(axis=1) - width / 2 + 0.5)
        sizes = np.round(np.abs(ends[:, 1] - ends[:, 0])) + width
        pen.identity_matrix()
        pen.set_source(ink(self.color, self.opacity * min(exact, 1.0)))
        for rectangle in np.hstack([corners, sizes]).tolist():
            pen.rectangle(*rectangle)
            pen.fill()


@dataclass(eq=False)
class Discs(Mark):
    """Discs at a point (2,) or at points (n, 2), with one radius or a radius each."""

    color: Color
    radius: float | Floats = 10
    edge: Color | None = None  # a thin border that parts them from what is under them
    hollow: float = 0  # if set, rings of this width

    def _extent(self) -> Region:
        return super()._extent().inset(-(float(np.max(self.radius)) * 1.25 + self.hollow) * PX)

    def _paint(self, pen: cairo.Context) -> None:
        centers = self.points.reshape(-1, 2)
        discs = np.column_stack([centers, np.broadcast_to(self.radius, len(centers)) * PX])
        pen.set_line_width(self.hollow * PX)
        finish = pen.stroke if self.hollow else pen.fill
        coats = [(ink(self.edge, self.opacity), RIM)] if self.edge else []
        coats.append((ink(self.color, self.opacity), 1.0))
        shown = discs[_REACH.holds(centers) & (discs[:, 2] > 0)].tolist()
        for source, scale in coats:  # every border first, or close discs would erase each other
            pen.set_source(source)
            for x, y, radius in shown:
                pen.arc(x, y, radius * scale, 0, math.tau)
                finish()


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

    def _extent(self) -> Region:
        return Region.bounding(
            self.place(Region(-0.3, -0.5, self.outline.width + 0.3, self.rise + 0.5).corners)
        )

    def _paint(self, pen: cairo.Context) -> None:
        pen.translate(*self.points.tolist())
        pen.rotate(self.angle)
        pen.scale(self.size / UNITS_PER_EM, self.size / UNITS_PER_EM)
        if self.outline.emoji:
            self._paint_emoji(pen, self.outline.emoji)
        at_x = at_y = 0.0
        for path, x, y in self.outline.glyphs:
            pen.translate(x - at_x, y - at_y)
            pen.append_path(path)
            at_x, at_y = x, y
        if self.halo:
            pen.set_source(ink(self.halo, self.opacity))
            pen.set_line_width(0.24 * UNITS_PER_EM)
            pen.set_line_join(cairo.LINE_JOIN_ROUND)
            pen.stroke_preserve()
        pen.set_source(ink(self.color, self.opacity))
        pen.fill()

    def _paint_emoji(self, pen: cairo.Context, picture: Picture) -> None:
        margin = picture.margin * PIXELS_PER_EM
        pen.save()
        pen.scale(UNITS_PER_EM / PIXELS_PER_EM, -UNITS_PER_EM / PIXELS_PER_EM)
        pen.set_source_surface(picture.surface, -margin, margin - picture.surface.get_height())
        pen.paint_with_alpha(self.opacity)
        pen.restore()


@dataclass(eq=False)
class Shaded(Mark):
    """A polygon whose colour varies smoothly. `shade` maps a row of x and a column of y to RGBA bytes."""

    shade: Callable[[np.ndarray, np.ndarray], np.ndarray]
    state: Hashable  # whatever `shade` depends on

    def _paint(self, pen: cairo.Context) -> None:
        # The shading has no fine detail, so it is sampled coarsely; only the outline must be sharp.
        step, box = 6 * PX, self._extent()
        x = np.arange(box.left - step, box.right + 2 * step, step, dtype=np.float32)
        y = np.arange(box.bottom - step, box.top + 2 * step, step, dtype=np.float32)
        samples = self.shade(x[None, :], y[:, None])
        pattern = cairo.SurfacePattern(
            cairo.ImageSurface.create_for_data(samples.data, cairo.FORMAT_ARGB32, len(x), len(y))
        )
        pattern.set_filter(cairo.FILTER_BILINEAR)
        pattern.set_matrix(
            cairo.Matrix(1 / step, 0, 0, 1 / step, 1.5 - box.left / step, 1.5 - box.bottom / step)
        )
        pen.set_source(pattern)
        trace(pen, self.points)
        pen.fill()
