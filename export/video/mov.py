"""The finished MOV: segments of ProRes joined without encoding again."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import partial
from pathlib import Path

import av
from av.stream import Stream

from fitreel.export.video.captions import Subtitle
from fitreel.export.video.chapters import Chapter
from fitreel.export.video.tracks import copied, fill_film, opened


def write_mov(
    path: Path,
    segments: Sequence[Path],
    fps: int,
    soundtrack: Path | None = None,
    cues: Sequence[Subtitle] = (),
    chapters: Sequence[Chapter] = (),
    language: str = "en",
) -> None:
    """Takes the files that ProResWriter and write_soundtrack make."""
    with av.open(path.absolute(), "w", "mov") as film:
        fill_film(film, segments, partial(_joined, segments, fps), soundtrack, cues, chapters, language)


def _joined(segments: Sequence[Path], fps: int, stream: Stream) -> Iterator[av.Packet]:
    """A held picture is repeated for each frame, since an editor needs a constant rate."""
    stored = 0
    for segment in segments:
        with opened(segment) as source:
            for held in copied(source, stream):
                assert held.duration is not None
                frames = round(held.duration * held.time_base * fps)
                for _ in range(frames):
                    held.time_base, held.pts, held.dts, held.duration = Fraction(1, fps), stored, stored, 1
                    stored += 1
                    yield held
