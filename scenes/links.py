"""The beats that make scenes into one film: its question and its recap."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from fitreel.core.models.polynomial import problem_for
from fitreel.core.studies.shared.question import asked_x, is_measured
from fitreel.core.train import train
from fitreel.core.training import Training
from fitreel.scenes.base import LessonScene
from fitreel.scenes.film.scene import FilmScene
from fitreel.scenes.props.data.cricket import Cricket, has_crickets
from fitreel.scenes.props.shared import sound
from fitreel.scenes.props.shared.query import Answer, Query, answer_text, x_pin
from fitreel.scenes.props.shared.riddle import Riddle
from fitreel.scenes.world.chart import PINNED
from fitreel.scenes.world.scatter import ModelLine, on_top
from fitreel.scenes.world.world import World
from fitreel.stage.engine.brief import Brief
from fitreel.stage.frame.layout import GAP, Region
from fitreel.stage.frame.look import em
from fitreel.stage.labels import Label, Note
from fitreel.stage.live import Dial
from fitreel.stage.motion import appear, dim, draw, turn, vanish
from fitreel.stage.playback import Playback
from fitreel.stage.series import Residuals, Squares

_ROUGH = 0.5  # below this share of the variance explained, an answer is called rough


def linked(
    brief: Brief, opens: bool = False, closes: bool = False, before: Callable[[], LessonScene] | None = None
) -> Brief:
    """The brief for a scene at this place in a film."""
    return replace(
        brief, opening=open_film if opens else None, ending=close_film if closes else None, before=before
    )


def open_film(scene: LessonScene) -> None:
    dataset, asked, singing = scene.dataset, scene.asked_text(), Dial()
    scene.announce(scene.label("film_title"), scene.label("film_kicker"))
    page = replace(scene.layout.stage, top=scene.layout.title.bottom - GAP)
    says, middle = "opening_again" if is_measured(dataset) else "opening", None
    if has_crickets(dataset):
        says, middle = "opening_crickets", page.inset(0.25 * page.width, 0.16 * page.height)
        scene.add(scene.named("cricket", Cricket(middle, singing, scene.clock)))
        rate = float(dataset.y[np.abs(dataset.x - asked_x(dataset)).argmin()])
        scene.hear(sound.chirps, lambda: (singing(), rate))
    scene.add(riddle := Riddle(page, dataset, asked, middle))
    with scene.beat("opening", says=says, where=asked, hold=0.6):
        scene.play(turn(singing, 1), run_time=0.5)
        scene.cue(2)
        scene.play(turn(riddle.asked, 1), run_time=1)
        scene.play(turn(singing, 1), run_time=2.8)
        scene.play(turn(singing, 0), run_time=0.4)
    scene.hush()


def close_film(scene: LessonScene) -> None:
    scene.hush()
    closing = _Closing(scene)
    closing.recall_the_method()
    closing.give_the_answer()


class _Closing:
    """It plays a default run of the user's model, which arrives even if the film's own run did not."""

    def __init__(self, scene: LessonScene) -> None:
        self.scene, chosen = scene, scene.brief.training
        self.world = scene.world if isinstance(scene, FilmScene) else World(scene)
        training = Training(degree=chosen.degree, no_intercept=chosen.no_intercept)
        self.problem = problem_for(scene.dataset, training)
        self.playback = Playback(train(self.problem, training))
        self.band, self.below = scene.layout.stage.cut_top(1.5 * em("title"))

    def recall_the_method(self) -> None:
        scene, world, playback, colors = self.scene, self.world, self.playback, self.scene.theme
        scatter, rows = world.scatter, (world.squares.x, world.squares.y)
        line = ModelLine(scatter, playback.predict, 2 if self.problem.degree == 1 else 160)
        self.misses = [on_top(kind(scatter, *rows, playback.predict)) for kind in (Residuals, Squares)]
        self.words = [
            Label(scene.label(f"recap_{key}"), room.center, ink, "title", bold=True, within=room)
            for key, ink, room in zip(
                ("guess", "score", "step"),
                (colors.model, colors.error, colors.best),
                self.band.inset(self.band.width / 8, 0).columns(1, 1, 1.4),
                strict=True,
            )
        ]
        if scene.brief.heading:
            scene.announce(scene.label("closing_title"), scene.label("film_title"))
        with scene.beat("recap", hold=0.8):
            setting = (
                world.fill_the_frame(self.below),
                scatter.look_at(),
                turn(scatter.ticks, 1),
                scene.view.home(),
                dim(world.dots, to=1),
            )
            scene.play(*scene.only(scatter, world.dots, line, self.words[0]), *setting, run_time=1.1)
            scene.cue(2)
            scene.play(draw(*self.misses), appear(self.words[1]), run_time=0.9)
            scene.cue(3)
            scene.play(playback.to_end(), appear(self.words[2], during=(0, 0.2)), run_time=2.2)

    def give_the_answer(self) -> None:
        scene, world, problem = self.scene, self.world, self.problem
        where, scatter = asked_x(scene.dataset), self.world.scatter
        value, along = (
            float(problem.predict(problem.best, where)),
            np.linspace(scatter.x.low, scatter.x.high, 30),
        )
        query = Query(scatter, where, value, answered=True)
        taken = scatter.point(
            np.append(scene.x, along), np.append(scene.y, problem.predict(problem.best, along))
        )
        source = scene.dataset.credit or scene.dataset.name
        credit = Note(
            scene.label("credit", credit=source) if source else "", self.band, scene.theme.quiet, "small"
        )
        singing, cricket = Dial(), []
        if has_crickets(scene.dataset):  # it comes back, to sing the answer
            perch = Region(*scatter.area.at(0.74, 0).tolist(), *scatter.area.at(1, 0.36).tolist())
            cricket, taken = [Cricket(perch, singing, scene.clock)], np.vstack([taken, *[perch.center] * 9])
            scene.hear(sound.chirps, lambda: (singing(), value))
        says = "closing" + "_answered" * (scene.name == "predict") + "_rough" * (problem.r_squared < _ROUGH)
        with scene.beat(
            "closing", says=says, where=scene.asked_text(), answer=answer_text(scene, value), hold=0.3
        ):
            scene.play(vanish(*self.misses, *self.words), turn(scatter.ticks, PINNED), run_time=0.5)
            scene.play(
                draw(query), appear(x_pin(world, scene.asked_text(), where), credit, *cricket), run_time=0.8
            )
            scene.play(
                turn(query.across, 1),
                draw(Answer(world, query, value, taken)),
                turn(singing, 1),
                run_time=1.1,
            )
            scene.rest(2.6, sparing=0.4)
            scene.play(turn(singing, 0), run_time=0.4)
