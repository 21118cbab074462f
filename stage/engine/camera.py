"""A Manim camera that redraws only what changed, and rasterises a resting part once."""

import math
from collections.abc import Iterable, Mapping
from itertools import groupby
from typing import Any, NoReturn

import cairo
import numpy as np
from manim import Camera, Mobject

from fitreel.core.errors import SceneError
from fitreel.stage.engine.pixel_painter import ink, paint, surface_of
from fitreel.stage.engine.record import PixelBox
from fitreel.stage.engine.sight import marks_in_frame, on_stage, view_of
from fitreel.stage.frame.geometry import STILL, Matrix, size_of
from fitreel.stage.frame.layout import Region, frame_of
from fitreel.stage.frame.theme import Color, alpha
from fitreel.stage.marks import Mark
from fitreel.stage.part import Part


def _touch(first: PixelBox, second: PixelBox) -> bool:
    return first[0] < second[2] and second[0] < first[2] and first[1] < second[3] and second[1] < first[3]


def _union(boxes: Iterable[PixelBox]) -> PixelBox:
    lefts, tops, rights, bottoms = zip(*boxes, strict=True)
    return min(lefts), min(tops), max(rights), max(bottoms)


def _merged(boxes: Iterable[PixelBox]) -> list[PixelBox]:
    """Boxes that cover the given ones and do not touch each other."""
    apart: list[PixelBox] = []
    for box in boxes:
        while touching := [other for other in apart if _touch(box, other)]:
            apart = [other for other in apart if other not in touching]
            box = _union([box, *touching])
        apart.append(box)
    return apart


class _Layer:
    """A part as it stood in the last frame."""

    def __init__(self, marks: tuple[Mark, ...], view: Matrix, boxes: dict[Mark, PixelBox]) -> None:
        self.marks, self.view, self.boxes = marks, view, boxes
        self.keys = [mark.key for mark in boxes]
        self.box = _union(boxes.values()) if boxes else (0, 0, 0, 0)
        self.opacity = 0.0
        self.resting = False
        self.sprite: cairo.ImageSurface | None = None

    def boxes_missing_from(self, other: "_Layer") -> list[PixelBox]:
        keys = set(other.keys)
        return [box for mark, box in self.boxes.items() if mark.key not in keys]


