"""Folders of finished work, kept between renders. Trouble with the cache only ever costs time."""

import hashlib
import io
import os
import re
import zipfile
from contextlib import suppress
from pathlib import Path
from uuid import uuid4

import platformdirs

LIMIT_BYTES = 2_000_000_000
SEAL_BYTES = hashlib.sha256().digest_size
# Nothing else is ever deleted, whatever folder the cache is pointed at.
OWN_FILE = re.compile(r"[0-9a-f]{64}\.(entry|[0-9a-f]{32})")


def cache_folder() -> Path:
    return Path(os.environ.get("FITREEL_CACHE_DIR") or platformdirs.user_cache_dir("fitreel")).expanduser()


class Cache:
    """An entry is one file, a seal and then a zip, so it appears whole and damage shows."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def fetch(self, key: str, into: Path) -> bool:
        entry = self.folder / f"{key}.entry"
        try:
            stored = entry.read_bytes()
        except OSError:
            return False
        seal, packed = stored[:SEAL_BYTES], stored[SEAL_BYTES:]
        if seal != _seal(key, packed):
            return False
        zipfile.ZipFile(io.BytesIO(packed)).extractall(into)
        with suppress(OSError):
            os.utime(entry)
        return True

    def store(self, key: str, folder: Path) -> None:
        buffer = io.BytesIO()
        with zipfile.ZipFile(buffer, "w") as archive:
            for path in folder.iterdir():
                archive.write(path, path.name)
        packed = buffer.getvalue()
        draft = self.folder / f"{key}.{uuid4().hex}"
        with suppress(OSError):
            self.folder.mkdir(parents=True, exist_ok=True)
            try:
                draft.write_bytes(_seal(key, packed) + packed)
                draft.replace(self.folder / f"{key}.entry")
            finally:
                draft.unlink(missing_ok=True)

    def trim(self) -> None:
        """Deletes the entries unused for longest, until the rest fit the limit."""
        entries = []
        for path in self.folder.glob("*"):
            with suppress(OSError):  # another render may be trimming too
                if OWN_FILE.fullmatch(path.name):
                    entries.append((path.stat(), path))
        total = 0
        for status, path in sorted(entries, key=lambda entry: -entry[0].st_mtime):
            total += status.st_size
            if total > LIMIT_BYTES:
                with suppress(OSError):
                    path.unlink()


def _seal(key: str, packed: bytes) -> bytes:
    seal = hashlib.sha256(key.encode())
    seal.update(packed)
    return seal.digest()
