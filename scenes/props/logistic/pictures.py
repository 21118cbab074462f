"""A classifier's pictures: an S over one input, a boundary between two, and the S over a sum of many."""

from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from fitreel.core.dataset import Floats
from fitreel.core.losses import sigmoid
from fitreel.core.studies.logistic import Odds, likelier, settled
from fitreel.data.reading.cells import are_answers
from fitreel.scenes.base import LessonScene
from fitreel.scenes.props.logistic.answers import AnswerPlot, Key, Unruled
from fitreel.scenes.props.logistic.boundary import SHADED, Boundary
from fitreel.scenes.props.shared.query import Query
from fitreel.scenes.world.scatter import ModelLine, Scatter, full_radius, on_top
from fitreel.scenes.world.tags import Tag
from fitreel.stage.axis import Axis
from fitreel.stage.frame.geometry import heading, pairs
from fitreel.stage.frame.layout import GAP, UP, Region
from fitreel.stage.frame.look import em
from fitreel.stage.frame.theme import Color
from fitreel.stage.labels import Label
from fitreel.stage.live import Live, blend
from fitreel.stage.markers import Ball
from fitreel.stage.marks import Stroke
from fitreel.stage.numbers import count, percent
from fitreel.stage.part import Part, Sketch
from fitreel.stage.playback import Playback
from fitreel.stage.series import Curve, Function
from fitreel.stage.text import width_of

_WHOLE_S = (-5, 5)  # log odds


def answer_names(scene: LessonScene) -> tuple[str, str]:
    no, yes = scene.dataset.y_column.answers or (scene.label("no"), scene.label("yes"))
    if not any(map(str.isalpha, yes)):  # a bare number would be taken for a tick
        return scene.label("is_not", answer=yes), scene.label("is", answer=yes)
    return no or scene.label("other", yes=yes), yes


def filling(region: Region, across: int = 30, up: int = 8) -> Floats:
    """Points all over it."""
    x, y = np.linspace(region.left, region.right, across), np.linspace(region.bottom, region.top, up)
    return pairs(x[:, None], y).reshape(-1, 2)


class EdgeName(Label):
    """Written at an angle, along these points."""

    def __init__(self, name: str, span: Floats, ink: Color, **style: Any) -> None:
        super().__init__(name, span.mean(axis=0), ink, "large", bold=True, **style)
        self.span = span
        on_top(self)

    def box(self) -> Region:
        return Region.bounding(self.span).inset(-em("large") / 2)


class Picture:
    plot: Scatter
    model: Part
    taken: Floats  # points that words keep clear of
    backdrop: list[Part]
    at_first: list[Part]  # what names the chances before a run,
    evens: list[Part]  # and once it has ended

    def __init__(self, scene: LessonScene) -> None:
        self.scene, self.radius = scene, max(full_radius(len(scene.x)), 6.5)
        is_sampled = len(scene.x) < len(scene.dataset)
        self._note = scene.label("sample", shown=count(len(scene.x))) if is_sampled else ""
        self.keys: list[Key] = []
        self._names: list[EdgeName] = []

    def tag(self, text: Live[str], at: Live[ArrayLike], color: Color, toward: ArrayLike, **style: Any) -> Tag:
        return Tag(text, at, self.plot.inside, color, toward, clear_of=[*self.keys, *self._names], **style)

    def clearing(self, size: ArrayLike, near: Floats, *also: Floats) -> Region:
        """The emptiest place for a box, which is also clear of these points."""
        (width, height), named = np.asarray(size).tolist(), [filling(key.box()) for key in self.keys]
        middle = self.plot.clearing(width, height, np.vstack([self.taken, *named, *also]), near)
        return Region.around(middle, width, height)

    def clear_tag(self, text: Live[str], color: Color, near: Floats, *also: Floats, **style: Any) -> Tag:
        box = self.tag(text, near, color, (0, 0), **style).box()
        foot = self.clearing((box.width + GAP, box.height), near, *also).at(0.5, 0)
        return self.tag(text, foot, color, UP, gap=0, **style)


