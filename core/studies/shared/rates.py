"""What the learning rate does to a full-batch run: its limit, four telling rates, and the steps that one needs."""

import math
from dataclasses import replace

import numpy as np

from fitreel.core.dataset import Floats
from fitreel.core.defaults import stable_rate_limit
from fitreel.core.errors import SceneError
from fitreel.core.models.polynomial import Polynomial
from fitreel.core.optimizers import MOMENTUM
from fitreel.core.rounding import tidy
from fitreel.core.run import finish_margin
from fitreel.core.train import train
from fitreel.core.training import Optimizer, Training

STEPS_TAKEN = 3000  # by then only the slowest motion, along the valley's floor, is left

# Shares of the limit at which a run crawls, suits, zigzags and blows up.
_SHARES: dict[Optimizer, tuple[float, float, float, float]] = {
    "gd": (0.01, 0.6, 0.98, 1.04),
    "momentum": (0.0003, 0.035, 0.6, 1.04),
    "nesterov": (0.0008, 0.3, 0.98, 1.04),
}


def four_rates(problem: Polynomial, optimizer: Optimizer) -> dict[str, float]:
    limit = stable_rate_limit(problem, optimizer)
    crawl, right, zigzag, blow_up = _SHARES[optimizer]
    # In a round bowl, half of the limit lands on the bottom, and more would overshoot.
    right = min(right, problem.condition / (problem.condition + 1))
    return {
        "crawl": tidy(crawl * limit),
        "right": tidy(right * limit),
        "zigzag": tidy(zigzag * limit, 3),
        "blow_up": tidy(blow_up * limit, 3),
    }


def steepest_curvature(problem: Polynomial) -> float:
    return 2 / problem.rate_limit


def across_the_valley(problem: Polynomial, start: Floats) -> Floats:
    """The unit direction in which the cost curves most, pointing away from the start's side."""
    offset = start - problem.best
    is_round = math.isclose(problem.condition, 1, rel_tol=1e-6)
    way = offset / np.hypot(*offset) if is_round and offset.any() else np.linalg.svd(problem.factor)[2][0]
    return -way if way @ offset > 0 else way


def off_the_floor(problem: Polynomial, training: Training) -> Training:
    """The settings, with the default start tilted if no step from it could overshoot, as on symmetric data."""
    if not _is_on_the_floor(problem, problem.start(training)):
        return training
    if training.start_slope is None and training.start_intercept is None:
        return replace(training, start_slope=2 * problem.y_size / float(np.std(problem.x)))
    raise SceneError(
        "To show steps that overshoot, the start must be on the valley's wall, and this one is on its floor. "
        "Choose another --start-slope or --start-intercept."
    )


def far_from_the_intercept(problem: Polynomial, training: Training, high: float) -> Training:
    """A flat start from which the valley's floor must be travelled: at `high`, or at the lowest y if that is further."""
    heights = sorted([high, float(problem.y.min())], key=lambda height: -abs(height - problem.best[0]))
    starts = (replace(training, start_intercept=height, start_slope=0.0) for height in heights)
    return next((each for each in starts if not _is_on_the_floor(problem, problem.start(each))), training)


def _is_on_the_floor(problem: Polynomial, start: Floats) -> bool:
    """Whether the start is so near the valley's floor that crossing it would not show."""
    offset, across = start - problem.best, across_the_valley(problem, start)
    wall = problem.excess(across * (offset @ across))
    return bool(wall <= max(1e-4 * float(problem.excess(offset)), finish_margin(problem)))


def steps_needed(problem: Polynomial, training: Training) -> int | None:
    """`Run.steps_to_within` for a run with no cap on its length, or None if it blows up."""
    run = train(problem, replace(training, steps=STEPS_TAKEN))
    if run.learning_rate is None or run.learning_rate >= stable_rate_limit(problem, training.optimizer):
        return None
    arrival = run.steps_to_within()
    if arrival is not None:
        return arrival
    left = float(problem.excess(run.weights[-1] - problem.best)) / finish_margin(problem)
    pull = run.learning_rate * steepest_curvature(problem) / problem.condition
    return run.steps + math.ceil(math.log(left) / (-2 * math.log1p(-_shrinking(training.optimizer, pull))))


def _shrinking(optimizer: Optimizer, pull: float) -> float:
    """The share of the way that each step covers in the end, where `pull` is the rate times the curvature.

    With momentum it is the smaller root of d² − bd + pull, in the form that keeps a tiny root's digits.
    """
    if optimizer == "gd":
        return pull
    b = 1 - MOMENTUM + pull * (1 + MOMENTUM * (optimizer == "nesterov"))
    return 2 * pull / (b + math.sqrt(b * b - 4 * pull))
