"""The cost as a lit bowl, whose near wall is cut away.

A line's cost is exactly a paraboloid, so the bowl needs no mesh: its outline is solved for, and each
sample of its inside is lit from the true slope there.
"""

from collections.abc import Iterable
from functools import cache, partial

import numpy as np

from fitreel.core.dataset import Floats
from fitreel.stage.frame.geometry import heading
from fitreel.stage.frame.look import theme
from fitreel.stage.frame.theme import Theme, channels, landscape_color, mix
from fitreel.stage.live import Dial, blend, phase
from fitreel.stage.marks import Mark, Shaded, Stroke
from fitreel.stage.orbit import Orbit, View
from fitreel.stage.part import Depth, Part
from fitreel.stage.terrain.landscape import CIRCLE

RINGS = np.arange(1, 9) / 8  # the radii of its contours
_RIBS = CIRCLE[3::8]
_LEVELS, _SHADES = 256, 128


@cache
def _palette(colors: Theme) -> np.ndarray:
    """RGBA, packed in one number each, for every height and brightness."""
    ramp = np.array([channels(landscape_color(colors, level)) for level in np.linspace(0, 1, _LEVELS)])[
        :, None
    ]
    light = np.linspace(0, 1, _SHADES)[:, None]
    page = np.mean(channels(colors.background))  # on a bright one, shadows and highlights are softer
    depth = 0.72 - 0.36 * page
    lit = ramp * (1 - depth + (depth + 0.1 - 0.1 * page) * light) + (0.13 - 0.08 * page) * light**14
    opaque = np.concatenate([lit.clip(0, 1), np.ones((_LEVELS, _SHADES, 1))], axis=-1)
    return np.ascontiguousarray((255 * opaque).round().astype(np.uint8)).view(np.uint32).ravel()


class _Projection:
    """The disc point p is seen at `bottom + p @ flat + (0, rise·|p|²)`."""

    def __init__(self, orbit: Orbit, view: View) -> None:
        landscape = orbit.landscape
        center, *edges = orbit.on_floor(landscape.weights([[0, 0], [1, 0], [0, 1]]))
        self.view, self.to_floor = view, np.array(edges) - center
        self.depth = landscape.reach**2 * orbit.tallness
        self.bottom = view.project(center, landscape.problem.best_cost * orbit.tallness)
        self.flat, self.rise = self.to_floor @ view.floor_to_scene, self.depth * view.upward
        self.unflat = np.linalg.inv(self.flat)
        self.away = self.unflat[1] / np.hypot(*self.unflat[1])
        # Where p·away falls below −fold, the wall has turned its outside to the viewer.
        self.fold = 1 / max(2 * self.rise * float(np.hypot(*self.unflat[1])), 1e-9)

    def place(self, disc: Floats) -> Floats:
        return self.bottom + disc @ self.flat + np.multiply.outer((disc**2).sum(axis=-1), (0, self.rise))

    def circle(self, radius: float, near: bool) -> Floats:
        """The near or the far part of a contour."""
        half = np.arccos(min(self.fold / radius, 1))
        start, end = (-half, half) if near else (half, 2 * np.pi - half)
        toward = np.arctan2(-self.away[1], -self.away[0])
        return radius * heading(toward + np.linspace(start, end, int(24 + 48 * radius)))

    def wall(self, radius: float, near: bool) -> Floats:
        """The outline of the near or the far wall: its rim, and the fold between the two."""
        rim = self.circle(radius, near)
        return self.place(np.vstack([rim, np.linspace(rim[-1], rim[0], 48)[1:-1]]))

    def ribs(self, radius: float, near: bool) -> Floats:
        """Lines from the rim towards the bottom, as far as they stay on the near or the far wall."""
        facing = -_RIBS @ self.away
        folded = np.minimum(self.fold / np.maximum(facing, 1e-9), radius)
        starts, ends = (folded, 0 * folded + radius) if near else (0 * folded, folded)
        radii = np.linspace(starts, ends, 14).T
        return self.place(radii[..., None] * _RIBS[:, None])[ends > starts]

    def shade(self, x: np.ndarray, y: np.ndarray, lip: float, near: bool) -> np.ndarray:
        """The colours of the near wall's outside, or of the far wall's inside. The near one ends at `lip`."""
        (ax, ay), (bx, by) = self.unflat.tolist()
        left, low = self.bottom.tolist()
        u, v = ax * (x - left) + bx * (y - low), ay * (x - left) + by * (y - low)
        # A sight line meets the bowl where a quadratic in |p|² is zero; the smaller root is the far wall.
        lean, size = float(self.rise) * bx, float(self.rise) * by
        square = max(lean * lean + size * size, 1e-9)
        linear, constant = np.maximum(1 + 2 * (lean * u + size * v), 1e-3), u * u + v * v
        both = linear + np.sqrt(np.maximum(linear * linear - 4 * square * constant, 0))
        front = both / (2 * square)
        height = np.minimum(front if near else 2 * constant / both, 1)
        u, v = u - lean * height, v - size * height

        facing = self.view.floor_to_scene / np.hypot(*self.view.floor_to_scene)
        (ua, ub), (va, vb) = (-0.8 * self.depth * np.linalg.inv(self.to_floor).T @ facing).tolist()
        right, back = u * ua + v * va, u * ub + v * vb
        length = np.sqrt(right * right + back * back + 1)
        if near:
            light = 0.6 - 0.5 * right / length
        else:  # the inside falls into shadow as it sinks behind the near wall
            light = (
                (0.62 * right - 0.48 * back + 0.62)
                / length
                * np.clip((front - lip**2) * 2 + 1.2 * (1 - lip), 0, 1)
            )
        level = (height**0.62 * (_LEVELS - 1)).astype(np.int32)
        return _palette(theme())[level * _SHADES + (light.clip(0, 1) * (_SHADES - 1)).astype(np.int32)]


