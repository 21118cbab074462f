"""A handout: each beat's finished picture with its words."""

import json
import shutil
import tempfile
from pathlib import Path

import typst
from bidi import get_base_level

from fitreel.export.printable import printable
from fitreel.export.slides.deck import ASSETS, Deck, Line, Passage, Slide
from fitreel.export.slides.fonts import BOLD, PLAIN, Cut, cuts
from fitreel.export.slides.posters import as_jpeg

_SHORTER_SIDE = 720  # of a picture, in pixels; about 260 to the inch on the page


def write_pdf(path: Path, deck: Deck) -> None:
    longest_side = round(_SHORTER_SIDE * max(deck.size) / min(deck.size))
    # Typst reads only from its source's folder, so everything is gathered in one.
    with tempfile.TemporaryDirectory() as root:
        fonts = [(cut.weight, _font(cut, Path(root, f"font-{at}"))) for at, cut in enumerate(cuts(deck))]
        handout = {
            "title": printable(deck.title),
            "language": deck.language,
            "aspect": deck.aspect,
            "plain": [font for weight, font in fonts if weight == PLAIN],
            "bold": [font for weight, font in fonts if weight == BOLD],
            "sections": [
                {
                    "title": printable(section.title),
                    "beats": [
                        _beat(slide, Path(root, f"{scene}-{beat}.pdf"), longest_side)
                        for beat, slide in enumerate(section.slides)
                    ],
                }
                for scene, section in enumerate(deck.sections)
            ],
        }
        pages = typst.compile(
            Path(shutil.copy(ASSETS / "handout.typ", root)),
            font_paths=[Path(root)],
            sys_inputs={"handout": json.dumps(handout)},
        )
    path.write_bytes(pages)


def _font(cut: Cut, folder: Path) -> dict[str, object]:
    """Saves it, and tells how Typst knows it: Roboto Condensed is "Roboto" with a stretch."""
    folder.mkdir()
    (folder / "cut.ttf").write_bytes(cut.content)
    (font,) = typst.Fonts(
        include_system_fonts=False, include_embedded_fonts=False, font_paths=[folder]
    ).fonts()
    return {name: getattr(font, name) for name in ("family", "style", "weight", "stretch")} | {
        "lent": cut.is_lent
    }


def _beat(slide: Slide, picture: Path, longest_side: int) -> dict[str, object]:
    # A one-page PDF around a JPEG: Typst copies that as it is, but would keep an image decoded in memory.
    picture.write_bytes(as_jpeg(slide.poster, longest_side, "PDF"))
    lines = [_line(line, passage) for passage in slide.passages for line in passage.lines]
    return {"picture": picture.name, "words": printable(slide.words), "lines": lines}


def _line(line: Line, passage: Passage) -> dict[str, object]:
    text = printable(line.text)
    style = {"size": passage.size, "across": passage.across, "color": passage.color, "bold": passage.bold}
    return vars(line) | style | {"text": text, "leftwards": bool(text and get_base_level(text))}
