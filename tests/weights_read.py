"""Tables with several inputs, and reading their bars and predictions back."""

import re
from functools import cache

import numpy as np
from watching import read_number

from fitreel.core.dataset import Column, Dataset
from fitreel.data.catalog import bundled
from fitreel.scenes.props.shared.predicted import PredictedPlot
from fitreel.scenes.props.shared.weight_bars import WeightBars
from fitreel.scenes.tables import SUITED
from fitreel.stage.marks import Fill, Letters, Stroke

DIABETES = bundled("diabetes", SUITED["plane"]["x"]["column"], "progression")


@cache
def with_inputs(count):
    """They are independent, in units of many sizes, and a few matter far more than the rest."""
    random = np.random.default_rng(count)
    x = random.normal(size=(count, 2 * count + 30)) * random.uniform(0.1, 50, (count, 1)) + 70
    y = (random.normal(size=count) ** 3 / x.std(axis=1)) @ x + random.normal(size=x.shape[1])
    first, *further = ((values, Column(f"Input {index}")) for index, values in enumerate(x))
    return Dataset(first[0], y, first[1], Column("Yield", "kg"), further_inputs=tuple(further))


def inputs_of(table):
    return np.column_stack([values for values, _ in table.inputs])


def _part(moment, kind):
    return next(part for part in moment.marks if isinstance(part, kind))


def _middle(letters):
    return letters.place(np.array([letters.outline.width, letters.rise]) / 2)


def _bars(moment):
    """In the order of the inputs."""
    drawn = np.concatenate([mark.points for mark in moment.of(WeightBars)[0] if isinstance(mark, Fill)])
    return drawn[np.argsort(-drawn[..., 1].mean(axis=1))][np.argsort(_part(moment, WeightBars).order)]


def lengths_of(moment, ends=None):
    """Of every bar, in the order of the inputs, by the labels of the ticks."""
    letters = [mark for mark in moment.of(WeightBars)[0] if isinstance(mark, Letters)]
    ticks = [
        (_middle(mark)[0], read_number(mark.text)) for mark in letters if re.fullmatch(r"[−\d.,]+", mark.text)
    ]
    return np.polyval(
        np.polyfit(*np.transpose(ticks), 1), (_bars(moment)[:, 1] if ends is None else ends)[:, 0]
    )


def bars_of(moment):
    """The length of the bar that stands beside each name, from the top."""
    names, levels = (
        [column.name for _, column in moment.scene.dataset.inputs],
        _bars(moment)[..., 1].mean(axis=1),
    )
    return {
        mark.text: lengths_of(moment)[np.abs(levels - _middle(mark)[1]).argmin()]
        for mark in moment.of(WeightBars)[0]
        if getattr(mark, "text", "") in names
    }


def hollow_in(moment):
    """The inputs whose bars are outlined."""
    outlines = [bar for mark in moment.of(WeightBars)[0] if isinstance(mark, Stroke) for bar in mark.points]
    return [at for at, bar in enumerate(_bars(moment)) if any(np.array_equal(bar, each) for each in outlines)]


def predictions_of(moment):
    """Each dot's predicted and actual value."""
    plot = _part(moment, PredictedPlot)
    return moment.values(plot, moment.marks[plot.dots][0].points)
