"""What a scene hands back: its beats, and its frames. Plain data that needs no Manim."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

SAMPLE_RATE = 48_000
LEAD_IN = "lead_in"  # the beat that joins a scene to what came before

PixelBox = tuple[int, int, int, int]  # left, top, right, bottom; all even, right and bottom excluded
Samples = NDArray[np.float32]
Instrument = Callable[[NDArray[np.float64], NDArray[np.float64]], Samples]


@dataclass(frozen=True)
class Cue:
    """One caption. Its times are seconds from the start of its beat."""

    start: float
    end: float
    lines: tuple[str, ...]  # for a caption file
    text: str  # for the picture, which has room for longer lines


@dataclass(frozen=True, eq=False)
class Sound:
    """An instrument, and what it read from the picture at each frame of one beat."""

    instrument: Instrument
    readings: NDArray[np.float64]  # a row a frame

    def samples(self, first: int, count: int) -> Samples:
        """Mono samples for the beat. `first` is its place in the film, so that a tone keeps its phase."""
        frames = np.arange(len(self.readings))
        places = np.linspace(0, frames[-1], count)
        controls = np.array([np.interp(places, frames, column) for column in self.readings.T])
        return self.instrument((first + np.arange(count)) / SAMPLE_RATE, controls)


@dataclass(frozen=True)
class SoundFile:
    name: str  # as the scene gave it
    start: float  # seconds into the scene
    gain: float  # decibels


@dataclass(frozen=True)
class TextLine:
    """A line that the picture leaves to a slide. Lengths are shares of the frame, from its top left."""

    role: str  # title, kicker, body or footer
    paragraph: int  # lines that share a role and this number were wrapped from one text
    text: str
    left: float
    width: float
    baseline: float
    size: float  # an em, as a share of the height
    across: float  # 0 if it is set flush left, 0.5 centred, 1 flush right
    color: str
    bold: bool
    source: str  # its paragraph as it was written


@dataclass(frozen=True)
class Beat:
    name: str  # the same whatever the run's outcome
    sentence: str  # the key of its words, which the outcome may pick
    words: str
    frames: int
    cues: tuple[Cue, ...]
    in_gif: bool
    sound: Sound | None
    updated_frames: int = (
        0  # up to its end; with updaters, a picture depends on how long the beats before it took
    )
    texts: tuple[TextLine, ...] = ()  # at its end


@dataclass(frozen=True)
class Plan:
    scene: str
    title: str
    beats: tuple[Beat, ...]
    poster: int  # the beat whose last frame stands for the scene
    sound_files: tuple[SoundFile, ...] = ()
    takes_over: bool = False  # its own beats depend on the scene before


@dataclass(frozen=True)
class Frame:
    beat: int
    index: int  # within its beat
    pixels: NDArray[np.uint8]  # opaque RGBA; the next frame is drawn over it, so copy what you keep
    changed: tuple[PixelBox, ...]  # since the frame before: everything when a beat starts, nothing in a hold


@dataclass(frozen=True)
class Fault:
    beat: str
    frame: int
    kind: str  # one of those in docs/outputs.md
    detail: str
