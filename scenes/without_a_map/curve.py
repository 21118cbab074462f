"""A polynomial trains on the scatter, beside its knobs. A plot of its cost takes their place at the end."""

from dataclasses import replace
from functools import partial

import numpy as np
from numpy.polynomial.polynomial import polypow

from fitreel.core.dataset import Floats
from fitreel.core.studies.shared.fitting import Fitting
from fitreel.scenes.film.scene import FilmScene
from fitreel.scenes.props.shared.many_inputs import reading_time
from fitreel.scenes.props.without_a_map.curves import SAMPLES, Footprints, curve_equation, equation_note
from fitreel.scenes.props.without_a_map.sliders import Sliders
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
from fitreel.stage.numbers import number, superscript
from fitreel.stage.part import Part
from fitreel.stage.playback import Playback
from fitreel.stage.series import Curve, Residuals
from fitreel.stage.text import Maths

_JOBS = ("lift", "tilt", "bend", "wave")  # of the first powers, which alone have sliders
_NUDGED = 3  # knobs, which are tried by hand


class OnACurve(Telling):
    subject = "curve"

    def __init__(self, scene: FilmScene, fitting: Fitting) -> None:
        super().__init__(scene, fitting)
        scatter = self.world.scatter
        self.playback, self.started, self.nudged = Playback(self.run), Dial(), Dial()
        self.is_rescaled = fitting.training.scale != "none"
        self.is_remixed = self.is_rescaled and fitting.model.condition < 1.01
        is_even = self.is_remixed and fitting.objective is fitting.model and self.playback.method == "plain"
        self.settling_key = "curve_even" if is_even else "curve_faster"
        self.guess_key = "blind_guess" if scene.knows("bowl") else "curve_guess"
        self.lay_out()
        self.curve = ModelLine(scatter, self.heights, SAMPLES)
        self.errors = on_top(Residuals(scatter, scene.x, scene.y, self.heights))

    def lay_out(self) -> None:
        """The scatter has the `main` room, and the `last` once the sliders have left."""
        layout, line = self.scene.layout, em("small")
        if layout.upright:
            above, foot = layout.stage.cut_bottom(3 * line, gap=GAP / 2)
            self.head, foot = foot.columns(1, 2, gap=GAP / 2)
            self.main, room = above.cut_bottom((5 + 2.5 * layout.tallness) * line, gap=GAP / 2)
            is_tall = layout.stage.height > layout.stage.width  # a square has no room for a second plot
            self.last = self.main if is_tall else above
            self.history = self.cost_by_step(replace(foot, top=room.top)) if is_tall else []
        else:
            self.main, side = layout.split(1.8, 1)
            side = replace(side, left=side.left + GAP).rows(1, 14)[1]
            self.head, side = side.cut_top(2 * em("title"), gap=GAP / 2)
            self.last, self.history = self.main, self.cost_by_step(side)
            room, foot = side.cut_bottom(3 * line, gap=0)
        self.sliders = self.lay_the_knobs(room, foot)

    def lay_the_knobs(self, room: Region, foot: Region) -> Sliders:
        """They are the run's own weights. Until they are rescaled, each adds a bare power of x."""
        scene, fitting, run, across = self.scene, self.fitting, self.run, self.world.scatter.home[0]
        x, degree = np.linspace(across.low, across.high, 30), fitting.training.degree
        powers, size = np.arange(0 if fitting.model.intercept else 1, degree + 1), self.world.knobs.size
        shown = powers[powers < len(_JOBS)]
        zero = self.world.knobs.origin if self.world.ruler in self.plot else 0.0  # of the x that is seen
        seen = np.array([-zero, 1]) / np.abs(x - zero).max()
        bare = fitting.model.weights([np.pad(polypow(seen, power), (0, degree - power)) for power in shown])
        ways = np.array([bare, np.eye(len(powers))[: len(shown)]])
        shapes = ways @ fitting.features(x).T
        reach = np.abs(shapes).max(axis=-1, keepdims=True)
        self.nudges = 1.5 * size * ways / reach
        line = self.world.objective.coefficients(self.line)
        self.before = fitting.model.weights(np.pad(line, (0, degree - 1)))
        start = run.weights[0]
        held = [*run.weights[:2], start + run.problem.gradient(start), fitting.best, self.before]
        names = [Maths({0: "1", 1: "x"}.get(power, "x" + superscript(power))) for power in shown.tolist()]
        rest = len(powers) - len(shown)
        return Sliders(
            room,
            foot,
            lambda: self.weights(self.nudges[1]),
            np.vstack([held, self.before + self.nudges[1]]),
            [names, [scene.label(f"curve_{_JOBS[power]}") for power in shown]],
            shapes / reach,
            scene.label("curve_rest", count=rest) if rest else "",
        )

    def cost_by_step(self, room: Region) -> list[Part]:
        """The cost's tag stands by it, and names its heights."""
        scene = self.scene
        plot = CostHistory(
            room, self.run, scene.label("step"), "", lambda name: scene.label("curve_log", name=name).strip()
        )
        path = Trail(plot.route, self.playback.step, scene.theme.error, within=plot.area)
        return [plot, path, Ball(path.tip, radius=9, within=plot.area)]

    def weights(self, nudges: Floats) -> Floats:
        """Each whole turn of `nudged` takes one more knob there and back, and then the first again."""
        turns, share = divmod(self.nudged(), 1)
        tried = self.before + nudges[int(turns) % len(nudges[:_NUDGED])] * np.sin(np.pi * share)
        return blend(tried, self.playback.weights(), self.started())

    def heights(self, x: Floats) -> Floats:
        return self.fitting.predict(self.weights(self.nudges[round(self.sliders.rescaled())]), x)

    def try_the_knobs(self) -> None:
        """The last stays turned, so that the beat ends on a curve."""
        for turns in np.append(np.ones(len(self.nudges[0, :_NUDGED]) - 1), 0.5).tolist():
            self.scene.play(turn(self.nudged, self.nudged.value + turns), run_time=0.6 + turns)

    def introduce(self) -> None:
        scene, world = self.scene, self.world
        with scene.beat("knobs", says="curve_knobs", hold=1):
            scene.play(world.fill_the_frame(self.main), appear(self.sliders, during=(0.7, 1)), run_time=1.5)
            scene.remove(world.line, world.errors)
            scene.add(self.curve, self.errors)
            self.try_the_knobs()
        scene.named("line", self.curve)
        if self.is_rescaled:
            with scene.beat(
                "rescaled", says="curve_remixed" if self.is_remixed else "curve_rescaled", hold=1
            ):
                scene.play(turn(self.nudged, self.nudged.value + 0.5), run_time=1)
                scene.cue(2)
                scene.play(turn(self.sliders.rescaled, 1), run_time=1.3)
                self.try_the_knobs()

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
        scene.play(scatter.look_at(y=replace(up, low=low)), turn(self.started, 1), run_time=1.8)
        names = scene.label("curve_start"), scene.label("curve_first_step")
        self.footprints = Footprints(scatter, self.fitting, self.playback.step, names)
        scene.play(appear(cost, self.footprints, *self.footprints.tags), run_time=0.6)

    def uphill(self, gradient: Floats, name: str) -> Part:
        return self.sliders.arrows(self.run.weights[0], gradient, name, 0)

    def step_against(self, arrows: Part) -> None:
        scene, (start, end) = self.scene, self.run.weights[:2]
        name = scene.label("step")
        if self.playback.method == "plain" and not scene.training.l1:
            name = scene.label("curve_rate", rate=number(self.run.learning_rate or 0))
        self.arrows = [arrows, self.sliders.arrows(start, end - start, name, 1)]
        scene.play(draw(self.arrows[1]), run_time=1)
        scene.cue(2)
        scene.play(self.playback.next_step(), run_time=1.5)

    def finish(self) -> None:
        scene, playback = self.scene, self.playback
        band, below = equation_rooms(scene.layout)
        is_written = playback.ending != "diverged" and self.world.ruler not in self.plot
        band = Region(self.main.left, band.bottom, self.main.right, band.top)
        equation = curve_equation(scene, self.fitting, playback, band) if is_written else []
        room = self.last.within(below) if equation else self.last
        going = self.errors, self.sliders, *(each for each in self.arrows if each in scene.parts)
        scene.play(vanish(*going, during=(0, 0.6)), self.world.fill_the_frame(room), run_time=0.7)
        scene.play(appear(*self.history, *equation), run_time=0.8)
        if equation and scene.brief.captions:
            scene.wait(reading_time(equation_note(scene, self.fitting)))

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
