"""The line's bowl, as it bends into a batch's own."""

import math
from collections.abc import Callable, Iterable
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
from fitreel.stage.frame.layout import DOWN, GAP
from fitreel.stage.frame.look import theme
from fitreel.stage.frame.theme import Color
from fitreel.stage.live import Derived
from fitreel.stage.marks import Discs, Mark, Stroke
from fitreel.stage.part import Depth, Part, Sketch
from fitreel.stage.series import DASHED
from fitreel.stage.terrain.grid import Grid
from fitreel.stage.terrain.line_landscape import KnobLandscape, LineLandscape

_EDGE = 1.02  # of the ground, just outside the rim that all rows make
_ALONG, _DEPTH = math.radians(-72), 0.36  # how a trough lies in the frame, and its rim's height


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

    def cut(self) -> list[Floats]:
        ground = self.ground(self.slices(120))
        return [ground[0], ground[-1], ground[:, 0], ground[:, -1]]


class BatchOrbit(SideOrbit):
    """Its swing makes room for a batch's bowl, and goes round to a trough's open end, where both walls show."""

    def __init__(self, usual: SideOrbit, bowl: BatchBowl) -> None:
        super().__init__(usual.region, usual.landscape, USUAL_DEPTH if bowl.gentle else _DEPTH)
        weights = _BatchLandscape(self.landscape, bowl).slices(21)
        across, back = self.on_floor(weights[-1, 0]) - self.on_floor(weights[0, 0])
        swing = math.remainder(_ALONG - math.atan2(back, across) - self.turns[0], math.pi)
        heights = self.height(bowl.cost(weights))
        shown = heights <= max(self.tallness, np.quantile(heights, 0.1))
        self.end_swing_on(self.turns[0] + swing * (not bowl.gentle), weights[shown], heights[shown])


class BendingBowl(Part):
    """A ring stays on the line that is best for all rows."""

    layer = Depth.AREA

    def __init__(self, orbit: SideOrbit, bowl: Callable[[], BatchBowl]) -> None:
        super().__init__()
        self.best = orbit.landscape.best
        self.landscape = Derived(lambda: _BatchLandscape(orbit.landscape, bowl()))
        # A rim that is cut has no ghost, since its pieces would float in the air.
        self.bent = Derived(lambda: Bowl(orbit.over(self.landscape()), shadow=False, ghost=False))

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
        landscape = self.landscape()
        bowl = landscape.bowl
        floor = bowl.floor(np.zeros(1) if bowl.gentle else np.linspace(-1, 1, 7) * landscape.reach)
        floor = floor[(landscape.presence(floor) > 0) & (bowl.lowest < landscape.rim_cost)]
        if not len(floor):
            return []
        ends = self.place(floor[[0, -1]])
        marks = diamond(ends[0], 17, 1) if bowl.gentle else [Stroke(ends, theme().text, 4, DASHED)]
        return [Sketch(lambda: marks), self.tag(world, compass, floor[0], "floor")]
