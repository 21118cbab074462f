"""The film's world for yes and no: an S over the first input, and what is pointed out on it."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from fitreel.core.dataset import Floats
from fitreel.core.studies import logistic as study
from fitreel.core.studies.logistic import Odds
from fitreel.scenes.base import LessonScene
from fitreel.scenes.props.logistic.answers import (
    AnswerPlot,
    Key,
    Rows,
    answer_names,
    filling,
    ink_of,
    key_reach,
    keys_on,
)
from fitreel.scenes.props.shared.query import Query
from fitreel.scenes.world.scatter import full_radius, on_top
from fitreel.scenes.world.tags import Tag
from fitreel.scenes.world.world import World
from fitreel.stage.axis import Axis
from fitreel.stage.frame.geometry import pairs
from fitreel.stage.frame.layout import GAP, UP, Region
from fitreel.stage.frame.look import em, symbols
from fitreel.stage.live import Dial, Live, blend
from fitreel.stage.markers import Ball
from fitreel.stage.marks import Fill, Stroke
from fitreel.stage.motion import Turn, turn
from fitreel.stage.numbers import percent
from fitreel.stage.part import Depth, Part, Sketch
from fitreel.stage.series import Curve
from fitreel.stage.text import Maths, width_of


class AnswerWorld(World):
    """Its rows stand in stacks until they are `parted`, and its model is the `straight` line until it is `bent`."""

    scatter: AnswerPlot

    def __init__(self, scene: LessonScene) -> None:
        self.straight, self.parted = study.straight_line(scene.dataset), Dial()
        super().__init__(scene, training=study.on_the_first_input(scene.dataset, scene.training))
        plot, x, y = self.scatter, scene.x, scene.y
        self.first, self.last = study.bent(self.straight), Odds.of(self.problem, self.run.weights[-1])
        self.visits.append(self.first.weights(self.problem))
        self.bent.value, plot.loose.value, plot.scaled.value, self.line.samples = 0, 1, 0, 400
        self.take(self.first).jump()
        self.along = np.linspace(plot.x.low, plot.x.high, 400)
        self.likelier, self.orbit.swing.value = study.likelier(self.last(self.along)), 1
        self.radius = max(full_radius(len(x)), 6.5 if scene.layout.narrow else 8.0)
        self.band, self.below = self.stage.cut_top(2.1 * em("title"), gap=0.8 * GAP)
        self.stacks, large = plot.stacked(x, y, self.radius)
        self._swarms, small = plot.swarmed(x, y, self.radius)
        self._gone = Dial()
        self._elsewhere: Callable[[], Floats] = self.on_the_plot
        self.rows = Rows(
            lambda: blend(self.on_the_plot(), self._elsewhere(), self._gone()),
            y,
            lambda: (
                blend(blend(large, small, self.parted()), self.radius, self._gone())
                * blend(0.6, 1.0, plot.nearness())
            ),
        )
        self.keys = keys_on(scene, plot, self.first.slope >= 0)
        self._shared("dots", self.rows)

    def _scatter_on(self, across: Axis, up: Axis, note: str) -> AnswerPlot:
        return AnswerPlot(self.scene, self.stage, across, note, self.knobs.has_ruler)

    def on_the_plot(self) -> Floats:
        return self.scatter.point(*blend(self.stacks, self._swarms, self.parted()))

    def heights(self, x: ArrayLike) -> Floats:
        return blend(self.straight(x), self.knobs.heights(self.weights(), x), self.bent())

    def take(self, odds: Odds, **timing: Any) -> Turn:
        return self.move_to(odds.weights(self.problem), **timing)

    def stack_keys(self) -> list[Key]:
        """The noes' under their stacks, and the yeses' over theirs."""
        scene, plot, out = self.scene, self.scatter, key_reach() - em("large") / 2
        places = plot.point(
            [scene.x[scene.y == answer].mean() for answer in (0, 1)], [0, self.stacks[1].max()]
        )
        places = places + np.outer([-out, out], UP)
        return [Key(answer, name, plot, places[answer]) for answer, name in enumerate(answer_names(scene))]

    def send_rows(self, places: Callable[[], Floats]) -> Turn:
        self._elsewhere = places
        return turn(self._gone, 1, during=(0.15, 1))

    def tries(self) -> tuple[Odds, Odds]:
        """The first S with another c, and with another m."""
        first = self.first
        turned = replace(first, middle=self.knobs.origin, height=float(first(self.knobs.origin)))
        steeper = float(np.copysign(2 * abs(first.slope) + 2 / self.scene.x.std(), first.slope))
        return replace(first, height=first.height + 1.8), replace(turned, slope=steeper)

    def course(self, odds: Odds) -> Floats:
        """Evenly spaced points along an S, however steep it is, along the lines of 0 and 1, and over rows and keys."""
        points = self.scatter.point(self.along, odds.chances(self.along))
        gone = np.cumsum(np.hypot(*np.diff(points, axis=0, prepend=points[:1]).T))
        on_it = pairs(*(np.interp(np.linspace(0, gone[-1], 200), gone, each) for each in points.T))
        rows = (self.scatter.point(self.along[::4], bound) for bound in (0, 1))
        return np.vstack([on_it, *rows, self.on_the_plot(), *(filling(key.box()) for key in self.keys)])

    def starts_even(self) -> bool:
        return study.likelier(Odds.of(self.problem, self.run.weights[0])(self.along)) == "neither"

    def over_it(self, score: Live[str], note: Live[str] = "") -> Tag:
        return Tag(score, self.band.at(0.5, 0), self.band, self.scene.theme.error, size="title", note=note)

    def knob_tags(self) -> list[Tag]:
        """One over the other, where no S that is tried comes."""
        plot, colors, line = self.scatter, self.scene.theme, 1.4 * em("value")

        def words(knob: int) -> str:
            return Maths(f"{symbols()[knob]} = {self.knob_text(knob)}")

        taken = np.vstack([self.course(odds) for odds in (self.first, *self.tries())])
        width, near = 5.5 * em("value"), plot.point(plot.x.low if self.first.slope >= 0 else plot.x.high, 0.7)
        left = plot.clearing(width, 2 * line, taken, near) - (width / 2, line / 2)
        return [
            self.scatter_tag(partial(words, knob), left + knob * line * UP, ink, gap=0)
            for knob, ink in enumerate((colors.intercept, colors.slope))
        ]

    def by_the_ball(self, cost: Live[str], *clear_of: Tag) -> Tag:
        """On the side that the run heads for."""
        start, end = self.orbit.place(self.run.weights[[0, -1]])[:, 0]
        side, ink = (np.sign(end - start) or 1, 1), self.scene.theme.error
        return self.tag(
            cost, self.in_the_bowl, ink, side, size="title", gap=2.6 * GAP, clear_of=[self.compass, *clear_of]
        )

    def point_out(self, x: float) -> list[Part]:
        """A chance beyond 0 or 1, with its number just inside."""
        chance, ink = float(self.straight(x)), self.scene.theme.error
        at, bound = self.scatter.point(x, [chance, chance > 1])
        size = "title" if self.scene.layout.narrow else "hero"
        return [
            on_top(
                Sketch(lambda: [Stroke(np.array([at, bound - np.sign(chance) * 2.2 * GAP * UP]), ink, 3)])
            ),
            on_top(Ball(at, ink)),
            self.scatter_tag(percent(chance), bound, ink, -np.sign(chance) * UP, size=size, gap=2.6 * GAP),
        ]

    def even_odds(self) -> tuple[Part, Tag]:
        """A guide to where the last S is at a half, or else the level that it never crosses, and its name."""
        scene, plot, favoured = self.scene, self.scatter, self.likelier
        ink, name = scene.theme.text, scene.label("even_at" if favoured == "either" else "even")
        if favoured == "either":
            x, guide = self.last.even_at, Query(plot, self.last.even_at, 0.5, answered=True)
            guide.across = guide.drawn
            side = (1 if plot.x.share(x) < 0.75 else -1) * np.array([1, -np.sign(self.last.slope)])
            return guide, self.scatter_tag(
                scene.x_text(x), guide.top, scene.theme.model, side, size="title", note=name, gap=1.4 * GAP
            )
        level = on_top(Curve(plot, lambda x: 0 * x + 0.5, ink, 3, dashed=True, samples=2))
        side = np.array([-1, -1 if favoured == "yes" else 1])
        return level, self.scatter_tag(name, plot.point(plot.x.high, 0.5), ink, side, size="body")

    def guesses(self, even: Tag) -> list[Part]:
        """A tint over the last S's side of yes, and each side's name if it has room."""
        scene, plot, odds = self.scene, self.scatter, self.last
        ends = (plot.x.low, plot.x.high)[:: 1 if odds.slope > 0 else -1]
        sides = [Region.bounding(plot.point([odds.even_at, end], [plot.y.low, plot.y.high])) for end in ends]
        parts: list[Part] = [Sketch(lambda: [Fill(sides[1].corners, ink_of(1), opacity=0.1)], Depth.AREA)]
        for answer, name in enumerate(answer_names(scene)):
            words, room = scene.label("guess", answer=name), sides[answer].inset(GAP, 0)
            at = plot.point(ends[answer], 0.32 + 0.36 * answer)
            tag = Tag(words, at, room, ink_of(answer), size="large")
            if width_of(words, "large", bold=True) < room.width and not tag.box().overlaps(
                even.box().inset(-GAP / 2)
            ):
                parts.append(tag)
        return [*map(on_top, parts)]

    def answer_to(self, query: Query, z: str, chance: float) -> Tag:
        """Beside the query, on the side of the S that has more room."""
        note, up = self.scene.label("chance", yes=answer_names(self.scene)[1]), 1 if chance < 0.5 else -1
        side, ink = (-up * np.sign(self.last.slope), up), self.scene.theme.model
        return self.scatter_tag(
            self.scene.label("z_gives", z=z, chance=percent(chance)),
            query.top,
            ink,
            side,
            size="title",
            note=note,
            gap=1.2 * GAP,
        )
