"""What a run's rate and its cost do as the epochs pass."""

from collections.abc import Iterable

import numpy as np

from fitreel.core.dataset import Floats
from fitreel.core.run import Run
from fitreel.core.studies.batches import LAST_SHARE, Batches, Trial
from fitreel.scenes.props.batches.floor_map import telling_steps
from fitreel.stage.axis import Axis
from fitreel.stage.frame.geometry import clip_polyline, pairs
from fitreel.stage.frame.layout import PX, Region
from fitreel.stage.frame.look import theme
from fitreel.stage.live import Dial
from fitreel.stage.marks import Discs, Fill, Mark, Stroke
from fitreel.stage.part import Part
from fitreel.stage.plot import Plot


def rate_at(run: Run, step: float | Floats) -> Floats:
    """Of the step that is under way, or has just been taken."""
    assert run.rates is not None
    rates = np.append(run.learning_rate or 0.0, run.rates)
    return rates[np.minimum(np.ceil(step), run.steps).astype(int)]


class RateCurve(Part):
    """The whole schedule in a small box, filled in up to the step."""

    def __init__(self, room: Region, run: Run, step: Dial) -> None:
        super().__init__()
        shares = np.linspace(0, 1, 121)
        heights = rate_at(run, shares * run.steps) / rate_at(run, 0)
        self.room, self.steps, self.step = room, max(run.steps, 1), step
        self.curve = room.at(0, 0) + pairs(shares, heights) * (room.width, room.height)

    def compose(self) -> Iterable[Mark]:
        colors, foot = theme(), self.room.at(0, 0)
        past = self.curve[: round(min(self.step() / self.steps, 1) * (len(self.curve) - 1)) + 1]
        yield Stroke(self.room.corners[:2], colors.quiet, 2, opacity=0.6)
        yield Stroke(self.curve, colors.quiet, 2, opacity=0.6)
        yield Fill(np.vstack([foot, past, (past[-1, 0], foot[1])]), colors.model, opacity=0.22)
        yield Stroke(past, colors.model, 4)
        yield Discs(past[-1], colors.model, 6)


def excess_plot(room: Region, batches: Batches, epochs: str, cost: str) -> Plot:
    """Axes that suit both runs. They are as high as the jitter needs, so the way down comes in from above."""
    constant, problem = batches.constant, batches.problem
    steps = max(constant.run.steps, batches.falling.run.steps)
    jitter = constant.excess[constant.last(0.5 if constant.arrival < steps / 2 else 0.25)]
    top = 1.7 * jitter.max() if constant.ending == "jitters" else 1.3 * constant.excess[0]
    return Plot(
        room,
        Axis(0, float(batches.rows_read(steps)) / problem.rows, epochs),
        Axis(0, float(top) or problem.cost_size, cost, theme().error),
        grid=False,
    )


class ExcessCurve(Part):
    """The cost above the lowest, up to a step. A band marks the last steps, over which it is averaged."""

    def __init__(self, plot: Plot, batches: Batches, trial: Trial, step: Dial) -> None:
        super().__init__()
        self.area, self.step = plot.area, step
        self.steps = telling_steps(max(trial.run.steps, 1)).clip(0, trial.run.steps)
        heights = np.minimum(trial.excess[self.steps], 1e3 * plot.y.high)
        self.curve = plot.point(batches.rows_read(self.steps) / batches.problem.rows, heights)
        self.is_judged = trial.ending != "blows_up"

    def compose(self) -> Iterable[Mark]:
        area, colors = self.area, theme()
        if self.is_judged:
            band = Region(area.at(1 - LAST_SHARE, 0)[0], area.bottom, area.right, area.top)
            yield Fill(band.corners, colors.quiet, opacity=0.14)
        pieces = clip_polyline(self.curve[self.steps <= self.step()], area.inset(-PX, 0))
        yield Stroke(pieces, colors.error, 2.5)
