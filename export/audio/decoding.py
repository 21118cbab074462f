"""Sound of any kind, as the soundtrack's samples."""

from collections.abc import Iterable
from itertools import chain
from pathlib import Path

import av
import numpy as np

from fitreel.core.errors import SceneError
from fitreel.export.audio.loudness import SAMPLE_RATE, Samples


def resampled(frames: Iterable[av.AudioFrame]) -> Samples:
    resampler = av.AudioResampler("flt", "mono", SAMPLE_RATE)
    blocks = [each.to_ndarray()[0] for frame in chain(frames, [None]) for each in resampler.resample(frame)]
    return np.concatenate([np.zeros(0, np.float32), *blocks])


def read_sound(path: Path) -> Samples:
    try:
        with av.open(path.absolute()) as file:
            return resampled(file.decode(audio=0))
    except (av.FFmpegError, IndexError) as error:
        raise SceneError(f"{path} cannot be read as sound. Use a WAV, MP3, M4A, FLAC or Ogg file.") from error
