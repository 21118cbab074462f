"""A looping GIF made straight from the drawn frames: one palette, no dither, changed pixels only."""

from collections.abc import Iterator, Sequence
from itertools import chain, pairwise

import numpy as np
from numpy.typing import NDArray
from PIL import GifImagePlugin, Image

from fitreel.export.pictures.loop import LoopWriter, Shot, extent
from fitreel.export.pictures.palette import TRANSPARENT, Colors
from fitreel.export.pixels import Size

LEAVE_IN_PLACE, CLEAR_AWAY = 1, 2  # what becomes of a frame's area when the next is drawn
FAINTEST = 72  # of 255. A GIF's pixel is solid or clear, and tints that are fainter than this are left out


class GifWriter(LoopWriter):
    def __init__(self, size: Size, fps: int, exact_colors: Sequence[str], matte: str | None = None) -> None:
        """With a `matte` it is transparent, and what is partly so is mixed with that colour."""
        super().__init__(size, fps, exact_colors)
        self._matte = matte

    def stored(self, colors: Colors) -> Colors:
        if not self._matte:
            return colors
        rgba = colors.view(np.uint8).reshape(-1, 4)
        under = (
            np.outer(np.linspace(1, 0, 256), [*bytes.fromhex(self._matte[1:]), 255]).round().astype(np.uint8)
        )
        matted = rgba + np.minimum(under[rgba[:, 3]], 255 - rgba)
        return matted.view(np.uint32).ravel() * (rgba[:, 3] >= FAINTEST)

    def encoded(self, shots: Iterator[Shot], palette: NDArray[np.uint8]) -> bytes:
        screen = Image.new("P", self.size)
        screen.putpalette(palette[:, :3].tobytes())
        header, _ = GifImagePlugin.getheader(screen, info={"loop": 0, "optimize": False})
        # Pillow's save() would hold every frame whole, and compare them all again.
        return b"".join([*header, *self._frames(shots), b";"])

    def _frames(self, shots: Iterator[Shot]) -> Iterator[bytes]:
        """No frame can rub a pixel out. The frame before must cover it, and ask to be cleared away."""
        first = next(shots)
        shown = np.full_like(first.picture, TRANSPARENT)
        for shot, following in pairwise(chain([first], shots, [first])):
            differs = shot.picture != shown
            is_clearing = (
                self._matte and (gone := (shot.picture > 0) & (following.picture == TRANSPARENT)).any()
            )
            area = extent(differs | gone if is_clearing else differs)
            yield from GifImagePlugin.getdata(
                Image.fromarray(shot.picture[area] * differs[area]),
                (area[1].start, area[0].start),
                duration=shot.milliseconds,
                transparency=TRANSPARENT,
                disposal=CLEAR_AWAY if is_clearing else LEAVE_IN_PLACE,
            )
            shown = shot.picture.copy()
            if is_clearing:
                shown[area] = TRANSPARENT
