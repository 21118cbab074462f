"""Plain descent in place of RMSProp or Adam, for scenes about runs that blow up, which theirs never do."""

from dataclasses import replace

from fitreel.core.optimizers import RULES
from fitreel.core.training import Training
from fitreel.scenes.base import LessonScene
from fitreel.stage.labels import Label
from fitreel.stage.motion import appear


def able_to_blow_up(training: Training) -> Training:
    return training if RULES[training.optimizer].stability else replace(training, optimizer="gd")


def admit_stand_in(scene: LessonScene) -> list[Label]:
    """If the scene's method is not the user's, a beat that says so, and a note that stays by the title."""
    chosen, heading = scene.brief.training.optimizer, scene.layout.title
    if chosen == scene.training.optimizer:
        return []
    method = scene.label(chosen)
    text, corner = scene.label("stand_in", method=method), heading.at(1, 0)
    note = Label(text, corner, scene.theme.model, "small", "bottom-right", width=heading.width * 0.45)
    with scene.beat("stand_in", method=method, hold=0.5):
        scene.play(appear(note), run_time=0.8)
    return [note]
