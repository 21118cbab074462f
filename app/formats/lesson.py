"""A lesson file that holds every setting, colour and word of a request."""

import json
import os
import re
from collections.abc import Mapping, Sequence
from dataclasses import asdict
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, Any

import tomli_w

from fitreel.config.options import DataOptions
from fitreel.config.settings import FORMAT_VERSION, LOG_OPTIONS
from fitreel.core.dataset import Dataset
from fitreel.core.errors import OptionError
from fitreel.core.training import Training
from fitreel.data.catalog import BUNDLED
from fitreel.data.load import at_home
from fitreel.pipeline.declarations import COMMON, Declared, declared
from fitreel.scenes import SUMMARIES
from fitreel.stage.frame.theme import THEMES
from fitreel.stage.type.templates import ALWAYS_FILLED

if TYPE_CHECKING:
    from fitreel.pipeline.loading import Wanted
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


def lesson_text(scenes: Sequence["Wanted"], request: "Request", folder: Path) -> str:
    """For a file in this folder."""
    settings = request.settings
    options = dict(settings.options)
    for given in (*scenes, *(options.get(name, "") for name in ("data", "x", "y", "run"))):
        if not isinstance(given, str | int | Path):
            raise OptionError(
                f"A lesson file refers to data, logs and scenes by name, so it cannot hold this "
                f"{type(given).__name__}. Save it to a file, and give the path."
            )
    for name in options.keys() & {"data", "run"}:
        options[name] = _seen_from(folder, options[name])
    has_files = any(source.files for source in request.sources)
    names = (
        [_seen_from(folder, str(scene)) for scene in scenes or settings.scenes]
        if has_files
        else [source.name + f"@{source.beat}" * bool(source.beat) for source in request.sources]
    )
    declarations = {"common": COMMON} | {
        source.name: declared(request.builder, source) for source in request.sources
    }
    heading = {
        "version": FORMAT_VERSION,
        "language": settings.language,
        "scenes": names,
    }
    size = "{}x{}".format(*options["size"]) if "size" in options else None
    log_options = {name: options[name] for name in LOG_OPTIONS if name in options}
    blocks = [
        PREFACE + _keys(heading),
        *_data_tables(settings.dataset, options),
        _table("training", _training(settings.training) | {"run": options.get("run")} | log_options),
        _table("look", {"theme": settings.theme_name, "size": size, "fps": options.get("fps")}),
        *(
            _table(f"colors.{name}", {**asdict(theme), **settings.colors.get(name, {})})
            for name, theme in THEMES.items()
        ),
        _extras(declarations, settings.extras),
        WORDS_PREFACE,
        *(
            _table(f"{kind}.{_key(name)}", {**getattr(words, kind), **getattr(settings, kind).get(name, {})})
            for name, words in declarations.items()
            for kind in ("sentences", "labels")
        ),
    ]
    return "\n".join(blocks)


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


def _seen_from(folder: Path, name: str | Path) -> str:
    """A file's name as the lesson must give it. A bundled set's or a scene's stays as it is."""
    is_own = isinstance(name, str) and (
        name.lower() in BUNDLED or name.partition("@")[0] in ("all", *SUMMARIES)
    )
    if is_own or at_home(name).is_absolute():
        return str(name)
    path, start = Path(name).absolute(), folder.resolve()
    seen = Path(os.path.relpath(path, start) if path.drive == start.drive else path).as_posix()
    return f"./{seen}" if seen.lower() in BUNDLED else seen


def _data_tables(dataset: Dataset, options: Mapping[str, Any]) -> list[str]:
    reading = {name: value for name, value in options.items() if name in DataOptions.__annotations__}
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
