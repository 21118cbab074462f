"""A lesson file that holds every setting, colour and word of a request."""

import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import asdict
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, Any

import tomli_w

from fitreel.config.options import DataOptions, FilmOptions, LookOptions, TrainingOptions
from fitreel.config.resolve import names_columns
from fitreel.config.settings import FORMAT_VERSION, LOG_OPTIONS
from fitreel.core.dataset import Dataset
from fitreel.core.errors import OptionError
from fitreel.core.training import Training
from fitreel.formats.lesson_order import running_order_text, seen_from
from fitreel.pipeline.declarations import COMMON, Declared, declared
from fitreel.stage.frame.theme import THEMES
from fitreel.stage.type.templates import ALWAYS_FILLED

if TYPE_CHECKING:
    from fitreel.pipeline.request import Request


PREFACE = """\
# A fitreel lesson. Render it with: fitreel render --lesson THIS_FILE
# Everything but the version is optional. Paths are relative to this file.
"""
WORDS_PREFACE = f"""\
# Sentences are captioned and spoken; labels are drawn. An empty sentence gives a beat without words.
# Each may use the placeholders that it has here, and {", ".join(f"{{{name}}}" for name in ALWAYS_FILLED)}.
"""
# Shown as comments when they are not set, since the data or the format then decides.
EXAMPLES = {
    "learning_rate": 0.1,
    "steps": 200,
    "batch_size": 8,
    "start_slope": 0.0,
    "start_intercept": 0.0,
    "run": "log.csv",
    "size": "1920x1080",
    "fps": 30,
    "column": "header",
    "logo": "logo.svg",
    "font": "Inter",
    "footer": "The course's name",
    "captions": "track",
    "quality": "high",
    "recordings": "folder",
}


def save_lesson(request: "Request", text: str, out: Path) -> None:
    """An earlier file of that name may hold someone's own words, so it is kept beside the new one."""
    contents = {out: text.encode()}
    if out.is_file() and (earlier := out.read_bytes()) != contents[out]:
        names = (out.with_name(f"{out.stem}.{number}{out.suffix}") for number in count(1))
        kept = next(name for name in names if not name.exists())
        contents[kept] = earlier
    with request.writing([*contents]) as drafts:
        for target, content in contents.items():
            drafts[target].write_bytes(content)
    for kept in contents.keys() - {out}:
        request.builder.note(f"The earlier {out} is now {kept}.")


def lesson_text(request: "Request", folder: Path, outline: bool) -> str:
    """For a file in this folder."""
    settings = request.settings
    options = dict(settings.options)
    named = (slot.entry.scene or "" for slot in request.slots)
    for given in (*named, *(options.get(name, "") for name in ("data", "x", "y", "run"))):
        if not (isinstance(given, Path) or names_columns(given)):
            raise OptionError(
                f"A lesson file refers to data, logs and scenes by name, so it cannot hold this "
                f"{type(given).__name__}. Save it to a file, and give the path."
            )
    for name in options.keys() & {"data", "run", "logo", "recordings", "font", "voice_name"}:
        options[name] = seen_from(folder, options[name], may_be_a_name=name in ("data", "font", "voice_name"))
    if "size" in options:
        options["size"] = "{}x{}".format(*options["size"])
    heading = {
        "version": FORMAT_VERSION,
        "language": settings.language,
        "opening": settings.opening,
        "recap": settings.recap,
    }
    tables = _own_tables(request, options) if outline else _all_tables(request, options)
    return "\n".join([PREFACE + _keys(heading) + running_order_text(request, folder, outline), *tables])


