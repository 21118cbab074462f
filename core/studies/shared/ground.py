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
_ROOM_BEYOND = {
    "valley": 0.36,
    "level": 0.36,
    "saddle": 0.9,
}  # round such an end, as a share of the way to it
_PAD = 0.13  # of the runs' own reach
_NEAR_THE_ORIGIN = 6  # times that reach
_FEWEST_TURNS, _MOST_TURNS, _MOST_HALVINGS = 3, 20, 16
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
    beyond = _next_weights(run)
    if run.costs[-1] > cost.blown_up_excess(run.weights[0]) or not np.isfinite(beyond).all():
        return "blown_up"
    there, size = cost.cost(beyond), abs(run.costs[-1])
    return "endless" if there < -size else "blown_up" if there > size else "edge"


def _next_weights(run: Run[Typed]) -> Floats:
    """Where the step that could not be recorded led, if there was one."""
    if run.status != "diverged" or run.recipe is None:
        return run.weights[-1]
    with np.errstate(all="ignore"):
        steps = islice(walk(run.problem, run.weights[0], run.recipe), run.steps + 1, None)
        return next((weights for weights, _ in steps), run.weights[-1])


def ranges_for(runs: Sequence[Run[Typed]], aspect: float = 1.0) -> Floats:
    """The low and high x, and the low and high y, of a picture this many times as wide as it is deep.

    It holds each run as far as that is worth following, and the far side of each valley. If so much ground has
    more hills than can be drawn, the runs are followed less far. A run that is caught at once is seen among its hills.
    """
    cost, runs = runs[0].problem, [*runs, *filter(None, map(_scout, runs))]
    paths = [*map(_worth_following, runs)]
    whole = ranges = _ranges_round(runs, paths, aspect)
    middle, width = whole.mean(axis=1, keepdims=True), float(np.ptp(whole, axis=1).max())
    for times in 2.0 ** np.arange(np.log2(np.abs(whole).max() / width), 2, -1):
        if _FEWEST_TURNS <= _turns(cost, wider := middle + (whole - middle) * times) <= _MOST_TURNS / 2:
            return wider
    leash = min(width / 4, *map(_leash, runs))
    for halvings in range(_MOST_HALVINGS):
        if _turns(cost, ranges) <= _MOST_TURNS:
            return ranges
        ranges = _ranges_round(runs, [_leashed(path, leash / 2**halvings) for path in paths], aspect)
    return ranges


def last_step_seen(run: Run[Typed], ranges: Floats) -> int:
    """The step by which a run has left these ranges for good, or moves too little to be seen."""
    shares = (run.weights - ranges[:, 0]) / np.ptp(ranges, axis=1)
    is_inside = (np.abs(shares - 0.5) <= 0.5).all(axis=1)
    is_under_way = is_inside & (np.abs(shares - shares[-1]).max(axis=1) > 1e-3)
    return min(int(np.flatnonzero(is_under_way).max(initial=0)) + 1, run.steps)


def _scout(run: Run[Typed]) -> Run[Typed] | None:
    """For one that was cut short or blew up: where careful steps would have led."""
    if (ending := ending_of(run)) not in ("blown_up", "out_of_steps") or run.steps > 10 * _SCOUTING:
        return None
    x, y = run.weights[0 if ending == "blown_up" else -1].tolist()
    return train(Typed(run.problem.text, x, y), Training(), patience=_SCOUTING)


def _leash(run: Run[Typed]) -> float:
    return 0.75 * float(np.abs(run.weights[0]).max() or 1.0)


def _worth_following(run: Run[Typed]) -> Floats:
    """Its weights, but only the first stretch of a run that goes off with nothing to find."""
    ending, weights, leash = ending_of(run), run.weights, _leash(run)
    if ending in ("endless", "level", "blown_up"):
        return _leashed(weights, leash)
    if ending == "edge":
        return np.vstack([weights, _leashed(np.array([weights[-1], _next_weights(run)]), leash)])
    if ending == "out_of_steps" and np.abs(weights - weights[0]).max() > 3 * leash:
        nearly_down = int((run.costs <= run.costs[-1] + 0.01 * abs(run.costs[0] - run.costs[-1])).argmax())
        return _leashed(weights, max(leash, np.abs(weights[: nearly_down + 1] - weights[0]).max()))
    return weights


