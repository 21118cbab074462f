"""A slider for the learning rate, with a numbered pin at each rate that was tried."""

from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import ArrayLike

from fitreel.core.dataset import Floats
from fitreel.stage.axis import Axis
from fitreel.stage.frame.geometry import pairs, segments
from fitreel.stage.frame.layout import GAP, PX, Region
from fitreel.stage.frame.look import em, theme
from fitreel.stage.live import Dial, Live, now
from fitreel.stage.marks import Discs, Fill, Mark, Rules, Stroke
from fitreel.stage.part import Depth, Part
from fitreel.stage.text import write

_POINTER = np.array([[0, 0], [-15, 24], [15, 24]]) * PX


def pin_marks(at: Floats, place: int, opacity: float = 1.0) -> list[Mark]:
    """A numbered disc, which ties a run's picture to its rate."""
    colors = theme()
    return [
        Discs(at, colors.model, 0.66 * em("small") / PX, edge=colors.background, opacity=opacity),
        write(str(place), at, colors.background, bold=True, opacity=opacity),
    ]


class RateRuler(Part):
    """`rate` moves the pointer, `pinned` counts the pins shown, and `warned` shows the limit."""

    layer = Depth.AXES

    def __init__(self, region: Live[Region], rates: Sequence[float], limit: float, limit_text: str) -> None:
        super().__init__()
        self.region, self.rates, self.limit, self.limit_text = region, rates, limit, limit_text
        self.axis = Axis(0, 1.15 * limit)
        self.rate, self.pinned, self.warned, self.pointing = Dial(rates[0]), Dial(0), Dial(0), Dial(1)

    @staticmethod
    def room() -> float:
        return 3.9 * em("small")

    def place(self, rates: ArrayLike) -> Floats:
        track = now(self.region).inset(GAP, 0)
        return pairs(track.left + self.axis.share(rates) * track.width, track.bottom + 1.8 * em("small"))

    def compose(self) -> Iterable[Mark]:
        colors, warned, reach = theme(), self.warned(), np.array([0, 0.8 * em("small")])
        region = now(self.region)
        yield Stroke(self.place([0, self.axis.high]), colors.grid, 10)
        ticks = self.axis.ticks(region.width)
        feet = self.place([value for value, _ in ticks])
        yield Rules(segments(feet, feet - reach * 0.7), colors.quiet)
        for (_, label), foot in zip(ticks, feet, strict=True):
            yield write(label, (foot[0], region.bottom), colors.quiet, anchor="bottom", within=region)

        edge = self.place(self.limit)
        yield Stroke(self.place([self.limit, self.axis.high]), colors.error, 10, opacity=warned)
        yield Stroke(np.array([edge - reach / 2, edge + 2.5 * reach]), colors.error, 4, opacity=warned)
        at = edge + 2.5 * reach - (GAP, 0)
        yield write(self.limit_text, at, colors.error, anchor="top-right", bold=True, opacity=warned)

        for index, at in enumerate(self.place(self.rates)):
            yield from pin_marks(at, index + 1, float(np.clip(self.pinned() - index, 0, 1)))
        yield Fill(self.place(self.rate()) + reach + _POINTER, colors.model, opacity=self.pointing())
