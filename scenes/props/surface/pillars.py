"""What the bowl is built from: slices of the cost, guides along each knob, and pillars as tall as a line's cost."""

from collections.abc import Callable, Iterable

import numpy as np

from fitreel.core.dataset import Floats
from fitreel.scenes.world.bowl import SideOrbit
from fitreel.stage.frame.geometry import head_of, heading, segments
from fitreel.stage.frame.look import theme
from fitreel.stage.frame.theme import landscape_color, mix
from fitreel.stage.live import Dial, Live, now, stagger
from fitreel.stage.marks import Discs, Mark, Stroke
from fitreel.stage.orbit import Orbit
from fitreel.stage.part import Depth, Part
from fitreel.stage.terrain.line_landscape import CIRCLE


class Pillar(Part):
    layer = Depth.ERRORS

    def __init__(self, orbit: Orbit, weights: Live[Floats]) -> None:
        super().__init__()
        self.orbit, self.weights = orbit, weights

    def compose(self) -> Iterable[Mark]:
        orbit, colors = self.orbit, theme()
        foot, top = (orbit.place(now(self.weights), lifted) for lifted in (0, self.drawn()))
        yield Stroke(segments([foot], [top]), colors.error, 7, clip=orbit.region)
        yield Discs(top, colors.error, 8, edge=colors.background, clip=orbit.region)


class Guides(Part):
    """Through a line's point on the floor, the way that each knob moves it, in that knob's colour."""

    layer = Depth.ERRORS

    def __init__(self, orbit: SideOrbit, weights: Callable[[], Floats]) -> None:
        super().__init__()
        self.orbit, self.weights = orbit, weights

    def compose(self) -> Iterable[Mark]:
        for held, ink in enumerate((theme().slope, theme().intercept)):
            yield Stroke(self.orbit.place(self.orbit.chord(held, self.weights()[held], 1.2), 0), ink, 4)


class Slices(Part):
    """The valley of m at each round c. Drawn in, they spread from the one that was `held`."""

    layer = Depth.ERRORS

    def __init__(self, orbit: SideOrbit, held: float, points: int) -> None:
        super().__init__()
        others = sorted((c for c in orbit.round_values(0, 12) if c != held), key=lambda c: abs(c - held))
        self.orbit, self.lines = (
            orbit,
            [line for c in others if len(line := orbit.chord(0, c, points=points))],
        )

    def compose(self) -> Iterable[Mark]:
        for line, share in zip(self.lines, stagger(self.drawn(), len(self.lines), 0.3).tolist(), strict=True):
            yield Stroke(head_of(self.orbit.place(line), share), theme().error, 3, opacity=0.7 * (share > 0))


class Scaffold(Part):
    """Rings of pillars, which rise from the inside out. `joined` draws a hoop through the tops of each ring."""

    layer = Depth.ERRORS

    def __init__(self, orbit: SideOrbit) -> None:
        super().__init__()
        self.orbit, self.radii, self.joined = orbit, np.arange(1, 5) / 4, Dial(0)

    def compose(self) -> Iterable[Mark]:
        orbit, colors, count = self.orbit, theme(), len(self.radii)
        around, tops = orbit.landscape.around, []
        inks = [mix(landscape_color(colors, radius), colors.text, 0.35) for radius in self.radii]
        for ring, (radius, risen) in enumerate(
            zip(self.radii, stagger(self.drawn(), count, 0.5), strict=True)
        ):
            lines = around(radius, heading(np.linspace(0, 2 * np.pi, 4 * ring + 5, endpoint=False) + ring))
            tops.append((orbit.place(lines, risen), min(4 * risen, 1)))
            yield Stroke(
                segments(orbit.place(lines, 0), tops[-1][0]), colors.error, 2, opacity=0.4 * tops[-1][1]
            )
        for radius, ink, joined in zip(self.radii, inks, stagger(self.joined(), count, 0.6), strict=True):
            hoop = orbit.place(around(radius, np.vstack([CIRCLE, CIRCLE[:1]])))
            yield Stroke(head_of(hoop, joined), ink, 4, opacity=float(joined > 0))
        for ink, (points, shown) in zip(inks, tops, strict=True):
            if shown:  # the outer pillars stand beyond the room, and rise into it
                yield Discs(
                    points[points[:, 1] > orbit.region.bottom], ink, 7 * shown, edge=colors.background
                )
