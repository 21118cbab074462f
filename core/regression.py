"""A model under any loss and penalty."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cached_property, partial

import numpy as np
from numpy.typing import ArrayLike

from fitreel.core.batches import mini_batches
from fitreel.core.condensed import condensed
from fitreel.core.dataset import Dataset, Floats, read_only
from fitreel.core.errors import DataError, OptionError, flag
from fitreel.core.losses import Absolute, Huber, Logistic, Loss, Term, loss_for, sigmoid
from fitreel.core.models.exact import ROUNDING, row_blocks, with_ridge
from fitreel.core.models.least_squares import LeastSquares, condition_of
from fitreel.core.models.plane import WORST_AUTO_CONDITION, Plane
from fitreel.core.models.polynomial import Polynomial, problem_for
from fitreel.core.newton import FINEST, newton_steps
from fitreel.core.objective import Mask, Objective, Pull
from fitreel.core.penalties import Penalty
from fitreel.core.rounding import multiple_of, round_unit
from fitreel.core.training import Training

TIGHTEST = 1e-10  # of y's size
SAME_COST = 1e-9  # of the best cost
SHARP_HUBER = 0.01  # a delta under this share of a typical miss is as good as a corner
HEAVY_RIDGE = 100  # beside the squared error; a line then needs a longer ruler, or its valley is too narrow
LONG_TABLE = 10_000  # rows; if each step reads more, a ruler's zero is in the middle, which saves steps
FAR_BOUNDARY = 15  # from a ruler's zero, in spreads of the rows that are in doubt
_CELLS_AT_ONCE = 2**18


class Regression(Objective):
    def __init__(self, model: LeastSquares, loss: Loss, penalty: Penalty) -> None:
        self.model, self.loss, self.penalty = model, loss, penalty
        self.is_logistic = isinstance(loss, Logistic)
        self.is_quadratic = loss.is_squared and not penalty.l1
        # Yardsticks for the model's output: all of its spread, and the part of that which outliers leave.
        self.size = 1.0 if self.is_logistic else model.y_size
        middle = np.median(np.abs(model.y - np.median(model.y))) if loss.is_straight_far_out else 0.0
        self.typical = float(middle) or self.size
        self._priced = model.standardising if penalty else np.zeros((0, len(model.factor)))
        self._lasso_force = penalty.l1 * self._priced.sum(axis=0)
        self._factor = with_ridge(model.factor, self._priced, 2 * penalty.l2 / loss.bend(self.size))

        target, rest = model.folded
        self._rest = float(loss.value(np.sqrt(rest))) if loss.is_squared else 0.0
        fit = Term(loss, model.factor, -target, 1.0) if loss.is_squared else self._term_of(slice(None))
        smooth, lasso = [fit, *penalty.ridge(self._priced)], penalty.lasso(self._priced)
        self._minimum = self._solve([*smooth, *(replace(term, price=self._telling_l1()) for term in lasso)])
        self._smooth = [term.about(self.anchor) for term in smooth]
        self._terms = [*self._smooth, *(term.about(self.anchor) for term in lasso)]
        self.has_corners = isinstance(loss, Absolute) or (
            isinstance(loss, Huber) and loss.delta < SHARP_HUBER * self._usual_miss()
        )

    def _telling_l1(self) -> float:
        """Past the price that zeroes every weight, a higher one has the same minimum, and would only swamp digits."""
        features = np.linalg.norm(self.model.factor, axis=0)[self._lasso_force > 0] / self._priced.sum(axis=1)
        return min(self.penalty.l1, 10 * float(self.loss.slope(np.array(self.size)) * features.max()))

    def _usual_miss(self) -> float:
        """At the minimum, but for the few rows that the fit can pass through."""
        misses = np.sort(np.abs(self._terms[0].base))
        return float(misses[min((len(misses) + len(self._factor)) // 2, len(misses) - 1)])

    def _term_of(self, rows: slice | np.ndarray) -> Term:
        x, y = self.model.x[rows], self.model.y[rows]
        features = np.empty((len(y), len(self.model.factor)), order="F")
        for block in row_blocks(len(y)):
            features[block] = self.model.features(x[block])
        if self.is_logistic:
            features *= (1 - 2 * y)[:, None]
        return Term(self.loss, features, np.zeros_like(y) if self.is_logistic else -y, 1 / len(y))

    def _solve(self, terms: list[Term]) -> Floats | None:
        weights = self._flat(0.0 if self.is_logistic else float(np.median(self.model.y)))
        # Where the rows hardly tell weights apart, a lasso does. Unmixed by the rows alone, it would swamp their digits.
        lasso = self._telling_l1() / self.size / self.loss.bend(self.size) if self.penalty.l1 else 0.0
        unmixing = np.linalg.inv(with_ridge(self._factor, self._priced, lasso))
        terms = [replace(term.about(weights), matrix=term.matrix @ unmixing) for term in terms]
        moved = np.zeros_like(weights)
        for step in newton_steps(terms, self.size, self.typical):
            moved = moved + step
            if self.is_logistic and not self.penalty and any(map(partial(_parts, terms[0]), (moved, step))):
                return None
        weights = weights + unmixing @ moved
        is_zero = np.abs(weights) * self._lasso_force < 1e4 * FINEST * self.typical * self.penalty.l1
        return read_only(np.where(is_zero & (self._lasso_force > 0), 0.0, weights))

    def _flat(self, height: float) -> Floats:
        return np.eye(len(self._factor))[0] * height * self.model.intercept

    def _summed(self, each: Callable[[Term, Floats], Floats], offsets: Floats) -> Floats:
        """Over the terms, for a few offsets at a time, so that memory does not grow with steps times rows."""
        flat = offsets.reshape(-1, offsets.shape[-1])
        stride = max(_CELLS_AT_ONCE // len(self._terms[0].base), 1)
        blocks = (flat[first : first + stride] for first in range(0, len(flat), stride))
        sums = np.concatenate(
            [np.sum([each(term, block) for term in self._terms], axis=0) for block in blocks]
        )
        return sums.reshape(offsets.shape[:-1] + sums.shape[1:])[()]

    def cost(self, weights: ArrayLike) -> Floats:
        return self._rest + self._summed(Term.cost, np.asarray(weights) - self.anchor)

    @cached_property
    def _stand_ins(self) -> tuple[Term, Floats]:
        return condensed(self._terms[0])

    def drawn_cost(self, weights: ArrayLike) -> Floats:
        """A line's cost, in a time that does not grow with the rows. It is exact on a small table."""
        offsets, (fit, counts) = np.asarray(weights) - self.anchor, self._stand_ins
        flat, stride = offsets.reshape(-1, 2), _CELLS_AT_ONCE // 16 // len(counts)
        blocks = np.split(flat, range(stride, len(flat), stride))
        sums = np.concatenate([fit.loss.value(fit.misses(block)) @ counts for block in blocks])
        return self._rest + fit.price * sums.reshape(offsets.shape[:-1]) + self.price(weights)

    def price(self, weights: ArrayLike) -> Floats:
        """The penalty's part of the cost."""
        offsets = np.asarray(weights) - self.anchor
        return sum((term.cost(offsets) for term in self._terms[1:]), np.zeros(offsets.shape[:-1]))

    def gradient(self, weights: ArrayLike) -> Floats:
        """At a corner, the slope of the absolute value counts as 0."""
        return self._summed(Term.gradient, np.asarray(weights) - self.anchor)

    def coefficients(self, weights: ArrayLike) -> Floats:
        return self.model.coefficients(weights)

    def predict(self, weights: ArrayLike, x: ArrayLike) -> Floats:
        """Under the log loss, the chance of a yes."""
        heights = self.model.predict(weights, x)
        return sigmoid(heights) if self.is_logistic else heights

    def mse(self, weights: Floats) -> float:
        if self.is_logistic:
            return float(np.mean(np.square(self.predict(weights, self.model.x) - self.model.y)))
        target, rest = self.model.folded
        return rest + float(np.square(self.model.factor @ weights - target).sum())

    @property
    def minimum(self) -> Floats | None:
        return self._minimum

    @cached_property
    def best_cost(self) -> float:
        return np.nan if self.minimum is None else float(self.cost(self.minimum))

    @property
    def cost_size(self) -> float:
        return float(self.loss.value(np.array(self.size)))

    @property
    def rows(self) -> int:
        return self.model.rows

    @property
    def rows_read(self) -> int:
        return 0 if self.loss.is_squared else self.rows

    @property
    def default_start(self) -> Floats:
        return self._flat(0.0) if self.is_logistic else self.model.default_start

    def start(self, training: Training) -> Floats:
        return self.model.start(training, self.default_start)

    @cached_property
    def rate_limit(self) -> float:
        return self.rate_limit_from(self.default_start)

    def usual_rate(self, rate: float) -> float:
        return self.model.usual_rate(rate)

    def rate_limit_from(self, start: Floats) -> float:
        """Towards a corner the slope never grows, so it is the rate that must allow for a long way."""
        way = float(np.linalg.norm(self.model.factor @ (start - self.anchor)))
        bend = self.loss.bend(max(self.size, way) if self.has_corners else self.typical / 100)
        factor = with_ridge(self.model.factor, self._priced, 2 * self.penalty.l2 / bend)
        return float(2 / bend / np.linalg.norm(factor, 2) ** 2)

    @cached_property
    def condition(self) -> float:
        return condition_of(self._factor)

    def quiet_rate(self, batch_size: int) -> float:
        return self.model.quiet_rate(batch_size) * 2 / self.loss.bend(self.typical)

    def pull(self, offset: Floats) -> Floats:
        return sum((term.gradient(offset) for term in self._smooth[1:]), self._smooth[0].gradient(offset))

    def batch_pulls(self, size: int, seed: int) -> Iterator[Pull]:
        def fetch(rows: np.ndarray) -> tuple[Floats, Floats]:
            term = self._term_of(rows).about(self.anchor)
            return term.matrix, term.base

        def pull(matrix: Floats, base: Floats, offset: Floats) -> Floats:
            own = Term(self.loss, matrix, base, 1 / len(base)).gradient(offset)
            return sum((term.gradient(offset) for term in self._smooth[1:]), own)

        return (partial(pull, *batch) for batch in mini_batches(self.rows, size, seed, fetch))

    def shrunk(self, offset: Floats, reach: float | Floats) -> Floats:
        if not self.penalty.l1:
            return offset
        weights, most = self.anchor + offset, reach * self._lasso_force
        return np.where(np.abs(weights) < most, -self.anchor, offset - np.sign(weights) * most)

    def excess(self, offsets: ArrayLike) -> Floats:
        return self._summed(Term.cost, np.asarray(offsets)) + self._rest - np.nan_to_num(self.best_cost)

    @cached_property
    def _nearness(self) -> float:
        rounding = 4 * ROUNDING * float(np.linalg.norm(np.abs(self._factor) @ np.abs(self.anchor)))
        return max(self.model.nearness(self._factor, self.anchor, self.typical, TIGHTEST), rounding)

    def has_arrived(self, offsets: Floats, excess: Floats) -> Mask:
        if self.minimum is None:
            return np.zeros(len(offsets), bool)
        is_near = np.linalg.norm(offsets @ self._factor.T, axis=-1) <= self._nearness
        # Where several fits may tie, any with the best cost will do.
        slack = SAME_COST * min(self.best_cost, float(self.loss.value(np.array(self.typical))))
        return is_near | (self.loss.is_straight_far_out & (excess <= slack + ROUNDING * self.best_cost))

    def finite_rows(self, weights: Floats) -> int:
        return self.model.finite_rows(weights)  # no loss grows faster than the square, which reads no rows

    def obstacle(self, weights: Floats) -> str:
        if self.minimum is not None:
            return ""
        return (
            "The answers are perfectly separable: some boundary has no row on its wrong side, so the log loss "
            "falls for ever as the weights grow, and has no minimum. Add a penalty, such as --l2 0.01."
        )


