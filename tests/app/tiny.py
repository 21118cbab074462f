"""Scenes that cost next to nothing to draw."""

from typing import ClassVar

from fitreel.core.models.polynomial import problem_for
from fitreel.core.train import train
from fitreel.scenes.base import LessonScene
from fitreel.scenes.props.shared.sound import chirps
from fitreel.stage.labels import Label
from fitreel.stage.live import Dial
from fitreel.stage.motion import appear, turn
from fitreel.stage.numbers import number


class Glide(LessonScene):
    sentences: ClassVar = {
        "lead_in": "Now glide.",
        "meet": "Meet {x}.",
        "move": "The cost is {cost}.",
        "rest": "Done.",
    }
    labels: ClassVar = {"title": "Gliding", "kicker": "Tiny", "tag": "cost {cost}"}
    honours = frozenset({"steps", "run"})

    def construct(self):
        cost = number(train(problem_for(self.dataset, self.training), self.training).costs[-1])
        across = Dial(-3)
        tag = Label(self.label("tag", cost=cost), lambda: (across(), 0), self.theme.model, "hero")
        with self.beat("meet"):
            self.play(appear(tag), run_time=0.5)
        self.hear(chirps, lambda: (1, 15 + across()))
        with self.beat("move", gif=True, poster=True, cost=cost):
            self.play(turn(across, 3), run_time=2)
        self.hush()
        with self.beat("rest"):
            self.play(turn(across, 0), run_time=0.5)


class Linger(LessonScene):
    sentences: ClassVar = {"lead_in": "Now linger.", "stay": "Stay a while."}
    labels: ClassVar = {"title": "Lingering", "kicker": "Tiny"}
    seconds = 16

    def construct(self):
        across = Dial(-3)
        self.add(Label("+", lambda: (across(), 0)))
        with self.beat("stay", gif=True):
            self.play(turn(across, 3), run_time=self.seconds)


class Endless(Linger):
    seconds = 3600

    def construct(self):
        super().construct()
        super().construct()


class Crowded(LessonScene):
    sentences: ClassVar = {"pile": "Two labels collide."}

    def construct(self):
        with self.beat("pile"):
            self.play(appear(Label("first", (0, 0)), Label("second", (0, 0))))
