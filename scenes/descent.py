"""A whole run: the camera rides with the ball while the line settles."""

from dataclasses import replace
from functools import partial

import numpy as np

from fitreel.core.dataset import Floats
from fitreel.core.losses import loss_for
from fitreel.core.studies.descent import overshooting, pacing, surprise
from fitreel.scenes import without_a_map
from fitreel.scenes.base import SCORING, STARTING, STEPPING
from fitreel.scenes.film.scene import FilmScene
from fitreel.scenes.props.shared.pointing import (
    along_the_ground,
    close_tag,
    named_arrow,
    rate_tag,
    steps_text,
)
from fitreel.scenes.props.shared.rolling import method_tag
from fitreel.scenes.world.scatter import on_top
from fitreel.scenes.world.tags import Tag
from fitreel.stage.bowl import SurfaceTrail
from fitreel.stage.frame.layout import GAP, LEFT, PX, UP, Region
from fitreel.stage.live import Dial, blend
from fitreel.stage.markers import Ball, Trail
from fitreel.stage.motion import Turn, appear, draw, turn, vanish
from fitreel.stage.numbers import number
from fitreel.stage.playback import Playback, speeding_up
from fitreel.stage.series import Curve, best_line

SLOW_STEPS, WILD_STEPS = 4, 5
GRADIENT_ARROW = 150 * PX


