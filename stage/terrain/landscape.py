"""Any function of two knobs, as ground. The map, the 3D surface, the ball and its path all draw this."""

from collections.abc import Callable
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from fitreel.core.dataset import Floats
from fitreel.core.errors import SceneError
from fitreel.core.objective import Objective
from fitreel.core.typed import Typed
from fitreel.stage.axis import Axis, Range, axis_of
from fitreel.stage.frame.layout import Region
from fitreel.stage.terrain.edges import FINER, across_poles, with_a_clean_edge
from fitreel.stage.terrain.grid import Grid

SAMPLES = 161  # along each side
_SPIKE = 0.004  # the share of the ground that may be cut off, at each end, where the cost runs away
_FLATTEST_MIDDLE = 0.2  # if half the ground would lie lower than this, heights are put on a log scale


def without_spikes(costs: Floats, share: float) -> tuple[float, float]:
    """The least and the most, but for this share at an end where they run away."""
    least, low, high, most = np.quantile(costs, [0, share, 1 - share, 1]).tolist()
    return low if low - least > 3 * (high - low) > 0 else least, high if most - high > 3 * (
        high - low
    ) > 0 else most


class Landscape:
    """`cost` is an objective, an expression in x and y, or a function of arrays of x and y. It may be undefined in places.

    *Weights* are the two knobs in the cost's own order. *Ground* coordinates run from −1 to 1 over what is drawn.
    A *height* runs from 0 at the floor to 1 at the rim, and a *tone* from 0 at the lowest point to 1 at the rim.
    """

    is_bowl = False  # if so it is seen cut open, and casts its rings on the floor
    ring_count, samples = 18, SAMPLES
    tallness = 1.0  # as a share of the usual
    margin = 1.0  # how far the ground is sampled

    def __init__(
        self, cost: Objective | str | Callable[[Floats, Floats], ArrayLike], x: Axis | Range, y: Axis | Range
    ) -> None:
        self._cost = Typed(cost) if isinstance(cost, str) else cost
        self._axes = axis_of(x), axis_of(y)
        self.extent = Region(self._axes[0].low, self._axes[1].low, self._axes[0].high, self._axes[1].high)
        self.visited = self.extent.corners
        costs = self._costs[np.isfinite(self._costs)]
        if not costs.size:
            raise SceneError("The cost is not defined anywhere in these ranges of x and y.")
        middle, (self.lowest, self.rim_cost) = float(np.median(costs)), self._lowest_and_highest(costs)
        self.rim_cost += max(abs(self.lowest), 1) * (self.rim_cost == self.lowest)
        self.floor_cost = self.lowest
        # The log is of 1 + squeeze × the share of the way up, and this squeeze puts the median half way.
        share = max((middle - self.lowest) / (self.rim_cost - self.lowest), 1e-3)
        self.squeeze = (
            min((1 - 2 * share) / share**2, 1e4) if middle > self.lowest and share < _FLATTEST_MIDDLE else 0.0
        )

    def _lowest_and_highest(self, costs: Floats) -> tuple[float, float]:
        """The costs between which the ground is drawn."""
        return without_spikes(costs, _SPIKE)

    def cost(self, weights: ArrayLike) -> Floats:
        points = np.asarray(weights, dtype=float)
        with np.errstate(all="ignore"):
            if isinstance(self._cost, Objective):
                return self._cost.cost(points)
            return np.broadcast_to(self._cost(points[..., 0], points[..., 1]), points.shape[:-1]).astype(
                float
            )

    def _share(self, costs: ArrayLike) -> Floats:
        with np.errstate(over="ignore"):
            return ((np.asarray(costs) - self.floor_cost) / (self.rim_cost - self.floor_cost)).clip(0, 1e300)

    def height(self, costs: ArrayLike) -> Floats:
        shares = self._share(costs)
        return np.log1p(self.squeeze * shares) / np.log1p(self.squeeze) if self.squeeze else shares

    def tone(self, costs: ArrayLike) -> Floats:
        return self.height(costs)

    def flat(self, weights: ArrayLike) -> Floats:
        """Weights as they lie on a map, across and then up; or the other way round."""
        return np.asarray(weights, dtype=float)

    def weights(self, ground: ArrayLike) -> Floats:
        return self.extent.center + np.asarray(ground) * (self.extent.width / 2, self.extent.height / 2)

    def ground(self, weights: ArrayLike) -> Floats:
        return (np.asarray(weights) - self.extent.center) / (self.extent.width / 2, self.extent.height / 2)

    def window(self, weights: Floats, aspect: float, pad: float) -> Region:
        """What a map of this shape shows, so as to hold these weights."""
        return self.extent

    def axes(self, window: Region) -> tuple[Axis, Axis]:
        across, up = self._axes
        return Axis(window.left, window.right, across.label, across.color), Axis(
            window.bottom, window.top, up.label, up.color
        )

    @cached_property
    def _costs(self) -> Floats:
        return self.cost(self.weights(Grid.lattice(self.samples, self.margin)))

    @cached_property
    def grid(self) -> Grid:
        heights = self.height(self._costs)
        if self.is_bowl or self._is_ground(self._costs, 1).all():
            return Grid(heights, self.tone(self._costs), self.margin, self.is_bowl)
        costs = self.cost(self.weights(Grid.lattice(FINER * (self.samples - 1) + 1, self.margin)))
        presence, (heights, tones) = with_a_clean_edge(
            self._is_ground(costs, FINER), self.height(costs), self.tone(costs)
        )
        return Grid(heights, tones, self.margin, self.is_bowl, presence)

    def _is_ground(self, costs: Floats, fineness: int) -> np.ndarray:
        """There is none where the cost is undefined, has fallen through the floor, or leaps from high to low."""
        lowest = self.floor_cost - 0.02 * (self.rim_cost - self.floor_cost)
        return (costs >= lowest) & ~across_poles(costs, 3 * fineness)

    @cached_property
    def outline(self) -> Floats:
        """Ground points that hold the surface, from any side."""
        ground = Grid.lattice(33, 1.0).reshape(-1, 2)
        return ground[self.height(self.cost(self.weights(ground))) <= 1]

    @cached_property
    def rings(self) -> list[tuple[float, list[Floats]]]:
        """Contours at even steps of tone, short of the rim: each one's height, and its lines on the ground."""
        return [(level, self.contour(level)) for level in np.arange(1, self.ring_count) / self.ring_count]

    def contour(self, height: float) -> list[Floats]:
        return self.grid.lines(self.grid.heights, height)

    def ribs(self) -> list[Floats]:
        """Further lines on the ground that help to show its shape: here, its border."""
        corners = Region(-1, -1, 1, 1).corners
        return list(np.linspace(corners, np.roll(corners, 1, axis=0), self.samples // 2 + 1, axis=1))

    def creases(self) -> list[Floats]:
        """The lines on the ground along which it folds."""
        return []

    def cut(self) -> list[Floats]:
        """The lines on the ground at which it is cut off, short of its rim."""
        return []
