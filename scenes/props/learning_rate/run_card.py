"""The words over and under one of several runs that play side by side."""

from collections.abc import Callable, Iterable

import numpy as np

from fitreel.scenes.props.learning_rate.rate_ruler import pin_marks
from fitreel.stage.frame.layout import GAP, Region
from fitreel.stage.frame.look import em, theme
from fitreel.stage.marks import Mark
from fitreel.stage.part import Depth, Part
from fitreel.stage.text import write


class RunCard(Part):
    """A numbered name and a rate above `picture`, and a live cost below it."""

    layer = Depth.TEXT

    def __init__(self, region: Region, place: int, name: str, rate: str, cost: Callable[[], str]) -> None:
        super().__init__()
        self.place, self.title, self.rate, self.cost = place, name, rate, cost
        self.head, rest = region.cut_top(1.4 * em("small"), gap=GAP / 2)
        self.picture, self.foot = rest.cut_bottom(2.3 * em("small"), gap=GAP * 0.7)

    def compose(self) -> Iterable[Mark]:
        colors, head, foot, inward = theme(), self.head, self.foot, np.array([0.7 * em("small"), 0])
        yield from pin_marks(head.at(0, 0.5) + inward, self.place)
        at = head.at(0, 0.5) + 2.5 * inward
        yield write(self.title, at, None, "body", "left", bold=True, width=head.right - at[0])
        yield write(self.rate, foot.at(0, 1), colors.model, "small", "top-left", within=foot)
        yield write(self.cost(), foot.at(0, 0), colors.error, "body", "bottom-left", bold=True, within=foot)
