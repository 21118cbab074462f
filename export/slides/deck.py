"""What the slide writers are given: finished beats, with nothing of how they were made."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

ASSETS = Path(__file__).parent / "assets"

Color = str  # "#RRGGBB"


@dataclass(frozen=True)
class Line:
    text: str
    x: float  # of its left end, middle or right end, as its passage's `across` says
    width: float
    baseline: float


@dataclass(frozen=True)
class Passage:
    """A paragraph that the picture leaves to the slide. Lengths are shares of the slide, from its top left."""

    role: str  # title, kicker, body or footer
    text: str  # before it was wrapped
    lines: tuple[Line, ...]
    size: float  # an em, as a share of the height
    across: float  # 0 if it is set flush left, 0.5 centred, 1 flush right
    color: Color
    bold: bool


@dataclass(frozen=True)
class Clip:
    file: Path  # a complete MP4 of the beat, which ends on its finished picture
    first: Path  # PNG of its first frame
    seconds: float


@dataclass(frozen=True)
class Slide:
    words: str
    poster: Path  # PNG of the finished picture
    clip: Clip | None = None
    passages: tuple[Passage, ...] = ()


@dataclass(frozen=True)
class Section:
    """One scene."""

    title: str
    slides: tuple[Slide, ...]


@dataclass(frozen=True)
class Palette:
    background: Color
    panel: Color
    ink: Color
    quiet: Color
    accents: tuple[Color, Color, Color, Color, Color, Color]


@dataclass(frozen=True)
class Face:
    file: Path
    member: int = 0  # which font, in a collection of them


@dataclass(frozen=True)
class Font:
    family: str
    plain: Face
    bold: Face  # the same, if it is a variable font or has no bold


@dataclass(frozen=True)
class Deck:
    title: str
    language: str  # a BCP 47 tag
    size: tuple[int, int]  # of its pictures, in pixels
    palette: Palette
    font: Font
    sections: tuple[Section, ...]

    @property
    def aspect(self) -> float:
        return self.size[0] / self.size[1]

    @property
    def slides(self) -> Iterator[Slide]:
        return (slide for section in self.sections for slide in section.slides)
