"""A run on a small map of its own, for setting runs side by side."""

from fitreel.core.dataset import Floats
from fitreel.core.run import Run
from fitreel.scenes.props.shared.bands import RADII, bands
from fitreel.scenes.props.shared.escape import until_gone
from fitreel.scenes.world.world import World
from fitreel.stage.frame.layout import GAP, Region
from fitreel.stage.frame.look import em
from fitreel.stage.labels import Label
from fitreel.stage.live import Dial
from fitreel.stage.markers import Ball, Trail
from fitreel.stage.part import Depth, Part, Sketch
from fitreel.stage.terrain.line_landscape import CIRCLE


def tile(world: World, room: Region, run: Run, step: Dial, name: str, rate: str) -> list[Part]:
    """The map, the run's path and ball, and its name over its rate."""
    orbit, colors = world.orbit, world.scene.theme
    head, picture = room.cut_top(em("value"), gap=GAP / 2)
    rim = Region.bounding(orbit.from_above(orbit.landscape.weights(CIRCLE)))
    scale = min(picture.width / rim.width, picture.height / rim.height)

    def place(weights: Floats) -> Floats:
        return picture.center + (orbit.from_above(weights) - rim.center) * scale

    rings = [place(orbit.landscape.weights(radius * CIRCLE)) for radius in RADII]
    path = Trail(until_gone(place(run.weights), picture), step, width=2.5, within=picture)
    words = [(f"{name}   ", colors.text), (rate, colors.model)]
    return [
        Sketch(lambda: bands(rings), Depth.AREA),
        path,
        Ball(path.tip, None, 11, picture),
        Label(words, head.center, size="value", bold=True, within=head),
    ]
