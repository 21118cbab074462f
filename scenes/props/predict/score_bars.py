"""A model's cost beside the mean's, as two bars and the gap between them."""

from collections.abc import Callable, Iterable, Sequence

import numpy as np

from fitreel.core.dataset import Floats
from fitreel.core.studies.predict import Contest
from fitreel.stage.frame.geometry import rounded
from fitreel.stage.frame.layout import GAP, PX, Region
from fitreel.stage.frame.look import theme
from fitreel.stage.frame.theme import Color
from fitreel.stage.live import Dial, blend, phase
from fitreel.stage.marks import Fill, Mark, Stroke
from fitreel.stage.part import Depth, Part
from fitreel.stage.text import width_of, write


class Scores:
    """A model's cost over the mean's, as bars on one scale. `moved` goes from one contest to the next."""

    def __init__(
        self,
        region: Region,
        names: Sequence[str],
        contests: tuple[Contest, Contest],
        moved: Dial,
        text: Callable[[float], str],
    ) -> None:
        self.names, self.moved, self.rows = names, moved, region.rows(1, 1, gap=0)
        costs = np.array([(each.model_cost, each.mean_cost) for each in contests])
        self.texts = [[text(cost) for cost in pair] for pair in costs.tolist()]
        # Costs that are written as 0 get no length.
        costs = np.where(np.array(self.texts) == "0", 0, costs)
        self.name_room = min(max(width_of(name, "body", bold=True) for name in names), region.width / 3)
        value_room = max(width_of(each, "large", bold=True) for pair in self.texts for each in pair)
        self.left = region.left + self.name_room + GAP
        length = region.right - value_room - GAP - self.left
        self._lengths = length * costs / np.maximum(costs.max(axis=1, keepdims=True), 1e-300)

    def ends(self) -> Floats:
        return self.left + np.maximum(blend(self._lengths[0], self._lengths[1], self.moved()), 3 * PX)

    def outline(self, row: int, left: float, right: float) -> Floats:
        middle = self.rows[row].center[1]
        return rounded(Region(left, middle - 19 * PX, right, middle + 19 * PX), 6)


class ScoreBar(Part):
    """One row of the scores. Its number shows only at rest, when it is a real cost."""

    layer = Depth.TEXT

    def __init__(self, scores: Scores, row: int, color: Color) -> None:
        super().__init__()
        self.scores, self.row, self.ink = scores, row, color

    def compose(self) -> Iterable[Mark]:
        scores, row, drawn, error = self.scores, self.row, self.drawn(), theme().error
        room, moved = scores.rows[row], scores.moved()
        named, at_rest = phase(drawn, 0, 0.2), phase(drawn, 0.8, 1) * phase(abs(2 * moved - 1), 0.6, 1)
        yield write(
            scores.names[row],
            room.at(0, 0.5),
            self.ink,
            "body",
            "left",
            bold=True,
            width=scores.name_room,
            opacity=named,
        )
        yield Fill(
            scores.outline(row, scores.left, blend(scores.left, float(scores.ends()[row]), drawn)), error
        )
        yield write(
            scores.texts[round(moved)][row],
            room.at(1, 0.5),
            error,
            "large",
            "right",
            bold=True,
            opacity=at_rest,
        )


class Lead(Part):
    """What the shorter bar saves, as an outline with words."""

    layer = Depth.TEXT

    def __init__(self, scores: Scores, words: str) -> None:
        super().__init__()
        self.scores, self.words = scores, words

    def compose(self) -> Iterable[Mark]:
        scores, colors, drawn, ends = self.scores, theme(), self.drawn(), self.scores.ends()
        row, short, long = int(ends.argmin()), float(ends.min()), float(ends.max())
        if long - short > 8 * PX:
            outline = scores.outline(row, blend(long, short + 5 * PX, phase(drawn, 0, 0.7)), long)
            yield Fill(outline, colors.best, opacity=0.15)
            yield Stroke(outline, colors.best, 2.5, closed=True)
        needed = width_of(self.words, bold=True) + GAP
        if long - short > needed:
            across, color = (short + long) / 2, colors.best
        elif short - scores.left > needed:
            across, color = short - needed / 2, colors.background
        else:
            across, color = long + needed / 2, colors.text
        yield write(
            self.words, (across, scores.rows[row].center[1]), color, bold=True, opacity=phase(drawn, 0.6, 1)
        )
