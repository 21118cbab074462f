"""Marks as pixels, through Cairo."""

import math
from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache, partial

import cairo
import numpy as np

from fitreel.core.dataset import Floats
from fitreel.stage.frame.geometry import clip_polyline, size_of
from fitreel.stage.frame.layout import PX, Region
from fitreel.stage.frame.picture_file import pixels_of
from fitreel.stage.frame.theme import Color, alpha, channels
from fitreel.stage.marks import HALO, Discs, Fill, Letters, Mark, Raster, Rules, Stroke
from fitreel.stage.type.outlines import UNITS_PER_EM

# Cairo's coordinates are fixed-point, so nothing is given to it from far outside the frame.
_REACH, _LINES_REACH = Region.around((0, 0), 400, 400), Region.around((0, 0), 50, 50)
_LARGEST_PICTURE = 7680 * 4320


def surface_of(pixels: np.ndarray) -> cairo.ImageSurface:
    height, width, _ = pixels.shape
    return cairo.ImageSurface.create_for_data(pixels.data, cairo.FORMAT_ARGB32, width, height)


@lru_cache(maxsize=1024)
def ink(color: Color, opacity: float = 1.0) -> cairo.Pattern:
    red, green, blue = channels(color)
    return cairo.SolidPattern(
        blue, green, red, opacity
    )  # Cairo writes BGRA into an array that is read as RGBA


def _lay(pen: cairo.Context, color: Color, opacity: float, draw: Callable[[], None]) -> None:
    """A colour that is not solid takes the place of what is under it, so it is drawn twice: out, and then in."""
    solid = alpha(color)
    pen.set_source(ink(color, opacity))
    if solid == 1:
        draw()
        return
    pen.set_operator(cairo.OPERATOR_DEST_OUT)
    draw()
    if solid:
        pen.set_source(ink(color, opacity * solid))
        pen.set_operator(cairo.OPERATOR_ADD)
        draw()
    pen.set_operator(cairo.OPERATOR_OVER)


def paint(pen: cairo.Context, mark: Mark) -> None:
    """The pen's matrix takes scene units to pixels."""
    pen.save()
    if mark.clip:
        # Cairo clips many times faster at whole pixels.
        matrix, clip = pen.get_matrix(), mark.clip.within(_REACH)
        left, top = map(round, matrix.transform_point(clip.left, clip.top))
        right, bottom = map(round, matrix.transform_point(clip.right, clip.bottom))
        pen.identity_matrix()
        pen.rectangle(left, top, right - left, bottom - top)
        pen.clip()
        pen.set_matrix(matrix)
    match mark:
        case Stroke():
            _stroke(pen, mark)
        case Letters():
            _letters(pen, mark)
        case Rules():
            _rules(pen, mark)
        case Discs():
            _discs(pen, mark)
        case Fill():
            _trace_polygons(pen, mark)
            _lay(pen, mark.color, mark.opacity, pen.fill_preserve)
        case Raster():
            _raster(pen, _sharp(pen, mark))
    pen.new_path()
    pen.restore()


def _trace(pen: cairo.Context, points: Floats) -> None:
    pen.new_sub_path()
    line_to = pen.line_to
    for x, y in points.tolist():
        line_to(x, y)


def _trace_polygons(pen: cairo.Context, mark: Mark) -> None:
    for polygon in mark.lines:
        _trace(pen, _REACH.nearest(polygon))


def _stroke(pen: cairo.Context, mark: Stroke) -> None:
    far = np.abs(mark.points).max() > _LINES_REACH.right
    for line in mark.lines:
        if far:
            for segment in clip_polyline(np.vstack([line, line[:1]]) if mark.closed else line, _LINES_REACH):
                _trace(pen, segment)
            continue
        _trace(pen, line)
        if mark.closed:
            pen.close_path()
    pen.set_line_width(mark.width * PX)
    pen.set_dash([length * PX for length in mark.dash])
    # Hairlines show no joins, and round ones are costly.
    pen.set_line_join(cairo.LINE_JOIN_ROUND if mark.width > 2.5 else cairo.LINE_JOIN_BEVEL)
    pen.set_line_cap(cairo.LINE_CAP_ROUND)
    _lay(pen, mark.color, mark.opacity, pen.stroke_preserve)


