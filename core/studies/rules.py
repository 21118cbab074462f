"""Small made-up problems, each with the real computation that solves it: sums, prices, groups and a maze."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike, NDArray

from fitreel.core.dataset import Floats
from fitreel.core.errors import DataError
from fitreel.core.models.plane import Plane


def fit_inputs(inputs: ArrayLike, answers: ArrayLike) -> Floats:
    """The constant, then a weight for each input. `inputs` has a row for each example."""
    inputs, answers = np.asarray(inputs, dtype=float), np.asarray(answers, dtype=float)
    plane = Plane(inputs, answers, [f"input {number + 1}" for number in range(inputs.shape[1])])
    return plane.coefficients(plane.best)


def fits_so_far(inputs: Floats, answers: Floats) -> Floats:
    """The fit before any example, and after each one. Until they settle it, the smallest weights that fit."""
    columns = np.column_stack([np.ones(len(inputs)), inputs])

    def fit(seen: int) -> Floats:
        try:
            return fit_inputs(inputs[:seen], answers[:seen])
        except DataError:
            return np.linalg.pinv(columns[:seen]) @ answers[:seen]

    return np.array([np.zeros(columns.shape[1]), *map(fit, range(1, len(inputs) + 1))])


def apply_weights(weights: Floats, inputs: ArrayLike) -> Floats:
    return weights[0] + np.asarray(inputs) @ weights[1:]


def nearest_centre(points: Floats, centres: Floats) -> NDArray[np.intp]:
    return np.square(points[:, None] - centres).sum(axis=-1).argmin(axis=1)


def find_groups(points: Floats, start: Floats) -> Floats:
    """The centres at each round. Each moves to the mean of the points nearest to it, until none moves."""
    rounds = [start]
    while True:
        groups, centres = nearest_centre(points, rounds[-1]), rounds[-1].copy()
        for group in np.unique(groups):
            centres[group] = points[groups == group].mean(axis=0)
        if np.array_equal(centres, rounds[-1]):
            return np.array(rounds)
        rounds.append(centres)


Cell = tuple[int, int]  # across and up
MOVES = ((1, 0), (0, 1), (-1, 0), (0, -1))
DISCOUNT = 0.9


@dataclass(frozen=True)
class Maze:
    size: int
    walls: frozenset[Cell]
    start: Cell
    goal: Cell

    def neighbours(self, cell: Cell) -> list[Cell]:
        beside = ((cell[0] + across, cell[1] + up) for across, up in MOVES)
        return [each for each in beside if each not in self.walls and 0 <= min(each) <= max(each) < self.size]


def practise(maze: Maze, tries: int, seed: int) -> list[Floats]:
    """The cells walked at each try. The walker takes the move worth most, and any of them in a tie."""
    random = np.random.default_rng(seed)
    worth: defaultdict[tuple[Cell, Cell], float] = defaultdict(float)

    def best_from(cell: Cell) -> float:
        return max(worth[cell, each] for each in maze.neighbours(cell))

    walks = []
    for _ in range(tries):
        walk = [maze.start]
        while (here := walk[-1]) != maze.goal:
            choices = [each for each in maze.neighbours(here) if worth[here, each] == best_from(here)]
            there = choices[random.integers(len(choices))]
            worth[here, there] = 1.0 if there == maze.goal else DISCOUNT * best_from(there)
            walk.append(there)
        walks.append(np.array(walk, dtype=float))
    return walks


SUM_INPUTS = np.array([[1.0, 4], [2, 7], [6, 2], [8, 5]])
SUM_ANSWERS = SUM_INPUTS.sum(axis=1)
UNSEEN_INPUTS = np.array([20.0, 22])

MAZE = Maze(5, frozenset({(1, 1), (1, 2), (1, 4), (3, 0), (3, 2), (3, 3)}), start=(0, 0), goal=(4, 4))
FIRST_CENTRES = np.array([[0.42, 0.5], [0.56, 0.6], [0.62, 0.86]])
PASS_MARK = 50


def three_clumps() -> Floats:
    """Points in the unit square."""
    middles = np.repeat([[0.23, 0.73], [0.42, 0.23], [0.77, 0.66]], 12, axis=0)
    turns = np.arange(len(middles))
    spiral = 0.05 * np.sqrt(turns % 12 + 1) * np.exp(2.4j * turns)
    return (
        middles
        + np.column_stack([spiral.real, spiral.imag])
        + np.random.default_rng(3).normal(0, 0.012, middles.shape)
    )


@dataclass(frozen=True, eq=False)
class Pupils:
    """Hours of study and of sleep before an exam, and the marks that followed."""

    hours: Floats
    marks: Floats

    @classmethod
    def made_up(cls) -> "Pupils":
        random = np.random.default_rng(4)
        study = np.linspace(0.6, 9.4, 24)
        sleep = 4.3 + 4.4 * (np.arange(24) * 0.618 % 1)
        return cls(
            np.column_stack([study, sleep]), -33 + 6.5 * study + 7.8 * sleep + random.normal(0, 1.5, 24)
        )

    @property
    def passed(self) -> np.ndarray:
        return self.marks >= PASS_MARK

    @cached_property
    def mark_line(self) -> Floats:
        """The weights that give a mark from the hours of study."""
        return fit_inputs(self.hours[:, :1], self.marks)

    @cached_property
    def pass_rule(self) -> Floats:
        """Least squares on 1 for a pass and −1 for a fail: the sign of its answer is the verdict."""
        return fit_inputs(self.hours, np.where(self.passed, 1.0, -1.0))

    def sleep_to_pass(self, study: Floats) -> Floats:
        """The boundary on which the verdict changes."""
        constant, per_study, per_sleep = self.pass_rule
        return -(constant + per_study * study) / per_sleep
