"""How a film closes: a recap of what it showed, and the answer to its question."""

from dataclasses import replace

import numpy as np

from fitreel.core.dataset import Floats
from fitreel.core.regression import Regression, regression_for
from fitreel.core.studies.shared.knobs import cost_options
from fitreel.core.studies.shared.question import asked_x
from fitreel.core.train import train
from fitreel.scenes.base import LessonScene
from fitreel.scenes.film.scene import FilmScene
from fitreel.scenes.props.data.cricket import Cricket, has_crickets
from fitreel.scenes.props.shared import sound
from fitreel.scenes.props.shared.query import Answer, Query, answer_text, x_pin
from fitreel.scenes.world.chart import PINNED
from fitreel.scenes.world.scatter import ModelLine, on_top
from fitreel.scenes.world.world import World
from fitreel.stage.frame.layout import GAP, Region
from fitreel.stage.frame.look import em
from fitreel.stage.labels import Label, Note
from fitreel.stage.live import Dial, blend
from fitreel.stage.motion import appear, dim, draw, turn, vanish
from fitreel.stage.part import Depth, Part
from fitreel.stage.playback import Playback
from fitreel.stage.series import Residuals
from fitreel.stage.text import LEADING, lines_of, width_of

_MOST_CREDIT_LINES = 5
_SEPARATING = 100  # steps, for answers that leave the log loss no minimum
_ROUGH = 0.5  # below this share of the variance explained, an answer is called rough
# The stages of the method, and the terms that show each. A later one shows those before it too.
_STAGES = {"guess": {"knobs"}, "score": {"cost"}, "step": {"descent", "gradient"}}


def close_film(scene: LessonScene) -> None:
    scene.hush()
    shown = {*scene.brief.shown}
    reached = max((place for place, terms in enumerate(_STAGES.values(), 1) if terms & shown), default=0)
    closing = _Closing(scene, [*_STAGES][:reached])
    if reached:
        closing.recall_the_method()
    closing.give_the_answer()


class _SmallPrint(Note):
    layer = Depth.AXES  # like ticks, it is there to be looked up, and the film does not wait for it


class _Closing:
    """It plays a default run of the user's model and cost, which arrives even if the film's own run did not."""

    def __init__(self, scene: LessonScene, stages: list[str]) -> None:
        self.scene, self.stages, chosen = scene, stages, scene.brief.training
        self.world = world = scene.world if isinstance(scene, FilmScene) else World(scene)
        training = replace(
            cost_options(world.training), degree=chosen.degree, no_intercept=chosen.no_intercept
        )
        self.problem = problem = regression_for(scene.dataset.first_input, training)
        run = train(problem, replace(training, steps=_SEPARATING) if problem.minimum is None else training)
        self.best = run.weights[-1] if problem.minimum is None else problem.minimum
        self.playback, self.settled = Playback(run), Dial(not stages)
        stage, dataset = scene.layout.stage, scene.dataset
        source = "; ".join(scene.brief.credits) or dataset.credit or dataset.name
        self.credit = scene.label("credit", credit=source) if source else ""
        credited = len(lines_of(self.credit, stage.width, most=_MOST_CREDIT_LINES)) * LEADING * em("small")
        self.band, self.below = stage.cut_top(max(1.5 * em("title"), credited))
        is_straight = training.degree == 1 and not world.is_logistic
        self.line = ModelLine(world.scatter, self.heights, 2 if is_straight else 160)
        self.recalled: list[Part] = []
        if scene.brief.heading:
            title = "closing_title" if "step" in stages else "closing_title_early"
            scene.announce(scene.label(title), scene.label("film_title"))

    def heights(self, x: Floats) -> Floats:
        return blend(self.playback.predict(x), self.problem.predict(self.best, x), self.settled())

    def set_the_stage(self, *words: Part) -> None:
        scene, world = self.scene, self.world
        scene.play(
            *scene.only(world.scatter, world.dots, self.line, *words),
            world.fill_the_frame(self.below),
            world.scatter.look_at(),
            turn(world.scatter.ticks, 1),
            scene.view.home(),
            dim(world.dots, to=1),
            run_time=1.1,
        )

    def recall_the_method(self) -> None:
        scene, world, stages, colors = self.scene, self.world, self.stages, self.scene.theme
        names = [scene.label(f"recap_{key}") for key in stages]
        if scene.layout.narrow:
            rooms = self.band.columns(*(width_of(name, bold=True) + GAP / 9 for name in names))
        else:
            rooms = self.band.inset(self.band.width / 8, 0).columns(*(1, 1, 1.4)[: len(stages)])
        words = [
            Label(name, room.center, ink, "title", bold=True, within=room)
            for name, ink, room in zip(names, (colors.model, colors.error, colors.best), rooms, strict=False)
        ]
        rows = world.squares.x, world.squares.y
        misses = [on_top(Residuals(world.scatter, *rows, self.heights)), world.areas(self.heights)]
        self.recalled = [*words, *misses]
        with scene.beat("recap", says="recap" if "step" in stages else f"recap_{stages[-1]}", hold=0.8):
            self.set_the_stage(words[0])
            if "score" in stages:
                scene.cue(2)
                scene.play(draw(*misses), appear(words[1]), run_time=0.9)
            if "step" in stages:
                scene.cue(3)
                scene.play(self.playback.to_end(), appear(words[2], during=(0, 0.2)), run_time=2.2)

    def last_words(self) -> str:
        scene, problem = self.scene, self.problem
        if self.world.is_logistic:
            return "closing_chance"
        is_answered = scene.name == "predict" and any(beat.name == "answer" for beat in scene.beats)
        says = "closing_answered" if is_answered else "closing" if "step" in self.stages else "closing_early"
        explained = (
            problem.model.share_removed(problem.mse(self.best))
            if isinstance(problem, Regression)
            else problem.r_squared
        )
        return says + "_rough" * (explained < _ROUGH)

    def give_the_answer(self) -> None:
        scene, world, scatter = self.scene, self.world, self.world.scatter
        where, singing = asked_x(scene.dataset), Dial()
        value = float(self.problem.predict(self.best, where))
        query = Query(scatter, where, value, answered=True)
        credit = _SmallPrint(self.credit, self.band, scene.theme.quiet, "small")
        if has_crickets(scene.dataset):  # it comes back, to sing the answer
            scene.hear(sound.chirps, lambda: (singing(), value))
        with scene.beat(
            "closing",
            says=self.last_words(),
            where=scene.asked_text(),
            answer=answer_text(scene, value),
            hold=0.3,
        ):
            if not self.stages:
                self.set_the_stage()
            elif "step" not in self.stages:
                scene.play(turn(self.settled, 1), run_time=1.2)
            along, cricket = np.linspace(scatter.x.low, scatter.x.high, 30), []
            taken = scatter.point(
                np.append(scene.x, along), np.append(scene.y, self.problem.predict(self.best, along))
            )
            if has_crickets(scene.dataset):
                left = 0.62 if scene.layout.upright else 0.74
                perch = Region(*scatter.area.at(left, 0).tolist(), *scatter.area.at(1, 0.36).tolist())
                cricket, taken = (
                    [Cricket(perch, singing, scene.clock)],
                    np.vstack([taken, *[perch.center] * 9]),
                )
            scene.play(vanish(*self.recalled), turn(scatter.ticks, PINNED), run_time=0.5)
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
