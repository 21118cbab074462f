"""Finished files put in their places: all of them or none, and never over an input."""

import os
import shutil
from collections.abc import Collection, Iterable, Mapping
from contextlib import suppress
from pathlib import Path
from uuid import uuid4

from fitreel.core.errors import OutputError


def check_targets(targets: Iterable[Path], inputs: Collection[Path]) -> None:
    """Refuses, before any work is done, a place that must not or cannot be written."""
    for target in targets:
        if target.exists():
            if not target.is_file():
                raise OutputError(f"{target} is a folder or a device. Give -o the name of a file.")
            if any(os.path.isfile(source) and target.samefile(source) for source in inputs):  # noqa: PTH113
                raise OutputError(
                    f"{target} is an input, and would be replaced. Choose another name with -o."
                )
        folder = next(parent for parent in target.resolve().parents if parent.exists())
        if not folder.is_dir():
            raise OutputError(f"Cannot write {target}: {folder} is not a folder.")
        if not os.access(folder, os.W_OK | os.X_OK):
            raise OutputError(f"Cannot write {target}: no permission to write in {folder}.")


def put_in_place(finished: Mapping[Path, Path]) -> None:
    """Maps each target to its finished file. Only renames, which need no room, touch earlier outputs."""
    sources = {target.resolve(): source for target, source in finished.items()}  # a link stays a link
    # The last rename is never undone, so the largest earlier output needs no spare copy.
    places = sorted(sources, key=lambda place: place.stat().st_size if place.exists() else 0)
    drafts = {place: _hidden_beside(place) for place in places}
    spares = {place: _hidden_beside(place) for place in places[:-1] if place.exists()}
    try:
        for place, draft in drafts.items():
            place.parent.mkdir(parents=True, exist_ok=True)
            shutil.move(sources[place], draft, shutil.copyfile)
            with suppress(FileNotFoundError):
                shutil.copymode(place, draft)
        for place, spare in spares.items():
            shutil.copy2(place, spare)
        _rename(drafts, spares)
    finally:
        for leftover in (*drafts.values(), *spares.values()):
            leftover.unlink(missing_ok=True)


def _hidden_beside(place: Path) -> Path:
    return place.with_name(f".fitreel-{uuid4().hex}")


def _rename(drafts: Mapping[Path, Path], spares: Mapping[Path, Path]) -> None:
    """If it fails or is interrupted half way, it goes back: a film must not get another's captions."""
    try:
        for place, draft in drafts.items():
            draft.replace(place)
    except OSError as error:
        raise OutputError(
            f"Cannot replace {place}: {error.strerror}. If a program has it open, close that and try again."
        ) from error
    finally:
        renamed = [place for place, draft in drafts.items() if not draft.exists()]
        for place in renamed if len(renamed) < len(drafts) else ():
            if place in spares:
                spares[place].replace(place)
            else:
                place.unlink()
