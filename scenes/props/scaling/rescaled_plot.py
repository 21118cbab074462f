"""The data's plot while x is being scaled, with the place where x is 0."""

from collections.abc import Callable, Iterable

import numpy as np

from fitreel.core.dataset import Floats
from fitreel.core.studies.scaling import Rescaling
from fitreel.stage.axis import Axis
from fitreel.stage.frame.layout import GAP, PX, Region
from fitreel.stage.frame.look import theme
from fitreel.stage.live import Derived, Dial, Live, now
from fitreel.stage.marks import Discs, Mark, Rules
from fitreel.stage.part import Depth, Part, Sketch
from fitreel.stage.plot import Plot
from fitreel.stage.text import width_of


class RescaledPlot(Plot):
    """As `widened` goes from 0 to 1, it zooms out to hold 0, and these lines' heights there."""

    def __init__(
        self,
        region: Live[Region],
        rescaling: Callable[[], Rescaling],
        x: Floats,
        y: Floats,
        lines: Floats,
        x_name: Callable[[], str],
        y_name: str,
    ) -> None:
        self.rescaling, self.widened = rescaling, Dial(0)
        self.u = Derived(lambda: rescaling().u(x))

        def across() -> Axis:
            near, far = (Axis.around(values, x_name(), 0.07) for values in (self.u(), np.append(self.u(), 0)))
            return near.toward(far, self._zoom())

        def up(at: Rescaling) -> Axis:
            return Axis.around(np.append(y, at.knobs(lines)[:, 0]), y_name, 0.12)

        near = Axis.around(y, y_name, 0.12)
        stops = [near, *(up(Rescaling(rescaling().standard, centred)) for centred in np.linspace(0, 1, 9))]
        ticks = (text for axis in stops for _, text in axis.ticks(now(region).height / 1.5, upright=True))
        super().__init__(
            region,
            Derived(across),
            Derived(lambda: near.toward(up(rescaling()), self._zoom())),
            gutter=max(map(width_of, ticks)) + GAP,
        )

    def _zoom(self) -> float:
        """By equal factors in equal times, since 0 may be a million spreads away."""
        growth = np.log(2 + abs(self.rescaling().offset))
        return float(np.expm1(growth * self.widened()) / np.expm1(growth))

    def intercept(self, line: Callable[[], Floats]) -> Part:
        """An upright at 0, and a dot where the line crosses it."""

        def marks() -> Iterable[Mark]:
            colors, area = theme(), self.area
            ends = self.point(0, [self.y.low, self.y.high])
            yield Rules(ends[None], colors.intercept, opacity=0.6, clip=area)
            at = self.point(0, self.rescaling().knobs(line())[0])
            if area.inset(-PX).holds(at):
                yield Discs(at, colors.intercept, 12, edge=colors.background)

        return Sketch(marks, Depth.MARKER)
