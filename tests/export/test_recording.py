import re

import numpy as np
import pytest
from sample_sound import RATE, in_a_room, save, talk

from fitreel.core.errors import OptionError
from fitreel.export.audio import recording
from fitreel.export.audio.recording import read_recording

MARGINS = 0.25  # seconds, before and after together


def assert_holds(samples, seconds):
    assert len(samples) / RATE == pytest.approx(seconds + MARGINS, abs=0.06)
    assert np.argmax(abs(samples) > 0.2) / RATE == pytest.approx(0.1, abs=0.03)


@pytest.mark.parametrize(
    ("name", "rate"), [("a.WAV", 8000), ("a.mp3", 44_100), ("a.m4a", 22_050), ("a.flac", 96_000)]
)
def test_any_format_and_rate_is_cut_to_the_voice_at_its_own_pitch(tmp_path, name, rate):
    left = in_a_room(talk(2, rate=rate), rate=rate)
    samples = read_recording(save(tmp_path / name, left, 0 * left, rate=rate))
    assert_holds(samples, 2)
    assert np.argmax(abs(np.fft.rfft(samples, RATE))) == 180


@pytest.mark.parametrize(("level", "noise"), [(0.9, 0), (0.2, 0.007), (0.004, 0.0001)])
def test_the_room_goes_however_loud_the_voice_is(tmp_path, level, noise):
    assert_holds(read_recording(save(tmp_path / "a.wav", in_a_room(talk(2, level), noise))), 2)


def test_hum_an_offset_clicks_and_leading_zeros_are_no_voice(tmp_path):
    samples = in_a_room(talk(2))
    samples += 0.05 + 0.01 * np.sin(2 * np.pi * 50 * np.arange(len(samples)) / RATE)
    samples[RATE // 4 :][:900] = samples[-RATE // 4 :][:900] = 0.8 * np.sin(np.arange(900))
    assert_holds(read_recording(save(tmp_path / "a.wav", np.pad(samples, (RATE, 0)))), 2)


def test_pauses_and_a_soft_last_word_stay(tmp_path):
    voice = np.concatenate([talk(1, 0.5), np.zeros(RATE), talk(0.5, 0.02)])
    assert_holds(read_recording(save(tmp_path / "a.wav", in_a_room(voice, 0.001))), 2.5)


def test_a_recording_that_is_already_cut_loses_nothing(tmp_path):
    samples = read_recording(save(tmp_path / "a.wav", talk(1)))
    assert len(samples) == RATE
    assert min(abs(samples[:480]).max(), abs(samples[-480:]).max()) > 0.3


def test_tags_in_an_old_encoding_do_no_harm(tmp_path):
    path = save(tmp_path / "a.wav", in_a_room(talk(1)))
    assert b"Lavf" in path.read_bytes()
    path.write_bytes(path.read_bytes().replace(b"Lavf", b"Caf\xe9"))
    assert_holds(read_recording(path), 1)


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda path: path.write_bytes(b""), "cannot be read as sound"),
        (lambda path: path.write_text("Remember to record this one."), "cannot be read as sound"),
        (lambda path: path.write_bytes(save(path, talk(1)).read_bytes()[:30]), "cannot be read as sound"),
        (lambda path: path.write_bytes(save(path, talk(1)).read_bytes()[:50_000]), "damaged"),
        (lambda path: save(path, np.zeros(RATE)), "only silence"),
        (lambda path: save(path, np.zeros(10)), "only silence"),
        (lambda path: save(path, np.append(talk(1), np.nan), codec="pcm_f32le"), "damaged"),
    ],
)
def test_what_holds_no_voice_is_refused_by_name(tmp_path, make, message):
    make(tmp_path / "take.wav")
    with pytest.raises(OptionError, match=rf"take\.wav.*{message}"):
        read_recording(tmp_path / "take.wav")


def test_a_streamed_wav_states_no_length_and_is_whole(tmp_path):
    data = save(tmp_path / "a.wav", in_a_room(talk(1))).read_bytes()
    (tmp_path / "a.wav").write_bytes(re.sub(rb"(?s)(RIFF|data)....", rb"\1" + b"\xff" * 4, data, count=2))
    assert_holds(read_recording(tmp_path / "a.wav"), 1)


def test_a_playlist_is_not_followed(tmp_path):
    save(tmp_path / "other.wav", talk(1))
    (tmp_path / "take.wav").write_text("ffconcat version 1.0\nfile other.wav\n")
    with pytest.raises(OptionError, match="cannot be read as sound"):
        read_recording(tmp_path / "take.wav")


def test_a_long_recording_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(recording, "LONGEST_MINUTES", 0.05)
    with pytest.raises(OptionError, match="longer than"):
        read_recording(save(tmp_path / "a.wav", talk(5)))


def test_a_hissed_first_sound_stays_though_the_room_drones(tmp_path):
    hiss = 0.002 * np.diff(np.random.default_rng(1).standard_normal(RATE // 2 + 1))
    samples = in_a_room(np.concatenate([hiss, talk(1)]), 0.0001)
    samples += 0.006 * np.sin(2 * np.pi * 120 * np.arange(len(samples)) / RATE)
    kept = read_recording(save(tmp_path / "a.wav", samples))
    assert len(kept) / RATE == pytest.approx(1.5 + MARGINS, abs=0.06)
