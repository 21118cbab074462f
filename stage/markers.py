"""Things that point: the model's ball and its trail, the ring on the best fit, and arrows."""

from collections.abc import Iterable
from functools import cache

import numpy as np
from numpy.typing import ArrayLike

from fitreel.core.dataset import Floats
from fitreel.core.run import between_steps
from fitreel.stage.frame.geometry import clip_polyline, thinned
from fitreel.stage.frame.layout import ANYWHERE, PX, Region
from fitreel.stage.frame.look import theme
from fitreel.stage.frame.theme import Color, channels
from fitreel.stage.live import Derived, Live, now
from fitreel.stage.marks import Discs, Fill, Mark, Stroke, picture_over
from fitreel.stage.part import Depth, Part

_GLOW = 2.3  # radii


class Ball(Part):
    """The current model, as a point. It is not drawn once it has left `within`, and fades to a ring as `seen` falls."""

    layer = Depth.MARKER

    def __init__(
        self,
        at: Live[Floats],
        color: Color | None = None,
        radius: Live[float] = 13,
        within: Live[Region] = ANYWHERE,
        seen: Live[float] = 1.0,
        lit: bool = False,
    ) -> None:
        super().__init__()
        self.at, self.ink, self.radius, self.within = at, color or theme().model, radius, within
        self.seen, self.lit = seen, lit

    def compose(self) -> Iterable[Mark]:
        at, seen = np.asarray(now(self.at))[:2], now(self.seen)
        radius = now(self.radius) * self.drawn() * float(now(self.within).inset(-PX).holds(at))
        if seen < 1:
            yield Discs(at, self.ink, radius, hollow=2, opacity=0.5 * (1 - seen))
        seen *= radius > 0
        if self.lit:
            box = Region.around(at, *[2 * _GLOW * radius * PX] * 2)
            yield picture_over(box, _sphere(self.ink), opacity=seen)
        else:
            yield Discs(at, self.ink, 1.85 * radius, opacity=0.25 * seen)
            yield Discs(at, self.ink, radius, edge=theme().background, opacity=seen)


@cache
def _sphere(color: Color) -> np.ndarray:
    """A ball lit from the upper left, in its own glow."""
    x, y = np.meshgrid(*[np.linspace(-_GLOW, _GLOW, 256)] * 2)
    distance = np.hypot(x, y)[..., None]
    light = (-0.42 * x - 0.52 * y)[..., None] + 0.74 * np.sqrt(np.maximum(1 - distance**2, 0))
    ink, light = np.array([*channels(color), 1]), light.clip(0, 1)
    ball = np.minimum(ink * (0.4 + 0.68 * light) + 0.6 * light**30 + (0, 0, 0, 1), 1)
    glow = ink * 0.4 * np.maximum((_GLOW - distance) / (_GLOW - 1), 0) ** 3
    inside = ((1 - distance) * 40 + 0.5).clip(0, 1)
    return (255 * (ball * inside + glow * (1 - inside))).round().astype(np.uint8)


class Ring(Part):
    """The best fit, as a point. Drawn in, it closes on its place."""

    layer = Depth.MARKER

    def __init__(self, at: Live[Floats], color: Color | None = None, radius: float = 20) -> None:
        super().__init__()
        self.at, self.ink, self.radius = at, color or theme().best, radius

    def compose(self) -> Iterable[Mark]:
        drawn = self.drawn()
        yield Discs(now(self.at), self.ink, self.radius * (3 - 2 * drawn), hollow=4.5, opacity=drawn)


class Trail(Part):
    """The path through a run's points up to the current step, with a bead on each step that stands apart."""

    def __init__(
        self,
        points: Live[Floats],
        step: Live[float],
        color: Color | None = None,
        width: float = 4,
        beads: bool = True,
        within: Live[Region] = ANYWHERE,
    ) -> None:
        super().__init__()
        self.route, self.step, self.ink = (
            Derived(lambda: np.asarray(now(points))[:, :2]),
            lambda: now(step),
            color or theme().model,
        )
        self.thickness, self.beads, self.within = width, beads, within
        self._kept = Derived(self._thin)

    def _thin(self) -> tuple[np.ndarray, np.ndarray]:
        """The steps worth a corner of the line, and those worth a bead."""
        route = self.route()
        strides = np.hypot(*np.diff(route, axis=0, prepend=np.inf).T)
        corners = thinned(route, 3 * PX)
        return corners[:: len(corners) // 3000 + 1], np.flatnonzero(strides > 2.2 * self.thickness * PX)[:300]

    def tip(self) -> Floats:
        return between_steps(self.route(), self.step())

    def compose(self) -> Iterable[Mark]:
        route, (corners, beads), tip = self.route(), self._kept(), self.tip()
        last = int(min(self.step(), len(route) - 1))
        within = now(self.within)
        clip, dots = within.inset(-self.thickness * PX / 2), route[beads[beads <= last]]
        yield Stroke(
            np.vstack([route[corners[corners < last]], route[last], tip]), self.ink, self.thickness, clip=clip
        )
        if self.beads:
            yield Discs(dots[clip.holds(dots)], self.ink, 1.5 * self.thickness)


def arrow(
    start: ArrayLike,
    end: ArrayLike,
    color: Color,
    width: float = 5,
    within: Region = ANYWHERE,
    opacity: float = 1.0,
) -> list[Mark]:
    """An arrow's marks. One that would leave `within` ends at its edge."""
    inside = clip_polyline(np.array([np.asarray(end)[:2] for end in (start, end)], dtype=float), within)
    length = float(np.hypot(*(inside[0, 1] - inside[0, 0]))) if len(inside) else 0.0
    if length < PX:
        return []
    tail, tip = inside[0]
    along = (tip - tail) / length
    head = min(4.6 * width * PX, 0.7 * length)
    neck, side = tip - along * head, np.array([-along[1], along[0]]) * head * 0.48
    return [
        Stroke(np.array([tail, neck]), color, min(width, head / PX / 2.5), opacity=opacity),
        Fill(np.array([tip, neck + side, neck - side]), color, opacity=opacity),
    ]


class Arrow(Part):
    layer = Depth.MARKER

    def __init__(
        self,
        start: Live[Floats],
        end: Live[Floats],
        color: Color | None = None,
        width: float = 5,
        within: Live[Region] = ANYWHERE,
    ) -> None:
        super().__init__()
        self.start, self.end, self.ink, self.thickness, self.within = (
            start,
            end,
            color or theme().text,
            width,
            within,
        )

    def compose(self) -> Iterable[Mark]:
        start, end = (np.asarray(now(each))[:2] for each in (self.start, self.end))
        return arrow(start, start + (end - start) * self.drawn(), self.ink, self.thickness, now(self.within))
