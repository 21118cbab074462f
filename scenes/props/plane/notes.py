"""What explains the plane: one input's rise along it, its equation, a key to the dots, and one row read off."""

from collections.abc import Iterable, Sequence

import numpy as np

from fitreel.core.dataset import Floats
from fitreel.scenes.props.plane.cloud import Cloud, in_the_box, lifted
from fitreel.scenes.props.shared.predicted import PredictedPlot
from fitreel.scenes.world.tags import Tag
from fitreel.stage.frame.geometry import head_of
from fitreel.stage.frame.layout import DOWN, GAP, PX, RIGHT, UP, Region
from fitreel.stage.frame.look import em, theme
from fitreel.stage.live import Live, now, phase, stagger
from fitreel.stage.marks import Discs, Fill, Mark, Stroke
from fitreel.stage.part import Depth, Part
from fitreel.stage.text import LEADING, Maths, fitted_size, paragraph, width_of, write


class Rise(Part):
    """Through the plane's middle: a level `run` of the first input, in the box's units, and then up to the plane."""

    layer = Depth.MARKER

    def __init__(self, cloud: Cloud, run: float) -> None:
        super().__init__()
        self.cloud, self.run = cloud, run

    def corners(self) -> Floats:
        start, end = lifted(self.cloud.plane(), np.outer([-0.5, 0.5], [self.run, 0]))
        return self.cloud.box.sight().place(np.clip([start, (*end[:2], start[2]), end], -1, 1))

    def tags(self, run: str, rise: str) -> tuple[Tag, Tag]:
        """Beside its two sides, as the box now stands."""
        (start, corner, end), room = self.corners(), self.cloud.box.room
        outside = UP if end[1] < corner[1] else DOWN
        along = Tag(run, (start + corner) / 2, room, None, outside, "large", gap=1.6 * GAP, plate=True)
        at = (corner + end) / 2
        return along, Tag(rise, at, room, theme().slope, RIGHT, gap=1.2 * GAP, plate=True, clear_of=[along])

    def compose(self) -> Iterable[Mark]:
        colors, corners, drawn = theme(), self.corners(), self.drawn()
        held, _ = in_the_box(lifted(self.cloud.plane(), np.array([[[-1.0, 0], [1, 0]]])))
        yield Stroke(self.cloud.box.sight().place(held), colors.model, 6, opacity=phase(drawn, 0, 0.2))
        yield Fill(corners, colors.slope, opacity=0.3 * phase(drawn, 0.8, 1))
        for side, (ink, width, start) in enumerate([(colors.text, 4, 0.2), (colors.slope, 8, 0.6)]):
            if share := phase(drawn, start, start + 0.4):
                yield Stroke(head_of(corners[side : side + 2], share), ink, width)


class Reading(Part):
    """One plainly missed row of the plot, followed down to its prediction and across to its actual value."""

    layer = Depth.MARKER

    def __init__(self, plot: PredictedPlot) -> None:
        super().__init__()
        self.plot, values = plot, np.column_stack([now(plot.dots.x), now(plot.dots.y)])
        across, up = plot.x.share(values).T
        # Far from both axes, so that its two numbers stand apart.
        self.values = values[
            np.argmax(np.minimum(np.abs(up - across), 0.2) - np.abs(across - 0.62) - (up < 0.3))
        ]

    def tags(self, texts: Sequence[str], names: Sequence[str]) -> list[Tag]:
        (x, y), area, inks = self.plot.point(*self.values), self.plot.area, (theme().model, theme().data)
        return [
            Tag(text, at, area, ink, (1, 1), "large", note=name, plate=True)
            for text, name, at, ink in zip(
                texts, names, [(x, area.bottom), (area.left, y)], inks, strict=True
            )
        ]

    def compose(self) -> Iterable[Mark]:
        colors, area, drawn, dot = theme(), self.plot.area, self.drawn(), self.plot.point(*self.values)
        for end, ink, start in [
            ((dot[0], area.bottom), colors.model, 0.1),
            ((area.left, dot[1]), colors.data, 0.6),
        ]:
            if share := phase(drawn, start, start + 0.35):
                yield Stroke(head_of(np.array([dot, end]), share), ink, 3, (8, 10))
        miss = self.plot.point(self.values[0], self.values)
        yield Stroke(miss, colors.error, 6, opacity=phase(drawn, 0, 0.1))
        yield Discs(dot, colors.data, 13 * phase(drawn, 0, 0.1), edge=colors.background)


