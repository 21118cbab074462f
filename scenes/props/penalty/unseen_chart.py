"""The cost on unseen rows, under the weights' paths and against the same prices."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np

from fitreel.core.dataset import Floats
from fitreel.core.studies.penalty.paths import Paths, Scarce
from fitreel.scenes.props.penalty.path_chart import PathChart, PricePlot
from fitreel.scenes.world.tags import Tag
from fitreel.stage.axis import Axis
from fitreel.stage.frame.geometry import pairs, segments
from fitreel.stage.frame.layout import GAP, UP, Region
from fitreel.stage.frame.look import em, theme
from fitreel.stage.frame.theme import Color
from fitreel.stage.live import Dial, blend
from fitreel.stage.markers import Ball
from fitreel.stage.marks import Discs, Mark, Stroke
from fitreel.stage.part import Depth, Part, Sketch
from fitreel.stage.plot import gutter_for
from fitreel.stage.series import DASHED
from fitreel.stage.text import width_of

Spot = tuple[Floats, tuple[int, int]]  # a point, and the side of it
_HIGHEST = 1.25  # times the cost of guessing the mean; what is higher is cut off
_ARMS = 2  # the longer arm of a U is cut off at this many times the shorter


def cost_axis(paths: Paths, name: str) -> Axis:
    costs = np.append(paths.costs, [] if paths.free_cost is None else paths.free_cost)
    highest = min(costs.max(), _HIGHEST * max(paths.costs[-1], paths.marked_cost))
    axis = Axis.around([costs.min(), highest], name, 0.12, theme().error)
    return replace(axis, low=max(axis.low, -0.06 * highest))


def _u_axis(paths: Paths, scarce: Scarce, like: Axis) -> Axis:
    (first, last), lowest = scarce.costs[[0, -1]], scarce.costs.min()
    top = min(max(first, last), blend(lowest, min(first, last), _ARMS))
    return Axis.around([paths.costs.min(), top], like.label, 0.14, like.color)


class UnseenChart(PricePlot):
    """As far as it has `grown`, it takes the whole stage. As far as it is `starved`, its fit has only a few rows."""

    def __init__(self, over: PathChart, costs: Axis, stage: Region, scarce: Scarce | None) -> None:
        self.over, gutter, paths = over, gutter_for(costs, over.under.height), over.paths
        self.grown, self.starved = Dial(), Dial()
        room = replace(over.under, left=max(over.area.left - gutter, over.under.left), right=over.area.right)
        self._few, wider = (scarce.costs, _u_axis(paths, scarce, costs)) if scarce else (paths.costs, costs)
        super().__init__(
            lambda: room.toward(stage, self.grown()),
            paths,
            over.x.label,
            lambda: costs.toward(wider, self.grown()),
            max(over.area.left - room.left, gutter_for(wider, stage.height)),
        )

    def _costs(self, starved: float = 0) -> Floats:
        costs = self.paths.costs + starved * (self._few - self.paths.costs)
        return np.minimum(costs, self.y.high + 9 * self.y.span)

    def curve(self) -> Part:
        def compose() -> Iterable[Mark]:
            yield Stroke(
                self.trace(self.paths.prices, self._costs(self.starved())), theme().error, 5.5, clip=self.area
            )

        return Sketch(compose)

    def _bead(self) -> Floats:
        price = self.over.price()
        return self.point(price, np.interp(price, self.paths.prices, self._costs()))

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
        curve, at = self.point(paths.prices, self._costs()), self.point(paths.marked, paths.marked_cost)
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

    def plenty(self, name: str) -> list[Part]:
        """The curve as it was with all the rows."""
        line, ink = self.point(self.paths.prices, self._costs()), theme().quiet
        curve = Sketch(lambda: [Stroke(line, ink, 4, DASHED, clip=self.area)], Depth.ERRORS)
        at = self.area.nearest(line[0] + (GAP, 0))
        return [curve, Tag(name, at, self.area, ink, (1, -1), "body", gap=GAP / 2)]

    def remarks(self, name: str, low: str, high: str, best: str) -> list[Sequence[Part]]:
        """Of the starved curve: its name, words on its two ends, and its lowest point."""
        area, colors, line = self.area, theme(), self.point(self.paths.prices, self._costs(1))
        lowest, across = line[line[:, 1].argmin()], np.linspace(line[0, 0], line[-1, 0], 400)
        line = pairs(across, np.interp(across, *line.T))
        line = line[line[:, 1] <= area.top]
        fall = line[line[:, 0] <= lowest[0]]
        is_clear = fall[:, 0] > area.left + width_of(name, "body", bold=True) + GAP
        is_clear &= fall[:, 1] < area.top - 3 * GAP
        at, room = fall[is_clear.argmax() if is_clear.any() else -1], area.inset(GAP / 2, 0)
        taken = [Tag(name, at, area, colors.error, (-1, -1), "body", gap=GAP / 2)]
        for words, at, side in ((low, line[0], (1, 1)), (high, line[-1], (-1, 1))):
            taken.append(Tag(words, at, room, colors.text, side, "body", gap=0.8 * GAP, clear_of=[*taken]))
        ours = Tag(best, lowest, room, colors.model, UP, "large", gap=1.6 * GAP, clear_of=taken)
        return [taken[:1], taken[1:2], taken[2:], [Ball(lowest, radius=15, lit=True), ours]]
