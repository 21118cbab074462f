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

_ONE_LINE = 13  # ems, for a name and a rate
_HEADROOM = 1.4  # times the map's height, at most, so that a name stays with its map


def _rim(world: World) -> Region:
    return Region.bounding(world.orbit.from_above(world.orbit.landscape.weights(CIRCLE)))


def _scale(rim: Region, picture: Region) -> float:
    return min(picture.width / rim.width, picture.height / rim.height)


def four_rooms(world: World) -> list[Region]:
    """Two by two, or one over another if that makes the maps larger."""
    stage, rim = world.stage, _rim(world)
    grid = [room for row in stage.rows(1, 1, gap=1.5 * GAP) for room in row.columns(1, 1)]
    stack = stage.rows(1, 1, 1, 1)
    return max(grid, stack, key=lambda rooms: _scale(rim, rooms[0].cut_top(em("value"), gap=GAP / 2)[1]))


def tile(world: World, room: Region, run: Run, step: Dial, name: str, rate: str) -> list[Part]:
    """The map, the run's path and ball, and over them its name and rate: on two lines in a narrow room."""
    orbit, colors, rim = world.orbit, world.scene.theme, _rim(world)
    lines = [[(f"{name}   ", colors.text), (rate, colors.model)]]
    if room.width < _ONE_LINE * em("value"):
        lines = [[(name, colors.text)], [(rate, colors.model)]]
    head, picture = room.cut_top((1.2 * len(lines) - 0.2) * em("value"), gap=GAP / 2)
    scale = _scale(rim, picture)
    spare = (picture.height - min(picture.height, _HEADROOM * scale * rim.height)) / 2
    head, picture = room.inset(0, spare).cut_top(head.height, gap=GAP / 2)

    def place(weights: Floats) -> Floats:
        return picture.center + (orbit.from_above(weights) - rim.center) * scale

    rings = [place(orbit.landscape.weights(radius * CIRCLE)) for radius in RADII]
    path = Trail(until_gone(place(run.weights), picture), step, width=2.5, within=picture)
    return [
        Sketch(lambda: bands(rings), Depth.AREA),
        path,
        Ball(path.tip, None, 11, picture),
        *(
            Label(words, row.center, size="value", bold=True, within=row)
            for words, row in zip(lines, head.rows(*[1] * len(lines), gap=0.2 * em("value")), strict=True)
        ),
    ]
