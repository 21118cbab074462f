"""The base of fitreel's own scenes: they share one world, and explain only what the film has not."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from functools import cached_property
from typing import Any, ClassVar

from manim import Mobject

from fitreel.core.models.polynomial import Polynomial
from fitreel.core.regression import model_for
from fitreel.core.run import FINISH_SHARE
from fitreel.core.studies.shared.knobs import cost_options
from fitreel.core.training import Training
from fitreel.scenes import SUMMARIES, scene_class
from fitreel.scenes.base import SCORING, LessonScene
from fitreel.scenes.film.costs import leave_the_squares
from fitreel.scenes.film.terms import TERMS, lay_the_ruler, show_the_cost
from fitreel.scenes.world.world import World
from fitreel.stage.engine.common_words import SENTENCES
from fitreel.stage.engine.record import LEAD_IN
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

    def label(self, key: str, **values: object) -> str:
        """Under the log loss, words whose key ends in "_s" take the place of those that speak of a line."""
        is_bent = self.training.loss == "log" and f"{key}_s" in self.labels
        return super().label(key + "_s" * is_bent, **values)

    def sentence(self, key: str, **values: object) -> str:
        """After a scene under another cost, or on another table, its lead-in says so."""
        if key != LEAD_IN:
            return super().sentence(key, **values)
        is_noted = "cost" in self.needs or "other_cost" in self.sentences
        words = super().sentence("other_cost" if is_noted and self._cost_before() else key, **values)
        change = self.brief.table_change
        return f"{super().sentence(change)} {words}".strip() if change else words

    def knows(self, term: str, here: bool = False) -> bool:
        """Whether a scene before this one has explained it; if `here`, on this table and ruler."""
        names = {*self.brief.earlier}.intersection(SUMMARIES).difference(self.brief.elsewhere * here)
        earlier = map(scene_class, names)
        return any(term in (*each.needs, *each.teaches) for each in earlier if issubclass(each, FilmScene))

    @property
    def plot(self) -> list[Part]:
        """The scatter, with the ruler if that has been laid."""
        world = self.world
        is_ruled = world.knobs.has_ruler and ("knobs" in self.needs or self.knows("knobs", here=True))
        return [world.scatter, world.dots, *[world.ruler] * is_ruled]

    @property
    def fit(self) -> list[Part]:
        """The same, with the line and its misses."""
        return [*self.plot, self.world.line, self.world.errors]

    @property
    def close_note(self) -> str:
        return self.label("close_note", share=percent(FINISH_SHARE))

    def _cost_before(self) -> Training | None:
        """The cost that the last scene with a cost had, if this one's differs from it by the user's choice."""
        earlier = [scene_class(name) for name in self.brief.earlier if name in SUMMARIES]
        scored = [
            each for each in earlier if issubclass(each, FilmScene) and "cost" in (*each.needs, *each.teaches)
        ]
        if not scored:
            return None
        given = self.brief.costs.get(scored[-1].name, self.brief.training)
        before = Training(**{name: getattr(given, name) for name in SCORING & scored[-1].honours})
        own = cost_options(self.world.training)
        return before if before != own and self.world.training.loss == self.training.loss else None

    def _is_ruler_changed(self, before: Training) -> bool:
        line = model_for(self.dataset.first_input, replace(before, scale=self.world.training.scale))
        return isinstance(line, Polynomial) and line.scaling != self.world.problem.scaling

    def explain_terms(self) -> None:
        """A beat for each term that the scene needs and the viewer has not met, or has met under another cost."""
        world, before = self.world, self._cost_before() if "cost" in self.needs else None
        unknown = {term for term in self.needs if not self.knows(term)}
        is_ruler_new = "knobs" in self.needs and (
            not self.knows("knobs", here=True) or bool(before and self._is_ruler_changed(before))
        )
        if is_loss_new := before and not world.knobs.is_plain and before.loss != world.training.loss:
            unknown |= {"cost", *["knobs"] * world.is_logistic, *{"valley"}.intersection(self.needs)}
        if (before or "cost" in unknown) and world.training.given(["l1", "l2"]):
            unknown = unknown - {"valley"} | {"penalty"}  # its beat shows the valley too
        if not (unknown or before or (is_ruler_new and world.knobs.has_ruler)):
            return
        self._has_begun, world.bent.value = True, not (world.is_logistic and "knobs" in unknown)
        self.add(*([world.scatter, world.dots] if is_ruler_new else self.plot), world.line)
        if is_ruler_new:
            lay_the_ruler(self, world)
        if is_loss_new and before and before.loss == "mse":
            leave_the_squares(self, world, self.fit)
        if before and world.knobs.is_plain:
            show_the_cost(self, world, self.fit, "old_cost")
        for term in (term for term in TERMS if term in unknown):
            TERMS[term](self, world, self.fit)

    def retitle(self, key: str) -> None:
        """Slides and stills have this heading from here on. A film shows none."""
        if self.brief.heading:
            self.announce(self.label(key), self.label("title"))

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
        of_an_s = f"{options.get('says') or name}_s"
        if (of_an_s in self.sentences or of_an_s in SENTENCES) and self.world.is_logistic:
            options["says"] = of_an_s
        with super().beat(name, **options):
            if self._arriving:
                (picture, seconds), self._arriving = self._arriving, None
                self.show(*picture, seconds=seconds)
            yield
