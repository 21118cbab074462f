"""A looping WebP. Pillow encodes what changed in each frame, and the container is RFC 9649's."""

import io
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from fitreel.export.pictures.loop import Area, LoopWriter, Shot, extent
from fitreel.export.pictures.palette import TRANSPARENT
from fitreel.export.pictures.still import straight

ANIMATED, WITH_ALPHA = 0x02, 0x10
BLEND, REPLACE = 0, 2
RIFF_HEADER = 12  # bytes
EFFORT = {"method": 2, "quality": 30}


class WebpWriter(LoopWriter):
    """With a palette it is half the size, and lossy WebP would blur coloured text."""

    def encoded(self, shots: Iterator[Shot], palette: NDArray[np.uint8]) -> bytes:
        # Pillow's own animation would hold every frame whole.
        header = _chunk(
            b"VP8X", bytes([ANIMATED | WITH_ALPHA, 0, 0, 0]) + _triples(*np.subtract(self.size, 1))
        )
        forever = _chunk(b"ANIM", bytes(6))
        return _chunk(b"RIFF", b"".join([b"WEBP", header, forever, *self._frames(shots, palette)]))

    def _frames(self, shots: Iterator[Shot], palette: NDArray[np.uint8]) -> Iterator[bytes]:
        colors, is_solid = straight(palette[None])[0], palette[:, 3] == 255
        shown = np.full(self.canvas.shape, TRANSPARENT, np.uint8)
        for shot in shots:
            area = extent(differs := shot.picture != shown)
            patch, differs = shot.picture[area], differs[area]
            # What did not change is left clear, unless something must replace what is under it.
            is_blended = is_solid[patch[differs]].all()
            still = io.BytesIO()
            picture = Image.fromarray(colors.take(patch * differs if is_blended else patch, axis=0))
            picture.save(still, "WEBP", lossless=True, **EFFORT)
            yield _frame(
                area, shot.milliseconds, BLEND if is_blended else REPLACE, still.getvalue()[RIFF_HEADER:]
            )
            shown = shot.picture


def _frame(area: Area, milliseconds: int, way: int, data: bytes) -> bytes:
    rows, columns = area
    sides = columns.stop - columns.start - 1, rows.stop - rows.start - 1
    return _chunk(
        b"ANMF", _triples(columns.start // 2, rows.start // 2, *sides, milliseconds) + bytes([way]) + data
    )


def _triples(*numbers: int) -> bytes:
    return b"".join(int(number).to_bytes(3, "little") for number in numbers)


def _chunk(name: bytes, data: bytes) -> bytes:
    return name + len(data).to_bytes(4, "little") + data + bytes(len(data) % 2)