def _leashed(path: Floats, leash: float) -> Floats:
    """As far as it keeps within this distance of its start."""
    is_out = np.abs(path - path[0]).max(axis=1) > leash
    return path[: is_out.argmax() + 1 if is_out.any() else None].clip(path[0] - leash, path[0] + leash)


def _ranges_round(runs: Sequence[Run[Typed]], paths: Sequence[Floats], aspect: float) -> Floats:
    """Both axes get one scale, so that downhill is square to the contours, unless that would flatten one of them."""
    cost, points = runs[0].problem, np.vstack(paths)
    size, reach = float(np.abs(points).max()), float(np.ptp(points, axis=0).max())
    reach = reach if reach > 1e-12 * size else size or 1.0
    held, settled = [points], []
    for run, path in zip(runs, paths, strict=True):
        if ending_of(run) in _ROOM_BEYOND and (path[-1] == run.weights[-1]).all():
            way = np.abs(path[-1] - path[0]).max() or reach
            held += [path[-1] + side * way * _ROOM_BEYOND[ending_of(run)] for side in (-1, 1)]
            settled.append(path)
    if size < _NEAR_THE_ORIGIN * reach:  # most costs are written round it
        corners = size * np.array([(-1, -1), (-1, 1), (1, -1), (1, 1)])
        held += [np.zeros(2), corners[np.isfinite(cost.cost(corners / 2)) & (not settled)]]
    low, high = np.vstack(held).min(axis=0), np.vstack(held).max(axis=0)
    middle, shape = (low + high) / 2, np.array([aspect, 1.0])
    needed = (high - low) / 2 + _PAD * reach
    halves = shape * max(needed / shape)
    for axis in (0, 1):
        # Room to spare goes to the side on which the cost exists.
        exists = np.isfinite(_sampled(cost, middle, halves, 12)).mean(axis=1 - axis)
        middle[axis] += (halves - needed)[axis] * (exists[-1] - exists[0])
        own = np.append(points[:, axis], [(2 * path[-1] - path[0])[axis] for path in settled])
        while halves[axis] > max(1.3 * np.ptp(own), 1e-9 * size) and _is_too_long(cost, middle, halves, axis):
            middle[axis], halves[axis] = (own.min() + own.max()) / 2, halves[axis] / 2
    return np.column_stack([middle - halves, middle + halves])


def _sampled(cost: Typed, middle: Floats, halves: Floats, count: int) -> Floats:
    """With x along the first axis. The samples are uneven, so that they never keep step with a wave."""
    places = (
        np.linspace(-1, 1, count) + np.pad(np.random.default_rng(0).uniform(-0.6, 0.6, count - 2), 1) / count
    )
    lattice = np.stack(np.meshgrid(places, places, indexing="ij"), axis=-1)
    return cost.cost(middle + halves * lattice)


def _is_too_long(cost: Typed, middle: Floats, halves: Floats, axis: int) -> bool:
    """Whether the cost changes far more along this axis than along the other, or exists on little of it."""
    costs = _sampled(cost, middle, halves, 12)
    with np.errstate(all="ignore"):
        changes = [np.abs(np.diff(costs, axis=each)) for each in (axis, 1 - axis)]
    along, across = (np.median(each[np.isfinite(each)]) if np.isfinite(each).any() else 0 for each in changes)
    return bool(along / _LOPSIDED > across > 0 or np.isfinite(costs).any(axis=1 - axis).mean() < 0.3)


def _turns(cost: Typed, ranges: Floats) -> float:
    """How often a line across this ground turns from up to down, or back."""
    costs = _sampled(cost, ranges.mean(axis=1), np.ptp(ranges, axis=1) / 2, 97)
    with np.errstate(all="ignore"):
        ways = [np.sign(np.diff(each, axis=0)) for each in (costs, costs.T)]
    return float(max((way[1:] * way[:-1] < 0).sum(axis=0).mean() for way in ways))
