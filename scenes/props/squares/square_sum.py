"""The squares on the errors, added up and averaged."""

from collections.abc import Iterable

import numpy as np

from fitreel.core.dataset import Floats
from fitreel.scenes.props.squares.signed_errors import PLUS
from fitreel.stage.frame.geometry import pairs
from fitreel.stage.frame.layout import GAP, Region
from fitreel.stage.frame.look import theme
from fitreel.stage.live import Dial, blend, stagger
from fitreel.stage.marks import Fill, Mark, Stroke
from fitreel.stage.part import Depth, Part
from fitreel.stage.series import Squares, square_marks, squares_on

CORNERS = np.array([(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)])


class SquareSum(Part):
    """Copies of the squares, flown into a row.

    `raised` makes room under it, `added` puts in the plus signs, and `averaged` melts it into its mean.
    """

    layer = Depth.MARKER

    def __init__(self, source: Squares, region: Region) -> None:
        super().__init__()
        self.raised, self.added, self.averaged = Dial(), Dial(), Dial()
        self.start = squares_on(*source.ends(), 1, source.plot.area)
        sides, joint = np.ptp(self.start[..., 1], axis=1), 1.7 * GAP
        row, below = region.rows(1, 1)
        scale = min((row.width - joint * (len(sides) - 1)) / sides.sum(), row.height / sides.max(), 1.5)
        self.sides, self.mean_side = sides * scale, float(np.sqrt(np.square(sides).mean())) * scale
        rights = np.cumsum(self.sides + joint) - joint
        rights += row.center[0] - rights[-1] / 2
        self.centres = pairs(rights - self.sides / 2, row.center[1])
        self.joints = pairs(rights[:-1] + joint / 2, row.center[1])
        self.drop = region.center - row.center
        self.mean_at = below.at(0.2, 0.5)
        self.beside_mean = Region(
            self.mean_at[0] + self.mean_side / 2 + 1.5 * GAP, below.bottom, below.right, below.top
        )
        self.room = Region.bounding([region.corners, source.plot.area.corners]).inset(-GAP)

    def _squares(self, centres: Floats, sides: Floats) -> Iterable[Mark]:
        return square_marks(centres[:, None] + CORNERS * sides[:, None, None], self.room)

    def compose(self) -> Iterable[Mark]:
        flown, melted = stagger(self.drawn(), len(self.sides), 0.6), self.averaged()
        homes = self.start.mean(axis=1)
        centres = homes + (self.centres + self.drop * (1 - self.raised()) - homes) * flown[:, None]
        sides = np.ptp(self.start[..., 1], axis=1)
        yield from self._squares(centres, sides + (self.sides - sides) * flown)
        yield Stroke(self.joints[:, None, None] + 0.8 * PLUS, theme().text, 3, opacity=self.added())
        if melted:
            sides = self.sides + (self.mean_side - self.sides) * melted
            squares = blend(self.centres, self.mean_at, melted)[:, None] + CORNERS * sides[:, None, None]
            for square in squares:
                yield Fill(square, theme().error, opacity=0.6 / len(squares))
            yield Stroke(squares, theme().error, 3, closed=True)
