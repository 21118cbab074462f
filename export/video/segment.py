"""One beat's frames, encoded as a segment of H.264 that joins others without encoding again."""

from collections.abc import Sequence
from pathlib import Path
from typing import Self

import av
from av.video.reformatter import ColorPrimaries, ColorRange, Colorspace, ColorTrc

from fitreel.export.pixels import Box, Pixels, Size
from fitreel.export.video.yuv import YuvPicture

# Frames are predicted from anchors, and a few anchors are fine ones, which sharpen whatever has come to
# rest and wipe what motion left behind. That does the work of x264's look-ahead at none of its cost.
ANCHOR_EVERY = 4
FINE_EVERY = 16
FINE_QUANTISER = 22
FINE_FRAMES = range(FINE_EVERY, 8192, FINE_EVERY)
REORDER_DELAY = 1  # an anchor is stored ahead of the frames that lead up to it

X264 = {
    "qp": 27,
    "ipratio": 1.8,  # the first frame is as good as a fine one
    "pbratio": 1.55,
    "direct": "temporal",  # most motion is steady
    "chroma-qp-offset": -4,  # thin coloured lines live in the colour planes
    "zones": "/".join(f"{frame},{frame},q={FINE_QUANTISER}" for frame in FINE_FRAMES),
    "no-deblock": 1,
    "weightb": 0,
    "partitions": "i4x4,i8x8,p8x8",  # OpenH264 decodes b8x8 wrongly
    "subme": 2,
    "trellis": 1,
    "psy": 0,
    "chromaloc": 1,
    "bframes": ANCHOR_EVERY - 1,
    "b-pyramid": "none",
    "b-adapt": 0,
    "ref": 1,
    "weightp": 0,
    "scenecut": 0,
    "keyint": "infinite",
    "threads": 1,
}
X264_OPTIONS = {"preset": "superfast", "x264-params": ":".join(f"{k}={v}" for k, v in X264.items())}


class SegmentWriter:
    def __init__(self, path: Path, size: Size, fps: int) -> None:
        self._size, self._written = size, 0
        self._picture = YuvPicture(size)
        self._file = av.open(path.absolute(), "w", "mp4")
        self._stream = self._file.add_stream("libx264", fps, X264_OPTIONS, width=size[0], height=size[1])
        codec = self._stream.codec_context
        codec.colorspace, codec.color_range = Colorspace.ITU709, ColorRange.MPEG
        codec.color_primaries, codec.color_trc = ColorPrimaries.BT709, ColorTrc.BT709

    def write(self, pixels: Pixels, changed: Sequence[Box]) -> None:
        self._picture.update(pixels, changed if self._written else [(0, 0, *self._size)])
        self._picture.frame.pts = self._written
        self._written += 1
        self._encode(self._picture.frame)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, error: type[BaseException] | None, *_: object) -> None:
        with self._file:
            if error is None and self._written:
                self._encode(None)

    def _encode(self, frame: av.VideoFrame | None) -> None:
        try:
            packets = self._stream.encode(frame)
        except av.error.ExternalError as error:  # x264 takes these settings at every size, given the memory
            raise MemoryError from error
        self._file.mux(packets)
