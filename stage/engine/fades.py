"""A soft edge between the background and a picture."""

from functools import cache

import numpy as np

from fitreel.core.dataset import Floats
from fitreel.stage.frame.layout import GAP, Region
from fitreel.stage.frame.look import theme
from fitreel.stage.live import phase
from fitreel.stage.marks import Raster, picture_over


def fading_out(region: Region, way: Floats, opacity: float = 1.0) -> Raster:
    """The background's colour at one side of the region, and clear at the side that `way` points to."""
    pixels = _ramp(*way.tolist())
    return picture_over(
        region.inset(-GAP / 2), pixels, stencil=theme().background, opacity=opacity, clip=region
    )


@cache
def _ramp(across: float, up: float) -> np.ndarray:
    shares = np.array([phase(share, 0.85, 0.15) for share in np.linspace(0, 1, 64)])[:: int(across - up)]
    ramp = (255 * np.outer(shares, (0, 0, 0, 1))).round().astype(np.uint8)
    return ramp[None] if across else ramp[:, None]
