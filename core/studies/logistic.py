"""A classifier of yes and no: its runs, and what the S says of the first input."""

from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from fitreel.core.dataset import Dataset, Floats
from fitreel.core.losses import sigmoid
from fitreel.core.models.least_squares import LeastSquares
from fitreel.core.models.polynomial import problem_for
from fitreel.core.objective import Objective
from fitreel.core.regression import Regression, regression_for
from fitreel.core.rounding import tidy
from fitreel.core.run import Run, finish_margin
from fitreel.core.train import train
from fitreel.core.training import Training

# A run with no minimum is stopped at this cost, or else after so many steps: the fewer, the larger the table.
_NEXT_TO_NOTHING, _ENDLESS_STEPS, _ENDLESS_CELLS = 0.001, (30, 2000), 2 * 10**7
EVEN = 0.04  # log odds this small move no chance by more than 1%
_MOST_FIGURES = 7
_OF_A_RUN = (
    "scale",
    "optimizer",
    "learning_rate",
    "steps",
    "batch_size",
    "schedule",
    "start_slope",
    "start_intercept",
)


@dataclass(frozen=True)
class Odds:
    """Log odds that are straight in one input. They are counted from its middle, which keeps their digits."""

    middle: float
    height: float
    slope: float

    @classmethod
    def of(cls, model: LeastSquares, weights: Floats) -> "Odds":
        middle = float(model.x.mean())
        return cls(middle, float(model.predict(weights, middle)), float(model.coefficients(weights)[1]))

    def __call__(self, x: ArrayLike) -> Floats:
        return self.height + self.slope * (np.asarray(x, dtype=float) - self.middle)

    def chances(self, x: ArrayLike) -> Floats:
        return sigmoid(self(x))

    def weights(self, model: LeastSquares) -> Floats:
        """The same in a model whose first input this is, and which gives any others no say."""
        inputs = model.x.reshape(model.rows, -1).T
        middles, spans = np.transpose([(each.mean(), np.ptp(each)) for each in inputs])
        corners = np.vstack([middles, middles + np.diag(spans)])
        features = model.features(corners.reshape(-1, *model.x.shape[1:]))
        return np.linalg.solve(features, self(corners[:, 0])).astype(float)

    def giving(self, x: float, chance: float) -> "Odds":
        """As steep, but shifted until it gives this chance at x."""
        return Odds(x, log_odds(chance), self.slope)

    @property
    def even_at(self) -> float:
        return self.middle - self.height / self.slope


def rounded(coefficients: Floats, rows: Floats) -> tuple[list[float], int] | None:
    """To as few figures as hold these rows' chances to 1%, and that number, unless it is large."""
    design = np.column_stack([np.ones(len(rows)), rows])
    for figures in range(3, _MOST_FIGURES + 1):
        short = [tidy(each, figures) for each in coefficients.tolist()]
        if np.abs(sigmoid(design @ short) - sigmoid(design @ coefficients)).max() < 0.01:
            return short, figures
    return None


def likelier(odds: Floats) -> Literal["either", "yes", "no", "neither"]:
    """Which answer these log odds favour: `either` if that differs among them."""
    if np.abs(odds).max() < EVEN:
        return "neither"
    return "yes" if odds.min() >= 0 else "no" if odds.max() <= 0 else "either"


@lru_cache(maxsize=2)  # every frame asks
def ending(run: Run[Objective]) -> Literal["best", "endless", "short"]:
    """`best` is within 1% of the lowest cost. `endless` is a fall that has no lowest cost to end on."""
    first, last = run.problem.cost(run.weights[[0, -1]])
    if run.problem.minimum is None:
        return "endless" if last < first else "short"
    return "best" if last <= run.problem.best_cost + finish_margin(run.problem) else "short"


@lru_cache(maxsize=1)
def outcome(run: Run[Regression]) -> str:
    """Its ending, or `none` if its best fit favours the same answer in every row."""
    model = run.problem.model
    is_parted = likelier(model.predict(run.weights[-1], model.x)) == "either"
    return "none" if ending(run) == "best" and not is_parted else ending(run)


def log_odds(chance: float) -> float:
    return float(np.log(chance / (1 - chance)))


def straight_line(dataset: Dataset) -> Odds:
    """Least squares on the first input, whose heights are no odds but the chances themselves."""
    problem = problem_for(dataset.first_input, Training())
    return Odds.of(problem, problem.best)


def wildest(line: Odds, x: Floats, reach: float) -> float | None:
    """Of these x, where the line is furthest outside 0 to 1, up to this reach. None if it is nowhere plainly so."""
    outside = np.abs(line(x) - 0.5) - 0.5
    row = int(np.argmax(outside * (outside <= reach)))
    return float(x[row]) if 0.006 < outside[row] <= reach else None


def bent(line: Odds) -> Odds:
    """The S that touches that line at the rows' middle."""
    return Odds(line.middle, log_odds(line.height), line.slope / (line.height * (1 - line.height)))


def _ended(problem: Objective, training: Training, start: Floats | None = None) -> Training:
    if problem.minimum is not None or training.steps is not None:
        return training
    most = int(np.clip(_ENDLESS_CELLS // (problem.rows * len(problem.default_start)), *_ENDLESS_STEPS))
    if most > _ENDLESS_STEPS[0]:
        is_done = train(problem, replace(training, steps=most), start).costs[1:] < _NEXT_TO_NOTHING
        most = int(is_done.argmax()) + 1 if is_done.any() else most
    return replace(training, steps=max(most, _ENDLESS_STEPS[0]))


@lru_cache(maxsize=1)  # a scene is played once for each piece of its film
def on_the_first_input(dataset: Dataset, training: Training) -> Training:
    """The same options, and a number of steps if the run would else never end."""
    return _ended(regression_for(dataset.first_input, training), training)


@lru_cache(maxsize=1)
def run_on_all(dataset: Dataset, training: Training, so_far: Odds) -> Run[Regression]:
    """It goes on from the first input's fit, unless the options describe a run of their own."""
    problem = regression_for(dataset, training)
    assert isinstance(problem, Regression)
    start = None if training.given(_OF_A_RUN) else so_far.weights(problem.model)
    return train(problem, _ended(problem, training, start), start)


def mistaken(odds: Floats, answers: Floats) -> NDArray[np.bool_]:
    """Which rows do not have the answer that these log odds favour."""
    return np.not_equal(odds > 0, answers)


@lru_cache(maxsize=1)
def mistakes_of_the_second(dataset: Dataset, training: Training) -> int:
    """How many rows the best fit on the second input alone gets wrong: none, if it parts yes from no."""
    problem = regression_for(Dataset(x := dataset.further_inputs[0][0], dataset.y), training)
    assert isinstance(problem, Regression)
    if problem.minimum is None:
        return 0
    return int(mistaken(problem.model.predict(problem.minimum, x), dataset.y).sum())


def stacks(x: Floats, answers: Floats, wide: float) -> tuple[Floats, Floats]:
    """A dot plot: each row's column, within half this width of its x, and its level. A yes stands on the noes."""
    columns, levels, left = x.copy(), np.zeros(len(x)), np.argsort(x)
    while len(left):
        rows, left = np.split(left, [np.searchsorted(x[left], x[left[0]] + wide, side="right")])
        columns[rows], levels[rows[answers[rows].argsort()]] = x[rows[[0, -1]]].mean(), np.arange(len(rows))
    return columns, levels
