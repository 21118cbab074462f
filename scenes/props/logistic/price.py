"""One dot, the chance that the S gives its answer, and what that costs."""

from functools import partial

import numpy as np

from fitreel.core.dataset import Floats
from fitreel.scenes.props.logistic.answers import answer_marks, ink_of
from fitreel.scenes.props.logistic.one_input import AnswerWorld
from fitreel.scenes.world.scatter import on_top
from fitreel.scenes.world.tags import Tag
from fitreel.scenes.world.valley import Valley
from fitreel.stage.axis import Axis
from fitreel.stage.frame.layout import GAP
from fitreel.stage.live import Dial
from fitreel.stage.markers import Ball
from fitreel.stage.marks import Stroke
from fitreel.stage.motion import WHOLE, Turn, Window
from fitreel.stage.numbers import number, percent
from fitreel.stage.part import Depth, Sketch
from fitreel.stage.series import Curve, Residuals


class OneDot:
    """A `yes` and a `no`: each a dot, a gap and its readings. They are central, so that an S can pass either way."""

    def __init__(self, world: AnswerWorld) -> None:
        scene, plot, colors = world.scene, world.scatter, world.scene.theme
        self._world, (self._beside, room) = world, scene.layout.split(5, 6, gap=3 * GAP)
        self._chances, self.answer = world.heights, Dial(1)
        self.x = [
            float(x[np.abs(plot.x.share(x) - 0.5).argmin()])
            for x in (scene.x[scene.y == each] for each in (0, 1))
        ]
        free = 1 if world.first.slope >= 0 else -1  # the side that is under the S

        def on_the_s(answer: int) -> Floats:
            return plot.point(self.x[answer], self.chance(answer))

        def reading(answer: int) -> str:
            chance = self.chance(0) if answer else 1 - self.chance(0)
            return scene.label("for", answer=scene.label(("no", "yes")[answer]), chance=percent(chance))

        def over_the_no() -> Floats:
            return plot.point(self.x[0], [self.chance(0), 1])

        self.yes = [
            on_top(Ball(lambda: plot.point(self.x[1], 1), colors.data, 12)),
            on_top(Residuals(plot, np.array(self.x[1:]), np.ones(1), world.heights)),
            on_top(Ball(partial(on_the_s, 1), None, 9)),
            Tag(
                lambda: percent(round(self.chance(1), 2)),
                partial(on_the_s, 1),
                plot.inside,
                colors.model,
                (free, -1),
                "title",
            ),
        ]
        self.no = [
            on_top(Sketch(lambda: [answer_marks(0, plot.point(self.x[0], 0), 17)], Depth.MARKER)),
            on_top(Residuals(plot, np.array(self.x[:1]), np.zeros(1), world.heights)),
            on_top(Sketch(lambda: [Stroke(over_the_no(), ink_of(0), 7)])),
            on_top(Ball(partial(on_the_s, 0), None, 9)),
            Tag(partial(reading, 1), partial(on_the_s, 0), plot.inside, colors.model, (free, -1), "large"),
            Tag(
                partial(reading, 0),
                lambda: over_the_no().mean(axis=0),
                plot.inside,
                ink_of(0),
                (-free, 0),
                "value",
            ),
        ]

        self.chart = chart = Valley(
            room, Axis(0, 1, scene.label("given_axis")), self._price, scene.label("price_axis")
        )
        chart.look_at(y=Axis(-0.3, 5)).jump()
        self.curve = Curve(chart, self._price, colors.error, 6, samples=600)
        self.square = [
            Curve(chart, lambda chance: (1 - chance) ** 2, colors.quiet, 3.5, dashed=True),
            Tag(
                scene.label("squared"),
                lambda: chart.point(0.04, 0),
                chart.inside,
                colors.quiet,
                (1, 1),
                "body",
                gap=0,
            ),
        ]
        self.square[0].z_index = Depth.ERRORS
        self.name = Tag(
            scene.label("logarithm"), lambda: chart.on_curve(0.2), chart.inside, colors.error, (1, 1), "large"
        )
        self.price = (
            chart.ball(self._given),
            Tag(
                lambda: f"{scene.label('cost')} {number(float(self._price(np.round(self._given(), 2))))}",
                lambda: chart.on_curve(self._given()) + GAP * np.array([1, 2 * self._given()]),
                chart.inside,
                colors.error,
                (1, 1),
                "title",
            ),
        )

    def make_room(self) -> Turn:
        """For the chart. Over it, the S has no room for words."""
        return self._world.scatter.glide_to(self._beside, not self._world.scene.layout.upright)

    def give(self, chance: float, during: Window = WHOLE) -> Turn:
        """Slides the S until it has this chance of a yes at the dot that is priced."""
        return self._world.take(self._world.first.giving(self.x[round(self.answer())], chance), during=during)

    def chance(self, answer: int) -> float:
        """Of a yes, at the dot that has this answer."""
        return float(self._chances(np.array(self.x[answer])))

    def _given(self) -> float:
        return self.chance(1) if self.answer() else 1 - self.chance(0)

    def _price(self, chance: Floats) -> Floats:
        return -np.log(np.maximum(chance, 1e-9))