class StageCamera(Camera):
    def __init__(self, size: tuple[int, int], fps: float, background: Color) -> None:
        self.backdrop, self.shape = ink(background, alpha(background)), frame_of(size)
        self.is_clear = alpha(background) < 1
        super().__init__(
            pixel_width=size[0],
            pixel_height=size[1],
            frame_width=self.shape.width,
            frame_height=self.shape.height,
            frame_rate=fps,
            background_color=background,
        )
        self.whole: PixelBox = (0, 0, *size)
        self.zoom = size[0] / self.shape.width
        self.pen = cairo.Context(surface_of(self.pixel_array))
        self.changed: tuple[PixelBox, ...] = ()

    @property
    def frame(self) -> NoReturn:
        raise SceneError(
            "To move the camera, play `self.view.go_to(...)`, `.fit(...)`, `.follow(...)` or `.home()`."
        )

    def get_cached_cairo_context(self, pixel_array: Any) -> None:
        """Manim's would keep the first view."""

    def overlay_PIL_image(self, pixel_array: Any, image: Any) -> None:
        """Manim's takes the frame to be opaque."""
        self.pen.set_source_surface(surface_of(np.array(image.convert("RGBa"))))
        self.pen.paint()

    def init_background(self) -> None:
        self.pixel_array = np.empty((self.pixel_height, self.pixel_width, 4), dtype=np.uint8)

    def reset(self) -> "StageCamera":
        """Forget the last frame, so that the next is drawn whole."""
        self.layers: dict[Part, _Layer] = {}
        self.stale = True
        return self

    def capture_mobjects(self, mobjects: Iterable[Mobject], view: Matrix = STILL, **kwargs: Any) -> None:
        cast = on_stage(mobjects)
        parts = {each: opacity for each, opacity in cast.items() if isinstance(each, Part)}
        # Manim's own mobjects cannot say what changed, so a frame that has any is drawn whole.
        foreign = len(parts) < len(cast)
        reordered = [part for part in self.layers if part in parts] != [
            part for part in parts if part in self.layers
        ]
        dirty = self._refresh(parts, view)
        self.changed = (self.whole,) if self.stale or foreign or reordered else tuple(_merged(dirty))
        self.stale = foreign
        for box in self.changed:
            self._redraw(box, cast, view)

    def _refresh(self, parts: Mapping[Part, float], view: Matrix) -> list[PixelBox]:
        """Bring the layers up to date, and say where they differ from the last frame."""
        before, self.layers, dirty = self.layers, {}, []
        for part, opacity in parts.items():
            old, marks, own_view = before.pop(part, None), part.posed_marks(), view_of(part, view)
            is_same = (
                old and old.marks is marks and (old.view is own_view or np.array_equal(old.view, own_view))
            )
            layer = old if old and is_same else self._layer(part, own_view)
            if old and layer is not old and layer.keys == old.keys:
                layer, old.marks, old.view = old, marks, own_view
            if old is None or old.opacity != opacity:
                dirty += [layer.box, (old or layer).box]
            elif layer is not old:
                dirty += layer.boxes_missing_from(old) + old.boxes_missing_from(layer) or [layer.box]
            layer.opacity, layer.resting = opacity, layer is old
            self.layers[part] = layer
        dirty += [layer.box for layer in before.values()]
        return [box for box in dirty if box[0] < box[2] and box[1] < box[3]]

    def _layer(self, part: Part, view: Matrix) -> _Layer:
        boxes = {
            mark: self._pixel_box(mark.box.within(self.shape))
            for mark in marks_in_frame(part, view)
            if mark.box and mark.box.overlaps(self.shape)
        }
        return _Layer(part.posed_marks(), view, boxes)

    def _pixel_box(self, region: Region) -> PixelBox:
        """Even sides, because video stores colour for two pixels at a time."""
        half, (_, _, width, height) = self.zoom / 2, self.whole
        return (
            max(2 * math.floor(region.left * half + width / 4 - 0.75), 0),
            max(2 * math.floor(height / 4 - region.top * half - 0.75), 0),
            min(2 * math.ceil(region.right * half + width / 4 + 0.75), width),
            min(2 * math.ceil(height / 4 - region.bottom * half + 0.75), height),
        )

    def _redraw(self, box: PixelBox, cast: Mapping[Mobject, float], view: Matrix) -> None:
        pen = self.pen
        pen.save()
        pen.rectangle(box[0], box[1], box[2] - box[0], box[3] - box[1])
        pen.clip()
        self._replace_with(self.backdrop)
        for _, (each, *alike) in groupby(
            cast,
            lambda each: id(each) if isinstance(each, Part) else (cast[each], view_of(each, view) is STILL),
        ):
            if not isinstance(each, Part):
                self._draw_manims([each, *alike], cast[each], view_of(each, view))
            elif _touch((layer := self.layers[each]).box, box):
                if self.is_clear and any(mark.erases for mark in layer.boxes):
                    self._paint_erasing(layer, box)
                elif layer.resting or layer.opacity < 1:
                    pen.set_source_surface(self._sprite(layer), *layer.box[:2])
                    pen.paint_with_alpha(layer.opacity)
                else:
                    self._paint(pen, layer, box, (0, 0))
        pen.restore()

    def _replace_with(self, source: cairo.Pattern, share: float = 1.0) -> None:
        self.pen.set_source(source)
        self.pen.set_operator(cairo.OPERATOR_SOURCE)
        self.pen.paint_with_alpha(share)
        self.pen.set_operator(cairo.OPERATOR_OVER)

    def _paint_erasing(self, layer: _Layer, box: PixelBox) -> None:
        """It works on what is under it, so it can have no sprite."""
        left, top, right, bottom = layer.box
        before = self.pixel_array[top:bottom, left:right].copy() if layer.opacity < 1 else None
        self._paint(self.pen, layer, box, (0, 0))
        if before is not None:
            self._go_back(before, (left, top), 1 - layer.opacity)

    def _go_back(self, before: np.ndarray, corner: tuple[int, int], share: float) -> None:
        """Part of the way to these earlier pixels, which fades all that was drawn since."""
        earlier = cairo.SurfacePattern(surface_of(before))
        earlier.set_matrix(cairo.Matrix(x0=-corner[0], y0=-corner[1]))
        self.pen.save()
        self.pen.rectangle(*corner, *before.shape[1::-1])
        self.pen.clip()
        self._replace_with(earlier, share)
        self.pen.restore()

    def _draw_manims(self, mobjects: list[Mobject], opacity: float, view: Matrix) -> None:
        zoom, before = size_of(view), self.pixel_array.copy() if opacity < 1 else None
        self.frame_width, self.frame_height = self.shape.width / zoom, self.shape.height / zoom
        self.frame_center = np.append(-view[:2, 2] / zoom, 0)
        super().capture_mobjects(mobjects, include_submobjects=False)
        if before is not None:
            self._go_back(before, (0, 0), 1 - opacity)

    def _sprite(self, layer: _Layer) -> cairo.ImageSurface:
        if layer.sprite is None:
            left, top, right, bottom = layer.box
            layer.sprite = cairo.ImageSurface(cairo.FORMAT_ARGB32, right - left, bottom - top)
            self._paint(cairo.Context(layer.sprite), layer, layer.box, (left, top))
        return layer.sprite

    def _paint(self, pen: cairo.Context, layer: _Layer, box: PixelBox, corner: tuple[int, int]) -> None:
        middle = self.pixel_width / 2 - corner[0], self.pixel_height / 2 - corner[1]
        pen.set_matrix(cairo.Matrix(self.zoom, 0, 0, -self.zoom, *middle))
        for mark, reach in layer.boxes.items():
            if _touch(reach, box):
                paint(pen, mark)
        pen.identity_matrix()
