"""What makes a film its author's: a logo, a font and a footer."""

from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from fitreel.stage.type.faces import BOLD, MEDIUM, Face


@dataclass(frozen=True)
class InputFile:
    """A picture or a font. Its repr keys the cache."""

    path: Path = field(repr=False)
    digest: str  # of its bytes
    index: int = 0  # which font, in a collection of them


@dataclass(frozen=True)
class Brand:
    logo: InputFile | None = None
    font: InputFile | None = None
    family: str = "Inter"  # the font's name
    footer: str = ""
    bold: InputFile | None = None  # the font's bold, if that is a file of its own

    @property
    def has_band(self) -> bool:
        """Whether it needs room at the foot of the frame."""
        return bool(self.logo or self.footer)

    @cached_property
    def faces(self) -> tuple[Face, ...]:
        """The plain one, and the bold."""
        return tuple(
            Face(weight, str(file.path), file.index, file.digest) if file else Face(weight)
            for weight, file in ((MEDIUM, self.font), (BOLD, self.bold or self.font))
        )
