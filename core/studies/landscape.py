"""The runs that cross a typed cost: one and its plain rival, or one from each start, or one for each runner."""

from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Literal

import numpy as np

from fitreel.core.dataset import Floats
from fitreel.core.defaults import default_rate
from fitreel.core.errors import OptionError
from fitreel.core.rounding import round_unit
from fitreel.core.run import Run
from fitreel.core.studies.saddles import Saddle, saddles_in
from fitreel.core.studies.shared.ground import ending_of, last_step_seen, ranges_for
from fitreel.core.train import train
from fitreel.core.training import Training
from fitreel.core.typed import Typed

DEFAULT_COST = "2 + cos(x) + cos(y) + (x^2 + y^2)/25 + (2*x - y)/20"  # four valleys, each of its own depth
DEFAULT_STARTS = ((0.35, -0.9), (0.9, 0.1), (-0.1, 0.8), (-0.7, -0.25))  # round its hilltop
RUNNERS_START = (0.15, 5.0)  # on a ridge, over a saddle
STARTS = 4

_WORK = 1_500_000  # steps times characters of the cost, for a run from a start that the user did not give
_SMALL_STEPS, _MANY_STEPS = 3000, 200
_NARROW = 30  # times the curvature across a valley as along it
_SAME, _THERE, _CLOSE = 1e-3, 5e-3, 0.02  # of the ground's width
_FIRST_STEPS, _DOTS = 60, 7
_RUNGS = 6  # round rates to try, each about twice the last

Kind = Literal["one", "starts", "runners"]


