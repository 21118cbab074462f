"""Recordings, and where a film's captions go."""

import re
from pathlib import Path

import av
import numpy as np
import pytest
from sample_sound import RATE, Hum, channels_of, in_a_room, save, talk

import fitreel
from fitreel.export.audio import speech

WORDS = ["The cost is 0.818.", "Done."]  # of Glide's second and third beats


@pytest.fixture
def film(tiny, small):
    def render(scene=tiny.glide, out="film.mp4", **options):
        return fitreel.render(scene, out=out, jobs=1, **small | options)

    return render


def record(name, seconds=1.0, **voice):
    return save(Path("takes", name), in_a_room(talk(seconds, **voice), 0.0002))


def cues():
    """By their words: when each starts and ends."""
    found = re.findall(r"00:00:(\S+) --> 00:00:(\S+)\n((?:.+\n)+)", Path("film.vtt").read_text())
    return {" ".join(text.split()): (float(start), float(end)) for start, end, text in found}


def caption_places(path):
    with av.open(path) as opened:
        has_track = bool(opened.streams.subtitles)
        *_, last = opened.decode(video=0)
    foot = last.to_ndarray(format="gray")[-30:]
    return {*["track"] * has_track, *["picture"] * int(np.ptp(foot) > 60)}


def test_recordings_set_their_beats_lengths_and_are_equally_loud(film, tiny):
    Path("quiet.py").write_text(tiny.file.read_text().replace("self.hear(", "("))
    record("glide.meet.WAV", 3, level=0.01)
    record("Glide.Move.flac", 8, level=0.8)
    record("glide.rest.mp3", 0.3, level=0.1)
    for stray in (".DS_Store", "._glide.meet.WAV", "glide.meet.txt"):
        Path("takes", stray).write_text("not sound")
    made = film("quiet.py:Glide", recordings="takes")
    assert not made.notes
    assert caption_places(made.path) == {"track"}
    (heard,), starts = channels_of(made.path), [start for start, _ in cues().values()]
    assert 8.2 < starts[2] - starts[1] < 9
    levels = []
    for start, end, seconds in zip(starts, [*starts[1:], 99], (3, 8, 0.3), strict=True):
        beat = heard[round(start * RATE) : round(end * RATE)]
        first, last = np.flatnonzero(abs(beat) > 0.05)[[0, -1]]
        assert (first / RATE, (last - first) / RATE) == pytest.approx((0.1, seconds), abs=0.05)
        levels.append(20 * np.log10(beat[first:last].std()))
    assert np.ptp(levels) < 3
    assert max(end - start for start, end in cues().values()) <= 7


def test_beats_without_a_recording_are_listed_and_keep_their_words(film):
    film()
    read = cues()
    record("glide.meet.wav", 6)
    made = film(recordings="takes")
    assert re.search(r"No recording for glide\.move, glide\.rest\.", made.notes[0])
    assert caption_places(made.path) == {"picture"}
    for words in WORDS:
        assert np.ptp(cues()[words]) == pytest.approx(np.ptp(read[words]))


def test_a_voice_speaks_only_what_was_not_recorded(film, monkeypatch):
    monkeypatch.setattr(speech, "Voice", Hum)
    record("glide.move.wav", 2, pitch=300)
    made = film(recordings="takes", voice_name="xx")
    assert "glide.meet, glide.rest" in made.notes[0]
    assert caption_places(made.path) == {"track"}
    (heard,) = channels_of(made.path)
    seconds = (heard[round(start * RATE) :][:RATE] for start, _ in cues().values())
    assert [np.argmax(abs(np.fft.rfft(second))) for second in seconds] == [202, 300, 202]


def test_a_beat_without_words_can_be_recorded(film, tiny):
    Path("mute.py").write_text(
        tiny.file.read_text().replace('self.beat("rest")', 'self.beat("rest", says="")')
    )
    record("glide.rest.wav", 5)
    (heard,) = channels_of(film("mute.py:Glide", recordings="takes").path)
    assert (
        abs(heard[-5 * RATE : -RATE]).reshape(8, -1).max(axis=1).min() > 0.1 > abs(heard[-RATE // 5 :]).max()
    )


def test_a_second_appearance_has_its_own_recordings(tiny, small):
    record("glide-2.rest.wav", 2, pitch=300)
    rest = f"{tiny.glide}@rest"
    made = fitreel.render(rest, rest, out="film.mp4", recordings="takes", bare=True, **small)
    assert "for glide.rest." in made.notes[0]
    first, second = np.array_split(channels_of(made.path)[0], [2 * RATE])
    assert abs(first).max() < 0.001 and abs(second).max() > 0.1


@pytest.mark.parametrize(
    ("names", "message"),
    [
        (["glide.moves.wav"], r"glide\.moves\.wav.*Did you mean 'glide\.move'"),
        (["glid.move.wav"], r"Did you mean 'glide\.move'"),
        (["take 1.wav"], r"SCENE\.BEAT\.wav"),
        (["glide.move.wav", "glide.move.flac"], "same beat"),
        ([], "Cannot read the folder"),
    ],
)
def test_a_file_for_no_one_beat_stops_the_run_before_any_work(film, tasks_run, names, message):
    for name in names:
        record(name)
    with pytest.raises(fitreel.OptionError, match=message):
        film(recordings="takes")
    assert not tasks_run


def test_a_damaged_recording_stops_the_run_before_drawing(film, tasks_run):
    record("glide.move.wav").write_bytes(b"RIFF")
    with pytest.raises(fitreel.OptionError, match=r"glide\.move\.wav cannot be read"):
        film(recordings="takes")
    assert tasks_run == [1]
    assert not Path("film.mp4").exists()


def test_files_for_beats_that_are_left_out_are_fine(film, tiny):
    for name in ("glide.rest.wav", "glide.meet.wav", "glide.opening.wav", "data.trend.wav"):
        record(name)
    assert not film(f"{tiny.glide}@rest", recordings="takes").notes


def test_a_recording_keys_the_cache_by_its_contents_and_is_never_replaced(film, tiny, tasks_run):
    take, rest = record("glide.rest.wav"), f"{tiny.glide}@rest"
    first = film(rest, recordings="takes").path.read_bytes()
    Path("takes").rename("moved")
    tasks_run.clear()
    assert film(rest, recordings="moved").path.read_bytes() == first
    assert not tasks_run
    saved = record(take.name, pitch=250).read_bytes()
    assert film(rest, recordings="takes").path.read_bytes() != first
    Path("link.mp4").symlink_to(take)
    with pytest.raises(fitreel.OutputError, match="is an input"):
        film(rest, "link.mp4", recordings="takes")
    assert take.read_bytes() == saved


def test_captions_go_where_they_are_asked_and_the_files_are_the_same(film, tiny):
    written = set()
    for place in ("picture", "track", "none"):
        assert caption_places(film(f"{tiny.glide}@meet", captions=place).path) == {place} - {"none"}
        written.add(Path("film.srt").read_text())
    assert len(written) == 1
    ((words, (start, end)),) = cues().items()
    assert len(words) / (end - start) <= 17
