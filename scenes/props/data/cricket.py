"""A cricket."""

from collections.abc import Callable, Iterable

import numpy as np
from numpy.typing import ArrayLike

from fitreel.core.dataset import Dataset, Floats
from fitreel.data.catalog import bundled
from fitreel.stage.frame.geometry import heading
from fitreel.stage.frame.layout import PX, Region
from fitreel.stage.frame.look import theme
from fitreel.stage.frame.theme import Color, mix
from fitreel.stage.live import Live, now
from fitreel.stage.marks import Discs, Fill, Mark, Stroke
from fitreel.stage.part import Depth, Part

# The drawing's own units: it faces left, and stands on the bottom of a box of this size.
_WIDTH, _HEIGHT = 200, 110
_CIRCLE = heading(np.linspace(0, 2 * np.pi, 48))


def _leaf(root: ArrayLike, angle: float, length: float, width: float, taper: float = 0.0) -> Floats:
    """An oval that starts at `root`, narrower at its far end by `taper`."""
    along, across = (_CIRCLE[:, :1] + 1) / 2, _CIRCLE[:, 1:] / 2 * (1 - taper * _CIRCLE[:, :1])
    forward, sideways = heading(np.radians([angle, angle + 90]))
    return np.asarray(root) + length * along * forward + width * across * sideways


def _arc(start: ArrayLike, pull: ArrayLike, end: ArrayLike) -> Floats:
    share = np.linspace(0, 1, 20)[:, None]
    return np.hstack([(1 - share) ** 2, 2 * share * (1 - share), share**2]) @ np.array([start, pull, end])


class Cricket(Part):
    """It lifts its wings and rubs them as `singing` goes from 0 to 1."""

    layer = Depth.ERRORS

    def __init__(
        self, region: Live[Region], singing: Callable[[], float], clock: Callable[[], float]
    ) -> None:
        super().__init__()
        self.region, self.singing, self.clock = region, singing, clock

    def compose(self) -> Iterable[Mark]:
        colors, region, singing = theme(), now(self.region), self.singing()
        unit = min(region.width / _WIDTH, region.height / _HEIGHT)
        corner = region.at(0.5, 0) - (unit * _WIDTH / 2, 0)
        dark, light = mix(colors.wood, colors.charcoal, 0.35), mix(colors.wood, colors.ivory, 0.3)
        sway = singing * np.sin(2 * np.pi * 2.5 * self.clock()) if singing else 0.0

        def shape(points: Floats, color: Color) -> Fill:
            return Fill(corner + unit * points, color)

        def limb(points: ArrayLike, color: Color, width: float, opacity: float = 1.0) -> Stroke:
            return Stroke(corner + unit * np.asarray(points), color, width * unit / PX, opacity=opacity)

        for root, angle, length in ((8, 100, 34), (14, 82, 46), (20, 62, 28), (186, 104, 40), (193, 85, 30)):
            yield shape(_leaf((root, 0), angle, length, 4, 0.7), colors.tree)
        yield limb([(2, 0), (198, 0)], colors.tree, 2)
        yield limb([(68, 24), (60, 15), (59, 3), (53, 2)], dark, 2.2)
        yield limb([(112, 30), (147, 58), (150, 3), (158, 2)], dark, 2.6)
        yield limb(_arc((46, 44), (34, 96), (4, 84 + sway)), dark, 1.2)
        yield limb([[(146, 25), (168, 32)], [(146, 24), (169, 22)]], dark, 1.5)
        yield shape(_leaf((72, 30), -4, 80, 28, 0.2), colors.wood)
        for ring in (116, 125, 134):
            yield limb(_arc((ring, 35), (ring + 4, 26), (ring, 18)), dark, 1)
        yield shape(_leaf((78, 39), -2 + 33 * singing - 3 * sway, 64, 15, 0.15), dark)
        yield shape(_leaf((78, 38), -5 + 22 * singing + 3 * sway, 66, 16, 0.15), light)
        yield shape(_leaf((57, 33), 0, 32, 29), dark)
        yield shape(_leaf((53, 48), -105, 31, 27, 0.15), colors.wood)
        yield limb(_arc((49, 46), (52, 106), (16, 104 - sway)), light, 1.3)
        yield Discs(corner + unit * np.array([47, 36]), colors.ivory, 5.2 * unit / PX)
        yield Discs(corner + unit * np.array([45.8, 36]), colors.charcoal, 3.2 * unit / PX)
        yield limb(
            [[(72, 24), (76, 13), (70, 3), (64, 2)], [(84, 23), (94, 13), (95, 3), (102, 2)]], light, 2.4
        )
        yield limb([(133, 62), (166, 3), (177, 2)], light, 2.6)
        yield shape(_leaf((96, 17), 51, 60, 15, 0.6), mix(colors.wood, colors.ivory, 0.5))
        for ring in range(3):
            wave = (140, 62) + (20 + 11 * ring) * heading(np.linspace(0.25, 1.15, 12))
            yield limb(wave, colors.data, 1.6, singing * (0.9 - 0.25 * ring))


def has_crickets(dataset: Dataset) -> bool:
    """The bundled ones, with the chirps as y."""
    crickets = bundled("crickets")
    return dataset.credit == crickets.credit and np.array_equal(dataset.y, crickets.y)
