"""A contour map that follows x through its scaling, from a needle to a round bowl."""

import math
from collections.abc import Callable, Iterable

import numpy as np
from numpy.typing import ArrayLike

from fitreel.core.dataset import Floats
from fitreel.core.studies.scaling import Rescaling
from fitreel.stage.axis import Axis
from fitreel.stage.contour_map import ring_marks, ring_shares
from fitreel.stage.frame.geometry import pairs
from fitreel.stage.frame.layout import GAP, Region
from fitreel.stage.frame.look import theme
from fitreel.stage.live import Derived, Dial, blend
from fitreel.stage.marks import Mark
from fitreel.stage.numbers import number
from fitreel.stage.plot import Plot
from fitreel.stage.text import width_of, write

_RINGS = 12
_ANGLES = np.linspace(-np.pi / 2, np.pi / 2, 61)
# A needle is drawn no thinner than this, if stretching one axis can help it, and a centred one this.
_THINNEST, _THINNEST_CENTRED = 16, 7


class NeedleMap(Plot):
    """Lines are given as standardised weights. `note` words the stretch of the axis that it names."""

    def __init__(
        self,
        region: Region,
        rescaling: Callable[[], Rescaling],
        start: Floats,
        names: Callable[[], tuple[str, str]],
        note: Callable[[str, str], str],
    ) -> None:
        self.rescaling, self.names, self.note = rescaling, names, note
        self.raw = Rescaling(rescaling().standard)
        self.best = self.raw.standard.best
        self.reach = 1.15 * float(np.hypot(*(start - self.best)))
        self.spread = Dial(1)
        self._shape = 1.0
        axes = Derived(self._axes)
        stops = (self._axes(Rescaling(self.raw.standard, centred))[1] for centred in np.linspace(0, 1, 9))
        gutter = (
            max(width_of(text) for axis in stops for _, text in axis.ticks(region.height / 1.5, True)) + GAP
        )
        area = Plot(region, *self._axes(), gutter=gutter).area
        self._shape = area.width / area.height
        super().__init__(region, lambda: axes()[0], lambda: axes()[1], grid=False, gutter=gutter)

    def widening(self, at: Rescaling) -> float:
        """How many times more room a unit of slope gets than a unit of height. It ends at 1."""
        raw, centred = self.raw, Rescaling(self.raw.standard, centred=1)
        most = math.log(max(_THINNEST / math.hypot(1, raw.offset), 2.5)), math.log(_THINNEST_CENTRED)
        first, second = np.clip(np.log([raw.size, centred.size]), np.negative(most), most)
        return at.size / math.exp(blend(first, second, at.centred) * (1 - at.divided))

    def _axes(self, at: Rescaling | None = None) -> tuple[Axis, Axis]:
        at = at or self.rescaling()
        stretch, (height, slope) = self.widening(at), at.knobs(self.best)
        up = self.reach * max(math.hypot(1, at.offset), stretch / at.spread / self._shape)
        # Round a needle there is room for a run to swing wide. Round a bowl it has to be made.
        up *= 1 + 1.6 * (1 - at.centred) / (self.raw.size + 1 / self.raw.size - 1 + abs(self.raw.offset) / 2)
        across = up * self._shape / stretch
        slope_name, height_name = self.names()
        return (
            Axis(slope - across, slope + across, slope_name, theme().slope),
            Axis(height - up, height + up, height_name, theme().intercept),
        )

    def place(self, lines: ArrayLike) -> Floats:
        return self.area.center + (np.asarray(lines) - self.best) @ self._to_scene()

    def _to_scene(self) -> Floats:
        scales = np.array([self.area.width / self.x.span, self.area.height / self.y.span])
        return self.rescaling().knobs(np.eye(2))[:, ::-1] * scales

    def _outlines(self) -> Floats:
        """Ellipses cut short outside the map. They are evenly spaced in a bowl, and ever wider round a needle."""
        area = self.area
        _, (length, width), ways = np.linalg.svd(self._to_scene())
        corners = (area.corners - area.center) @ ways.T
        farthest = float(np.hypot(*(corners / (length, width)).T).max())
        growth = math.log(max(farthest / (2.2 * self.reach), 1.001)) * 1.3
        radii = farthest * np.expm1(growth * ring_shares(_RINGS))[:, None] / np.expm1(growth)
        along = np.minimum(radii * length, area.width + area.height) * np.sin(_ANGLES)
        aside = width * np.sqrt(np.maximum(radii**2 - (along / length) ** 2, 0))
        side = pairs(along, aside)
        return area.center + np.concatenate([side, -side], axis=1) @ ways

    def compose(self) -> Iterable[Mark]:
        yield from ring_marks([[ring] for ring in self._outlines()], self.area, self.spread())
        yield from super().compose()
        stretch = self.widening(self.rescaling())
        factor = number(max(stretch, 1 / stretch), 2)
        if factor != "1":
            room = self.region.columns(3, 2)[0]
            text = self.note("across" if stretch > 1 else "up", factor)
            yield write(text, room.at(0, 0), theme().quiet, anchor="bottom-left", within=room)
