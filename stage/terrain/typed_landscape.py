"""A typed cost, framed round the runs that cross it."""

from collections.abc import Sequence

from fitreel.core.run import Run
from fitreel.core.studies.shared.ground import last_step_seen, ranges_for
from fitreel.core.typed import Typed
from fitreel.stage.axis import Axis
from fitreel.stage.terrain.landscape import Landscape


class TypedLandscape(Landscape):
    """`aspect` is the width over the depth of the map or the floor that will show it."""

    def __init__(self, runs: Sequence[Run[Typed]], aspect: float = 1.0) -> None:
        self.ranges = ranges_for(runs, aspect)
        x, y = (Axis(low, high, name) for (low, high), name in zip(self.ranges.tolist(), "xy", strict=True))
        super().__init__(runs[0].problem, x, y)

    def last_step_seen(self, run: Run[Typed]) -> int:
        return last_step_seen(run, self.ranges)
