"""The line on show, in a scene that takes it from one list of lines to another."""

import numpy as np

from fitreel.core.dataset import Floats
from fitreel.core.run import between_steps
from fitreel.stage.live import Dial
from fitreel.stage.motion import Turn, turn


class Pointer:
    def __init__(self, lines: Floats, place: Dial) -> None:
        self._leg = Dial(0)  # turned at each change of list, so that parts read the new list's dial
        self._legs = [(lines, place, True)]

    def follow(self, lines: Floats, place: Dial) -> None:
        """From now on, be at `place` among these lines. Readouts show only the lines themselves."""
        self._start((lines, place, True))

    def go_to(self, weights: Floats) -> Turn:
        """Glide to a line. Readouts follow all the way."""
        place = Dial(0)
        self._start((np.array([self.weights(), weights]), place, False))
        return turn(place, 1)

    def weights(self) -> Floats:
        lines, place, _ = self._legs[int(self._leg())]
        return between_steps(lines, place())

    def recorded(self) -> Floats:
        lines, place, in_steps = self._legs[int(self._leg())]
        return lines[int(place())] if in_steps else self.weights()

    def _start(self, leg: tuple[Floats, Dial, bool]) -> None:
        self._legs.append(leg)
        self._leg.value += 1
