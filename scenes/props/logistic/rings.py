"""Contours near the bottom of a trough, whose own rings may all run off its open end."""

from functools import lru_cache

import numpy as np

from fitreel.core.dataset import Floats
from fitreel.scenes.world.world import World
from fitreel.stage.frame.look import theme
from fitreel.stage.marks import Stroke
from fitreel.stage.part import Depth, Part, Sketch
from fitreel.stage.terrain.fit_landscape import FitLandscape
from fitreel.stage.terrain.line_landscape import CIRCLE


@lru_cache(maxsize=1)  # a scene is played once for each piece of its film
def closed_rings(landscape: FitLandscape) -> Floats:
    """Of the cost itself, since the landscape's grid is too coarse so near the bottom."""
    best, cost, rough = landscape.best, landscape.knobs.drawn_cost, landscape.around(0.3)
    rise = float(cost(rough).min()) - landscape.lowest
    levels = landscape.lowest + rise * np.square([[0.3], [0.6], [0.9]])
    ways = CIRCLE @ np.linalg.qr((rough - best) / len(rough) ** 0.5, mode="r")
    low, high = np.zeros((3, len(ways), 1)), np.full((3, len(ways), 1), 6.0)
    for _ in range(13):
        middle = (low + high) / 2
        is_in = (cost(best + middle * ways) < levels)[..., None]
        low, high = np.where(is_in, middle, low), np.where(is_in, high, middle)
    return best + high * ways


def inner_rings(world: World) -> list[Part]:
    """Three that close, and the name of the point inside them."""
    orbit, landscape = world.orbit, world.orbit.landscape
    assert isinstance(landscape, FitLandscape)
    rings = closed_rings(landscape)

    def marks() -> list[Stroke]:
        return [Stroke(orbit.place(ring), theme().text, 3, closed=True, opacity=0.85) for ring in rings]

    name = world.tag(
        world.scene.label("lowest"),
        lambda: (orbit.place(world.best)[0], orbit.place(rings[-1])[:, 1].max()),
        theme().best,
        (0, 1),
        size="large",
        clear_of=[world.compass],
    )
    return [Sketch(marks, Depth.ERRORS), name]
