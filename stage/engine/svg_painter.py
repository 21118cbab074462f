"""Marks as SVG. Letters are outlines, so it needs no font, and each line of them is labelled with its text."""

import base64
import io
import math
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from xml.etree.ElementTree import Element, SubElement, tostring

import numpy as np
from PIL import Image

from fitreel.core.dataset import Floats
from fitreel.stage.frame.geometry import clip_polyline
from fitreel.stage.frame.layout import PX, Region
from fitreel.stage.frame.picture_file import pixels_of, shape_of, svg_in
from fitreel.stage.frame.theme import Color, alpha
from fitreel.stage.marks import HALO, Discs, Fill, Letters, Mark, Raster, Rules, Stroke
from fitreel.stage.type.outlines import UNITS_PER_EM

_NOT_IN_XML = re.compile("[\x00-\x1f\ud800-\udfff\ufffe\uffff]")
_LINK = "xlink:href"  # some drawing programs know no plain href
_PRINT = 2400  # pixels along a picture's longer side, at most
_Draw = Callable[[Element, Color, float], None]  # into this element, in this colour, at this opacity


def svg_of(
    layers: Iterable[tuple[Sequence[Mark], float]],
    frame: Region,
    size: tuple[int, int],
    background: Color,
) -> str:
    """Each layer is marks and their opacity as a group, bottom first."""
    drawing = _Drawing(frame, size)
    drawing.add([Fill(frame.corners, background)], 1)
    for marks, opacity in layers:
        drawing.add([mark for mark in marks if mark.box and mark.box.overlaps(frame)], opacity)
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
        self.root.set("xmlns:xlink", "http://www.w3.org/1999/xlink")
        self.root.set("stroke-linejoin", "round")
        self._definitions = _element(self.root, "defs")
        self.sheets = _Sheets(_element(self.root, "g", transform="scale(1 -1)"), self._definitions, frame)
        self._reach = frame.inset(-200)
        self._names: dict[tuple[str, str], str] = {}

    def _defined(self, tag: str, path: str, edges: str | None = None) -> str:
        """The address of a path or a clipPath, each written once."""
        if (tag, path) not in self._names:
            self._names[tag, path] = name = f"{tag[0]}{len(self._names)}"
            definition = _element(self._definitions, tag, id=name)
            (definition if tag == "path" else _element(definition, "path", shape_rendering=edges)).set(
                "d", path.replace("\n", "")
            )
        return f"#{self._names[tag, path]}"

    def _clipped(self, parent: Element, polygons: Iterable[Floats], edges: str | None = None) -> Element:
        """Two clips that meet need crisp edges, or a seam shows between them."""
        path = _path(map(self._reach.nearest, polygons), closed=True)
        return _element(parent, "g", clip_path=f"url({self._defined('clipPath', path, edges)})")

    def add(self, marks: Sequence[Mark], opacity: float) -> None:
        """As a group, unless one of them must reach what is under the group."""
        if not any(mark.erases for mark in marks):
            group = _element(self.sheets.top, "g", opacity=opacity) if marks else self.sheets.top
            for mark in marks:
                for color, draw in self._coats(mark):
                    draw(self._inside(group, mark), color, mark.opacity)
                self.sheets.inked(mark)
            return
        for mark in marks:
            shown = mark.opacity * opacity
            for color, draw in self._coats(mark):
                solid = alpha(color)
                # A faint line need not hide the little that it crosses.
                is_erasing = solid < 1 and not (solid and isinstance(mark, Stroke | Rules))
                if is_erasing and (mask := self.sheets.mask_for(mark)) is not None:
                    draw(self._inside(mask, mark), "#000000", shown)
                if solid:
                    draw(self._inside(self.sheets.top, mark), color[:7], shown * solid)
                    self.sheets.inked(mark)

    def _inside(self, parent: Element, mark: Mark) -> Element:
        return self._clipped(parent, [mark.clip.corners], "crispEdges") if mark.clip else parent

    def _coats(self, mark: Mark) -> Iterator[tuple[Color, _Draw]]:
        """Its colours, bottom first, each with the way to draw it."""
        match mark:
            case Stroke() | Rules():
                yield mark.color, partial(self._lines, mark)
            case Fill():
                yield mark.color, partial(self._fill, mark)
            case Discs():
                yield from ((color, partial(self._discs, discs, mark.hollow)) for color, discs in mark.coats)
            case Letters():
                yield from self._coats(emoji) if (emoji := mark.emoji) else ()
                if mark.halo:
                    yield mark.halo, partial(self._letters, mark, is_halo=True)
                yield mark.color, partial(self._letters, mark)
            case Raster():
                yield mark.stencil or "#000000", partial(self._raster, mark)

    def _fill(self, mark: Fill, parent: Element, color: Color, opacity: float) -> None:
        path = _path(map(self._reach.nearest, mark.lines), closed=True)
        _element(parent, "path", d=path, fill=color, fill_opacity=opacity)

    def _discs(self, discs: Floats, hollow: float, parent: Element, color: Color, opacity: float) -> None:
        fill, stroke = ("none", color) if hollow else (color, None)
        style = {"fill_opacity": opacity, "stroke_opacity": opacity}
        coat = _element(parent, "g", fill=fill, stroke=stroke, stroke_width=hollow, **style)
        for x, y, radius in (discs[self._reach.holds(discs[:, :2])] / PX).round(2).tolist():
            _element(coat, "circle", cx=x, cy=y, r=radius)

    def _lines(self, mark: Stroke | Rules, parent: Element, color: Color, opacity: float) -> None:
        lines, closed = mark.lines, isinstance(mark, Stroke) and mark.closed
        if not self._reach.holds(mark.points).all():
            whole = (np.vstack([line, line[: int(closed)]]) for line in lines)
            lines, closed = [piece for line in whole for piece in clip_polyline(line, self._reach)], False
        _element(
            parent,
            "path",
            d=_path(lines, closed),
            fill="none",
            stroke=color,
            stroke_width=mark.width,
            stroke_opacity=opacity,
            stroke_linecap="round" if isinstance(mark, Stroke) else "square",
            stroke_dasharray=_numbers(mark.dash) if isinstance(mark, Stroke) and mark.dash else None,
        )

    def _letters(
        self, mark: Letters, parent: Element, color: Color, opacity: float, is_halo: bool = False
    ) -> None:
        scale = mark.size / PX / UNITS_PER_EM
        placing = f"translate({_numbers(mark.points / PX)}) rotate({math.degrees(mark.angle):.5g}) scale({scale:.7g})"
        label = None if mark.maths or is_halo else _NOT_IN_XML.sub(" ", mark.text)
        style = {"fill": color} | (
            {"stroke": color, "stroke_width": f"{HALO * UNITS_PER_EM:g}"} if is_halo else {}
        )
        line = _element(parent, "g", transform=placing, opacity=opacity, aria_label=label, **style)
        for path, x, y in mark.outline.glyphs:
            _element(line, "use", x=x, y=y).set(_LINK, self._defined("path", path))

    def _raster(self, mark: Raster, parent: Element, color: Color, opacity: float) -> None:
        rows, columns = mark.pixels.shape[:2]
        _element(
            self._clipped(parent, mark.lines),
            "image",
            width=columns,
            height=rows,
            preserveAspectRatio="none",
            transform=f"matrix({_numbers(mark.placing[:2].T.ravel() / PX)})",
            opacity=opacity,
        ).set(_LINK, _embedded(mark, color))


