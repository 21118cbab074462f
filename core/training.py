"""The settings of a training run. `None` lets the data decide."""

import math
import sys
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from numbers import Integral, Real
from typing import Literal, get_args

from fitreel.core.errors import OptionError, flag
from fitreel.core.log import Log
from fitreel.core.runners import Entrant, read_runners
from fitreel.core.runners import Optimizer as Optimizer

Scale = Literal["auto", "minmax", "standard", "none"]
LossName = Literal["mse", "half-mse", "mae", "huber", "log"]
Schedule = Literal["constant", "exponential", "step", "cosine"]

MAX_DEGREE = 20
MAX_STEPS = 1_000_000
MAX_BATCH_SIZE = 1_000_000
MAX_SEED = 2**64 - 1

MAX_PRICE = 1e100

_WITH_A_LOG = {"no_intercept", "scale", "seed", "run", "runners"}
_KEEP_SPEED = ("momentum", "nesterov", "adam")
_OF_A_TABLE = (
    *("degree", "no_intercept", "scale", "batch_size", "start_slope", "start_intercept", "run"),
    *("loss", "huber_delta", "l2", "l1"),
)
# An option, the option that it belongs to, and the values of that one which use it.
_BELONGINGS = (
    ("huber_delta", "loss", ("huber",)),
    ("decay", "schedule", ("exponential", "step")),
    ("decay_every", "schedule", ("step",)),
)
_RANGES: dict[str, tuple[Callable[[float], bool], str]] = {
    "learning_rate": (lambda rate: rate > 0, "above 0"),
    "huber_delta": (lambda delta: 1 / MAX_PRICE <= delta <= MAX_PRICE, "from 1e-100 to 1e100"),
    "l2": (lambda price: 0 <= price <= MAX_PRICE, "from 0 to 1e100"),
    "l1": (lambda price: 0 <= price <= MAX_PRICE, "from 0 to 1e100"),
    "momentum": (lambda kept: 0 <= kept < 1, "at least 0 and below 1"),
    "decay": (lambda decay: 0 < decay <= 1, "above 0 and at most 1"),
}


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
    loss: LossName = "mse"
    huber_delta: float | None = None
    l2: float = 0.0
    l1: float = 0.0
    momentum: float | None = None
    schedule: Schedule | None = None
    decay: float | None = None
    decay_every: int | None = None
    objective: str | None = None
    start_x: float | None = None
    start_y: float | None = None
    runners: str | Sequence[str] | None = None  # kept as one text

    def __post_init__(self) -> None:
        _check_choice("scale", self.scale, get_args(Scale))
        _check_choice("optimizer", self.optimizer, get_args(Optimizer))
        _check_choice("loss", self.loss, get_args(LossName))
        _check_choice("schedule", self.schedule or "constant", get_args(Schedule))
        _check_choice("no_intercept", self.no_intercept, (True, False))
        _check_whole("degree", self.degree, 1, MAX_DEGREE)
        _check_whole("seed", self.seed, 0, MAX_SEED)
        if self.steps is not None:
            _check_whole("steps", self.steps, 0, MAX_STEPS)
        if self.batch_size is not None:
            _check_whole("batch_size", self.batch_size, 1, MAX_BATCH_SIZE)
        if self.decay_every is not None:
            _check_whole("decay_every", self.decay_every, 1, MAX_STEPS)
        for name in self.given([*_RANGES, "start_slope", "start_intercept", "start_x", "start_y"]):
            _check_finite(name, value := getattr(self, name))
            if name in _RANGES and not _RANGES[name][0](value):
                raise OptionError(f"{flag(name)} must be {_RANGES[name][1]}, not {value}.")
        for name, owner, users in _BELONGINGS:
            if self.given([name]) and getattr(self, owner) not in users:
                raise OptionError(f"{flag(name)} needs {flag(owner)} {' or '.join(users)}.")
        if self.runners is not None:
            object.__setattr__(self, "runners", ",".join(map(str, self.entrants)))
            self.check_momentum()
        self._check_objective()
        if self.no_intercept and self.start_intercept is not None:
            raise OptionError("--no-intercept holds the intercept at 0, so leave out --start-intercept.")
        if self.run is not None:
            self._check_log(self.run)

    def given(self, names: Iterable[str]) -> list[str]:
        """Those of these settings that are not at their defaults."""
        return [name for name in names if getattr(self, name) != getattr(Training, name)]

    @property
    def entrants(self) -> tuple[Entrant, ...]:
        """The runners that were named, if any."""
        return () if self.runners is None else read_runners(self.runners)

    def check_momentum(self) -> None:
        """Called by whatever runs no optimisers but the named ones. A race brings its own."""
        optimizers = {self.optimizer, *(entrant.optimizer for entrant in self.entrants)}
        if self.momentum is not None and optimizers.isdisjoint(_KEEP_SPEED):
            owner = "--runners with" if self.runners else "--optimizer"
            raise OptionError(f"--momentum needs {owner} {' or '.join(_KEEP_SPEED)}.")

    def _check_objective(self) -> None:
        if self.objective is None:
            return
        if not isinstance(self.objective, str):
            raise OptionError(f'--objective must be text, such as "x^2 + y^2", not {self.objective!r}.')
        clashes = [*map(flag, self.given(_OF_A_TABLE))]
        clashes += [f"the runner {entrant}" for entrant in self.entrants if entrant.is_batched]
        if clashes:
            raise OptionError(
                f"--objective is the whole cost and uses no table, so leave out {', '.join(clashes)}."
            )

    def _check_log(self, log: Log) -> None:
        if clashes := [*map(flag, self.given(name for name in vars(self) if name not in _WITH_A_LOG))]:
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


def _check_choice(name: str, value: object, choices: tuple[object, ...]) -> None:
    if value not in choices:
        raise OptionError(f"{flag(name)} must be one of {', '.join(map(str, choices))}, not {value!r}.")


def _check_whole(name: str, value: int, low: int, high: int) -> None:
    if isinstance(value, bool) or not isinstance(value, Integral) or not low <= value <= high:
        raise OptionError(f"{flag(name)} must be a whole number from {low} to {high:,}, not {value!r}.")


def _check_finite(name: str, value: float) -> None:
    is_number = isinstance(value, Real) and not isinstance(value, bool)
    if not (is_number and abs(value) < math.inf and abs(int(value)) <= sys.float_info.max):
        raise OptionError(f"{flag(name)} must be a finite number, not {value!r}.")
