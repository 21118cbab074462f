"""One step of plain descent, written so that the printed numbers give the printed results."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import product

import numpy as np

from fitreel.core.run import Run
from fitreel.stage.frame.layout import GAP, Region
from fitreel.stage.frame.look import em, theme
from fitreel.stage.live import stagger
from fitreel.stage.marks import Mark
from fitreel.stage.numbers import Digits, number, power_of, superscript
from fitreel.stage.part import Depth, Part
from fitreel.stage.text import width_of, write

_PLAIN_POWERS = range(-2, 5)
_EXTRA_FIGURES = sorted(product(range(5), repeat=3), key=sum)


@dataclass(frozen=True)
class Sums:
    """new = old − rate × derivative, for each weight. All but the rate are in units of 10 to the `power`."""

    old: list[str]
    rate: str
    derivatives: list[str]
    new: list[str]
    power: int

    @property
    def unit(self) -> str:
        return f"10{superscript(self.power)}"

    def derivative(self, knob: int) -> str:
        """As it is written on its own."""
        return self.derivatives[knob] + (f"×{self.unit}" if self.power else "")


def first_step_sums(run: Run, rate: float) -> Sums:
    """With the fewest figures at which a reader's arithmetic agrees with the run's."""
    leading = power_of(max(float(np.abs(run.gradients[0]).max()), run.problem.y_size / 10))
    power = 0 if leading in _PLAIN_POWERS else leading
    old, new, derivatives = (values / 10.0**power for values in (*run.weights[:2], run.gradients[0]))
    places, largest = 2 - leading + power, max(power_of(float(np.abs([old, derivatives]).max())), 0)
    for for_weights, for_rate, for_derivatives in _EXTRA_FIGURES:
        weight, slope = Digits(places + for_weights, largest), Digits(places + for_derivatives, largest)
        seen_rate = float(f"{rate:.{2 + for_rate}e}")
        seen = weight.rounded(old), slope.rounded(derivatives)
        sums = Sums(
            [*map(weight, seen[0])],
            number(seen_rate, 3 + for_rate),
            [*map(slope, seen[1])],
            [*map(weight, new)],
            power,
        )
        # A result that ends in exactly a half could be rounded either way.
        results = np.outer((1 - 1e-13, 1 + 1e-13), seen[0] - seen_rate * seen[1])
        if all([*map(weight, result)] == sums.new for result in results):
            break
    return sums


class UpdateTable(Part):
    """The sums of both weights under four headings. Drawn in, it is written a column at a time."""

    layer = Depth.TEXT

    def __init__(self, region: Region, sums: Sums, symbols: Sequence[str], headings: Sequence[str]) -> None:
        super().__init__()
        self.region = region
        old, rate, derivative, new = headings
        derivatives = [f"({text})" if text.startswith("−") else text for text in sums.derivatives]
        self.columns = [
            ("", symbols, True),
            (old, sums.old, True),
            ("", "−−", False),
            (rate, [sums.rate] * 2, False),
            ("", "××", False),
            (derivative, derivatives, True),
            ("", "==", False),
            (new, sums.new, True),
        ]

    def compose(self) -> Iterable[Mark]:
        for size in (em("large"), em("body"), em("small")):
            cells = [max(width_of(cell, size, True) for cell in cells) for _, cells, _ in self.columns]
            # A heading may reach over the signs beside its column.
            needs = [
                max(need, width_of(name) - 1.5 * GAP)
                for need, (name, _, _) in zip(cells, self.columns, strict=True)
            ]
            if sum(needs) + GAP / 2 * len(needs) <= self.region.width:
                return self._across(needs, size)
        return self._downwards()

    def _downwards(self) -> Iterable[Mark]:
        """Long numbers: a row for each term, and a column for each weight."""
        colors, terms = theme(), [self.columns[0], *self.columns[1::2]]
        widest = (max(width_of(cells[knob]) for _, cells, _ in terms) for knob in (1, 0))
        needs = [max(width, self.region.width / 4) for width in widest]
        signs = ["", "", *(cells[0] for _, cells, _ in self.columns[2::2])]
        rows, shown = self.region.rows(*[1] * len(terms), gap=0), stagger(self.drawn(), len(terms), 0.3)
        for row, sign, (name, cells, coloured), opacity in zip(rows, signs, terms, shown, strict=True):
            head, *rooms = row.columns(max(row.width - GAP - sum(needs), GAP), *needs, gap=GAP / 2)
            yield write(
                f"{sign} {name}".strip(),
                head.at(0, 0.5),
                colors.quiet,
                anchor="left",
                within=head,
                opacity=opacity,
            )
            for room, cell, color in zip(rooms, cells[::-1], (colors.slope, colors.intercept), strict=True):
                yield write(
                    cell, room.at(1, 0.5), color if coloured else None, anchor="right", opacity=opacity
                )

    def _across(self, needs: Sequence[float], size: float) -> Iterable[Mark]:
        colors, region = theme(), self.region
        rooms = region.columns(*needs, gap=(region.width - sum(needs)) / (len(needs) - 1))
        shown = stagger(self.drawn(), len(rooms), 0.2)
        for room, (name, cells, coloured), opacity in zip(rooms, self.columns, shown, strict=True):
            head, *rows = room.rows(0.7, 1, 1, gap=0)
            yield write(name, head.center, colors.quiet, width=room.width + 2 * GAP, opacity=opacity)
            for row, cell, color in zip(rows, cells[::-1], (colors.slope, colors.intercept), strict=True):
                yield write(
                    cell, row.center, color if coloured else None, size, bold=coloured, opacity=opacity
                )
