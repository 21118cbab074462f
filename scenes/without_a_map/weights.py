"""The weights of several inputs train as bars, beside their predictions."""

from dataclasses import replace

import numpy as np

from fitreel.core.dataset import Floats
from fitreel.core.studies.shared.fitting import Fitting
from fitreel.scenes.film.scene import FilmScene
from fitreel.scenes.props.shared.many_inputs import ManyInputs, stage_and_note
from fitreel.scenes.props.shared.weight_bars import BarGoals
from fitreel.scenes.props.without_a_map.uphill import Uphill
from fitreel.scenes.without_a_map.telling import Telling
from fitreel.scenes.world.scatter import Rise
from fitreel.scenes.world.tags import Tag
from fitreel.stage.bridge.restyling import morphed
from fitreel.stage.frame.layout import DOWN, RIGHT, UP
from fitreel.stage.live import Dial
from fitreel.stage.motion import appear, dim, draw, turn, vanish
from fitreel.stage.part import Depth, Part, Sketch


class OnWeights(Telling):
    subject = "weights"

    def __init__(self, scene: FilmScene, fitting: Fitting) -> None:
        super().__init__(scene, fitting)
        room, self.note = stage_and_note(scene)
        self.many = ManyInputs(scene, fitting, room, self.world.objective.coefficients(self.line))
        self.playback = self.many.playback

    def introduce(self) -> None:
        scene, world, many = self.scene, self.world, self.many
        with scene.beat("knobs", says="weights_knobs", hold=1):
            scene.play(world.fill_the_frame(many.plot.region), turn(world.scatter.admitting, 0), run_time=1.4)
            scene.play(draw(many.bars), appear(*self.note), run_time=1)
        spread = self.fitting.spreads[0]
        x = scene.x.mean() + spread * np.array([-0.5, 0.5, 0.5])
        levels = x[[0, 0, int(not world.is_logistic)]]  # a rise in the chance would not be the bar's length
        scatter, heights = world.scatter, world.heights(levels)
        rise = Rise(scatter, lambda: scatter.point(x, heights))
        rise.z_index = world.line.z_index + 2
        name = Tag(
            scene.label("weights_spread"),
            lambda: rise.corners()[:2].mean(axis=0),
            scatter.area,
            None,
            DOWN if heights[2] >= heights[1] else UP,
            "body",
        )
        # Close up, since the rise is a small share of the plot's height.
        reach = max(1.5 * np.ptp(heights), 0.05 * scatter.y.span)
        near = (
            replace(axis, low=middle - half, high=middle + half)
            for axis, middle, half in [
                (scatter.x, x[:2].mean(), spread),
                (scatter.y, heights[1:].mean(), reach),
            ]
        )
        with scene.beat("bars", says="weights_bars"):
            scene.play(
                dim(world.dots, to=0.2),
                vanish(world.errors, during=(0, 0.3)),
                scatter.look_at(*near),
                run_time=1.8,
            )
            scene.play(appear(rise, name), run_time=0.6)
        share, plot = Dial(), many.plot
        flying = Sketch(lambda: morphed(world.dots.marks(), plot.dots.marks(), share()), Depth.DOTS)
        with scene.beat("predicted", says="weights_predicted", hold=1.5):
            scene.play(
                dim(world.dots, to=1),
                vanish(rise, name, during=(0, 0.3)),
                scatter.look_at(),
                appear(world.errors, during=(0.7, 1)),
                run_time=1.4,
            )
            scene.cue(2)
            scene.remove(world.dots)
            scene.add(flying)
            scene.play(*scene.only(many.bars, *self.note, plot, flying), turn(share, 1), run_time=1.6)
            scene.remove(flying)
            scene.add(plot.dots)
            scene.play(draw(plot.diagonal, plot.errors), appear(plot.diagonal_name), run_time=0.8)

    def start(self) -> None:
        cost = self.many.tag(self.cost_words, self.step_words)
        self.scene.cue(2)
        self.scene.play(turn(self.many.started, 1), appear(cost, during=(0.8, 1)), run_time=1.5)

    def uphill(self, gradient: Floats, name: str) -> Uphill:
        bars = self.many.bars
        named, moves = bars.order[: bars.named], np.outer(self.fitting.effects(gradient), RIGHT)
        return Uphill(
            bars.ends(self.fitting.effects(self.run.weights[0]))[named], moves[named], name, bars.area
        )

    def step_against(self, arrows: Part) -> None:
        self.scene.play(
            self.playback.next_step(during=(0.3, 1)), vanish(arrows, during=(0.35, 0.65)), run_time=1.8
        )

    def finish(self) -> None:
        warning = self.many.warning()
        self.scene.play(vanish(self.many.plot.errors), *warning, run_time=0.7)
        if warning and self.scene.brief.captions:
            self.scene.wait(self.many.key.reading_time)

    def exact(self) -> tuple[Part, Tag]:
        bars, effects = self.many.bars, self.fitting.effects(self.fitting.best)
        last = bars.order[bars.named - 1]
        side = 1 if bars.x.high > -bars.x.low else -1
        at = bars.area.at((1 + side) / 2, 0)[0], bars.levels[last]
        name = Tag(
            self.scene.label("blind_exact"),
            at,
            bars.area,
            self.scene.theme.best,
            (-side, 0),
            "body",
            plate=True,
        )
        return BarGoals(bars, effects), name
