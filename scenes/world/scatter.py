"""The data's plot, and what is drawn on it: the line, the ruler, and the marks of the two knobs."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any, TypeVar

import numpy as np
from numpy.typing import ArrayLike

from fitreel.core.dataset import Floats
from fitreel.core.studies.shared.knobs import Knobs
from fitreel.scenes.world.chart import Chart
from fitreel.stage.axis import Axis
from fitreel.stage.frame.geometry import pairs, rounded, segments
from fitreel.stage.frame.layout import GAP, PX, Region
from fitreel.stage.frame.look import em, theme
from fitreel.stage.frame.theme import Color, mix
from fitreel.stage.live import Dial, Live, blend, phase
from fitreel.stage.marks import Discs, Fill, Mark, Rules, Stroke
from fitreel.stage.motion import Turn
from fitreel.stage.part import Depth, Part
from fitreel.stage.series import Curve, Dots, Function, dot_radius
from fitreel.stage.text import LEADING, Maths, width_of, write

RULER_HEIGHT = 62 * PX
_OVER_THE_REST = 20
_UNDER_THE_DOTS = 0.148  # the share of the heights that the world leaves free
OnIt = TypeVar("OnIt", bound=Part)


def on_top(part: OnIt) -> OnIt:
    """The scatter and all that stands on it stay put when the view moves, over whatever is the subject."""
    part.fixed_in_frame, part.z_index = True, part.z_index + _OVER_THE_REST
    return part


def full_radius(rows: int) -> float:
    """Of a dot, while the scatter fills the frame."""
    return 1.25 * dot_radius(rows)


class Scatter(Chart):
    """`note` admits that only some of the rows are drawn. A scene that draws others turns `admitting` off.

    It shares a line with the name of x, unless it stands `apart`.
    """

    headroom = 0.14  # while it is an inset, lines are tried that miss by far

    def __init__(self, room: Region, x: Axis, y: Axis, note: str = "", apart: bool = False) -> None:
        self.note, self.name_share, self.admitting = note, 0.6 if note and not apart else 1.0, Dial(1)
        self._note_line = LEADING * em("small") * bool(note and apart)
        self.spread = Dial(0)  # at 1, it is an inset with room for ticks
        super().__init__(room, x, y)
        on_top(self)

    @property
    def region(self) -> Region:
        room = super().region
        return (
            replace(room, bottom=room.bottom + self._note_line * self.detail()) if self._note_line else room
        )

    @property
    def dials(self) -> list[Dial]:
        return [*super().dials, self.spread]

    def glide_to(self, room: Region, detail: float = 1.0, **timing: Any) -> Turn:
        gliding = super().glide_to(room, detail, **timing)
        gliding.goals[self.spread] = 0
        return gliding

    def spread_over(self, room: Region, **timing: Any) -> Turn:
        """It becomes an inset whose ticks, too, stand in this room."""
        line = em("small")
        area = Region(room.left + self.gutter, room.bottom + 2.2 * line, room.right, room.top - 1.1 * line)
        gliding = self.glide_to(area, 0, **timing)
        gliding.goals[self.spread] = 1
        return gliding

    def _heights(self) -> Axis:
        """A low plot reaches further down, so that the ruler hides no dot."""
        heights, high = super()._heights(), self.region.height - 3.5 * LEADING * em("small")
        needed = min((RULER_HEIGHT + 0.6 * GAP) / max(high, GAP), 0.4)
        lower = max(needed - _UNDER_THE_DOTS, 0) / (1 - needed) * self.lettering()
        return replace(heights, low=heights.low - lower * heights.span)

    def nearness(self) -> float:
        return max(self.detail(), 0.7 * self.spread())

    def _inset_scales(self, opacity: float) -> Iterable[Mark]:
        area, colors = self.area, theme()
        if self.x.shift or self.y.shift:  # such ticks would mislead without the axes' names
            return
        for value, label in self.y.ticks(area.height, upright=True, most=5):
            at = self.point(self.x.low, value) - (0.6 * GAP, 0)
            if width_of(label) < self.gutter + GAP and at[1] < area.top - em("small") / 3:
                yield write(label, at, colors.quiet, anchor="right", opacity=opacity)
        for value, label in self.x.ticks(area.width, most=4, spare=lambda label: (width_of(label) / 2,) * 2):
            foot = self.point(value, self.y.low)
            yield Rules(segments(foot, foot - (0, GAP / 4))[None], colors.quiet, opacity=opacity)
            yield write(label, foot - (0, 0.65 * em("small")), colors.quiet, anchor="top", opacity=opacity)
        over = replace(area, left=area.left - self.gutter, top=area.top + 1.1 * em("small"))
        for axis, room, corner in ((self.y, over, (0, 1)), (self.x, area.inset(GAP / 2), (1, 0))):
            yield write(
                axis.label, room.at(*corner), colors.quiet, anchor=corner, within=room, opacity=opacity
            )

    def compose(self) -> Iterable[Mark]:
        yield Fill(
            rounded(self.region.inset(-GAP), 18),
            theme().background,
            opacity=0.9 * phase(self.detail(), 0.3, 0),
        )
        yield from super().compose()
        if opacity := phase(self.spread(), 0.9, 1):
            yield from self._inset_scales(opacity)
        if self.note and self.lettering():
            corner, width = super().region.at(0, 0), self.region.width * (1 if self._note_line else 0.38)
            yield write(
                self.note,
                corner,
                theme().quiet,
                anchor="bottom-left",
                width=width,
                opacity=self.lettering() * self.admitting(),
            )

    def above_the_ruler(self) -> Region:
        inside = self.inside()
        return replace(inside, bottom=inside.bottom + RULER_HEIGHT * self.detail())

    def dots(
        self,
        x: Live[Floats],
        y: Live[Floats],
        among: int,
        color: Color | None = None,
        hollow: bool = False,
        larger: float = 1.0,
    ) -> Dots:
        """Sized for a plot of so many rows."""
        full = larger * full_radius(among)
        return on_top(Dots(self, x, y, color, lambda: full * blend(0.52, 1.0, self.nearness()), hollow))

    def clearing(
        self, width: float, height: float, taken: ArrayLike, near: ArrayLike | None = None
    ) -> Floats:
        """The middle of the emptiest place for a box, as the plot now stands."""
        room = self.above_the_ruler().inset(width / 2 + GAP, height / 2 + GAP)
        shares = np.stack(np.meshgrid(np.linspace(0, 1, 21), np.linspace(0, 1, 11)), axis=-1).reshape(-1, 2)
        places = room.at(0, 0) + shares * (max(room.width, 0), max(room.height, 0))
        apart = np.maximum(np.abs(places[:, None] - np.asarray(taken)) - (width / 2, height / 2), 0)
        crowding = np.exp(-np.hypot(apart[..., 0], apart[..., 1]) / GAP).sum(axis=1)
        away = np.hypot(*(places - np.asarray(self.area.at(0.5, 0.8) if near is None else near)).T)
        best: Floats = places[np.argmin(crowding + 0.1 * away)]
        return best


class ModelLine(Curve):
    """The model, with a glow that makes it the brightest thing on the plot."""

    plot: Scatter

    def __init__(self, plot: Scatter, function: Function, samples: int = 2) -> None:
        super().__init__(plot, function, width=6, samples=samples)
        on_top(self)

    def compose(self) -> Iterable[Mark]:
        for line in super().compose():
            assert isinstance(line, Stroke)
            detail = self.plot.nearness()
            yield replace(line, width=17, opacity=0.13 * detail)
            yield replace(line, width=blend(4.0, 6.0, detail))


class Ruler(Part):
    """Drawn in, it unrolls along the foot of the plot."""

    layer = Depth.AXES

    def __init__(self, scatter: Scatter, knobs: Knobs) -> None:
        super().__init__()
        self.scatter, self.knobs, self.z_index = scatter, knobs, Depth.LINE + 0.2  # a line goes under it
        on_top(self)

    def compose(self) -> Iterable[Mark]:
        scatter, knobs, colors = self.scatter, self.knobs, theme()
        if not (lettering := scatter.lettering()):
            return
        area, (low, high) = scatter.area, knobs.ruled([scatter.x.low, scatter.x.high]).tolist()
        strip = replace(
            area, top=area.bottom + RULER_HEIGHT, right=blend(area.left, area.right, self.drawn())
        )
        yield Fill(strip.corners, mix(colors.background, colors.quiet, 0.13), opacity=0.9 * lettering)
        scale = Axis(low, high, whole=high - low > 1.6)
        for value, label in scale.ticks(
            area.width / 1.3,
            most=8,
            spare=lambda label: (width_of(label) / 3, 1.9 * GAP + width_of(label, "body", bold=True) / 2),
        ):
            foot = area.at(float(scale.share(value)), 0)
            opacity = lettering * phase(strip.right - foot[0], 0, GAP)
            yield Rules(segments(foot, foot + pairs(0, 16 * PX))[None], colors.text, 3, opacity=opacity)
            yield write(
                label, foot + pairs(0, 25 * PX), colors.text, "body", "bottom", bold=True, opacity=opacity
            )
        at, opacity = strip.at(1, 0.5) - (GAP, 0), lettering * phase(self.drawn(), 0.9, 1)
        yield write(Maths("x"), at, colors.text, em("title"), opacity=opacity)


class Pivot(Part):
    """Where the line stands over the ruler's zero: c."""

    layer = Depth.MARKER

    def __init__(self, scatter: Scatter, at: Callable[[], Floats]) -> None:
        super().__init__()
        self.scatter, self.at = scatter, at
        on_top(self)

    def compose(self) -> Iterable[Mark]:
        at, area, detail, ink = self.at(), self.scatter.area, self.scatter.nearness(), theme().intercept
        if area.inset(-PX).holds(at):
            yield Discs(at, ink, blend(7.0, 12.0, detail) * self.drawn(), edge=theme().background)


class Rise(Part):
    """One mark along the ruler and up to the line: m."""

    layer = Depth.ERRORS

    def __init__(self, scatter: Scatter, corners: Callable[[], Floats]) -> None:
        super().__init__()
        self.scatter, self.corners = scatter, corners
        on_top(self)

    def compose(self) -> Iterable[Mark]:
        corners, area, ink = self.corners(), self.scatter.area, theme().slope
        if opacity := self.scatter.lettering() * bool(
            area.left <= corners[0, 0] and corners[1, 0] <= area.right
        ):
            yield Fill(corners, ink, opacity=0.12 * opacity, clip=area)
            yield Stroke(corners[:2], theme().quiet, 2.5, (6, 10), opacity=opacity, clip=area)
            yield Stroke(corners[1:], ink, 7, opacity=opacity, clip=area)
