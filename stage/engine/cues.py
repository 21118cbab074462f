"""A beat's words cut into captions and timed, within broadcast practice."""

import re
from dataclasses import replace

from fitreel.stage.engine.record import Cue
from fitreel.stage.type.writing import as_part_of, broken

LINE = 42  # characters
READING_RATE = 16.5  # characters a second
WORD_RATE = 140 / 60  # words a second, where no voice sets the pace
SHORTEST, LONGEST = 1.0, 7.0  # seconds

# Where to cut what is too long for one caption, best first.
_STOPS = tuple(".?!。？！")
_BREAKS = (r"(?<=[.?!]) +|(?<=[。？！])", r"(?<=[,;:]) +|(?<=[，、])", r" +")


def _lines(text: str, width: int = LINE) -> list[str]:
    return [line for line in broken(text, lambda line: len(line) <= width) if line]


def _balanced(text: str) -> tuple[str, ...]:
    count, longest_word = len(_lines(text)), max(map(len, re.split("[ \n]", text)))
    widths = range(min(max(longest_word, len(text) // count), LINE), LINE + 1)
    return tuple(
        next((lines for width in widths if len(lines := _lines(text, width)) == count), _lines(text))
    )


def _pieces(text: str) -> list[str]:
    lines = _lines(text)
    if len(lines) <= 2:
        return [text] if lines else []
    for pattern in _BREAKS:
        cuts = [cut for cut in re.finditer(pattern, text) if 10 < cut.start() < len(text) - 10]
        if cuts:
            cut = min(cuts, key=lambda each: abs(each.start() - len(text) / 2))
            return _pieces(text[: cut.start()]) + _pieces(text[cut.end() :])
    return ["\n".join(lines[first : first + 2]) for first in range(0, len(lines), 2)]


def pace(words: str, spoken: float = 0.0) -> list[Cue]:
    """Captions that each stay long enough to read, and together as long as the speech."""
    pieces = [as_part_of(words, piece) for piece in _pieces(words.strip())]
    # A digit takes far longer to say than a letter.
    weights = [len(piece) + 4 * sum(map(str.isdigit, piece)) for piece in pieces]
    cues, start = [], 0.0
    for index, piece in enumerate(pieces):
        said = spoken * sum(weights[: index + 1]) / sum(weights)
        read = max(len(piece) / READING_RATE, 0 if spoken else len(piece.split()) / WORD_RATE, SHORTEST)
        end = max(start + read, said)
        cues.append(Cue(start, end, _balanced(piece), piece))
        start = end
    return cues


def start_of(cues: list[Cue], sentence: int) -> float:
    """About when this sentence begins, counted from 1. With fewer sentences, the last one."""
    starts = [
        cue.start + (cue.end - cue.start) * place / len(cue.text)
        for before, cue in zip([None, *cues], cues, strict=False)
        for place in (
            *[0] * (before is None or before.text.endswith(_STOPS)),
            *(cut.end() for cut in re.finditer(_BREAKS[0], cue.text) if cut.end() < len(cue.text)),
        )
    ]
    return starts[min(sentence, len(starts)) - 1] if starts else 0.0


def settle(cues: list[Cue], seconds: float) -> tuple[Cue, ...]:
    """Once the beat's length is known, the last caption stays to its end, and none outstays its limit."""
    ends = [*(cue.end for cue in cues[:-1]), seconds]
    return tuple(
        replace(cue, end=min(end, cue.start + LONGEST)) for cue, end in zip(cues, ends, strict=False)
    )