def _parts(fit: Term, way: Floats) -> bool:
    """Whether going this way makes some rows surer of the right answer, and none less sure."""
    changes = fit.matrix @ way
    return bool(changes.min() < -1e-3 and changes.max() <= -1e-9 * changes.min())


def regression_for(dataset: Dataset, training: Training) -> LeastSquares | Regression:
    for name in training.given(["start_x", "start_y"]):
        raise OptionError(
            f"{flag(name)} needs --objective. A line takes --start-slope and --start-intercept."
        )
    loss, penalty = loss_for(training), Penalty(training.l2, training.l1)
    if isinstance(loss, Logistic):
        _check_answers(dataset)
    model = model_for(dataset, training)
    if training.loss == "mse" and not penalty:
        return model
    regression = Regression(model, loss, penalty)
    return _about_the_boundary(regression) if regression.is_logistic else regression


def _about_the_boundary(regression: Regression) -> Regression:
    """Only rows near the boundary curve the log loss. If they are few, a ruler with its zero far off makes a needle."""
    line, best = regression.model, regression.minimum
    if best is None or not (isinstance(line, Polynomial) and line.scaling.kind == "ruler" and line.intercept):
        return regression
    chances = regression.predict(best, line.x)
    bends = chances * (1 - chances)
    middle = float(np.average(line.x, weights=bends))
    spread = float(np.average(np.square(line.x - middle), weights=bends)) ** 0.5
    if not 0 < FAR_BOUNDARY * spread < abs(middle - line.scaling.origin):
        return regression
    unit = round_unit(
        (spread * float(np.std(line.x))) ** 0.5
    )  # between what suits the run's start and its end
    ruler = replace(line.scaling, origin=multiple_of(round_unit(spread), middle), span=unit)
    return Regression(replace(line, ruler=ruler), regression.loss, regression.penalty)


