"""Columns of finite numbers, with what is needed to name them."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[np.float64]


def read_only(values: ArrayLike) -> Floats:
    view = np.asarray(values, dtype=float).view()
    view.flags.writeable = False
    return view


@dataclass(frozen=True)
class Column:
    name: str
    unit: str = ""
    first_date: datetime | None = None  # set for dates, whose values are days since this one
    answers: tuple[str, str] | None = None  # what 0 and 1 stand for; the first is "" if it is several answers
    header: str = ""  # the short name that a bundled column is known by, besides its own

    @property
    def label(self) -> str:
        return f"{self.name} ({self.unit})" if self.unit else self.name


@dataclass(frozen=True, eq=False)
class Dataset:
    x: Floats  # the first input
    y: Floats
    x_column: Column = Column("x")
    y_column: Column = Column("y")
    name: str = ""  # a bundled set's name, or the file's
    credit: str = ""  # only bundled sets come with one
    skipped: Mapping[str, int] = field(default_factory=dict)  # rows left out, by reason
    reading: str = ""  # how the cells were read, unless it was as plain numbers
    further_inputs: tuple[tuple[Floats, Column], ...] = ()

    def __len__(self) -> int:
        return len(self.x)

    @property
    def inputs(self) -> tuple[tuple[Floats, Column], ...]:
        return (self.x, self.x_column), *self.further_inputs

    @cached_property
    def first_input(self) -> "Dataset":
        """The same rows, without the further inputs."""
        return replace(self, further_inputs=()) if self.further_inputs else self

    @cached_property
    def is_yes_or_no(self) -> bool:
        """Whether y holds both 0 and 1, and nothing else."""
        ones = np.count_nonzero(self.y == 1)
        return bool(0 < ones == np.count_nonzero(self.y) < len(self))