class OverOneAxis(Picture):
    """The chance of a yes, with the rows stacked outwards from 0 and 1."""

    plot: AnswerPlot

    def __init__(self, scene: LessonScene, across: Axis, chances: Function) -> None:
        super().__init__(scene)
        yes = answer_names(scene)[1]
        is_telling = scene.dataset.y_column.answers and not are_answers([yes])
        name = scene.label("chance_axis" if is_telling else "column_axis", yes=yes)
        self.plot = AnswerPlot(scene.layout.stage, across, name, self._note, scene.layout.narrow)
        self.model, self.along = ModelLine(self.plot, chances, 400), np.linspace(across.low, across.high, 400)

    def stacked(self, x: Floats) -> Floats:
        return self.plot.stacked(x, self.scene.y, self.radius)

    def course(self, curve: Function) -> Floats:
        """Evenly spaced points along it, however steep it is."""
        points = self.plot.area.nearest(self.plot.point(self.along, curve(self.along)))
        gone = np.cumsum(np.hypot(*np.diff(points, axis=0, prepend=points[:1]).T))
        return pairs(*(np.interp(np.linspace(0, gone[-1], 200), gone, each) for each in points.T))

    def guides(self, x: float, chance: float) -> Floats:
        """Points along the lines by which a chance is read off."""
        plot = self.plot
        ends = plot.point([x, plot.x.low], [plot.y.low, chance])
        return np.linspace(plot.point(x, chance), ends, 60).reshape(-1, 2)

    def point_out(self, x: float, chance: float) -> list[Part]:
        """A chance beyond 0 or 1, with its number just inside, where there are no stacks."""
        ink, inward = self.scene.theme.error, UP if chance < 0 else -UP
        at, bound = self.plot.point(x, [chance, chance > 1])
        leader = Sketch(lambda: [Stroke(np.array([at, bound + 0.6 * GAP * inward]), ink, 3)])
        said = self.tag(
            percent(chance), bound, ink, inward, size="title" if self.scene.layout.narrow else "hero"
        )
        return [on_top(leader), on_top(Ball(at, ink)), said]

    def even_odds(self, odds: Odds) -> tuple[Part, Tag]:
        """A guide to where the S is at a half, or else the level that it never crosses, and its name."""
        scene, plot, favoured = self.scene, self.plot, likelier(odds(self.along))
        ink, name = scene.theme.text, scene.label("even")
        if favoured == "either":
            x, guide = odds.even_at, Query(plot, odds.even_at, 0.5, answered=True)
            guide.across.value = 1
            side = (1 if plot.x.share(x) < 0.75 else -1) * np.array([1, -np.sign(odds.slope)])
            return guide, self.tag(
                scene.x_text(x), guide.top(), scene.theme.model, side, size="title", note=name, gap=1.4 * GAP
            )
        level = on_top(Curve(plot, lambda x: 0 * x + 0.5, ink, 3, dashed=True, samples=2))
        side = np.array([-1, -1 if favoured == "yes" else 1])
        return level, self.tag(name, plot.point(plot.x.high, 0.5), ink, side, size="body", gap=0.7 * GAP)

    def name_the_answers(self, x: Floats, *curves: Function) -> None:
        """Each at an end of its line, where the rows and these curves leave room."""
        plot = self.plot
        rows = plot.point(*self.stacked(x))
        taken = np.vstack([rows, *map(self.course, curves)])
        self.taken = np.vstack([rows, *(plot.point(self.along[::8], bound) for bound in (0, 1))])
        for answer, name in enumerate(answer_names(self.scene)):
            ends = plot.point([plot.x.low, plot.x.high], answer)
            outward = pairs(0, (2 * answer - 1) * (em("large") / 2 + GAP))
            places = np.vstack([ends + share * outward for share in (1, -1, 2, -2)])
            self.keys.append(Key(answer, name, plot).settle(places, taken))


