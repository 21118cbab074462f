"""The deck's font, cut down to the letters that it uses, to be embedded."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import fontpkg
import uharfbuzz as hb

from fitreel.export.printable import printable
from fitreel.export.slides.deck import Deck, Face

INTER = Face(Path(fontpkg.path("Inter")))
PLAIN, BOLD = 500, 700  # the weights of the pictures' own text
_OPTICAL_SIZE = 18
_NUMBERING = "0123456789.:/ …"


class Cut(NamedTuple):
    content: bytes  # a font of one weight
    weight: int  # that it stands for
    is_lent: bool  # by Inter, for the letters that the deck's font lacks


def cuts(deck: Deck) -> Iterator[Cut]:
    """A font that has no bold gives no cut for it."""
    letters = set(map(ord, _NUMBERING + printable(" ".join(_texts(deck)))))
    for weight, own in ((PLAIN, deck.font.plain), (BOLD, deck.font.bold)):
        face = _opened(own)
        lacking = letters.difference(face.unicodes).intersection(_opened(INTER).unicodes)
        cut = _cut(face, weight, letters)
        if weight == PLAIN or hb.Font(cut).get_style_value(hb.StyleTag.WEIGHT) >= 600:
            yield Cut(cut.blob.data, weight, False)
        if lacking:
            yield Cut(_cut(_opened(INTER), weight, lacking).blob.data, weight, True)


def _texts(deck: Deck) -> Iterator[str]:
    yield deck.title
    yield from (section.title for section in deck.sections)
    for slide in deck.slides:
        yield slide.words
        yield from (line.text for passage in slide.passages for line in passage.lines)


def _opened(face: Face) -> hb.Face:
    return hb.Face(hb.Blob.from_file_path(str(face.file)), face.member)


def _cut(face: hb.Face, weight: int, letters: set[int]) -> hb.Face:
    wanted, settings = hb.SubsetInput(), {"wght": weight, "opsz": _OPTICAL_SIZE}
    wanted.unicode_set.update(letters)
    wanted.layout_feature_tag_set.update({int.from_bytes(b"tnum"), int.from_bytes(b"lnum")})
    for axis in face.axis_infos:
        wanted.pin_axis_location(face, axis.tag, settings.get(axis.tag, axis.default_value))
    return hb.subset(face, wanted)