def _own_tables(request: "Request", options: Mapping[str, Any]) -> list[str]:
    """Only what was given, or differs from the defaults."""
    settings, data = request.settings, _given(options, DataOptions)
    axes = {axis: {"column": data.pop(axis, None), **settings.axes.get(axis, {})} for axis in ("x", "y")}
    tables: dict[str, Mapping[str, Any]] = {
        "data": {"source": data.pop("data", None), **data, "credit": settings.credit},
        **{f"data.{axis}": names for axis, names in axes.items()},
        "training": _given(options, TrainingOptions),
        "look": _given(options, LookOptions),
        "film": _given(options, FilmOptions),
        **{
            f"colors.{name}": dict(sorted(colors.items() - vars(THEMES[name]).items()))
            for name, colors in settings.colors.items()
        },
        "extras": {name: [*beats] for name, beats in settings.extras.items() if beats},
        **{
            f"{kind}.{_key(name)}": words
            for kind, by_scene in vars(request.words).items()
            for name, words in by_scene.items()
        },
    }
    filled = {
        name: {key: value for key, value in table.items() if value is not None}
        for name, table in tables.items()
    }
    return [_table(name, table) for name, table in filled.items() if table]


def _all_tables(request: "Request", options: Mapping[str, Any]) -> list[str]:
    settings = request.settings
    declarations = {"common": COMMON} | {
        slot.source.name: declared(request.builder, slot.source)
        for slot in request.slots
        if not slot.entry.card
    }
    log_options = {name: options[name] for name in LOG_OPTIONS if name in options}
    look = {"theme": settings.theme_name, "notation": "mc"} | dict.fromkeys(
        ("size", "fps", "logo", "font", "footer")
    )
    return [
        *_data_tables(settings.dataset, options),
        _table("training", _training(settings.training) | {"run": options.get("run")} | log_options),
        _table("look", look | _given(options, LookOptions)),
        _table("film", dict.fromkeys(("captions", "quality", "recordings")) | _given(options, FilmOptions)),
        *(
            _table(f"colors.{name}", {**asdict(theme), **settings.colors.get(name, {})})
            for name, theme in THEMES.items()
        ),
        _extras(declarations, settings.extras),
        WORDS_PREFACE,
        *(
            _table(
                f"{kind}.{_key(name)}", {**getattr(words, kind), **getattr(request.words, kind).get(name, {})}
            )
            for name, words in declarations.items()
            for kind in ("sentences", "labels")
        ),
    ]


def _given(options: Mapping[str, Any], group: Any) -> dict[str, Any]:
    return {name: options[name] for name in group.__annotations__ if name in options}


def _extras(declarations: Mapping[str, Declared], wanted: Mapping[str, Sequence[str]]) -> str:
    offers = (
        f"# {', '.join(scene.extras)}\n{_key(name)} = {json.dumps([*wanted.get(name, ())])}\n"
        for name, scene in declarations.items()
        if scene.extras
    )
    return "# Side roads that the film leaves out, unless they are listed.\n[extras]\n" + "".join(offers)


def _training(training: Training) -> dict[str, Any]:
    """Those that fitreel's scenes use, and any other that was given."""
    names = [*vars(training)]
    usual = names[: names.index("run")]
    return {name: getattr(training, name) for name in (*usual, *training.given(names))}


def _data_tables(dataset: Dataset, options: Mapping[str, Any]) -> list[str]:
    reading = _given(options, DataOptions)
    source, x, y = reading.pop("data", dataset.name), reading.pop("x", None), reading.pop("y", None)
    return [
        "# With another source, change or delete the credit, names and units too.\n"
        + _table("data", {"source": source, **reading, "credit": dataset.credit}),
        _table("data.x", {"column": x, "name": dataset.x_column.name, "unit": dataset.x_column.unit}),
        _table("data.y", {"column": y, "name": dataset.y_column.name, "unit": dataset.y_column.unit}),
    ]


def _table(name: str, values: Mapping[str, Any]) -> str:
    return f"[{name}]\n{_keys(values)}"


def _keys(values: Mapping[str, Any]) -> str:
    return "".join(
        "# " + tomli_w.dumps({key: EXAMPLES[key]}) if value is None else tomli_w.dumps({key: value})
        for key, value in values.items()
    )


def _key(name: str) -> str:
    return name if re.fullmatch(r"[A-Za-z0-9_-]+", name) else f'"{name}"'
