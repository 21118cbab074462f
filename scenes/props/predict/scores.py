"""The misses of a test, and two costs as squares to one scale."""

from collections.abc import Iterable, Sequence

import numpy as np

from fitreel.core.dataset import Floats
from fitreel.scenes.world.line_world import MOST_SQUARES
from fitreel.scenes.world.mean_square import MeanSquare
from fitreel.scenes.world.scatter import on_top
from fitreel.scenes.world.tags import Tag
from fitreel.scenes.world.world import World
from fitreel.stage.frame.geometry import segments
from fitreel.stage.frame.layout import GAP, LEFT, RIGHT, Region
from fitreel.stage.frame.look import em
from fitreel.stage.frame.theme import Color
from fitreel.stage.live import Live, phase
from fitreel.stage.marks import Mark, Rules
from fitreel.stage.plot import Plot
from fitreel.stage.series import Function, Residuals, squares_on


class Guesses(Residuals):
    """Each miss ends on a short bar: what was guessed for that row, by a fit that has since moved on."""

    def __init__(self, plot: Plot, x: Live[Floats], y: Live[Floats], function: Function, ink: Color) -> None:
        super().__init__(plot, x, y, function)
        self.ink = ink

    def compose(self) -> Iterable[Mark]:
        yield from super().compose()
        guesses = self.ends()[1]
        bars = segments(guesses + GAP / 2 * LEFT, guesses + GAP / 2 * RIGHT)
        yield Rules(bars, self.ink, 4, opacity=phase(self.drawn(), 0.8, 1), clip=self.plot.area)


def scores(
    world: World, misses: Sequence[Residuals], costs: Sequence[float], names: Sequence[str], room: Region
) -> list[tuple[MeanSquare, Tag]]:
    """Each is melted from the squares on its misses, and stands under its name."""
    cells = room.columns(1, 1.3, gap=GAP) if world.scene.layout.upright else room.rows(1, 1)
    colors = world.scene.theme
    words = em("title") + 2.2 * em("body")
    scale = min(cells[0].width, cells[0].height - words - GAP) / (max(costs) ** 0.5 or 1)

    def score(gaps: Residuals, cost: float, name: str, cell: Region) -> tuple[MeanSquare, Tag]:
        side, (head, _) = scale * cost**0.5, cell.cut_top(words)
        square = MeanSquare(
            lambda: squares_on(*gaps.ends(), 1, world.scatter.area)[:MOST_SQUARES],
            side,
            head.at(0, 0) + np.array([side / 2, -side / 2]),
            world.stage.inset(-GAP),
        )
        text = f"{world.scene.label('cost')} {world.digits.cost(cost)}"
        return on_top(square), Tag(
            text, head.at(0, 0.5), head, colors.error, RIGHT, "title", note=name, gap=0
        )

    return [score(*each) for each in zip(misses, costs, names, cells, strict=True)]
