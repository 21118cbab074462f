"""The cost on unseen rows, under the weights' paths and against the same prices."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np

from fitreel.core.dataset import Floats
from fitreel.core.studies.penalty.paths import Paths
from fitreel.scenes.props.penalty.path_chart import PathChart, PricePlot
from fitreel.scenes.world.tags import Tag
from fitreel.stage.axis import Axis
from fitreel.stage.frame.geometry import segments
from fitreel.stage.frame.layout import GAP
from fitreel.stage.frame.look import em, theme
from fitreel.stage.frame.theme import Color
from fitreel.stage.marks import Discs, Mark, Stroke
from fitreel.stage.part import Depth, Part, Sketch
from fitreel.stage.plot import gutter_for
from fitreel.stage.series import DASHED
from fitreel.stage.text import width_of

Spot = tuple[Floats, tuple[int, int]]  # a point, and the side of it
_HIGHEST = 1.25  # times the cost of guessing the mean; what is higher is cut off


def cost_axis(paths: Paths, name: str) -> Axis:
    costs = np.append(paths.costs, [] if paths.free_cost is None else paths.free_cost)
    highest = min(costs.max(), _HIGHEST * max(paths.costs[-1], paths.marked_cost))
    axis = Axis.around([costs.min(), highest], name, 0.12, theme().error)
    return replace(axis, low=max(axis.low, -0.06 * highest))


class UnseenChart(PricePlot):
    def __init__(self, over: PathChart, costs: Axis) -> None:
        self.over, gutter = over, gutter_for(costs, over.under.height)
        room = replace(over.under, left=max(over.area.left - gutter, over.under.left), right=over.area.right)
        super().__init__(room, over.paths, over.x.label, costs, over.area.left - room.left)
        self._costs = np.minimum(self.paths.costs, costs.high + 9 * costs.span)

    def curve(self) -> Part:
        """It is traced from the highest price down."""

        def compose() -> Iterable[Mark]:
            shown = np.maximum(self.paths.prices, self.price_at(1 - self.traced()))
            line = self.point(shown, np.interp(shown, self.paths.prices, self._costs))
            yield Stroke(line, theme().error, 5, clip=self.area)

        return Sketch(compose)

    def _bead(self) -> Floats:
        price = self.over.price()
        return self.point(price, np.interp(price, self.paths.prices, self._costs))

    def cursor(self) -> Part:
        """That of the chart above, carried down."""

        def compose() -> Iterable[Mark]:
            price, colors = self.over.price(), theme()
            (foot, head), joint = self.upright_at(price), self.over.upright_at(price)[0]
            is_under_the_name = foot[0] < self.region.left + width_of(self.y.label) + GAP / 2
            yield Stroke(np.array([foot, head if is_under_the_name else joint]), colors.model, 3)
            bead = self._bead()
            yield Discs(bead, colors.model, 10 * float(self.area.holds(bead)), edge=colors.background)

        return Sketch(compose, Depth.MARKER)

    def scores(self, marked_words: str, free_words: str) -> list[Part]:
        """At the marked price, and with none: a dashed level, unless it is above the chart."""
        paths, colors = self.paths, theme()
        curve, at = self.point(paths.prices, self._costs), self.point(paths.marked, paths.marked_cost)
        level = self.point([self.x.low, self.x.high], min(paths.free_cost or 0, 2 * self.y.high))
        lines = np.concatenate([segments(curve[:-1], curve[1:]), [self.upright_at(paths.marked), level]])
        inked = np.linspace(lines[:, 0], lines[:, 1], 40)
        sides = [(way, up) for up in (1, -1) for way in (1, -1)]
        ours = self._tag(marked_words, colors.model, [(at, side) for side in sides], inked, [])
        if paths.free_cost is None:
            return [ours]
        along = self.area.nearest(np.linspace(level[0], level[1], 7))
        spots = [(spot, (0, up)) for up in (1, -1, 2, 3) for spot in along]
        words = free_words + " ↑" * (paths.free_cost > self.y.high)
        line = Sketch(lambda: [Stroke(level, colors.quiet, 2.5, DASHED, clip=self.area)], Depth.ERRORS)
        return [ours, line, self._tag(words, colors.quiet, spots, inked, [ours])]

    def _tag(self, words: str, ink: Color, spots: Sequence[Spot], inked: Floats, others: list[Tag]) -> Tag:
        """At the first spot where it hides least of the lines, and none of the others."""
        room = replace(self.area, left=self.area.left + GAP / 2)
        size = em("body" if room.width > 30 * em("body") else "small")

        def clutter(tag: Tag) -> tuple[bool, int]:
            box = tag.box().inset(-GAP / 3)
            return any(box.overlaps(each.box()) for each in others), int(box.holds(inked).sum())

        tags = (Tag(words, at, room, ink, side, size, gap=0.7 * GAP, clear_of=others) for at, side in spots)
        return min(tags, key=clutter)
