"""The bowl's map as x is rescaled, turned so that the valley lies level, and x as it is then counted."""

from collections.abc import Callable, Iterable
from dataclasses import replace

import numpy as np

from fitreel.core.dataset import Floats
from fitreel.core.rounding import tidy
from fitreel.core.studies.scaling import Rescaling
from fitreel.scenes.props.shared.bands import RADII, bands
from fitreel.stage.axis import Axis
from fitreel.stage.frame.geometry import pairs, segments
from fitreel.stage.frame.layout import DOWN, GAP, LEFT, PX, Region
from fitreel.stage.frame.look import theme
from fitreel.stage.frame.theme import mix
from fitreel.stage.marks import Discs, Fill, Mark, Rules
from fitreel.stage.numbers import number, power_of
from fitreel.stage.part import Depth, Part
from fitreel.stage.terrain.line_landscape import CIRCLE
from fitreel.stage.text import Maths, width_of, write

_TO_SCALE = 4.0  # a valley longer than this for its width is drawn wider, or it would be a hair
_START = 0.82  # of the way to the rim


class NeedleMap(Part):
    layer = Depth.AREA

    def __init__(
        self, room: Region, tallest: float, rescaling: Callable[[], Rescaling], start: Floats
    ) -> None:
        super().__init__()
        self.room, self.tallest, self.rescaling, self.start = room, tallest, rescaling, start

    def is_widened(self) -> bool:
        return self.rescaling().elongation > 1.15 * _TO_SCALE

    def _half_axes(self) -> Floats:
        true = self.rescaling().elongation
        drawn = min(true, _TO_SCALE * (true / _TO_SCALE) ** 0.24, 40)
        length = min(self.room.width, self.tallest * drawn) / 2
        return np.array([length, length / drawn])

    def place(self, lines: Floats) -> Floats:
        return (
            self.room.center + _START * self.rescaling().in_the_valley(lines, self.start) * self._half_axes()
        )

    def compose(self) -> Iterable[Mark]:
        return bands([self.room.center + radius * CIRCLE * self._half_axes() for radius in RADII])


def _reading(rescaling: Rescaling, mark: float) -> str:
    """A mark of the ruler, as x is counted after this rescaling."""
    shift, stretch = rescaling.to_ruler[:, 1].tolist()
    figures = 3 + max(power_of(shift / stretch), 0)
    marks_from_zero = round(shift / stretch + mark, 9)  # or a zero would read as its rounding error
    return number(tidy(marks_from_zero * stretch, figures), figures)


class Counting(Part):
    """The rows' x on a strip, with the ruler's first marks numbered as x is now counted."""

    layer = Depth.AXES

    def __init__(self, room: Region, x: Floats, rescaling: Callable[[], Rescaling]) -> None:
        super().__init__()
        self.room, self.rescaling, self.ruled = room, rescaling, rescaling().knobs.ruled(x)
        self.axis = Axis.around([*self.ruled, 0, 1], pad=0.12)
        self.marks_at = np.array([mark for mark, _ in self.axis.ticks(room.width / 2, most=3)])
        on_the_way = [Rescaling(rescaling().knobs, share, share) for share in (0, 0.3, 0.7)]
        readings = [_reading(each, mark) for each in on_the_way for mark in self.marks_at]
        while len(self.marks_at) > 1 and any(width_of(each, bold=True) > self._width for each in readings):
            self.marks_at = self.marks_at[::2]

    @property
    def _width(self) -> float:
        """For a mark's number. The last may have to stand wholly at the left of its mark, clear of the x."""
        spacing = self.room.width * float(np.diff(self.marks_at).min(initial=self.axis.span)) / self.axis.span
        return (spacing - 2.5 * GAP) / 1.5

    def compose(self) -> Iterable[Mark]:
        colors = theme()
        dots, strip = self.room.rows(1, 2, gap=0)
        yield Discs(
            pairs(dots.left + self.axis.share(self.ruled) * dots.width, dots.center[1]),
            colors.data,
            8,
            edge=colors.background,
        )
        yield Fill(strip.corners, mix(colors.background, colors.quiet, 0.13))
        yield write(Maths("x"), strip.at(1, 0.5) + GAP * LEFT, None, "title")
        for mark in self.marks_at.tolist():
            top = strip.at(float(self.axis.share(mark)), 1)
            yield Rules(segments(top, top + 14 * PX * DOWN)[None], colors.text, 3)
            yield write(
                _reading(self.rescaling(), mark),
                top + 26 * PX * DOWN,
                None,
                "large",
                "top",
                bold=True,
                width=self._width,
                within=replace(strip, right=strip.right - 2 * GAP),
            )
