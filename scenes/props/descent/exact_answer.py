"""The best line's equation, headed like the readouts beside it."""

from collections.abc import Iterable

from fitreel.stage.frame.layout import GAP, Region
from fitreel.stage.frame.look import theme
from fitreel.stage.marks import Mark
from fitreel.stage.part import Depth, Part
from fitreel.stage.text import Spans, equation_width, width_of, write, write_spans


class ExactAnswer(Part):
    """`constant_name` stands over the equation's last number, or as near to it as there is room."""

    layer = Depth.TEXT

    def __init__(self, room: Region, name: str, equation: Spans, constant_name: str) -> None:
        super().__init__()
        self.room, self.title, self.equation, self.constant_name = room, name, equation, constant_name

    def compose(self) -> Iterable[Mark]:
        room, colors = self.room, theme()
        if not 0 < equation_width(self.equation) <= room.width:
            return  # the dashed line is the answer then
        terms = list(
            write_spans(self.equation, room.at(0, 0), "value", "bottom-left", bold=True, within=room)
        )
        yield write(self.title, room.at(0, 1), colors.best, anchor="top-left", within=room)
        yield from terms
        earliest, latest = room.left + width_of(self.title) + GAP, room.right - width_of(self.constant_name)
        if self.constant_name and earliest <= latest:
            left = min(max(float(terms[-1].points[0]), earliest), latest)
            yield write(self.constant_name, (left, room.top), colors.quiet, anchor="top-left")
