"""Cache keys: digests of everything that can change a frame or a sound."""

import hashlib
import os
import sys
from collections.abc import Iterable
from functools import cache, lru_cache
from importlib import import_module, metadata
from pathlib import Path

import numpy as np

from fitreel.core.dataset import Dataset
from fitreel.core.training import Training

PACKAGES = ("", ".core", ".data", ".stage", ".scenes", ".export")
# What draws, typesets, encodes or speaks. The typeface is a package too.
LIBRARIES = (
    "av",
    "babel",
    "contourpy",
    "fontpkg-inter",
    "icu4py",
    "imageio",
    "manim",
    "numpy",
    "onnxruntime",
    "pillow",
    "piper-tts",
    "pycairo",
    "python-bidi",
    "svgelements",
    "typst",
    "uharfbuzz",
)
# Letters that the typeface lacks come from the system's fonts.
FONT_FOLDERS = (
    "/usr/share/fonts",
    "/usr/local/share/fonts",
    "~/.local/share/fonts",
    "~/.fonts",
    "/System/Library/Fonts",
    "/Library/Fonts",
    "~/Library/Fonts",
    "C:/Windows/Fonts",
    "~/AppData/Local/Microsoft/Windows/Fonts",
)


def digest(*values: object) -> str:
    """For values whose repr says all there is to say about them."""
    return hashlib.sha256(repr(values).encode()).hexdigest()


def files_digest(paths: Iterable[Path]) -> str:
    return digest(*((path.name, hashlib.sha256(path.read_bytes()).digest()) for path in sorted(paths)))


@lru_cache(maxsize=1)  # every scene asks, and a table or a log may have millions of rows
def numbers_digest(dataset: Dataset, training: Training) -> str:
    return digest(_table_digest(dataset), training)


@lru_cache(maxsize=2)  # every job asks, and a table may have millions of rows
def _table_digest(dataset: Dataset) -> str:
    columns = [
        (hashlib.sha256(np.ascontiguousarray(values).data).digest(), column)
        for values, column in (*dataset.inputs, (dataset.y, dataset.y_column))
    ]
    return digest(columns, dataset.name, dataset.credit)


@cache
def product_digest() -> str:
    folders = [Path(import_module(f"fitreel{name}").__path__[0]) for name in PACKAGES]
    sources = {path for folder in folders for path in (*folder.rglob("*.py"), *folder.glob("bundled/*"))}
    versions = [[found.version for found in metadata.distributions(name=name)] for name in LIBRARIES]
    fonts = sorted(
        name
        for folder in FONT_FOLDERS
        for _, _, names in os.walk(Path(folder).expanduser())
        for name in names
    )
    return digest(files_digest(sources), versions, fonts, sys.version)
