"""One beat's frames as a segment of ProRes 4444, in which a held picture is stored once."""

from collections.abc import Sequence
from fractions import Fraction
from pathlib import Path
from typing import Self

import av
import numpy as np
from av.video.reformatter import ColorRange, Colorspace, VideoReformatter

from fitreel.export.pictures.still import straight
from fitreel.export.pixels import Box, Pixels, Size
from fitreel.export.video.quality import STANDARD, Quality
from fitreel.export.video.yuv import least_work, planes_of, tag_as_bt709

LAMBDA = 118  # FFmpeg's unit of quality, in one step of a quantiser
# FFmpeg's own conversion stops short of 1023, which would leave nothing quite opaque.
TEN_BIT_ALPHA = np.linspace(0, 1023, 256).round().astype(np.uint16)


class ProResWriter:
    """BT.709 in limited range. If it is `transparent`, with straight alpha."""

    def __init__(
        self, path: Path, size: Size, fps: int, quality: Quality = STANDARD, transparent: bool = False
    ) -> None:
        self._size, self._fps, self._transparent = size, fps, transparent
        self._frame = av.VideoFrame(*size, "yuva444p10le" if transparent else "yuv444p10le")
        self._planes = planes_of(self._frame, np.uint16)
        self._reformatter = VideoReformatter()
        self._written = 0
        self._held: av.Packet | None = None
        self._file = av.open(path.absolute(), "w", "mov")
        # Left to choose its own quantisers, the encoder takes six times as long.
        options = {
            "profile": "4444",
            "global_quality": str(LAMBDA * quality.prores_quantiser),
            "threads": "1",
        }
        stream = self._file.add_stream("prores_ks", fps, options)
        assert isinstance(stream, av.VideoStream)
        self._stream = stream
        stream.width, stream.height = size
        stream.pix_fmt = self._frame.format.name
        tag_as_bt709(stream.codec_context)
        tag_as_bt709(self._frame)

    def write(self, pixels: Pixels, changed: Sequence[Box]) -> None:
        if boxes := least_work(changed if self._written else [(0, 0, *self._size)]):
            self._store_held()
            for box in boxes:
                self._convert(pixels, box)
            self._frame.pts, self._frame.time_base = self._written, Fraction(1, self._fps)
            (self._held,) = self._stream.encode(self._frame)
        self._written += 1

    def __enter__(self) -> Self:
        return self

    def __exit__(self, error: type[BaseException] | None, *_: object) -> None:
        with self._file:
            if error is None:
                self._store_held()

    def _convert(self, pixels: Pixels, box: Box) -> None:
        left, top, right, bottom = box
        patch = pixels[top:bottom, left:right]
        if self._transparent:
            self._planes[3][top:bottom, left:right] = TEN_BIT_ALPHA[patch[..., 3]]
            patch = np.ascontiguousarray(straight(patch)[..., :3])
        converted = self._reformatter.reformat(
            av.VideoFrame.from_numpy_buffer(patch, "rgb24" if self._transparent else "rgba"),
            format="yuv444p10le",
            dst_colorspace=Colorspace.ITU709,
            dst_color_range=ColorRange.MPEG,
            threads=1,
        )
        for plane, colors in zip(self._planes[:3], planes_of(converted, np.uint16), strict=True):
            plane[top:bottom, left:right] = colors

    def _store_held(self) -> None:
        if self._held is not None:
            assert self._held.pts is not None
            self._held.duration = self._written - self._held.pts
            self._file.mux(self._held)
