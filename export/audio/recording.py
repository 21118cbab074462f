"""Someone's own voice, read from a file and cut to where they speak."""

from collections.abc import Iterable, Iterator
from pathlib import Path

import av
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from fitreel.core.errors import OptionError
from fitreel.export.audio.decoding import decoded, resampled
from fitreel.export.audio.loudness import SAMPLE_RATE, Samples, without_rumble

LONGEST_MINUTES = 5
UNKNOWN_LENGTH = 2**30  # bytes, or more
WINDOW = SAMPLE_RATE // 50
SUSTAINED = 7  # windows, most of which must be loud: the click of a mouse or a key is no speech
BEFORE, AFTER, FADE = (round(seconds * SAMPLE_RATE) for seconds in (0.1, 0.15, 0.04))
PEAK = 0.5  # the soundtrack's meter takes it from there

# In decibels.
NO_SIGNAL, TOO_QUIET = -100, -70  # from full scale
OVER_THE_ROOM = 8
SURELY_NOISE, SURELY_VOICE = -45, -18  # from the loudest syllable


def read_recording(path: Path) -> Samples:
    """Mono, at 48 kHz."""
    with decoded(path, OptionError) as frames:
        samples = resampled(_within_limit(frames, path))
    if _is_cut_short(path) or not np.isfinite(samples).all():
        raise OptionError(f"{path} is damaged: part of its sound is missing. Copy or export it again.")
    samples = without_rumble(samples)
    # A hissed "s" is weaker than a room's drone, but stands out once the high notes are stressed.
    spoken = sorted({*_standing_out(samples, SURELY_VOICE), *_standing_out(np.diff(samples), 0)})
    if not len(spoken):
        raise OptionError(f"{path} holds only silence. Record it again, or remove it.")
    kept = samples[max(spoken[0] * WINDOW - BEFORE, 0) : (spoken[-1] + 1) * WINDOW + AFTER]
    # Only the room's noise is faded, where there is any to spare.
    rising = min(FADE, spoken[0] * WINDOW)
    falling = min(FADE, len(samples) - (spoken[-1] + 1) * WINDOW)
    kept[:rising] *= np.linspace(0, 1, rising)
    kept[len(kept) - falling :] *= np.linspace(1, 0, falling)
    return kept * np.float32(PEAK / abs(kept).max())


def _within_limit(frames: Iterable[av.AudioFrame], path: Path) -> Iterator[av.AudioFrame]:
    seconds = 0.0
    for frame in frames:
        seconds += frame.samples / frame.sample_rate
        if seconds > 60 * LONGEST_MINUTES + 1:  # encoders pad the ends
            raise OptionError(
                f"{path} is longer than {LONGEST_MINUTES} minutes, the limit for one beat. Shorten it."
            )
        yield frame


def _is_cut_short(path: Path) -> bool:
    """FFmpeg plays what is left of a WAV without a word. One that was streamed has a huge length for none."""
    with path.open("rb") as file:
        kind, length = file.read(4), int.from_bytes(file.read(4), "little")
    return kind == b"RIFF" and path.stat().st_size < length < UNKNOWN_LENGTH


def _standing_out(samples: Samples, surely_voice: float) -> list[int]:
    """The windows that are louder than the room, or so near the loudest that they may be a soft word."""
    windows = samples[: len(samples) // WINDOW * WINDOW].reshape(-1, WINDOW)
    if not len(windows):
        return []
    power = np.pad(np.square(windows, dtype=float).mean(axis=1), SUSTAINED // 2)
    levels = 10 * np.log10(np.median(sliding_window_view(power, SUSTAINED), axis=1) + 1e-20)
    if (loudest := levels.max()) < TOO_QUIET:
        return []
    room = np.percentile(levels[levels > NO_SIGNAL], 10)
    least = np.clip(room + OVER_THE_ROOM, loudest + SURELY_NOISE, loudest + surely_voice)
    return [*map(int, np.flatnonzero(levels > least))]