class WeightedSum(Part):
    """An equation with a term to a line, since names are long: each weight times its input, and the constant."""

    layer = Depth.TEXT

    def __init__(self, room: Region, heading: str, numbers: Sequence[str], names: Sequence[str]) -> None:
        super().__init__()
        self.room, self.heading, self.names = room, heading, names
        self.signs = ["−" if text.startswith("−") else "+" * bool(row) for row, text in enumerate(numbers)]
        self.numbers = [Maths(text.removeprefix("−")) for text in numbers]

    def compose(self) -> Iterable[Mark]:
        colors, room, lines = theme(), self.room, len(self.numbers) + 1
        pitch = min(room.height / lines, 1.6 * em("title"))
        longest = max(self.numbers, key=width_of)
        word = max(width_of(word) for name in self.names for word in name.split() or [""])
        spare = np.clip(room.width - word - 1.5 * GAP, 0.4 * room.width, 0.6 * room.width)
        size = fitted_size(Maths(f"+ {longest} ×"), min(1.1 * em("title"), 0.9 * pitch), spare)
        numbers_end = size + width_of(longest, size)
        names_start = numbers_end + 1.2 * size
        name_size = min(fitted_size(name, 0.68 * size, room.width - names_start) for name in self.names)
        name_size = max(name_size, em("small"))
        heading_size = fitted_size(self.heading, max(0.68 * size, em("small")), room.width, bold=True)
        width = names_start + max(width_of(name, name_size) for name in self.names)
        left = room.center[0] - min(max(width, width_of(self.heading, heading_size, True)), room.width) / 2
        levels = (room.center[1] + pitch * ((lines - 1) / 2 - np.arange(lines))).tolist()
        shares = stagger(self.drawn(), lines).tolist()

        def cell(start: float, row: int) -> Region:
            return Region(start, levels[row] - pitch / 2, room.right + PX, levels[row] + pitch / 2)

        yield from paragraph(
            self.heading, cell(left, 0), colors.model, heading_size, "left", bold=True, opacity=shares[0]
        )
        for row, (sign, number) in enumerate(zip(self.signs, self.numbers, strict=True), 1):
            base, opacity, is_weight = levels[row] - 0.27 * size, shares[row], row <= len(self.names)
            ink = colors.slope if is_weight else colors.intercept
            yield write(Maths(sign), (left, base), None, size, "bottom-left", opacity=opacity)
            yield write(number, (left + numbers_end, base), ink, size, "bottom-right", opacity=opacity)
            if is_weight:
                yield write(
                    Maths("×"), (left + numbers_end + 0.6 * size, base), None, size, "bottom", opacity=opacity
                )
                name = self.names[row - 1]
                yield from paragraph(
                    name, cell(left + names_start, row), None, name_size, "left", opacity=opacity
                )


class Key(Part):
    """A dot, a ring and perhaps a faint dot, each with its meaning: side by side in a room one line high."""

    layer = Depth.TEXT

    def __init__(self, room: Live[Region], *names: str) -> None:
        super().__init__()
        self.room, self.names = room, names

    def compose(self) -> Iterable[Mark]:
        colors, room, indent = theme(), now(self.room), LEADING * em("small")
        cells = room.rows(*[1] * len(self.names), gap=0)
        if room.height < 2 * em("small"):
            widths = [
                min(indent + width_of(name), room.width / len(self.names) - GAP / 2) for name in self.names
            ]
            width = sum(widths) + GAP * (len(widths) - 1)
            cells = Region.around(room.center, width, room.height).columns(*widths, gap=GAP)
        styles = (10, 0, 1), (8, 4, 1), (5, 0, 0.5)
        for name, cell, (radius, hollow, opacity) in zip(self.names, cells, styles, strict=False):
            x, y = cell.at(0, 0.5)
            yield Discs(np.array([x + 0.4 * indent, y]), colors.data, radius, hollow=hollow, opacity=opacity)
            yield write(name, (x + indent, y), colors.quiet, anchor="left", width=cell.width - indent + PX)
