"""A line's cost under any loss or penalty, with the creases and the open trough that it may have."""

from functools import cached_property, lru_cache

import numpy as np
from numpy.typing import ArrayLike

from fitreel.core.dataset import Floats
from fitreel.core.losses import Absolute
from fitreel.core.regression import Regression
from fitreel.core.studies.shared.knobs import Knobs, ScoredKnobs
from fitreel.stage.frame.geometry import heading
from fitreel.stage.frame.layout import Region
from fitreel.stage.terrain.grid import Grid, bilinear
from fitreel.stage.terrain.landscape import SAMPLES
from fitreel.stage.terrain.line_landscape import CIRCLE, KnobLandscape, LineLandscape

MOST_CREASES = 24
_HEADROOM = 1.4  # the rim is so much higher than the start, so that the ball is plainly in the bowl
_TROUGH_HEADROOM = 3.5  # even odds lie on the floor of the trough, whose walls rise far above them
_LOPSIDED = 2.5  # a rim so many times further off on one side than on the other belongs to a trough
_FINE_CIRCLE = heading(np.linspace(0, 2 * np.pi, 720, endpoint=False))


def landscape_of(knobs: Knobs, visited: Floats, height_name: str, slope_name: str) -> KnobLandscape:
    """A bowl that holds these weights."""
    if isinstance(knobs, ScoredKnobs):
        return _fitted(knobs, visited.tobytes(), (height_name, slope_name))
    return LineLandscape(knobs.problem, visited, height_name, slope_name)


@lru_cache(maxsize=2)  # a scene is played once for each piece of its film
def _fitted(knobs: ScoredKnobs, visited: bytes, names: tuple[str, str]) -> "FitLandscape":
    return FitLandscape(knobs, np.frombuffer(visited).reshape(-1, 2), names)


