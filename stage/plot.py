"""Labelled axes in a region."""

from collections.abc import Iterable
from typing import cast

import numpy as np
from numpy.typing import ArrayLike

from fitreel.core.dataset import Floats
from fitreel.stage.axis import Axis, Range, Ticks, axis_of, unlabelled
from fitreel.stage.frame.geometry import in_space, mapped, pairs, segments
from fitreel.stage.frame.layout import GAP, Region
from fitreel.stage.frame.look import em, theme
from fitreel.stage.live import Derived, Live, now
from fitreel.stage.marks import Mark, Rules
from fitreel.stage.part import Depth, Part
from fitreel.stage.text import LEADING, lines_of, width_of, write


def gutter_for(y: Axis, height: float) -> float:
    return max((width_of(label) for _, label in y.ticks(height, upright=True)), default=0) + GAP * 0.7


class Plot(Part):
    """The region holds the names and ticks too; `area` is what is left for drawing.

    An axis may be a plain range, such as (0, 10) or (0, 10, "Hours").
    The region and the axes may follow dials, and all that is drawn on the plot follows with them.
    `gutter` fixes the room for the y ticks, which by default suits the first y axis.
    """

    layer = Depth.AXES
    name_share = 1.0  # of the width, for an axis's name

    def __init__(
        self,
        region: Live[Region],
        x: Live[Axis | Range],
        y: Live[Axis | Range],
        grid: bool = True,
        gutter: float | None = None,
    ) -> None:
        super().__init__()
        self._region, self._x, self._y, self.grid = region, x, y, grid
        self._name_lines = [len(self._name(axis)) for axis in (self.x, self.y)]
        self.gutter = gutter or 0.0
        if gutter is None:
            self.gutter = gutter_for(self.y, self._measure().height)
        self._area, self._ticks = Derived(self._measure), Derived(self._choose_ticks)

    @property
    def x(self) -> Axis:
        return axis_of(cast("Axis | Range", now(self._x)))

    @property
    def y(self) -> Axis:
        return axis_of(cast("Axis | Range", now(self._y)))

    @property
    def region(self) -> Region:
        return now(self._region)

    @property
    def area(self) -> Region:
        self.riders_dial()
        return self._area()

    def point(self, x: ArrayLike, y: ArrayLike) -> Floats:
        """Where data values stand in the scene."""
        area = self.area
        return pairs(area.left + self.x.share(x) * area.width, area.bottom + self.y.share(y) * area.height)

    def c2p(self, x: ArrayLike, y: ArrayLike) -> Floats:
        """The same for Manim's mobjects, as its Axes give it: with a third coordinate, and as the plot was moved."""
        return in_space(mapped(self.point(x, y), self.pose_matrix()))

    def _name(self, axis: Axis, most: int = 2) -> list[str]:
        name = (axis.label + axis.shift).strip()
        lines = lines_of(name, self.name_share * self.region.width, most=most) if name else []
        if lines and not lines[-1].endswith(axis.shift.strip()):  # the words give way, not the number
            lines = lines_of(
                axis.label, self.name_share * self.region.width - width_of(axis.shift), most=most
            )
            lines[-1] += axis.shift
        return lines

    def _choose_ticks(self) -> tuple[Ticks, Ticks]:
        area, region = self.area, self.region

        def spare(label: str) -> tuple[float, float]:
            half = width_of(label) / 2
            return half - (area.left - region.left + GAP), half - 1.6 * GAP

        return self.x.ticks(area.width, spare=spare), self.y.ticks(area.height, upright=True)

    def faults(self) -> Iterable[tuple[str, str]]:
        for axis, ticks in zip((self.x, self.y), self._ticks(), strict=True):
            yield from unlabelled(axis, ticks)

    def _measure(self) -> Region:
        region, line, (below, above) = self.region, LEADING * em("small"), self._name_lines
        bottom, top = region.bottom + (below + 1.15) * line, region.top - (above + 0.35) * line
        return Region(region.left + self.gutter, bottom, region.right, top)

    def compose(self) -> Iterable[Mark]:
        area, region, colors, line = self.area, self.region, theme(), LEADING * em("small")
        x_ticks, y_ticks = self._ticks()
        heights = self.point(self.x.low, [value for value, _ in y_ticks])[:, 1]
        if self.grid:
            yield Rules(segments(pairs(area.left, heights), pairs(area.right, heights)), colors.grid)
        yield Rules(np.array([[area.at(0, 0), area.at(1, 0)]]), colors.quiet)
        for (_, label), height in zip(y_ticks, heights, strict=True):
            yield write(label, (area.left - GAP * 0.6, height), colors.quiet, anchor="right")

        feet = self.point([value for value, _ in x_ticks], self.y.low)
        yield Rules(segments(feet, feet - (0, GAP / 4)), colors.quiet)
        for (_, label), foot in zip(x_ticks, feet, strict=True):
            yield write(label, foot - (0, 0.5 * line), colors.quiet, anchor="top")

        below, above = (max(lines, 1) for lines in self._name_lines)
        for row, text in enumerate(self._name(self.y, above)):
            at = region.at(0, 1) - (0, row * line)
            yield write(text, at, self.y.color or colors.quiet, anchor="top-left", within=region)
        for row, text in enumerate(reversed(self._name(self.x, below))):
            at = region.at(1, 0) + np.array([0, row * line])
            yield write(text, at, self.x.color or colors.quiet, anchor="bottom-right", within=region)
