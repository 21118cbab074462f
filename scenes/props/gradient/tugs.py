"""Each row's pull on the line, and what they add up to."""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from fitreel.core.dataset import Floats
from fitreel.scenes.world.scatter import on_top
from fitreel.scenes.world.world import World
from fitreel.stage.frame.geometry import head_of, heading
from fitreel.stage.frame.layout import GAP, LEFT, PX, RIGHT, UP, Region
from fitreel.stage.frame.look import theme
from fitreel.stage.frame.theme import mix
from fitreel.stage.live import Dial, blend, phase
from fitreel.stage.markers import arrow
from fitreel.stage.marks import Discs, Fill, Mark, Stroke
from fitreel.stage.part import Depth, Part
from fitreel.stage.series import DASHED, Residuals
from fitreel.stage.text import width_of, write

_MOST_ARROWS = 60


class Tugs(Residuals):
    """An arrow from the line to each row. `levered` makes each as thick as its row is far from the pivot."""

    def __init__(self, world: World) -> None:
        x, y = world.scene.x, world.scene.y
        rows = np.argsort(x)[:: len(x) // _MOST_ARROWS + 1]
        super().__init__(world.scatter, x[rows], y[rows], world.heights)
        levers = np.abs(world.knobs.ruled(x[rows]))
        self.levers, self.levered, self.thickness = (
            levers / levers.max(),
            Dial(),
            5.0 if len(rows) < 30 else 3.0,
        )
        on_top(self)

    def compose(self) -> Iterable[Mark]:
        colors, levered = theme(), self.levered()
        for row, model, lever in zip(*self.ends(), self.levers.tolist(), strict=True):
            short = min(16 * PX, abs(row[1] - model[1]))
            tip = blend(model, row - np.sign(row[1] - model[1]) * short * UP, self.drawn())
            width = self.thickness * blend(1.0, 0.3 + 1.9 * lever, levered)
            yield from arrow(model, tip, mix(colors.error, colors.slope, levered), width, self.plot.area)


class Turning(Part):
    """A curved arrow beside a point, upwards for a positive `way`."""

    layer = Depth.MARKER

    def __init__(self, at: Floats, way: float) -> None:
        super().__init__()
        self.arc = at + 150 * PX * (heading(way * np.linspace(-0.55, 0.55, 20)) - RIGHT)

    def compose(self) -> Iterable[Mark]:
        arc = head_of(self.arc, max(self.drawn(), 0.06))
        yield Stroke(arc, theme().slope, 11)
        way = arc[-1] - arc[max(len(arc) - 4, 0)]
        if length := float(np.hypot(*way)):
            yield from arrow(
                arc[-1] - way / length * 30 * PX, arc[-1] + way / length * 44 * PX, theme().slope, 11
            )[1:]


class Strips(Part):
    """The square on one error. As `closed` turns, the error shrinks a little, and the two strips that it loses show."""

    def __init__(self, room: Region, name: str, lost: str) -> None:
        super().__init__()
        side = 0.8 * min(room.width, room.height)
        self.square, self.title, self.closed = Region.around(room.center, side, side), name, Dial()
        self.lost = lost

    def compose(self) -> Iterable[Mark]:
        whole, colors, closed = self.square, theme(), self.closed()
        left = replace(
            whole,
            bottom=whole.bottom + 0.12 * closed * whole.height,
            right=whole.right - 0.12 * closed * whole.width,
        )
        yield Fill(left.corners, colors.error, opacity=0.3)
        yield Stroke(left.corners, colors.error, 3, closed=True)
        yield Stroke(left.corners[[0, 3]], colors.error, 9)
        for strip in (
            replace(left, top=left.bottom, bottom=whole.bottom),
            replace(left, left=left.right, right=whole.right),
        ):
            yield Stroke(strip.corners, colors.error, 3, DASHED, closed=True, opacity=phase(closed, 0, 0.2))
            is_turned = strip.height > strip.width and width_of(self.lost, "small") > 0.11 * whole.width
            yield write(
                self.lost,
                strip.center,
                colors.text,
                "body",
                width=left.width if is_turned or strip.width > strip.height else 0.11 * whole.width,
                angle=np.pi / 2 * is_turned,
                opacity=phase(closed, 0.85, 1),
            )
        yield Stroke(np.array([left.at(-0.25, 0), left.at(0, 0)]), colors.model, 7)
        yield Discs(whole.at(0, 1), colors.data, 14, edge=colors.background)
        yield write(
            self.title,
            whole.at(0, 0.55) + GAP * LEFT,
            colors.error,
            "value",
            "right",
            bold=True,
            width=whole.width / 2,
        )
