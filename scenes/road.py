"""Four houses and a road: where the cost of a line comes from."""

from dataclasses import replace
from functools import partial

import numpy as np

from fitreel.core.dataset import Floats
from fitreel.core.models.polynomial import Polynomial
from fitreel.core.studies.road import EAST, NORTH, rival_roads
from fitreel.core.train import train
from fitreel.scenes.base import STEPPING
from fitreel.scenes.film.scene import FilmScene
from fitreel.scenes.props.road.village import Green, Houses
from fitreel.scenes.props.road.village import Road as Roadway
from fitreel.scenes.props.road.walks import Shortcuts, Walks
from fitreel.scenes.world.mean_square import MeanSquare
from fitreel.scenes.world.scatter import full_radius
from fitreel.scenes.world.tags import Tag
from fitreel.stage.frame.layout import GAP, LEFT, RIGHT, UP
from fitreel.stage.frame.look import em
from fitreel.stage.labels import Label
from fitreel.stage.live import Dial, blend
from fitreel.stage.motion import appear, dim, draw, turn, vanish
from fitreel.stage.numbers import number
from fitreel.stage.playback import Playback, Tour


class Road(FilmScene):
    honours = STEPPING
    teaches = {"cost": "squares"}
    extras = ("due_north",)
    labels = {"kicker": "The cost of a line", "title": "Where should the road go?", "far": "the fourth"}
    sentences = {
        "lead_in": "We need a way to score a line.",
        "houses": "Picture four houses, and one straight road.",
        "first_road": "This road suits three, but leaves {far} a long walk.",
        "second_road": "Suit {far}, and the others suffer.",
        "due_north": "No shortcuts: a prediction can only be too high or too low, so each walk runs straight up or down.",
        "squares": "Square each walk, so that long ones hurt far more.",
        "cost": "Their average, over all four houses, is the cost.",
        "run_converged": "Lower is better, and the cheapest road is a compromise.",
        "run_stopped": "Lower is better. This search ends on a cost of {cost}.",
        "run_diverged": "Lower is better. But this search takes steps that are too big, and its cost blows up.",
        "data": "Our dots are the houses. Each walk is a prediction's miss, up or down.",
        "score": "Square, average, and there is our line's cost.",
    }
    also_filled = {"cost": "first second", "run_converged": "cost", "run_stopped": "steps"}

    def construct(self) -> None:
        self.plan_the_roads()
        self.set_stage()
        self.grow_the_houses()
        self.try_two_roads()
        if self.plays("due_north"):
            self.walk_due_north()
        self.square_the_walks()
        self.take_their_mean()
        self.find_the_compromise()
        self.return_to_the_dots()
        self.score_our_line()

    def plan_the_roads(self) -> None:
        self.village, roads = Polynomial(EAST, NORTH, scale=self.training.scale), rival_roads()
        start = replace(self.training, start_intercept=float(roads[1, 0]), start_slope=float(roads[1, 1]))
        self.playback = Playback(train(self.village, start))
        self.tour = Tour(self.village.weights(roads), then=self.playback)

    def cost_text(self, weights: Floats) -> str:
        return self.playback.digits.cost(float(self.village.cost(weights)))

    def set_stage(self) -> None:
        world, scatter = self.world, self.world.scatter
        self.green, self.homed = Green(self.layout.stage), Dial(1)
        # Each house is the row that has its place in the order of x.
        rows = np.argsort(self.x)[
            np.linspace(0, len(self.x) - 1, 2 * len(EAST) + 1)[1::2].round().astype(int)
        ]
        homes, dots = self.green.point(EAST, NORTH), scatter.point(self.x[rows], self.y[rows])
        self.houses = Houses(lambda: blend(homes, dots, self.homed()), self.homed, full_radius(len(self.x)))
        self.walks = Walks(homes, lambda: self.on_road(EAST), self.green.region)
        ends = np.array([scatter.x.low, scatter.x.high])
        self.road = Roadway(
            lambda: blend(
                self.on_road(self.green.edges), scatter.point(ends, world.heights(ends)), self.homed()
            ),
            lambda: self.green.region.toward(scatter.area, self.homed()),
            self.homed,
        )
        self.open_on(*self.plot, world.line)

    def on_road(self, east: Floats) -> Floats:
        return self.green.point(east, self.village.predict(self.tour.weights(), east))

    def grow_the_houses(self) -> None:
        with self.beat("houses", hold=0.6):
            self.remove(self.world.line)
            self.add(self.road, self.houses)
            self.play(
                vanish(*self.plot, during=(0, 0.4)),
                turn(self.homed, 0, during=(0.15, 1)),
                appear(self.green, during=(0.4, 1)),
                run_time=2.6,
            )

    def try_two_roads(self) -> None:
        far = self.label("far")
        with self.beat("first_road", far=far):
            self.play(draw(self.walks, during=(0.2, 1)), run_time=2.6)
        with self.beat("second_road", far=far):
            self.play(self.tour.next_stop(), run_time=1.8)

    def walk_due_north(self) -> None:
        shortcuts = Shortcuts(self.walks)
        with self.beat("due_north"):
            self.play(dim(self.walks, to=0.2, during=(0, 0.4)), draw(shortcuts), run_time=1.5)
            self.wait(1.5)
            self.play(vanish(shortcuts, self.walks), run_time=0.5)
            self.play(draw(self.walks), run_time=2)

    def square_the_walks(self) -> None:
        walks = self.village.y - self.village.predict(self.tour.weights(), EAST)
        size = min(em("title"), self.green.unit / 2)
        self.areas = [
            Label(
                f"{number(walk)}² = {number(walk**2)}",
                partial(self.walks.middle, house),
                size=size,
                bold=True,
            )
            if walk
            else Label(
                number(walk), self.walks.homes[house] + 3 * GAP * LEFT + 2 * GAP * UP, size=size, bold=True
            )
            for house, walk in enumerate(np.abs(walks).round(2).tolist())
        ]
        with self.beat("squares", gif=True):
            self.play(turn(self.walks.squared, 1), run_time=1.8)
            self.play(appear(*self.areas), run_time=0.4)

    def take_their_mean(self) -> None:
        green = self.green
        mean = MeanSquare(
            self.walks.squares,
            lambda: float(self.village.cost(self.tour.weights()) ** 0.5) * green.unit,
            green.clearing,
            green.region,
        )
        tag = Tag(
            lambda: f"{self.label('cost')} {self.cost_text(self.tour.recorded())}",
            lambda: mean.box().at(1, 0.5),
            green.region.inset(GAP),
            self.theme.error,
            RIGHT,
            "title",
        )
        first, second = map(self.cost_text, self.tour.stops)
        with self.beat("cost", first=first, second=second, gif=True):
            self.play(draw(mean), appear(tag, during=(0.8, 1)), run_time=2)

    def find_the_compromise(self) -> None:
        playback = self.playback
        says = f"run_{playback.ending.replace('close', 'converged')}"
        with self.beat(
            "run", says=says, cost=playback.cost_text(-1), steps=playback.step_text(-1), gif=True, poster=True
        ):
            self.play(vanish(*self.areas, during=(0, 0.12)), playback.to_end(during=(0.12, 1)), run_time=2.6)

    def return_to_the_dots(self) -> None:
        with self.beat("data", hold=0.6):
            self.play(*self.only(self.green, self.road, self.houses), run_time=0.5)
            self.play(
                turn(self.homed, 1, during=(0, 0.85)),
                vanish(self.green, during=(0, 0.6)),
                appear(*self.plot, during=(0.55, 1)),
                run_time=2.6,
            )
            self.remove(self.road, self.houses)
            self.add(self.world.line)
            self.play(draw(self.world.errors), run_time=0.9)

    def score_our_line(self) -> None:
        world = self.world
        square, tag = world.score
        with self.beat("score"):
            self.play(draw(world.squares), run_time=0.9)
            self.play(draw(square), appear(tag, during=(0.8, 1)), run_time=1.7)
