"""One beat's frames, encoded as a segment of H.264 that joins others without encoding again."""

from collections.abc import Sequence
from pathlib import Path
from typing import Self

import av
import numpy as np
from av.video.frame import PictureType

from fitreel.export.pixels import Box, Pixels, Size
from fitreel.export.video.quality import STANDARD, Quality
from fitreel.export.video.yuv import YuvPicture, tag_as_bt709

# Frames are predicted from anchors, and a few anchors are fine ones, which sharpen whatever has come to
# rest and wipe what motion left behind. That does the work of x264's look-ahead at none of its cost.
# While much of the picture sweeps along there are no fine ones, since it would pulse with them.
ANCHOR_EVERY = 4
FINE_EVERY = 16
FINE_FRAMES = range(FINE_EVERY, 8192, FINE_EVERY)
REORDER_DELAY = 1  # an anchor is stored ahead of the frames that lead up to it
SWEEPING = 0.015  # the share of pixels that change; a turning bowl has 5 to 10%, a moving line under 1%
SAMPLES_ACROSS = 135  # the shorter side, to estimate that share

# Quantisers, from that of an anchor.
FINE, BETWEEN = -4, 3

X264 = {
    "ipratio": round(2 ** (-FINE / 6), 3),  # the first frame's; x264 lets no zone be finer
    "pbratio": round(2 ** (BETWEEN / 6), 3),
    "direct": "temporal",  # most motion is steady
    "chroma-qp-offset": -6,  # thin coloured lines live in the colour planes
    "no-deblock": 1,
    "weightb": 0,
    "partitions": "i4x4,i8x8,p8x8",  # OpenH264 decodes b8x8 wrongly
    "me": "hex",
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
HURRIED = {"me": "dia", "subme": 1, "trellis": 0}


def _x264_options(quality: Quality, starts_sweeping: bool) -> dict[str, str]:
    """A zone gives an anchor's quantiser, and the other kinds of frame keep their distance from it."""
    anchor = quality.h264_quantiser
    zones = {0: anchor - FINE} if starts_sweeping else {}
    zones |= dict.fromkeys(FINE_FRAMES, anchor + FINE)
    settings = X264 | (HURRIED if quality.hurried else {})
    settings |= {"qp": anchor, "zones": "/".join(f"{at},{at},q={q}" for at, q in zones.items())}
    return {"preset": "superfast", "x264-params": ":".join(f"{k}={v}" for k, v in settings.items())}


class SegmentWriter:
    """Encodes a frame when the next one comes, which tells whether the picture is sweeping."""

    def __init__(self, path: Path, size: Size, fps: int, quality: Quality = STANDARD) -> None:
        self._size, self._quality, self._written = size, quality, 0
        self._picture = YuvPicture(size)
        self._stride = max(min(size) // SAMPLES_ACROSS, 1)
        self._samples = np.zeros(0, np.uint32)
        self._is_sweeping = False
        self._file = av.open(path.absolute(), "w", "mp4")
        self._stream = self._file.add_stream("libx264", fps, width=size[0], height=size[1])
        tag_as_bt709(self._stream.codec_context)

    def write(self, pixels: Pixels, changed: Sequence[Box]) -> None:
        samples = pixels.view(np.uint32)[:: self._stride, :: self._stride].copy()
        if self._written:
            self._encode_waiting(bool(np.mean(samples != self._samples) > SWEEPING))
        self._samples = samples
        self._picture.update(pixels, changed if self._written else [(0, 0, *self._size)])
        self._written += 1

    def __enter__(self) -> Self:
        return self

    def __exit__(self, error: type[BaseException] | None, *_: object) -> None:
        with self._file:
            if error is None and self._written:
                self._encode_waiting(self._is_sweeping)
                self._encode(None)

    def _encode_waiting(self, next_sweeps: bool) -> None:
        frame, index = self._picture.frame, self._written - 1
        if index == 0:
            self._stream.codec_context.options = _x264_options(self._quality, next_sweeps)
        # An anchor just before a fine frame's place makes that one of the frames between anchors.
        is_fine = index in FINE_FRAMES and not self._is_sweeping
        is_anchor = is_fine or (index + 1 in FINE_FRAMES and next_sweeps)
        frame.pts, frame.pict_type = index, PictureType.P if is_anchor else PictureType.NONE
        self._is_sweeping = next_sweeps
        self._encode(frame)

    def _encode(self, frame: av.VideoFrame | None) -> None:
        try:
            packets = self._stream.encode(frame)
        except av.error.ExternalError as error:  # x264 takes these settings at every size, given the memory
            raise MemoryError from error
        self._file.mux(packets)
