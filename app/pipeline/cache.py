"""Folders of finished work, kept between renders. Trouble with the cache only ever costs time."""

import hashlib
import os
import re
import zipfile
from contextlib import ExitStack, suppress
from io import BufferedRandom, BufferedReader
from pathlib import Path
from uuid import uuid4

import platformdirs

LIMIT_BYTES = 2_000_000_000
# Footage for an editor is a hundred times an MP4's size, and must not push out all else.
BULKY_BYTES, BULKY_SHARE = 4_000_000, 0.75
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
        with ExitStack() as files:
            try:
                stored = files.enter_context(entry.open("rb"))
                if stored.read(SEAL_BYTES) != _seal(key, stored):
                    return False
            except OSError:
                return False
            zipfile.ZipFile(stored).extractall(into)
        with suppress(OSError):
            os.utime(entry)
        return True

    def store(self, key: str, folder: Path) -> None:
        draft = self.folder / f"{key}.{uuid4().hex}"
        with suppress(OSError):
            self.folder.mkdir(parents=True, exist_ok=True)
            try:
                with draft.open("w+b") as stored:
                    stored.write(bytes(SEAL_BYTES))
                    with zipfile.ZipFile(stored, "w") as archive:
                        for path in folder.iterdir():
                            archive.write(path, path.name)
                    is_bulky = stored.tell() > BULKY_BYTES
                    seal = _seal(key, stored)
                    stored.seek(0)
                    stored.write(seal)
                draft.replace(self.folder / f"{key}.entry")
            finally:
                draft.unlink(missing_ok=True)
            if is_bulky:  # one render may make many times the limit
                self.trim()

    def trim(self) -> None:
        """Deletes the entries unused for longest, until the rest fit the limit, and the bulky ones their share."""
        entries = []
        for path in self.folder.glob("*"):
            with suppress(OSError):  # another render may be trimming too
                if OWN_FILE.fullmatch(path.name):
                    entries.append((path.stat(), path))
        total = bulk = 0
        for status, path in sorted(entries, key=lambda entry: -entry[0].st_mtime):
            is_bulky = status.st_size > BULKY_BYTES
            bulk += is_bulky * status.st_size
            is_surplus = is_bulky and bulk > BULKY_SHARE * LIMIT_BYTES
            total += 0 if is_surplus else status.st_size
            if is_surplus or total > LIMIT_BYTES:
                with suppress(OSError):
                    path.unlink()


def _seal(key: str, stored: BufferedReader | BufferedRandom) -> bytes:
    stored.seek(SEAL_BYTES)
    return hashlib.file_digest(stored, lambda: hashlib.sha256(key.encode())).digest()
