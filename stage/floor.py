"""The labelled axes of the 3D view: a floor of lines, and a post for the cost."""

import math
from collections.abc import Iterable

import numpy as np

from fitreel.core.dataset import Floats
from fitreel.stage.axis import Axis, unlabelled
from fitreel.stage.frame.geometry import segments
from fitreel.stage.frame.layout import GAP, LEFT, UP
from fitreel.stage.frame.look import em, theme
from fitreel.stage.live import phase
from fitreel.stage.marks import Fill, Mark, Rules, Stroke
from fitreel.stage.numbers import power_of, superscript
from fitreel.stage.orbit import Orbit
from fitreel.stage.part import Depth, Part
from fitreel.stage.text import width_of, write
from fitreel.stage.type.typeset import shorten


class Floor(Part):
    layer = Depth.AXES

    def __init__(self, orbit: Orbit) -> None:
        super().__init__()
        self.orbit = orbit

    def compose(self) -> Iterable[Mark]:
        orbit = self.orbit
        near, right, far, left = corners = orbit.view().project(orbit.floor.corners, 0.0)
        yield Fill(corners, theme().panel)
        yield from self._edge(orbit.slope_axis, orbit.slope_ticks, near, right, left - near)
        yield from self._edge(orbit.height_axis, orbit.height_ticks, near, left, far - left)

    def faults(self) -> Iterable[tuple[str, str]]:
        yield from unlabelled(self.orbit.slope_axis, self.orbit.slope_ticks)
        yield from unlabelled(self.orbit.height_axis, self.orbit.height_ticks)

    def _edge(
        self, axis: Axis, ticks: list[tuple[float, str]], start: Floats, end: Floats, across: Floats
    ) -> Iterable[Mark]:
        colors, line = theme(), em("small")
        shares = axis.share([value for value, _ in ticks])
        feet = start + np.outer(shares, end - start)
        yield Stroke(segments(feet, feet + across), colors.grid, 2)
        yield Stroke(np.array([start, end]), colors.quiet, 2)

        along = (end - start) / np.hypot(*(end - start))
        out = np.array([along[1], -along[0]])
        out *= -np.sign(out @ across)
        anchor = tuple(0.5 - 0.5 * np.clip(1.8 * out, -1, 1))
        reach = 0.0
        for (_, label), foot in zip(ticks, feet, strict=True):
            yield write(label, foot + out * GAP / 2, colors.quiet, anchor=anchor)
            reach = max(reach, abs(out[0]) * width_of(label) + abs(out[1]) * 0.75 * line)
        # The name lies along its edge. Seen from above, the upright one turns over to read upwards.
        angle, opacity = math.atan2(along[1], along[0]), 1.0
        if axis is self.orbit.height_axis:
            past_turning = self.orbit.overhead() - 0.7
            angle, opacity = angle - math.pi * (past_turning < 0), phase(abs(past_turning), 0, 0.2)
        at = (start + end) / 2 + out * (reach + GAP / 2 + 0.85 * line)
        region = self.orbit.region
        name = shorten(axis.label + axis.shift, 0.6 * region.height / line)
        length = width_of(name)
        # A long name slides up its edge, so that it does not hang below the stage.
        hanging = region.bottom - (at[1] - abs(along[1]) * length / 2)
        if hanging > 0 and abs(along[1]) > 0.3:
            at = at + along * hanging / along[1]
        yield write(name, at, axis.color, angle=angle, opacity=opacity)


class CostPost(Part):
    """The upright axis. It fades as the camera rises, since heights can no longer be seen."""

    layer = Depth.AXES

    def __init__(self, orbit: Orbit, name: str) -> None:
        super().__init__()
        # Long numbers would take the bowl's room, so their power of ten goes in the name.
        top = orbit.landscape.rim_cost
        power = 0 if 0.1 <= top < 10_000 else power_of(top)
        self.orbit, self.unit = orbit, 10.0**power
        self.axis = Axis(0, top / self.unit, f"{name} ×10{superscript(power)}" if power else name)
        self.ticks = self.axis.ticks(0.4 * orbit.region.height, upright=True, most=5)[1:]

    def faults(self) -> Iterable[tuple[str, str]]:
        return unlabelled(self.axis, self.ticks)

    def compose(self) -> Iterable[Mark]:
        orbit, colors = self.orbit, theme()
        opacity = 1 - phase(orbit.overhead(), 0.05, 0.35)
        costs = self.unit * np.array([0, self.axis.high, *(value for value, _ in self.ticks)])
        foot, top, *marks = orbit.view().project(orbit.floor.at(0, 1), costs * orbit.tallness)
        yield Stroke(np.array([foot, top]), colors.quiet, 2, opacity=opacity)
        yield Rules(segments(marks, marks + LEFT * GAP / 4), colors.quiet, opacity=opacity)
        leftward = min(2.5 * em("small") / max(width_of(self.axis.label), GAP), 0.9)  # clear of the rim
        yield write(self.axis.label, top + UP * GAP, colors.error, anchor=(leftward, 0), opacity=opacity)
        for (_, label), at in zip(self.ticks, marks, strict=True):
            yield write(label, at + LEFT * GAP / 2, colors.quiet, anchor="right", opacity=opacity)
