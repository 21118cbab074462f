"""The theme and type sizes of the scene that is playing, so that parts need not be handed them."""

from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import Literal

from fitreel.stage.frame.brand import Brand
from fitreel.stage.frame.layout import PX
from fitreel.stage.frame.theme import DARK, Theme
from fitreel.stage.type.notation import NOTATIONS, Notation

Size = Literal["small", "body", "large", "value", "title", "hero"] | float

_PIXELS = {"small": 28, "body": 33, "large": 39, "value": 46, "title": 54, "hero": 88}
# 33 px at 1080p is 12 px in a column 700 px wide.
_COMPACT_PIXELS = _PIXELS | {"small": 33, "body": 36, "large": 42}


@dataclass(frozen=True)
class Look:
    theme: Theme = DARK
    compact: bool = False
    notation: Notation = NOTATIONS["mc"]
    language: str = "en"
    brand: Brand = field(default_factory=Brand)
    lettered: bool = True


current_look: ContextVar[Look] = ContextVar("look", default=Look())  # noqa: B039 (frozen)


def theme() -> Theme:
    return current_look.get().theme


def symbols() -> Notation:
    return current_look.get().notation


def em(size: Size) -> float:
    """A named type size in scene units."""
    if isinstance(size, str):
        return (_COMPACT_PIXELS if current_look.get().compact else _PIXELS)[size] * PX
    return size
