"""What one miss costs under a loss that runs straight, beside what a square would."""

from collections.abc import Iterable

import numpy as np

from fitreel.core.dataset import Floats
from fitreel.core.losses import Huber, loss_for
from fitreel.scenes.world.chart import Chart
from fitreel.scenes.world.scatter import on_top
from fitreel.scenes.world.world import World
from fitreel.stage.axis import Axis
from fitreel.stage.frame.layout import DOWN, GAP, UP, Region
from fitreel.stage.frame.look import em, theme
from fitreel.stage.marks import Mark, Stroke
from fitreel.stage.numbers import number
from fitreel.stage.series import DASHED, Curve
from fitreel.stage.text import width_of, write


class LossCurve(Chart):
    """It reaches past these misses and δ. Its `square` follows Huber's loss up to δ, or crosses the absolute error.

    One that `is_small` has no ticks, and so names δ and its axes itself.
    """

    def __init__(self, world: World, room: Region, misses: Floats, is_small: bool = False) -> None:
        loss, label, colors = loss_for(world.training), world.scene.label, theme()
        self.loss, self.delta = loss.value, loss.delta if isinstance(loss, Huber) else 0.0
        reach = max(1.1 * float(misses.max()), (3 + 1.5 * is_small) * self.delta) or 1.0
        meeting, top = self.delta or reach / 3, 1.35 * float(loss.value(np.array(reach)))
        self._names = label("miss"), label("miss_cost"), label("square" if self.delta else "square_scaled")
        if is_small:
            room = room.cut_bottom(em("small"), gap=0.4 * GAP)[0].cut_top(em("small"), gap=0.4 * GAP)[1]
        super().__init__(room, Axis(0, reach, self._names[0]), Axis(0, top, self._names[1], colors.error))
        self.detail.value, height = not is_small, float(loss.value(np.array(meeting)))
        self._exit = meeting * (top / height) ** 0.5  # where the square leaves the chart
        self.curve = on_top(Curve(self, loss.value, colors.error, 6))
        self.square = on_top(
            Curve(self, lambda miss: height * (miss / meeting) ** 2, colors.quiet, 3, True, (0, self._exit))
        )
        on_top(self)

    def compose(self) -> Iterable[Mark]:
        yield from super().compose()
        area, colors, is_small = self.area, theme(), not self.detail()
        (miss, cost, square), size = self._names, em("small" if is_small else "large")
        if is_small:
            yield write(
                miss, area.at(1, 0) + 0.4 * GAP * DOWN, colors.quiet, "small", (1, 1), width=area.width
            )
            yield write(cost, area.at(0, 1) + 0.4 * GAP * UP, colors.error, "small", (0, 0), width=area.width)
        if self.delta:
            height = float(self.loss(np.array(self.delta))) if is_small else 0.55 * self.y.high
            foot, head = self.point(self.delta, [0, height])
            yield Stroke(np.array([foot, head]), colors.text, 2.5, () if is_small else DASHED)
            if is_small:
                yield write("δ", foot + 0.4 * GAP * DOWN, colors.text, size, (0.5, 1), bold=True)
            else:
                name = f"δ = {number(self.delta)}"
                anchor = min(0.5, (head[0] - area.left) / width_of(name, size)), 0
                yield write(name, head + GAP / 2 * UP, colors.text, size, anchor, halo=colors.background)
        drop = 0.2 * GAP + is_small * min(size, area.height / 5)  # from under the axis's name
        shares = 1 - (drop + np.array([size, 0])) / area.height  # of the height, at the name's foot and head
        left, right = self.point(self._exit * np.sqrt(shares), 0)[:, 0] + (-GAP / 2, GAP)
        is_left = left - area.left > area.right - right
        x, room = (left, left - area.left) if is_left else (right, area.right - right)
        at, shown = np.array([x, area.top - drop]), self.square.drawn()
        yield write(square, at, colors.quiet, size, (int(is_left), 1), width=room, opacity=shown)
