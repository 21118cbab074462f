"""Two runs on the same mini-batches, one at a constant rate and one at a falling rate, and each batch's own bowl."""

import math
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Literal

import numpy as np

from fitreel.core.batches import dealt_rows
from fitreel.core.dataset import Dataset, Floats
from fitreel.core.defaults import default_rate, recipe_for
from fitreel.core.errors import SceneError
from fitreel.core.models.polynomial import Polynomial, problem_for
from fitreel.core.rounding import tidy
from fitreel.core.run import Run
from fitreel.core.sampling import Indices
from fitreel.core.train import train
from fitreel.core.training import Training

LAST_SHARE = 0.25  # of a run's steps, over which its end is judged: the way down is over by then, if ever
_BATCHES_AN_EPOCH, _LARGEST_BATCH = 4, 10
_SPANS = 6  # beyond those that bring the cost near the lowest
_SLOWNESS = {"adam": 6, "rmsprop": 2}  # they remember the first steep gradients, which shortens their steps
_FEWEST_STEPS, _MOST_STEPS = 300, 6000
_PLAINLY = 1.5  # the factor by which two runs must differ to be told apart
_PLAIN_PULL = 0.25  # of the height that the ball has in the bowl of all rows
_PLAINLY_APART = (
    0.8  # of the lowest cost over the batch's size: how far up the bowl of all rows its floor lies
)
_UNSEEN = 1e-7  # of y's size: a distance from the bottom that counts as none


@dataclass(frozen=True, eq=False)
class Trial:
    """A run, and how it ends."""

    run: Run

    @cached_property
    def late(self) -> Floats:
        return self.run.weights[-max(math.ceil(LAST_SHARE * self.run.steps), 1) :]

    @cached_property
    def left(self) -> float:
        """The mean cost of its last steps, less the lowest. One step alone may be lucky."""
        if self.run.status == "diverged":
            return math.inf
        mean = float(self.run.problem.excess(self.late - self.run.problem.best).mean())
        return mean if mean > (_UNSEEN * self.run.problem.y_size) ** 2 else 0.0

    @cached_property
    def ending(self) -> Literal["blows_up", "jitters", "settles", "short"]:
        """It jitters if it goes to and fro, and about a place no further from the bottom than it strays."""
        problem = self.run.problem
        if self.left == math.inf:
            return "blows_up"
        offsets = self.late - problem.best
        middle, strides = offsets.mean(axis=0), np.sqrt(problem.excess(np.diff(offsets, axis=0)))
        goes_to_and_fro = strides.sum() > 3 * math.sqrt(problem.excess(offsets[-1] - offsets[0]))
        is_about_it = problem.excess(middle) < 4 * problem.excess(offsets - middle).mean()
        if self.left and self.run.batch_size and problem.r_squared < 1 and goes_to_and_fro and is_about_it:
            return "jitters"
        return "settles" if self.left <= 1e-3 * problem.best_cost else "short"

    @cached_property
    def strays(self) -> Floats:
        """How far each weight gets from the best, late in the run."""
        furthest: Floats = np.abs(self.late - self.run.problem.best).max(axis=0)
        return furthest

    def arrival(self, within: Floats) -> int:
        """The first step at which each weight is well within so much of the best, or else the last step."""
        is_there = (np.abs(self.run.weights - self.run.problem.best) <= 0.6 * within).all(axis=1)
        return int(is_there.argmax()) if is_there.any() else self.run.steps


