"""One palette for a whole animation."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

Colors = NDArray[np.uint32]  # RGBA, as a pixel's four bytes read at once
Points = NDArray[np.float32]  # a row of red, green, blue and alpha for each colour

TRANSPARENT = 0  # the index of a clear pixel
COLORS = 255
RGB_BITS, SOLID = 0xFFFFFF, 0xFF000000
CELL_BITS = 0xFCFCFCFC  # colours that agree in these bits are clustered as one
# Squared distances. Entries beyond those that meet both would add bytes and nothing that can be seen.
GOOD_MEAN_ERROR = 0.75
GOOD_WORST_ERROR = 24**2
REFINEMENTS = 8
BATCH = 256  # colours compared with the palette at once: few enough that BLAS starts no threads


class Palette:
    """The `exact` colours ("#RRGGBB"), and others that k-means places among a sample of the pixels."""

    def __init__(self, sample: Colors, exact: Sequence[str]) -> None:
        pinned = np.array([[*bytes.fromhex(color[1:]), 255] for color in exact], np.float32).reshape(-1, 4)
        sample = np.append(sample[sample > RGB_BITS], np.uint32(SOLID))
        self._points = _clustered(*_histogram(sample), np.unique(pinned, axis=0)).round()
        self._known = np.zeros(RGB_BITS + 1, np.uint8)

    @property
    def colors(self) -> NDArray[np.uint8]:
        """A row of premultiplied RGBA for each of the 256 indices."""
        return np.pad(self._points, ((1, COLORS - len(self._points)), (0, 0))).astype(np.uint8)

    def indices(self, colors: Colors) -> NDArray[np.uint8]:
        """The nearest entry to each colour. The search is made once for a solid colour, when it is first seen."""
        keys, is_solid = colors & np.uint32(RGB_BITS), colors >= SOLID
        indices = self._known.take(keys)
        if len(unseen := np.flatnonzero(is_solid & (indices == TRANSPARENT))):
            new = _distinct(colors[unseen])
            self._known[new & RGB_BITS] = 1 + _nearest(_points(new), self._points)
            indices[unseen] = self._known.take(keys[unseen])
        if len(faint := np.flatnonzero(~is_solid & (colors > RGB_BITS))):
            new = _distinct(colors[faint])
            indices[faint] = 1 + _nearest(_points(new), self._points)[np.searchsorted(new, colors[faint])]
        return indices * (colors > RGB_BITS)


def _distinct(colors: Colors) -> Colors:
    """Several times quicker than np.unique."""
    ordered = np.sort(colors)
    return ordered[np.append(True, ordered[1:] != ordered[:-1])]


def _points(colors: Colors) -> Points:
    return colors.view(np.uint8).reshape(-1, 4).astype(np.float32)


def _histogram(sample: Colors) -> tuple[Points, NDArray[np.float64]]:
    """The mean colour of each occupied cell, and its share of the sample."""
    colors, counts = np.unique(sample, return_counts=True)
    _, cells = np.unique(colors & CELL_BITS, return_inverse=True)
    areas = np.bincount(cells, counts)
    return (_sums(_points(colors), counts, cells, len(areas)) / areas[:, None]).astype(
        np.float32
    ), areas / areas.sum()


def _clustered(points: Points, weights: NDArray[np.float64], pinned: Points) -> Points:
    centres = _seeded(points, weights, pinned)
    for _ in range(REFINEMENTS):
        owners = _nearest(points, centres)
        totals = np.bincount(owners, weights, len(centres))
        free = (totals > 0) & (np.arange(len(centres)) >= len(pinned))
        centres[free] = _sums(points, weights, owners, len(centres))[free] / totals[free, None]
    return centres


def _seeded(points: Points, weights: NDArray[np.float64], pinned: Points) -> Points:
    """After the pinned colours, each entry goes to the colour that is served worst so far."""
    centres = np.empty((COLORS, 4), np.float32)
    channels = np.ascontiguousarray(points.T)
    errors = np.full(len(points), np.inf)
    for place in range(COLORS):
        losses = errors * weights
        if place < len(pinned):
            centres[place] = pinned[place]
        elif losses.sum() > GOOD_MEAN_ERROR:
            centres[place] = points[losses.argmax()]
        elif errors.max() > GOOD_WORST_ERROR:
            centres[place] = points[errors.argmax()]
        else:
            return centres[:place]
        errors = np.minimum(errors, np.square(channels - centres[place, :, None]).sum(axis=0))
    return centres


def _sums(points: Points, weights: NDArray, groups: NDArray[np.intp], count: int) -> NDArray[np.float64]:
    return np.column_stack([np.bincount(groups, weights * channel, count) for channel in points.T])


def _nearest(points: Points, centres: Points) -> NDArray[np.intp]:
    offsets = np.square(centres).sum(axis=1) / 2
    batches = (points[start : start + BATCH] for start in range(0, len(points), BATCH))
    return np.concatenate([(offsets - batch @ centres.T).argmin(axis=1) for batch in batches])
