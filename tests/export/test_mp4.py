from fractions import Fraction
from pathlib import Path

import av
import numpy as np
import pytest
from sample_film import decoded, place_of_square, rgb, segment, sliding

from fitreel.export.audio.soundtrack import Piece, write_soundtrack
from fitreel.export.video.captions import Subtitle
from fitreel.export.video.chapters import Chapter
from fitreel.export.video.mp4 import write_mp4

AWKWARD = '<b>$a_1$</b> {\\an8} \\N & "é" --> #'


@pytest.fixture
def ten_seconds(tmp_path):
    return segment(tmp_path / "beat", sliding([0] * 300))


@pytest.mark.parametrize("fps", [24, 30, 60])
def test_joined_segments_keep_every_frame_at_a_constant_rate(tmp_path, fps):
    beats = [[10], [20, 22], [*range(30, 44, 2)], [50] * 20, [60], [70, *[72] * 30, 74, 76, 78]]
    segments = [segment(tmp_path / str(number), sliding(beat), fps) for number, beat in enumerate(beats)]
    write_mp4(tmp_path / "film.part", segments, fps)
    places, frames = np.concatenate(beats).tolist(), decoded(tmp_path / "film.part")
    assert [place_of_square(rgb(frame)) for frame in frames] == places
    assert [frame.pts * frame.time_base * fps for frame in frames] == list(range(len(places)))
    with av.open(tmp_path / "film.part") as file:
        (stream,) = file.streams
        assert stream.average_rate == stream.base_rate == fps
        assert stream.duration * stream.time_base == pytest.approx(len(places) / fps, abs=0.001)


def test_index_comes_first(tmp_path, ten_seconds):
    write_mp4(tmp_path / "film", [ten_seconds], 30)
    data = (tmp_path / "film").read_bytes()
    assert data.index(b"moov") < data.index(b"mdat")


def test_a_name_with_a_colon_is_a_file(tmp_path, ten_seconds, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_mp4(Path("take:2.mp4"), [ten_seconds], 30)
    assert len(decoded(tmp_path / "take:2.mp4")) == 300


@pytest.mark.parametrize(("tag", "code"), [("en", "eng"), ("pt-BR", "por"), ("no such tag", "und")])
def test_subtitles_hold_the_words_as_typed(tmp_path, ten_seconds, tag, code):
    cues = [Subtitle(0.5, 2, (AWKWARD, "second line")), Subtitle(4, 7.25, ("later",))]
    write_mp4(tmp_path / "film", [ten_seconds], 30, cues=cues, language=tag)
    with av.open(tmp_path / "film") as file:
        stream = file.streams.subtitles[0]
        samples = [
            (packet.pts * packet.time_base, packet.duration * packet.time_base, bytes(packet)[2:].decode())
            for packet in file.demux(stream)
            if packet.size > 2
        ]
        assert (stream.codec_context.name, stream.language) == ("mov_text", code)
    assert samples == [(0.5, 1.5, f"{AWKWARD}\nsecond line"), (4, 3.25, "later")]


def test_chapters_are_in_the_file(tmp_path, ten_seconds):
    chapters = [Chapter(0, 10, "Start"), Chapter(10, 20, AWKWARD)]
    write_mp4(tmp_path / "film", [ten_seconds] * 2, 30, chapters=chapters)
    with av.open(tmp_path / "film") as file:
        assert chapters == [
            Chapter(c["start"] * c["time_base"], c["end"] * c["time_base"], c["metadata"]["title"])
            for c in file.chapters()
        ]


def test_sound_keeps_time_through_fifteen_minutes(tmp_path):
    beats, frames = 100, 271
    count = frames * 48_000 // 30
    tone = (0.1 * np.sin(np.arange(24_000) / 8)).astype(np.float32)
    write_soundtrack(tmp_path / "sound", [Piece(count)] * (beats - 1) + [Piece(count, None, tone)])
    beat = segment(tmp_path / "beat", sliding([0] * frames))
    write_mp4(tmp_path / "film", [beat] * beats, 30, tmp_path / "sound")
    with av.open(tmp_path / "film") as file:
        picture, sound = file.streams
        assert picture.duration * picture.time_base == pytest.approx(beats * frames / 30, abs=0.001)
        assert sound.duration * sound.time_base == pytest.approx(beats * frames / 30, abs=0.002)
        file.seek(880 * av.time_base)
        heard = list(file.decode(sound))
    samples = np.concatenate([frame.to_ndarray()[0] for frame in heard])
    onset = heard[0].time + np.argmax(abs(samples) > 0.05) / 48_000
    assert onset == pytest.approx(Fraction((beats - 1) * frames, 30), abs=0.002)
