"""Lines tried on the floor of the 3D view: guides to their two weights, and pillars as tall as their costs."""

from collections.abc import Iterable

import numpy as np

from fitreel.core.dataset import Floats
from fitreel.stage.frame.geometry import head_of, heading, segments
from fitreel.stage.frame.look import theme
from fitreel.stage.frame.theme import landscape_color, mix
from fitreel.stage.live import Dial, Live, now, stagger
from fitreel.stage.marks import Discs, Mark, Stroke
from fitreel.stage.orbit import Orbit
from fitreel.stage.part import Depth, Part
from fitreel.stage.series import DASHED
from fitreel.stage.terrain.line_landscape import CIRCLE


class Pillar(Part):
    layer = Depth.ERRORS

    def __init__(self, orbit: Orbit, weights: Live[Floats]) -> None:
        super().__init__()
        self.orbit, self.weights = orbit, weights

    def compose(self) -> Iterable[Mark]:
        orbit, colors = self.orbit, theme()
        foot, top = (orbit.place(now(self.weights), lifted) for lifted in (0, self.drawn()))
        yield Stroke(segments([foot], [top]), colors.error, 5, clip=orbit.region)
        yield Discs(top, colors.error, 8, edge=colors.background, clip=orbit.region)


class Guides(Pillar):
    """From a line's point on the floor to each axis, in that weight's colour."""

    def compose(self) -> Iterable[Mark]:
        orbit, colors = self.orbit, theme()
        across, back = at = orbit.on_floor(now(self.weights))
        for end, ink in (
            ((across, orbit.floor.bottom), colors.slope),
            ((orbit.floor.left, back), colors.intercept),
        ):
            yield Stroke(orbit.view().project(np.array([end, at]), 0.0), ink, 3, DASHED, clip=orbit.region)


class Scaffold(Part):
    """Rings of pillars, which rise from the inside out. `joined` draws a hoop through the tops of each ring."""

    layer = Depth.ERRORS

    def __init__(self, orbit: Orbit) -> None:
        super().__init__()
        self.orbit, self.radii, self.joined = orbit, np.arange(1, 5) / 4, Dial(0)

    def compose(self) -> Iterable[Mark]:
        orbit, colors, count = self.orbit, theme(), len(self.radii)
        weights, tops = orbit.landscape.weights, []
        inks = [mix(landscape_color(colors, radius), colors.text, 0.35) for radius in self.radii]
        for ring, (radius, risen) in enumerate(
            zip(self.radii, stagger(self.drawn(), count, 0.5), strict=True)
        ):
            lines = weights(radius * heading(np.linspace(0, 2 * np.pi, 4 * ring + 5, endpoint=False) + ring))
            tops.append((orbit.place(lines, risen), min(4 * risen, 1)))
            yield Stroke(
                segments(orbit.place(lines, 0), tops[-1][0]), colors.error, 2, opacity=0.4 * tops[-1][1]
            )
        for radius, ink, joined in zip(self.radii, inks, stagger(self.joined(), count, 0.6), strict=True):
            hoop = orbit.place(weights(radius * np.vstack([CIRCLE, CIRCLE[:1]])))
            yield Stroke(head_of(hoop, joined), ink, 4, opacity=float(joined > 0))
        for ink, (points, shown) in zip(inks, tops, strict=True):
            yield Discs(points, ink, 7 * shown, edge=colors.background)
