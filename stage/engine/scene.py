"""The base scene: a Manim scene told in beats."""

import math
import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from typing import Any, ClassVar

import numpy as np
from manim import Mobject, Scene

from fitreel.core.errors import SceneError
from fitreel.core.training import LossName
from fitreel.stage.engine import common_words
from fitreel.stage.engine.brief import Brief, Rewording
from fitreel.stage.engine.cues import pace, settle, start_of
from fitreel.stage.engine.footer import Footer
from fitreel.stage.engine.headings import PASSING, Caption, Framing, PassingTitle, Title
from fitreel.stage.engine.record import LEAD_IN, Beat, Cue, Instrument, Sound, SoundFile
from fitreel.stage.engine.renderer import BeatRenderer, ManimRenderer
from fitreel.stage.engine.view import View
from fitreel.stage.frame.layout import Layout
from fitreel.stage.frame.look import Look, current_look
from fitreel.stage.live import ELSEWHERE
from fitreel.stage.motion import Turn, appear, vanish
from fitreel.stage.numerals import current_numerals, may_hold_years, numerals_of
from fitreel.stage.type.templates import always_filled, fill

_BREATH = 0.15  # seconds between the end of one beat's words and the next
_SLOWNESS = (0.7, 1.6)  # how far a voice may hurry the motion, and slow it


class SetChange(Turn):
    """Clears the stage for another picture."""


