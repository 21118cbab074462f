"""Parts that show words and numbers."""

from collections.abc import Iterable
from typing import Any

from fitreel.core.dataset import Floats
from fitreel.stage.frame.geometry import rounded
from fitreel.stage.frame.layout import GAP, Region
from fitreel.stage.frame.look import Size, em, theme
from fitreel.stage.frame.theme import Color
from fitreel.stage.live import Live, now
from fitreel.stage.marks import Fill, Mark
from fitreel.stage.part import Depth, Part
from fitreel.stage.text import Anchor, Spans, paragraph, write, write_spans


class Label(Part):
    """A line of text, or of coloured spans, at a point. `style` is that of `text.write`."""

    layer = Depth.TEXT

    def __init__(
        self,
        text: Live[str | Spans],
        at: Live[Floats],
        color: Color | None = None,
        size: Size = "body",
        anchor: Anchor = "center",
        **style: Any,
    ) -> None:
        super().__init__()
        self.text, self.at, self.ink = text, at, color or theme().text
        self.size, self.anchor, self.style = size, anchor, style

    def compose(self) -> Iterable[Mark]:
        text = self.text() if callable(self.text) else self.text
        spans = [(text, self.ink)] if isinstance(text, str) else text
        return write_spans(spans, now(self.at), self.size, self.anchor, **self.style)


class Note(Part):
    """Text wrapped into a region."""

    layer = Depth.TEXT

    def __init__(
        self,
        text: Live[str],
        region: Region,
        color: Color | None = None,
        size: Size = "body",
        anchor: Anchor = "center",
        bold: bool = False,
    ) -> None:
        super().__init__()
        self.text, self.region, self.ink = text, region, color
        self.size, self.anchor, self.bold = size, anchor, bold

    def compose(self) -> Iterable[Mark]:
        return paragraph(now(self.text), self.region, self.ink, self.size, self.anchor, bold=self.bold)


class Panel(Part):
    layer = Depth.PANEL

    def __init__(self, region: Region, color: Color | None = None) -> None:
        super().__init__()
        self.region, self.ink = region, color or theme().panel
        self.inside = region.inset(1.5 * GAP)

    def compose(self) -> Iterable[Mark]:
        yield Fill(rounded(self.region), self.ink)


class Readout(Part):
    """A quiet name over a bold value, at the top left of a region."""

    layer = Depth.TEXT

    def __init__(
        self, name: str, value: Live[str], region: Region, color: Color | None = None, size: Size = "value"
    ) -> None:
        super().__init__()
        self.title, self.value, self.region, self.ink, self.size = name, value, region, color, size

    @staticmethod
    def height_at(size: Size = "value") -> float:
        return 1.35 * em("small") + 0.8 * em(size)

    def compose(self) -> Iterable[Mark]:
        x, top = self.region.at(0, 1)
        yield write(self.title, (x, top), theme().quiet, "small", "top-left", within=self.region)
        at = (x, top - self.height_at(self.size))
        yield write(now(self.value), at, self.ink, self.size, "bottom-left", bold=True, within=self.region)