@dataclass(frozen=True, eq=False)
class Outing:
    """In the kind `one`, a second run is plain descent from the same start, with no more steps than the first."""

    kind: Kind
    runs: tuple[Run[Typed], ...]
    training: Training
    leap: Run[Typed] | None = None  # that rival's first steps at too large a rate

    @property
    def cost(self) -> Typed:
        return self.runs[0].problem

    @property
    def is_a_duel(self) -> bool:
        return self.kind == "one" and len(self.runs) > 1

    @cached_property
    def framed(self) -> tuple[Run[Typed], ...]:
        """The runs that the picture makes room for. The default cost is seen whole, but for runners."""
        is_part = (
            self.kind != "runners"
            and self.training.objective == DEFAULT_COST
            and self.training != Training(objective=DEFAULT_COST)
        )
        return self.runs + (outing_for(Training()).runs if is_part else ())

    @cached_property
    def ranges(self) -> Floats:
        return ranges_for(self.framed)

    @cached_property
    def valleys(self) -> list[Run[Typed]]:
        """The first run into each valley that was found, the deepest first."""
        found: list[Run[Typed]] = []
        for run in self.runs:
            if ending_of(run) == "valley" and not any(self._share_a_floor(run, other) for other in found):
                found.append(run)
        return sorted(found, key=lambda run: run.costs[-1])

    def _share_a_floor(self, one: Run[Typed], other: Run[Typed]) -> bool:
        between = np.linspace(one.weights[-1], other.weights[-1], 50)
        return self._end_within(_SAME, one, other) or bool(np.ptp(self.cost.cost(between)) <= self.negligible)

    def _end_within(self, share: float, one: Run[Typed], other: Run[Typed]) -> bool:
        return bool((np.abs(one.weights[-1] - other.weights[-1]) < share * np.ptp(self.ranges, axis=1)).all())

    @cached_property
    def negligible(self) -> float:
        """A difference in cost that is only the last of a run's settling."""
        falls = [run.costs[0] - run.costs[-1] for run in self.runs if ending_of(run) == "valley"]
        return 1e-6 * float(np.median(falls or [0]))

    @property
    def verdict(self) -> str:
        """`together`, `apart` or `tied` if all found valleys; else the ending that all share, or `mixed`."""
        endings = {ending_of(run) for run in self.runs}
        if endings != {"valley"}:
            return endings.pop() if len(endings) == 1 else "mixed"
        if len(self.valleys) == 1:
            return "together"
        return "apart" if self.valleys[-1].costs[-1] - self.valleys[0].costs[-1] > self.negligible else "tied"

    @property
    def rivalry(self) -> str:
        """How plain descent fares beside the chosen rule."""
        run, plain = self.runs
        ending, its_ending = ending_of(run), ending_of(plain)
        if ending == its_ending == "endless" or (ending == "blown_up" and plain.costs[-1] > plain.costs[0]):
            return "alike"
        if self._end_within(_CLOSE, run, plain):
            return "sooner" if its_ending == "valley" and plain.steps < run.steps else "alike"
        if "out_of_steps" not in (ending, its_ending) or its_ending in ("endless", "edge"):
            return "elsewhere"
        if plain.costs[-1] <= run.costs[-1]:
            return "lower"
        is_clear = ending == "valley" or plain.costs[-1] - run.costs[-1] > (run.costs[0] - run.costs[-1]) / 10
        return "creeping" if is_clear and its_ending == "out_of_steps" and creeps(plain) else "higher"

    @cached_property
    def arrival(self) -> int | None:
        """The step from which the chosen rule stays at its valley's bottom, if its rival is then still crawling."""
        if not self.is_a_duel or self.rivalry != "creeping" or ending_of(self.runs[0]) != "valley":
            return None
        weights, widths = self.runs[0].weights, np.ptp(self.ranges, axis=1)
        away = np.flatnonzero((np.abs(weights - weights[-1]) > _THERE * widths).any(axis=1))
        step = int(away.max(initial=0)) + 1
        return step if step < self.runs[1].steps else None

    @cached_property
    def stride(self) -> int:
        """Steps from one dot on plain descent's path to the next, so that a handful span all but the last of the way."""
        path = self.runs[-1].weights[: last_step_seen(self.runs[-1], self.ranges) + 1][: self.arrival]
        to_go = np.abs(path - path[-1]).max(axis=1)
        under_way = np.flatnonzero(to_go >= to_go.max() / 20)[-1]
        return 1 if under_way <= 4 * _DOTS else int(round_unit(under_way / _DOTS))

    @cached_property
    def saddles(self) -> list[Saddle]:
        return (
            saddles_in(self.cost, self.ranges + np.ptp(self.ranges, axis=1)[:, None] * (-0.2, 0.2))
            if self.kind == "starts"
            else []
        )

    @property
    def ridges(self) -> list[Floats]:
        """Those that part the valleys, if it is by the start alone that small plain steps chose between them."""
        is_plain = self.training.optimizer == "gd" and all(map(_keeps_to_the_ground, self.runs))
        is_parted = is_plain and self.verdict in ("apart", "tied")
        return [ridge for saddle in self.saddles for ridge in saddle.ridges] if is_parted else []

    @cached_property
    def crossing(self) -> "Crossing | None":
        """Of the saddles well inside the picture, the easiest to see curves alike both ways, and faces the front."""
        middle, widths = self.ranges.mean(axis=1), np.ptp(self.ranges, axis=1)

        def clearness(saddle: Saddle) -> float:
            down, up = np.linalg.eigvalsh(self.cost.bends(saddle.at, 1e-5 * widths.min()))
            aside = (saddle.at - middle) / widths
            return float(
                min(-down / up, up / -down) - np.hypot(*aside) + abs(saddle.falling[0]) / 3 + aside[1] / 2
            )

        inside = [each for each in self.saddles if (np.abs(each.at - middle) < 0.35 * widths).all()]
        crossing = _crossing(self, max(inside, key=clearness)) if inside else None
        return crossing if crossing and (crossing.slides_off or not _is_open(self.training)) else None


