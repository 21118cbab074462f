"""The frames of a looping picture, kept as what changed in each, and their timing."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from fitreel.export.pictures.palette import Colors, Palette
from fitreel.export.pixels import Box, Pixels, Size, bounds

# Time is in hundredths of a second, as a GIF counts it.
SHORTEST_DELAY = 2  # browsers play anything shorter as 10
RESULT_DELAY = 200
SAMPLES_PER_FRAME = 8192

Area = tuple[slice, slice]  # rows and columns


@dataclass(frozen=True)
class Change:
    """The pixels of one frame that differ from the frame before."""

    area: Area
    packed_mask: NDArray[np.uint8]
    colors: Colors

    def put(self, picture: np.ndarray, values: np.ndarray) -> None:
        part = picture[self.area]
        part[np.unpackbits(self.packed_mask, axis=1, count=part.shape[1]).view(bool)] = values


@dataclass(frozen=True)
class Shot:
    picture: NDArray[np.uint8]  # indices into the palette
    milliseconds: int


class LoopWriter:
    """It starts from a clear picture."""

    def __init__(self, size: Size, fps: int, exact_colors: Sequence[str]) -> None:
        self.size, self._fps, self._exact_colors = size, fps, exact_colors
        self.canvas = np.zeros(size[::-1], np.uint32)
        self._changes: list[Change] = []
        self._samples: list[Colors] = []
        self._random = np.random.default_rng(0)

    def write(self, pixels: Pixels, changed: Sequence[Box]) -> None:
        left, top, right, bottom = bounds(changed) if changed else (0, 0, 0, 0)
        area = np.s_[top:bottom, left:right] if self._changes else np.s_[:, :]
        drawn = pixels.view(np.uint32)[..., 0][area]
        mask = drawn != self.canvas[area]
        self._changes.append(Change(area, np.packbits(mask, axis=1), drawn[mask]))
        self.canvas[area] = drawn
        self._samples.append(
            self.canvas.take(self._random.integers(self.canvas.size, size=SAMPLES_PER_FRAME))
        )

    def open_on_result(self, frames: int) -> None:
        """Puts the last picture first, to dissolve into the start. So it previews well, and loops without a jolt."""
        (first, *later), mixed, start = self._changes, self.canvas, np.zeros_like(self.canvas)
        first.put(start, first.colors)
        self._changes, self.canvas = [], np.zeros_like(start)
        differs = mixed != start
        old, new = (Image.fromarray(each[differs].view(np.uint8)[None]) for each in (mixed, start))
        for frame in range(frames + 1):
            mixed[differs] = np.frombuffer(Image.blend(old, new, frame / frames).tobytes(), np.uint32)
            self.write(mixed[..., None].view(np.uint8), [(0, 0, *self.size)])
        self._changes += later

    def save(self, path: Path, every: int = 1) -> None:
        """Keeps every nth frame, and the last, which stays long enough to be read. May be called again."""
        palette = Palette(self.stored(np.concatenate(self._samples)), self._exact_colors)
        path.write_bytes(self.encoded(self._shots(every, palette), palette.colors))

    def stored(self, colors: Colors) -> Colors:
        """As near as the format can hold them."""
        return colors

    def encoded(self, shots: Iterator[Shot], palette: NDArray[np.uint8]) -> bytes:
        raise NotImplementedError

    def _shots(self, every: int, palette: Palette) -> Iterator[Shot]:
        """One for each kept frame that looks new."""
        pictures = self._pictures(every, palette)
        shown, start = next(pictures)
        for picture, time in pictures:
            if not np.array_equal(picture, shown):
                yield Shot(shown, 10 * (time - start))
                shown, start = picture, time
        yield Shot(shown, 10 * max(self._time(len(self._changes)) - start, RESULT_DELAY))

    def _time(self, frame: int) -> int:
        return round(100 * frame / self._fps)

    def _pictures(self, every: int, palette: Palette) -> Iterator[tuple[np.ndarray, int]]:
        """The frames to keep, and when each appears."""
        step = max(every, -(-SHORTEST_DELAY * self._fps // 100))
        picture = np.zeros(self.canvas.shape, np.uint8)
        for frame, change in enumerate(self._changes):
            change.put(picture, palette.indices(self.stored(change.colors)))
            if frame % step == 0 or frame == len(self._changes) - 1:
                yield picture.copy(), self._time(frame + -frame % step)


def extent(flags: NDArray[np.bool_]) -> Area:
    """The smallest area that holds them all, or one pixel if there is none. It starts at even places."""
    rows, columns = (np.flatnonzero(flags.any(axis=axis)).tolist() or [0] for axis in (1, 0))
    return np.s_[rows[0] & ~1 : rows[-1] + 1, columns[0] & ~1 : columns[-1] + 1]