@dataclass(frozen=True, eq=False)
class Batches:
    problem: Polynomial
    size: int
    seed: int
    constant: Trial
    falling: Trial

    @property
    def per_epoch(self) -> int:
        return math.ceil(self.problem.rows / self.size)

    @property
    def steps(self) -> int:
        """Of the longer run. One that blows up is cut short."""
        return max(self.constant.run.steps, self.falling.run.steps)

    def rows_read(self, steps: int) -> int:
        epochs, rest = divmod(steps, self.per_epoch)
        return epochs * self.problem.rows + rest * self.size

    @cached_property
    def first_epoch(self) -> Indices:
        """Every row, in the order in which the runs first read them. A shuffle does not depend on the batches' size."""
        return next(dealt_rows(self.problem.rows, self.problem.rows, self.seed))

    def batch(self, step: int) -> Indices:
        """The rows of a step of the first epoch, counted from 1."""
        return self.first_epoch[(step - 1) * self.size : step * self.size]

    def height(self, step: int) -> float:
        """How far up its batch's own bowl a step sets out."""
        bowl = BatchBowl.of(self.problem, self.batch(step))
        height = float(bowl.cost(self.constant.run.weights[step - 1])) - bowl.lowest
        return height if height > (_UNSEEN * self.problem.y_size) ** 2 else 0.0

    def first_plain_step(self, last: int) -> int:
        """The first that sets out well up its batch's bowl, toward a floor plainly not the bottom; or the most so."""
        problem, steps = self.problem, range(1, last + 1)
        heights = np.array([self.height(step) for step in steps])
        floors = np.array([BatchBowl.of(problem, self.batch(step)).floor() for step in steps])
        apart = np.minimum(
            problem.excess(floors - problem.best), _PLAINLY_APART * problem.best_cost / self.size
        )
        is_plain = heights > _PLAIN_PULL * self.constant.run.excess[:last]
        return int((np.where(is_plain, apart, -1) if is_plain.any() else heights).argmax()) + 1

    @property
    def verdict(self) -> Literal["calmer", "nearer", "further", "level", "needless", "neither"]:
        """On the falling rate."""
        constant, falling = self.constant.left, self.falling.left
        if falling < constant / _PLAINLY:
            return "calmer" if self.constant.ending == "jitters" else "nearer"
        if self.constant.ending == "settles":
            return "needless"
        return "neither" if constant == math.inf else "further" if falling > _PLAINLY * constant else "level"


@lru_cache(maxsize=1)  # a scene is played once for each piece of its film, and a run may be long
def batches_for(dataset: Dataset, training: Training) -> Batches:
    """With a batch size, one of the runs is exactly the one that the options give. The other has another schedule."""
    problem = problem_for(dataset, training)
    if training.batch_size is None:
        training = _for_the_lesson(problem, training)
    asked = Trial(train(problem, training))
    run, recipe = asked.run, recipe_for(problem, training, problem.start(training))
    if not run.steps:
        remedy = "a lower --learning-rate" if run.status == "diverged" else "--steps 1 or more"
        raise SceneError(
            f"The scene batches needs a run that takes a step, and this one has none. Give {remedy}."
        )
    steps = recipe.steps if run.status == "diverged" else run.steps
    same = replace(training, learning_rate=recipe.rate, steps=steps, decay=None, decay_every=None)
    if recipe.schedule == "cosine" or (recipe.decay < 1 and recipe.decay_every < recipe.steps):
        trials = Trial(train(problem, replace(same, schedule="constant"))), asked
    else:
        # A cosine halves the mean rate. A run that only just arrives needs that made up, as far as is safe.
        bold = _fading_rate(problem, training) if asked.arrival(asked.strays) > steps / 3 else 0.0
        rate = float(np.clip(bold, recipe.rate, 2 * recipe.rate))
        trials = asked, Trial(train(problem, replace(same, schedule="cosine", learning_rate=rate)))
    return Batches(problem, run.batch_size or problem.rows, training.seed, *trials)


def _fading_rate(problem: Polynomial, training: Training) -> float:
    """The default for these options, had they asked for a cosine."""
    fading = replace(training, learning_rate=None, schedule="cosine", decay=None, decay_every=None)
    return recipe_for(problem, fading, problem.start(training)).rate


def _for_the_lesson(problem: Polynomial, training: Training) -> Training:
    """What the user left open: a small batch, a rate that plainly jitters, and time to arrive though it falls."""
    size = int(np.clip(round(problem.rows / _BATCHES_AN_EPOCH), 1 + (problem.rows > 3), _LARGEST_BATCH))
    rate = training.learning_rate or _fading_rate(problem, replace(training, batch_size=size))
    plain = rate if training.optimizer == "gd" else default_rate(problem, "gd", size, fades=True)
    # In each span, the error along the valley's floor shrinks by a factor of e.
    span = problem.condition * problem.rate_limit / plain * _SLOWNESS.get(training.optimizer, 1)
    lowest = max(problem.best_cost, _UNSEEN**2 * problem.cost_size)
    spans = _SPANS + math.log(problem.cost(problem.start(training)) / lowest + 1) / 2
    steps = round(tidy(min(max(spans * span, _FEWEST_STEPS), _MOST_STEPS), 1))
    return replace(
        training,
        batch_size=size,
        learning_rate=rate,
        steps=steps if training.steps is None else training.steps,
        schedule=training.schedule or "cosine",
    )


