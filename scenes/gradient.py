"""Two cuts, two partial derivatives, one arrow, and one update.

Descent moves a line's height h and rise r, in ŷ = h + r·u, where u is x rescaled. Every axis and
formula here is in those terms, so the arrows are true to scale and the printed update is the run's own.
"""

import numpy as np

from fitreel.core.dataset import Floats
from fitreel.core.errors import SceneError
from fitreel.core.studies.gradient import Cut, clearly_tilted, in_scaled_x, unit_span
from fitreel.scenes.base import STARTING, LessonScene
from fitreel.scenes.props.gradient.bowl_cut import BowlCut, CutPlot
from fitreel.scenes.props.gradient.evaluated_formula import Evaluated
from fitreel.scenes.props.gradient.gradient_arrows import GradientArrow, Partials, StepTag
from fitreel.scenes.props.gradient.height_and_rise import HeightAndRise
from fitreel.scenes.props.gradient.overhead_map import OverheadMap
from fitreel.scenes.props.gradient.scaled_x_ruler import ScaledXRuler, room_for_a_ruler
from fitreel.scenes.props.gradient.update_sums import UpdateTable, first_step_sums
from fitreel.scenes.props.shared.morph import Morph
from fitreel.scenes.props.shared.tangent import Tangent
from fitreel.stage.bowl import Bowl
from fitreel.stage.floor import CostPost, Floor
from fitreel.stage.frame.layout import GAP
from fitreel.stage.labels import Label, Panel
from fitreel.stage.live import Dial, blend
from fitreel.stage.markers import Ball, Ring, Trail
from fitreel.stage.motion import Turn, appear, draw, turn, vanish
from fitreel.stage.orbit import Orbit
from fitreel.stage.part import Part
from fitreel.stage.playback import Playback, Tour
from fitreel.stage.plot import Plot
from fitreel.stage.series import Dots, Residuals, straight
from fitreel.stage.terrain.line_landscape import LineLandscape

HEIGHT, RISE = 0, 1
PARTIALS = (
    "(partial {{J: error}}) / (partial {{h: intercept}})",
    "(partial {{J: error}}) / (partial {{r: slope}})",
)
MEAN_ERROR = "-2 / N sum {{(y - hat(y)): error}}"
ROOM_ABOVE = 1.3  # the bowl's rim, in distances from its bottom to the ball


