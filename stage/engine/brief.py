"""Everything that a scene is told before it plays. Its frames depend on nothing else."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from fitreel.core.dataset import Dataset
from fitreel.core.training import Training
from fitreel.stage.frame.theme import DARK, Theme

if TYPE_CHECKING:
    from fitreel.stage.engine.scene import BeatScene

Rewording = Mapping[str, Mapping[str, str]]  # a scene's name or "common", then a key, then its template


@dataclass(frozen=True)
class Brief:
    dataset: Dataset
    training: Training = field(default_factory=Training)
    theme: Theme = DARK
    size: tuple[int, int] = (1920, 1080)
    fps: int = 30
    sentences: Rewording = field(default_factory=dict)
    labels: Rewording = field(default_factory=dict)

    captions: bool = True  # words in the picture, and beats long enough to read them
    compact: bool = False  # larger type and thinner margins, for a picture shown small
    speech: Mapping[str, float] | None = None  # with a voice: the seconds that each beat's words take

    # The scene's place in a film of several.
    opens: bool = False  # it starts with the film's question
    closes: bool = False  # it ends with the answer and the credit
    leads_to: "type[BeatScene] | None" = None
