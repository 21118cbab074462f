"""One of Manim's own mobjects as marks, for a painter that knows nothing else."""

from collections.abc import Iterator

import numpy as np
from manim import ImageMobject, ManimColor, Mobject, VMobject

from fitreel.core.errors import SceneError
from fitreel.stage.bridge.posable import MANIM_WIDTH
from fitreel.stage.frame.geometry import joined
from fitreel.stage.marks import Fill, Mark, Raster, Stroke
from fitreel.stage.type.outlines import premultiplied

_ALONG = np.linspace(0, 1, 13)[:, None]
_BEZIER = np.array([1, 3, 3, 1]) * _ALONG ** np.arange(4) * (1 - _ALONG) ** np.arange(4)[::-1]


def marks_of(mobject: Mobject) -> Iterator[Mark]:
    """Without its submobjects. A gradient of colours becomes their mean."""
    if isinstance(mobject, ImageMobject):
        pixels = premultiplied(mobject.pixel_array)
        yield Raster(mobject.points[[0, 1, 3, 2]], pixels, mobject.points[:3, :2])
        return
    if not isinstance(mobject, VMobject):
        raise SceneError(f"A {type(mobject).__name__} cannot be drawn in SVG. Use Dots, or render a .png.")
    curves = (path[: len(path) // 4 * 4, :2].reshape(-1, 4, 2) for path in mobject.get_subpaths())
    points, breaks = joined([(_BEZIER @ each).reshape(-1, 2) for each in curves])

    def stroke(background: bool) -> Stroke:
        rgba, width = mobject.get_stroke_rgbas(background).mean(axis=0), mobject.get_stroke_width(background)
        color = ManimColor.from_rgb(rgba[:3]).to_hex()
        return Stroke(points, color, width * MANIM_WIDTH, breaks=breaks, opacity=rgba[3] * (width > 0))

    fill = mobject.get_fill_rgbas().mean(axis=0)
    yield stroke(background=True)
    yield Fill(points, ManimColor.from_rgb(fill[:3]).to_hex(), breaks=breaks, opacity=fill[3])
    yield stroke(background=False)
