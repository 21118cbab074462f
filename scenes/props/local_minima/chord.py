"""The straight line between two points of a curve: the test of convexity."""

from collections.abc import Iterable

import numpy as np

from fitreel.core.dataset import Floats
from fitreel.scenes.world.valley import Valley
from fitreel.stage.frame.geometry import head_of, pairs
from fitreel.stage.frame.layout import DOWN, GAP, UP
from fitreel.stage.frame.look import theme
from fitreel.stage.live import Dial, phase
from fitreel.stage.marks import Discs, Fill, Mark, Stroke
from fitreel.stage.motion import Turn, turn
from fitreel.stage.part import Depth, Part
from fitreel.stage.text import write


class Chord(Part):
    """Its ends are given as shares of the x axis. Where it dips under the curve, the gap is the cost's colour."""

    layer = Depth.DOTS

    def __init__(self, plot: Valley, left: float, right: float) -> None:
        super().__init__()
        self.plot, self.shares = plot, (Dial(left), Dial(right))

    def slide(self, left: float, right: float) -> tuple[Turn, Turn]:
        return turn(self.shares[0], left), turn(self.shares[1], right)

    def spanned(self) -> tuple[Floats, Floats]:
        """Points of the curve between the ends, and the points of the chord over or under them."""
        left, right = (self.plot.along(share()) for share in self.shares)
        curve = self.plot.on_curve(np.linspace(left, right, 90))
        return curve, np.linspace(curve[0], curve[-1], len(curve))

    def compose(self) -> Iterable[Mark]:
        colors, drawn, (curve, chord) = theme(), self.drawn(), self.spanned()
        for bound, color, opacity in ((np.minimum, colors.text, 0.1), (np.maximum, colors.error, 0.55)):
            edge = pairs(curve[:, 0], bound(curve[:, 1], chord[:, 1]))
            yield Fill(np.vstack([edge, chord[::-1]]), color, opacity=opacity * phase(drawn, 0.6, 1))
        yield Stroke(head_of(chord[[0, -1]], drawn), colors.text, 4)
        yield Discs(chord[[0, -1]], colors.text, 10 * phase(drawn, 0, 0.3), edge=colors.background)


class ChordNote(Part):
    """Words at the middle of a chord, on the side away from the curve."""

    layer = Depth.TEXT

    def __init__(self, chord: Chord, text: str) -> None:
        super().__init__()
        self.chord, self.text = chord, text

    def compose(self) -> Iterable[Mark]:
        curve, chord = self.chord.spanned()
        over = (chord - curve)[:, 1].mean() > 0
        clear = chord[:, 1].max() if over else chord[:, 1].min()
        yield write(
            self.text,
            np.array([chord[:, 0].mean(), clear]) + GAP * (UP if over else DOWN),
            size="large",
            anchor="bottom" if over else "top",
            bold=True,
            width=(2 if not over else 1) * np.ptp(chord[:, 0]),
            halo=theme().background,
        )
