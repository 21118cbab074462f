"""What an MP4 and a MOV both hold: picture, sound, subtitles and chapters, in step."""

import heapq
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack
from fractions import Fraction
from pathlib import Path

import av
import langcodes
from av.container import InputContainer, OutputContainer
from av.stream import Stream

from fitreel.export.video.captions import Subtitle
from fitreel.export.video.chapters import Chapter

MILLISECOND = Fraction(1, 1000)


def fill_film(
    film: OutputContainer,
    segments: Sequence[Path],
    joined: Callable[[Stream], Iterator[av.Packet]],
    soundtrack: Path | None,
    cues: Sequence[Subtitle],
    chapters: Sequence[Chapter],
    language: str,
) -> None:
    """`joined` gives the segments' packets for the picture's stream. `language` is a BCP 47 tag."""
    tagged = {"language": _track_language(language)}
    with ExitStack() as files:
        with opened(segments[0]) as first:
            template = first.streams.video[0]
            picture = film.add_stream_from_template(template, opaque=True)
            picture.codec_context.codec_tag = template.codec_context.codec_tag  # which kind of ProRes
        tracks = [joined(picture)]
        if soundtrack:
            recording = files.enter_context(opened(soundtrack))
            sound = film.add_stream_from_template(recording.streams.audio[0])
            sound.metadata.update(tagged)
            tracks.append(copied(recording, sound))
        if cues:
            subtitles = film.add_stream("mov_text", time_base=MILLISECOND)
            subtitles.codec_context.subtitle_header = b"[Script Info]\n"  # asks for the default style
            subtitles.codec_context.codec_tag = "tx3g"  # a MOV would call these samples by an older name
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


def opened(path: Path, **options: str) -> InputContainer:
    # FFmpeg would take the start of a relative name such as "take:2" for a protocol.
    return av.open(path.absolute(), "r", "mp4", options=options)


def copied(source: InputContainer, stream: Stream) -> Iterator[av.Packet]:
    for packet in source.demux():
        if packet.size:
            packet.stream = stream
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
