"""R² as an area: the mean's average square, and what a fit leaves of it."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace

import numpy as np

from fitreel.core.dataset import Floats
from fitreel.core.rounding import tidy
from fitreel.scenes.world.mean_square import MeanSquare
from fitreel.scenes.world.scatter import Scatter, on_top
from fitreel.scenes.world.tags import Tag
from fitreel.scenes.world.world import World
from fitreel.stage.formula import Formula
from fitreel.stage.frame.layout import ANYWHERE, GAP, RIGHT, Region
from fitreel.stage.frame.look import em, theme
from fitreel.stage.labels import Label
from fitreel.stage.live import Dial, blend, phase
from fitreel.stage.marks import Fill, Letters, Mark, Stroke
from fitreel.stage.numbers import Digits, number, percent
from fitreel.stage.part import Depth, Part, Sketch
from fitreel.stage.series import DASHED, Squares, squares_on

_MOST_PLACES = 5


def r_squared_text(share: float) -> str:
    """To two places, or more where those would read as a perfect fit."""
    places = next((places for places in range(2, _MOST_PLACES) if round(share, places) < 1), _MOST_PLACES)
    return "1" if share == 1 else Digits(places, 0)(share)


class Working(Formula):
    """Drawn in, its numbers fly from where they stand in the picture, and then the rest is written round them."""

    def __init__(self, source: str, room: Region, origins: Mapping[str, Floats], stage: Region) -> None:
        super().__init__(source, room, 1.5 * em("title"))
        self.origins, self.stage = origins, stage
        on_top(self)

    def compose(self) -> Iterable[Mark]:
        drawn = self.drawn()
        for tag, mark in zip(self.terms, super().compose(), strict=True):
            assert isinstance(mark, Letters)
            if tag not in self.origins:
                yield replace(mark, opacity=phase(drawn, 0.75, 1))
                continue
            start, box = 0.15 + 0.12 * [*self.origins].index(tag), mark.bounds or self.stage
            way = self.stage.inset(box.width / 2, box.height / 2).nearest(self.origins[tag]) - box.center
            left = phase(drawn, start + 0.42, start)
            # Each gets into its own lane first, so that it passes over none that has landed.
            points = mark.points + way * left ** np.where(np.abs(way) < np.abs(way).max(), 3, 1)
            within = ANYWHERE if left else mark.within
            yield replace(mark, points=points, opacity=phase(drawn, 0.08, 0.15), within=within)


class Share(Part):
    """The outline of the mean's square. `square` shrinks inside it, and `lit` fills what that has given up."""

    layer = Depth.AREA

    def __init__(
        self,
        world: World,
        room: Region,
        squares: Squares,
        cost: Callable[[], float],
        names: tuple[str, str],
        taken: Floats,
    ) -> None:
        """`cost` is now the mean's, and will become the fit's.

        `average` is its square on the plot, at true size and clear of these points. `square` is a copy, to be `enlarged`.
        """
        super().__init__()
        scene, colors, self.lit = world.scene, theme(), Dial()
        self.enlarged, self.stage, plot = Dial(1), scene.layout.stage, squares.plot
        costs, self.share = (scene.problem.variance, scene.problem.best_cost), scene.problem.r_squared
        picture, *cells = _rooms(room, scene.layout.upright)
        scale = plot.area.height / plot.y.span
        widest = scale * max(costs) ** 0.5
        times = picture.width / widest
        times = float(int(times)) if times >= 2 else tidy(0.95 * times, 2)
        assert isinstance(plot, Scatter)
        foot = plot.clearing(widest, widest, taken, plot.area.nearest(picture.center)) - widest / 2

        def square(enlarged: Callable[[], float]) -> MeanSquare:
            def side() -> float:
                return float(blend(1, times, enlarged()) * scale * cost() ** 0.5)

            return on_top(
                MeanSquare(
                    lambda: squares_on(*squares.ends(), 1, plot.area),
                    side,
                    lambda: blend(foot, picture.at(0, 0), enlarged()) + side() / 2,
                    scene.layout.frame,
                )
            )

        self.average, self.square = square(lambda: 0), square(self.enlarged)
        self.before, self.texts = self.square.box(), [*map(world.digits.cost, costs)]
        self.rays = on_top(Sketch(self._rays, Depth.AXES))
        self.times = Tag(
            scene.label("magnified", times=number(times)),
            self.before.at(1, 1),
            self.before.inset(GAP / 2),
            None,
            size="body",
        )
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

    def _rays(self) -> Iterable[Mark]:
        """From the two corners of the true square that are outermost, as its copy sees them."""
        small, large = self.average.box(), self.square.box()
        way = large.center - small.center
        outermost = np.argsort(small.corners @ (-way[1], way[0]))[[0, -1]]
        ends = np.stack([small.corners[outermost], large.corners[outermost]])
        yield Stroke(ends.swapaxes(0, 1), theme().error, 2, opacity=0.6)

    def percentage(self) -> Tag:
        """In the corner that is given up first."""
        room = self.before.inset(GAP)
        is_crowded = self.before.top - self.square.box().top < em("title") + GAP
        return Tag(percent(self.share), room.at(1, 1), room, None, size="title", plate=is_crowded)

    def working(self, room: Region) -> Working:
        (before, after), share = self.texts, r_squared_text(self.share)
        fraction = f'frac({{{{ "{after}" : error }}}}, {{{{ "{before}" : text }}}})'
        source = f'{{{{ R^2 : best }}}} = 1 - {fraction} approx {{{{ "{share}" : best_2 }}}}'
        origins = {"error": self.tags[1], "text": self.tags[0], "best_2": self.percentage()}
        return Working(
            source, room, {term: tag.box().at(0.7, 0.3) for term, tag in origins.items()}, self.stage
        )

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
        return [Region.around(picture.center, side, side), *column.rows(1, 1)[::-1]]  # as in their fraction
    side = min(room.width, room.height - 2 * (words + GAP))
    first, picture, second = Region.around(room.center, room.width, side + 2 * (words + GAP)).rows(
        words, side, words
    )
    return [Region(picture.left, picture.bottom, picture.left + side, picture.top), first, second]
