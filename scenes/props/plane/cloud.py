"""The rows in the box, and a plane through them. A plane is its height in the middle and its two tilts."""

from collections.abc import Callable, Iterable
from functools import partial

import numpy as np
from numpy.typing import NDArray

from fitreel.core.dataset import Floats
from fitreel.core.sampling import sample_rows
from fitreel.scenes.props.plane.box import SQUARE, Box
from fitreel.scenes.world.scatter import full_radius
from fitreel.stage.frame.geometry import pairs, segments, where_positive
from fitreel.stage.frame.look import theme
from fitreel.stage.frame.theme import mix
from fitreel.stage.live import Dial, blend
from fitreel.stage.marks import Discs, Fill, Mark, Stroke
from fitreel.stage.part import Depth, Sketch

_STRIPS = 8  # of the plane's mesh, each way
_CROWD, _FEW = 250, 50  # rows: more than a crowd would bury the plane, so only a few keep their misses
_TOUCHING = 1e-6  # a row this near the plane is not under it


def lifted(plane: Floats, ground: Floats) -> Floats:
    """The points of the plane over these places on the floor."""
    return np.concatenate([ground, (plane[0] + ground @ plane[1:])[..., None]], axis=-1)


def in_the_box(lines: Floats) -> tuple[Floats, tuple[int, ...]]:
    """These lines of points, cut at the floor and the ceiling."""
    points, breaks = lines.reshape(-1, 3), tuple(range(lines.shape[1], lines.size // 3, lines.shape[1]))
    for side in (-1, 1):
        points, breaks = (
            where_positive(points, 1 + side * points[:, 2], breaks) if len(points) else (points, ())
        )
    return points, breaks


def outline_of(plane: Floats, ground: Floats) -> Floats:
    """The corners of what the box holds of the plane over this polygon."""
    corners = lifted(plane, ground)
    for side in (-1, 1):
        ring = np.vstack([corners, corners[:1]])
        corners = where_positive(ring, 1 + side * ring[:, 2])[0] if len(ring) else ring
    return corners


def _followed(rows: Floats) -> NDArray[np.bool_]:
    """Of a crowd, the outermost rows and a sample. A faded outlier would leave the tilt unexplained."""
    followed = np.isin(np.arange(len(rows)), [rows.argmin(axis=0), rows.argmax(axis=0)])
    others, wanted = np.flatnonzero(~followed), _FEW if len(rows) > _CROWD else len(rows)
    followed[others[sample_rows(len(others), wanted - followed.sum(), 0)]] = True
    return followed


class Cloud:
    """Its parts are the rows behind the plane, the plane, and the rows before it.

    `spread` draws the plane out from a line through the cloud's middle. `sided` turns the dots under it into rings.
    `thinned` fades the rows that are not `followed`, and takes their misses away.
    """

    def __init__(self, box: Box, rows: Floats, plane: Callable[[], Floats]) -> None:
        self.box, self.rows, self.plane = box, rows, plane
        self.spread, self.misses, self.sided = Dial(0), Dial(0), Dial(0)
        self.thinned, self.followed = Dial(0), _followed(rows)
        self.sheet = Sketch(self._sheet, Depth.LINE)
        self.sides = (
            Sketch(partial(self._side, False), Depth.ERRORS),
            Sketch(partial(self._side, True), Depth.DOTS),
        )
        self.parts = *self.sides, self.sheet

    def _sheet(self) -> Iterable[Mark]:
        colors, sight, plane, spread = theme(), self.box.sight(), self.plane(), self.spread()
        near, far = blend(np.full(2, self.rows[:, 1].mean()), np.array([-1.0, 1]), spread)
        outline = sight.place(outline_of(plane, SQUARE.clip((-1, near), (1, far))))
        marks = np.linspace(-1, 1, _STRIPS + 1)[1:-1, None]
        reached = marks[(near < marks[:, 0]) & (marks[:, 0] < far)]
        mesh = np.vstack([pairs(marks, [near, far]), pairs([-1, 1], reached)])
        points, breaks = in_the_box(lifted(plane, mesh))
        if len(outline):
            yield Fill(outline, mix(colors.background, colors.model, 0.34), opacity=0.56)
            yield Stroke(sight.place(points), colors.model, 1.6, breaks=breaks, opacity=0.4)
            yield Stroke(outline, colors.model, blend(6.0, 4.0, spread), closed=True)

    def _side(self, is_near: bool) -> Iterable[Mark]:
        colors, sight, plane, thinned = theme(), self.box.sight(), self.plane(), self.thinned()
        first, second = sight.place(lifted(plane, SQUARE[[1, 3]])) - sight.place(lifted(plane, SQUARE[0]))
        is_under = is_near != bool(first[0] * second[1] >= first[1] * second[0] - _TOUCHING)
        feet = lifted(plane, self.rows[:, :2])
        own = (self.rows[:, 2] < feet[:, 2] - _TOUCHING) == is_under
        total, crowd = int(self.followed.sum()), 0.9 * full_radius(len(self.rows))
        if (faded := own & ~self.followed).any():
            places, ink = sight.place(self.rows[faded]), blend(1.0, 0.3, thinned)
            yield Discs(places, colors.data, crowd * blend(1.0, 0.65, thinned), opacity=ink)
        rows, feet = self.rows[own & self.followed], feet[own & self.followed]
        size = blend(crowd, 0.9 * full_radius(total), thinned)
        dots, radius = sight.place(rows), size * sight.nearness(rows) ** 2
        if misses := self.misses():
            ends = sight.place(blend(rows, feet.clip(-1, 1), misses))
            width = float(np.interp(total, (40, 150), (3.5, 2)))
            strength = float(np.interp(total, (100, _CROWD), (1, 0.8)))
            yield Stroke(segments(dots, ends), colors.error, width, opacity=strength)
            lands = (np.abs(feet[:, 2]) <= 1) & (misses == 1) & is_near
            yield Discs(ends[lands], colors.model, np.maximum(0.33 * radius[lands], width), opacity=strength)
        if is_under and (sided := self.sided()):
            yield Discs(dots, colors.background, radius)
            yield Discs(
                dots, colors.data, radius * blend(0.5, 0.85, sided), hollow=size * blend(1.0, 0.4, sided)
            )
        else:
            yield Discs(dots, colors.data, radius, edge=colors.background)
