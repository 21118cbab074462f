"""The finished MP4: segments joined without encoding again, with sound, subtitles and chapters."""

import heapq
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from fractions import Fraction
from pathlib import Path

import av
import langcodes
from av.container import InputContainer
from av.stream import Stream

from fitreel.export.video.captions import Subtitle
from fitreel.export.video.chapters import Chapter
from fitreel.export.video.segment import REORDER_DELAY

MILLISECOND = Fraction(1, 1000)


def write_mp4(
    path: Path,
    segments: Sequence[Path],
    fps: int,
    soundtrack: Path | None = None,
    cues: Sequence[Subtitle] = (),
    chapters: Sequence[Chapter] = (),
    language: str = "en",
) -> None:
    """Takes the files that SegmentWriter and write_soundtrack make. `language` is a BCP 47 tag."""
    tagged = {"language": _track_language(language)}
    with ExitStack() as files:
        film = files.enter_context(av.open(path.absolute(), "w", "mp4", options={"movflags": "faststart"}))
        with _open(segments[0]) as first:
            picture = film.add_stream_from_template(first.streams.video[0], opaque=True)
        tracks = [_joined(segments, fps, picture)]
        if soundtrack:
            recording = files.enter_context(_open(soundtrack))
            sound = film.add_stream_from_template(recording.streams.audio[0])
            sound.metadata.update(tagged)
            tracks.append(_copied(recording, sound))
        if cues:
            subtitles = film.add_stream("mov_text", time_base=MILLISECOND)
            subtitles.codec_context.subtitle_header = b"[Script Info]\n"  # asks for the default style
            subtitles.metadata.update(tagged)
            tracks.append(_timed_text(cues, subtitles))
        film.set_chapters(
            [
                {
                    "id": number,
                    "start": _milliseconds(chapter.start),
                    "end": _milliseconds(chapter.end),
                    "time_base": MILLISECOND,
                    "metadata": {"title": chapter.title},
                }
                for number, chapter in enumerate(chapters)
            ]
        )
        for packet in heapq.merge(*tracks, key=_due):
            film.mux(packet)


def _open(path: Path, **options: str) -> InputContainer:
    # FFmpeg would take the start of a relative name such as "take:2" for a protocol.
    return av.open(path.absolute(), "r", "mp4", options=options)


def _copied(source: InputContainer, stream: Stream) -> Iterator[av.Packet]:
    for packet in source.demux():
        if packet.size:
            packet.stream = stream
            yield packet


def _joined(segments: Sequence[Path], fps: int, stream: Stream) -> Iterator[av.Packet]:
    """Times are counted in whole frames, so nothing is rounded however long the film."""
    stored = 0
    for segment in segments:
        start = stored
        with _open(segment, skip_frame="all") as source:  # or opening it would decode a frame
            for packet in _copied(source, stream):
                assert packet.pts is not None
                packet.pts = start + round(packet.pts * packet.time_base * fps)
                packet.time_base, packet.dts, packet.duration = Fraction(1, fps), stored - REORDER_DELAY, 1
                stored += 1
                yield packet


def _timed_text(cues: Sequence[Subtitle], stream: Stream) -> Iterator[av.Packet]:
    """Each sample is a length and plain UTF-8. FFmpeg's own encoder would read the words as markup."""
    for cue in cues:
        text = cue.text.encode()
        packet: av.Packet = av.Packet(len(text).to_bytes(2) + text)
        packet.stream, packet.time_base, packet.is_keyframe = stream, MILLISECOND, True
        packet.pts = packet.dts = _milliseconds(cue.start)
        packet.duration = _milliseconds(cue.end) - _milliseconds(cue.start)
        yield packet


def _due(packet: av.Packet) -> Fraction:
    assert packet.dts is not None
    return packet.dts * packet.time_base


def _milliseconds(seconds: float) -> int:
    return round(seconds * 1000)


def _track_language(tag: str) -> str:
    """MP4 takes three letters, and "und" for a language that has none."""
    return langcodes.Language.get(tag).to_alpha3() if langcodes.tag_is_valid(tag) else "und"
