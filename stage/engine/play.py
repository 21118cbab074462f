"""Playing a scene: for its plan, for its frames, or to look for faults."""

import random
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from contextvars import copy_context
from dataclasses import replace
from tempfile import TemporaryDirectory
from typing import TypeVar

import numpy as np
from manim import config

from fitreel.stage.engine.brief import Brief
from fitreel.stage.engine.camera import StageCamera
from fitreel.stage.engine.dot_faults import RowsSeen, erasing_parts
from fitreel.stage.engine.faults import drawn_text, faults_among
from fitreel.stage.engine.joining import JoinedScene
from fitreel.stage.engine.reading import Reading
from fitreel.stage.engine.record import Fault, Frame, Plan
from fitreel.stage.engine.renderer import Finished, Wanted, Watcher, WatchingRenderer
from fitreel.stage.engine.sight import marks_in_frame, on_stage
from fitreel.stage.frame.theme import without_background

Sink = Callable[[Frame], None]
Played = TypeVar("Played", bound=JoinedScene)


def watch(scene: type[Played], brief: Brief, wanted: Wanted, watcher: Watcher) -> Played:
    """Play the scene, and stop at each wanted frame for the watcher to look at it."""
    if brief.transparent:
        brief = replace(brief, theme=without_background(brief.theme))
    renderer = WatchingRenderer(StageCamera(brief.size, brief.fps, brief.theme.background), wanted, watcher)

    def perform() -> Played:
        playing = scene(brief, renderer)
        with suppress(Finished):
            playing.setup()
            playing.construct()
            playing.tear_down()
        return playing

    with _own_globals(renderer.camera):
        return copy_context().run(perform)


@contextmanager
def _own_globals(camera: StageCamera) -> Iterator[None]:
    """Manim's settings and the random generators that it seeds belong to the caller, and are given back."""
    states = random.getstate(), np.random.get_state()
    # Manim writes files for each Text and formula. Two processes must not share them, nor a user find them.
    with TemporaryDirectory(prefix="fitreel-") as media:
        folders = dict.fromkeys(("media_dir", "text_dir", "tex_dir"), media)
        shape = {"frame_width": camera.shape.width, "frame_height": camera.shape.height}
        ours = folders | shape | {"frame_rate": camera.frame_rate, "verbosity": "WARNING"}
        theirs = {name: config[name] for name in ours}  # Manim's tempconfig would rebuild its classes, slowly
        try:
            config.update(ours)
            yield
        finally:
            config.update(theirs)
            random.setstate(states[0])
            np.random.set_state(states[1])


def played(scene: type[Played], brief: Brief) -> Played:
    """The scene at its end, with nothing drawn on the way."""
    return watch(scene, brief, {}, lambda *moment: None)


def begin(scene: type[JoinedScene], brief: Brief) -> None:
    """Play the scene as far as its first frame."""

    def stop(*moment: object) -> None:
        raise Finished

    watch(scene, brief, {0: {0}}, stop)


def plan(scene: type[JoinedScene], brief: Brief) -> Plan:
    ended = played(scene, brief)
    beats, poster = tuple(ended.beats), ended.poster % max(len(ended.beats), 1)
    return Plan(scene.name, ended.label("title"), beats, poster, tuple(ended.sound_files), ended.takes_over)


def _frame(scene: JoinedScene, beat: int, index: int) -> Frame:
    camera = scene.renderer.camera
    scene.renderer.update_frame(scene)
    return Frame(beat, index, camera.pixel_array.view(np.uint8), camera.changed)


def draw_frames(scene: type[JoinedScene], brief: Brief, wanted: Wanted, sink: Sink) -> None:
    watch(scene, brief, wanted, lambda *moment: sink(_frame(*moment)))


def draw_svg(scene: type[JoinedScene], brief: Brief, beat: int, frame: int) -> str:
    from fitreel.stage.engine.svg_painter import svg_of

    drawn = []

    def look(playing: JoinedScene, *_: int) -> None:
        layers = (
            (marks_in_frame(each, playing.view.matrix), opacity)
            for each, opacity in on_stage(playing.mobjects).items()
        )
        drawn.append(svg_of(layers, playing.layout.frame, brief.size, playing.theme.background))

    watch(scene, brief, {beat: {frame}}, look)
    return drawn[0]


def inspect(scene: type[JoinedScene], brief: Brief, sink: Sink | None = None) -> list[Fault]:
    """Faults at each beat's end and four times a second on the way, each told once a beat."""
    beats = plan(scene, brief).beats
    pictured = [{beat.frames // 2, beat.frames - 1} for beat in beats]
    stride = max(brief.fps // 4, 1)
    wanted = {index: {*range(0, beat.frames, stride), *pictured[index]} for index, beat in enumerate(beats)}
    found: dict[tuple[int, str, object], Fault] = {}

    rows, columns = RowsSeen(brief.dataset), (brief.dataset.x_column, brief.dataset.y_column)
    names = [name for column in columns for name in (column.name, column.unit)]
    reading = Reading([*names, brief.dataset.credit], stride / brief.fps)

    def look(playing: JoinedScene, beat: int, index: int) -> None:
        texts = drawn_text(playing.mobjects, playing.view.matrix)
        faults = [*faults_among(playing.mobjects, texts, playing.layout, playing.view.matrix)]
        faults += [(kind, None, detail) for kind, detail in reading.look(texts, playing.time)]
        rows.look(playing.mobjects)
        if index == beats[beat].frames - 1:
            faults += [("dots", *fault) for fault in erasing_parts(playing.mobjects, playing.layout.frame)]
            whole = reading.end(beats[beat], beats[beat].frames / brief.fps, brief.captions)
            faults += [(kind, detail, detail) for kind, detail in whole]
            if beat == len(beats) - 1 and playing.draws_the_rows and brief.kept is None:  # a cut may show few
                faults += [("sample", rows, detail) for detail in rows.faults()]
        for kind, culprit, detail in faults:
            found.setdefault((beat, kind, culprit), Fault(beats[beat].name, index, kind, detail))
        if sink and index in pictured[beat]:
            sink(_frame(playing, beat, index))

    watch(scene, brief, wanted, look)
    return list(found.values())