@dataclass(frozen=True, eq=False)
class Crossing:
    """A run that starts on a ridge, and so heads for its saddle."""

    saddle: Saddle
    run: Run[Typed]

    @cached_property
    def distances(self) -> Floats:
        return np.abs(self.run.weights - self.saddle.at).max(axis=1)

    @cached_property
    def nearest(self) -> int:
        return int(self.distances.argmin())

    @property
    def ranges(self) -> Floats:
        """Of the ground round the saddle, out to just beyond the start."""
        return self.saddle.at[:, None] + 1.15 * self.distances[0] * np.array([-1, 1])

    @property
    def stalls(self) -> bool:
        """Whether its steps shrink to a tenth by the time that it is there."""
        strides = np.abs(np.diff(self.run.weights[: self.nearest + 2], axis=0)).max(axis=1)
        return bool(
            self.distances[self.nearest] < self.distances[0] / 10 and strides[-1] < strides.max() / 10
        )

    @property
    def slides_off(self) -> bool:
        has_left = self.distances[-1] > self.distances[0] / 2
        return bool(self.stalls and has_left and self.run.costs[-1] < self.run.costs[self.nearest])


def first_overshoot(run: Run[Typed], last: int) -> int | None:
    """The step that tops the first climb by a twentieth of the whole fall, if there is one by this step."""
    costs = run.costs[: last + 1]
    climbs = np.flatnonzero(costs - np.minimum.accumulate(costs) > (costs[0] - costs.min()) / 20)
    if not len(climbs):
        return None
    row = int(climbs[0])
    while row < last and costs[row + 1] > costs[row] and _is_carried(run, row + 1):
        row += 1
    return row


def _is_carried(run: Run[Typed], row: int) -> bool:
    """Whether this step set off uphill, which only kept speed can make it do."""
    return bool(np.sign(run.gradients[row - 1] @ (run.weights[row] - run.weights[row - 1])) > 0)


def stretch_of(run: Run[Typed], last: int) -> tuple[str, int, int]:
    """What is worth a remark in the steps up to this one, and the rows that it runs from and to."""
    if (top := first_overshoot(run, last)) is None:
        return "steady", 0, last
    return (
        ("overshoot", int(run.costs[:top].argmin()), top)
        if _is_carried(run, top)
        else ("too_long", top - 1, top)
    )


