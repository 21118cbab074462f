"""One call's scenes and settings, and the jobs that each kind of output needs."""

import errno
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory, gettempdir

from fitreel.config.settings import FORMAT_VERSION, Settings, Size
from fitreel.core.errors import OptionError, OutputError
from fitreel.pipeline.builder import Builder
from fitreel.pipeline.cache import Cache, cache_folder
from fitreel.pipeline.declarations import check_extras, check_training, rewording
from fitreel.pipeline.loading import SceneSource, Wanted, find_scenes
from fitreel.pipeline.outputs import check_targets, put_in_place
from fitreel.pipeline.scene_job import SceneJob, joined
from fitreel.pipeline.workers import available_cores
from fitreel.results import data_notes
from fitreel.scenes import DEFAULT_LESSON
from fitreel.stage.engine import common_words
from fitreel.stage.engine.brief import Brief, Rewording
from fitreel.stage.type.templates import always_filled, fill

FULL_SIZE, DECK_SIZE, GIF_SIZE = (1920, 1080), (1280, 720), (960, 540)
FPS, GIF_FPS = 30, 25


@dataclass(frozen=True)
class Request:
    settings: Settings
    sources: Sequence[SceneSource]
    builder: Builder
    sentences: Rewording
    labels: Rewording

    def film_jobs(self) -> list[SceneJob]:
        return joined(self._linked(self._job(source, FULL_SIZE, FPS)) for source in self.sources)

    def slide_jobs(self) -> list[SceneJob]:
        size = DECK_SIZE if len(self.sources) > 1 else FULL_SIZE
        return [
            self._linked(self._job(source, size, FPS).but(captions=False, heading=self._headed))
            for source in self.sources
        ]

    def gif_jobs(self) -> list[SceneJob]:
        return [
            self._job(source, GIF_SIZE, GIF_FPS).but(captions=False, compact=True, heading=self._headed)
            for source in self.sources
        ]

    def still_jobs(self) -> list[SceneJob]:
        return [
            self._job(source, FULL_SIZE, FPS).but(captions=False, heading=self._headed)
            for source in self.sources
        ]

    @property
    def _headed(self) -> bool:
        return not self.settings.options.get("bare")

    @property
    def title(self) -> str:
        template = {**common_words.LABELS, **self.labels.get("common", {})}["film_title"]
        return fill(template, always_filled(self.settings.dataset, self.settings.notation))

    @contextmanager
    def writing(self, targets: Sequence[Path]) -> Iterator[Mapping[Path, Path]]:
        """Gives a draft for each target. They take the targets' places only if the block succeeds."""
        check_targets(
            targets, [*self.settings.files, *(file for source in self.sources for file in source.files)]
        )
        drafts = {
            target: self.builder.scratch / f"{number}{target.suffix}" for number, target in enumerate(targets)
        }
        yield drafts
        put_in_place(drafts)

    def _job(self, source: SceneSource, size: Size, fps: int) -> SceneJob:
        """A scene is told only the words that it can show, so that rewording another does not redraw it."""
        settings, owners = self.settings, ("common", source.name)
        brief = Brief(
            settings.dataset,
            settings.training,
            settings.theme,
            settings.options.get("size", size),
            settings.options.get("fps", fps),
            {owner: words for owner, words in self.sentences.items() if owner in owners},
            {owner: words for owner, words in self.labels.items() if owner in owners},
            settings.language,
            settings.notation,
            settings.brand,
            bare=settings.options.get("bare", False),
            extras=(*settings.extras.get(source.name, ()), *filter(None, [source.beat])),
        )
        others = [other.name for other in self.sources if other is not source]
        return SceneJob(self.builder, source, brief, others=others)

    def _linked(self, job: SceneJob) -> SceneJob:
        if len(self.sources) == 1:
            return job
        names, place = tuple(source.name for source in self.sources), self.sources.index(job.source)
        job = job.but(earlier=names[:place], later=names[place + 1 :])
        return replace(
            job, opens=self._headed and place == 0, closes=self._headed and place == len(names) - 1
        )


@contextmanager
def open_request(scenes: Sequence[Wanted], settings: Settings) -> Iterator[Request]:
    sources = find_scenes(scenes or settings.scenes or DEFAULT_LESSON)
    for source in sources if len(sources) > 1 else ():
        if source.beat not in ("", "all"):
            raise OptionError(
                f"{source.name}@{source.beat} is one beat, which is rendered by itself. "
                f"Among other scenes, give {source.name}@all."
            )
    if settings.dataset.further_inputs:
        raise OptionError("A scene draws one input, so give -x once. `fitreel fit` takes several.")
    cache = None if settings.options.get("no_cache") else Cache(cache_folder())
    try:
        with TemporaryDirectory(prefix="fitreel-") as scratch:
            builder = Builder(Path(scratch), cache, settings.options.get("jobs") or available_cores())
            training = settings.training
            for message in (*data_notes(settings.reading, settings.dataset.skipped), *settings.notes):
                builder.note(message)
            check_training(builder, sources, training, is_strict=settings.version == FORMAT_VERSION)
            check_extras(builder, sources, settings)
            sentences, labels = (
                rewording(builder, sources, settings, kind) for kind in ("sentences", "labels")
            )
            yield Request(settings, sources, builder, sentences, labels)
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
            f"`fitreel render {jobs[0].source.name} -o {out}`, or use `fitreel kit -o FOLDER` for one of each."
        )
    return jobs[0]
