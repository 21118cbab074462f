"""A formula followed by the number that it comes to."""

from collections.abc import Iterable

from fitreel.stage.formula import Formula
from fitreel.stage.frame.layout import GAP, RIGHT, Region
from fitreel.stage.frame.look import Size
from fitreel.stage.frame.theme import Color
from fitreel.stage.marks import Mark
from fitreel.stage.text import fitted_size, width_of, write


class Evaluated(Formula):
    """The pair stands `across` the region: 0 at its left, 0.5 in its middle."""

    def __init__(
        self, source: str, value: str, region: Region, color: Color, size: Size, across: float = 0
    ) -> None:
        self.value, self.ink = f"= {value}", color
        self.value_size = fitted_size(self.value, "large", 0.6 * region.width, bold=True)
        needed = width_of(self.value, self.value_size, bold=True) + GAP / 2
        super().__init__(source, region.columns(region.width - needed, needed, gap=0)[0], size, (across, 0.5))

    def compose(self) -> Iterable[Mark]:
        yield from super().compose()
        at = self.corner + self.size * self.maths.width * RIGHT + (GAP / 2, self.size * self.maths.height / 2)
        yield write(self.value, at, self.ink, self.value_size, "left", bold=True)
