"""Dials, and values that follow them.

A part is composed again only when a dial that it read has turned. `ELSEWHERE` stands for all that is no
dial, such as a ValueTracker: everything reads it, and it turns whenever such things may have changed.
"""

from collections.abc import Callable
from contextvars import ContextVar
from typing import Generic, NoReturn, TypeAlias, TypeVar

import numpy as np

from fitreel.core.errors import SceneError

T = TypeVar("T")
Live: TypeAlias = T | Callable[[], T]
Amount = TypeVar("Amount", float, np.ndarray)

_readings: ContextVar[dict["Dial", float] | None] = ContextVar("readings", default=None)


class Dial:
    """A number that animations turn. Call it to read it."""

    def __init__(self, value: float = 0.0) -> None:
        self.value = float(value)

    def __call__(self) -> float:
        readings = _readings.get()
        if readings is not None:
            readings[self] = self.value
        return self.value

    @property
    def animate(self) -> NoReturn:
        raise SceneError("A Dial is no mobject. To animate it, play `turn(dial, to)`.")


ELSEWHERE = Dial()


class Derived(Generic[T]):
    """A function of dials that is computed again only after one of them has turned."""

    def __init__(self, compute: Callable[[], T]) -> None:
        self._compute = compute
        self.read: dict[Dial, float] = {}

    def __call__(self) -> T:
        if not self.read or any(dial.value != value for dial, value in self.read.items()):
            read = {ELSEWHERE: ELSEWHERE.value}
            token = _readings.set(read)
            try:
                self.value = self._compute()
            finally:
                _readings.reset(token)
            self.read = read
        outer = _readings.get()
        if outer is not None:
            outer.update(self.read)
        return self.value


def now(value: Live[T]) -> T:
    """What a constant, a function, a dial or one of Manim's trackers stands at."""
    value = getattr(value, "get_value", value)
    return value() if callable(value) else value


def blend(start: Amount, end: Amount, share: float) -> Amount:
    """`share` of the way between two numbers, points or arrays, landing exactly on either."""
    return start * (1 - share) + end * share


def phase(progress: float, start: float, end: float) -> float:
    """An eased 0 to 1 while `progress` goes from `start` to `end`."""
    share = min(max((progress - start) / (end - start), 0.0), 1.0)
    return share * share * (3 - 2 * share)


def stagger(progress: float, count: int, each: float = 0.4) -> np.ndarray:
    """An eased 0 to 1 for `count` things that start one after another, each taking `each` of the time."""
    shares = np.clip((progress * (1 + 1e-9) - np.linspace(0, 1 - each, count)) / each, 0, 1)
    return shares * shares * (3 - 2 * shares)
