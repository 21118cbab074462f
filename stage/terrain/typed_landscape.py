"""A typed cost, framed round the runs that cross it."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from fitreel.core.dataset import Floats
from fitreel.core.run import Run
from fitreel.core.studies.shared.ground import ending_of, last_step_seen, ranges_for
from fitreel.core.typed import Typed
from fitreel.stage.axis import Axis
from fitreel.stage.terrain.landscape import Landscape, without_spikes
from fitreel.stage.text import Maths

_TALLEST = 300  # times the height of the highest start, or of most of the ground
_CROSSINGS = 36  # of rings, along a line from front to back
_RIBS = 29  # each way
_POLES = 0.04  # the share of the ground that is cut off where the cost runs away


class TypedLandscape(Landscape):
    """`aspect` is the width over the depth of the map or the floor that will show it. `ranges` overrule it."""

    samples = 241
    _waist = 0.0  # the share of the way up about which a log scale spreads both ways

    def __init__(self, runs: Sequence[Run[Typed]], aspect: float = 1.0, ranges: Floats | None = None) -> None:
        self.runs, self.ranges = runs, ranges_for(runs, aspect) if ranges is None else ranges
        x, y = (
            Axis(low, high, Maths(name)) for (low, high), name in zip(self.ranges.tolist(), "xy", strict=True)
        )
        super().__init__(runs[0].problem, x, y)
        costs = self._costs[np.isfinite(self._costs)]
        if (
            costs.min() < self.lowest and self.rim_cost < costs.max()
        ):  # so the scale is squeezed from both ends
            lower, self._waist, upper = np.quantile(self._share(costs), [0.25, 0.5, 0.75]).tolist()
            self.squeeze = 3 / max(upper - lower, 1e-3)
        # Where there are many hills, they are lower, and fewer rings cross each.
        climbs = np.nan_to_num(np.abs(np.diff(np.minimum(self.grid.heights, 1), axis=0))).sum(axis=0).mean()
        self.ring_count = int(np.clip(_CROSSINGS / max(climbs, 1), 6, self.ring_count))
        self.tallness = float(np.interp(climbs, (1.5, 4), (1.2, 0.65)))

    def _lowest_and_highest(self, costs: Floats) -> tuple[float, float]:
        """No start or valley is cut off, but poles are, and walls that would flatten all else."""
        # A lattice may land on a pole, or miss it.
        scattered = self.cost(self.weights(np.random.default_rng(0).uniform(-1, 1, (self.samples**2, 2))))
        scattered = scattered[np.isfinite(scattered)]
        low, high = without_spikes(np.append(scattered, costs), _POLES)
        deepest = high - np.sort(scattered)[:20]
        if deepest.size and not 1.5 * deepest[-1] < deepest[0] < 1e12 * (high - low):
            low = float(costs.min())  # a well, but with a bottom
        if costs.size < self.samples**2 and scattered.size:  # it may plunge at its edge
            low = max(low, float(np.quantile(scattered, 0.005)))
        starts = [float(run.costs[0]) for run in self.runs]
        settled = (
            run for run in self.runs if ending_of(run) == "valley" and self.extent.holds(run.weights[-1])
        )
        low = min(low, *starts, *(float(run.costs[-1]) for run in settled))
        usual = max(*starts, float(np.median(costs))) - low
        high = max(min(high, low + _TALLEST * usual), min(low + 1.2 * usual, float(costs.max())), *starts)
        return low, high

    def height(self, costs: ArrayLike) -> Floats:
        if not self._waist:
            return super().height(costs)
        floor, rim = np.arcsinh(self.squeeze * (np.array([0, 1]) - self._waist))
        return (np.arcsinh(self.squeeze * (self._share(costs) - self._waist)) - floor) / (rim - floor)

    def ribs(self) -> list[Floats]:
        """A net, since contours look the same on a hill as in a pit."""
        along, across = np.meshgrid(np.linspace(-1, 1, self.samples // 2 + 1), np.linspace(-1, 1, _RIBS))
        return [*np.stack([along, across], axis=-1), *np.stack([across, along], axis=-1)]

    def last_step_seen(self, run: Run[Typed]) -> int:
        return last_step_seen(run, self.ranges)
