"""The way from one picture to another: dials turn, parts that are in both carry on, and the rest fades."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, field

from manim import Animation, Mobject, ReplacementTransform, Scene

from fitreel.stage.bridge.restyling import glides_whole, morphed
from fitreel.stage.engine.view import View
from fitreel.stage.live import Dial
from fitreel.stage.motion import Turn, dial_on, pieces, turn, vanish
from fitreel.stage.part import Part, Sketch

Names = Mapping[Hashable, Mobject | Dial]


@dataclass(frozen=True)
class Picture:
    """What is on stage, and what it is known by."""

    view: View
    parts: Sequence[Mobject] = ()
    names: Names = field(default_factory=dict)

    def frozen(self) -> "Picture":
        """A copy that stays as it is while the scene goes on. Each part's copy is known by the part itself."""
        copies: Names = {each: _frozen(each) for each in pieces(self.parts)}
        dials = {name: Dial(each.value) for name, each in self.names.items() if isinstance(each, Dial)}
        view = View(self.view.room)
        view.start_from(self.view)
        return Picture(
            view, [each for each in copies.values() if isinstance(each, Mobject)], {**copies, **dials}
        )


def _frozen(mobject: Mobject) -> Mobject:
    if not isinstance(mobject, Part):
        return mobject.copy().clear_updaters()
    marks = mobject.posed_marks()
    return _standing_for(mobject, Sketch(lambda: marks), _light(mobject) * (mobject.drawn.value > 0))


def _light(part: Part) -> float:
    return part.shown.value * dial_on(part, "focus_light").value


def _standing_for(part: Part, sketch: Sketch, light: float) -> Sketch:
    sketch.z_index, sketch.fixed_in_frame, sketch.shown.value = part.z_index, part.fixed_in_frame, light
    sketch.layer = part.layer
    return sketch


def moves(scene: Scene, start: Picture, end: Picture) -> list[Animation]:
    """Puts the start on the scene's empty stage, and gives the animations that lead to the end."""
    old, new = [*pieces(start.parts)], [*pieces(end.parts)]
    known: Names = {**end.names, **{each: each for each in new}}
    shared = [(start.names[name], thing) for name, thing in known.items() if name in start.names]
    found: list[Animation] = [end.view.start_from(start.view)]
    found += [
        _from(was.value, dial) for was, dial in shared if isinstance(was, Dial) and isinstance(dial, Dial)
    ]
    pairs = {
        last: first
        for was, part in shared
        if isinstance(was, Mobject) and isinstance(part, Mobject)
        for first, last in zip(pieces([was]), pieces([part]), strict=False)
        if first in old and last in new and _can_become(first, last, start.names.get(last) is first)
    }
    leaving = [each for each in old if each not in pairs.values()]
    scene.add(*leaving)
    found.append(vanish(*leaving, during=(0, 0.45)))
    for part in new:
        if part in pairs:
            found += _carrying_on(scene, pairs[part], part)
        else:
            scene.add(part)
            found.append(_from(0, dial_on(part, "shown"), during=(0.5, 1)))
    return found


def _is_same(first: Part, last: Part) -> bool:
    return [mark.key for mark in first.posed_marks()] == [mark.key for mark in last.posed_marks()]


def _can_become(first: Mobject, last: Mobject, is_itself: bool) -> bool:
    """A part that has changed its words or its path since it was frozen would be false on the way."""
    if isinstance(first, Part) and isinstance(last, Part):
        return not is_itself or _is_same(first, last) or glides_whole(first.posed_marks(), last.posed_marks())
    return not (isinstance(first, Part) or isinstance(last, Part))


def _carrying_on(scene: Scene, start: Mobject, end: Mobject) -> list[Animation]:
    if not (isinstance(start, Part) and isinstance(end, Part)):
        scene.add(start)
        return [] if start is end else [ReplacementTransform(start, end)]
    if _is_same(start, end):
        scene.add(end)
        return [_from(_light(start), end.shown)]
    share = Dial()
    between = Sketch(lambda: morphed(start.posed_marks(), end.posed_marks(), share()))
    scene.add(_standing_for(end, between, _light(start)))
    return [turn(share, 1), turn(between.shown, end.shown.value)]


def _from(value: float, dial: Dial, during: tuple[float, float] = (0, 1)) -> Turn:
    """Sets the dial to this value, to be turned back to where it stood."""
    goal, dial.value = dial.value, value
    return turn(dial, goal, during=during)
