"""One call's scenes and settings, and the takes that each kind of output needs."""

import errno
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import zip_longest
from pathlib import Path
from tempfile import TemporaryDirectory, gettempdir

from fitreel.config.settings import Settings, Size
from fitreel.core.errors import OutputError
from fitreel.pipeline.builder import Workshop
from fitreel.pipeline.cache import Cache, cache_folder
from fitreel.pipeline.declarations import check_training, rewording
from fitreel.pipeline.loading import Role, Wanted, cast
from fitreel.pipeline.outputs import deliver, vet
from fitreel.pipeline.scene_job import Take
from fitreel.pipeline.workers import available_cores
from fitreel.results import data_notes
from fitreel.scenes import DEFAULT_LESSON
from fitreel.stage.engine import common_words
from fitreel.stage.engine.brief import Brief, Rewording
from fitreel.stage.type.templates import always_filled, fill

FULL_SIZE, DECK_SIZE, GIF_SIZE = (1920, 1080), (1280, 720), (960, 540)
FPS, GIF_FPS = 30, 25


@dataclass(frozen=True)
class Production:
    settings: Settings
    roles: Sequence[Role]
    shop: Workshop
    sentences: Rewording
    labels: Rewording

    def film_takes(self) -> list[Take]:
        return [
            self._take(role, FULL_SIZE, FPS, following).but(**self._ends(role))
            for role, following in zip_longest(self.roles, self.roles[1:])
        ]

    def slide_takes(self) -> list[Take]:
        size = DECK_SIZE if len(self.roles) > 1 else FULL_SIZE
        return [self._take(role, size, FPS).but(captions=False, **self._ends(role)) for role in self.roles]

    def gif_takes(self) -> list[Take]:
        return [self._take(role, GIF_SIZE, GIF_FPS).but(captions=False, compact=True) for role in self.roles]

    def still_takes(self) -> list[Take]:
        return [self._take(role, FULL_SIZE, FPS).but(captions=False) for role in self.roles]

    @property
    def title(self) -> str:
        template = {**common_words.LABELS, **self.labels.get("common", {})}["film_title"]
        return fill(template, always_filled(self.settings.dataset))

    @contextmanager
    def writing(self, targets: Sequence[Path]) -> Iterator[Mapping[Path, Path]]:
        """Gives a draft for each target. They take the targets' places only if the block succeeds."""
        vet(targets, [*self.settings.files, *(file for role in self.roles for file in role.files)])
        drafts = {
            target: self.shop.scratch / f"{number}{target.suffix}" for number, target in enumerate(targets)
        }
        yield drafts
        deliver(drafts)

    def _take(self, role: Role, size: Size, fps: int, following: Role | None = None) -> Take:
        """A scene is told only the words that it can show, so that rewording another does not redraw it."""
        settings, owners = self.settings, ("common", role.name, following and following.name)
        brief = Brief(
            settings.dataset,
            settings.training,
            settings.theme,
            settings.options.get("size", size),
            settings.options.get("fps", fps),
            {owner: words for owner, words in self.sentences.items() if owner in owners},
            {owner: words for owner, words in self.labels.items() if owner in owners},
        )
        others = [other.name for other in self.roles if other is not role]
        return Take(self.shop, role, brief, following, others)

    def _ends(self, role: Role) -> dict[str, bool]:
        several = len(self.roles) > 1
        return {"opens": several and role is self.roles[0], "closes": several and role is self.roles[-1]}


@contextmanager
def producing(scenes: Sequence[Wanted], settings: Settings) -> Iterator[Production]:
    roles = cast(scenes or settings.scenes or DEFAULT_LESSON)
    cache = None if settings.options.get("no_cache") else Cache(cache_folder())
    try:
        with TemporaryDirectory(prefix="fitreel-") as scratch:
            shop = Workshop(Path(scratch), cache, settings.options.get("jobs") or available_cores())
            training = settings.training
            for message in data_notes(settings.reading, settings.dataset.skipped):
                shop.note(message)
            check_training(shop, roles, training)
            sentences, labels = (rewording(shop, roles, settings, kind) for kind in ("sentences", "labels"))
            yield Production(settings, roles, shop, sentences, labels)
    except OSError as error:
        if error.errno in (errno.ENOSPC, errno.EDQUOT):
            raise OutputError(
                f"The disk is full. Free some room for the output and in {gettempdir()}."
            ) from error
        raise OutputError(f"The output could not be written: {error}") from error
    finally:
        if cache:
            cache.trim()
