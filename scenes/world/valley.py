"""A score against one knob, with a ball on it."""

from collections.abc import Callable, Iterable
from dataclasses import replace

import numpy as np

from fitreel.core.dataset import Floats
from fitreel.scenes.world.chart import Chart
from fitreel.stage.axis import Axis
from fitreel.stage.frame.layout import DOWN, GAP, PX, Region
from fitreel.stage.frame.look import em, symbols, theme
from fitreel.stage.live import Live, now
from fitreel.stage.markers import Ball
from fitreel.stage.marks import Letters, Mark, Stroke
from fitreel.stage.part import Part
from fitreel.stage.series import Curve, Function
from fitreel.stage.text import Maths, write


class Valley(Chart):
    """`curve` is a part of its own. An axis without a name is that of m."""

    def __init__(self, room: Region, knob: Axis, score: Function, name: str, samples: int = 160) -> None:
        scores = score(np.linspace(knob.low, knob.high, 101))
        top = 1.08 * float(scores.max())
        bottom = min(0, float(scores.min()) - 0.07 * top)  # a ball on the floor stays clear of the ticks
        knob = replace(knob, label=knob.label or symbols().m)
        super().__init__(room, knob, Axis(bottom, top, name, theme().error))
        self.score, self.curve = score, Curve(self, score, theme().error, 6, samples=samples)

    def compose(self) -> Iterable[Mark]:
        for mark in super().compose():
            if isinstance(mark, Letters) and mark.text == symbols().m:
                corner = self.region.at(1, 0) + 0.6 * GAP * DOWN
                yield write(
                    Maths(mark.text),
                    corner,
                    theme().slope,
                    1.2 * em("title"),
                    "bottom-right",
                    opacity=mark.opacity,
                )
            else:
                yield mark

    def along(self, share: float) -> float:
        """The knob's setting this far along the axis."""
        return self.home[0].low + share * self.home[0].span

    def on_curve(self, setting: float | Floats) -> Floats:
        return self.point(setting, self.score(np.asarray(setting)))

    def ball(self, setting: Live[float]) -> Ball:
        return Ball(lambda: self.on_curve(now(setting)), None, 19, lambda: self.area, lit=True)


class Tangent(Part):
    """It touches a valley at `setting`, and keeps its length on screen as it tilts."""

    def __init__(self, valley: Valley, setting: Callable[[], float], steepness: Callable[[], float]) -> None:
        super().__init__()
        self.valley, self.setting, self.steepness = valley, setting, steepness

    def compose(self) -> Iterable[Mark]:
        valley, area = self.valley, self.valley.area
        along = np.array([area.width / valley.x.span, self.steepness() * area.height / valley.y.span])
        half, at = along / np.hypot(*along) * 210 * PX * self.drawn(), valley.on_curve(self.setting())
        yield Stroke(np.array([at - half, at + half]), theme().text, 4.5, clip=area.inset(-GAP / 3))
