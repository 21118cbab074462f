"""What a lesson file may hold, and messages for what it may not."""

from dataclasses import fields
from typing import Annotated, Any, get_type_hints

from pydantic import BaseModel, ConfigDict, Field, ValidationError, create_model

from fitreel.config.options import DataOptions, FilmOptions, LookOptions, TrainingOptions
from fitreel.core.errors import OptionError
from fitreel.spelling import unknown
from fitreel.stage.frame.theme import THEMES, Theme

MOST_ENTRIES = 500
Words = Annotated[str, Field(max_length=2000)]
Seconds = Annotated[float, Field(ge=0, le=600)]
Color = Annotated[str, Field(pattern=r"^#[0-9A-Fa-f]{6}$")]
Language = Annotated[str, Field(pattern=r"^[A-Za-z]{2,3}(-[A-Za-z0-9]{1,8})*$")]
Name = Annotated[str, Field(pattern=r"^[\w-]{1,80}$")]
_PATTERNS = {
    "colors": 'should be a colour such as "#FFD166"',
    "language": 'should be a tag such as "pt-BR"',
    "name": "should be made of letters, digits and hyphens",
}
Model = type[BaseModel]


def _table(title: str, keys: dict[str, Any], *needed: str) -> Model:
    """A TOML table in which every key is optional unless it is needed, and no other is allowed."""
    kinds: dict[str, Any] = {key: (kind, ... if key in needed else None) for key, kind in keys.items()}
    return create_model(title, __config__=ConfigDict(extra="forbid", strict=True), **kinds)


_AXIS = _table("Axis", {"column": Any, "name": Words, "unit": Words})
_READING = {key: kind for key, kind in get_type_hints(DataOptions).items() if key != "data"}
_READING["positive"] = str | int | float | bool
_DATA = _table("Data", _READING | {"source": str, "credit": Words, "x": _AXIS, "y": _AXIS})
_LOG_COLUMNS = dict.fromkeys(("run_slope", "run_intercept", "run_step"), Any)
_TRAINING = _table("Training", get_type_hints(TrainingOptions) | _LOG_COLUMNS | {"runners": Any})
_PALETTE = _table("Palette", {color.name: Color for color in fields(Theme)})
_PLACE = {"name": Name, "hold": dict[str, Seconds]}

LESSON = _table(
    "Lesson",
    {
        "version": int,
        "language": Language,
        "opening": bool,
        "recap": bool,
        "scenes": Annotated[list[Any], Field(min_length=1, max_length=MOST_ENTRIES)],
        "data": _DATA,
        "training": _TRAINING,
        "look": _table("Look", get_type_hints(LookOptions)),
        "film": _table("Film", get_type_hints(FilmOptions)),
        "colors": _table("Colors", dict.fromkeys(THEMES, _PALETTE)),
        "extras": dict[str, list[str]],
        "sentences": dict[str, dict[str, Words]],
        "labels": dict[str, dict[str, Words]],
    },
)
SCENE = _table(
    "Scene",
    {"scene": str, "keep": Annotated[list[str], Field(min_length=1)], "skip": list[str], **_PLACE}
    | {"data": _DATA, "training": _TRAINING, "sentences": dict[str, Words], "labels": dict[str, Words]},
    "scene",
)
_CARD = {"card": str, "title": Words, "text": Words, "say": Words, **_PLACE}
_QUIZ = {"formula": Words, "choices": Annotated[list[Words], Field(max_length=6)], "answer": Words}
CARDS = {
    "title": _table("Title", _CARD, "title"),
    "text": _table("Text", _CARD | {"formula": Words}),
    "picture": _table("Picture", _CARD | {"picture": str}, "picture"),
    "quiz": _table("Quiz", _CARD | _QUIZ | {"pause": Seconds}, "text", "answer"),
}


def validated(model: Model, document: dict[str, Any], where: str) -> dict[str, Any]:
    try:
        return model.model_validate(document).model_dump(exclude_unset=True)
    except ValidationError as invalid:
        problem = min(invalid.errors(), key=lambda each: each["type"] == "missing")  # it may be misspelt
    *tables, key = place = [str(part) for part in problem["loc"]]
    if problem["type"] == "missing":
        raise OptionError(f"{where} needs the key {key!r}.")
    if problem["type"] == "extra_forbidden":
        table: Any = model
        for name in tables:
            table = table.model_fields[name].annotation
        raise unknown("key", key, table.model_fields, f"[{'.'.join(tables)}] of {where}" if tables else where)
    if problem["type"] == "string_pattern_mismatch":
        wanted = _PATTERNS[place[0]]
    elif problem["type"] in ("model_type", "dict_type"):
        wanted = "should be a table"
    else:
        wanted = problem["msg"].partition(" ")[2]  # pydantic's "Input should be ..."
    raise OptionError(f"{where}: {'.'.join(place)} {wanted}, not {problem['input']!r:.60}.")
