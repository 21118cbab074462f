"""`descent` with more than two knobs, whose bowl cannot be drawn: the curve, or the weights, are watched instead."""

from dataclasses import replace
from functools import partial
from typing import cast

import numpy as np
from numpy.polynomial import Chebyshev

from fitreel.core.dataset import Floats
from fitreel.core.errors import SceneError
from fitreel.core.run import Run
from fitreel.core.studies.shared.fitting import Fitting, fitting_for
from fitreel.scenes.film.scene import FilmScene
from fitreel.scenes.props.shared import many_inputs
from fitreel.scenes.props.shared.many_inputs import ManyInputs, stage_and_note
from fitreel.scenes.props.shared.weight_bars import BarGoals
from fitreel.scenes.props.without_a_map.curves import SAMPLES, Footprints, curve_equation
from fitreel.scenes.props.without_a_map.uphill import Uphill
from fitreel.scenes.world.equation import equation_rooms
from fitreel.scenes.world.scatter import ModelLine, Rise, on_top
from fitreel.scenes.world.tags import Tag
from fitreel.stage.bridge.restyling import morphed
from fitreel.stage.cost_history import CostHistory
from fitreel.stage.frame.layout import DOWN, GAP, RIGHT, UP, Region
from fitreel.stage.frame.look import em
from fitreel.stage.live import Dial, blend
from fitreel.stage.markers import Ball, Trail
from fitreel.stage.motion import appear, dim, draw, turn, vanish
from fitreel.stage.part import Depth, Part, Sketch
from fitreel.stage.playback import Playback, speeding_up
from fitreel.stage.series import Curve, Residuals
from fitreel.stage.text import width_of

SLOW_STEPS = 3
_NUDGE = 0.01  # of y's size: a small move along the gradient, to see which way that is

LABELS = {
    "curve_kicker": "Finding the best curve",
    "weights_kicker": "Finding the best weights",
    "curve_start": "start",
    "curve_first_step": "after one step",
    "curve_odds": "log odds",
    "curve_log": "{name} (log scale)",
    "weights_spread": "one standard deviation",
    "blind_exact": "exact best",
    **many_inputs.LABELS,
}
SENTENCES = {
    "curve_knobs": "Let the line bend, with a knob for each power of x: too many to map the cost.",
    "weights_knobs": "Give every input a knob, its weight. That is too many to map the cost.",
    "weights_bars": "Units differ, so each bar is for a typical change: one standard deviation.",
    "weights_predicted": "The misses can still be seen. Plot each actual value against its prediction.",
    "blind_guess": "But descent needs no map. Start anywhere, and score the misses.",
    "blind_step": "The way uphill, for all knobs at once, is the gradient. Step against it, scaled by a learning rate.",
    "blind_step_known": "The gradient still points uphill, for all knobs at once. So step against it.",
    "blind_step_lasso": "The way uphill is the gradient. Step against it, and let the lasso pull weights towards zero.",
    "blind_step_other": "The way uphill, for all knobs at once, is the gradient. This run steers by it, using {method}.",
    "curve_faster": "As the cost sinks, the curve eases into place.",
    "weights_faster": "As the cost sinks, every weight finds its place.",
    "blind_converged": "When no knob can lower the cost, it has arrived.",
    "blind_no_steps": "No knob can lower the cost, so there is no step to take.",
    "blind_exact_reached": "The exact best fit agrees. The same steps work for millions of knobs.",
    "blind_exact_close": "Here is the exact best fit. This run's costs all but the same.",
    "blind_exact_missed": "Here is the exact best fit. This run did not get there.",
}


def play(scene: FilmScene) -> None:
    fitting = fitting_for(scene.dataset, scene.training, len(scene.dataset.inputs))
    if fitting.objective.minimum is None and scene.training.steps is None:
        obstacle = fitting.objective.obstacle(fitting.objective.default_start)
        raise SceneError(f"{obstacle} To show descent all the same, give --steps.")
    (_Weights if scene.dataset.further_inputs else _Curve)(scene, fitting).play()


