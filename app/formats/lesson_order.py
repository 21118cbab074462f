"""A lesson's running order as TOML, with its files as the lesson must name them."""

import os
import textwrap
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import tomli_w

from fitreel.config.entries import Entry, spelled
from fitreel.data.catalog import BUNDLED
from fitreel.data.load import at_home
from fitreel.pipeline.loading import EPILOGUE
from fitreel.stage.engine.card import Card

if TYPE_CHECKING:
    from fitreel.pipeline.request import Request
    from fitreel.pipeline.scene_job import SceneJob

_HINT = """
# An entry is a scene, which may have: keep, skip, hold, name, data, training, sentences, labels.
# Or it is a card, as in: card = "title", "text", "picture" or "quiz".
"""


def running_order_text(request: "Request", folder: Path, with_beats: bool) -> str:
    """A list of names if that says it all, and otherwise a table for each entry."""
    entries = [
        replace(slot.entry, scene=seen_from(folder, slot.entry.scene)) if slot.source.files else slot.entry
        for slot in request.slots
    ]
    if not with_beats and all(entry == Entry(entry.scene, keep=entry.keep) for entry in entries):
        return tomli_w.dumps({"scenes": [*map(spelled, entries)]})
    notes = (_beats_note(job) for job in request.film_jobs() if job.source is not EPILOGUE)
    return _HINT + "".join(
        f"\n[[scenes]]\n{_lines(_table(entry), folder)}{note}"
        for entry, note in zip(entries, notes, strict=True)
    )


def _beats_note(job: "SceneJob") -> str:
    if job.brief.card:
        return ""
    beats = job.but(extras=()).offered
    extras = [name for name in job.but(extras=("all",)).offered if name not in beats]
    lists = (
        f"{title}: {', '.join(names)}" for title, names in (("Beats", beats), ("Extra", extras)) if names
    )
    return "".join(f"# {line}\n" for text in lists for line in textwrap.wrap(text, 100))


def _table(entry: Entry) -> dict[str, Any]:
    table = {key: value for key, value in vars(entry).items() if value and key != "card"}
    if card := entry.card:
        plain = vars(Card(card.kind))
        own = {key: value for key, value in vars(card).items() if value != plain[key]}
        return {"card": card.kind, **own, **({"picture": card.picture.path} if card.picture else {}), **table}
    return table


def _lines(table: Mapping[str, Any], folder: Path, prefix: str = "") -> str:
    """Dotted keys, so that an entry is one block."""
    lines = []
    for key, value in table.items():
        if isinstance(value, Mapping):
            lines.append(_lines(value, folder, f"{prefix}{key}."))
        else:
            lines.append(
                prefix + tomli_w.dumps({key: seen_from(folder, value) if isinstance(value, Path) else value})
            )
    return "".join(lines)


def seen_from(folder: Path, name: str | Path, may_be_a_name: bool = False) -> str:
    """A file's name as the lesson must give it. That of a bundled set, a font or a voice stays as it is."""
    is_name = (
        may_be_a_name and isinstance(name, str) and (name.lower() in BUNDLED or not at_home(name).exists())
    )
    if is_name or at_home(name).is_absolute():
        return str(name)
    path, start = Path(name).absolute(), folder.resolve()
    seen = Path(os.path.relpath(path, start) if path.drive == start.drive else path).as_posix()
    return f"./{seen}" if seen.lower() in BUNDLED else seen
