"""Plain text shaped in Inter or in the author's font. No markup is read, so users' text stays text."""

import re
import unicodedata
from functools import lru_cache
from itertools import groupby

import fontpkg_inter
import uharfbuzz as hb

from fitreel.stage.numerals import INNER_MARKS
from fitreel.stage.type.faces import BOLD, INTER, MATHS, Face
from fitreel.stage.type.outlines import UNITS_PER_EM, Glyph, Outline, Tracer
from fitreel.stage.type.writing import broken, characters, runs_leftwards, whole

_INTER_FILE = fontpkg_inter.ROOT / "files" / "Inter[opsz,wght].ttf"
_EMBOLDENING = 0.04  # ems, for a font that has no bold
_TABULAR_RUN = re.compile(r"\d+")
_NUMBER = re.compile(
    rf"((?<![^\W\d])[−-]?%?\d(?:[\d{INNER_MARKS}:-]*\d)?(?: \d\d:[\d:]+)?(?:×10[⁻⁰¹²³⁴-⁹]+|[\u00a0\u202f]?%)?)"
)
_SPACES = {"Cc", "Zl", "Zp"}


@lru_cache(maxsize=16)
def _font(face: Face) -> hb.Font:
    font = hb.Font(hb.Face(hb.Blob.from_file_path(face.file or _INTER_FILE), face.member))
    font.scale = UNITS_PER_EM, UNITS_PER_EM
    font.set_variations({"wght": face.weight, "opsz": 18})
    if face.weight == BOLD and font.get_style_value(hb.StyleTag.WEIGHT) < 600:
        font.synthetic_bold = _EMBOLDENING, _EMBOLDENING / 3
    return font


@lru_cache(maxsize=4096)
def _glyph_path(face: Face, glyph: int) -> str:
    tracer = Tracer()
    _font(face).draw_glyph_with_pen(glyph, tracer)
    return tracer.path


@lru_cache(maxsize=16)
def cap_height(face: Face) -> float:
    """In ems, measured on an H, since many fonts do not state it."""
    font = _font(face)
    letter = font.get_nominal_glyph(ord("H"))
    extents = letter and font.get_glyph_extents(letter)
    return extents.y_bearing / UNITS_PER_EM if extents and extents.y_bearing > 0 else cap_height(INTER)


def _buffer(text: str, face: Face) -> hb.Buffer:
    buffer = hb.Buffer()
    buffer.add_codepoints([ord(letter) for letter in text])
    buffer.guess_segment_properties()
    digits = [run.span() for run in _TABULAR_RUN.finditer(text)]
    tabular = {"tnum": [(*span, 1) for span in digits], "kern": [(*span, 0) for span in digits]}
    # Contextual alternates would turn a typed --> into an arrow.
    hb.shape(_font(face), buffer, {"lnum": True, "calt": False} | (tabular if digits else {}))
    return buffer


@lru_cache(maxsize=16)
def _digit_width(face: Face) -> int:
    return max(place.x_advance for place in _buffer("0123456789", face).glyph_positions)


def _shaped(runs: list[tuple[str, Face]]) -> Outline:
    """Not every font has digits of one width, so each is centred in the room of the widest."""
    glyphs, x, complete = [], 0, True
    for text, face in runs:
        buffer = _buffer(text, face)
        for info, place in zip(buffer.glyph_infos, buffer.glyph_positions, strict=True):
            is_digit = "0" <= text[info.cluster] <= "9" and place.x_advance
            spare = _digit_width(face) - place.x_advance if is_digit else 0
            glyphs.append(
                Glyph(_glyph_path(face, info.codepoint), x + place.x_offset + spare // 2, place.y_offset)
            )
            x += place.x_advance + spare
            complete = complete and info.codepoint != 0
    return Outline(tuple(glyphs), x / UNITS_PER_EM, complete)


def _runs(text: str, face: Face) -> list[tuple[str, Face]]:
    """Inter lends the letters that a font lacks."""
    has = _font(face).get_nominal_glyph
    runs = groupby(characters(text), lambda character: all(map(has, map(ord, character))))
    return [("".join(run), face if is_own else Face(face.weight)) for is_own, run in runs]


@lru_cache(maxsize=4096)
def typeset(text: str, face: Face = INTER) -> Outline:
    """One line of text. Digits have equal widths, so that a changing number stands still."""
    text = "".join(" " if unicodedata.category(letter) in _SPACES else letter for letter in whole(text))
    if not text:
        return Outline((), 0.0)
    if face == MATHS:
        from fitreel.stage.type.typst_outlines import typeset_symbols

        return typeset_symbols(text)
    outline = _shaped([(text, face)])
    if face.file and not outline.complete:
        outline = _shaped(_runs(text, face))
    if outline.complete and not runs_leftwards(text):
        return outline
    from fitreel.stage.type.typst_outlines import typeset_with_system_fonts

    return typeset_with_system_fonts(text, face)


def shorten(text: str, ems: float, face: Face = INTER, prose: bool = False) -> str:
    """The text with words cut by an ellipsis until it is this narrow. No number is cut, so it may stay too wide.

    A label keeps its numbers, and loses letters from its longest words. `prose` loses its end.
    """
    if typeset(text, face).width <= ems:
        return text
    parts = [[part] if at % 2 else characters(part) for at, part in enumerate(_NUMBER.split(text))]
    if prose or len(parts) > 5:
        parts = [[piece for part in parts for piece in part]]
    while (width := typeset(text, face).width) > ems:
        longest = max(parts[::2], key=len)
        if len(longest) < 2:
            break
        longest[max(min(len(longest) - 2, int(len(longest) * ems / width)), 0) :] = ["…"]
        text = (
            "".join("".join(part) + " " * (part[-1:] == ["…"]) for part in parts).strip().replace(" …", "…")
        )
    return text


def wrap(text: str, ems: float, most: int, face: Face = INTER) -> list[str]:
    """At most `most` lines no wider than this."""
    return list(_wrapped(text, ems, most, face))


@lru_cache(maxsize=1024)
def _wrapped(text: str, ems: float, most: int, face: Face) -> list[str]:
    # In a narrow box, a word is better made smaller or cut than split.
    lines = broken(text, lambda line: typeset(line, face).width <= ems, splitting_words=ems > 20) or [""]
    lines[most - 1 :] = [" ".join(lines[most - 1 :])] if len(lines) >= most else []
    return [shorten(line, ems, face, prose=most > 1) for line in lines]
