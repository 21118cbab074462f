"""The sound files that a scene adds, cut to its beats."""

from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

import numpy as np

from fitreel.core.errors import SceneError
from fitreel.pipeline.fingerprint import files_digest
from fitreel.pipeline.scene_job import SceneJob
from fitreel.stage.engine.record import SAMPLE_RATE, Samples


@dataclass(frozen=True)
class Excerpt:
    """A file as it is heard in one beat. Its repr says all that there is to say."""

    path: Path
    contents: str  # their digest
    start: int  # samples into the beat; negative if it began earlier
    gain: float  # decibels

    def add_to(self, mix: Samples) -> None:
        heard = _samples(self.path, self.contents)[max(-self.start, 0) : len(mix) - self.start]
        mix[max(self.start, 0) :][: len(heard)] += np.float32(10 ** (self.gain / 20)) * heard


@lru_cache(maxsize=8)
def _samples(path: Path, contents: str) -> Samples:
    from fitreel.export.audio.decoding import read_sound

    return read_sound(path)


def excerpts(job: SceneJob) -> list[list[Excerpt]]:
    """For each of its beats."""
    beats, fps = job.timeline.beats, job.brief.fps
    found: list[list[Excerpt]] = [[] for _ in beats]
    for sound in job.timeline.sound_files:
        path, frames = _found(sound.name, job), 0
        contents = files_digest([path])
        for beat, heard in zip(beats, found, strict=True):
            start = round((sound.start - frames / fps) * SAMPLE_RATE)
            if -len(_samples(path, contents)) < start < beat.frames * SAMPLE_RATE // fps:
                heard.append(Excerpt(path, contents, start, sound.gain))
            frames += beat.frames
    return found


def _found(name: str, job: SceneJob) -> Path:
    """As Manim finds it, or else beside the scene's file."""
    for folder in (Path.cwd(), *(file.parent for file in job.source.files[:1])):
        for suffix in ("", ".wav", ".mp3"):
            if (path := folder / Path(name + suffix).expanduser()).is_file():
                return path
    raise SceneError(f"The scene {job.source.name} adds the sound {name}, and there is no such file.")
