"""A fit's coefficients as text."""

from collections.abc import Callable

from fitreel.core.dataset import Floats
from fitreel.core.studies.shared.fitting import Fitting
from fitreel.stage.numbers import number, read_back

_FIGURES = range(3, 16)


def coefficient_texts(fitting: Fitting, weights: Floats, shown: Callable[[float], float]) -> list[str]:
    """In the data's units, constant first, with the fewest figures that still give the cost as it is `shown`."""
    values, objective = fitting.coefficients(weights).tolist(), fitting.objective
    cost = shown(float(objective.cost(weights)))
    for figures in _FIGURES:
        texts = [number(value, figures) for value in values]
        if shown(float(objective.cost(fitting.model.weights([*map(read_back, texts)])))) == cost:
            break
    return texts
