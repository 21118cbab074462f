"""A landscape's samples, the values between them, and the lines through equal ones."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Any

import contourpy
import numpy as np

from fitreel.core.dataset import Floats

HIGHEST = 3.0  # heights are kept finite, well above the rim
_LONGEST_STRETCH, _SHARPEST_TURN = 4, 0.15  # samples, and radians


def lines_at(field: np.ndarray, level: float) -> list[Floats]:
    """In columns and rows of the field. A closed line ends on its first point."""
    return contourpy.contour_generator(z=field, line_type="Separate").lines(level)  # type: ignore[return-value]


def loops_above(field: np.ndarray, *levels: float) -> list[list[Floats]]:
    """For each level, polygons round all that is above it. Holes run the other way round."""
    tracer = contourpy.contour_generator(z=field, fill_type="OuterOffset")
    filled: Iterator[Any] = (tracer.filled(level, np.inf) for level in levels)
    return [
        [points[start:end] for points, ends in zip(*each, strict=True) for start, end in pairwise(ends)]
        for each in filled
    ]


def bilinear(table: np.ndarray, columns: np.ndarray, rows: np.ndarray) -> np.ndarray:
    """A table's values between its rows and columns. Beyond its edges they stay as they are."""
    height, width = table.shape
    columns, rows = np.clip(columns, 0, width - 1.001), np.clip(rows, 0, height - 1.001)
    left, low = np.floor(columns), np.floor(rows)
    across, up, at = columns - left, rows - low, (low * width + left).astype(np.intp)
    flat = table.ravel()
    first, second = flat.take(at), flat[width:].take(at)
    first = first + (flat[1:].take(at) - first) * across
    return first + (second + (flat[width + 1 :].take(at) - second) * across - first) * up


def _sparse(line: Floats) -> Floats:
    """Fewer points where it runs straight, since each one costs time at every frame."""
    moves = np.diff(line, axis=0) @ (1, 1j)
    turns = np.abs(np.angle(moves[1:] * moves[:-1].conj()))
    worth = np.cumsum(np.abs(moves[:-1]) / _LONGEST_STRETCH + turns / _SHARPEST_TURN)
    return line[np.concatenate([[0], np.flatnonzero(np.diff(np.floor(worth), prepend=0)) + 1, [-1]])]


class Grid:
    """Heights and tones over the ground from −margin to margin.

    If some of the ground is missing, `presence` is positive on the rest. Well beyond its edge, heights are not numbers.
    """

    def __init__(
        self, heights: Floats, tones: Floats, margin: float, is_bowl: bool, presence: Floats | None = None
    ) -> None:
        self.is_bowl, self.presence = is_bowl, None if presence is None else presence.astype(np.float32)
        self.margin, self.spacing = margin, 2 * margin / (len(heights) - 1)
        self.heights, self.tones = (np.minimum(each, HIGHEST).astype(np.float32) for each in (heights, tones))
        up, across = np.nan_to_num(np.gradient(self.heights, self.spacing))
        self.slopes = (across + 1j * up).astype(
            np.complex64
        )  # two in one, so that they are looked up together
        self.lowest = float(np.nanmin(self.heights))

    @staticmethod
    def lattice(count: int, margin: float) -> Floats:
        return np.stack(np.meshgrid(*[np.linspace(-margin, margin, count)] * 2), axis=-1)

    def at(self, table: np.ndarray, x: np.ndarray, y: np.ndarray) -> np.ndarray:
        return bilinear(table, (x + self.margin) / self.spacing, (y + self.margin) / self.spacing)

    def where_present(self, values: np.ndarray, x: np.ndarray, y: np.ndarray) -> np.ndarray:
        """Values at these points, lowered so that they pass 0 at the edge of the ground."""
        return values if self.presence is None else np.minimum(values, self.at(self.presence, x, y))

    def lines(self, field: np.ndarray, level: float) -> list[Floats]:
        return [_sparse(line) * self.spacing - self.margin for line in lines_at(field, level)]

    def loops(self, field: np.ndarray) -> list[Floats]:
        """Round where the field is positive, and there is ground."""
        field = field if self.presence is None else np.minimum(field, self.presence)
        return [loop * self.spacing - self.margin for loop in loops_above(field, 0)[0]]
