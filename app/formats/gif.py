"""A scene's marked part as a GIF that keeps to a site's limits."""

import json
import math
from dataclasses import astuple, dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from fitreel.config.settings import SMALLEST, Settings, wide_size
from fitreel.core.errors import OutputError
from fitreel.pipeline.builder import Part
from fitreel.pipeline.fingerprint import digest
from fitreel.pipeline.scene_job import Take
from fitreel.pipeline.workers import Tick
from fitreel.stage.engine.record import Frame

if TYPE_CHECKING:
    from fitreel.export.pictures.gif import GifWriter

GIF, NOTES = "loop.gif", "notes.json"
MEGABYTE = 1_000_000
DEFAULT_MB, MOST_FRAMES = 5, 350
SLOWEST_FPS = 8  # below this, motion looks worse than a smaller picture does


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


def loop(take: Take, limits: Limits) -> Part:
    beats = take.script.gif_beats
    frames = sum(take.script.beats[beat].frames for beat in beats)

    def build(folder: Path, tick: Tick) -> None:
        (folder / NOTES).write_text(json.dumps(_write_within(take, limits, frames, folder / GIF, tick)))

    return Part(digest("gif", limits, *map(take.beat_key, beats)), build, frames, take.load)


def collect_loop(take: Take, part: Part, to: Path) -> None:
    folder = take.shop.folder(part)
    for message in json.loads((folder / NOTES).read_text()):
        take.shop.note(message)
    (folder / GIF).rename(to)


def _write_within(take: Take, limits: Limits, frames: int, path: Path, tick: Tick) -> list[str]:
    """Lowers the frame rate and then the size, and says what it did."""
    fps, size = take.brief.fps, take.brief.size
    every = least = max(1, math.ceil((frames - 1) / (limits.frames - 1)))  # the last frame is always kept
    most = max(least, fps // SLOWEST_FPS)
    drawn = _draw(take, tick)
    while True:
        drawn.save(path, every)
        excess = path.stat().st_size / (limits.megabytes * MEGABYTE)
        if excess <= 1:
            break
        if every < most:
            every += 1
        elif size[0] > SMALLEST[0]:
            # Flat art grows more slowly than its area.
            size = wide_size(max(SMALLEST[0], 0.97 * size[0] / excess**0.7))
            drawn = _draw(take.but(size=size), tick)
        else:
            raise OutputError(
                f"The GIF of {take.role.name} cannot fit in {limits.megabytes:g} MB: even at "
                f"{size[0]}x{size[1]} it takes {path.stat().st_size / MEGABYTE:.2g} MB. Raise --max-mb."
            )
    if every == 1 and size == take.brief.size:
        return []
    aim = (
        f"{MOST_FRAMES} frames" if every == least and size == take.brief.size else f"{limits.megabytes:g} MB"
    )
    lowered = [f"its frame rate to {fps / every:.3g} fps"] if every > 1 else []
    lowered += [f"its size to {size[0]}x{size[1]}"] if size != take.brief.size else []
    return [f"To keep the GIF of {take.role.name} within {aim}, lowered {' and '.join(lowered)}."]


def _draw(take: Take, tick: Tick) -> "GifWriter":
    from fitreel.export.pictures.gif import GifWriter

    writer = GifWriter(take.brief.size, take.brief.fps, astuple(take.brief.theme))

    def keep(frame: Frame) -> None:
        writer.write(frame.pixels, frame.changed)
        tick()

    take.shoot({beat: range(take.script.beats[beat].frames) for beat in take.script.gif_beats}, keep)
    return writer
