"""The film's sound: each beat's voice and effects, mixed, levelled and encoded."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

import av
import numpy as np

from fitreel.export.audio.loudness import SAMPLE_RATE, Samples, gain_to_target, limited

BIT_RATE = 96_000  # for each channel
# Noise substitution and shaping are slow, and make the peaks that come out hard to foresee.
AAC_OPTIONS = {"aac_coder": "fast", "aac_pns": "0", "aac_tns": "0"}


@dataclass(frozen=True)
class Piece:
    """One beat, `count` samples long. Its sounds start with it, and may end sooner."""

    count: int
    voice: Samples | None = None
    effects: Samples | None = None  # as loud as they should be beside a voice of -16 LUFS


def write_soundtrack(
    path: Path,
    pieces: Iterable[Piece],
    under_a_speaker: bool = False,
    stereo: bool = False,
    uncompressed: bool = False,
) -> None:
    """Goes through `pieces` twice, to measure and then to encode, and holds one at a time.

    `under_a_speaker` leaves effects as quiet as they are, for a slide that someone talks over.
    `stereo` shares the sound between two channels, which together are as loud. `uncompressed` is for a MOV.
    """
    voice_gains: list[float] = []

    def audible() -> Iterator[Samples]:
        for piece in pieces:
            voice_gains.append(1 if piece.voice is None else gain_to_target([_measurable(piece.voice)]))
            if piece.voice is not None:  # speech has peaks enough that limiting them makes it quieter
                yield from (frame.to_ndarray()[0] for frame in limited([_mixed(piece, voice_gains[-1])]))
            elif piece.effects is not None:
                yield piece.effects

    to_target = gain_to_target(audible())  # also fills in voice_gains
    gain = 1 if under_a_speaker else to_target
    levelled = (gain * _mixed(*pair) for pair in zip(pieces, voice_gains, strict=True))
    with av.open(path.absolute(), "w", "mov" if uncompressed else "mp4") as file:
        layout = av.AudioLayout("stereo" if stereo else "mono")
        if uncompressed:
            stream = file.add_stream("pcm_s24le", SAMPLE_RATE, layout=layout)
        else:
            bit_rate = BIT_RATE * layout.nb_channels
            stream = file.add_stream("aac", SAMPLE_RATE, AAC_OPTIONS, layout=layout, bit_rate=bit_rate)
        assert isinstance(stream, av.AudioStream)
        for frame in limited(levelled):
            file.mux(stream.encode(frame))
        file.mux(stream.encode())


def _measurable(voice: Samples) -> Samples:
    """The meter reads nothing in under 0.4 s, so a single short word is repeated."""
    return np.resize(voice, max(len(voice), SAMPLE_RATE))


def _mixed(piece: Piece, voice_gain: float) -> Samples:
    mix = np.zeros(piece.count, np.float32)
    if piece.voice is not None:
        mix[: len(piece.voice)] += voice_gain * piece.voice
    if piece.effects is not None:
        mix[: len(piece.effects)] += piece.effects
    return mix
