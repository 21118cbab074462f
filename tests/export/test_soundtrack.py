import av
import numpy as np
import pytest
from sample_sound import channels_of
from scipy import signal

from fitreel.export.audio.soundtrack import Piece, write_soundtrack

RATE = 48_000


def heard(path, pieces, **options):
    write_soundtrack(path, pieces, **options)
    with av.open(path) as file:
        (stream,) = file.streams
        assert (stream.codec_context.name, stream.rate) == ("aac", RATE)
        return np.concatenate([frame.to_ndarray()[0] for frame in file.decode()])


def lufs(samples):
    """ITU-R BS.1770: two filters, then gated means over blocks of 400 ms."""
    shelf = [1.53512486, -2.69169619, 1.19839281, 1, -1.69065929, 0.73248077]
    high_pass = [1, -2, 1, 1, -1.99004745, 0.99007225]
    squares = signal.sosfilt([shelf, high_pass], samples) ** 2
    blocks = np.lib.stride_tricks.sliding_window_view(squares, 19_200)[::4800].mean(axis=1)
    blocks = blocks[blocks > 10**-6.93]
    return -0.691 + 10 * np.log10(blocks[blocks > blocks.mean() / 10].mean())


def true_peak(samples):
    return 20 * np.log10(abs(signal.resample_poly(samples, 4, 1)).max())


def syllables(level, seconds=2):
    """Bursts of a buzz, with one click that would clip at the target loudness."""
    times = np.arange(seconds * RATE) / RATE
    buzz = sum(np.sin(2 * np.pi * 180 * harmonic * times) / harmonic for harmonic in range(1, 12))
    buzz[RATE // 8] = 8
    return (level * buzz * np.sin(2 * np.pi * 2 * times) ** 4).astype(np.float32)


def hiss(level, seconds=3):
    noise = np.random.default_rng(0).standard_normal(seconds * RATE // 2, np.float32)
    return level * signal.resample_poly(noise, 2, 1)


@pytest.mark.parametrize(
    "pieces",
    [
        [Piece(3 * RATE, syllables(0.01)), Piece(RATE)],
        [Piece(3 * RATE, syllables(0.5), hiss(0.02)), Piece(3 * RATE, None, hiss(0.02))],
        [Piece(5 * RATE), Piece(3 * RATE, None, hiss(0.005))],
        [Piece(3 * RATE, None, hiss(0.02) * np.linspace(0, 1, 3 * RATE, dtype=np.float32))],
    ],
    ids=["voice", "voice and effects", "effects", "swelling effects"],
)
def test_loudness_and_peaks_suit_a_video_site(tmp_path, pieces):
    samples = heard(tmp_path / "sound", pieces)
    assert lufs(samples) == pytest.approx(-16, abs=1)
    assert true_peak(samples) < -1


def test_beats_are_equally_loud_and_effects_sit_under_the_voice(tmp_path):
    pieces = [
        Piece(3 * RATE, syllables(0.02)),
        Piece(3 * RATE, syllables(0.3)),
        Piece(3 * RATE, None, hiss(0.02)),
    ]
    quiet, loud, effects = map(lufs, heard(tmp_path / "sound", pieces)[: 9 * RATE].reshape(3, -1))
    assert quiet == pytest.approx(loud, abs=0.3)
    assert effects == pytest.approx(lufs(hiss(0.02)), abs=2)
    assert effects < loud - 10


def test_silence_stays_silent(tmp_path):
    samples = heard(tmp_path / "sound", [Piece(RATE, np.zeros(0, np.float32)), Piece(RATE, None, hiss(0, 1))])
    assert 0 <= len(samples) - 2 * RATE < 1024
    assert not samples.any()


def test_the_same_pieces_give_the_same_bytes(tmp_path):
    for name in "ab":
        write_soundtrack(tmp_path / name, [Piece(3 * RATE, syllables(0.1), hiss(0.01))])
    assert (tmp_path / "a").read_bytes() == (tmp_path / "b").read_bytes()


def test_effects_under_a_speaker_stay_as_quiet_as_they_are(tmp_path):
    samples = heard(tmp_path / "sound", [Piece(3 * RATE, None, hiss(0.02))], under_a_speaker=True)
    assert lufs(samples) == pytest.approx(lufs(hiss(0.02)), abs=1)
    assert lufs(samples) < -26


@pytest.mark.parametrize("uncompressed", [False, True])
def test_two_channels_together_are_as_loud_as_one(tmp_path, uncompressed):
    write_soundtrack(
        tmp_path / "a", [Piece(3 * RATE, syllables(0.01))], stereo=True, uncompressed=uncompressed
    )
    left, right = channels_of(tmp_path / "a")
    assert np.allclose(left, right, atol=0.01)
    assert lufs(left) + 10 * np.log10(2) == pytest.approx(-16, abs=1)
