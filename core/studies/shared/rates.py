"""What the learning rate does to a full-batch run: its limit, four telling rates, and the steps that one needs."""

import math
from dataclasses import replace
from functools import lru_cache
from itertools import islice

import numpy as np

from fitreel.core.dataset import Floats
from fitreel.core.defaults import Recipe, default_rate
from fitreel.core.errors import SceneError
from fitreel.core.models.polynomial import Polynomial
from fitreel.core.optimizers import EPSILON, MOMENTUM, Rule, rule_for
from fitreel.core.rounding import tidy
from fitreel.core.run import finish_margin
from fitreel.core.train import train, walk
from fitreel.core.training import Optimizer, Training

STEPS_TAKEN = 3000  # by then only the slowest motion, along the valley's floor, is left
MOST_ADAPTIVE_STEPS = 10_000  # no formula tells how an adaptive run goes on
STAY = (
    30  # steps; at a steady rate an adaptive run leaves the bottom again in the end, so this long is enough
)
MOST_MOMENTUM = 0.999
_FADING = 40  # times 1 / (1 − momentum), the steps in which its swings die down

# Shares of the limit at which a run crawls, suits, zigzags and blows up, at the default momentum.
_SHARES: dict[Optimizer, tuple[float, float, float, float]] = {
    "gd": (0.01, 0.6, 0.98, 1.04),
    "momentum": (0.0003, 0.035, 0.6, 1.04),
    "nesterov": (0.0008, 0.3, 0.98, 1.04),
}


def rule_of(training: Training) -> Rule:
    return rule_for(training.optimizer, training.momentum)


def is_adaptive(training: Training) -> bool:
    return rule_of(training).stability is None


def can_adapt(problem: Polynomial) -> bool:
    """RMSProp and Adam divide by a gradient's size plus ε. Where ε is the larger part, they are plain descent."""
    return problem.y_size > 20 * EPSILON


def kept_by(training: Training) -> float:
    """The share of its velocity that each step keeps."""
    if training.optimizer in ("gd", "rmsprop"):
        return 0.0
    return MOMENTUM if training.momentum is None else training.momentum


def limit_of(problem: Polynomial, training: Training) -> float:
    """The rate above which a run blows up. It is infinite for RMSProp and Adam."""
    return problem.rate_limit * (rule_of(training).stability or math.inf)


def first_gains(training: Training, gradient: Floats) -> Floats:
    """What the first step multiplies each derivative by, besides the rate."""
    blank = np.zeros_like(gradient)
    return blank + rule_of(training).update(gradient, (blank, blank), 1)[1]


def first_step(problem: Polynomial, training: Training) -> Floats:
    """At a rate of 1."""
    gradient = problem.gradient(problem.start(training))
    return -gradient * first_gains(training, gradient)


def leaping_rate(problem: Polynomial, training: Training) -> float:
    """At this rate, the first step moves the line by as much as it is away from the best one."""
    away = problem.excess(problem.start(training) - problem.best)
    return float(away / problem.excess(first_step(problem, training))) ** 0.5


def four_rates(problem: Polynomial, training: Training) -> dict[str, float]:
    if is_adaptive(training):
        leap = leaping_rate(problem, training)
        right = workable_rate(problem, training, min(usual_rate(problem, training), leap))
        rates = tidy(right / 40, 1), right, tidy(2.2 * leap), tidy(6 * leap, 1)
    else:
        # The table's shares are for the default momentum, and plain descent's for none.
        weight, plain = math.log1p(-kept_by(training)) / math.log1p(-MOMENTUM), np.array(_SHARES["gd"])
        weights = np.minimum(weight, (math.inf, math.inf, 1, 1))
        crawl, right, zigzag, blow_up = (plain * (_SHARES[training.optimizer] / plain) ** weights).tolist()
        # In a round bowl, half of the limit lands on the bottom, and more would overshoot.
        right, limit = min(right, problem.condition / (problem.condition + 1)), limit_of(problem, training)
        rates = tidy(crawl * limit), tidy(right * limit), tidy(zigzag * limit, 3), tidy(blow_up * limit, 3)
    return dict(zip(("crawl", "right", "zigzag", "blow_up"), rates, strict=True))


def usual_rate(problem: Polynomial, training: Training) -> float:
    return default_rate(problem, training.optimizer, start=problem.start(training))


def workable_rate(problem: Polynomial, training: Training, rate: float) -> float:
    """This rate, made round. RMSProp rattles by as much as its rate, so that is lowered until it gets close."""
    tried = [tidy(rate / 10 ** (notch / 2), 1) for notch in range(1 if rule_of(training).settles else 4)]
    return next((each for each in tried if _arrival(problem, training, each) < math.inf), tried[-1])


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


def steps_needed(problem: Polynomial, training: Training) -> float:
    """`Run.steps_to_within` for a run of any length. It is infinite if the run blows up, or is adaptive and too long."""
    rate, kept = training.learning_rate or usual_rate(problem, training), kept_by(training)
    if is_adaptive(training):
        return _arrival(problem, replace(training, learning_rate=None), rate)
    if kept > MOST_MOMENTUM:
        raise SceneError(
            f"With --momentum {kept}, the swings last too long for learning-rate and scaling to count the steps. "
            f"Use {MOST_MOMENTUM} or less."
        )
    if rate >= limit_of(problem, training):
        return math.inf
    run = train(
        problem, replace(training, learning_rate=rate, steps=max(STEPS_TAKEN, round(_FADING / (1 - kept))))
    )
    arrival = run.steps_to_within()
    if arrival is not None:
        return arrival
    left = float(problem.excess(run.weights[-1] - problem.best)) / finish_margin(problem)
    pull = rate * steepest_curvature(problem) / problem.condition
    return run.steps + math.ceil(math.log(left) / (-2 * math.log1p(-_shrinking(training, pull))))


@lru_cache(maxsize=8)  # a rate is tried before it is used, and a scene is played several times
def _arrival(problem: Polynomial, training: Training, rate: float) -> float:
    """The first step of an adaptive run from which it is close for `STAY` more."""
    steps = walk(
        problem, problem.start(training), Recipe(rule_of(training), rate, MOST_ADAPTIVE_STEPS + STAY)
    )
    taken = arrival = 0
    while offsets := [offset for offset, _ in islice(steps, 250)]:
        for is_close in (problem.excess(offsets) <= finish_margin(problem)).tolist():
            taken += 1
            arrival = arrival if is_close else taken
            if taken - arrival > STAY:
                return arrival
    return math.inf


def _shrinking(training: Training, pull: float) -> float:
    """The share of the way that each step covers in the end, where `pull` is the rate times the curvature.

    With momentum it is the smaller root of d² − bd + pull, in the form that keeps a tiny root's digits.
    """
    if not (kept := kept_by(training)):
        return pull
    b = 1 - kept + pull * (1 + kept * (training.optimizer == "nesterov"))
    return 2 * pull / (b + math.sqrt(max(b * b - 4 * pull, 0)))
