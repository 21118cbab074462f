"""A deck in one HTML file that needs no network. Its player is in assets/deck/.

The file is in the order in which a slow connection needs it: the player, the first slide with its clip,
the other slides' finished pictures, and then their clips.
"""

from base64 import b64encode
from collections.abc import Iterator
from html import escape
from itertools import count
from pathlib import Path
from string import Template

from fitreel.export.printable import printable
from fitreel.export.slides.deck import ASSETS, Deck, Passage, Slide
from fitreel.export.slides.fonts import BOLD, PLAIN, Cut, cuts
from fitreel.export.slides.posters import as_jpeg

_STYLES = ["slide", "stage", "toolbar", "speaker", "overview", "print"]
_SCRIPTS = ["parts", "screen", "show", "toolbar", "overview", "steering", "speaker", "main"]
_HEAVIEST_PNG = 600_000  # bytes; more is a photograph or a huge size, which would hold up all after it
_LONGEST_JPEG_SIDE = 1920


def write_html(path: Path, deck: Deck) -> None:
    # Written a slide at a time, so that memory does not grow with the deck.
    with path.open("w", encoding="utf-8", newline="\n") as file:
        file.writelines(_page(deck))


def _page(deck: Deck) -> Iterator[str]:
    head, middle, tail = _asset("page.html").split("$stream")
    yield Template(head).substitute(_fields(deck))
    numbers = count()
    for section in deck.sections:
        yield f'<section><h2 dir="auto">{_text(section.title)}</h2><ol>\n'
        for slide, index in zip(section.slides, numbers, strict=False):
            yield _slide(index, slide, section.title)
            if index == 0:
                yield _clip(index, slide)
        yield "</ol></section>\n"
    yield middle
    yield from (_clip(index, slide) for index, slide in enumerate(deck.slides) if index)
    yield tail


def _fields(deck: Deck) -> dict[str, object]:
    palette = deck.palette
    look = {
        "fonts": "\n".join(map(_font_face, cuts(deck))),
        "aspect": f"{deck.aspect:.6f}",
        # A window that is much wider than the picture has room for the words at its side.
        "roomy": f"{max(1.15 * deck.aspect, deck.aspect + 0.3):.3f}",
        "paper": "landscape" if deck.aspect > 1.2 else "portrait",
        "background": palette.background,
        "panel": palette.panel,
        "ink": palette.ink,
        "quiet": palette.quiet,
        "accent": palette.accents[0],
    }
    return {
        "title": _text(deck.title),
        "language": _text(deck.language),
        "shape": "wide" if deck.aspect > 1.2 else "upright" if deck.aspect > 0.7 else "upright tall",
        "lengths": [slide.clip.seconds if slide.clip else 0 for slide in deck.slides],
        "styles": Template("".join(_asset(f"{name}.css") for name in _STYLES)).substitute(look),
        "scripts": "\n".join(_asset(f"{name}.js") for name in _SCRIPTS),
    }


def _font_face(cut: Cut) -> str:
    family, source = "Lent" if cut.is_lent else "Deck", _data_url(cut.content, "font/ttf")
    return f"@font-face {{ font-family: {family}; font-weight: {cut.weight}; src: url({source}); }}"


def _slide(index: int, slide: Slide, scene: str) -> str:
    return (
        f'<li id="slide-{index}"><figure>'
        f'<img alt="{_text(slide.words or scene)}" src="{_poster(slide.poster)}">'
        f"{''.join(map(_passage, slide.passages))}</figure>"
        f'<button value="{index}">{index + 1}</button><p class="words" dir="auto">{_text(slide.words)}</p>'
        f'</li><script>arrived("slide-{index}")</script>\n'
    )


def _passage(passage: Passage) -> str:
    tag = "h3" if passage.role == "title" else "p"
    style = f"--size:{passage.size:.5f};--across:{passage.across:g};color:{passage.color}"
    weight = BOLD if passage.bold else PLAIN
    lines = " ".join(
        f'<span dir="auto" style="--x:{line.x:.5f};--y:{line.baseline:.5f}">{_text(line.text)}</span>'
        for line in passage.lines
    )
    return f'<{tag} class="passage" style="{style};font-weight:{weight}">{lines}</{tag}>'


def _clip(index: int, slide: Slide) -> str:
    if not slide.clip:
        return ""
    source = _data_url(slide.clip.file.read_bytes(), "video/mp4")
    return (
        f'<script id="clip-{index}" type="text/plain">{source}</script>'
        f'<script>arrived("clip-{index}")</script>\n'
    )


def _poster(png: Path) -> str:
    if png.stat().st_size > _HEAVIEST_PNG:
        return _data_url(as_jpeg(png, _LONGEST_JPEG_SIDE), "image/jpeg")
    return _data_url(png.read_bytes(), "image/png")


def _asset(name: str) -> str:
    return (ASSETS / "deck" / name).read_text(encoding="utf-8")


def _text(text: str) -> str:
    return escape(printable(text))


def _data_url(content: bytes, media_type: str) -> str:
    return f"data:{media_type};base64,{b64encode(content).decode()}"
