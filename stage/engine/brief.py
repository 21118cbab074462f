"""Everything that a scene is told before it plays. Its frames depend on nothing else."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

from fitreel.core.dataset import Dataset
from fitreel.core.training import Training
from fitreel.stage.engine.card import Card
from fitreel.stage.frame.brand import Brand
from fitreel.stage.frame.theme import DARK, Theme
from fitreel.stage.type.notation import NOTATIONS, Notation

Rewording = Mapping[str, Mapping[str, str]]  # a scene's name or "common", then a key, then its template


@dataclass(frozen=True)
class Brief:
    dataset: Dataset
    training: Training = field(default_factory=Training)
    theme: Theme = DARK
    size: tuple[int, int] = (1920, 1080)
    fps: int = 30
    sentences: Rewording = field(default_factory=dict)
    labels: Rewording = field(default_factory=dict)
    language: str = "en"  # a BCP 47 tag, for the numbers
    notation: Notation = NOTATIONS["mc"]
    brand: Brand = field(default_factory=Brand)

    transparent: bool = False
    bare: bool = False  # no title, standing or passing
    lettered: bool = True  # if not, headings, footers and cards leave their words to a slide's own text
    captions: bool = True  # words in the picture, and beats long enough to read them
    compact: bool = False  # larger type and thinner margins, for a picture shown small
    heading: bool = False  # the title stands over the picture, as on a slide; in a film it only passes
    extras: tuple[str, ...] = ()  # the extra beats to play, by name, or "all"
    kept: tuple[str, ...] | None = None  # if it is cut, the beats that are left, in order
    holds: Mapping[str, float] = field(default_factory=dict)  # by beat, seconds in place of the scene's own
    speech: Mapping[str, float] | None = None  # with a voice: by beat, the seconds that it speaks for
    card: Card | None = None  # for the scene that shows cards

    earlier: tuple[str, ...] = ()  # the names of the scenes before it in a film or a deck
    later: tuple[str, ...] = ()
    elsewhere: tuple[str, ...] = ()  # those before it that showed only another table, or another ruler
    costs: Mapping[str, Training] = field(
        default_factory=dict
    )  # of those before it, unless it is `training`'s
    same_world: bool = True  # the scene before has the same data, on the same ruler
    # If the last scene with a table had another: whether the film has shown this one before.
    table_change: Literal["new_table", "old_table"] | None = None
    shown: tuple[str, ...] = ("descent",)  # the terms that the film has shown, for its recap
    credits: tuple[str, ...] = ()  # of the film's tables, for its closing; by default of this one
    # In a film of several: what the scene is handed to, to play the beats before its own and after them.
    opening: Callable[[Any], None] | None = None
    ending: Callable[[Any], None] | None = None
    before: Callable[[], Any] | None = None  # gives the scene before, played to its end
