"""What is worth saying about a run's first step, and a rate that is too large for it."""

from typing import Literal

from fitreel.core.rounding import tidy
from fitreel.core.run import Run
from fitreel.core.studies.shared.knobs import Knobs, Slice
from fitreel.core.training import Training


def surprise(run: Run, knobs: Knobs) -> Literal["", "high", "low"]:
    """If the first step tilts the line away from the data's trend: whether it stood too high, or too low."""
    (m, tilted), best = run.weights[:2, 1], knobs.best[1]
    is_wrong = (tilted - m) * best < 0 < (best - m) * best and abs(
        tilted - m
    ) * knobs.leverage > 0.1 * knobs.size
    too_high = run.problem.gradient(run.weights[0])[0]
    is_why = (tilted - m) * knobs.problem.curvature[0, 1] * too_high < 0 and run.costs[1] < run.costs[0]
    return "" if not (is_wrong and is_why) else "high" if too_high > 0 else "low"


def overshooting(valley: Slice, steps: int) -> Run:
    """Plain descent of m from near the bottom, at a round rate above its limit."""
    rate = tidy(1.17 / valley.knobs.leverage**2)
    return valley.descend(valley.best + valley.reach / 5, Training(learning_rate=rate, steps=steps))
