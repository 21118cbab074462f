"""The walks from the village's houses to a road, and the squares that grow on them."""

from collections.abc import Callable, Iterable

import numpy as np

from fitreel.core.dataset import Floats
from fitreel.stage.frame.geometry import segments
from fitreel.stage.frame.layout import Region
from fitreel.stage.frame.look import theme
from fitreel.stage.live import Dial, blend
from fitreel.stage.marks import Discs, Mark, Rules, Stroke
from fitreel.stage.part import Depth, Part
from fitreel.stage.series import square_marks, squares_on


class Walks(Part):
    """`kerbs` are where the walks meet the road."""

    layer = Depth.ERRORS

    def __init__(self, homes: Floats, kerbs: Callable[[], Floats], region: Region) -> None:
        super().__init__()
        self.homes, self.kerbs, self.region, self.squared = homes, kerbs, region, Dial(0)

    def squares(self) -> Floats:
        return squares_on(self.homes, self.kerbs(), self.squared(), self.region.inset(-2 * self.region.width))

    def middle(self, house: int) -> Floats:
        middle: Floats = self.squares()[house].mean(axis=0)
        return middle

    def compose(self) -> Iterable[Mark]:
        if self.squared():
            yield from square_marks(self.squares(), self.region)
        tips = blend(self.homes, self.kerbs(), self.drawn())
        yield Rules(segments(self.homes, tips), theme().error, 7, clip=self.region)
        yield Discs(tips, theme().error, 9, clip=self.region)


class Shortcuts(Part):
    """The shortest way from each house to the road, which is not what a cost measures."""

    layer = Depth.ERRORS

    def __init__(self, walks: Walks) -> None:
        super().__init__()
        self.walks = walks

    def compose(self) -> Iterable[Mark]:
        homes, kerbs = self.walks.homes, self.walks.kerbs()
        along = kerbs[-1] - kerbs[0]
        nearest = kerbs + np.outer((homes - kerbs) @ along / (along @ along), along)
        yield Stroke(segments(homes, blend(homes, nearest, self.drawn())), theme().text, 3, (6, 9))
