"""R² as an area: the mean's average square, and what a fit leaves of it."""

from collections.abc import Callable, Iterable

import numpy as np

from fitreel.scenes.world.equation import Term
from fitreel.scenes.world.mean_square import MeanSquare
from fitreel.scenes.world.scatter import on_top
from fitreel.scenes.world.tags import Tag
from fitreel.scenes.world.world import World
from fitreel.stage.frame.layout import GAP, RIGHT, Region
from fitreel.stage.frame.look import em, theme
from fitreel.stage.labels import Label
from fitreel.stage.live import Dial, blend
from fitreel.stage.marks import Fill, Mark, Stroke
from fitreel.stage.numbers import Digits, percent
from fitreel.stage.part import Depth, Part
from fitreel.stage.series import DASHED, Squares, squares_on

_MOST_PLACES = 5


def r_squared_text(share: float) -> str:
    """To two places, or more where those would read as a perfect fit."""
    places = next((places for places in range(2, _MOST_PLACES) if round(share, places) < 1), _MOST_PLACES)
    return "1" if share == 1 else Digits(places, 0)(share)


class Share(Part):
    """The outline of the mean's square. `square` shrinks inside it, and `lit` fills what that has given up."""

    layer = Depth.AREA

    def __init__(
        self, world: World, room: Region, squares: Squares, cost: Callable[[], float], names: tuple[str, str]
    ) -> None:
        """`cost` is now the mean's, and will become the fit's. The square has the plot's scale until it is `enlarged`."""
        super().__init__()
        scene, colors, self.lit = world.scene, theme(), Dial()
        self.enlarged = Dial(1)
        costs, self.share = (scene.problem.variance, scene.problem.best_cost), scene.problem.r_squared
        picture, *cells = _rooms(room, scene.layout.upright)

        def side() -> float:
            plot, largest = squares.plot, picture.width / max(costs) ** 0.5
            scale = blend(min(plot.area.height / plot.y.span, largest), largest, self.enlarged())
            return float(scale * cost() ** 0.5)

        self.square = on_top(
            MeanSquare(
                lambda: squares_on(*squares.ends(), 1, squares.plot.area),
                side,
                lambda: picture.at(0, 0) + side() / 2,
                scene.layout.frame,
            )
        )
        self.before, self.texts = self.square.box(), [*map(world.digits.cost, costs)]
        self.tags = [
            Tag(f"{scene.label('cost')} {text}", cell.at(0, 0.5), cell, ink, RIGHT, "title", note=name, gap=0)
            for text, cell, ink, name in zip(
                self.texts, cells, (colors.text, colors.error), names, strict=True
            )
        ]
        self.enlarged.value = 0
        self.names = [
            Label(name, cell.at(0, 0.5), tag.ink, "large", "left", within=cell)
            for name, cell, tag in zip(names, cells, self.tags, strict=True)
        ]

    def percentage(self) -> Tag:
        """In the corner that is given up first."""
        room = self.before.inset(GAP)
        is_crowded = self.before.top - self.square.box().top < em("title") + GAP
        return Tag(percent(self.share), room.at(1, 1), room, None, size="title", plate=is_crowded)

    def working(self) -> list[Term]:
        colors, (before, after) = theme(), (tag.box().at(0.6, 0.3) for tag in self.tags)
        return [
            Term("R²", colors.best),
            Term(" = 1 − "),
            Term(self.texts[1], colors.error, after),
            Term(" ÷ "),
            Term(self.texts[0], None, before),
            Term(" ≈ "),
            Term(r_squared_text(self.share), colors.best, self.percentage().box().center),
        ]

    def compose(self) -> Iterable[Mark]:
        colors, left = theme(), self.square.box()
        if left.width < self.before.width:
            holed = np.array([self.before.corners, left.corners[::-1]])
            yield Fill(holed, colors.best, opacity=0.35 * self.lit())
        yield Stroke(self.before.corners, colors.text, 3, DASHED, closed=True)


def _rooms(room: Region, upright: bool) -> list[Region]:
    """A square, the room for the mean's cost, and that for the fit's: beside the square, or over and under it."""
    words = em("title") + 1.5 * em("body")
    if upright:
        side = min(room.height, 0.42 * room.width)
        row = Region.around(room.center, room.width, max(side, 2 * words + GAP))
        picture, column = row.columns(side, room.width - side - 1.5 * GAP, gap=1.5 * GAP)
        return [Region.around(picture.center, side, side), *column.rows(1, 1)]
    side = min(room.width, room.height - 2 * (words + GAP))
    first, picture, second = Region.around(room.center, room.width, side + 2 * (words + GAP)).rows(
        words, side, words
    )
    return [Region(picture.left, picture.bottom, picture.left + side, picture.top), first, second]
