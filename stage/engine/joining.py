"""A scene that starts from the picture which the one before it left."""

from collections.abc import Callable
from dataclasses import replace
from functools import cached_property
from typing import TypeVar

from manim import Animation, Mobject, ReplacementTransform

from fitreel.stage.engine.brief import Brief
from fitreel.stage.engine.headings import Title
from fitreel.stage.engine.record import LEAD_IN
from fitreel.stage.engine.renderer import BeatRenderer
from fitreel.stage.engine.scene import BeatScene
from fitreel.stage.motion import appear, focus, pieces, turn, vanish
from fitreel.stage.part import Part

Named = TypeVar("Named", bound=Mobject)


class JoinedScene(BeatScene):
    """The join is a beat of its own, played just before the scene's first, when its parts have their names."""

    def __init__(self, brief: Brief, renderer: BeatRenderer) -> None:
        super().__init__(brief, renderer)
        self.carried_over: list[Mobject] = []  # on stage since the join, so they need no entrance
        self._named: dict[str, Mobject] = {}
        self._left_by_the_opening: list[Mobject] = []
        self._is_joined = True

    def setup(self) -> None:
        super().setup()
        if self.brief.opening:
            title = self.title
            self.remove(title)
            self.brief.opening(self)
            self._left_by_the_opening, self.mobjects, self.title = self.mobjects, [title], title
        self._is_joined = not (self.brief.opening or self.brief.before)

    def tear_down(self) -> None:
        super().tear_down()
        if self.brief.ending:
            self.brief.ending(self)

    def named(self, name: str, part: Named) -> Named:
        """Give a part a name. If the scene before left one of that name, it turns into this one."""
        self._named[name] = part
        return part

    def take_over(self, name: str, otherwise: Callable[[], Named]) -> Named:
        """The very part that the scene before left on stage under this name, or else a new one."""
        left: Named | None = self._handed_over.get(name)  # type: ignore[assignment]
        return self.named(name, otherwise() if left is None else left)

    @property
    def takes_over(self) -> bool:
        return bool(self._named and self.brief.before)

    @cached_property
    def _before(self) -> "JoinedScene | None":
        return self.brief.before() if self.brief.before else None

    @cached_property
    def _handed_over(self) -> dict[str, Mobject]:
        if self._before is None:
            return {}
        on_stage = set(self._before.get_mobject_family_members())
        return {
            name: part for name, part in self._before._named.items() if on_stage.issuperset(pieces([part]))
        }

    def before_beat(self) -> None:
        if self._is_joined:
            return
        self._is_joined = True
        own, heard, self._heard, began = self.mobjects, self._heard, None, self.time
        shared = [
            (self._handed_over[name], part) for name, part in self._named.items() if name in self._handed_over
        ]
        # Playing the scene before takes time, so it is left out where nothing of it would be seen.
        before = self._before if shared or self.renderer.wants_beat() else None
        self.mobjects = list(before.mobjects if before else self._left_by_the_opening)
        if before:
            self.view.start_from(before.view)
        with self.beat(LEAD_IN, hold=0):
            if shared:
                self._morph(shared, own)
            else:
                self._announce()
        self._heard = heard
        self.sound_files = [
            replace(sound, start=sound.start + self.time - began) for sound in self.sound_files
        ]
        self.add(*own)

    def _leaving(self, staying: list[Mobject]) -> list[Mobject]:
        kept = {member for each in staying for member in each.get_family()}
        titles = [each for each in self.mobjects if isinstance(each, Title)]
        return [each for each in (*titles, *pieces(self.parts)) if each not in kept]

    def _announce(self) -> None:
        """Clear the stage, and bring the title from the middle to its place."""
        self.title.centered.value = 1
        self.play(vanish(*self._leaving([])), run_time=0.4)
        self.view.reset()
        self.play(appear(self.title), run_time=0.3)
        self.rest(0.8, sparing=0.6)
        self.play(turn(self.title.centered, 0), run_time=0.6)

    def _morph(self, shared: list[tuple[Mobject, Mobject]], own: list[Mobject]) -> None:
        self.carried_over = [*pieces(new for _, new in shared)]
        changed = [(old, new) for old, new in shared if old is not new]
        entering = [each for each in pieces(own) if each not in self.carried_over]
        self.play(vanish(*self._leaving([old for old, _ in shared])), focus(), run_time=0.5)
        moves = [move for old, new in changed for move in _turning(old, new)]
        self.play(*moves, self.view.home(), appear(*entering, during=(0.5, 1)), run_time=1.3)


def _turning(old: Mobject, new: Mobject) -> list[Animation]:
    starts, ends = [*pieces([old])], [*pieces([new])]
    if [isinstance(each, Part) for each in starts] != [isinstance(each, Part) for each in ends]:
        return [vanish(old), appear(new)]
    return [ReplacementTransform(start, end) for start, end in zip(starts, ends, strict=True)]
