"""Props for the road: a green, its trees, houses, and the road itself."""

from collections.abc import Callable, Iterable

import numpy as np
from numpy.typing import ArrayLike

from fitreel.core.dataset import Floats
from fitreel.stage.frame.geometry import clip_polyline, head_of, pairs, rounded
from fitreel.stage.frame.layout import DOWN, GAP, PX, Region
from fitreel.stage.frame.look import theme
from fitreel.stage.frame.theme import mix
from fitreel.stage.live import Live, blend, now, phase
from fitreel.stage.marks import Discs, Fill, Mark, Stroke
from fitreel.stage.part import Depth, Part

_STREET, _BEYOND, _DEPTH = (
    10.2,
    3.2,
    7.4,
)  # to the last house, past it, and northwards, in the village's units
_TREES = (
    (0.04, 0.36, 26),
    (0.075, 0.3, 18),
    (0.4, 0.1, 17),
    (0.6, 0.13, 22),
    (0.88, 0.1, 18),
    (0.93, 0.15, 27),
)


class Green(Part):
    """The village's map. In a narrow region its houses stand closer, which changes no walk."""

    layer = Depth.PANEL

    def __init__(self, region: Region) -> None:
        super().__init__()
        self.region = region
        self.closer = float(np.interp(region.width / region.height, (1.3, 1.7), (0.72, 1)))
        self._extent = np.array([self.closer * _STREET + _BEYOND, _DEPTH + 4 * (1 - self.closer)])
        self.unit = float(min(np.array([region.width, region.height]) / self._extent))

    def point(self, east: ArrayLike, north: ArrayLike) -> Floats:
        return self.region.center + (pairs(east, north) * (self.closer, 1) - self._extent / 2) * self.unit

    @property
    def clearing(self) -> Floats:
        """North of the first house, where there is room for the largest cost."""
        x, y = self.point(1.1, self._extent[1] - 1.4)
        spare = self.region.height - self._extent[1] * self.unit
        return pairs(max(x, self.region.left + 1.35 * self.unit), y + spare / 3)

    @property
    def edges(self) -> Floats:
        """How far east its left and right sides are."""
        return (self._extent[0] / 2 + np.array([-0.5, 0.5]) * self.region.width / self.unit) / self.closer

    def compose(self) -> Iterable[Mark]:
        colors = theme()
        yield Fill(rounded(self.region), colors.grass)
        for across, up, radius in (
            _TREES if self.closer == 1 else _TREES[2:]
        ):  # the first two make way for a house
            crown = self.region.at(across, up)
            yield Stroke(
                np.array([crown, crown + DOWN * (radius + 11) * PX]), mix(colors.wood, colors.grass, 0.45), 6
            )
            yield Discs(crown, colors.tree, radius)
            yield Discs(
                crown + np.array([-0.25, 0.25]) * radius * PX,
                mix(colors.tree, colors.ivory, 0.1),
                0.6 * radius,
            )


class Houses(Part):
    """Each stands centred on its point. As `shrunk` goes to 1, they turn into a plot's dots."""

    layer = Depth.DOTS

    def __init__(self, points: Live[Floats], shrunk: Callable[[], float], radius: float) -> None:
        super().__init__()
        self.places, self.shrunk, self.radius = points, shrunk, radius

    def compose(self) -> Iterable[Mark]:
        colors, shrunk, points = theme(), self.shrunk(), now(self.places)
        for at in points:
            yield from self._house(at, 1.3 * (1 - phase(shrunk, 0.2, 0.9)) * PX)
        yield Discs(points, colors.data, self.radius * phase(shrunk, 0.5, 1), edge=colors.background)

    @staticmethod
    def _house(at: Floats, scale: float) -> Iterable[Mark]:
        colors = theme()
        shadow = mix(colors.data, colors.charcoal, 0.35)
        yield Fill(at + scale * Region(12, 14, 21, 33).corners, shadow)
        yield Fill(at + scale * Region(-26, -30, 26, 9).corners, colors.ivory)
        yield Stroke(at + scale * Region(-26, -30, 26, 9).corners, shadow, 1.5 * scale / PX, closed=True)
        yield Fill(at + scale * np.array([[-35, 7], [35, 7], [0, 37]]), colors.data)
        yield Fill(at + scale * Region(-17, -30, -4, -6).corners, shadow)
        yield Fill(at + scale * Region(4, -16, 18, -2).corners, mix(colors.wood, colors.model, 0.7))


class Road(Part):
    """A road between two ends. As `narrowed` goes to 1, it turns into a plot's line."""

    layer = Depth.AREA

    def __init__(
        self, ends: Callable[[], Floats], within: Callable[[], Region], narrowed: Callable[[], float]
    ) -> None:
        super().__init__()
        self.ends, self.within, self.narrowed = ends, within, narrowed

    def compose(self) -> Iterable[Mark]:
        colors, narrowed, clip = theme(), self.narrowed(), self.within()
        start, end = self.ends()
        beyond = (end - start) * 0.05  # so that its round ends are cut off
        line = clip_polyline(np.array([start - beyond, end + beyond]), clip.inset(-2 * GAP)).reshape(-1, 2)
        if not len(line):
            return
        line, paved = head_of(line, self.drawn()), 1 - phase(narrowed, 0, 0.7)
        yield Stroke(line, mix(colors.asphalt, colors.quiet, 0.35), 56 * paved, clip=clip)
        yield Stroke(line, colors.asphalt, 50 * paved, clip=clip)
        yield Stroke(
            line,
            colors.model,
            blend(4, 6, narrowed),
            (44 - 20 * paved, 20 * paved) if paved else (),
            clip=clip,
        )
