"""One scene with one brief: the app's only door to the stage, and so to Manim."""

import json
from collections.abc import Callable, Container, Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from functools import cached_property

from fitreel.core.errors import SceneError
from fitreel.pipeline.builder import Builder
from fitreel.pipeline.fingerprint import digest, numbers_digest
from fitreel.pipeline.loading import SceneSource, blaming
from fitreel.stage.engine.brief import Brief
from fitreel.stage.engine.record import Beat, Cue, Fault, Frame, Plan

Sink = Callable[[Frame], None]


@dataclass(frozen=True)
class Timeline:
    """A plan that can be stored: its sounds, which are code, are only counted."""

    title: str
    beats: tuple[Beat, ...]
    poster: int
    sounding: tuple[int, ...]

    @property
    def gif_beats(self) -> list[int]:
        marked = [index for index, beat in enumerate(self.beats) if beat.in_gif]
        return marked or list(range(len(self.beats)))

    @property
    def slide_beats(self) -> list[int]:
        """A lead-in ends on an empty stage, which is no slide to rest on."""
        return [index for index, beat in enumerate(self.beats) if beat.name != "lead_in"]


@dataclass(frozen=True, eq=False)
class SceneJob:
    builder: Builder
    source: SceneSource
    brief: Brief  # without its place in the film, which needs the scenes imported
    next_source: SceneSource | None = None
    others: Sequence[str] = ()  # the names of the scenes that are rendered with it
    opens: bool = False  # it starts with the film's question
    closes: bool = False  # it ends with the answer and the credit

    def but(self, **changes: object) -> "SceneJob":
        return replace(self, brief=replace(self.brief, **changes))  # type: ignore[arg-type]

    @cached_property
    def key(self) -> str:
        return digest(self._picture_key, self.brief.sentences, self.brief.speech)

    def beat_key(self, index: int) -> str:
        """Holds no other beat's words, so one changed sentence redraws one beat."""
        return digest(self._picture_key, index, self.timeline.beats[index])

    @cached_property
    def _picture_key(self) -> str:
        seen = vars(self.brief) | dict.fromkeys(("dataset", "training", "sentences", "speech"))
        numbers = numbers_digest(self.brief.dataset, self.brief.training)
        return digest(
            self.source.key, self.next_source and self.next_source.key, self.opens, self.closes, numbers, seen
        )

    @cached_property
    def timeline(self) -> Timeline:
        stored = json.loads(self.builder.text(digest("timeline", self.key), self._stored_plan))
        beats = tuple(
            Beat(
                **beat | {"cues": tuple(Cue(**cue | {"lines": tuple(cue["lines"])}) for cue in beat["cues"])}
            )
            for beat in stored["beats"]
        )
        return Timeline(stored["title"], beats, stored["poster"], tuple(stored["sounding"]))

    def _stored_plan(self) -> str:
        try:
            plan = self.plan()
        except SceneError as error:
            if not self.others:
                raise
            raise SceneError(
                f"{error}\nIt is the scene {self.source.name} that refuses. "
                f"To leave it out, name the others: {' '.join(self.others)}"
            ) from error
        if not plan.beats:
            raise SceneError(f"The scene {plan.scene} has no beat. Play it inside `with self.beat(...)`.")
        sounding = tuple(index for index, beat in enumerate(plan.beats) if beat.sound)
        silent = tuple(replace(beat, sound=None) for beat in plan.beats)
        return json.dumps(asdict(Timeline(plan.title, silent, plan.poster, sounding)))

    def load(self) -> Brief:
        """Imports the scenes, and gives the whole brief."""
        from fitreel.scenes.links import linked

        self.source.load()
        return linked(
            self.brief, self.opens, self.closes, self.next_source.load() if self.next_source else None
        )

    def plan(self) -> Plan:
        from fitreel.stage.engine.play import plan

        with blaming(self.source.files):
            return plan(self.source.load(), self.load())

    def draw(self, wanted: Mapping[int, Container[int]], sink: Sink) -> None:
        from fitreel.stage.engine.play import draw_frames

        with blaming(self.source.files):
            draw_frames(self.source.load(), self.load(), wanted, sink)

    def inspect(self, sink: Sink | None) -> list[Fault]:
        from fitreel.stage.engine.play import inspect

        with blaming(self.source.files):
            return inspect(self.source.load(), self.load(), sink)
