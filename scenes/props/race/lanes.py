"""Runs side by side: a lane each, along which a runner moves as its cost nears the lowest."""

from collections.abc import Iterable

import numpy as np

from fitreel.core.run import Run, between_steps, finish_margin
from fitreel.scenes.props.race.racers import Badge
from fitreel.stage.frame.geometry import rounded
from fitreel.stage.frame.layout import GAP, Region
from fitreel.stage.frame.look import em, theme
from fitreel.stage.frame.theme import mix
from fitreel.stage.live import Dial
from fitreel.stage.marks import Fill, Mark, Stroke
from fitreel.stage.part import Depth, Part, Sketch
from fitreel.stage.series import DASHED
from fitreel.stage.text import write


class Lane(Part):
    """The way from the first cost to the finish is in equal factors. `lit` sets it on a band."""

    layer = Depth.TEXT

    def __init__(
        self, room: Region, run: Run, badge: Badge, words: tuple[str, str, str], step: Dial, last: int
    ) -> None:
        """`words` are its name, its rate, and its result, which shows from step `last` on."""
        super().__init__()
        self.room, self.run, self.badge, self.words, self.step, self.last, self.lit = (
            room,
            run,
            badge,
            words,
            step,
            last,
            Dial(),
        )
        self.names, self.track, self.results = lane_parts(room)
        problem, margin = run.problem, finish_margin(run.problem)
        excess = np.log(np.maximum(problem.excess(run.weights - problem.best), margin) / margin)
        self.come = np.clip(1 - excess / excess[0], -0.02, 1)

    def compose(self) -> Iterable[Mark]:
        colors, (name, rate, result), step = theme(), self.words, min(self.step(), self.last)
        at = self.track.at(float(between_steps(self.come, self.run.row_at(step))), 0.5)
        yield Fill(rounded(self.room, 16), colors.best, opacity=0.16 * self.lit())
        upper, lower = self.names.inset(0, max(self.names.height / 2 - 1.25 * em("large"), 0)).rows(
            1.2, 1, gap=0
        )
        yield write(name, upper.at(0, 0.5), self.badge.color, "value", "left", bold=True, within=upper)
        yield write(rate, lower.at(0, 0.5), colors.quiet, "small", "left", within=lower)
        yield Stroke(np.array([self.track.at(0, 0.5), self.track.at(1, 0.5)]), colors.grid, 6)
        yield Stroke(np.array([self.track.at(0, 0.5), at]), self.badge.color, 6)
        yield from self.badge.marks(at, 20)
        if step == self.last:
            ink = mix(colors.text, colors.best, self.lit())
            yield write(result, self.results.at(0, 0.5), ink, "value", "left", bold=True, within=self.results)


def lane_parts(room: Region) -> list[Region]:
    """For the name, the track and the result."""
    return room.inset(GAP, 0).columns(1.15, 3, 1, gap=2.2 * GAP)


def finish_line(room: Region) -> Part:
    track = lane_parts(room)[1]
    return Sketch(lambda: [Stroke(np.array([track.at(1, 0), track.at(1, 1)]), theme().best, 4, DASHED)])
