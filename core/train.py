"""Gradient descent: the one loop that trains every objective."""

from collections.abc import Iterator
from itertools import islice, repeat
from typing import TypeVar

import numpy as np

from fitreel.core import schedules
from fitreel.core.dataset import Dataset, Floats
from fitreel.core.defaults import Recipe, recipe_for
from fitreel.core.models.least_squares import LeastSquares
from fitreel.core.objective import FEWEST_DIVERGING_STEPS, Objective, Pull
from fitreel.core.regression import regression_for
from fitreel.core.replay import replay
from fitreel.core.run import Run, Status
from fitreel.core.training import Training
from fitreel.core.typed import Typed

STEPS_PER_CHECK, ROWS_PER_CHECK = 256, 2**18
NARROW = 1000  # a condition number at which plain descent needs most of its patience
_NEVER_MIXED = "The inputs are nearly collinear, or --l2 is huge, and under --l1 no scaling can undo that"

AnyObjective = TypeVar("AnyObjective", bound=Objective)
Step = tuple[Floats, float]  # an offset from the objective's anchor, and the rate that led to it


def objective_for(dataset: Dataset, training: Training) -> Objective:
    if training.objective is None:
        return regression_for(dataset, training)
    return Typed(training.objective, training.start_x, training.start_y)


def train(
    objective: AnyObjective, training: Training, start: Floats | None = None, patience: int | None = None
) -> Run[AnyObjective]:
    """`start` takes the place of the one that the options give. `patience` cuts short a run of no set length."""
    if training.run is not None:
        assert isinstance(objective, LeastSquares)
        return replay(objective, training.run)
    start = objective.start(training) if start is None else start
    recipe = recipe_for(objective, training, start)
    blown_up = objective.blown_up_excess(start) if recipe.rule.stability else np.inf
    with np.errstate(all="ignore"):
        steps = islice(
            walk(objective, start, recipe), patience + 1 if patience and training.steps is None else None
        )
        offsets, rates, excess = _follow(objective, steps, training.steps is None, blown_up)
        weights = np.vstack([start, objective.anchor + offsets[1:]])
        has_arrived = objective.has_arrived(offsets[-1:], excess[-1:])[0]
    finite = objective.finite_rows(weights)

    has_limit = objective.is_quadratic and not recipe.batch_size
    is_unstable = has_limit and rates[-1] > objective.rate_limit * (recipe.rule.stability or np.inf)
    is_growing = is_unstable and excess[-1] > excess.min()
    status: Status = "stopped"
    if finite < len(weights) or excess[-1] > (excess[0] if is_unstable else blown_up):
        status = "diverged"
    elif has_arrived and not is_growing and not objective.obstacle(weights[-1]):
        status = "converged"
    return Run(objective, weights[:finite], status, training.optimizer, recipe, rates[1:finite])


def shortfall(run: Run[Objective], training: Training) -> str:
    """Why a run is not at a minimum, unless it is, or the user's own steps or rate are the cause."""
    if run.status == "converged" or run.recipe is None:
        return ""
    obstacle, recipe = run.problem.obstacle(run.weights[-1]), run.recipe
    if obstacle or training.steps is not None or training.learning_rate:
        return obstacle
    if recipe.batch_size or not recipe.rule.settles:
        return "Mini-batches and RMSProp jitter about the minimum, unless a --schedule lowers the rate."
    if run.problem.condition > NARROW:
        remedy = "Use --scale auto" if training.scale != "auto" else _NEVER_MIXED
        return f"The valley is too narrow: one way curves {run.problem.condition:.3g} times as much as another. {remedy}."
    if training.given(["optimizer", "schedule", "scale"]):
        return "The steps ran out. Give more --steps, or leave out --optimizer, --schedule and --scale."
    return "The steps ran out where the cost is nearly level. Give more --steps to come closer."


def walk(objective: Objective, start: Floats, recipe: Recipe) -> Iterator[Step]:
    """The start and then each of the recipe's steps, whatever becomes of them."""
    rate_of, pulls = _rates_and_pulls(objective, recipe)
    offset, update, shrunk = start - objective.anchor, recipe.rule.update, objective.shrunk
    memory = (np.zeros_like(offset), np.zeros_like(offset))
    yield offset, recipe.rate
    for taken, pull in zip(range(recipe.steps), pulls, strict=False):
        gradient = pull(offset)
        rate = rate_of(taken, offset, gradient)
        direction, gain, memory = update(gradient, memory, taken + 1)
        offset = shrunk(offset - rate * direction, rate * gain)
        yield offset, rate


def _rates_and_pulls(objective: Objective, recipe: Recipe) -> tuple[schedules.Rates, Iterator[Pull]]:
    if recipe.schedule == "searched":
        search = schedules.Searched(objective, recipe.rate)
        return search, repeat(search.pull)
    pulls = (
        objective.batch_pulls(recipe.batch_size, recipe.seed) if recipe.batch_size else repeat(objective.pull)
    )
    if recipe.schedule == "cosine":
        return schedules.cosine(recipe.rate, recipe.steps), pulls
    return schedules.stepped(recipe.rate, recipe.decay, recipe.decay_every), pulls


def _follow(
    objective: Objective, steps: Iterator[Step], until_arrival: bool, blown_up: float
) -> tuple[Floats, Floats, Floats]:
    """The steps' offsets, rates and excess costs, cut where they first arrive or blow up."""
    stride = int(np.clip(ROWS_PER_CHECK // (objective.rows_read or 1), 1, STEPS_PER_CHECK))
    stretches: list[tuple[Floats, ...]] = []
    while stretch := list(islice(steps, stride)):
        offsets, rates = map(np.array, zip(*stretch, strict=True))
        excess = objective.excess(offsets)
        is_drawable = len(stretches) * stride + np.arange(len(stretch)) >= FEWEST_DIVERGING_STEPS
        ends = ((excess > blown_up) & is_drawable) | ~np.isfinite(excess)
        if until_arrival:
            ends |= objective.has_arrived(offsets, excess)
        kept = ends.argmax() + 1 if ends.any() else None
        stretches.append((offsets[:kept], rates[:kept], excess[:kept]))
        if kept:
            break
    offsets, rates, excess = map(np.concatenate, zip(*stretches, strict=True))
    return offsets, rates, excess
