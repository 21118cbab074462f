"""The whole lesson on three cards that follow one run: a guess, its score, and the way downhill."""

from collections.abc import Callable, Sequence

import numpy as np

from fitreel.core.dataset import Floats
from fitreel.scenes.props.shared.card import Card
from fitreel.stage.axis import Axis
from fitreel.stage.contour_map import ContourMap
from fitreel.stage.frame.layout import GAP, Region
from fitreel.stage.frame.look import em, theme
from fitreel.stage.labels import Label
from fitreel.stage.markers import Ball, Ring, Trail
from fitreel.stage.part import Part
from fitreel.stage.playback import Playback
from fitreel.stage.plot import Plot
from fitreel.stage.series import Dots
from fitreel.stage.terrain.line_landscape import LineLandscape
from fitreel.stage.text import Spans


class RecapCard(Card):
    """A picture over one line of text."""

    def __init__(self, region: Region, name: str, text: Callable[[], Spans]) -> None:
        super().__init__(region, name)
        self.picture, room = self.inside().cut_bottom(1.2 * em("value"), gap=GAP / 2)
        self.footer = Label(text, room.center, size="value", bold=True, width=room.width)

    def scatter(self, axes: Sequence[Axis], x: Floats, y: Floats) -> tuple[Plot, list[Part]]:
        plot = Plot(self.picture, axes[0], axes[1])
        return plot, [self, self.footer, plot, Dots(plot, x, y)]

    def contours(self, playback: Playback, landscape: LineLandscape) -> list[Part]:
        chart = ContourMap(self.picture, landscape)
        return [
            *self._way(chart, chart.place(playback.run.weights), playback),
            Ring(chart.place(playback.problem.best)),
        ]

    def history(self, playback: Playback, step_name: str, cost_name: str) -> list[Part]:
        costs = playback.run.costs
        steps = Axis(0, max(playback.run.steps, 1), step_name, whole=True)
        chart = Plot(self.picture, steps, Axis.around([0, costs.max()], cost_name, color=theme().error))
        return self._way(chart, chart.point(np.arange(len(costs)), costs), playback)

    def _way(self, chart: Plot, route: Floats, playback: Playback) -> list[Part]:
        path = Trail(route, playback.step, within=chart.area)
        return [self, self.footer, chart, path, Ball(path.tip, within=chart.area)]
