"""Marks as SVG. Letters are outlines, so it needs no font, and each line of them is labelled with its text."""

import base64
import math
import re
from collections.abc import Iterable, Sequence
from xml.etree.ElementTree import Element, SubElement, tostring

import imageio.v3 as imageio
import numpy as np

from fitreel.core.dataset import Floats
from fitreel.stage.frame.geometry import clip_polyline
from fitreel.stage.frame.layout import PX, Region
from fitreel.stage.frame.theme import Color
from fitreel.stage.marks import HALO, Discs, Fill, Letters, Mark, Raster, Rules, Stroke
from fitreel.stage.type.outlines import UNITS_PER_EM

_NOT_IN_XML = re.compile("[\x00-\x1f\ud800-\udfff\ufffe\uffff]")


def svg_of(
    layers: Iterable[tuple[Sequence[Mark], float]],
    frame: Region,
    size: tuple[int, int],
    background: Color | None,
) -> str:
    """Each layer is marks and their opacity as a group, bottom first."""
    drawing = _Drawing(frame, size)
    if background:
        drawing.add(drawing.scene, Fill(frame.corners, background))
    for marks, opacity in layers:
        group = _element(drawing.scene, "g", opacity=opacity)
        for mark in marks:
            if mark.box and mark.box.overlaps(frame):
                drawing.add(group, mark)
    return tostring(drawing.root, "unicode")


def _numbers(values: Iterable[float]) -> str:
    return " ".join(f"{value:.7g}" for value in values)


def _element(parent: Element, tag: str, **attributes: str | float | None) -> Element:
    given = {name.replace("_", "-"): value for name, value in attributes.items() if value is not None}
    texts = {name: value if isinstance(value, str) else _numbers([value]) for name, value in given.items()}
    return SubElement(parent, tag, texts)


def _path(lines: Iterable[Floats], closed: bool) -> str:
    """In pixels of a 1080p frame."""
    return "".join(
        f"M{_numbers((line / PX).round(2).ravel().tolist())}{'Z' * closed}" for line in lines if len(line)
    )


class _Drawing:
    def __init__(self, frame: Region, size: tuple[int, int]) -> None:
        box = _numbers(np.array([frame.left, -frame.top, frame.width, frame.height]) / PX)
        self.root = Element(
            "svg", xmlns="http://www.w3.org/2000/svg", viewBox=box, width=str(size[0]), height=str(size[1])
        )
        self._definitions = _element(self.root, "defs")
        self.scene = _element(self.root, "g", transform="scale(1 -1)", stroke_linejoin="round")
        self._reach = frame.inset(-200)
        self._names: dict[tuple[str, str], str] = {}

    def _defined(self, tag: str, path: str) -> str:
        """The address of a path or a clipPath, each written once."""
        if (tag, path) not in self._names:
            self._names[tag, path] = name = f"{tag[0]}{len(self._names)}"
            definition = _element(self._definitions, tag, id=name)
            (definition if tag == "path" else _element(definition, "path")).set("d", path.replace("\n", ""))
        return f"#{self._names[tag, path]}"

    def _clipped(self, parent: Element, polygons: Iterable[Floats]) -> Element:
        path = _path(map(self._reach.nearest, polygons), closed=True)
        return _element(parent, "g", clip_path=f"url({self._defined('clipPath', path)})")

    def add(self, parent: Element, mark: Mark) -> None:
        parent = self._clipped(parent, [mark.clip.corners]) if mark.clip else parent
        match mark:
            case Stroke() | Rules():
                self._lines(parent, mark)
            case Fill():
                path = _path(map(self._reach.nearest, mark.lines), closed=True)
                _element(parent, "path", d=path, fill=mark.color, fill_opacity=mark.opacity)
            case Discs():
                for color, discs in mark.coats:
                    fill, stroke = ("none", color) if mark.hollow else (color, None)
                    style = {"fill_opacity": mark.opacity, "stroke_opacity": mark.opacity}
                    coat = _element(parent, "g", fill=fill, stroke=stroke, stroke_width=mark.hollow, **style)
                    for x, y, radius in (discs[self._reach.holds(discs[:, :2])] / PX).round(2).tolist():
                        _element(coat, "circle", cx=x, cy=y, r=radius)
            case Letters():
                self._letters(parent, mark)
            case Raster():
                self._raster(self._clipped(parent, mark.lines), mark)

    def _lines(self, parent: Element, mark: Stroke | Rules) -> None:
        lines, closed = mark.lines, isinstance(mark, Stroke) and mark.closed
        if not self._reach.holds(mark.points).all():
            whole = (np.vstack([line, line[: int(closed)]]) for line in lines)
            lines, closed = [piece for line in whole for piece in clip_polyline(line, self._reach)], False
        _element(
            parent,
            "path",
            d=_path(lines, closed),
            fill="none",
            stroke=mark.color,
            stroke_width=mark.width,
            stroke_opacity=mark.opacity,
            stroke_linecap="round" if isinstance(mark, Stroke) else "square",
            stroke_dasharray=_numbers(mark.dash) if isinstance(mark, Stroke) and mark.dash else None,
        )

    def _letters(self, parent: Element, mark: Letters) -> None:
        if emoji := mark.emoji:
            self.add(parent, emoji)
        scale = mark.size / PX / UNITS_PER_EM
        placing = f"translate({_numbers(mark.points / PX)}) rotate({math.degrees(mark.angle):.5g}) scale({scale:.7g})"
        label = None if mark.maths else _NOT_IN_XML.sub(" ", mark.text)
        line = _element(parent, "g", transform=placing, opacity=mark.opacity, aria_label=label)
        coats = (
            [_element(line, "g", fill="none", stroke=mark.halo, stroke_width=HALO * UNITS_PER_EM)]
            if mark.halo
            else []
        )
        for coat in (*coats, _element(line, "g", fill=mark.color)):
            for path, x, y in mark.outline.glyphs:
                _element(coat, "use", href=self._defined("path", path), x=x, y=y)

    def _raster(self, parent: Element, mark: Raster) -> None:
        alpha = mark.pixels[..., 3:]
        straight = np.dstack(
            [(mark.pixels[..., :3] * (255 / np.maximum(alpha, 1))).round().clip(0, 255), alpha]
        )
        png = imageio.imwrite("<bytes>", straight.astype(np.uint8), extension=".png")
        _element(
            parent,
            "image",
            href=f"data:image/png;base64,{base64.b64encode(png).decode()}",
            width=mark.pixels.shape[1],
            height=mark.pixels.shape[0],
            transform=f"matrix({_numbers(mark.placing[:2].T.ravel() / PX)})",
            opacity=mark.opacity,
        )
