"""A plot that steps aside with no numbers beside it."""

from fitreel.scenes.world.scatter import Scatter
from fitreel.scenes.world.world import World
from fitreel.stage.motion import Turn


def alone_in_the_column(world: World, plot: Scatter) -> Turn:
    """In an upright frame it takes the numbers' room too, which would else be bare."""
    if world.rooms.spread:
        return plot.spread_over(world.rooms.spread)
    return plot.glide_to(world.column if world.scene.layout.upright else world.inset, 0)
