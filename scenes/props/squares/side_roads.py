"""The extra beats of `squares`: what squaring does to one error, an outlier, and bell-shaped noise."""

from collections.abc import Sequence

import numpy as np

from fitreel.core.dataset import Floats
from fitreel.core.studies.squares import Handful
from fitreel.scenes.film.scene import FilmScene
from fitreel.scenes.props.squares.bells import Bells
from fitreel.scenes.props.squares.unit_square import UnitSquare
from fitreel.scenes.world.scatter import ModelLine, on_top
from fitreel.scenes.world.tags import Tag
from fitreel.stage.frame.layout import DOWN, GAP, UP
from fitreel.stage.frame.theme import Color
from fitreel.stage.live import Derived, Dial, blend
from fitreel.stage.markers import Ring
from fitreel.stage.motion import appear, draw, turn
from fitreel.stage.numbers import number
from fitreel.stage.part import Part
from fitreel.stage.series import Curve, Dots, Function, Squares

LARGE, SMALL = 3, 0.5


class SideRoads:
    def __init__(self, scene: FilmScene, few: Handful, x: Floats, dots: Dots) -> None:
        self.scene, self.world, self.few, self.x, self.dots = scene, scene.world, few, x, dots
        self.plot = [part for part in scene.plot if part is not scene.world.dots]

    def square_two_errors(self, inset: Sequence[Part], squares: Squares) -> None:
        scene, board = self.scene, UnitSquare(self.world.subject, LARGE, squares)
        scene.next_picture(*inset)
        with scene.beat("large", error=number(LARGE), square=number(LARGE**2)):
            scene.play(draw(board), run_time=0.8)
            scene.play(turn(board.size, LARGE), run_time=1.5)
        with scene.beat("small", error=number(SMALL), square=number(SMALL**2)):
            scene.play(turn(board.size, SMALL), run_time=1.5)
            scene.play(turn(board.most, 1), run_time=0.9)

    def drag_an_outlier(self) -> None:
        scene, world, few, scatter, dragged = self.scene, self.world, self.few, self.world.scatter, Dial()
        up, colors = scatter.home[1], scene.theme
        row, far = few.telling_move((up.low + 0.16 * up.span, up.high - 0.04 * up.span))
        moved = Derived(lambda: few.moved(row, blend(few.y[row], far, dragged())))

        def by_squares(x: Floats) -> Floats:
            return world.knobs.heights(moved().least_squares, x)

        def by_absolute(x: Floats) -> Floats:
            return world.knobs.heights(moved().least_absolute, x)

        def name(key: str, line: Function, share: float, ink: Color, clear_of: Sequence[Tag] = ()) -> Tag:
            x = np.array(scatter.x.low + share * scatter.x.span)
            return world.scatter_tag(
                scene.label(key),
                lambda: scatter.point(x, line(x)),
                ink,
                UP,
                size="large",
                gap=2 * GAP,
                clear_of=clear_of,
            )

        first = name("least_squares", by_squares, 0.7, colors.model)
        dots = scatter.dots(self.x, lambda: moved().y, len(self.x))
        with scene.beat("fits"):
            scene.show(*self.plot, dots, world.fill_the_frame(), seconds=1.2)
            scene.play(draw(ModelLine(scatter, by_squares)), appear(first), run_time=0.9)
            scene.play(
                draw(on_top(Curve(scatter, by_absolute, colors.text, 4, dashed=True, samples=2))),
                appear(name("least_absolute", by_absolute, 0.3, colors.text, [first])),
                run_time=0.9,
            )
        squares_shift, absolute_shift = few.shifts(few.moved(row, far))
        hand = on_top(Ring(lambda: scatter.point(self.x[row], moved().y[row]), colors.data, 26))
        with scene.beat("drag", says="drag_apart" if absolute_shift < 0.7 * squares_shift else "drag_alike"):
            scene.play(draw(hand), run_time=0.5)
            scene.play(turn(dragged, 1), run_time=3)

    def ring_the_bells(self) -> None:
        scene, world, few, scatter = self.scene, self.world, self.few, self.world.scatter
        # The likeliest line is the same for any size of noise, so a near-perfect fit is given a visible one.
        noise = max(float(np.sqrt(np.mean(few.errors(few.least_squares) ** 2))), scatter.y.span / 16)
        tilt = np.array([0, 2.2 * noise / np.linalg.norm(few.x)])
        bells = on_top(Bells(scatter, self.x, few.y, world.heights, noise))
        odds = world.scatter_tag(
            lambda: f"{few.likelihood(world.recorded(), noise):.2f}",
            lambda: scatter.inside().at(0.5, 1),
            scene.theme.data,
            DOWN,
            size="title",
            note=scene.label("likelihood"),
        )
        with scene.beat("bell"):
            scene.show(
                *self.plot,
                self.dots,
                world.line,
                odds,
                world.fill_the_frame(),
                world.move_to(few.least_squares - tilt),
                seconds=1.2,
            )
            scene.play(draw(bells), run_time=0.9)
            scene.play(world.move_to(few.least_squares + tilt), run_time=2)
            scene.play(world.move_to(few.least_squares), run_time=1.2)