class FitLandscape(KnobLandscape):
    """Its rim is a true contour. A trough that runs on far beyond the best line `is_cut` across, short of it.

    Within its ground, `cost` is read from the grid, so that what lies on the surface costs no rows to draw.
    """

    problem: Regression

    def __init__(self, knobs: ScoredKnobs, visited: Floats, names: tuple[str, str]) -> None:
        super().__init__(knobs.problem, knobs.best, visited, names)
        self.knobs, self.problem = knobs, knobs.regression
        self.lowest = float(knobs.drawn_cost(self.best))
        highest = float(knobs.drawn_cost(self.visited).max())
        headroom = _TROUGH_HEADROOM if self.problem.is_logistic else _HEADROOM
        self.rim_cost = self.lowest + max(
            headroom * (highest - self.lowest), self.lowest, self.problem.cost_size / 16
        )
        self._lay_the_ground()
        self.extent = Region.bounding(self.flat(self.weights(self.outline)))
        # As in a bowl of squares, the tone is about a half when half way to the rim.
        halfway = self._way_up(self.cost((self.best + self.weights(self.outline)) / 2))
        self._power = float(np.clip(np.log(0.5) / np.log(np.median(halfway).clip(0.1, 0.9)), 0.5, 1))

    def _rim(self) -> Floats:
        """As offsets from the best line. Each round of rays is spread by the shape that the last one found."""
        spread = np.linalg.inv(self._line.factor).T * self.knobs.size
        spread[1] *= min(
            self.knobs.valley.reach * self.knobs.leverage / self.knobs.size, 1
        )  # a penalty narrows it
        for _ in range(3):
            ways, low, high = CIRCLE @ spread, np.full(len(CIRCLE), -44.0), np.full(len(CIRCLE), 20.0)
            for _ in range(14):
                middle = (low + high) / 2
                is_in = self.knobs.drawn_cost(self.best + ways * np.exp2(middle)[:, None]) < self.rim_cost
                low, high = np.where(is_in, middle, low), np.where(is_in, high, middle)
            rim: Floats = ways * np.exp2(high)[:, None]
            radii = np.exp2(high).clip(0, 30 * np.exp2(np.median(high)))
            spread = np.linalg.qr(CIRCLE * radii[:, None] / len(CIRCLE) ** 0.5, mode="r") @ spread
        return rim

    def _lay_the_ground(self) -> None:
        """Its first axis is along the valley, so that a trough is cut by one side of the square."""
        rim, seen = self._rim(), self.visited - self.best
        along = np.linalg.svd(rim, full_matrices=False)[2][0]
        along *= 1 if (rim @ along).max() > -(rim @ along).min() else -1
        near, far = -(rim @ along).min(), (rim @ along).max()
        end = max(0.6 * near, 1.2 * (seen @ along).max())
        self.is_cut = bool(far > _LOPSIDED * max(near, end)) and self.problem.is_logistic
        if self.is_cut:
            rim = rim * (end / np.maximum(rim @ along, end))[:, None]
        across = along[::-1] * (-1, 1)
        axes = np.column_stack(
            [along, across - along * np.polyfit(rim @ along / near, rim @ across, 1)[0] / near]
        )
        low, high = (rim @ axes).min(axis=0), (rim @ axes).max(axis=0)
        half, middle = (high - low) / 2, (high + low) / 2
        if self.is_cut:  # the far end passes the edge, and its corners, which lie between two rays, get room
            middle[0], half[1] = middle[0] - 1.5 * (self.margin - 1) * half[0], 1.12 * half[1]
        self._to_ground, self._from_ground = axes / half, np.linalg.inv(axes / half)
        self._middle = self.best + middle / half @ self._from_ground

    def ground(self, weights: ArrayLike) -> Floats:
        return (np.asarray(weights) - self._middle) @ self._to_ground

    @cached_property
    def _costs(self) -> Floats:
        """Twice as fine where there are creases to keep sharp."""
        is_creased = self.problem.has_corners or self.problem.penalty.l1
        lattice = Grid.lattice(2 * SAMPLES - 1 if is_creased else SAMPLES, self.margin)
        return self.knobs.drawn_cost(self.weights(lattice))

    def _on_the_grid(self, ground: Floats) -> Floats:
        return bilinear(self._costs, *((ground / self.margin + 1) / 2 * (len(self._costs) - 1)).T)

    def cost(self, weights: ArrayLike) -> Floats:
        lines = np.reshape(weights, (-1, 2))
        with np.errstate(all="ignore"):
            ground = self.ground(lines)
            costs, is_off = (
                self._on_the_grid(np.nan_to_num(ground)),
                ~(np.abs(ground) <= self.margin).all(axis=1),
            )
            if is_off.any():
                costs[is_off] = self.knobs.drawn_cost(lines[is_off])
        return costs.reshape(np.shape(weights)[:-1])

    def _way_up(self, costs: ArrayLike) -> Floats:
        return np.maximum(np.asarray(costs) - self.lowest, 0) / (self.rim_cost - self.lowest)

    def tone(self, costs: ArrayLike) -> Floats:
        return self._way_up(costs) ** self._power

    def _cost_of(self, tone: float) -> float:
        return float(self.lowest + tone ** (1 / self._power) * (self.rim_cost - self.lowest))

    def _reached(self, cost: float, ways: Floats) -> Floats:
        """On the ground."""
        start = self.ground(self.best)
        with np.errstate(divide="ignore"):
            low, high = (
                np.zeros(len(ways)),
                ((self.margin - start * np.sign(ways)) / np.abs(ways)).min(axis=1),
            )
        for _ in range(12):
            middle = (low + high) / 2
            is_in = self._on_the_grid(start + ways * middle[:, None]) < cost
            low, high = np.where(is_in, middle, low), np.where(is_in, high, middle)
        return start + ways * high[:, None]

    def around(self, tone: float, ways: Floats = CIRCLE) -> Floats:
        return self.weights(self._reached(self._cost_of(tone), ways))

    @cached_property
    def outline(self) -> Floats:
        return self._reached(self.rim_cost, _FINE_CIRCLE)

    @cached_property
    def rings(self) -> list[tuple[float, list[Floats]]]:
        costs = [self._cost_of(ring / self.ring_count) for ring in range(1, self.ring_count)]
        return [(height, self.contour(height)) for height in self.height(costs)]

    def _across(self, normal: Floats, level: float, reach: float, points: int) -> Floats:
        """The lines whose product with `normal` is `level`, from rim to rim."""
        edge = self.weights(reach * self.outline)
        sides = edge @ normal - level
        at = np.flatnonzero((sides > 0) != np.roll(sides > 0, 1))
        if not len(at):
            return np.zeros((0, 2))
        ends = edge[at] + (edge[at - 1] - edge[at]) * (sides[at] / (sides[at] - sides[at - 1]))[:, None]
        first, last = ends[np.argsort(ends[:, int(normal[0] != 0)])[[0, -1]]]
        return np.linspace(first, last, points)

    def chord(self, knob: int, value: float, reach: float = 1.0, points: int = 2) -> Floats:
        return self._across(np.eye(2)[knob], value, reach, points)

    def ribs(self) -> list[Floats]:
        if isinstance(self.problem.loss, Absolute):  # they would pass for creases
            return []
        if self.is_cut:
            return [
                np.linspace((at, -self.margin), (at, self.margin), 81) for at in np.linspace(-0.8, 0.8, 8)
            ]
        return list(np.linspace(self.ground(self.best), self.outline[18::48], 41, axis=1))

    def creases(self) -> list[Floats]:
        """Where the surface folds: along the lines through one row, under `mae`, and along m = 0 under a lasso."""
        folds = [self.chord(1, 0.0, points=81)] * bool(self.problem.penalty.l1)
        folds += [
            self._across(np.array([1, x]), y, 1.0, 81) for x, y in self.knobs.creased_rows(MOST_CREASES)
        ]
        return [self.ground(fold) for fold in folds if len(fold)]

    def cut(self) -> list[Floats]:
        """The open end of a trough."""
        return [np.linspace((self.margin, -self.margin), (self.margin, self.margin), 81)] * self.is_cut
