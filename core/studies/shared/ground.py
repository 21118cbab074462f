"""Runs over a typed cost: how each one ends, and the ground that a picture of them needs."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import islice
from typing import Literal

import numpy as np

from fitreel.core.dataset import Floats
from fitreel.core.run import Run
from fitreel.core.train import train, walk
from fitreel.core.training import Training
from fitreel.core.typed import Typed

Ending = Literal["valley", "saddle", "level", "endless", "edge", "blown_up", "out_of_steps"]

_SCOUTING = 300  # steps
_ROUND_A_VALLEY, _PAD = 0.36, 0.1  # shares of the runs' own reach
_NEAR_THE_ORIGIN = 6  # times that reach
_LOPSIDED = 60  # times as much change along one axis as along the other


@lru_cache(maxsize=64)
def ending_of(run: Run[Typed]) -> Ending:
    """`saddle` is any level point with lower ground beside it, so a hilltop too."""
    if run.status == "converged":
        return "valley"
    cost = run.problem
    hindrance = cost.hindrance(run.weights[-1])
    if hindrance and (run.status == "stopped" or run.costs[-1] <= run.costs[0]):
        return hindrance
    if run.status == "stopped":
        return "out_of_steps"
    if run.recipe is None or run.costs[-1] > cost.blown_up_excess(run.weights[0]):
        return "blown_up"
    with np.errstate(all="ignore"):  # the step that could not be recorded tells why
        beyond, _ = next(islice(walk(cost, run.weights[0], run.recipe), run.steps + 1, None), (np.inf, 0))
    if not np.isfinite(beyond).all():
        return "blown_up"
    there = cost.cost(beyond)
    return "endless" if there < -abs(run.costs[-1]) else "blown_up" if there > abs(run.costs[-1]) else "edge"


def ranges_for(runs: Sequence[Run[Typed]], aspect: float = 1.0) -> Floats:
    """The low and high x, and the low and high y, of a picture this many times as wide as it is deep.

    It holds each run as far as that is worth following, and the far side of each valley. Both axes get one
    scale, so that downhill is square to the contours, unless that would flatten the cost along one of them.
    """
    points = np.vstack([_worth_following(run) for run in runs])
    size = float(np.abs(points).max())
    reach = float(np.ptp(points, axis=0).max())
    reach = reach if reach > 1e-6 * size else size or 1.0
    floors = [run.weights[-1] for run in runs if ending_of(run) in ("valley", "saddle", "level")]
    floors = [floor for floor in floors if (np.abs(floor) <= size).all()]
    held = [points, *(floor + side * _ROUND_A_VALLEY * reach for floor in floors for side in (-1, 1))]
    if size < _NEAR_THE_ORIGIN * reach:  # most costs are written round it
        held.append(np.outer((-1, 1), (0.15, 0.15)) * size if floors else -points)
    low, high = np.vstack(held).min(axis=0), np.vstack(held).max(axis=0)
    middle, shape = (low + high) / 2, np.array([aspect, 1.0])
    halves = shape * max(((high - low) / 2 + _PAD * reach) / shape)
    for axis in (0, 1):
        while _is_lopsided(runs[0].problem, middle, halves, axis):
            own = np.append(points[:, axis], [2 * floor[axis] - points[0, axis] for floor in floors])
            if halves[axis] < 1.3 * np.ptp(own) or halves[axis] < 1e-9 * reach:
                break
            middle[axis], halves[axis] = (own.min() + own.max()) / 2, halves[axis] / 2
    return np.column_stack([middle - halves, middle + halves])


def last_step_seen(run: Run[Typed], ranges: Floats) -> int:
    """The step by which a run has left these ranges for good, or moves too little to be seen."""
    shares = (run.weights - ranges[:, 0]) / np.ptp(ranges, axis=1)
    is_inside = (np.abs(shares - 0.5) <= 0.5).all(axis=1)
    is_under_way = is_inside & (np.abs(shares - shares[-1]).max(axis=1) > 1e-3)
    return min(int(np.flatnonzero(is_under_way).max(initial=0)) + 1, run.steps)


def _worth_following(run: Run[Typed]) -> Floats:
    """One that was cut short or blew up also gets room for where careful steps would have led."""
    if (ending := ending_of(run)) not in ("blown_up", "out_of_steps"):
        return _before_leaving(run)
    x, y = run.weights[0 if ending == "blown_up" else -1].tolist()
    scout = train(Typed(run.problem.text, x, y), Training(steps=_SCOUTING))
    return np.vstack([_before_leaving(run), _before_leaving(scout)])


def _before_leaving(run: Run[Typed]) -> Floats:
    """Its weights, but only the first stretch of a run that goes off with nothing to find."""
    start = run.weights[0]
    leash = 0.75 * (np.abs(start).max() or 1.0)
    is_near = np.abs(run.weights - start).max(axis=1) <= leash
    if is_near.all() or ending_of(run) not in ("endless", "level", "blown_up"):
        return run.weights
    first_out = int(is_near.argmin())
    return np.vstack([run.weights[:first_out], run.weights[first_out].clip(start - leash, start + leash)])


def _is_lopsided(cost: Typed, middle: Floats, halves: Floats, axis: int) -> bool:
    lattice = np.stack(np.meshgrid(*[np.linspace(-1, 1, 12)] * 2, indexing="ij"), axis=-1)
    with np.errstate(all="ignore"):
        costs = cost.cost(middle + halves * lattice)
        changes = [np.abs(np.diff(costs, axis=each)) for each in (axis, 1 - axis)]
    along, across = (np.median(each[np.isfinite(each)]) if np.isfinite(each).any() else 0 for each in changes)
    return bool(along / _LOPSIDED > across > 0)
