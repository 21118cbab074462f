"""The beats in which a saddle is cut out of the terrain, and a ball stalls on it."""

from dataclasses import replace
from functools import partial

import numpy as np

from fitreel.core.studies.landscape import Crossing
from fitreel.core.studies.shared.ground import ending_of
from fitreel.scenes.film.scene import FilmScene
from fitreel.scenes.props.landscape.roller import Roller, rolling
from fitreel.scenes.props.landscape.signs import Signs
from fitreel.scenes.props.landscape.terrain import GroundLines, Terrain
from fitreel.stage.frame.layout import DOWN, UP
from fitreel.stage.live import Dial
from fitreel.stage.markers import Ring
from fitreel.stage.motion import appear, dim, draw, steadily, turn, vanish
from fitreel.stage.numbers import number

_ZOOM = 1.6


def cross_a_saddle(scene: FilmScene, ground: Signs, crossing: Crossing) -> None:
    saddle, run, colors, step = crossing.saddle, crossing.run, scene.theme, Dial()
    patch = Terrain.cut_out(crossing, scene.layout.stage)
    signs, spot = replace(ground, terrain=patch), partial(patch.place, saddle.at)
    roller, afar = (Roller(each, run, step, colors.model) for each in (patch, ground.terrain))
    up, up_name = signs.curve(saddle.at, saddle.rising, scene.label("up"), colors.error, UP)
    down, down_name = signs.curve(saddle.at, saddle.falling, scene.label("down"), colors.best, DOWN)
    curves, names, ring = [up, down], [up_name, down_name], Ring(spot, colors.text, 10)
    side = np.array([np.sign(spot()[0] - roller.points()[0, 0]) or 1, 1])  # away from its path
    name = signs.tag(scene.label("saddle_name"), spot, None, side * (1, -1), clear_of=names)
    corners = ground.terrain.landscape.extent.nearest(patch.landscape.extent.corners)
    sides = np.linspace(corners, np.roll(corners, 1, axis=0), 40, axis=1)
    piece = partial(ground.terrain.place, corners)
    border = GroundLines(ground.terrain, list(sides), colors.text)
    with scene.beat("saddle"):
        scene.show(ground.terrain, scene.view.follow(piece, _ZOOM), seconds=1)
        scene.play(draw(border), run_time=0.8)
        scene.wait(0.4)
        scene.show(patch, ring, scene.view.home(), turn(patch.orbit.swing, 1), seconds=1.4)
        for sentence, curve, tag in zip((2, 3), curves, names, strict=True):
            scene.cue(sentence)
            scene.play(draw(curve), appear(tag, during=(0.6, 1)), run_time=1)
        scene.cue(4)
        scene.play(appear(name), run_time=0.5)
        scene.wait(1.2)
    steepness = signs.tag(
        lambda: number(np.hypot(*run.gradients[roller.row()]), 2),
        roller.place,
        None,
        side,
        note=scene.label("steepness"),
    )
    with scene.beat("stall", says="stall" if crossing.stalls else "stall_not", hold=1):
        scene.play(vanish(name, ring, *names), dim(*curves), draw(roller.ball), run_time=0.8)
        scene.add(roller.trail)
        scene.play(
            appear(steepness, during=(0, 0.1)),
            turn(roller.step, min(crossing.nearest, roller.last), steadily),
            run_time=4,
        )
    with scene.beat("escape", says="escape" if crossing.slides_off else f"end_{ending_of(run)}"):
        scene.play(turn(step, roller.last, steadily), run_time=3.5)
        whole = scene.view.go_to(
            ground.terrain.place(ground.terrain.outline), ground.terrain.filling(scene.view.room)
        )
        scene.show(ground.terrain, afar.trail, afar.ball, whole, seconds=0.8)
        scene.play(rolling([afar], roller.last, max(afar.last, roller.last)), run_time=1.5)
