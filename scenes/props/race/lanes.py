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
from fitreel.stage.part import Depth, Part
from fitreel.stage.text import write


class Lane(Part):
    """The way from the first cost to the finish is in equal factors. `lit` sets it on a band."""

    layer, fixed_in_frame = Depth.TEXT, True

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
        self.z_index = 11  # over the shade
        problem, margin = run.problem, finish_margin(run.problem)
        excess = np.log(np.maximum(problem.excess(run.weights - problem.best), margin) / margin)
        self.come = np.clip(1 - excess / excess[0], -0.02, 1)

    def compose(self) -> Iterable[Mark]:
        colors, (name, rate, result), step = theme(), self.words, min(self.step(), self.last)
        inside = self.room.inset(GAP / 2, max((self.room.height - 3 * em("large")) / 2, GAP / 6))
        upper, lower, track = inside.rows(1.25, 1.1, 0.6, gap=0)
        rates, results = lower.columns(1, 1.1, gap=GAP / 2)
        track = track.inset(GAP / 2, 0)
        at = track.at(float(between_steps(self.come, self.run.row_at(step))), 0.5)
        yield Fill(rounded(self.room, 16), colors.best, opacity=0.16 * self.lit())
        yield write(name, upper.at(0, 0.5), self.badge.color, "large", "left", bold=True, within=upper)
        yield write(rate, rates.at(0, 0.5), colors.quiet, "small", "left", within=rates)
        yield Stroke(np.array([track.at(0, 0.5), track.at(1, 0.5)]), colors.grid, 5)
        yield Stroke(np.array([track.at(0, 0.5), at]), self.badge.color, 5)
        yield Stroke(np.array([track.at(1, 0), track.at(1, 1)]), colors.best, 4)
        yield from self.badge.marks(at, 10)
        if step == self.last:
            ink = mix(colors.text, colors.best, self.lit())
            yield write(result, results.at(1, 0.5), ink, "body", "right", bold=True, within=results)
