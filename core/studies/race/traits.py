"""How each runner behaves, so that what is said and shown of it is true."""

import math
from functools import lru_cache

import numpy as np

from fitreel.core.dataset import Floats
from fitreel.core.objective import Objective
from fitreel.core.run import Run
from fitreel.core.studies.race.runs import Race, method_of
from fitreel.core.training import Training

_EARLY, _COMPARED = 10, 300  # steps
_UNEVEN = 4  # times as steep along one knob as along the other


def introduction(race: Race, name: str, training: Training) -> str:
    """The key of the sentence that is true of this runner, after those that come before it."""
    earlier = {*[*race.runs][: [*race.runs].index(name)]}
    if name == "guest":
        return "chosen" if race.runs[name].optimizer else "logged"
    if name != method_of(name):
        return "again"
    if name in ("momentum", "nesterov", "adam") and training.momentum == 0:
        return "next"
    if name == "gd" and not _plain_crawls(race):
        return "gd_brisk"
    if name == "momentum" and not ("gd" in earlier and _plain_crawls(race) and _outruns_plain(race, name)):
        return "momentum_alone"
    if name == "adam" and not ("rmsprop" in earlier and earlier & {"momentum", "nesterov"}):
        return "adam_alone"
    return name


def _plain_crawls(race: Race) -> bool:
    """Whether it comes to far gentler ground than it started on."""
    cost = race.runs["gd"].problem
    first, last = np.abs(cost.gradient(race.path("gd")[[0, -1]])).max(axis=1)
    return bool(last < first / 8 and not cost.has_corners)


def _outruns_plain(race: Race, name: str) -> bool:
    own, plain = (race.finishes[each] or math.inf for each in (name, "gd"))
    if min(own, plain) < math.inf:
        return own < plain
    own, plain = race.runs[name].problem.cost([race.path(each)[-1] for each in (name, "gd")])
    return bool(own < plain)


@lru_cache(maxsize=2)
def keeps_to_plain(race: Race, name: str) -> bool:
    """Whether it never strays far from plain descent's path, along a valley that slants to both knobs."""
    own, plain = race.path(name)[:_COMPARED], race.path("gd")[:_COMPARED]
    if race.outcome("gd") == "diverged" or min(len(own), len(plain)) < _EARLY:
        return False
    along = np.linspace(plain[:-1], plain[1:], 8).reshape(-1, 2)
    strayed = np.abs((own @ (1, 1j))[:, None] - along @ (1, 1j)).min(axis=1).max()
    valley = np.abs(own[-1] - own[len(own) // 4])
    is_narrow = race.runs[name].problem.condition > 8
    return bool(
        strayed < 0.06 * np.hypot(*(own[-1] - own[0])) and is_narrow and valley.max() < 5 * valley.min()
    )


@lru_cache(maxsize=8)
def telling_step(run: Run[Objective]) -> int | None:
    """The early step that turns furthest from straight downhill, short of going against it, if any plainly does."""
    early = run.weights[: _EARLY + 1]
    if run.status == "diverged":
        return None
    turns = np.abs(
        np.angle((np.diff(early, axis=0) @ (1, 1j)) * (-run.problem.gradient(early)[:-1] @ (1, -1j)))
    )
    turns = np.round(turns * (turns < 2), 6)
    return int(turns.argmax()) if turns.max(initial=0) > 0.5 else None


@lru_cache(maxsize=2)
def uneven_spots(race: Race, name: str) -> Floats:
    """Points near its way at which one knob is plainly steeper than the other, the nearest to the start first."""
    start, end = race.path(name)[[0, -1]]
    around = (0.7 * np.hypot(*(start - end)) * np.exp(2j * np.pi * np.arange(150) / 150))[:, None].view(float)
    spots = np.vstack([start, end + around])
    with np.errstate(all="ignore"):
        steep = np.abs(race.runs[name].problem.gradient(spots))
        spots = spots[np.abs(np.log(steep.max(axis=1) / steep.min(axis=1) / _UNEVEN)) < 0.4]
    return spots[np.hypot(*(spots - start).T).argsort()]
