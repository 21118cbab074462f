"""What is drawn on a plot: dots, curves, residuals and their squares."""

from collections.abc import Callable, Iterable

import numpy as np

from fitreel.core.dataset import Floats
from fitreel.stage.frame.geometry import clip_polyline, head_of, pairs, segments
from fitreel.stage.frame.layout import PX, Region
from fitreel.stage.frame.look import theme
from fitreel.stage.frame.theme import Color, mix
from fitreel.stage.live import Live, now, stagger
from fitreel.stage.marks import Discs, Fill, Mark, Rules, Stroke
from fitreel.stage.part import Depth, Part
from fitreel.stage.plot import Plot

Function = Callable[[Floats], Floats]  # it may read dials
DASHED = (14.0, 17.0)


def dot_radius(rows: int) -> float:
    return float(np.interp(rows, (20, 100, 500), (10, 7, 4.5)))


class Dots(Part):
    layer = Depth.DOTS

    def __init__(
        self,
        plot: Plot,
        x: Live[Floats],
        y: Live[Floats],
        color: Color | None = None,
        radius: Live[float] | None = None,
        hollow: bool = False,
    ) -> None:
        super().__init__()
        self.plot, self.x, self.y, self.ink, self.hollow = plot, x, y, color or theme().data, hollow
        self.radius = radius or dot_radius(len(now(x)))
        if len(now(x)) > 100:  # so many would bury the line
            self.z_index = Depth.LINE - 0.5

    def compose(self) -> Iterable[Mark]:
        points = self.plot.point(now(self.x), now(self.y))
        from_left = np.argsort(np.argsort(points[:, 0]))
        radii = now(self.radius) * stagger(self.drawn(), len(points))[from_left]
        radii = radii * self.plot.area.inset(-PX).holds(points)
        if self.hollow:
            yield Discs(points, theme().background, radii)
            yield Discs(points, self.ink, radii, hollow=now(self.radius) / 2.6)
        else:
            yield Discs(points, self.ink, radii, edge=theme().background)


class Curve(Part):
    """y as a function of x, cut to the plot. `between` limits it to a stretch of x."""

    def __init__(
        self,
        plot: Plot,
        function: Function,
        color: Color | None = None,
        width: float = 5,
        dashed: bool = False,
        between: Live[tuple[float, float]] | None = None,
        samples: int = 160,
    ) -> None:
        super().__init__()
        self.plot, self.function, self.ink, self.thickness = plot, function, color or theme().model, width
        self.dashed, self.between, self.samples = dashed, between, samples

    def compose(self) -> Iterable[Mark]:
        low, high = now(self.between) if self.between else (self.plot.x.low, self.plot.x.high)
        x = np.linspace(low, high, self.samples)
        points = self.plot.point(x, self.function(x))
        if self.samples == 2:
            points = clip_polyline(points, self.plot.area).reshape(-1, 2)
        if len(points):
            clip = self.plot.area.inset(-self.thickness * PX)
            yield Stroke(
                head_of(points, self.drawn()),
                self.ink,
                self.thickness,
                DASHED if self.dashed else (),
                clip=clip,
            )


def straight(plot: Plot, function: Function, color: Color | None = None, width: float = 5) -> Curve:
    """A straight line, in the model's colour unless another is given."""
    return Curve(plot, function, color, width, samples=2)


def best_line(plot: Plot, function: Function) -> Curve:
    """The best fit, dashed so that colour is not the only cue. It stays visible on top of the model."""
    line = Curve(plot, function, theme().best, 5.5, dashed=True, samples=2)
    line.z_index += 0.5
    return line


class Residuals(Part):
    """The upright gap from each row to the model."""

    layer = Depth.ERRORS

    def __init__(self, plot: Plot, x: Live[Floats], y: Live[Floats], function: Function) -> None:
        super().__init__()
        self.plot, self.x, self.y, self.function = plot, x, y, function

    def ends(self) -> tuple[Floats, Floats]:
        x = now(self.x)
        return self.plot.point(x, now(self.y)), self.plot.point(x, self.function(x))

    def compose(self) -> Iterable[Mark]:
        rows, model = self.ends()
        tips = rows + (model - rows) * self.drawn()
        # Hundreds of gaps would drown the dots, so they are thinner and fainter.
        faintness = float(np.interp(len(rows), (40, 400), (0, 0.55)))
        color = mix(theme().error, theme().background, faintness)
        width = 2 if len(rows) > 60 else 3 + (self.plot.area.height > 500 * PX)
        yield Rules(segments(rows, tips), color, width, clip=self.plot.area)


def squares_on(rows: Floats, model: Floats, grown: float, room: Region) -> Floats:
    """The corners of a square on each upright gap. Those near the room's right edge open to the left."""
    sides = np.abs(model[:, 1] - rows[:, 1])
    flipped = rows[:, 0] > room.left + 0.62 * room.width  # by place, not size, so that none flips as it grows
    across = pairs(np.where(flipped, -sides, sides) * grown, 0)
    return np.stack([rows, model, model + across, rows + across], axis=1)


def square_marks(corners: Floats, room: Region) -> Iterable[Mark]:
    strength = float(np.interp(len(corners), (10, 60, 500), (1, 0.5, 0.12)))
    for square in corners:
        yield Rules(
            segments(square, np.roll(square, 1, axis=0)), theme().error, opacity=0.6 * strength, clip=room
        )
        yield Fill(square, theme().error, opacity=0.2 * strength, clip=room)


class Squares(Residuals):
    """A true square on each residual."""

    layer = Depth.AREA

    def compose(self) -> Iterable[Mark]:
        return square_marks(squares_on(*self.ends(), self.drawn(), self.plot.area), self.plot.area)