class Gradient(LessonScene):
    honours = STARTING | {"learning_rate"}
    labels = {
        "kicker": "The gradient",
        "title": "Two slopes make one arrow",
        "height": "height h",
        "rise": "rise r",
        "negative_rise": "rise r (negative)",
        "cost": "cost J",
        "cost_is": "cost {cost}",
        "gradient": "gradient",
        "downhill": "downhill",
        "old": "old",
        "rate": "learning rate",
        "derivative": "derivative",
        "new": "new",
        "unit": "in units of {unit}",
    }
    sentences = {
        "lead_in": "With two knobs, how do we know which way is downhill?",
        "knobs": "To compare the two knobs, measure both in units of y: a height, and a rise.",
        "bowl": "Each line is a point on the cost's bowl. Move to our start: which way is down?",
        "cut_rise": "Change only the rise. That cuts the bowl along a parabola.",
        "cut_height": "Change only the height: a second parabola.",
        "partials": "Their slopes here are the partial derivatives.",
        "arrows": "Seen from above, each is an arrow along its own knob.",
        "sum": "Add them, and you get the gradient. It points straight uphill.",
        "flip": "Flip it, and it points downhill.",
        "no_arrows": "Here both are zero. So is the arrow that they make together: the gradient.",
        "formulas": "Each sums all the errors. The rise weighs them by u, their place on this ruler.",
        "update": "To step, subtract each one, times a number we pick: the learning rate.",
        "fell": "The cost falls from {before} to {after}.",
        "rose": "This step is too long. The cost rises from {before} to {after}.",
        "stayed": "After that step, the cost is still {after}.",
    }

    def construct(self) -> None:
        self.plan_the_step()
        self.set_stage()
        self.plan_the_tour()
        self.name_the_knobs()
        self.raise_the_bowl()
        self.cut_along_the_rise()
        self.cut_along_the_height()
        self.measure_the_slopes()
        self.draw_two_arrows()
        if self.is_tilted:
            self.add_them_up()
            self.flip_downhill()
        self.show_the_formulas()
        self.put_the_numbers_in()
        self.take_the_step()

    def plan_the_step(self) -> None:
        self.run = run = self.train(steps=1)
        if not run.steps:
            raise SceneError(
                "The first step at this learning rate is too large to compute. Use a smaller --learning-rate."
            )
        self.start, self.gradient, self.rate = run.weights[0], run.gradients[0], run.learning_rate or 0.0
        self.playback, self.sums = Playback(run), first_step_sums(run, self.rate)
        self.scaled = in_scaled_x(self.problem)
        self.is_tilted = self.problem.excess(self.start - self.problem.best) > self.problem.arrival_excess

    def set_stage(self) -> None:
        self.left, right = self.layout.stage.columns(5, 6, gap=GAP / 2)
        self.upper, self.lower = self.left.rows(1, 1)
        start, colors, cost = self.start, self.theme, self.label("cost")
        rim = blend(self.problem.best, start, ROOM_ABOVE)
        self.ground = LineLandscape(self.scaled, rim[None], self.label("height"), self.label("rise"))
        self.orbit = Orbit(right.inset(GAP, 0), self.ground)
        self.map = OverheadMap(self.orbit, self.run)
        cuts = [Cut(self.scaled, start, knob) for knob in (HEIGHT, RISE)]
        self.cuts = [
            CutPlot(room, cuts[knob], cuts, self.ground.rim_cost, self.label(name), cost, color)
            for knob, name, room, color in (
                (HEIGHT, "height", self.lower, colors.intercept),
                (RISE, "rise", self.upper, colors.slope),
            )
        ]
        self.slices = [BowlCut(self.orbit, plot.cut, plot.ink) for plot in self.cuts]
        self.flat: list[Part] = []
        self.solid: list[Part] = [Floor(self.orbit), CostPost(self.orbit, cost), Bowl(self.orbit)]

    def plan_the_tour(self) -> None:
        start, bowl = self.start, self.ground
        self.sample, self.span = clearly_tilted(self.problem), unit_span(self.problem)
        tilted, slid = (bowl.knob_turned(start, knob) for knob in (RISE, HEIGHT))
        self.tour = Tour(np.array([self.sample, start, tilted, start, slid, start]), then=self.playback)
        self.aside, self.lowered = Dial(0), Dial(0)
        self.plot = Plot(
            lambda: self.layout.stage.toward(self.left, self.aside()).toward(self.lower, self.lowered()),
            *self.data_axes(self.span, [start[HEIGHT], *self.line(self.span)]),
        )
        self.fit = self.fit_on(self.plot)

    def line(self, x: Floats) -> Floats:
        return self.problem.predict(self.tour.weights(), x)

    def fit_on(self, plot: Plot) -> list[Part]:
        return [plot, Dots(plot, self.x, self.y), straight(plot, self.line)]

    def name_the_knobs(self) -> None:
        names = self.label("height"), self.label("negative_rise" if self.sample[RISE] < 0 else "rise")
        self.knobs = HeightAndRise(self.plot, self.span, self.sample, names)
        with self.beat("knobs", hold=0.6):
            self.play(
                appear(*self.fit[:2], during=(0, 0.5)), draw(self.fit[2], during=(0.3, 1)), run_time=1.8
            )
            self.play(draw(self.knobs), run_time=2.3)

    def raise_the_bowl(self) -> None:
        orbit, (*axes, bowl) = self.orbit, self.solid
        self.ball = Ball(lambda: orbit.place(self.tour.weights()), within=orbit.region)
        with self.beat("bowl", hold=0.2):
            self.play(vanish(self.knobs, during=(0, 0.4)), turn(self.aside, 1), run_time=0.8)
            self.play(appear(*axes, self.ball, during=(0, 0.4)), draw(bowl), run_time=1.1)
            self.wait(0.6)
            self.play(self.tour.next_stop(), run_time=1.4)

    def turn_there_and_back(self) -> None:
        self.play(self.tour.next_stop(), run_time=0.8)
        self.play(self.tour.next_stop(), run_time=0.7)

    def lay_flat(self, knob: int, making_room: Turn) -> None:
        plot, cut = self.cuts[knob], self.slices[knob]
        curve, ball = Morph(cut, plot.curve), Ball(plot.point(*plot.touch()[:2]), radius=11)
        self.play(making_room, draw(curve), appear(plot, ball, during=(0.7, 1)), run_time=1.2)
        self.remove(curve)
        self.add(plot.curve)
        self.solid.append(cut)
        self.flat += [plot, plot.curve, ball]

    def cut_along_the_rise(self) -> None:
        with self.beat("cut_rise", hold=0.3):
            self.play(draw(self.slices[RISE]), run_time=1.2)
            self.turn_there_and_back()
            self.lay_flat(RISE, turn(self.lowered, 1, during=(0, 0.5)))

    def cut_along_the_height(self) -> None:
        with self.beat("cut_height", hold=0.2):
            swing = (
                turn(self.orbit.swing, 1, during=(0, 0.6)),
                turn(self.slices[RISE].glass, 0, during=(0, 0.4)),
            )
            self.play(*swing, draw(self.slices[HEIGHT], during=(0.3, 1)), run_time=1.5)
            self.turn_there_and_back()
            self.lay_flat(HEIGHT, vanish(*self.fit, during=(0, 0.4)))

    def measure_the_slopes(self) -> None:
        with self.beat("partials", poster=True, hold=0.8):
            for knob in (RISE, HEIGHT):
                plot = self.cuts[knob]
                tangent = Tangent(plot, plot.touch, reach=100)
                value = Evaluated(
                    PARTIALS[knob], self.sums.derivative(knob), plot.clearing, plot.ink, "large", 0.5
                )
                touched = turn(self.slices[knob].touched, 1), turn(self.slices[HEIGHT].glass, 0)
                self.play(draw(tangent), *touched, appear(value, during=(0.5, 1)), run_time=1.3)
                self.flat += [tangent, value]

    def draw_two_arrows(self) -> None:
        contours, texts = self.map, [self.sums.derivative(knob) for knob in (HEIGHT, RISE)]
        self.partials = Partials(contours, self.start, self.gradient, texts)
        self.uphill, self.downhill = (
            GradientArrow(contours, self.start, self.gradient, self.label(name), flips)
            for name, flips in (("gradient", False), ("downhill", True))
        )
        on_bowl, best = self.ball, self.problem.best
        bottom = [Ring(lambda: contours.place(best), radius=14)] if contours.window.holds(best[::-1]) else []
        self.surroundings = self.partials, self.uphill, *bottom
        self.ball = Ball(lambda: contours.place(self.playback.weights()), within=contours.area)
        with self.beat("arrows", says="arrows" if self.is_tilted else "no_arrows", gif=True, hold=0.2):
            self.play(turn(self.orbit.overhead, 1), run_time=1.7)
            self.play(vanish(*self.solid, on_bowl), appear(contours, self.ball), run_time=0.5)
            self.play(turn(contours.zoom, 1), appear(*bottom), run_time=0.7)
            self.play(draw(self.partials), run_time=1.5)

    def add_them_up(self) -> None:
        with self.beat("sum", gif=True, hold=0.6):
            self.play(turn(self.partials.chained, 1), run_time=1.2)
            self.play(draw(self.uphill), run_time=1.2)

    def flip_downhill(self) -> None:
        with self.beat("flip", gif=True, hold=0.9):
            self.add(self.downhill)
            self.play(turn(self.downhill.flipped, 1), run_time=1.6)

    def show_the_formulas(self) -> None:
        top, self.under = self.left.rows(4, 5)
        panel = Panel(top)
        rows = top.inset(1.5 * GAP, GAP).rows(1, 1)[::-1]
        formulas = [
            Evaluated(
                f"{PARTIALS[knob]} = {MEAN_ERROR} {weight}",
                self.sums.derivative(knob),
                rows[knob],
                self.cuts[knob].ink,
                "value",
            )
            for knob, weight in ((RISE, "thin u"), (HEIGHT, ""))
        ]
        heights = np.append(self.y, self.line(self.span))
        plot = Plot(self.under, *self.data_axes(self.span, [*heights, room_for_a_ruler(heights)]))
        fit, errors = self.fit_on(plot), Residuals(plot, self.x, self.y, self.line)
        ruler = ScaledXRuler(plot, self.span)
        self.evidence = *fit, errors, ruler
        for_rise, for_height = formulas
        with self.beat("formulas", hold=1.2):
            self.play(vanish(*self.flat, during=(0, 0.5)), appear(panel, *fit, during=(0.5, 1)), run_time=0.7)
            self.play(draw(errors), run_time=0.7)
            self.play(appear(for_height), run_time=0.7)
            self.play(appear(for_rise), run_time=0.9)
            self.play(draw(ruler), run_time=1.2)

    def put_the_numbers_in(self) -> None:
        panel, sums = Panel(self.under), self.sums
        headings = [self.label(name) for name in ("old", "rate", "derivative", "new")]
        unit = self.label("unit", unit=sums.unit) if sums.power else ""
        note = Label(unit, panel.region.inset(0.7 * GAP).at(1, 0), self.theme.quiet, "small", "bottom-right")
        with self.beat("update", hold=0.4):
            self.play(
                vanish(*self.evidence, during=(0, 0.5)),
                appear(panel, note, during=(0.5, 1)),
                run_time=0.6,
            )
            self.play(draw(UpdateTable(panel.inside, sums, "hr", headings)), run_time=2)
            self.play(turn(self.downhill.length, self.rate), vanish(*self.surroundings), run_time=1)
            self.play(turn(self.map.closer, 1), run_time=0.8)

    def take_the_step(self) -> None:
        playback, contours, costs = self.playback, self.map, self.run.costs
        before, after = playback.cost_text(0), playback.cost_text(1)
        path = Trail(contours.place(self.run.weights), playback.step, within=contours.area)
        cost = StepTag(contours, playback, lambda: self.label("cost_is", cost=playback.cost_text()))
        name = "stayed" if before == after else "fell" if costs[1] < costs[0] else "rose"
        with self.beat("step", says=name, before=before, after=after):
            self.play(appear(path, cost), run_time=0.6)
            self.play(playback.next_step(), vanish(self.downhill, during=(0.5, 1)), run_time=1.5)
