"""Outlines from Typst: formulas, and text that needs the system's fonts or runs leftwards."""

import re
import shutil
from collections.abc import Iterator
from functools import cache, lru_cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple
from xml.etree import ElementTree

import fontpkg_inter
import svgelements
import typst

from fitreel.stage.type.faces import INTER, Face
from fitreel.stage.type.notation import SUBSCRIPTS
from fitreel.stage.type.outlines import (
    PIXELS_PER_EM,
    UNITS_PER_EM,
    Glyph,
    Outline,
    Picture,
    Point,
    Tracer,
    premultiplied,
)
from fitreel.stage.type.writing import runs_leftwards

_PAGE = "#set page(width: auto, height: auto, margin: 0pt, fill: none)\n#set text(size: 100pt)\n"
_UNITS_PER_POINT = UNITS_PER_EM / 100
_TAGGED = re.compile(r"\{\{(.+?):\s*(\w+)\s*\}\}")
_SVG = "{http://www.w3.org/2000/svg}"
_LINK = "{http://www.w3.org/1999/xlink}href"
# Left to itself, Typst takes Hebrew from a serif face of its own.
_HEBREW = '..("Arial", "DejaVu Sans").map(name => (name: name, covers: regex("\\\\p{Hebrew}")))'
_RAISED = dict(zip("⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "−0123456789", strict=True))
_DIGIT, _SPACE = 0.5, 0.25  # widths in the maths face, in ems
_INTER_FOLDER = str(fontpkg_inter.ROOT / "files")
_NO_SUCH_LETTER = "\U0010fffd"


class Maths(NamedTuple):
    terms: dict[str, Outline]  # by tag; "" is all that has none
    width: float  # in ems
    height: float


class _Piece(NamedTuple):
    glyph: Glyph
    color: str
    symbol: str


@cache
def fonts_of(system: bool) -> typst.Fonts:
    return typst.Fonts(include_system_fonts=system, font_paths=[_INTER_FOLDER])


@lru_cache(maxsize=4)
def _fonts_with(face: Face) -> tuple[typst.Fonts, str]:
    """The system's and the author's, and what Typst calls the author's family."""
    # Typst takes only folders. It keeps a font once it has used it, so the folder need not last.
    with TemporaryDirectory(prefix="fitreel-") as folder:
        shutil.copyfile(face.file, Path(folder, "font.ttf"))
        fonts = typst.Fonts(font_paths=[folder, _INTER_FOLDER])
        own = [each for each in fonts.fonts() if each.path and Path(each.path).parent == Path(folder)]
        family = next((each.family for each in own if each.index == face.member), "Inter")
        inputs = {"text": "a", "family": family}
        typst.compile(_line("", face).encode(), font_paths=fonts, sys_inputs=inputs, format="svg")
    return fonts, family


def _path(data: str, matrix: svgelements.Matrix) -> str:
    tracer = Tracer()

    def turned(*points: svgelements.Point) -> list[Point]:
        return [(matrix.a * x + matrix.c * y, matrix.b * x + matrix.d * y) for x, y in points]

    for segment in svgelements.Path(data):
        if isinstance(segment, svgelements.Move):
            tracer.moveTo(*turned(segment.end))
        elif isinstance(segment, svgelements.CubicBezier):
            tracer.curveTo(*turned(segment.control1, segment.control2, segment.end))
        elif isinstance(segment, svgelements.QuadraticBezier):
            tracer.qCurveTo(*turned(segment.control, segment.end))
        else:
            tracer.lineTo(*turned(segment.end))
    return tracer.path


def _pieces(
    element: ElementTree.Element, matrix: svgelements.Matrix, symbols: dict[str, str]
) -> Iterator[_Piece]:
    matrix = svgelements.Matrix(element.get("transform", "")) * matrix
    if element.tag == f"{_SVG}use":
        symbol = element.attrib[_LINK][1:]
        place = matrix.point_in_matrix_space((float(element.get("x", 0)), float(element.get("y", 0))))
        glyph = Glyph(_path(symbols.get(symbol, ""), matrix), *place)
        yield _Piece(glyph, element.get("fill", ""), symbol)
    elif element.tag == f"{_SVG}path":  # a fraction's or a root's bar
        left, _, right, _ = svgelements.Path(element.attrib["d"]).bbox()
        half = float(element.attrib["stroke-width"]) / 2
        bar = _path(f"M {left} {-half} H {right} V {half} H {left} Z", matrix)
        yield _Piece(Glyph(bar, matrix.e, matrix.f), element.attrib["stroke"], "")
    elif element.tag != f"{_SVG}defs":
        for child in element:
            yield from _pieces(child, matrix, symbols)


def compiled(source: str, text: str | None, face: Face = INTER, **output: Any) -> Any:
    """Users' text goes in as data, so Typst never reads it as markup. Only it may use the system's fonts."""
    fonts, family = _fonts_with(face) if face.file else (fonts_of(system=text is not None), "Inter")
    inputs = {"text": text or "", "family": family}
    return typst.compile((_PAGE + source).encode(), font_paths=fonts, sys_inputs=inputs, **output)


def _compile(source: str, text: str | None = None, face: Face = INTER) -> tuple[list[_Piece], float, float]:
    """The pieces of a page, measured from its bottom left, and its width and height in ems."""
    svg = compiled(source, text, face, format="svg")
    root = ElementTree.fromstring(svg)
    width, height = (float(side) for side in root.attrib["viewBox"].split()[2:])
    symbols = {each.attrib["id"]: each[0].get("d", "") for each in root.iter(f"{_SVG}symbol") if len(each)}
    upright = svgelements.Matrix(_UNITS_PER_POINT, 0, 0, -_UNITS_PER_POINT, 0, height * _UNITS_PER_POINT)
    return list(_pieces(root, upright, symbols)), width / 100, height / 100


def _line(text: str, face: Face) -> str:
    way = "rtl" if runs_leftwards(text) else "ltr"
    families = f'sys.inputs.family, "Inter", {_HEBREW}'
    return f"#set text(font: ({families}), weight: {face.weight}, features: (calt: 0), dir: {way})\n#sys.inputs.text"


@cache
def _missing_letter(face: Face) -> set[str]:
    return {piece.symbol for piece in _compile(_line("", face), _NO_SUCH_LETTER, face)[0]}


def typeset_with_system_fonts(text: str, face: Face) -> Outline:
    pieces, width, _ = _compile(_line(text, face), text, face)
    complete = _missing_letter(face).isdisjoint(piece.symbol for piece in pieces)
    emoji = _emoji(text, face) if any(not piece.color for piece in pieces) else None
    return Outline(tuple(piece.glyph for piece in pieces if piece.color), width, complete, emoji)


def _emoji(text: str, face: Face) -> Picture:
    """Letters with colours of their own have no outline. They are all that shows of the line in clear ink."""
    import imageio.v3 as imageio

    clear = "#set page(margin: 50pt)\n#set text(fill: rgb(0, 0, 0, 0))\n"
    png = compiled(clear + _line(text, face), text, face, format="png", ppi=0.72 * PIXELS_PER_EM)
    return Picture(premultiplied(imageio.imread(png, mode="RGBA")), margin=0.5)


@lru_cache(maxsize=256)
def typeset_maths(source: str) -> Maths:
    """Typst maths, in which `{{ m : slope }}` puts `m` into the term `slope`."""
    tags = ["", *dict.fromkeys(tag for _, tag in _TAGGED.findall(source))]
    # A term's number travels through Typst as its colour.
    marked = _TAGGED.sub(
        lambda found: f"#text(rgb(0, 0, {tags.index(found[2])}), ${found[1].strip()}$)", source
    )
    pieces, width, height = _compile(f'#set text(top-edge: "bounds", bottom-edge: "bounds")\n$ {marked} $')
    terms = {
        tag: Outline(tuple(piece.glyph for piece in pieces if piece.color == f"#{index:06x}"), width)
        for index, tag in enumerate(tags)
    }
    return Maths(terms, width, height)


@cache
def _symbol(letter: str) -> Outline:
    """On the baseline of a line of text. A letter is italic, as a variable is."""
    accented = {"ŷ": "hat(y)"}.get(letter, letter)
    if letter in _RAISED:
        accented = f'""^"{_RAISED[letter]}"'
    elif letter in SUBSCRIPTS:
        accented = f'""_"{SUBSCRIPTS[letter]}"'
    elif not letter.isalpha():
        accented = f'"\\u{{{ord(letter):x}}}"'
    # The digit before it marks the baseline, and is then left out.
    (mark, *pieces), width, _ = _compile(f"$0#box(${accented}$)$")
    left, base = mark.glyph.x + _DIGIT * UNITS_PER_EM, mark.glyph.y
    return Outline(tuple(Glyph(path, x - left, y - base) for (path, x, y), *_ in pieces), width - _DIGIT)


def typeset_symbols(text: str) -> Outline:
    """Numbers and symbols in the face of formulas. It is put together a letter at a time, so a live number is quick."""
    glyphs, along = [], 0.0
    for letter in text:
        outline = Outline((), _SPACE) if letter.isspace() else _symbol(letter)
        glyphs += [Glyph(path, x + along * UNITS_PER_EM, y) for path, x, y in outline.glyphs]
        along += outline.width
    return Outline(tuple(glyphs), along)
