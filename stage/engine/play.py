"""Playing a scene: for its plan, for its frames, or to look for faults."""

import random
from collections.abc import Callable
from contextlib import suppress
from contextvars import copy_context

import numpy as np

from fitreel.stage.engine.brief import Brief
from fitreel.stage.engine.camera import StageCamera
from fitreel.stage.engine.dot_faults import RowsSeen, erasing_parts
from fitreel.stage.engine.faults import faults_among
from fitreel.stage.engine.record import Fault, Frame, Plan
from fitreel.stage.engine.renderer import Finished, Wanted, Watcher, WatchingRenderer
from fitreel.stage.engine.scene import BeatScene

Sink = Callable[[Frame], None]


def watch(scene: type[BeatScene], brief: Brief, wanted: Wanted, watcher: Watcher) -> BeatScene:
    """Play the scene, and stop at each wanted frame for the watcher to look at it."""
    renderer = WatchingRenderer(StageCamera(brief.size, brief.fps, brief.theme.background), wanted, watcher)

    def perform() -> BeatScene:
        playing = scene(brief, renderer)
        with suppress(Finished):
            playing.setup()
            playing.construct()
            playing.tear_down()
        return playing

    # Manim seeds the global generators, which belong to the caller.
    states = random.getstate(), np.random.get_state()
    try:
        return copy_context().run(perform)
    finally:
        random.setstate(states[0])
        np.random.set_state(states[1])


def plan(scene: type[BeatScene], brief: Brief) -> Plan:
    played = watch(scene, brief, {}, lambda *moment: None)
    return Plan(
        scene.name, played.label("title"), tuple(played.beats), played.poster % max(len(played.beats), 1)
    )


def _frame(scene: BeatScene, beat: int, index: int) -> Frame:
    camera = scene.renderer.camera
    camera.capture_mobjects(scene.mobjects)
    return Frame(beat, index, camera.pixel_array.view(np.uint8), camera.changed)


def draw_frames(scene: type[BeatScene], brief: Brief, wanted: Wanted, sink: Sink) -> None:
    watch(scene, brief, wanted, lambda *moment: sink(_frame(*moment)))


def inspect(scene: type[BeatScene], brief: Brief, sink: Sink | None = None) -> list[Fault]:
    """Faults at each beat's end and four times a second on the way, each told once a beat."""
    beats = plan(scene, brief).beats
    pictured = [{beat.frames // 2, beat.frames - 1} for beat in beats]
    stride = max(brief.fps // 4, 1)
    wanted = {index: {*range(0, beat.frames, stride), *pictured[index]} for index, beat in enumerate(beats)}
    found: dict[tuple[int, str, object], Fault] = {}

    rows = RowsSeen(brief.dataset)

    def look(playing: BeatScene, beat: int, index: int) -> None:
        faults = [*faults_among(playing.mobjects)]
        rows.look(playing.mobjects)
        if index == beats[beat].frames - 1:
            faults += [("dots", *fault) for fault in erasing_parts(playing.mobjects)]
            if beat == len(beats) - 1 and playing.draws_the_rows:
                faults += [("sample", rows, detail) for detail in rows.faults()]
        for kind, culprit, detail in faults:
            found.setdefault((beat, kind, culprit), Fault(beats[beat].name, index, kind, detail))
        if sink and index in pictured[beat]:
            sink(_frame(playing, beat, index))

    watch(scene, brief, wanted, look)
    return list(found.values())
