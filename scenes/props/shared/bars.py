"""A short table of live bars."""

from collections.abc import Callable, Iterable, Sequence

from fitreel.core.dataset import Floats
from fitreel.stage.frame.geometry import rounded
from fitreel.stage.frame.layout import GAP, PX, Region
from fitreel.stage.frame.look import theme
from fitreel.stage.frame.theme import Color
from fitreel.stage.live import Live, now
from fitreel.stage.marks import Fill, Mark
from fitreel.stage.part import Depth, Part
from fitreel.stage.text import width_of, write


class Bars(Part):
    """A row each: name, bar and value. A bar is full at `most`. `texts` is read for the values as written."""

    layer = Depth.TEXT

    def __init__(
        self,
        region: Live[Region],
        names: Sequence[str],
        values: Live[Floats],
        texts: Callable[[], Sequence[str]],
        most: float,
        widest_text: str,
        colors: Sequence[Color] | None = None,
    ) -> None:
        super().__init__()
        self.region, self.names, self.values, self.texts, self.most = region, names, values, texts, most
        width = now(region).width
        self.inks = colors or [theme().error] * len(names)
        self.name_room = min(max(width_of(name, "body", bold=True) for name in names), width * 0.4)
        self.bar_room = width - self.name_room - width_of(widest_text, "body") - 1.5 * GAP

    def compose(self) -> Iterable[Mark]:
        for row, name, value, text, ink in zip(
            now(self.region).rows(*[1] * len(self.names), gap=0),
            self.names,
            now(self.values),
            self.texts(),
            self.inks,
            strict=True,
        ):
            left, middle = row.at(0, 0.5)
            yield write(name, (left, middle), theme().data, "body", "left", bold=True, width=self.name_room)
            yield write(text, row.at(1, 0.5), None, "body", "right", opacity=self.drawn())
            left += self.name_room + 0.75 * GAP
            free = row.right - left - width_of(text, "body") - 0.75 * GAP  # a value may outgrow its room
            length = max(min(min(value / self.most, 1) * self.bar_room, free) * self.drawn(), 2 * PX)
            yield Fill(rounded(Region(left, middle - 16 * PX, left + length, middle + 16 * PX), 6), ink)
