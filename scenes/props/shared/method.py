"""Saying which optimiser a scene about the rate shows, and counting its steps."""

import math
from dataclasses import replace

from fitreel.core.studies.shared.rates import MOST_ADAPTIVE_STEPS, can_adapt, is_adaptive, kept_by
from fitreel.core.training import Training
from fitreel.scenes.film.scene import FilmScene
from fitreel.scenes.props.shared.pointing import steps_text
from fitreel.scenes.world.tags import Tag
from fitreel.stage.motion import appear, vanish
from fitreel.stage.numbers import percent

LABELS = {
    "kicker_with": "{kicker}, with {method}",
    "stand_in": "plain descent, in place of {method}",
    "adaptive": "{method} sizes its own steps",
    "coasting": "keeps {share} of its speed",
    "over": "over {step}",
}
SENTENCES = {
    "stand_in": "{method}'s steps cannot run away, so here we use plain descent.",
    "adaptive": "{method} divides each derivative by its recent size. So the rate caps its steps, however steep the wall.",
    "coasting": "With {method}, the ball keeps {share} of its speed at each step. So it can swing past.",
}


def as_it_behaves(scene: FilmScene) -> Training:
    """The scene's options, with plain descent for an adaptive method that is no different on so tiny a y."""
    if is_adaptive(scene.training) and not can_adapt(scene.world.problem):
        return replace(scene.training, optimizer="gd", momentum=None)
    return scene.training


def name_in_the_heading(scene: FilmScene) -> None:
    optimizer, kicker = scene.training.optimizer, scene.label("kicker")
    if optimizer != "gd" and kicker:
        scene.announce(
            scene.label("title"), scene.label("kicker_with", kicker=kicker, method=scene.label(optimizer))
        )


def meet_the_method(scene: FilmScene) -> None:
    """For any but plain descent, a beat on how it steps, or on what stands in for it."""
    asked, room = scene.brief.training, scene.world.subject
    if not (is_adaptive(asked) or kept_by(asked)):
        return
    key = "adaptive" if is_adaptive(scene.training) else "stand_in" if is_adaptive(asked) else "coasting"
    words = {"method": scene.label(asked.optimizer)}
    words |= {"share": percent(kept_by(asked))} if key == "coasting" else {}
    note = Tag(scene.label(key, **words), room.at(0.5, 0.8), room, scene.theme.model, plate=True)
    with scene.beat("stand_in", says=key, hold=0, **words):
        scene.play(appear(note), run_time=0.6)
        scene.rest(2.5, sparing=0.4)
        scene.play(vanish(note), run_time=0.4)


def counted(steps: float) -> str:
    """The steps that a run needs, or those after which it was given up."""
    return steps_text(int(steps) if steps < math.inf else MOST_ADAPTIVE_STEPS)


def steps_label(scene: FilmScene, steps: float) -> str:
    return scene.label(
        "close", step=counted(steps) if steps < math.inf else scene.label("over", step=counted(steps))
    )
