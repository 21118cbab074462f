"""The artifacts that are heard: each beat's speech or recording, and the mixed soundtrack."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache, partial
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, Self

import numpy as np

from fitreel.config.input_files import input_file
from fitreel.export.video.quality import QUALITIES
from fitreel.pipeline.builder import Artifact, Builder
from fitreel.pipeline.fingerprint import digest, files_digest
from fitreel.pipeline.scene_job import SceneJob
from fitreel.pipeline.sound_files import Excerpt, excerpts
from fitreel.pipeline.worker import Tick
from fitreel.stage.engine.record import SAMPLE_RATE, Beat, Plan

if TYPE_CHECKING:
    from fitreel.export.audio.soundtrack import Piece
    from fitreel.export.audio.speech import Voice

SPEECH, SOUNDTRACK = "speech.npy", "soundtrack"
PASSES = 2  # over the pieces: to measure their loudness, then to encode them
MOST_SPEAKERS = 4  # each holds its own copy of the voice, or a whole recording
MOST_MEGABYTES = 250  # of one recording


class Line(NamedTuple):
    """What is said in one beat."""

    scene: str
    beat: str
    words: str

    @classmethod
    def of(cls, job: SceneJob, beat: Beat) -> Self:
        return cls(job.name, beat.name, beat.words)


Voices = Mapping[Line, Path]  # to the file of its samples
BeatOrder = Sequence[tuple[SceneJob, int]]  # beats in the order played, each with its job


@lru_cache(maxsize=1)
def _voice(name: str, identity: str) -> "Voice":
    # Where workers are forked, only they call this: a process that has started ONNX Runtime cannot safely fork.
    from fitreel.export.audio.speech import Voice

    return Voice(name)


def speak(builder: Builder, voice_name: str, texts: Mapping[Line, str]) -> dict[Line, Path]:
    def build(text: str, folder: Path, tick: Tick) -> None:
        np.save(folder / SPEECH, _voice(voice_name, identity).speak(text))
        tick()

    on_disk = [path for path in (Path(voice_name), Path(f"{voice_name}.json")) if path.is_file()]
    identity = files_digest(on_disk) if on_disk else voice_name
    artifacts = {
        line: Artifact(digest("speech", identity, text), partial(build, text), 1)
        for line, text in texts.items()
    }
    builder.make("Speaking", artifacts.values(), MOST_SPEAKERS)
    return {line: builder.folder(artifact) / SPEECH for line, artifact in artifacts.items()}


def listen(builder: Builder, recordings: Mapping[Line, Path]) -> dict[Line, Path]:
    def build(path: Path, folder: Path, tick: Tick) -> None:
        from fitreel.export.audio.recording import read_recording

        np.save(folder / SPEECH, read_recording(path))
        tick()

    artifacts = {
        line: Artifact(
            digest("recording", input_file(path, "recording", MOST_MEGABYTES).digest), partial(build, path), 1
        )
        for line, path in recordings.items()
    }
    builder.make("Listening", artifacts.values(), MOST_SPEAKERS)
    return {line: builder.folder(artifact) / SPEECH for line, artifact in artifacts.items()}


def seconds_of(samples: Path) -> float:
    return len(np.load(samples, mmap_mode="r")) / SAMPLE_RATE


def soundtrack(
    order: BeatOrder, voices: Voices, under_a_speaker: bool = False, uncompressed: bool = False
) -> Artifact | None:
    """None when there is nothing to hear."""
    sounding = [job for job, beat in order if beat in job.timeline.sounding]
    by_job = {job: excerpts(job) for job in dict(order)}
    files = [by_job[job][beat] for job, beat in order]
    said = [voices.get(Line.of(job, job.timeline.beats[beat])) for job, beat in order]
    if not (sounding or any(said) or any(files)):
        return None
    manner = under_a_speaker, QUALITIES[order[0][0].quality].stereo, uncompressed

    def build(folder: Path, tick: Tick) -> None:
        from fitreel.export.audio.soundtrack import write_soundtrack

        plans = {job: job.plan() for job in dict.fromkeys(sounding)}
        write_soundtrack(folder / SOUNDTRACK, _Pieces(order, plans, files, said, tick), *manner)

    heard = [
        (
            job.timeline.beats[beat].frames / job.brief.fps,
            beat in job.timeline.sounding and job.beat_key(beat),
            voice and voice.parent.name,
        )
        for (job, beat), voice in zip(order, said, strict=True)
    ]
    return Artifact(
        digest("soundtrack", heard, files, manner),
        build,
        PASSES * len(order),
        lambda: [job.load() for job in sounding],
        urgent=True,
    )


@dataclass(frozen=True)
class _Pieces:
    """Each beat's samples, made anew on every pass so that only one beat is in memory."""

    order: BeatOrder
    plans: Mapping[SceneJob, Plan]
    files: Sequence[Sequence[Excerpt]]  # for each beat
    voices: Sequence[Path | None]  # for each beat
    tick: Tick

    def __iter__(self) -> "Iterator[Piece]":
        from fitreel.export.audio.soundtrack import Piece

        frames = first = 0
        for (job, index), files, said in zip(self.order, self.files, self.voices, strict=True):
            beat = job.timeline.beats[index]
            frames += beat.frames
            count = round(frames * SAMPLE_RATE / job.brief.fps) - first  # from the total, so nothing drifts
            sound = self.plans[job].beats[index].sound if job in self.plans else None
            voice = np.load(said) if said else None
            effects = sound.samples(first, count) if sound else np.zeros(count, np.float32)
            for excerpt in files:
                excerpt.add_to(effects)
            yield Piece(count, voice, effects if sound or files else None)
            first += count
            self.tick()
