"""What the slide writers are given: finished beats, with nothing of how they were made."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

ASSETS = Path(__file__).parent / "assets"


@dataclass(frozen=True)
class Slide:
    words: str
    clip: Path  # a complete MP4 of the beat, which ends on its finished picture
    first: Path  # PNG of the clip's first frame
    poster: Path  # PNG of its last
    seconds: float


@dataclass(frozen=True)
class Section:
    """One scene."""

    title: str
    slides: tuple[Slide, ...]

    def titled_slides(self) -> Iterator[tuple[str, Slide]]:
        """Each slide under a title of its own, so that an outline or a screen reader tells them apart."""
        count = len(self.slides)
        for number, slide in enumerate(self.slides, 1):
            yield (f"{self.title} ({number}/{count})" if count > 1 else self.title), slide


@dataclass(frozen=True)
class Deck:
    title: str
    language: str  # a BCP 47 tag
    background: str  # "#RRGGBB"
    ink: str
    sections: tuple[Section, ...]
