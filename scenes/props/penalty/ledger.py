"""What stands beside the curve, and then beside the map: what is paid, and two readings."""

from fitreel.scenes.world.tags import Tag
from fitreel.stage.formula import Formula
from fitreel.stage.frame.layout import GAP, RIGHT, Layout, Region
from fitreel.stage.frame.look import Size, em, theme
from fitreel.stage.frame.theme import Color
from fitreel.stage.live import Live


class Ledger:
    """A column at the left, or a band at the top. It leaves the room `subject`."""

    def __init__(self, layout: Layout) -> None:
        if layout.upright:
            band, self.subject = layout.stage.cut_top(5.8 * em("body"), gap=1.5 * GAP)
            self._page, readings = band.columns(1, 1)
            self._slots = readings.rows(1, 1, gap=GAP / 2)
        else:
            column, self.subject = layout.split(1, 2.7)
            self._page, readings = column.inset(0, GAP).rows(1, 1, gap=2 * GAP)
            self._slots = readings.inset(0, GAP).rows(1, 1)
        self._page = self._page.cut_top(min(7 * em("body"), self._page.height), gap=0)[0]
        self._lines = self._page.rows(1, 1.4, 1, gap=0)
        self._size: Size = "large" if layout.upright else "title"

    def model(self, source: str) -> Formula:
        return Formula(source, self._page, anchor="top-left")

    def misses(self, words: str) -> Tag:
        return _line(words, self._lines[0], theme().error)

    def charge(self, source: str) -> Formula:
        return Formula(source, self._lines[1], anchor="left")

    def price(self, words: Live[str]) -> Tag:
        return _line(words, self._lines[2], theme().model)

    def reading(self, slot: int, name: str, value: Live[str], ink: Color) -> Tag:
        return _line(value, self._slots[slot], ink, self._size, name)


def _line(words: Live[str], room: Region, ink: Color, size: Size = "large", note: str = "") -> Tag:
    return Tag(words, room.at(0, 0.5), room, ink, RIGHT, size, note=note, gap=0)
