"""Gradient descent, and the start, rate and length that it takes when the user names none."""

from collections.abc import Iterator
from itertools import count, islice

import numpy as np

from fitreel.core.batches import effective_size, mini_batches
from fitreel.core.dataset import Floats
from fitreel.core.errors import OptionError
from fitreel.core.exact import row_blocks
from fitreel.core.optimizers import EPSILON, RULES
from fitreel.core.outcome import FEWEST_DIVERGING_STEPS, arrival_excess, blown_up_excess, finite_rows
from fitreel.core.problem import Problem
from fitreel.core.replay import replay
from fitreel.core.run import Run, Status
from fitreel.core.training import Optimizer, Training

PATIENCE = 100_000  # steps, for a run that can converge
JITTER_STEPS = 1000  # the fewest for a run that cannot
MOST_JITTER_STEPS = 20_000
BATCH_NOISE = 0.01  # the share of the best cost that mini-batches may add at the default rate
MAX_ROW_VISITS = 10**9  # steps times batch size
STEPS_PER_CHECK = 256


def train(problem: Problem, training: Training) -> Run:
    if training.run is not None:
        return replay(problem, training.run)
    optimizer, batch_size = training.optimizer, _true_batch_size(problem, training.batch_size)
    start = start_weights(problem, training)
    rate = float(training.learning_rate or default_rate(problem, optimizer, batch_size, start))
    steps = _default_steps(problem, optimizer, batch_size) if training.steps is None else training.steps
    if batch_size and steps * batch_size > MAX_ROW_VISITS:
        raise OptionError(
            f"--steps times --batch-size may be at most {MAX_ROW_VISITS:,}, not {steps * batch_size:,}. "
            "Lower one of them, or leave out --batch-size."
        )

    arrived = arrival_excess(problem)
    blown_up = blown_up_excess(problem, start) if RULES[optimizer].stability else np.inf
    walk = _walk(problem, start - problem.best, optimizer, rate, batch_size, training.seed)
    with np.errstate(all="ignore"):
        offsets = _follow(problem, walk, steps, arrived if training.steps is None else -np.inf, blown_up)
        excess = problem.excess(offsets)
        weights = np.vstack([start, problem.best + offsets[1:]])
    finite = finite_rows(problem, weights)

    is_unstable = not batch_size and rate > stable_rate_limit(problem, optimizer)
    is_growing = is_unstable and excess[-1] > excess.min()
    status: Status = "converged" if excess[-1] <= arrived and not is_growing else "stopped"
    if finite < len(weights) or excess[-1] > (excess[0] if is_unstable else blown_up):
        status = "diverged"
    return Run(problem, weights[:finite], status, optimizer, rate, batch_size)


def default_start(problem: Problem) -> Floats:
    """The flat line at the highest y, or at 0 without an intercept; moved off if that is nearly the best."""
    start = np.zeros_like(problem.best)
    if problem.intercept:
        start[0] = max(problem.y.max(), problem.y.mean() + problem.y_size)
    elif problem.excess(problem.best) < (problem.y_size / 2) ** 2:
        start[0] = -np.copysign(problem.y_size / problem.factor[0, 0], problem.best[0])
    return start


def start_weights(problem: Problem, training: Training) -> Floats:
    """The default start, or the user's line. A slope alone tilts the default about the lowest x."""
    slope, intercept = training.start_slope, training.start_intercept
    if slope is None and intercept is None:
        return default_start(problem)
    line = np.zeros(problem.degree + 1)
    line[1] = slope or 0.0
    with np.errstate(all="ignore"):
        if intercept is not None:
            line[0] = intercept
        elif problem.intercept:
            line[0] = default_start(problem)[0] - line[1] * problem.x.min()
        start = problem.weights(line)
    if np.array_equal(line, problem.coefficients(problem.best)):
        return problem.best  # the trip through the data's units would round it off the minimum
    if not finite_rows(problem, start[None]):
        raise OptionError(
            "The starting line is too far from the data for its cost to be computed. "
            "Use a smaller --start-slope or --start-intercept."
        )
    return start


