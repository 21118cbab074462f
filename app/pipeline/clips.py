"""The artifacts that are drawn: a beat's clip, and finished pictures."""

import math
from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path

from fitreel.pipeline.builder import Artifact
from fitreel.pipeline.fingerprint import digest
from fitreel.pipeline.scene_job import SceneJob
from fitreel.pipeline.worker import Tick
from fitreel.stage.engine.record import Frame

SEGMENT, FIRST_FRAME = "segment.mp4", "first.png"
LONGEST_SEGMENT = 6  # seconds; each further one costs a key frame


def last_frame(beat: int) -> str:
    """The name of a beat's finished picture, within an artifact."""
    return f"{beat}.png"


def segments(job: SceneJob, beat: int, with_ends: bool = False) -> list[Artifact]:
    """A beat as H.264, cut so that workers can share a long one. `with_ends` adds its first and last pictures."""
    frames = job.timeline.beats[beat].frames
    pieces = math.ceil(frames / (LONGEST_SEGMENT * job.brief.fps))
    cuts = [frames * piece // pieces for piece in range(pieces + 1)]
    ends = [(0, FIRST_FRAME), (frames - 1, last_frame(beat))] if with_ends else []
    return [_segment(job, beat, range(*span), ends) for span in pairwise(cuts)]


def _segment(job: SceneJob, beat: int, frames: range, pictures: Sequence[tuple[int, str]]) -> Artifact:
    def build(folder: Path, tick: Tick) -> None:
        from fitreel.export.video.segment import SegmentWriter

        with SegmentWriter(folder / SEGMENT, job.brief.size, job.brief.fps) as writer:

            def keep(frame: Frame) -> None:
                writer.write(frame.pixels, frame.changed)
                for index, name in pictures:
                    if frame.index == index:
                        save_picture(folder / name, frame)
                tick()

            job.draw({beat: frames}, keep)

    return Artifact(digest("segment", job.beat_key(beat), frames, pictures), build, len(frames), job.load)


def stills(job: SceneJob, beats: Sequence[int]) -> Artifact:
    def build(folder: Path, tick: Tick) -> None:
        def keep(frame: Frame) -> None:
            save_picture(folder / last_frame(frame.beat), frame)
            tick()

        job.draw({beat: [job.timeline.beats[beat].frames - 1] for beat in beats}, keep)

    return Artifact(digest("stills", *map(job.beat_key, beats)), build, len(beats), job.load)


def save_picture(path: Path, frame: Frame) -> None:
    from fitreel.export.pictures.still import write_png

    write_png(path, frame.pixels)
