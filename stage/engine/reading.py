"""Whether a viewer can take a beat in: its pace, how many numbers move, and whether those said are shown."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence

from fitreel.stage.engine.cues import READING_RATE
from fitreel.stage.engine.headings import Framing
from fitreel.stage.engine.record import Beat
from fitreel.stage.marks import Letters
from fitreel.stage.numbers import read_back
from fitreel.stage.numerals import numerals
from fitreel.stage.part import Depth, Part

MOST_CHANGING = 3
MOST_WORD_RATE = 220 / 60  # a second, of the caption and the picture together
_DATE = r"\d{4}-\d\d-\d\d(?: \d\d:[\d:]*\d)?"
_WORD = re.compile(r"[^\W\d]{2,}")
Texts = Sequence[tuple[Part, Letters]]


def _number() -> re.Pattern[str]:
    return re.compile(rf"{_DATE}|(?<![\w.])−?{numerals().pattern}(?:×10[⁻⁰¹²³⁴-⁹]+)?")


def _rounds_to(shown: str, said: str) -> bool:
    """Speech may round a number, and leave its sign to the words."""
    if "-" in shown + said:
        return shown == said
    figures = len(re.sub(r"\D", "", said.partition("×")[0]).strip("0")) or 1
    value, heard = abs(read_back(shown)), abs(read_back(said))
    # A value that was rounded for the screen may have landed on the half.
    return any(float(f"{value * nudge:.{figures - 1}e}") == heard for nudge in (1, 1 - 1e-9, 1 + 1e-9))


class Reading:
    """Is shown the text of one frame after another, `stride` seconds apart at most."""

    def __init__(self, names: Iterable[str], stride: float) -> None:
        self._names = sorted(filter(_WORD.search, names), key=len, reverse=True)
        self._stride = stride
        self._numbers: dict[Part, Counter[str]] = {}
        self._since: dict[
            str, float
        ] = {}  # the words that are showing for the first time, and when each came
        self._read: set[str] | None = None  # those that have shown before
        self._shown: set[str] = set()
        self._new_words = 0

    def _unnamed(self, text: str) -> str:
        """The columns' names are known from the axes, and their digits are no numbers."""
        for name in self._names:
            text = text.replace(name, " ")
        return text

    def look(self, texts: Texts, seconds: float) -> Iterator[tuple[str, str]]:
        """Each fault's kind and description."""
        numbers: dict[Part, Counter[str]] = defaultdict(Counter)
        words, number = set(), _number()
        for part, mark in texts:
            if isinstance(part, Framing):
                continue
            found = number.findall(text := self._unnamed(mark.text))
            self._shown.update(found)
            if part.layer > Depth.AXES and not mark.maths:  # ticks and tables are not read one by one
                numbers[part].update(found)
                words.add(" ".join(_WORD.findall(number.sub(" ", text))))
        changing = sum(
            min((now - before).total(), (before - now).total())
            for part, now in numbers.items()
            if (before := self._numbers.get(part))
        )
        if changing > MOST_CHANGING:
            yield "busy", f"{changing} numbers change at once; a viewer can follow {MOST_CHANGING}"
        self._numbers = numbers
        self._read = words if self._read is None else self._read  # the first picture is there from before
        for gone in sorted(self._since.keys() - words):
            if (stay := seconds - self._since.pop(gone) + self._stride) < len(gone) / READING_RATE:
                yield "fast", f"“{gone}” leaves within {stay:.1f} s, before it can be read"
        for text in words - self._read:
            self._since[text] = seconds
            self._new_words += len(text.split())
        self._read |= words

    def end(self, beat: Beat, seconds: float, is_paced: bool) -> Iterator[tuple[str, str]]:
        """The faults of the beat as a whole. Without captions, a speaker or a loop gives the time."""
        words = len(beat.words.split()) + self._new_words
        if is_paced and words > MOST_WORD_RATE * seconds:
            yield "fast", f"it has {words} words to read in {seconds:.1f} s"
        for said in dict.fromkeys(_number().findall(self._unnamed(beat.words))):
            if not any(_rounds_to(shown, said) for shown in self._shown):
                yield "unshown", f"it says {said}, which is not on screen"
        self._shown, self._new_words = set(), 0
