"""The data as a table."""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial

import numpy as np
from numpy.typing import ArrayLike

from fitreel.core.dataset import Column, Floats
from fitreel.stage.frame.geometry import pairs, rounded
from fitreel.stage.frame.layout import GAP, PX, Region
from fitreel.stage.frame.look import em, theme
from fitreel.stage.live import stagger
from fitreel.stage.marks import Fill, Mark, Rules
from fitreel.stage.numbers import Digits, measure, number, power_of, read_back
from fitreel.stage.part import Depth, Part, Sketch
from fitreel.stage.text import LEADING, lines_of, width_of, write

NARROWEST = 500 * PX
_MOST_LINES = 8
Cells = Sequence[str]


def lines_in(room: Region) -> int:
    """How many fit under a heading."""
    return int(np.clip(room.height / (1.75 * em("small")) - 1.6, 3, _MOST_LINES))


def column_texts(values: Floats, column: Column) -> list[str]:
    """With the same places throughout if that shows every value truly, and otherwise each with its own."""
    spread, largest = float(np.ptp(values)), float(np.abs(values).max())
    if column.first_date:
        closest = float(np.diff(np.unique(values)).min(initial=np.inf))
        return [measure(value, column, min(spread, 3 * closest + 1e-9)) for value in values]
    most = 3 - power_of(spread or largest)
    places = next((each for each in range(most) if (np.round(values, each) == values).all()), most)
    alike: list[Callable[[float], str]] = [
        Digits(each, power_of(largest)) for each in range(places, places + 2)
    ]
    own: list[Callable[[float], str]] = [partial(number, figures=figures) for figures in range(3, 18)]
    ways = ([way(value) for value in values.tolist()] for way in (*alike, *own))
    in_full = [number(value, 17) for value in values.tolist()]
    return next((texts for texts in ways if not misshown(values, texts)), in_full)


def misshown(values: Floats, texts: Cells) -> list[tuple[float, str]]:
    """The values that are written as another: off in their first three figures, or like a different row's."""
    meanings = dict(zip(texts, values.tolist(), strict=True))
    return [
        (value, text)
        for value, text in zip(values.tolist(), texts, strict=True)
        if not math.isclose(read_back(text), value, rel_tol=0.0051)
        or not math.isclose(meanings[text], value, rel_tol=1e-13)
    ]


class DataTable(Part):
    """Two columns. `more` stands for rows that are left out."""

    layer = Depth.PANEL

    def __init__(self, room: Region, columns: Sequence[Column], values: Sequence[Floats], more: str) -> None:
        super().__init__()
        self.held, names = [*zip(columns, values, strict=True)], [column.label for column in columns]
        rows = [*zip(*(column_texts(cells, column) for column, cells in self.held), strict=True)]
        needs = [max(map(width_of, cells)) for cells in zip(*rows, strict=True)]
        room = replace(room, right=max(room.right, room.left + sum(needs) + 3.6 * GAP))  # numbers stay whole
        self.room, self.rows, self.more = room, rows, more
        self.lines = len(rows) + bool(more)
        inside = Region(room.left + GAP, room.bottom, room.right - 2 * GAP, room.top)
        first = np.clip(inside.width / 2, needs[0], inside.width - GAP / 2 - needs[1])
        self.columns = inside.columns(first, inside.width - GAP / 2 - first, gap=GAP / 2)
        self.names = [
            lines_of(name, column.width, most=3) for name, column in zip(names, self.columns, strict=True)
        ]
        self.head = max(map(len, self.names)) * LEADING * em("small") + 1.2 * GAP
        roomy = min(column.width / need for column, need in zip(self.columns, needs, strict=True))
        self.size = float(
            np.clip(0.72 * self._pitch, em("small"), min(em("large"), max(roomy, 1) * em("small")))
        )

    def faults(self) -> Iterable[tuple[str, str]]:
        for (column, values), texts in zip(self.held, zip(*self.rows, strict=True), strict=True):
            for value, text in [] if column.first_date else misshown(values, texts)[:1]:
                yield "value", f"the table shows {value:.15g} as “{text}”"

    @property
    def _pitch(self) -> float:
        return min((self.room.height - self.head - GAP / 2) / self.lines, 90 * PX)

    @property
    def region(self) -> Region:
        return Region.around(
            self.room.center, self.room.width, self.head + self.lines * self._pitch + GAP / 2
        )

    def _level(self, line: ArrayLike) -> Floats:
        return self.region.top - self.head - (np.asarray(line) + 0.5) * self._pitch

    def cell(self, line: float, column: int) -> Floats:
        """The middle of a cell's right edge."""
        return pairs(self.columns[column].right, self._level(line))

    def margin(self, lines: ArrayLike) -> Floats:
        """Where the dots of these lines wait."""
        return pairs(self.room.right - GAP, self._level(lines))

    def cursor(self, line: Callable[[], float]) -> Part:
        """A highlight, which may be between lines."""

        def compose() -> Iterable[Mark]:
            middle = self.room.center[0], float(self._level(line()))
            band = Region.around(middle, self.room.width - GAP / 2, self._pitch)
            yield Fill(rounded(band, 10), theme().data, opacity=0.22)

        return Sketch(compose, Depth.AREA)

    def compose(self) -> Iterable[Mark]:
        colors, region = theme(), self.region
        rule = region.top - self.head + GAP / 8
        yield Rules(np.array([[(region.left + GAP, rule), (region.right - GAP, rule)]]), colors.grid)
        for name, column in zip(self.names, self.columns, strict=True):
            for up, text in enumerate(reversed(name)):
                at = pairs(column.right, rule + 0.6 * GAP + up * LEADING * em("small"))
                yield write(text, at, colors.quiet, anchor="bottom-right")
        written = stagger(self.drawn(), self.lines).tolist()
        for line, cells in enumerate(self.rows):
            yield from self._line(line, cells, colors.text, written[line])
        if self.more:
            at = self.cell(self.lines - 1, 1)
            yield write(
                self.more, at, colors.quiet, anchor="right", width=region.width - 3 * GAP, opacity=written[-1]
            )

    def _line(self, line: int, cells: Cells, color: str, opacity: float) -> Iterable[Mark]:
        for column, text in enumerate(cells):
            yield write(text, self.cell(line, column), color, self.size, "right", opacity=opacity)
