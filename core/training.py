"""The settings of a training run. `None` lets the data decide."""

import math
import sys
from dataclasses import dataclass
from numbers import Integral, Real
from typing import Literal, get_args

from fitreel.core.errors import OptionError
from fitreel.core.log import Log

Scale = Literal["auto", "minmax", "standard", "none"]
Optimizer = Literal["gd", "momentum", "nesterov", "rmsprop", "adam"]

MAX_DEGREE = 20
MAX_STEPS = 1_000_000
MAX_BATCH_SIZE = 1_000_000
MAX_SEED = 2**64 - 1

_DECIDED_BY_A_LOG = (
    "degree",
    "optimizer",
    "learning_rate",
    "steps",
    "batch_size",
    "start_slope",
    "start_intercept",
)


@dataclass(frozen=True)
class Training:
    degree: int = 1
    no_intercept: bool = False
    scale: Scale = "auto"
    optimizer: Optimizer = "gd"
    learning_rate: float | None = None
    steps: int | None = None
    batch_size: int | None = None
    start_slope: float | None = None
    start_intercept: float | None = None
    seed: int = 0
    run: Log | None = None

    def __post_init__(self) -> None:
        _check_choice("scale", self.scale, get_args(Scale))
        _check_choice("optimizer", self.optimizer, get_args(Optimizer))
        _check_choice("no_intercept", self.no_intercept, (True, False))
        _check_whole("degree", self.degree, 1, MAX_DEGREE)
        _check_whole("seed", self.seed, 0, MAX_SEED)
        if self.steps is not None:
            _check_whole("steps", self.steps, 0, MAX_STEPS)
        if self.batch_size is not None:
            _check_whole("batch_size", self.batch_size, 1, MAX_BATCH_SIZE)
        for name in ("learning_rate", "start_slope", "start_intercept"):
            if getattr(self, name) is not None:
                _check_finite(name, getattr(self, name))
        if self.learning_rate is not None and self.learning_rate <= 0:
            raise OptionError(f"--learning-rate must be above 0, not {self.learning_rate}.")
        if self.no_intercept and self.start_intercept is not None:
            raise OptionError("--no-intercept holds the intercept at 0, so leave out --start-intercept.")
        if self.run is not None:
            self._check_log(self.run)

    def _check_log(self, log: Log) -> None:
        clashes = [
            _flag(name) for name in _DECIDED_BY_A_LOG if getattr(self, name) != getattr(Training, name)
        ]
        if clashes:
            raise OptionError(
                f"--run replays a line's logged steps as they are, so leave out {', '.join(clashes)}."
            )
        if not 1 <= len(log) <= MAX_STEPS + 1:
            raise OptionError(f"--run needs a log of 1 to {MAX_STEPS + 1:,} rows, and this has {len(log):,}.")
        if {*map(len, log)} not in ({2}, {3}):
            raise OptionError("Each row of --run must hold an intercept and a slope.")
        if not all(map(math.isfinite, log[0])):
            raise OptionError(
                "The first row of --run is not a pair of finite numbers, so the run has no start."
            )
        if self.no_intercept and any(intercept and math.isfinite(intercept) for intercept, *_ in log):
            raise OptionError("The log in --run has intercepts other than 0, so leave out --no-intercept.")


def _flag(name: str) -> str:
    return "--" + name.replace("_", "-")


def _check_choice(name: str, value: object, choices: tuple[object, ...]) -> None:
    if value not in choices:
        raise OptionError(f"{_flag(name)} must be one of {', '.join(map(str, choices))}, not {value!r}.")


def _check_whole(name: str, value: int, low: int, high: int) -> None:
    if isinstance(value, bool) or not isinstance(value, Integral) or not low <= value <= high:
        raise OptionError(f"{_flag(name)} must be a whole number from {low} to {high:,}, not {value!r}.")


def _check_finite(name: str, value: float) -> None:
    is_number = isinstance(value, Real) and not isinstance(value, bool)
    if not (is_number and abs(value) < math.inf and abs(int(value)) <= sys.float_info.max):
        raise OptionError(f"{_flag(name)} must be a finite number, not {value!r}.")
