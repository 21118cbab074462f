"""A looping GIF made straight from the drawn frames: one palette, no dither, changed pixels only."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import GifImagePlugin, Image

from fitreel.export.pictures.palette import TRANSPARENT, Colors, Palette
from fitreel.export.pixels import Box, Pixels, Size, bounds

# A GIF counts time in hundredths of a second.
SHORTEST_DELAY = 2  # browsers play anything shorter as 10
RESULT_DELAY = 200
SAMPLES_PER_FRAME = 8192
LEAVE_IN_PLACE = 1  # the disposal method under which a frame is drawn over the one before


@dataclass(frozen=True)
class Change:
    """The pixels of one frame that differ from the frame before."""

    rows: slice
    packed_mask: NDArray[np.uint8]
    colors: Colors


@dataclass(frozen=True)
class Patch:
    """What one frame of the file draws over the screen, when and where."""

    start: int
    corner: tuple[int, int]
    indices: NDArray[np.uint8]

    def encoded(self, end: int) -> list[bytes]:
        return GifImagePlugin.getdata(
            Image.fromarray(self.indices),
            self.corner,
            duration=10 * (end - self.start),
            transparency=TRANSPARENT,
            disposal=LEAVE_IN_PLACE,
        )


class GifWriter:
    def __init__(self, size: Size, fps: int, exact_colors: Sequence[str]) -> None:
        self._size, self._fps, self._exact_colors = size, fps, exact_colors
        self._canvas = np.zeros(size[::-1], np.uint32)
        self._changes: list[Change] = []
        self._samples: list[Colors] = []
        self._random = np.random.default_rng(0)

    def write(self, pixels: Pixels, changed: Sequence[Box]) -> None:
        _, top, _, bottom = bounds(changed) if changed else (0, 0, 0, 0)
        rows = slice(top, bottom) if self._changes else slice(None)
        drawn = pixels.view(np.uint32)[rows, :, 0]
        mask = drawn != self._canvas[rows]
        self._changes.append(Change(rows, np.packbits(mask, axis=1), drawn[mask]))
        self._canvas[rows] = drawn
        self._samples.append(
            self._canvas.take(self._random.integers(self._canvas.size, size=SAMPLES_PER_FRAME))
        )

    def dissolve(self, start: Pixels, end: Pixels, frames: int) -> None:
        """From one picture to just short of another."""
        for frame in range(frames):
            mixed = Image.blend(Image.fromarray(start), Image.fromarray(end), frame / frames)
            self.write(np.asarray(mixed), [(0, 0, *self._size)])

    def save(self, path: Path, every: int = 1) -> None:
        """Keeps every nth frame, and the last, which stays long enough to be read. May be called again."""
        palette = Palette(np.concatenate(self._samples), self._exact_colors)
        screen = Image.new("P", self._size)
        screen.putpalette(palette.to_bytes())
        header, _ = GifImagePlugin.getheader(screen, info={"loop": 0, "optimize": False})
        patches = self._patches(palette, every)
        # Pillow's save() would hold every frame whole, and compare them all again.
        with path.open("wb") as file:
            file.writelines(header)
            patch = next(patches)
            for following in patches:
                file.writelines(patch.encoded(following.start))
                patch = following
            file.writelines(patch.encoded(max(self._time(len(self._changes)), patch.start + RESULT_DELAY)))
            file.write(b";")

    def _time(self, frame: int) -> int:
        return round(100 * frame / self._fps)

    def _kept(self, every: int) -> dict[int, int]:
        """The frames to keep, and when each appears."""
        step = max(every, -(-SHORTEST_DELAY * self._fps // 100))
        last = len(self._changes) - 1
        frames = [*range(0, last, step), last]
        return {frame: self._time(place * step) for place, frame in enumerate(frames)}

    def _patches(self, palette: Palette, every: int) -> Iterator[Patch]:
        """One for each kept frame that looks new."""
        kept = self._kept(every)
        wanted = np.full(self._canvas.shape, TRANSPARENT, np.uint8)
        shown = wanted.copy()
        for frame, change in enumerate(self._changes):
            mask = np.unpackbits(change.packed_mask, axis=1, count=self._size[0]).view(bool)
            wanted[change.rows][mask] = palette.indices(change.colors)
            if frame in kept and (differs := wanted != shown).any():
                rows, columns = _extent(differs.any(axis=1)), _extent(differs.any(axis=0))
                indices = wanted[rows, columns] * differs[rows, columns]  # TRANSPARENT is 0
                yield Patch(kept[frame], (columns.start, rows.start), indices)
                shown[rows] = wanted[rows]


def _extent(flags: NDArray[np.bool_]) -> slice:
    places = np.flatnonzero(flags)
    return slice(int(places[0]), int(places[-1]) + 1)
