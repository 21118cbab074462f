"""The base scene: a Manim scene told in beats."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import ClassVar

import numpy as np
from manim import Scene

from fitreel.stage.engine import common_words
from fitreel.stage.engine.brief import Brief, Rewording
from fitreel.stage.engine.cues import pace, settle
from fitreel.stage.engine.headings import Caption, Title
from fitreel.stage.engine.record import Beat, Instrument, Sound
from fitreel.stage.engine.renderer import BeatRenderer
from fitreel.stage.frame.layout import Layout
from fitreel.stage.frame.look import Look, current_look
from fitreel.stage.live import Dial
from fitreel.stage.part import Part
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
        self.layout = Layout.of(brief.captions, brief.compact)
        self.clock = Dial()  # seconds since the beat began
        self.beats: list[Beat] = []
        self.poster = -1
        self._in_beat = False
        self._heard: tuple[Instrument, Callable[[], Sequence[float]]] | None = None
        self._readings: list[Sequence[float]] = []

    def setup(self) -> None:
        current_look.set(Look(self.theme, self.brief.compact))
        self.title = self.title_of(type(self))
        self.add(self.title)

    def title_of(self, scene: "type[BeatScene]") -> Title:
        title, kicker = (
            self._filled(scene.name, scene.labels, self.brief.labels, common_words.LABELS, key, {})
            for key in ("title", "kicker")
        )
        return Title(self.layout, title, kicker)

    def label(self, key: str, **values: object) -> str:
        """One of the scene's labels, or of those that scenes share, as the lesson words it."""
        return self._filled(self.name, self.labels, self.brief.labels, common_words.LABELS, key, values)

    def sentence(self, key: str, of: "type[BeatScene] | None" = None, **values: object) -> str:
        scene = of or type(self)
        return self._filled(
            scene.name, scene.sentences, self.brief.sentences, common_words.SENTENCES, key, values
        )

    def _filled(
        self,
        name: str,
        own: Mapping[str, str],
        reworded: Rewording,
        common: Mapping[str, str],
        key: str,
        values: Mapping[str, object],
    ) -> str:
        owner, original = (name, own[key]) if key in own else ("common", common.get(key))
        if original is None:
            if key not in ("title", "kicker", "lead_in"):
                raise KeyError(f"The scene {name} has no words for {key!r}")
            return ""
        return fill(reworded.get(owner, {}).get(key, original), always_filled(self.dataset) | dict(values))

    @contextmanager
    def beat(
        self, name: str, *, gif: bool = False, poster: bool = False, hold: float = 1.0, **values: object
    ) -> Iterator[None]:
        """The animations played inside are one beat, whose words are `sentences[name]` filled with the values.

        It rests for `hold` seconds on its result, or longer if its words need it. `gif` puts it in the
        scene's GIF, and `poster` makes its last frame the scene's still.
        """
        with self.beat_saying(name, self.sentence(name, None, **values), gif=gif, poster=poster, hold=hold):
            yield

    @contextmanager
    def beat_saying(
        self, name: str, words: str, *, gif: bool = False, poster: bool = False, hold: float = 1.0
    ) -> Iterator[None]:
        brief, fps = self.brief, self.brief.fps
        cues = pace(words, (brief.speech or {}).get(words, 0.0))
        paced = bool(cues) and (brief.captions or brief.speech is not None)
        self._words_end = cues[-1].end + _BREATH if paced else 0.0
        # Motion is timed for reading. Speech is slower, so the motion slows to stay with its words.
        slowness = min(cues[-1].end / pace(words)[-1].end, _MOST_SLOWNESS) if cues else 1.0
        captions = [Caption(self.layout, cues, self.clock)] if cues and brief.captions else []
        self.add(*captions)
        self._in_beat, self._readings = True, []
        self.renderer.slowness = slowness
        yield
        self.renderer.slowness = 1.0
        self.rest(hold if paced else min(hold, 0.5))
        self._in_beat = False
        self.remove(*captions)
        frames = self.renderer.frame
        sound = Sound(self._heard[0], np.array(self._readings, dtype=float)) if self._heard else None
        self.poster = len(self.beats) if poster else self.poster
        self.beats.append(Beat(name, words, frames, settle(cues, frames / fps), gif, sound))
        self.renderer.end_beat(self.beats[-1])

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
        if not self._in_beat:
            raise RuntimeError(
                "Play animations inside `with self.beat(...)`, so that every format gets them."
            )
        super().play(*args, **kwargs)  # type: ignore[arg-type]

    @classmethod
    def validate_run_time(cls, run_time: float, *args: object, **kwargs: object) -> float:
        """The renderer gives anything at least a frame, at the brief's frame rate rather than Manim's."""
        return run_time

    @property
    def parts(self) -> list[Part]:
        """All that is on stage, but for the title and caption."""
        return [
            each for each in self.mobjects if isinstance(each, Part) and not isinstance(each, Title | Caption)
        ]

    def hear(self, instrument: Instrument, controls: Callable[[], Sequence[float]]) -> None:
        """From the next beat on, the instrument plays what `controls` reads from the dials at each frame."""
        self._heard = instrument, controls

    def hush(self) -> None:
        self._heard = None

    @property
    def listening(self) -> bool:
        return self._heard is not None

    def listen(self) -> None:
        if self._heard:
            self._readings.append(self._heard[1]())
