"""Four runs from one start, and the limit that parts the third from the fourth."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import numpy as np

from fitreel.core.dataset import Floats
from fitreel.core.defaults import stable_rate_limit
from fitreel.core.studies.shared.rates import (
    across_the_valley,
    four_rates,
    off_the_floor,
    steepest_curvature,
    steps_needed,
)
from fitreel.scenes.base import STARTING, LessonScene
from fitreel.scenes.props.learning_rate.rate_ruler import RateRuler
from fitreel.scenes.props.learning_rate.run_card import RunCard
from fitreel.scenes.props.learning_rate.valley_cut import ValleyCut
from fitreel.scenes.props.shared.escape import until_gone
from fitreel.scenes.props.shared.map_tile import MapTile
from fitreel.scenes.props.shared.stand_in import able_to_blow_up, admit_stand_in
from fitreel.stage.contour_map import ContourMap
from fitreel.stage.frame.layout import GAP, Region
from fitreel.stage.labels import Label, Readout
from fitreel.stage.live import Derived, Dial, Live
from fitreel.stage.markers import Arrow, Ball, Ring, Trail
from fitreel.stage.motion import appear, draw, turn, vanish
from fitreel.stage.numbers import count, large_count, number, read_back
from fitreel.stage.part import Part
from fitreel.stage.playback import Playback, speeding_up
from fitreel.stage.type.line_digits import LineDigits

STEPS = 50  # of each run
PREVIEW_STEPS = {"gd": 8, "momentum": 30, "nesterov": 12}  # enough for the swings to level off at the limit
LONG_HAUL = 1000  # steps; a rate that needs more is not called right without saying why


class LearningRate(LessonScene):
    honours = STARTING | {"scale", "optimizer"}
    draws_the_rows = False
    labels = {
        "kicker": "The learning rate",
        "title": "How big should a step be?",
        "rate": "learning rate",
        "across": "distance from the floor",
        "wall": "cost above the valley's floor",
        "stand_in": "plain descent, in place of {method}",
        "limit": "limit {limit}",
        "rule": "limit = {factor} ÷ curvature",
        "sum": "{factor} ÷ {curvature} = {limit}",
        "crawl": "crawls",
        "right": "about right",
        "right_far": "safe, but slow",
        "zigzag": "zigzags",
        "blow_up": "blows up",
        "card_rate": "rate {rate}",
        "card_cost": "cost {cost}",
    }
    sentences = {
        "lead_in": "One number decides whether descent works at all.",
        "valley": "Cut across the valley on the cost's map, and you see a U.",
        "ask": "The learning rate scales each step. How big should it be?",
        "stand_in": "{method}'s steps cannot run away, so here we use plain descent.",
        "crawl": "At {rate}, the run crawls. It would need {needed} steps to get close.",
        "right": "At {rate}, it drops into the valley, and at step {needed} it is close.",
        "right_far": "At {rate}, it drops into the valley. But the way along it takes {needed} steps.",
        "zigzag": "At {rate}, it overshoots again and again, and only slowly settles.",
        "blow_up": "At {rate}, each swing is wider than the last. The run flies off the map.",
        "limit_plain": "Between the last two is a limit: each step lands just as high on the U.",
        "limit_other": "With {method}, the limit is the rate at which the swings level off.",
        "curvature": "The more sharply the U curves, the lower the limit. Here it is {limit}.",
        "four": "Here are all four, side by side.",
        "together": "One start, four rates, and four very different runs.",
    }

    def construct(self) -> None:
        self.choose_rates()
        self.set_stage()
        self.cut_the_valley()
        self.ask_how_far()
        self.notes = admit_stand_in(self)
        for name in self.rates:
            self.try_rate(name)
        self.find_the_limit()
        self.explain_the_limit()
        self.run_all_four()

    def choose_rates(self) -> None:
        problem = self.problem
        self.training = off_the_floor(problem, able_to_blow_up(self.training))
        optimizer = self.training.optimizer
        self.limit = stable_rate_limit(problem, optimizer)
        self.start = problem.start(self.training)
        self.rates = four_rates(problem, optimizer)
        self.needed = {
            name: steps_needed(problem, replace(self.training, learning_rate=self.rates[name])) or 0
            for name in ("crawl", "right")
        }
        self.runs = {name: self.train(learning_rate=rate, steps=STEPS) for name, rate in self.rates.items()}
        if STEPS < self.needed["right"] <= LONG_HAUL:
            self.runs["right"] = self.train(learning_rate=self.rates["right"], steps=self.needed["right"])

    def verdict(self, name: str) -> str:
        return "right_far" if name == "right" and self.needed[name] > LONG_HAUL else name

    def set_stage(self) -> None:
        problem, ruler_text = self.problem, self.label("limit", limit=number(self.limit))
        self.upper, strip = self.layout.stage.cut_bottom(RateRuler.room())
        left, right = self.upper.columns(1, 1)
        *self.readout_rooms, ruler_room = strip.inset(0, GAP / 2).columns(0.8, 1.5, 1.45, 6, gap=GAP)
        ruler_room = replace(strip, left=ruler_room.left)
        widened = replace(strip, left=self.readout_rooms[1].left)
        stable = np.vstack([self.runs[name].weights for name in ("crawl", "right", "zigzag")])
        steps = PREVIEW_STEPS[self.training.optimizer]
        at_limit = self.train(learning_rate=self.limit, steps=STEPS).weights
        # Momentum's swings level off so far above the start that a map of them would hide the other runs.
        held = np.vstack([stable, at_limit[: steps + 1]]) if self.training.optimizer == "gd" else stable
        self.map = ContourMap(left, self.landscape(problem, held), pad=0.1)
        across, names = across_the_valley(problem, self.start), (self.label("across"), self.label("wall"))
        self.cut = ValleyCut(right, self.map, across, (stable, at_limit), names)
        self.digits, self.dealt = LineDigits(problem, stable), Dial(0)
        self.ruler = RateRuler(
            lambda: ruler_room.toward(widened, self.dealt()),
            list(self.rates.values()),
            self.limit,
            ruler_text,
        )
        self.preview = Derived(lambda: self.train(learning_rate=self.ruler.rate(), steps=steps))
        self.views = ((self.map.place, self.map.area), (self.cut.place, self.cut.area))
        self.at_start = [Ball(partial(place, self.start)) for place, _ in self.views]

    def trails(self, weights: Callable[[], Floats], step: Callable[[], float]) -> list[Trail]:
        """One run, on the map and on the cut."""

        def trail(place: Callable[[Floats], Floats], area: Region) -> Trail:
            return Trail(lambda: until_gone(place(weights()), area), step, width=3, within=area)

        return [trail(*view) for view in self.views]

    def readouts(self, step: Live[str], cost: Live[str]) -> list[Part]:
        step_room, cost_room, _ = self.readout_rooms
        return [
            Readout(self.label("step"), step, step_room),
            Readout(self.label("cost"), cost, cost_room, self.theme.error),
        ]

    def cut_the_valley(self) -> None:
        self.on_show = self.readouts(count(0), self.digits.cost(self.runs["crawl"].costs[0]))
        rate = Readout(
            self.label("rate"), lambda: number(self.ruler.rate()), self.readout_rooms[2], self.theme.model
        )
        self.cut_line = self.cut.line_on_map(self.start)
        on_map, on_cut = self.at_start
        with self.beat("valley", hold=0.5):
            self.play(
                appear(
                    self.map, Ring(self.map.place(self.problem.best)), on_map, self.ruler, rate, *self.on_show
                ),
                run_time=0.8,
            )
            self.wait(0.3)
            self.play(appear(self.cut, during=(0, 0.2)), draw(self.cut, self.cut_line), run_time=1.8)
            self.play(draw(on_cut), run_time=0.5)

    def ask_how_far(self) -> None:
        def first_step(place: Callable[[Floats], Floats], area: Region) -> Arrow:
            return Arrow(place(self.start), lambda: place(self.preview().weights[1]), within=area)

        arrows = [first_step(*view) for view in self.views]
        self.on_show += [*arrows, self.cut_line]
        with self.beat("ask", hold=0.4):
            self.add(*arrows)
            self.play(turn(self.ruler.rate, 0.85 * self.limit), run_time=2)
            self.play(turn(self.ruler.rate, 0.25 * self.limit), run_time=1.3)

    def try_rate(self, name: str) -> None:
        run, rate, ruler = self.runs[name], self.rates[name], self.ruler
        playback = Playback(run)
        trails = self.trails(lambda: run.weights, playback.step)
        balls = [Ball(trail.tip, within=trail.within) for trail in trails]
        readouts = self.readouts(lambda: count(playback.index()), playback.cost_text)
        with self.beat(
            name,
            says=self.verdict(name),
            rate=number(rate),
            needed=large_count(self.needed.get(name, 0)),
            hold=0.5,
        ):
            self.play(
                vanish(*self.on_show, during=(0, 0.4)),
                turn(ruler.rate, rate),
                appear(
                    *readouts, *(ball for ball in self.at_start if ball not in self.parts), during=(0.5, 1)
                ),
                run_time=0.8,
            )
            self.remove(*self.at_start)
            self.add(*trails, *balls)
            self.play(
                speeding_up(playback.step, max(len(trail.route()) for trail in trails) - 1),
                turn(ruler.pinned, ruler.pinned.value + 1, during=(0, 0.1)),
                run_time=3.2,
            )
        self.on_show = [*trails, *balls, *readouts]

    def find_the_limit(self) -> None:
        ruler, run = self.ruler, self.runs["right"]
        name = "limit_plain" if run.optimizer == "gd" else "limit_other"
        trails = self.trails(lambda: self.preview().weights, lambda: STEPS)
        balls = [Ball(trail.tip, within=trail.within) for trail in trails]
        readouts = self.readouts(
            lambda: count(self.preview().steps), lambda: self.digits.cost(self.preview().costs[-1])
        )
        with self.beat("limit", says=name, method=self.method_name(run), hold=0.6):
            self.play(
                vanish(*self.on_show, during=(0, 0.5)),
                appear(*trails, *balls, *readouts, during=(0.5, 1)),
                turn(self.cut.zoom, 1),
                run_time=0.6,
            )
            self.play(turn(ruler.rate, self.rates["zigzag"]), run_time=1.5)
            self.play(turn(ruler.rate, self.limit), run_time=1.4)
            self.play(turn(ruler.warned, 1), run_time=0.5)

    def explain_the_limit(self) -> None:
        curvature, room = steepest_curvature(self.problem), self.cut.hollow
        for figures in range(4, 16):  # until the division comes out as it is written
            factor, sharpness = number(self.limit * curvature, figures), number(curvature, figures)
            if number(read_back(factor) / read_back(sharpness)) == number(self.limit):
                break
        values = {"factor": factor, "curvature": sharpness}
        rule, worked = (
            Label(
                self.label(key, limit=number(self.limit), **values),
                row.center,
                ink,
                "large",
                bold=True,
                within=row,
            )
            for key, ink, row in zip(
                ("rule", "sum"), (None, self.theme.error), room.rows(1, 1, gap=0), strict=True
            )
        )
        with self.beat("curvature", limit=number(self.limit)):
            self.play(turn(self.cut.lit, 1), run_time=1.4)
            self.play(appear(rule), run_time=0.7)
            self.wait(0.7)
            self.play(appear(worked), run_time=0.7)

    def run_all_four(self) -> None:
        step, dealt = Dial(0), self.dealt
        cards: list[Part] = []
        tiles: list[Part] = []
        runners: list[Part] = []
        for (name, run), room in zip(self.runs.items(), self.upper.columns(1, 1, 1, 1, gap=GAP), strict=True):
            card = self.card(name, room, Playback(run, step))
            tile = MapTile(self.map, card.picture, dealt)
            trail = Trail(
                until_gone(tile.settled(run.weights), card.picture), step, width=2.5, within=card.picture
            )
            cards.append(card)
            tiles.append(tile)
            runners += [
                Ring(tile.settled(self.problem.best), radius=16),
                trail,
                Ball(trail.tip, None, 10, card.picture),
            ]
        counter = Readout(self.label("step"), lambda: count(round(step())), self.readout_rooms[0])
        leaving = [part for part in self.parts if part not in (self.ruler, *self.notes)]
        with self.beat("four", hold=0.2):
            self.add(*tiles)
            self.play(vanish(*leaving), turn(self.ruler.pointing, 0), run_time=0.4)
            self.play(turn(dealt, 1), run_time=1)
            self.play(appear(*cards, *runners, counter), run_time=0.5)
        with self.beat("together", gif=True, poster=True, hold=1.2):
            self.play(speeding_up(step, STEPS), run_time=4.7)

    def card(self, name: str, room: Region, playback: Playback) -> RunCard:
        return RunCard(
            room,
            list(self.rates).index(name) + 1,
            self.label(self.verdict(name)),
            self.label("card_rate", rate=number(self.rates[name])),
            lambda: self.label("card_cost", cost=playback.cost_text()),
        )
