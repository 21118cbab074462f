"""Speeding through a run whose picture fills the frame."""

import numpy as np

from fitreel.stage.motion import Turn
from fitreel.stage.playback import Playback, speeding_up


def hurrying(playback: Playback, to: int) -> Turn:
    """A run that swings to and fro would flash, so only every second step of it is shown."""
    step, first = playback.step, playback.index()
    turning = speeding_up(step, to)
    moves = np.diff(playback.run.weights[max(first - 1, 0) : first + 2], axis=0)

    def skip() -> None:
        step.value = max(to - 2 * round((to - step.value) / 2), first)

    if len(moves) == 2 and np.sign(moves[0]) @ moves[1] < 0:
        turning.then = skip
    return turning
