"""The rate, schedule and length that a run takes when the user names none."""

import math
from dataclasses import dataclass

import numpy as np

from fitreel.core.dataset import Floats
from fitreel.core.errors import OptionError
from fitreel.core.objective import Objective
from fitreel.core.optimizers import EPSILON, RULES, Rule, rule_for
from fitreel.core.training import Optimizer, Training

PATIENCE = 100_000  # steps, for a run that can converge
JITTER_STEPS = 1000  # the fewest for a run that cannot
MOST_JITTER_STEPS = 20_000
MAX_BATCH_VISITS = 10**9  # steps times batch size
MAX_ROW_VISITS = 10**10  # steps times rows, where each step reads them all
STEP_DECAY = 0.1  # PyTorch's
CORNER_FALL = 1e-13  # what is left of the rate, at the end of a run into a corner


@dataclass(frozen=True)
class Recipe:
    """A `Training` with nothing left open."""

    rule: Rule
    rate: float  # of the first step
    steps: int
    batch_size: int | None = None  # None when each step sees every row
    seed: int = 0
    schedule: str = "constant"  # one that can be asked for, or "searched"
    decay: float = 1.0
    decay_every: int = 1


def recipe_for(objective: Objective, training: Training, start: Floats) -> Recipe:
    rule, size = (
        rule_for(training.optimizer, training.momentum),
        _true_batch_size(objective, training.batch_size),
    )
    fades = training.schedule not in (None, "constant") and not training.given(["decay", "decay_every"])
    rate = float(
        training.learning_rate
        or objective.usual_rate(default_rate(objective, training.optimizer, size, start, rule, fades))
    )
    is_open = not (training.schedule or training.learning_rate or size)
    schedule: str = training.schedule or "constant"
    fall = 0.01  # what is left of the rate at the end
    if is_open and objective.has_corners:
        schedule, fall = "exponential", CORNER_FALL
    elif is_open and training.optimizer == "gd" and not objective.is_quadratic:
        schedule = "searched"

    steps = training.steps
    if steps is None:
        steps = _default_steps(objective, rule, size, is_paced=training.schedule not in (None, "constant"))
    _check_work(objective, steps, size)
    # A short run must not lose its rate before it has come close, which takes longer in a narrower valley.
    least = 1 - 0.1 / min(objective.condition, 10) if fall == CORNER_FALL else 0
    decay = max(fall ** (1 / max(steps, 1)), least)
    every = (training.decay_every or math.ceil(steps / 3) or 1) if schedule == "step" else 1
    decay = training.decay or {"exponential": decay, "step": STEP_DECAY}.get(schedule, 1.0)
    return Recipe(rule, rate, steps, size, training.seed, schedule, decay, every)


def default_rate(
    objective: Objective,
    optimizer: Optimizer = "gd",
    batch_size: int | None = None,
    start: Floats | None = None,
    rule: Rule | None = None,
    fades: bool = False,
) -> float:
    """`fades` says that a schedule will take nearly all of it away, and the mini-batches' noise with it."""
    rule, batch_size = rule or RULES[optimizer], _true_batch_size(objective, batch_size)
    if rule.stability and batch_size:
        most = objective.bold_rate(batch_size) if fades else objective.quiet_rate(batch_size)
        return rule.batch_pace * min(default_rate(objective), most)
    if rule.stability:
        return rule.pace * (objective.rate_limit if start is None else objective.rate_limit_from(start))
    # An adaptive step is about as long as the rate, so the rate is a share of the way to go.
    way = objective.way_to_go(objective.default_start if start is None else start)
    plain = default_rate(objective, "gd", batch_size, fades=fades)
    pace = rule.batch_pace * (plain / default_rate(objective)) ** 0.5 if batch_size else rule.pace
    # Where gradients are far below EPSILON, these rules are plain descent at the rate over EPSILON.
    return pace * way + EPSILON * plain


def _true_batch_size(objective: Objective, batch_size: int | None) -> int | None:
    return batch_size if batch_size and batch_size < objective.rows else None


def _default_steps(objective: Objective, rule: Rule, batch_size: int | None, is_paced: bool) -> int:
    """`is_paced` says that a schedule will be spread over them."""
    # Each of these spans shrinks the error along the valley's floor by a factor of e.
    span = objective.condition * objective.rate_limit / (2 * default_rate(objective, "gd", batch_size))
    if batch_size or not (rule.settles or objective.has_corners):
        steps = int(np.clip(8 * span, JITTER_STEPS, MOST_JITTER_STEPS))
    elif is_paced and objective.is_quadratic:
        steps = int(np.clip(150 * span, JITTER_STEPS, PATIENCE))
    else:
        steps = PATIENCE
    if batch_size:
        return min(steps, MAX_BATCH_VISITS // batch_size)
    return min(steps, max(MAX_ROW_VISITS // 10 // (objective.rows_read or 1), JITTER_STEPS))


def _check_work(objective: Objective, steps: int, batch_size: int | None) -> None:
    if batch_size and steps * batch_size > MAX_BATCH_VISITS:
        raise OptionError(
            f"--steps times --batch-size may be at most {MAX_BATCH_VISITS:,}, not {steps * batch_size:,}. "
            "Lower one of them, or leave out --batch-size."
        )
    if not batch_size and steps * objective.rows_read > MAX_ROW_VISITS:
        raise OptionError(
            f"Under this loss each step reads every row, and --steps times the rows may be at most "
            f"{MAX_ROW_VISITS:,}, not {steps * objective.rows_read:,}. Lower --steps, or give --batch-size."
        )
