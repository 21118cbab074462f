"""A lesson file read into settings."""

import tomllib
from dataclasses import replace
from pathlib import Path
from typing import Any

from fitreel.config.branding import picture_at
from fitreel.config.entries import Entry, entry_of, spelled
from fitreel.config.fonts import SUFFIXES
from fitreel.config.lesson_schema import CARDS, LESSON, SCENE, validated
from fitreel.config.settings import FORMAT_VERSION, SCENE_FILE, Settings
from fitreel.core.errors import OptionError
from fitreel.data.catalog import BUNDLED
from fitreel.data.load import at_home
from fitreel.spelling import unknown
from fitreel.stage.engine.card import Card

MOST_BYTES = 1_000_000
_SUFFIXES = (*SUFFIXES, ".onnx")


def read_lesson(path: Path) -> Settings:
    document = _parsed(path)
    _check_version(path, document.get("version"))
    lesson = validated(LESSON, document, str(path))
    data = _data(lesson.pop("data", {}), path, str(path))
    options = _located(lesson.pop("training", {}) | lesson.pop("look", {}) | lesson.pop("film", {}), path)
    scenes = [
        _entry(each, path, f"entry {place} of {path}")
        for place, each in enumerate(lesson.pop("scenes", ()), 1)
    ]
    table = Settings.of_a_table(data)
    return replace(table, options={**table.options, **options}, scenes=scenes, **lesson)


def _beside(path: Path, name: str) -> Path:
    return path.parent / at_home(name)


def _located(options: dict[str, Any], path: Path) -> dict[str, Any]:
    """A font or a voice may be given by its name instead."""
    named = (key for key in ("font", "voice_name") if key in options)
    files = {
        "run",
        "logo",
        "recordings",
        *(key for key in named if Path(options[key]).suffix.lower() in _SUFFIXES),
    }
    return {key: _beside(path, value) if key in files else value for key, value in options.items()}


def _data(table: dict[str, Any], path: Path, where: str) -> dict[str, Any]:
    for axis in ("x", "y"):
        column = table.get(axis, {}).get("column", "")
        columns = column if axis == "x" and isinstance(column, list) and column else [column]
        if not {*map(type, columns)} <= {str, int}:
            raise OptionError(f"{where}: data.{axis}.column should be a header or a number counted from 1.")
    source = table.get("source")
    return table if source is None or source.lower() in BUNDLED else table | {"source": _beside(path, source)}


def _entry(stored: object, path: Path, where: str) -> str | Entry:
    if isinstance(stored, str):
        return spelled(_scene({"scene": stored}, path, where))
    if not isinstance(stored, dict) or not {"scene", "card"} & stored.keys():
        raise OptionError(f"{where} should be a scene's name, or a table with the key `scene` or `card`.")
    return (
        _card(stored, path, where)
        if "card" in stored
        else _scene(validated(SCENE, stored, where), path, where)
    )


def _scene(table: dict[str, Any], path: Path, where: str) -> Entry:
    named = entry_of(table["scene"])
    table["scene"] = str(_beside(path, named.scene)) if SCENE_FILE.fullmatch(named.scene) else named.scene
    table["keep"], table["skip"] = (*named.keep, *table.get("keep", ())), tuple(table.get("skip", ()))
    table["data"] = _data(table.get("data", {}), path, where)
    table["training"] = _located(table.get("training", {}), path)
    return Entry(**table)


def _card(stored: dict[str, Any], path: Path, where: str) -> Entry:
    if str(stored["card"]) not in CARDS:
        raise unknown("card", str(stored["card"]), CARDS, where)
    table = validated(CARDS[stored["card"]], stored, where)
    name, hold, kind = table.pop("name", ""), table.pop("hold", {}), table.pop("card")
    if not any(table.get(key, "").strip() for key in ("title", "text", "formula", "picture")):
        raise OptionError(f"{where} is a card with nothing on it.")
    if "picture" in table:
        table["picture"] = picture_at(_beside(path, table["picture"]))
    table["choices"] = tuple(table.get("choices", ()))
    return Entry(card=Card(kind, **table), name=name, hold=hold)


def _parsed(path: Path) -> dict[str, Any]:
    try:
        if path.stat().st_size > MOST_BYTES:
            raise OptionError(f"{path} is too large for a lesson file, which may have {MOST_BYTES:,} bytes.")
        return tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except OSError as error:
        raise OptionError(f"Cannot read the lesson file {path}: {error.strerror}.") from error
    except UnicodeDecodeError as error:
        raise OptionError(
            f"{path} is not UTF-8 text. Save it as UTF-8, as `fitreel lesson -o` does."
        ) from error
    except tomllib.TOMLDecodeError as error:
        raise OptionError(f"{path} is not valid TOML: {error}.") from error


def _check_version(path: Path, version: object) -> None:
    if type(version) is not int or version < 1:
        raise OptionError(f"{path} must give its format on a first line: version = {FORMAT_VERSION}")
    if version > FORMAT_VERSION:
        raise OptionError(
            f"{path} is a version {version} lesson, and this fitreel reads up to version {FORMAT_VERSION}. "
            "Upgrade fitreel to use it."
        )
