import html

import av
import pytest

from fitreel.export.video.captions import Subtitle, write_srt, write_vtt
from fitreel.export.video.chapters import Chapter, merge_short, write_chapters


def read_back(path, kind):
    with av.open(path, format=kind) as file:
        return [
            (float(packet.pts * packet.time_base), float(packet.duration * packet.time_base), packet)
            for packet in file.demux()
            if packet.size
        ]


@pytest.mark.parametrize(("write", "kind"), [(write_srt, "srt"), (write_vtt, "webvtt")])
def test_times_and_lines_read_back(tmp_path, write, kind):
    write(tmp_path / "file", [Subtitle(0.25, 1.9996, ("−0.3 °F", "R²")), Subtitle(3725.5, 3727, ("a\n\nb",))])
    found = [
        (start, length, bytes(packet).decode())
        for start, length, packet in read_back(tmp_path / "file", kind)
    ]
    assert found == [(0.25, 1.75, "−0.3 °F\nR²"), (3725.5, 1.5, "a\nb")]


AWKWARD = ["<b>bold</b> <i", "{\\an8}top {y:i}", "a\\Nb \\h", "&amp; <br>", "00:00:05,000 --> 00:00:06,000"]


@pytest.mark.parametrize("line", AWKWARD)
def test_a_subrip_player_shows_markup_as_typed(tmp_path, line):
    write_srt(tmp_path / "file", [Subtitle(0, 2, ("first", line))])
    with av.open(tmp_path / "file", format="srt") as file:
        (shown,) = [subtitle for packet in file.demux() if packet.size for subtitle in packet.decode()]
    styled = shown.ass.decode().split(",", 8)[-1]
    assert styled.count("\\N") == 1
    assert styled.replace("\u2060", "") == f"first\\N{line}"


def test_subrip_leaves_harmless_symbols_alone(tmp_path):
    line = 'x < 3 & $y_1$ {k} C:\\data "#*"'
    write_srt(tmp_path / "file", [Subtitle(0, 2, (line,))])
    assert (tmp_path / "file").read_text("utf-8").splitlines()[2] == line


@pytest.mark.parametrize("line", AWKWARD)
def test_webvtt_escapes_markup(tmp_path, line):
    write_vtt(tmp_path / "file", [Subtitle(0, 2, (line,))])
    ((*_, packet),) = read_back(tmp_path / "file", "webvtt")
    payload = bytes(packet).decode()
    assert not set(payload) & set("<>")
    assert html.unescape(payload) == line


@pytest.mark.parametrize(
    ("ends", "merged"),
    [
        ([10, 20], [(0, 10, "0"), (10, 20, "1")]),
        ([4, 8, 20, 40], [(0, 20, "0"), (20, 40, "3")]),
        ([12, 15, 30, 39], [(0, 15, "0"), (15, 39, "2")]),
        ([5], [(0, 5, "0")]),
    ],
)
def test_short_chapters_join_a_neighbour(ends, merged):
    chapters = [
        Chapter(*span, str(number)) for number, span in enumerate(zip([0, *ends], ends, strict=False))
    ]
    assert merge_short(chapters) == [Chapter(*chapter) for chapter in merged]


def test_chapter_list_has_a_line_for_each(tmp_path):
    write_chapters(
        tmp_path / "file", [Chapter(0, 75.9, "<A> &\nB"), Chapter(75.9, 3601, "é"), Chapter(3601, 3700, "C")]
    )
    assert (tmp_path / "file").read_text("utf-8") == "0:00 <A> & B\n1:15 é\n1:00:01 C\n"
