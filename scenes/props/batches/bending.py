"""The line's bowl, as it bends into a batch's own."""

import math
from collections.abc import Callable, Iterable
from copy import copy
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from fitreel.core.dataset import Floats
from fitreel.core.studies.batches import BatchBowl
from fitreel.scenes.props.batches.dealing import diamond
from fitreel.scenes.world.bowl import USUAL_DEPTH, Compass, SideOrbit
from fitreel.scenes.world.tags import Tag
from fitreel.scenes.world.world import World
from fitreel.stage.bowl import Bowl
from fitreel.stage.frame.geometry import where_positive
from fitreel.stage.frame.layout import DOWN, GAP, Region
from fitreel.stage.frame.look import theme
from fitreel.stage.frame.theme import Color
from fitreel.stage.live import Derived
from fitreel.stage.marks import Discs, Mark, Stroke
from fitreel.stage.orbit import Angle
from fitreel.stage.part import Depth, Part, Sketch
from fitreel.stage.series import DASHED
from fitreel.stage.terrain.grid import Grid
from fitreel.stage.terrain.line_landscape import KnobLandscape, LineLandscape

_EDGE = 1.02  # of the ground, just outside the rim that all rows make
_ALONG, _DEPTH = (
    math.radians(-72),
    0.36,
)  # the angle at which a trough lies in the frame, and its rim's height


class _BatchLandscape(LineLandscape):
    """A batch's cost up to the rim of all rows. It may run on for ever, so it is cut off square to its own axes."""

    margin = 1.5

    def __init__(self, whole: KnobLandscape, bowl: BatchBowl) -> None:
        super().__init__(bowl.problem, whole.visited, whole.height_name, whole.slope_name)
        self.bowl, self.lowest = bowl, bowl.lowest

    def cost(self, weights: ArrayLike) -> Floats:
        return self.bowl.cost(np.asarray(weights))

    def presence(self, weights: Floats) -> Floats:
        """Positive inside the cut."""
        return np.asarray(_EDGE - np.abs(self.bowl.along_its_axes(weights)).max(axis=0) / self.reach)

    def slices(self, count: int) -> Floats:
        """The weights along some lines across it, of which the first and the last are its cut ends."""
        u, v = ((_EDGE - 0.01) * self.reach * np.linspace(-1, 1, each) for each in (120, count))
        return self.bowl.weights(u, v[:, None])

    @cached_property
    def grid(self) -> Grid:
        presence = self.presence(self.weights(Grid.lattice(self.samples, self.margin)))
        return Grid(self.height(self._costs), self.tone(self._costs), self.margin, True, presence)

    def contour(self, height: float) -> list[Floats]:
        ring = self.bowl.ring(max(height * self.rim_cost - self.lowest, 0) ** 0.5, 1.1 * self.reach)
        ring = np.vstack([ring, ring[:1]])
        return np.split(*where_positive(self.ground(ring), self.presence(ring)))

    def ribs(self) -> list[Floats]:
        return list(self.ground(self.slices(11)))


class BatchOrbit(SideOrbit):
    """Its swing makes room for a batch's bowl, and goes round to a trough's open end, where both walls show."""

    def __init__(self, usual: SideOrbit, bowl: BatchBowl) -> None:
        super().__init__(usual.region, usual.landscape, USUAL_DEPTH if bowl.gentle else _DEPTH)
        weights = _BatchLandscape(self.landscape, bowl).slices(21)
        across, back = self.on_floor(weights[-1, 0]) - self.on_floor(weights[0, 0])
        swing = math.remainder(_ALONG - math.atan2(back, across) - self.turns[0], math.pi)
        self.turns[1] = self.turns[0] + swing * (not bowl.gentle)
        heights = self.height(bowl.cost(weights))
        shown = heights <= max(self.tallness, np.quantile(heights, 0.1))
        box = Region.bounding(
            Angle(self.turns[1], self._tilt).project(self.on_floor(weights), heights)[shown]
        )
        scale = min(self.region.width / box.width, self.region.height / box.height)
        self._aside[1] = np.array([scale, *(self.region.center - scale * box.center)])


class _CutBowl(Bowl):
    def __init__(self, orbit: SideOrbit, landscape: _BatchLandscape) -> None:
        orbit = copy(orbit)
        orbit.landscape = self.landscape = landscape
        super().__init__(orbit, shadow=False)
        ends = landscape.ground(landscape.slices(120))
        self._cut = self._on_the_surface([ends[0], ends[-1], ends[:, 0], ends[:, -1]])

    def compose(self) -> Iterable[Mark]:
        """Without the last mark, the ghost of the near rim, whose pieces would float in the air."""
        return [*super().compose()][:-1]


class BendingBowl(Part):
    """A ring stays on the line that is best for all rows."""

    layer = Depth.AREA

    def __init__(self, orbit: SideOrbit, bowl: Callable[[], BatchBowl]) -> None:
        super().__init__()
        self.best = orbit.landscape.best
        self.bent = Derived(lambda: _CutBowl(orbit, _BatchLandscape(orbit.landscape, bowl())))

    def compose(self) -> Iterable[Mark]:
        yield from self.bent().compose()
        yield Discs(self.place(self.best), theme().best, 24, hollow=5)

    def place(self, weights: Floats) -> Floats:
        return self.bent().orbit.place(weights)

    def tag(
        self, world: World, compass: Compass, weights: Floats, key: str, color: Color | None = None
    ) -> Tag:
        """Under these weights, as they stand now."""
        name, at = world.scene.label(key), self.place(weights)
        return world.tag(name, at, color, DOWN, size="body", gap=1.8 * GAP, clear_of=[compass], plate=True)

    def bottom(self, world: World, compass: Compass) -> list[Part]:
        """Marks and names its lowest point now, or its line of them, as far as the ground goes."""
        landscape = self.bent().landscape
        bowl = landscape.bowl
        floor = bowl.floor(np.zeros(1) if bowl.gentle else np.linspace(-1, 1, 7) * landscape.reach)
        floor = floor[(landscape.presence(floor) > 0) & (bowl.lowest < landscape.rim_cost)]
        if not len(floor):
            return []
        ends = self.place(floor[[0, -1]])
        marks = diamond(ends[0], 17, 1) if bowl.gentle else [Stroke(ends, theme().text, 4, DASHED)]
        return [Sketch(lambda: marks), self.tag(world, compass, floor[len(floor) // 6], "floor")]
