"""The two partial derivatives as arrows on the map, and the gradient that they add up to."""

from collections.abc import Callable, Iterable

import numpy as np

from fitreel.core.dataset import Floats
from fitreel.stage.contour_map import ContourMap
from fitreel.stage.frame.geometry import heading
from fitreel.stage.frame.layout import GAP, PX, RIGHT, UP
from fitreel.stage.frame.look import theme
from fitreel.stage.frame.theme import Color
from fitreel.stage.live import Dial, phase
from fitreel.stage.markers import arrow
from fitreel.stage.marks import Letters, Mark
from fitreel.stage.part import Depth, Part
from fitreel.stage.playback import Playback
from fitreel.stage.text import write


class _OnMap(Part):
    """Arrows are drawn to the scale of the map's axes."""

    layer = Depth.DOTS

    def __init__(self, contours: ContourMap, weights: Floats, gradient: Floats) -> None:
        super().__init__()
        self.map, self.weights, self.gradient = contours, weights, gradient

    def tail_and_reach(self) -> tuple[Floats, Floats, Floats]:
        """Where the arrows start, the gradient in the scene, and its signs."""
        tail, tip = self.map.place([self.weights, self.weights + self.gradient])
        return tail, tip - tail, np.where(tip < tail, -1, 1)

    def tag(self, text: str, at: Floats, away: Floats, color: Color, opacity: float) -> Letters:
        return write(
            text,
            at + 0.9 * GAP * away,
            color,
            "body",
            tuple(0.5 - 0.5 * np.clip(2 * away, -1, 1)),
            bold=True,
            within=self.map.area.inset(GAP / 3),
            halo=theme().background,
            opacity=opacity,
        )


class Partials(_OnMap):
    """Drawn in, one grows along each axis. `chained` slides the level one to the tip of the upright one."""

    def __init__(self, contours: ContourMap, weights: Floats, gradient: Floats, texts: list[str]) -> None:
        super().__init__(contours, weights, gradient)
        self.texts, self.chained = texts, Dial(0)

    def compose(self) -> Iterable[Mark]:
        colors, (tail, reach, signs) = theme(), self.tail_and_reach()
        level, upright = np.diag(reach)
        side = np.array([signs[0], 0])
        first, second = phase(self.drawn(), 0, 0.5), phase(self.drawn(), 0.5, 1)
        start = tail + upright * self.chained()
        yield from arrow(start, start + level * first, colors.slope, 6, self.map.area)
        yield from arrow(tail, tail + upright * second, colors.intercept, 6, self.map.area)
        yield self.tag(self.texts[1], start + side * max(abs(reach[0]), 14 * PX), side, colors.slope, first)
        yield self.tag(
            self.texts[0],
            tail + signs[1] * UP * max(abs(reach[1]) / 2, 2 * GAP),
            -side,
            colors.intercept,
            second,
        )


class GradientArrow(_OnMap):
    """`flipped` swings it half a turn; `length` is the share of it that is left."""

    def __init__(
        self, contours: ContourMap, weights: Floats, gradient: Floats, name: str, flips: bool
    ) -> None:
        super().__init__(contours, weights, gradient)
        self.title, self.flips, self.flipped, self.length = name, flips, Dial(0), Dial(1)
        self.ink = theme().model if flips else theme().text

    def compose(self) -> Iterable[Mark]:
        (tail, reach, signs), flipped = self.tail_and_reach(), self.flipped()
        # It is named on the side away from the partials, and swings through that side.
        outward = -signs[0] * signs[1]
        angle = np.arctan2(reach[1], reach[0]) + outward * np.pi * flipped
        way = heading(angle) * np.hypot(*reach)
        yield from arrow(tail, tail + way * self.drawn() * self.length(), self.ink, 7, self.map.area)
        beside = heading(angle + outward * np.pi * (0.5 - flipped))
        named = (
            phase(self.drawn(), 0.6, 1)
            * (phase(flipped, 0.85, 1) if self.flips else 1)
            * (self.length() == 1)
        )
        yield self.tag(self.title, tail + 0.55 * way, beside, self.ink, named)


class StepTag(_OnMap):
    """Words beside the ball. They are true of recorded steps only, so they fade while it is between two."""

    def __init__(self, contours: ContourMap, playback: Playback, text: Callable[[], str]) -> None:
        super().__init__(contours, playback.run.weights[0], playback.run.gradients[0])
        self.playback, self.text = playback, text

    def compose(self) -> Iterable[Mark]:
        level, upright = np.abs(self.tail_and_reach()[1])
        side = UP if level > upright else RIGHT
        at = self.map.place(self.playback.weights()) + GAP * side
        astray = abs(self.playback.step() - self.playback.index())
        yield self.tag(self.text(), at, side, theme().text, 1 - phase(astray, 0, 0.1))
