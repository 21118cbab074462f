"""The cost of two runs against the step, each as far as its ball has come."""

from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import ArrayLike

from fitreel.core.dataset import Floats
from fitreel.scenes.props.landscape.legend import rate_text
from fitreel.scenes.props.landscape.roller import Roller
from fitreel.scenes.world.tags import Tag
from fitreel.stage.axis import Axis, Ticks
from fitreel.stage.engine.lesson_scene import LessonScene
from fitreel.stage.frame.geometry import head_of, pairs
from fitreel.stage.frame.layout import GAP, Region
from fitreel.stage.frame.look import em, theme
from fitreel.stage.live import Dial, phase
from fitreel.stage.marks import Discs, Mark, Stroke
from fitreel.stage.numbers import any_float, count
from fitreel.stage.plot import Plot
from fitreel.stage.text import fitted_size, width_of, write

_MOST_POINTS = 400
RIVALS_DASH = (7.0, 10.0)  # so that the other run shows through
_LINES = (5, ()), (3.5, RIVALS_DASH)


class DuelChart(Plot):
    """As far as it is `judged`, it marks the step at which the first run passes the second's last cost."""

    def __init__(
        self, scene: LessonScene, room: Region, rollers: Sequence[Roller], passing: int | None
    ) -> None:
        self.scene, self.rollers, self.passing, self.judged = scene, rollers, passing, Dial()
        seen, ground = (
            np.concatenate([each.run.costs[: each.last + 1] for each in rollers]),
            rollers[0].terrain.landscape,
        )
        low, start = max(float(seen.min()), ground.lowest), float(seen[0])
        high = start if start > low else min(float(seen.max()), ground.rim_cost)
        self.last = max(1, *(each.final for each in rollers))
        steps = Axis(0, 1.03 * self.last, scene.label("step"), whole=True)
        super().__init__(
            room, steps, Axis.around([low, high], scene.label("cost"), 0.07, theme().error), False
        )

    def _curve(self, roller: Roller, steps: ArrayLike) -> Floats:
        costs = np.interp(
            np.asarray(steps), np.arange(roller.final + 1), roller.run.costs[: roller.final + 1]
        )
        return self.point(steps, np.clip(costs, self.y.low - self.y.span, self.y.high + self.y.span))

    def _key(self) -> Iterable[Mark]:
        """In the top right corner, which falling costs leave empty."""
        scene, area = self.scene, self.area
        names = [
            scene.label("runner", method=scene.method_name(run), rate=rate_text(scene, run, "short_rate"))
            for run in (each.run for each in self.rollers)
        ]
        room = area.width - 3.5 * GAP
        size = min(
            fitted_size(name, "body" if area.height > 8 * em("body") else "small", room, bold=True)
            for name in names
        )
        left = area.right - min(max(width_of(name, size, bold=True) for name in names), room)
        for row, (name, roller, line) in enumerate(zip(names, self.rollers, _LINES, strict=True)):
            at = pairs(left, area.top - (0.5 + 1.25 * row) * size)
            yield Stroke(at - pairs([2.2 * GAP, 0.5 * GAP], 0), roller.color, *line)
            yield write(name, at, roller.color, size, "left", bold=True, width=room)

    def _peak(self) -> Iterable[Mark]:
        """The highest cost so far, beside the axis's name, if it is above the chart."""
        peaks = [each.run.costs[: each.row() + 1].max() for each in self.rollers]
        if max(peaks) > self.y.high:
            at, ink = (
                self.region.at(0, 1) + pairs(width_of(self.y.label) + GAP, 0),
                self.rollers[peaks.index(max(peaks))].color,
            )
            words = self.scene.label("peak", cost=any_float(max(peaks)))
            yield write(words, at, ink, anchor="top-left", width=0.4 * self.region.width)

    def clock(self) -> Tag:
        def words() -> str:
            return self.scene.label("step_number", step=count(round(self.rollers[0].step())))

        return Tag(words, self.region.at(1, 1), self.region, theme().text, (-1, -1), "body", gap=0)

    def _choose_ticks(self) -> tuple[Ticks, Ticks]:
        across, up = super()._choose_ticks()
        if self.passing:
            across = [(step, count(step)) for step in (self.passing * bool(self.judged()), self.last)]
        return across, up

    def compose(self) -> Iterable[Mark]:
        yield from super().compose()
        area, colors = self.area, theme()
        if self.passing and self.judged():
            level = self.rollers[1].run.costs[-1]
            way = self.point([self.last, self.passing, self.passing], [level, level, self.y.low])
            yield Stroke(head_of(way, self.judged()), colors.quiet, 2)
            yield Discs(way[1], self.rollers[0].color, 8, opacity=phase(self.judged(), 0.8, 1))
        for roller, style in zip(self.rollers, _LINES, strict=True):
            reached = min(roller.step(), roller.final)
            steps = np.unique(np.geomspace(1, roller.final + 1, _MOST_POINTS).round()) - 1
            line = self._curve(roller, np.append(steps[steps < reached], [reached] * 2))
            yield Stroke(line, roller.color, *style, clip=area)
            yield Discs(line[-1], roller.color, 8 * float(area.holds(line[-1])), edge=colors.background)
        yield from self._key()
        yield from self._peak()
