"""A lesson of format version 1, brought up to version 2."""

import tomllib
import zlib
from collections.abc import Collection, Mapping
from dataclasses import replace
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Any

from fitreel.config.settings import SCENE_FILE, Settings
from fitreel.core.models.polynomial import Polynomial

Words = dict[str, dict[str, str]]
_OLD_WORST_CONDITION = 200
_NO_LONGER_FILLED = {"brute-force.millions": "{steps}"}


@cache
def _record() -> dict[str, Any]:
    return tomllib.loads((files("fitreel.config") / "lesson_1.toml").read_text("utf-8"))


def _changed(table: str, stored: Mapping[str, Mapping[str, str]]) -> Words:
    """What its author left as it was printed is dropped, and so takes today's wording or colour."""
    printed = set(_record()["printed"].split())

    def is_own(owner: str, key: str, text: str) -> bool:
        return f"{zlib.crc32(f'{table}.{owner}.{key}={text}'.encode()):08x}" not in printed

    return {
        owner: {key: text for key, text in texts.items() if is_own(owner, key, text)}
        for owner, texts in stored.items()
    }


def _carried(kind: str, changed: Words) -> tuple[Words, list[str], list[str]]:
    """The words under today's keys; then the old keys whose picture has changed, and those that found no place."""
    moved, redrawn, gone = (_record()[table][kind] for table in ("moved", "redrawn", "gone"))
    placed: Words = {owner: {} for owner in changed}
    on_new_pictures, unplaced = [], []
    for owner, texts in changed.items():
        moves = moved.get(owner, {})
        for key in [*(key for key in texts if key not in moves), *(key for key in moves if key in texts)]:
            places = (
                []
                if key in gone.get(owner, "").split()
                else moves[key].split()
                if key in moves
                else [f"{owner}.{key}"]
            )
            taken = False
            for place in places:
                scene, new = place.split(".", 1)
                is_free = new not in placed.setdefault(scene, {}) and (
                    place == f"{owner}.{key}" or new not in changed.get(scene, {})
                )
                if is_free and not (place in _NO_LONGER_FILLED and _NO_LONGER_FILLED[place] in texts[key]):
                    placed[scene][new], taken = texts[key], True
            if not taken:
                unplaced.append(f"{kind}.{owner}.{key}")
            elif key in redrawn.get(owner, "").split():
                on_new_pictures.append(f"{kind}.{owner}.{key}")
    return placed, on_new_pictures, unplaced


def upgraded(lesson: Settings, path: Path) -> Settings:
    sentences, *about_sentences = _carried("sentences", _changed("sentences", lesson.sentences))
    labels, *about_labels = _carried("labels", _changed("labels", lesson.labels))
    redrawn, unplaced = (
        ", ".join(first + second) for first, second in zip(about_sentences, about_labels, strict=True)
    )
    extras = {
        scene: wanted
        for scene, beats in _record()["extras"].items()
        if (
            wanted := [
                beat for beat, keys in beats.items() if any(map(sentences.get(scene, {}).get, keys.split()))
            ]
        )
    }
    notes = [
        redrawn and f"In {path}, these were written for a picture that has changed: {redrawn}.",
        unplaced and f"In {path}, these have no place in the new film, and are left out: {unplaced}.",
        lesson.language.lower().partition("-")[0] != "en"
        and "The film has gained sentences and labels, which are in English. "
        "To translate them, save the lesson anew with `fitreel lesson --lesson OLD -o NEW`.",
    ]
    colors = _changed("colors", lesson.colors)
    return replace(
        lesson,
        sentences=sentences,
        labels=labels,
        colors=colors,
        extras=extras,
        notes=[note for note in notes if note],
    )


def keeping_the_rate(lesson: Settings, given: Collection[str]) -> Settings:
    """A stored rate was chosen for what "auto" then meant, so the lesson is told that scale by name."""
    options = lesson.options
    is_stored = "learning_rate" in options and not {"learning_rate", "scale"} & {*given}
    is_a_curve = options.get("degree", 1) > 1 and any(
        SCENE_FILE.fullmatch(scene) for scene in lesson.scenes if isinstance(scene, str)
    )  # "auto" is the same for those
    if not is_stored or options.get("scale", "auto") != "auto" or is_a_curve:
        return lesson
    line = Polynomial(lesson.dataset.x, lesson.dataset.y, scale="minmax")
    scale = "minmax" if line.condition <= _OLD_WORST_CONDITION else "standard"
    note = f"The lesson's learning rate was chosen for --scale {scale}, which is kept. Without it, the ruler is round."
    return replace(lesson, options={**options, "scale": scale}, notes=[*lesson.notes, note])
