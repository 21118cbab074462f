"""Several optimisers from one start, and the order in which they finish."""

import math
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Any

import numpy as np

from fitreel.core.dataset import Dataset, Floats
from fitreel.core.defaults import recipe_for
from fitreel.core.errors import SceneError
from fitreel.core.objective import Objective
from fitreel.core.rounding import tidy
from fitreel.core.run import Run
from fitreel.core.runners import MOST_RUNNERS, Entrant, read_runners
from fitreel.core.studies.race.finish import Finish, NearTheBest, Valleys, arrival, finish_of, is_restless
from fitreel.core.studies.shared.ground import ending_of
from fitreel.core.train import objective_for, train
from fitreel.core.training import Training
from fitreel.core.typed import Typed

USUAL = read_runners("gd,mini-batch,momentum,rmsprop,adam")
SHORTEST, LONGEST = 60, 3000  # steps of a run whose length is not given
ROW_VISITS = 10**8  # of such a run, where a step reads every row
BATCHES, LARGEST_BATCH = 5, 256
CORNER_DECAY = 0.995
_FAILURES = {
    **dict.fromkeys(("diverged", "blown_up"), "diverged"),
    **dict.fromkeys(("saddle", "level"), "stuck"),
    **dict.fromkeys(("edge", "endless"), "gone"),
}


@dataclass(frozen=True, eq=False)
class Race:
    """`runs` are named by method, such as "mini_batch", or "adam_2" for its second. The user's own is "guest"."""

    runs: dict[str, Run[Any]]
    finish: Finish

    def outcome(self, name: str) -> str:
        run = self.runs[name]
        if self.finishes[name] is not None:
            return "finished"
        close = self.finish.holds(run)
        other = "jittering" if is_restless(run) and (close[:-1] & ~close[1:]).any() else "unfinished"
        return _FAILURES.get(ending_of(run) if isinstance(run.problem, Typed) else run.status, other)

    @cached_property
    def finishes(self) -> dict[str, int | None]:
        return {name: arrival(run, self.finish) for name, run in self.runs.items()}

    @cached_property
    def winners(self) -> list[str]:
        first = min((step for step in self.finishes.values() if step is not None), default=-1)
        return [name for name, step in self.finishes.items() if step == first]

    @cached_property
    def steps(self) -> int:
        """Enough to see every finish, and all of a log that has none."""
        needed = [1.15 * step for step in self.finishes.values() if step is not None]
        logs = (run for name, run in self.runs.items() if not (run.recipe or self.finishes[name]))
        wanted = max(*needed, 2 * min(needed), *(run.number(-1) for run in logs)) if needed else math.inf
        return math.ceil(min(wanted, max(1, *(run.number(-1) for run in self.runs.values()))))

    def last_step(self, name: str) -> int:
        """When a runner stops: as it finishes or fails, or with the race."""
        return max(min(self.finishes[name] or self.steps, self.runs[name].number(-1)), 1)

    def path(self, name: str) -> Floats:
        run = self.runs[name]
        return run.weights[: int(run.row_at(self.last_step(name))) + 1]

    @cached_property
    def depths(self) -> dict[str, float]:
        """The cost on the floor of each finisher's valley, if they have not all found the same."""
        if not isinstance(self.finish, Valleys):
            return {}
        floors = {
            name: self.finish.floor_near(run.weights[-1])
            for name, run in self.runs.items()
            if self.finishes[name]
        }
        if len(floors) < 2 or np.ptp([*floors.values()], axis=0).max() <= 4 * self.finish.radius:
            return {}
        return {name: float(self.runs[name].problem.cost(floor)) for name, floor in floors.items()}

    @cached_property
    def deepest(self) -> str | None:
        """The first to finish in the lowest valley, if that is plainly lower than any winner's."""
        if not self.depths:
            return None
        lowest = min(self.depths.values())
        plainly = lowest + 0.002 * (self.runs[self.winners[0]].costs[0] - lowest)
        name = min((name for name, depth in self.depths.items() if depth <= plainly), key=self.last_step)
        return None if name in self.winners else name


def method_of(name: str) -> str:
    return name.rstrip("_0123456789")


@lru_cache(maxsize=2)  # a scene is played once for each piece of its film
def race_for(dataset: Dataset, training: Training) -> Race:
    """One that can be shown."""
    if training.steps == 0:
        raise SceneError("race needs steps to take. Use --steps 1 or more.")
    objective = objective_for(dataset, training)
    is_typed = isinstance(objective, Typed)
    if (training.batch_size or 0) >= len(dataset):
        raise SceneError(
            f"race needs mini-batches smaller than the table. Use a --batch-size below {len(dataset):,}."
        )
    if not is_typed and objective.minimum is None:
        raise SceneError(
            f"race needs a lowest cost to finish at. {objective.obstacle(objective.default_start)}"
        )
    race = hold_race(objective, training)
    if not 2 <= len(race.runs) <= MOST_RUNNERS:
        guest = ", with the run that your other options add" * ("guest" in race.runs)
        raise SceneError(
            f"race needs 2 to {MOST_RUNNERS} runners, and has {len(race.runs)}{guest}. Change --runners."
        )
    if race.finish.holds(next(iter(race.runs.values())))[0]:
        raise SceneError(
            "race has nowhere to go, since no runner gets lower than its start. "
            "Choose another --start-x or --start-y, or lower rates."
            if is_typed
            else "race would start at its finish, since the first line is already as good as the best. "
            "Choose another --start-slope or --start-intercept, or a --run that starts further off."
        )
    return race


