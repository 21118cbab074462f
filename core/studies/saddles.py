"""The saddles of a typed cost, and the ridges that run down to them."""

from dataclasses import dataclass

import numpy as np

from fitreel.core.dataset import Floats
from fitreel.core.typed import Typed

_SEEDS, _NEWTON_STEPS = 18, 25
_STRIDE = 0.004  # of the ground's width, along a ridge


@dataclass(frozen=True, eq=False)
class Saddle:
    at: Floats
    rising: Floats  # the unit direction along which it curves up
    falling: Floats
    ridges: tuple[Floats, Floats]  # the paths of steepest ascent, one each way


def saddles_in(cost: Typed, ranges: Floats) -> list[Saddle]:
    """Those that Newton's method finds from all over these ranges of x and y."""
    size = float(np.ptp(ranges, axis=1).min())
    points = np.stack(np.meshgrid(*np.linspace(ranges[:, 0], ranges[:, 1], _SEEDS).T), axis=-1).reshape(-1, 2)
    with np.errstate(all="ignore"):
        for _ in range(_NEWTON_STEPS):
            (a, b), (_, d) = cost.bends(points, 1e-5 * size).transpose(1, 2, 0)
            across, up = cost.gradient(points).T
            spread = a * d - b * b
            moves = np.column_stack([d * across - b * up, a * up - b * across]) / spread[:, None]
            points = points - moves.clip(-size / 8, size / 8)
        is_saddle = (spread < -1e-4 * (a + d) ** 2) & (np.hypot(*moves.T) < 1e-9 * size)
    points = points[is_saddle & _is_within(points, ranges)]
    gaps = np.abs(points[:, None] - points).max(axis=-1)
    points = points[~np.tril(gaps < 1e-4 * size, -1).any(axis=1)]
    if not len(points):
        return []
    falling, rising = np.linalg.eigh(cost.bends(points, 1e-5 * size))[1].transpose(2, 0, 1)
    stride = _STRIDE * size
    ridges = _climbs(cost, np.vstack([points + stride * rising, points - stride * rising]), stride, ranges)
    return [
        Saddle(at, up, down, (np.vstack([at, one]), np.vstack([at, other])))
        for at, up, down, one, other in zip(
            points, rising, falling, ridges, ridges[len(points) :], strict=False
        )
    ]


def _is_within(points: Floats, ranges: Floats) -> np.ndarray:
    return np.asarray(((ranges[:, 0] <= points) & (points <= ranges[:, 1])).all(axis=-1))


def _climbs(cost: Typed, starts: Floats, stride: float, ranges: Floats) -> list[Floats]:
    """From each start, the steepest way up to a top or to the border."""

    def uphill(points: Floats) -> Floats:
        slopes = cost.gradient(points)
        return stride * slopes / np.hypot(*slopes.T)[:, None]

    path = [starts]
    with np.errstate(all="ignore"):
        for _ in range(round(1.5 / _STRIDE)):
            path.append(path[-1] + uphill(path[-1] + uphill(path[-1]) / 2))
        paths = np.array(path)
        goes_on = (np.diff(cost.cost(paths), axis=0) > 0) & _is_within(paths[1:], ranges)
    lengths = np.logical_and.accumulate(goes_on).sum(axis=0) + 1
    return [paths[:length, index] for index, length in enumerate(lengths)]
