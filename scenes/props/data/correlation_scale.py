"""An upright scale from −1 to 1, with a picture of what each landmark means."""

from collections.abc import Callable, Iterable, Sequence

import numpy as np

from fitreel.core.dataset import Floats
from fitreel.core.studies.data import LEAST_CORRELATION
from fitreel.stage.frame.geometry import heading, pairs, rounded, segments
from fitreel.stage.frame.layout import GAP, PX, Region
from fitreel.stage.frame.look import em, theme
from fitreel.stage.marks import Discs, Fill, Mark, Rules
from fitreel.stage.numbers import Digits, number
from fitreel.stage.part import Depth, Part, Sketch
from fitreel.stage.text import write

_LANDMARKS = (1, 0, -1)
_ALONG = np.linspace(-0.8, 0.8, 7)
_SUNFLOWER = heading(2.4 * np.arange(14)) * np.sqrt(np.linspace(0.04, 1, 14))[:, None]


def correlation_text(value: float) -> str:
    """Never rounded to a perfect score unless it is one."""
    if 0.995 <= abs(value) < LEAST_CORRELATION["perfect"]:
        return Digits(3, 0)(float(np.clip(value, -0.999, 0.999)))
    return Digits(2, 0)(value)


class CorrelationScale(Part):
    """`heading` is the room left for its name. `meanings` go with 1, 0 and −1."""

    layer = Depth.PANEL

    def __init__(self, region: Region, meanings: Sequence[str]) -> None:
        super().__init__()
        self.region, self.meanings = region, meanings
        self.heading, rest = region.inset(GAP).cut_top(2 * em("body"))
        self.track = rest.inset(0, 3.6 * GAP)

    def _place(self, value: float) -> Floats:
        return self.track.at(0.56, (value + 1) / 2) + np.array([0, GAP])

    def needle(self, value: Callable[[], float]) -> Part:
        def compose() -> Iterable[Mark]:
            tip = self._place(value()) + np.array([6 * PX, 0])
            yield Fill(tip + GAP * np.array([[0, 0], [1.1, 0.65], [1.1, -0.65]]), theme().data)
            at = tip + np.array([1.6 * GAP, 0])
            yield write(
                correlation_text(value()),
                at,
                theme().data,
                "title",
                "left",
                bold=True,
                width=self.track.right - at[0],
            )

        return Sketch(compose, Depth.TEXT)

    def compose(self) -> Iterable[Mark]:
        colors = theme()
        yield Fill(rounded(self.region), colors.panel)
        ticks = np.array([self._place(value) for value in np.linspace(-1, 1, 5)])
        yield Rules(segments(ticks[:1], ticks[-1:]), colors.quiet, 3)
        yield Rules(segments(ticks, ticks - (GAP / 2, 0)), colors.quiet, 3)
        for value, meaning in zip(_LANDMARKS, self.meanings, strict=True):
            tick = self._place(value)
            yield write(number(value), tick - (GAP, 0), colors.text, "body", "right")
            middle = np.array([self.track.at(0.2, 0)[0], tick[1]])
            dots = pairs(_ALONG, value * _ALONG) if value else _SUNFLOWER
            yield Discs(middle + dots * GAP * (2.2, 1.7), colors.quiet, 5)
            yield write(
                meaning, middle - (0, 2.5 * GAP), colors.quiet, anchor="top", width=self.track.width * 0.46
            )
