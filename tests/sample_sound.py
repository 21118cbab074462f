"""Stand-ins for someone's recordings, and a way to hear a written file."""

import av
import numpy as np

RATE = 48_000
CODECS = {".wav": "pcm_s16le", ".mp3": "libmp3lame", ".m4a": "aac", ".flac": "flac"}


class Hum:
    """A voice that takes half a second a letter."""

    def __init__(self, name):
        self.pitch = 200 + len(name)

    def speak(self, text):
        return (0.1 * np.sin(2 * np.pi * self.pitch * np.arange(24_000 * len(text)) / 48_000)).astype("f")


def talk(seconds, level=0.2, pitch=180, rate=RATE):
    """A buzz that swells and falls, as syllables do."""
    times = np.arange(round(seconds * rate)) / rate
    buzz = sum(np.sin(2 * np.pi * pitch * harmonic * times) / harmonic for harmonic in range(1, 6))
    return level * buzz * (0.65 + 0.35 * np.cos(2 * np.pi * 4 * times)) / 2


def in_a_room(voice, noise=0.002, before=1.5, after=1.0, rate=RATE):
    padded = np.pad(voice, (round(before * rate), round(after * rate)))
    return padded + noise * np.random.default_rng(0).standard_normal(len(padded))


def save(path, *channels, rate=RATE, codec=None):
    layout = "mono" if len(channels) == 1 else "stereo"
    path.parent.mkdir(exist_ok=True)
    with av.open(path, "w") as file:
        stream = file.add_stream(codec or CODECS[path.suffix.lower()], rate, layout=layout)
        frame = av.AudioFrame.from_ndarray(np.array(channels, np.float32), "fltp", layout)
        frame.sample_rate = rate
        file.mux([*stream.encode(frame), *stream.encode()])
    return path


def channels_of(path):
    with av.open(path) as file:
        planar = av.AudioResampler("fltp")
        return np.hstack(
            [each.to_ndarray() for frame in file.decode(audio=0) for each in planar.resample(frame)]
        )
