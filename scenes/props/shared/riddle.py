"""The film's question in words: an x, and a y that is not known."""

from collections.abc import Iterable

from fitreel.core.dataset import Dataset
from fitreel.scenes.props.shared.query import question_mark
from fitreel.stage.frame.layout import GAP, Region
from fitreel.stage.frame.look import em, theme
from fitreel.stage.live import Dial, blend
from fitreel.stage.markers import arrow
from fitreel.stage.marks import Mark
from fitreel.stage.part import Depth, Part
from fitreel.stage.text import paragraph, write


class Riddle(Part):
    """The two stand on either side of `middle`, or of an arrow. `asked` brings the second."""

    layer = Depth.TEXT

    def __init__(self, room: Region, dataset: Dataset, x: str, middle: Region | None) -> None:
        super().__init__()
        between = middle.width if middle else room.width / 7
        side = (room.width - between) / 2
        self.left, self.between, self.right = room.columns(side, between, side, gap=GAP)
        self.names, self.x, self.has_arrow = (dataset.x_column.name, dataset.y_column.name), x, not middle
        self.asked = Dial()

    def compose(self) -> Iterable[Mark]:
        colors, asked, between = theme(), self.asked(), self.between
        yield write(
            self.x, self.left.at(0.5, 0.56), colors.data, 1.6 * em("hero"), bold=True, within=self.left
        )
        yield from question_mark(self.right.at(0.5, 0.56), 84 * blend(0.6, 1.0, asked), asked)
        for room, name, opacity in zip((self.left, self.right), self.names, (1.0, asked), strict=True):
            under = Region(room.left, room.bottom, room.right, room.at(0, 0.56)[1] - 1.45 * em("hero"))
            yield from paragraph(name, under, colors.text, "value", "top", opacity=opacity)
        if self.has_arrow:
            start, end = between.at(0, 0.56), between.at(1, 0.56)
            yield from arrow(start, blend(start, end, asked), colors.quiet, 7)
