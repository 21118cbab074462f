"""One scene with one brief: the app's only door to the stage, and so to Manim."""

import json
from collections.abc import Callable, Container, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import asdict, dataclass, replace
from functools import cached_property
from itertools import accumulate
from typing import TYPE_CHECKING

from fitreel.core.errors import SceneError
from fitreel.pipeline.builder import Builder
from fitreel.pipeline.fingerprint import digest, numbers_digest
from fitreel.pipeline.loading import SceneSource, blaming
from fitreel.stage.engine.brief import Brief
from fitreel.stage.engine.record import LEAD_IN, Beat, Cue, Fault, Frame, Plan, SoundFile, TextLine

if TYPE_CHECKING:
    from fitreel.scenes.base import LessonScene

Sink = Callable[[Frame], None]


@dataclass(frozen=True)
class Timeline:
    """A plan that can be stored: its sounds, which are code, are only counted."""

    title: str
    beats: tuple[Beat, ...]
    poster: int
    sounding: tuple[int, ...]
    sound_files: tuple[SoundFile, ...]
    takes_over: bool
    gif_beats: tuple[int, ...]

    @property
    def slide_beats(self) -> list[int]:
        """A lead-in only leads to the next one's first picture."""
        return [index for index, beat in enumerate(self.beats) if beat.name != LEAD_IN]


@dataclass(frozen=True, eq=False)
class SceneJob:
    builder: Builder
    name: str  # of its place in the running order
    source: SceneSource
    brief: Brief  # without its place in the film, which needs the scenes imported
    quality: str = "standard"
    is_picked: bool = False  # its beats were chosen by name, so a loop shows them all
    before: "SceneJob | None" = None  # in a film, the scene that it is joined to
    others: Sequence[str] = ()  # the names of the scenes that are rendered with it
    opens: bool = False  # it starts with the film's question
    closes: bool = False  # it ends with the answer and the credit

    def but(self, **changes: object) -> "SceneJob":
        return replace(self, brief=replace(self.brief, **changes))  # type: ignore[arg-type]

    @cached_property
    def key(self) -> str:
        words = self.brief.sentences, self.brief.speech, self.brief.holds
        return digest(self._picture_key, words, self.is_picked, self.before and self.before._end_key)

    def beat_key(self, index: int) -> str:
        """Holds no other beat's words, so one changed sentence redraws one beat."""
        return self._key_at(index == 0, index, self.timeline.beats[index])

    @cached_property
    def _end_key(self) -> str:
        """Of the picture that it leaves."""
        return self._key_at(False, self.timeline.beats[-1].updated_frames)

    def _key_at(self, is_joining: bool, *moment: object) -> str:
        before = self.before if is_joining or self.timeline.takes_over else None
        return digest(self._picture_key, before and before._end_key, moment)

    @cached_property
    def _picture_key(self) -> str:
        seen = vars(self.brief) | dict.fromkeys(("dataset", "training", "sentences", "speech", "holds"))
        numbers = numbers_digest(self.brief.dataset, self.brief.training)
        return digest(self.source.key, self.before is None, self.opens, self.closes, numbers, seen)

    @cached_property
    def timeline(self) -> Timeline:
        stored = json.loads(self.builder.text(digest("timeline", self.key), self._stored_plan))
        beats = tuple(
            Beat(
                **beat
                | {
                    "cues": tuple(Cue(**cue | {"lines": tuple(cue["lines"])}) for cue in beat["cues"]),
                    "texts": tuple(TextLine(**line) for line in beat["texts"]),
                }
            )
            for beat in stored["beats"]
        )
        files = tuple(SoundFile(**each) for each in stored["sound_files"])
        return Timeline(
            **stored
            | {
                "beats": beats,
                "sounding": tuple(stored["sounding"]),
                "gif_beats": tuple(stored["gif_beats"]),
                "sound_files": files,
            }
        )

    @contextmanager
    def _refusing(self) -> Iterator[None]:
        try:
            yield
        except SceneError as error:
            if not self.others:
                raise
            raise SceneError(
                f"{error}\nIt is the scene {self.source.name} that refuses. "
                f"To leave it out, name the others: {' '.join(self.others)}"
            ) from error

    def _stored_plan(self) -> str:
        with self._refusing():
            plan = self.plan()
        if not plan.beats:
            raise SceneError(f"The scene {plan.scene} has no beat. Play it inside `with self.beat(...)`.")
        sounding = tuple(index for index, beat in enumerate(plan.beats) if beat.sound)
        silent = tuple(replace(beat, sound=None) for beat in plan.beats)
        marked = tuple(index for index, beat in enumerate(silent) if beat.in_gif and not self.is_picked)
        gif_beats = marked or tuple(range(len(silent)))
        return json.dumps(
            asdict(
                Timeline(
                    plan.title, silent, plan.poster, sounding, plan.sound_files, plan.takes_over, gif_beats
                )
            )
        )

    @cached_property
    def offered(self) -> list[str]:
        """The names of its own beats, before any is cut."""
        bare = replace(self.but(kept=(), fps=1), before=None, opens=False, closes=False)

        def names() -> str:
            with bare._refusing():
                return json.dumps(bare._played().beats_offered)

        return json.loads(self.builder.text(digest("offered", bare._picture_key), names))

    @property
    def refusal(self) -> str:
        """Why the scene cannot show this table or this run, if it cannot. It says so before its first frame."""

        def ask() -> str:
            from fitreel.stage.engine.play import begin

            try:
                begin(self.source.load(), self.load())
            except SceneError as error:
                return str(error)
            return ""

        return self.builder.text(digest("refusal", self._picture_key), ask)

    def load(self) -> Brief:
        """Imports the scenes, and gives the whole brief."""
        from fitreel.scenes.links import linked

        self.source.load()
        if self.before:
            self.before.load()
        before = self.before._played if self.before else None
        return linked(self.brief, self.opens, self.closes, before)

    def _played(self) -> "LessonScene":
        from fitreel.stage.engine.play import played

        with blaming(self.source.files):
            return played(self.source.load(), self.load())

    def plan(self) -> Plan:
        from fitreel.stage.engine.play import plan

        with blaming(self.source.files):
            return plan(self.source.load(), self.load())

    def draw(self, wanted: Mapping[int, Container[int]], sink: Sink) -> None:
        from fitreel.stage.engine.play import draw_frames

        with blaming(self.source.files):
            draw_frames(self.source.load(), self.load(), wanted, sink)

    def svg(self, beat: int) -> str:
        """The beat's finished picture."""
        from fitreel.stage.engine.play import draw_svg

        with blaming(self.source.files):
            return draw_svg(self.source.load(), self.load(), beat, self.timeline.beats[beat].frames - 1)

    def inspect(self, sink: Sink | None) -> list[Fault]:
        from fitreel.stage.engine.play import inspect

        with blaming(self.source.files):
            return inspect(self.source.load(), self.load(), sink)


def joined(jobs: Iterable[SceneJob]) -> list[SceneJob]:
    """Each one following the last."""
    return list(accumulate(jobs, lambda before, job: replace(job, before=before)))
