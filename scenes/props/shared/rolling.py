"""A run of m alone, down the valley."""

from functools import partial

from fitreel.core.dataset import Floats
from fitreel.core.run import Run
from fitreel.scenes.props.shared.escape import until_gone
from fitreel.scenes.world.tags import Tag
from fitreel.scenes.world.world import World
from fitreel.stage.engine.lesson_scene import LessonScene
from fitreel.stage.frame.layout import GAP, RIGHT, Region
from fitreel.stage.frame.theme import Color
from fitreel.stage.markers import Arrow, Trail
from fitreel.stage.playback import Playback


def steps_down(scene: LessonScene, world: World, playback: Playback, slow: int, seconds: float) -> None:
    """So many steps one at a time, each leaving a bead, and then the rest."""
    valley, slopes = world.valley, playback.run.weights[:, 0]
    lines = world.knobs.valley.lines(slopes)
    scene.add(
        Trail(
            lambda: until_gone(valley.on_curve(slopes), valley.area),
            playback.step,
            width=5,
            within=lambda: valley.area,
        )
    )
    for _ in range(min(slow, playback.run.steps)):
        scene.play(world.following(lines, playback.next_step(during=(0, 0.65))), run_time=seconds)
    scene.play(world.following(lines, playback.to_end()), run_time=1.1)


def steps_shrink(playback: Playback) -> bool:
    return playback.method == "plain" and playback.cost_shown(1) < playback.cost_shown(0)


def way_arrow(world: World, way: float, color: Color | None = None) -> Arrow:
    """Level, from beside the valley's ball: to the right for 1, and to the left for −1."""

    def out(gaps: float) -> Floats:
        return world.valley.on_curve(world.m()) + gaps * GAP * way * RIGHT

    return Arrow(partial(out, 1.6), partial(out, 6), color, 7)


def method_tag(scene: LessonScene, run: Run, room: Region) -> list[Tag]:
    """Names a method other than plain descent, at the head of the room."""
    name = scene.method_name(run)
    return (
        []
        if name in ("", scene.label("gd"))
        else [Tag(name, room.at(0.5, 1), room, scene.theme.model, size="large")]
    )
