"""What makes a film its author's: a logo, a font and a footer."""

from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class InputFile:
    """A picture or a font. Its repr keys the cache."""

    path: Path
    digest: str  # of its bytes


@dataclass(frozen=True)
class Brand:
    logo: InputFile | None = None
    font: InputFile | None = None
    family: str = "Inter"  # the font's name
    footer: str = ""

    @property
    def has_band(self) -> bool:
        """Whether it needs room at the foot of the frame."""
        return bool(self.logo or self.footer)
