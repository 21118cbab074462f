"""A request's entries, each with its scene, a name of its own, and its own data, training and words."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import count
from typing import Any

from fitreel.config.entries import Entry, entry_of
from fitreel.config.resolve import for_entry, names_columns
from fitreel.config.settings import Settings
from fitreel.core.dataset import Dataset
from fitreel.core.errors import OptionError
from fitreel.data.catalog import BUNDLED
from fitreel.pipeline.loading import CARDS, SceneSource, Wanted, find_scene
from fitreel.scenes import WHOLE_FILM
from fitreel.scenes.tables import SUITED, TAKE_SEVERAL_INPUTS, takes_a_table


@dataclass(frozen=True, eq=False)
class Slot:
    name: str
    source: SceneSource
    entry: Entry
    settings: Settings
    is_optional: bool = False  # it came with `all`, and is left out if the table cannot serve it

    @property
    def takes_a_table(self) -> bool:
        return not self.entry.card and takes_a_table(self.source.key, self.settings.training)

    @property
    def dataset(self) -> Dataset:
        """In the whole film, `descent` stays with the line that the scenes around it show."""
        table, scene = self.settings.dataset, self.source.key
        is_whole = scene in SUITED or (scene in TAKE_SEVERAL_INPUTS and not self.is_optional)
        return table if is_whole else table.first_input

    @property
    def is_about_a_line(self) -> bool:
        """If so, a film's question and its answer belong with it."""
        return self.takes_a_table and self.source.key not in SUITED and not self.dataset.further_inputs


def running_order(wanted: Sequence["Wanted | Entry"], settings: Settings) -> list[Slot]:
    """A scene's second appearance is called such as descent-2, unless the lesson names it."""
    entries = [
        (each, _is_all(entry))
        for entry in map(entry_of, wanted)
        for each in ([replace(entry, scene=name) for name in WHOLE_FILM] if _is_all(entry) else [entry])
    ]
    taken = [entry.name.lower() for entry, _ in entries if entry.name]  # files may not tell cases apart
    for name in taken:
        if taken.count(name) > 1:
            raise OptionError(f"Two entries have the name {name!r}. Give each its own.")
    slots = []
    for entry, is_optional in entries:
        source = CARDS if entry.card else find_scene(entry.scene)
        if source.key in SUITED and not entry.data:
            entry = replace(entry, data=_suited(SUITED[source.key], settings, is_optional))
        stem = entry.card.kind if entry.card else source.name
        names = (stem + f"-{number}" * (number > 1) for number in count(1))
        name = entry.name or next(name for name in names if name.lower() not in taken)
        taken.append(name.lower())
        slots.append(Slot(name, source, entry, for_entry(settings, entry), is_optional))
    return slots


def _suited(table: Mapping[str, Any], settings: Settings, is_optional: bool) -> Mapping[str, Any]:
    """A scene's own bundled set, unless another table is given. Columns that are chosen win over its own."""
    given = {name: settings.options[name] for name in ("x", "y", "positive") if name in settings.options}
    source = settings.options.get("data")
    is_named = isinstance(source, str) and source.lower() == table["source"]
    # In `all`, columns without a table are those of the other scenes.
    is_free = source is None and not (given and is_optional) and names_columns(given.get("x", ""))
    if not (is_named or is_free):
        return {}
    own = {key: value for key, value in table.items() if not ("y" in given and key == "positive")}
    own |= {key: value if key == "positive" else {"column": value} for key, value in given.items()}
    if "x" not in given:
        entry = BUNDLED[table["source"]]
        up = entry.index(own["y"]["column"], "-y")
        own["x"] = {"column": [name for name in table["x"]["column"] if entry.index(name, "-x") != up]}
    return {key: value for key, value in own.items() if not (is_named and key == "source")}


def credits_of(slots: Sequence[Slot]) -> tuple[str, ...]:
    """Of every table that is shown."""
    credits = (slot.settings.dataset.credit for slot in slots if slot.takes_a_table)
    return tuple(dict.fromkeys(filter(None, credits)))


def _is_all(entry: Entry) -> bool:
    return isinstance(entry.scene, str) and entry.scene == "all"
