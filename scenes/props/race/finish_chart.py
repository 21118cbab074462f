"""How far each run's cost is above the best, against the step, with the line that it must stay under."""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from fitreel.core.dataset import Floats
from fitreel.core.run import Run, finish_margin
from fitreel.core.studies.race import Race, last_row
from fitreel.scenes.props.race.lanes import Lanes
from fitreel.stage.axis import Axis, unlabelled
from fitreel.stage.frame.geometry import pairs, segments
from fitreel.stage.frame.layout import GAP, Region
from fitreel.stage.frame.look import em, theme
from fitreel.stage.live import Dial
from fitreel.stage.marks import Fill, Mark, Rules, Stroke
from fitreel.stage.motion import Turn, turn
from fitreel.stage.part import Depth, Part
from fitreel.stage.playback import speeding_up
from fitreel.stage.series import DASHED
from fitreel.stage.text import LEADING, width_of, write


class FinishCharts(Part):
    """One in each lane, all to one scale. `names` are those of the step, the cost and the finish line."""

    layer = Depth.AXES

    def __init__(self, lanes: Lanes, race: Race, names: tuple[str, str, str]) -> None:
        super().__init__()
        plain, line = race.runs["gd"], LEADING * em("small")
        self.lanes, self.problem, self.names, self.last = lanes, plain.problem, names, race.steps
        self.margin = finish_margin(self.problem)
        first = float(plain.costs[0]) - self.problem.best_cost
        peak = max(
            [
                first,
                *(
                    float(run.costs.max()) - self.problem.best_cost
                    for run in race.runs.values()
                    if run.status != "diverged"
                ),
            ]
        )
        # On an even axis, one very long run would squeeze all the others into a corner.
        is_uneven = race.steps > 15 * (race.finishes[race.order[0]] or race.steps)
        self.x = Axis(0, race.steps, log=is_uneven, whole=True)
        self.y = Axis(
            self.margin / max((first / self.margin) ** 0.2, 2), 2 * min(peak, 1000 * first), log=True
        )
        self.band = lanes.charts.inset(0, 1.15 * line)
        self.y_ticks = self.y.ticks(self.band.height, upright=True)
        self.x_ticks = self.x.ticks(
            self.area(0).width, most=3, spare=lambda label: (0, width_of(label) / 2 + GAP / 4)
        )

    def faults(self) -> Iterable[tuple[str, str]]:
        yield from unlabelled(replace(self.x, label=self.names[0]), self.x_ticks)
        yield from unlabelled(replace(self.y, label=self.names[1]), self.y_ticks)

    @staticmethod
    def gutter() -> float:
        """Room for the cost's ticks, left of the first lane."""
        return width_of("10,000") + GAP / 2

    def area(self, slot: float) -> Region:
        return self.lanes.cell(self.band, slot)

    def _point(self, slot: float, steps: Floats, excess: Floats) -> Floats:
        area = self.area(slot)
        return pairs(
            area.left + self.x.share(steps) * area.width, area.bottom + self.y.share(excess) * area.height
        )

    def route(self, run: Run, slot: float) -> Floats:
        """Up to the run's finish, where its badge can rest. What is too low to show runs along the foot."""
        rows = slice(last_row(run, self.last) + 1)
        excess = self.problem.excess(run.weights[rows] - self.problem.best)
        return self._point(slot, run.numbers[rows], np.maximum(excess, self.y.low))

    def run_clock(self, step: Dial) -> Turn:
        """To the last step, slowly enough at first that single steps can be followed."""
        return speeding_up(step, self.last) if self.x.log else turn(step, self.last, lambda share: share**2.2)

    def compose(self) -> Iterable[Mark]:
        colors, region, band, (step, cost, line) = theme(), self.lanes.charts, self.band, self.names
        ticks = self.y_ticks
        heights = band.bottom + self.y.share([value for value, _ in ticks]) * band.height
        for slot in range(len(self.lanes.slots)):
            yield from self._frame(self.area(slot), heights)
        gutter = replace(region, right=self.area(0).left - GAP / 2)
        for (_, label), height in zip(ticks, heights, strict=True):
            yield write(label, (gutter.right, height), colors.quiet, anchor="right")
        yield write(step, gutter.at(0, 0), colors.quiet, anchor="bottom-left", within=gutter)
        left, right = region.columns(1, 1, gap=4 * GAP)
        yield write(cost, left.at(0, 1), colors.error, anchor="top-left", within=left)
        key = write(line, right.at(1, 1), colors.best, anchor="top-right", within=right)
        yield key
        yield Stroke(key.place(pairs([-1.7, -0.4], key.rise / 2)), colors.best, 3, DASHED)

    def _frame(self, area: Region, heights: Floats) -> Iterable[Mark]:
        colors, zone = theme(), replace(area, top=area.at(0, float(self.y.share(self.margin)))[1])
        yield Fill(area.corners, colors.panel)
        yield Rules(segments(pairs(area.left, heights), pairs(area.right, heights)), colors.grid)
        yield Fill(zone.corners, colors.best, opacity=0.1)
        yield Stroke(zone.corners[2:], colors.best, 3, DASHED)
        for value, label in self.x_ticks:
            foot = area.at(float(self.x.share(value)), 0)
            yield Rules(segments(foot, foot - (0, GAP / 4))[None], colors.quiet)
            yield write(label, (foot[0], self.lanes.charts.bottom), colors.quiet, anchor="bottom")
