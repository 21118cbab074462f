"""Two knobs: every line is a point on a bowl."""

from functools import partial

import numpy as np

from fitreel.core.dataset import Floats
from fitreel.scenes.base import SCORING, STARTING, STEPPING
from fitreel.scenes.film.scene import FilmScene
from fitreel.scenes.props.surface.feature import Feature, feature_of
from fitreel.scenes.props.surface.keys import ball_key, height_key, loss_key
from fitreel.scenes.props.surface.pillars import Guides, Pillar, Scaffold, Slices
from fitreel.scenes.world.scatter import on_top
from fitreel.scenes.world.tags import Tag
from fitreel.stage.bowl import SurfaceTrail
from fitreel.stage.frame.layout import GAP
from fitreel.stage.live import Dial, blend
from fitreel.stage.markers import Ball, Ring
from fitreel.stage.marks import Stroke
from fitreel.stage.motion import Turn, appear, dim, draw, turn, vanish
from fitreel.stage.part import Part, Sketch
from fitreel.stage.playback import Playback
from fitreel.stage.terrain.fit_landscape import FitLandscape


class Surface(FilmScene):
    honours = STEPPING | STARTING | SCORING | {"run"}
    needs, teaches = ("knobs", "cost", "valley"), {"bowl": "bowl"}
    extras = ("start", "roll", "map")  # only in a film that goes on to `descent`, for which the ball waits
    labels = {
        "kicker": "Two knobs",
        "title": "Every line is a point on a bowl",
        "title_s": "Every S is a point on a landscape",
        "creases": "a crease for each dot",
        "some_creases": "a few of the creases",
        "lasso": "the lasso's crease",
        "walls": "straight walls",
        "this_line": "one line",
        "its_misses": "its misses",
        "walls_title": "Huber's loss makes a bowl with straight walls",
        "trough": "a long trough",
    }
    sentences = {
        "lead_in": "So let's free the second knob.",
        "knobs": "Our valley is just one slice. Every other {c} has its own.",
        "floor": "Each spot on this floor is a line: one {m}, one {c}.",
        "pillar": "On it, stand a pillar as tall as that line's cost.",
        "pillars": "Do the same for many more lines.",
        "bowl": "They make a bowl. Each ring is one level of cost.",
        "cut": "Its lowest point is the best line. How can we reach it, blind?",
        "start": "Put the ball anywhere.",
        "roll_converged": "Step by step it rolls to the bottom, and the line follows.",
        "roll_stopped": "The ball moves and the line follows, until the run ends short of the bottom.",
        "roll_diverged": "This run blows up, and throws the ball out of the bowl.",
        "roll_nowhere": "This run starts at the bottom, so the ball has nowhere to roll.",
        "map": "From above, the bowl is a map of those rings.",
        "shape_creases": "This bowl has creases. Along each one, the line passes through one dot.",
        "shape_some_creases": "Each dot folds a fine crease, where the line passes through it. Here are a few.",
        "shape_lasso": "The lasso's price has a corner where {m} is zero. That folds a crease.",
        "shape_walls": "Small misses are squared, which rounds the bottom. Large ones are not, so the walls run straight.",
        "shape_trough": "A steeper S in the same place costs much the same. That makes a long trough.",
        "shape_smooth": "This cost, too, makes a smooth bowl with one bottom.",
        "floor_s": "Each spot on this floor is an S: one {m}, one {c}.",
        "pillar_s": "On it, stand a pillar as tall as that S's cost.",
        "pillars_s": "Do the same for many more.",
        "bowl_s": "They make a landscape. Each contour is one level of cost.",
        "cut_s": "Its lowest point is the best S. How can we reach it, blind?",
        "roll_converged_s": "Step by step it rolls to the bottom, and the S follows.",
        "roll_stopped_s": "The ball moves and the S follows, until the run ends short of the bottom.",
        "map_s": "From above, the landscape is a map of those contours.",
    }
    also_filled = {"cut": "best", "cut_s": "best", "roll_stopped": "steps", "roll_stopped_s": "steps"}

    def construct(self) -> None:
        self.world.require_a_minimum()
        self.explain_terms()
        self.set_stage()
        self.stack_the_slices()
        self.walk_the_floor()
        self.raise_pillars()
        self.fill_the_bowl()
        if isinstance(landscape := self.world.orbit.landscape, FitLandscape):
            self.show_its_shape(feature_of(self.world, landscape))
        self.look_inside()
        if "descent" not in self.brief.later or self.plays(*self.extras):
            self.roll_the_ball()
            self.rise_to_a_map()

    def set_stage(self) -> None:
        world = self.world
        self.inset = *self.fit, world.pivot, world.m_tag, world.c_tag, *world.named_cost
        self.tuned = world.knobs.valley.lines(world.knobs.valley.best)
        self.lifted, self.turned = Dial(1), Dial(0)
        self.names: list[Tag] = []
        self.keys: list[Part] = []
        self.replaced: list[Part] = []  # by one of the keys
        self.leaving: list[Turn] = []
        valley = world.valley, world.valley.curve, world.valley_ball
        self.open_on(*self.inset, *valley, world.step_aside(), world.move_to(self.tuned))

    def here(self) -> Floats:
        """The ball leaves the valley's chart for the floor's own view."""
        world = self.world
        return blend(
            world.valley.on_curve(world.m()), world.orbit.place(world.weights(), self.lifted()), self.turned()
        )

    def stack_the_slices(self) -> None:
        world, orbit, valley = self.world, self.world.orbit, self.world.valley
        fineness = 40 if world.knobs.is_plain else 200  # enough to keep a corner sharp
        flat = valley.on_curve(np.linspace(valley.x.low, valley.x.high, 2 * fineness + 1))
        standing = orbit.chord(0, self.tuned[0], points=len(flat))
        first = Sketch(
            lambda: [Stroke(blend(flat, orbit.place(standing), self.turned()), self.theme.error, 6)]
        )
        self.slices, self.ball = (
            (first, Slices(orbit, self.tuned[0], fineness + 1)),
            Ball(self.here, None, 19, lit=True),
        )
        with self.beat("knobs", hold=1):
            self.remove(valley.curve, world.valley_ball)
            self.add(first, self.ball)
            self.play(
                vanish(valley, during=(0, 0.3)),
                turn(self.turned, 1),
                appear(*world.floor, during=(0.4, 1)),
                run_time=2,
            )
            self.cue(2)
            self.play(draw(self.slices[1]), run_time=2)

    def walk_the_floor(self) -> None:
        world = self.world
        self.guides = Guides(world.orbit, world.weights)
        tilted = world.knobs.valley.lines(world.knobs.valley.wall(0.5))
        lifted = tilted + 0.8 * world.knobs.size * np.array([1, 0])
        with self.beat("floor", hold=0.6):
            self.play(
                dim(*self.slices, to=0.22),
                turn(self.lifted, 0),
                appear(self.guides, during=(0.5, 1)),
                run_time=1.3,
            )
            self.wait(0.7)
            for line in (tilted, lifted):
                self.play(world.move_to(line), run_time=1.3)

    def raise_pillars(self) -> None:
        world, orbit = self.world, self.world.orbit
        self.cost = world.tag(
            world.cost_words, self.here, self.theme.error, (0.3, 1), gap=1.6 * GAP, clear_of=[world.compass]
        )
        under, self.scaffold = Pillar(orbit, world.weights), Scaffold(orbit)
        with self.beat("pillar"):
            self.play(
                draw(under),
                turn(self.lifted, 1),
                appear(self.cost, during=(0.5, 1)),
                vanish(self.guides),
                run_time=1.3,
            )
            rim = orbit.landscape.around(0.7)
            for line in (rim[orbit.place(rim)[:, 0].argmax()], world.on_the_wall):
                self.add(Pillar(orbit, world.weights()))
                self.play(world.move_to(line, during=(0.2, 1)), run_time=1.3)
        with self.beat("pillars", hold=0.3):
            self.play(
                *self.only(*self.inset, *world.floor, self.ball, under),
                draw(self.scaffold),
                run_time=1.6,
            )
            self.play(turn(self.scaffold.joined, 1), run_time=1)

    def fill_the_bowl(self) -> None:
        world = self.world
        world.bowl.closed.value = 1
        with self.beat("bowl", gif=True):
            self.remove(self.ball)
            self.add(world.bowl_ball)
            leaving = [part for part in self.parts if isinstance(part, Pillar | Scaffold)]
            self.play(draw(world.bowl), vanish(*leaving, during=(0.5, 1)), run_time=1.9)

    def show_its_shape(self, feature: Feature) -> None:
        world = self.world
        place, scatter = partial(world.orbit.place, feature.named_at), world.scatter
        if feature.name in self.labels:
            self.names = [
                world.tag(self.label(feature.name), place, None, feature.side, size="large", plate=True)
            ]
        dot = (
            []
            if feature.dot is None
            else [on_top(Ring(partial(scatter.point, *feature.dot), self.theme.text, 15))]
        )
        self.keys = height_key(world)
        if feature.name == "walls":
            self.keys += loss_key(world, feature.tour[1])
            self.replaced = [part for part in self.inset if part not in world.named_cost]
            self.retitle("walls_title")
        with self.beat("shape", says=f"shape_{feature.name}", gif=True, hold=1):
            self.play(
                turn(world.bowl.closed, 0),
                world.move_to(feature.tour[0]),
                vanish(*self.replaced),
                run_time=1.4,
            )
            self.play(appear(*self.names, *self.keys), draw(*dot), run_time=0.5)
            self.cue(2)
            self.play(world.move_to(feature.tour[1]), run_time=2.2)
        self.leaving = [vanish(*dot), world.move_to(world.on_the_wall)]

    def look_inside(self) -> None:
        world, best = self.world, self.world.best
        with self.beat("cut", best=world.cost_text(best), gif=True, poster=True):
            self.play(turn(world.bowl.closed, 0), *self.leaving, run_time=1.2)
            self.names += [world.bottom_tag(self.names)] * (not world.knobs.is_plain)
            self.play(draw(world.bottom), appear(*self.names[-1:]), run_time=0.7)
            self.play(turn(world.orbit.swing, 1), run_time=1.8)
            if self.replaced:  # nothing else says what the ball is
                self.keys += (named := ball_key(world))
                self.play(appear(*named), run_time=0.4)

    def roll_the_ball(self) -> None:
        world, playback = self.world, Playback(self.world.run)
        ending = playback.ending.replace("close", "converged")
        says = "roll_nowhere" if ending == "converged" and not world.run.steps else f"roll_{ending}"
        with self.beat("start", hold=0.6):
            self.play(
                world.move_to(world.run.weights[0]),
                appear(self.cost),
                vanish(*self.names, *self.keys, during=(0, 0.5)),
                appear(*self.replaced, during=(0.5, 1)),
                run_time=1.4,
            )
        with self.beat("roll", says=says, steps=playback.step_text(-1), gif=True):
            self.add(SurfaceTrail(world.bowl, world.run.weights, playback.step))
            self.play(world.following(world.run.weights, playback.to_end()), run_time=4)

    def rise_to_a_map(self) -> None:
        with self.beat("map"):
            self.play(turn(self.world.orbit.overhead, 1), run_time=2.6)
