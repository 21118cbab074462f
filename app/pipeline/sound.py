"""The parts that are heard: each beat's speech, and the mixed soundtrack."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from fitreel.pipeline.builder import Part, Workshop
from fitreel.pipeline.fingerprint import digest, files_digest
from fitreel.pipeline.scene_job import Take
from fitreel.pipeline.workers import Tick
from fitreel.stage.engine.record import SAMPLE_RATE, Plan

if TYPE_CHECKING:
    from fitreel.export.audio.soundtrack import Piece
    from fitreel.export.audio.speech import Voice

SPEECH, SOUNDTRACK = "speech.npy", "soundtrack.m4a"
PASSES = 2  # over the pieces: to measure their loudness, then to encode them
MOST_SPEAKERS = 4  # each holds its own copy of the voice

Recordings = Mapping[str, Path]  # a beat's words, and the file of their samples
Cut = Sequence[tuple[Take, int]]  # beats in the order played, each with its take


def record(shop: Workshop, voice_name: str, texts: Sequence[str]) -> Recordings:
    @cache
    def voice() -> "Voice":
        # Only ever called in a worker: a process that has started ONNX Runtime cannot safely fork.
        from fitreel.export.audio.speech import Voice

        return Voice(voice_name)

    def build(text: str, folder: Path, tick: Tick) -> None:
        np.save(folder / SPEECH, voice().speak(text))
        tick()

    on_disk = [path for path in (Path(voice_name), Path(f"{voice_name}.json")) if path.is_file()]
    identity = files_digest(on_disk) if on_disk else voice_name
    parts = {text: Part(digest("speech", identity, text), partial(build, text), 1) for text in texts if text}
    shop.make("Speaking", parts.values(), MOST_SPEAKERS)
    return {text: shop.folder(part) / SPEECH for text, part in parts.items()}


def seconds_of(recording: Path) -> float:
    return len(np.load(recording, mmap_mode="r")) / SAMPLE_RATE


def soundtrack(cut: Cut, recordings: Recordings, under_a_speaker: bool = False) -> Part | None:
    """None when there is nothing to hear."""
    sounding = [take for take, beat in cut if beat in take.script.sounding]
    if not sounding and not recordings:
        return None

    def build(folder: Path, tick: Tick) -> None:
        from fitreel.export.audio.soundtrack import write_soundtrack

        plans = {take: take.plan() for take in dict.fromkeys(sounding)}
        write_soundtrack(folder / SOUNDTRACK, _Pieces(cut, plans, recordings, tick), under_a_speaker)

    heard = [
        (
            take.script.beats[beat].frames / take.brief.fps,
            beat in take.script.sounding and take.beat_key(beat),
            recordings[words].parent.name if (words := take.script.beats[beat].words) in recordings else None,
        )
        for take, beat in cut
    ]
    return Part(
        digest("soundtrack", heard, under_a_speaker),
        build,
        PASSES * len(cut),
        lambda: [take.load() for take in sounding],
        urgent=True,
    )


@dataclass(frozen=True)
class _Pieces:
    """Each beat's samples, made anew on every pass so that only one beat is in memory."""

    cut: Cut
    plans: Mapping[Take, Plan]
    recordings: Recordings
    tick: Tick

    def __iter__(self) -> "Iterator[Piece]":
        from fitreel.export.audio.soundtrack import Piece

        frames = first = 0
        for take, index in self.cut:
            beat = take.script.beats[index]
            frames += beat.frames
            count = round(frames * SAMPLE_RATE / take.brief.fps) - first  # from the total, so nothing drifts
            sound = self.plans[take].beats[index].sound if take in self.plans else None
            voice = np.load(self.recordings[beat.words]) if beat.words in self.recordings else None
            yield Piece(count, voice, sound.samples(first, count) if sound else None)
            first += count
            self.tick()
