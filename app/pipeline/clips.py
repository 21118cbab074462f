"""The artifacts that are drawn: a beat's clip, and finished pictures."""

import math
from collections.abc import Callable, Sequence
from itertools import pairwise
from pathlib import Path
from typing import TYPE_CHECKING

from fitreel.export.video.quality import QUALITIES
from fitreel.pipeline.builder import Artifact
from fitreel.pipeline.fingerprint import digest
from fitreel.pipeline.scene_job import SceneJob
from fitreel.pipeline.worker import Tick
from fitreel.stage.engine.record import Frame

if TYPE_CHECKING:
    from fitreel.export.video.prores import ProResWriter
    from fitreel.export.video.segment import SegmentWriter

SEGMENT, FIRST_FRAME = "segment", "first.png"
LONGEST_SEGMENT = 6  # seconds; each further one costs a key frame


def last_frame(beat: int) -> str:
    """The name of a beat's finished picture, within an artifact."""
    return f"{beat}.png"


def segments(job: SceneJob, beat: int, with_ends: bool = False) -> list[Artifact]:
    """A beat as H.264. `with_ends` adds its first and last pictures."""
    last = job.timeline.beats[beat].frames - 1
    ends = [(0, FIRST_FRAME), (last, last_frame(beat))] if with_ends else []
    return [_segment(job, beat, frames, _h264, ends) for frames in _spans(job, beat)]


def prores_segments(job: SceneJob, beat: int) -> list[Artifact]:
    return [_segment(job, beat, frames, _prores, []) for frames in _spans(job, beat)]


def _spans(job: SceneJob, beat: int) -> list[range]:
    """Cut so that workers can share a long beat. An even length does not end on one of H.264's fine frames."""
    frames = job.timeline.beats[beat].frames
    pieces = math.ceil(frames / (LONGEST_SEGMENT * job.brief.fps))
    cuts = [frames * piece // pieces // 2 * 2 for piece in range(pieces)]
    return [range(*span) for span in pairwise([*cuts, frames])]


def _h264(path: Path, job: SceneJob) -> "SegmentWriter":
    from fitreel.export.video.segment import SegmentWriter

    return SegmentWriter(path, job.brief.size, job.brief.fps, QUALITIES[job.quality])


def _prores(path: Path, job: SceneJob) -> "ProResWriter":
    from fitreel.export.video.prores import ProResWriter

    return ProResWriter(path, job.brief.size, job.brief.fps, QUALITIES[job.quality], job.brief.transparent)


def _segment(
    job: SceneJob,
    beat: int,
    frames: range,
    codec: "Callable[[Path, SceneJob], SegmentWriter | ProResWriter]",
    pictures: Sequence[tuple[int, str]],
) -> Artifact:
    def build(folder: Path, tick: Tick) -> None:
        with codec(folder / SEGMENT, job) as writer:

            def keep(frame: Frame) -> None:
                writer.write(frame.pixels, frame.changed)
                for index, name in pictures:
                    if frame.index == index:
                        save_picture(folder / name, frame)
                tick()

            job.draw({beat: frames}, keep)

    key = digest(codec.__name__, job.quality, job.beat_key(beat), frames, pictures)
    return Artifact(key, build, len(frames), job.load)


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