def calms(run: Run[Typed], last: int) -> bool:
    """Whether it zigzags, but by this step is down, and its cost rises by a tenth as much as at first."""
    rises = np.diff(run.costs[: last + 1])
    turns_back = ((run.gradients[:last] * run.gradients[1 : last + 1]).sum(axis=1) < 0).sum()
    is_down = run.costs[last] < run.costs[0]
    return bool(turns_back > 3 and is_down and rises[-last // 4 :].max() < rises.max() / 10)


def swings_of(run: Run[Typed], last: int) -> list[int]:
    """The steps up to this one at which the cost peaks: those that are furthest up a wall."""
    rises = np.diff(run.costs[: last + 1]) > 0
    return [int(row) + 1 for row in np.flatnonzero(rises[:-1] & ~rises[1:])]


def runs_away(run: Run[Typed]) -> bool:
    """Whether it blows up, with each step on higher and steeper ground than the last."""
    with np.errstate(all="ignore"):
        grows = np.diff([run.costs, np.hypot(*run.gradients.T)]) > 0
    return run.steps > 1 and ending_of(run) == "blown_up" and bool(grows.all())


def opening_of(run: Run[Typed], last: int) -> int:
    """The steps that are worth a close look: a quarter of the way to this one, or as far as an overshoot."""
    away = np.abs(run.weights[: last + 1] - run.weights[0]).max(axis=1)
    quarter = int((away >= away.max() / 4).argmax())
    return max(min(max(quarter, 3), _FIRST_STEPS, last), first_overshoot(run, last) or 0)


def creeps(run: Run[Typed]) -> bool:
    """Whether it takes many steps, most of them on a floor that curves far less along than across."""
    if run.steps < _MANY_STEPS or ending_of(run) not in ("valley", "out_of_steps"):
        return False
    rows = np.linspace(0, run.steps, 51).astype(int)
    along, across = _curvatures(run.problem, run.weights[rows]).T
    is_down = run.costs[rows] - run.costs.min() < (run.costs[0] - run.costs.min()) / 2
    return bool(np.mean((across > _NARROW * np.abs(along)) & is_down) > 0.5)


@lru_cache(maxsize=8)
def outing_for(training: Training) -> Outing:
    entrants, has_start = training.entrants, training.given(["start_x", "start_y"])
    if batched := [entrant for entrant in entrants if entrant.is_batched]:
        raise OptionError(
            f"landscape uses no table, so it has no rows to deal. Leave out the runner {batched[0]}."
        )
    training.check_momentum()
    text = DEFAULT_COST if training.objective is None else training.objective
    training, cost = replace(training, objective=text), Typed(text, training.start_x, training.start_y)
    if entrants:
        cost = Typed(text, *RUNNERS_START) if text == DEFAULT_COST and not has_start else cost
        own = (
            replace(training, optimizer=each.optimizer, learning_rate=each.rate or training.learning_rate)
            for each in entrants
        )
        runs = tuple(train(cost, each) for each in own)
    elif has_start:
        runs = (train(cost, training),)
    else:
        runs = _from_each(
            cost, np.array(DEFAULT_STARTS) if text == DEFAULT_COST else _starts_on(cost), training
        )
    if len(runs) > 1:
        return Outing("runners" if entrants else "starts", runs, training)
    if runs[0].optimizer == "gd":
        return Outing("one", runs, training)
    plain, leap = _rivals(runs[0], training)
    return Outing("one", (*runs, plain), training, leap)


def _rivals(run: Run[Typed], training: Training) -> tuple[Run[Typed], Run[Typed] | None]:
    """Plain descent under the run's schedule: at a fair rate, and perhaps at one that is too large.

    A fair rate is the run's own. But an adaptive rule's means something else, so then it is the best that is round.
    """
    assert run.recipe is not None
    plain = replace(training, runners=None, optimizer="gd", momentum=None)
    if run.recipe.schedule == "exponential":  # into a corner, it has one unasked
        plain = replace(plain, schedule="exponential", decay=run.recipe.decay)

    def at(rate: float, patience: int = max(run.steps, 1)) -> Run[Typed]:
        return train(run.problem, replace(plain, learning_rate=rate), patience=patience)

    if run.recipe.rule.stability:
        return at(run.recipe.rate), None
    fair = at(round_unit(default_rate(run.problem)))
    for _ in range(_RUNGS):
        rate = fair.learning_rate or 1
        if _is_wild(fair):
            fair = at(round_unit(rate / 2.2))
        elif _does_better(bolder := at(round_unit(rate * 2.2)), fair):
            fair = bolder
        else:
            break
    rates = (round_unit((fair.learning_rate or 1) * times) for times in (2.2, 4.6, 10))
    leaps = [each for rate in rates if first_overshoot(each := at(rate, _FIRST_STEPS), _FIRST_STEPS)]
    return fair, max(leaps, key=runs_away, default=None)


def _is_wild(run: Run[Typed]) -> bool:
    return ending_of(run) == "blown_up" or first_overshoot(run, run.steps) is not None


def _does_better(run: Run[Typed], other: Run[Typed]) -> bool:
    """Whether it settles sooner, or else gets lower, with no overshoot."""
    if _is_wild(run) or ending_of(run) not in ("valley", "out_of_steps"):
        return False
    return run.steps < other.steps or (run.steps == other.steps and run.costs[-1] < other.costs[-1])


def _curvatures(cost: Typed, points: Floats) -> Floats:
    """The least and the greatest at each point."""
    bends = cost.bends(points, 1e-6 * (np.ptp(points, axis=0).max() or 1))
    return np.linalg.eigvalsh(np.nan_to_num(bends, posinf=0, neginf=0))


def _starts_on(cost: Typed) -> Floats:
    """Its usual start, and others on a spiral round the origin, wherever the cost exists."""
    spiral = np.array([1, 0.8j, -0.62, -0.24j])
    spots = (
        complex(*cost.default_start)
        * np.outer(np.exp(2j * np.pi * np.array([0, 3, 7, 10, 14]) / 17), spiral).ravel()
    )
    starts = np.column_stack([spots.real, spots.imag]).round(2)
    return starts[[cost.finite_rows(start[None]) > 0 for start in starts]][:STARTS]


def _from_each(cost: Typed, starts: Floats, training: Training) -> tuple[Run[Typed], ...]:
    """Left open, plain descent takes small even steps, which trace the lie of the land, if they get anywhere."""
    costs = [Typed(cost.text, x, y) for x, y in starts.tolist()]
    patience = _WORK // max(len(cost.text), 50)
    if _is_open(training) and (rate := _small_rate(cost, starts)):
        small = replace(training, learning_rate=rate)
        runs = tuple(train(each, small, patience=min(_SMALL_STEPS, patience)) for each in costs)
        if all(ending_of(run) not in ("out_of_steps", "blown_up") for run in runs):
            return runs
    if cost.has_corners and not training.given(["learning_rate", "schedule", "steps"]):
        training = replace(
            training, steps=min(_SMALL_STEPS, patience)
        )  # so that its rate has fallen by the end
    return tuple(train(each, training, patience=patience) for each in costs)


def _keeps_to_the_ground(run: Run[Typed]) -> bool:
    """Whether no step of it jumps a hill."""
    costs = run.problem.cost(np.linspace(run.weights[:-1], run.weights[1:], 6))
    return bool((costs <= run.costs[:-1] + 1e-9 * np.ptp(run.costs)).all())


def _is_open(training: Training) -> bool:
    return not training.given(["optimizer", "learning_rate", "schedule", "steps"])


def _small_rate(cost: Typed, starts: Floats) -> float | None:
    """A fifth of the way to a valley's floor at each step, on all but the sharpest ground round these starts."""
    size = float(np.abs(starts).max())
    points = size * np.random.default_rng(0).uniform(-1, 1, (200, 2))
    bends, slopes = (
        np.abs(cost.bends(points, 1e-4 * size)).max(axis=(1, 2)),
        np.hypot(*cost.gradient(points).T),
    )
    sharpness = np.maximum(bends, 4 * slopes / size)[np.isfinite(bends + slopes)]
    sharp = float(np.quantile(sharpness, 0.85)) if len(sharpness) else 0.0
    return round_unit(0.2 / sharp) if 1e-200 < sharp < 1e200 else None


def _crossing(outing: Outing, saddle: Saddle) -> Crossing:
    cost, training, size = outing.cost, outing.training, float(np.ptp(outing.ranges, axis=1).min())
    ridge = max(saddle.ridges, key=len)
    start = ridge[min(int(0.6 * len(ridge)), int((np.hypot(*(ridge - saddle.at).T) < 0.17 * size).sum()))]
    rate = round_unit(0.08 / float(np.abs(np.linalg.eigvalsh(cost.bends(saddle.at, 1e-5 * size))).max()))
    # Steps cut the corners of a curved ridge, so the start is moved aside until they pass close to the saddle.
    for spread in (0.02, 0.001):
        tries = start + np.outer(np.linspace(-1, 1, 20), spread * size * saddle.falling)
        points, nearest = tries, np.full(len(tries), np.inf)
        with np.errstate(all="ignore"):
            for _ in range(300):
                points = points - rate * cost.gradient(points)
                nearest = np.fmin(nearest, np.hypot(*(points - saddle.at).T))
        start = tries[nearest.argmin()]
    training = replace(training, learning_rate=rate) if _is_open(training) else training
    return Crossing(saddle, train(Typed(cost.text, *start.tolist()), training, patience=_SMALL_STEPS))
