"""Arrows on the map that show what a rule does with the gradient."""

import numpy as np

from fitreel.core.dataset import Floats
from fitreel.core.studies.race.traits import uneven_spots
from fitreel.scenes.props.race.course import Course
from fitreel.scenes.props.race.racers import Runner
from fitreel.scenes.world.tags import Tag
from fitreel.stage.frame.layout import GAP, PX
from fitreel.stage.frame.theme import Color
from fitreel.stage.live import Dial, Live, blend, now
from fitreel.stage.markers import Arrow
from fitreel.stage.motion import appear, draw, turn, vanish
from fitreel.stage.part import Depth, Sketch

_LENGTH = 165 * PX  # in the frame


def _arrow(course: Course, here: Floats, move: Floats, ink: Color, share: Live[float] = 1.0) -> Arrow:
    """In the direction of a move of the knobs."""
    at = course.place(here)
    way = course.place(here + move / (np.abs(move).max() or 1) * course.bowl.orbit.window.width) - at
    way *= _LENGTH / course.zoom / (np.hypot(*way) or 1)
    arrow = Arrow(at, lambda: at + way * now(share), ink, 10 / course.zoom)
    arrow.z_index -= 0.5  # it starts under the runner
    return arrow


def _shafts(arrows: list[Arrow]) -> Floats:
    return np.vstack([np.linspace(now(arrow.start), now(arrow.end), 16) for arrow in arrows])


def parting_ways(course: Course, name: str, step: int, ink: Color) -> tuple[list[Arrow], list[Tag]]:
    """Straight downhill, and the step that the runner takes instead, each with its name."""
    scene, run = course.scene, course.race.runs[name]
    here, after = run.weights[step : step + 2]
    arrows = [_arrow(course, here, -run.problem.gradient(here), scene.theme.text)]
    arrows.append(_arrow(course, here, after - here, ink))
    tags: list[Tag] = []
    for arrow, key in zip(arrows, ("downhill", "taken"), strict=True):
        tags.append(course.tag(scene.label(key), now(arrow.end), arrow.ink, _shafts(arrows), [*tags]))
    return arrows, tags


def even_out_the_knobs(course: Course, name: str, runner: Runner) -> None:
    """Where one knob is far steeper, an arrow along each: as long as its steepness, and then as a first step."""
    scene, spots, badge = course.scene, uneven_spots(course.race, name), runner.track.badge
    points, room = course.place(spots), course.room.inset(_LENGTH / course.zoom / 2)
    is_seen = room.holds(points) & course.rooms.subject.inset(_LENGTH).holds(scene.view.seen(points))
    trip, away, evened = np.array([course.start, (*spots[is_seen], course.start)[0]]), Dial(), Dial()
    downhill = -course.race.runs[name].problem.gradient(trip[1])

    def along(way: Floats, share: float, ink: Color) -> Arrow:
        return _arrow(course, trip[1], way, ink, lambda: blend(1.4 * share, 0.85 * np.sign(share), evened()))

    shares, inks = downhill / (np.abs(downhill).max() or 1), (scene.theme.intercept, scene.theme.slope)
    arrows = [*map(along, np.eye(2), shares, inks)]
    before, after = (
        course.tag(scene.label(key), course.place(trip[1]), badge.color, _shafts(arrows), gap=2 * GAP)
        for key in ("steepness", "taken")
    )
    scout = Sketch(
        lambda: badge.marks(course.place(blend(trip[0], trip[1], away())), 18 / course.zoom), Depth.MARKER
    )
    scene.remove(runner)
    scene.add(scout)
    scene.play(course.following(trip, turn(away, 1)), run_time=0.5)
    scene.play(draw(*arrows), appear(before), run_time=0.5)
    scene.wait(1)
    scene.cue(2)
    scene.play(turn(evened, 1), vanish(before, during=(0, 0.4)), appear(after, during=(0.5, 1)), run_time=1.2)
    scene.wait(1.3)
    scene.play(vanish(*arrows, after, during=(0, 0.4)), course.following(trip, turn(away, 0)), run_time=0.7)
    scene.remove(scout)
    scene.add(runner)
