"""One yes, the chance that the S gives it, and what that costs."""

import numpy as np

from fitreel.core.dataset import Floats
from fitreel.scenes.props.logistic.pictures import OverOneAxis
from fitreel.scenes.world.scatter import on_top
from fitreel.scenes.world.tags import Tag
from fitreel.scenes.world.valley import Valley
from fitreel.stage.axis import Axis
from fitreel.stage.frame.layout import GAP, Region
from fitreel.stage.markers import Ball
from fitreel.stage.numbers import number, percent
from fitreel.stage.series import Curve, Function, Residuals

_DEAREST = 5.0  # the top of the chart


def _price(chance: Floats | float) -> Floats:
    return np.asarray(-np.log(np.maximum(chance, 1e-9)))


class OneYes:
    """It is the one nearest to the middle of the plot, so that an S can pass it on either side."""

    def __init__(self, picture: OverOneAxis, chances: Function, room: Region) -> None:
        scene, plot, colors = picture.scene, picture.plot, picture.scene.theme
        yeses = scene.x[scene.y == 1]
        self.x, self._chances = float(yeses[np.abs(plot.x.share(yeses) - 0.5).argmin()]), chances

        def on_the_s() -> Floats:
            return plot.point(self.x, self.chance())

        self.dot = on_top(Ball(lambda: plot.point(self.x, 1), colors.data, 12))
        self.gap = on_top(Residuals(plot, np.array([self.x]), np.ones(1), chances))
        below = (1 if np.diff(chances(picture.along[[0, -1]])) >= 0 else -1, -1)
        self.reading = (
            on_top(Ball(on_the_s, None, 9)),
            Tag(
                lambda: percent(round(self.chance(), 2)), on_the_s, plot.inside, colors.model, below, "title"
            ),
        )

        self.chart = chart = Valley(
            room, Axis(0, 1, scene.label("given_axis")), _price, scene.label("price_axis")
        )
        chart.look_at(y=Axis(-0.06 * _DEAREST, _DEAREST)).jump()
        self.curve = Curve(chart, _price, colors.error, 6, samples=600)
        self.price = (
            chart.ball(self.chance),
            Tag(
                lambda: f"{scene.label('cost')} {number(float(_price(round(self.chance(), 2))))}",
                lambda: chart.on_curve(self.chance()) + GAP * np.array([1, 2 * self.chance()]),
                chart.inside,
                colors.error,
                (1, 1),
                "title",
            ),
        )

    def chance(self) -> float:
        return float(self._chances(np.array(self.x)))
