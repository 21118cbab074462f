"""Points for common shapes, and cutting lines to size."""

import numpy as np
from numpy.typing import ArrayLike

from fitreel.core.dataset import Floats
from fitreel.core.run import between_steps
from fitreel.stage.frame.layout import PX, Region


def heading(angles: ArrayLike) -> Floats:
    """Unit vectors at these angles."""
    return np.stack([np.cos(angles), np.sin(angles)], axis=-1)


def pairs(x: ArrayLike, y: ArrayLike) -> Floats:
    return np.stack(np.broadcast_arrays(x, y), axis=-1).astype(float, copy=False)


def segments(starts: ArrayLike, ends: ArrayLike) -> Floats:
    """(n, 2, 2) segments from matching starts and ends."""
    return np.stack(np.broadcast_arrays(starts, ends), axis=-2)


_CORNER_ARCS = heading(np.pi * (1 + np.arange(4)[:, None] / 2 + np.linspace(0, 0.5, 10)))


def rounded(region: Region, radius: float = 22) -> Floats:
    """The outline of a box whose corners have this radius in pixels."""
    reach = min(radius * PX, region.width / 2, region.height / 2)
    return (region.inset(reach).corners[:, None] + reach * _CORNER_ARCS).reshape(-1, 2)


def head_of(points: Floats, share: float) -> Floats:
    """The first `share` of a line through the points, counted in segments."""
    if share >= 1:
        return points
    place = share * (len(points) - 1)
    return np.vstack([points[: int(place) + 1], between_steps(points, place)])


def thinned(points: Floats, spacing: float) -> np.ndarray:
    """Indices of the points that lie `spacing` or more along the line from the one kept before."""
    travelled = np.concatenate(
        [[0], np.cumsum(np.minimum(np.hypot(*np.diff(points, axis=0).T), 2 * spacing))]
    )
    return np.unique(travelled // spacing, return_index=True)[1]


def clip_polyline(points: Floats, region: Region) -> Floats:
    """The (n, 2, 2) pieces of a line through the points that lie inside the region."""
    start, move = points[:-1], np.diff(points, axis=0)
    move = np.where(move == 0, 1e-30, move)
    with np.errstate(over="ignore"):
        low, high = ((region.left, region.bottom) - start) / move, ((region.right, region.top) - start) / move
    enters = np.maximum(np.minimum(low, high).max(axis=1), 0)
    leaves = np.minimum(np.maximum(low, high).min(axis=1), 1)
    inside = enters <= leaves
    start, move = start[inside], move[inside]
    return region.nearest(segments(start + enters[inside, None] * move, start + leaves[inside, None] * move))
