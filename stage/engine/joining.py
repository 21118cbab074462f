"""A scene that starts from the picture which the one before it left, and bridges the beats that are cut from it."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import cached_property
from typing import Any, TypeVar, cast

from manim import Mobject

from fitreel.stage.engine.brief import Brief
from fitreel.stage.engine.headings import Framing
from fitreel.stage.engine.record import LEAD_IN
from fitreel.stage.engine.renderer import BeatRenderer, Finished
from fitreel.stage.engine.scene import BeatScene, SetChange
from fitreel.stage.engine.transition import Picture, moves
from fitreel.stage.live import Dial
from fitreel.stage.motion import Turn

Named = TypeVar("Named", bound=Mobject | Dial)
_LEADING, _BRIDGING = 1.6, 1.2  # seconds
_SET_CHANGE = 1.3  # seconds; one that takes longer is itself something to watch


class JoinedScene(BeatScene):
    """What is on stage before its first beat is its first picture. In a film, a beat of its own leads there."""

    def __init__(self, brief: Brief, renderer: BeatRenderer) -> None:
        super().__init__(brief, renderer)
        self.takes_over = False  # if so, its own beats depend on the scene before
        self.beats_offered: list[str] = []  # the names of its own beats, kept or cut
        self._named: dict[Hashable, Mobject | Dial] = {}
        self._is_own = False  # the beats are the scene's, and not the film's opening or closing
        self._to_play = [name for name in brief.kept or () if name != LEAD_IN]
        # What the viewer saw last, where that is not what the next beat starts from.
        self._seen: Callable[[], Picture] | None = self._left_before if brief.before else None
        self._at_last_beat: Picture | None = None
        self._is_after_cut = False

    def setup(self) -> None:
        super().setup()
        if self.brief.opening:
            self.brief.opening(self)
            left, self._named = self._picture(), {}
            self._seen = lambda: left
            self.remove(*self.parts)
            self.announce(self.label("title"), self.label("kicker"))
        self._is_own = True

    def tear_down(self) -> None:
        super().tear_down()
        self._is_own = False
        if self.brief.ending:
            self.brief.ending(self)

    def named(self, name: str, thing: Named) -> Named:
        """Name a part or a dial. In a film, the one of that name in the scene before turns into this one."""
        self._named[name] = thing
        return thing

    def take_over(self, name: str, otherwise: Callable[[], Named]) -> Named:
        """The very part that the scene before left under this name, or else a new one."""
        before = self._before if self.brief.same_world else None
        self.takes_over = before is not None
        left: Named | None = before._named.get(name) if before else None  # type: ignore[assignment]
        return self.named(name, otherwise() if left is None else left)

    @cached_property
    def _before(self) -> "JoinedScene | None":
        return self.brief.before() if self.brief.before else None

    def _picture(self) -> Picture:
        return Picture(self.view, self.parts, self._named)

    def _left_before(self) -> Picture:
        # Playing the scene before takes time, so it is left out where nothing of it would be seen.
        if not (self.renderer.wants_beat() and self._before):
            return Picture(self.view)
        left = self._before._picture()
        return left if self.brief.same_world else replace(left, names={})

    @contextmanager
    def beat(self, name: str, **options: Any) -> Iterator[None]:
        self._end_section()
        kept = self.brief.kept if self._is_own else None
        is_led_in = kept is None or kept[:2] == (LEAD_IN, name)
        if self._is_own and not self.beats_offered and self._seen and is_led_in:
            self._lead_in()
        self.beats_offered += [name] * self._is_own
        if kept is not None and name not in kept:
            if left := self._at_last_beat:
                self._seen = lambda: left
            with self._unseen(), super().beat(name, **options):
                yield
            self._is_after_cut = True
            return
        with super().beat(name, **options):
            yield
        if kept is not None:
            self._to_play.remove(name)
            if not self._to_play:  # the film goes on from this picture
                self.tear_down()
                raise Finished
            self._at_last_beat = self._picture().frozen()

    def _lead_in(self) -> None:
        heard, self._heard, began = self._heard, None, self.time
        seen, self._seen = self._seen, None
        with super().beat(LEAD_IN, hold=0):
            left = seen() if seen else self._picture()
            if not self.parts:  # a blank stage is no picture to rest on
                self.add(*left.parts)
                back = self.view.start_from(left.view)
                self.rest(1.0, sparing=_LEADING)
                back.jump()
                self.remove(*left.parts)
            self._come_from(left, _LEADING)
        self._heard = heard
        self.sound_files = [
            replace(sound, start=sound.start + self.time - began) for sound in self.sound_files
        ]

    def _perform(self, *animations: object, **options: object) -> None:
        """A beat that follows a cut, or has no lead-in, begins by coming from the picture that was seen last."""
        if self.renderer.unseen:
            return super()._perform(*animations, **options)
        is_after_cut, seen, self._is_after_cut, self._seen = self._is_after_cut, self._seen, False, None
        turns = [each for each in animations if isinstance(each, Turn)] if is_after_cut else []
        # What its first motion clears away was never seen, and a mere change of set has nothing to change from.
        is_quick = cast(float, options.get("run_time", 1)) <= _SET_CHANGE
        if is_quick and any(isinstance(each, SetChange) and each.leaving for each in turns):
            with self._unseen():
                super()._perform(*animations, **options)
            animations = ()
        else:
            self.remove(*(part for each in turns for part in each.leaving))
        if seen:
            self._come_from(seen(), _BRIDGING)
        if animations:
            super()._perform(*animations, **options)
        return None

    def _come_from(self, left: Picture, seconds: float) -> None:
        own, first = [*self.mobjects], self._picture()
        self.mobjects = [each for each in own if isinstance(each, Framing)]
        for each in first.parts:
            each.suspend_updating()
        super()._perform(*moves(self, left, first), run_time=seconds)
        for each in first.parts:
            each.updating_suspended = False
        self.mobjects = own
