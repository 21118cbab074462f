"""Four houses and a road: where the cost of a line comes from."""

from dataclasses import replace

import numpy as np

from fitreel.core.dataset import Floats
from fitreel.core.models.polynomial import Polynomial
from fitreel.core.studies.road import EAST, FAR, NORTH, rival_roads, walks
from fitreel.core.train import train
from fitreel.scenes.base import STEPPING, LessonScene
from fitreel.scenes.props.road import village
from fitreel.scenes.props.road.walks import Shortcuts, Walks
from fitreel.scenes.props.shared.bars import Bars
from fitreel.stage.frame.layout import GAP
from fitreel.stage.frame.look import em
from fitreel.stage.labels import Label, Panel, Readout
from fitreel.stage.live import Dial, blend
from fitreel.stage.motion import appear, dim, draw, turn, vanish
from fitreel.stage.numbers import Digits, count, subscript
from fitreel.stage.part import Part
from fitreel.stage.playback import Playback, Tour
from fitreel.stage.series import Dots, Residuals, Squares, dot_radius, straight
from fitreel.stage.type.line_digits import LineDigits

LONGEST_NUMBER = 14  # characters


class Road(LessonScene):
    honours = STEPPING
    labels = {
        "kicker": "The cost of a line",
        "title": "Where should the road go?",
        "house": "H{number}",
        "north": "N",
        "walks": "Walks to the road",
        "squares": "Squared walks",
        "mean": "Cost: their mean",
        "best": "Best road: {cost}",
        "data_cost": "Cost: the mean square",
        "best_line": "The best line",
    }
    sentences = {
        "lead_in": "To find the best line, we need a way to score one.",
        "houses": "Four houses need one straight road. Where should it go?",
        "first_road": "This road suits three of them, but leaves {far} a long walk.",
        "second_road": "Move it to suit {far}, and the other three suffer.",
        "due_north": "No shortcuts: a prediction can only be wrong in y, so each walk runs north or south.",
        "squares": "Square every walk, and the long ones count for much more.",
        "cost": "Their mean is the cost: {second} for the second road, and {first} for the first.",
        "run_converged": "Can we beat that? Training moves the road until the cost settles, at {cost}.",
        "run_stopped": "Can we beat that? Training moves the road, and ends at step {steps} on {cost}.",
        "run_diverged": "Training moves the road. But its steps are too big, and the cost blows up.",
        "data": "Swap the houses for our data, and the road for a line. The cost works the same.",
    }

    def construct(self) -> None:
        self.plan_the_roads()
        self.set_stage()
        self.meet_the_houses()
        self.try_one_road()
        self.try_another()
        self.walk_due_north()
        self.square_the_walks()
        self.take_their_mean()
        self.let_a_run_settle_it()
        self.become_the_data()

    def plan_the_roads(self) -> None:
        self.village = Polynomial(EAST, NORTH, scale=self.training.scale)
        roads = rival_roads()
        first, second = self.village.weights(roads)
        start = replace(self.training, start_intercept=float(roads[0, 0]), start_slope=float(roads[0, 1]))
        self.playback = Playback(train(self.village, start))
        self.tour = Tour(np.array([first, second, first]), then=self.playback)
        self.places = Digits.of(self.village.best_cost)

    def walk_texts(self, power: int) -> list[str]:
        return [self.places(walk**power) for walk in walks(self.village, self.tour.recorded())]

    def cost_text(self, weights: Floats) -> str:
        return self.places(float(self.village.cost(weights)))

    def set_stage(self) -> None:
        self.green, self.panel = village.Green(self.layout.main), Panel(self.layout.side)
        self.plot = self.data_plot(self.layout.main)
        self.names = [self.label("house", number=subscript(number + 1)) for number in range(len(EAST))]
        self.measured, self.made_room, self.morph = Dial(0), Dial(0), Dial(0)
        self.heading_room, rest = self.panel.inside.cut_top(em("body"))
        self.bar_room, self.cost_room = rest.rows(7, 5, gap=1.5 * GAP)

        # Each house will become the row that has its place in the order of x.
        rows = np.argsort(self.x)[
            np.linspace(0, len(self.x) - 1, 2 * len(EAST) + 1)[1::2].round().astype(int)
        ]
        homes, dots = self.green.point(EAST, NORTH), self.plot.point(self.x[rows], self.y[rows])
        self.houses = village.Houses(
            lambda: blend(homes, dots, self.morph()), self.names, self.morph, dot_radius(len(self.x))
        )
        self.paths = Walks(homes, lambda: self.on_road(EAST), lambda: self.walk_texts(2), self.green.region)
        self.road = village.Road(
            self.road_ends, lambda: self.green.region.toward(self.plot.area, self.morph()), self.morph
        )

    def on_road(self, east: Floats) -> Floats:
        return self.green.point(east, self.village.predict(self.tour.weights(), east))

    def road_ends(self) -> Floats:
        ends = np.array([self.plot.x.low, self.plot.x.high])
        return blend(self.on_road(self.green.edges), self.plot.point(ends, self.best_fit(ends)), self.morph())

    def bars(self) -> Bars:
        """The walks, which grow into their squares."""
        squared, whole = self.paths.squared, self.panel.inside.cut_top(em("body"))[1]
        most = float(walks(self.village, self.tour.stops).max() ** 2)

        def lengths() -> Floats:
            plain = walks(self.village, self.tour.weights())
            return blend(plain, plain**2, squared()) * self.measured()

        def texts() -> list[str]:
            return self.walk_texts(2 if squared() else 1) if self.measured() else ["?"] * len(self.names)

        return Bars(
            lambda: whole.toward(self.bar_room, self.made_room()),
            self.names,
            lengths,
            texts,
            most,
            self.places(most),
        )

    def heading(self, key: str) -> Label:
        room = self.heading_room
        return Label(self.label(key), room.at(0, 1), self.theme.quiet, "body", "top-left", within=room)

    def meet_the_houses(self) -> None:
        self.table, self.table_name = self.bars(), self.heading("walks")
        with self.beat("houses"):
            self.play(appear(self.green, self.panel), run_time=0.6)
            self.play(draw(self.houses), run_time=1.6)
            self.play(appear(self.table, self.table_name), run_time=0.6)

    def try_one_road(self) -> None:
        with self.beat("first_road", far=self.names[FAR]):
            self.play(draw(self.road), run_time=1.3)
            self.play(draw(self.paths), turn(self.measured, 1), run_time=1.4)

    def try_another(self) -> None:
        with self.beat("second_road", far=self.names[FAR]):
            self.play(self.tour.next_stop(), run_time=2.2)

    def walk_due_north(self) -> None:
        self.compass = village.Compass(self.green.region, self.label("north"))
        self.shortcuts = Shortcuts(self.paths)
        with self.beat("due_north"):
            self.play(dim(self.paths, to=0.2, during=(0, 0.4)), draw(self.shortcuts), run_time=1.1)
            self.play(appear(self.compass, during=(0.4, 1)), run_time=1)
            self.play(dim(self.shortcuts, to=0.4), vanish(self.paths), run_time=0.4)
            self.play(draw(self.paths), run_time=1.6)

    def square_the_walks(self) -> None:
        with self.beat("squares"):
            self.play(vanish(self.shortcuts, self.table_name), run_time=0.4)
            self.table_name = self.heading("squares")
            self.play(turn(self.paths.squared, 1), appear(self.table_name, during=(0, 0.2)), run_time=2)

    def take_their_mean(self) -> None:
        first, second = (self.cost_text(road) for road in self.tour.stops[:2])
        self.cost = Readout(
            self.label("mean"),
            lambda: self.cost_text(self.tour.recorded()),
            self.cost_room,
            self.theme.error,
            "hero",
        )
        with self.beat("cost", first=first, second=second, gif=True, hold=0.8):
            self.play(
                turn(self.made_room, 1, during=(0, 0.6)), appear(self.cost, during=(0.6, 1)), run_time=1
            )
            self.wait(1.6)
            self.play(self.tour.next_stop(), run_time=1.5)

    def let_a_run_settle_it(self) -> None:
        run, room = self.playback.run, self.cost_room
        best = self.label("best", cost=self.cost_text(self.village.best))
        self.best = Label(best, room.at(0, 0.05), self.theme.best, "body", "bottom-left", within=room)
        with self.beat(
            "run",
            says=f"run_{self.playback.ending.replace('close', 'stopped')}",
            cost=self.cost_text(run.weights[-1]),
            steps=count(run.steps),
            gif=True,
            poster=True,
        ):
            self.wait(0.5)
            for _ in range(min(2, run.steps)):
                self.play(self.playback.next_step(during=(0.2, 1)), run_time=0.8)
            self.play(self.playback.to_end(), run_time=1.7)
            self.play(appear(self.best), run_time=0.5)

    def best_line_card(self) -> list[Part]:
        problem, colors = self.problem, self.theme
        digits, (intercept, slope) = LineDigits(problem, problem.best), problem.coefficients(problem.best)
        upper, lower = self.bar_room.inset(0, GAP / 2).rows(1, 1)
        rise, name, height = (
            digits.coefficients[1](slope),
            self.label("intercept"),
            digits.coefficients[0](intercept),
        )
        if max(map(len, (rise, height))) > LONGEST_NUMBER:  # x = 0 is so far off that the two nearly cancel
            rise, name, height = (
                digits.slope(problem.best),
                self.height_name(problem),
                digits.height(problem.best),
            )
        return [
            self.heading("best_line"),
            Readout(self.label("slope"), rise, upper, colors.slope),
            Readout(name, height, lower, colors.intercept),
            Readout(
                self.label("data_cost"), digits.cost(problem.best_cost), self.cost_room, colors.error, "hero"
            ),
        ]

    def become_the_data(self) -> None:
        plot = self.plot
        with self.beat("data"):
            panel = self.panel, self.cost, self.best, self.table, self.table_name
            self.play(vanish(self.paths, self.compass, *panel), run_time=0.5)
            self.play(
                turn(self.morph, 1),
                vanish(self.green, during=(0, 0.6)),
                appear(plot, during=(0.5, 1)),
                run_time=2,
            )
            self.remove(self.road)
            self.add(straight(plot, self.best_fit))
            self.play(draw(Dots(plot, self.x, self.y)), run_time=0.9)
            self.remove(self.houses)
            gaps = (part(plot, self.x, self.y, self.best_fit) for part in (Residuals, Squares))
            self.play(draw(*gaps), appear(self.panel, *self.best_line_card()), run_time=1.2)
