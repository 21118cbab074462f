"""Sentences with placeholders. `{name}` is filled in, `{{name}}` gives `{name}`, and all else is text."""

import re
from collections.abc import Mapping

from fitreel.core.dataset import Dataset
from fitreel.stage.numerals import Numerals, current_numerals
from fitreel.stage.type.notation import Notation
from fitreel.stage.type.writing import placed_in

_PLACEHOLDER = re.compile(r"\{(\{\w+\})\}|\{([^\W\d]\w*)\}")

# Every sentence and label may use these, besides the placeholders of its original.
ALWAYS_FILLED = ("x", "y", "x_unit", "y_unit", "rows", "c", "m")


def always_filled(
    dataset: Dataset, notation: Notation, numerals: Numerals | None = None
) -> dict[str, object]:
    """Outside a scene, give the `numerals`."""
    x, y = dataset.x_column, dataset.y_column
    rows = (numerals or current_numerals.get()).written(str(len(dataset)))
    return dict(zip(ALWAYS_FILLED, (x.name, y.name, x.unit, y.unit, rows, *notation), strict=True))


def placeholders(template: str) -> set[str]:
    return {name for _, name in _PLACEHOLDER.findall(template) if name}


def fill(template: str, values: Mapping[str, object]) -> str:
    return _PLACEHOLDER.sub(lambda found: found[1] or placed_in(template, str(values[found[2]])), template)
