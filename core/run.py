"""The record of a training run: the only source of the numbers that a scene shows."""

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Generic, Literal, TypeVar

import numpy as np

from fitreel.core.dataset import Floats, read_only
from fitreel.core.defaults import Recipe
from fitreel.core.models.polynomial import Polynomial
from fitreel.core.objective import Objective
from fitreel.core.training import Optimizer

Status = Literal["converged", "stopped", "diverged"]
FINISH_SHARE = 0.01

if TYPE_CHECKING:
    import typing_extensions

    Trained = typing_extensions.TypeVar("Trained", bound=Objective, default=Polynomial, covariant=True)
else:
    Trained = TypeVar("Trained")


@dataclass(frozen=True, eq=False)
class Run(Generic[Trained]):
    """Row 0 of each array is the start, and row n the state after n steps. Every value is finite."""

    problem: Trained
    weights: Floats
    status: Status
    optimizer: Optimizer | None = None  # a logged run names no optimiser, and has no recipe and no rates
    recipe: Recipe | None = None
    rates: Floats | None = None  # of each step
    logged_numbers: Floats | None = None  # what a log calls each row, such as 0, 100 and 200

    def __post_init__(self) -> None:
        object.__setattr__(self, "weights", read_only(self.weights))

    @property
    def steps(self) -> int:
        return len(self.weights) - 1

    @property
    def learning_rate(self) -> float | None:
        """The rate that it set out with."""
        return self.recipe.rate if self.recipe else None

    @property
    def batch_size(self) -> int | None:
        """None when each step saw every row."""
        return self.recipe.batch_size if self.recipe else None

    @cached_property
    def numbers(self) -> Floats:
        """Each row's step, as the viewer is told it."""
        own = np.arange(self.steps + 1) if self.logged_numbers is None else self.logged_numbers
        return read_only(own[: self.steps + 1])

    def number(self, row: int) -> int:
        return int(self.numbers[row])

    def row_at(self, number: float) -> float:
        """The inverse of `number`, which may fall between two rows."""
        if self.logged_numbers is None:
            return number
        return float(np.interp(number, self.numbers, np.arange(self.steps + 1)))

    @cached_property
    def costs(self) -> Floats:
        return read_only(self.problem.cost(self.weights))

    @cached_property
    def excess(self) -> Floats:
        """Each cost less the best, if that is known."""
        problem = self.problem
        if problem.rows_read:  # the rows are not read a second time
            return read_only(self.costs - np.nan_to_num(problem.best_cost))
        return read_only(problem.excess(self.weights - problem.anchor))

    @cached_property
    def gradients(self) -> Floats:
        """Of the cost on every row, even when the steps used mini-batches."""
        return read_only(self.problem.gradient(self.weights))

    @cached_property
    def coefficients(self) -> Floats:
        return read_only(self.problem.coefficients(self.weights))

    def at(self, step: float) -> Floats:
        """The weights part of the way between two steps, clamped to the run."""
        return between_steps(self.weights, step)

    def steps_to_within(self, share: float = FINISH_SHARE) -> int | None:
        """The step from which the cost stays within `share` of the best, or None if it ends outside."""
        outside = np.flatnonzero(~(self.costs <= self.problem.best_cost + finish_margin(self.problem, share)))
        arrival = int(outside[-1]) + 1 if len(outside) else 0
        return arrival if arrival <= self.steps and self.status != "diverged" else None


def finish_margin(problem: Objective, share: float = FINISH_SHARE) -> float:
    """How far above the best cost is still within `share` of it.

    No cost is within a share of 0, so a near-perfect fit is judged as if it missed by 1% of y's size.
    """
    return share * max(problem.best_cost, 0.01**2 * problem.cost_size)


def between_steps(rows: Floats, step: float) -> Floats:
    last = len(rows) - 1
    whole, part = divmod(min(max(step, 0), last), 1)
    before, after = rows[int(whole)], rows[min(int(whole) + 1, last)]
    return before + part * (after - before)
