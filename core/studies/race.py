"""Several optimisers from one start, and the order in which they finish."""

import math
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice

import numpy as np

from fitreel.core.dataset import Floats
from fitreel.core.defaults import default_rate
from fitreel.core.models.polynomial import Polynomial
from fitreel.core.optimizers import RULES
from fitreel.core.rounding import tidy
from fitreel.core.run import Run, finish_margin
from fitreel.core.train import train
from fitreel.core.training import Optimizer, Training

SHORTEST, LONGEST = 60, 3000  # steps of a race whose length is not given
BATCHES, LARGEST_BATCH = 5, 256
STAY = 0.2  # the share of its steps for which a jittering run must stay close, or it may be there by luck


@dataclass(frozen=True, eq=False)
class Race:
    """`runs` are "gd", "mini_batch", "momentum", "rmsprop" and "adam", and then the user's own as "guest"."""

    runs: dict[str, Run]

    @cached_property
    def steps(self) -> int:
        """Enough to see every finish, and all of a guest that has none."""
        longest = max(run.number(-1) for run in self.runs.values())
        finishes = [step for step in self.finishes.values() if step is not None]
        if len(finishes) < 2 or ("guest" in self.runs and self.finishes["guest"] is None):
            return longest
        return min(math.ceil(1.15 * max(finishes)), longest)

    @cached_property
    def finishes(self) -> dict[str, int | None]:
        return {name: finish(run) for name, run in self.runs.items()}

    @cached_property
    def winners(self) -> list[str]:
        first = min((step for step in self.finishes.values() if step is not None), default=-1)
        return [name for name, step in self.finishes.items() if step == first]


def finish(run: Run) -> int | None:
    """The step from which it stays close, unless it may only be passing through."""
    arrival = run.steps_to_within()
    if arrival is None or (arrival > (1 - STAY) * run.steps and is_jittering(run)):
        return None
    return run.number(arrival)


def last_row(run: Run, steps: int) -> int:
    """Where a run's lane ends, in a race of this many steps."""
    return int(min(run.row_at(finish(run) or steps), run.steps))


def is_jittering(run: Run) -> bool:
    """Whether it is of a kind that need never settle, and has been close to the best cost and left again."""
    is_restless = run.batch_size or (run.optimizer and not RULES[run.optimizer].stability)
    close = run.costs <= run.problem.best_cost + finish_margin(run.problem)
    return bool(is_restless and (close[:-1] & ~close[1:]).any())


def hold_race(problem: Polynomial, training: Training) -> Race:
    """A log, a rate, or a method that is not racing yet enters a run of its own. All start where it does."""
    common = replace(training, optimizer="gd", learning_rate=None, batch_size=None, run=None)
    if training.run:
        common = replace(common, start_intercept=training.run[0][0], start_slope=training.run[0][1])
    start = problem.start(common)

    def entry(optimizer: Optimizer, steps: int) -> Training:
        rate = tidy(problem.usual_rate(default_rate(problem, optimizer, start=start)))
        return replace(common, optimizer=optimizer, learning_rate=rate, steps=steps)

    steps = training.steps
    if steps is None:
        trials = (
            finish(train(problem, entry(optimizer, LONGEST))) for optimizer in ("gd", "momentum", "adam")
        )
        steps = int(np.clip(tidy(3 * max(trial or LONGEST for trial in trials), 1), SHORTEST, LONGEST))
    size = training.batch_size or min(math.ceil(len(problem.x) / BATCHES), LARGEST_BATCH)
    runs = {
        "gd": train(problem, entry("gd", steps)),
        "mini_batch": _mini_batch_run(problem, replace(entry("gd", steps), batch_size=size)),
    }
    for optimizer in ("momentum", "rmsprop", "adam"):
        runs[optimizer] = train(problem, entry(optimizer, steps))
    entered = {(run.optimizer, run.batch_size) for run in runs.values()}
    if training.run:
        runs["guest"] = train(problem, training)
    elif training.learning_rate or (training.optimizer, training.batch_size) not in entered:
        usual = tidy(default_rate(problem, training.optimizer, training.batch_size, start))
        runs["guest"] = train(
            problem, replace(training, learning_rate=training.learning_rate or usual, steps=steps)
        )
    return Race(runs)


def rematch(race: Race) -> Race | None:
    """With plain descent at the quickest of a few larger rates, if that beats the winner."""
    plain = race.runs["gd"]
    problem = plain.problem
    intercept, slope = plain.coefficients[0].tolist()
    again = Training(start_slope=slope, start_intercept=intercept, steps=min(plain.steps, LONGEST))
    runs = [
        train(problem, replace(again, learning_rate=tidy(share * problem.rate_limit)))
        for share in (0.5, 0.7, 0.85)
    ]
    winner = race.runs[(*race.winners, "gd")[0]]
    best = min([winner, *runs], key=lambda run: finish(run) or math.inf)
    return None if best is winner else Race(race.runs | {"gd": best})


def _mini_batch_run(problem: Polynomial, plain: Training) -> Run:
    """At plain descent's rate, or a half or quarter of it if only that lets the run finish, or keeps it stable."""
    calm = []
    for share in (1, 0.5, 0.25):
        run = train(
            problem, replace(plain, learning_rate=tidy(share * problem.usual_rate(default_rate(problem))))
        )
        if finish(run) is not None:
            return run
        if run.costs.max() <= 2 * run.costs[0]:
            calm.append(run)
    cautious = replace(plain, learning_rate=tidy(default_rate(problem, "gd", plain.batch_size)))
    return calm[0] if calm else train(problem, cautious)


def batch_rows(run: Run, seed: int, steps: int, most: int) -> list[tuple[Floats, Floats]]:
    """The x and y of up to `most` of the rows that each of a line's first mini-batch steps looked at."""
    problem, scaling = run.problem, run.problem.scaling
    return [
        (scaling.origin + scaling.span * features[:most, 1], (features @ problem.best - errors)[:most])
        for features, errors in islice(problem.batches(run.batch_size or len(problem.x), seed), steps)
    ]


def telling_step(run: Run, among: int) -> int | None:
    """The early step that turns furthest from straight downhill, short of going against it, if any plainly does."""
    strides = np.diff(run.weights[: among + 1], axis=0)
    downhill = -run.gradients[: len(strides)]
    turns = np.abs(np.angle((strides @ (1, 1j)) * (downhill @ (1, -1j))))
    turns = np.round(turns * (turns < 2), 6)
    return int(turns.argmax()) if turns.max(initial=0) > 0.5 else None
