"""Two costs, as squares to one scale."""

from collections.abc import Sequence

import numpy as np

from fitreel.scenes.world.mean_square import MeanSquare
from fitreel.scenes.world.scatter import on_top
from fitreel.scenes.world.tags import Tag
from fitreel.scenes.world.world import MOST_SQUARES, World
from fitreel.stage.frame.layout import GAP, RIGHT, Region
from fitreel.stage.frame.look import em
from fitreel.stage.series import Residuals, squares_on


def scores(
    world: World, misses: Sequence[Residuals], costs: Sequence[float], names: Sequence[str], room: Region
) -> list[tuple[MeanSquare, Tag]]:
    """Each is melted from the squares on its misses, and stands under its name."""
    cells, colors = room.rows(1, 1), world.scene.theme
    words = em("title") + 2.2 * em("body")
    scale = min(room.width, cells[0].height - words - GAP) / (max(costs) ** 0.5 or 1)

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