class Bowl(Part):
    """Drawn in, it fills from the bottom up. `closed` raises its near wall, which would hide a path."""

    layer = Depth.AREA

    def __init__(self, orbit: Orbit) -> None:
        super().__init__()
        self.orbit, self.closed = orbit, Dial(0)

    def compose(self) -> Iterable[Mark]:
        orbit, colors, full = self.orbit, theme(), max(self.drawn(), 1e-3) ** 0.5
        seen, above = _Projection(orbit, orbit.view()), phase(orbit.overhead(), 0.3, 1)
        for radius in RINGS[full >= RINGS]:
            shadow = orbit.place(orbit.landscape.weights(CIRCLE[::2] * radius), lifted=0)
            ink = mix(landscape_color(colors, radius), colors.text, 0.2)
            yield Stroke(shadow, ink, 2, closed=True, opacity=0.8 * (1 - above))
        lip = blend(min(seen.fold, full), full, self.closed())
        yield from self._wall(seen, full, lip, near=False)
        if self.closed() and lip > seen.fold:
            yield from self._wall(seen, lip, lip, near=True)
        yield Stroke(seen.place(CIRCLE * full), colors.text, 2, (5, 11), closed=True, opacity=0.45)

    def _wall(self, seen: _Projection, radius: float, lip: float, near: bool) -> Iterable[Mark]:
        ink, above = theme().text, phase(self.orbit.overhead(), 0.3, 1)
        yield Shaded(seen.wall(radius, near), partial(seen.shade, lip=lip, near=near), (seen.view, lip))
        for ring in RINGS[(radius > RINGS) & (near * seen.fold < RINGS)]:
            yield Stroke(seen.place(seen.circle(ring, near)), ink, 1.6, opacity=0.22 + 0.28 * above)
        yield Stroke(seen.ribs(radius, near), ink, 1.6, opacity=0.2 * (1 - above))
        yield Stroke(seen.place(seen.circle(radius, near)), ink, 3.5 - 1.5 * above, opacity=0.9 - 0.4 * above)
