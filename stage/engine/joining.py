"""A scene that starts from the picture which the one before it left."""

from collections.abc import Callable
from dataclasses import replace
from functools import cached_property
from typing import TypeVar

from manim import Animation, Mobject, ReplacementTransform

from fitreel.stage.bridge.restyling import morphed
from fitreel.stage.engine.brief import Brief
from fitreel.stage.engine.headings import Framing
from fitreel.stage.engine.record import LEAD_IN
from fitreel.stage.engine.renderer import BeatRenderer
from fitreel.stage.engine.scene import BeatScene
from fitreel.stage.live import Dial
from fitreel.stage.motion import Turn, dial_on, pieces, turn, vanish
from fitreel.stage.part import Part, Sketch

Named = TypeVar("Named", bound=Mobject | Dial)
Names = dict[str, Mobject | Dial]
_SECONDS = 1.6


class JoinedScene(BeatScene):
    """What is on stage before its first beat is its first picture. In a film, a beat of its own leads there."""

    def __init__(self, brief: Brief, renderer: BeatRenderer) -> None:
        super().__init__(brief, renderer)
        self.takes_over = False  # if so, its own beats depend on the scene before
        self._named: Names = {}
        self._left_by_the_opening: tuple[list[Mobject], Names] = [], {}
        self._is_joined = True

    def setup(self) -> None:
        super().setup()
        if self.brief.opening:
            self.brief.opening(self)
            self._left_by_the_opening, self._named = (self.parts, self._named), {}
            self.remove(*self.parts)
            self.announce(self.label("title"), self.label("kicker"))
        self._is_joined = not (self.brief.opening or self.brief.before)

    def tear_down(self) -> None:
        super().tear_down()
        if self.brief.ending:
            self.brief.ending(self)

    def named(self, name: str, thing: Named) -> Named:
        """Name a part or a dial. In a film, the one of that name in the scene before turns into this one."""
        self._named[name] = thing
        return thing

    def take_over(self, name: str, otherwise: Callable[[], Named]) -> Named:
        """The very part that the scene before left under this name, or else a new one."""
        self.takes_over = self._before is not None
        left: Named | None = self._before._named.get(name) if self._before else None  # type: ignore[assignment]
        return self.named(name, otherwise() if left is None else left)

    @cached_property
    def _before(self) -> "JoinedScene | None":
        return self.brief.before() if self.brief.before else None

    def before_beat(self) -> None:
        if self._is_joined:
            return
        self._is_joined = True
        own, heard, self._heard, began = [*self.mobjects], self._heard, None, self.time
        # Playing the scene before takes time, so it is left out where nothing of it would be seen.
        before = self._before if self.renderer.wants_beat() else None
        left, names = (before.parts, before._named) if before else self._left_by_the_opening
        with self.beat(LEAD_IN, hold=0):
            first = self.parts
            self.remove(*first)
            self.add(*left)
            coming_back = self.view.start_from(before.view if before else self.view)
            if not first:  # a blank stage is no picture to rest on
                self.rest(1.0, sparing=_SECONDS)
            for each in first:
                each.suspend_updating()
            self.play(*self._moves(names, first), coming_back, run_time=_SECONDS)
            self.mobjects = [*first, *(each for each in self.mobjects if isinstance(each, Framing))]
            for each in first:
                each.updating_suspended = False
        self.mobjects, self._heard = own, heard
        self.sound_files = [
            replace(sound, start=sound.start + self.time - began) for sound in self.sound_files
        ]

    def _moves(self, names: Names, first: list[Mobject]) -> list[Animation]:
        """Dials turn, parts that have a name in both pictures carry on, and the rest fades."""
        old, new = [*pieces(self.parts)], [*pieces(first)]
        shared = [(names[name], thing) for name, thing in self._named.items() if name in names]
        moves: list[Animation] = [
            _from(was.value, dial) for was, dial in shared if isinstance(was, Dial) and isinstance(dial, Dial)
        ]
        pairs = {
            end: start
            for was, part in shared
            if isinstance(was, Mobject) and isinstance(part, Mobject)
            for start, end in zip(pieces([was]), pieces([part]), strict=False)
            if start in old and end in new and isinstance(start, Part) == isinstance(end, Part)
        }
        self.mobjects = [
            *(each for each in old if each not in pairs.values()),
            *(each for each in self.mobjects if isinstance(each, Framing)),
        ]
        moves.append(vanish(*self.parts, during=(0, 0.45)))
        for part in new:
            if part in pairs:
                moves += self._carrying_on(pairs[part], part)
            else:
                self.add(part)
                moves.append(_from(0, dial_on(part, "shown"), during=(0.5, 1)))
        return moves

    def _carrying_on(self, start: Mobject, end: Mobject) -> list[Animation]:
        if not (isinstance(start, Part) and isinstance(end, Part)):
            self.add(start)
            return [] if start is end else [ReplacementTransform(start, end)]
        light = start.shown.value * dial_on(start, "focus_light").value
        if [mark.key for mark in start.posed_marks()] == [mark.key for mark in end.posed_marks()]:
            self.add(end)
            return [_from(light, end.shown)]
        share = Dial()
        between = Sketch(lambda: morphed(start.posed_marks(), end.posed_marks(), share()))
        between.z_index, between.fixed_in_frame, between.shown.value = end.z_index, end.fixed_in_frame, light
        self.add(between)
        return [turn(share, 1), turn(between.shown, end.shown.value)]


def _from(value: float, dial: Dial, during: tuple[float, float] = (0, 1)) -> Turn:
    """Sets the dial to this value, to be turned back to where it stood."""
    goal, dial.value = dial.value, value
    return turn(dial, goal, during=during)