class OverTheSum(OverOneAxis):
    """The S stands still, and the rows move along it as a run changes their weighted sums."""

    def __init__(self, scene: LessonScene, playback: Playback) -> None:
        run, name = playback.run, scene.label("sum_axis", inputs=count(len(scene.dataset.inputs)))
        self.playback, self._steps = playback, max(settled(run), 1)
        self._features = run.problem.model.features(run.problem.model.x[scene.rows])
        sums = run.weights[:: run.steps // 200 + 1] @ self._features.T
        first, last = run.weights[[0, -1]] @ self._features.T
        super().__init__(scene, Axis.around([sums.min(), sums.max(), *last, *_WHOLE_S], name, 0.05), sigmoid)
        self._shifts = [self.stacked(each) - [each, 0 * each] for each in (first, last)]
        self.name_the_answers(last, sigmoid)
        guide = Query(self.plot, 0, 0.5, answered=True)
        even = self.tag(scene.label("even"), guide.top(), scene.theme.model, (1, -1), size="large")
        self.backdrop, self.at_first, self.evens = [], [], [guide, even]
        self.taken = np.vstack(
            [self.taken, self.course(sigmoid), self.guides(0, 0.5)[::2], filling(even.box())]
        )

    def places(self) -> Floats:
        share = min(float(np.log1p(self.playback.step()) / np.log1p(self._steps)), 1)
        aside, heights = blend(self._shifts[0], self._shifts[1], share)
        points = self.plot.point(self._features @ self.playback.weights() + aside, heights)
        return self.plot.area.nearest(points)


class OverTwoAxes(Picture):
    """The rows by both inputs, and a run's boundary."""

    model: Boundary

    def __init__(self, scene: LessonScene, playback: Playback) -> None:
        super().__init__(scene)
        (values, column), predict = scene.dataset.further_inputs[0], playback.problem.model.predict
        self._up, across = values[scene.rows], scene.data_axes()[0]
        across = replace(across, label=f"x₁: {across.label}")
        up = Axis.around(self._up, f"x₂: {column.label}", 0.08, first_date=column.first_date)
        self.band, room = scene.layout.stage.cut_top(1.1 * em("value"), gap=GAP / 2)  # for the formula
        self.plot = plot = Unruled(room, across, up, self._note, scene.layout.narrow)
        self.model = Boundary(plot, lambda points: predict(playback.weights(), points))
        self.backdrop, self.taken = [self.model.shade], self.places()

        everywhere = filling(Region(across.low, up.low, across.high, up.high), 60, 34)
        odds = predict(playback.run.weights[[0, -1]], everywhere)
        for answer, name in enumerate(answer_names(scene)):  # each on its own side, before and after
            is_foreign = ((2 * answer - 1) * odds < 0).any(axis=0)
            foreign = plot.point(*everywhere[is_foreign & (is_foreign.mean() < 0.9)].T)
            key = Key(answer, name, plot)
            key.at = self.clearing(key.size, self.places()[scene.y == answer].mean(axis=0), foreign).center
            self.keys.append(key)
        first, last = (partial(predict, weights) for weights in playback.run.weights[[0, -1]])
        rows = self.taken
        self._names, self.taken = self._name_the_edges(last, rows)
        self.at_first, self.evens = [*self._name_the_edges(first, rows)[0]], [*self._names]

    def _name_the_edges(self, odds: Function, taken: Floats) -> tuple[list[EdgeName], Floats]:
        """Those of the boundary and the shades that are in sight, and the points that are then taken."""
        scene = self.scene
        edges = {chance: ends for chance in SHADED if len(ends := self.model.ends(odds, chance))}
        names: list[EdgeName] = []
        for chance, ends in sorted(edges.items(), key=lambda edge: edge[0] != 0.5):
            is_even = chance == 0.5
            name = scene.label("even") if is_even else percent(chance)
            others = [each for other, each in edges.items() if other != chance and not is_even]
            label = self._name_along(
                ends, name, scene.theme.model if is_even else scene.theme.data, taken, others
            )
            names.append(label)
            taken = np.vstack([taken, *[label.span] * 9])
        return names, np.vstack([taken, *(np.linspace(ends[0], ends[-1], 150) for ends in edges.values())])

    def _name_along(
        self, ends: Floats, name: str, ink: Color, taken: Floats, others: list[Floats]
    ) -> EdgeName:
        """Beside the stretch of a line that has the fewest rows near it, on the side away from these other lines."""
        left, right = ends[(ends @ (1, 1e-3)).argsort()[[0, -1]]]  # an upright name reads upwards
        angle, width = float(np.arctan2(*(right - left)[::-1])), width_of(name, "large", bold=True)
        way, aside = heading(angle), heading(angle + np.pi / 2) * (em("large") / 2 + 0.4 * GAP)
        sides = [np.sign((left - others[0][0]) @ aside)] if others else [1, -1]
        middles = np.vstack([np.linspace(right, left, 31) + side * aside for side in sides])
        spans = np.linspace(middles - way * width / 2, middles + way * width / 2, 12, axis=1)
        taken = np.vstack([taken, *(filling(key.box()) for key in self.keys)])
        nearest = np.linalg.norm(spans[:, :, None] - taken, axis=-1).min(axis=(1, 2))
        is_inside = self.plot.area.inset(1.5 * GAP).holds(spans).all(axis=1)
        best = np.argmax(np.minimum(nearest, 4 * GAP) * is_inside)
        return EdgeName(name, spans[best], ink, angle=angle, halo=self.scene.theme.background)

    def places(self) -> Floats:
        return self.plot.point(self.scene.x, self._up)