@dataclass(frozen=True, eq=False)
class BatchBowl:
    """Some rows' own cost, on ground where the bowl of all rows is round and has its bottom at 0.

    With u along `angle` and v square to it, that cost is `lowest` plus (steep·(u − across))² + (gentle·v − lean)².
    Rows that share one x leave `gentle` at 0, which is a trough. Blending these numbers turns one bowl into another.
    """

    problem: Polynomial
    angle: float = 0.0
    steep: float = 1.0
    gentle: float = 1.0
    across: float = 0.0
    lean: float = 0.0
    lowest: float = 0.0

    @classmethod
    def of(cls, problem: Polynomial, rows: Indices, near: float = 0.0) -> "BatchBowl":
        """Of the two angles that describe it, the one `near` this."""
        features = problem.features(problem.x[rows])
        errors, ground = features @ problem.best - problem.y[rows], features @ np.linalg.inv(problem.factor)
        way = np.linalg.eigh(ground.T @ ground)[1][:, 1]
        angle = near + math.remainder(math.atan2(way[1], way[0]) - near, math.pi)
        columns = _axes(angle) @ ground.T
        steep, gentle = np.sqrt(np.square(columns).mean(axis=1)).tolist()
        pull, tilt = (-columns @ errors / len(rows)).tolist()
        gentle *= bool(np.ptp(problem.x[rows]))
        lean = gentle and tilt / gentle
        lowest = max(float(np.square(errors).mean()) - (pull / steep) ** 2 - lean**2, 0.0)
        return cls(problem, angle, steep, gentle, pull / steep**2, lean, lowest)

    @property
    def shape(self) -> Floats:
        return np.array([self.angle, self.steep, self.gentle, self.across, self.lean, self.lowest])

    def partly(self, share: float) -> "BatchBowl":
        """On the way to it from the bowl of all rows."""
        whole = BatchBowl(self.problem, self.angle, lowest=self.problem.best_cost).shape
        return BatchBowl(self.problem, *(1 - share) * whole + share * self.shape)

    def along_its_axes(self, weights: Floats) -> Floats:
        """u and v."""
        return np.moveaxis((weights - self.problem.best) @ (_axes(self.angle) @ self.problem.factor).T, -1, 0)

    def cost(self, weights: Floats) -> Floats:
        u, v = self.along_its_axes(weights)
        costs: Floats = (
            self.lowest + (self.steep * (u - self.across)) ** 2 + (self.gentle * v - self.lean) ** 2
        )
        return costs

    def weights(self, u: Floats | float, v: Floats | float) -> Floats:
        ground = np.stack(np.broadcast_arrays(u, v), axis=-1) @ _axes(self.angle)
        return self.problem.best + ground @ np.linalg.inv(self.problem.factor).T

    def floor(self, along: Floats | float = 0.0) -> Floats:
        """Its lowest point. A trough has a line of them, and `along` is the distance from the one nearest the bottom."""
        return self.weights(self.across, along + (self.gentle and self.lean / self.gentle))

    def ring(self, radius: float, reach: float) -> Floats:
        """The weights that cost radius² more than its lowest, cut off `reach` to either side of the bottom."""
        low, high = -reach, reach
        if self.gentle:
            low, high = np.clip((self.lean + np.array([-radius, radius])) / self.gentle, low, high)
        turns = np.linspace(0, 2 * np.pi, 96, endpoint=False)
        v = (low + high) / 2 + (high - low) / 2 * np.cos(turns)
        half = np.sqrt(np.maximum(radius**2 - (self.gentle * v - self.lean) ** 2, 0)) / self.steep
        return self.weights(self.across + np.copysign(half, np.sin(turns)), v)


def _axes(angle: float) -> Floats:
    return np.array([[math.cos(angle), math.sin(angle)], [-math.sin(angle), math.cos(angle)]])


def bowls_in_turn(batches: Batches, steps: int) -> dict[int, BatchBowl]:
    """Of the first steps, each turned as little as can be from the one before."""
    bowls, angle = dict[int, BatchBowl](), 0.0
    for step in range(1, steps + 1):
        bowls[step] = BatchBowl.of(batches.problem, batches.batch(step), angle)
        angle = bowls[step].angle
    return bowls
