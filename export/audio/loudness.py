"""Measuring and limiting mono sound, with FFmpeg's filters."""

from collections.abc import Iterable, Iterator
from fractions import Fraction

import av
import numpy as np
from numpy.typing import NDArray

Samples = NDArray[np.float32]

SAMPLE_RATE = 48_000
TARGET_LUFS = -16
SILENT_LUFS = -70  # the meter's floor
# Low enough that peaks between samples, and those that AAC adds, stay under -1 dB.
CEILING = 10 ** (-3 / 20)


def gain_to_target(blocks: Iterable[Samples]) -> float:
    """The factor that brings these samples to the target loudness (EBU R 128), or 1 for silence."""
    lufs: float = SILENT_LUFS
    for frame in _filtered(blocks, "ebur128", metadata="1"):
        lufs = float(frame.metadata.get("lavfi.r128.I", lufs))
    return 10 ** ((TARGET_LUFS - lufs) / 20) if lufs > SILENT_LUFS else 1


def limited(blocks: Iterable[Samples]) -> Iterator[av.AudioFrame]:
    """The same number of samples, at the same times, turned down briefly around each high peak."""
    return _filtered(blocks, "alimiter", limit=str(CEILING), attack="2", release="20", level="0", latency="1")


def without_rumble(samples: Samples) -> Samples:
    """Takes out what lies below any voice: traffic, mains hum and a microphone's offset."""
    frames = _filtered([samples], "highpass", frequency="70")
    return np.concatenate([samples[:0], *(frame.to_ndarray()[0] for frame in frames)])


def audio_frame(samples: Samples, rate: int) -> av.AudioFrame:
    frame = av.AudioFrame.from_ndarray(samples[None].astype(np.float32, copy=False), "flt", "mono")
    frame.sample_rate, frame.time_base = rate, Fraction(1, rate)
    return frame


def _filtered(blocks: Iterable[Samples], name: str, **options: str) -> Iterator[av.AudioFrame]:
    graph = av.filter.Graph()
    source = graph.add_abuffer(
        sample_rate=SAMPLE_RATE, format="flt", layout="mono", time_base=Fraction(1, SAMPLE_RATE)
    )
    graph.link_nodes(source, graph.add(name, **options), graph.add("abuffersink")).configure()
    place = 0
    for block in filter(len, blocks):
        frame = audio_frame(block, SAMPLE_RATE)
        frame.pts = place
        place += len(block)
        graph.push(frame)
        yield from _ready(graph)
    graph.push(None)
    yield from _ready(graph)


def _ready(graph: av.filter.Graph) -> Iterator[av.AudioFrame]:
    while True:
        try:
            frame = graph.pull()
        except (av.BlockingIOError, av.EOFError):
            return
        assert isinstance(frame, av.AudioFrame)
        yield frame