class BeatScene(Scene):
    name: ClassVar[str] = ""  # its key in a lesson file; by default from the class's name
    sentences: ClassVar[Mapping[str, str]] = {}
    labels: ClassVar[Mapping[str, str]] = {}
    # Placeholders that a beat fills and its own sentence does without, for a lesson's rewording to use.
    also_filled: ClassVar[Mapping[str, str]] = {}
    extras: ClassVar[tuple[str, ...]] = ()  # the beats that a film may leave out
    honours: ClassVar[frozenset[str]] = frozenset()  # the fields of `Training` that it obeys
    only_loss: ClassVar[LossName | None] = None  # one that it always uses
    draws_the_rows: ClassVar[bool] = True  # if so, its dots stand for the whole table

    renderer: BeatRenderer

    def __init_subclass__(cls) -> None:
        spelled = "".join(f"-{letter}" if letter.isupper() else letter for letter in cls.__name__)
        cls.name = vars(cls).get("name") or spelled.lstrip("-").lower()
        if "learning_rate" in cls.honours:  # a rate means nothing without its scale
            cls.honours = frozenset({*cls.honours, "scale"})

    def __init__(self, brief: Brief, renderer: BeatRenderer) -> None:
        super().__init__(renderer=renderer, random_seed=brief.training.seed % 2**32)
        self.brief, self.dataset, self.training, self.theme = (
            brief,
            brief.dataset,
            brief.training,
            brief.theme,
        )
        self.layout = Layout.of(
            renderer.camera.shape, brief.captions, brief.compact, brief.heading, brief.brand.has_band
        )
        self.view = renderer.view = View(self.layout.stage)
        self.clock = renderer.clock
        self.sound_files: list[SoundFile] = []
        self.beats: list[Beat] = []
        self.poster = -1
        self._in_beat = False
        self._cues: list[Cue] = []  # of this beat, if its words set its pace
        self._said = 0.0  # seconds into this beat at which its words are over
        self._passing: list[PassingTitle] = []  # over the next beat
        self._section: str | None = None  # begun by `next_section`, and not yet played in
        self._open_section = ExitStack()
        self._heard: tuple[Instrument, Callable[[], Sequence[float]]] | None = None
        self._readings: list[Sequence[float]] = []

    def setup(self) -> None:
        brief = self.brief
        current_look.set(
            Look(self.theme, brief.compact, brief.notation, brief.brand, brief.lettered, self.layout.frame)
        )
        current_numerals.set(numerals_of(brief.language, may_hold_years(brief.dataset)))
        if brief.brand.has_band:
            self.add(Footer(self.layout))
        self.announce(self.label("title"), self.label("kicker"))

    def tear_down(self) -> None:
        self._end_section()

    def _end_section(self) -> None:
        self._section = None
        self._open_section.close()

    def announce(self, title: str, kicker: str) -> None:
        """It passes over the next beat of a film. On a slide, it is the heading from now on."""
        if self.brief.heading:
            self.remove(*(each for each in self.mobjects if isinstance(each, Title)))
            self.add(Title(self.layout, title, kicker))
        elif title and not self.brief.bare:
            self._passing = [PassingTitle(self.layout, title, kicker, self.clock)]

    def plays(self, *extras: str) -> bool:
        """Whether any of these extra beats was asked for."""
        return not {"all", *extras}.isdisjoint(self.brief.extras)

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
        return fill(
            reworded.get(owner, {}).get(key, original),
            always_filled(self.dataset, self.brief.notation) | dict(values),
        )

    @contextmanager
    def beat(
        self,
        name: str,
        *,
        says: str | None = None,
        gif: bool = False,
        poster: bool = False,
        hold: float = 2.0,
        **values: object,
    ) -> Iterator[None]:
        """The animations played inside are one beat, whose words are a sentence filled with the values.

        The sentence is the one of its name, unless the run's outcome picks another through `says`, or "" for none.
        It rests for `hold` seconds on its result, or longer if its words need it. `gif` puts it in the
        scene's GIF, and `poster` makes its last frame the scene's still.
        """
        key = name if says is None else says
        words = key and self.sentence(key, **values)
        self._end_section()
        brief, fps = self.brief, self.brief.fps
        cues = pace(words, spoken := (brief.speech or {}).get(name, 0.0))
        self._cues = cues if brief.captions or brief.speech is not None else []
        self._said = self._cues[-1].end if self._cues else spoken
        # Motion is timed for reading, and follows a voice that is quicker or slower.
        slowness = float(np.clip(cues[-1].end / pace(words)[-1].end, *_SLOWNESS)) if cues else 1.0
        passing, self._passing = self._passing, []
        captions = [Caption(self.layout, cues, self.clock)] if cues and brief.captions else []
        self.add(*captions, *passing)
        self._in_beat, self._readings = True, []
        self.renderer.slowness = slowness
        self.renderer.listener = self._listen if self._heard else None
        yield
        self.renderer.slowness = 1.0
        self.rest(brief.holds.get(name, hold if self._cues else min(hold, 0.5)))
        self._wait_until(PASSING + 1 / fps if passing and self.renderer.frame else 0)
        self._in_beat = False
        self.remove(*captions, *passing)
        frames = self.renderer.frame
        if not frames or self.renderer.unseen:
            return
        sound = Sound(self._heard[0], np.array(self._readings, dtype=float)) if self._heard else None
        self.poster = len(self.beats) if poster else self.poster
        updated = self.renderer.updated_frames
        texts = tuple(text for each in self.mobjects if isinstance(each, Framing) for text in each.texts())
        self.beats.append(
            Beat(name, key, words, frames, settle(cues, frames / fps), gif, sound, updated, texts)
        )
        self.renderer.end_beat(self.beats[-1])

    @contextmanager
    def _unseen(self) -> Iterator[None]:
        """What is played inside changes the picture, but takes none of the film's time."""
        renderer, passing, sounds = self.renderer, self._passing, len(self.sound_files)
        frame, time, renderer.unseen = renderer.frame, renderer.time, True
        yield
        renderer.frame, renderer.time, renderer.unseen, self._passing = frame, time, False, passing
        del self.sound_files[sounds:]

    def next_section(
        self, name: str = "unnamed", section_type: Any = "default.normal", skip_animations: bool = False
    ) -> None:
        """Outside `with self.beat(...)`, a section is a beat. It says the sentence of its name, if there is one."""
        self._end_section()
        self._section = None if self._in_beat else name
        self.renderer.jumping = skip_animations
        if isinstance(self.renderer, ManimRenderer):
            super().next_section(name, section_type, skip_animations)

    def rest(self, least: float = 0.0, sparing: float = 0.0) -> None:
        """Hold the picture until all but `sparing` seconds of the beat's words are over."""
        said = self._said and self._said + _BREATH
        self._wait_until(said - sparing * self.renderer.slowness, least)

    def cue(self, sentence: int) -> None:
        """Hold the picture until this sentence of the beat begins, counted from 1, so that motion lands on it."""
        self._wait_until(start_of(self._cues, sentence))

    def _wait_until(self, seconds: float, least: float = 0.0) -> None:
        fps = self.brief.fps
        frames = max(round(least * fps), math.ceil(seconds * fps - 1e-9) - self.renderer.frame)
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
        self._perform(*args, **kwargs)

    def _perform(self, *animations: object, **options: object) -> None:
        # A tracker may have been set since the last play. fitreel's own scenes have none, and are spared the work.
        ELSEWHERE.value += not type(self).__module__.startswith("fitreel.")
        super().play(*animations, **options)  # type: ignore[arg-type]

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
            if not isinstance(each, Framing) and each.family_members_with_points()
        ]

    def only(self, *parts: Mobject, **timing: Any) -> list[Turn]:
        """Animations that leave just these on stage: the others fade out, and then the new ones in."""
        present = self.parts
        going = vanish(*(each for each in present if each not in parts))
        return [
            SetChange(going.goals.items(), during=(0, 0.45), leaving=going.leaving, **timing),
            appear(*(each for each in parts if each not in present), during=(0.5, 1), **timing),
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
