"""Sound of any kind, as the soundtrack's samples."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import chain
from pathlib import Path

import av
import numpy as np

from fitreel.core.errors import FitreelError, SceneError
from fitreel.export.audio.loudness import SAMPLE_RATE, Samples

# A file is known by its contents, not its name. It must hold the sound itself, as a playlist does not.
CONTAINERS = "aac,aiff,asf,au,caf,flac,matroska,mov,mp3,ogg,w64,wav"


def resampled(frames: Iterable[av.AudioFrame]) -> Samples:
    resampler = av.AudioResampler("flt", "mono", SAMPLE_RATE)
    blocks = [each.to_ndarray()[0] for frame in chain(frames, [None]) for each in resampler.resample(frame)]
    return np.concatenate([np.zeros(0, np.float32), *blocks])


@contextmanager
def decoded(path: Path, refusal: type[FitreelError]) -> Iterator[Iterator[av.AudioFrame]]:
    try:
        # Recorders write their tags in any encoding.
        with av.open(
            path.absolute(), options={"format_whitelist": CONTAINERS}, metadata_errors="ignore"
        ) as file:
            yield file.decode(audio=0)
    except (av.FFmpegError, IndexError, ValueError) as error:
        raise refusal(
            f"{path} cannot be read as sound. If it is not damaged, save it as WAV, MP3, M4A or FLAC."
        ) from error


def read_sound(path: Path) -> Samples:
    with decoded(path, SceneError) as frames:
        return resampled(frames)
