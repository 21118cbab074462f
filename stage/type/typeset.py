"""Plain text shaped in Inter. No markup is read, so users' text stays text."""

import re
import unicodedata
from functools import cache, lru_cache

import fontpkg_inter
import uharfbuzz as hb

from fitreel.stage.type.outlines import UNITS_PER_EM, Glyph, Outline, Tracer
from fitreel.stage.type.writing import broken, characters, runs_leftwards, whole

CAP_HEIGHT = 0.727  # ems
MEDIUM, BOLD, MATHS = 500, 700, 0  # weights of Inter; the last stands for the face of formulas
_TABULAR_RUN = re.compile(r"\d+")
_NUMBER = re.compile(r"((?<![^\W\d])[−-]?\d(?:[\d.,:-]*\d)?(?: \d\d:[\d:]+)?(?:×10[⁻⁰¹²³⁴-⁹]+|%)?)")
_SPACES = {"Cc", "Zl", "Zp"}


@cache
def _font(weight: int) -> hb.Font:
    path = fontpkg_inter.ROOT / "files" / "Inter[opsz,wght].ttf"
    font = hb.Font(hb.Face(hb.Blob.from_file_path(str(path))))
    font.set_variations({"wght": weight, "opsz": 18})
    return font


@cache
def _glyph_path(weight: int, glyph: int) -> str:
    tracer = Tracer()
    _font(weight).draw_glyph_with_pen(glyph, tracer)
    return tracer.path


@lru_cache(maxsize=4096)
def typeset(text: str, weight: int = MEDIUM) -> Outline:
    """One line of text. Digits have equal widths, so that a changing number stands still."""
    text = "".join(" " if unicodedata.category(letter) in _SPACES else letter for letter in whole(text))
    if not text:
        return Outline((), 0.0)
    if weight == MATHS:
        from fitreel.stage.type.typst_outlines import typeset_symbols

        return typeset_symbols(text)
    buffer = hb.Buffer()
    buffer.add_codepoints([ord(letter) for letter in text])
    buffer.guess_segment_properties()
    digits = [(*run.span(), 1) for run in _TABULAR_RUN.finditer(text)]
    # Contextual alternates would turn a typed --> into an arrow.
    hb.shape(_font(weight), buffer, {"tnum": digits, "calt": False})
    if runs_leftwards(text) or any(info.codepoint == 0 for info in buffer.glyph_infos):
        from fitreel.stage.type.typst_outlines import typeset_with_system_fonts

        return typeset_with_system_fonts(text, weight)
    glyphs, x = [], 0
    for info, place in zip(buffer.glyph_infos, buffer.glyph_positions, strict=True):
        glyphs.append(Glyph(_glyph_path(weight, info.codepoint), x + place.x_offset, place.y_offset))
        x += place.x_advance
    return Outline(tuple(glyphs), x / UNITS_PER_EM)


def shorten(text: str, ems: float, weight: int = MEDIUM, prose: bool = False) -> str:
    """The text with words cut by an ellipsis until it is this narrow. No number is cut, so it may stay too wide.

    A label keeps its numbers, and loses letters from its longest words. `prose` loses its end.
    """
    if typeset(text, weight).width <= ems:
        return text
    parts = [[part] if at % 2 else characters(part) for at, part in enumerate(_NUMBER.split(text))]
    if prose or len(parts) > 5:
        parts = [[piece for part in parts for piece in part]]
    while (width := typeset(text, weight).width) > ems:
        longest = max(parts[::2], key=len)
        if len(longest) < 2:
            break
        longest[max(min(len(longest) - 2, int(len(longest) * ems / width)), 0) :] = ["…"]
        text = (
            "".join("".join(part) + " " * (part[-1:] == ["…"]) for part in parts).strip().replace(" …", "…")
        )
    return text


def wrap(text: str, ems: float, most: int, weight: int = MEDIUM) -> list[str]:
    """At most `most` lines no wider than this."""
    return list(_wrapped(text, ems, most, weight))


@lru_cache(maxsize=1024)
def _wrapped(text: str, ems: float, most: int, weight: int) -> list[str]:
    # In a narrow box, a word is better made smaller or cut than split.
    lines = broken(text, lambda line: typeset(line, weight).width <= ems, splitting_words=ems > 20) or [""]
    lines[most - 1 :] = [" ".join(lines[most - 1 :])] if len(lines) >= most else []
    return [shorten(line, ems, weight, prose=most > 1) for line in lines]