def _embedded(mark: Raster, color: Color) -> str:
    """An author's SVG stays one. A picture of theirs keeps enough of its pixels for print."""
    if mark.file and (svg := svg_in(mark.file)):
        return f"data:image/svg+xml;base64,{base64.b64encode(svg.encode()).decode()}"
    pixels = mark.pixels
    if mark.file:
        times = min(shape_of(mark.file)[0] / pixels.shape[1], _PRINT / max(pixels.shape[:2]))
        pixels = pixels_of(mark.file, *(max(round(side * times), 1) for side in pixels.shape[1::-1]))
    picture = Image.frombytes("RGBa", (pixels.shape[1], pixels.shape[0]), pixels.tobytes()).convert("RGBA")
    if mark.stencil:
        picture = Image.merge(
            "RGBA", [*Image.new("RGB", picture.size, color).split(), picture.getchannel("A")]
        )
    picture.save(png := io.BytesIO(), "PNG")
    return f"data:image/png;base64,{base64.b64encode(png.getvalue()).decode()}"


class _Sheets:
    """SVG has no eraser. What is drawn so far is put under a mask instead, and drawing goes on above that."""

    def __init__(self, top: Element, definitions: Element, frame: Region) -> None:
        self.top, self._definitions, self._frame = top, definitions, frame
        self._mask: Element | None = None
        self._masked: list[Region] = []  # where there is ink under the mask
        self._open: list[Region] = []  # and above it

    def inked(self, mark: Mark) -> None:
        self._open += [mark.box] if mark.box else []

    def mask_for(self, mark: Mark) -> Element | None:
        """Where it erases by being drawn in black, if anything is under it. Masks nest, so they are shared."""
        assert mark.box
        if any(map(mark.box.overlaps, self._open)):
            name, (x, y) = f"m{len(self._definitions)}", self._frame.at(0, 0) / PX
            whole = {"x": x, "y": y, "width": self._frame.width / PX, "height": self._frame.height / PX}
            self._mask = _element(self._definitions, "mask", id=name, maskUnits="userSpaceOnUse", **whole)
            _element(self._mask, "rect", fill="#FFFFFF", **whole)
            sheet = Element("g", mask=f"url(#{name})")
            sheet[:], self.top[:] = self.top[:], [sheet]
            self._masked, self._open = self._masked + self._open, []
        return self._mask if any(map(mark.box.overlaps, self._masked)) else None
