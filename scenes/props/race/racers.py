"""Several runs in one picture, each known by its badge: a shape and a tint."""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass

import numpy as np

from fitreel.core.dataset import Floats
from fitreel.core.run import between_steps, finish_margin
from fitreel.scenes.world.bowl import SideOrbit
from fitreel.stage.engine.view import View
from fitreel.stage.frame.geometry import heading, size_of
from fitreel.stage.frame.layout import PX, Region
from fitreel.stage.frame.look import theme
from fitreel.stage.frame.theme import Color, mix
from fitreel.stage.live import Live, now
from fitreel.stage.markers import Trail
from fitreel.stage.marks import Discs, Fill, Mark, Stroke
from fitreel.stage.part import Depth, Part

_MOST_CROSSINGS, _JOINED, _STAMPED = 30, 4, 150
_TAIL = (14, 0.2), (8, 0.35), (4, 0.8)  # steps, and opacity


@dataclass(frozen=True, eq=False)
class Badge:
    color: Color
    outline: Floats  # about one unit in radius

    def marks(self, at: Floats, radius: float = 12) -> list[Mark]:
        """At a point, or at each of several."""
        centers = np.reshape(at, (-1, 1, 2))
        return [
            Fill(centers + self.outline * size * PX, color)
            for size, color in ((1.28 * radius, theme().background), (radius, self.color))
        ]


def _polygon(corners: int, first: float, *radii: float) -> Floats:
    return heading(first + np.arange(corners) * 2 * np.pi / corners) * np.resize(radii, corners)[:, None]


def badges() -> list[Badge]:
    """The tints are the model's, its neighbours and the neutral ones. Mini-batches take the rows'."""
    colors, up = theme(), np.pi / 2
    return [
        Badge(colors.model, _polygon(32, 0, 1)),
        Badge(colors.data, _polygon(4, up / 2, 1.22)),
        Badge(mix(colors.model, colors.error, 0.6), _polygon(3, up, 1.35)),
        Badge(colors.text, _polygon(4, up, 1.25)),
        Badge(mix(colors.model, colors.best, 0.55), _polygon(10, up, 1.5, 0.7)),
        Badge(colors.quiet, _polygon(3, -up, 1.35)),
    ]


class Track(Trail):
    """A trail whose first steps are stamped with its badge.

    The farther it travels, the thinner it is. If it would still be a blot, each step is a speck, and only
    the latest are joined.
    """

    def __init__(
        self, route: Live[Floats], step: Callable[[], float], badge: Badge, within: Live[Region]
    ) -> None:
        room = now(within)
        crossings = np.hypot(*np.diff(room.nearest(now(route)), axis=0).T).sum() / room.width
        width = float(np.interp(crossings, (3, 8), (2.2, 1.4)))
        super().__init__(route, step, badge.color, width, beads=False, within=within)
        self.badge, self.is_dense = badge, crossings > _MOST_CROSSINGS

    def compose(self) -> Iterable[Mark]:
        room, passed = now(self.within), self.route()[: int(self.step()) + 1]
        if self.is_dense:
            inside = passed[room.holds(passed)]
            apart = np.unique(np.round(inside / (3 * PX)) @ (1, 1j), return_index=True)[1]
            yield Discs(inside[apart], self.ink, 1.8)
            yield Stroke(np.vstack([passed[-_JOINED:], self.tip()]), self.ink, self.thickness, clip=room)
        else:
            yield from super().compose()
        stamps = passed[1 : _STAMPED + 1]
        yield from self.badge.marks(stamps[room.holds(stamps)], 3)


class Runner(Part):
    """The badge at a track's tip."""

    layer = Depth.MARKER

    def __init__(self, track: Track, radius: float = 13) -> None:
        super().__init__()
        self.track, self.radius = track, radius

    def compose(self) -> Iterable[Mark]:
        tip = self.track.tip()
        if now(self.track.within).inset(-PX).holds(tip):
            yield from self.track.badge.marks(tip, self.radius * self.drawn())


class Comet(Part):
    """A runner in a crowd: its badge and its last few steps, which keep their size as the camera closes in."""

    layer = Depth.MARKER

    def __init__(
        self, route: Floats, step: Callable[[], float], badge: Badge, room: Region, view: View
    ) -> None:
        super().__init__()
        self.route, self.step, self.badge, self.room, self.view = route, step, badge, room, view

    def compose(self) -> Iterable[Mark]:
        last, size = len(self.route) - 1, 1 / size_of(self.view.matrix)
        for length, opacity in _TAIL:
            first, step = np.clip(self.step() - np.array([length, 0]), 0, last).tolist()
            steps = (first, *range(math.ceil(first), math.ceil(step)), step)
            tail = np.array([between_steps(self.route, each) for each in steps])
            yield Stroke(tail, self.badge.color, 5 * size, opacity=opacity, clip=self.room)
        if self.room.inset(-PX).holds(tail[-1]):
            yield from self.badge.marks(tail[-1], 18 * size)


def finish_ring(orbit: SideOrbit) -> Floats:
    """The lines on the map that are just close enough to the lowest cost."""
    landscape = orbit.landscape
    (ring,) = landscape.contour(float(landscape.height(landscape.lowest + finish_margin(landscape.problem))))
    return orbit.from_above(landscape.weights(ring))
