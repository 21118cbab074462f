"""What sets the bowl of another cost apart from that of squares, and where on it that shows."""

from typing import NamedTuple

import numpy as np

from fitreel.core.dataset import Floats
from fitreel.core.losses import Huber
from fitreel.scenes.world.world import World
from fitreel.stage.frame.layout import RIGHT, UP
from fitreel.stage.live import blend
from fitreel.stage.terrain.fit_landscape import MOST_CREASES, FitLandscape


class Feature(NamedTuple):
    name: str  # in the keys of its sentence and its label
    tour: Floats  # two lines, between which the ball runs along it
    named_at: Floats  # the line beside whose place its label stands
    side: Floats = UP + 0.8 * RIGHT
    dot: Floats | None = None  # the x and y through which every line of the tour passes


def feature_of(world: World, landscape: FitLandscape) -> Feature:
    place, best, loss = world.orbit.place, world.best, landscape.problem.loss
    rim = landscape.around(1)
    if creases := [landscape.weights(crease) for crease in landscape.creases()]:
        return _crease(world, landscape, creases)
    if landscape.is_cut:
        tour = np.outer([0.5, 1.3], best)  # the same S, gentler and steeper
        far_wall = landscape.around(1, np.array([[-0.01, 1], [-0.01, -1]]))
        far_wall = far_wall[place(far_wall)[:, 0].argmax()]
        return Feature("trough", tour, far_wall, np.array([1, 1]))
    right = rim[place(rim)[:, 0].argmax()]
    tour = best + np.outer([0.03, 0.5], right - best)
    misses = np.abs(world.knobs.heights(blend(best, right, 0.85), world.scene.x) - world.scene.y)
    is_straight = isinstance(loss, Huber) and np.median(misses) > loss.delta and not world.training.l2
    return Feature("walls" if is_straight else "smooth", tour, blend(best, right, 0.55), np.array([1, -1]))


def _crease(world: World, landscape: FitLandscape, creases: list[Floats]) -> Feature:
    """The one that climbs the far wall where it is plainest."""
    place, halves = world.orbit.place, []
    for crease in creases:
        lowest = int(landscape.cost(crease).argmin())
        halves += [(crease[lowest], end) for end in crease[[0, -1]]]
    across, up = (place([end for _, end in halves]) - place(world.best)).T
    lifts, tilts = np.abs([end - low for low, end in halves]).T
    is_apart = lifts > tilts * world.knobs.leverage / 2  # its dot is not hidden by the mark of c
    low, end = halves[int(np.argmax(up - np.abs(across) / 3 + is_apart * (up > up.max() / 2) * up.max()))]
    tour, (lift, tilt) = np.array([blend(low, end, 0.85), blend(low, end, 0.3)]), end - low
    if world.training.loss != "mae" or abs(tilt) * world.knobs.leverage < 1e-9 * abs(lift):
        return Feature("lasso", tour, blend(low, end, 0.55), RIGHT)
    ruled = -lift / tilt
    dot = np.array([world.knobs.origin + ruled * world.knobs.unit, end[0] + end[1] * ruled])
    return Feature(
        "creases" if len(world.scene.dataset) <= MOST_CREASES else "some_creases", tour, end, dot=dot
    )
