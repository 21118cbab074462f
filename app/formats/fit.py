"""A fit as numbers and as text."""

from collections.abc import Callable

from fitreel.config.options import DataOptions
from fitreel.config.settings import Settings
from fitreel.core.dataset import Floats
from fitreel.core.equation import equation
from fitreel.core.errors import DataError, OptionError, flag
from fitreel.core.losses import HUBER_DELTA
from fitreel.core.models.least_squares import LeastSquares
from fitreel.core.models.plane import Plane
from fitreel.core.models.polynomial import Polynomial
from fitreel.core.objective import Objective
from fitreel.core.regression import Regression, regression_for
from fitreel.core.run import Run
from fitreel.core.train import shortfall, train
from fitreel.core.training import Training
from fitreel.core.typed import Typed
from fitreel.results import ExactFit, Fit, RunEnd, Scaled, yes_or_no_note

_LOSSES = {
    "mse": "mean squared error",
    "half-mse": "half the mean squared error",
    "mae": "mean absolute error",
    "huber": "Huber loss with delta {:g}",
    "log": "log loss",
}


def fit_of(settings: Settings) -> Fit:
    if settings.training.runners:
        raise OptionError(
            "--runners chooses who races, and `fitreel fit` reports one run. "
            "Use --optimizer and --learning-rate, or `fitreel render race`."
        )
    settings.training.check_momentum()
    cost = settings.training.objective
    return _of_a_table(settings) if cost is None else _of_an_expression(cost, settings)


def _of_a_table(settings: Settings) -> Fit:
    training, dataset = settings.training, settings.dataset
    objective = regression_for(dataset, training)
    best = objective.minimum
    if best is None and training.steps is None:
        raise DataError(f"{objective.obstacle(objective.default_start)} To train all the same, give --steps.")
    model = objective.model if isinstance(objective, Regression) else objective
    mse: Callable[[Floats], float] = (
        objective.mse if isinstance(objective, Regression) else lambda weights: float(model.cost(weights))
    )
    run = train(objective, training)
    exact, lines = None, {"start": run.weights[0], "end": run.weights[-1]}
    if best is not None:
        lines["exact"] = best
        r_squared = model.r_squared if model is objective else model.share_removed(mse(best))
        exact = ExactFit(_coefficients(objective, best), mse(best), r_squared, objective.best_cost)
    left = "log odds of y" if training.loss == "log" else "y"
    wording = {name: f"{left} = {equation(model, weights)}" for name, weights in lines.items()}
    wording["advice"] = "" if training.loss == "log" else yes_or_no_note(dataset)
    return Fit(
        ", ".join(column.label for _, column in dataset.inputs),
        dataset.y_column.label,
        len(dataset),
        sum(dataset.skipped.values()),
        dict(dataset.skipped),
        settings.reading,
        exact,
        _end_of(run, training, mse(run.weights[-1]), _scaled(model) if run.optimizer else None),
        wording if model is objective else wording | {"cost": _cost_name(training)},
    )


def _of_an_expression(text: str, settings: Settings) -> Fit:
    if named := [flag(name) for name in DataOptions.__annotations__ if name in settings.options]:
        raise OptionError(
            f"--objective is the whole cost and uses no table, so leave out {', '.join(named)}."
        )
    training = settings.training
    run = train(Typed(text, training.start_x, training.start_y), training)
    points = {"start": run.weights[0], "end": run.weights[-1]}
    wording = {name: "x = {:.6g}, y = {:.6g}".format(*point) for name, point in points.items()}
    cost = " ".join(text.split())
    return Fit("x", "y", 0, 0, {}, "", None, _end_of(run, training, None, None), wording | {"cost": cost})


def _end_of(run: Run[Objective], training: Training, mse: float | None, scaling: Scaled | None) -> RunEnd:
    return RunEnd(
        _coefficients(run.problem, run.weights[-1]),
        mse,
        run.number(run.steps),
        run.status,
        run.optimizer,
        run.learning_rate,
        _coefficients(run.problem, run.weights[0]),
        scaling,
        float(run.problem.cost(run.weights[-1])),
        run.recipe.schedule if run.recipe else None,
        shortfall(run, training),
    )


def _coefficients(objective: Objective, weights: Floats) -> tuple[float, ...]:
    return tuple(objective.coefficients(weights).tolist())


def _scaled(model: LeastSquares) -> Scaled:
    if isinstance(model, Polynomial):
        return Scaled(**vars(model.scaling))
    assert isinstance(model, Plane)
    return Scaled(model.kind, tuple(model.origins.tolist()), tuple(model.spans.tolist()))


def _cost_name(training: Training) -> str:
    prices = [
        f"{price:g} × {priced}" for price, priced in ((training.l2, "Σβ²"), (training.l1, "Σ|β|")) if price
    ]
    return " + ".join([_LOSSES[training.loss].format(training.huber_delta or HUBER_DELTA), *prices])
