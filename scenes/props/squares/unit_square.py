"""What squaring does to one error."""

from collections.abc import Iterable

import numpy as np

from fitreel.stage.frame.geometry import pairs, segments
from fitreel.stage.frame.layout import GAP, RIGHT, UP, Region
from fitreel.stage.frame.look import em, theme
from fitreel.stage.live import Dial, blend, phase
from fitreel.stage.marks import Fill, Mark, Rules, Stroke
from fitreel.stage.numbers import number
from fitreel.stage.part import Part
from fitreel.stage.series import Squares, squares_on
from fitreel.stage.text import write


class UnitSquare(Part):
    """A square of side `size`, over a grid of unit squares that is `most` across, with its side and area.

    As it is drawn, it comes from the largest of the `source` squares.
    """

    def __init__(self, region: Region, most: float, source: Squares) -> None:
        super().__init__()
        squares = map(Region.bounding, squares_on(*source.ends(), 1, source.plot.area))
        self.start = max(squares, key=lambda square: square.height).corners
        room, self.strip = region.inset(0, GAP / 2).cut_bottom(em("title"), gap=1.5 * GAP)
        side = min(room.width - 8 * GAP, room.height)
        self.board, self.size, self.most = Region.around(room.center, side, side), Dial(1), Dial(most)

    def compose(self) -> Iterable[Mark]:
        colors, board = theme(), self.board
        corner, unit = board.at(0, 0), board.width / self.most()
        landed = phase(self.drawn(), 0.7, 1)
        side, whole = self.size() * unit, int(self.most())
        across, up = corner[:, None] + np.arange(whole + 1) * unit
        upright = segments(pairs(across, board.bottom), pairs(across, board.top))
        level = segments(pairs(board.left, up), pairs(board.right, up))
        yield Rules(np.vstack([upright, level]), colors.quiet, opacity=0.5 * landed)
        yield write("1", corner + unit - GAP / 2, colors.quiet, "body", "top-right", opacity=landed)
        square = blend(self.start, Region.bounding([corner, corner + side]).corners, self.drawn())
        yield Fill(square, colors.error, opacity=0.25)
        yield Stroke(square, colors.error, 2.5, closed=True)
        yield Stroke(square[[0, 3]], colors.error, 8)
        length, area = (number(round(self.size(), 1) ** power) for power in (1, 2))
        yield write(
            length,
            corner + UP * side / 2 - RIGHT * GAP,
            colors.error,
            "value",
            "right",
            bold=True,
            opacity=landed,
        )
        yield write(f"{length}² = {area}", self.strip.center, None, "title", bold=True, opacity=landed)
