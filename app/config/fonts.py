"""The font that an option names: a file, or a family that is installed."""

import struct
from collections import defaultdict
from difflib import get_close_matches
from pathlib import Path
from typing import NamedTuple

import uharfbuzz as hb

from fitreel.config.input_files import input_file
from fitreel.core.errors import OptionError
from fitreel.data.load import at_home
from fitreel.stage.frame.brand import InputFile
from fitreel.stage.type.faces import BOLD, MEDIUM

MOST_FONT_MB = 100
SUFFIXES = (".ttf", ".otf", ".ttc", ".otc", ".woff", ".woff2")
_OUTLINES = {b"glyf", b"CFF ", b"CFF2"}
_NAMES = hb.OTNameIdPredefined.TYPOGRAPHIC_FAMILY, hb.OTNameIdPredefined.FONT_FAMILY


class Font(NamedTuple):
    family: str
    plain: InputFile
    bold: InputFile | None = None


def font_named(name: str | Path) -> Font:
    path = at_home(name)
    if isinstance(name, Path) or len(path.parts) > 1 or path.suffix.lower() in SUFFIXES:
        file = _checked(path, 0)
        return Font(next(iter(_families(path, 0)), path.stem), file)
    return _installed(name)


def _installed(name: str) -> Font:
    from fitreel.stage.type.typst_outlines import fonts_of

    members, spelled = defaultdict(list), {}
    for each in fonts_of(system=True).fonts():
        for family in _families(Path(each.path), each.index) if each.path else ():
            members[family.casefold()].append(each)
            spelled[family.casefold()] = family
    if (wanted := name.casefold()) not in members:
        near = [family for family in sorted(members, key=len) if wanted in family]
        near = [*dict.fromkeys(near + get_close_matches(wanted, members, cutoff=0.3))][:4]
        raise OptionError(
            f"No font family {name!r} is installed. "
            + f"The nearest are: {', '.join(map(spelled.__getitem__, near))}. " * bool(near)
            + "Name an installed family, or a TTF or OTF file."
        )

    def nearest(weight: int) -> InputFile:
        best = min(
            members[wanted],
            key=lambda each: (
                each.style != "normal",
                abs(each.stretch - 1),
                abs(each.weight - weight),
                each.path,
            ),
        )
        return _checked(Path(best.path or ""), best.index)

    return Font(spelled[wanted], nearest(MEDIUM - 1), nearest(BOLD))  # the lighter of two that are as near


def _face(path: Path, index: int) -> hb.Face:
    return hb.Face(hb.Blob.from_file_path(path), index)


def _families(path: Path, index: int) -> list[str]:
    """A condensed or a black face is of its family, and is also listed as one of its own."""
    return [*filter(None, map(_face(path, index).get_name, _NAMES))]


def _checked(path: Path, index: int) -> InputFile:
    file = input_file(path, "font", MOST_FONT_MB, index)
    tables = _whole_tables(path.read_bytes(), index)
    if not (tables and _face(path, index).unicodes):
        raise OptionError(
            f"The font {path} is damaged, or is not a TTF or an OTF. Get it again as one of those."
        )
    if _OUTLINES.isdisjoint(tables):
        raise OptionError(f"The font {path} has pictures in place of outlines. Choose another.")
    return file


def _whole_tables(data: bytes, index: int) -> set[bytes]:
    """None if the file is cut short, which HarfBuzz would take for a font of blank letters."""
    try:
        start = struct.unpack_from(">I", data, 12 + 4 * index)[0] if data.startswith(b"ttcf") else 0
        (count,) = struct.unpack_from(">H", data, start + 4)
        tables = [struct.unpack_from(">4s4xII", data, start + 12 + 16 * place) for place in range(count)]
    except struct.error:
        return set()
    return {tag for tag, *_ in tables} if all(at + size <= len(data) for _, at, size in tables) else set()
