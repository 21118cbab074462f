"""What each miss costs, as an area that stands on it."""

from collections.abc import Iterable

import numpy as np

from fitreel.core.dataset import Floats
from fitreel.core.losses import Absolute, Huber, Logistic, Loss, Squared
from fitreel.stage.frame.geometry import pairs
from fitreel.stage.frame.look import theme
from fitreel.stage.live import Dial, Live, blend, now
from fitreel.stage.marks import Fill, Mark, Stroke
from fitreel.stage.plot import Plot
from fitreel.stage.series import Function, Squares, squares_on

_STRIP = 0.022  # of the plot's height
_SUREST = 0.97  # the chance given to a wrong answer, beyond which its flare would have no end


class LossAreas(Squares):
    """From the model to the row, each is as wide as the loss is steep, so its area is in proportion to its loss.

    That is half a square, cut to a width of δ under Huber's loss; an even strip under `mae`; and one that flares
    under the log loss. At `shaped` 0 they are still squares.
    """

    def __init__(self, plot: Plot, x: Live[Floats], y: Live[Floats], function: Function, loss: Loss) -> None:
        super().__init__(plot, x, y, function)
        self.loss, self.shaped = loss, Dial(loss != Squared())

    def _profile(self, misses: Floats) -> tuple[Floats, Floats]:
        """Shares of the way from the model to each row, and the widths there, in y's units."""
        loss, strip = self.loss, _STRIP * self.plot.y.span
        shares = np.tile(np.linspace(0, 1, 12 if isinstance(loss, Logistic) else 3), (len(misses), 1))
        if isinstance(loss, Huber):
            shares[:, 1] = loss.delta / np.maximum(misses, loss.delta)
        gaps = shares * misses[:, None]
        if isinstance(loss, Logistic):
            return shares, strip / (1 - np.minimum(gaps, _SUREST))
        return shares, loss.slope(gaps) if not isinstance(loss, Absolute) else np.full_like(gaps, strip)

    def compose(self) -> Iterable[Mark]:
        if not (shaped := self.shaped()):
            return super().compose()
        (rows, model), area = self.ends(), self.plot.area
        shares, widths = self._profile(np.abs(now(self.y) - self.function(now(self.x))))
        sides = (squares_on(rows, model, 1, area)[:, 2, 0] - model[:, 0])[:, None]
        across = blend(sides, np.sign(sides) * widths * area.height / self.plot.y.span, shaped)
        edge = model[:, None] + shares[..., None] * (rows - model)[:, None] + pairs(across * self.drawn(), 0)
        ink = theme().error
        return [
            mark
            for outline in np.concatenate([rows[:, None], model[:, None], edge], axis=1)
            for mark in (
                Fill(outline, ink, opacity=0.22, clip=area),
                Stroke(outline, ink, 2, closed=True, opacity=0.6, clip=area),
            )
        ]
