"""A lesson file read into settings."""

import tomllib
from dataclasses import fields
from pathlib import Path
from typing import Annotated, Any, get_type_hints

from pydantic import BaseModel, ConfigDict, Field, ValidationError, create_model

from fitreel.config.options import DataOptions, LookOptions, TrainingOptions
from fitreel.config.settings import FORMAT_VERSION, SCENE_FILE, Settings
from fitreel.core.errors import OptionError
from fitreel.data.catalog import BUNDLED
from fitreel.data.load import at_home
from fitreel.spelling import unknown
from fitreel.stage.frame.theme import THEMES, Theme

MOST_BYTES = 1_000_000
Words = Annotated[str, Field(max_length=2000)]
Color = Annotated[str, Field(pattern=r"^#[0-9A-Fa-f]{6}$")]
Language = Annotated[str, Field(pattern=r"^[A-Za-z]{2,3}(-[A-Za-z0-9]{1,8})*$")]
PATTERNS = {"colors": 'should be a colour such as "#FFD166"', "language": 'should be a tag such as "pt-BR"'}


def _table(title: str, keys: dict[str, Any]) -> type[BaseModel]:
    """A TOML table in which every key is optional, and no other is allowed."""
    optional: dict[str, Any] = {key: (kind, None) for key, kind in keys.items()}
    return create_model(title, __config__=ConfigDict(extra="forbid", strict=True), **optional)


_AXIS = _table("Axis", {"column": Any, "name": Words, "unit": Words})
_READING = {key: kind for key, kind in get_type_hints(DataOptions).items() if key != "data"}
_READING["positive"] = str | int | float | bool
_LOG_COLUMNS = dict.fromkeys(("run_slope", "run_intercept", "run_step"), Any)
_PALETTE = _table("Palette", {color.name: Color for color in fields(Theme)})
_LESSON = _table(
    "Lesson",
    {
        "version": int,
        "language": Language,
        "scenes": Annotated[list[str], Field(min_length=1)],
        "data": _table(
            "Data",
            _READING | {"source": str, "credit": Words, "x": _AXIS, "y": _AXIS},
        ),
        "training": _table("Training", get_type_hints(TrainingOptions) | _LOG_COLUMNS),
        "look": _table("Look", get_type_hints(LookOptions)),
        "colors": _table("Colors", dict.fromkeys(THEMES, _PALETTE)),
        "extras": dict[str, list[str]],
        "sentences": dict[str, dict[str, Words]],
        "labels": dict[str, dict[str, Words]],
    },
)


def read_lesson(path: Path) -> Settings:
    lesson = _validated(path, _parsed(path))
    data = lesson.get("data", {})
    axes = {axis: data.pop(axis, {}) for axis in ("x", "y")}
    credit, source = data.pop("credit", None), data.pop("source", None)
    options = data | lesson.get("training", {}) | lesson.get("look", {})
    for axis, described in axes.items():
        options[axis] = described.pop("column", None)
        if type(options[axis]) not in (str, int, type(None)):
            raise OptionError(f"{path}: data.{axis}.column should be a header or a number counted from 1.")

    def beside(name: str) -> Path:
        return path.parent / at_home(name)

    if source is not None:
        options["data"] = source if source.lower() in BUNDLED else beside(source)
    if "run" in options:
        options["run"] = beside(options["run"])
    return Settings(
        options=options,
        scenes=[str(beside(name)) if SCENE_FILE.match(name) else name for name in lesson.get("scenes", ())],
        language=lesson.get("language", Settings.language),
        credit=credit,
        axes=axes,
        colors=lesson.get("colors", {}),
        sentences=lesson.get("sentences", {}),
        labels=lesson.get("labels", {}),
        extras=lesson.get("extras", {}),
        version=lesson["version"],
    )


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


def _validated(path: Path, document: dict[str, Any]) -> dict[str, Any]:
    version = document.get("version")
    if type(version) is not int or version < 1:
        raise OptionError(f"{path} must give its format on a first line: version = {FORMAT_VERSION}")
    if version > FORMAT_VERSION:
        raise OptionError(
            f"{path} is a version {version} lesson, and this fitreel reads up to version {FORMAT_VERSION}. "
            "Upgrade fitreel to use it."
        )
    try:
        return _LESSON.model_validate(document).model_dump(exclude_unset=True)
    except ValidationError as invalid:
        problem = invalid.errors()[0]
    *tables, key = place = [str(part) for part in problem["loc"]]
    if problem["type"] == "extra_forbidden":
        table: Any = _LESSON
        for name in tables:
            table = table.model_fields[name].annotation
        raise unknown(
            "key", key, table.model_fields, f"[{'.'.join(tables)}] of {path}" if tables else str(path)
        )
    if problem["type"] == "string_pattern_mismatch":
        wanted = PATTERNS[place[0]]
    elif problem["type"] in ("model_type", "dict_type"):
        wanted = "should be a table"
    else:
        wanted = problem["msg"].partition(" ")[2]  # pydantic's "Input should be ..."
    raise OptionError(f"{path}: {'.'.join(place)} {wanted}, not {problem['input']!r:.60}.")
