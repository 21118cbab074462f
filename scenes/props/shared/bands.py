"""A bowl's map as flat bands, for where it is small or changes shape."""

from collections.abc import Iterable, Sequence

import numpy as np

from fitreel.core.dataset import Floats
from fitreel.stage.frame.layout import Region
from fitreel.stage.frame.look import theme
from fitreel.stage.frame.theme import landscape_color, mix
from fitreel.stage.marks import Fill, Mark, Stroke

RADII = np.arange(8, 0, -1) / 8


def bands(rings: Sequence[Floats], clip: Region | None = None) -> Iterable[Mark]:
    """`rings` are the outlines at `RADII`."""
    colors = theme()
    for ring, radius in zip(rings, RADII.tolist(), strict=True):
        ink = landscape_color(colors, (radius - 0.1) ** 1.24)
        yield Fill(ring, mix(ink, colors.background, 0.18 + 0.2 * radius), clip=clip)
        yield Stroke(ring, mix(ink, colors.text, 0.35), 1.6, closed=True, clip=clip, opacity=0.7)
