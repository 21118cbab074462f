"""What a call asks for, from its options and its lesson file."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any

from fitreel.config.branding import brand_of
from fitreel.config.entries import Entry
from fitreel.config.options import DataOptions, TrainingOptions
from fitreel.core.dataset import Dataset
from fitreel.core.errors import OptionError, flag
from fitreel.core.log import Log, pick_run
from fitreel.core.training import Training
from fitreel.data.load import at_home, load_dataset, load_log
from fitreel.stage.engine.brief import Rewording
from fitreel.stage.frame.brand import Brand
from fitreel.stage.frame.theme import THEMES, Theme
from fitreel.stage.numerals import may_hold_years, numerals_of
from fitreel.stage.type.notation import NOTATIONS, Notation
from fitreel.stage.type.templates import always_filled, fill, placeholders

Size = tuple[int, int]

SMALLEST, LARGEST = 180, (7680, 4320)  # the shorter side; the longer and the shorter
FORMAT_VERSION = 2  # of the lesson file
SCENE_FILE = re.compile(r"(?P<file>.+\.py)(?::(?P<class>\w+))?")
LOG_OPTIONS = ("run_slope", "run_intercept", "run_step", "run_number")


@dataclass(frozen=True)
class Settings:
    options: Mapping[str, Any] = field(default_factory=dict)  # only those that were given
    # The rest can only come from a lesson file.
    scenes: Sequence[str | Entry] = ()
    opening: bool = True
    recap: bool = True  # and the closing after it
    language: str = "en"
    credit: str | None = None
    axes: Mapping[str, Mapping[str, str]] = field(default_factory=dict)  # "x" or "y", then "name" or "unit"
    colors: Mapping[str, Mapping[str, str]] = field(default_factory=dict)  # by theme
    sentences: Rewording = field(default_factory=dict)
    labels: Rewording = field(default_factory=dict)
    extras: Mapping[str, Sequence[str]] = field(default_factory=dict)  # by scene, the extra beats to play
    version: int = FORMAT_VERSION  # that the file was saved in
    notes: Sequence[str] = ()  # on bringing it up to date

    @classmethod
    def of_a_table(cls, data: Mapping[str, Any]) -> "Settings":
        """From a lesson's [data]."""
        options = {key: value for key, value in data.items() if key not in ("source", "credit", "x", "y")}
        axes = {axis: dict(data.get(axis, {})) for axis in ("x", "y")}
        options |= {"data": data.get("source")} | {
            axis: names.pop("column", None) for axis, names in axes.items()
        }
        return cls(options, credit=data.get("credit"), axes=axes)

    @cached_property
    def dataset(self) -> Dataset:
        read = load_dataset(**self._among(DataOptions))
        x_names: Any = self.axes.get("x", {})
        y_names: Any = self.axes.get("y", {})
        return replace(
            read,
            x_column=replace(read.x_column, **x_names),
            y_column=replace(read.y_column, **y_names),
            credit=read.credit if self.credit is None else self.credit,
        )

    @cached_property
    def training(self) -> Training:
        given = {
            name: value for name, value in self._among(TrainingOptions).items() if name not in LOG_OPTIONS
        }
        given["run"] = self._log[0]
        return Training(**given)

    @cached_property
    def _log(self) -> tuple[Log | None, str]:
        options = self.options
        if "run" not in options:
            for name in options.keys() & LOG_OPTIONS:
                raise OptionError(f"{flag(name)} describes a log. Give the log with --run.")
            return None, ""
        named = {role: options.get(f"run_{role}") for role in ("slope", "intercept", "step")}
        return pick_run(*load_log(options["run"], named, options.get("decimal")), options.get("run_number"))

    @property
    def reading(self) -> str:
        """One line on how the table and the log were read, unless it was as plain numbers."""
        log = self._log[1] and f"the log's {self._log[1]}"
        told = "; ".join(filter(None, (self.dataset.reading, log)))
        return told and f"Read {told}."

    @property
    def theme_name(self) -> str:
        return self.options.get("theme", "dark")

    @property
    def theme(self) -> Theme:
        return replace(THEMES[self.theme_name], **self.colors.get(self.theme_name, {}))

    @property
    def notation(self) -> Notation:
        return NOTATIONS[self.options.get("notation", "mc")]

    def filled_in(self, text: str) -> str:
        """Words outside a scene, with the placeholders that are always filled. Other braces are the author's own."""
        numerals = numerals_of(self.language, may_hold_years(self.dataset))
        typed = {name: f"{{{name}}}" for name in placeholders(text)}
        return fill(text, typed | always_filled(self.dataset, self.notation, numerals))

    @cached_property
    def brand(self) -> Brand:
        return brand_of(self.options)

    @property
    def files(self) -> list[Path]:
        """The files that the options may name as inputs."""
        named = (self.options.get(name) for name in ("data", "run", "lesson", "voice_name", "logo", "font"))
        return [at_home(name) for name in named if isinstance(name, str | Path)]

    def _among(self, group: Any) -> dict[str, Any]:
        return {name: value for name, value in self.options.items() if name in group.__annotations__}


def scaled(size: Size, share: float) -> Size:
    """The same shape with even sides, but no smaller than the smallest."""
    share = max(share, SMALLEST / min(size))
    return 2 * round(size[0] * share / 2), 2 * round(size[1] * share / 2)
