"""A request's entries, each with its scene, a name of its own, and its own data, training and words."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import count

from fitreel.config.entries import Entry, entry_of
from fitreel.config.resolve import for_entry
from fitreel.config.settings import Settings
from fitreel.core.errors import OptionError
from fitreel.pipeline.loading import CARDS, SceneSource, Wanted, find_scene
from fitreel.scenes import SUMMARIES


@dataclass(frozen=True, eq=False)
class Slot:
    name: str
    source: SceneSource
    entry: Entry
    settings: Settings


def running_order(wanted: Sequence["Wanted | Entry"], settings: Settings) -> list[Slot]:
    """A scene's second appearance is called such as descent-2, unless the lesson names it."""
    entries = [
        each
        for entry in map(entry_of, wanted)
        for each in ([replace(entry, scene=name) for name in SUMMARIES] if _is_all(entry) else [entry])
    ]
    taken = [entry.name.lower() for entry in entries if entry.name]  # files may not tell cases apart
    for name in taken:
        if taken.count(name) > 1:
            raise OptionError(f"Two entries have the name {name!r}. Give each its own.")
    slots = []
    for entry in entries:
        source = CARDS if entry.card else find_scene(entry.scene)
        stem = entry.card.kind if entry.card else source.name
        names = (stem + f"-{number}" * (number > 1) for number in count(1))
        name = entry.name or next(name for name in names if name.lower() not in taken)
        taken.append(name.lower())
        slots.append(Slot(name, source, entry, for_entry(settings, entry)))
    return slots


def credits_of(slots: Sequence[Slot]) -> tuple[str, ...]:
    """Of every table that is shown."""
    credits = (slot.settings.dataset.credit for slot in slots if not slot.entry.card)
    return tuple(dict.fromkeys(filter(None, credits)))


def _is_all(entry: Entry) -> bool:
    return isinstance(entry.scene, str) and entry.scene == "all"
