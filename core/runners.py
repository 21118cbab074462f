"""The runners that a user names, as in "gd,momentum=0.05,adam=0.1,mini-batch"."""

import math
from contextlib import suppress
from dataclasses import dataclass
from typing import Literal, cast, get_args

from fitreel.core.errors import OptionError

Optimizer = Literal["gd", "momentum", "nesterov", "rmsprop", "adam"]

MINI_BATCH = "mini-batch"
METHODS = (*get_args(Optimizer), MINI_BATCH)
MOST_RUNNERS = 6
_EXAMPLE = "gd,momentum=0.05,adam"


@dataclass(frozen=True)
class Entrant:
    method: str  # one of METHODS
    rate: float | None = None  # None for its default

    @property
    def is_batched(self) -> bool:
        return self.method == MINI_BATCH

    @property
    def optimizer(self) -> Optimizer:
        return "gd" if self.is_batched else cast(Optimizer, self.method)

    def __str__(self) -> str:
        return self.method if self.rate is None else f"{self.method}={self.rate!r}"


def read_runners(given: object) -> tuple[Entrant, ...]:
    """From text with commas between the runners, or a list of such texts."""
    texts = [given] if isinstance(given, str) else given
    if not (isinstance(texts, list | tuple) and all(isinstance(text, str) for text in texts)):
        raise OptionError(f'--runners must be text, such as "{_EXAMPLE}", or a list, not {given!r:.60}.')
    items = [item.strip() for item in ",".join(texts).split(",") if item.strip()]
    if not 1 <= len(items) <= MOST_RUNNERS:
        raise OptionError(
            f"--runners takes 1 to {MOST_RUNNERS} runners, such as {_EXAMPLE}, and this has {len(items)}."
        )
    entrants = tuple(map(_entrant, items))
    for twice in (entrant for entrant in entrants if entrants.count(entrant) > 1):
        raise OptionError(f"--runners has {twice} twice. Leave one out, or give each a rate of its own.")
    return entrants


def _entrant(item: str) -> Entrant:
    name, has_rate, rate = (part.strip() for part in item.partition("="))
    method = name.lower().replace("_", "-")
    if method not in METHODS:
        raise OptionError(
            f"Unknown runner {name!r:.60} in --runners. Choose from: {', '.join(METHODS)}. "
            f"Write them as in {_EXAMPLE}."
        )
    if not has_rate:
        return Entrant(method)
    with suppress(ValueError):
        if 0 < float(rate) < math.inf:
            return Entrant(method, float(rate))
    raise OptionError(
        f"The rate of {method} in --runners must be a number above 0, as in {method}=0.05, not {rate!r:.60}."
    )
