"""The words that frame every scene: its title above, and the caption below."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial

from fitreel.stage.engine.fades import fading_out
from fitreel.stage.engine.record import Cue, TextLine
from fitreel.stage.frame.geometry import rounded
from fitreel.stage.frame.layout import DOWN, GAP, Layout, Region
from fitreel.stage.frame.look import current_look, em, theme
from fitreel.stage.live import Dial, phase
from fitreel.stage.marks import Fill, Letters, Mark
from fitreel.stage.part import Part
from fitreel.stage.text import LEADING, fitted_size, lines_of, paragraph, write

PASSING = 3.0  # seconds for which a film shows a chapter's name
# Where to break a caption, best first: after a sentence, a colon or a comma, and else only where it must.
_PAUSES = (*(rf"(?<=[{marks}]) (?=.{{9}})" for marks in (".?!", ":;", ",")), "$")
_VEIL = 0.85  # how much of the picture is hidden behind words


class Framing(Part):
    """Words that are no part of the picture, and stay legible over any."""

    fixed_in_frame = True

    def __init__(self) -> None:
        super().__init__()
        self.z_index = 1000

    def texts(self) -> Iterable[TextLine]:
        return ()


@dataclass(frozen=True)
class Passage:
    role: str  # as in `TextLine`
    lines: Sequence[Letters]
    across: float = 0
    bold: bool = False
    source: str = ""  # if it was wrapped


class Lettered(Framing):
    """Words that a slide holds as text of its own. Any other picture draws them."""

    def __init__(self, layout: Layout) -> None:
        super().__init__()
        self.layout = layout

    def passages(self) -> Iterable[Passage]:
        raise NotImplementedError

    def letters(self) -> list[Letters]:
        return (
            [line for each in self.passages() for line in each.lines] if current_look.get().lettered else []
        )

    def texts(self) -> Iterable[TextLine]:
        frame = self.layout.frame
        for number, each in enumerate(() if current_look.get().lettered else self.passages()):
            for line in filter(lambda line: line.text, each.lines):
                (x, y), width = line.points.tolist(), line.outline.width * line.size
                across = (x - frame.left) / frame.width, width / frame.width
                down = (frame.top - y) / frame.height, line.size / frame.height
                yield TextLine(
                    each.role,
                    number,
                    line.text,
                    *across,
                    *down,
                    each.across,
                    line.color,
                    each.bold,
                    each.source or line.text,
                )


def _plated(lines: Sequence[Letters], opacity: float = 1.0) -> list[Mark]:
    """On a plate of the background's colour, which shows only where there is a picture under it."""
    boxes = [line.bounds.corners for line in lines if line.bounds and line.text]
    if not boxes:
        return []
    plate = rounded(Region.bounding(boxes).inset(-GAP, -0.7 * GAP), 16)
    return [
        Fill(plate, theme().background, opacity=_VEIL * opacity),
        *(replace(line, opacity=opacity) for line in lines),
    ]


class Title(Lettered):
    """The heading of a slide, a still or a GIF."""

    def __init__(self, layout: Layout, title: str, kicker: str) -> None:
        super().__init__(layout)
        self.region, self.title, self.kicker = layout.title, title, kicker
        self.band = replace(layout.frame, bottom=layout.title.bottom - GAP / 2)

    def lines(self, across: float, named: float) -> list[Letters]:
        width = self.region.width
        size = fitted_size(self.title, named, width, bold=True)
        at = self.region.at(across, 0) - DOWN * em("title") / 4
        title = write(self.title, at, theme().text, size, (across, 0), bold=True, width=width)
        if current_look.get().compact:
            return [title]
        above, room = at - DOWN * size * 1.14, width if self.layout.upright else width / 2
        return [title, write(self.kicker, above, theme().quiet, "small", (across, 0), width=room)]

    def veil(self, rise: float, fall: float, opacity: float) -> list[Mark]:
        """The picture fades out towards the top of the frame, from `fall` under the band's foot to `rise` over it."""
        band = replace(self.band, bottom=self.band.bottom + rise)
        return [
            Fill(band.inset(-GAP).corners, theme().background, opacity=opacity, clip=band),
            fading_out(replace(band, top=band.bottom, bottom=self.band.bottom - fall), DOWN, opacity),
        ]

    def passages(self) -> Iterable[Passage]:
        title, *kicker = self.lines(0, em("title"))
        return [Passage("title", [title], bold=True), Passage("kicker", kicker)] if self.title else ()

    def compose(self) -> Iterable[Mark]:
        return [*self.veil(4 * GAP, 1.2 * GAP, 1), *self.letters()] if self.title else ()


class PassingTitle(Title):
    """A chapter's name, over the first seconds of a beat."""

    def __init__(self, layout: Layout, title: str, kicker: str, clock: Dial) -> None:
        super().__init__(layout, title, kicker)
        self.clock = clock

    @cached_property
    def _lines(self) -> list[Letters]:
        return self.lines(0.5, 1.15 * em("title"))

    def compose(self) -> Iterable[Mark]:
        seconds = self.clock()
        shown = phase(seconds, 0, 0.35) * phase(seconds, PASSING, PASSING - 0.35)
        return [
            *self.veil(0, 2.5 * GAP, _VEIL * shown),
            *(replace(line, opacity=shown) for line in self._lines),
        ]


class Caption(Framing):
    def __init__(self, layout: Layout, cues: list[Cue], clock: Dial) -> None:
        super().__init__()
        self.region, self.cues, self.clock, self.bold = layout.caption, cues, clock, layout.upright

    @cached_property
    def _lines(self) -> dict[Cue, list[Letters]]:
        """Set once, since the clock has it composed at every frame."""
        return {cue: self._set(cue.text) for cue in self.cues}

    def _set(self, text: str) -> list[Letters]:
        """If it needs several lines, they break at its pauses where there is room for that, and are of like length."""
        set_in = partial(paragraph, region=self.region, size="caption", bold=self.bold)
        lines = set_in(text)
        if len(lines) < 2:
            return lines
        size = lines[0].size
        room = max(len(lines), int(self.region.height / (LEADING * size) + 0.3))
        broken = partial(lines_of, size=size, most=room + 1, bold=self.bold)
        for pause in (each for each in _PAUSES if re.search(each, text)):
            paused = re.sub(pause, "\n", text)
            way = min((broken(paused, self.region.width * share) for share in (0.7, 0.8, 0.9, 1)), key=len)
            strands_a_word = pause != _PAUSES[-1] and any(" " not in line for line in way)
            if len(way) <= room and not strands_a_word and "…" not in "".join(way):
                return set_in("\n".join(way), size=size)
        return lines

    @cached_property
    def _settled(self) -> dict[Cue, list[Mark]]:
        return {cue: _plated(lines) for cue, lines in self._lines.items()}

    def compose(self) -> Iterable[Mark]:
        seconds = self.clock()
        cue = [each for each in self.cues if each.start <= seconds][-1]
        opacity = phase(seconds - cue.start, -0.05, 0.2)
        return self._settled[cue] if opacity == 1 else _plated(self._lines[cue], opacity)
