"""Several runs in one picture, each known by its badge: a shape and a tint."""

import math
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass

import numpy as np

from fitreel.core.dataset import Floats
from fitreel.core.run import between_steps
from fitreel.scenes.props.shared.escape import until_gone
from fitreel.stage.engine.view import View
from fitreel.stage.frame.geometry import heading, size_of
from fitreel.stage.frame.layout import PX, Region
from fitreel.stage.frame.look import theme
from fitreel.stage.frame.theme import Color, mix
from fitreel.stage.live import now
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


def badges(names: Collection[str]) -> dict[str, Badge]:
    """The usual runners keep their own, and any other takes one that is left. Mini-batches have the rows' tint."""
    colors, up = theme(), np.pi / 2
    usual = {
        "gd": Badge(colors.model, _polygon(32, 0, 1)),
        "mini_batch": Badge(colors.data, _polygon(4, up / 2, 1.22)),
        "momentum": Badge(mix(colors.model, colors.error, 0.6), _polygon(3, up, 1.35)),
        "rmsprop": Badge(colors.text, _polygon(4, up, 1.25)),
        "adam": Badge(mix(colors.model, colors.best, 0.55), _polygon(10, up, 1.5, 0.7)),
    }
    spare = [badge for name, badge in usual.items() if name not in names]
    spare.insert(0, Badge(mix(colors.intercept, colors.error, 0.2), _polygon(3, -up, 1.35)))
    return {name: usual.get(name) or spare.pop(0) for name in names}


class Track(Trail):
    """A trail whose first steps are stamped with its badge.

    The farther it travels, the thinner it is. If it would still be a blot, each step is a speck, and only
    the latest are joined.
    """

    def __init__(
        self, route: Floats, step: Callable[[], float], badge: Badge, room: Region, zoom: float
    ) -> None:
        crossings = np.hypot(*np.diff(room.nearest(route), axis=0).T).sum() / room.width
        width = float(np.interp(crossings, (3, 8), (4.6, 2.6))) / zoom
        super().__init__(until_gone(route, room), step, badge.color, width, beads=False, within=room)
        self.badge, self.zoom, self.is_dense = badge, zoom, crossings > _MOST_CROSSINGS

    def compose(self) -> Iterable[Mark]:
        room, passed = now(self.within), self.route()[: int(self.step()) + 1]
        if self.is_dense:
            inside = passed[room.holds(passed)]
            apart = np.unique(np.round(inside / (3 * PX)) @ (1, 1j), return_index=True)[1]
            yield Discs(inside[apart], self.ink, 3 / self.zoom)
            yield Stroke(np.vstack([passed[-_JOINED:], self.tip()]), self.ink, self.thickness, clip=room)
        else:
            yield from super().compose()
        stamps = passed[1 : _STAMPED + 1]
        yield from self.badge.marks(stamps[room.holds(stamps)], 5 / self.zoom)


class Runner(Part):
    """The badge at a track's tip."""

    layer = Depth.MARKER

    def __init__(self, track: Track) -> None:
        super().__init__()
        self.track = track

    def compose(self) -> Iterable[Mark]:
        tip = self.track.tip()
        if now(self.track.within).inset(-PX).holds(tip):
            yield from self.track.badge.marks(tip, 18 / self.track.zoom * self.drawn())


class Comet(Part):
    """A runner in a crowd: its badge and its last few steps, which keep their size as the camera closes in."""

    layer = Depth.MARKER

    def __init__(self, track: Track, view: View) -> None:
        super().__init__()
        self.route, self.step, self.badge = track.route(), track.step, track.badge
        self.room, self.view = now(track.within), view

    def compose(self) -> Iterable[Mark]:
        last, size = len(self.route) - 1, 1 / size_of(self.view.matrix)
        for length, opacity in _TAIL:
            first, step = np.clip(self.step() - np.array([length, 0]), 0, last).tolist()
            steps = (first, *range(math.ceil(first), math.ceil(step)), step)
            tail = np.array([between_steps(self.route, each) for each in steps])
            yield Stroke(tail, self.badge.color, 5 * size, opacity=opacity, clip=self.room)
        if self.room.inset(-PX).holds(tail[-1]):
            yield from self.badge.marks(tail[-1], 18 * size)
