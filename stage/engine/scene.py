"""The base scene: a Manim scene told in beats."""

import math
import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from typing import Any, ClassVar

import numpy as np
from manim import Mobject, Scene

from fitreel.core.errors import SceneError
from fitreel.stage.engine import common_words
from fitreel.stage.engine.brief import Brief, Rewording
from fitreel.stage.engine.cues import pace, settle
from fitreel.stage.engine.headings import Caption, Title
from fitreel.stage.engine.record import LEAD_IN, Beat, Instrument, Sound, SoundFile
from fitreel.stage.engine.renderer import BeatRenderer, ManimRenderer
from fitreel.stage.engine.view import View
from fitreel.stage.frame.layout import Layout
from fitreel.stage.frame.look import Look, current_look
from fitreel.stage.live import ELSEWHERE
from fitreel.stage.type.templates import always_filled, fill

_BREATH = 0.35  # seconds between the end of one beat's words and the next
_MOST_SLOWNESS = 1.6


class BeatScene(Scene):
    name: ClassVar[str] = ""  # its key in a lesson file; by default from the class's name
    sentences: ClassVar[Mapping[str, str]] = {}
    labels: ClassVar[Mapping[str, str]] = {}
    honours: ClassVar[frozenset[str]] = frozenset()  # the fields of `Training` that it obeys
    draws_the_rows: ClassVar[bool] = True  # if so, its dots stand for the whole table

    renderer: BeatRenderer

    def __init_subclass__(cls) -> None:
        spelled = "".join(f"-{letter}" if letter.isupper() else letter for letter in cls.__name__)
        cls.name = vars(cls).get("name") or spelled.lstrip("-").lower()

    def __init__(self, brief: Brief, renderer: BeatRenderer) -> None:
        super().__init__(renderer=renderer, random_seed=brief.training.seed % 2**32)
        self.brief, self.dataset, self.training, self.theme = (
            brief,
            brief.dataset,
            brief.training,
            brief.theme,
        )
        self.layout = Layout.of(renderer.camera.shape, brief.captions, brief.compact)
        self.view = renderer.view = View(self.layout.stage)
        self.clock = renderer.clock
        self.sound_files: list[SoundFile] = []
        self.beats: list[Beat] = []
        self.poster = -1
        self._in_beat = False
        self._section: str | None = None  # begun by `next_section`, and not yet played in
        self._open_section = ExitStack()
        self._heard: tuple[Instrument, Callable[[], Sequence[float]]] | None = None
        self._readings: list[Sequence[float]] = []

    def setup(self) -> None:
        current_look.set(Look(self.theme, self.brief.compact))
        self.title = self.titled(self.label("title"), self.label("kicker"))
        self.add(self.title)

    def tear_down(self) -> None:
        self._open_section.close()

    def titled(self, title: str, kicker: str) -> Title:
        return Title(self.layout, self.view, title, kicker)

    def label(self, key: str, **values: object) -> str:
        """One of the scene's labels, or of those that scenes share, as the lesson words it."""
        return self._filled(self.labels, self.brief.labels, common_words.LABELS, key, values)

    def sentence(self, key: str, **values: object) -> str:
        return self._filled(self.sentences, self.brief.sentences, common_words.SENTENCES, key, values)

    def _filled(
        self,
        own: Mapping[str, str],
        reworded: Rewording,
        common: Mapping[str, str],
        key: str,
        values: Mapping[str, object],
    ) -> str:
        owner, original = (self.name, own[key]) if key in own else ("common", common.get(key))
        if original is None:
            if key not in ("title", "kicker", LEAD_IN):
                raise KeyError(f"The scene {self.name} has no words for {key!r}")
            return ""
        return fill(reworded.get(owner, {}).get(key, original), always_filled(self.dataset) | dict(values))

    @contextmanager
    def beat(
        self,
        name: str,
        *,
        says: str | None = None,
        gif: bool = False,
        poster: bool = False,
        hold: float = 1.0,
        **values: object,
    ) -> Iterator[None]:
        """The animations played inside are one beat, whose words are a sentence filled with the values.

        The sentence is the one of its name, unless the run's outcome picks another through `says`, or "" for none.
        It rests for `hold` seconds on its result, or longer if its words need it. `gif` puts it in the
        scene's GIF, and `poster` makes its last frame the scene's still.
        """
        key = name if says is None else says
        words = key and self.sentence(key, **values)
        self._open_section.close()
        self._section = None
        self.before_beat()
        brief, fps = self.brief, self.brief.fps
        cues = pace(words, (brief.speech or {}).get(words, 0.0))
        paced = bool(cues) and (brief.captions or brief.speech is not None)
        self._words_end = cues[-1].end + _BREATH if paced else 0.0
        # Motion is timed for reading. Speech is slower, so the motion slows to stay with its words.
        slowness = min(cues[-1].end / pace(words)[-1].end, _MOST_SLOWNESS) if cues else 1.0
        captions = [Caption(self.layout, self.view, cues, self.clock)] if cues and brief.captions else []
        self.add(*captions)
        self._in_beat, self._readings = True, []
        self.renderer.slowness = slowness
        self.renderer.listener = self._listen if self._heard else None
        yield
        self.renderer.slowness = 1.0
        self.rest(hold if paced else min(hold, 0.5))
        self._in_beat = False
        self.remove(*captions)
        frames = self.renderer.frame
        if not frames:
            return
        sound = Sound(self._heard[0], np.array(self._readings, dtype=float)) if self._heard else None
        self.poster = len(self.beats) if poster else self.poster
        updated = self.renderer.updated_frames
        self.beats.append(Beat(name, key, words, frames, settle(cues, frames / fps), gif, sound, updated))
        self.renderer.end_beat(self.beats[-1])

    def before_beat(self) -> None:
        """Called as each beat is about to start."""

    def next_section(
        self, name: str = "unnamed", section_type: Any = "default.normal", skip_animations: bool = False
    ) -> None:
        """Outside `with self.beat(...)`, a section is a beat. It says the sentence of its name, if there is one."""
        self._open_section.close()
        self._section = None if self._in_beat else name
        self.renderer.jumping = skip_animations
        if isinstance(self.renderer, ManimRenderer):
            super().next_section(name, section_type, skip_animations)

    def rest(self, least: float = 0.0, sparing: float = 0.0) -> None:
        """Hold the picture until all but `sparing` seconds of the beat's words are over."""
        fps = self.brief.fps
        frames = max(
            round(least * fps),
            math.ceil((self._words_end - sparing * self.renderer.slowness) * fps) - self.renderer.frame,
        )
        if frames > 0:
            self.wait(frames / fps / self.renderer.slowness)

    def play(self, *args: object, **kwargs: object) -> None:
        if kwargs.get("subcaption"):
            self.add_subcaption()
        if (name := self._section) is not None:
            beat = self.beat(name, says=name if name in self.sentences else "", hold=0)
            self._open_section.enter_context(beat)
        if not self._in_beat:
            raise RuntimeError(
                "Play animations inside `with self.beat(...)`, so that every format gets them."
            )
        # A tracker may have been set since the last play. fitreel's own scenes have none, and are spared the work.
        ELSEWHERE.value += not type(self).__module__.startswith("fitreel.")
        super().play(*args, **kwargs)  # type: ignore[arg-type]

    def add_subcaption(self, *args: object, **kwargs: object) -> None:
        raise SceneError(
            "Captions come from `sentences`. Put the words there, and play `with self.beat(name)`."
        )

    def add_sound(
        self, sound_file: Any, time_offset: float = 0, gain: float | None = None, **kwargs: Any
    ) -> None:
        if isinstance(self.renderer, ManimRenderer):
            super().add_sound(sound_file, time_offset, gain, **kwargs)
        elif not self.renderer.jumping:
            self.sound_files.append(SoundFile(os.fspath(sound_file), self.time + time_offset, gain or 0.0))

    def get_moving_and_static_mobjects(self, animations: object) -> tuple[list[Mobject], list[Mobject]]:
        """The camera finds out for itself."""
        return [], []

    @classmethod
    def validate_run_time(cls, run_time: float, *args: object, **kwargs: object) -> float:
        """The renderer gives anything at least a frame, at the brief's frame rate rather than Manim's."""
        return run_time

    @property
    def parts(self) -> list[Mobject]:
        """All that is on stage, but for the title and caption."""
        return [
            each
            for each in self.mobjects
            if not isinstance(each, Title | Caption) and each.family_members_with_points()
        ]

    def hear(self, instrument: Instrument, controls: Callable[[], Sequence[float]]) -> None:
        """From the next beat on, the instrument plays what `controls` reads from the dials at each frame."""
        self._heard = instrument, controls
        self.renderer.listener = self._listen

    def hush(self) -> None:
        self._heard = None

    def _listen(self) -> None:
        if self._heard:
            self._readings.append(self._heard[1]())
