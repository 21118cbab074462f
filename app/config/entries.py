"""One place in a lesson's running order: a scene and how it is cut, or a card."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from fitreel.stage.engine.card import Card

_PICKED = re.compile(r"(?P<scene>.+)@(?P<beats>(?!.*\.py\b)[^@/\\]*)")


@dataclass(frozen=True)
class Entry:
    scene: Any = None  # a name, a file or a class
    card: Card | None = None
    name: str = ""  # for recordings and a kit's files; by default the scene's
    keep: tuple[str, ...] = ()  # beats, ranges such as "guess..step", or "all", for the extra beats too
    skip: tuple[str, ...] = ()
    hold: Mapping[str, float] = field(default_factory=dict)
    data: Mapping[str, Any] = field(default_factory=dict)  # as the lesson's own tables of these names
    training: Mapping[str, Any] = field(default_factory=dict)
    sentences: Mapping[str, str] = field(default_factory=dict)
    labels: Mapping[str, str] = field(default_factory=dict)


def entry_of(wanted: Any) -> Entry:
    """From such as "squares@errors,drag"."""
    if isinstance(wanted, Entry):
        return wanted
    picked = _PICKED.fullmatch(wanted) if isinstance(wanted, str) else None
    return (
        Entry(picked["scene"], keep=tuple(map(str.strip, picked["beats"].split(","))))
        if picked
        else Entry(wanted)
    )


def spelled(entry: Entry) -> str:
    return f"{entry.scene}@{','.join(entry.keep)}".removesuffix("@")
