"""The beats that make scenes into one film: its question and its recap."""

from collections.abc import Callable
from dataclasses import replace

from fitreel.core.models.polynomial import problem_for
from fitreel.core.studies.shared.question import asked_x, is_measured
from fitreel.core.train import train
from fitreel.core.training import Training
from fitreel.scenes.base import LessonScene
from fitreel.scenes.props.shared.query import Query, QueryCard
from fitreel.scenes.props.shared.recap import RecapCard
from fitreel.stage.engine.brief import Brief
from fitreel.stage.frame.layout import GAP
from fitreel.stage.frame.look import em
from fitreel.stage.labels import Note, Panel
from fitreel.stage.live import Dial
from fitreel.stage.motion import appear, draw, turn, vanish
from fitreel.stage.numbers import count
from fitreel.stage.part import Part
from fitreel.stage.playback import Playback
from fitreel.stage.plot import Plot
from fitreel.stage.series import Curve, Dots, Residuals, Squares
from fitreel.stage.text import Spans, width_of

_MOST_SQUARES = 60  # more would be one red blot
_ROUGH = 0.5  # below this share of the variance explained, an answer is called rough


def linked(
    brief: Brief, opens: bool = False, closes: bool = False, before: Callable[[], LessonScene] | None = None
) -> Brief:
    """The brief for a scene at this place in a film."""
    return replace(
        brief, opening=open_film if opens else None, ending=close_film if closes else None, before=before
    )


def open_film(scene: LessonScene) -> None:
    where = asked_x(scene.dataset)
    scene.title = scene.titled(scene.label("film_title"), scene.label("film_kicker"))
    scene.title.centered.value = 1
    scene.add(scene.title)
    widened, panel, asked = Dial(), Panel(scene.layout.side), scene.asked_text()
    # A plot measures its names when it is made, so it is made at its narrowest.
    plot = Plot(lambda: scene.layout.main.toward(scene.layout.stage, widened()), *scene.data_axes(where))
    widened.value = 1
    card = QueryCard(panel.inside, scene.dataset, asked)
    with scene.beat(
        "opening", says="opening_again" if is_measured(scene.dataset) else "opening", where=asked
    ):
        scene.wait(1.2)
        scene.play(turn(scene.title.centered, 0), run_time=0.6)
        scene.admit_sampling()
        scene.play(appear(plot, during=(0, 0.4)), draw(Dots(plot, scene.x, scene.y)), run_time=0.9)
        scene.play(turn(widened, 0, during=(0, 0.7)), appear(panel, card, during=(0.6, 1)), run_time=0.8)
        scene.play(draw(Query(plot, where)), run_time=1)


def close_film(scene: LessonScene) -> None:
    scene.hush()
    closing = _Closing(scene)
    closing.recall_the_method()
    closing.run_to_the_answer()


class _Closing:
    """It plays a default run of the user's model, which arrives even if the film's own run did not."""

    def __init__(self, scene: LessonScene) -> None:
        self.scene, chosen = scene, scene.brief.training
        training = Training(degree=chosen.degree, no_intercept=chosen.no_intercept)
        self.problem = problem = problem_for(scene.dataset, training)
        self.playback = Playback(train(problem, training))
        self.where = asked_x(scene.dataset)
        self.answer = float(problem.predict(problem.best, self.where))
        self.asked, self.answered = scene.asked_text(), Dial()
        self.axes = scene.data_axes(self.where, self.answer)
        cards, self.credit_room = scene.layout.stage.cut_bottom(2.6 * em("small"), gap=GAP / 2)
        self.rooms = cards.columns(1, 1, 1, gap=GAP)

    def guess(self) -> list[Part]:
        scene, colors = self.scene, self.scene.theme

        width = width_of(f"{self.asked} → {scene.y_text(self.answer)}", bold=True)
        asked = [(self.asked, colors.data)] if width <= self.rooms[0].width - 2.5 * GAP else []

        def question() -> Spans:
            answer = (scene.y_text(self.answer), colors.best) if self.answered() else ("?", colors.model)
            return [*asked, (" → ", colors.quiet), answer]

        card = RecapCard(self.rooms[0], scene.label("recap_guess"), question)
        self.plot, parts = card.scatter(self.axes, scene.x, scene.y)
        self.line = Curve(self.plot, self.playback.predict)
        return [*parts, self.line]

    def score(self) -> list[Part]:
        scene, playback = self.scene, self.playback
        card = RecapCard(
            self.rooms[1],
            scene.label("recap_score"),
            lambda: [(f"{scene.label('cost')} {playback.cost_text()}", scene.theme.error)],
        )
        plot, parts = card.scatter(self.axes, scene.x, scene.y)
        kinds = (Squares, Residuals) if len(scene.x) <= _MOST_SQUARES else (Residuals,)
        misses = (kind(plot, scene.x, scene.y, playback.predict) for kind in kinds)
        return [*parts, *misses, Curve(plot, playback.predict)]

    def step(self) -> list[Part]:
        scene, playback = self.scene, self.playback
        card = RecapCard(
            self.rooms[2],
            scene.label("recap_step"),
            lambda: [(f"{scene.label('step')} {count(playback.index())}", scene.theme.text)],
        )
        if self.problem.degree == 1 and self.problem.intercept:
            return card.contours(playback, scene.landscape(self.problem, playback.run.weights))
        return card.history(playback, scene.label("step"), scene.label("cost"))

    def recall_the_method(self) -> None:
        scene = self.scene
        title = scene.titled(scene.label("closing_title"), scene.label("film_title"))
        with scene.beat("recap", hold=0):
            scene.play(vanish(scene.title, *scene.parts), run_time=0.4)
            scene.view.reset()
            scene.admit_sampling()
            scene.play(appear(title, *self.guess(), during=(0, 0.5)), run_time=1)
            scene.play(appear(*self.score(), during=(0, 0.5)), run_time=1.1)
            scene.play(appear(*self.step()), run_time=0.5)
            scene.play(self.playback.next_step(), run_time=0.8)

    def run_to_the_answer(self) -> None:
        scene, problem, best = self.scene, self.problem, self.scene.theme.best
        source = scene.dataset.credit or scene.dataset.name
        credit = scene.label("credit", credit=source) if source else ""
        fit = Curve(self.plot, lambda x: problem.predict(problem.best, x), best, dashed=True)
        name = "closing" if problem.r_squared >= _ROUGH else "closing_rough"
        with scene.beat("closing", says=name, where=self.asked, answer=scene.y_text(self.answer), hold=1.6):
            scene.play(self.playback.to_end(), run_time=2.4)
            scene.play(appear(fit), vanish(self.line), run_time=0.4)
            scene.play(draw(Query(self.plot, self.where, self.answer, best)), run_time=0.9)
            self.answered.value = 1
            scene.play(appear(Note(credit, self.credit_room, scene.theme.quiet, "small")), run_time=0.5)
