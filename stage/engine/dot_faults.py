"""Ways in which a scatter plot can mislead: dots that erase each other, and rows that are not shown."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

import cairo
import numpy as np
from manim import Mobject

from fitreel.core.dataset import Dataset, Floats
from fitreel.core.sampling import deciding_rows
from fitreel.stage.engine.pixel_painter import paint, surface_of
from fitreel.stage.engine.sight import on_stage
from fitreel.stage.frame.layout import PX, Region
from fitreel.stage.frame.look import theme
from fitreel.stage.frame.theme import Color, channels
from fitreel.stage.live import now
from fitreel.stage.marks import Discs
from fitreel.stage.part import Part
from fitreel.stage.series import Dots

_CROWD = 10  # discs; fewer are a drawing, not data
_MOST_ERASED = 0.2  # as a share of the dots
_FAINT = 30  # of 255, from the background
_FAR = 0.15  # of the plot


def erasing_parts(mobjects: Iterable[Mobject], frame: Region) -> Iterator[tuple[Part, str]]:
    """Found by painting each part's discs, and looking at their middles."""
    ground = np.round(255 * np.array(channels(theme().background)))

    def is_ground(color: Color) -> bool:
        return bool(np.abs(255 * np.array(channels(color)) - ground).max() < 2 * _FAINT)

    for part in on_stage(mobjects):
        discs = (
            [mark for mark in part.posed_marks() if isinstance(mark, Discs)] if isinstance(part, Part) else []
        )
        solid = [mark for mark in discs if mark.box and not mark.hollow and not is_ground(mark.color)]
        if sum(mark.points.size for mark in solid) < 2 * _CROWD:
            continue
        assert isinstance(part, Part)
        middles = np.vstack([mark.coats[-1][1][:, :2] for mark in solid])  # not those that are off their plot
        middles = middles[frame.inset(PX).holds(middles)]
        columns, rows = ((middles - frame.at(0, 0)) / PX).astype(int).T
        pixels = np.zeros((round(frame.height / PX), round(frame.width / PX), 4), np.uint8)
        pen = cairo.Context(surface_of(pixels))
        pen.set_matrix(cairo.Matrix(1 / PX, 0, 0, 1 / PX, -frame.left / PX, -frame.bottom / PX))
        for mark in discs:
            paint(pen, replace(mark, hollow=0))  # a dot inside a ring is covered by it, as by another dot
        erased = int((np.abs(pixels[rows, columns, :3] - ground).max(axis=1) < _FAINT).sum())
        if erased > _MOST_ERASED * len(middles):
            yield part, f"{erased} of {len(middles)} dots are erased by their neighbours"


class RowsSeen:
    """Collects the dots that a scene draws, to tell at its end whether they explain the fit."""

    def __init__(self, dataset: Dataset) -> None:
        self.dataset = dataset
        self.dots: dict[Dots, Floats] = {}

    def look(self, mobjects: Iterable[Mobject]) -> None:
        for part in on_stage(mobjects):
            if isinstance(part, Dots) and part not in self.dots:
                self.dots[part] = np.column_stack([now(part.x), now(part.y)])

    def faults(self) -> Iterator[str]:
        x, y = self.dataset.x, self.dataset.y
        drawn = np.vstack([np.empty((0, 2)), *self.dots.values()])
        drawn = drawn[np.isin(drawn[:, 1], y)]  # not the dots of a made-up example
        size = np.array([np.ptp(x), np.ptp(y) or 1])
        for row in deciding_rows(x, y) if len(drawn) else ():
            if np.abs((drawn - (x[row], y[row])) / size).max(axis=1).min() > _FAR:
                yield f"no dot is near ({x[row]:g}, {y[row]:g}), one of the rows that decide the fit"
