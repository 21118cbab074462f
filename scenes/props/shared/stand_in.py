"""Plain descent in place of RMSProp or Adam, for scenes about runs that blow up, which theirs never do."""

from dataclasses import replace

from fitreel.core.optimizers import RULES
from fitreel.core.training import Training
from fitreel.scenes.film.scene import FilmScene
from fitreel.scenes.world.tags import Tag
from fitreel.stage.motion import appear, vanish


def able_to_blow_up(training: Training) -> Training:
    return training if RULES[training.optimizer].stability else replace(training, optimizer="gd")


def admit_stand_in(scene: FilmScene) -> None:
    """If the scene's method is not the user's, a beat that says so."""
    chosen, room = scene.brief.training.optimizer, scene.world.subject
    if chosen != scene.training.optimizer:
        note = Tag(
            scene.label("stand_in", method=scene.label(chosen)),
            room.at(0.5, 0.8),
            room,
            scene.theme.model,
            plate=True,
        )
        with scene.beat("stand_in", method=scene.label(chosen), hold=0):
            scene.play(appear(note), run_time=0.6)
            scene.rest(2.5, sparing=0.4)
            scene.play(vanish(note), run_time=0.4)
