"""Instruments. Each turns sample times and its controls, a row each, into samples."""

import numpy as np

from fitreel.core.dataset import Floats
from fitreel.stage.engine.record import SAMPLE_RATE, Samples


def radio(times: Floats, controls: Floats) -> Samples:
    """Controls: the volume, and the share of static, both from 0 to 1. A chord is heard as the static clears."""
    volume, static = controls
    hiss = np.random.default_rng(round(times[0] * SAMPLE_RATE)).standard_normal(len(times))
    softened = np.convolve(hiss, np.hanning(11) / 2, mode="same")
    turns = (2 * np.pi * (times % 1)).astype(np.float32)  # whole frequencies repeat each second
    chord = np.sin(440 * turns) + 0.4 * np.sin(660 * turns) + 0.3 * np.sin(220 * turns)
    return (volume * (0.035 * static * softened + 0.022 * (1 - static) ** 4 * chord)).astype(np.float32)


def chirps(times: Floats, controls: Floats) -> Samples:
    """Controls: the volume from 0 to 1, and chirps a second."""
    volume, rate = controls
    within = np.cumsum(rate) / SAMPLE_RATE % 1
    pulse = np.sin(np.pi * np.minimum(within / 0.55, 1)) ** 2
    return (0.05 * volume * pulse * np.sin(2 * np.pi * 4200 * times)).astype(np.float32)
