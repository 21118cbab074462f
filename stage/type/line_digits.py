"""How many places a line needs, so that the printed line really gives the printed cost."""

from collections.abc import Callable
from functools import cached_property

import numpy as np

from fitreel.core.dataset import Floats
from fitreel.core.models.least_squares import LeastSquares
from fitreel.core.models.polynomial import Polynomial
from fitreel.core.regression import Regression
from fitreel.stage.numbers import Digits, power_of

_MOST_FIGURES = 15


class CostDigits:
    """The format of any fit's cost."""

    def __init__(self, problem: LeastSquares | Regression) -> None:
        # A perfect fit's cost is rounding error, which is written as 0. A real one never is.
        model = problem.model if isinstance(problem, Regression) else problem
        noise = 1e-14 * np.abs(model.y[:1000]).max() + 1e-12 * model.y_size
        if not isinstance(problem, Regression):
            noise **= 2
        else:
            noise = 0.0 if problem.is_logistic else float(problem.loss.value(10 * noise))
        least = 1e-6 * problem.cost_size
        self._finest = power_of(min(least, problem.best_cost / 100) if problem.best_cost > noise else least)

    def shown(self, cost: float) -> float:
        """The cost that a viewer reads. Words compare these, so that they agree with the screen."""
        return float(f"{cost:.2e}") if cost >= 10.0**self._finest else 0.0

    def cost(self, value: float) -> str:
        """Three figures, whatever the size."""
        return Digits.of(shown)(shown) if (shown := self.shown(value)) else "0"


class LineDigits(CostDigits):
    """Formats for the weights that a scene will show, which are a line's or a polynomial's."""

    def __init__(self, problem: Polynomial, weights: Floats, beside: "LineDigits | None" = None) -> None:
        """An equation that stands `beside` readouts gives its slope at least as many places as they do."""
        super().__init__(problem)
        self.problem, self._beside = problem, beside
        weights = np.atleast_2d(weights)
        tame = problem.cost(weights) <= 100 * max(float(problem.cost(weights[0])), problem.y_size**2)
        self._weights = weights[tame][np.unique(np.geomspace(1, tame.sum(), 400).round().astype(int)) - 1]
        # A few of the weights, to measure how much room their numbers need.
        self.examples = np.vstack(
            [weights[[*weights.argmin(axis=0), *weights.argmax(axis=0)]], self._weights[::8]]
        )

    @cached_property
    def knobs(self) -> list[Digits]:
        """For a line's height at the scaling's origin and its slope, or for the slope alone."""
        per_unit = np.array([1.0, self.problem.scaling.span])[-self._weights.shape[1] :]
        return self._enough(self._weights / per_unit, lambda values: values * per_unit)

    @cached_property
    def coefficients(self) -> list[Digits]:
        """For the coefficients in the data's units, constant first."""
        return self._enough(self.problem.coefficients(self._weights), self.problem.weights)

    def slope(self, weights: Floats) -> str:
        return self.knobs[-1](float(weights[-1]) / self.problem.scaling.span)

    def height(self, weights: Floats) -> str:
        return self.knobs[0](float(weights[0]))

    def _enough(self, values: Floats, to_weights: Callable[[Floats], Floats]) -> list[Digits]:
        """Start from three figures each, and add a place wherever rounding moves the cost most."""
        costs = self.problem.cost(self._weights)
        allowed = 0.5 * 10.0 ** np.maximum(np.floor(np.log10(np.maximum(costs, 1e-300))) - 2, self._finest)
        # A value too small to move the line is rounding error, and is written as 0.
        reach = np.sqrt(self.problem.excess(to_weights(np.eye(values.shape[1]))))
        floors = np.divide(1e-4 * self.problem.y_size, reach, out=np.ones_like(reach), where=reach > 0)
        digits = [Digits.of([*column, floor]) for column, floor in zip(values.T, floors, strict=True)]
        if self._beside:
            digits[-1] = max(self._beside.knobs[-1], digits[-1], key=lambda each: each.places)

        def miss(read: Floats) -> float:
            return float(np.max(np.abs(self.problem.cost(to_weights(read)) - costs) / allowed))

        while True:
            read = np.column_stack(
                [each.rounded(column) for each, column in zip(digits, values.T, strict=True)]
            )
            ends = self.problem.cost(to_weights(read[[0, -1]])), costs[[0, -1]]
            agree = all(self.cost(seen) == self.cost(true) for seen, true in zip(*ends, strict=True))
            open_ = [
                index for index, each in enumerate(digits) if each.places + each.power + 1 < _MOST_FIGURES
            ]
            if (agree and miss(read) <= 1) or not open_:
                return digits
            worst = max(
                open_, key=lambda index: miss(np.where(np.arange(len(digits)) == index, read, values))
            )
            digits[worst] = Digits(digits[worst].places + 1, digits[worst].power)
