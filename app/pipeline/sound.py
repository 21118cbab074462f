"""The artifacts that are heard: each beat's speech, and the mixed soundtrack."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache, partial
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from fitreel.pipeline.builder import Artifact, Builder
from fitreel.pipeline.fingerprint import digest, files_digest
from fitreel.pipeline.scene_job import SceneJob
from fitreel.pipeline.sound_files import Excerpt, excerpts
from fitreel.pipeline.worker import Tick
from fitreel.stage.engine.record import SAMPLE_RATE, Plan

if TYPE_CHECKING:
    from fitreel.export.audio.soundtrack import Piece
    from fitreel.export.audio.speech import Voice

SPEECH, SOUNDTRACK = "speech.npy", "soundtrack.m4a"
PASSES = 2  # over the pieces: to measure their loudness, then to encode them
MOST_SPEAKERS = 4  # each holds its own copy of the voice

Recordings = Mapping[str, Path]  # a beat's words, and the file of their samples
BeatOrder = Sequence[tuple[SceneJob, int]]  # beats in the order played, each with its job


@lru_cache(maxsize=1)
def _voice(name: str, identity: str) -> "Voice":
    # Where workers are forked, only they call this: a process that has started ONNX Runtime cannot safely fork.
    from fitreel.export.audio.speech import Voice

    return Voice(name)


def record(builder: Builder, voice_name: str, texts: Sequence[str]) -> Recordings:
    def build(text: str, folder: Path, tick: Tick) -> None:
        np.save(folder / SPEECH, _voice(voice_name, identity).speak(text))
        tick()

    on_disk = [path for path in (Path(voice_name), Path(f"{voice_name}.json")) if path.is_file()]
    identity = files_digest(on_disk) if on_disk else voice_name
    artifacts = {
        text: Artifact(digest("speech", identity, text), partial(build, text), 1) for text in texts if text
    }
    builder.make("Speaking", artifacts.values(), MOST_SPEAKERS)
    return {text: builder.folder(artifact) / SPEECH for text, artifact in artifacts.items()}


def seconds_of(recording: Path) -> float:
    return len(np.load(recording, mmap_mode="r")) / SAMPLE_RATE


def soundtrack(order: BeatOrder, recordings: Recordings, under_a_speaker: bool = False) -> Artifact | None:
    """None when there is nothing to hear."""
    sounding = [job for job, beat in order if beat in job.timeline.sounding]
    by_job = {job: excerpts(job) for job in dict(order)}
    files = [by_job[job][beat] for job, beat in order]
    if not (sounding or recordings or any(files)):
        return None

    def build(folder: Path, tick: Tick) -> None:
        from fitreel.export.audio.soundtrack import write_soundtrack

        plans = {job: job.plan() for job in dict.fromkeys(sounding)}
        write_soundtrack(folder / SOUNDTRACK, _Pieces(order, plans, files, recordings, tick), under_a_speaker)

    heard = [
        (
            job.timeline.beats[beat].frames / job.brief.fps,
            beat in job.timeline.sounding and job.beat_key(beat),
            recordings[words].parent.name
            if (words := job.timeline.beats[beat].words) in recordings
            else None,
        )
        for job, beat in order
    ]
    return Artifact(
        digest("soundtrack", heard, files, under_a_speaker),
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
    recordings: Recordings
    tick: Tick

    def __iter__(self) -> "Iterator[Piece]":
        from fitreel.export.audio.soundtrack import Piece

        frames = first = 0
        for (job, index), files in zip(self.order, self.files, strict=True):
            beat = job.timeline.beats[index]
            frames += beat.frames
            count = round(frames * SAMPLE_RATE / job.brief.fps) - first  # from the total, so nothing drifts
            sound = self.plans[job].beats[index].sound if job in self.plans else None
            voice = np.load(self.recordings[beat.words]) if beat.words in self.recordings else None
            effects = sound.samples(first, count) if sound else np.zeros(count, np.float32)
            for excerpt in files:
                excerpt.add_to(effects)
            yield Piece(count, voice, effects if sound or files else None)
            first += count
            self.tick()
