"""Example sums on two trays, and their lanes through a machine."""

from collections.abc import Iterable

import numpy as np

from fitreel.core.dataset import Floats
from fitreel.scenes.props.rules.chip import SIDE, chip
from fitreel.scenes.props.rules.machine import Machine
from fitreel.stage.frame.geometry import head_of, pairs
from fitreel.stage.frame.layout import GAP, PX, Region
from fitreel.stage.frame.look import theme
from fitreel.stage.live import Dial, blend, phase, stagger
from fitreel.stage.markers import arrow
from fitreel.stage.marks import Discs, Mark, Stroke
from fitreel.stage.part import Depth, Part, Sketch
from fitreel.stage.text import write

_TICK = np.array([(-8, 0), (-2.5, -6), (8, 7)]) * PX


class Sums(Part):
    """Rows of inputs on the left tray, and their answers, which start on the right one.

    `fed` counts the rows that have gone into the machine and `made` the answers that have come out.
    `joined` brings the answers over to their inputs, after which they are fed in with them.
    """

    layer = Depth.ERRORS

    def __init__(
        self,
        inputs: Floats,
        answers: Floats,
        names: tuple[str, ...],
        trays: tuple[Region, Region],
        machine: Machine,
    ) -> None:
        super().__init__()
        self.inputs, self.answers, self.names, self.machine = inputs, answers, names, machine
        self.left, self.right = trays
        self.fed, self.made, self.spread, self.joined, self.ticked = (Dial() for _ in range(5))

    def _height(self, row: int) -> float:
        return float(self.right.at(0, 0.84 * (1 - (row + 0.5) / len(self.inputs)))[1])

    def _places(self, row: int) -> Floats:
        """Where a row's two inputs and its answer rest on the left tray."""
        across = blend(np.array([-60.0, 60, 0]), np.array([-132.0, -38, 132]), self.spread())
        return pairs(self.left.center[0] + across * PX, self._height(row))

    def _on_lane(self, row: int, x: float, through: Floats) -> Floats:
        """A row's lane runs level over the trays, and bends to pass through this point."""
        body = self.machine.body
        bent = phase(
            abs(x - body.center[0]), body.width / 2 + 2 * GAP, self.right.left - body.center[0] + GAP
        )
        return np.array([x, blend(float(through[1]), self._height(row), bent)])

    def _travelling(self, value: float, row: int, x: float, is_answer: bool) -> list[Mark]:
        body = self.machine.body
        outside = phase(abs(x - body.center[0]) - body.width / 2, SIDE / 2, SIDE)
        return chip(value, self._on_lane(row, x, body.center), is_answer, outside) if outside else []

    def lanes(self, side: int) -> Sketch:
        """Dotted lanes into the machine (side 0) or out of it (side 1)."""
        body = self.machine.body
        reach = np.linspace(self.right.left - body.center[0] - GAP, body.width / 2, 30) * (2 * side - 1)
        lanes = [
            [self._on_lane(row, x, body.center) for x in body.center[0] + reach]
            for row in range(len(self.inputs))
        ]
        return Sketch(lambda: [Stroke(np.array(lanes), theme().quiet, 4, (0.1, 12), opacity=0.6)], Depth.AXES)

    def compose(self) -> Iterable[Mark]:
        colors, rows, body = theme(), len(self.inputs), self.machine.body
        for name, place in zip(self.names, self._places(0), strict=False):
            yield write(name, (place[0], self.right.at(0, 0.87)[1]), colors.data, "body", bold=True)
        arrivals, crossings, ticks = (
            stagger(dial(), rows, 0.55) for dial in (self.drawn, self.joined, self.ticked)
        )
        for row, (inputs, answer) in enumerate(zip(self.inputs, self.answers, strict=True)):
            places, share, crossed = self._places(row), self.fed() - row, float(crossings[row])
            away = 0 < share < 1
            left_behind = phase(share, 0.65, 1) if away else float(arrivals[row])
            for index, value in enumerate([*inputs, answer] if crossed == 1 else inputs):
                is_answer = index == len(inputs)
                yield from chip(value, places[index], is_answer, left_behind)
                if away:
                    x = places[index, 0] + (body.left - places[0, 0]) * share**1.4
                    yield from self._travelling(value, row, x, is_answer)
            if crossed == 1:
                margin = (SIDE / 2 + GAP / 2, 0)
                yield from arrow(places[1] + margin, places[2] - margin, colors.quiet, 4, opacity=left_behind)
            elif not crossed:
                x = blend(body.right, float(self.right.center[0]), phase(self.made() - row, 0, 1))
                yield from self._travelling(answer, row, x, True)
            if ticks[row]:
                corner = places[2] + 0.42 * SIDE
                yield Discs(corner, colors.best, 17 * ticks[row], edge=colors.panel)
                yield Stroke(head_of(corner + _TICK, ticks[row]), colors.panel, 4)

    def crossing(self) -> Sketch:
        """The answers on their way over the machine."""

        def marks() -> Iterable[Mark]:
            for row, share in enumerate(stagger(self.joined(), len(self.inputs), 0.55).tolist()):
                if 0 < share < 1:
                    x = blend(float(self.right.center[0]), float(self._places(row)[2, 0]), share)
                    yield from chip(self.answers[row], self._on_lane(row, x, self.machine.above), True)

        return Sketch(marks, Depth.TEXT)
