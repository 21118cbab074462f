"""The question that a film opens with."""

import numpy as np

from fitreel.core.studies.shared.question import asked_x, is_measured
from fitreel.scenes.base import LessonScene
from fitreel.scenes.props.data.cricket import Cricket, has_crickets
from fitreel.scenes.props.shared import sound
from fitreel.scenes.props.shared.riddle import Riddle
from fitreel.stage.live import Dial
from fitreel.stage.motion import turn


def open_film(scene: LessonScene) -> None:
    dataset, asked, singing = scene.dataset, scene.asked_text(), Dial()
    scene.announce(scene.label("film_title"), scene.label("film_kicker"))
    riddle = Riddle(scene.layout, dataset, asked, pictured=has_crickets(dataset))
    says = "opening_again" if is_measured(dataset) else "opening"
    if has_crickets(dataset):
        says = "opening_crickets"
        scene.add(scene.named("cricket", Cricket(riddle.perch, singing, scene.clock)))
        rate = float(dataset.y[np.abs(dataset.x - asked_x(dataset)).argmin()])
        scene.hear(sound.chirps, lambda: (singing(), rate))
    scene.add(riddle)
    with scene.beat("opening", says=says, where=asked, hold=0.6):
        scene.play(turn(singing, 1), run_time=0.5)
        scene.cue(2)
        scene.play(turn(riddle.asked, 1), run_time=1)
        scene.play(turn(singing, 1), run_time=2.8)
        scene.play(turn(singing, 0), run_time=0.4)
    scene.hush()
