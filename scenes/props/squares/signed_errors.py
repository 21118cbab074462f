"""Errors as arrows with signs, and those arrows laid end to end."""

from collections.abc import Iterable

import numpy as np

from fitreel.core.dataset import Floats
from fitreel.stage.frame.geometry import pairs
from fitreel.stage.frame.layout import GAP, PX, RIGHT, UP, Region
from fitreel.stage.frame.look import theme
from fitreel.stage.live import Dial, blend, phase, stagger
from fitreel.stage.markers import arrow
from fitreel.stage.marks import Mark, Rules, Stroke
from fitreel.stage.part import Depth, Part
from fitreel.stage.series import Residuals
from fitreel.stage.text import write

PLUS = np.array([[(-1, 0), (1, 0)], [(0, -1), (0, 1)]]) * 11 * PX


def signed_arrow(start: Floats, end: Floats, short_by: float = 0) -> list[Mark]:
    """An upright arrow, with a plus beside it if it points up and a minus if it points down."""
    rise, color = float(end[1] - start[1]), theme().error
    sign = (start + end) / 2 + RIGHT * 1.2 * GAP + PLUS[: 1 + (rise > 0)]
    tip = end - UP * np.sign(rise) * min(short_by, abs(rise))
    return [*arrow(start, tip, color, 5), Stroke(sign, color, 4, opacity=phase(abs(rise), 4 * PX, 20 * PX))]


class SignedErrors(Residuals):
    """An arrow from the line to each row."""

    def compose(self) -> Iterable[Mark]:
        for row, model in zip(*self.ends(), strict=True):
            yield from signed_arrow(model, blend(model, row, self.drawn()), 12 * PX)


class Chain(Part):
    """Copies of the arrows, flown from the plot and laid head to tail, pluses first, above a zero line.

    `unsigned` turns the minuses over. The chain is scaled so that it always fits.
    """

    layer = Depth.MARKER

    def __init__(self, source: SignedErrors, errors: Floats, region: Region) -> None:
        super().__init__()
        self.source, self.order, self.region = source, np.argsort(-errors, kind="stable"), region
        self.errors, self.unsigned = errors[self.order], Dial()

    def terms(self) -> Floats:
        return blend(self.errors, np.abs(self.errors), self.unsigned())

    def compose(self) -> Iterable[Mark]:
        region, colors, count = self.region, theme(), len(self.errors)
        totals = np.append(0, np.cumsum(self.terms()))
        heights = region.bottom + totals / totals.max() * region.height
        x = region.left + (np.arange(count) + 0.8) / (count + 0.3) * region.width
        flown = stagger(self.drawn(), count, 0.45)
        yield Rules(np.array([[region.at(0.05, 0), region.at(1, 0)]]), colors.quiet)
        yield write("0", region.at(0, 0), colors.quiet, anchor="left")
        rows, model = (ends[self.order] for ends in self.source.ends())
        for index, share in enumerate(flown.tolist()):
            start, end = pairs(x[index], heights[index : index + 2])
            if index:
                link = np.array([(x[index - 1], start[1]), start])
                yield Stroke(link, colors.quiet, 2, (3, 7), opacity=phase(share, 0.8, 1))
            if share:
                yield from signed_arrow(blend(model[index], start, share), blend(rows[index], end, share))
