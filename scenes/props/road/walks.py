"""The walks from the village's houses to a road, and the squares that grow on them."""

from collections.abc import Callable, Iterable

import numpy as np

from fitreel.core.dataset import Floats
from fitreel.stage.frame.geometry import segments
from fitreel.stage.frame.layout import GAP, Region
from fitreel.stage.frame.look import theme
from fitreel.stage.live import Dial, blend
from fitreel.stage.marks import Discs, Mark, Rules, Stroke
from fitreel.stage.part import Depth, Part
from fitreel.stage.series import square_marks, squares_on
from fitreel.stage.text import width_of, write


class Walks(Part):
    """`kerbs` are where the walks meet the road. `areas` are written in the squares that have room for them."""

    layer = Depth.ERRORS

    def __init__(
        self, homes: Floats, kerbs: Callable[[], Floats], areas: Callable[[], list[str]], region: Region
    ) -> None:
        super().__init__()
        self.homes, self.kerbs, self.areas, self.region = homes, kerbs, areas, region
        self.squared = Dial(0)

    def compose(self) -> Iterable[Mark]:
        homes, kerbs, region = self.homes, self.kerbs(), self.region
        if squared := self.squared():
            corners = squares_on(homes, kerbs, squared, region.inset(-2 * region.width))
            yield from square_marks(corners, region)
            for square, text in zip(corners, self.areas(), strict=True):
                width, middle = np.ptp(square[:, 0]), square.mean(axis=0)
                roomy = width_of(text, "body", bold=True) + 2 * GAP < width < region.height / 2
                if roomy and region.inset(3 * GAP, GAP).holds(middle):
                    yield write(text, middle, None, "body", bold=True)
        tips = blend(homes, kerbs, self.drawn())
        yield Rules(segments(homes, tips), theme().error, 5, clip=region)
        yield Discs(tips, theme().error, 7, clip=region)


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
