"""Manim renderers that count in whole frames, draw each animation's end, and can skip ahead."""

from collections.abc import Callable, Container, Iterable, Iterator, Mapping, Sequence
from typing import Any

import numpy as np
from manim import Animation, AnimationGroup, CairoRenderer, Scene, Transform, Wait
from pydub import AudioSegment

from fitreel.stage.bridge.posable import mixed_transform
from fitreel.stage.engine.camera import StageCamera
from fitreel.stage.engine.record import SAMPLE_RATE, Beat
from fitreel.stage.engine.view import View
from fitreel.stage.live import ELSEWHERE, Dial
from fitreel.stage.motion import Turn
from fitreel.stage.part import Part

Wanted = Mapping[int, Container[int]]  # a beat's index, then frames within that beat
Watcher = Callable[[Any, int, int], None]  # called with the scene, the beat and the frame


class Finished(Exception):
    """Every wanted frame has been seen."""


def _leaves(animations: Iterable[Animation]) -> Iterator[Animation]:
    for each in animations:
        yield from _leaves(each.animations) if isinstance(each, AnimationGroup) else [each]


def _check_transform(animation: Transform) -> None:
    start, end = (
        [isinstance(member, Part) for member in each.family_members_with_points()]
        for each in (animation.mobject, animation.target_mobject)
    )
    if start and end and start != end and any(start + end):
        raise mixed_transform()


class BeatRenderer(CairoRenderer):
    camera: StageCamera
    view: View

    def __init__(self, camera: StageCamera) -> None:
        super().__init__(camera_class=lambda: camera)  # type: ignore[arg-type]
        self.beat = 0
        self.frame = 0  # within the beat
        self.clock = Dial()  # seconds since the beat began
        self.slowness = 1.0  # multiplies each animation's length
        self.jumping = False  # animations go straight to their ends, and take no time
        self.unseen = False  # animations take their course, but are no part of the film
        self.updated_frames = 0  # how many have passed with an updater at work
        self.listener: Callable[[], object] | None = None  # called at every frame

    def wants(self, frame: int) -> bool:
        return True

    def wants_beat(self) -> bool:
        return True

    def show(self, scene: Scene) -> None:
        raise NotImplementedError

    def update_frame(self, scene: Scene, *args: Any, **kwargs: Any) -> None:
        self.camera.capture_mobjects(scene.mobjects, self.view.matrix)

    def play(self, scene: Scene, *args: Any, **kwargs: Any) -> None:
        scene.compile_animation_data(*args, **kwargs)
        animations: Sequence[Animation] = scene.animations or ()
        for each in _leaves(animations):
            if isinstance(each, Transform):
                _check_transform(each)
        scene.begin_animations()
        if self.jumping:
            scene.update_to_time(scene.duration)
            self._finish(scene)
        else:
            self._step_through(scene, animations)
        self.num_plays += 1

    def _step_through(self, scene: Scene, animations: Sequence[Animation]) -> None:
        """Dials can be set to any moment at once. All else is taken through every frame, wanted or not."""
        is_frozen = all(isinstance(each, Wait) and each.is_static_wait for each in animations)
        is_updated = not is_frozen and bool(
            scene.updaters or any(each.get_family_updaters() for each in scene.mobjects)
        )
        only_dials = not (is_updated or scene.stop_condition) and all(
            isinstance(each, Turn | Wait) for each in animations
        )
        fps, listener = self.camera.frame_rate, None if self.unseen else self.listener
        count = max(round(scene.duration * self.slowness * fps), 1)
        for index in range(1, count + 1):
            wanted, is_last = not self.unseen and self.wants(self.frame), index == count
            self.time += 1 / fps
            if wanted or is_last or listener or not only_dials:
                self.clock.value = self.frame / fps
                if not is_frozen:
                    ELSEWHERE.value += not only_dials
                    scene.update_to_time(scene.duration * (index / count))
                    ELSEWHERE.value += not only_dials
                if is_last := is_last or bool(scene.stop_condition and scene.stop_condition()):
                    self._finish(scene)
                    ELSEWHERE.value += not only_dials
                if listener:
                    listener()
            if wanted:
                self.show(scene)
            self.frame += 1
            self.updated_frames += is_updated
            if is_last:
                return

    def end_beat(self, beat: Beat) -> None:
        self.beat, self.frame = self.beat + 1, 0
        self.camera.reset()

    @staticmethod
    def _finish(scene: Scene) -> None:
        for animation in scene.animations or ():
            animation.finish()
            animation.clean_up_from_scene(scene)
        scene.update_mobjects(0)


class WatchingRenderer(BeatRenderer):
    """Hands the wanted moments to a watcher, and writes no file."""

    def __init__(self, camera: StageCamera, wanted: Wanted, watcher: Watcher) -> None:
        super().__init__(camera)
        self.wanted, self.watcher = wanted, watcher

    def init_scene(self, *args: Any) -> None:
        """Manim's file writer is not needed."""

    def wants(self, frame: int) -> bool:
        return frame in self.wanted.get(self.beat, ())

    def wants_beat(self) -> bool:
        return self.beat in self.wanted

    def show(self, scene: Scene) -> None:
        self.watcher(scene, self.beat, self.frame)

    def end_beat(self, beat: Beat) -> None:
        super().end_beat(beat)
        if self.wanted and self.beat > max(self.wanted):
            raise Finished


class ManimRenderer(BeatRenderer):
    """Feeds Manim's own file writer, for Manim's own command."""

    def play(self, scene: Scene, *args: Any, **kwargs: Any) -> None:
        self.skip_animations = False
        self.update_skipping_status()
        writing = not self.skip_animations
        # Manim's cache cannot see what a part's functions read.
        self.file_writer.add_partial_movie_file(f"uncached_{self.num_plays:05}" if writing else None)
        self.file_writer.begin_animation(writing, animation_index=self.num_plays)
        super().play(scene, *args, **kwargs)
        self.file_writer.end_animation(writing)

    def wants(self, frame: int) -> bool:
        return not self.skip_animations

    def show(self, scene: Scene) -> None:
        self.update_frame(scene)
        self.file_writer.write_frame(self.get_frame())

    def end_beat(self, beat: Beat) -> None:
        super().end_beat(beat)
        if beat.sound and not self.skip_animations:
            seconds = beat.frames / self.camera.frame_rate
            start = max(self.time - seconds, 0)
            samples = beat.sound.samples(round(start * SAMPLE_RATE), round(seconds * SAMPLE_RATE))
            pcm = (samples * 32767).astype(np.int16).tobytes()
            sound = AudioSegment(pcm, sample_width=2, frame_rate=SAMPLE_RATE, channels=1)
            self.file_writer.add_audio_segment(sound, start)
