"""Where a race ends: near the best cost if that is known, or else where its runs show that it can."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from fitreel.core.dataset import Floats
from fitreel.core.objective import Mask, Objective
from fitreel.core.optimizers import RULES
from fitreel.core.rounding import multiple_of, round_unit
from fitreel.core.run import Run, finish_margin
from fitreel.core.typed import Typed

_LEAST_STAY, _LUCK = 60, 0.2  # steps, and the share of a run that counts as its last few
_RING = 0.03  # of the way from the start to the furthest floor
_DROP = 0.9  # of the furthest that a run falls near its start
_PROBES, _RESTING = 500, 100
_AROUND = np.outer(np.geomspace(1e-2, 1e-8, 10), np.exp(2j * np.pi * np.arange(60) / 60)).ravel()


@dataclass(frozen=True)
class NearTheBest:
    def holds(self, run: Run[Objective]) -> Mask:
        return run.costs <= run.problem.best_cost + finish_margin(run.problem)


@dataclass(frozen=True, eq=False)
class Valleys:
    """Within `radius` of any of these floors."""

    floors: Floats
    radius: float

    def floor_near(self, point: Floats) -> Floats:
        return self.floors[int(np.hypot(*(point - self.floors).T).argmin())]

    def holds(self, run: Run[Objective]) -> Mask:
        """Only in the valley where it ends."""
        return np.hypot(*(run.weights - self.floor_near(run.weights[-1])).T) <= self.radius


@dataclass(frozen=True)
class Level:
    """Down to this cost, whatever comes after."""

    cost: float

    def holds(self, run: Run[Objective]) -> Mask:
        return np.minimum.accumulate(run.costs) <= self.cost


Finish = NearTheBest | Valleys | Level


def arrival(run: Run[Objective], finish: Finish) -> int | None:
    """The step from which it stays at the finish.

    A restless run may leave again at any time, so it need only stay twice as long as it took to come. If it
    has left before, its last few steps do not count as staying.
    """
    if run.status == "diverged" and not isinstance(finish, Level):
        return None
    comings, goings = np.flatnonzero(np.diff(finish.holds(run), prepend=False, append=False)).reshape(-1, 2).T
    stays = goings > run.steps
    if is_restless(run):
        stays &= (comings <= (1 - _LUCK) * run.steps) | (len(comings) == 1)
        stays |= goings > np.maximum(3 * comings, comings + _LEAST_STAY)
    return run.number(comings[stays][0]) if stays.any() else None


def is_restless(run: Run[Objective]) -> bool:
    """Whether it is of a kind that need never settle."""
    if run.optimizer is None:
        return False
    return bool(run.batch_size or run.problem.has_corners or not RULES[run.optimizer].stability)


def finish_of(runs: Sequence[Run[Typed]]) -> Valleys | Level:
    """The valleys that these runs have found or are bound for. Failing any, a round cost that one comes down to."""
    cost, start, first = runs[0].problem, runs[0].weights[0], float(runs[0].costs[0])
    way = cost.way_to_go(start)
    ends = [run.weights[-1] if run.status != "diverged" and run.costs[-1] < first else start for run in runs]
    below = (
        end if run.status == "converged" else _floor_below(cost, end, max(way, np.abs(end - start).max()))
        for run, end in zip(runs, ends, strict=True)
    )
    if found := [floor for floor in below if floor is not None]:
        ways = np.hypot(*(found - start).T)
        radius = round_unit(max(min(_RING * ways.max(), ways.min() / 8), 1e-5 * way))
        every = Valleys(np.array(found), radius)
        apart: list[Floats] = []
        for floor in map(every.floor_near, ends):
            apart += [floor] * all(np.hypot(*(floor - other)) > radius / 10 for other in apart)
        return Valleys(np.array(apart), radius)
    drop = first - min(run.costs[np.abs(run.weights - start).max(axis=1) <= 1.2 * way].min() for run in runs)
    return Level(multiple_of(round_unit(drop / 16), first - _DROP * drop) if drop > 0 else first)


def _floor_below(cost: Typed, point: Floats, reach: float) -> Floats | None:
    """By short moves to the lowest point around. Unlike descent, that stops at no saddle and minds no corner."""
    path = [point]
    for turn in range(_PROBES):
        moves = (np.append(0, _AROUND * np.exp(1j * turn)) * reach)[:, None].view(float)
        # Going on as it has been is what follows a narrow valley.
        onward = np.outer((0.1, 0.3, 1), path[-1] - path[max(turn - 4, 0)]) / 4
        tried = path[-1] + np.vstack([moves, onward])
        path.append(tried[np.nan_to_num(cost.cost(tried), nan=np.inf).argmin()])
    is_resting = np.abs(path[-1] - path[-_RESTING]).max() < 1e-5 * reach
    return path[-1] if is_resting and cost.hindrance(path[-1]) not in ("edge", "endless") else None
