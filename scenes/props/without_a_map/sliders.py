"""A curve's knobs as sliders, each beside the shape that it adds to the curve."""

from collections.abc import Callable, Iterable, Sequence

import numpy as np

from fitreel.core.dataset import Floats
from fitreel.stage.frame.geometry import pairs, rounded, segments
from fitreel.stage.frame.layout import GAP, PX, Region
from fitreel.stage.frame.look import em, theme
from fitreel.stage.live import Dial, blend, phase
from fitreel.stage.markers import arrow
from fitreel.stage.marks import Discs, Fill, Mark, Stroke
from fitreel.stage.part import Depth, Part, Sketch
from fitreel.stage.text import Maths, width_of, write

_LEAST_SPAN = 0.3  # of the longest travel, so that a knob which hardly moves is not magnified to look busy


class Sliders(Part):
    """Each has a scale of its own, which holds its column of `held`. The `foot` is for the names of arrows.

    `names` and `shapes` have a row for before they are `rescaled`, and one for after. `rest` names any not shown.
    """

    layer = Depth.LINE

    def __init__(
        self,
        room: Region,
        foot: Region,
        values: Callable[[], Floats],
        held: Floats,
        names: Sequence[Sequence[str]],
        shapes: Floats,
        rest: str,
    ) -> None:
        super().__init__()
        self.values, self.names, self.shapes, self.rest, self.rescaled = values, names, shapes, rest, Dial()
        self.count = len(names[0])
        self.room, self.foot = room, foot
        self.pitch = min(room.height / (self.count + 0.6 * bool(rest)), 6.6 * em("small"))
        self.levels = room.top - self.pitch * (np.arange(self.count) + 0.5)
        self.named = max(width_of(name, self._size(name)) for row in names for name in row)
        self.icons = room.left + self.named + 0.8 * GAP + np.array([0, 2.4 * em("small")])
        self.track = self.icons[1] + 1.2 * GAP, room.right - GAP / 2
        held = held[:, : self.count]
        travel = np.ptp(held, axis=0)
        self.spans = 1.06 * np.maximum(travel, _LEAST_SPAN * travel.max())
        self.lows = held.min(axis=0) - (self.spans - travel) / 2

    def _size(self, name: str) -> float:
        return min(em("title" if isinstance(name, Maths) else "body"), 0.8 * self.pitch)

    def places(self, values: Floats) -> Floats:
        shares = ((values[: self.count] - self.lows) / self.spans).clip(0, 1)
        return pairs(np.interp(shares, (0, 1), self.track), self.levels)

    def compose(self) -> Iterable[Mark]:
        colors, rescaled, left = theme(), self.rescaled(), self.room.left
        shapes = blend(self.shapes[0], self.shapes[1], rescaled)[: self.count]
        half = min(0.3 * self.pitch, 1.2 * em("small"))
        heights = self.levels[:, None] + 0.9 * half * shapes
        tiles = [
            Region.around((self.icons.mean(), level), np.ptp(self.icons), 2 * half) for level in self.levels
        ]
        for tile in tiles:
            yield Fill(rounded(tile.inset(-8 * PX), 10), colors.grid, opacity=0.6)
        yield Stroke(
            pairs(np.linspace(self.icons[0], self.icons[1], shapes.shape[1]), heights), colors.model, 4
        )
        yield Stroke(pairs(self.track, self.levels[:, None]), colors.quiet, 4, opacity=0.45)
        yield Discs(self.places(self.values()), colors.slope, 15, edge=colors.background)
        for name, level in zip(self.names[rescaled > 0.5], self.levels, strict=True):
            at = left + self.named, level
            yield write(name, at, None, self._size(name), "right", opacity=abs(2 * rescaled - 1))
        if self.rest:
            at = left, self.levels[-1] - 0.8 * self.pitch
            yield write(self.rest, at, colors.quiet, anchor="left", width=self.room.width)

    def arrows(self, start: Floats, move: Floats, name: str, line: int) -> Part:
        """How far each knob would move, to scale, and their `name` on the first or second `line` of the foot."""
        ink, cell = (theme().text, theme().model)[line], self.foot.rows(1, 1, gap=0)[line]
        beside = pairs(0, min(0.3 * self.pitch, 30 * PX) * (1 - 2 * line))
        tails, tips = self.places(start) + beside, self.places(start + move) + beside

        def marks() -> Iterable[Mark]:
            for tail, tip in segments(tails, blend(tails, tips, part.drawn())):
                yield from arrow(tail, tip, ink, 6)
            shown = phase(part.drawn(), 0, 0.5)
            yield write(name, cell.at(0.5, 0.5), ink, "body", bold=True, width=cell.width, opacity=shown)

        part = Sketch(marks, Depth.MARKER)
        return part