def hold_race(objective: Objective, training: Training) -> Race:
    """A log, a rate, or a method that is not racing yet enters a run of its own. All start where it does."""
    longest = _longest(objective)
    steps = longest if training.steps is None else training.steps
    if training.schedule not in (None, "constant"):
        if training.steps is None and not _is_costly(objective):
            # The schedule is spread over the steps, so they must not be far more than the race needs.
            steady = _race(objective, replace(training, schedule=None, decay=None, decay_every=None), longest)
            steps = int(np.clip(tidy(2 * steady.steps, 1), SHORTEST, longest))
        return _race(objective, training, steps)
    while longest < steps:  # more steps add nothing to a race that is decided
        race = _race(objective, training, longest)
        if "unfinished" not in map(race.outcome, race.runs):
            return race
        longest *= 10
    return _race(objective, training, steps)


def _longest(objective: Objective) -> int:
    return int(np.clip(ROW_VISITS // (objective.rows_read or 1), SHORTEST, LONGEST))


def _is_costly(objective: Objective) -> bool:
    """Whether its steps read so many rows that there is no time for runs that may not be shown."""
    return _longest(objective) < 3 * SHORTEST


def _race(objective: Objective, training: Training, steps: int) -> Race:
    common = replace(_common(training), steps=steps)
    runs: dict[str, Run[Any]] = {}
    for entrant in training.entrants or USUAL:
        if not (entrant.is_batched and isinstance(objective, Typed)):
            method = entrant.method.replace("-", "_")
            earlier = sum(name.startswith(method) for name in runs)
            runs[f"{method}_{earlier + 1}" if earlier else method] = _run(objective, common, entrant)
    entered = {(run.optimizer, run.batch_size) for run in runs.values()}
    is_new = (
        training.given(["optimizer", "batch_size"])
        and (training.optimizer, training.batch_size) not in entered
    )
    if training.run:
        runs["guest"] = train(objective, training)
    elif training.learning_rate or is_new:
        runs["guest"] = _paced(objective, replace(training, steps=steps))
    return Race(runs, finish_of([*runs.values()]) if isinstance(objective, Typed) else NearTheBest())


def _common(training: Training) -> Training:
    """What all the runners share."""
    common = replace(training, optimizer="gd", learning_rate=None, run=None, runners=None)
    if training.run:
        return replace(common, start_intercept=training.run[0][0], start_slope=training.run[0][1])
    return common


def _run(objective: Objective, common: Training, entrant: Entrant) -> Run[Objective]:
    own = replace(common, optimizer=entrant.optimizer, learning_rate=entrant.rate, batch_size=None)
    if not entrant.is_batched:
        return _paced(objective, own)
    batched = replace(
        own, batch_size=common.batch_size or min(math.ceil(objective.rows / BATCHES), LARGEST_BATCH)
    )
    if entrant.rate:
        return _paced(objective, batched)
    # Plain descent's rate, or a half or quarter of it if only that lets the run finish, or keeps it stable.
    calm = []
    for share in (1, 0.5, 0.25):
        run = _paced(objective, batched, share * _usual_rate(objective, own))
        if arrival(run, NearTheBest()) is not None:
            return run
        calm += [run] * bool(run.costs.max() <= 2 * run.costs[0])
    return calm[0] if calm else _paced(objective, batched)


def _usual_rate(objective: Objective, training: Training) -> float:
    return recipe_for(objective, training, objective.start(training)).rate


def _paced(objective: Objective, training: Training, rate: float | None = None) -> Run[Objective]:
    """Unless it has a rate, at a round one. That falls towards a corner, where steps of one size would hop for ever."""
    if training.learning_rate is None:
        training = replace(training, learning_rate=tidy(rate or _usual_rate(objective, training)))
        if objective.has_corners and not training.schedule:
            training = replace(training, schedule="exponential", decay=CORNER_DECAY)
    return train(objective, training)


@lru_cache(maxsize=2)
def rematch(race: Race, training: Training) -> Race | None:
    """With plain descent at the quickest of a few larger rates, if its own was not chosen and that beats the winner."""
    plain = race.runs.get("gd")
    is_chosen = any(each.method == "gd" and each.rate for each in training.entrants)
    if plain is None or plain.recipe is None or is_chosen or _is_costly(plain.problem):
        return None
    again = replace(_common(training), batch_size=None, steps=min(plain.recipe.steps, LONGEST))
    limit = plain.problem.rate_limit_from(plain.weights[0])
    runs = [_paced(plain.problem, again, share * limit) for share in (0.5, 0.7, 0.85)]
    winner = race.runs[(*race.winners, "gd")[0]]
    best = min([winner, *runs], key=lambda run: arrival(run, race.finish) or math.inf)
    return None if best is winner else Race(race.runs | {"gd": best}, race.finish)
