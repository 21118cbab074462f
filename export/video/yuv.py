"""The drawn picture in video's colours, kept up to date by converting only what changed."""

from collections.abc import Sequence

import av
import numpy as np
from av.video.reformatter import (
    ColorPrimaries,
    ColorRange,
    Colorspace,
    ColorTrc,
    Interpolation,
    VideoReformatter,
)
from numpy.typing import NDArray

from fitreel.export.pixels import Box, Pixels, Size, bounds

MARGIN = 4  # rows; swscale rounds the last rows of a picture differently, which would leave a line


def tag_as_bt709(tagged: av.VideoCodecContext | av.VideoFrame) -> None:
    tagged.colorspace, tagged.color_range = Colorspace.ITU709, ColorRange.MPEG
    tagged.color_primaries, tagged.color_trc = ColorPrimaries.BT709, ColorTrc.BT709


class YuvPicture:
    """BT.709 in limited range, with colour at half the resolution."""

    def __init__(self, size: Size) -> None:
        self.frame = av.VideoFrame(*size, "yuv420p")
        self._planes = planes_of(self.frame, np.uint8)
        for plane in self._planes:
            plane.fill(128)
        self._reformatter = VideoReformatter()

    def update(self, pixels: Pixels, changed: Sequence[Box]) -> None:
        for box in least_work(changed):
            self._convert(pixels, box)

    def _convert(self, pixels: Pixels, box: Box) -> None:
        left, top, right, bottom = box
        above = min(top, MARGIN)
        # AREA takes each colour sample from its own four pixels alone, so boxes meet without a seam.
        converted = self._reformatter.reformat(
            av.VideoFrame.from_numpy_buffer(pixels[top - above : bottom + MARGIN, left:right], "rgba"),
            format="yuv420p",
            dst_colorspace=Colorspace.ITU709,
            dst_color_range=ColorRange.MPEG,
            interpolation=Interpolation.AREA,
            threads=1,  # starting threads costs more than converting a box
        )
        for plane, padded, step in zip(self._planes, planes_of(converted, np.uint8), (1, 2, 2), strict=True):
            target = plane[top // step : bottom // step, left // step : right // step]
            target[...] = padded[above // step :][: len(target)]


def planes_of(frame: av.VideoFrame, sample: type[np.unsignedinteger]) -> list[NDArray[np.unsignedinteger]]:
    """Views of its own memory."""
    return [
        np.asarray(plane, np.uint8).view(sample).reshape(plane.height, -1)[:, : plane.width]
        for plane in frame.planes
    ]


def least_work(changed: Sequence[Box]) -> list[Box]:
    """The boxes that hold anything, or one round them all if they overlap so much that it is smaller."""
    if changed and sum(map(_area, changed)) > _area(bounds(changed)):
        changed = [bounds(changed)]
    return list(filter(_area, changed))


def _area(box: Box) -> int:
    left, top, right, bottom = box
    return (right - left) * (bottom - top)
