"""The film's question in words: an x, and a y that is not known."""

from collections.abc import Iterable
from dataclasses import replace

from fitreel.core.dataset import Dataset, Floats
from fitreel.scenes.props.shared.query import question_mark
from fitreel.stage.frame.layout import GAP, UP, Layout
from fitreel.stage.frame.look import em, theme
from fitreel.stage.live import Dial, blend
from fitreel.stage.markers import arrow
from fitreel.stage.marks import Mark
from fitreel.stage.part import Depth, Part
from fitreel.stage.text import paragraph, write


class Riddle(Part):
    """An arrow leads from the one to the other, unless they leave a `perch` for a picture. `asked` brings the second."""

    layer, fixed_in_frame = Depth.TEXT, True

    def __init__(self, layout: Layout, dataset: Dataset, x: str, pictured: bool) -> None:
        super().__init__()
        self.names, self.x, self.asked = (dataset.x_column.name, dataset.y_column.name), x, Dial()
        page = replace(layout.stage, top=layout.title.bottom - GAP)
        if layout.upright and pictured:
            words, self.perch = page.inset(0, 0.07 * layout.tallness * page.height).cut_top(
                3.5 * em("hero"), gap=0
            )
            self.rooms, self.level = words.columns(1, 1, gap=GAP), 0.72
        elif layout.upright:
            first, self.perch, second = page.rows(1, 0.4 * layout.tallness + 0.1, 1.15, gap=0)
            self.rooms, self.level = [first, second], 0.68
        else:
            between = page.width * (1 / 7 if not pictured else 0.42 if layout.narrow else 0.5)
            side = (page.width - between) / 2
            left, middle, right = page.columns(side, between, side, gap=GAP)
            self.perch = page.inset(side, 0.16 * page.height) if pictured else middle
            self.rooms, self.level = [left, right], 0.56
        across = self.perch.at(0, self.level), self.perch.at(1, self.level)
        down = self.perch.at(0.5, 1) - GAP / 2 * UP, self.perch.at(0.5, 0)
        self.way: tuple[Floats, ...] = () if pictured else down if layout.upright else across

    def compose(self) -> Iterable[Mark]:
        colors, asked = theme(), self.asked()
        known, unknown = middles = [room.at(0.5, self.level) for room in self.rooms]
        yield write(self.x, known, colors.data, 1.6 * em("hero"), bold=True, within=self.rooms[0])
        yield from question_mark(unknown, 84 * blend(0.6, 1.0, asked), asked)
        for room, middle, name, opacity in zip(self.rooms, middles, self.names, (1.0, asked), strict=True):
            under = replace(room, top=middle[1] - 1.45 * em("hero"))
            yield from paragraph(name, under, colors.text, "value", "top", opacity=opacity)
        if self.way:
            start, end = self.way
            yield from arrow(start, blend(start, end, asked), colors.quiet, 7)
