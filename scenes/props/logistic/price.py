"""One dot, the chance that the S gives its answer, and what that costs."""

from functools import partial

import numpy as np

from fitreel.core.dataset import Floats
from fitreel.scenes.props.logistic.answers import Rows, answer_marks, ink_of
from fitreel.scenes.props.logistic.one_input import AnswerWorld
from fitreel.scenes.world.scatter import on_top
from fitreel.scenes.world.tags import Tag
from fitreel.scenes.world.valley import Valley
from fitreel.stage.axis import Axis
from fitreel.stage.frame.layout import GAP
from fitreel.stage.live import Dial, Live, blend
from fitreel.stage.marks import Discs, Mark, Stroke
from fitreel.stage.motion import WHOLE, Turn, Window
from fitreel.stage.numbers import number, percent
from fitreel.stage.part import Depth, Part, Sketch
from fitreel.stage.series import DASHED, Curve


class OneDot:
    """A `yes` and a `no`: each a dot, its chance and its readings. They are central, so that an S can pass either way."""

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

        def share(answer: int) -> Floats:
            """The S parts the way from 0 to 1: a yes is given what is under it, and a no the rest."""
            return plot.point(self.x[answer], [1 - answer, self.chance(answer)])

        def marks(answer: int) -> list[Mark]:
            return [
                Stroke(plot.point(self.x[answer], [0, 1]), colors.quiet, 2, DASHED),
                Stroke(share(answer), ink_of(answer), 9),
                answer_marks(answer, plot.point(self.x[answer], answer), 16),
                Discs(on_the_s(answer), colors.model, 9),
            ]

        def reading(answer: int, at: int) -> str:
            chance = percent(round(self.chance(at) if answer else 1 - self.chance(at), 2))
            return scene.label("for", answer=scene.label(("no", "yes")[answer]), chance=chance)

        def tag(answer: int, at: int, place: Live[Floats], side: tuple[float, float]) -> Tag:
            return Tag(partial(reading, answer, at), place, plot.inside, ink_of(answer), side)

        self.no, self.yes = (
            [
                on_top(Sketch(partial(marks, answer), Depth.MARKER)),
                tag(1, answer, partial(on_the_s, answer), (free, -1)),
            ]
            for answer in (0, 1)
        )
        self.no.append(tag(0, 0, lambda: share(0).mean(axis=0), (-free, 0)))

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

    def average(self, words: Live[str], landed: Dial) -> tuple[Turn, Part, list[Part]]:
        """Under the first S: a zoom to fit, a copy of every row that has `landed` on its cost, and their level."""
        world, chart, y = self._world, self.chart, self._world.scene.y
        given = np.abs(1 - y - world.first.chances(world.scene.x))
        cost = float(world.objective.cost(world.first.weights(world.problem)))
        top, ink = 1.25 * max(float(self._price(given).max()), cost, 1.6), world.scene.theme.text
        rows = Rows(lambda: blend(world.on_the_plot(), chart.on_curve(given), landed()), y, 8)
        level = Curve(chart, lambda x: 0 * x + cost, ink, 3, dashed=True, samples=2)
        name = Tag(
            words, lambda: chart.point(0, cost), chart.inside, world.scene.theme.error, (1, 1), gap=0.7 * GAP
        )
        return chart.look_at(y=Axis(-0.06 * top, top)), rows, [level, name]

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
