"""One call's scenes and settings, and the jobs that each kind of output needs."""

import errno
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory, gettempdir

from fitreel.config.settings import Settings, Size, scaled
from fitreel.core.errors import OptionError, OutputError
from fitreel.export.video.quality import QUALITIES
from fitreel.pipeline.builder import Builder
from fitreel.pipeline.cache import Cache, cache_folder
from fitreel.pipeline.declarations import check_extras, check_training
from fitreel.pipeline.loading import EPILOGUE, Wanted
from fitreel.pipeline.outputs import check_targets, put_in_place
from fitreel.pipeline.planning import AROUND, Planner
from fitreel.pipeline.rewording import Words, lesson_words, unsaid_note
from fitreel.pipeline.running_order import Slot, credits_of, running_order
from fitreel.pipeline.scene_job import SceneJob, joined
from fitreel.pipeline.serving import check_tables, note_reading, served
from fitreel.pipeline.workers import available_cores
from fitreel.scenes import DEFAULT_LESSON, SUMMARIES
from fitreel.stage.engine import common_words

FULL_SIZE, DECK_SIZE, GIF_SIZE = (1920, 1080), (1280, 720), (960, 540)
FPS, GIF_FPS = 30, 25


@dataclass(frozen=True)
class Request:
    settings: Settings
    slots: Sequence[Slot]
    builder: Builder
    words: Words

    def film_jobs(self) -> list[SceneJob]:
        return joined(self._planner.in_order(self.slots, **self._moving(FULL_SIZE)))

    def slide_jobs(self) -> list[SceneJob]:
        size = DECK_SIZE if len(self.slots) > 1 else FULL_SIZE
        return self._planner.in_order(self.slots, **self._moving(size), **self._wordless)

    def gif_jobs(self) -> list[SceneJob]:
        look = self._sized(GIF_SIZE, GIF_FPS) | self._wordless
        return [self._planner.alone(slot, **look, compact=True) for slot in self.slots]

    def still_jobs(self) -> list[SceneJob]:
        return [
            self._planner.alone(slot, **self._sized(FULL_SIZE, FPS), **self._wordless) for slot in self.slots
        ]

    def beats_by_name(self, name: str) -> Sequence[str] | None:
        """Every beat that the entry or the scene of this name can play, in this film or another."""
        if name == EPILOGUE.name:
            return AROUND
        known = self.slots
        if all(slot.name != name for slot in known):
            known = running_order([*self.settings.scenes, *SUMMARIES], self.settings)
        return next((self._planner.every_beat(slot) for slot in known if slot.name == name), None)

    @property
    def title(self) -> str:
        template = {**common_words.LABELS, **self.words.labels.get("common", {})}["film_title"]
        return self.settings.filled_in(template)

    @property
    def credit(self) -> str:
        return "; ".join(credits_of(self.slots))

    @contextmanager
    def writing(self, targets: Sequence[Path]) -> Iterator[Mapping[Path, Path]]:
        """Gives a draft for each target. They take the targets' places only if the block succeeds."""
        inputs = [file for slot in self.slots for file in (*slot.settings.files, *slot.source.files)]
        inputs += [card.picture.path for slot in self.slots if (card := slot.entry.card) and card.picture]
        check_targets(targets, {*self.settings.files, *inputs})
        drafts = {
            target: self.builder.scratch / f"{number}{target.suffix}" for number, target in enumerate(targets)
        }
        yield drafts
        put_in_place(drafts)

    def note_unsaid(self) -> None:
        is_reworded = self.words.sentences or any(slot.entry.sentences for slot in self.slots)
        if note := is_reworded and unsaid_note(self.words, self.slots, self.film_jobs()):
            self.builder.note(note)

    @property
    def _planner(self) -> Planner:
        return Planner(self.builder, self.settings, self.words)

    @property
    def _wordless(self) -> dict[str, object]:
        return {"captions": False, "heading": not self.settings.options.get("bare")}

    def _sized(self, size: Size, fps: int) -> dict[str, object]:
        return {"size": self.settings.options.get("size", size), "fps": self.settings.options.get("fps", fps)}

    def _moving(self, size: Size) -> dict[str, object]:
        quality = QUALITIES[self.settings.options.get("quality", "standard")]
        return self._sized(scaled(size, quality.size_share), quality.fps)


@contextmanager
def open_request(scenes: Sequence[Wanted], settings: Settings) -> Iterator[Request]:
    slots = running_order(scenes or settings.scenes or DEFAULT_LESSON, settings)
    cache = None if settings.options.get("no_cache") else Cache(cache_folder())
    try:
        with TemporaryDirectory(prefix="fitreel-") as scratch:
            builder = Builder(Path(scratch), cache, settings.options.get("jobs") or available_cores())
            note_reading(builder, slots, settings)
            check_extras(builder, slots, settings)
            words = lesson_words(builder, slots, settings)
            slots = served(Planner(builder, settings, words), slots)
            check_training(builder, slots, settings)
            check_tables(builder, slots, settings)
            yield Request(settings, slots, builder, words)
    except OSError as error:
        if error.errno in (errno.ENOSPC, errno.EDQUOT):
            raise OutputError(
                f"The disk is full. Free some room for the output and in {gettempdir()}."
            ) from error
        raise OutputError(f"The output could not be written: {error}") from error
    finally:
        if cache:
            cache.trim()


def only_job(jobs: list[SceneJob], out: Path) -> SceneJob:
    if len(jobs) > 1:
        raise OptionError(
            f"A {out.suffix} file shows one scene, not {len(jobs)}. Name one, as in "
            f"`fitreel render {jobs[0].name} -o {out}`, or use `fitreel kit -o FOLDER` for one of each."
        )
    return jobs[0]
