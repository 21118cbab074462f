"""The finished MP4: segments of H.264 joined without encoding again."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import partial
from pathlib import Path

import av
from av.stream import Stream

from fitreel.export.video.captions import Subtitle
from fitreel.export.video.chapters import Chapter
from fitreel.export.video.segment import REORDER_DELAY
from fitreel.export.video.tracks import copied, fill_film, opened


def write_mp4(
    path: Path,
    segments: Sequence[Path],
    fps: int,
    soundtrack: Path | None = None,
    cues: Sequence[Subtitle] = (),
    chapters: Sequence[Chapter] = (),
    language: str = "en",
) -> None:
    """Takes the files that SegmentWriter and write_soundtrack make."""
    with av.open(path.absolute(), "w", "mp4", options={"movflags": "faststart"}) as film:
        fill_film(film, segments, partial(_joined, segments, fps), soundtrack, cues, chapters, language)


def _joined(segments: Sequence[Path], fps: int, stream: Stream) -> Iterator[av.Packet]:
    """Times are counted in whole frames, so nothing is rounded however long the film."""
    stored = 0
    for segment in segments:
        start = stored
        with opened(segment, skip_frame="all") as source:  # or opening it would decode a frame
            for packet in copied(source, stream):
                assert packet.pts is not None
                packet.pts = start + round(packet.pts * packet.time_base * fps)
                packet.time_base, packet.dts, packet.duration = Fraction(1, fps), stored - REORDER_DELAY, 1
                stored += 1
                yield packet
