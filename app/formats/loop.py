"""A scene's marked part as a looping picture that keeps to a site's limits."""

import json
import math
import shutil
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from fitreel.config.settings import SMALLEST, Settings, scaled
from fitreel.core.errors import OutputError
from fitreel.export.pictures.loop import LoopWriter
from fitreel.formats.alpha import with_alpha
from fitreel.pipeline.builder import Artifact
from fitreel.pipeline.fingerprint import digest
from fitreel.pipeline.request import Request, only_job
from fitreel.pipeline.scene_job import SceneJob
from fitreel.pipeline.worker import Tick
from fitreel.stage.engine.brief import Brief
from fitreel.stage.engine.record import Frame

LOOP, NOTES = "loop", "notes.json"
MEGABYTE = 1_000_000
DEFAULT_MB, MOST_FRAMES = 5, 350
DISSOLVE = 0.32  # seconds
SLOWEST_FPS = 8  # below this, motion looks worse than a smaller picture does


@dataclass(frozen=True)
class Kind:
    name: str
    writer: Callable[[Brief], LoopWriter]


@dataclass(frozen=True)
class Limits:
    megabytes: float
    frames: float

    @classmethod
    def of(cls, settings: Settings) -> "Limits":
        """A size or frame rate that was asked for is not lowered to meet a limit that was not."""
        options = settings.options
        megabytes = math.inf if "size" in options or "fps" in options else DEFAULT_MB
        return cls(options.get("max_mb", megabytes), math.inf if "fps" in options else MOST_FRAMES)


def make_loop(kind: Kind, request: Request, out: Path) -> list[Path]:
    job = with_alpha(only_job(request.gif_jobs(), out), request.settings)
    with request.writing([out]) as drafts:
        artifact = loop_of(kind, job, Limits.of(request.settings))
        request.builder.make("Drawing", [artifact])
        collect_loop(job, artifact, drafts[out])
    return [out]


def loop_of(kind: Kind, job: SceneJob, limits: Limits) -> Artifact:
    beats = job.timeline.gif_beats
    frames = sum(job.timeline.beats[beat].frames for beat in beats)

    def build(folder: Path, tick: Tick) -> None:
        (folder / NOTES).write_text(
            json.dumps(_write_within(kind, job, limits, frames + _dissolving(job), folder / LOOP, tick))
        )

    return Artifact(digest(kind.name, limits, *map(job.beat_key, beats)), build, frames, job.load)


def collect_loop(job: SceneJob, artifact: Artifact, to: Path) -> None:
    folder = job.builder.folder(artifact)
    for message in json.loads((folder / NOTES).read_text()):
        job.builder.note(message)
    shutil.copyfile(folder / LOOP, to)


def _write_within(
    kind: Kind, job: SceneJob, limits: Limits, frames: int, path: Path, tick: Tick
) -> list[str]:
    """Lowers the frame rate and then the size, and says what it did."""
    fps, size = job.brief.fps, job.brief.size
    every = least = max(1, math.ceil((frames - 1) / (limits.frames - 1)))  # the last frame is always kept
    most = max(least, fps // SLOWEST_FPS)
    drawn = _draw(kind, job, tick)
    while True:
        drawn.save(path, every)
        excess = path.stat().st_size / (limits.megabytes * MEGABYTE)
        if excess <= 1:
            break
        if every < most:
            every += 1
        elif min(size) > SMALLEST:
            # Flat art grows more slowly than its area.
            size = scaled(job.brief.size, 0.97 * size[0] / job.brief.size[0] / excess**0.7)
            drawn = _draw(kind, job.but(size=size), tick)
        else:
            raise OutputError(
                f"The {kind.name} of {job.name} cannot fit in {limits.megabytes:g} MB: even at "
                f"{size[0]}x{size[1]} it takes {path.stat().st_size / MEGABYTE:.2g} MB. Raise --max-mb."
            )
    if every == 1 and size == job.brief.size:
        return []
    aim = f"{MOST_FRAMES} frames" if every == least and size == job.brief.size else f"{limits.megabytes:g} MB"
    lowered = [f"its frame rate to {fps / every:.3g} fps"] if every > 1 else []
    lowered += [f"its size to {size[0]}x{size[1]}"] if size != job.brief.size else []
    return [f"To keep the {kind.name} of {job.name} within {aim}, lowered {' and '.join(lowered)}."]


def _draw(kind: Kind, job: SceneJob, tick: Tick) -> LoopWriter:
    writer = kind.writer(job.brief)

    def keep(frame: Frame) -> None:
        writer.write(frame.pixels, frame.changed)
        tick()

    job.draw({beat: range(job.timeline.beats[beat].frames) for beat in job.timeline.gif_beats}, keep)
    writer.open_on_result(_dissolving(job))
    return writer


def _dissolving(job: SceneJob) -> int:
    return max(round(DISSOLVE * job.brief.fps), 1)
