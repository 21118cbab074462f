"""The base of fitreel's own scenes: they share one world, and explain only what the film has not."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import cached_property
from typing import Any, ClassVar

from manim import Mobject

from fitreel.core.run import FINISH_SHARE
from fitreel.scenes import SUMMARIES, scene_class
from fitreel.scenes.base import LessonScene
from fitreel.scenes.film.terms import TERMS, lay_the_ruler
from fitreel.scenes.world.world import World
from fitreel.stage.motion import Turn
from fitreel.stage.numbers import percent
from fitreel.stage.part import Part


class FilmScene(LessonScene):
    needs: ClassVar[tuple[str, ...]] = ()  # of `TERMS`
    teaches: ClassVar[Mapping[str, str]] = {}  # each term, and the beat from which on it shows
    _arriving: tuple[tuple[Mobject | Turn, ...], float] | None = None
    _has_begun = False

    @cached_property
    def world(self) -> World:
        return World(self)

    def admit_sampling(self) -> None:
        """The scatter says so itself."""

    def knows(self, term: str) -> bool:
        """Whether a scene before this one has explained it."""
        earlier = (scene_class(name) for name in self.brief.earlier if name in SUMMARIES)
        return any(term in (*each.needs, *each.teaches) for each in earlier if issubclass(each, FilmScene))

    @property
    def plot(self) -> list[Part]:
        """The scatter, with the ruler if that has been laid."""
        world = self.world
        is_ruled = world.knobs.has_ruler and ("knobs" in self.needs or self.knows("knobs"))
        return [world.scatter, world.dots, *[world.ruler] * is_ruled]

    @property
    def fit(self) -> list[Part]:
        """The same, with the line and its misses."""
        return [*self.plot, self.world.line, self.world.errors]

    @property
    def close_note(self) -> str:
        return self.label("close_note", share=percent(FINISH_SHARE))

    def explain_terms(self) -> None:
        """A beat for each term that the scene needs and the viewer has not met."""
        unknown = [term for term in TERMS if term in self.needs and not self.knows(term)]
        is_ruler_new = "knobs" in unknown or ("knobs" in self.needs and not self.brief.same_world)
        if not (unknown or (is_ruler_new and self.world.knobs.has_ruler)):
            return
        world, self._has_begun = self.world, True
        self.add(*([world.scatter, world.dots] if is_ruler_new else self.plot), world.line)
        if is_ruler_new:
            lay_the_ruler(self, world)
        for term in unknown:
            TERMS[term](self, world, self.fit)

    def open_on(self, *picture: Mobject | Turn) -> None:
        """The parts of the scene's first picture, and turns that set them."""
        if self._has_begun:
            self.next_picture(*picture, seconds=1.1)
            return
        for each in picture:
            if isinstance(each, Turn):
                each.jump()
            else:
                self.add(each)

    def next_picture(self, *picture: Mobject | Turn, seconds: float = 0.5) -> None:
        """The next beat begins by leaving just these parts on stage, and playing these turns."""
        self._arriving = picture, seconds

    def show(self, *picture: Mobject | Turn, seconds: float) -> None:
        """The same, at once."""
        parts = (each for each in picture if isinstance(each, Mobject))
        self.play(*self.only(*parts), *(each for each in picture if isinstance(each, Turn)), run_time=seconds)

    @contextmanager
    def beat(self, name: str, **options: Any) -> Iterator[None]:
        with super().beat(name, **options):
            if self._arriving:
                (picture, seconds), self._arriving = self._arriving, None
                self.show(*picture, seconds=seconds)
            yield
