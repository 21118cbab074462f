"""A call's options and its lesson file, checked and merged."""

import os
import re
from collections.abc import Container, Mapping
from dataclasses import replace
from numbers import Integral, Real
from pathlib import Path
from typing import Any, Literal, get_args, get_origin, get_type_hints

from fitreel.config.entries import Entry
from fitreel.config.options import DataOptions, FitOptions, TrainingOptions
from fitreel.config.settings import FORMAT_VERSION, LARGEST, LOG_OPTIONS, SMALLEST, Settings, Size
from fitreel.core.errors import OptionError, flag
from fitreel.data.load import at_home
from fitreel.spelling import unknown

MOST_FPS = 120
MOST_JOBS = 256
_IN_UNITS = ("start_slope", "start_intercept", "run", *LOG_OPTIONS)  # these suit one table alone
NARROWEST, WIDEST = 0.56, 2.4  # 480x854 counts as 9:16, and 3440x1440 as 21:9


def settle(options: Mapping[str, Any], allowed: Any) -> Settings:
    """`allowed` is the TypedDict of the options that the caller takes."""
    given = _checked(options, allowed)
    if "lesson" not in given:
        return Settings(given)
    from fitreel.config.lesson_file import read_lesson

    lesson = read_lesson(path := at_home(given["lesson"]))
    settings = _overridden(replace(lesson, options=_checked(lesson.options, allowed)), given)
    if lesson.version == FORMAT_VERSION:
        return settings
    from fitreel.config.migration import keeping_the_rate, upgraded

    return keeping_the_rate(upgraded(settings, path), given)


def for_entry(lesson: Settings, entry: Entry) -> Settings:
    """An entry's own data and training win over the lesson's, and over the options."""
    if not (entry.data or entry.training):
        return lesson
    table = Settings.of_a_table(entry.data)
    given = _checked({**table.options, **entry.training}, FitOptions)
    if given.keys() & {"data", "x", "y"}:
        lesson = replace(lesson, options=_without(lesson.options, _IN_UNITS))
    if "data" in given:  # nothing that was said of another table holds for it
        options = _without(lesson.options, DataOptions.__annotations__)
        lesson = replace(lesson, options=options, axes={}, credit=None)
    own = _overridden(lesson, given)
    axes = {axis: {**own.axes.get(axis, {}), **names} for axis, names in table.axes.items()}
    own = replace(own, axes=axes, credit=own.credit if table.credit is None else table.credit)
    if not entry.data:
        vars(own)["dataset"] = lesson.dataset  # so that the table is read once
    return own


def _overridden(lesson: Settings, given: Mapping[str, Any]) -> Settings:
    """What a lesson says about a table, a column or a run goes when an option puts another in its place."""
    kept, axes, credit = dict(lesson.options), dict(lesson.axes), lesson.credit
    own_arrays = "data" not in given and not names_columns(given.get("x", ""))
    if "data" in kept and (own_arrays or not _same(given.get("data", kept["data"]), kept["data"])):
        kept = _without(kept, DataOptions.__annotations__)
        axes, credit = {}, None
    if "run" in given:
        kept = _without(kept, TrainingOptions.__annotations__.keys() - {"seed"})
    for axis in ("x", "y"):
        if axis in given and {"data", axis} & kept.keys() and not _same(given[axis], kept.get(axis)):
            axes.pop(axis, None)
    return replace(lesson, options=kept | dict(given), axes=axes, credit=credit)


def names_columns(x: object) -> bool:
    """As against holding their values."""
    return isinstance(x, str | int) or (isinstance(x, list) and all(isinstance(each, str) for each in x))


def _without(options: Mapping[str, Any], names: Container[str]) -> dict[str, Any]:
    return {name: value for name, value in options.items() if name not in names}


def _same(given: object, stored: object) -> bool:
    return isinstance(given, str | int | Path) and Path(str(given)).resolve() == Path(str(stored)).resolve()


def _checked(options: Mapping[str, Any], allowed: Any) -> dict[str, Any]:
    kinds = get_type_hints(allowed)
    given = {}
    for name, value in options.items():
        if name not in kinds:
            raise unknown("option", name, kinds)
        if value is not None:
            given[name] = _of_kind(name, value, kinds[name])
    if isinstance(x := given.get("x"), list) and len(x) == 1 and isinstance(x[0], str):
        given["x"] = x[0]  # the command line gives a list, however often -x is said
    if "size" in given:
        given["size"] = _size(given["size"])
    for name, most in (("fps", MOST_FPS), ("jobs", MOST_JOBS)):
        if not 1 <= given.get(name, 1) <= most:
            raise OptionError(f"{flag(name)} must be from 1 to {most}, not {given[name]}.")
    if not 0 < given.get("max_mb", 1) < float("inf"):
        raise OptionError(f"--max-mb must be a number above 0, not {given['max_mb']:g}.")
    return given


def _of_kind(name: str, value: Any, kind: Any) -> Any:
    if get_origin(kind) is Literal and str(value) not in get_args(kind):
        raise unknown(name, str(value), get_args(kind))
    if name in ("encoding", "lesson", "voice_name", "logo", "font", "recordings") and not isinstance(
        value, str | os.PathLike
    ):
        raise OptionError(f"{flag(name)} must be a name or a path, not {value!r}.")
    wanted = {bool: (bool, "True or False"), int: (Integral, "a whole number"), float: (Real, "a number")}
    if kind not in wanted:
        return Path(value) if isinstance(value, os.PathLike) else value
    accepted, described = wanted[kind]
    if not isinstance(value, accepted) or (isinstance(value, bool) and kind is not bool):
        raise OptionError(f"{flag(name)} must be {described}, not {value!r}.")
    return kind(value)


def _size(size: object) -> Size:
    text = "x".join(map(str, size)) if isinstance(size, tuple | list) else str(size)
    sides = re.fullmatch(r"(\d{1,9})[xX×](\d{1,9})", text)
    if not sides:
        raise OptionError(f"--size must be a width and a height, such as 1280x720, not {text!r}.")
    width, height = int(sides[1]), int(sides[2])
    if min(width, height) < SMALLEST or max(width, height) > LARGEST[0] or min(width, height) > LARGEST[1]:
        raise OptionError(
            "--size must be from 320x180 to {}x{}, either way up, not {}.".format(*LARGEST, text)
        )
    if not NARROWEST <= width / height <= WIDEST:
        raise OptionError(
            f"--size must have a shape from 9:16 to 21:9, such as 1080x1920 or 2520x1080, not {text}."
        )
    if width % 2 or height % 2:
        raise OptionError(
            f"--size must have even sides. Instead of {text}, try {width + width % 2}x{height + height % 2}."
        )
    return width, height
