"""One beat's frames, encoded as a segment of H.264 that joins others without encoding again.

x264 spends nearly as long on a held frame as on a moving one, so it is not shown them. Each becomes a copy
of one ready-made slice that says "every block as before", and later slices are renumbered to make room.
The result is an ordinary stream with a constant frame rate.
"""

from collections.abc import Sequence
from fractions import Fraction
from functools import cache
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
    "partitions": "i4x4,i8x8,p8x8,b8x8",
    "subme": 2,
    "trellis": 1,
    "psy": 0,
    "chromaloc": 1,
    # Repeating and renumbering slices depends on these.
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
START_CODE = b"\0\0\1"


class SegmentWriter:
    def __init__(self, path: Path, size: Size, fps: int) -> None:
        self._size, self._tick = size, Fraction(1, fps)
        self._picture = YuvPicture(size)
        self._file = av.open(path.absolute(), "w", "mp4")
        self._stream = self._file.add_stream("libx264", fps, X264_OPTIONS, width=size[0], height=size[1])
        codec = self._stream.codec_context
        codec.colorspace, codec.color_range = Colorspace.ITU709, ColorRange.MPEG
        codec.color_primaries, codec.color_trc = ColorPrimaries.BT709, ColorTrc.BT709
        self._holds: list[int] = []  # for each frame given to x264, how many copies follow it
        self._settled = False  # the picture has not changed since a fine frame
        self._anchor = 0  # the latest one stored, by x264's count
        self._anchors = 0
        self._copies = 0
        self._stored = 0

    def write(self, pixels: Pixels, changed: Sequence[Box]) -> None:
        number = len(self._holds)
        differs = self._picture.update(pixels, changed if number else [(0, 0, *self._size)])
        if self._settled and not differs:
            self._holds[-1] += 1
            return
        self._holds.append(0)
        self._settled = number % FINE_EVERY == 0
        self._picture.frame.pts = number
        self._encode(self._picture.frame)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, error: type[BaseException] | None, *_: object) -> None:
        with self._file:
            if error is None and self._holds:
                self._encode(None)
                self._store_copies()

    def _encode(self, frame: av.VideoFrame | None) -> None:
        try:
            packets = self._stream.encode(frame)
        except av.error.ExternalError as error:  # x264 takes these settings at every size, given the memory
            raise MemoryError from error
        for packet in packets:
            self._store_encoded(packet)

    def _store_encoded(self, packet: av.Packet) -> None:
        assert packet.pts is not None
        if packet.pts > self._anchor:
            self._store_copies()
            self._anchor = packet.pts
            self._anchors += 1
        self._store(_renumbered(_slice(packet), self._copies, self._copies), packet.pts + self._copies)

    def _store_copies(self) -> None:
        """The hold on the latest anchor, which is due once all the frames before that anchor are stored."""
        for _ in range(self._holds[self._anchor]):
            copy = _renumbered(_repeat_slice(self._size), self._anchors + self._copies, self._stored - 1)
            self._store(copy, self._stored)
            self._copies += 1

    def _store(self, data: bytes, place: int) -> None:
        packet: av.Packet = av.Packet(START_CODE + data)
        packet.stream, packet.time_base, packet.is_keyframe = self._stream, self._tick, place == 0
        packet.pts, packet.dts, packet.duration = place, self._stored - REORDER_DELAY, 1
        self._file.mux(packet)
        self._stored += 1


def _slice(packet: av.Packet) -> bytes:
    """A frame's one slice, without the note of its settings that x264 puts before the first."""
    return bytes(packet).rpartition(START_CODE)[2]


@cache
def _repeat_slice(size: Size) -> bytes:
    """The second frame of a film of plain grey. It skips every block, and so repeats any picture."""
    codec = av.CodecContext.create("libx264", "w")
    codec.width, codec.height = size
    codec.pix_fmt, codec.options = "yuv420p", dict(X264_OPTIONS)
    grey = YuvPicture(size).frame
    packets = []
    for grey.pts in range(2):
        packets += codec.encode(grey)
    return _slice([*packets, *codec.encode()][1])


def _renumbered(data: bytes, anchors: int, frames: int) -> bytes:
    """A slice as it would be with that many more anchors, and frames of any kind, before it.

    After the unit's one-byte header come 7 bits that never vary in length, frame_num in 4 bits and
    pic_order_cnt_lsb in 5 (H.264, 7.3.3). The bytes on either side are never zero, so none needs escaping.
    """
    bits = int.from_bytes(data[1:3])
    frame_num = ((bits >> 5) + anchors) % 16
    order = (bits + 2 * frames) % 32
    return data[:1] + (bits & 0xFE00 | frame_num << 5 | order).to_bytes(2) + data[3:]
