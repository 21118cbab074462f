"""Where the artifacts of an output are made, or fetched from the cache."""

import sys
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from fitreel.pipeline.cache import Cache
from fitreel.pipeline.fingerprint import digest, product_digest
from fitreel.pipeline.progress import progress_bar
from fitreel.pipeline.worker import Tick
from fitreel.pipeline.workers import run_tasks


@dataclass(frozen=True)
class Artifact:
    """A folder of files that depend on nothing but the key."""

    key: str
    build: Callable[[Path, Tick], None]
    ticks: int  # the progress that `build` reports; those with most start first
    prepare: Callable[[], object] = lambda: None  # loads, before forking, what workers would each load
    urgent: bool = False  # starts before all others, since its ticks understate its work


class Builder:
    def __init__(self, scratch: Path, cache: Cache | None, workers: int) -> None:
        self.scratch = scratch
        self.notes: list[str] = []
        self._cache = cache
        self._workers = workers

    def note(self, message: str) -> None:
        self.notes.append(message)
        print(message, file=sys.stderr)

    def folder(self, artifact: Artifact) -> Path:
        return self._folder(artifact.key)

    def make(self, activity: str, artifacts: Iterable[Artifact], most_workers: int = sys.maxsize) -> None:
        distinct = {artifact.key: artifact for artifact in artifacts}.values()
        missing = [artifact for artifact in distinct if not self._fetch(artifact.key)]
        missing.sort(key=lambda artifact: (artifact.urgent, artifact.ticks), reverse=True)
        if not missing:
            return
        for artifact in missing:
            artifact.prepare()
        tasks = [partial(self._build, self.folder(artifact), artifact.build) for artifact in missing]
        with progress_bar(activity, sum(artifact.ticks for artifact in missing)) as bar:
            run_tasks(tasks, min(self._workers, most_workers), bar.tick, self.scratch)

    def text(self, key: str, write: Callable[[], str]) -> str:
        """A small result, computed in this process unless the cache has it."""
        path = self._folder(key) / "text"
        if not self._fetch(key):
            self._build(path.parent, lambda *_: path.write_text(write(), encoding="utf-8"), lambda: None)
        return path.read_text(encoding="utf-8")

    def _folder(self, key: str) -> Path:
        return self.scratch / digest(product_digest(), key)

    def _fetch(self, key: str) -> bool:
        folder = self._folder(key)
        return folder.exists() or (self._cache is not None and self._cache.fetch(folder.name, folder))

    def _build(self, folder: Path, build: Callable[[Path, Tick], object], tick: Tick) -> None:
        folder.mkdir()
        build(folder, tick)
        if self._cache:
            self._cache.store(folder.name, folder)
