"""Example sums on two trays, and their lanes through a machine."""

import math
from collections.abc import Iterable

import numpy as np

from fitreel.core.dataset import Floats
from fitreel.scenes.props.rules.chip import SIDE, chip
from fitreel.scenes.props.rules.floor_plan import FloorPlan
from fitreel.stage.frame.geometry import head_of
from fitreel.stage.frame.layout import GAP, PX
from fitreel.stage.frame.look import theme
from fitreel.stage.live import Dial, blend, phase, stagger
from fitreel.stage.markers import arrow
from fitreel.stage.marks import Discs, Mark, Stroke
from fitreel.stage.part import Depth, Part, Sketch
from fitreel.stage.text import write

_TICK = np.array([(-8, 0), (-2.5, -6), (8, 7)]) * PX


class Sums(Part):
    """Rows of inputs on the first tray, and their answers, which start on the second.

    `fed` counts the rows that have gone into the machine and `made` the answers that have come out.
    `joined` brings the answers over to their inputs, after which they are fed in with them.
    """

    layer = Depth.ERRORS

    def __init__(self, inputs: Floats, answers: Floats, names: tuple[str, ...], plan: FloorPlan) -> None:
        super().__init__()
        self.inputs, self.answers, self.names, self.plan = inputs, answers, names, plan
        self.first, self.second = (plan.along(tray.center) for tray in plan.trays)
        self.edge = plan.reach(plan.body)
        self.fed, self.made, self.spread, self.joined, self.ticked = (Dial() for _ in range(5))

    def _lane(self, row: int) -> float:
        return self.plan.lane((row + 0.5) / len(self.inputs))

    def _places(self) -> Floats:
        """How far along a row's two inputs and its answer rest on the first tray."""
        apart = ([-62, 32, 0], [-106, -20, 106]) if self.plan.stacked else ([-60, 60, 0], [-132, -38, 132])
        return self.first + blend(np.array(apart[0]), np.array(apart[1]), self.spread()) * self.plan.px

    def _on_lane(self, row: int, along: float) -> Floats:
        """A row's lane runs straight over the trays, and bends to enter the machine."""
        plan, tray = self.plan, self.second - self.plan.reach(self.plan.trays[1])
        bend = (0, self.edge + 54 * plan.px) if plan.stacked else (self.edge + 48 * plan.px, tray + GAP)
        return plan.point(along, self._lane(row) * phase(abs(along), *bend))

    def _travelling(self, value: float, row: int, along: float, is_answer: bool) -> list[Mark]:
        scale = self.plan.scale
        outside = phase(abs(along) - self.edge, scale * SIDE / 2, scale * SIDE)
        return chip(value, self._on_lane(row, along), scale, is_answer, outside) if outside else []

    def lanes(self, side: int) -> Sketch:
        """Dotted lanes into the machine (side 0) or out of it (side 1). A hopper is wide enough to need none."""
        tray = self.second - self.plan.reach(self.plan.trays[1])
        reach = np.linspace(tray - GAP, self.edge, 30) * (2 * side - 1)
        lanes = [[self._on_lane(row, along) for along in reach] for row in range(len(self.inputs))]
        dotted = Stroke(np.array(lanes), theme().quiet, 4, (0.1, 12), opacity=0.6)
        return Sketch(lambda: [] if self.plan.stacked else [dotted], Depth.AXES)

    def compose(self) -> Iterable[Mark]:
        colors, rows, plan, alongs = theme(), len(self.inputs), self.plan, self._places()
        side = plan.scale * SIDE
        for name, along in zip(self.names, alongs, strict=False):
            yield write(name, plan.point(along, self._lane(0) - 1.1 * side), colors.data, "body", bold=True)
        arrivals, crossings, ticks = (
            stagger(dial(), rows, 0.55) for dial in (self.drawn, self.joined, self.ticked)
        )
        for row, (inputs, answer) in enumerate(zip(self.inputs, self.answers, strict=True)):
            places, share, crossed = (
                plan.point(alongs, self._lane(row)),
                self.fed() - row,
                float(crossings[row]),
            )
            away = 0 < share < 1
            left_behind = phase(share, 0.65, 1) if away else float(arrivals[row])
            for index, value in enumerate([*inputs, answer] if crossed == 1 else inputs):
                is_answer = index == len(inputs)
                yield from chip(value, places[index], plan.scale, is_answer, left_behind)
                if away:
                    along = alongs[index] - (self.edge + alongs[0]) * share**1.4
                    yield from self._travelling(value, row, along, is_answer)
            if crossed == 1:
                margin = (side / 2 + (6 if plan.stacked else 12) * plan.px) * plan.flow
                yield from arrow(places[1] + margin, places[2] - margin, colors.quiet, 4, opacity=left_behind)
            elif not crossed:
                along = blend(self.edge, self.second, phase(self.made() - row, 0, 1))
                yield from self._travelling(answer, row, along, True)
            if ticks[row]:
                corner = places[2] + 0.42 * side
                yield Discs(corner, colors.best, 17 * ticks[row], edge=colors.panel)
                yield Stroke(head_of(corner + _TICK, ticks[row]), colors.panel, 4)

    def crossing(self) -> Sketch:
        """The answers on their way round the machine."""

        def marks() -> Iterable[Mark]:
            for row, share in enumerate(stagger(self.joined(), len(self.inputs), 0.55).tolist()):
                if 0 < share < 1:
                    lane, out = self._lane(row), math.sin(math.pi / 2 * phase(abs(share - 0.5), 0.5, 0.22))
                    along = blend(self.second, float(self._places()[2]), share)
                    at = self.plan.point(along, blend(lane, self.plan.way_round(lane), out))
                    yield from chip(self.answers[row], at, self.plan.scale, True)

        return Sketch(marks, Depth.TEXT)
