"""Caption files: SubRip and WebVTT."""

import html
import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

WORD_JOINER = "\u2060"
# Where players would see a tag, an entity, a style override, an escape or a timing line.
SUBRIP_MARKUP = re.compile(r"<(?=[^>]*>|/?[a-z])|&(?=#?\w+;)|\{(?=\\|\w:)|\\(?=[nh])|--(?=>)", re.IGNORECASE)


@dataclass(frozen=True)
class Subtitle:
    """Times are seconds from the start of the film."""

    start: float
    end: float
    lines: tuple[str, ...]

    @property
    def text(self) -> str:
        """The lines as one string, without the blank ones that would end a caption early."""
        return "\n".join(line for line in "\n".join(self.lines).splitlines() if line.strip())


def write_srt(path: Path, captions: Sequence[Subtitle]) -> None:
    # SubRip has no escapes, so whatever looks like markup is split by a character that has no width.
    blocks = (
        f"{number}\n{_span(caption, ',')}\n"
        + SUBRIP_MARKUP.sub(rf"\g<0>{WORD_JOINER}", caption.text)
        + "\n\n"
        for number, caption in enumerate(captions, 1)
    )
    path.write_text("".join(blocks), encoding="utf-8")


def write_vtt(path: Path, captions: Sequence[Subtitle]) -> None:
    blocks = (f"{_span(caption, '.')}\n{html.escape(caption.text, quote=False)}\n\n" for caption in captions)
    path.write_text("WEBVTT\n\n" + "".join(blocks), encoding="utf-8")


def _span(caption: Subtitle, decimal_mark: str) -> str:
    return f"{_clock(caption.start, decimal_mark)} --> {_clock(caption.end, decimal_mark)}"


def _clock(time: float, decimal_mark: str) -> str:
    seconds, milliseconds = divmod(round(time * 1000), 1000)
    return f"{seconds // 3600:02}:{seconds // 60 % 60:02}:{seconds % 60:02}{decimal_mark}{milliseconds:03}"
