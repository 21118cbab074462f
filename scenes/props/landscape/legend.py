"""What stands beside the terrain: the cost as maths, and how each run was made."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from fitreel.core.typed import Typed
from fitreel.scenes.props.shared.written_cost import written_cost
from fitreel.stage.formula import Formula
from fitreel.stage.frame.layout import GAP, Layout, Region
from fitreel.stage.frame.look import em, theme
from fitreel.stage.frame.theme import Color
from fitreel.stage.live import Dial
from fitreel.stage.marks import Mark
from fitreel.stage.part import Depth, Part
from fitreel.stage.text import width_of, write

_COLUMN = 21 * GAP


@dataclass(frozen=True)
class Entry:
    name: str
    color: Color
    before: str  # under its name, until it has run
    after: str


def _pitch() -> float:
    return 1.2 * em("body") + 0.75 * em("small") + GAP


class Key(Part):
    """It fills rows of so many columns from the region's top. `met` and `done` count entries from the first."""

    layer = Depth.TEXT

    def __init__(self, entries: Sequence[Entry], region: Region, columns: int) -> None:
        super().__init__()
        self.entries, self.cells = entries, region.columns(*[1] * columns, gap=GAP)
        self.met, self.done = Dial(1), Dial(0)

    def compose(self) -> Iterable[Mark]:
        for index, entry in enumerate(self.entries):
            row, column = divmod(index, len(self.cells))
            cell, opacity = self.cells[column], min(max(self.met() - index, 0), 1)
            x, top = cell.left, cell.top - row * _pitch()
            detail = entry.after if index < self.done() else entry.before
            yield write(
                entry.name,
                (x, top),
                entry.color,
                "body",
                "top-left",
                bold=True,
                width=cell.width,
                opacity=opacity,
            )
            yield write(
                detail,
                (x, top - _pitch() + GAP),
                theme().quiet,
                "small",
                "bottom-left",
                width=cell.width,
                opacity=opacity,
            )


def laid_out(layout: Layout, cost: Typed, entries: Sequence[Entry]) -> tuple[Formula, Key, Region]:
    """The formula and the key, in a column at the left or else at the top, and the room that they leave."""
    stage = layout.stage
    if not layout.narrow:
        column, room = stage.columns(_COLUMN, stage.width - _COLUMN, gap=0)
        formula = written_cost(
            cost.tree,
            column.inset(0, GAP / 2).cut_bottom(max(len(entries) * _pitch() + GAP, 0.45 * column.height))[0],
        )
        return formula, Key(entries, replace(column, top=formula.region.bottom - 2 * GAP), 1), room
    widest = max(max(width_of(each.after), width_of(each.name, "body", bold=True)) for each in entries)
    columns = max(min(int((stage.width + GAP) / (widest + GAP)), len(entries)), 1)
    formula = written_cost(cost.tree, stage.cut_top(0.17 * stage.height)[0])
    under = replace(stage, top=formula.region.bottom - 1.2 * GAP)
    key, room = under.cut_top(math.ceil(len(entries) / columns) * _pitch() - GAP / 2, 0)
    return formula, Key(entries, key, columns), room
