"""Manim renderers that count in whole frames, draw each animation's end, and can skip ahead."""

from collections.abc import Callable, Container, Mapping
from typing import Any

import numpy as np
from manim import CairoRenderer
from pydub import AudioSegment

from fitreel.stage.engine.camera import StageCamera
from fitreel.stage.engine.record import SAMPLE_RATE, Beat

Wanted = Mapping[int, Container[int]]  # a beat's index, then frames within that beat
Watcher = Callable[[Any, int, int], None]  # called with the scene, the beat and the frame


class Finished(Exception):
    """Every wanted frame has been seen."""


class BeatRenderer(CairoRenderer):
    camera: StageCamera

    def __init__(self, camera: StageCamera) -> None:
        super().__init__(camera_class=lambda: camera)  # type: ignore[arg-type]
        self.beat = 0
        self.frame = 0  # within the beat
        self.slowness = 1.0  # multiplies each animation's length

    def wants(self, frame: int) -> bool:
        return True

    def show(self, scene: Any) -> None:
        raise NotImplementedError

    def play(self, scene: Any, *args: Any, **kwargs: Any) -> None:
        scene.compile_animation_data(*args, **kwargs)
        scene.begin_animations()
        fps = self.camera.frame_rate
        count = max(round(scene.duration * self.slowness * fps), 1)
        for index in range(1, count + 1):
            wanted = self.wants(self.frame)
            if wanted or scene.listening or index == count:
                scene.clock.value = self.frame / fps
                scene.update_to_time(scene.duration * (index / count))
                if index == count:
                    self._finish(scene)
                scene.listen()
            if wanted:
                self.show(scene)
            self.frame += 1
        self.time += count / fps
        self.num_plays += 1

    def end_beat(self, beat: Beat) -> None:
        self.beat, self.frame = self.beat + 1, 0
        self.camera.reset()

    @staticmethod
    def _finish(scene: Any) -> None:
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

    def show(self, scene: Any) -> None:
        self.watcher(scene, self.beat, self.frame)

    def end_beat(self, beat: Beat) -> None:
        super().end_beat(beat)
        if self.wanted and self.beat > max(self.wanted):
            raise Finished


class ManimRenderer(BeatRenderer):
    """Feeds Manim's own file writer, for Manim's own command."""

    def play(self, scene: Any, *args: Any, **kwargs: Any) -> None:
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

    def show(self, scene: Any) -> None:
        self.camera.capture_mobjects(scene.mobjects)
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
