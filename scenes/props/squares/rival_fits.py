"""The least-squares line and the least-absolute one, each with its name and slope."""

from collections.abc import Callable

import numpy as np

from fitreel.core.dataset import Floats
from fitreel.core.studies.squares import Handful
from fitreel.stage.frame.layout import DOWN, GAP, RIGHT, Region
from fitreel.stage.frame.look import em, theme
from fitreel.stage.marks import Mark, Stroke
from fitreel.stage.part import Depth, Part, Sketch
from fitreel.stage.plot import Plot
from fitreel.stage.series import DASHED, Curve, best_line, straight
from fitreel.stage.text import write


class RivalFits:
    """Both follow `rows`. Their keys stand side by side in `key_room`."""

    def __init__(
        self,
        plot: Plot,
        rows: Callable[[], Handful],
        key_room: Region,
        names: tuple[str, str],
        slope_text: Callable[[float], str],
    ) -> None:
        def squares() -> Floats:
            return rows().least_squares

        def absolute() -> Floats:
            return rows().least_absolute

        self.slope_text = slope_text
        left, right = key_room.inset(key_room.width / 8, 0).columns(1, 1)
        self.squares = best_line(plot, lambda x: rows().predict(squares(), x))
        self.squares_key = self._key(self.squares, names[0], left, squares)
        self.absolute = straight(plot, lambda x: rows().predict(absolute(), x), theme().text, 3)
        self.absolute_key = self._key(self.absolute, names[1], right, absolute)

    def _key(self, curve: Curve, name: str, room: Region, line: Callable[[], Floats]) -> Part:
        at, ink = room.at(0, 0.85), curve.ink
        start, width = at + 3.5 * GAP * RIGHT, room.width - 3.5 * GAP

        def marks() -> list[Mark]:
            slope = self.slope_text(float(line()[1]))
            return [
                Stroke(at + np.outer((0, 2.6 * GAP), RIGHT), ink, 4, DASHED if curve.dashed else ()),
                write(name, start, ink, "body", "left", bold=True, width=width),
                write(slope, start + DOWN * 1.4 * em("body"), ink, "body", "left", width=width),
            ]

        return Sketch(marks, Depth.TEXT)
