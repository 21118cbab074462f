"""What the frame looks at: it pans and zooms over the scene, as a camera would."""

import math
from typing import Any

import numpy as np
from manim import Mobject
from numpy.typing import ArrayLike

from fitreel.core.dataset import Floats
from fitreel.core.errors import SceneError
from fitreel.stage.frame.geometry import STILL, Matrix, mapped
from fitreel.stage.frame.layout import Region
from fitreel.stage.live import Dial, Live, now
from fitreel.stage.motion import Turn

Subject = Mobject | Region | Live[ArrayLike]  # the last is a point or points, which may follow dials


def _region_of(subject: Subject) -> Region:
    if isinstance(subject, Region):
        return subject
    points = subject.get_points_defining_boundary() if isinstance(subject, Mobject) else now(subject)
    return Region.bounding(np.asarray(points)[..., :2])


class View:
    """Each move is an animation, which ends with its subject in the middle of `room` and then stays with it."""

    def __init__(self, room: Region) -> None:
        self.room = room
        # Each stop is a point and a zoom, and how far the view has come to it from where it was.
        self._stops: list[tuple[Live[Floats], float, Dial]] = []
        self._moves = Dial()  # counts the stops, so that a part which follows the view hears of a new one

    def _aim(self) -> tuple[Floats, float]:
        point, zoom = self.room.center, 1.0
        for goal, goal_zoom, come in self._stops:
            if (share := come()) == 1:
                point, zoom = now(goal), goal_zoom
            elif share:
                # The zoom grows by equal factors, and each point of the picture travels in a straight line.
                new = zoom * (goal_zoom / zoom) ** share
                way = (
                    share
                    if math.isclose(zoom, goal_zoom)
                    else (1 / new - 1 / zoom) / (1 / goal_zoom - 1 / zoom)
                )
                point, zoom = point + (now(goal) - point) * way, new
        return point, zoom

    @property
    def matrix(self) -> Matrix:
        """From the scene to the frame."""
        if not self._moves():
            return STILL
        point, zoom = self._aim()
        x, y = self.room.center - zoom * point
        return STILL if zoom == 1 and not (x or y) else np.array([[zoom, 0, x], [0, zoom, y], [0, 0, 1]])

    def _move(self, point: Live[Floats], zoom: float, options: dict[str, Any]) -> Turn:
        if not 1e-3 <= zoom <= 1e3:
            raise SceneError(f"The view zooms from 0.001 to 1,000 times, not {zoom:g}.")
        self._stops.append((point, zoom, come := Dial(0)))
        self._moves.value += 1
        return Turn([(come, 1.0)], **options)

    def go_to(self, subject: Subject, zoom: float | None = None, **options: Any) -> Turn:
        """Pan to where the subject is now, and zoom to this many times the normal size, or not at all."""
        return self._move(_region_of(subject).center, self._aim()[1] if zoom is None else zoom, options)

    def follow(self, subject: Subject, zoom: float | None = None, **options: Any) -> Turn:
        """The same, and ride with the subject until the next move."""
        return self._move(
            lambda: _region_of(subject).center, self._aim()[1] if zoom is None else zoom, options
        )

    def fit(self, *subjects: Subject, fill: float = 0.85, **options: Any) -> Turn:
        """Pan and zoom until these take such a share of the room's width or height."""
        box = Region.bounding([_region_of(each).corners for each in subjects])
        share = max(box.width / self.room.width, box.height / self.room.height, fill / 20)
        return self._move(box.center, fill / share, options)

    def home(self, **options: Any) -> Turn:
        """Back to the whole frame."""
        return self._move(self.room.center, 1.0, options)

    def start_from(self, other: "View") -> Turn:
        """Show what that one was left showing, though its room may differ. The animation leads back to here."""
        point, zoom = other._aim()
        self._move(point + (self.room.center - other.room.center) / zoom, zoom, {}).jump()
        return Turn([(self._stops[-1][2], 0.0)])

    def seen(self, points: ArrayLike) -> Floats:
        """Where points of the scene are in the frame, for a label that follows them and keeps its size."""
        return mapped(np.asarray(points, dtype=float), self.matrix)
