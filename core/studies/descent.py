"""What is worth saying about a run's first step, and a rate that is too large for it."""

from typing import Literal

import numpy as np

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


def pacing(run: Run) -> Literal["", "hopping", "searched", "falling"]:
    """What becomes of the rate on the way to the bottom, if that is worth saying."""
    close = run.steps_to_within()
    if run.rates is None or not close or run.recipe is None:
        return ""
    rates = run.rates[:close]
    if run.recipe.schedule == "searched":
        return "searched" if rates.max() > 1.5 * rates[0] else ""
    if not rates[-1] < 0.9 * rates[0]:
        return ""
    is_hopping = run.problem.has_corners and not run.batch_size and (np.diff(run.costs[:close]) > 0).sum() > 3
    return "hopping" if is_hopping else "falling"


def overshooting(valley: Slice, steps: int) -> Run:
    """Plain descent of m from near the bottom, at a round rate above its limit."""
    rate = tidy(1.17 / valley.knobs.leverage**2)
    return valley.descend(valley.best + valley.reach / 5, Training(learning_rate=rate, steps=steps))
