"""The two runs side by side: each one's rate, its path, and its cost as the epochs pass."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import product

import numpy as np

from fitreel.core.dataset import Floats
from fitreel.core.rounding import tidy
from fitreel.core.run import Run
from fitreel.core.studies.batches import LAST_SHARE, Batches, Trial
from fitreel.scenes.base import LessonScene
from fitreel.scenes.props.batches.floor_map import FloorMap, bottom_ring, plated, telling_steps
from fitreel.scenes.world.tags import Tag
from fitreel.stage.axis import Axis
from fitreel.stage.frame.geometry import clip_polyline, pairs
from fitreel.stage.frame.layout import GAP, PX, RIGHT, Region
from fitreel.stage.frame.look import em, theme
from fitreel.stage.labels import Label
from fitreel.stage.live import Dial
from fitreel.stage.marks import Discs, Fill, Mark, Stroke
from fitreel.stage.numbers import any_float, count, number
from fitreel.stage.part import Depth, Part, Sketch
from fitreel.stage.plot import Plot
from fitreel.stage.text import width_of, write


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
        self.room, self.steps, self.step = room, run.steps, step
        self.curve = room.at(0, 0) + pairs(shares, heights) * (room.width, room.height)

    def compose(self) -> Iterable[Mark]:
        colors, foot = theme(), self.room.at(0, 0)
        past = self.curve[: round(min(self.step() / self.steps, 1) * (len(self.curve) - 1)) + 1]
        yield Stroke(self.room.corners[:2], colors.quiet, 2, opacity=0.6)
        yield Stroke(self.curve, colors.quiet, 2, opacity=0.6)
        yield Fill(np.vstack([foot, past, (past[-1, 0], foot[1])]), colors.model, opacity=0.22)
        yield Stroke(past, colors.model, 4)
        yield Discs(past[-1], colors.model, 6)


def _excess_plot(room: Region, batches: Batches, epochs: str, cost: str) -> Plot:
    """Axes that suit both runs. They are as high as the jitter needs, so the way down comes in from above."""
    constant, problem = batches.constant, batches.problem
    steps = batches.steps
    jitter = constant.excess[constant.last(0.5 if constant.arrival(constant.strays) < steps / 2 else 0.25)]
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
        self.steps = telling_steps(trial.run.steps)
        heights = np.minimum(trial.excess[self.steps], 1e3 * plot.y.high)
        self.curve = plot.point(batches.rows_read(self.steps) / batches.problem.rows, heights)
        self.is_judged = trial.ending != "blows_up"

    def compose(self) -> Iterable[Mark]:
        area, colors = self.area, theme()
        if self.is_judged:
            band = Region(area.at(1 - LAST_SHARE, 0)[0], area.bottom, area.right, area.at(0, 0.62)[1])
            yield Fill(band.corners, colors.quiet, opacity=0.14)
        pieces = clip_polyline(self.curve[self.steps <= self.step()], area.inset(-PX, 0))
        yield Stroke(pieces, colors.error, 2.5)


def _heading(scene: LessonScene, room: Region, name: str, run: Run, step: Dial) -> Iterator[Part]:
    """The name, the schedule's shape, and where there is room, the first rate."""
    title = Tag(scene.label(name), room.at(0, 0.5), room, theme().model, RIGHT, "large", gap=0)
    left = title.box().right + GAP
    shape = replace(room, left=left, right=min(left + 6 * GAP, room.right)).inset(0, GAP / 4)
    rate = number(float(rate_at(run, 0)))
    rate = scene.label("rate_falling", rate=rate) if name == "falling" else rate
    yield title
    if shape.width > GAP:
        yield RateCurve(shape, run, step)
    if shape.right + GAP + width_of(rate, "body") < room.right:
        yield Label(rate, shape.at(1, 0.5) + GAP * RIGHT, theme().model, "body", "left")


def _key(floor: FloorMap, best: str, latest: str) -> list[Part]:
    """Says what the ring and the bright stretch are. Beside them, the words would hide the path.

    It is left out where the axes' names need its corners.
    """
    room, colors, indent = floor.area.inset(0.7 * GAP), theme(), 1.4 * GAP
    room, marks, signs = replace(room, left=room.left + indent), list[Mark](), []
    for name, ink, corner in (best, colors.best, (0, 0)), (latest, colors.model, (1, 1)):
        letters = write(name, room.at(*corner), ink, anchor=corner, width=room.width / 3)
        marks += plated(letters, indent)
        signs.append(letters.points + pairs(-0.95 * GAP, 0.36 * letters.size))
    marks += [*bottom_ring(signs[0], 10), Stroke(signs[1] + pairs([-GAP / 2, GAP / 2], 0), colors.model, 4)]
    boxes = [[mark.bounds for mark in each if mark.bounds] for each in (marks, floor.names.compose())]
    is_crowded = any(own.overlaps(other) for own, other in product(*boxes))
    return [] if is_crowded else [Sketch(lambda: marks, Depth.TEXT)]


def _result(scene: LessonScene, plot: Plot, trial: Trial) -> Tag:
    """Over the band. In a narrow frame, the axis's name leaves no room for a line above it."""
    ink, corner, excess = theme().error, (-1, -1), any_float(tidy(trial.left))
    if trial.ending != "blows_up" and not scene.layout.narrow:
        return Tag(excess, plot.region.at(1, 1), plot.region, ink, corner, note=scene.label("late"), gap=0)
    words = scene.label("blown" if trial.ending == "blows_up" else "late_short", excess=excess)
    return Tag(words, plot.area.at(1, 1), plot.area, ink, corner, "body", gap=0)


def side_by_side(
    scene: LessonScene, batches: Batches, floor: FloorMap, step: Dial
) -> tuple[list[Part], list[Tag]]:
    """The parts of the two panels, and each one's result."""
    rooms = scene.layout.stage.columns(1, 1, gap=(1.5 if scene.layout.upright else 3) * GAP)
    parts, results = list[Part](), []
    for room, name, trial in zip(
        rooms, ("constant", "falling"), (batches.constant, batches.falling), strict=True
    ):
        head, rest = room.cut_top(1.1 * em("large"), gap=0.7 * GAP)
        above, below = rest.rows(1.75, 1, gap=GAP)
        close = floor.up_close(above)
        epochs = scene.label("epochs_axis", size=count(batches.size))
        plot = _excess_plot(below, batches, epochs, scene.label("excess"))
        parts += [
            *_heading(scene, head, name, trial.run, step),
            close,
            close.names,
            *close.markers(trial.run, step),
        ]
        parts += [plot, ExcessCurve(plot, batches, trial, step)]
        parts += _key(close, scene.label("best"), scene.label("latest"))
        results.append(_result(scene, plot, trial))
    return parts, results