class _Telling:
    """The beats that a curve and the weights have in common."""

    subject: str  # begins the keys of its own words
    playback: Playback

    def __init__(self, scene: FilmScene, fitting: Fitting) -> None:
        self.scene, self.fitting, self.run = scene, fitting, cast(Run, fitting.run)
        scene.announce(scene.label("title"), scene.label(f"{self.subject}_kicker"))
        if not scene.brief.later:  # no one counts on it for the ruler or the bowl
            scene.needs = ("cost",)  # type: ignore[misc]
        scene.explain_terms()
        self.world = world = scene.world
        self.plot = scene.plot if scene.brief.later else [world.scatter, world.dots]
        self.line = blend(world.guess, world.best, 0.5)  # it has a tilt to speak of, and gives no answer away
        scene.open_on(*self.plot, world.line, world.errors, world.move_to(self.line))

    def introduce(self) -> None:
        """The beats that lead from the line to this model."""
        raise NotImplementedError

    def start(self) -> None:
        """Go to the run's start, and show its cost."""
        raise NotImplementedError

    def uphill(self, ahead: Floats, name: str) -> Uphill:
        """Arrows from the model at the run's start, towards that with these weights."""
        raise NotImplementedError

    def finish(self) -> None:
        """Add to the picture of the run's end."""

    def exact(self) -> tuple[Part, Tag]:
        """Clear the way for the best fit, and give its mark and its name."""
        raise NotImplementedError

    def cost_words(self) -> str:
        return f"{self.scene.label('cost')} {self.playback.cost_text()}"

    def step_words(self) -> str:
        return f"{self.scene.label('step')} {self.playback.step_text()}"

    def play(self) -> None:
        self.introduce()
        with self.scene.beat("guess", says="blind_guess", hold=1):
            self.start()
        if self.run.steps:
            self.take_the_first_step()
        if self.run.steps > 1:
            self.take_more_steps()
        if self.playback.index() < self.run.steps:
            self.speed_up()
        self.say_why_it_stopped()
        if self.fitting.objective.minimum is not None:
            self.show_the_best()

    def take_the_first_step(self) -> None:
        scene = self.scene
        plain = "_lasso" if scene.training.l1 else "_known" * scene.knows("gradient")
        says = "blind_step" + (plain if self.playback.method == "plain" else "_other")
        start, gradient = self.run.weights[0], self.run.problem.gradient(self.run.weights[0])
        nudge = _NUDGE * self.fitting.model.y_size / (np.abs(self.fitting.model.factor @ gradient).max() or 1)
        arrows = self.uphill(start + nudge * gradient, scene.label("gradient"))
        with scene.beat("step", says=says, method=scene.method_name(self.run), gif=True, hold=1):
            scene.play(draw(arrows), run_time=1)
            scene.cue(2)
            scene.play(
                self.playback.next_step(during=(0.3, 1)), vanish(arrows, during=(0.6, 1)), run_time=1.8
            )

    def take_more_steps(self) -> None:
        playback, last = self.playback, min(SLOW_STEPS, self.run.steps)
        before, after = playback.cost_shown(0), playback.cost_shown(last)
        says = "more_falling" if after < before else "more_rising" if after > before else "more_level"
        with self.scene.beat(
            "more", says=says, before=playback.cost_text(0), cost=playback.cost_text(last), gif=True, hold=0.3
        ):
            for _ in range(last - 1):
                self.scene.play(playback.next_step(during=(0, 0.7)), run_time=1.1)

    def speed_up(self) -> None:
        says = "faster_wandering" if self.run.steps_to_within() is None else f"{self.subject}_faster"
        with self.scene.beat("faster", says=says, gif=True, hold=0.1):
            self.scene.play(speeding_up(self.playback.step, self.run.steps), run_time=3.2)

    def say_why_it_stopped(self) -> None:
        says = str(self.playback.ending)
        if says == "converged":
            says = "blind_converged" if self.run.steps else "blind_no_steps"
        elif self.run.status == "diverged" != says and not self.run.steps:
            says = "overflowed"
        with self.scene.beat("result", says=says, steps=self.playback.step_text(-1), gif=True, poster=True):
            self.finish()

    def show_the_best(self) -> None:
        verdict = {"converged": "reached", "close": "close"}.get(self.playback.ending, "missed")
        with self.scene.beat("exact", says=f"blind_exact_{verdict}"):
            best, name = self.exact()
            self.scene.play(draw(best), appear(name, during=(0.7, 1)), run_time=1.4)


class _Curve(_Telling):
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
        name, curve = scene.label("blind_exact"), scatter.point(self.footprints.x, heights(self.footprints.x))
        taken = np.vstack([scatter.point(scene.x, scene.y), curve, self.curve.marks()[-1].points])
        near = scatter.area.nearest(curve[round(0.7 * SAMPLES)])
        at = scatter.clearing(width_of(name, "large", bold=True), em("large"), taken, near)
        scene.play(vanish(self.footprints, *self.footprints.tags), run_time=0.5)
        return best, self.world.scatter_tag(name, at, scene.theme.best, (0, 0), size="large")


class _Weights(_Telling):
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
        rise = Rise(world.scatter, lambda: world.scatter.point(x, world.heights(levels)))
        rise.z_index = world.line.z_index + 2
        start, corner, end = rise.corners()
        side = DOWN if end[1] >= corner[1] else UP
        name = world.scatter_tag(scene.label("weights_spread"), (start + corner) / 2, None, side, size="body")
        with scene.beat("bars", says="weights_bars"):
            scene.play(
                dim(world.dots, to=0.2),
                vanish(world.errors),
                appear(rise, name, during=(0.5, 1)),
                run_time=1.5,
            )
        share, plot = Dial(), many.plot
        flying = Sketch(lambda: morphed(world.dots.marks(), plot.dots.marks(), share()), Depth.DOTS)
        with scene.beat("predicted", says="weights_predicted", hold=1.5):
            scene.play(dim(world.dots, to=1), vanish(rise, name), appear(world.errors), run_time=0.8)
            scene.cue(2)
            scene.remove(world.dots)
            scene.add(flying)
            scene.play(*scene.only(many.bars, *self.note, plot, flying), turn(share, 1), run_time=1.6)
            scene.remove(flying)
            scene.add(plot.dots)
            scene.play(draw(plot.diagonal, plot.errors), appear(plot.diagonal_name), run_time=0.8)

    def start(self) -> None:
        self.cost = self.many.tag(self.cost_words, self.step_words)
        self.scene.cue(2)
        self.scene.play(turn(self.many.started, 1), appear(self.cost, during=(0.8, 1)), run_time=1.5)

    def uphill(self, ahead: Floats, name: str) -> Uphill:
        bars, (start, end) = self.many.bars, self.fitting.effects([self.run.weights[0], ahead])
        named = bars.order[: bars.named]
        return Uphill(bars.ends(start)[named], np.outer(end - start, RIGHT)[named], name, bars.area)

    def finish(self) -> None:
        self.scene.play(vanish(self.many.plot.errors), run_time=0.7)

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
