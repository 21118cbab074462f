"""A deck in one HTML file that needs no network. reveal.js steers; assets/deck.js shows the clips."""

from base64 import b64encode
from html import escape
from pathlib import Path
from string import Template

from fitreel.export.printable import printable
from fitreel.export.slides.deck import ASSETS, Deck, Slide


def write_html(path: Path, deck: Deck) -> None:
    head, tail = (Template(half) for half in _asset("deck.html").split("$slides"))
    fields = {
        "title": _text(deck.title),
        "language": _text(deck.language),
        "background": deck.background,
        "ink": deck.ink,
        "licence": _asset("reveal/LICENSE"),
        "styles": _asset("reveal/reveal.css") + _asset("deck.css"),
        "scripts": "\n".join(map(_asset, ["reveal/reveal.js", "screen.js", "speaker.js", "deck.js"])),
    }
    # Written a slide at a time, so that memory does not grow with the deck.
    with path.open("w", encoding="utf-8", newline="\n") as file:
        file.write(head.substitute(fields))
        for section in deck.sections:
            file.write("<section>\n")
            file.writelines(_slide(title, slide) for title, slide in section.titled_slides())
            file.write("</section>\n")
        file.write(tail.substitute(fields))


def _slide(title: str, slide: Slide) -> str:
    return (
        f'<section data-clip="{_data_url(slide.clip, "video/mp4")}">'
        f"<h2>{_text(title)}</h2>"
        f'<img alt="{_text(slide.words or title)}" src="{_data_url(slide.poster, "image/png")}">'
        f'<aside class="notes">{_text(slide.words)}</aside>'
        "</section>\n"
    )


def _asset(name: str) -> str:
    return (ASSETS / name).read_text(encoding="utf-8")


def _text(text: str) -> str:
    return escape(printable(text))


def _data_url(path: Path, media_type: str) -> str:
    return f"data:{media_type};base64,{b64encode(path.read_bytes()).decode()}"
