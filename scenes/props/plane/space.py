"""The box, the cloud in it, and every plane that the scene shows."""

import math

import numpy as np

from fitreel.core.dataset import Floats
from fitreel.core.run import between_steps
from fitreel.core.sampling import Indices
from fitreel.core.studies.shared.fitting import Fitting
from fitreel.scenes.props.plane.box import Box, Sight, angle_on
from fitreel.scenes.props.plane.cloud import Cloud
from fitreel.stage.axis import Axis
from fitreel.stage.frame.layout import Region
from fitreel.stage.live import Dial
from fitreel.stage.plot import Plot

_NUDGE = 0.35  # of a knob, in the box's units
_STEEPEST = 50  # beyond it, one plane looks like another


class Space:
    """The plane goes along one route: from the line, through those `tried` by hand and the run's, to the best.

    The line's plane is seen in the sight `first`, which has the whole room. The run is seen in `aside`.
    """

    def __init__(
        self, line: Fitting, pair: Fitting, rows: Indices, step: Dial, whole: Region, aside: Region
    ) -> None:
        inputs, y = pair.inputs_of(rows), pair.dataset.y[rows]
        self.box = box = Box(whole, _axes(pair, inputs, y))
        self.step, self.tried, self.settled = step, Dial(), Dial()

        first, second, heights = box.axes
        x = first.low + first.span * np.array([0.5, 1, 0.5])
        places = np.column_stack([x, second.low + second.span * np.array([0.5, 0.5, 1])])
        fitted = pair.predict(np.vstack([pair.run.weights, pair.best]), places)
        planes = 2 * heights.share(np.vstack([line.predict(line.best, x), fitted])) - 1
        planes[:, 1:] -= planes[:, :1]
        planes /= np.maximum(np.abs(planes).max(axis=1, keepdims=True) / _STEEPEST, 1)
        nudges = _NUDGE * np.diag([1, -1, 1])
        if not pair.model.intercept:  # it tilts about the origin
            nudges[:, 0] = -nudges[:, 1:] @ box.inward(0, 0)
            nudges = _NUDGE * nudges[1:] / np.abs(nudges[1:]).max(axis=1, keepdims=True)
        tried = [each for nudge in nudges for each in (planes[0], planes[0] + nudge)]
        self.route, self.tries = np.vstack([*tried, planes]), len(tried)

        self.cloud = Cloud(box, box.inward(*inputs.T, y), self.plane)
        last = angle_on(planes[-1, 1:])
        self.first, self.aside = box.framed([angle_on(planes[0, 1:], last), last], [whole, aside])

    def plane(self) -> Floats:
        return between_steps(self.route, self.tried() + self.step() + self.settled())

    def moved_aside(self) -> float:
        """From 0 to 1, on the way from the last plane that is tried to the run's start."""
        return max(self.tried() - self.tries, 0)

    def as_scatter(self, plot: Plot) -> Sight:
        """From the front, where the second input cannot be seen."""
        across = self.box.axes[0]
        return self.box.as_plot(plot, 0, across.low + across.span / 2, across.span / 2)

    def as_predicted(self, plot: Plot) -> Sight:
        """With the best plane edge on. How far right a row then stands is its prediction."""
        (middle, across, away), heights = self.route[-1].tolist(), self.box.axes[2]
        predicted = heights.low + heights.span * (middle + 1) / 2
        return self.box.as_plot(
            plot, math.atan2(away, across), predicted, math.hypot(across, away) * heights.span / 2
        )


def _axes(pair: Fitting, inputs: Floats, y: Floats) -> tuple[Axis, Axis, Axis]:
    """They hold the rows and, within reason, the best plane and the start."""
    first, second = (
        Axis.around(values, column.label, 0.04, first_date=column.first_date)
        for values, (_, column) in zip(inputs.T, pair.dataset.inputs, strict=True)
    )
    corners = [(x, z) for x in (first.low, first.high) for z in (second.low, second.high)]
    spare, column = np.ptp(y) / 3 or 1.1 * pair.model.y_size, pair.dataset.y_column
    held = pair.predict([pair.best, pair.run.weights[0]], corners).clip(y.min() - spare, y.max() + spare)
    return first, second, Axis.around(np.append(y, held), column.label, 0.03, first_date=column.first_date)
