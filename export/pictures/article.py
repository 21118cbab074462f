"""The Markdown page of an article kit."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote

from fitreel.export.printable import printable

_MARKUP = re.compile(
    r"""
      [\\`*_{}\[\]<>&\#$|~^@]             # inline markup, HTML, maths and site templates
    | :(?=\S) | (?<=www)\.                # bare links and emoji codes
    | ^[-+=:] | ^\d(?=\d*[.)](?:\s|$))    # lists and rules
    | ^\s | \s$                           # spaces that would be dropped, or start a code block
    """,
    re.VERBOSE,
)


@dataclass(frozen=True)
class Figure:
    """One scene or card. Its files are named as they lie beside the page."""

    title: str
    words: str
    alt: str
    picture: str
    video: str = ""
    still: str = ""


def write_article(path: Path, title: str, figures: Sequence[Figure], credit: str) -> None:
    blocks = [_heading(1, title)]
    for figure in figures:
        blocks += [
            _heading(2, figure.title),
            f"![{_text(figure.alt, line_break=' ')}]({quote(figure.picture)})",
            _text(figure.words),
            " · ".join(f"[{_text(name)}]({quote(name)})" for name in (figure.video, figure.still) if name),
        ]
    if credit:
        blocks += ["---", _text(credit)]
    path.write_text("\n\n".join(filter(None, blocks)) + "\n", encoding="utf-8", newline="\n")


def _heading(level: int, text: str) -> str:
    return f"{'#' * level} {_text(text)}" if text.strip() else ""


def _text(text: str, line_break: str = "<br>") -> str:
    # Dialects differ on what a backslash escapes; all of them read a character reference as text.
    lines = printable(text).split("\n")
    return line_break.join(_MARKUP.sub(lambda mark: f"&#{ord(mark[0])};", line) for line in lines)
