"""A polynomial trains on the scatter, beside a plot of its cost."""

from dataclasses import replace
from functools import partial

import numpy as np
from numpy.polynomial import Chebyshev

from fitreel.core.dataset import Floats
from fitreel.core.studies.shared.fitting import Fitting
from fitreel.scenes.film.scene import FilmScene
from fitreel.scenes.props.without_a_map.curves import SAMPLES, Footprints, curve_equation
from fitreel.scenes.props.without_a_map.uphill import Uphill
from fitreel.scenes.without_a_map.telling import Telling
from fitreel.scenes.world.equation import equation_rooms
from fitreel.scenes.world.scatter import ModelLine, on_top
from fitreel.scenes.world.tags import Tag
from fitreel.stage.cost_history import CostHistory
from fitreel.stage.frame.layout import DOWN, GAP, RIGHT, UP, Region
from fitreel.stage.frame.look import em
from fitreel.stage.live import Dial, blend
from fitreel.stage.markers import Ball, Trail
from fitreel.stage.motion import appear, draw, turn, vanish
from fitreel.stage.part import Part
from fitreel.stage.playback import Playback
from fitreel.stage.series import Curve, Residuals


class OnACurve(Telling):
    subject = "curve"

    def __init__(self, scene: FilmScene, fitting: Fitting) -> None:
        super().__init__(scene, fitting)
        scatter, layout = self.world.scatter, scene.layout
        self.playback, self.bent, self.started = Playback(self.run), Dial(), Dial()
        self.curve = ModelLine(scatter, self.heights, SAMPLES)
        self.errors = on_top(Residuals(scatter, scene.x, scene.y, self.heights))
        self.main, side = layout.split(2.9, 1, upright=(2.2, 1))
        if not layout.upright:
            self.head, side = side.rows(1, 7)[1].cut_top(2 * em("title"), gap=0)
        elif layout.stage.height > layout.stage.width:
            side, self.head = side.columns(1.5, 1)
        else:  # a square frame has no room for a second plot
            self.main, self.head = layout.stage.cut_bottom(1.8 * em("title"), gap=0)
        self.history = [] if side.overlaps(self.main) else self.cost_by_step(side)

    def cost_by_step(self, room: Region) -> list[Part]:
        """The cost's tag stands by it, and names its heights."""
        scene = self.scene
        plot = CostHistory(
            room, self.run, scene.label("step"), "", lambda name: scene.label("curve_log", name=name).strip()
        )
        path = Trail(plot.route, self.playback.step, scene.theme.error, within=plot.area)
        return [plot, path, Ball(path.tip, radius=9, within=plot.area)]

    def heights(self, x: Floats) -> Floats:
        world, across = self.world, self.world.scatter.home[0]
        wave = Chebyshev.basis(self.fitting.training.degree, [across.low, across.high])(x)
        lifts = np.outer((0.7 * world.knobs.size * self.bent(), 0), wave)  # to c, and nothing to m
        tried = world.knobs.heights(world.weights()[:, None] + lifts, x)
        return blend(tried, self.fitting.predict(self.playback.weights(), x), self.started())

    def introduce(self) -> None:
        scene, world = self.scene, self.world
        with scene.beat("knobs", says="curve_knobs", hold=0.5):
            scene.remove(world.line, world.errors)
            scene.add(self.curve, self.errors)
            for bend in (1, -1, 0.5):
                scene.play(turn(self.bent, bend), run_time=1.9)
        scene.named("line", self.curve)

    def start(self) -> None:
        scene, scatter, head = self.scene, self.world.scatter, self.head
        cost = Tag(
            self.cost_words,
            head.at(0.06, 0.5),
            head,
            scene.theme.error,
            RIGHT,
            "title",
            gap=0,
            note=self.step_words,
        )
        _, up = scene.data_axes(also_y=self.fitting.predict(self.fitting.best, scene.x))
        low = scatter.home[1].low if self.world.ruler in self.plot else up.low
        heights = replace(up, low=low, high=up.high + 0.04 * up.span)  # with room for the gradient's arrows
        scene.play(self.world.fill_the_frame(self.main), scatter.look_at(y=heights), run_time=1.2)
        scene.cue(2)
        scene.play(turn(self.started, 1), run_time=1.2)
        names = scene.label("curve_start"), scene.label("curve_first_step")
        self.footprints = Footprints(scatter, self.fitting, self.playback.step, names)
        scene.play(appear(*self.history, cost, self.footprints, *self.footprints.tags), run_time=0.6)

    def uphill(self, ahead: Floats, name: str) -> Uphill:
        scatter = self.world.scatter
        x = scatter.x.low + scatter.x.span * np.linspace(0.08, 0.92, 5)
        start, end = scatter.point(x, self.fitting.predict([self.run.weights[0], ahead], x))
        return Uphill(scatter.area.nearest(start), end - start, name, scatter.area.inset(0, -0.3 * GAP))

    def finish(self) -> None:
        scene, playback = self.scene, self.playback
        band, below = equation_rooms(scene.layout)
        is_written = playback.ending != "diverged" and self.world.ruler not in self.plot
        band = Region(self.main.left, band.bottom, self.main.right, band.top)
        equation = is_written and curve_equation(scene, self.fitting, playback, band)
        room = self.main.within(below) if equation else self.main
        scene.play(vanish(self.errors), self.world.fill_the_frame(room), run_time=0.7)
        if equation:
            scene.play(draw(equation), run_time=0.8)

    def exact(self) -> tuple[Part, Tag]:
        scene, scatter = self.scene, self.world.scatter
        heights = partial(self.fitting.predict, self.fitting.best)
        best = on_top(Curve(scatter, heights, scene.theme.best, 5.5, dashed=True, samples=SAMPLES))
        best.z_index += 0.5
        x = self.footprints.x[[round(0.75 * SAMPLES)]]
        at = scatter.area.nearest(scatter.point(x, heights(x))[0])
        side = UP if at[1] < scatter.area.center[1] else DOWN
        name = Tag(
            scene.label("blind_exact"),
            at,
            scatter.above_the_ruler,
            scene.theme.best,
            side,
            "large",
            gap=2.4 * GAP,
            plate=True,
        )
        scene.play(vanish(self.footprints, *self.footprints.tags), run_time=0.5)
        return best, name
