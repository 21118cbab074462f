"""Unicode's rules for any script: which way text runs, and where it may be broken."""

import re
import unicodedata
from collections.abc import Callable

from bidi import get_base_level
from icu4py.breakers import CharacterBreaker, LineBreaker

_MARKS = {False: "\N{LEFT-TO-RIGHT MARK}", True: "\N{RIGHT-TO-LEFT MARK}"}
_ISOLATED = "\N{FIRST STRONG ISOLATE}{}\N{POP DIRECTIONAL ISOLATE}"


def whole(text: str) -> str:
    """A file's name may hold half a character, which no library takes."""
    return re.sub("[\ud800-\udfff]", "\ufffd", text)


def runs_leftwards(text: str) -> bool:
    return not text.isascii() and get_base_level(whole(text)) == 1


def placed_in(sentence: str, value: str) -> str:
    """A name or a number that keeps its own order in the sentence, and leaves the sentence's alone."""
    is_mixed = any(unicodedata.bidirectional(letter) in ("R", "AL") for letter in sentence + value)
    return _ISOLATED.format(value) if is_mixed else value


def as_part_of(paragraph: str, line: str) -> str:
    """A line that runs its paragraph's way, even if it begins with a word that does not."""
    way = runs_leftwards(paragraph)
    return line if runs_leftwards(line) == way else _MARKS[way] + line


def characters(text: str) -> list[str]:
    """As a reader counts them: an accent stays with its letter, and a joined emoji is one."""
    return [*text] if text.isascii() else [*CharacterBreaker(whole(text), "")]


def broken(text: str, fits: Callable[[str], bool], splitting_words: bool = True) -> list[str]:
    """Lines that fit, broken where the script allows. A longer word is split, unless it holds a number."""
    lines = []
    for paragraph in text.splitlines():
        own = [""]
        for word in _words(paragraph):
            is_split = splitting_words and not fits(word.rstrip(" ")) and not re.search(r"\d", word)
            for piece in characters(word) if is_split else [word]:
                if own[-1] and not fits((own[-1] + piece).rstrip(" ")):
                    own.append("")
                own[-1] += piece
        lines += [as_part_of(paragraph, line.strip(" ")) for line in own]
    return lines


def _words(paragraph: str) -> list[str]:
    """A break after a hyphen or a slash is allowed, but reads badly in a line or two."""
    words = [""]
    for piece in LineBreaker(whole(paragraph), ""):
        words[-1:] = [words[-1] + piece] if words[-1].endswith(("-", "/")) else [words[-1], piece]
    return words[1:]
