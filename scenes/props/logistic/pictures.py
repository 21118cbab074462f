"""A classifier of several inputs: a boundary between two, or the S over a sum of many."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache, partial
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from fitreel.core.dataset import Floats
from fitreel.core.losses import sigmoid
from fitreel.core.studies.logistic import EVEN, mistaken
from fitreel.scenes.props.logistic.answers import AnswerPlot, Key, Unruled, answer_names, filling, keys_on
from fitreel.scenes.props.logistic.boundary import SHADED, Boundary
from fitreel.scenes.props.logistic.one_input import AnswerWorld
from fitreel.scenes.props.shared.query import Query
from fitreel.scenes.world.scatter import ModelLine, on_top
from fitreel.scenes.world.tags import Tag
from fitreel.stage.axis import Axis
from fitreel.stage.frame.geometry import heading
from fitreel.stage.frame.layout import GAP, PX, Region
from fitreel.stage.frame.look import em
from fitreel.stage.labels import Label
from fitreel.stage.live import Dial, blend
from fitreel.stage.marks import Discs, Stroke
from fitreel.stage.motion import Turn, gently, turn
from fitreel.stage.numbers import count, percent
from fitreel.stage.part import Depth, Part, Sketch
from fitreel.stage.playback import Playback
from fitreel.stage.series import Function
from fitreel.stage.text import width_of

_WHOLE_S = (-5, 5)  # log odds


class OverTheSum:
    """The S stands still, and the rows move along it as a run changes their weighted sums."""

    def __init__(self, world: AnswerWorld, playback: Playback) -> None:
        scene, run = world.scene, playback.run
        self.playback, self._answers = playback, scene.y
        self._features = run.problem.model.features(run.problem.model.x[scene.rows])
        sums = run.weights[[*range(0, run.steps, run.steps // 200 + 1), -1]] @ self._features.T
        name = scene.label("sum_axis", inputs=count(len(scene.dataset.inputs)))
        across = Axis.around([sums.min(), sums.max(), *_WHOLE_S], name, 0.05)
        self.plot = plot = AnswerPlot(scene, world.below, across, world.scatter.note)
        self.curve, self.guide = ModelLine(plot, sigmoid, 400), Query(plot, 0, 0.5, answered=True)
        self.even = Tag(scene.label("even"), self.guide.top, plot.inside, scene.theme.model, (1, -1), "large")
        self.keys = keys_on(scene, plot, is_rising=True)

    def places(self) -> Floats:
        return self.plot.area.nearest(
            self.plot.point(self._features @ self.playback.weights(), self._answers)
        )


class OverTwoAxes:
    """The rows by both inputs. Its boundary is that of the first alone, until a run has `begun`."""

    def __init__(self, world: AnswerWorld, playback: Playback) -> None:
        self.scene, model, self.begun = (scene := world.scene), playback.problem.model, Dial()
        (values, column), alone = scene.dataset.further_inputs[0], world.last.weights(model)
        self._up, across = values[scene.rows], replace(world.scatter.x, label=f"x₁: {world.scatter.x.label}")
        up = Axis.around(self._up, f"x₂: {column.label}", 0.08, first_date=column.first_date)
        self.plot = plot = Unruled(world.below, across, up, world.scatter.note, scene.layout.narrow)
        self.boundary = Boundary(
            plot, lambda at: model.predict(blend(alone, playback.weights(), self.begun()), at)
        )

        @lru_cache(maxsize=2)  # it reads every row
        def missed(step: int | None) -> NDArray[np.bool_]:
            weights = alone if step is None else playback.run.weights[step]
            return mistaken(model.predict(weights, model.x), scene.dataset.y)

        self._playback = playback
        self._missed = lambda: missed(playback.index() if self.begun() == 1 else None)
        self.before, self.after = (int(missed(step).sum()) for step in (None, -1))
        self.rings = on_top(Sketch(partial(self._rings, 1.75 * world.radius), Depth.ERRORS))

        everywhere = filling(Region(across.low, up.low, across.high, up.high), 60, 34)
        first, last = (partial(model.predict, weights) for weights in (alone, playback.run.weights[-1]))
        odds, taken = np.array([first(everywhere), last(everywhere)]), self.places()
        self.keys: list[Key] = []
        for answer, name in enumerate(answer_names(scene)):  # each on its own side, before and after
            is_foreign = ((2 * answer - 1) * odds < 0).any(axis=0)
            foreign = plot.point(*everywhere[is_foreign & (is_foreign.mean() < 0.9)].T)
            key = Key(answer, name, plot, near := self.places()[scene.y == answer].mean(axis=0))
            key.at = plot.clearing(key.size[0], key.size[1], np.vstack([taken, foreign]), near)
            self.keys.append(key)
            taken = np.vstack([taken, filling(key.box())])
        names = self._name_the_edges(last, SHADED)
        self.last_name, self.shade_names = names.pop(0.5, []), [*chain(*names.values())]

    def wrong(self) -> str:
        return count(int(self._missed().sum()))

    def swing(self) -> Turn:
        """Through the whole run, at a pace that turns the boundary evenly."""
        run, x, y = self._playback.run, self.plot.x, self.plot.y
        odds = run.weights @ run.problem.model.features(Region(x.low, y.low, x.high, y.high).corners).T
        lie = np.nan_to_num(odds / np.abs(odds).max(axis=1, keepdims=True).clip(EVEN))
        gone = np.cumsum(np.abs(np.diff(lie, axis=0, prepend=lie[:1])).sum(axis=1) + 1e-9)
        shares = np.linspace(0, 1, len(gone))
        return turn(
            self._playback.step,
            run.steps,
            lambda share: float(np.interp(gently(share) * gone[-1], gone, shares)),
        )

    def _rings(self, radius: float) -> list[Discs]:
        return [
            Discs(self.places()[self._missed()[self.scene.rows]], self.scene.theme.error, radius, hollow=3)
        ]

    def _name_the_edges(self, odds: Function, chances: Sequence[float]) -> dict[float, list[Part]]:
        """Those that are in sight and have room: even odds in a break in its line, the others on their outer sides."""
        scene, words, names = self.scene, [key.box() for key in self.keys], {}
        edges = {chance: ends for chance in chances if len(ends := self.boundary.ends(odds, chance))}
        for chance, ends in sorted(edges.items(), key=lambda edge: edge[0] != 0.5):
            is_even = chance == 0.5
            name, ink = (
                (scene.label("even"), scene.theme.model) if is_even else (percent(chance), scene.theme.data)
            )
            others = [each for other, each in edges.items() if other != chance and not is_even]
            if found := self._room_along(ends, width := width_of(name, "large", bold=True), words, others):
                box, angle = found
                words.append(box)
                label = Label(
                    name, box.center, ink, "large", bold=True, angle=angle, halo=scene.theme.background
                )
                ends = box.center + np.outer([-0.5, 0.5], heading(angle) * width)
                plate = Stroke(ends, scene.theme.background, 1.05 * em("large") / PX)
                under = [Sketch(partial(list, [plate]), Depth.MARKER)] * is_even
                names[chance] = [on_top(part) for part in (*under, label)]
        return names

    def _room_along(
        self, ends: Floats, width: float, words: list[Region], others: list[Floats]
    ) -> tuple[Region, float] | None:
        """A box and an angle, beside the stretch of a line that has no words and the fewest rows near it."""
        left, right = ends[(ends @ (1, 1e-3)).argsort()[[0, -1]]]  # an upright name reads upwards
        angle, half = float(np.arctan2(*(right - left)[::-1])), em("large") / 2
        way, aside = heading(angle) * width / 2, heading(angle + np.pi / 2) * (half + 0.4 * GAP)
        middles = np.linspace(right, left, 31) + (
            np.sign((left - others[0][0]) @ aside) * aside if others else 0
        )
        spans, size = np.linspace(middles - way, middles + way, 12, axis=1), 2 * (np.abs(way) + half)
        is_free = np.asarray(self.plot.area.inset(half + GAP / 2).holds(spans).all(axis=1))
        for box in words:
            is_free &= ~box.inset(*(-size / 2).tolist()).holds(middles)
        nearest = np.linalg.norm(spans[:, :, None] - self.places(), axis=-1).min(axis=(1, 2))
        best = np.argmax(np.minimum(nearest, 4 * GAP) * is_free)
        return (Region.around(middles[best], *size), angle) if is_free[best] else None

    def places(self) -> Floats:
        return self.plot.point(self.scene.x, self._up)
