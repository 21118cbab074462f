"""The picture of a model with too many inputs to draw: its weights as bars, beside its predictions."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np

from fitreel.core.dataset import Floats
from fitreel.core.studies.shared.fitting import Fitting
from fitreel.core.studies.shared.sharing import sharing_in
from fitreel.scenes.base import LessonScene
from fitreel.scenes.props.shared.predicted import PredictedPlot
from fitreel.scenes.props.shared.weight_bars import WeightBars, hollow_bars, lengths_for
from fitreel.scenes.world.tags import Tag
from fitreel.stage.axis import Axis
from fitreel.stage.frame.layout import GAP, Layout, Region
from fitreel.stage.frame.look import em, theme
from fitreel.stage.labels import Label
from fitreel.stage.live import Dial, Live, blend, now
from fitreel.stage.marks import Mark
from fitreel.stage.motion import Turn, appear, turn
from fitreel.stage.numbers import count
from fitreel.stage.part import Depth, Part
from fitreel.stage.playback import Playback
from fitreel.stage.plot import gutter_for
from fitreel.stage.text import LEADING, lines_of, paragraph, width_of

LABELS = {
    "weights_axis": "Change in the prediction, per standard deviation",
    "weights_axis_short": "Change per standard deviation",
    "weights_axis_odds": "Change in log odds per standard deviation",
    "weights_rest": "the rest",
    "weights_predicted": "Predicted {name}",
    "weights_actual": "Actual {name}",
    "weights_predicted_odds": "Predicted chance",
    "weights_actual_odds": "Actual (1 is {name})",
    "weights_diagonal": "no miss",
    "weights_shared": "moves with other inputs, so its bar can mislead",
}


def reading_time(*texts: str) -> float:
    return len(" ".join(texts).split()) / 3


def stage_and_note(scene: LessonScene) -> tuple[Region, list[Label]]:
    """If only some of the rows are drawn, a note says so, and takes the foot of the stage."""
    if len(scene.rows) == len(scene.dataset):
        return scene.layout.stage, []
    room, foot = scene.layout.stage.cut_bottom(em("small"), gap=GAP / 2)
    note = scene.label("sample", shown=count(len(scene.rows)))
    return room, [Label(note, foot.at(0, 0), scene.theme.quiet, "small", "bottom-left", within=foot)]


def _rooms(layout: Layout, room: Region, names: Sequence[str], lengths: Axis, heights: Axis) -> list[Region]:
    """For the bars and for the plot: side by side, if both then have room for their ticks."""
    line, named = em("small"), max(map(width_of, names))
    ticks = 3.3 * gutter_for(lengths, room.height)
    least = (ticks + min(named + GAP, 1.3 * ticks)) / room.width
    most = 0.97 - 4 * gutter_for(heights, room.height) / room.width
    if room.width < room.height or (layout.upright and least > most):
        share = float(np.interp(len(names), (3, 10), (0.36, 0.52)))
        return room.rows(share, 1 - share, gap=1.2 * GAP)
    share = np.clip((named + 11 * line) / room.width, 0.4 if layout.narrow else 0.5, 0.54)
    share = float(np.clip(share, min(least, 0.6), max(most, 0.4)))
    return room.columns(share, 1 - share, gap=(1.2 if layout.narrow else 2.5) * GAP)


class HollowKey(Part):
    """What a hollow bar means. It takes the foot of a room, and leaves the rest `above`."""

    layer = Depth.TEXT

    def __init__(self, words: str, room: Region) -> None:
        super().__init__()
        self.words, self.indent = words, 2.2 * em("small")
        lines = len(lines_of(words, room.width - self.indent, most=3))
        self.reading_time = reading_time(words)
        self.above, self.room = room.cut_bottom(lines * LEADING * em("small"), gap=0.8 * GAP)

    def compose(self) -> Iterable[Mark]:
        room, size = self.room, em("small")
        swatch = Region.around((room.left + 0.8 * size, room.center[1]), 1.6 * size, 0.8 * size)
        yield from hollow_bars(swatch.corners, 1)
        yield from paragraph(
            self.words, replace(room, left=room.left + self.indent), theme().slope, anchor="left"
        )


class ManyInputs:
    """It shows the fit with the coefficients `before`, on the first few inputs; once `started`, the run; and once
    `settled`, its `end`. Those few bars come first, and the others by their size. A scene needs `LABELS`.
    """

    def __init__(self, scene: LessonScene, fitting: Fitting, room: Region, before: Floats) -> None:
        column, run, rows = scene.dataset.y_column, fitting.run, fitting.rows_in_place_of(scene.rows)
        inputs, y = fitting.inputs_of(rows), scene.dataset.y[rows]
        self.fitting, self.playback, self.started, self.settled = fitting, Playback(run), Dial(), Dial()
        self.end: Live[Floats] = fitting.best
        self._before = fitting.model.weights(np.pad(before, (0, inputs.shape[1] + 1 - len(before))))
        last = run.weights[0 if run.status == "diverged" else -1]
        held, leading = np.array([fitting.best, self._before, run.weights[0], last]), len(before) - 1
        names, odds = (
            [each.name for _, each in scene.dataset.inputs],
            "_odds" * (fitting.training.loss == "log"),
        )
        effects = fitting.effects(held)
        sizes = np.where(np.arange(len(names)) < leading, np.inf, np.abs(effects[0]))
        lengths = lengths_for(fitting, effects)
        heights = Axis.around(np.append(y, fitting.predict(held[:2], inputs)), first_date=column.first_date)

        shared, self.key = sharing_in(fitting).inputs, HollowKey(scene.label("weights_shared"), room)
        room = self.key.above if len(shared) else room
        bars_room, plot_room = _rooms(scene.layout, room, names, lengths, heights)
        self._head = None
        if plot_room.height > 1.2 * plot_room.width:  # too slim for a cost to stand beside the dots
            self._head, plot_room = plot_room.cut_top(2 * em("title"))
        name = scene.label(f"weights_axis{odds}")
        name = name if width_of(name) <= bars_room.width else scene.label("weights_axis_short")
        self.bars = WeightBars(
            bars_room,
            names,
            lambda: fitting.effects(self.weights()),
            replace(lengths, label=name),
            np.argsort(-sizes, kind="stable"),
            scene.label("weights_rest"),
        )
        self.bars.singled_out = shared

        answer = column.answers[1] if odds and column.answers else column.label
        across, up = (scene.label(f"weights_{key}{odds}", name=answer) for key in ("predicted", "actual"))
        self.plot = PredictedPlot(
            plot_room,
            heights,
            (across, up, scene.label("weights_diagonal")),
            lambda: fitting.predict(self.weights(), inputs),
            y,
        )

    def weights(self) -> Floats:
        running = blend(self._before, self.playback.weights(), self.started())
        return blend(running, now(self.end), self.settled())

    def warning(self) -> list[Turn]:
        """Marks the bars of inputs that share their weight, if any do."""
        is_due = len(self.bars.singled_out) and not self.bars.hollow.value
        return [turn(self.bars.hollow, 1), appear(self.key)] if is_due else []

    def tag(self, text: Live[str], note: Live[str] = "") -> Tag:
        """For the cost, in a corner that a good fit leaves empty."""
        room = self._head or self.plot.inside()
        size = float(np.clip(self.plot.area.height / 9, em("large"), em("title")))
        is_crossed = self.fitting.dataset.is_yes_or_no and not self._head  # by a row of dots
        return Tag(
            text,
            room.at(0, 1 - 0.14 * is_crossed),
            room,
            theme().error,
            (1, -1),
            size,
            note=note,
            gap=GAP / 2,
        )
