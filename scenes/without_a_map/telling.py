"""The beats of a run, whatever shows it."""

from typing import cast

from fitreel.core.dataset import Floats
from fitreel.core.run import Run
from fitreel.core.studies.shared.fitting import Fitting
from fitreel.scenes.film.scene import FilmScene
from fitreel.scenes.props.shared.hurrying import hurrying
from fitreel.scenes.world.tags import Tag
from fitreel.stage.live import blend
from fitreel.stage.motion import appear, draw, vanish
from fitreel.stage.part import Part
from fitreel.stage.playback import Playback

SLOW_STEPS = 3


class Telling:
    """The beats that a curve and the weights have in common."""

    subject: str  # begins the keys of its own words
    playback: Playback
    guess_key, settling_key = "blind_guess", "weights_faster"

    def __init__(self, scene: FilmScene, fitting: Fitting) -> None:
        self.scene, self.fitting, self.run = scene, fitting, cast(Run, fitting.run)
        scene.announce(scene.label("title"), scene.label(f"{self.subject}_kicker"))
        if not scene.brief.later:  # no one counts on it for the ruler or the bowl
            scene.needs = ("cost",)  # type: ignore[misc]
        self.arrows: list[Part] = []  # those that the first step leaves on stage
        self.world = world = scene.world
        if not (scene.brief.later or scene.knows("cost")):
            scene.add(world.scatter, world.dots)
            with scene.beat("line", says="blind_line", hold=0.5):
                scene.play(draw(world.line), run_time=1.2)
        scene.explain_terms()
        self.plot = scene.plot if scene.brief.later else [world.scatter, world.dots]
        self.line = blend(world.guess, world.best, 0.5)  # it has a tilt to speak of, and gives no answer away
        scene.open_on(*self.plot, world.line, world.errors, world.move_to(self.line))

    def introduce(self) -> None:
        """The beats that lead from the line to this model."""
        raise NotImplementedError

    def start(self) -> None:
        """Go to the run's start, and show its cost."""
        raise NotImplementedError

    def uphill(self, gradient: Floats, name: str) -> Part:
        """An arrow for each knob, at the run's start."""
        raise NotImplementedError

    def step_against(self, arrows: Part) -> None:
        """Take the run's first step."""
        raise NotImplementedError

    def finish(self) -> None:
        """Add to the picture of the run's end."""

    def exact(self) -> tuple[Part, Tag]:
        """Clear the way for the best fit, and give its mark and its name."""
        raise NotImplementedError

    def cost_words(self) -> str:
        return f"{self.scene.label('cost')} {self.playback.cost_text()}"

    def step_words(self) -> str:
        return f"{self.scene.label('step')} {self.playback.step_text()}"

    def play(self) -> None:
        self.introduce()
        with self.scene.beat("guess", says=self.guess_key, hold=1):
            self.start()
        if self.run.steps:
            self.take_the_first_step()
        if self.run.steps > 1:
            self.take_more_steps()
        if self.playback.index() < self.run.steps:
            self.speed_up()
        self.say_why_it_stopped()
        if self.fitting.objective.minimum is not None:
            self.show_the_best()

    def take_the_first_step(self) -> None:
        scene = self.scene
        plain = "_lasso" if scene.training.l1 else "_known" * scene.knows("gradient")
        says = "blind_step" + (plain if self.playback.method == "plain" else "_other")
        arrows = self.uphill(self.run.problem.gradient(self.run.weights[0]), scene.label("gradient"))
        naming = "blind_uphill_known" if scene.knows("gradient") else f"{self.subject}_uphill"
        with scene.beat("uphill", says=naming, hold=1.5):
            scene.play(draw(arrows), run_time=1.8)
        with scene.beat("step", says=says, method=scene.method_name(self.run), gif=True, hold=1):
            self.step_against(arrows)

    def take_more_steps(self) -> None:
        playback, last = self.playback, min(SLOW_STEPS, self.run.steps)
        before, after = playback.cost_shown(0), playback.cost_shown(last)
        says = "more_falling" if after < before else "more_rising" if after > before else "more_level"
        with self.scene.beat(
            "more", says=says, before=playback.cost_text(0), cost=playback.cost_text(last), gif=True, hold=0.3
        ):
            if self.arrows:
                self.scene.play(vanish(*self.arrows), run_time=0.3)
            for _ in range(last - 1):
                self.scene.play(playback.next_step(during=(0, 0.7)), run_time=1.1)

    def speed_up(self) -> None:
        says = "faster_wandering" if self.run.steps_to_within() is None else self.settling_key
        with self.scene.beat("faster", says=says, gif=True, hold=0.1):
            self.scene.play(hurrying(self.playback, self.run.steps), run_time=3.2)

    def say_why_it_stopped(self) -> None:
        says = str(self.playback.ending)
        if says == "converged":
            says = "blind_converged" if self.run.steps else "blind_no_steps"
        elif self.run.status == "diverged" != says and not self.run.steps:
            says = "overflowed"
        with self.scene.beat("result", says=says, steps=self.playback.step_text(-1), gif=True, poster=True):
            self.finish()

    def show_the_best(self) -> None:
        verdict = {"converged": "reached", "close": "close"}.get(self.playback.ending, "missed")
        with self.scene.beat("exact", says=f"blind_exact_{verdict}"):
            best, name = self.exact()
            self.scene.play(draw(best), appear(name, during=(0.7, 1)), run_time=1.4)