class Descent(FilmScene):
    honours = STEPPING | STARTING | SCORING | {"run", "degree"}
    needs, teaches = ("knobs", "cost", "bowl"), {"descent": "step"}
    labels = {
        **without_a_map.LABELS,
        "kicker": "Finding the best line",
        "kicker_s": "Finding the best S",
        "title": "Walking downhill",
        "exact": "by algebra",
        "searched": "lowest cost",
    }
    sentences = {
        **without_a_map.SENTENCES,
        "lead_in": "Now let the machine find it.",
        "guess": "Start anywhere. A bad line sits high on the wall.",
        "arrow_plain": "The ball feels the steepest way up. That arrow is the gradient.",
        "arrow_known": "The gradient points straight uphill.",
        "arrow_other": "The steepest way up is the gradient. This run steers by it, using {method}.",
        "arrow_logged": "The steepest way up is the gradient. Now for the steps in the log.",
        "step": "We want less cost, so step the opposite way. How far? The steepness times a learning rate.",
        "step_known": "So step against it. The learning rate scales the step.",
        "step_other": "Take a step. The learning rate sets how far.",
        "step_logged": "Take its first step, and the line moves.",
        "surprise_high": "The line tilted the wrong way! It was too high, so any drop helped.",
        "surprise_low": "The line tilted the wrong way! It was too low, so any lift helped.",
        "more_falling": "Feel, step, repeat. This is gradient descent.",
        "more_rising": "Feel, step, repeat: gradient descent. But here the cost rises.",
        "more_level": "Feel, step, repeat: gradient descent. But here the cost hardly moves.",
        "faster_settling": "As the ball sinks, the line swings into place.",
        "faster_wandering": "Now let time speed up, and see where the run goes.",
        "converged": "Where the ground is flat, it stops.",
        "stopped": "The run ends at step {steps}, without reaching flat ground.",
        "close": "The run ends at step {steps}, very near the bottom.",
        "overflowed": "After step {steps} the numbers overflow. The run has diverged.",
        "diverged": "By step {steps}, the cost has blown up. The run has diverged.",
        "no_steps": "This line is already at the bottom. The gradient is zero, so there is no step to take.",
        "map": "From above: {steps} steps, each straight downhill.",
        "map_other": "From above, here is its whole path.",
        "too_far": "Hold {c} somewhere, and raise the rate. It overshoots to steeper ground, further every time.",
        "exact_reached": "The best line. Algebra finds it too, but descent also works on harder models.",
        "exact_close": "For a line, algebra gives the exact answer. This run's costs all but the same.",
        "exact_missed": "For a line, algebra gives the exact answer. It costs less than where this run ended.",
        # Under another cost, or a changing rate.
        "guess_s": "Start anywhere. The worse an S fits, the higher its ball sits.",
        "arrow_lasso": "Leave the lasso aside, and feel the steepest way up. That arrow is the gradient.",
        "step_lasso": "Step the opposite way, scaled by a learning rate. Then the lasso pulls {m} back towards zero.",
        "faster_settling_s": "As the ball sinks, the S slides into place.",
        "faster_hopping": "Creases stay steep, so the ball hops to and fro. A falling rate calms it.",
        "faster_searched": "Now the rate grows wherever it safely can, and the ball sinks to the bottom.",
        "faster_falling": "The rate falls as the ball sinks, so it lands gently.",
        "converged_creases": "It stops in a corner. The ground is not flat, but no way leads down.",
        "converged_lasso": "It stops in the crease, where the lasso holds {m} at exactly zero.",
        "converged_somehow": "Where no way leads down, it stops.",
        "stopped_short": "The run ends at step {steps}, short of the bottom.",
        "no_way_down": "This start is already at the bottom, so there is no step to take.",
        "exact_priced": "The best line for this cost. Algebra finds it too, but descent also works on harder models.",
        "search_reached": "The best line for this cost. No formula gives it, so it has to be searched for.",
        "search_reached_s": "The best S. No formula gives it, so it has to be searched for.",
        "search_close": "No formula gives the best fit, but a search does. This run's costs all but the same.",
        "search_missed": "No formula gives the best fit, but a search does. It costs less than where this run ended.",
    }
    also_filled = {
        "guess": "cost",
        "guess_s": "cost",
        **dict.fromkeys(("step", "step_known", "step_other", "step_lasso"), "rate"),
        **dict.fromkeys(("more_falling", "more_rising", "more_level"), "before cost"),
        **dict.fromkeys(("converged", "converged_creases", "converged_lasso", "converged_somehow"), "steps"),
        **dict.fromkeys(("exact_close", "exact_missed", "search_close", "search_missed"), "best cost"),
    }

    def construct(self) -> None:
        if self.training.degree > 1 or self.dataset.further_inputs:
            without_a_map.play(self)
            return
        self.world.require_a_minimum()
        self.explain_terms()
        self.set_stage()
        self.make_a_guess()
        if self.run.steps:
            self.feel_the_gradient()
            self.take_the_first_step()
            self.notice_a_surprise()
        if self.run.steps > 1:
            self.take_more_steps()
        if self.playback.index() < self.run.steps:
            self.speed_up()
        self.say_why_it_stopped()
        self.rise_to_the_map()
        self.show_the_line()
        has_arrived = self.playback.ending == "converged" and self.run.steps
        if has_arrived and self.world.knobs.is_plain and "learning-rate" not in self.brief.later:
            self.overshoot()

    def set_stage(self) -> None:
        world = self.world
        self.run, self.playback = world.run, Playback(world.run)
        self.is_creased = world.objective.has_corners or bool(world.training.l1)
        self.zoom = 1.3 if self.layout.upright or not world.knobs.is_plain else 1.5
        self.rate: list[Tag] = []
        self.path = SurfaceTrail(world.bowl, self.run.weights, self.playback.step)
        self.inset = *self.fit, world.pivot, world.m_tag, world.c_tag, *world.named_cost
        self.ground = *world.floor, world.bowl, world.bottom, world.bowl_ball
        self.cost = world.tag(
            world.cost_words,
            world.in_the_bowl,
            self.theme.error,
            lambda: (self.ahead(), 1),
            size="title",
            gap=2.6 * GAP,
            clear_of=[world.compass],
        )
        self.open_on(
            *self.inset,
            *self.ground,
            world.step_aside(),
            world.move_to(world.on_the_wall),
            turn(world.orbit.swing, 1),
        )

    def has_room_to_ride(self) -> bool:
        """Under another cost the way down may cross most of the picture, and would not fit a closer view."""
        world = self.world
        way = Region.bounding(world.orbit.place([world.orbit.landscape.visited[0], world.best]))
        share = max(way.width / world.subject.width, way.height / world.subject.height)
        return world.knobs.is_plain or share * self.zoom < 0.75

    def ahead(self) -> int:
        """Left or right: the side of the ball that its path leaves free."""
        early, last = self.world.orbit.place(self.run.weights[[min(SLOW_STEPS, self.run.steps), -1]])
        return -1 if last[0] < early[0] else 1

    def stepping(self, step: Turn) -> Turn:
        return self.world.following(self.run.weights, step)

    def ridden(self) -> Floats:
        """The camera keeps the ball clear of the inset. It neither leaves the bowl, nor chases a run that blows up."""
        world = self.world
        at = world.orbit.place(self.run.weights[0]) if self.run.status == "diverged" else world.in_the_bowl()
        ball = world.orbit.region.inset(3 * GAP).nearest(at)
        midway = world.orbit.place([world.orbit.landscape.visited[0], world.best]).mean(axis=0)
        if self.layout.upright:  # the plot is just overhead, so the bowl stays lower and moves less
            higher = 0.06 * self.layout.tallness**2 * world.subject.height * UP
            return world.aim(blend(ball, midway, 0.75) + higher, self.zoom)
        return world.aim(blend(ball, midway, 0.5 if world.knobs.is_plain else 0.8), self.zoom)

    def make_a_guess(self) -> None:
        world = self.world
        with self.beat("guess", cost=self.playback.cost_text()):
            # A GIF stores a moving view frame by frame, and would pay for it with its frame rate.
            ride = (
                []
                if self.brief.compact or not self.has_room_to_ride()
                else [self.view.follow(self.ridden, self.zoom)]
            )
            self.play(
                world.move_to(self.run.weights[0]),
                appear(self.cost, during=(0, 0.3)),
                *ride,
                run_time=2.4,
            )

    def feel_the_gradient(self) -> None:
        world, start, run = self.world, self.run.weights[0], self.run
        gradient = world.objective.pull(start - world.objective.anchor)
        uphill = along_the_ground(world, start, gradient * world.objective.rate_limit / 8)
        self.uphill = named_arrow(
            world, start, uphill, self.label("gradient"), self.theme.text, GRADIENT_ARROW
        )
        self.method = method_tag(self, run, replace(world.subject, top=world.subject.at(0, 0.1)[1]))
        says = f"arrow_{self.playback.method}"
        says = "arrow_known" if says == "arrow_plain" and self.knows("gradient") else says
        says = "arrow_lasso" if world.training.l1 else says
        with self.beat("arrow", says=says, method=self.method_name(run)):
            self.play(vanish(self.cost, during=(0, 0.3)), draw(self.uphill[0], during=(0.3, 1)), run_time=2)
            self.cue(2)
            self.play(appear(self.uphill[1], *self.method), run_time=0.5)

    def take_the_first_step(self) -> None:
        world, run, rate = self.world, self.run, None if self.run.rates is None else float(self.run.rates[0])
        move = np.diff(world.orbit.place(run.weights[:2]), axis=0)[0]
        step = named_arrow(
            world,
            run.weights[0],
            move,
            self.label("step"),
            self.theme.model,
            float(np.clip(np.hypot(*move), 0.4 * GRADIENT_ARROW, 0.7 * GRADIENT_ARROW)),
            [self.uphill[1]],
        )
        at = world.orbit.place(run.weights[0])
        self.rate = (
            [
                world.tag(
                    number(rate),
                    at,
                    self.theme.model,
                    LEFT,
                    note=self.label("learning_rate"),
                    gap=3 * GAP,
                    clear_of=[self.uphill[1], step[1], world.compass],
                    plate=True,
                )
            ]
            if rate
            else []
        )
        plain = "step_known" if self.knows("gradient") else "step"
        says = {"plain": plain, "other": "step_other", "logged": "step_logged"}[self.playback.method]
        says = "step_lasso" if world.training.l1 and self.playback.method == "plain" else says
        with self.beat("step", says=says, rate=number(rate or 0), hold=1.4):
            self.play(draw(step[0], during=(0.3, 1)), appear(step[1], during=(0.7, 1)), run_time=2.2)
            self.cue(2)
            self.add(self.path)
            self.play(appear(*self.rate), run_time=0.5)
            self.play(
                self.stepping(self.playback.next_step()),
                vanish(*step, *self.uphill, during=(0.5, 1)),
                run_time=1.6,
            )

    def notice_a_surprise(self) -> None:
        world = self.world
        if world.is_logistic or not (stood := surprise(self.run, world.knobs)):
            return
        before = on_top(
            Curve(
                world.scatter,
                partial(world.knobs.heights, self.run.weights[0]),
                self.theme.quiet,
                3,
                dashed=True,
                samples=2,
            )
        )
        picture = [part for part in self.parts if part not in self.rate]
        was = self.label("was", before=self.playback.cost_text(0))
        with self.beat("surprise", says=f"surprise_{stood}", hold=0):
            self.show(*self.fit, before, world.fill_the_frame(), seconds=1.1)
            at = world.scatter.clearing(11 * GAP, 5 * GAP, world.points(), world.stage.at(0.8, 0.3))
            cost = world.scatter_tag(world.cost_words, at, self.theme.error, (0, 0), size="title", note=was)
            self.cue(2)
            self.play(appear(cost), run_time=0.3)
            self.rest(2, sparing=1)
            self.show(*picture, world.step_aside(), seconds=1)

    def take_more_steps(self) -> None:
        playback, last = self.playback, min(SLOW_STEPS, self.run.steps)
        before, after = playback.cost_shown(0), playback.cost_shown(last)
        says = "more_falling" if after < before else "more_rising" if after > before else "more_level"
        with self.beat(
            "more", says=says, before=playback.cost_text(0), cost=playback.cost_text(last), gif=True, hold=0.5
        ):
            self.play(vanish(*self.rate, during=(0, 0.5)), appear(self.cost, during=(0.5, 1)), run_time=0.4)
            for _ in range(last - 1):
                self.play(self.stepping(playback.next_step(during=(0, 0.7))), run_time=0.85)

    def speed_up(self) -> None:
        close = self.run.steps_to_within()
        says = "wandering" if close is None else pacing(self.run) or "settling"
        with self.beat("faster", says=f"faster_{says}", gif=True, hold=0.1):
            self.play(
                self.stepping(
                    speeding_up(self.playback.step, max(close or self.run.steps, self.playback.index()))
                ),
                run_time=4.6,
            )

    def say_why_it_stopped(self) -> None:
        world, run, says = self.world, self.run, str(self.playback.ending)
        # A log that turns to NaN has diverged, whatever its last number was.
        if run.status == "diverged" != says and (run.optimizer is None or not run.steps):
            says = "overflowed"
        says = "no_steps" if says == "converged" and not run.steps else says
        is_counted, steps = says != "converged", self.playback.step_text(-1)
        if says == "converged" and (world.knobs.corner or world.objective.has_corners):
            says = f"converged_{world.knobs.corner or 'somehow'}"
        elif self.is_creased or world.is_logistic:
            says = {"stopped": "stopped_short", "no_steps": "no_way_down"}.get(says, says)
        ended = world.tag(
            f"{self.label('step')} {steps}",
            world.in_the_bowl,
            None,
            (-self.ahead(), 1),
            gap=2 * GAP,
            clear_of=[self.cost, world.compass, *self.rate],
        )
        named = [world.bottom_tag([self.cost])] if world.knobs.corner and not is_counted else []
        with self.beat("result", says=says, steps=steps, gif=True, poster=True):
            self.play(
                self.stepping(self.playback.to_end(during=(0, 0.7))),
                draw(world.bottom, during=(0.5, 1)),
                run_time=1.3,
            )
            self.play(appear(*[ended] * is_counted, *named), run_time=0.2)

    def rise_to_the_map(self) -> None:
        world, run = self.world, self.run
        row, picture = run.steps_to_within(), [*self.fit, *self.ground, self.path, *world.named_cost]
        if self.layout.upright:  # the count needs the compass's room
            picture.remove(world.compass)
        counted = (
            [close_tag(self, run.number(row), lambda: world.orbit.place(run.weights[row]))] if row else []
        )
        says = "map" if row and self.playback.method == "plain" and not self.is_creased else "map_other"
        with self.beat("map", says=says, steps=steps_text(run.number(row or 0)), hold=0.5):
            self.show(*picture, *world.look_down(), seconds=2.2)
            self.play(appear(*counted), run_time=0.4)
            self.rest(1.9, sparing=0.5)  # to read the count, with captions or without

    def show_the_line(self) -> None:
        world, best, ending = self.world, self.world.best, self.playback.ending
        has_formula = loss_for(world.training).is_squared  # for one input, a lasso has one too
        says = {"converged": "reached", "close": "close"}.get(ending, "missed")
        says = f"exact_{says}" if has_formula else f"search_{says}"
        says = "exact_priced" if says == "exact_reached" and world.training.given(["l1", "l2"]) else says
        exact = on_top(best_line(world.scatter, partial(world.knobs.heights, best)))
        exact.samples = world.line.samples
        with self.beat("exact", says=says, best=world.cost_text(best), cost=self.playback.cost_text()):
            self.show(*self.fit, world.fill_the_frame(), world.move_to(self.run.weights[-1]), seconds=1.5)
            *square, cost = world.score if world.knobs.is_plain else [world.loss_tag()]
            if ending != "diverged":
                self.play(draw(world.squares), appear(*square, cost), run_time=0.8)
            self.cue(2)
            end = world.scatter.x.low + 0.8 * world.scatter.x.span
            below = (1, -1) if best[1] >= 0 else (-1, -1)
            name = world.scatter_tag(
                self.label("exact" if has_formula else "searched"),
                world.scatter.point(end, exact.function(np.array(end))),
                self.theme.best,
                below,
                size="large",
                clear_of=[cost],
                plate=True,
            )
            self.play(draw(exact), appear(name, during=(0.7, 1)), run_time=1.2)

    def overshoot(self) -> None:
        """On the valley of m, where each step is seen from the side."""
        world, valley, step = self.world, self.world.valley, Dial()
        wild = overshooting(world.knobs.valley, WILD_STEPS)
        slopes, rate = wild.weights[:, 0], rate_tag(self, wild.learning_rate or 0, self.theme.error)
        lines = world.knobs.valley.lines(slopes)
        with self.beat("too_far", hold=1.5):
            self.show(
                *self.fit,
                valley,
                valley.curve,
                rate,
                world.step_aside(readouts=True),
                world.move_to(lines[0]),
                self.view.home(),
                seconds=1.1,
            )
            self.add(
                path := Trail(valley.on_curve(slopes), step, within=valley.area),
                Ball(path.tip, None, 19, valley.area, lit=True),
            )
            for taken in range(1, len(lines)):
                self.play(world.following(lines, turn(step, taken)), run_time=0.55)