def _rules(pen: cairo.Context, mark: Rules) -> None:
    matrix = pen.get_matrix()
    exact = mark.width * PX * matrix.xx
    width = max(round(exact), 1)
    ends = _REACH.nearest(mark.points).reshape(-1, 2, 2) * (matrix.xx, matrix.yy) + (matrix.x0, matrix.y0)
    corners = np.floor(ends.min(axis=1) - width / 2 + 0.5)
    sizes = np.round(np.abs(ends[:, 1] - ends[:, 0])) + width
    pen.identity_matrix()

    def draw() -> None:
        for rectangle in np.hstack([corners, sizes]).tolist():
            pen.rectangle(*rectangle)
            pen.fill()

    _lay(pen, mark.color, mark.opacity * min(exact, 1.0), draw)


def _discs(pen: cairo.Context, mark: Discs) -> None:
    pen.set_line_width(mark.hollow * PX)
    finish = pen.stroke if mark.hollow else pen.fill

    def draw(discs: Floats) -> None:
        for x, y, radius in discs[_REACH.holds(discs[:, :2])].tolist():
            pen.arc(x, y, radius, 0, math.tau)
            finish()

    for color, discs in mark.coats:
        _lay(pen, color, mark.opacity, partial(draw, discs))


@lru_cache(maxsize=4096)
def _glyph(path: str) -> cairo.Path:
    pen = cairo.Context(cairo.ImageSurface(cairo.FORMAT_A8, 1, 1))
    steps = {"M": pen.move_to, "L": pen.line_to, "C": pen.curve_to, "Z": pen.close_path}
    for kind, *values in map(str.split, path.splitlines()):
        steps[kind](*map(float, values))  # type: ignore[operator]
    return pen.copy_path()


def _letters(pen: cairo.Context, mark: Letters) -> None:
    if mark.size < PX / 10:
        return
    if emoji := mark.emoji:
        paint(pen, emoji)
    pen.translate(*mark.points.tolist())
    pen.rotate(mark.angle)
    pen.scale(mark.size / UNITS_PER_EM, mark.size / UNITS_PER_EM)
    at_x = at_y = 0.0
    for path, x, y in mark.outline.glyphs:
        pen.translate(x - at_x, y - at_y)
        pen.append_path(_glyph(path))
        at_x, at_y = x, y
    if mark.halo:
        pen.set_line_width(HALO * UNITS_PER_EM)
        pen.set_line_join(cairo.LINE_JOIN_ROUND)
        _lay(pen, mark.halo, mark.opacity, pen.stroke_preserve)
    _lay(pen, mark.color, mark.opacity, pen.fill_preserve)


def _sharp(pen: cairo.Context, mark: Raster) -> Raster:
    """An upright picture from a file is set on whole pixels, and made again to match them one for one."""
    matrix, (origin, across, down) = pen.get_matrix(), mark.corners
    if not mark.file or origin[1] != across[1] or origin[0] != down[0]:
        return mark
    scale, shift = np.array([matrix.xx, matrix.yy]), np.array([matrix.x0, matrix.y0])
    points, corners = ((each * scale + shift).round() for each in (mark.points, mark.corners))
    width, height = np.ptp(corners, axis=0).astype(int).tolist()
    if not 0 < width * height <= _LARGEST_PICTURE:
        return mark
    pixels = pixels_of(mark.file, width, height)
    return replace(mark, points=(points - shift) / scale, pixels=pixels, corners=(corners - shift) / scale)


def _raster(pen: cairo.Context, mark: Raster) -> None:
    placing = mark.placing
    if size_of(placing) < PX / 1000:
        return
    pattern = cairo.SurfacePattern(surface_of(np.require(mark.pixels, requirements=["C", "W"])))
    pattern.set_filter(cairo.FILTER_GOOD if size_of(placing) < PX else cairo.FILTER_BILINEAR)
    pattern.set_extend(cairo.EXTEND_PAD)
    pattern.set_matrix(cairo.Matrix(*np.linalg.inv(placing)[:2].T.ravel()))
    pen.set_source(pattern)
    _trace_polygons(pen, mark)
    if mark.stencil:
        pen.clip()
        pen.push_group()  # Cairo is five times slower to stretch a mask than a picture
        pen.paint()
        _lay(pen, mark.stencil, mark.opacity, partial(pen.mask, pen.pop_group()))
    elif mark.opacity < 1:
        pen.clip()
        pen.paint_with_alpha(mark.opacity)
    else:
        pen.fill()
