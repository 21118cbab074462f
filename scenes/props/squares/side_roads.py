"""The extra beats of `squares`: what squaring does to one error, an outlier, and bell-shaped noise."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from fitreel.core.dataset import Floats
from fitreel.core.studies.squares import Handful
from fitreel.scenes.film.scene import FilmScene
from fitreel.scenes.props.squares.bells import Bells
from fitreel.scenes.props.squares.line_names import line_name
from fitreel.scenes.props.squares.unit_square import UnitSquare
from fitreel.scenes.world.scatter import ModelLine, on_top
from fitreel.scenes.world.tags import Tag
from fitreel.stage.frame.layout import DOWN
from fitreel.stage.frame.look import em
from fitreel.stage.live import Derived, Dial, blend, now
from fitreel.stage.markers import Ring
from fitreel.stage.marks import Stroke
from fitreel.stage.motion import appear, draw, turn
from fitreel.stage.numbers import Digits, number
from fitreel.stage.part import Depth, Part, Sketch
from fitreel.stage.series import Curve, Dots, Function, Squares

LARGE, SMALL = 3, 0.5


class SideRoads:
    def __init__(self, scene: FilmScene, few: Handful, x: Floats, dots: Dots) -> None:
        self.scene, self.world, self.few, self.x, self.dots = scene, scene.world, few, x, dots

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

        dots = scatter.dots(self.x, lambda: moved().y, len(self.x))
        with scene.beat("fits"):
            scene.show(scatter, dots, world.fill_the_frame(), seconds=1.2)
            first, second = self.name_the_fits(by_squares, by_absolute, row, far)
            scene.play(draw(ModelLine(scatter, by_squares)), appear(first), run_time=0.9)
            scene.play(
                draw(on_top(Curve(scatter, by_absolute, colors.text, 4, dashed=True, samples=2))),
                appear(second),
                run_time=0.9,
            )
        squares_shift, absolute_shift = few.shifts(few.moved(row, far))
        hand = on_top(Ring(lambda: scatter.point(self.x[row], moved().y[row]), colors.data, 26))
        left_behind = scatter.dots(self.x[[row]], few.y[[row]], len(self.x), hollow=True)
        way = Sketch(
            lambda: [
                Stroke(scatter.point(self.x[row], [few.y[row], moved().y[row]]), colors.data, 3, (2, 10))
            ],
            Depth.ERRORS,
        )
        left_behind.z_index -= 0.5  # under the dot that leaves it
        with scene.beat("drag", says="drag_apart" if absolute_shift < 0.7 * squares_shift else "drag_alike"):
            scene.play(draw(hand), run_time=0.5)
            scene.add(left_behind, on_top(way))
            scene.play(turn(dragged, 1), run_time=3)

    def name_the_fits(self, by_squares: Function, by_absolute: Function, row: int, far: float) -> list[Tag]:
        scene, few, scatter = self.scene, self.few, self.world.scatter
        heights = np.linspace(few.y[row], far, 13)
        dots = np.vstack([scatter.point(self.x, few.y), scatter.point(self.x[row], heights)])
        moments = [
            [partial(self.world.knobs.heights, line) for line in (each.least_squares, each.least_absolute)]
            for each in (few.moved(row, height) for height in heights[::4])
        ]
        first = line_name(scatter, scene.label("least_squares"), scene.theme.model, by_squares, moments, dots)
        moments = [lines[::-1] for lines in moments]
        name = scene.label("least_absolute")
        return [first, line_name(scatter, name, scene.theme.text, by_absolute, moments, dots, [first])]

    def ring_the_bells(self) -> None:
        scene, world, few, scatter = self.scene, self.world, self.few, self.world.scatter
        # The likeliest line is the same for any size of noise, so a near-perfect fit is given a visible one.
        noise = max(float(np.sqrt(np.mean(few.errors(few.least_squares) ** 2))), scatter.y.span / 16)
        tilt = np.array([0, 2.2 * noise / np.linalg.norm(few.x)])
        bells = on_top(Bells(scatter, self.x, few.y, world.heights, noise))
        # A narrow plot has no room between its bells.
        band, below = world.stage.cut_top(2.2 * em("title"))
        plot, room = (below, band) if scene.layout.upright else (world.stage, scatter.inside)
        odds = world.scatter_tag(
            lambda: Digits(places=2, power=0)(few.likelihood(world.recorded(), noise)),
            lambda: now(room).at(0.5, 1),
            scene.theme.data,
            DOWN,
            size="title",
            note=scene.label("likelihood"),
            within=room,
        )
        with scene.beat("bell"):
            scene.show(
                *(part for part in scene.plot if part is not world.dots),
                self.dots,
                world.line,
                odds,
                world.fill_the_frame(plot),
                world.move_to(few.least_squares - tilt),
                seconds=1.2,
            )
            scene.play(draw(bells), run_time=0.9)
            scene.play(world.move_to(few.least_squares + tilt), run_time=2)
            scene.play(world.move_to(few.least_squares), run_time=1.2)
