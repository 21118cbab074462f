"""Points for common shapes, and cutting lines to size."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from fitreel.core.dataset import Floats, read_only
from fitreel.core.run import between_steps
from fitreel.stage.frame.layout import PX, Region

Matrix = Floats  # 3 × 3: an affine map, applied to columns of x, y and 1
STILL: Matrix = read_only(np.eye(3))


def mapped(points: Floats, matrix: Matrix) -> Floats:
    return points @ matrix[:2, :2].T + matrix[:2, 2]


def in_space(points: Floats) -> Floats:
    """With the third coordinate that Manim's points have."""
    return np.concatenate([points, np.zeros_like(points[..., :1])], axis=-1)


def size_of(matrix: Matrix) -> float:
    """How many times larger it makes things."""
    return float(abs(matrix[0, 0] * matrix[1, 1] - matrix[0, 1] * matrix[1, 0]) ** 0.5)


def map_between(start: Floats, end: Floats) -> Matrix:
    """The affine map that takes these points nearest to those."""
    middle = start.mean(axis=0)
    linear = np.linalg.lstsq(start - middle, end - end.mean(axis=0))[0].T
    return np.vstack([np.column_stack([linear, end.mean(axis=0) - linear @ middle]), (0, 0, 1)])


def joined(lines: Sequence[Floats]) -> tuple[Floats, tuple[int, ...]]:
    """Lines of any lengths as one mark's points and breaks."""
    return np.vstack([np.empty((0, 2)), *lines]), tuple(np.cumsum([*map(len, lines)])[:-1].tolist())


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


def where_positive(
    points: Floats, values: Floats, breaks: Sequence[int] = ()
) -> tuple[Floats, tuple[int, ...]]:
    """The stretches of these lines along which the values are positive, as one mark's points and breaks."""
    kept, is_first = values > 0, np.zeros(len(values), bool)
    is_first[[*breaks]] = True
    after = np.flatnonzero((kept[:-1] != kept[1:]) & ~is_first[1:]) + 1
    with np.errstate(all="ignore"):
        shares = np.nan_to_num(values[after - 1] / (values[after - 1] - values[after]), nan=-1)[:, None]
    crossings = points[after - 1] + (points[after] - points[after - 1]) * shares
    crossings = np.where(shares < 0, points[after - kept[after - 1]], crossings)  # beside an undefined point
    points, is_first = np.insert(points, after, crossings, axis=0), np.insert(is_first, after, kept[after])
    kept = np.insert(kept, after, True)
    return points[kept], tuple((np.flatnonzero(is_first[kept][1:]) + 1).tolist())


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
