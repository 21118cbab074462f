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
    """One scene. Its files are named as they lie beside the page."""

    title: str
    words: str
    alt: str
    gif: str
    video: str
    still: str


def write_article(path: Path, title: str, figures: Sequence[Figure], credit: str) -> None:
    blocks = [f"# {_text(title)}"]
    for figure in figures:
        blocks += [
            f"## {_text(figure.title)}",
            f"![{_text(figure.alt, line_break=' ')}]({quote(figure.gif)})",
            _text(figure.words),
            " · ".join(f"[{_text(name)}]({quote(name)})" for name in (figure.video, figure.still)),
        ]
    if credit:
        blocks += ["---", _text(credit)]
    path.write_text("\n\n".join(filter(None, blocks)) + "\n", encoding="utf-8", newline="\n")


def _text(text: str, line_break: str = "<br>") -> str:
    # Dialects differ on what a backslash escapes; all of them read a character reference as text.
    lines = printable(text).split("\n")
    return line_break.join(_MARKUP.sub(lambda mark: f"&#{ord(mark[0])};", line) for line in lines)
