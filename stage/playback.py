"""A run with one dial for its step. Pictures glide between steps; numbers show recorded ones."""

from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike

from fitreel.core.dataset import Floats
from fitreel.core.run import Run, between_steps
from fitreel.stage.live import Derived, Dial
from fitreel.stage.motion import WHOLE, Turn, Window, turn
from fitreel.stage.numbers import count
from fitreel.stage.type.line_digits import CostDigits

_PLAINLY_WORSE = 5  # times the first cost above the best, which takes a ball out of its bowl


def speeding_up(step: Dial, to: float, during: Window = WHOLE) -> Turn:
    """Turn a step dial so that each tenfold of steps takes the same time."""
    growth = float(np.log((1 + to) / (1 + step.value)))
    return turn(
        step, to, lambda share: float(np.expm1(growth * share) / np.expm1(growth)) if growth else 1.0, during
    )


class Playback:
    def __init__(self, run: Run[Any], step: Dial | None = None) -> None:
        """Several runs keep the same time when they share a `step` dial."""
        self.run, self.problem, self.step = run, run.problem, step or Dial()
        self.digits = CostDigits(run.problem)
        self.weights = Derived(lambda: run.at(self.step()))

    def index(self) -> int:
        """The recorded step nearest to the picture."""
        return min(round(self.step()), self.run.steps)

    def recorded(self) -> Floats:
        return self.run.weights[self.index()]

    def predict(self, x: ArrayLike) -> Floats:
        heights: Floats = self.problem.predict(self.weights(), x)
        return heights

    def cost_text(self, index: int | None = None) -> str:
        return self.digits.cost(float(self.run.costs[self.index() if index is None else index]))

    def cost_shown(self, index: int) -> float:
        return self.digits.shown(float(self.run.costs[index]))

    def step_text(self, index: int | None = None) -> str:
        return count(self.run.number(self.index() if index is None else index))

    @property
    def ending(self) -> Literal["converged", "close", "stopped", "diverged"]:
        """The run's status as far as the picture bears it out. `close` is stopped on what reads as the best cost."""
        run, problem = self.run, self.problem
        if run.status == "converged":
            return "converged"
        first, last = run.excess[[0, -1]]
        if run.status == "diverged" and last > _PLAINLY_WORSE * max(first, problem.cost_size / 4):
            return "diverged"
        return "close" if self.cost_shown(-1) == self.digits.shown(problem.best_cost) else "stopped"

    def next_step(self, during: Window = WHOLE) -> Turn:
        return turn(self.step, min(self.index() + 1, self.run.steps), during=during)

    def to_end(self, during: Window = WHOLE) -> Turn:
        return speeding_up(self.step, self.run.steps, during)

    @property
    def method(self) -> str:
        """What the words may claim of a step: `plain` goes straight downhill, `other` need not, `logged` is unknown."""
        if self.run.optimizer is None:
            return "logged"
        return "plain" if self.run.optimizer == "gd" and not self.run.batch_size else "other"


class Tour:
    """Lines tried by hand, one stop after another. At its last stop it hands over to a run that starts there."""

    def __init__(self, stops: Floats, then: Playback | None = None) -> None:
        self.stops, self.then, self.place = stops, then, Dial()

    def _running(self) -> Playback | None:
        return self.then if self.place() >= len(self.stops) - 1 else None

    def weights(self) -> Floats:
        run = self._running()
        return run.weights() if run else between_steps(self.stops, self.place())

    def recorded(self) -> Floats:
        """The weights for readouts: any line may be tried by hand, but a run shows only its own steps."""
        run = self._running()
        return run.recorded() if run else self.weights()

    def examples(self) -> Floats:
        """Lines from all along the way, for choosing digits."""
        return np.array(
            [between_steps(self.stops, place) for place in np.arange(0, len(self.stops) - 0.9, 0.2)]
        )

    def next_stop(self, during: Window = WHOLE) -> Turn:
        return turn(self.place, self.place.value + 1, during=during)