def stable_rate_limit(problem: Problem, optimizer: Optimizer = "gd") -> float:
    """The rate above which full-batch steps blow up. Infinite for RMSProp and Adam."""
    return problem.rate_limit * (RULES[optimizer].stability or np.inf)


def default_rate(
    problem: Problem, optimizer: Optimizer = "gd", batch_size: int | None = None, start: Floats | None = None
) -> float:
    rule, batch_size = RULES[optimizer], _true_batch_size(problem, batch_size)
    if rule.stability:
        return (
            rule.batch_pace * _batch_rate(problem, batch_size)
            if batch_size
            else rule.pace * problem.rate_limit
        )
    # An adaptive step is about as long as the rate, so the rate is a share of the way to go.
    starts = [default_start(problem)] if start is None else [default_start(problem), start]
    way = float(np.abs(np.array(starts) - problem.best).max())
    plain = default_rate(problem, "gd", batch_size)
    pace = rule.batch_pace * (plain / default_rate(problem)) ** 0.5 if batch_size else rule.pace
    # Where gradients are far below EPSILON, these rules are plain descent at the rate over EPSILON.
    return pace * way + EPSILON * plain


def _true_batch_size(problem: Problem, batch_size: int | None) -> int | None:
    return batch_size if batch_size and batch_size < len(problem.x) else None


def _batch_rate(problem: Problem, batch_size: int) -> float:
    """Plain descent's rate, lowered until the noise is small and no single row can throw the run."""
    size = effective_size(len(problem.x), batch_size)
    quiet = 2 * BATCH_NOISE * size / np.trace(problem.curvature)
    steepest_row = max(
        np.square(problem.features(problem.x[rows])).sum(axis=1).max() for rows in row_blocks(len(problem.x))
    )
    return float(min(default_rate(problem), quiet, size / (2 * steepest_row)))


def _default_steps(problem: Problem, optimizer: Optimizer, batch_size: int | None) -> int:
    if RULES[optimizer].settles and not batch_size:
        return PATIENCE
    # Each of these spans shrinks the error along the valley's floor by a factor of e.
    span = problem.condition * problem.rate_limit / (2 * default_rate(problem, "gd", batch_size))
    steps = int(np.clip(8 * span, JITTER_STEPS, MOST_JITTER_STEPS))
    return min(steps, MAX_ROW_VISITS // (batch_size or 1))


def _walk(
    problem: Problem, offset: Floats, optimizer: Optimizer, rate: float, batch_size: int | None, seed: int
) -> Iterator[Floats]:
    """The start and then each step, as offsets from the best weights: a large y would swallow small steps."""
    direction, curvature = RULES[optimizer].direction, problem.curvature
    memory = (np.zeros_like(offset), np.zeros_like(offset))
    batches = mini_batches(problem, batch_size, seed) if batch_size else None
    for step in count(1):
        yield offset
        if batches:
            features, best_errors = next(batches)
            gradient = (features.dot(offset) + best_errors).dot(features) * (2 / len(features))
        else:
            gradient = curvature.dot(offset)
        move, memory = direction(gradient, memory, step)
        offset = offset - rate * move


def _follow(problem: Problem, walk: Iterator[Floats], steps: int, arrived: float, blown_up: float) -> Floats:
    """The walk's first `steps` steps, cut where the excess cost first leaves the range between the bounds."""
    stretches = []
    for first in range(0, steps + 1, STEPS_PER_CHECK):
        stretch = np.array(list(islice(walk, min(STEPS_PER_CHECK, steps + 1 - first))))
        excess = problem.excess(stretch)
        is_drawable = first + np.arange(len(stretch)) >= FEWEST_DIVERGING_STEPS
        ends = (excess <= arrived) | ((excess > blown_up) & is_drawable) | ~np.isfinite(excess)
        if ends.any():
            stretches.append(stretch[: ends.argmax() + 1])
            break
        stretches.append(stretch)
    return np.concatenate(stretches)
