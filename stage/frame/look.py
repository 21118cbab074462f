"""The theme and type sizes of the scene that is playing, so that parts need not be handed them."""

from contextvars import ContextVar
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

from fitreel.stage.frame.brand import Brand
from fitreel.stage.frame.layout import PX, Region, frame_of, tallness_of
from fitreel.stage.frame.theme import DARK, Theme
from fitreel.stage.type.notation import NOTATIONS, Notation

Size = Literal["small", "body", "large", "caption", "value", "title", "hero"] | float

# In a wide frame, in 9:16, and the least in a GIF: 33 px of 1920 are 12 px in a column 700 px wide.
_PIXELS = {
    "small": (28, 36, 33),
    "body": (33, 39, 36),
    "large": (39, 45, 42),
    "caption": (39, 58, 42),
    "value": (46, 51, 42),
    "title": (54, 60, 42),
    "hero": (88, 92, 42),
}
_WIDE = frame_of((1920, 1080))


@dataclass(frozen=True)
class Look:
    theme: Theme = DARK
    compact: bool = False
    notation: Notation = NOTATIONS["mc"]
    brand: Brand = field(default_factory=Brand)
    lettered: bool = True
    frame: Region = _WIDE

    @cached_property
    def sizes(self) -> dict[str, float]:
        """Type grows as the frame gets taller, since that is watched on a phone."""
        tallness, shrinking = tallness_of(self.frame), max(self.frame.width / _WIDE.width, 1) * self.compact
        return {
            name: round(max(wide + (tall - wide) * tallness, least * shrinking)) * PX
            for name, (wide, tall, least) in _PIXELS.items()
        }


current_look: ContextVar[Look] = ContextVar("look", default=Look())  # noqa: B039 (frozen)


def theme() -> Theme:
    return current_look.get().theme


def symbols() -> Notation:
    return current_look.get().notation


def em(size: Size) -> float:
    """A named type size in scene units."""
    if isinstance(size, str):
        return current_look.get().sizes[size]
    return size
