"""A contour map that takes over from the bowl seen from above, and closes in on a run's first step."""

import numpy as np

from fitreel.core.run import Run
from fitreel.stage.contour_map import ContourMap
from fitreel.stage.frame.layout import Region
from fitreel.stage.live import Derived, Dial
from fitreel.stage.orbit import Orbit
from fitreel.stage.plot import Plot

_MOST_CLOSER = 2.6


class OverheadMap(ContourMap):
    """At `zoom` 0 each line stands where the orbit shows it from overhead.

    At 1 the run's start is in the middle, with room for its gradient to scale. Then `closer` magnifies a
    step that is much shorter than the gradient.
    """

    def __init__(self, orbit: Orbit, run: Run) -> None:
        super().__init__(orbit.region, orbit.landscape, rings=16)
        self.zoom, self.closer = Dial(0), Dial(0)
        # The ticks of the close windows may need more room, which changes the area's shape.
        for window in self._windows(orbit, run):
            self.line_up_with(Plot(orbit.region, *orbit.landscape.axes(window)))
        self.window, stepped = self._windows(orbit, run)
        overhead = self._as_from_overhead(orbit)
        self._shown = Derived(
            lambda: overhead.toward(self.window, self.zoom()).toward(stepped, self.closer())
        )
        self._x, self._y = (
            (lambda: orbit.landscape.axes(self._shown())[0]),
            (lambda: orbit.landscape.axes(self._shown())[1]),
        )

    def shown_window(self) -> Region:
        return self._shown()

    def _windows(self, orbit: Orbit, run: Run) -> tuple[Region, Region]:
        """Round the gradient and round the step, with one scale for both weights."""
        aspect, (upright, level) = self.area.width / self.area.height, np.abs(run.gradients[0])
        tall = max(2.45 * upright, 3.6 * level / aspect, orbit.window.height / 100)
        wide = Region.around(run.weights[0, ::-1], tall * aspect, tall)
        step = float(np.abs(run.weights[1] - run.weights[0]).max())
        tall = float(np.clip(2.4 * step, tall / _MOST_CLOSER, tall))
        return wide, Region.around(wide.nearest(run.weights[:2, ::-1]).mean(axis=0), tall * aspect, tall)

    def _as_from_overhead(self, orbit: Orbit) -> Region:
        """The window of weights that this map's area covers when the orbit looks straight down."""
        lifted, orbit.overhead.value = orbit.overhead.value, 1
        floor = orbit.view().project(orbit.floor.corners[::2], 0.0)
        orbit.overhead.value = lifted
        shares = (self.area.corners[::2] - floor[0]) / np.ptp(floor, axis=0)
        return Region.bounding([orbit.window.at(*share) for share in shares])
