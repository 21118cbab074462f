"""A headed panel that can move and change size."""

from collections.abc import Iterable

from fitreel.stage.frame.geometry import rounded
from fitreel.stage.frame.layout import GAP, Region
from fitreel.stage.frame.look import em, theme
from fitreel.stage.live import Dial, Live, now
from fitreel.stage.marks import Fill, Mark, Stroke
from fitreel.stage.part import Depth, Part
from fitreel.stage.text import write


class Card(Part):
    """A bold name, an optional quiet note under it, and room `inside` for a picture."""

    layer = Depth.PANEL

    def __init__(self, region: Live[Region], name: str = "", note: str = "") -> None:
        super().__init__()
        self.region, self.title, self.note = region, name, note
        self.chosen = Dial()  # at 1 it is framed

    def _rooms(self) -> list[Region]:
        height = em("large") + (1.3 * em("small") if self.note else 0)
        return now(self.region).inset(1.25 * GAP).cut_top(height, gap=1.5 * GAP)

    def head(self) -> Region:
        return self._rooms()[0]

    def inside(self) -> Region:
        return self._rooms()[1]

    def compose(self) -> Iterable[Mark]:
        head = self.head()
        yield Fill(rounded(now(self.region)), theme().panel)
        if chosen := self.chosen():
            yield Stroke(rounded(now(self.region)), theme().text, 3, closed=True, opacity=chosen)
        yield write(self.title, head.at(0, 1), None, "large", "top-left", bold=True, within=head)
        yield write(self.note, head.at(0, 0), theme().quiet, "small", "bottom-left", within=head)
