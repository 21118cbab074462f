"""The line's bowl as the film shows it: large, on a bare floor, and open towards the viewer."""

import math
from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from fitreel.core.dataset import Floats
from fitreel.core.rounding import round_unit
from fitreel.stage.engine.fades import fading_out
from fitreel.stage.engine.view import View
from fitreel.stage.frame.geometry import size_of
from fitreel.stage.frame.layout import GAP, PX, Region
from fitreel.stage.frame.look import em, symbols, theme
from fitreel.stage.live import Derived, blend, phase
from fitreel.stage.markers import arrow
from fitreel.stage.marks import Fill, Letters, Mark, Stroke
from fitreel.stage.orbit import Angle, Orbit, framing_of
from fitreel.stage.part import Depth, Part
from fitreel.stage.terrain.fit_landscape import FitLandscape
from fitreel.stage.terrain.line_landscape import KnobLandscape
from fitreel.stage.text import Maths, write

_SWING, _ABOVE = (-21, -9), -8  # degrees between the valley and the frame's foot
USUAL_DEPTH, _TILT = 0.6, 47
_FLOOR = 1.2  # times the rim's reach


def _standpoint(landscape: KnobLandscape) -> tuple[tuple[float, float], float, float]:
    """The swing, the tilt, and a share of the usual depth.

    A corner shows best against the sky, a lasso's crease from along it, and the log loss's trough from its end.
    """
    if not isinstance(landscape, FitLandscape):
        return _SWING, _TILT, 1.0
    if landscape.problem.is_logistic:
        return (-66, -74), 23, 0.38
    if not landscape.problem.loss.is_squared:
        return (-16, -4), _TILT, 1.35
    return (-46, -36) if landscape.problem.penalty.l1 else _SWING, _TILT, 1.0


class SideOrbit(Orbit):
    """It looks at the valley from the side, so that its length lies across the frame, from above too."""

    landscape: KnobLandscape

    def __init__(self, region: Region, landscape: KnobLandscape, deep: float = USUAL_DEPTH) -> None:
        """`deep` is the rim's height, as a share of its longest radius. The camera stands higher over a deeper bowl."""
        swing, usual_tilt, share = _standpoint(landscape)
        tilt = math.degrees(math.atan(math.tan(math.radians(usual_tilt)) * deep / USUAL_DEPTH))
        super().__init__(region, landscape, tilt=tilt, axes=False)
        rim = self.on_floor(landscape.around(1)) - self.on_floor(landscape.weights([0, 0]))
        lengths = np.hypot(*rim.T)
        across, back = rim[lengths.argmax()]
        lie = math.atan2(back, across) % math.pi - math.pi if lengths.max() > 1.2 * lengths.min() else -0.9
        lie = lie + math.pi if lie < -0.6 * math.pi else lie
        if isinstance(landscape, FitLandscape) and landscape.is_cut:  # its open end is towards the viewer
            across, back = self.on_floor(landscape.weights([1, 0])) - self.on_floor(landscape.weights([0, 0]))
            lie = math.atan2(back, across)
        self.tallness = share * deep * float(lengths.max())
        self.turns = [math.radians(aim) - lie for aim in swing]
        self._turn_above = math.radians(_ABOVE) - lie
        self._aside = [self._framing(Angle(turn, self._tilt)) for turn in self.turns]
        self._above = self._framing(Angle(self._turn_above, math.pi / 2))

    def _framing(self, view: Angle) -> Floats:
        weights = np.array([self.landscape.around(tone) for tone in (0.2, 0.4, 0.6, 0.8, 1)])
        floor = self.on_floor(weights)
        surface = view.project(floor, self.height(self.landscape.cost(weights)))
        return framing_of(self.region, np.vstack([*surface, *view.project(floor[:3], 0.0)]))

    def _view(self) -> Angle:
        turn = blend(blend(self.turns[0], self.turns[1], self.swing()), self._turn_above, self.overhead())
        return replace(super()._view(), turn=turn)

    def from_above(self, weights: Floats) -> Floats:
        """Where weights stand once the camera has risen."""
        scale, x, y = self._above.tolist()
        return Angle(self._turn_above, math.pi / 2, scale, (x, y)).project(self.on_floor(weights), 0.0)

    def chord(self, knob: int, value: float, reach: float = 1.0, points: int = 2) -> Floats:
        return self.landscape.chord(knob, value, reach, points)

    def round_values(self, knob: int, about: int) -> Floats:
        """About so many, evenly across the bowl."""
        low, high = np.sort(self.landscape.around(1)[:, knob])[[0, -1]]
        unit = round_unit((high - low) / about)
        first = math.floor(low / unit) - 2
        return unit * (first + np.arange(math.ceil((high - low) / unit) + 5.0))


class Grid(Part):
    """The floor: a line at each round m and c."""

    layer = Depth.AXES

    def __init__(self, orbit: SideOrbit) -> None:
        super().__init__()
        self.orbit = orbit
        chords = (
            orbit.chord(knob, value, _FLOOR) for knob in (0, 1) for value in orbit.round_values(knob, 12)
        )
        self.ends = np.array([chord for chord in chords if len(chord)])

    def compose(self) -> Iterable[Mark]:
        opacity = 0.3 * phase(self.orbit.overhead(), 0.6, 0)
        yield Stroke(self.orbit.place(self.ends, 0), theme().quiet, 1.6, opacity=opacity)


class Compass(Part):
    """Which way m and c grow."""

    layer, fixed_in_frame = Depth.AXES, True

    def __init__(self, orbit: SideOrbit, at: Floats, room: Region) -> None:
        super().__init__()
        self.orbit, self.at, self.room, self.z_index = orbit, at, room, 11
        self.box = Derived(self._box)

    def _box(self) -> Region:
        """Around its letters."""
        letters = (mark.bounds for mark in self.compose() if isinstance(mark, Letters))
        return Region.bounding([bounds.corners for bounds in letters if bounds])

    def compose(self) -> Iterable[Mark]:
        ways, colors = self.orbit.view().floor_to_scene, theme()
        for way, letter, ink in zip(
            ways / self.orbit.view().scale, symbols()[::-1], (colors.slope, colors.intercept), strict=True
        ):
            tip = self.at + 110 * PX * way
            yield from arrow(self.at, tip, ink, 4)
            beyond = tip + (em("title") - 1.05 * GAP + GAP / 2 * (len(letter) - 1)) * way / np.hypot(*way)
            yield write(
                Maths(letter), beyond, ink, 1.1 * em("title"), halo=colors.background, within=self.room
            )


class Shade(Part):
    """When the camera closes in, the bowl fades out before it reaches the inset's column."""

    fixed_in_frame = True

    def __init__(self, covered: Region, away: Floats, view: View) -> None:
        super().__init__()
        self.covered, self.away, self.view, self.z_index = covered, away, view, 10

    def compose(self) -> Iterable[Mark]:
        covered, opacity = self.covered, phase(size_of(self.view.matrix), 1.02, 1.3)
        if opacity:
            yield Fill(covered.inset(-GAP / 2).corners, theme().background, opacity=opacity, clip=covered)
            edge = (
                replace(covered, left=covered.right, right=covered.right + 10 * GAP)
                if self.away[0]
                else replace(covered, top=covered.bottom, bottom=covered.bottom - 4 * GAP)
            )
            yield fading_out(edge, self.away, opacity)
