"""A run that was logged by someone else's training loop."""

from typing import TypeVar

import numpy as np

from fitreel.core.errors import OptionError
from fitreel.core.log import Log
from fitreel.core.models.least_squares import LeastSquares
from fitreel.core.objective import FEWEST_DIVERGING_STEPS
from fitreel.core.run import Run

LOG_PRECISION = 1e-3  # of y's size: logs are often rounded, or computed in single precision
Model = TypeVar("Model", bound=LeastSquares)


def replay(problem: Model, log: Log) -> Run[Model]:
    """The run through these lines, with costs recomputed from the data."""
    rows = np.array(log, dtype=float)
    numbers = rows[:, 2] if rows.shape[1] > 2 else None
    with np.errstate(all="ignore"):
        weights = problem.weights(rows[:, :2])
    finite = problem.finite_rows(weights)
    if not finite:
        raise OptionError("The first row of --run is too far from the data for its cost to be computed.")
    excess = problem.excess(weights[:finite] - problem.best)
    # A spike that the run recovers from is kept. Only the last climb is cut.
    last_calm = int(np.flatnonzero(excess <= problem.blown_up_excess(weights[0]))[-1])
    if last_calm < len(log) - 1:
        steps = max(last_calm + 1, FEWEST_DIVERGING_STEPS)
        return Run(problem, weights[: min(steps + 1, finite)], "diverged", logged_numbers=numbers)
    arrived = excess[-1] <= (LOG_PRECISION * problem.y_size) ** 2
    return Run(problem, weights, "converged" if arrived else "stopped", logged_numbers=numbers)
