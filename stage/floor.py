"""The labelled axes of the 3D view: a floor of lines, and a post for the cost."""

import math
from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from fitreel.core.dataset import Floats
from fitreel.core.rounding import tidy
from fitreel.stage.axis import Axis, Ticks, unlabelled
from fitreel.stage.frame.geometry import segments
from fitreel.stage.frame.layout import GAP, LEFT, UP
from fitreel.stage.frame.look import em, theme
from fitreel.stage.live import phase
from fitreel.stage.marks import Fill, Mark, Rules, Stroke
from fitreel.stage.numbers import number, power_of, superscript
from fitreel.stage.orbit import Orbit
from fitreel.stage.part import Depth, Part
from fitreel.stage.text import Maths, shortened, width_of, write


def _settled(orbit: Orbit, leaning: float) -> float:
    return max(phase(abs(leaning), 0.02, 0.2), orbit.overhead() ** 4) if orbit.is_long else 1.0


class Floor(Part):
    layer = Depth.AXES

    def __init__(self, orbit: Orbit) -> None:
        super().__init__()
        self.orbit = orbit

    def compose(self) -> Iterable[Mark]:
        orbit = self.orbit
        angle = orbit.view()
        corners = angle.project(orbit.floor.corners, 0.0)
        yield Fill(corners, theme().panel)
        # Each axis is labelled along whichever of its two edges is nearer, and fades while they change places.
        cos, sin = math.cos(angle.turn), math.sin(angle.turn)
        for axis, ticks, edges, leaning in (
            (orbit.x_axis, orbit.x_ticks, corners[[[0, 1], [3, 2]]], cos),
            (orbit.y_axis, orbit.y_ticks, corners[[[0, 3], [1, 2]]], sin),
        ):
            (start, end), (other, _) = edges if leaning >= 0 else edges[::-1]
            grid, *labelling = self._edge(axis, ticks, start, end, other - start)
            yield grid
            yield from (replace(mark, opacity=mark.opacity * _settled(orbit, leaning)) for mark in labelling)

    def faults(self) -> Iterable[tuple[str, str]]:
        yield from unlabelled(self.orbit.x_axis, self.orbit.x_ticks)
        yield from unlabelled(self.orbit.y_axis, self.orbit.y_ticks)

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
        at = (start + end) / 2 + out * (reach + GAP / 2 + 0.85 * line)
        if isinstance(axis.label, Maths) and not axis.shift:  # a symbol stands upright
            yield write(axis.label, at, axis.color, "value")
            return
        # The name lies along its edge, the right way up. Seen from above, the upright one turns over to read upwards.
        angle, opacity = math.atan(along[1] / (along[0] or -1e-9)), 1.0
        if axis is self.orbit.y_axis and abs(angle) > 1:
            past_turning = self.orbit.overhead() - 0.7
            angle, opacity = angle + math.pi * (angle < 0 <= past_turning), phase(abs(past_turning), 0, 0.2)
        region = self.orbit.region
        name = shortened(axis.label + axis.shift, 0.6 * region.height, line)
        length = width_of(name)
        # A long name slides up its edge, so that it does not hang below the stage.
        hanging = region.bottom - (at[1] - abs(along[1]) * length / 2)
        if hanging > 0 and abs(along[1]) > 0.3:
            at = at + along * hanging / along[1]
        yield write(name, at, axis.color, angle=angle, opacity=opacity)


class CostPost(Part):
    """The upright axis. It fades as the camera rises, since heights can no longer be seen."""

    layer = Depth.AXES

    def __init__(self, orbit: Orbit, name: str, note: str = "") -> None:
        """`note` is a quiet line under its name."""
        super().__init__()
        self.note = note
        # Long numbers would take the bowl's room, so their power of ten goes in the name.
        landscape = orbit.landscape
        largest = max(abs(landscape.floor_cost), abs(landscape.rim_cost))
        power = (
            0
            if 0.1 <= largest < 10_000 or (landscape.squeeze and not landscape.is_bowl)
            else power_of(largest)
        )
        self.orbit, self.unit = orbit, 10.0**power
        name = f"{name} ×10{superscript(power)}" if power else name
        self.axis = Axis(landscape.floor_cost / self.unit, landscape.rim_cost / self.unit, name)
        # Upright labels may stand closer here than on a chart.
        even = [] if landscape.squeeze else self.axis.ticks(1.35 * orbit.post_length, upright=True, most=5)
        self.ticks = [tick for tick in even if 0.05 < landscape.height(tick[0] * self.unit) <= 1 + 1e-9]
        if len(self.ticks) < 2:
            self.ticks = self._ticks_near(
                np.array([0.3, 0.62, 0.94] if orbit.post_length > 3.7 * em("small") else [0.15, 0.94])
            )

    def _ticks_near(self, heights: Floats) -> Ticks:
        """The roundest costs that stand about this high."""
        landscape = self.orbit.landscape
        costs = landscape.floor_cost + (landscape.rim_cost - landscape.floor_cost) * np.geomspace(
            1e-6, 1, 2000
        )
        exact = np.interp(heights, landscape.height(costs), costs) / self.unit
        if (
            landscape.squeeze and not landscape.is_bowl and exact[0] > 0
        ):  # a log scale reads best in powers of ten
            tens = 10.0 ** np.floor(np.log10(2 * exact))
            is_spread = (np.diff(landscape.height(tens)) > 0.75 * np.diff(heights)).all()
            if is_spread and self.axis.low < tens[0] and tens[-1] <= self.axis.high:
                return [(value, number(value)) for value in tens.tolist()]
        for figures in range(1, 16):
            values = np.array([tidy(value, figures) for value in exact])
            if (
                np.abs(landscape.height(values * self.unit) - heights).max() < 0.06
                and values[-1] <= self.axis.high
            ):
                break
        return [(value, number(value, figures)) for value in values.tolist()]

    def faults(self) -> Iterable[tuple[str, str]]:
        return unlabelled(self.axis, self.ticks)

    def compose(self) -> Iterable[Mark]:
        orbit, colors = self.orbit, theme()
        turn = orbit.view().turn
        opacity = (1 - phase(orbit.overhead(), 0.05, 0.35)) * _settled(orbit, math.sin(turn) * math.cos(turn))
        costs = self.unit * np.array([self.axis.low, self.axis.high, *(value for value, _ in self.ticks)])
        foot, top, *marks = orbit.view().project(orbit.post_corner(turn), orbit.height(costs))
        yield Stroke(np.array([foot, top]), colors.quiet, 2, opacity=opacity)
        yield Rules(segments(marks, marks + LEFT * GAP / 4), colors.quiet, opacity=opacity)
        for row, (text, ink) in enumerate(
            [*[(self.note, colors.quiet)] * bool(self.note), (self.axis.label, colors.error)]
        ):
            at = top + UP * (GAP + 1.15 * row * em("small"))
            yield write(
                text, at, ink, anchor=(0.9, 0), within=orbit.region.inset(0, -3 * GAP), opacity=opacity
            )
        for (_, label), at in zip(self.ticks, marks, strict=True):
            yield write(label, at + LEFT * GAP / 2, colors.quiet, anchor="right", opacity=opacity)