def model_for(dataset: Dataset, training: Training) -> LeastSquares:
    """Any loss but a square reads every row at each step, so "auto" gives a plane the valley that takes fewest steps."""
    degree, inputs = training.degree, dataset.inputs
    loss, penalty = loss_for(training), Penalty(training.l2, training.l1)
    # A plane shapes its valley for a squared error, so it is told what the ridge weighs beside that.
    ridge = 2 * penalty.l2 / loss.bend(float(np.std(dataset.y)) or 1.0)
    if len(inputs) > 1:
        if degree > 1 or training.run is not None:
            raise OptionError(f"{'--degree' if degree > 1 else '--run'} takes one input, so give -x once.")
        x, names = np.array([values for values, _ in inputs]).T, [column.name for _, column in inputs]
    elif degree > 1 and penalty:
        with np.errstate(over="ignore"):
            x = dataset.x[:, None] ** np.arange(1, degree + 1)
        names = ["x", *(f"x^{power}" for power in range(2, degree + 1))]
    else:
        return _on_a_fit_ruler(problem_for(dataset, training), loss, ridge)
    narrowest = WORST_AUTO_CONDITION if loss.is_squared else 1
    return Plane(
        x, dataset.y, names, not training.no_intercept, training.scale, replace(penalty, l2=ridge), narrowest
    )


def _on_a_fit_ruler(model: Polynomial, loss: Loss, ridge: float) -> Polynomial:
    """A line keeps its ruler under any cost, unless descent would then take too long."""
    ruler = model.scaling
    if ruler.kind != "ruler":
        return model
    if not loss.is_squared and model.rows > LONG_TABLE and model.intercept:
        ruler = replace(ruler, origin=multiple_of(round_unit(ruler.span / 5), float(model.x.mean())))
    if ridge > HEAVY_RIDGE:
        ruler = replace(ruler, span=round_unit(ruler.span * ridge**0.5))
    return model if ruler == model.scaling else replace(model, ruler=ruler)


def _check_answers(dataset: Dataset) -> None:
    answers, name = np.unique(dataset.y), dataset.y_column.name
    if len(answers) == 1:
        raise DataError(f'--loss log needs both answers, but "{name}" is {answers[0]:g} in every row.')
    if answers.tolist() != [0, 1]:
        seen = ", ".join(f"{answer:g}" for answer in answers[:5]) + ", …" * (len(answers) > 5)
        raise DataError(
            f'--loss log needs answers that are yes or no, or 1 or 0, but "{name}" holds {seen}. '
            "Name the one that counts as 1 with --positive."
        )
