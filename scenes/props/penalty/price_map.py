"""Two weights from above, to scale: the rings of their misses, and the shape of their price."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from fitreel.core.dataset import Floats
from fitreel.core.penalties import Penalty
from fitreel.core.studies.penalty.pair import Pair
from fitreel.scenes.world.tags import Tag
from fitreel.stage.axis import Axis
from fitreel.stage.contour_map import ring_marks, ring_shares
from fitreel.stage.frame.geometry import head_of, heading, segments
from fitreel.stage.frame.layout import GAP, Region
from fitreel.stage.frame.look import theme
from fitreel.stage.frame.theme import Color
from fitreel.stage.live import Derived, Dial, Live, phase
from fitreel.stage.markers import Ball
from fitreel.stage.marks import Discs, Fill, Mark, Rules, Stroke
from fitreel.stage.motion import Turn, gently, turn
from fitreel.stage.numbers import Digits
from fitreel.stage.part import Depth, Part, Sketch
from fitreel.stage.plot import Plot, gutter_for
from fitreel.stage.series import DASHED

_RINGS = 14
_WAYS = heading(np.linspace(0, 2 * np.pi, 241))  # the four corners are among them
_SMALLEST, _CLOSEST = 0.25, 6  # the view closes in on a diamond under this share of it, up to so many times


class PriceMap(Plot):
    """`l2` and `l1` are the prices. It holds still, unless `view` must close in on a tiny diamond.

    Until it has `settled`, the ball wanders over the map, as far as `wandered`.
    """

    def __init__(self, region: Region, pair: Pair, names: list[str]) -> None:
        self.pair, self.l2, self.l1, self.view, self.spread = pair, Dial(), Dial(), Dial(), Dial()
        self.wandered, self.settled = Dial(), Dial()
        self.weights = Derived(lambda: pair.weights(self.penalty()))
        best = pair.free * min(1.25, 1.25 * pair.reach / np.linalg.norm(pair.free))
        rests = Penalty(pair.circle), *(Penalty(l1=price) for price in pair.diamonds[:2])
        circle, *diamonds = (pair.same_price(each, _WAYS) for each in rests)
        held = Region.bounding(np.vstack([circle, diamonds[0], best]))
        self._held = np.array([[*held.center, held.width, held.height]] * 2)
        if not pair.is_tie:
            self._held[1] /= np.clip(_SMALLEST * held.height / diamonds[1].max(), 1, _CLOSEST)
        gutter = max(gutter_for(Axis(-height, height), region.height) for height in self._held[:, 3])
        self._room = Plot(region, (0, 1, names[0]), (0, 1, names[1]), gutter=gutter).area
        window = Derived(lambda: self._window(self.view()))
        super().__init__(
            region,
            lambda: Axis(window().left, window().right, names[0]),
            lambda: Axis(window().bottom, window().top, names[1]),
            grid=False,
            gutter=gutter,
        )
        corners = self._window(0).corners
        self._within = 2 * float(np.abs(corners).max())
        self._inside = self.area.inset(0.7 * GAP)
        self._digits = Digits.of(float(np.linalg.norm(pair.priced.ridge(pair.circle))))
        self._tags: list[Tag] = []
        self._away = np.where(pair.priced.ridge(pair.circle) > 0, -1, 1)
        self._outermost = max(float(pair.priced.misses(corner)) for corner in corners)

    def _window(self, view: float) -> Region:
        room, (x, y, width, height) = self._room, (np.interp(view, range(2), each) for each in self._held.T)
        scale = 1.2 * max(width / room.width, height / room.height)
        return Region.around((x, y), scale * room.width, scale * room.height)

    def place(self, weights: Floats) -> Floats:
        return self.point(weights[..., 0], weights[..., 1])

    def penalty(self) -> Penalty:
        return Penalty(self.l2(), self.l1())

    def _charged(self) -> Penalty:
        """The circle stands at its price while the fit is still on its way there."""
        return self.penalty() if self.l1() else Penalty(self.pair.circle)

    def raising(self, price: Dial, to: float) -> Turn:
        """By equal ratios, since it is to those that the weights answer."""
        ratio = np.log(to / (price.value or to / 20))
        return turn(price, to, lambda share: float(np.expm1(ratio * gently(share)) / np.expm1(ratio)))

    def chosen(self) -> Floats:
        """Where the ball is. It wanders across, and then up, so that each weight is seen to change alone."""
        legs = np.array([phase(self.wandered(), 0, 0.45), phase(self.wandered(), 0.55, 1)])
        stray = 0.7 * np.linalg.norm(self.pair.priced.ridge(self.pair.circle)) * self._away * (-1, 0.6) * legs
        weights: Floats = stray + (self.weights() - stray) * self.settled()
        return weights

    def ball(self) -> Ball:
        return Ball(lambda: self.place(self.chosen()), radius=17, within=self.area, lit=True)

    def guides(self) -> Part:
        """From the ball to each axis."""

        def compose() -> Iterable[Mark]:
            at = self.area.nearest(self.place(self.chosen()))
            for foot in ((at[0], self.area.bottom), (self.area.left, at[1])):
                yield Stroke(np.array([foot, at]), theme().slope, 3, DASHED)

        return Sketch(compose, Depth.ERRORS)

    def weight_text(self, knob: int) -> str:
        weight = self.chosen()[knob]
        return self._digits(weight) if weight else "0"

    def trail(self) -> Part:
        def compose() -> Iterable[Mark]:
            yield Stroke(self.place(self.pair.way_to(self.penalty())), theme().model, 4, clip=self.area)

        return Sketch(compose, Depth.DOTS)

    def free_fit(self, name: str) -> list[Part]:
        """Its ring and name, unless several tie. They show only while it is on the map."""

        def at() -> Floats:
            return self.place(self.pair.free)

        def seen() -> float:
            return phase(float(np.abs(self.area.inset(GAP).nearest(at()) - at()).max()), GAP / 2, 0)

        ink, side = theme().best, (0, np.sign(self.pair.free[1]) or 1)
        ring = Sketch(lambda: [Discs(at(), ink, 26, hollow=4.5, opacity=seen())], Depth.MARKER)
        tag = self._tag(name, at, ink, side, size="body", gap=1.7 * GAP, seen=seen)
        return [ring, tag] * self.pair.has_one_best

    def _tag(self, words: Live[str], at: Live[Floats], ink: Color, side: ArrayLike, **style: Any) -> Tag:
        """Clear of those that came before it."""
        self._tags.append(Tag(words, at, self._inside, ink, side, clear_of=[*self._tags], **style))
        return self._tags[-1]

    def shape_name(self, name: str) -> Tag:
        """Outside the circle through the fit, on the side away from the fit."""

        def at() -> Floats:
            return self.place(self._away / 2**0.5 * np.linalg.norm(self.pair.weights(self._charged())))

        return Tag(name, at, self._inside, theme().slope, self._away, gap=0.8 * GAP)

    def zero_tag(self, words: str) -> Tag:
        """Beside the fit, across the axis from ridge's."""
        side = self._away * (-1, 1)
        return self._tag(words, lambda: self.place(self.weights()), theme().model, side, size="large")

    def compose(self) -> Iterable[Mark]:
        area, zero, levels = self.area, self.point(0, 0), self._outermost * ring_shares(_RINGS) ** 2
        rings = [[self.place(self.pair.ring(level, self._within))] for level in levels]
        yield from ring_marks(rings, area, self.spread())
        cross = segments(
            [(area.left, zero[1]), (zero[0], area.bottom)], [(area.right, zero[1]), (zero[0], area.top)]
        )
        yield Rules(cross, theme().text, opacity=0.55)
        yield from super().compose()

    def shape(self) -> Part:
        """All the weights that pay what the fit pays."""

        def compose() -> Iterable[Mark]:
            outline, colors = self.place(self.pair.same_price(self._charged(), _WAYS)), theme()
            yield Fill(outline, colors.background, opacity=0.4 * shape.drawn(), clip=self.area)
            yield Fill(outline, colors.slope, opacity=0.22 * shape.drawn(), clip=self.area)
            yield Stroke(head_of(outline, shape.drawn()), colors.slope, 6, clip=self.area)

        shape = Sketch(lambda: compose(), Depth.ERRORS)
        return shape

    def _ring_through(self, weights: Floats) -> Floats:
        return self.place(self.pair.ring(float(self.pair.priced.misses(weights)), self._within))

    def ring(self) -> Part:
        """Through the ball."""

        def compose() -> Iterable[Mark]:
            outline = self._ring_through(self.chosen())
            yield Stroke(head_of(outline, ring.drawn()), theme().error, 5, clip=self.area)

        ring = Sketch(lambda: compose())
        return ring

    def rival(self, name: str) -> list[Part]:
        """Ridge's circle through the diamond's corners, with its fit, the ring that touches it there, and its name."""
        pair, ink = self.pair, theme().text
        penalty = Derived(lambda: Penalty(pair.ridge_for(float(np.abs(self.weights()).sum()))))

        def at() -> Floats:
            return self.place(pair.weights(penalty()))

        def compose() -> Iterable[Mark]:
            yield Stroke(self.place(pair.same_price(penalty(), _WAYS)), ink, 3, DASHED, clip=self.area)
            ring = self._ring_through(pair.weights(penalty()))
            yield Stroke(ring, ink, 2, closed=True, clip=self.area, opacity=0.6)
            yield Discs(at(), ink, 10, edge=theme().background)

        return [
            Sketch(compose, Depth.DOTS),
            self._tag(name, at, ink, -self._away, size="large", gap=GAP / 2),
        ]
