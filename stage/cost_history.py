"""Cost against step."""

from collections.abc import Callable

from fitreel.core.dataset import Floats
from fitreel.core.objective import Objective
from fitreel.core.run import Run
from fitreel.stage.axis import Axis
from fitreel.stage.frame.layout import Region
from fitreel.stage.frame.look import theme
from fitreel.stage.plot import Plot

_LONG = 60  # steps; past this, the first few would be lost on an even axis


class CostHistory(Plot):
    """Axes that hold a run; draw it with `Trail(history.route, step)`. `log_name` renames a logarithmic axis."""

    def __init__(
        self,
        region: Region,
        run: Run[Objective],
        step_name: str,
        cost_name: str,
        log_name: Callable[[str], str],
    ) -> None:
        start, top = float(run.costs[0]), max(float(run.costs.max()), 1e-6 * run.problem.cost_size)
        if start and top > 30 * start:
            low = max(float(run.costs.min()), start / 1e3) / 3
            heights = Axis(low, top * 3, log_name(cost_name), theme().error, log=True)
        else:
            heights = Axis(0, 1.1 * top, cost_name, theme().error)
        long = run.steps > _LONG and run.number(0) <= 1
        first = run.number(0) if run.number(0) > run.number(-1) / 4 else 0
        name = log_name(step_name) if long else step_name
        steps = Axis(first, max(run.number(-1), first + 1), name, log=long, whole=True)
        super().__init__(region, steps, heights)
        self.run = run

    def route(self) -> Floats:
        return self.point(self.run.numbers, self.run.costs)
